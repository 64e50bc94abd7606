//! Inputs that would make a careless checker quadratic, each at its full size and at a tenth.

use crate::measure::Bench;

type Case = (&'static str, usize, i32, fn(usize) -> String);

const CASES: &[Case] = &[
    ("a corridor of rooms", 1_000_000, 0, |n| {
        rooms(n) + &each(n - 1, |k| format!("R{k} EAST R{} (both ways)\n", k + 1))
    }),
    ("a one-way corridor with a goal", 1_000_000, 0, |n| {
        format!("define Game\ngoal: reach R{}\nend\n", n - 1)
            + &rooms(n)
            + &each(n - 1, |k| format!("R{k} EAST R{}\n", k + 1))
    }),
    ("rooms that nothing leads to", 100_000, 0, rooms),
    ("undefined names among as many defined", 50_000, 1, |n| {
        rooms(n) + &each(n, |k| format!("R{k} EAST R{k}x\n"))
    }),
    ("items in one list", 50_000, 0, |n| {
        items(n, "")
            + &format!("define Room\nname: A\nitems: {}\nend", each(n, |k| format!("T{k}, ")))
    }),
    ("items with commas in one list", 50_000, 0, |n| {
        items(n, ", x")
            + &format!("define Room\nname: A\nitems: {}\nend", each(n, |k| format!("T{k}, x, ")))
    }),
    ("direction words in one line", 100_000, 1, |n| {
        format!("define Room\nname: {}\nend\n{}", "NORTH ".repeat(n / 3), "NORTH ".repeat(n))
    }),
    ("bytes in a line with a fault at its end", 1 << 20, 1, |n| {
        items(1, "")
            + &format!("define Room\nname: A\nitems: {}Lost\nend", "T0, ".repeat(n / 4 - 3))
    }),
    ("definitions with no `end`", 100_000, 1, |n| rooms(n).replace("end\n", "")),
    ("fields with no definition", 100_000, 1, |n| rooms(1) + &"items: none\nend\n".repeat(n)),
    ("repeats of one field", 100_000, 1, |n| {
        format!("define Room\nname: A\n{}end", "mob: none\n".repeat(n))
    }),
    ("`allow` comments that silence nothing", 100_000, 0, |n| {
        "# barrow: allow too-heavy\n".repeat(n) + &rooms(1)
    }),
];

fn each(count: usize, line: impl Fn(usize) -> String) -> String {
    (0..count).map(line).collect()
}

fn rooms(count: usize) -> String {
    each(count, |k| format!("define Room\nname: R{k}\nend\n"))
}

fn items(count: usize, suffix: &str) -> String {
    each(count, |k| format!("define Treasure\nname: T{k}{suffix}\nweight: 1\nvalue: 1\nend\n"))
}

pub(crate) fn run(bench: &Bench) {
    println!("| Input | Count | A tenth | All | Peak memory |\n|---|---|---|---|---|");
    for &(name, count, status, make) in CASES {
        let [tenth, all] = [count / 10, count].map(|count| {
            bench.write("a.dungeon", &make(count));
            let run = bench.run("check a.dungeon");
            assert_eq!(run.status, Some(status), "{name}");
            run
        });
        println!(
            "| {name} | {count} | {:.0} ms | {:.0} ms | {:.0} MB |",
            tenth.seconds * 1e3,
            all.seconds * 1e3,
            all.megabytes
        );
    }
    for (name, text) in [
        ("rooms, refused", rooms(1_000_001)),
        ("bytes in a line, refused", "x".repeat((1 << 20) + 1)),
    ] {
        bench.write("a.dungeon", &text);
        let run = bench.run("check a.dungeon");
        assert_eq!(run.status, Some(2), "{name}");
        println!(
            "| {name} | the limit + 1 | | {:.0} ms | {:.0} MB |",
            run.seconds * 1e3,
            run.megabytes
        );
    }
}
