//! Tables: earned, shared, saved, and never trusted.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::support::*;

/// It needs the 6-6-3 tables, which are saved, and nothing larger.
fn needing_tables() -> Value {
    json!({ "puzzle": tiles("14 1 9 6/4 8 12 5/7 2 3 0/10 11 13 15", "blank-first"), "heuristic": "pdb" })
}

/// Solves it in a new daemon, and gives the counters and the log.
fn solve_in(cache: &Path, arguments: &[&str]) -> (Value, String) {
    let ran = run_in(cache, arguments, request(1, "solve", needing_tables()).to_string());
    let result = &ran.messages()[0]["result"];
    assert_eq!(result["length"], 45);
    (result["stats"]["generated"].clone(), ran.stderr)
}

/// Of the 6-6-3 tables: one for both patterns of six, which are mirror images; the three; the moves.
const FILES: usize = 3;

fn files(cache: &Path) -> Vec<PathBuf> {
    let mut files: Vec<_> =
        fs::read_dir(cache).unwrap().map(|entry| entry.unwrap().path()).collect();
    files.sort();
    files
}

#[test]
fn an_easy_board_writes_nothing() {
    let cache = TempDir::new().unwrap();
    let board = call("generate", json!({ "kind": "tiles", "depth": 20, "seed": 1 }))["puzzles"][0]
        .to_string();
    assert!(run_in(cache.path(), &["solve", "-f", "line"], board).stdout.starts_with("20 "));
    assert_eq!(files(cache.path()), Vec::<PathBuf>::new());
}

#[test]
fn damaged_truncated_and_outdated_files_are_rebuilt() {
    let cache = TempDir::new().unwrap();
    let (generated, log) = solve_in(cache.path(), &[]);
    assert_eq!((solve_in(cache.path(), &[]), &*log), ((generated.clone(), String::new()), ""));

    let paths = files(cache.path());
    let whole: Vec<_> = paths.iter().map(|path| fs::read(path).unwrap()).collect();
    let harms: [fn(&mut Vec<u8>); 4] = [
        |file| file[8] += 1,
        |file| file[99] ^= 4,
        |file| file.truncate(500),
        |file| file[24..].fill(0),
    ];
    assert_eq!(paths.len(), FILES);
    for harm in harms {
        for (path, mut file) in paths.iter().zip(whole.clone()) {
            harm(&mut file);
            fs::write(path, file).unwrap();
        }
        let (again, log) = solve_in(cache.path(), &[]);
        assert_eq!((&again, log.matches("rebuilding").count()), (&generated, FILES), "{log}");
        assert!(paths.iter().zip(&whole).all(|(path, file)| fs::read(path).unwrap() == *file));
    }

    // What a daemon killed in mid-write leaves behind.
    fs::write(cache.path().join("tiles-4x4-x.table-part"), b"half").unwrap();
    assert_eq!(run_in(cache.path(), &["tables", "list"], "").stdout.lines().count(), FILES);
    assert_eq!(run_in(cache.path(), &["tables", "clear"], "").code, 0);
    assert_eq!(files(cache.path()), Vec::<PathBuf>::new());
}

#[test]
fn two_daemons_share_a_folder() {
    let cache = TempDir::new().unwrap();
    std::thread::scope(|scope| {
        let both = [(); 2].map(|()| scope.spawn(|| solve_in(cache.path(), &[])));
        assert!(both.into_iter().all(|daemon| daemon.join().unwrap().1.is_empty()));
    });
    assert_eq!((files(cache.path()).len(), &*solve_in(cache.path(), &[]).1), (FILES, ""));
}

#[test]
fn an_unwritable_folder_costs_one_warning() {
    let not_a_folder = tempfile::NamedTempFile::new().unwrap();
    let (_, log) = solve_in(&not_a_folder.path().join("cache"), &[]);
    assert_eq!(log.matches("tables stay in memory").count(), 1, "{log}");

    let cache = TempDir::new().unwrap();
    assert_eq!(solve_in(cache.path(), &["--cache-mb", "0"]).1, "");
    assert_eq!(files(cache.path()), Vec::<PathBuf>::new());
}

#[cfg(unix)]
#[test]
fn a_write_that_fails_half_way_leaves_no_file() {
    let cache = TempDir::new().unwrap();
    let request = request(1, "solve", needing_tables());
    let script = format!("ulimit -f 200; echo '{request}' | $PUZZLED_TEST_RUNNER \"$0\"");
    let mut shell = std::process::Command::new("sh");
    let output = shell
        .args(["-c", &script, env!("CARGO_BIN_EXE_puzzled")])
        .env("PUZZLED_CACHE_DIR", cache.path())
        .output()
        .unwrap();
    assert!(String::from_utf8_lossy(&output.stdout).contains("\"length\":45"));
    assert!(String::from_utf8_lossy(&output.stderr).contains("tables stay in memory"));
    assert!(files(cache.path()).iter().all(|file| file.extension().unwrap() == "table"));
}

#[test]
fn little_memory_means_smaller_tables() {
    for memory in ["1", "20"] {
        let ran = run(
            &[
                "solve",
                "2 11 15 5/13 4 6 7/12 8 10 1/9 3 14 0",
                "-g",
                "blank-first",
                "-f",
                "line",
                "--memory",
                memory,
                "--nodes",
                "3000000",
            ],
            "",
        );
        assert!(
            !ran.stderr.contains("memory") && ran.stdout.starts_with(char::is_numeric),
            "{}",
            ran.stderr
        );
    }
    assert!(
        run(&["solve", KORF_1, "-g", "blank-first", "-f", "line", "--memory", "20"], "")
            .stdout
            .starts_with("57 ")
    );
}

#[test]
fn cancelling_one_job_during_a_build_does_not_fail_the_other() {
    let mut daemon = Daemon::start(&["--workers", "2"]);
    let board =
        tiles("1 2 3 4 5/6 7 8 9 10/11 12 13 14 15/16 17 18 19 20/21 22 0 23 24", "blank-last");
    let job = json!({ "puzzle": board, "heuristic": "pdb", "progress": { "intervalMs": 10 } });
    daemon.send(1, "solve", job.clone());
    daemon.send(2, "solve", job);
    daemon.await_progress(|value| value["phase"] == "tables");
    daemon.write(json!({ "jsonrpc": "2.0", "method": "cancel", "params": { "id": 1 } }));
    let replies = daemon.replies(2);
    assert_eq!(
        (&replies[0]["result"]["status"], &replies[1]["result"]["length"]),
        (&json!("cancelled"), &json!(2))
    );
    assert_eq!(list(&daemon.call("status", json!({}))["tables"]).len(), 1);
}
