//! The textbook searches on boards, against published counters and breadth-first search.

use proptest::prelude::*;
use serde_json::json;

use crate::naive;
use crate::support::*;
use crate::tiles::{goal_and_board, small_shapes};

const HEURISTICS: [&str; 5] = ["none", "misplaced", "manhattan", "linear-conflict", "pdb"];

#[test]
fn idastar_generates_korfs_count() {
    let twelfth = tiles("14 1 9 6/4 8 12 5/7 2 3 0/10 11 13 15", "blank-first");
    let result = solve(twelfth, json!({ "algorithm": "idastar", "order": "ULRD" }));
    assert_eq!((number(&result["length"]), number(&result["stats"]["generated"])), (45, 546_344));
}

#[test]
fn bfs_and_dfs_expand_a_public_autograders_counts() {
    for (algorithm, expanded) in [("bfs", 10), ("dfs", 181_437)] {
        let result =
            solve(tiles("1,2,5,3,4,0,6,7,8", "blank-first"), json!({ "algorithm": algorithm }));
        assert_eq!(
            (number(&result["stats"]["expanded"]), number(&result["length"])),
            (expanded, 3)
        );
    }
}

#[test]
fn heuristics_have_their_known_values() {
    let values = |board| call("inspect", json!({ "puzzle": tiles(board, "blank-last") }));
    let known = values("124306785")["heuristics"].clone();
    assert_eq!((number(&known["misplaced"]), number(&known["manhattan"])), (3, 8));
    // Counting conflicts pair by pair gives 28 here.
    let known = values("381654027");
    assert!(known["distance"] == 26 && number(&known["heuristics"]["linear-conflict"]) <= 26);
}

#[test]
fn equal_tiles_are_assigned_at_least_cost() {
    // Each 1 is nearest to the same goal cell, so summing nearest distances would give 3.
    let values =
        call("inspect", json!({ "puzzle": tiles("1 1 2 2 0/", "2 1 2 0 1/") }))["heuristics"]
            .clone();
    assert_eq!(values["manhattan"], (1 + 3) + (2 + 1));
}

#[test]
fn a_solved_board_expands_nothing() {
    for algorithm in ["bfs", "dfs", "ucs", "greedy", "astar", "idastar"] {
        let stats =
            solve(tiles("123456780", "blank-last"), json!({ "algorithm": algorithm }))["stats"]
                .clone();
        assert_eq!(
            (number(&stats["expanded"]), number(&stats["generated"])),
            (0, 1),
            "{algorithm}"
        );
    }
}

#[test]
fn a_trace_is_the_tree_of_the_first_expansions() {
    for algorithm in ["dfs", "astar", "idastar"] {
        let result = solve(
            tiles("867254301", "blank-last"),
            json!({ "algorithm": algorithm, "trace": 300 }),
        );
        let trace = list(&result["trace"]);
        assert_eq!(trace.len(), 300);
        for node in trace {
            let Some(parent) = node["parent"].as_u64().map(|index| &trace[index as usize]) else {
                assert_eq!(node["g"], 0);
                continue;
            };
            assert_eq!(
                naive::slid(&naive::rows(&parent["board"]), text(&node["move"])),
                Some(naive::rows(&node["board"]))
            );
            assert_eq!(number(&node["g"]), number(&parent["g"]) + 1);
        }
    }
}

#[test]
fn weighted_a_star_keeps_within_its_weight_and_claims_no_proof() {
    let result = solve(tiles(KORF_1, "blank-first"), json!({ "algorithm": "astar", "weight": 2 }));
    assert!((57..=114).contains(&number(&result["length"])) && result["optimal"] == false);
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn every_algorithm_agrees_with_breadth_first_search((goal, board) in goal_and_board(small_shapes())) {
        let distance = naive::distances(&goal).get(&board).copied();
        let has_tables = goal.len() > 1 && goal[0].len() > 1;
        let informed = HEURISTICS.iter().filter(|&&name| has_tables || name != "pdb").flat_map(|name| {
            [json!({ "heuristic": name }), json!({ "heuristic": name, "tieBreak": "fifo" })]
        });
        let others = ["bfs", "ucs", "idastar", "dfs", "greedy"].map(|name| json!({ "algorithm": name }));
        for options in informed.chain(others) {
            let result = solve(tiles(json!(board), json!(goal)), options.clone());
            prop_assert_eq!(result["status"] == "solved", distance.is_some());
            let Some(distance) = distance else { continue };
            prop_assert_eq!(&naive::replay(&board, &result), &goal);
            prop_assert!(number(&result["lowerBound"]) <= distance);
            let must_be_optimal = !["dfs", "greedy"].contains(&text(&result["algorithm"]));
            prop_assert!(result["optimal"] == true || !must_be_optimal, "{}", options);
            prop_assert!(result["optimal"] == false || result["length"] == distance, "{}", options);
        }
    }
}

#[test]
fn every_heuristic_is_admissible_and_consistent_on_whole_spaces() {
    for (goal, states) in [("1 2 3/4 5 6/7 8 0", 181_440), ("1 2 2/3 0 4/3 3 5", 30_240)] {
        for heuristic in &HEURISTICS[1..] {
            let audit = call("audit", json!({ "heuristic": heuristic, "goal": goal }));
            let verdict = (
                &audit["admissible"],
                &audit["consistent"],
                &audit["exhaustive"],
                number(&audit["states"]),
            );
            assert_eq!(
                verdict,
                (&json!(true), &json!(true), &json!(true), states),
                "{heuristic} for {goal}"
            );
        }
    }
}
