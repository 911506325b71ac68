//! A grid with its pencil marks.

use super::{Effect, Finding};
use crate::kinds::sudoku::general::General;
use crate::kinds::sudoku::{Cell, Cells, Digits, Grid};
use crate::words;

/// A set of (cell, digit) pairs.
#[derive(Clone, Copy, Default)]
pub struct Marks([Cells; 9]);

impl Marks {
    pub fn all_of((cells, digits): (Cells, Digits)) -> Self {
        Self(std::array::from_fn(
            |bit| if digits.contains(bit as u8 + 1) { cells } else { Cells::NONE },
        ))
    }

    pub fn meets(&self, other: &Self) -> bool {
        self.0.iter().zip(other.0).any(|(&own, other)| !(own & other).is_empty())
    }

    pub fn include(&mut self, other: &Self) {
        self.0.iter_mut().zip(other.0).for_each(|(own, other)| *own = *own | other);
    }

    pub fn iter(&self) -> impl Iterator<Item = (Cell, u8)> {
        (1..).zip(self.0).flat_map(|(digit, cells)| cells.iter().map(move |cell| (cell, digit)))
    }

    fn common(&self, other: &Self) -> Self {
        Self(std::array::from_fn(|bit| self.0[bit] & other.0[bit]))
    }

    /// `3 from r1c1 and r1c2, and 5 from r1c1`.
    fn describe(&self) -> String {
        let digits = (1..).zip(self.0).filter(|(_, cells)| !cells.is_empty());
        let parts: Vec<_> = digits
            .map(|(digit, cells)| format!("{digit} from {}", words::list(cells.iter(), "and")))
            .collect();
        parts.join(", and ")
    }
}

#[derive(Clone)]
pub struct Pencil {
    /// The same marks, by cell and by digit. A filled cell has none.
    candidates: [Digits; 81],
    marks: Marks,
    open: Cells,
    /// For each unit, the digits that it still lacks.
    pub lacking: [Digits; 27],
    /// Whether findings come with a sentence. Rating does without.
    pub explains: bool,
}

impl Pencil {
    pub fn new(grid: &Grid, explains: bool) -> Self {
        let (mut lacking, open) = ([Digits::NINE; 27], grid.empty_cells());
        for (unit, digit) in
            grid.filled().flat_map(|(cell, digit)| cell.units().map(|unit| (unit.index(), digit)))
        {
            lacking[unit] = lacking[unit] - Digits::only(digit);
        }
        let (mut candidates, mut marks) = ([Digits::NONE; 81], Marks::default());
        for cell in open.iter() {
            let digits = cell
                .units()
                .iter()
                .fold(Digits::NINE, |digits, unit| digits & lacking[unit.index()]);
            candidates[cell.index()] = digits;
            marks.include(&Marks::all_of((Cells::only(cell), digits)));
        }
        Self { candidates, marks, open, lacking, explains }
    }

    /// Of a 9x9 puzzle, with its own pencil marks.
    pub fn of(puzzle: &General, explains: bool) -> Self {
        let mut pencil = Self::new(&puzzle.grid().unwrap_or(Grid::EMPTY), explains);
        for (cell, &digits) in Cell::all().zip(&puzzle.candidates) {
            pencil.apply(&Effect::Eliminate(Marks::all_of((
                Cells::only(cell),
                Digits::NINE - digits,
            ))));
        }
        pencil
    }

    pub fn open(&self) -> Cells {
        self.open
    }

    pub fn candidates(&self, cell: Cell) -> Digits {
        self.candidates[cell.index()]
    }

    /// The cells that may hold `digit`.
    pub fn places(&self, digit: u8) -> Cells {
        self.marks.0[usize::from(digit) - 1]
    }

    /// The open cells with exactly `count` candidates.
    pub fn cells_with(&self, count: usize) -> impl Iterator<Item = Cell> + Clone {
        self.open.iter().filter(move |&cell| self.candidates(cell).len() == count)
    }

    /// Returns the marks that it removed.
    pub fn apply(&mut self, effect: &Effect) -> Marks {
        let doomed = match *effect {
            Effect::Eliminate(marks) => marks,
            Effect::Place(cell, digit) => {
                self.open = self.open - Cells::only(cell);
                for unit in cell.units() {
                    self.lacking[unit.index()] = self.lacking[unit.index()] - Digits::only(digit);
                }
                let mut marks = Marks([Cells::only(cell); 9]);
                marks.0[usize::from(digit) - 1] = Cells::only(cell) | cell.peers();
                marks
            }
        };
        let removed = self.marks.common(&doomed);
        for (digit, (places, gone)) in (1..).zip(self.marks.0.iter_mut().zip(removed.0)) {
            *places = *places - gone;
            for cell in gone.iter() {
                self.candidates[cell.index()] = self.candidates[cell.index()] - Digits::only(digit);
            }
        }
        removed
    }

    /// A finding that `cell` is `digit`.
    pub fn placement(
        &self,
        cell: Cell,
        digit: u8,
        premise: (Cells, Digits),
        why: impl FnOnce() -> String,
    ) -> Finding {
        let message = if self.explains { why() } else { String::new() };
        Finding { cells: Cells::only(cell), effect: Effect::Place(cell, digit), message, premise }
    }

    /// A finding that a pattern on `cells` rules out `doomed`, if any of those marks are there.
    pub fn elimination(
        &self,
        cells: Cells,
        doomed: (Cells, Digits),
        premise: (Cells, Digits),
        why: impl FnOnce() -> String,
    ) -> Option<Finding> {
        doomed.1.iter().any(|digit| !(self.places(digit) & doomed.0).is_empty()).then(|| {
            let marks = self.marks.common(&Marks::all_of(doomed));
            let message = if self.explains {
                format!("{}, so remove {}.", why(), marks.describe())
            } else {
                String::new()
            };
            Finding { cells, effect: Effect::Eliminate(marks), message, premise }
        })
    }
}
