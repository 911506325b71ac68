//! What one line is, as far as it can be told without its neighbours.

use super::row::{self, Cell, Row, Word};
use super::{Found, Hints, LONGEST_NAME, boards, grids};
use crate::puzzle::{GoalSpec, Kind};
use crate::sudoku::{self, GridError};
use crate::tiles::{Goal, Shape};
use crate::words;

/// These start with the mark of a comment, but must not be skipped as one.
const SPREADSHEET_ERRORS: [&str; 7] =
    ["#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!"];

pub enum Line {
    /// A comment or a rule, which does not even end a run of rows.
    Ignored,
    Gap,
    /// Prose, and the name that it gives the next puzzle.
    Title(Option<Box<str>>),
    Section {
        is_puzzle: bool,
    },
    Goal(GoalSpec),
    Size(Shape),
    Fault(String),
    Puzzles(Vec<OneLine>),
    Row(Row),
}

/// A puzzle that is all on one line.
pub struct OneLine {
    line: usize,
    name: Option<Box<str>>,
    cells: Vec<Cell>,
    form: Form,
}

enum Form {
    Sudoku,
    Board { row_lengths: Option<Vec<usize>>, goal: Option<Goal> },
}

impl OneLine {
    pub fn add_to(self, found: &mut Found) {
        let row = Row {
            line: self.line,
            cells: self.cells,
            spelt: None,
            is_hollow: false,
            fault: None,
            after_gap: false,
        };
        found.name = self.name.or(found.name.take());
        match self.form {
            Form::Sudoku => grids::add(&[row], found),
            Form::Board { row_lengths, goal } => {
                let own_goal = goal.map(GoalSpec::Settled).or(found.hints.goal.clone());
                let general_goal = std::mem::replace(&mut found.hints.goal, own_goal);
                match row_lengths {
                    Some(lengths) => {
                        let mut cells = row.cells.iter().copied();
                        let part = |length| Row {
                            cells: cells.by_ref().take(length).collect(),
                            ..row.clone()
                        };
                        boards::add_rows(&lengths.into_iter().map(part).collect::<Vec<_>>(), found);
                    }
                    None => boards::add_flat(&row, found),
                }
                found.hints.goal = general_goal;
            }
        }
    }
}

pub fn classify(text: &str, number: usize, hints: &Hints) -> Line {
    let trimmed = text.trim_matches(row::is_space);
    if let Some(error) =
        SPREADSHEET_ERRORS.iter().find(|&error| trimmed.contains('#') && trimmed.contains(error))
    {
        return Line::Fault(format!("a spreadsheet has left the error {error} in place of a cell"));
    }
    if let Some(comment) =
        ["#", "//", "%", "\"#"].iter().find_map(|mark| trimmed.strip_prefix(mark))
    {
        return directive(comment.trim_end_matches([',', ';', '\t', '"']));
    }
    let text = text.split('#').next().unwrap_or(text).split("//").next().unwrap_or(text);
    if let Some(line) = special(text, trimmed, number) {
        return line;
    }
    let Some(words) = row::split(text, Shape::MOST_CELLS + 8) else {
        return Line::Fault(format!(
            "this line has more cells than the largest board, {0}x{0}",
            Shape::LONGEST_SIDE
        ));
    };
    if let Some(line) = sudokus(&words, number) {
        return line;
    }
    if hints.kind != Some(Kind::Sudoku)
        && let Some(board) = board(&words, number, hints)
    {
        return Line::Puzzles(vec![board]);
    }

    match words.len() {
        0 => Line::Ignored,
        _ if is_title(&words) => Line::Title(title(trimmed)),
        _ => Line::Row(Row::new(number, &words)),
    }
}

/// Whether words are prose or a date, and not a row of cells with a slip in it.
fn is_title(words: &[Word]) -> bool {
    let written = || words.iter().filter(|word| !word.text.is_empty());
    let is_cells =
        |word: &Word| word.cell().is_some() || word.is_mostly_cells() && !is_date(word.text);
    let cells = written().filter(|word| is_cells(word)).count();
    let prose = written().count() - cells;
    let has_long_word = written().any(|word| !is_cells(word) && word.length() > 2);
    let has_slashes = written().any(|word| word.group > 0);

    // In a spreadsheet's row, one field of prose among numbers is a slip.
    let fields: Vec<_> = words.chunk_by(|a, b| a.field == b.field).collect();
    let prose_fields = fields.iter().filter(|field| !field.iter().all(is_cells)).count();
    let has_number_field = fields.iter().any(|field| matches!(field, [word] if word.cell().is_some_and(|cell| !cell.is_void && cell.value < 100)));
    if fields.len() >= 9 && prose_fields == 1 && has_number_field {
        return false;
    }
    prose > 0 && cells < prose * if has_long_word { 3 } else { 2 } || has_slashes && cells <= 6
}

/// A comment, which may set the goal, the size or the next name.
fn directive(comment: &str) -> Line {
    let Some((key, value)) = comment.split_once(':') else { return Line::Ignored };
    let value = value.trim_matches(row::is_space);
    match &*key.trim_matches(row::is_space).to_ascii_lowercase() {
        "goal" => value.parse().map_or_else(Line::Fault, Line::Goal),
        "size" => value.parse().map_or(Line::Ignored, Line::Size),
        "name" => Line::Title(Some(words::shortened(value, LONGEST_NAME).into())),
        _ => Line::Ignored,
    }
}

/// Lines that are told by their characters and not their words.
fn special(text: &str, trimmed: &str, number: usize) -> Option<Line> {
    // Eight tabs alone may be a Sudoku's empty row.
    if trimmed.is_empty() && text.matches('\t').count() != 8 {
        return Some(Line::Gap);
    }
    if let Some(name) = trimmed.strip_prefix('[').and_then(|rest| rest.strip_suffix(']'))
        && name.len() > 1
        && name.bytes().all(|byte| byte.is_ascii_alphabetic())
    {
        let is_progress = ["state", "pencilmarks", "solution"]
            .iter()
            .any(|known| name.eq_ignore_ascii_case(known));
        return Some(Line::Section { is_puzzle: !is_progress });
    }
    // Simple Sudoku logs the player's moves under the grid, as I001 or E450023.
    if trimmed.strip_prefix(['I', 'E']).is_some_and(|rest| {
        (3..=16).contains(&rest.len()) && rest.bytes().all(|b| b.is_ascii_digit())
    }) {
        return Some(Line::Ignored);
    }
    let is_line_art = |c: char| {
        "-+=*|_~:!.".contains(c) || row::is_space(c) || ('\u{2500}'..='\u{257f}').contains(&c)
    };
    if trimmed.chars().all(|c| is_line_art(c) || matches!(c, ',' | ';' | '"' | '\'')) {
        let count = |marks: &str| trimmed.chars().filter(|&c| marks.contains(c)).count();
        let strokes = trimmed.contains("--") || trimmed.contains("__") || trimmed.contains("**");
        if count("+=~─━═") > 0 || strokes && (count("-*_.") != 9 || count("-") % 9 != 0) {
            return Some(Line::Ignored);
        }
    }
    if let Some((rows, columns)) = trimmed.split_once(['x', 'X', '×'])
        && [rows, columns]
            .iter()
            .all(|side| side.len() <= 4 && side.parse().is_ok_and(|side: u32| side > 0))
        && rows == columns
    {
        return Some(Line::Title(None));
    }
    spaced_eight(text, number)
}

/// `724 5 6 831`: three groups of three, in which a space is the blank.
fn spaced_eight(text: &str, number: usize) -> Option<Line> {
    let mut digits: Vec<_> = text.chars().take(40).filter(|&c| !row::is_space(c)).collect();
    digits.sort_unstable();
    let groups: Vec<_> =
        text.split(row::is_space).filter(|group| !group.is_empty()).take(9).collect();
    if !digits.into_iter().eq('1'..='8')
        || !(3..=4).contains(&groups.len())
        || groups.iter().any(|g| g.len() > 3)
    {
        return None;
    }
    // Spaces at either end may be the blank or padding, so try each way to take eleven characters.
    let characters: Vec<_> = text.chars().take(40).collect();
    let windows = characters.windows(11).zip(0..).filter(|(window, _)| {
        window.iter().filter(|c| c.is_ascii_digit()).count() == 8
            && row::is_space(window[3])
            && row::is_space(window[7])
    });
    let mut cells = windows.map(|(window, start)| {
        let cell = |index: usize| Cell {
            value: window[index].to_digit(10).unwrap_or(0),
            character: start + index as u32,
            is_void: false,
        };
        [0, 1, 2, 4, 5, 6, 8, 9, 10].map(cell).to_vec()
    });
    let form = Form::Board { row_lengths: Some(vec![3; 3]), goal: None };
    Some(match cells.next() {
        Some(cells) => Line::Puzzles(vec![OneLine { line: number, name: None, cells, form }]),
        None => Line::Fault(format!(
            "{} is ambiguous: it has lost the space that marks its blank; write the blank as 0",
            words::quoted(text.trim())
        )),
    })
}

/// The 81-character grids on a line. A full one beside another is only its solution.
fn sudokus(words: &[Word], number: usize) -> Option<Line> {
    if let Some(word) = words.iter().find(|word| is_rounded_grid(word.text)) {
        let cause =
            "is a grid that a spreadsheet has rounded as a number; format the column as text";
        return Some(Line::Fault(format!("{} {cause}", words::quoted(word.text))));
    }
    let is_long = |word: &&Word| {
        word.text.len() >= 40 && word.is_mostly_cells() && !word.text.bytes().all(|b| b == b'-')
    };
    let first = words.iter().position(|word| is_long(&word));
    let Some(first) = first else { return nine_groups(words, number) };

    let mut grids = Vec::new();
    for word in words.iter().filter(is_long) {
        match (word.length(), (word.length() == 81).then(|| word.spelt())) {
            (_, Some(Ok(cells))) => grids.push(cells),
            _ if !grids.is_empty() => {}
            (729, _) => return Some(Line::Fault(grids::PENCIL_MARKS.into())),
            (_, Some(Err((index, found)))) => {
                return Some(Line::Fault(
                    GridError::Character { cell: sudoku::Cell::new(index), found }.to_string(),
                ));
            }
            (length, None) => return Some(Line::Fault(GridError::Length(length).to_string())),
        }
    }
    let is_open = |cells: &Vec<Cell>| cells.iter().any(|cell| cell.value == 0);
    if grids.iter().any(is_open) {
        grids.retain(is_open);
    } else {
        grids.truncate(1);
    }
    let name = label(&words[..first]);
    Some(Line::Puzzles(
        grids
            .into_iter()
            .map(|cells| OneLine { line: number, name: name.clone(), cells, form: Form::Sudoku })
            .collect(),
    ))
}

/// A Sudoku as nine words of nine characters, or 27 of three.
fn nine_groups(words: &[Word], number: usize) -> Option<Line> {
    let size = Some(words.len()).filter(|count| matches!(count, 9 | 27)).map(|count| 81 / count)?;
    let spelt = words.iter().map(|word| word.spelt().ok().filter(|cells| cells.len() == size));
    let cells = spelt.collect::<Option<Vec<_>>>()?.concat();
    // A row of a wide board, or of pencil marks, has few zeros or none.
    let puzzle = OneLine { line: number, name: None, cells, form: Form::Sudoku };
    (size == 9 && puzzle.cells.iter().any(|cell| cell.value == 0)
        || words.iter().any(|word| word.cell().is_none()))
    .then(|| Line::Puzzles(vec![puzzle]))
}

/// A board that shows it is whole: by marks between its rows, by a label, or by having a field
/// of a table to itself.
fn board(words: &[Word], number: usize, hints: &Hints) -> Option<OneLine> {
    let goal = words.iter().find_map(|word| Goal::named(word.text));
    let first_written = words.iter().position(|word| !word.text.is_empty())?;
    let is_cells =
        |word: &Word| !word.text.is_empty() && (word.cell().is_some() || word.spelt().is_ok());
    let same_field = |a: &Word, b: &Word| a.field == b.field && is_cells(a) == is_cells(b);
    let same_kind = |a: &Word, b: &Word| is_cells(a) == is_cells(b);
    let has_prose = words.iter().any(|word| !word.text.is_empty() && !is_cells(word));
    let has_others =
        |run: &[Word]| words.iter().filter(|word| !word.text.is_empty()).count() > run.len();

    let fields = words.chunk_by(same_field).filter(|run| has_others(run)).map(|run| (run, true));
    let runs = words.chunk_by(same_kind).map(|run| (run, has_prose));
    fields.chain(runs).filter(|(run, _)| is_cells(&run[0])).find_map(|(run, stands_apart)| {
        let (cells, row_lengths) = board_cells(run, stands_apart, hints)?;
        let before = words.iter().take_while(|word| word.character < run[0].character).count();
        let name = label(&words[first_written.min(before)..before]);
        Some(OneLine {
            line: number,
            name,
            cells,
            form: Form::Board { row_lengths, goal: goal.clone() },
        })
    })
}

/// The cells of a board in `run`, with its rows' lengths if they are marked.
fn board_cells(
    run: &[Word],
    stands_apart: bool,
    hints: &Hints,
) -> Option<(Vec<Cell>, Option<Vec<usize>>)> {
    let groups: Vec<_> = run.chunk_by(|a, b| a.group == b.group).collect();
    let is_spelt =
        groups.iter().all(|group| group.len() == 1 && group[0].length() == groups[0][0].length());
    let cells_of = |group: &[Word]| match group {
        [word] if is_spelt => word.spelt().ok(),
        _ => group.iter().map(Word::cell).collect(),
    };
    let mut rows = groups.into_iter().map(cells_of).collect::<Option<Vec<_>>>()?;
    let blanks = rows.iter().flatten().filter(|cell| cell.value == 0).count();
    let count = rows.iter().map(Vec::len).sum::<usize>();
    if rows.len() > 1 {
        // An index before the first row makes it one longer than the rest.
        let has_index = rows[0].len() == rows[1].len() + 1
            && rows[1..].iter().all(|row| row.len() == rows[1].len());
        if has_index && row::is_permutation(rows.iter().flatten().skip(1).map(|cell| cell.value)) {
            rows[0].remove(0);
        }
        let is_date = blanks == 0 && rows.iter().filter(|row| row.len() == 1).count() >= 2;
        return (!is_date).then(|| (rows.concat(), Some(rows.iter().map(Vec::len).collect())));
    }
    let is_whole = hints
        .size
        .map_or(count >= 9 && count.isqrt().pow(2) == count, |size| size.cells() == count);
    (stands_apart && is_whole && blanks == 1).then(|| (rows.concat(), None))
}

/// The words before a puzzle on its line, as its name.
fn label(words: &[Word]) -> Option<Box<str>> {
    let written: Vec<_> =
        words.iter().map(|word| word.text).filter(|text| !text.is_empty()).collect();
    (!written.is_empty()).then(|| words::shortened(&written.join(" "), LONGEST_NAME).into())
}

/// A short title with a number in it, such as `Grid 01`, names the next puzzle.
fn title(text: &str) -> Option<Box<str>> {
    let text = text.trim_end_matches([',', ';', '\t', ':']);
    let is_name = text.len() <= 20
        && text.ends_with(|c: char| c.is_ascii_digit())
        && !text.contains([',', ';', '\t', ':'])
        && text.matches(' ').count() < 2;
    is_name.then(|| text.into())
}

fn is_date(word: &str) -> bool {
    let shape = word.bytes().map(|byte| if byte.is_ascii_digit() { b'9' } else { byte });
    [b"9999-99-99", b"99.99.9999"].iter().any(|date| shape.clone().eq(date.iter().copied()))
}

/// `4.30021E+78`.
fn is_rounded_grid(word: &str) -> bool {
    let exponent = word
        .split_once("E+")
        .or_else(|| word.split_once("e+"))
        .map(|(_, exponent)| exponent.parse());
    matches!(exponent, Some(Ok(50..=80_u32))) && word.starts_with(|c: char| c.is_ascii_digit())
}
