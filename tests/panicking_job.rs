//! A panic in a job costs only that request. No input makes a real method panic, so this program
//! runs itself as a daemon with one that does.

use std::io::Write;
use std::process::{Command, ExitCode, Stdio};

use puzzled::internals::{Entry, Folder, METHODS, Resources, Tables, serve};
use serde_json::Value;

fn main() -> ExitCode {
    if std::env::var_os("AS_DAEMON").is_some() {
        let faulty = Entry { name: "faulty", run: |_, _, _, _| panic!("on purpose"), ..METHODS[0] };
        let resources = Resources::new(1, 1 << 28);
        let tables = Tables::new(Folder::new(None, 0), &resources.memory);
        let methods = Box::leak(Box::new([faulty, Entry { ..METHODS[0] }]));
        return serve(methods, resources, tables, true).unwrap().into();
    }
    let mut daemon = Command::new(std::env::current_exe().unwrap())
        .env("AS_DAEMON", "1")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let requests = r#"{"jsonrpc":"2.0","id":1,"method":"faulty"}
        {"jsonrpc":"2.0","id":2,"method":"solve","params":{"puzzle":"easy"}}"#;
    daemon.stdin.take().unwrap().write_all(requests.as_bytes()).unwrap();
    let output = daemon.wait_with_output().unwrap();

    let replies = serde_json::Deserializer::from_slice(&output.stdout).into_iter::<Value>();
    let replies: Vec<_> = replies.map(Result::unwrap).collect();
    assert_eq!(replies.len(), 2);
    assert_eq!(replies[0]["error"]["code"], -32603);
    assert!(replies[0]["error"]["message"].as_str().unwrap().contains("on purpose"));
    assert_eq!(replies[1]["result"]["status"], "solved", "the only worker lives on");
    assert!(output.status.success());
    println!("test a_panic_costs_only_its_request ... ok");
    ExitCode::SUCCESS
}
