//! `--format line`: one line a puzzle, for scripts.

use crate::api::solve::Solution;
use crate::cli::puzzles::one_line;
use crate::puzzle::Named;

#[inline]
pub fn write(puzzle: Option<&Named>, solution: &Solution, with_input: bool, output: &mut Vec<u8>) {
    if with_input {
        output.extend(puzzle.map(one_line).unwrap_or_default().bytes());
        output.push(b'\t');
    }
    if let Solution::Sudoku(sudoku) = solution
        && let Some(grid) = sudoku.solution
    {
        output.extend_from_slice(&grid.to_ascii());
        match sudoku.unique {
            Some(true) => {}
            Some(false) => output.extend_from_slice(b" multiple"),
            None => output.extend_from_slice(b" unchecked"),
        }
    } else if let Some((length, moves)) = solution.length().zip(solution.moves_in_brief()) {
        let doubt = if solution.optimum().is_some() { "" } else { " unproved" };
        output.extend(format!("{length} {moves}{doubt}").bytes());
    } else {
        output.extend_from_slice(solution.ending().word().as_bytes());
    }
    output.push(b'\n');
}
