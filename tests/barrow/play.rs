use crate::sandbox::Sandbox;

const TOMB: &str = "define Weapon / name: Pike / weight: 4 / damage: 10 / end
    define Treasure / name: anvil / description: Dented. / weight: 17 / value: 90 / end
    define Treasure / name: Bead / weight: 0.25 / value: 7 / end
    define Mob / name: Wight / description: It drips. / power: 10 / end
    define Mob / name: Bat / power: 1 / end
    define Room / name: Mouth / description: Cold.  Very: #1 / items: Pike, Bead, Bead / end
    define Room / name: Crypt / description: Bones / |and dust. / | / |Silence. / items: Bead, anvil / mob: Wight, Bat / end
    Mouth NORTH Crypt / Crypt SOUTH Mouth / Crypt EAST Crypt";

pub(crate) const WELCOME: &str = "Welcome to the adventure! / What class would you like to play as (Warrior, Dwarf, or Ranger)? / ";

/// Plays a dungeon. Lines of the script that start with `>` are typed, and the rest are the answers.
#[track_caller]
pub(crate) fn script(dungeon: &str, class: &str, script: &str) {
    let (mut typed, mut wanted) =
        (class.to_owned(), format!("{WELCOME}Starting the adventure...\n"));
    for line in script.lines().skip(1).map(str::trim_start) {
        match line.strip_prefix('>') {
            Some(command) => (typed, wanted) = (format!("{typed}\n{command}"), wanted + "> "),
            None => wanted += &format!("{}\n", line.replace('␣', " ")),
        }
    }
    Sandbox::with(dungeon).typed("play a.dungeon", &typed).exits(0).prints(&wanted);
}

#[test]
fn every_command_has_its_exact_words() {
    script(
        TOMB,
        " WARRIOR ",
        "
        > look
        Name: Mouth
        Description: Cold.  Very: #1
        There are connections in the following directions: NORTH
        Items: Bead, Bead, Pike
        Mob: none
        >   PickUp   pike
        > pickup bead
        > inventory
        Name: Bead
        Weight: 0.25
        Value: 7

        Name: Pike
        Weight: 4.0
        Power: 10

        > move North
        > look
        Name: Crypt
        Description: Bones and dust.

        Silence.
        There are connections in the following directions: EAST, SOUTH
        Items: anvil, Bead
        Mob: Bat, Wight
        > examine item ANVIL
        Name: anvil
        Weight: 17.0
        Value: 90
        Description: Dented.
        > examine mob bat
        Name: Bat
        Description:␣
        > fight pike
        You destroyed Wight with power level 10!
        > fight pike
        You destroyed Bat with power level 1!
        > pickup anvil
        I cannot carry this item.
        > drop pike
        > pickup anvil
        > move south
        > stash anvil
        > stash bead
        > quit
        Finishing game...
        Final score: 24",
    );
}

#[test]
fn refusals_come_in_order_and_cost_no_move() {
    script(
        TOMB,
        "ranger",
        "
        > fight bead
        No mob found.
        > stash pike
        Invalid item.
        > drop pike
        Invalid item.
        > move south
        Invalid direction.
        >
        Invalid command.
        > pickup
        Invalid command.
        > look around
        Invalid command.
        > examine pike
        Invalid command.
        > examine mob wight
        Invalid command.
        > pickup pike
        > pickup bead
        > stash bead
        > pickup bead
        > pickup bead
        Invalid item.
        > examine item pike
        Invalid command.
        > move north
        > stash nothing
        Invalid command.
        > pickup pike
        Invalid item.
        > pickup anvil
        You must destroy the mob first.
        > fight bead
        Invalid weapon.
        > fight pike
        Wight defeated you! Try a different weapon.
        > move south
        > quit
        Finishing game...
        Final score: 7",
    );
}

#[test]
fn the_end_of_input_ends_the_game() {
    let sandbox = Sandbox::with(TOMB);
    sandbox.typed("play a.dungeon", "elf").exits(0).prints(&format!("{WELCOME}Invalid choice.\n"));
    let closing = "Starting the adventure... / > Finishing game... / Final score: 0 / ";
    sandbox.pipe("play a.dungeon", "dwarf").exits(0).prints(&format!("{WELCOME}{closing}"));
}

#[test]
fn a_game_that_cannot_start_exits_1_and_warnings_stay_hidden() {
    let sandbox = Sandbox::with("A title / define Room / name: A / mob: Rat / end");
    let outcome = sandbox.run("play a.dungeon").exits(1).prints("").complains("undefined-mob");
    assert!(!outcome.stderr.contains("stray-text"));
    sandbox.run("play").exits(1).prints("");
    sandbox.run("play gone").exits(1).prints("").complains("gone");
    sandbox.file("b", "A title / define Room / name: A / end");
    assert_eq!(sandbox.run("play b").exits(0).stderr, "");
}

#[test]
fn control_characters_in_names_are_not_printed() {
    let sandbox = Sandbox::with("define Room / name: A\x1b[31m / description: \x1b]0;x\x07 / end");
    sandbox.typed("play a.dungeon", "dwarf / look").shows(&["Name: A\u{fffd}[31m"]).lacks("\x1b");
}
