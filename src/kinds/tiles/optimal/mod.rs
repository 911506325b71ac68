//! The fast search over pattern databases: one bounded IDA* iteration, or one beam search.
//!
//! Table lookups miss the processor's cache, so nodes are expanded a [`batch`] at a time and the
//! misses overlap.

mod batch;
mod beam;
mod both_ends;
mod depth_first;
mod expander;
mod footprints;
mod root;
mod searcher;
mod wave;

use std::sync::atomic::AtomicU64;

use super::Board;
use super::pdb::{MOST_PATTERNS, TableSet};
use both_ends::{BothEnds, Plan};
use root::Root;
pub use searcher::Searcher;

/// Tables whose goal is like the start, with what else a search from the goal needs.
pub struct Rear<'a> {
    pub set: &'a TableSet,
    pub goal: &'a Board,
    /// About the nodes that the first iteration will take.
    pub nodes: u64,
}

/// A searcher for a solvable board in the tables' frame. It adds its nodes to `generated`.
pub fn searcher<'a>(
    start: &Board,
    set: &'a TableSet,
    rear: Option<Rear>,
    generated: &'a AtomicU64,
) -> Box<dyn Searcher + 'a> {
    let sets = std::iter::once(set).chain(rear.as_ref().map(|rear| rear.set));
    match sets.map(TableSet::most_patterns).max() {
        Some(..=2) => searcher_of::<2>(start, set, rear, generated),
        Some(..=4) => searcher_of::<4>(start, set, rear, generated),
        _ => searcher_of::<MOST_PATTERNS>(start, set, rear, generated),
    }
}

fn searcher_of<'a, const P: usize>(
    start: &Board,
    set: &'a TableSet,
    rear: Option<Rear>,
    generated: &'a AtomicU64,
) -> Box<dyn Searcher + 'a> {
    let plain = Root::<P>::new(start, set, [&set.views, &[]], generated);
    let Some(Rear { set: rear_set, goal, nodes }) = rear else { return Box::new(plain) };
    let (to_goal, to_start) = (&set.views[..], &rear_set.views_towards(start)[..]);
    Box::new(BothEnds {
        plain,
        forwards: Root::new(start, set, [to_goal, to_start], generated),
        backwards: Root::new(goal, set, [to_start, to_goal], generated),
        plan: Plan { lead: 0, boards: nodes, bound: None }.into(),
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::job::{Job, Random};
    use crate::kinds::tiles::{Direction, Goal, HeuristicName, Shape, Tables, Textbook, Tiles};
    use crate::search::Strategy;

    #[test]
    fn both_ends_find_a_solution_at_the_optimum_and_none_below() {
        let (job, tables, mut random) = (Job::for_test(), Tables::for_test(), Random::new(1));
        let (budget, generated) = (job.budget(), AtomicU64::new(0));
        let plain = Textbook::new(Strategy::IterativeDeepeningAStar, HeuristicName::LinearConflict);
        for (rows, columns) in [(3, 3), (4, 3)].repeat(20) {
            let goal = Tiles::solved(Shape::new(rows, columns).unwrap(), Goal::BlankFirst).unwrap();
            let mut start = goal.target().clone();
            for _ in 0..300 + random.below(2) {
                start.slide(Direction::ALL[random.below(4)]);
            }
            let puzzle = goal.starting_from(start.clone());
            let optimum = plain.solve(&puzzle, &tables, &budget).solution.unwrap().len() as u32;

            // The weakest tables, since the best are exact on so small a board.
            let weakest =
                |puzzle| tables.supply(puzzle).unwrap().at_once(&budget).unwrap().unwrap();
            let reversed = Tiles::between(goal.target().clone(), start.clone());
            let (set, rear_set) = (weakest(&puzzle), weakest(&reversed));
            // So little room that the footprints overflow, and plenty.
            for nodes in [1, 100_000] {
                let rear = Rear { set: &rear_set, goal: goal.target(), nodes };
                let searcher = searcher(&start, &set, Some(rear), &generated);
                for bound in (searcher.estimate()..optimum).step_by(2) {
                    assert_eq!(searcher.iterate(bound, false, &budget), Ok(None));
                }
                let moves = searcher.iterate(optimum, true, &budget).unwrap().unwrap();
                assert!(puzzle.is_solved_by(&moves) && moves.len() as u32 == optimum, "{start}");
            }
        }
    }
}
