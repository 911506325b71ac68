//! Answers as people and their programs write them.

use serde_json::Value;

use super::{Hints, read_text};
use crate::graph::Piece;
use crate::puzzle::notation;
use crate::puzzle::{Kind, Puzzle};
use crate::search::Fault;
use crate::shunting::{self, Engine, Route, Side};
use crate::sudoku::Grid;
use crate::tiles::replay::Moves;
use crate::tiles::{Direction, Shape};
use crate::words;

/// The most moves in an answer. The quick solver needs about three million on 100x100.
const MOST_MOVES: usize = 10_000_000;
const DIRECTION_FORMS: &str =
    "a move is UP, DOWN, LEFT or RIGHT, letters such as RDLU or R2U2, or a tile's number";

/// Any JSON answer as the text that says the same: one move, row or board to a line.
pub fn to_text(answer: &Value) -> String {
    let joined = |items: &mut dyn Iterator<Item = &Value>, joint| {
        items.map(to_text).collect::<Vec<_>>().join(joint)
    };
    match answer {
        Value::String(text) => text.clone(),
        Value::Array(items) => {
            joined(&mut items.iter(), if items.iter().all(Value::is_number) { " " } else { "\n" })
        }
        Value::Object(_) if answer["status"] == "unsolvable" => "unsolvable".into(),
        Value::Object(members) => {
            match ["answer", "moves", "solution"].iter().find_map(|&name| members.get(name)) {
                Some(inner) => to_text(inner),
                None => {
                    let parts = ["piece", "from", "engine", "action", "to", "direction", "pull"];
                    let step = joined(&mut parts.iter().filter_map(|&name| members.get(name)), " ");
                    if step.is_empty() { answer.to_string() } else { step }
                }
            }
        }
        other => other.to_string(),
    }
}

/// Whether an answer says that there is no solution.
pub fn says_unsolvable(text: &str) -> bool {
    let start = words::shortened(text.trim_start(), 400).to_lowercase();
    ["unsolvable", "not solvable", "no solution", "impossible"]
        .iter()
        .any(|claim| start.contains(claim))
}

/// The lines that hold moves, without their numbering.
fn steps(text: &str) -> impl Iterator<Item = &str> + Clone {
    let lines = text.split(['\n', '\r']).map(|line| line.split('#').next().unwrap_or(line).trim());
    lines.filter(|line| !line.is_empty() && !is_summary(line)).map(|line| {
        let after_number = line.trim_start_matches(|c: char| c.is_ascii_digit());
        let rest = after_number
            .strip_prefix(['.', ')'])
            .filter(|rest| after_number.len() < line.len() && !rest.starts_with(char::is_numeric));
        rest.map_or(line, str::trim_start)
    })
}

/// The line that ends one answer in what `puzzled solve` prints.
fn is_summary(line: &str) -> bool {
    line.trim_start().starts_with("Puzzle ")
}

fn tokens(line: &str) -> impl Iterator<Item = &str> + Clone {
    line.split(|c: char| !c.is_alphanumeric() && !"_*.?".contains(c) && !('←'..='↓').contains(&c))
        .filter(|token| !token.is_empty())
}

pub fn sudoku(text: &str) -> Result<Grid, Fault> {
    let hints = Hints { kind: Some(Kind::Sudoku), ..Hints::default() };
    // `--with-input` puts the puzzle before its answer.
    let text = text
        .trim()
        .rsplit_once('\t')
        .filter(|(_, last)| last.len() >= 81)
        .map_or(text, |(_, last)| last);
    let first =
        read_text(text, hints, 100, || Ok(())).and_then(|(items, _)| items.into_iter().next());
    match first.map(|item| (item.line, item.puzzle.map(|named| named.puzzle))) {
        Some((_, Ok(Puzzle::Sudoku(grid)))) => Ok(grid),
        Some((line, Err(cause))) => {
            Err(Fault::whole(format!("line {line} of the answer: {cause}")))
        }
        _ => Err(Fault::whole("the answer holds no grid")),
    }
}

pub fn tiles(text: &str, shape: Shape) -> Result<Moves, Fault> {
    let text = text
        .trim()
        .rsplit_once('\t')
        .filter(|(board, _)| board.contains('/'))
        .map_or(text, |(_, last)| last);
    let is_number = |token: &str| {
        notation::tile(token).is_some() || token.bytes().all(|b| b.is_ascii_digit() || b == b'_')
    };
    // Boards drawn between the moves, and the length that `--format line` puts first, are skipped.
    let with_words = steps(text).filter(|line| !tokens(line).all(is_number));
    if with_words.clone().flat_map(tokens).any(|token| directions(token).is_some())
        || steps(text).next().is_none()
    {
        let mut moves = Vec::new();
        let is_length =
            |index: usize, token: &str| index == 0 && is_number(token) || token == "unproved";
        for (_, token) in with_words
            .flat_map(|line| tokens(line).enumerate())
            .filter(|&(i, token)| !is_length(i, token))
        {
            let unknown = || {
                Fault::at(
                    moves.len(),
                    format_args!("{} is not a move; {DIRECTION_FORMS}", words::quoted(token)),
                )
            };
            for (direction, times) in directions(token).ok_or_else(unknown)? {
                let direction = direction.map_err(|c| {
                    Fault::at(moves.len(), format_args!("{c:?} is not a move; {DIRECTION_FORMS}"))
                })?;
                if times > MOST_MOVES - moves.len() {
                    return Err(Fault::at(
                        moves.len(),
                        format_args!("an answer has at most {MOST_MOVES} moves"),
                    ));
                }
                moves.extend(std::iter::repeat_n(direction, times));
            }
        }
        return Ok(Moves::Directions(moves));
    }

    let mut numbers = Vec::new();
    for token in steps(text).flat_map(tokens) {
        let is_spelt = shape.cells() <= 10 && token.len() > 2;
        for word in token.split_inclusive(|_| is_spelt) {
            let unknown = || {
                Fault::at(
                    numbers.len(),
                    format_args!("{} is not a move; {DIRECTION_FORMS}", words::quoted(token)),
                )
            };
            numbers.push(notation::tile(word).ok_or_else(unknown)?);
        }
    }
    Ok(match numbers[..] {
        [0] => Moves::Tiles(Vec::new()),
        _ if numbers.len() >= shape.cells() && numbers[..shape.cells()].contains(&0) => {
            Moves::Boards(numbers.chunks(shape.cells()).map(<[_]>::to_vec).collect())
        }
        _ => Moves::Tiles(numbers),
    })
}

/// A word's moves, each with how many times it is made, if it starts like moves. A stray
/// character is an error in its place.
fn directions(token: &str) -> Option<Vec<(Result<Direction, char>, usize)>> {
    let token = token.trim_end_matches('.');
    if let Some(&direction) =
        Direction::ALL.iter().find(|direction| direction.word().eq_ignore_ascii_case(token))
    {
        return Some(vec![(Ok(direction), 1)]);
    }
    let letter = |c| {
        Direction::from_letter(c).or_else(|| {
            Direction::ALL
                .into_iter()
                .zip("↑↓←→".chars())
                .find(|pair| pair.1 == c)
                .map(|pair| pair.0)
        })
    };
    let strays = token.chars().filter(|&c| letter(c).is_none() && !c.is_ascii_digit()).count();
    token
        .chars()
        .next()
        .and_then(letter)
        .filter(|_| 2 * strays <= token.len() && (strays < 2 || token.len() > 8))?;

    let mut moves = Vec::new();
    let mut rest = token;
    while let Some(c) = rest.chars().next() {
        let after = rest[c.len_utf8()..].trim_start_matches(|c: char| c.is_ascii_digit());
        let count = &rest[c.len_utf8()..rest.len() - after.len()];
        moves.push((
            letter(c).ok_or(c),
            if count.is_empty() { 1 } else { count.parse().unwrap_or(usize::MAX) },
        ));
        rest = after;
    }
    Some(moves)
}

/// The moves of a one-line answer or of a listing, one string each.
fn clauses(text: &str) -> impl Iterator<Item = &str> {
    let clauses =
        steps(text).filter(|line| !line.starts_with('|')).flat_map(|line| line.split([';', ',']));
    clauses
        .map(|clause| clause.split('|').next().unwrap_or(clause).trim())
        .filter(|clause| !clause.is_empty())
}

/// Each move is two cells, after its piece or not: `piece 2 from 1 to 0`, `2:1-0` or `1>0`.
pub fn graph(text: &str) -> Result<Vec<(Option<Piece>, usize, usize)>, Fault> {
    let is_joined = |word: &str| {
        word.contains(['-', '>'])
            && word.ends_with(char::is_numeric)
            && word.starts_with(char::is_numeric)
    };
    let moves = clauses(text).flat_map(|clause| {
        let joined: Vec<_> = clause.split_whitespace().filter(|word| is_joined(word)).collect();
        if joined.is_empty() { vec![clause] } else { joined }
    });
    let read = |(index, step): (usize, &str)| {
        let numbers =
            step.split(|c: char| !c.is_ascii_digit()).filter(|word| !word.is_empty()).take(4);
        match numbers.map(str::parse).collect::<Result<Vec<Piece>, _>>().as_deref() {
            Ok(&[from, to]) => Ok((None, from.into(), to.into())),
            Ok(&[piece, from, to]) => Ok((Some(piece), from.into(), to.into())),
            _ => Err(Fault::at(
                index,
                format_args!(
                    "{} is not a move such as \"piece 2 from 1 to 0\"",
                    words::quoted(step)
                ),
            )),
        }
    };
    moves.filter(|step| *step != "0").enumerate().map(read).collect()
}

/// Each move is as `solve` prints it: `A moves right pulling 2`, `B reverses`, `points to siding`.
pub fn shunting(text: &str) -> Result<Vec<shunting::Move>, Fault> {
    let read = |step: &str| {
        let words: Vec<_> = tokens(step).take(8).map(str::to_lowercase).collect();
        let has = |wanted: &str| words.iter().any(|word| word == wanted);
        let either = |a, b| (has(a) != has(b)).then(|| has(a));
        if has("points") {
            return Some(shunting::Move::Points {
                to: if either("line", "siding")? { Route::Line } else { Route::Siding },
            });
        }
        let engine = if either("a", "b")? { Engine::A } else { Engine::B };
        if has("reverse") || has("reverses") {
            return Some(shunting::Move::Reverse { engine });
        }
        let direction = if either("left", "right")? { Side::Left } else { Side::Right };
        let count = words.last().filter(|word| word.starts_with(char::is_numeric));
        Some(shunting::Move::Drive {
            engine,
            direction,
            pull: count.map_or(Some(0), |count| count.parse().ok())?,
        })
    };
    let unknown = |index, step| {
        let forms = "\"A moves right pulling 2\", \"B reverses\" or \"points to siding\"";
        Fault::at(index, format_args!("{} is not a move such as {forms}", words::quoted(step)))
    };
    clauses(text)
        .enumerate()
        .map(|(index, step)| read(step).ok_or_else(|| unknown(index, step)))
        .collect()
}

/// Cuts a file into one answer for each of `count` puzzles, as far as it has them.
pub fn split(file: &str, count: usize) -> Vec<String> {
    let json: Result<Vec<Value>, _> =
        serde_json::Deserializer::from_str(file).into_iter().collect();
    match json.as_deref() {
        Ok([Value::Array(answers)]) if count > 1 => return answers.iter().map(to_text).collect(),
        Ok(answers @ [Value::Array(_) | Value::Object(_) | Value::String(_), ..])
            if count > 1 || answers.len() == 1 =>
        {
            return answers.iter().map(to_text).collect();
        }
        _ if count == 1 => {
            return Vec::from_iter((!file.trim().is_empty()).then(|| file.to_owned()));
        }
        _ => {}
    }
    let file = file.replace("\r\n", "\n").replace('\r', "\n");
    let lines: Vec<_> =
        file.trim_end().lines().filter(|line| !line.trim_start().starts_with('#')).collect();
    let written: Vec<_> = lines.iter().copied().filter(|line| !line.trim().is_empty()).collect();
    let blocks: Vec<_> =
        lines.split(|line| line.trim().is_empty()).filter(|block| !block.is_empty()).collect();
    let rows: Vec<_> = written
        .iter()
        .copied()
        .filter(|line| line.chars().filter(char::is_ascii_digit).count() == 9)
        .collect();

    let ends_listing =
        |line: &&str| line.trim_start().starts_with("Puzzle was solved") || says_unsolvable(line);
    let answers: Vec<&[&str]> = if blocks.len() == count && lines.len() != count {
        blocks
    } else if written.iter().any(|line| line.trim_start().starts_with("Puzzle was solved")) {
        written.split_inclusive(ends_listing).collect()
    } else if lines.len() > count && rows.len() >= 9 && rows.len().is_multiple_of(9) {
        rows.chunks(9).collect()
    } else if lines.len() > count && blocks.len() > 1 {
        if written.len() <= count { written.chunks(1).collect() } else { blocks }
    } else {
        lines.chunks(1).collect()
    };
    answers.into_iter().map(|lines| lines.join("\n")).collect()
}
