//! How often, and how soon, `solve` proves the best score.

use serde_json::Value;

use crate::grid::Grid;
use crate::measure::{Bench, median};

pub(crate) fn run(bench: &Bench) {
    println!(
        "| Rooms | Treasures | Proven | Median | Slowest | Peak memory | Worst score of bound |\n|---|---|---|---|---|---|---|"
    );
    for (rooms, dungeons) in [(30, 100), (50, 10), (100, 5), (10_000, 1)] {
        let (mut times, mut proven, mut peak, mut share) = (Vec::new(), 0, 0.0_f64, 1.0_f64);
        for seed in 0..dungeons {
            bench.write("a.dungeon", &Grid::new(seed, rooms).dungeon());
            for class in ["warrior", "dwarf", "ranger"] {
                let run = bench.run(&format!("solve a.dungeon --class {class} --format json"));
                let answer: Value = serde_json::from_str(&run.stdout).expect("an answer");
                let commands = answer["commands"]
                    .as_array()
                    .expect("commands")
                    .iter()
                    .filter_map(Value::as_str);
                bench.write("moves", &commands.collect::<Vec<_>>().join("\n"));
                assert!(
                    bench
                        .run("play a.dungeon < moves")
                        .stdout
                        .ends_with(&format!("Final score: {}\n", answer["score"]))
                );
                proven += usize::from(answer["proven"] == true);
                share = share.min(
                    answer["score"].as_f64().expect("a score")
                        / answer["bound"].as_f64().expect("a bound"),
                );
                peak = peak.max(run.megabytes);
                times.push(run.seconds);
            }
        }
        let (middle, runs) = (median(&mut times), times.len());
        println!(
            "| {rooms} | {} | {proven} of {runs} | {middle:.2} s | {:.2} s | {peak:.0} MB | {:.0}% |",
            rooms / 2,
            times[runs - 1],
            share * 100.0
        );
    }
}
