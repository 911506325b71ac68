//! Cutting a file into one answer for each puzzle.

use serde_json::Value;

use super::answer::{is_prose, says_unsolvable, to_text};
use super::row::is_cell_mark;

/// The answers to `count` puzzles, as far as `file` has them.
pub fn split(file: &str, count: usize) -> Vec<String> {
    if let Some(answers) = from_json(file, count) {
        return answers;
    }
    if count == 1 {
        return Vec::from_iter((!file.trim().is_empty()).then(|| file.to_owned()));
    }
    let file = file.replace("\r\n", "\n").replace('\r', "\n");
    let is_written = |line: &&str| !line.trim().is_empty();
    let lines: Vec<_> =
        file.trim_end().lines().filter(|line| !line.trim_start().starts_with('#')).collect();
    let written: Vec<_> = lines.iter().copied().filter(is_written).collect();
    let plain: Vec<_> = written.iter().copied().filter(|line| !is_prose(line)).collect();
    let is_row = |line: &&str| {
        line.contains(char::is_numeric)
            && (8..=10).contains(&line.chars().filter(|&c| is_cell_mark(c)).count())
    };
    let rows: Vec<_> = plain.iter().copied().filter(is_row).collect();
    let blocks: Vec<_> =
        lines.split(|line| !is_written(line)).filter(|block| !block.is_empty()).collect();

    let is_summary = |line: &&str| line.trim_start().starts_with("Puzzle was solved");
    let answers: Vec<&[&str]> = if written.iter().any(is_summary) {
        let listings: Vec<_> =
            written.split_inclusive(|line| is_summary(line) || says_unsolvable(line)).collect();
        let apart = blocks.iter().flat_map(|block| block.split_inclusive(is_summary));
        if listings.len() == count { listings } else { apart.collect() }
    } else {
        // The first reading that gives each puzzle an answer; failing that, the likeliest.
        let grids = if rows.len() % 9 == 0 { rows.chunks(9).collect() } else { Vec::new() };
        let [written, plain, lines] =
            [&written, &plain, &lines].map(|lines| lines.chunks(1).collect::<Vec<_>>());
        let likeliest = if plain.len() < count {
            &lines
        } else if !grids.is_empty() {
            &grids
        } else if blocks.len() > 1 {
            &blocks
        } else {
            &plain
        };
        let readings = [&written, &plain, &lines, &grids, &blocks];
        readings.into_iter().find(|reading| reading.len() == count).unwrap_or(likeliest).clone()
    };
    answers.into_iter().map(|lines| lines.join("\n")).collect()
}

fn from_json(file: &str, count: usize) -> Option<Vec<String>> {
    let values: Result<Vec<Value>, _> =
        serde_json::Deserializer::from_str(file).into_iter().collect();
    match values.as_deref() {
        Ok([Value::Array(answers)]) if count > 1 => Some(answers.iter().map(to_text).collect()),
        Ok(answers @ [Value::Array(_) | Value::Object(_) | Value::String(_), ..])
            if count > 1 || answers.len() == 1 =>
        {
            Some(answers.iter().map(to_text).collect())
        }
        // In JSON Lines, a broken record costs only itself.
        Err(_)
            if count > 1
                && serde_json::from_str::<Value>(file.lines().next()?)
                    .is_ok_and(|first| first.is_object()) =>
        {
            let read = |line: &str| {
                serde_json::from_str(line)
                    .map_or_else(|_| line.to_owned(), |answer| to_text(&answer))
            };
            Some(file.lines().filter(|line| !line.trim().is_empty()).map(read).collect())
        }
        _ => None,
    }
}
