//! Sudoku: the classic grid with its fast engine, any other with the general one, the textbook
//! search, human techniques and the generator.

mod answer;
mod cells;
mod digits;
mod draw;
mod editing;
pub mod engine;
mod forms;
pub mod general;
mod generate;
mod grid;
mod hint;
mod inspect;
mod kind;
mod network;
pub mod notation;
mod picture;
mod puzzle;
mod rate;
mod review;
mod rules;
mod setter;
mod solution;
mod solve;
mod solver;
mod step;
mod techniques;
mod textbook;
mod unsolvable;

pub use cells::{Cell, Cells, Unit};
pub use digits::Digits;
pub use grid::{Grid, GridError};
pub use puzzle::Sudoku;
