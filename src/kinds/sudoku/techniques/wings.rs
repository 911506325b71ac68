//! XY-Wing and XYZ-Wing: a pivot sees two pincers, `xz` and `yz`. Whichever digit the pivot
//! takes, one of the three is `z`.

use super::{Finding, Pencil, first_combination};
use crate::kinds::sudoku::{Cells, Digits};
use crate::words::list;

/// The pivot has `N` candidates: `xy`, or `xyz`.
pub fn wing<const N: usize>(pencil: &Pencil) -> Option<Finding> {
    let pairs: Cells = pencil.cells_with(2).collect();
    pencil.cells_with(N).find_map(|pivot| {
        let pincers: Vec<_> = (pivot.peers() & pairs).iter().collect();
        first_combination(&pincers, |[a, b]| {
            let [own, first, second] = [pivot, a, b].map(|cell| pencil.candidates(cell));
            let (shared, all) = (first & second, first | second);
            if shared.len() != 1 || own != if N == 2 { all - shared } else { all } {
                return None;
            }
            let cells: Cells = [pivot, a, b].into_iter().collect();
            let holders = cells & pencil.places(shared.nth(0));
            let seeing_all = holders.iter().fold(Cells::ALL, |seeing, cell| seeing & cell.peers());
            let why = || {
                let [own, first, second] = [own, first, second].map(|digits| list(digits.iter(), "or"));
                let (holders, z) = (list(holders.iter(), "or"), shared.nth(0));
                format!("{pivot} is {own}, and it sees {a} ({first}) and {b} ({second}); either way {holders} is {z}")
            };
            pencil.elimination(cells, (seeing_all, shared), (cells, Digits::NINE), why)
        })
    })
}
