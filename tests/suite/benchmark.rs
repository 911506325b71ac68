//! Experiments and their reports.

use serde_json::{Value, json};

use crate::support::*;

#[test]
fn counters_do_not_depend_on_the_workers() {
    let counters = |workers| -> Vec<Value> {
        let ran = run(
            &["bench", "easy", "--runs", "6", "--seed", "2", "-f", "json", "--workers", workers],
            "",
        );
        list(&ran.messages()[0]["cells"])
            .iter()
            .map(|cell| json!([cell["solver"], cell["expanded"], cell["solution"]]))
            .collect()
    };
    let alone = counters("1");
    assert_eq!((alone.len(), &alone), (3, &counters("3")));
    assert!(alone[0][1]["sd"].as_f64() > Some(0.0), "each run has its own seed");
}

#[test]
fn the_tile_suites_have_their_boards_and_solvers() {
    let eight = call("benchmark", json!({ "suite": "eight", "seed": 1 }));
    for (cells, depth) in list(&eight["cells"]).chunks(3).zip([0, 2, 4, 8, 12, 16, 20, 24, 31]) {
        assert!(
            cells.iter().all(|cell| cell["length"] == depth && cell["maxFrontier"].is_object())
        );
        assert!(
            cells.is_sorted_by(
                |a, b| a["expanded"]["mean"].as_f64() >= b["expanded"]["mean"].as_f64()
            )
        );
    }
    assert_eq!(list(&eight["cells"]).len(), 27);

    let e15 = call("benchmark", json!({ "suite": "e15", "seed": 1, "format": "text" }));
    assert_eq!((list(&e15["cells"]).len(), text(&e15["cells"][23]["puzzle"])), (24, "S12"));
    let verdict = call(
        "verify",
        json!({ "puzzle": e15["puzzles"][11], "answer": e15["cells"][23]["moves"] }),
    );
    assert_eq!(verdict["optimal"], true);
    assert!(text(&e15["report"]).contains("astar misplaced"));
}

#[test]
fn stopped_runs_make_lower_bounds_and_a_cell_can_run_out_of_time() {
    let params = json!({ "puzzles": ["evil"], "solvers": [{ "algorithm": "B" }], "runs": 3, "seed": 1, "limits": { "nodes": 60 }, "format": "text" });
    let result = call("benchmark", params.clone());
    assert_eq!(
        (number(&result["cells"][0]["runs"]), number(&result["cells"][0]["solved"])),
        (3, 0)
    );
    assert!(text(&result["report"]).contains("≥ 60 ± 0 (0 of 3 solved)"), "{}", result["report"]);
    assert_eq!(call("benchmark", with(params, json!({ "cellTimeMs": 0 })))["cells"][0]["runs"], 1);
}

#[test]
fn a_cancel_keeps_the_finished_runs() {
    let mut daemon = Daemon::start(&[]);
    daemon.send(1, "benchmark", json!({ "progress": true }));
    daemon.await_progress(|value| value["cells"][0]["runs"].as_u64() > Some(0));
    daemon.send(2, "cancel", json!({ "id": 1 }));
    let result = &daemon.replies(2)[0]["result"];
    assert_eq!(result["status"], "cancelled");
    assert!(
        !list(&result["cells"]).is_empty()
            && list(&result["cells"]).iter().all(|cell| cell["runs"] == cell["solved"])
    );
}

#[test]
fn a_users_name_stays_text_in_every_report() {
    let puzzle = with(tiles("123456708", "blank-last"), json!({ "name": "=1|<b>\\x{_}\n\u{1b}&" }));
    let report = |format| {
        call("benchmark", json!({ "puzzles": [puzzle], "runs": 1, "format": format }))["report"]
            .clone()
    };
    let cases = [
        ("text", "=1|<b>\\x{_}  &"),
        ("csv", "\n'=1|<b>"),
        ("markdown", "| =1\\|&lt;b&gt;\\\\x{\\_}  &amp; |"),
        ("latex", "=1$|$$<$b$>$\\textbackslash{}x\\{\\_\\}  \\&"),
        ("svg", "=1|&lt;b&gt;\\x{_}  &amp;"),
    ];
    for (format, escaped) in cases {
        let report = report(format);
        assert!(
            text(&report).contains(escaped) && !text(&report).contains('\u{1b}'),
            "{format}: {}",
            text(&report)
        );
    }
}
