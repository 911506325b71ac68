//! Sudoku behind the interface of all kinds.

use serde::Serialize;
use serde_json::value::RawValue;

use super::hint::Advice;
use super::inspect::Inspection;
use super::notation::{self, GridJson};
use super::solution::SudokuSolution;
use super::solver::{self, Solver};
use super::{Grid, answer, draw, forms, generate, solve};
use crate::job::Stop;
use crate::json::{About, Fields, Invalid, Param};
use crate::kinds::base::answer::{Offer, Passage};
use crate::kinds::base::form::Form;
use crate::kinds::base::{
    Capabilities, Context, Findings, Order, PuzzleKind, Signature, Style, Suite,
};

const GRID: Param<GridJson> = Param::new("grid", "The givens").required();

/// Each has one solution and the difficulty in its name, and costs the textbook algorithms more
/// than the one before.
const BUILT_IN_GRIDS: [&str; 4] = [
    ".5.1.26.87......4..86.4.27....21.8..36.8.7.12..8.39....31.8.42..7......18.57.1.9.",
    ".1..53..75.2...3.4.......987...164.3.2.....5.6.153...915.......2.6...8.59..46..7.",
    ".8.6.7.1...3.9...89....5..2....3.86.84.....29.36.5....4..5....63...1.5...5.9.6.3.",
    "...8....22153....869..7....8..4..6...5.....7...2..5..1....4..353....98465....3...",
];

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Sudoku {
    pub grid: Grid,
}

impl PuzzleKind for Sudoku {
    const FIELDS: &[About] = &[GRID.about];
    const BUILT_IN: &[&str] = &["easy", "medium", "difficult", "evil"];
    const FORMS: &[Form<Self>] = forms::FORMS;
    const HAS_LENGTHS: bool = false;
    const ANSWER_FORMS: &str = answer::FORMS_ACCEPTED;
    const HINT: Option<Signature> = Some(Signature::new::<Advice>(&[]));
    const INSPECT: Signature = Signature::new::<Inspection>(&[]);
    const GENERATE: Option<&[About]> = Some(generate::PARAMS);
    const USUAL_SOLVERS: &[&str] =
        &[r#"{"algorithm":"B"}"#, r#"{"algorithm":"B+FC"}"#, r#"{"algorithm":"B+FC+H"}"#];

    type Defaults = ();
    type Solver = Solver;
    type Solution = SudokuSolution;

    fn from_fields(fields: &Fields, (): &()) -> Result<Self, Invalid> {
        Ok(Self { grid: fields.require_with(&GRID, notation::grid)? })
    }

    fn built_in(name: &str) -> Option<Self> {
        let index = Self::BUILT_IN.iter().position(|&known| known == name)?;
        Some(Self { grid: BUILT_IN_GRIDS[index].parse().ok()? })
    }

    fn solve(&self, solver: &Solver, context: &Context) -> SudokuSolution {
        solve::one(&self.grid, solver, context)
    }

    #[inline]
    fn run_length(&self, solver: &Solver) -> usize {
        solve::run_length(solver)
    }

    fn solve_run(run: &[&Self], solver: &Solver, context: &Context) -> Vec<SudokuSolution> {
        let grids: Vec<_> = run.iter().map(|sudoku| &sudoku.grid).collect();
        solve::side_by_side(&grids, solver, context)
    }

    #[inline]
    fn from_bare_line(line: &[u8]) -> Option<Self> {
        Grid::from_ascii(line).map(|grid| Self { grid })
    }

    #[inline]
    fn is_solution_of(&self, puzzle: &Self) -> bool {
        let is_open = || (1..81).contains(&puzzle.grid.filled().count());
        let keeps_givens =
            || puzzle.grid.filled().all(|(cell, digit)| self.grid.get(cell) == Some(digit));
        self.grid.is_full() && is_open() && keeps_givens()
    }

    fn line(&self) -> Option<String> {
        Some(self.grid.to_string())
    }

    fn drawing(&self, style: Style) -> Option<String> {
        Some(draw::grid(&self.grid, &self.grid, style))
    }

    fn show(&self, solution: &SudokuSolution, style: Style) -> String {
        solution.show(&self.grid, style)
    }

    fn find_answers<'p>(&'p self, passage: Passage, offer: Offer<'_, 'p>) -> Result<(), Stop> {
        answer::find(&self.grid, passage, offer)
    }

    fn position(&self, json: &RawValue) -> Result<Self, Invalid> {
        Ok(Self { grid: notation::grid(json)? })
    }

    fn hint(
        &self,
        current: &Self,
        _: &Fields,
        context: &Context,
    ) -> Result<Box<dyn Findings>, Invalid> {
        Ok(Box::new(Advice::new(&self.grid, &current.grid, context)))
    }

    fn inspect(&self, _: &Fields, context: &Context) -> Result<Box<dyn Findings>, Invalid> {
        Ok(Box::new(Inspection::new(&self.grid, context)))
    }

    fn generate(
        order: Order,
        context: &Context,
        emit: &mut dyn FnMut(Vec<Self>) -> Result<(), Stop>,
    ) -> Result<Option<Stop>, Invalid> {
        let recipe = generate::Recipe::from_params(order.params, order.seed)?;
        let emit_grids =
            |grids: Vec<Grid>| emit(grids.into_iter().map(|grid| Self { grid }).collect());
        Ok(recipe.make(order.count, &context.limited(), emit_grids).err())
    }

    fn suites() -> Vec<Suite<Self>> {
        let named = |&name: &&str| Some((name.to_owned(), Self::built_in(name)?));
        vec![Suite {
            name: "sudoku",
            help: "B, B+FC and B+FC+H on the four built-in Sudokus, 50 runs each.",
            params: &[],
            is_by_depth: false,
            runs: 50,
            solvers: Self::USUAL_SOLVERS.to_vec(),
            puzzles: Box::new(move |_, _, _| Ok(Self::BUILT_IN.iter().filter_map(named).collect())),
        }]
    }

    fn describe(capabilities: &mut Capabilities) {
        capabilities.limit("listedSolutions", solver::MOST_LISTED as usize);
    }
}
