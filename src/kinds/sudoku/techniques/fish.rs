//! One digit whose places in some units all lie in as many other units, which then have no room
//! for it elsewhere. With one unit that is pointing or claiming, with two an X-Wing, and with
//! three a Swordfish.

use super::{Finding, Pencil, first_combination};
use crate::kinds::sudoku::{Cells, Digits, Unit};
use crate::words::list;

/// In a box, the digit is confined to one row or column.
pub fn pointing(pencil: &Pencil) -> Option<Finding> {
    Unit::all().skip(18).find_map(|square| confined(pencil, square, 0..2))
}

/// In a row or column, the digit is confined to one box.
pub fn claiming(pencil: &Pencil) -> Option<Finding> {
    Unit::all().take(18).find_map(|line| confined(pencil, line, 2..3))
}

/// `covers` picks from a cell's row, column and box.
fn confined(pencil: &Pencil, base: Unit, covers: std::ops::Range<usize>) -> Option<Finding> {
    pencil.lacking[base.index()].iter().find_map(|digit| {
        let places = pencil.places(digit) & base.cells();
        let units = places.first()?.units();
        let cover =
            units[covers.clone()].iter().find(|cover| (places - cover.cells()).is_empty())?;
        eliminate(pencil, digit, &[base], &[*cover])
    })
}

pub fn fish<const N: usize>(pencil: &Pencil) -> Option<Finding> {
    let lines = |axis: usize| Unit::all().skip(9 * axis).take(9);
    Digits::NINE.iter().flat_map(|digit| [(digit, 0), (digit, 1)]).find_map(|(digit, axis)| {
        // Each line with the crossing lines that its places are on, numbered like digits.
        let crossings = |line: Unit| {
            let places = (pencil.places(digit) & line.cells()).iter();
            (
                line,
                places.map(|cell| [cell.column(), cell.row()][axis] as u8 + 1).collect::<Digits>(),
            )
        };
        let sparse: Vec<_> =
            lines(axis).map(crossings).filter(|(_, at)| (2..=N).contains(&at.len())).collect();
        first_combination(&sparse, |bases: [_; N]| {
            let crossed = Some(bases.iter().fold(Digits::NONE, |all, base| all | base.1))
                .filter(|c| c.len() == N)?;
            let covers: Vec<_> = lines(1 - axis)
                .filter(|line| crossed.contains(line.index() as u8 % 9 + 1))
                .collect();
            eliminate(pencil, digit, &bases.map(|(line, _)| line), &covers)
        })
    })
}

fn eliminate(pencil: &Pencil, digit: u8, bases: &[Unit], covers: &[Unit]) -> Option<Finding> {
    let [base, cover] =
        [bases, covers].map(|units| units.iter().fold(Cells::NONE, |all, unit| all | unit.cells()));
    let (cells, digits) = (pencil.places(digit) & base, Digits::only(digit));
    let why = || {
        let (bases, cells, covers) =
            (list(bases, "and"), list(cells.iter(), "or"), list(covers, "and"));
        format!("In {bases}, {digit} can go only in {cells}, all within {covers}")
    };
    pencil.elimination(cells, (cover - base, digits), (base, digits), why)
}
