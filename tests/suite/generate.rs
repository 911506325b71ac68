//! Generated puzzles are what was asked for.

use std::collections::HashSet;

use serde_json::{Value, json};

use crate::naive;
use crate::support::*;

fn generate(params: Value) -> Vec<Value> {
    let puzzles = list(&call("generate", with(json!({ "seed": 5 }), params))["puzzles"]).to_vec();
    let distinct: HashSet<_> = puzzles
        .iter()
        .map(|puzzle| (puzzle["grid"].to_string(), puzzle["board"].to_string()))
        .collect();
    assert_eq!(distinct.len(), puzzles.len());
    assert!((1..).zip(&puzzles).all(|(number, puzzle)| puzzle["name"] == format!("S{number}")));
    puzzles
}

#[test]
fn boards_follow_their_recipe() {
    let distances = naive::distances(&naive::blank_last(2, 4));
    let distances_of = |params| -> Vec<_> {
        let boards = generate(with(json!({ "kind": "tiles", "size": "2x4", "count": 12 }), params));
        assert_eq!(boards.len(), 12);
        boards.iter().map(|puzzle| distances.get(&naive::rows(&puzzle["board"])).copied()).collect()
    };
    assert_eq!(distances_of(json!({ "depth": 17 })), [Some(17); 12]);
    assert_eq!(distances_of(json!({ "solvable": false })), [None; 12]);
    assert!(distances_of(json!({})).iter().all(Option::is_some));
    assert!(
        distances_of(json!({ "shuffle": 12 }))
            .iter()
            .all(|distance| matches!(distance, Some(2 | 4 | 6 | 8 | 10 | 12)))
    );
}

#[test]
fn a_whole_small_space_can_be_asked_for() {
    assert_eq!(generate(json!({ "kind": "tiles", "size": "2x3", "count": 360 })).len(), 360);
    assert_eq!(
        generate(json!({ "kind": "tiles", "size": "3x3", "depth": 31, "count": 2 })).len(),
        2
    );
}

#[test]
fn a_depth_is_exact_on_large_spaces_too() {
    for puzzle in generate(json!({ "kind": "tiles", "depth": 34, "count": 3 })) {
        assert_eq!(solve(puzzle, json!({ "algorithm": "idastar" }))["length"], 34);
    }
}

#[test]
fn sudokus_have_one_solution_their_rating_and_their_symmetry() {
    type Image = fn(usize, usize) -> (usize, usize);
    let cases: [(&str, &str, Image); 4] = [
        ("easy", "rotate90", |row, column| (column, 8 - row)),
        ("medium", "mirror", |row, column| (row, 8 - column)),
        ("difficult", "rotate180", |row, column| (8 - row, 8 - column)),
        ("evil", "diagonal", |row, column| (column, row)),
    ];
    for (difficulty, symmetry, image) in cases {
        let puzzles = generate(
            json!({ "kind": "sudoku", "difficulty": difficulty, "symmetry": symmetry, "count": 4 }),
        );
        assert_eq!(puzzles.len(), 4);
        for puzzle in puzzles {
            let grid = text(&puzzle["grid"]);
            let is_empty =
                |(row, column): (usize, usize)| grid.as_bytes()[9 * row + column] == b'.';
            assert!(
                (0..81)
                    .all(|cell| is_empty((cell / 9, cell % 9))
                        == is_empty(image(cell / 9, cell % 9)))
            );
            assert_eq!(naive::solutions(grid, 2).len(), 1);
            assert_eq!(call("inspect", json!({ "puzzle": puzzle }))["difficulty"], difficulty);
        }
    }
}

#[test]
fn a_seed_gives_the_same_puzzles_at_any_count_and_worker_count() {
    for kind in ["sudoku", "tiles"] {
        let make = |count, workers| {
            run(
                &["generate", kind, "--seed", "9", "-f", "line", "-n", count, "--workers", workers],
                "",
            )
            .stdout
        };
        let (few, many) = (make("3", "1"), make("200", "3"));
        assert!(few.lines().count() >= 3 && many.starts_with(&few));
    }
}

#[test]
fn a_deep_board_with_no_tables_is_as_far_as_its_manhattan_distance() {
    let made = call(
        "generate",
        json!({ "kind": "tiles", "size": "10x10", "depth": 200, "count": 3, "seed": 1 }),
    );
    assert_eq!(list(&made["puzzles"]).len(), 3);
    for puzzle in list(&made["puzzles"]) {
        let tiles = naive::rows(&puzzle["board"]).concat().into_iter().map(usize::from).enumerate();
        let steps = |(cell, tile): (usize, usize)| {
            (cell / 10).abs_diff((tile - 1) / 10) + (cell % 10).abs_diff((tile - 1) % 10)
        };
        assert_eq!(tiles.filter(|&(_, tile)| tile > 0).map(steps).sum::<usize>(), 200);
    }
}
