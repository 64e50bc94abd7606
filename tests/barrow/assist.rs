//! The assisted game, through a pipe.

use crate::quests::VAULT;
use crate::sandbox::Sandbox;

#[test]
fn short_forms_and_near_misses() {
    let typed = "dw / lok / go esat / e / take brass / take brss cup / take all / x cup / i / stash cup / enter / stash all / map / score / help / u";
    Sandbox::with(VAULT).typed("play a.dungeon --assist", typed).exits(0).shows(&[
        "Rain.",
        "Hall / Wide. / Portals: Well / Exits: east, up (Gate, locked) / [9 moves, 1:00] > ",
        "Did you mean `look`?",
        "Did you mean `go east`?",
        "Shed / Dusty. / You see: Brass Cup, Brass Key",
        "Which one: Brass Cup, Brass Key?",
        "Did you mean Brass Cup?",
        "Taken: Brass Key.",
        "Taken: Brass Cup (weight 1.0, value 90). You carry 1.0 of 30.0.",
        "Value: 90",
        "  Brass Key",
        "The stash is in Hall.",
        "Stashed: Brass Cup. Score: 45 (90 stashed, 2 moves).",
        "Shed",
        "Score: 45",
        "enter PORTAL",
        "You unlock Gate",
        "You won!",
    ]);
}

#[test]
fn fight_takes_the_best_weapon_unless_told() {
    let sandbox = Sandbox::new();
    sandbox.run("new a.dungeon").exits(0);
    for fight in ["fight", "kill badger", "fight spade", "attack the badger with spade"] {
        sandbox
            .typed("play a.dungeon --assist", &format!("dwarf / take spade / n / {fight}"))
            .shows(&["You destroyed Cross Badger"]);
    }
}

#[test]
fn undo_takes_back_a_turn_and_the_high_score() {
    let sandbox = Sandbox::with(VAULT);
    let typed = "dwarf / undo / e / take all / look / undo / take key / w / u";
    sandbox.typed("play a.dungeon --assist --name Ann --record a.transcript", typed).shows(&[
        "nothing to undo",
        "Undone",
        "You see: Brass Cup, Brass Key",
        "You won!",
    ]);
    sandbox.run("scores a.dungeon").exits(0).prints("No scores yet.\n");
    assert!(!sandbox.read("a.transcript").contains("pickup Brass Cup"));
    sandbox.run("test").exits(0);
    let again = "dwarf / e / undo / restart / ranger / e / take key / w / u";
    sandbox.typed("play a.dungeon --assist --name Ann", again).shows(&[
        "High scores (rooms, easy, limit on moves)",
        "1. Ann",
        "1200",
        "<- new",
    ]);
}
