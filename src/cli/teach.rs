//! `puzzled hint` and `puzzled inspect`.

use serde::Serialize;

use super::args::{Format, HintArgs, InspectArgs};
use super::input::Input;
use super::solve::WithPuzzle;
use super::{Context, Failure, Outcome};
use crate::api::hint::{self, Advice, State};
use crate::api::inspect::{self, Inspection};
use crate::api::{Call, Common, word};
use crate::json::Invalid;
use crate::puzzle::{GoalSpec, Puzzle};
use crate::words;

pub(super) fn hint(args: &HintArgs, context: &Context) -> Result<Outcome, Failure> {
    let shared = &args.shared;
    each_puzzle(shared, context, advice_text, |puzzle| {
        let current = args
            .current
            .as_ref()
            .map(|source| position(source, puzzle, shared, context))
            .transpose()?;
        let advice =
            hint::advise(puzzle, current.flatten().as_ref(), shared.options, &context.call)?;
        let is_playable = matches!(advice.state, Some(State::Open | State::Solved));
        Ok((
            Outcome::of(advice.ending).max(if is_playable {
                Outcome::Fine
            } else {
                Outcome::Short
            }),
            advice,
        ))
    })
}

/// Reads `--current`, with the puzzle's own goal.
fn position(
    source: &std::ffi::OsString,
    puzzle: &Puzzle,
    args: &InspectArgs,
    context: &Context,
) -> Result<Option<Puzzle>, Failure> {
    let goal = if let Puzzle::Tiles(tiles) = puzzle {
        Some(GoalSpec::Settled(tiles.goal().clone()))
    } else {
        None
    };
    let common = Common { goal, ..Common::default() };
    let context =
        Context { call: Call { common: &common, ..context.call }, console: context.console };
    let positions = Input::open(std::slice::from_ref(source), &args.inputs.read, &context)
        .and_then(|input| input.quiet().all(1));
    Ok(positions
        .map_err(|failure| Invalid::new("current", failure))?
        .pop()
        .map(|named| named.puzzle))
}

pub(super) fn inspect(args: &InspectArgs, context: &Context) -> Result<Outcome, Failure> {
    each_puzzle(args, context, inspection_text, |puzzle| {
        let inspection = inspect::inspect(puzzle, args.options, &context.call);
        Ok((Outcome::of(inspection.ending), inspection))
    })
}

/// Prints what `work` gives for each puzzle, and reports anything else in its place.
fn each_puzzle<T: Serialize>(
    args: &InspectArgs,
    context: &Context,
    text: fn(&T) -> Vec<String>,
    work: impl Fn(&Puzzle) -> Result<(Outcome, T), Failure>,
) -> Result<Outcome, Failure> {
    let mut input = Input::open(&args.inputs.sources, &args.inputs.read, context)?;
    let mut worst = Outcome::Fine;
    while let Some(batch) = input.next() {
        for (index, item) in
            batch.items.iter().enumerate().take_while(|_| context.call.budget.check().is_ok())
        {
            let puzzle = item.puzzle.as_ref().map_err(|cause| Failure::Usage(cause.clone()));
            let result = puzzle.and_then(|named| work(&named.puzzle));
            worst = worst.max(result.as_ref().map_or(Outcome::BadInput, |&(outcome, _)| outcome));
            let gap = if batch.offset + index > 0 { "\n" } else { "" };
            match (&result, args.format) {
                (Ok((_, result)), Format::Json) => context
                    .console
                    .print_json(&WithPuzzle { result, puzzle: item.puzzle.as_ref().ok() })?,
                (Ok((_, result)), Format::Text) => {
                    context.console.print(format!("{gap}{}\n", text(result).join("\n")))?
                }
                (Err(cause), Format::Json) => {
                    context.console.print_json(&serde_json::json!({ "status": "invalid", "line": item.line, "reason": cause.to_string() }))?;
                }
                (Err(_), Format::Text) => {
                    context.console.print(format!("{gap}Puzzle is invalid\n"))?
                }
            }
            if let Err(cause) = result {
                context.console.note(format_args!("{}{cause}", batch.place(index)));
            }
        }
    }
    Ok(worst.max(input.outcome))
}

/// The name that a value has in JSON.
fn name(value: impl Serialize) -> String {
    serde_json::to_value(value)
        .ok()
        .and_then(|json| json.as_str().map(str::to_owned))
        .unwrap_or_default()
}

fn advice_text(advice: &Advice) -> Vec<String> {
    let mut lines = Vec::new();
    if let Some(state) = advice.state.filter(|&state| state != State::Open) {
        lines.push(format!(
            "Puzzle is {}{}",
            name(state),
            advice.reason.as_ref().map_or(String::new(), |reason| format!(": {reason}"))
        ));
    }
    if let Some(mistakes) = advice.mistakes.filter(|cells| !cells.is_empty()) {
        lines.push(format!("Wrong entries: {}", words::list(mistakes.iter(), "and")));
    }
    lines.extend(
        advice
            .steps
            .iter()
            .flatten()
            .map(|step| format!("{}: {}", name(step.technique), step.message)),
    );
    if let Advice { next: Some(direction), tile: Some(tile), remaining: Some(remaining), .. } =
        advice
    {
        let doubt = if advice.optimal == Some(true) { "" } else { "at most " };
        lines.push(format!(
            "{} (tile {tile}), with {doubt}{} to go",
            direction.word(),
            words::count(*remaining as usize, "move")
        ));
    }
    lines.extend(advice.ending.cause().map(|cause| format!("Stopped {cause}")));
    lines
}

fn inspection_text(inspection: &Inspection) -> Vec<String> {
    let mut lines = Vec::new();
    let mut fact = |label: &str, value: Option<String>| {
        lines.extend(value.map(|value| format!("{label}: {value}")))
    };
    let yes_or_no = |truth| if truth { "yes" } else { "no" }.to_owned();
    fact("solvable", inspection.solvable.map(yes_or_no));
    fact("reason", inspection.reason.clone());
    fact("distance", inspection.distance.map(|distance| distance.to_string()));
    if let Some(tiles) = &inspection.tiles {
        fact("goal", Some(tiles.goal.to_string()));
        for (&heuristic, value) in &tiles.heuristics {
            let range = tiles.astar_expansions.as_ref().and_then(|ranges| ranges.get(&heuristic));
            let range = range.map_or(String::new(), |range| {
                format!(", and A* expands {} to {} nodes", range.min, range.max)
            });
            fact(heuristic.word(), Some(format!("h = {value}{range}")));
        }
        for successor in &tiles.successors {
            fact(successor.direction.word(), Some(successor.board.to_string()));
        }
    }
    if let Some(sudoku) = &inspection.sudoku {
        fact("givens", Some(sudoku.givens.to_string()));
        fact("unique", sudoku.unique.map(yes_or_no));
        fact("difficulty", sudoku.difficulty.map(word));
        fact(
            "techniques",
            sudoku
                .techniques
                .as_ref()
                .map(|used| used.iter().map(name).collect::<Vec<_>>().join(", ")),
        );
        let domains: Vec<String> = sudoku
            .csp
            .domains
            .values()
            .map(|digits| digits.iter().map(u8::to_string).collect())
            .collect();
        let width = domains.iter().map(String::len).max().unwrap_or(1);
        lines.push("domains, under 27 all-different constraints:".into());
        lines.extend(
            domains.chunks(9).map(|row| {
                row.iter().map(|domain| format!(" {domain:>width$}")).collect::<String>()
            }),
        );
    }
    lines.extend(inspection.ending.cause().map(|cause| format!("Stopped {cause}")));
    lines
}
