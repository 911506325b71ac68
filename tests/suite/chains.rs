//! Replays every step of some ratings with a checker that shares nothing with the product.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::naive::{self, cell_index};
use crate::rating::RATED;
use crate::support::*;

/// A cell and a digit.
type Mark = (usize, u64);
type Marks = BTreeSet<Mark>;

fn mark(json: &Value) -> Mark {
    (cell_index(&json["cell"]), number(&json["digit"]))
}

fn units(cell: usize) -> [usize; 3] {
    [cell / 9, 9 + cell % 9, 18 + cell / 27 * 3 + cell % 9 / 3]
}

/// Whether two marks cannot both be right.
fn clash(a: Mark, b: Mark) -> bool {
    let share_a_unit = units(a.0).into_iter().zip(units(b.0)).any(|(one, other)| one == other);
    a != b && (a.0 == b.0 || a.1 == b.1 && share_a_unit)
}

/// The four sets with this mark in them of which one must be right.
fn groups(marks: &Marks, (cell, digit): Mark) -> Vec<Marks> {
    let in_unit = |unit| {
        marks.iter().copied().filter(|it| it.1 == digit && units(it.0).contains(&unit)).collect()
    };
    let in_cell = marks.iter().copied().filter(|it| it.0 == cell).collect();
    units(cell).into_iter().map(in_unit).chain([in_cell]).collect()
}

/// Whether `right` soon runs into a dead end by singles and by trying both sides of a pair, once
/// `gone` are gone. Each pattern that a chain may use is such a case.
fn fails(marks: &Marks, gone: &Marks, right: Mark, tries: u32) -> bool {
    let left: Marks = marks.difference(gone).copied().filter(|&it| !clash(it, right)).collect();
    let hit = marks.iter().filter(|it| clash(**it, right)).flat_map(|&it| groups(marks, it));
    let lost: Marks = marks.difference(&left).copied().collect();
    hit.into_iter().any(|group| match Vec::from_iter(group.intersection(&left))[..] {
        [] => true,
        [&only] => tries > 0 && only != right && fails(marks, &lost, only, tries - 1),
        _ => false,
    })
}

/// One assumption, and the marks that it makes right and wrong.
#[derive(Default)]
struct Branch {
    assumed: (Mark, bool),
    right: Marks,
    wrong: Marks,
}

impl Branch {
    fn has(&self, (mark, holds): (Mark, bool)) -> bool {
        if holds { &self.right } else { &self.wrong }.contains(&mark)
    }
}

fn replay(marks: &Marks, chain: &[Value]) -> Vec<Branch> {
    let mut branches = Vec::<Branch>::new();
    let mut first = 0;
    for (index, link) in chain.iter().enumerate() {
        let (own, holds) = (mark(link), link["holds"] == true);
        let from: Vec<_> = list(&link["from"]).iter().map(|it| number(it) as usize).collect();
        assert!(marks.contains(&own) && from.iter().all(|it| (first..index).contains(it)));
        let those = |holds: bool| -> Marks {
            from.iter()
                .filter(|&&it| chain[it]["holds"] == holds)
                .map(|&it| mark(&chain[it]))
                .collect()
        };
        if from.is_empty() {
            first = index;
            branches.push(Branch { assumed: (own, holds), ..Branch::default() });
        } else if holds {
            let is_all_that_is_left = |group: &Marks| group.difference(&those(false)).eq([&own]);
            assert!(groups(marks, own).iter().any(is_all_that_is_left), "{link}");
        } else if link["by"].is_string() {
            assert!(fails(marks, &those(false), own, 2), "{link}");
        } else {
            assert!(those(true).iter().any(|&right| clash(right, own)), "{link}");
        }
        let branch = branches.last_mut().unwrap();
        if holds { &mut branch.right } else { &mut branch.wrong }.insert(own);
    }
    branches
}

/// Whether the branches prove that a mark holds, or that it does not.
fn proves(marks: &Marks, branches: &[Branch], claim @ (own, holds): (Mark, bool)) -> bool {
    let cases: Marks = branches.iter().filter(|it| it.assumed.1).map(|it| it.assumed.0).collect();
    match branches {
        [only] if only.assumed == (own, !holds) => {
            let empties = |&wrong: &Mark| {
                groups(marks, wrong).iter().any(|group| group.is_subset(&only.wrong))
            };
            !only.right.is_disjoint(&only.wrong) || only.wrong.iter().any(empties)
        }
        // Its first mark is right, and in a cycle so are all that it made wrong; or it all holds.
        [Branch { assumed: (start, false), right, wrong }] if !holds => {
            let is_cycle =
                right.iter().any(|&end| clash(end, *start)) && right.len() == wrong.len();
            let sees = |some: &Marks| some.iter().any(|&it| clash(it, own));
            sees(right) && (clash(*start, own) || is_cycle && sees(wrong))
        }
        [one, other] if one.assumed.0 == other.assumed.0 => {
            one.assumed.1 != other.assumed.1 && one.has(claim) && other.has(claim)
        }
        _ => {
            groups(marks, branches[0].assumed.0).contains(&cases)
                && branches.iter().all(|it| it.has(claim))
        }
    }
}

#[test]
fn every_step_is_right_and_every_chain_proves_its_conclusion() {
    let mut seen = BTreeSet::new();
    for (grid, _) in RATED {
        let solution = naive::solutions(grid, 1).remove(0).into_bytes();
        let is_right = |(cell, digit): Mark| u64::from(solution[cell] - b'0') == digit;
        let place =
            |marks: &mut Marks, right: Mark| marks.retain(|&it| it != right && !clash(it, right));
        let mut marks: Marks =
            (0..81).flat_map(|cell| (1..=9).map(move |digit| (cell, digit))).collect();
        for (cell, digit) in
            grid.chars().enumerate().filter_map(|(cell, it)| Some((cell, it.to_digit(10)?)))
        {
            place(&mut marks, (cell, digit.into()));
        }
        for step in list(&call("rate", json!({ "puzzle": sudoku(grid), "steps": true }))["steps"]) {
            let claims: Vec<_> = match step.get("place") {
                Some(place) => vec![(mark(place), true)],
                None => list(&step["eliminate"]).iter().map(|it| (mark(it), false)).collect(),
            };
            let branches = step.get("chain").map(|chain| replay(&marks, list(chain)));
            for &claim in &claims {
                assert!(marks.contains(&claim.0) && is_right(claim.0) == claim.1, "{step}");
                assert!(branches.as_ref().is_none_or(|it| proves(&marks, it, claim)), "{step}");
            }
            for (own, holds) in claims {
                if holds { place(&mut marks, own) } else { _ = marks.remove(&own) }
            }
            seen.extend(branches.map(|_| text(&step["technique"]).to_owned()));
        }
        assert!(marks.is_empty());
    }
    let all = "cycle dynamic-chain dynamic-chain-plus forcing-chain multiple-chain nishio x-chain x-cycle y-cycle";
    assert_eq!(Vec::from_iter(seen).join(" "), all);
}
