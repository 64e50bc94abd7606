use serde_json::json;

use crate::editor::each;
use crate::sandbox::{Sandbox, unfold};

const SOUND: &str = "define Room / name: Hall / end";
const TYPO: &str = "define Room / name: 🐉 Crypt / end / 🐉 Crypt NORTH 🐉 Cript";
const UNUSED: &str = "define Mob / name: Rat / power: 1 / end / define Room / name: Hall / end";

#[test]
fn the_human_format_shows_the_earlier_definition() {
    let sandbox = Sandbox::with("define Room / name: Hall / end / define Room / name: HALL / end");
    sandbox.run("check a.dungeon").exits(1).complains("Checked 1 file: 1 error.").prints(
        "\
error[duplicate-definition]: the room `HALL` is defined twice
  ┌─ a.dungeon:5:7
  │
2 │ name: Hall
  │       ---- first defined here
  ·
5 │ name: HALL
  │       ^^^^

",
    );
}

#[test]
fn the_short_and_json_formats_count_characters() {
    let sandbox = Sandbox::with(TYPO);
    let message = "no room is named `🐉 Cript`; did you mean `🐉 Crypt`?";
    sandbox
        .run("check --format short")
        .exits(1)
        .prints(&format!("a.dungeon:4:15: error[undefined-room]: {message}\n"));
    let entry = json!({"file": "a.dungeon", "code": "undefined-room", "severity": "error", "message": message,
        "line": 4, "column": 15, "end_line": 4, "end_column": 22});
    assert_eq!(sandbox.run("check --format json a.dungeon").exits(1).json(), json!([entry]));
    sandbox.pipe("check --format json -", unfold(SOUND)).exits(0).prints("[]\n");
    sandbox.pipe("check --format short -", unfold(TYPO)).exits(1).shows(&["<stdin>:4:15"]);
}

#[test]
fn warnings_fail_only_when_denied() {
    let sandbox = Sandbox::with(UNUSED);
    sandbox.run("check").exits(0).shows(&["warning[unused-definition]"]);
    sandbox.run("check --deny warnings").exits(1).shows(&["error[unused-definition]"]);
    sandbox.run("check --deny unused-definition --allow warnings").exits(1);
    sandbox.run("check --deny stray-text").exits(0);
    sandbox.run("check --deny warnings --allow unused-definition").exits(0).prints("");
    sandbox
        .run("check --allow unused-definiton")
        .exits(2)
        .complains("did you mean `unused-definition`?");
    sandbox.run("check --allow missing-end").exits(2).complains("errors cannot be silenced");
}

#[test]
fn a_folder_gives_its_dungeons_in_order() {
    let sandbox = Sandbox::new();
    for name in ["z.dungeon", "sub/b.DAT", "c.in", "d.txt", "e.md", "ignored/f.dungeon"] {
        sandbox.file(name, TYPO);
    }
    sandbox.file("notes.txt", "define success / Hall NORTH Crypt").file(".gitignore", "ignored/");
    let files = |arguments| each(&sandbox.run(arguments).exits(1).json(), "file");
    assert_eq!(files("check --format json"), ["c.in", "d.txt", "sub/b.DAT", "z.dungeon"]);
    assert_eq!(files("check --format json sub e.md ./sub/b.DAT"), ["e.md", "sub/b.DAT"]);
}

#[test]
fn an_unreadable_path_does_not_stop_the_others() {
    let sandbox = Sandbox::with(TYPO);
    sandbox.file("empty/readme.md", "");
    sandbox
        .run("check gone.dungeon a.dungeon")
        .exits(2)
        .complains("cannot read gone.dungeon: ")
        .shows(&["undefined-room"]);
    sandbox.run("check empty").exits(2).complains("there are no dungeons in the folder empty");
}

#[test]
fn the_human_format_is_capped_and_cuts_long_lines() {
    let sandbox = Sandbox::with(&format!(
        "define Room / name: A / items: {} / end",
        "Lost Thing, ".repeat(5000)
    ));
    let outcome = sandbox.run("check").exits(1).shows(&[
        "a.dungeon:3:8",
        "a.dungeon:3:2396",
        "4800 more not shown",
    ]);
    assert_eq!(outcome.stdout.matches("error[").count(), 200);
    assert!(outcome.stdout.lines().all(|line| line.len() < 400));
}

#[test]
fn an_authors_text_cannot_drive_the_terminal() {
    let sandbox = Sandbox::with("define Room / name: A / items: \x1b[2J\x07 / end");
    for format in ["human", "short", "json"] {
        sandbox.run(&format!("check --format {format}")).exits(1).lacks("\x1b").lacks("\x07");
    }
    sandbox.run("check --color always").shows(&["\x1b["]).lacks("\x1b[2J");
}

#[test]
fn a_closed_pipe_is_quiet_and_keeps_the_status() {
    let sandbox =
        Sandbox::with(&format!("define Room / name: A / items: {} / end", "Lost, ".repeat(5000)));
    let mut child = sandbox.command("check --format short").spawn().unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(1), vec![]));
}
