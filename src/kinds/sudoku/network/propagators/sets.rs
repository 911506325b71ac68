//! Demands on which digits some cells hold, in any order.

use super::onlookers::Onlookers;
use crate::kinds::sudoku::Digits;
use crate::kinds::sudoku::network::peers::Peers;
use crate::kinds::sudoku::network::store::{Outcome, Store};

/// Digits that must be among some cells. For a house this is pointing and claiming.
pub struct Required {
    pub cells: Vec<usize>,
    digits: Digits,
    onlookers: Onlookers,
}

impl Required {
    /// `None` if it could never strike anything out.
    pub fn new(cells: Vec<usize>, digits: Digits, peers: &Peers) -> Option<Self> {
        let onlookers = Onlookers::of(&cells, peers);
        (!onlookers.is_empty()).then_some(Self { cells, digits, onlookers })
    }

    #[inline]
    pub fn run(&self, store: &mut Store) -> Outcome {
        self.onlookers.exclude(self.digits, store)
    }
}

/// Cells that differ and hold one of a few sets, each of as many digits as there are cells.
pub struct OneOf {
    pub cells: Vec<usize>,
    sets: Vec<Digits>,
    onlookers: Onlookers,
}

impl OneOf {
    pub fn new(cells: Vec<usize>, sets: Vec<Digits>, peers: &Peers) -> Self {
        Self { onlookers: Onlookers::of(&cells, peers), cells, sets }
    }

    pub fn set_count(&self) -> usize {
        self.sets.len()
    }

    pub fn run(&self, store: &mut Store) -> Outcome {
        let (mut once, mut twice) = (Digits::NONE, Digits::NONE);
        for &cell in &self.cells {
            twice |= once & store.get(cell);
            once |= store.get(cell);
        }
        let (mut possible, mut required) = (Digits::NONE, once);
        for &set in &self.sets {
            if set & once == set && self.cells.iter().all(|&cell| store.get(cell).meets(set)) {
                possible |= set;
                required &= set;
            }
        }
        for &cell in &self.cells {
            let hidden = store.get(cell) & (required - twice);
            store.keep(cell, if hidden.is_empty() { possible } else { hidden & possible })?;
        }
        self.onlookers.exclude(required, store)
    }
}
