//! The game in real time, from the command line.

use serde_json::json;

use crate::page::Server;
use crate::sandbox::Sandbox;

fn castle() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.run("new a.dungeon --example castle").exits(0);
    sandbox
}

#[test]
fn what_solve_prints_wins_through_a_pipe() {
    let sandbox = castle();
    let solved =
        sandbox.run("solve a.dungeon --seconds 600").exits(0).complains("A scripted player wins");
    sandbox
        .pipe("play a.dungeon", solved.stdout)
        .exits(0)
        .shows(&["Portcullis opens.", "You won!"]);
    sandbox
        .typed("play a.dungeon --from Armoury", "status / hold 1 q")
        .shows(&["Room: Armoury", "Invalid command."]);
}

#[test]
fn a_game_in_the_browser_is_recorded_and_replays_without_one() {
    let sandbox = castle();
    let mut server =
        Server::start(sandbox.command("play a.dungeon --seed 1 --record a.transcript"));
    let (mut page, _) = server.begin();
    page.send(json!({"do": "keys", "keys": ["w", "up"]}))
        .until("floor", |floor| floor["room"]["name"] == "Drawbridge");
    page.send(json!({"do": "pause", "paused": true}));
    let frame = page.until("frame", |frame| frame["paused"] == true);
    page.send(json!({"do": "leave"})).next("closed");
    assert!(server.child.wait().unwrap().success());
    assert!(sandbox.read("a.transcript").contains("You entered Drawbridge."));
    sandbox.bytes("a.transcript", sandbox.read("a.transcript") + "> status\n");
    sandbox.run("test --update").exits(0);
    let figures = format!(
        "Health: {}/100\nScore: {}",
        frame["hero"]["health"][0],
        frame["tally"]["score"].as_str().unwrap()
    );
    assert!(sandbox.read("a.transcript").contains(&figures));
}

#[test]
fn a_win_is_shown_though_its_score_cannot_be_kept_and_a_later_start_leaves_its_recording() {
    let sandbox = Sandbox::with(
        "define Game / play: action / goal: reach B / end / define Room / name: A / end / define Room / name: B / end / A NORTH B",
    );
    sandbox.file("data/barrow.sqlite", "no database");
    let mut server =
        Server::start(sandbox.command("play a.dungeon --name Ada --record a.transcript"));
    let (mut page, _) = server.begin();
    assert_eq!(page.send(json!({"do": "keys", "keys": ["w"]})).next("end")["ending"], "won");
    page.send(json!({"do": "start"})).send(json!({"do": "leave"})).next("closed");
    assert!(
        server.child.wait().unwrap().success() && sandbox.read("a.transcript").contains("You won!")
    );
}

#[test]
fn a_game_with_a_jump_enters_no_high_score() {
    let sandbox = Sandbox::with(
        "define Game / play: action / goal: reach B / end / define Room / name: A / end / define Room / name: B / end / A NORTH B",
    );
    sandbox.typed("play a.dungeon --name Jumper", "jump").shows(&["You won!"]);
    sandbox.typed("play a.dungeon --name Walker", "hold 99 w").shows(&["You won!"]);
    sandbox.run("scores a.dungeon").shows(&["(action)", "Walker"]).lacks("Jumper");
}

#[test]
fn on_tiles_a_prop_breaks_underfoot_and_a_drop_waits_where_its_mob_fell() {
    let sandbox = Sandbox::with(
        "define Game / play: tiles / end / define Weapon / name: Club / weight: 1 / damage: 9 / end
        define Treasure / name: Cup / weight: 1 / value: 9 / end / define Mob / name: Rat / power: 1 / drops: Cup / end
        define Prop / name: Urn / health: 5 / drops: Club / end / define Prop / name: Oak / end
        define Room / name: A / legend: u = Urn, r = Rat, T = Oak / floor: / |@urT / end",
    );
    sandbox.typed("play a.dungeon --assist", "d / d / save").shows(&[
        " @rT",
        "It dropped Cup. /  @$T",
        "Treasure: 0/1",
    ]);
    sandbox.typed("play a.dungeon --assist --resume", "d / d / save").shows(&[
        "  @T",
        "Treasure: 1/1",
        "  @T",
    ]);
    sandbox.typed("play a.dungeon --resume", "a").shows(&[" @ T", "Treasure: 1/1"]);
}
