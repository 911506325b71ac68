//! A cell with one digit left, and a digit with one cell left.

use super::{Finding, Pencil};
use crate::kinds::sudoku::{Cells, Digits, Unit};

pub fn naked(pencil: &Pencil) -> Option<Finding> {
    let (mut once, mut twice) = (Cells::NONE, Cells::NONE);
    for places in Digits::NINE.iter().map(|digit| pencil.places(digit)) {
        (once, twice) = (once | places, twice | (once & places));
    }
    let cell = (once - twice).first()?;
    let digit = pencil.candidates(cell).nth(0);
    let why = || format!("{digit} is the only digit that {cell} can still hold.");
    Some(pencil.placement(cell, digit, (Cells::only(cell), Digits::NINE), why))
}

pub fn hidden(pencil: &Pencil) -> Option<Finding> {
    // Boxes first: that is where people see them.
    Unit::all().rev().find_map(|unit| {
        let cells = unit.cells();
        let mut places =
            pencil.lacking[unit.index()].iter().map(|digit| (digit, pencil.places(digit) & cells));
        let (digit, cell) = places.find_map(|(digit, places)| Some((digit, places.single()?)))?;
        let why = || format!("In {unit}, {cell} is the only cell that can still hold {digit}.");
        Some(pencil.placement(cell, digit, (cells, Digits::only(digit)), why))
    })
}
