use crate::play::script;
use crate::sandbox::Sandbox;

pub(crate) const VAULT: &str = "define Game / intro: Rain. / won: Dry. / lost: Wet. / goal: reach Vault / coins: 1 / end
    define Difficulty / name: Easy / moves: 9 / time: 60 / end / define Difficulty / name: Hard / moves: 3 / end
    define Key / name: Brass Key / description: Small. / end / define Treasure / name: Brass Cup / weight: 1 / value: 90 / end
    define Door / name: Gate / description: Tall. / between: Hall, Vault / key: Brass Key / end
    define Portal / name: Well / between: Hall, Shed / end
    define Room / name: Hall / description: Wide. / end / define Room / name: Vault / end
    define Room / name: Shed / description: Dusty. / items: Brass Key, Brass Cup / end
    Hall UP Vault / Hall EAST Shed (both ways)";

#[test]
fn a_quest_has_its_exact_words() {
    script(
        VAULT,
        "dwarf",
        "
        Rain.
        > move up
        Gate is locked.
        > examine door gate
        Name: Gate
        Description: Tall.
        > coin
        > coin
        You have no coins left.
        > look
        Name: Hall
        Description: Wide.
        There are connections in the following directions: EAST, UP
        Items: none
        Mob: none
        Portals: Well
        Coins: 1
        > enter pond
        Invalid portal.
        > enter well
        > examine item brass key
        Name: Brass Key
        Weight: 0.0
        Description: Small.
        > pickup brass key
        > drop brass key
        Invalid item.
        > note The  key is small
        > notes
        - The  key is small
        > wait 15
        > move west
        > stash brass key
        Invalid item.
        > status
        Moves: 2
        Moves left: 7
        Time left: 45 s
        > move up
        You won!
        Dry.
        Finishing game...
        Final score: 1050",
    );
}

#[test]
fn only_the_chosen_limit_loses_and_the_last_move_can_win() {
    let sandbox = Sandbox::with(VAULT);
    let win = "dwarf / move east / pickup brass key / move west / move up";
    sandbox.typed("play a.dungeon --difficulty hard", win).shows(&["You won!", "Final score: 0"]);
    sandbox
        .typed(
            "play a.dungeon --difficulty hard",
            "dwarf / move east / move west / move east / look",
        )
        .shows(&["You lost: out of moves. / Wet."])
        .lacks("Dusty");
    sandbox
        .typed("play a.dungeon", &win.replace("move up", "wait 99 / move up"))
        .shows(&["You won!", "Final score: 600"]);
    sandbox
        .typed("play a.dungeon --limit time", "dwarf / wait 59 / status / wait 1")
        .shows(&["Time left: 1 s", "You lost: out of time."]);
    sandbox
        .run("play a.dungeon --difficulty hard --limit time")
        .exits(1)
        .prints("")
        .complains("no limit on time");
}

#[test]
fn a_classic_dungeon_knows_no_quest_command() {
    let typed = "dwarf / coin / notes / note x / status / wait 1 / enter x / examine door x";
    let played = Sandbox::with("define Room / name: A / end").typed("play a.dungeon", typed);
    assert_eq!(played.stdout.matches("> Invalid command.").count(), 7);
}

#[test]
fn from_starts_with_what_the_way_there_needs() {
    let sandbox = Sandbox::with(&format!(
        "{} / define Room / name: Loft / end / Vault UP Loft",
        VAULT.replace("reach Vault", "reach Loft")
    ));
    sandbox.typed("play a.dungeon --from vault", "dwarf / look / inventory / status").shows(&[
        "Name: Vault",
        "Name: Brass Key",
        "Moves: 3",
    ]);
    sandbox.typed("play a.dungeon --from Loft", "dwarf").shows(&["You won!", "Final score"]);
    sandbox
        .run("play a.dungeon --from Attic")
        .exits(1)
        .prints("")
        .complains("no room is named `Attic`");
    sandbox
        .typed("play a.dungeon --from Loft --difficulty hard", "dwarf")
        .exits(1)
        .complains("cannot get to `Loft`");
}

#[test]
fn generate_repeats_and_refuses_what_cannot_fit() {
    let sandbox = Sandbox::new();
    let first = sandbox.run("generate --rooms 30 --doors 4 --seed 5").exits(0);
    assert_eq!(sandbox.run("generate --rooms 30 --doors 4 --seed 5"), first);
    assert_ne!(
        sandbox.run("generate --rooms 30 --doors 4 --seed 6").stdout.split_once('\n').unwrap().1,
        first.stdout.split_once('\n').unwrap().1
    );
    sandbox.pipe("solve -", first.stdout).exits(0).complains("No play does better.");
    sandbox.run("generate --rooms 3 --doors 3").exits(2).complains("at most 2 doors");
    sandbox.run("completions bash").exits(0).shows(&["generate"]);
}
