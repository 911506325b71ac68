//! Choosing the guess to make when propagation has stalled.

use fearless_simd::{prelude::*, u16x32};

use super::Candidates;
use super::sweep::Vector;
use crate::sudoku::{Cell, Cells};

/// With this few open cells the tree is small, and a careful choice costs more than it saves.
const FEW_OPEN_CELLS: usize = 40;

/// A guess that `cell` holds the digit with this `bit`. The other branch is that it does not.
#[derive(Clone, Copy)]
pub struct Guess {
    pub cell: Cell,
    pub bit: u16,
}

/// One grid's candidates across three vectors, to find sets of cells by comparison.
struct Spread<S: Simd>([u16x32<S>; 3]);

impl<S: Simd> Spread<S> {
    #[inline(always)]
    fn but_first(&self) -> Self {
        Self([self.0[0].but_first(), self.0[1].but_first(), self.0[2].but_first()])
    }

    /// The cells that have any of the digits in `bits`.
    #[inline(always)]
    fn having(&self, bits: u16) -> Cells {
        let mut lacking = 0;
        for (i, &part) in self.0.iter().enumerate() {
            lacking |= u128::from((part & bits).is_zero().to_bitmask()) << (32 * i);
        }
        Cells::from_bits(!lacking)
    }
}

/// Picks a cell with the fewest candidates, or nothing if none has two.
///
/// Among those it prefers the cell whose two branches both remove many candidates from its peers,
/// counting twice each peer that has as few candidates as itself.
#[inline(always)]
pub fn choose<S: Simd>(simd: S, candidates: &Candidates) -> Option<Guess> {
    let sets = &candidates.0;
    let spread = Spread([
        u16x32::from_slice(simd, &sets[..32]),
        u16x32::from_slice(simd, &sets[32..64]),
        u16x32::from_slice(simd, &sets[64..]),
    ]);
    let mut rest = spread.but_first();
    let open = rest.having(!0);
    let mut tightest = Cells::NONE;
    while tightest.is_empty() && !open.is_empty() {
        rest = rest.but_first();
        tightest = open - rest.having(!0);
    }

    let mut cell = tightest.first()?;
    if open.len() > FEW_OPEN_CELLS {
        let mut places = [Cells::NONE; 16];
        for (bit, places) in places.iter_mut().enumerate().take(9) {
            *places = spread.having(1 << bit);
        }
        let mut best = 0;
        for candidate in tightest.iter() {
            let set = sets[candidate.index()];
            let mut score = 1;
            for bit in [set.trailing_zeros(), set.leading_zeros() ^ 15] {
                let touched = places[bit as usize % 16] & candidate.peers();
                score *= 1 + touched.len() + (touched & tightest).len();
            }
            best = best.max(score << 7 | candidate.index());
        }
        cell = Cell::new(best & 127);
    }
    let set = sets[cell.index()];
    Some(Guess { cell, bit: set & set.wrapping_neg() })
}
