//! Making distinct boards from a seed.

use std::collections::BTreeSet;

use foldhash::HashSet;

use super::straight;
use crate::job::{Budget, Progress, Random, Stop};
use crate::json::Invalid;
use crate::kinds::tiles::measure::states_to_list;
use crate::kinds::tiles::problem::{Sliding, with_packing};
use crate::kinds::tiles::{Board, Direction, Goal, Shape, Tables, Tiles, auto, pdb};
use crate::search::{Problem, explore};
use crate::words;

/// Shuffles up to this long are counted exactly before any is made.
const LONGEST_COUNTED_SHUFFLE: u32 = 64;
/// It gives up after so many draws in a row that made nothing new, or so many failed climbs, and
/// some more for each board made: the last few of a small set are hard to hit.
const MOST_MISSES: usize = 100;
const MOST_FAILED_CLIMBS: usize = 10;
const MISSES_PER_BOARD: usize = 30;
/// A climb to a depth gives up after this many walks that got no farther.
const MOST_FAILED_WALKS: usize = 300;
/// About a second, after which a climb with no tables gives way. Seeded output rests on it.
const PATIENT_CELL_VISITS: u64 = 500_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Recipe {
    /// Uniformly random among the solvable boards.
    Uniform,
    /// Uniformly random among the others.
    Unsolvable,
    /// So many random moves from the goal, none undoing the last, and not ending at the goal.
    Shuffle(u32),
    /// An optimal solution of exactly this length.
    Depth(u32),
}

/// Why there are too few boards.
#[derive(Clone, Copy)]
enum Shortage {
    /// All of them were listed.
    Counted(usize),
    AtMost(usize),
    /// A long search found no more.
    Found(usize),
}

enum Failure {
    Short(Shortage),
    Stopped(Stop),
}

impl From<Stop> for Failure {
    fn from(stop: Stop) -> Self {
        Self::Stopped(stop)
    }
}

pub struct Generator<'a> {
    /// The puzzle that is at its goal.
    goal: &'a Tiles,
    recipe: Recipe,
    random: Random,
    tables: &'a Tables,
    budget: &'a Budget<'a>,
    /// Whether a climb has been too slow, so that straight walks come first.
    prefers_straight: bool,
}

impl<'a> Generator<'a> {
    pub fn new(
        goal: &'a Tiles,
        recipe: Recipe,
        seed: u64,
        tables: &'a Tables,
        budget: &'a Budget<'a>,
    ) -> Self {
        Self { goal, recipe, random: Random::new(seed), tables, budget, prefers_straight: false }
    }

    /// Sends `count` puzzles to `emit`. Gives the stop that cut it short, if any.
    pub fn run(
        mut self,
        count: usize,
        emit: &mut dyn FnMut(Tiles) -> Result<(), Stop>,
    ) -> Result<Option<Stop>, Invalid> {
        let made = self.make(count, emit);
        self.conclude(made, count)
    }

    /// Like [`Self::run`], but where there are fewer it sends those.
    pub fn run_up_to(
        mut self,
        count: usize,
        emit: &mut dyn FnMut(Tiles) -> Result<(), Stop>,
    ) -> Result<Option<Stop>, Invalid> {
        let made = match self.make(count, emit) {
            Err(Failure::Short(Shortage::Counted(all @ 1..))) => self.make(all, emit),
            Err(Failure::Short(Shortage::Found(1..))) => Ok(()),
            made => made,
        };
        self.conclude(made, count)
    }

    fn conclude(&self, made: Result<(), Failure>, count: usize) -> Result<Option<Stop>, Invalid> {
        match made {
            Ok(()) => Ok(None),
            Err(Failure::Stopped(stop)) => Ok(Some(stop)),
            Err(Failure::Short(shortage)) => Err(self.explain(shortage, count)),
        }
    }

    fn make(
        &mut self,
        count: usize,
        emit: &mut dyn FnMut(Tiles) -> Result<(), Stop>,
    ) -> Result<(), Failure> {
        self.budget.check()?;
        let mut pool = self.all_if_few(count)?;
        match &mut pool {
            Some(pool) if pool.len() < count => {
                return Err(Failure::Short(Shortage::Counted(pool.len())));
            }
            Some(pool) => self.random.shuffle(pool),
            None if self.most_available() < count as f64 => {
                return Err(Failure::Short(Shortage::AtMost(self.most_available() as usize)));
            }
            None => {}
        }

        let is_by_depth = matches!(self.recipe, Recipe::Depth(_));
        let patience = if is_by_depth { MOST_FAILED_CLIMBS } else { MOST_MISSES };
        let (mut seen, mut misses) = (HashSet::default(), 0);
        while seen.len() < count {
            self.budget.check()?;
            // Shuffles are drawn as walks, and from the pool only when those keep repeating.
            let board = match &mut pool {
                Some(pool) if is_by_depth || misses > MOST_MISSES => pool.pop(),
                _ => self.draw()?,
            };
            if let Some(board) = board.filter(|board| seen.insert(board.clone())) {
                emit(self.goal.starting_from(board))?;
                misses = 0;
                continue;
            }
            misses += 1;
            if pool.is_none() && misses > patience + MISSES_PER_BOARD * seen.len() {
                return Err(Failure::Short(Shortage::Found(seen.len())));
            }
        }
        Ok(())
    }

    fn explain(&self, shortage: Shortage, wanted: usize) -> Invalid {
        let (param, condition) = match self.recipe {
            Recipe::Uniform => ("count", "that can reach the goal".to_owned()),
            Recipe::Unsolvable => ("solvable", "that cannot reach the goal".to_owned()),
            Recipe::Shuffle(moves) => ("shuffle", format!("at the end of a {moves}-move shuffle")),
            Recipe::Depth(moves) => {
                ("depth", format!("exactly {} from the goal", words::count(moves as usize, "move")))
            }
        };
        let shape = self.goal.shape();
        let (qualifier, available) = match shortage {
            Shortage::Counted(0) | Shortage::AtMost(0) => {
                return Invalid::new(param, format!("there is no {shape} board {condition}"));
            }
            Shortage::Counted(available) => ("there are only", available),
            Shortage::AtMost(available) => ("there are at most", available),
            Shortage::Found(available) => ("a long search found only", available),
        };
        let wanted = words::count(wanted, "distinct board");
        Invalid::new(
            if available == 0 { param } else { "count" },
            format!("cannot make {wanted} of size {shape} {condition}: {qualifier} {available}"),
        )
    }

    /// An upper bound on the boards that the recipe can give.
    fn most_available(&self) -> f64 {
        let (shape, space) = (self.goal.shape(), self.goal.space_size());
        let is_corner = shape.neighbours(self.goal.target().blank()).count() == 2;
        // Published: Korf and Schultze (2005) for 4x4. E15's comes from a search of its whole space.
        let farthest = match self.goal.goal() {
            Goal::E15 => 64,
            _ if shape == Shape::FIFTEEN => 80 + 2 * u32::from(!is_corner),
            _ => u32::MAX,
        };
        let kinds = self.goal.target().tiles().iter().collect::<BTreeSet<_>>().len();
        match self.recipe {
            Recipe::Unsolvable if shape.is_line() => {
                if kinds > 2 {
                    f64::INFINITY
                } else {
                    0.0
                }
            }
            Recipe::Unsolvable if self.goal.twins().is_some() => 0.0,
            Recipe::Depth(depth) if depth > farthest => 0.0,
            _ => space,
        }
    }

    /// Every board that the recipe can give, if there are few enough to list.
    fn all_if_few(&self, count: usize) -> Result<Option<Vec<Board>>, Stop> {
        with_packing!(self.goal.shape(), State => {
            let problem = Sliding::<State>::new(self.goal, Direction::ALL);
            let most = states_to_list(self.goal);
            match self.recipe {
                Recipe::Depth(depth) => {
                    let ball = explore(&problem, problem.start(), most, |_, g| g <= depth, self.budget)?;
                    let rim = ball.iter().filter(|&(_, g)| g == depth).map(|(state, _)| problem.board(state));
                    Ok(ball.is_complete.then(|| rim.collect()))
                }
                Recipe::Shuffle(moves) if moves <= LONGEST_COUNTED_SHUFFLE => {
                    let (mut ends, mut meter) = (vec![(problem.start(), None)], self.budget.meter());
                    for _ in 0..moves {
                        let (mut next, mut seen) = (Vec::new(), HashSet::default());
                        for (state, last) in &ends {
                            meter.expand(Progress::default)?;
                            let steps = problem.actions(state, *last).map(|a| (problem.result(state, a), Some(a)));
                            next.extend(steps.filter(|(s, a)| seen.insert((s.to_owned(), a.map(|a| a.to)))));
                        }
                        if next.len() > most.min(4 * count + 100) {
                            return Ok(None);
                        }
                        ends = next;
                    }
                    let mut seen = HashSet::from_iter([problem.start()]);
                    ends.retain(|(state, _)| seen.insert(state.to_owned()));
                    Ok(Some(ends.iter().map(|(state, _)| problem.board(state)).collect()))
                }
                _ => Ok(None),
            }
        })
    }

    /// One try at a board.
    fn draw(&mut self) -> Result<Option<Board>, Stop> {
        let target = self.goal.target();
        Ok(match self.recipe {
            Recipe::Uniform if target.shape().is_line() => {
                let mut tiles: Vec<_> =
                    target.tiles().iter().copied().filter(|&tile| tile != 0).collect();
                tiles.insert(self.random.below(target.shape().cells()), 0);
                Some(Board::arranged(target.shape(), tiles))
            }
            Recipe::Uniform | Recipe::Unsolvable => {
                let mut tiles = target.tiles().to_vec();
                self.random.shuffle(&mut tiles);
                let board = Board::arranged(target.shape(), tiles);
                let is_solvable = self.goal.starting_from(board.clone()).is_solvable();
                (is_solvable == (self.recipe == Recipe::Uniform)).then_some(board)
            }
            Recipe::Shuffle(moves) => {
                self.walk(target.clone(), moves, false)?.filter(|board| board != target)
            }
            Recipe::Depth(depth) => self.at_depth(depth)?,
        })
    }

    /// Random moves, none undoing the last. `outwards` prefers those that take a tile from home.
    fn walk(
        &mut self,
        mut board: Board,
        moves: u32,
        outwards: bool,
    ) -> Result<Option<Board>, Stop> {
        let (shape, mut meter, mut last) = (board.shape(), self.budget.meter(), None);
        let mut homes =
            if outwards { self.goal.starting_from(board.clone()).homes() } else { Vec::new() };
        let mut choices = Vec::new();
        for _ in 0..moves {
            meter.expand(Progress::default)?;
            let blank = board.blank();
            choices.clear();
            choices.extend(shape.neighbours(blank).filter(|&(_, cell)| Some(cell) != last));
            let leaves_home = |&(_, cell): &(_, usize)| {
                shape.distance(blank, homes[cell]) > shape.distance(cell, homes[cell])
            };
            if outwards && choices.iter().any(leaves_home) {
                choices.retain(leaves_home);
            }
            let Some(&(_, cell)) = choices.get(self.random.below(choices.len())) else {
                return Ok(None);
            };
            board.swap(blank, cell);
            if outwards {
                homes.swap(blank, cell);
            }
            last = Some(blank);
        }
        Ok(Some(board))
    }

    /// A climb gives a more typical board, but with no tables its proofs can take for ever.
    fn at_depth(&mut self, depth: u32) -> Result<Option<Board>, Stop> {
        let (budget, cells) = (self.budget, self.goal.shape().cells());
        if cells <= pdb::MOST_CELLS || self.goal.twins().is_some() {
            return self.climb(depth, budget);
        }
        if !self.prefers_straight {
            let nodes = auto::nodes_for(PATIENT_CELL_VISITS, self.goal);
            if let Some(board) = budget.attempt(nodes, |budget| self.climb(depth, budget))? {
                return Ok(board);
            }
            self.prefers_straight = true;
        }
        match straight::board_at(self.goal, depth, &mut self.random, budget)? {
            None => self.climb(depth, budget),
            found => Ok(found),
        }
    }

    /// Walks away from the goal until the optimal solver says that it is `depth` moves away.
    /// Only lengths are taken from the solver, so the result is the same on every machine.
    fn climb(&mut self, depth: u32, budget: &Budget) -> Result<Option<Board>, Stop> {
        let (mut board, mut distance, mut failures) = (self.goal.target().clone(), 0, 0);
        while distance < depth && failures < MOST_FAILED_WALKS {
            // The extra moves get it out of places from which every move leads back.
            let moves = depth - distance + 2 * self.random.below(1 + failures.min(10)) as u32;
            let Some(next) = self.walk(board.clone(), moves, true)? else { return Ok(None) };
            let reached =
                auto::shortest(&self.goal.starting_from(next.clone()), self.tables, budget)?;
            let reached = reached.len() as u32;
            failures += usize::from(!(distance + 1..=depth).contains(&reached));
            if (distance..=depth).contains(&reached) {
                (board, distance) = (next, reached);
            }
        }
        Ok((distance == depth).then_some(board))
    }
}
