//! Real time: the cost of a tick in a crowd, and many games at once.

use std::time::{Duration, Instant};

use serde_json::json;

use crate::measure::{BARROW, Bench, median};
use crate::page::Server;

const SLOT: f64 = 1000.0 / 30.0;
const GAMES: usize = 50;
const SECONDS: u64 = 20;

pub(crate) fn run(bench: &Bench) {
    crowd(bench);
    println!(
        "\n| Games at once | Ticks due | Dropped | Longest gap between frames |\n|---|---|---|---|"
    );
    bench.write(
        "castle.dungeon",
        &bench.run("new - --example castle").stdout.replace("health: 100\n", "health: 100000\n"),
    );
    many(bench);
}

/// A hall of 60 by 40 tiles with broken walls across it, and 200 mobs that cannot kill the player.
fn hall() -> String {
    let mut mobs = 0;
    let mut tile = |x: usize, y: usize| match (x, y) {
        (0 | 59, _) | (_, 0 | 39) => '*',
        (30, 20) => '@',
        _ if x % 8 == 2 && (y + x) % 10 > 2 => '*',
        _ if (x + 3 * y).is_multiple_of(7) && x.abs_diff(30) > 7 && mobs < 200 => {
            mobs += 1;
            'm'
        }
        _ => '.',
    };
    let rows: String =
        (0..40).map(|y| format!("|{}\n", String::from_iter((0..60).map(|x| tile(x, y))))).collect();
    assert_eq!(mobs, 200);
    format!(
        "define Game\nplay: action\nhealth: 1000000\nend\ndefine Mob\nname: M\npower: 1\nspeed: 1\nend\n\
        define Room\nname: Hall\nlegend: m = M\nfloor:\n{rows}end\n"
    )
}

/// Times each tick through a pipe, while the player runs about so that every way goes stale.
fn crowd(bench: &Bench) {
    use std::io::{BufRead, BufReader, Write};
    use std::process::Stdio;
    bench.write("hall.dungeon", &hall());
    let mut game = bench
        .command(BARROW, "play hall.dungeon")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .expect("barrow");
    let (mut input, mut output) = (
        game.stdin.take().expect("a pipe"),
        BufReader::new(game.stdout.take().expect("a pipe")).lines(),
    );
    let tick = |number: usize| {
        let begun = Instant::now();
        input
            .write_all(format!("hold 1 {}\nstatus\n", ["w", "s"][number / 45 % 2]).as_bytes())
            .expect("a running game");
        output
            .find(|line| line.as_ref().is_ok_and(|line| line.starts_with("Time:")))
            .expect("a status")
            .expect("a line");
        begun.elapsed().as_secs_f64() * 1e3
    };
    // After 540 ticks the farthest mob has noticed the player.
    let mut times: Vec<f64> = (0..1540).map(tick).collect::<Vec<_>>().split_off(540);
    let middle = median(&mut times);
    println!("| A tick with 200 chasing mobs | Time | Share of its {SLOT:.1} ms |\n|---|---|---|");
    for (name, time) in
        [("median", middle), ("99th percentile", times[989]), ("slowest of 1,000", times[999])]
    {
        println!("| {name} | {time:.2} ms | {:.1}% |", 100.0 * time / SLOT);
    }
    drop(input);
    game.wait().expect("an end");
}

/// A tick is dropped if the game's own count falls behind the clock, or if its frame does not come.
fn many(bench: &Bench) {
    let mut command = bench.command(BARROW, "serve castle.dungeon");
    command.env("BARROW_DATA", bench.0.path()).stderr(std::process::Stdio::null());
    let server = Server::start(command);
    let play = |mut page: crate::page::Page| {
        // Frames have piled up while the other games began.
        page.send(json!({"do": "pause", "paused": true}))
            .until("frame", |frame| frame["paused"] == true);
        page.send(json!({"do": "pause", "paused": false}));
        (0..5).for_each(|_| _ = page.next("frame"));
        let (begun, mut last, mut gap) = (Instant::now(), Instant::now(), Duration::ZERO);
        for frame in 0..30 * SECONDS {
            if frame % 10 == 0 {
                let way = (frame / 10 % 4) as usize;
                page.send(json!({"do": "keys", "keys": [(["w", "d", "s", "a"][way]), (["up", "right", "down", "left"][way])]}));
            }
            page.next("frame");
            gap = gap.max(std::mem::replace(&mut last, Instant::now()).elapsed());
        }
        (
            (begun.elapsed().as_secs_f64() * 30.0).round().max((30 * SECONDS) as f64) as u64
                - 30 * SECONDS,
            gap,
        )
    };
    let pages: Vec<_> = (0..GAMES).map(|_| server.begin().0).collect();
    let results: Vec<(u64, Duration)> = std::thread::scope(|scope| {
        let players: Vec<_> =
            pages.into_iter().map(|page| scope.spawn(move || play(page))).collect();
        players.into_iter().map(|player| player.join().expect("a whole game")).collect()
    });
    let (dropped, gap) = (
        results.iter().map(|result| result.0).sum::<u64>(),
        results.iter().map(|result| result.1).max(),
    );
    println!(
        "| {GAMES} of the castle, for {SECONDS} s | {} | {dropped} | {:.0} ms |",
        GAMES as u64 * 30 * SECONDS,
        gap.unwrap_or_default().as_secs_f64() * 1e3
    );
}
