//! `solveAll`: a list of puzzles, or a text that holds them.

use std::convert::Infallible;

use parking_lot::Mutex;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use serde_with::skip_serializing_none;

use super::parse::{self, MOST_PUZZLES, ReadOptions};
use super::solve::{Solution, SolveOptions, solve_list};
use super::{Call, Ending, Method};
use crate::job::Stop;
use crate::json::{self, Invalid};
use crate::puzzle::{Kind, Named, PuzzleJson};
use crate::read::Item;

pub struct SolveAll;

#[derive(Deserialize, JsonSchema)]
pub struct Input {
    /// The puzzles, unless `text` has them.
    #[schemars(with = "Option<Vec<PuzzleJson>>")]
    puzzles: Option<Box<RawValue>>,
    /// Puzzles in any form that `parse` reads.
    text: Option<String>,
    /// What `text` holds, if it cannot be told.
    kind: Option<Kind>,
    /// The size of the boards in `text`, rows first, such as `2x5`.
    size: Option<String>,
}

#[derive(Serialize, JsonSchema)]
#[schemars(rename = "SolveAllResult")]
pub struct Output {
    #[serde(flatten)]
    ending: Ending,
    /// In the order of the input.
    #[schemars(with = "Vec<Listed>")]
    results: Vec<Box<RawValue>>,
}

/// The result for one item of a list.
#[skip_serializing_none]
#[derive(Serialize, JsonSchema)]
pub struct Listed<'a> {
    /// Its place in the list, from 0.
    pub index: usize,
    pub name: Option<&'a str>,
    /// The line of the text, from 1.
    pub line: Option<usize>,
    #[serde(flatten)]
    pub solution: &'a Solution,
}

impl<'a> Listed<'a> {
    pub fn new(index: usize, item: &'a Item, solution: &'a Solution) -> Self {
        let name = item.puzzle.as_ref().ok().and_then(|named| named.name.as_deref());
        Self { index, name, line: Some(item.line).filter(|&line| line > 0), solution }
    }
}

impl Method for SolveAll {
    const NAME: &str = "solveAll";
    const SUMMARY: &str = "Solves a list of puzzles, or those in a text, on all idle workers.";
    type Input = Input;
    type Options = SolveOptions;
    type Output = Output;

    fn run(input: Input, options: SolveOptions, call: &Call) -> Result<Output, Invalid> {
        options.check()?;
        let (items, unread) = input.items(call)?;
        options.refuse_unused(&kinds(&items))?;

        // Results wait in memory twice over: one by one, and in the reply.
        let (mut results, mut stop) =
            (Vec::with_capacity(items.len()), unread.map(|_| Stop::Cancelled));
        let account = Mutex::new((0, call.budget.reservation()));
        let render = |first: usize, solutions: Vec<Solution>| {
            let mut rendered = render(first, &items, solutions.iter());
            let mut stop = solutions
                .iter()
                .any(|s| s.ending() == Ending::done(Some(Stop::Cancelled)))
                .then_some(Stop::Cancelled);
            let (bytes, reservation) = &mut *account.lock();
            let more: usize = rendered.iter().map(|json| 2 * json.get().len()).sum();
            match reservation.cover(*bytes + more) {
                Ok(()) => *bytes += more,
                Err(full) => {
                    rendered = self::render(
                        first,
                        &items,
                        std::iter::repeat_n(&Solution::stopped(full), solutions.len()),
                    );
                    stop = stop.or(Some(full));
                }
            }
            (rendered, stop)
        };
        let Ok(()) = solve_list(&items, &options, call, render, |(rendered, stopped)| {
            results.extend(rendered);
            stop = stop.filter(|&earlier| earlier == Stop::Cancelled).or(stopped).or(stop);
            Ok::<_, Infallible>(())
        });
        let (blank, cancelled) =
            (Item::new(0, Err(String::new())), Solution::stopped(Stop::Cancelled));
        results.extend(
            (items.len()..)
                .take(unread.unwrap_or(0))
                .map(|index| to_json(index, &blank, &cancelled)),
        );
        Ok(Output { ending: Ending::done(stop), results })
    }
}

fn render<'a>(
    first: usize,
    items: &[Item],
    solutions: impl Iterator<Item = &'a Solution>,
) -> Vec<Box<RawValue>> {
    (first..)
        .zip(solutions)
        .map(|(index, solution)| to_json(index, &items[index], solution))
        .collect()
}

fn to_json(index: usize, item: &Item, solution: &Solution) -> Box<RawValue> {
    serde_json::value::to_raw_value(&Listed::new(index, item, solution))
        .expect("results have only string keys")
}

/// The kinds of the puzzles in a list, each once.
pub fn kinds(items: &[Item]) -> Vec<Kind> {
    let mut is_present = [false; Kind::ALL.len()];
    for named in items.iter().filter_map(|item| item.puzzle.as_ref().ok()) {
        is_present[named.puzzle.kind() as usize] = true;
    }
    Kind::ALL.into_iter().filter(|&kind| is_present[kind as usize]).collect()
}

impl Input {
    /// The items and, if a cancel cut the reading short, how many more are known to follow.
    fn items(self, call: &Call) -> Result<(Vec<Item>, Option<usize>), Invalid> {
        match self {
            Self { puzzles: None, text: Some(text), kind, size } => {
                match parse::read(&text, ReadOptions { kind, size }.hints(call)?, call.budget)? {
                    (items, None) if items.is_empty() => {
                        Err(Invalid::new("text", parse::NO_PUZZLE))
                    }
                    (items, stop) => Ok((items, stop.map(|_| 0))),
                }
            }
            Self { puzzles: None, .. } => {
                Err(Invalid::new("puzzles", "is required, unless text holds the puzzles"))
            }
            Self { text: Some(_), .. } => {
                Err(Invalid::new("text", "cannot be given together with puzzles"))
            }
            Self { kind: Some(_), .. } => {
                Err(Invalid::new("kind", "is for text; each of puzzles has its own"))
            }
            Self { size: Some(_), .. } => {
                Err(Invalid::new("size", "is for text; each of puzzles has its own"))
            }
            Self { puzzles: Some(puzzles), .. } => {
                let puzzles =
                    json::items(&puzzles, MOST_PUZZLES).map_err(|fault| fault.within("puzzles"))?;
                let read = |(index, json)| {
                    let puzzle = Named::from_json(json, call.common.goal.as_ref());
                    Item::new(
                        0,
                        puzzle.map_err(|fault| {
                            fault.within(format_args!("puzzles[{index}]")).to_string()
                        }),
                    )
                };
                let total = puzzles.len();
                let goes_on = |&(index, _): &(usize, _)| index < 16 || call.budget.check().is_ok();
                let items: Vec<_> =
                    puzzles.into_iter().enumerate().take_while(goes_on).map(read).collect();
                let unread = Some(total - items.len()).filter(|&count| count > 0);
                Ok((items, unread))
            }
        }
    }
}
