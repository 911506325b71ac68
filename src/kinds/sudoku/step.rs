//! One explained step, as `hint` gives it.

use schemars::JsonSchema;
use serde::Serialize;
use serde_with::skip_serializing_none;

use super::Cell;
use super::general::{Layout, Square};
use super::techniques::{self, Effect, Technique};
use crate::json;

#[skip_serializing_none]
#[derive(Serialize, JsonSchema)]
pub struct Step {
    pub technique: Technique,
    pub message: String,
    /// The cells of the pattern.
    pub cells: Vec<Square>,
    pub place: Option<Mark>,
    pub eliminate: Option<Vec<Mark>>,
}

#[derive(Serialize, JsonSchema)]
pub struct Mark {
    pub cell: Square,
    /// From 1, whatever its symbol.
    pub digit: u8,
}

impl Step {
    /// For people.
    pub fn line(&self) -> String {
        format!("{}: {}", json::word(self.technique), self.message)
    }
}

fn square(cell: Cell) -> Square {
    Layout::CLASSIC.square(cell.index())
}

impl From<techniques::Step> for Step {
    fn from(techniques::Step { technique, finding }: techniques::Step) -> Self {
        let mark = |(cell, digit)| Mark { cell: square(cell), digit };
        let (place, eliminate) = match finding.effect {
            Effect::Place(cell, digit) => (Some(mark((cell, digit))), None),
            Effect::Eliminate(marks) => (None, Some(marks.iter().map(mark).collect())),
        };
        let cells = finding.cells.iter().map(square).collect();
        Self { technique, message: finding.message, cells, place, eliminate }
    }
}
