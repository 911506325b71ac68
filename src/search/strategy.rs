//! The textbook algorithms by name, with their settings.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// Which of the nodes with equal f leaves the frontier first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum TieBreak {
    /// Lower h, then the newest.
    #[default]
    Deepest,
    /// The oldest.
    Fifo,
}

/// A textbook algorithm with its settings.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Strategy {
    BreadthFirst,
    DepthFirst,
    UniformCost(TieBreak),
    Greedy(TieBreak),
    AStar { weight: f64, tie_break: TieBreak },
    IterativeDeepeningAStar,
}

impl Strategy {
    pub const A_STAR: Self = Self::AStar { weight: 1.0, tie_break: TieBreak::Deepest };
}
