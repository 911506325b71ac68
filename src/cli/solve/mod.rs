//! `puzzled solve`.

mod line;
mod text;

use serde::Serialize;

use super::args::{ListFormat, SolveArgs};
use super::input::{Batch, Input};
use super::{Context, Failure, Outcome};
use crate::api::solve::{Solution, solve_list};
use crate::api::solve_all::kinds;
use crate::api::{Listed, Status, word};
use crate::json;
use crate::puzzle::Named;

/// A stretch of results, ready to print.
struct Rendered {
    output: Vec<u8>,
    notes: Vec<String>,
    outcome: Outcome,
}

/// A result with its puzzle, for `--format json`.
#[derive(Serialize)]
pub struct WithPuzzle<'a, T> {
    #[serde(flatten)]
    pub result: T,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub puzzle: Option<&'a Named>,
}

pub(super) fn run(args: &SolveArgs, context: &Context) -> Result<Outcome, Failure> {
    args.options.check()?;
    let mut input = Input::open(&args.inputs.sources, &args.inputs.read, context)?;
    let mut outcome = Outcome::Fine;
    while let Some(batch) = input.next() {
        match args.options.refuse_unused(&if batch.offset == 0 {
            kinds(&batch.items)
        } else {
            Vec::new()
        }) {
            Err(fault) if batch.is_last => return Err(fault.into()),
            // A later puzzle of another kind may still use it.
            Err(fault) => context.console.note(Failure::from(fault)),
            Ok(()) => {}
        }
        let render =
            |first, solutions: Vec<Solution>| render(args, batch, first, &solutions, context);
        solve_list(&batch.items, &args.options, &context.call, render, |rendered| {
            context.console.print(&rendered.output)?;
            rendered.notes.iter().for_each(|note| context.console.note(note));
            outcome = outcome.max(rendered.outcome);
            Ok::<_, Failure>(())
        })?;
    }
    Ok(outcome.max(input.outcome))
}

fn render(
    args: &SolveArgs,
    batch: &Batch,
    first: usize,
    solutions: &[Solution],
    context: &Context,
) -> Rendered {
    let mut rendered = Rendered {
        output: Vec::with_capacity(82 * solutions.len()),
        notes: Vec::new(),
        outcome: Outcome::Fine,
    };
    for (index, solution) in (first..).zip(solutions) {
        let (item, ending, output) = (&batch.items[index], solution.ending(), &mut rendered.output);
        let puzzle = item.puzzle.as_ref().ok();
        rendered.outcome = rendered.outcome.max(Outcome::of(ending));
        if ending.status == Status::Cancelled && matches!(solution, Solution::Unattempted(_)) {
            continue;
        }
        match args.format {
            ListFormat::Line => line::write(puzzle, solution, args.with_input, output),
            ListFormat::Json => {
                let result = WithPuzzle {
                    result: Listed::new(batch.offset + index, item, solution),
                    puzzle,
                };
                json::append(output, &result);
                output.push(b'\n');
            }
            ListFormat::Text => {
                output.extend((batch.offset + index > 0).then_some(b'\n'));
                output.extend(
                    text::render(puzzle, solution, args.with_input, context.console).bytes(),
                );
            }
        }
        // Most of any long list needs no note, and finding that out the long way would show.
        let is_plain = ending.status == Status::Solved
            && matches!(solution, Solution::Sudoku(sudoku) if sudoku.extras.is_none());
        if !is_plain && (ending.status == Status::Invalid || args.format != ListFormat::Json) {
            let remarks = remark(solution)
                .into_iter()
                .chain(counters(solution).filter(|_| args.format == ListFormat::Text));
            rendered.notes.extend(remarks.map(|remark| format!("{}{remark}", batch.place(index))));
        }
    }
    rendered
}

/// What the result itself does not say, for stderr.
fn remark(solution: &Solution) -> Option<String> {
    let at_least = |bound| format!("; a solution has at least {bound} moves");
    match (solution.reason(), solution.ending().cause(), solution.lower_bound()) {
        (Some(reason), ..) => Some(reason.to_owned()),
        (_, Some(cause), bound) => Some(format!(
            "stopped {cause}{}",
            bound.filter(|&bound| bound > 0).map(at_least).unwrap_or_default()
        )),
        (.., Some(bound)) if solution.optimum().is_none() => {
            Some(format!("not proved optimal{}", at_least(bound)))
        }
        _ => None,
    }
}

/// Whoever names a textbook algorithm wants its counters.
fn counters(solution: &Solution) -> Option<String> {
    let (algorithm, stats) = (solution.textbook_algorithm()?, solution.stats());
    let frontier =
        stats.max_frontier.map_or(String::new(), |most| format!(", largest frontier {most}"));
    let seed = solution.seed().map_or(String::new(), |seed| format!(", seed {seed}"));
    Some(format!(
        "{} expanded {}, generated {}{frontier}, {:.3} ms{seed}",
        word(algorithm),
        stats.expanded,
        stats.generated,
        stats.elapsed_ms
    ))
}
