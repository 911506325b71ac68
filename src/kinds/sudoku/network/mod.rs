//! The general engine: a Sudoku of any size and rules as a network of propagators.
//!
//! Rules are translated into [`Demands`], and [`build`] turns those into [`propagators`]. A change to
//! a cell wakes those that watch it. When all are asleep, [`search`] guesses, and [`count`] shares
//! a long search between threads.

mod agenda;
mod build;
mod chooser;
mod count;
mod demands;
mod implied;
mod peers;
mod propagators;
mod reasoner;
mod search;
mod store;

pub use count::{Found, count};
pub use demands::{Demand, Demands};
pub use propagators::Automaton;
pub use reasoner::Reasoner;
pub use search::Searcher;

use super::Digits;
use crate::job::Reservation;
use agenda::Watchers;
use propagators::Propagator;

/// The rules of a puzzle, apart from its givens.
pub struct Network {
    /// What the rules allow in each cell by itself.
    start: Vec<Digits>,
    /// For each cell, those that lose its digit once it is settled.
    peers: Vec<Vec<usize>>,
    propagators: Vec<Propagator>,
    watchers: Vec<Watchers>,
    _memory: Reservation,
}
