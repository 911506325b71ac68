//! The `auto` solver: it closes in on the optimum from both sides, and can stop at any time.
//!
//! IDA* raises the lower bound, first with no tables and then with the best that the search has
//! earned. The quick solver and ever wider beams shorten the best solution. When the two meet,
//! the solution is proved optimal.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, AtomicU64, Ordering::Relaxed};

use super::heuristics::HeuristicName;
use super::optimal::{self, Searcher};
use super::pdb::{Supply, TableSet, Tables};
use super::quick::{self, Placer};
use super::{Board, Direction, Shape, Textbook, Tiles};
use crate::job::{Budget, Progress, Stop};
use crate::search::{Searched, Strategy};

/// Boards up to this size are always solved optimally unless the caller says otherwise.
pub const ALWAYS_PROVED: usize = 16;
/// A few seconds' worth of nodes, with tables.
const DEFAULT_NODES: u64 = 80_000_000;
/// The same without tables, where a node costs in proportion to the board's cells plus a constant.
const DEFAULT_CELL_VISITS: u64 = 4_000_000_000;
/// The first search without tables is over in half a millisecond.
const FIRST_CELL_VISITS: u64 = 600_000;
/// An iteration of this many nodes is long: it gets threads, and a beam before it.
const LONG_ITERATION: u64 = 100_000;
/// Without tables, each search may take this many times the nodes of the one before.
const GROWTH_WITHOUT_TABLES: u64 = 4;
/// An iteration takes at least and at most this many times the nodes of the one before.
const ITERATION_GROWTH: [u64; 2] = [3, 8];
/// A better tier of tables divides an iteration's nodes by about this.
const TIER_SAVING: u64 = 8;
/// A beam may take one part in this many of the nodes that finding the optimum could save.
const BEAM_SHARE: u64 = 40;
const WIDEST_BEAM: u64 = 100_000;
/// A beam that has gone this many moves beyond its estimate is lost.
const BEAM_OVERSHOOT: u32 = 40;
/// The beam of a quick answer is narrow, so it may wander to this many times its estimate.
const QUICK_BEAM: usize = 1000;
const QUICK_BEAM_WANDERING: u32 = 4;
/// A large board is solved line by line until this side is left, which tables can take.
const SIDE_FOR_TABLES: usize = 5;
/// Beside its cells, a node without tables costs as much as visiting this many more.
const NODE_OVERHEAD_CELLS: u64 = 100;
/// Every solution has the same parity, so lengths come in steps of this.
const LENGTH_STEP: u32 = 2;

/// What `auto` found. The solution is optimal if it is as short as the lower bound.
pub struct Found {
    pub searched: Searched<Board, Direction>,
    pub heuristic: HeuristicName,
}

/// The two bounds, where any thread's progress report can read them.
#[derive(Default)]
struct Bounds {
    lower: AtomicU32,
    /// The best solution's length, or 0 while there is none.
    upper: AtomicU32,
}

/// How hard to seek the optimum.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Effort {
    Quick,
    /// For a few seconds' worth of nodes.
    Bounded,
    UntilProved,
}

impl Effort {
    fn new(optimal: Option<bool>, cells: usize) -> Self {
        match optimal {
            Some(false) => Self::Quick,
            None if cells > ALWAYS_PROVED => Self::Bounded,
            _ => Self::UntilProved,
        }
    }
}

/// What a proof may spend, and what it expects to spend next.
struct Pace {
    allowance: u64,
    /// About the nodes of the next iteration.
    upcoming: u64,
}

impl Pace {
    fn left(&self, budget: &Budget) -> u64 {
        self.allowance.saturating_sub(budget.expanded())
    }

    /// As much of the next iteration as there are nodes left for.
    fn affordable(&self, budget: &Budget) -> u64 {
        self.upcoming.min(self.left(budget))
    }
}

struct Auto<'a> {
    puzzle: &'a Tiles,
    tables: &'a Tables,
    bounds: &'a Bounds,
    generated: &'a AtomicU64,
    best: Option<Vec<Direction>>,
    heuristic: HeuristicName,
}

/// Solves a solvable puzzle. `optimal` is the param of that name.
pub fn solve(puzzle: &Tiles, optimal: Option<bool>, tables: &Tables, budget: &Budget) -> Found {
    let (bounds, generated) = (Bounds::default(), AtomicU64::new(0));
    let annotate = |progress: &mut Progress| {
        progress.lower_bound = progress.lower_bound.max(Some(bounds.lower.load(Relaxed)));
        progress.best_length = Some(bounds.upper.load(Relaxed)).filter(|&length| length > 0);
    };
    let mut auto = Auto {
        puzzle,
        tables,
        bounds: &bounds,
        generated: &generated,
        best: None,
        heuristic: HeuristicName::LinearConflict,
    };
    let effort = Effort::new(optimal, puzzle.shape().cells());
    let stop = budget.check().and_then(|()| auto.run(effort, &budget.annotated(&annotate))).err();
    let searched = Searched {
        stop: if auto.is_proved() { None } else { stop },
        lower_bound: auto.lower(),
        generated: generated.load(Relaxed),
        solution: auto.best,
        ..Searched::new()
    };
    Found { searched, heuristic: auto.heuristic }
}

/// A proved shortest solution of a solvable puzzle.
pub fn shortest(puzzle: &Tiles, tables: &Tables, budget: &Budget) -> Result<Vec<Direction>, Stop> {
    match solve(puzzle, Some(true), tables, budget).searched {
        Searched { stop: Some(stop), .. } => Err(stop),
        Searched { solution, .. } => Ok(solution.unwrap_or_default()),
    }
}

impl Auto<'_> {
    fn run(&mut self, effort: Effort, budget: &Budget) -> Result<(), Stop> {
        // Held to the end, so that the tables are not given up while an answer is owed.
        let mut supply = self.tables.supply(self.puzzle);
        let result = self.close_in(effort, supply.as_mut(), budget);
        if result.is_err() {
            // A stopped search still owes an answer, if one can be had at once.
            let _ = self.ensure_answer(budget);
        }
        result
    }

    fn close_in(
        &mut self,
        effort: Effort,
        mut supply: Option<&mut Supply>,
        budget: &Budget,
    ) -> Result<(), Stop> {
        // A board near its goal is solved before any table could be made.
        let has_tables = supply.as_mut().is_some_and(|supply| supply.ready().is_some());
        if effort == Effort::Quick || !has_tables {
            let spent = self.search_without_tables(self.nodes_for(FIRST_CELL_VISITS), budget)?;
            if let Some(supply) = &supply {
                supply.credit(spent);
            }
        }
        let is_large = self.puzzle.shape().cells() > ALWAYS_PROVED;
        if !self.is_proved() && (effort == Effort::Quick || is_large) {
            self.answer_quickly(budget)?;
        }

        let allowance = match effort {
            Effort::Quick => return Ok(()),
            Effort::Bounded if supply.is_some() => DEFAULT_NODES,
            Effort::Bounded => self.nodes_for(DEFAULT_CELL_VISITS),
            Effort::UntilProved => u64::MAX,
        };
        match supply {
            Some(supply) => {
                let mut pace = Pace { allowance, upcoming: 0 };
                budget.attempt(allowance, |budget| self.prove(supply, &mut pace, budget))?;
            }
            None => _ = self.search_without_tables(allowance, budget)?,
        }
        Ok(())
    }

    /// Deepens until the bounds meet, with the best tables that the search has earned so far.
    fn prove(&mut self, supply: &mut Supply, pace: &mut Pace, budget: &Budget) -> Result<(), Stop> {
        while !self.is_proved() {
            let ready = supply.ready();
            if let Some(tier) = supply.earned(pace.affordable(budget), budget) {
                self.ensure_answer(budget)?;
                supply.upgrade(tier, budget)?;
                pace.upcoming /= TIER_SAVING;
            } else if let Some(set) = ready {
                self.deepen(&set, supply, pace, budget)?;
            } else {
                self.earn_first_tables(supply, pace, budget)?;
            }
        }
        Ok(())
    }

    /// Searches a while longer without tables, unless that much would pay for some.
    fn earn_first_tables(
        &mut self,
        supply: &Supply,
        pace: &mut Pace,
        budget: &Budget,
    ) -> Result<(), Stop> {
        self.ensure_answer(budget)?;
        let last = pace.upcoming.max(self.nodes_for(FIRST_CELL_VISITS));
        pace.upcoming = last.saturating_mul(GROWTH_WITHOUT_TABLES);
        if supply.earned(pace.affordable(budget), budget).is_none() {
            let nodes = if supply.may_improve(budget) { pace.upcoming } else { u64::MAX };
            supply.credit(self.search_without_tables(nodes, budget)?);
        }
        Ok(())
    }

    /// Iterates with `set` until the bounds meet or better tables are to be had.
    fn deepen(
        &mut self,
        set: &Arc<TableSet>,
        supply: &mut Supply,
        pace: &mut Pace,
        budget: &Budget,
    ) -> Result<(), Stop> {
        self.heuristic = HeuristicName::Pdb;
        let searcher = optimal::searcher(&supply.frame.start, set, self.generated);
        self.raise(searcher.estimate());

        let mut previous_nodes = 0;
        while !self.is_proved() {
            let left = pace.left(budget);
            let is_long = pace.upcoming >= LONG_ITERATION;
            if is_long {
                let worth = pace.upcoming.min(left.saturating_mul(ITERATION_GROWTH[1]));
                self.shorten_by_beam(&*searcher, supply, worth, budget)?;
                if self.is_proved() {
                    break;
                }
            }

            let nodes = self.iterate(&*searcher, supply, is_long, budget)?;
            let growth =
                (nodes / previous_nodes.max(1)).clamp(ITERATION_GROWTH[0], ITERATION_GROWTH[1]);
            pace.upcoming = nodes.saturating_mul(growth);
            previous_nodes = nodes;

            let another_job_made_better =
                supply.ready().is_some_and(|best| !Arc::ptr_eq(&best, set));
            if another_job_made_better || supply.earned(pace.upcoming.min(left), budget).is_some() {
                break;
            }
        }
        Ok(())
    }

    /// Looks for a shorter solution, which could save an iteration that is `worth` so many nodes.
    fn shorten_by_beam(
        &mut self,
        searcher: &dyn Searcher,
        supply: &Supply,
        worth: u64,
        budget: &Budget,
    ) -> Result<(), Stop> {
        self.ensure_answer(budget)?;
        let width = (worth / BEAM_SHARE / u64::from(self.lower().max(1))).min(WIDEST_BEAM);
        let improvement = self.bounds.upper.load(Relaxed).saturating_sub(LENGTH_STEP);
        let longest = improvement.min(self.lower() + BEAM_OVERSHOOT);
        if let Some(moves) = optional(searcher.beam(width as usize, longest, budget))? {
            self.offer(supply.frame.restore(moves));
        }
        Ok(())
    }

    /// One iteration of IDA* at the lower bound. Returns the nodes that it took.
    fn iterate(
        &mut self,
        searcher: &dyn Searcher,
        supply: &Supply,
        on_all_threads: bool,
        budget: &Budget,
    ) -> Result<u64, Stop> {
        let before = budget.expanded();
        let found = match searcher.iterate(self.lower(), on_all_threads, budget) {
            // One thread needs no list of subtrees.
            Err(Stop::Memory) => searcher.iterate(self.lower(), false, budget),
            result => result,
        };
        let nodes = budget.expanded() - before;
        supply.credit(nodes);
        match found? {
            Some(moves) => self.offer(supply.frame.restore(moves)),
            None => self.raise(self.lower() + LENGTH_STEP),
        }
        Ok(nodes)
    }

    /// Searches for at most `nodes`, and returns how many it used.
    fn search_without_tables(&mut self, nodes: u64, budget: &Budget) -> Result<u64, Stop> {
        if self.is_proved() {
            return Ok(0);
        }
        // Repeated tiles give many ways to each state, which only a graph search can merge.
        let merges = self.puzzle.twins().is_some() && nodes > self.nodes_for(FIRST_CELL_VISITS);
        let before = budget.expanded();
        budget.attempt(nodes, |budget| {
            if merges {
                match self.search(Strategy::A_STAR, budget) {
                    Err(Stop::Memory) => {}
                    result => return result,
                }
            }
            self.search(Strategy::IterativeDeepeningAStar, budget)
        })?;
        Ok(budget.expanded() - before)
    }

    fn search(&mut self, strategy: Strategy, budget: &Budget) -> Result<(), Stop> {
        let textbook = Textbook::new(strategy, HeuristicName::LinearConflict);
        let searched = textbook.solve_with(self.puzzle, None, budget);
        self.generated.fetch_add(searched.generated, Relaxed);
        self.raise(searched.lower_bound);
        if let Some(moves) = searched.solution {
            self.offer(moves);
        }
        searched.stop.map_or(Ok(()), Err)
    }

    /// Makes sure that there is some solution to report.
    fn ensure_answer(&mut self, budget: &Budget) -> Result<(), Stop> {
        if self.best.is_none() && !self.puzzle.shape().is_line() {
            self.offer(quick::finish(Placer::new(self.puzzle), budget)?);
        }
        Ok(())
    }

    /// Finds a good solution in a few milliseconds, or in a second on the largest boards.
    fn answer_quickly(&mut self, budget: &Budget) -> Result<(), Stop> {
        let mut placer = Placer::new(self.puzzle);
        if self.puzzle.shape().cells() > super::pdb::MOST_CELLS {
            placer.reduce_to(SIDE_FOR_TABLES, budget)?;
        }
        let (rest, by_lines) = (placer.rest(), placer.clone());
        self.offer(quick::finish(by_lines, budget)?);

        if let Some(mut supply) = self.tables.supply(&rest)
            && let Some(set) = supply.at_once(budget)?
        {
            let searcher = optimal::searcher(&supply.frame.start, &set, self.generated);
            let longest = QUICK_BEAM_WANDERING * searcher.estimate() + BEAM_OVERSHOOT;
            if let Some(moves) = optional(searcher.beam(QUICK_BEAM, longest, budget))? {
                self.offer(placer.followed_by(supply.frame.restore(moves)));
            }
        }
        if let Some(moves) = self.best.take() {
            let (shape, home) = (self.puzzle.shape(), self.puzzle.target().blank());
            self.offer(quick::shorten(moves, shape, home, budget));
        }
        budget.check()
    }

    fn offer(&mut self, moves: Vec<Direction>) {
        debug_assert!(self.puzzle.is_solved_by(&moves));
        if self.best.as_ref().is_none_or(|best| moves.len() < best.len()) {
            self.bounds.upper.store(moves.len() as u32, Relaxed);
            self.best = Some(moves);
        }
    }

    /// Every solution has the parity of the blank's distance from home, so a bound rounds up to it.
    fn raise(&self, bound: u32) {
        let distance =
            self.puzzle.shape().distance(self.puzzle.start().blank(), self.puzzle.target().blank());
        self.bounds.lower.fetch_max(bound + (bound + distance as u32) % 2, Relaxed);
    }

    fn lower(&self) -> u32 {
        self.bounds.lower.load(Relaxed)
    }

    fn is_proved(&self) -> bool {
        self.best.as_ref().is_some_and(|best| best.len() as u32 <= self.lower())
    }

    /// The nodes of a search without tables that take as long as visiting so many cells.
    fn nodes_for(&self, cell_visits: u64) -> u64 {
        let cells = self.puzzle.shape().cells() as u64;
        // Repeated tiles need an assignment at each node, which is remembered only on small boards.
        let assignment_factor =
            if self.puzzle.twins().is_some() { (cells * cells / 64).clamp(1, 64) } else { 1 };
        // A board that is one line has no other solver, so there must be nodes to walk its length.
        let least = 2 * Shape::LONGEST_SIDE as u64;
        (cell_visits / (cells + NODE_OVERHEAD_CELLS) / assignment_factor).max(least)
    }
}

/// For work that is only an improvement: a lack of memory just means no result.
fn optional<T>(result: Result<Option<T>, Stop>) -> Result<Option<T>, Stop> {
    match result {
        Err(Stop::Memory) => Ok(None),
        result => result,
    }
}
