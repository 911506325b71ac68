//! `parse`: the puzzles in a text.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;

use super::{Call, Ending, Method, common};
use crate::job::{Budget, Stop};
use crate::json::Invalid;
use crate::puzzle::{Kind, Named};
use crate::read::{self, Hints, Item, Position};

/// The most items in one request.
pub const MOST_PUZZLES: usize = 1_000_000;
/// The longest text that `positions` is for: they are thirty times its size.
const LONGEST_WITH_POSITIONS: usize = 4 << 20;
pub const NO_PUZZLE: &str = "no puzzle found; expected Sudokus or rows of tile numbers";

pub struct Parse;

#[derive(Deserialize, JsonSchema)]
pub struct Input {
    /// Puzzles in any of the forms of docs/formats.md.
    text: String,
    /// Also give where each cell is, for editors.
    positions: Option<bool>,
}

#[derive(Clone, Debug, Default, Deserialize, JsonSchema, clap::Args)]
pub struct ReadOptions {
    /// What the text holds, if it cannot be told
    #[arg(long)]
    pub kind: Option<Kind>,
    /// The size of the boards, rows first, such as 2x5
    #[arg(long, value_name = "RxC")]
    pub size: Option<String>,
}

impl ReadOptions {
    pub fn hints(&self, call: &Call) -> Result<Hints, Invalid> {
        Ok(Hints {
            kind: self.kind,
            size: common::size(self.size.as_deref())?,
            goal: call.common.goal.clone(),
            positions: false,
        })
    }
}

#[skip_serializing_none]
#[derive(Serialize, JsonSchema)]
#[schemars(rename = "ParseResult")]
pub struct Output {
    #[serde(flatten)]
    ending: Ending,
    puzzles: Vec<Named>,
    /// The line that each puzzle starts on, from 1.
    lines: Vec<usize>,
    errors: Vec<LineError>,
    /// For each puzzle, its cells row by row. Empty for a puzzle in JSON or XML.
    positions: Option<Vec<Box<[Position]>>>,
}

#[derive(Serialize, JsonSchema)]
struct LineError {
    line: usize,
    message: String,
}

impl Method for Parse {
    const NAME: &str = "parse";
    const SUMMARY: &str = "Finds the puzzles in a text, and says what is wrong with the rest.";
    type Input = Input;
    type Options = ReadOptions;
    type Output = Output;

    fn run(input: Input, options: ReadOptions, call: &Call) -> Result<Output, Invalid> {
        let hints = Hints { positions: input.positions == Some(true), ..options.hints(call)? };
        if hints.positions && input.text.len() > LONGEST_WITH_POSITIONS {
            return Err(Invalid::new(
                "positions",
                format!("is for a text of at most {} MiB", LONGEST_WITH_POSITIONS >> 20),
            ));
        }
        let mut output = Output {
            ending: Ending::done(None),
            puzzles: Vec::new(),
            lines: Vec::new(),
            errors: Vec::new(),
            positions: hints.positions.then(Vec::new),
        };
        let (items, stop) = read(&input.text, hints, &call.limited())?;
        output.ending = Ending::done(stop);
        if items.is_empty() && stop.is_none() {
            output.errors.push(LineError { line: 1, message: NO_PUZZLE.to_owned() });
        }
        for Item { line, puzzle, positions } in items {
            match puzzle {
                Err(message) => output.errors.push(LineError { line, message }),
                Ok(puzzle) => {
                    output.puzzles.push(puzzle);
                    output.lines.push(line);
                    output
                        .positions
                        .iter_mut()
                        .zip([positions])
                        .for_each(|(all, own)| all.push(own));
                }
            }
        }
        Ok(output)
    }
}

/// Reads the param `text`, until it ends or `budget` stops it.
pub fn read(
    text: &str,
    hints: Hints,
    budget: &Budget,
) -> Result<(Vec<Item>, Option<Stop>), Invalid> {
    let too_many =
        || Invalid::new("text", format!("has more than the limit of {MOST_PUZZLES} puzzles"));
    read::read_text(text, hints, MOST_PUZZLES, || budget.check()).ok_or_else(too_many)
}
