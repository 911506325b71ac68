#![allow(missing_docs, dead_code)]
pub mod job; pub mod os; pub mod sudoku; pub mod words;
pub mod cache; pub mod search; pub mod tiles;
pub mod graph; pub mod shunting;
