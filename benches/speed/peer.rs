//! Barrow beside Ruff, on the same records.

use std::process::Command;
use std::time::Instant;

use serde_json::json;

use crate::editor::{Editor, range};
use crate::grid::Grid;
use crate::measure::{BARROW, Bench, median, medians};

pub(crate) fn run(bench: &Bench) {
    let ruff = std::env::var("RUFF").unwrap_or("ruff".into());
    let version = Command::new(&ruff)
        .arg("--version")
        .output()
        .expect("Ruff, on the path or in $RUFF")
        .stdout;
    println!(
        "| Work | Barrow | {} | Ratio |\n|---|---|---|---|",
        String::from_utf8_lossy(&version).trim()
    );
    let row = |work: &str, [ours, theirs]: [f64; 2]| {
        println!("| {work} | {ours:.1} ms | {theirs:.1} ms | {:.1} |", theirs / ours)
    };
    let peer = |path: &str| {
        bench.command(&ruff, &format!("check --no-cache --isolated --select E9,F {path}"))
    };
    let check = |path: &str| bench.command(BARROW, &format!("check --deny warnings {path}"));
    for (rooms, rounds) in [(100, 101), (10_000, 15), (100_000, 3)] {
        let grid = Grid::new(1, rooms);
        bench.write(&format!("{rooms}.dungeon"), &grid.dungeon());
        bench.write(&format!("{rooms}.py"), &grid.python());
        row(
            &format!("`check`, {rooms} rooms"),
            medians([check(&format!("{rooms}.dungeon")), peer(&format!("{rooms}.py"))], rounds),
        );
    }
    std::fs::create_dir(bench.0.path().join("many")).expect("a folder");
    for seed in 0..1000 {
        let grid = Grid::new(seed, 100);
        bench.write(&format!("many/{seed}.dungeon"), &grid.dungeon());
        bench.write(&format!("many/{seed}.py"), &grid.python());
    }
    let mut one_core = check("many");
    one_core.env("RAYON_NUM_THREADS", "1");
    let [ours, theirs, alone] = medians([check("many"), peer("many"), one_core], 5);
    row("`check`, 1000 files of 100 rooms", [ours, theirs]);

    let grid = Grid::new(1, 10_000);
    let (ours, completion) =
        keystrokes(bench, bench.command(BARROW, "lsp"), "10000.dungeon", &grid.dungeon());
    row(
        "keystroke to diagnostics, 10000 rooms",
        [ours, keystrokes(bench, bench.command(&ruff, "server"), "10000.py", &grid.python()).0],
    );
    println!("| completion, 10000 rooms | {completion:.1} ms | | |");

    let [small, large] = medians([check("10000.dungeon"), check("100000.dungeon")], 9);
    let size =
        bench.0.path().join("100000.dungeon").metadata().expect("the file").len() as f64 / 1e6;
    let peak = bench.run("check 100000.dungeon").megabytes;
    println!("\n100000 rooms take {:.1} times as long as 10000.", large / small);
    println!(
        "Their file has {size:.0} MB, and the peak memory is {peak:.0} MB, {:.1} times that.",
        peak / size
    );
    println!("The 1000 files take {alone:.0} ms on one core.");
}

/// Breaks and mends a line in turn. Returns the slower of the two medians from an edit to its
/// diagnostics, and for Barrow the median time to complete a room's name.
fn keystrokes(bench: &Bench, mut server: Command, name: &str, text: &str) -> (f64, f64) {
    let capabilities = json!({"textDocument": {"publishDiagnostics": {"versionSupport": true}}});
    let root = format!("file://{}", bench.0.path().display());
    let mut editor =
        Editor::launch(&mut server, json!({"capabilities": capabilities, "rootUri": root}));
    let (uri, is_ours) = (format!("{root}/{name}"), name.ends_with(".dungeon"));
    let file = json!({"uri": uri, "languageId": if is_ours { "dungeon" } else { "python" }, "version": 1, "text": text});
    editor.tell("textDocument/didOpen", json!({"textDocument": file}));
    editor.diagnostics(1);
    let lines: Vec<&str> = text.lines().collect();
    let line = (lines.len() / 2..)
        .find(|&line| lines[line].contains("description"))
        .expect("a description");
    let (mut times, mut completions) = ([Vec::new(), Vec::new()], vec![0.0]);
    for round in 0..60 {
        let (mends, begun) = (round % 2, Instant::now());
        let change = json!({"range": range((line, 0), (line, mends)), "text": if mends == 1 { "" } else { "?" }});
        editor.tell(
            "textDocument/didChange",
            json!({"textDocument": {"uri": uri, "version": round + 2}, "contentChanges": [change]}),
        );
        let found = editor.diagnostics(round + 2);
        times[mends].push(begun.elapsed().as_secs_f64() * 1e3);
        assert_eq!(found == json!([]), mends == 1, "the diagnostics do not show the edit");
        if is_ours {
            let begun = Instant::now();
            let list = editor.ask("textDocument/completion", json!({"textDocument": {"uri": uri}, "position": {"line": lines.len() - 1, "character": 2}}));
            completions.push(begun.elapsed().as_secs_f64() * 1e3);
            assert_eq!(list["items"].as_array().map(Vec::len), Some(100));
        }
    }
    (median(&mut times[0]).max(median(&mut times[1])), median(&mut completions))
}
