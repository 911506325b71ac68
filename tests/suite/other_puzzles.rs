//! Graphs and shunting.

use proptest::prelude::*;
use serde_json::{Value, json};

use crate::naive;
use crate::support::*;
use crate::tiles::goal_and_board;

fn assert_optimal(puzzle: Value, length: u64) {
    let result = solve(puzzle.clone(), json!({}));
    assert_eq!((number(&result["length"]), &result["optimal"]), (length, &json!(true)));
    let verdict = call(
        "verify",
        json!({ "puzzle": puzzle, "answer": result["moves"], "optimalLength": length }),
    );
    assert_eq!(
        (&verdict["correct"], number(&verdict["length"])),
        (&json!(true), length),
        "{verdict}"
    );
}

#[test]
fn dudeneys_puzzles_have_their_published_lengths() {
    assert_optimal(json!("trench"), 28);
    let trench = call("parse", json!({ "text": "[\"trench\"]" }))["puzzles"][0].clone();
    assert_optimal(with(trench, json!({ "metric": "step" })), 75);
    assert_optimal(json!("shunting"), 14);
}

#[test]
fn shunting_keeps_its_rules() {
    let small = json!({ "kind": "shunting", "left": 6, "right": 4, "leftCars": 1, "rightCars": 1 });
    assert_optimal(small.clone(), 8);
    assert_eq!(solve(small.clone(), json!({ "algorithm": "ucs" }))["length"], 8);
    let path = solve(small.clone(), json!({ "path": true }))["path"].clone();
    assert_eq!(path[0], "a1 A . . . . [.] . . B b1");
    let last = text(list(&path).last().unwrap()).replace(" [.]", "");
    assert!(last.find("B b1").unwrap() < last.find("a1 A").unwrap());

    let first_fault = |answer: &str| {
        call("verify", json!({ "puzzle": small, "answer": answer, "optimalLength": 8 }))["problem"]
            ["move"]
            .clone()
    };
    assert_eq!(first_fault("A moves right pulling 2"), 1, "it has one car");
    assert_eq!(
        first_fault(&format!("{}points to siding", "A moves right; ".repeat(4))),
        5,
        "the junction is taken"
    );
    assert_eq!(first_fault(&"A moves right; ".repeat(7)), 7, "it cannot push the other engine");
    let cramped =
        json!({ "kind": "shunting", "left": 2, "right": 2, "leftCars": 1, "rightCars": 1 });
    assert_eq!(solve(cramped, json!({}))["status"], "unsolvable");
}

#[test]
fn auto_solves_a_roomy_graph_at_once() {
    let edges: Vec<_> = (0..64)
        .flat_map(|cell| [[cell, cell + 1], [cell, cell + 8]])
        .filter(|&[a, b]| b < 64 && (b - a == 8 || b % 8 > 0))
        .collect();
    let (pieces, empty) = ([1, 2, 3, 4, 5, 6], [0; 58]);
    let (start, goal) = ([&pieces[..], &empty].concat(), [&empty[..], &pieces].concat());
    let graph = json!({ "kind": "graph", "edges": edges, "start": start, "goal": goal });
    assert_eq!(solve(graph, json!({ "limits": { "nodes": 10_000 } }))["length"], 6 * (7 + 2));
}

#[test]
fn an_impossible_graph_is_unsolvable() {
    for edges in [json!([[0, 1], [1, 2]]), json!([[1, 2]])] {
        let result = solve(
            json!({ "kind": "graph", "edges": edges, "start": [1, 2, 0], "goal": [2, 1, 0] }),
            json!({}),
        );
        assert!(result["status"] == "unsolvable" && result["reason"].is_string());
    }
}

proptest! {
    #![proptest_config(seeded(30))]

    #[test]
    fn a_board_written_as_a_graph_has_the_same_distance((goal, board) in goal_and_board(Just((2, 3))), metric in "step|slide") {
        let edges = [[0, 1], [1, 2], [3, 4], [4, 5], [0, 3], [1, 4], [2, 5]];
        let graph = json!({ "kind": "graph", "edges": edges, "start": board.concat(), "goal": goal.concat(), "metric": metric });
        let distance = naive::distances(&goal).get(&board).copied();
        for algorithm in ["auto", "bfs", "astar"] {
            prop_assert_eq!(solve(graph.clone(), json!({ "algorithm": algorithm }))["length"].as_u64(), distance);
        }
    }
}
