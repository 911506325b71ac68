//! `puzzled verify`.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use serde::Serialize;

use super::args::{Format, VerifyArgs};
use super::input::Input;
use super::solve::WithPuzzle;
use super::{Context, Failure, Outcome};
use crate::api::parse::MOST_PUZZLES;
use crate::api::verify::{Examiner, Verdict};
use crate::puzzle::Kind;
use crate::read::{self, answer_file};
use crate::report::printable;
use crate::search::Fault;
use crate::words;

const LONGEST_FILE: u64 = 128 << 20;

#[derive(Serialize)]
struct Marked<'a> {
    file: &'a str,
    index: usize,
    #[serde(flatten)]
    verdict: &'a Verdict,
}

pub(super) fn run(args: &VerifyArgs, context: &Context) -> Result<Outcome, Failure> {
    let puzzles =
        Input::open(std::slice::from_ref(&args.puzzles), &args.read, context)?.all(MOST_PUZZLES)?;
    let mut examiners: Vec<_> =
        puzzles.iter().map(|named| Examiner::new(&named.puzzle, args.options)).collect();
    let mut outcome = Outcome::Fine;
    for path in &args.answers {
        let file = printable(&words::shortened(&path.to_string_lossy(), 200));
        let answers = load(path)
            .map(|text| answer_file::split(&text, puzzles.len()))
            .unwrap_or_else(|error| {
                context.console.note(format_args!("{file}: {error}"));
                outcome = Outcome::BadInput;
                Vec::new()
            });
        if answers.len() > puzzles.len() {
            let (found, wanted) =
                (words::count(answers.len(), "answer"), words::count(puzzles.len(), "puzzle"));
            context
                .console
                .note(format_args!("{file}: it has {found} for {wanted}; the rest are ignored"));
        }

        let mut correct = 0;
        for (index, (named, examiner)) in puzzles.iter().zip(&mut examiners).enumerate() {
            let mut verdict = match answers.get(index) {
                Some(answer) => examiner.examine(answer, &context.call),
                None => Verdict::incorrect(Some(Fault::whole("the answer is missing").into())),
            };
            if context.call.budget.check().is_err() {
                return Ok(Outcome::Interrupted);
            }
            if args.require_optimal && named.puzzle.kind() != Kind::Sudoku {
                require_optimal(&mut verdict);
            }
            correct += usize::from(verdict.correct);
            let name =
                named.name.as_deref().map_or_else(|| format!("puzzle {}", index + 1), printable);
            match args.format {
                Format::Text => {
                    context.console.print(format!("{file}: {name}: {}\n", sentence(&verdict)))?
                }
                Format::Json => {
                    let result = Marked { file: &file, index, verdict: &verdict };
                    context.console.print_json(&WithPuzzle { result, puzzle: Some(named) })?;
                }
            }
        }
        if args.format == Format::Text && puzzles.len() > 1 {
            context.console.print(format!("{file}: {correct} of {} correct\n", puzzles.len()))?;
        }
        outcome =
            outcome.max(if correct == puzzles.len() { Outcome::Fine } else { Outcome::Short });
    }
    Ok(outcome)
}

/// The text of a file or of stdin, or the argument itself if it does not look like a file's name.
fn load(path: &Path) -> io::Result<String> {
    let text = path.to_string_lossy();
    let has_extension =
        path.extension().is_some_and(|end| end.to_string_lossy().starts_with(char::is_alphabetic));
    let is_path = has_extension
        || text.contains('/') && text.contains(char::is_alphabetic) && !text.contains(' ');
    let source: Box<dyn Read> = match File::open(path) {
        _ if text == "-" => Box::new(io::stdin()),
        Err(_) if !is_path && !path.exists() => return Ok(text.into_owned()),
        file => Box::new(file?),
    };
    let mut bytes = Vec::new();
    if source.take(LONGEST_FILE + 1).read_to_end(&mut bytes)? as u64 > LONGEST_FILE {
        return Err(io::Error::other(format!(
            "it is longer than the limit of {} MiB",
            LONGEST_FILE >> 20
        )));
    }
    Ok(read::decode_all(&bytes).into_owned())
}

fn require_optimal(verdict: &mut Verdict) {
    if let (true, Some(length), false) =
        (verdict.correct, verdict.length, verdict.optimal == Some(true))
    {
        let message = match verdict.optimal_length {
            Some(optimum) => {
                format!("it solves the puzzle in {length}, but the optimum is {optimum}")
            }
            None => {
                format!("it solves the puzzle in {length}, but that could not be proved optimal")
            }
        };
        (verdict.correct, verdict.problem) = (false, Some(Fault::whole(message).into()));
    }
}

fn sentence(verdict: &Verdict) -> String {
    if let Some(problem) = &verdict.problem {
        let other = verdict
            .correct_if_moving
            .map(|moving| format!("; it would be right with --moving {}", moving.word()));
        return format!("incorrect: {}{}", problem.message, other.unwrap_or_default());
    }
    match (verdict.length, verdict.optimal, verdict.optimal_length) {
        (None, ..) => "correct".to_owned(),
        (Some(length), Some(false), Some(optimum)) => {
            format!("correct, length {length}, but the optimum is {optimum}")
        }
        (Some(length), Some(_), _) => format!("correct, length {length}, optimal"),
        (Some(length), None, _) => format!("correct, length {length}, optimum unknown"),
    }
}
