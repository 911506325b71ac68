//! What is wrong with a solution that someone else found.

use std::fmt::Display;

use crate::words;

/// Where an answer first goes wrong.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    /// The move, from 1. `None` if the fault is not in one move.
    pub step: Option<usize>,
    pub message: String,
}

impl Fault {
    /// A fault in the move with this index.
    pub fn at(index: usize, what: impl Display) -> Self {
        Self { step: Some(index + 1), message: format!("move {}: {what}", index + 1) }
    }

    pub fn whole(message: impl Into<String>) -> Self {
        Self { step: None, message: message.into() }
    }

    pub fn short_of_goal(moves: usize, end: impl Display) -> Self {
        let (moves, end) = (words::count(moves, "move"), words::shortened(&end.to_string(), 200));
        Self::whole(format!(
            "every move is legal, but after {moves} the position is {end}, not the goal"
        ))
    }
}
