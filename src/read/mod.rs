//! Puzzles and answers from text, in the forms that people have them. `docs/formats.md` shows each.
//!
//! [`crate::text`] makes lines and tokens, and each kind's forms claim them. Here [`scan`] settles
//! between the claims, [`context`] reads what stands around them, and [`collector`] gives each its
//! role. [`stream`] drives those stages, and sends tables and documents to their own readers.
//!
//! Nothing that looks like a puzzle is dropped in silence: it becomes an error or a note.

pub mod answer;
mod collector;
mod context;
mod json;
mod loose;
mod record;
mod scan;
mod stream;
mod table;
mod xml;

use schemars::JsonSchema;
use serde::Serialize;
use serde_with::skip_serializing_none;

use crate::json::{About, Fields, Invalid, Param, Suggestion};
use crate::kinds::base::form::Clues;
use crate::kinds::{Defaults, Kind, Named, Puzzle};
use crate::text::label::{self, Role};
use crate::text::{Position, Size, Span};
pub use stream::Reader;

pub const NO_PUZZLE: &str = "no puzzle found; expected Sudokus or rows of tile numbers";

const KIND: Param<Kind> = Param::new("kind", "What the text holds, if it cannot be told");
const SIZE: Param<Size> = Param::new("size", "The size of the boards, rows first, such as 2x5");
const PAIRS: Param<bool> = Param::new("pairs", "Each start is followed by its goal");
const FIELD: Param<String> =
    Param::new("field", "The CSV column or JSON key that holds the puzzle, if it cannot be told");
pub const PARAMS: &[About] = &[KIND.about, SIZE.about, PAIRS.about, FIELD.about];

/// What the caller knows about the text.
#[derive(Clone, Debug, Default)]
pub struct Hints {
    pub kind: Option<Kind>,
    pub size: Option<Size>,
    pub pairs: bool,
    pub field: Option<String>,
    pub defaults: Defaults,
    /// Whether to record where each cell is.
    pub positions: bool,
}

impl Hints {
    pub fn from_params(params: &Fields) -> Result<Self, Invalid> {
        Ok(Self {
            kind: params.take(&KIND)?,
            size: params.take(&SIZE)?,
            pairs: params.take(&PAIRS)?.unwrap_or(false),
            field: params.take(&FIELD)?,
            defaults: Defaults::from_params(params)?,
            positions: false,
        })
    }
}

/// A puzzle, or the reason why what stands in its place is not one.
#[derive(Clone, Debug, PartialEq)]
pub struct Item {
    /// Of the puzzle or the fault, if it came from a text.
    pub span: Option<Span>,
    pub puzzle: Result<Named, Invalid>,
    pub positions: Box<[Position]>,
}

impl Item {
    #[inline]
    pub fn new(span: Option<Span>, puzzle: Result<Named, Invalid>) -> Self {
        Self { span, puzzle, positions: Box::default() }
    }

    /// From 1.
    #[inline]
    pub fn line(&self) -> Option<usize> {
        self.span.map(Span::line_number)
    }

    /// About what it takes in memory.
    pub fn bytes(&self) -> usize {
        let held = match &self.puzzle {
            Ok(named) => named.puzzle.heap_bytes() + named.name.as_ref().map_or(0, |it| it.len()),
            Err(fault) => fault.cause.len(),
        };
        size_of::<Self>() + held + size_of_val(&*self.positions)
    }
}

/// An error or a note about a place in a text.
#[skip_serializing_none]
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct Remark {
    /// From 1.
    pub line: usize,
    pub message: String,
    pub range: Span,
    pub suggest: Option<Box<Suggestion>>,
}

impl Remark {
    pub fn new(range: Span, what: Invalid) -> Self {
        Self { line: range.line_number(), message: what.to_string(), range, suggest: what.suggest }
    }
}

/// Reads a text that holds one position of `puzzle`.
pub fn position(text: &str, puzzle: &Puzzle) -> Result<Puzzle, Invalid> {
    let (kind, defaults) = (Some(puzzle.kind()), puzzle.position_defaults());
    only_puzzle(text.as_bytes(), Hints { kind, size: puzzle.size(), defaults, ..Hints::default() })
}

/// Reads a text that holds one board, as the value of the param `goal`.
pub fn goal(text: &str, size: Option<Size>) -> Result<String, Invalid> {
    let clues = Clues { size, ..Clues::default() };
    let kind = Kind::all().find(|kind| kind.facts().has_goals);
    let mut finds = scan::all(text, kind, &clues);
    // A file that has a start too says which board is the goal.
    if finds.len() > 1 {
        finds.retain(|find| label::role(&find.label) == Some(Role::Goal));
    }
    let Ok([find]) = <[_; 1]>::try_from(finds) else {
        return Err(Invalid::because("must hold one board, or one under the label Goal"));
    };
    let board = find.puzzle.map_err(|fault| on_line(find.span, &fault))?;
    board.line().ok_or_else(|| Invalid::because("holds no board"))
}

fn only_puzzle(text: &[u8], hints: Hints) -> Result<Puzzle, Invalid> {
    let too_many = || Invalid::because("holds more than one puzzle");
    let mut reader = Reader::new(hints);
    for piece in text.chunks(1 << 14) {
        reader.feed(piece);
        if reader.items().len() > 1 {
            return Err(too_many());
        }
    }
    match &reader.finish()[..] {
        [] => Err(Invalid::because(NO_PUZZLE)),
        [Item { puzzle: Ok(named), .. }] => Ok(named.puzzle.clone()),
        [Item { puzzle: Err(fault), span, .. }] => Err(on_line(span.unwrap_or_default(), fault)),
        _ => Err(too_many()),
    }
}

fn on_line(span: Span, fault: &Invalid) -> Invalid {
    Invalid::because(format!("line {}: {fault}", span.line_number()))
}
