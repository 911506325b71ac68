//! `benchmark`: each solver on each puzzle, many times over.

mod cells;
mod plan;
mod tables;

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Instant;

use parking_lot::Mutex;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use serde_with::skip_serializing_none;

pub use plan::{MOST_CELLS, MOST_RUNS, Solver, Suite};

use super::solve::{self, SolveOptions};
use super::{Call, Ending, Method, Status, common};
use crate::job::{Progress, Random, Stop};
use crate::json::{self, Invalid};
use crate::puzzle::{Named, PuzzleJson};
use crate::report::Format;
use cells::{Cell, Tally};
use plan::Plan;

pub struct Benchmark;

#[derive(Deserialize, JsonSchema)]
pub struct Input {
    /// In place of the suite's.
    #[schemars(with = "Option<Vec<PuzzleJson>>")]
    puzzles: Option<Box<RawValue>>,
    /// In place of the suite's: objects of `solve` params, each with an optional `name`.
    #[schemars(with = "Option<Vec<SolveOptions>>")]
    solvers: Option<Box<RawValue>>,
}

#[derive(Clone, Copy, Debug, Default, Deserialize, JsonSchema, clap::Args)]
#[serde(rename_all = "camelCase")]
pub struct BenchmarkOptions {
    /// Fills in the puzzles, solvers and runs; the default is sudoku
    #[arg(long)]
    pub suite: Option<Suite>,
    /// How many times each solver runs on each puzzle
    #[arg(long, value_name = "N")]
    pub runs: Option<usize>,
    /// Start no new run in a cell after this many milliseconds
    #[arg(long, value_name = "MS")]
    pub cell_time_ms: Option<f64>,
    /// Also render a report
    #[arg(skip)]
    pub format: Option<Format>,
}

#[skip_serializing_none]
#[derive(Serialize, JsonSchema)]
#[schemars(rename = "BenchmarkResult")]
pub struct Output {
    #[serde(flatten)]
    pub ending: Ending,
    pub seed: u64,
    /// Each is named by its label.
    pub puzzles: Vec<Named>,
    /// Puzzle by puzzle. A cell with no finished run is left out.
    pub cells: Vec<Cell>,
    pub report: Option<String>,
}

impl Method for Benchmark {
    const NAME: &str = "benchmark";
    const SUMMARY: &str = "Runs solvers on puzzles many times, and tabulates their time and nodes.";
    type Input = Input;
    type Options = BenchmarkOptions;
    type Output = Output;

    fn run(input: Input, options: BenchmarkOptions, call: &Call) -> Result<Output, Invalid> {
        let puzzles = read_list("puzzles", input.puzzles, |json| {
            Named::from_json(json, call.common.goal.as_ref())
        })?;
        run(puzzles, read_list("solvers", input.solvers, Solver::from_json)?, options, call)
    }
}

fn read_list<T>(
    field: &str,
    list: Option<Box<RawValue>>,
    read: impl Fn(&RawValue) -> Result<T, Invalid>,
) -> Result<Option<Vec<T>>, Invalid> {
    let Some(list) = list else { return Ok(None) };
    let items = json::items(&list, plan::MOST_CELLS).map_err(|fault| fault.within(field))?;
    let read =
        |(index, json)| read(json).map_err(|fault| fault.within(format_args!("{field}[{index}]")));
    items.into_iter().enumerate().map(read).collect::<Result<_, _>>().map(Some)
}

/// Runs an experiment. The suite fills in whichever of `puzzles` and `solvers` is `None`.
pub fn run(
    puzzles: Option<Vec<Named>>,
    solvers: Option<Vec<Solver>>,
    options: BenchmarkOptions,
    call: &Call,
) -> Result<Output, Invalid> {
    let seed = call.seed();
    let cell_time =
        options.cell_time_ms.map(|time| common::duration("cellTimeMs", time)).transpose()?;
    let plan = Plan::new(puzzles, solvers, options, seed, call)?;
    let tallies: Vec<_> = (0..plan.cells()).map(|_| Mutex::new(Tally::default())).collect();
    let cells = || -> Vec<_> {
        let cell = |(index, tally): (usize, &Mutex<Tally>)| tally.lock().cell(plan.labels(index));
        tallies.iter().enumerate().filter_map(cell).collect()
    };

    let (done, total) = (AtomicUsize::new(0), plan.cells() * plan.runs);
    let annotate = |progress: &mut Progress| {
        // A run's own bounds would only flicker here.
        (progress.lower_bound, progress.best_length) = (None, None);
        progress.count(done.load(Relaxed), total);
        progress.cells = serde_json::value::to_raw_value(&cells()).ok();
    };
    let budget = call.budget.annotated(&annotate);
    let finished = budget.check().and_then(|()| {
        budget.share(
            total,
            || (),
            |(), index| {
                let (cell, run) = (index / plan.runs, index % plan.runs);
                let started = *tallies[cell].lock().started.get_or_insert_with(Instant::now);
                if run == 0 || cell_time.is_none_or(|time| started.elapsed() < time) {
                    let (puzzle, solver) = plan.pair(cell);
                    let seed =
                        Random::derive_seed(Random::derive_seed(seed, cell as u64), run as u64);
                    let solution = solve::solve(
                        &puzzle.puzzle,
                        &solver.options,
                        Some(seed),
                        call.tables,
                        &budget.within(call.common.limits),
                    );
                    if solution.ending().status == Status::Cancelled {
                        return Err(Stop::Cancelled);
                    }
                    tallies[cell].lock().add(run, solution);
                }
                done.fetch_add(1, Relaxed);
                budget.report(Progress::default);
                budget.check()
            },
        )
    });

    let cells = cells();
    let report = options.format.map(|format| tables::render(&plan, &cells, seed, format));
    let stop = finished.err().filter(|_| total == 0 || done.load(Relaxed) < total);
    Ok(Output { ending: Ending::done(stop), seed, puzzles: plan.puzzles, cells, report })
}
