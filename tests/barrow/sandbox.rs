//! A temporary folder to run `barrow` in.

use std::io::Write;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use serde_json::Value;

pub(crate) const BARROW: &str = env!("CARGO_BIN_EXE_barrow");

/// Lets a test write a file on few lines: ` / ` stands for a line break.
pub(crate) fn unfold(text: &str) -> String {
    text.replace(" / ", "\n")
}

pub(crate) struct Sandbox(tempfile::TempDir);

impl Sandbox {
    pub(crate) fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// A sandbox that holds `a.dungeon`.
    pub(crate) fn with(dungeon: &str) -> Self {
        let sandbox = Self::new();
        sandbox.file("a.dungeon", dungeon);
        sandbox
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub(crate) fn file(&self, name: &str, text: &str) -> &Self {
        self.bytes(name, unfold(text))
    }

    pub(crate) fn bytes(&self, name: &str, bytes: impl AsRef<[u8]>) -> &Self {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), bytes).unwrap();
        self
    }

    pub(crate) fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    /// Any program, set to run in the sandbox.
    pub(crate) fn program(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.current_dir(self.0.path()).env("BARROW_DATA", self.path("data"));
        command.env_remove("NO_COLOR").env_remove("CLICOLOR_FORCE");
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    pub(crate) fn command(&self, arguments: &str) -> Command {
        let mut command = self.program(BARROW);
        command.args(arguments.split_whitespace());
        command
    }

    pub(crate) fn run(&self, arguments: &str) -> Outcome {
        self.pipe(arguments, "")
    }

    /// Runs with lines typed.
    pub(crate) fn typed(&self, arguments: &str, lines: &str) -> Outcome {
        self.pipe(arguments, unfold(lines) + "\n")
    }

    pub(crate) fn pipe(&self, arguments: &str, input: impl Into<Vec<u8>>) -> Outcome {
        Outcome::of(&mut self.command(arguments), input)
    }
}

#[derive(Debug, PartialEq)]
pub(crate) struct Outcome {
    pub(crate) status: Option<i32>,
    pub(crate) stdout: String,
    pub(crate) stderr: String,
}

impl Outcome {
    pub(crate) fn of(command: &mut Command, input: impl Into<Vec<u8>>) -> Self {
        let mut child = command.spawn().unwrap();
        let (mut stdin, input) = (child.stdin.take().unwrap(), input.into());
        // The program may end without reading all of it.
        std::thread::spawn(move || stdin.write_all(&input));
        let output = child.wait_with_output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self {
            status: output.status.code(),
            stdout: text(output.stdout),
            stderr: text(output.stderr),
        }
    }

    #[track_caller]
    pub(crate) fn exits(self, status: i32) -> Self {
        assert_eq!(self.status, Some(status), "{self:#?}");
        self
    }

    #[track_caller]
    pub(crate) fn prints(self, text: &str) -> Self {
        assert_eq!(self.stdout, unfold(text), "{}", self.stderr);
        self
    }

    /// Asserts that standard output holds these parts, in order.
    #[track_caller]
    pub(crate) fn shows(self, parts: &[&str]) -> Self {
        let mut rest = self.stdout.as_str();
        for part in parts {
            let Some((_, after)) = rest.split_once(&unfold(part)) else {
                panic!("no {part:?} in order in:\n{}\n{}", self.stdout, self.stderr)
            };
            rest = after;
        }
        self
    }

    #[track_caller]
    pub(crate) fn lacks(self, part: &str) -> Self {
        assert!(!self.stdout.contains(part), "{part:?} is in:\n{}", self.stdout);
        self
    }

    #[track_caller]
    pub(crate) fn complains(self, part: &str) -> Self {
        assert!(self.stderr.contains(part), "no {part:?} in:\n{}", self.stderr);
        self
    }

    #[track_caller]
    pub(crate) fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|error| panic!("{error}: {self:#?}"))
    }
}
