//! House files, as they are.

use crate::editor::each;
use crate::sandbox::Sandbox;

const HEADER: &str = "HOUSE_FILE,NUM_KEYS,NUM_TREASURES,SPAWN_ROW,SPAWN_COL";
const HUT: &str = "******* / *0  5t* / *** ***";

fn house(row: &str, map: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.file("maps_info.csv", &format!("{HEADER} / {row}")).file("hut.txt", map);
    sandbox
}

#[test]
fn piped_play_prints_the_floor_after_each_step() {
    let frame = |row: &str, keys, found| {
        format!("*******\n{row}\n*** ***\nKeys: {keys}\nTreasure: {found}/1\n")
    };
    let wanted = [
        frame("*0 @5t*", "none", 0),
        format!("Door 5 is locked.\n{}", frame("*0 @5t*", "none", 0)),
        "Invalid command.\n".into(),
        frame("*0@ 5t*", "none", 0),
        frame("*@  5t*", "0", 0),
        frame("* @ 5t*", "0", 0),
        frame("*  @5t*", "0", 0),
        frame("*   @t*", "0", 0),
        frame("*    @*", "0", 1),
        "You won!\nFinishing game...\nFinal score: 1666\n".into(),
    ];
    house("hut.txt,1,1,1,3", HUT)
        .typed("play maps_info.csv", "w / d / x / A / a /  d  / d / d / d / d")
        .exits(0)
        .prints(&wanted.concat());
}

#[test]
fn a_table_from_any_spreadsheet_gives_the_same_game() {
    let sandbox = house("hut.txt,1,1,1,3", &HUT.replace(" / ", "\r\n"));
    let clean = sandbox.run("solve maps_info.csv --format json").exits(0);
    for table in [
        format!("\u{feff}{HEADER}\r\nhut.txt,1,1,1,3\r\nany.txt,None,None,NONE,None\r\n"),
        format!("My houses, all of them\r\r{HEADER},Notes\r,,,,\r hut.txt , 1 ,1.0,+1,3.00E+00,\"a, b\"\rSaved on Monday"),
        "sep=;\n\"Spawn Col\";spawn_row;house_file;num_treasures;num_keys\n3;1;\"hut.txt\";1;1\n;;;;".into(),
        format!("{HEADER}\nhut.txt,1,1,1,3").replace(',', "\t"),
    ] {
        sandbox.bytes("maps_info.csv", &table).run("check --deny warnings").exits(0);
        assert_eq!(sandbox.run("solve maps_info.csv --format json"), clean, "{table}");
    }
}

#[test]
fn each_fault_stands_at_its_tile_or_cell() {
    for (row, map, wanted) in [
        ("hat.txt,1,1,1,3", HUT, &["maps_info.csv:2:1: error[missing-map]"][..]),
        ("hut.txt,1,2,1,3", HUT, &["maps_info.csv:2:11: warning[count-mismatch]"]),
        ("hut.txt,1,x,1,3", HUT, &["maps_info.csv:2:11: error[invalid-number]"]),
        (
            "hut.txt,1,1,1,0",
            HUT,
            &["maps_info.csv:2:15: error[invalid-start]: row 1, column 0 is in a wall"],
        ),
        (
            "hut.txt,1,1,9,3",
            HUT,
            &["maps_info.csv:2:13: error[invalid-start]: row 9, column 3 is outside"],
        ),
        ("\"hut.txt,1,1,1,3", HUT, &["maps_info.csv:2:2: error[invalid-value]: the quote"]),
        ("hut.txt,0,1,0,0 / hut.txt, \"0\",1,0,1", " t.", &["hut.txt:1:3: error[unknown-tile]"]),
        ("any.txt,None,None,None,None", HUT, &["maps_info.csv:1:1: error[no-rooms]"]),
        (
            "hut.txt,0,1,0,0",
            " t.é.",
            &["hut.txt:1:3: error[unknown-tile]", "hut.txt:1:4: error[unknown-tile]"],
        ),
        (
            "hut.txt,0,2,0,0",
            " t*t",
            &[
                "hut.txt:1:4: warning[unwinnable]: the house cannot be won: this treasure is walled in",
            ],
        ),
        (
            "hut.txt,1,1,0,0",
            " 50t",
            &[
                "hut.txt:1:1: warning[unwinnable]: the house cannot be won from this start",
                "hut.txt:1:2: warning[locked-out]: no play opens `Door 5`; `0` lies behind the door itself",
            ],
        ),
    ] {
        let found = house(row, map).run("check --format short").shows(wanted);
        assert_eq!(found.stdout.lines().count(), wanted.len(), "{}", found.stdout);
    }
    let sandbox = house("hut.txt,1,1,1,0", HUT);
    sandbox.run("play maps_info.csv").exits(1).prints("").complains("invalid-start");
    sandbox
        .file("maps_info.csv", "HOUSE_FILE,NUM_KEYS / hut.txt,1")
        .run("check")
        .exits(1)
        .shows(&["no column NUM_TREASURES"]);
}

#[test]
fn a_house_is_picked_by_name_or_by_seed_and_remembered() {
    let sandbox = house("hut.txt,1,1,1,3 / shed.txt,0,2,0,0", HUT);
    sandbox.file("shed.txt", "t t");
    let picked: serde_json::Value = (0..8)
        .map(|seed| sandbox.run(&format!("solve maps_info.csv --format json --seed {seed}")).json())
        .collect();
    assert!(
        ["hut.txt", "shed.txt"].iter().all(|name| each(&picked, "house").contains(&(*name).into()))
    );
    sandbox
        .run("play maps_info.csv --house barn")
        .exits(1)
        .complains("the table has `hut.txt`, `shed.txt`");
    for (name, sign) in [("SHED", "Treasure: 1/2"), ("hut.txt", "Treasure: 0/1")] {
        sandbox
            .typed(
                &format!("play maps_info.csv --house {name} --assist --record a.transcript"),
                "w / save",
            )
            .shows(&[sign, "Saved."]);
        sandbox.typed("play maps_info.csv --resume", "w").shows(&[sign]);
        sandbox.run("test").exits(0);
    }
}

#[test]
fn an_import_checks_clean_and_plays_the_same() {
    for (row, map) in [("hut.txt,1,1,1,3", HUT), ("hut.txt,1,1,0,0", "0*t  /  *5* /     ")] {
        let sandbox = house(row, map);
        sandbox.bytes("a.dungeon", sandbox.run("import maps_info.csv").exits(0).stdout);
        sandbox.run("check --deny warnings a.dungeon").exits(0);
        sandbox.run("fmt --check").exits(0);
        let steps = sandbox.run("solve maps_info.csv").exits(0).stdout;
        assert_eq!(
            sandbox.pipe("play a.dungeon", steps.clone()).shows(&["You won!"]),
            sandbox.pipe("play maps_info.csv", steps)
        );
    }
    house("hut.txt,1,1,1,3", HUT).run("map maps_info.csv").exits(0).shows(&["*0 @5t*", "5 Door 5"]);
}
