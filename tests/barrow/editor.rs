//! A small editor that drives the real `barrow lsp` process.

use std::collections::VecDeque;
use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use serde_json::{Value, json};

const BARROW: &str = env!("CARGO_BIN_EXE_barrow");
pub(crate) const URI: &str = "file:///my%20games/caf%C3%A9.dungeon";

pub(crate) struct Editor {
    process: Child,
    stdin: Option<ChildStdin>,
    inbox: Receiver<Value>,
    /// Messages that came while another was awaited.
    early: VecDeque<Value>,
    requests: u64,
    pub(crate) offers: Value,
}

impl Editor {
    pub(crate) fn start() -> Self {
        Self::with(json!({"capabilities": {}}))
    }

    pub(crate) fn with(initialize: Value) -> Self {
        Self::launch(Command::new(BARROW).args(["lsp", "--stdio"]), initialize)
    }

    pub(crate) fn launch(command: &mut Command, initialize: Value) -> Self {
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut process = command.spawn().unwrap();
        let mut stdout = BufReader::new(process.stdout.take().unwrap());
        let (sender, inbox) = channel();
        std::thread::spawn(move || {
            while let Some(message) = read_message(&mut stdout) {
                let _ = sender.send(message);
            }
        });
        let stdin = process.stdin.take();
        let mut editor = Self {
            process,
            stdin,
            inbox,
            early: VecDeque::new(),
            requests: 0,
            offers: Value::Null,
        };
        editor.offers = editor.ask("initialize", initialize)["capabilities"].take();
        editor.tell("initialized", json!({}));
        editor
    }

    pub(crate) fn send_raw(&mut self, body: &str) {
        let message = format!("Content-Length: {}\r\n\r\n{body}", body.len());
        self.stdin.as_mut().unwrap().write_all(message.as_bytes()).unwrap();
    }

    pub(crate) fn tell(&mut self, method: &str, params: Value) {
        self.send_raw(&json!({"jsonrpc": "2.0", "method": method, "params": params}).to_string());
    }

    /// Sends a request without waiting, and returns its id.
    pub(crate) fn request(&mut self, method: &str, params: Value) -> u64 {
        self.requests += 1;
        let id = self.requests;
        self.send_raw(
            &json!({"jsonrpc": "2.0", "id": id, "method": method, "params": params}).to_string(),
        );
        id
    }

    pub(crate) fn reply_to(&mut self, id: u64) -> Value {
        self.wait(|message| message["id"] == id && message["method"].is_null())
    }

    pub(crate) fn reply(&mut self, method: &str, params: Value) -> Value {
        let id = self.request(method, params);
        self.reply_to(id)
    }

    #[track_caller]
    pub(crate) fn ask(&mut self, method: &str, params: Value) -> Value {
        let mut reply = self.reply(method, params);
        assert!(reply["error"].is_null(), "{reply}");
        reply["result"].take()
    }

    /// Asks about the open file, with more parameters.
    #[track_caller]
    pub(crate) fn about(&mut self, method: &str, mut params: Value) -> Value {
        params["textDocument"] = json!({"uri": URI});
        self.ask(&format!("textDocument/{method}"), params)
    }

    #[track_caller]
    pub(crate) fn at(&mut self, method: &str, line: usize, character: usize) -> Value {
        self.about(method, json!({"position": {"line": line, "character": character}}))
    }

    pub(crate) fn wait(&mut self, wanted: impl Fn(&Value) -> bool) -> Value {
        if let Some(position) = self.early.iter().position(&wanted) {
            return self.early.remove(position).unwrap();
        }
        loop {
            let message =
                self.inbox.recv_timeout(Duration::from_secs(120)).expect("the server went quiet");
            if wanted(&message) {
                return message;
            }
            self.early.push_back(message);
        }
    }

    pub(crate) fn open(&mut self, text: &str) -> Value {
        self.open_as(URI, text)
    }

    /// Opens a file as version 1, and returns its diagnostics.
    pub(crate) fn open_as(&mut self, uri: &str, text: &str) -> Value {
        let file = json!({"uri": uri, "languageId": "dungeon", "version": 1, "text": text});
        self.tell("textDocument/didOpen", json!({"textDocument": file}));
        self.diagnostics(1)
    }

    pub(crate) fn change(&mut self, version: usize, changes: Value) {
        let file = json!({"uri": URI, "version": version});
        self.tell(
            "textDocument/didChange",
            json!({"textDocument": file, "contentChanges": changes}),
        );
    }

    pub(crate) fn edit(&mut self, version: usize, range: Value, text: &str) {
        self.change(version, json!([{"range": range, "text": text}]));
    }

    /// Closes the file, and returns the diagnostics that are published for that.
    pub(crate) fn close(&mut self) -> Value {
        self.tell("textDocument/didClose", json!({"textDocument": {"uri": URI}}));
        let diagnostics = self.diagnostics(Value::Null);
        self.early.clear();
        diagnostics
    }

    pub(crate) fn published(&mut self) -> Value {
        self.wait(|message| message["method"] == "textDocument/publishDiagnostics")["params"].take()
    }

    pub(crate) fn diagnostics(&mut self, version: impl Into<Value>) -> Value {
        let version = version.into();
        let wanted = |m: &Value| {
            m["method"] == "textDocument/publishDiagnostics" && m["params"]["version"] == version
        };
        self.wait(wanted)["params"]["diagnostics"].take()
    }

    pub(crate) fn hang_up(&mut self) {
        self.stdin = None;
    }

    /// Waits for the server to end by itself, and returns its status and standard error.
    pub(crate) fn end(mut self) -> (Option<i32>, String) {
        let mut stderr = String::new();
        self.process.stderr.take().unwrap().read_to_string(&mut stderr).unwrap();
        (self.process.wait().unwrap().code(), stderr)
    }
}

impl Drop for Editor {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

fn read_message(stdout: &mut impl BufRead) -> Option<Value> {
    let header: Vec<String> =
        stdout.lines().map_while(Result::ok).take_while(|line| !line.is_empty()).collect();
    let mut body = vec![0; header.first()?.strip_prefix("Content-Length: ")?.parse().ok()?];
    stdout.read_exact(&mut body).ok()?;
    serde_json::from_slice(&body).ok()
}

pub(crate) fn range(start: (usize, usize), end: (usize, usize)) -> Value {
    json!({"start": {"line": start.0, "character": start.1}, "end": {"line": end.0, "character": end.1}})
}

/// The value of one key in each entry of an array.
pub(crate) fn each(entries: &Value, key: &str) -> Vec<Value> {
    entries.as_array().unwrap().iter().map(|entry| entry[key].clone()).collect()
}
