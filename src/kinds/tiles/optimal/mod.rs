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
mod pass;
mod root;
mod searcher;
mod wave;

use std::sync::atomic::AtomicU64;

use super::Board;
use super::pdb::{MOST_PATTERNS, TableSet};
use both_ends::{BothEnds, Plan};
pub use pass::Pass;
use root::{End, Root};
pub use searcher::Searcher;

/// Which way a search goes.
#[derive(Clone, Copy)]
pub enum Course<'a> {
    Forwards,
    Backwards(Rear<'a>),
    /// With about the nodes that its first iteration will take.
    BothEnds(Rear<'a>, u64),
}

/// What a search from the goal needs.
#[derive(Clone, Copy)]
pub struct Rear<'a> {
    /// Tables whose goal is like the start.
    pub set: &'a TableSet,
    pub goal: &'a Board,
}

/// A searcher for a solvable board in the tables' frame. It adds its nodes to `generated`.
pub fn searcher<'a>(
    start: &Board,
    set: &'a TableSet,
    course: Course,
    generated: &'a AtomicU64,
) -> Box<dyn Searcher + 'a> {
    let rear_patterns = match course {
        Course::Forwards => 0,
        Course::Backwards(rear) | Course::BothEnds(rear, _) => rear.set.most_patterns(),
    };
    match set.most_patterns().max(rear_patterns) {
        ..=2 => searcher_of::<2>(start, set, course, generated),
        3..=4 => searcher_of::<4>(start, set, course, generated),
        _ => searcher_of::<MOST_PATTERNS>(start, set, course, generated),
    }
}

fn searcher_of<'a, const P: usize>(
    start: &Board,
    set: &'a TableSet,
    course: Course,
    generated: &'a AtomicU64,
) -> Box<dyn Searcher + 'a> {
    let root = |end, board, views: [&[_]; 2]| Root::<P>::new(end, board, set, views, generated);
    let to_goal = &set.views;
    match course {
        Course::Forwards => Box::new(root(End::Start, start, [to_goal, &[]])),
        Course::Backwards(rear) => {
            Box::new(root(End::Goal, rear.goal, [&rear.set.views_towards(start), &[]]))
        }
        Course::BothEnds(rear, nodes) => {
            let to_start = &rear.set.views_towards(start);
            Box::new(BothEnds {
                plain: root(End::Start, start, [to_goal, &[]]),
                forwards: root(End::Start, start, [to_goal, to_start]),
                backwards: root(End::Goal, rear.goal, [to_start, to_goal]),
                plan: Plan { lead: 0, boards: nodes, bound: None }.into(),
            })
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::job::{Job, Random};
    use crate::kinds::tiles::{Direction, Goal, HeuristicName, Shape, Tables, Textbook, Tiles};
    use crate::search::Strategy;

    #[test]
    fn every_course_finds_a_solution_at_the_optimum_and_none_below() {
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
            let rear = Rear { set: &rear_set, goal: goal.target() };
            // So little room that the footprints overflow, and plenty.
            let [cramped, roomy] = [1, 100_000].map(|nodes| Course::BothEnds(rear, nodes));
            for course in [Course::Forwards, Course::Backwards(rear), cramped, roomy] {
                let searcher = searcher(&start, &set, course, &generated);
                for bound in (searcher.estimate()..optimum).step_by(2) {
                    assert_eq!(searcher.iterate(Pass::whole(bound, false), &budget), Ok(None));
                }
                let moves = searcher.iterate(Pass::whole(optimum, true), &budget).unwrap().unwrap();
                assert!(puzzle.is_solved_by(&moves) && moves.len() as u32 == optimum, "{start}");
            }
        }
    }
}
