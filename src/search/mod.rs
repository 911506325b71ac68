//! The textbook search algorithms, written once over [`Problem`].
//!
//! The names follow Russell and Norvig, *Artificial Intelligence: A Modern Approach*, chapter 3.
//! Expansions are counted by the [`Budget`]; see `docs/algorithms.md` for what each counter counts.

mod best_first;
mod bidirectional;
mod expansions;
mod explore;
mod fault;
mod frontier;
mod idastar;
mod index;
mod store;

use std::hash::Hash;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub use bidirectional::bidirectional;
pub use expansions::{ExpansionRange, expansion_range};
pub use explore::explore;
pub use fault::Fault;
pub use idastar::search as deepen_below;

use crate::job::{Budget, Progress, Stop};

/// A search problem.
pub trait Problem {
    type State: Clone + Eq + Hash + Send + 'static;
    type Action: Copy;

    /// Whether every action costs 1.
    const UNIT_COSTS: bool = true;

    fn start(&self) -> Self::State;

    fn is_goal(&self, state: &Self::State) -> bool;

    /// The legal actions, in the order to try them, leaving out any that undoes `last`.
    fn actions(
        &self,
        state: &Self::State,
        last: Option<Self::Action>,
    ) -> impl Iterator<Item = Self::Action>;

    fn result(&self, state: &Self::State, action: Self::Action) -> Self::State;

    fn cost(&self, _action: Self::Action) -> u32 {
        1
    }

    /// The bytes that a state keeps on the heap.
    fn heap_bytes(&self) -> usize {
        0
    }

    /// A progress report for a search that is at `state`.
    fn describe(&self, _state: &Self::State) -> Progress {
        Progress::default()
    }

    /// The cheapest action that leads from one state to another.
    fn action_between(&self, from: &Self::State, to: &Self::State) -> Option<Self::Action> {
        let leading_there =
            self.actions(from, None).filter(|&action| self.result(from, action) == *to);
        leading_there.min_by_key(|&action| self.cost(action))
    }
}

/// A consistent estimate of the cost from a state to the goal.
pub trait Heuristic<P: Problem> {
    fn estimate(&self, state: &P::State) -> u32;

    /// The estimate for `child`, which may be cheaper to work out from its parent's.
    fn update(&self, _parent: &P::State, _h: u32, _action: P::Action, child: &P::State) -> u32 {
        self.estimate(child)
    }
}

/// The heuristic that is 0 everywhere.
pub struct Blind;

impl<P: Problem> Heuristic<P> for Blind {
    fn estimate(&self, _: &P::State) -> u32 {
        0
    }
}

/// Which of the nodes with equal f leaves the frontier first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum TieBreak {
    /// Lower h, then the newest.
    #[default]
    Deepest,
    /// The oldest.
    Fifo,
}

/// A textbook algorithm with its settings.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Strategy {
    BreadthFirst,
    DepthFirst,
    UniformCost(TieBreak),
    Greedy(TieBreak),
    AStar { weight: f64, tie_break: TieBreak },
    IterativeDeepeningAStar,
}

impl Strategy {
    pub const A_STAR: Self = Self::AStar { weight: 1.0, tie_break: TieBreak::Deepest };
}

/// One step of a trace.
#[derive(Clone, Debug, PartialEq)]
pub struct Expansion<State, Action> {
    pub state: State,
    pub g: u32,
    pub h: u32,
    /// The index of the parent's expansion, and the action from there.
    pub origin: Option<(usize, Action)>,
}

/// What a search found, and the work it did.
#[derive(Clone, Debug, PartialEq)]
pub struct Searched<State, Action> {
    /// The best solution known.
    pub solution: Option<Vec<Action>>,
    /// `None` if the search ran to its end: then no solution means that there is none.
    pub stop: Option<Stop>,
    /// No solution costs less.
    pub lower_bound: u32,
    pub generated: u64,
    pub max_frontier: Option<u64>,
    pub trace: Vec<Expansion<State, Action>>,
}

impl<State, Action> Searched<State, Action> {
    /// A search that has done nothing.
    pub fn new() -> Self {
        Self {
            solution: None,
            stop: None,
            lower_bound: 0,
            generated: 0,
            max_frontier: None,
            trace: Vec::new(),
        }
    }

    pub fn stopped(stop: Stop) -> Self {
        Self { stop: Some(stop), ..Self::new() }
    }

    fn conclude(mut self, ending: Result<Option<Vec<Action>>, Stop>) -> Self {
        self.stop = ending.as_ref().err().copied();
        self.solution = ending.ok().flatten();
        self
    }

    /// The same search with its states and actions in other terms.
    pub fn map<S, A>(
        self,
        state: impl Fn(&State) -> S,
        action: impl Fn(Action) -> A,
    ) -> Searched<S, A> {
        let expansion = |step: Expansion<State, Action>| Expansion {
            state: state(&step.state),
            g: step.g,
            h: step.h,
            origin: step.origin.map(|(parent, taken)| (parent, action(taken))),
        };
        Searched {
            solution: self.solution.map(|actions| actions.into_iter().map(&action).collect()),
            stop: self.stop,
            lower_bound: self.lower_bound,
            generated: self.generated,
            max_frontier: self.max_frontier,
            trace: self.trace.into_iter().map(expansion).collect(),
        }
    }
}

/// Searches `problem`, keeping the first `trace` expansions.
pub fn search<P: Problem>(
    problem: &P,
    heuristic: &(impl Heuristic<P> + ?Sized),
    strategy: Strategy,
    trace: usize,
    budget: &Budget,
) -> Searched<P::State, P::Action> {
    if let Err(stop) = budget.check() {
        return Searched::stopped(stop);
    }
    match strategy {
        Strategy::IterativeDeepeningAStar => {
            idastar::search(problem, heuristic, u32::MAX, trace, budget)
        }
        _ => best_first::search(problem, heuristic, strategy, trace, budget),
    }
}
