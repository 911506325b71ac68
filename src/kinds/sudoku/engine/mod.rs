//! The fast engine: it counts solutions of many grids side by side, one in each vector lane.

mod branch;
mod lanes;
mod sweep;

use std::time::Duration;

use fearless_simd::{Level, dispatch, prelude::*, u16x16};

use super::{Cell, Digits, Grid};
use crate::job::{Budget, Stop};
use lanes::Lanes;

/// How far to search each grid.
#[derive(Clone)]
pub struct Wanted<'a> {
    /// Stop at this many solutions.
    pub solutions: u64,
    /// Keep every solution, not only the first.
    pub list: Option<List<'a>>,
    /// The most guesses for one grid.
    pub guesses: u64,
    /// The longest that one grid may stay in the lanes, give or take a poll.
    pub time: Option<Duration>,
}

/// Is shown the outcomes at each poll, so that it can take their lists away or stop the search.
#[derive(Clone, Copy)]
pub struct List<'a>(pub &'a dyn Fn(&mut [Outcome]) -> Result<(), Stop>);

impl Wanted<'_> {
    pub const fn up_to(solutions: u64) -> Self {
        Self { solutions, list: None, guesses: u64::MAX, time: None }
    }
}

/// What the search of one grid found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Outcome {
    pub count: u64,
    pub first: Option<Grid>,
    pub listed: Vec<Grid>,
    pub guesses: u64,
    pub stop: Option<Stop>,
}

impl Outcome {
    const NONE: Self = Self { count: 0, first: None, listed: Vec::new(), guesses: 0, stop: None };
}

/// What a search can start from.
pub trait Start {
    /// The digits that the cell with this index may hold, as bits.
    fn candidates(&self, index: usize) -> u16;
}

impl Start for Grid {
    #[inline(always)]
    fn candidates(&self, index: usize) -> u16 {
        // A table, because a branch on whether a cell is empty cannot be predicted.
        const BITS: [u16; 256] = {
            let mut bits = [Digits::NINE.bits() as u16; 256];
            let mut digit = 1;
            while digit <= 9 {
                bits[digit as usize] = Digits::only(digit).bits() as u16;
                digit += 1;
            }
            bits
        };
        BITS[usize::from(self.values()[index])]
    }
}

impl Start for Vec<Digits> {
    #[inline(always)]
    fn candidates(&self, index: usize) -> u16 {
        self[index].bits() as u16
    }
}

impl<T: Start> Start for &T {
    #[inline(always)]
    fn candidates(&self, index: usize) -> u16 {
        T::candidates(self, index)
    }
}

/// A grid in which an empty cell must not hold one digit.
pub struct Barred {
    pub grid: Grid,
    pub cell: Cell,
    pub digit: u8,
}

impl Start for Barred {
    #[inline(always)]
    fn candidates(&self, index: usize) -> u16 {
        let barred = if index == self.cell.index() { Digits::only(self.digit).bits() } else { 0 };
        self.grid.candidates(index) & !(barred as u16)
    }
}

/// Each cell's possible digits as bits, padded to whole vectors.
#[derive(Clone, Copy)]
struct Candidates([u16; 96]);

impl Start for Candidates {
    #[inline(always)]
    fn candidates(&self, index: usize) -> u16 {
        self.0[index]
    }
}

/// Searches each of `starts` on this thread, with the best vector instructions it has.
/// A stop of `budget` ends them all.
pub fn solve_all<T: Start>(starts: &[T], wanted: &Wanted, budget: &Budget) -> Vec<Outcome> {
    solve_at(Level::new(), starts, wanted, budget)
}

/// Searches one grid.
pub fn solve(grid: &Grid, wanted: &Wanted, budget: &Budget) -> Outcome {
    solve_all(&[grid], wanted, budget).pop().unwrap_or(Outcome::NONE)
}

/// [`solve_all`] with the given vector instructions.
pub fn solve_at<T: Start>(
    level: Level,
    starts: &[T],
    wanted: &Wanted,
    budget: &Budget,
) -> Vec<Outcome> {
    dispatch!(level, simd => solve_with(simd, starts, wanted, budget))
}

#[inline(always)]
fn solve_with<S: Simd, T: Start>(
    simd: S,
    starts: &[T],
    wanted: &Wanted,
    budget: &Budget,
) -> Vec<Outcome> {
    // A few grids wait on each sweep and cannot fill a wider vector.
    if S::u16s::LEN > 16 && starts.len() >= 16 {
        Lanes::<S, S::u16s, T>::solve(simd, starts, wanted, budget)
    } else {
        Lanes::<S, u16x16<S>, T>::solve(simd, starts, wanted, budget)
    }
}
