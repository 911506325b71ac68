//! Sliding-tile puzzles on any rectangle, with any goal.

mod answer;
pub mod audit;
pub mod auto;
mod board;
pub mod build_tables;
mod editing;
mod forms;
mod generate;
mod goal;
mod heuristics;
mod hint;
mod inspect;
mod instance;
mod kind;
mod measure;
pub mod notation;
mod optimal;
pub mod params;
mod pdb;
mod picture;
mod problem;
mod puzzle;
mod quick;
mod shape;
mod solve;
mod solver;
mod suites;
mod textbook;

pub use board::{Board, BoardError, Place, Tile};
pub use goal::Goal;
pub use heuristics::HeuristicName;
pub use instance::{Tiles, TilesError};
pub use pdb::Tables;
pub use puzzle::TilesPuzzle;
pub use shape::{Direction, Moving, Shape};
pub use textbook::Textbook;
