//! An editor with one document, which speaks LSP to the daemon.

use serde_json::{Value, json};

use crate::support::*;

pub const URI: &str = "file:///puzzles.txt";

pub struct Editor {
    pub daemon: Daemon,
    pub text: String,
    pub version: u64,
    /// Every request and notification that the daemon has sent.
    pub heard: Vec<Value>,
    pub is_read_only: bool,
    /// The units that a character takes.
    width: fn(char) -> usize,
}

impl Editor {
    pub fn open(text: &str) -> Self {
        Self::open_with(text, &[], json!({}))
    }

    /// `more` is added to the params of `initialize`.
    pub fn open_with(text: &str, arguments: &[&str], more: Value) -> Self {
        let mut daemon = Daemon::start(arguments);
        let capabilities = json!({
            "workspace": { "applyEdit": true, "workspaceEdit": { "documentChanges": true } },
            "window": { "workDoneProgress": true },
        });
        let offer = daemon.call("initialize", with(json!({ "capabilities": capabilities }), more));
        let width = match offer["capabilities"]["positionEncoding"].as_str() {
            Some("utf-8") => char::len_utf8,
            Some("utf-32") => |_| 1,
            _ => char::len_utf16,
        };
        let mut editor = Self {
            daemon,
            text: text.into(),
            version: 1,
            heard: Vec::new(),
            is_read_only: false,
            width,
        };
        let document = json!({ "uri": URI, "languageId": "text", "version": 1, "text": text });
        editor.notify("textDocument/didOpen", json!({ "textDocument": document }));
        editor
    }

    pub fn notify(&mut self, method: &str, params: Value) {
        self.daemon.write(json!({ "jsonrpc": "2.0", "method": method, "params": params }));
    }

    /// Where some text first stands.
    pub fn place_of(&self, part: &str) -> Value {
        self.position(self.text.find(part).unwrap())
    }

    /// Types `new` over the first `old`.
    pub fn replace(&mut self, old: &str, new: &str) {
        let start = self.text.find(old).unwrap();
        let range =
            json!({ "start": self.position(start), "end": self.position(start + old.len()) });
        self.text = self.text.replacen(old, new, 1);
        self.send_change(json!({ "range": range, "text": new }));
    }

    /// The latest diagnostics for the present text, as `LINE:CHARACTER TEXT CODE` and their messages.
    pub fn diagnostics(&mut self) -> (Vec<String>, Vec<String>) {
        let version = self.version;
        let is_wanted = |message: &Value| {
            message["method"] == "textDocument/publishDiagnostics"
                && message["params"]["version"] == version
        };
        let heard = self.heard.iter().rfind(|message| is_wanted(message)).cloned();
        let published = heard.unwrap_or_else(|| self.until(is_wanted));
        let describe = |it: &Value| {
            let (start, marked) = (&it["range"]["start"], &self.text[self.bytes(&it["range"])]);
            let mark =
                format!("{}:{} {marked} {}", start["line"], start["character"], text(&it["code"]));
            (mark, text(&it["message"]).to_owned())
        };
        list(&published["params"]["diagnostics"]).iter().map(describe).unzip()
    }

    pub fn request(&mut self, method: &str, params: Value) -> Value {
        self.daemon.send(
            "request",
            method,
            with(json!({ "textDocument": { "uri": URI } }), params),
        );
        self.reply("request")["result"].take()
    }

    /// Runs a command where some text first stands, and gives its message.
    pub fn command(&mut self, name: &str, at: &str) -> String {
        let target = json!({ "uri": URI, "position": self.place_of(at) });
        self.start("command", name, target);
        text(&self.reply("command")["result"]["message"]).to_owned()
    }

    pub fn start(&mut self, id: &str, command: &str, target: Value) {
        let params = json!({ "command": format!("puzzled.{command}"), "arguments": [target] });
        self.daemon.send(id, "workspace/executeCommand", params);
    }

    pub fn reply(&mut self, id: &str) -> Value {
        self.until(|message| message["id"] == id)
    }

    /// Answers the daemon's requests until a message passes `test`.
    pub fn until(&mut self, test: impl Fn(&Value) -> bool) -> Value {
        loop {
            let message = self.daemon.receive();
            if let Some(method) = message["method"].as_str() {
                self.heard.push(message.clone());
                let result = match method {
                    "workspace/applyEdit" => {
                        json!({ "applied": self.apply(&message["params"]["edit"]) })
                    }
                    _ => Value::Null,
                };
                if let Some(id) = message.get("id") {
                    self.daemon.write(json!({ "jsonrpc": "2.0", "id": id, "result": result }));
                }
            }
            if test(&message) {
                return message;
            }
        }
    }

    fn apply(&mut self, edit: &Value) -> bool {
        let change = &edit["documentChanges"][0];
        if self.is_read_only || change["textDocument"]["version"] != self.version {
            return false;
        }
        for edit in list(&change["edits"]).iter().rev() {
            self.text.replace_range(self.bytes(&edit["range"]), text(&edit["newText"]));
        }
        self.send_change(json!({ "text": self.text }));
        true
    }

    fn send_change(&mut self, change: Value) {
        self.version += 1;
        let document = json!({ "uri": URI, "version": self.version });
        self.notify(
            "textDocument/didChange",
            json!({ "textDocument": document, "contentChanges": [change] }),
        );
    }

    fn position(&self, offset: usize) -> Value {
        let before = &self.text[..offset];
        let character: usize = before.rsplit('\n').next().unwrap().chars().map(self.width).sum();
        json!({ "line": before.matches('\n').count(), "character": character })
    }

    fn bytes(&self, range: &Value) -> std::ops::Range<usize> {
        let offset = |position: &Value| {
            let lines = self.text.split_inclusive('\n').take(number(&position["line"]) as usize);
            let mut offsets = lines.map(str::len).sum()..=self.text.len();
            offsets
                .find(|&it| self.text.is_char_boundary(it) && self.position(it) == *position)
                .unwrap()
        };
        offset(&range["start"])..offset(&range["end"])
    }
}
