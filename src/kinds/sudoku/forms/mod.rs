//! The written forms of a Sudoku. `docs/formats.md` shows each.

mod alphabet;
mod drawn;
mod foreign;
pub mod fpuzzles;
mod killer;
mod lz_string;
mod one_line;
mod rows;
pub mod sized;
mod solo;

pub use lz_string::LONGEST_DECODED;

use std::fmt::Display;

use super::general::{General, Layout};
use super::{Digits, Grid, Sudoku};
use crate::json::Invalid;
use crate::kinds::base::form::{self, Claim, Clues, Find, Form, span_of};
use crate::text::{Line, Row, lines};
use crate::words;

pub const FORMS: &[Form<Sudoku>] = &[
    foreign::hodoku,
    foreign::opensudoku,
    solo::game_id,
    killer::sudocue,
    killer::pointers,
    fpuzzles::link,
    foreign::link,
    foreign::move_log,
    one_line::characters,
    one_line::cells,
    rows::nine_rows,
    rows::with_stray_gaps,
    rows::size_line,
    rows::one_to_a_line,
    sized::rows,
    sized::list,
    drawn::with_spaces,
    drawn::one_line_with_spaces,
];

/// The line that comes nearest to holding all of a puzzle.
pub fn line(puzzle: &General) -> String {
    if puzzle.candidates.is_empty() {
        return puzzle.spell(&puzzle.givens);
    }
    let marks = |allowed: Digits| (1..=9).map(move |it| if allowed.contains(it) { it } else { 0 });
    puzzle.symbols.spell(puzzle.start().into_iter().flat_map(marks))
}

/// The text, if it reads back as `puzzle` and nothing more.
pub fn if_faithful(text: String, puzzle: &Sudoku) -> Option<String> {
    let mut is_same = false;
    lines::walk(&text, 0, |window| {
        let claims = FORMS.iter().filter_map(|form| form(window, &Clues::default()));
        let finds = form::best(claims)?.finds;
        is_same = matches!(&finds[..], [only] if only.puzzle.as_ref() == Ok(puzzle));
        None
    });
    is_same.then_some(text)
}

/// Of a line that bears the signature of its form.
fn whole_line(line: &Line, puzzle: Result<General, impl Display>) -> Option<Claim<Sudoku>> {
    let puzzle = puzzle.map(Sudoku::from).map_err(Invalid::because);
    Some(Claim::new(1, Find::new(puzzle, line.span())).certain())
}

/// How many sets of equal givens share a house.
fn clashes(grid: &Grid) -> usize {
    General::from(grid).breaches(grid.values()).len()
}

/// The Sudoku that is nine rows, or one row of 81 cells.
fn find(rows: &[Row]) -> Find<Sudoku> {
    if let Some(slip) = Find::slip_in(rows) {
        return slip;
    }
    let (what, width) =
        if rows.len() == 1 && rows[0].width() > 20 { ("grid", 81) } else { ("row", 9) };
    if let Some(row) = rows.iter().find(|row| row.width() != width) {
        let cells = words::count(row.width(), "cell");
        return Find::damaged(row.span(), format!("this Sudoku {what} has {cells}, not {width}"));
    }
    let cells = || rows.iter().flat_map(|row| &row.cells);
    // With an empty cell among them, long numbers are more likely slips than pencil marks.
    if has_pencil_marks(rows) && cells().count() == 81 && cells().all(|cell| cell.value > 0) {
        let marks = |value: u32| value.to_string().bytes().map(|digit| digit - b'0').collect();
        let candidates = cells().map(|cell| marks(cell.value)).collect();
        return Find::in_rows(General::of_candidates(Layout::CLASSIC, candidates).into(), rows);
    }
    let is_cut_short = has_pencil_marks(rows) && cells().count() != 81;
    if let Some(cell) = cells().find(|cell| cell.value > 9 && !is_cut_short) {
        let (value, character) = (cell.value, cell.span.start.character + 1);
        let cause = format!("{value} at character {character} is not a digit from 1 to 9");
        return Find::damaged(cell.span, cause);
    }
    match grid(rows.iter()) {
        Some(grid) => Find::in_rows(Sudoku::Classic(grid), rows),
        None => {
            let cause = format!("this Sudoku has {}, not 9", words::count(rows.len(), "row"));
            Find::damaged(span_of(rows), cause)
        }
    }
}

fn grid<'a>(rows: impl Iterator<Item = &'a Row>) -> Option<Grid> {
    let digit = |value: u32| u8::try_from(value).ok().filter(|&digit| digit <= 9);
    let digits: Vec<_> = rows.flat_map(Row::values).map(digit).collect::<Option<_>>()?;
    digits.try_into().ok().map(Grid::new)
}

/// Several cells that are each a rising list of digits, and no cell that could not be one.
fn has_pencil_marks(rows: &[Row]) -> bool {
    let lists: Vec<_> = rows.iter().flat_map(Row::values).filter(|&value| value > 9).collect();
    let rises = |list: &u32| list.to_string().as_bytes().is_sorted_by(|a, b| a < b);
    lists.len() > 1 && lists.iter().all(rises)
}

/// Whether rows have too many large numbers to be a Sudoku with a slip or two.
fn is_large_board(rows: &[Row]) -> bool {
    let large = rows.iter().flat_map(Row::values).filter(|&value| value > 9).count();
    large > rows.len().max(3) && !has_pencil_marks(rows)
}

#[cfg(test)]
const EXAMPLE: &str =
    ".5.1.26.87......4..86.4.27....21.8..36.8.7.12..8.39....31.8.42..7......18.57.1.9.";

/// [`EXAMPLE`] with each row as `write` has it.
#[cfg(test)]
fn example_rows(write: impl Fn(usize, &str) -> String) -> String {
    (0..9).map(|row| write(row, &EXAMPLE[9 * row..9 * row + 9]) + "\n").collect()
}
