//! Short solutions at once, on a board of any size.
//!
//! Rows and columns are [placed](placer) from the edges in, as a person would, until what is left
//! is small enough to solve optimally. Then the moves are [shortened](shorten).

mod placer;
mod shorten;
mod steady;

use super::heuristics::HeuristicName;
use super::{Board, Direction, Shape, Textbook, Tile, Tiles};
use crate::job::{Budget, Stop};
use crate::search::Strategy;
pub use placer::Placer;
pub use shorten::shorten;
pub use steady::{has_steady_way, steady_way};

/// A rectangle of a board's cells.
#[derive(Clone, Copy, Debug)]
struct Area {
    /// Its first row and column, and those just past its last.
    start: [usize; 2],
    end: [usize; 2],
}

impl Area {
    fn side(&self, axis: usize) -> usize {
        self.end[axis] - self.start[axis]
    }

    /// Its cells on a board of `shape`, row by row.
    fn cells(self, shape: Shape) -> impl Iterator<Item = usize> + Clone {
        let columns = self.start[1]..self.end[1];
        (self.start[0]..self.end[0])
            .flat_map(move |row| columns.clone().map(move |c| shape.cell(row, c)))
    }

    /// Its cells as a board of their own. They must hold the blank.
    fn board(self, shape: Shape, tile_on: impl Fn(usize) -> Tile) -> Board {
        Board::arranged(
            Shape::new(self.side(0), self.side(1)).unwrap_or(shape),
            self.cells(shape).map(tile_on),
        )
    }
}

/// Places lines until at most 3x3 cells are left, and solves those optimally.
pub fn finish(mut placer: Placer, budget: &Budget) -> Result<Vec<Direction>, Stop> {
    placer.reduce_to(3, budget)?;
    // This takes microseconds, and the answer is wanted even if the job's nodes have run out.
    let searched = optimally(&placer.rest(), &budget.side_job().budget())?;
    Ok(placer.followed_by(searched))
}

/// A shortest solution of a solvable puzzle, by IDA* with no tables.
fn optimally(puzzle: &Tiles, budget: &Budget) -> Result<Vec<Direction>, Stop> {
    let search = Textbook::new(Strategy::IterativeDeepeningAStar, HeuristicName::LinearConflict);
    let searched = search.solve_with(puzzle, None, budget);
    searched.solution.ok_or(searched.stop.unwrap_or(Stop::Nodes))
}
