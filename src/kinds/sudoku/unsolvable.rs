//! Why a Sudoku has no solution, as far as one rule can tell.

use super::Digits;
use super::general::General;
use super::general::faults::cells_of;
use super::network::Reasoner;
use super::rules::Constraint;
use super::solution::Extras;
use crate::job::Budget;
use crate::words;

/// Further clashes are only listed as cells.
const MOST_NAMED: usize = 30;

#[cold]
pub fn why(puzzle: &General, budget: &Budget) -> Extras {
    let (reason, cells) = explain(puzzle, budget);
    let conflicts = (!cells.is_empty()).then(|| puzzle.layout.squares(cells));
    Extras { reason: Some(reason), conflicts, ..Extras::default() }
}

/// A sentence, and the cells at fault if they are known.
fn explain(puzzle: &General, budget: &Budget) -> (String, Vec<usize>) {
    let mut breaches = puzzle.breaches(&puzzle.givens);
    if !breaches.is_empty() {
        breaches.sort_by_key(|breach| breach.cells[0]);
        let messages = breaches.iter().take(MOST_NAMED).map(|breach| &breach.message);
        return (
            format!("the givens clash: {}", words::list(messages, "and")),
            cells_of(&breaches),
        );
    }
    let domains = puzzle.domains();
    if let Some(cell) = domains.iter().position(|digits| digits.is_empty()) {
        let all = if puzzle.side() == 9 && puzzle.candidates.is_empty() {
            "all nine"
        } else {
            "all of its digits"
        };
        let square = puzzle.layout.square(cell);
        let reason = format!(
            "{square} can hold no digit: its row, column and box have {all}; check the givens there"
        );
        return (reason, Vec::new());
    }
    let anything = vec![puzzle.layout.digits(); domains.len()];
    for (candidates, cause) in [(&anything, "is impossible"), (&domains, "does not fit the givens")]
    {
        let mut constraints = puzzle.constraints.iter();
        if let Some(broken) = constraints.find(|it| fails_alone(puzzle, it, candidates, budget)) {
            let (name, demand) = (broken.name(&puzzle.layout), broken.demand());
            return (format!("{name} {cause}: it cannot be that {demand}"), broken.cells.clone());
        }
    }
    let suspect = if puzzle.constraints.is_empty() { "given" } else { "given or constraint" };
    let reason = format!(
        "no givens clash, but no way to fill the grid keeps the rules; check for a miscopied {suspect}"
    );
    (reason, Vec::new())
}

/// After a stop it is not known to.
fn fails_alone(
    puzzle: &General,
    constraint: &Constraint,
    candidates: &[Digits],
    budget: &Budget,
) -> bool {
    puzzle
        .network_of_one(constraint, budget)
        .is_ok_and(|network| matches!(Reasoner::new(&network).narrow(candidates, budget), Ok(None)))
}
