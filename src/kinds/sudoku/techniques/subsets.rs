//! Pairs, triples and quads: as many cells as digits, within one unit.

use super::{Finding, Pencil, first_combination};
use crate::kinds::sudoku::{Cells, Digits, Unit};
use crate::words::list;

/// `N` cells that have only `N` digits between them: no other cell of the unit has those.
pub fn naked<const N: usize>(pencil: &Pencil) -> Option<Finding> {
    Unit::all().find_map(|unit| {
        let open = (unit.cells() & pencil.open()).iter();
        let small: Vec<_> = open.filter(|&cell| pencil.candidates(cell).len() <= N).collect();
        first_combination(&small, |chosen: [_; N]| {
            let digits =
                chosen.iter().fold(Digits::NONE, |all, &cell| all | pencil.candidates(cell));
            let cells: Cells = chosen.into_iter().collect();
            let why = || {
                format!(
                    "In {unit}, {} can hold only {}",
                    list(chosen, "and"),
                    list(digits.iter(), "and")
                )
            };
            (digits.len() == N).then(|| {
                pencil.elimination(
                    cells,
                    (unit.cells() - cells, digits),
                    (cells, Digits::NINE),
                    why,
                )
            })?
        })
    })
}

/// `N` digits that have only `N` cells between them: those cells have no other digit.
pub fn hidden<const N: usize>(pencil: &Pencil) -> Option<Finding> {
    Unit::all().find_map(|unit| {
        let places = |digit| pencil.places(digit) & unit.cells();
        let rare: Vec<_> =
            pencil.lacking[unit.index()].iter().filter(|&digit| places(digit).len() <= N).collect();
        first_combination(&rare, |chosen: [_; N]| {
            let cells = chosen.iter().fold(Cells::NONE, |all, &digit| all | places(digit));
            let digits: Digits = chosen.into_iter().collect();
            let why = || {
                format!(
                    "In {unit}, {} can go only in {}",
                    list(chosen, "and"),
                    list(cells.iter(), "and")
                )
            };
            (cells.len() == N).then(|| {
                pencil.elimination(
                    cells,
                    (cells, Digits::NINE - digits),
                    (unit.cells(), digits),
                    why,
                )
            })?
        })
    })
}
