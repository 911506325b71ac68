//! A seeded stream of mixed requests, cancels, limits, priorities and bad lines.
//!
//! The long form: `SOAK_REQUESTS=1000000 cargo test --release soak -- --nocapture`.
//! `SOAK_SEED` picks another stream.

use std::collections::HashMap;

use puzzled::internals::Random;
use serde_json::{Value, json};

use crate::naive::{self, Rows};
use crate::support::*;

/// The most requests that are in flight at once.
const WINDOW: usize = 200;

/// What a request must give, if it runs to its end.
enum Expected {
    Solution(String),
    Board(Rows),
    Member(&'static str, Value),
    Stopped,
    Error(i64),
}

struct Soak {
    random: Random,
    grids: Vec<(String, String)>,
    boards: Vec<Rows>,
    distances: HashMap<Rows, u64>,
    /// By id: what to expect, and whether a limit or a cancel may stop it.
    pending: HashMap<u64, (Expected, bool)>,
    bad_lines: usize,
}

impl Soak {
    fn new(seed: u64) -> Self {
        let made = call("generate", json!({ "kind": "sudoku", "count": 20, "seed": seed }));
        let grids = list(&made["puzzles"]).iter().map(|puzzle| text(&puzzle["grid"]));
        let distances = naive::distances(&naive::blank_last(2, 4));
        let mut boards: Vec<_> = distances.keys().cloned().collect();
        boards.sort();
        let grids =
            grids.map(|grid| (grid.to_owned(), naive::solutions(grid, 1).remove(0))).collect();
        Self {
            random: Random::new(seed),
            grids,
            boards,
            distances,
            pending: HashMap::new(),
            bad_lines: 0,
        }
    }

    fn job(&mut self) -> (&'static str, Value, Expected) {
        let (grid, solution) = self.grids[self.random.below(self.grids.len())].clone();
        let rows = self.boards[self.random.below(self.boards.len())].clone();
        let (board, distance) = (tiles(json!(rows), "blank-last"), json!(self.distances[&rows]));
        match self.random.below(100) {
            ..3 => (
                "rate",
                json!({ "puzzle": sudoku(grid) }),
                Expected::Member("/atLeast", json!(false)),
            ),
            3..6 => {
                let cage = json!({ "type": "cage", "cells": ["r1c1"], "value": solution.as_bytes()[0] - b'0' });
                (
                    "solve",
                    json!({ "puzzle": with(sudoku(grid), json!({ "constraints": [cage] })) }),
                    Expected::Solution(solution),
                )
            }
            6..8 => (
                "hint",
                json!({ "puzzle": sudoku(grid), "single": true }),
                Expected::Member("/mistakes", json!([])),
            ),
            8..35 => ("solve", json!({ "puzzle": sudoku(grid) }), Expected::Solution(solution)),
            35..42 => (
                "solve",
                json!({ "puzzle": sudoku(grid), "algorithm": "B+FC+H" }),
                Expected::Solution(solution),
            ),
            42..62 => ("solve", json!({ "puzzle": board }), Expected::Board(rows)),
            62..66 => {
                ("solve", json!({ "puzzle": board, "algorithm": "astar" }), Expected::Board(rows))
            }
            66..72 => (
                "solveAll",
                json!({ "text": format!("{grid}\n{grid}") }),
                Expected::Member("/results/1/solution", json!(solution)),
            ),
            72..78 => (
                "verify",
                json!({ "puzzle": sudoku(grid), "answer": solution }),
                Expected::Member("/correct", json!(true)),
            ),
            78..84 => {
                ("hint", json!({ "puzzle": board }), Expected::Member("/remaining", distance))
            }
            84..88 => {
                ("parse", json!({ "text": grid }), Expected::Member("/puzzles/0/grid", json!(grid)))
            }
            88..90 => (
                "inspect",
                json!({ "puzzle": sudoku(grid) }),
                Expected::Member("/unique", json!(true)),
            ),
            90..92 => {
                ("solve", with(long_run(), json!({ "limits": { "timeMs": 1 } })), Expected::Stopped)
            }
            92..96 => ("solve", json!({ "puzzle": sudoku(&grid[1..]) }), Expected::Error(-32602)),
            _ => ("nonsense", json!({}), Expected::Error(-32601)),
        }
    }

    fn send(&mut self, id: u64, daemon: &mut Daemon) {
        let (method, params, expected) = self.job();
        let mut params = with(
            params,
            json!({ "priority": self.random.below(3), "progress": self.random.below(8) == 0 }),
        );
        let is_limited =
            self.random.below(10) == 0 && method == "solve" && params.get("limits").is_none();
        if is_limited {
            params["limits"] = json!({ "nodes": self.random.below(200) });
        }
        daemon.send(id, method, params);
        self.pending.insert(id, (expected, is_limited));

        match self.random.below(40) {
            0 => {
                daemon.write("{\"jsonrpc\": oops");
                self.bad_lines += 1;
            }
            1..5 => {
                let target = id.saturating_sub(self.random.below(20) as u64);
                self.pending.entry(target).and_modify(|(_, may_stop)| *may_stop = true);
                daemon.write(json!({ "jsonrpc": "2.0", "method": "$/cancelRequest", "params": { "id": target } }));
            }
            _ => {}
        }
    }

    fn check(&mut self, message: &Value) {
        if message["method"] == "$/progress" {
            return assert!(
                self.pending.contains_key(&number(&message["params"]["token"])),
                "after its reply: {message}"
            );
        }
        let Some(id) = message["id"].as_u64() else {
            self.bad_lines -= 1;
            return assert_eq!(message["error"]["code"], -32700);
        };
        let (expected, may_stop) = self.pending.remove(&id).expect("a second reply");
        let result = &message["result"];
        let is_stopped = result["status"] == "cancelled" || result["status"] == "limit";
        let is_right = match expected {
            Expected::Error(code) => message["error"]["code"] == code,
            Expected::Stopped => is_stopped,
            _ if is_stopped => may_stop,
            Expected::Solution(solution) => result["solution"] == solution,
            Expected::Board(rows) => {
                result["length"] == self.distances[&rows]
                    && self.distances[&naive::replay(&rows, result)] == 0
            }
            Expected::Member(pointer, value) => result.pointer(pointer) == Some(&value),
        };
        assert!(is_right, "{message}");
    }
}

#[test]
fn every_request_gets_one_right_reply_and_memory_stays_level() {
    let setting = |name, usual| std::env::var(name).map_or(usual, |value| value.parse().unwrap());
    let (requests, mut soak) =
        (setting("SOAK_REQUESTS", 10_000), Soak::new(setting("SOAK_SEED", 1)));
    let mut daemon = Daemon::start(&["--memory", "256"]);
    #[cfg_attr(
        not(target_os = "linux"),
        expect(unused_mut, reason = "only Linux tells the memory")
    )]
    let mut megabytes = Vec::<u64>::new();
    for id in 1..=requests {
        soak.send(id, &mut daemon);
        while soak.pending.len() + soak.bad_lines > if id == requests { 0 } else { WINDOW } {
            soak.check(&daemon.receive());
        }
        #[cfg(target_os = "linux")]
        megabytes.extend(id.is_multiple_of(requests / 10).then(|| daemon.memory()));
    }
    println!("megabytes after each tenth: {megabytes:?}");
    assert!(
        megabytes.last().copied() <= megabytes.first().map(|first| first + 16),
        "{megabytes:?}"
    );
    let end = daemon.finish();
    assert_eq!((end.code, &*end.stdout, &*end.stderr), (0, "", ""));
}
