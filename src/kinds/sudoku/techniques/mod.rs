//! Solving as a person does, one explained step at a time.

mod chains;
mod fish;
mod pencil;
mod singles;
mod subsets;
mod wings;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::general::General;
use super::{Cell, Cells, Digits, Grid};
use pencil::{Marks, Pencil};

/// A way to make progress. They are in order of difficulty.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Technique {
    NakedSingle,
    HiddenSingle,
    Pointing,
    Claiming,
    NakedPair,
    HiddenPair,
    NakedTriple,
    HiddenTriple,
    XWing,
    NakedQuad,
    HiddenQuad,
    Swordfish,
    XyWing,
    XyzWing,
    SimpleColouring,
    ForcingChain,
    /// A constraint of a variant rules digits out by itself.
    Rule,
    /// No technique applies, so a digit of the solution is shown.
    Reveal,
}

/// How hard a Sudoku is, by the hardest technique that it needs.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema,
)]
#[serde(rename_all = "lowercase")]
pub enum Difficulty {
    /// Singles.
    Easy,
    /// Pointing, claiming or pairs.
    Medium,
    /// Triples, quads, fish, wings or colouring.
    Difficult,
    /// Forcing chains, or more than any technique here can do.
    Evil,
}

type Finder = fn(&Pencil) -> Option<Finding>;

impl Technique {
    /// All but [`Self::Reveal`], easiest first, each with the function that finds it.
    const FINDERS: [(Self, Finder); 16] = [
        (Self::NakedSingle, singles::naked),
        (Self::HiddenSingle, singles::hidden),
        (Self::Pointing, fish::pointing),
        (Self::Claiming, fish::claiming),
        (Self::NakedPair, subsets::naked::<2>),
        (Self::HiddenPair, subsets::hidden::<2>),
        (Self::NakedTriple, subsets::naked::<3>),
        (Self::HiddenTriple, subsets::hidden::<3>),
        (Self::XWing, fish::fish::<2>),
        (Self::NakedQuad, subsets::naked::<4>),
        (Self::HiddenQuad, subsets::hidden::<4>),
        (Self::Swordfish, fish::fish::<3>),
        (Self::XyWing, wings::wing::<2>),
        (Self::XyzWing, wings::wing::<3>),
        (Self::SimpleColouring, chains::colouring),
        (Self::ForcingChain, chains::forcing),
    ];

    pub fn difficulty(self) -> Difficulty {
        match self {
            _ if self <= Self::HiddenSingle => Difficulty::Easy,
            _ if self <= Self::HiddenPair => Difficulty::Medium,
            _ if self <= Self::SimpleColouring => Difficulty::Difficult,
            _ => Difficulty::Evil,
        }
    }
}

/// One use of a technique.
pub struct Step {
    pub technique: Technique,
    pub finding: Finding,
}

/// What a technique saw, and what follows.
#[derive(Clone)]
pub struct Finding {
    /// The cells of the pattern.
    pub cells: Cells,
    pub effect: Effect,
    /// Empty unless the pencil explains.
    pub message: String,
    /// It holds only while these cells gain none of these digits back.
    premise: (Cells, Digits),
}

#[derive(Clone)]
pub enum Effect {
    Place(Cell, u8),
    Eliminate(Marks),
}

/// The easiest step of at most this difficulty.
fn easiest(pencil: &Pencil, hardest: Difficulty) -> Option<Step> {
    let mut finders = Technique::FINDERS
        .into_iter()
        .take_while(|(technique, _)| technique.difficulty() <= hardest);
    finders.find_map(|(technique, find)| Some(Step { technique, finding: find(pencil)? }))
}

/// The steps to the next placement in an unfinished grid that leads to `solution`.
pub fn hint(position: &General, solution: &[u8], is_single: bool) -> Vec<Step> {
    let (mut pencil, mut steps) = (Pencil::of(position, true), Vec::new());
    while let Some(step) = easiest(&pencil, Difficulty::Evil) {
        if is_single {
            return vec![step];
        }
        let removed = pencil.apply(&step.finding.effect);
        if let Effect::Place(..) = step.finding.effect {
            let mut needed =
                needed_for(Marks::all_of(step.finding.premise), steps, |step: &Step| &step.finding);
            needed.push(step);
            return needed;
        }
        steps.push((step, removed));
    }
    reveal(&pencil, solution).into_iter().collect()
}

/// Of some steps, each with the marks that it removed, those that lead to `missing` being gone.
fn needed_for<T>(
    mut missing: Marks,
    steps: Vec<(T, Marks)>,
    finding: impl Fn(&T) -> &Finding,
) -> Vec<T> {
    let mut needed = Vec::new();
    for (step, removed) in steps.into_iter().rev() {
        if removed.meets(&missing) {
            missing.include(&Marks::all_of(finding(&step).premise));
            needed.push(step);
        }
    }
    needed.reverse();
    needed
}

fn reveal(pencil: &Pencil, solution: &[u8]) -> Option<Step> {
    let cell = pencil.open().iter().min_by_key(|&cell| pencil.candidates(cell).len())?;
    let digit = solution[cell.index()];
    let message =
        format!("No technique here makes progress, so this is revealed: {cell} is {digit}.");
    let (cells, premise) = (Cells::only(cell), (Cells::NONE, Digits::NONE));
    Some(Step {
        technique: Technique::Reveal,
        finding: Finding { cells, effect: Effect::Place(cell, digit), message, premise },
    })
}

/// The techniques that solving takes when the easiest is always tried first, in order.
pub fn needed(puzzle: &General, solution: &[u8]) -> Vec<Technique> {
    let (mut pencil, mut used) = (Pencil::of(puzzle, false), std::collections::BTreeSet::new());
    while let Some(step) = easiest(&pencil, Difficulty::Evil).or_else(|| reveal(&pencil, solution))
    {
        pencil.apply(&step.finding.effect);
        used.insert(step.technique);
    }
    used.into_iter().collect()
}

/// The difficulty of a grid that needs these techniques.
pub fn rating(needed: &[Technique]) -> Difficulty {
    needed.iter().map(|technique| technique.difficulty()).max().unwrap_or(Difficulty::Easy)
}

/// Whether a grid with one solution has this [`rating`]. It stops as soon as it knows.
pub fn is_rated(grid: &Grid, wanted: Difficulty) -> bool {
    let (mut pencil, mut hardest) = (Pencil::new(grid, false), Difficulty::Easy);
    while !pencil.open().is_empty() {
        let Some(step) = easiest(&pencil, wanted.min(Difficulty::Difficult)) else {
            return wanted == Difficulty::Evil;
        };
        pencil.apply(&step.finding.effect);
        hardest = hardest.max(step.technique.difficulty());
    }
    hardest == wanted
}

/// Calls `visit` with each choice of `N` items, until it gives something.
pub fn first_combination<const N: usize, T: Copy, R>(
    items: &[T],
    mut visit: impl FnMut([T; N]) -> Option<R>,
) -> Option<R> {
    let mut indexes: [usize; N] = std::array::from_fn(|place| place);
    let spare = items.len().checked_sub(N)?;
    loop {
        if let Some(result) = visit(indexes.map(|index| items[index])) {
            return Some(result);
        }
        let place = (0..N).rfind(|&place| indexes[place] < spare + place)?;
        let next = indexes[place] + 1;
        (place..N).for_each(|later| indexes[later] = next + later - place);
    }
}
