//! Reasoning along a chain of cells: simple colouring, and short forcing chains.

use super::{Effect, Finding, Marks, Pencil, needed_for, singles};
use crate::kinds::sudoku::{Cell, Cells, Digits, Unit};
use crate::words::list;

/// A forcing chain has at most this many placements after its assumption, picked from at most
/// this many tried.
const LONGEST_CHAIN: usize = 8;
const MOST_PLACEMENTS: usize = 24;
/// One this short is taken without looking for a shorter.
const SHORT_CHAIN: usize = 3;

/// Where a unit has two places for a digit, exactly one holds it. Such links split a group of
/// cells into two colours, of which one has the digit throughout.
pub fn colouring(pencil: &Pencil) -> Option<Finding> {
    Digits::NINE.iter().find_map(|digit| {
        let places = pencil.places(digit);
        let partners = |colour: Cells| {
            let links = colour.iter().flat_map(|cell| cell.units().map(|unit| (places & unit.cells()) - Cells::only(cell)));
            links.filter_map(Cells::single).collect::<Cells>()
        };
        let seen_by = |colour: Cells| colour.iter().fold(Cells::NONE, |seen, cell| seen | cell.peers());
        let mut uncoloured = places;
        while let Some(first) = uncoloured.first() {
            let mut colours = [Cells::only(first), partners(Cells::only(first))];
            while let grown = colours[0] | partners(colours[1]) && grown != colours[0] {
                colours = [grown, partners(grown)];
            }
            let group = colours[0] | colours[1];
            uncoloured = uncoloured - group;

            let clashing = colours.into_iter().find(|&colour| !(seen_by(colour) & colour).is_empty());
            let doomed = clashing.unwrap_or((seen_by(colours[0]) & seen_by(colours[1])) - group);
            let why = || {
                let [one, other] = colours.map(|colour| list(colour.iter(), "and"));
                let reason = if clashing.is_some() { "two cells of one set see each other" } else { "some cells see both sets" };
                format!("Units with two places for {digit} put it either in {one}, or in {other}; {reason}")
            };
            let digits = Digits::only(digit);
            if let Some(finding) = pencil.elimination(group, (doomed, digits), (Cells::ALL, digits), why) {
                return Some(finding);
            }
        }
        None
    })
}

/// Assuming a candidate leads, by singles alone, to a contradiction.
pub fn forcing(pencil: &Pencil) -> Option<Finding> {
    let mut quiet = pencil.clone();
    quiet.explains = false;
    let mut shortest: Option<Refutation> = None;
    for (cell, digit) in
        pencil.open().iter().flat_map(|cell| pencil.candidates(cell).iter().map(move |d| (cell, d)))
    {
        let longest = shortest.as_ref().map_or(LONGEST_CHAIN + 1, |known| known.chain.len());
        if longest <= SHORT_CHAIN {
            break;
        }
        shortest = refute(quiet.clone(), cell, digit)
            .filter(|found| found.chain.len() < longest)
            .or(shortest);
    }

    let Refutation { assumed: (cell, digit), chain, dead_end } = shortest?;
    let cells = chain.iter().map(|&(cell, _)| cell).chain([cell]).collect();
    let why = || {
        let steps: String =
            chain.iter().map(|(cell, digit)| format!(" then {cell} would be {digit},")).collect();
        let ending = match dead_end {
            DeadEnd::Cell(cell) => format!("{cell} would have no digit left"),
            DeadEnd::Digit(unit, digit) => format!("{unit} would have no place for {digit}"),
        };
        format!(
            "If {cell} were {digit},{steps} {}{ending}",
            if chain.is_empty() { "" } else { "and " }
        )
    };
    pencil.elimination(
        cells,
        (Cells::only(cell), Digits::only(digit)),
        (Cells::ALL, Digits::NINE),
        why,
    )
}

struct Refutation {
    assumed: (Cell, u8),
    chain: Vec<(Cell, u8)>,
    dead_end: DeadEnd,
}

#[derive(Clone, Copy)]
enum DeadEnd {
    Cell(Cell),
    Digit(Unit, u8),
}

fn refute(mut pencil: Pencil, cell: Cell, digit: u8) -> Option<Refutation> {
    pencil.apply(&Effect::Place(cell, digit));
    let mut steps = Vec::new();
    let dead_end = loop {
        if let Some(dead_end) = dead_end(&pencil) {
            break dead_end;
        }
        let single = singles::naked(&pencil).or_else(|| singles::hidden(&pencil));
        let single = single.filter(|_| steps.len() < MOST_PLACEMENTS)?;
        let removed = pencil.apply(&single.effect);
        steps.push((single, removed));
    };
    let missing = Marks::all_of(match dead_end {
        DeadEnd::Cell(cell) => (Cells::only(cell), Digits::NINE),
        DeadEnd::Digit(unit, digit) => (unit.cells(), Digits::only(digit)),
    });
    let placed = |single: Finding| match single.effect {
        Effect::Place(cell, digit) => Some((cell, digit)),
        Effect::Eliminate(_) => None,
    };
    let chain =
        needed_for(missing, steps, |single| single).into_iter().filter_map(placed).collect();
    Some(Refutation { assumed: (cell, digit), chain, dead_end })
}

fn dead_end(pencil: &Pencil) -> Option<DeadEnd> {
    let unmarked =
        Digits::NINE.iter().fold(pencil.open(), |cells, digit| cells - pencil.places(digit));
    unmarked.first().map(DeadEnd::Cell).or_else(|| {
        Unit::all().find_map(|unit| {
            let mut lacking = pencil.lacking[unit.index()].iter();
            lacking
                .find(|&digit| (pencil.places(digit) & unit.cells()).is_empty())
                .map(|digit| DeadEnd::Digit(unit, digit))
        })
    })
}
