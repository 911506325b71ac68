//! `puzzled bench`.

use clap::ValueEnum;
use serde_json::value::RawValue;

use super::args::{BenchArgs, ReportFormat};
use super::input::Input;
use super::{Context, Failure, Outcome};
use crate::api::benchmark::{self, BenchmarkOptions, MOST_CELLS, Solver};
use crate::api::solve::Algorithm;
use crate::api::word;
use crate::report::Format;
use crate::words;

pub(super) fn run(args: BenchArgs, context: &Context) -> Result<Outcome, Failure> {
    let solvers = args.solvers.iter().map(|text| {
        solver(text)
            .map_err(|cause| Failure::Usage(format!("--solver {}: {cause}", words::quoted(text))))
    });
    let solvers =
        Some(solvers.collect::<Result<Vec<_>, _>>()?).filter(|solvers| !solvers.is_empty());
    // With no argument it runs the suite, and does not wait on a stdin that a script left open.
    let puzzles = match &args.inputs.sources[..] {
        [] => None,
        sources => Some(Input::open(sources, &args.inputs.read, context)?.all(MOST_CELLS)?),
    };
    let format = match args.format {
        ReportFormat::Json => None,
        ReportFormat::Text => Some(Format::Text),
        ReportFormat::Markdown => Some(Format::Markdown),
        ReportFormat::Csv => Some(Format::Csv),
        ReportFormat::Latex => Some(Format::Latex),
        ReportFormat::Svg => Some(Format::Svg),
    };
    let output = benchmark::run(
        puzzles,
        solvers,
        BenchmarkOptions { format, ..args.options },
        &context.call,
    )?;
    match &output.report {
        Some(report) => context.console.print(report)?,
        None => context.console.print_json(&output)?,
    }
    let is_all_solved = output.cells.iter().all(|cell| cell.solved == cell.runs);
    Ok(Outcome::of(output.ending).max(if is_all_solved { Outcome::Fine } else { Outcome::Short }))
}

fn solver(text: &str) -> Result<Solver, String> {
    if text.trim_start().starts_with('{') {
        let json: &RawValue = serde_json::from_str(text).map_err(|error| error.to_string())?;
        return Solver::from_json(json).map_err(|fault| fault.to_string());
    }
    let (algorithm, heuristic) =
        text.split_once(':').map_or((text, None), |(first, second)| (first, Some(second)));
    Ok(Solver::new(choice::<Algorithm>(algorithm)?, heuristic.map(choice).transpose()?))
}

fn choice<T: ValueEnum>(text: &str) -> Result<T, String> {
    T::from_str(text, true).map_err(|_| {
        format!("expected {}", words::list(T::value_variants().iter().cloned().map(word), "or"))
    })
}
