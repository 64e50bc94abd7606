//! The words of a game in real time: for the page's messages, and for play through a pipe.

use super::{Command, Happening, State, What, full_health, step};
use crate::engine::rooms::Refusal;
use crate::engine::rooms::narrate::refused;
use crate::engine::words::clock;
use crate::engine::words::closing;
use crate::model::{DoorId, Dungeon};

/// Carries out a line, and says what came of it.
pub(in crate::engine) fn input(dungeon: &Dungeon, state: &mut State, line: &str) -> String {
    let command = Command::parse(line);
    let happenings = step(dungeon, state, command);
    let text: String = match command {
        Command::Unknown => format!("{}\n", refused(dungeon, Refusal::UnknownCommand)),
        Command::Status => status(dungeon, state),
        _ => happenings
            .iter()
            .filter_map(|happening| Some(entry(dungeon, happening)? + "\n"))
            .collect(),
    };
    text + &closing(dungeon, state.tally.ending, state.score())
}

/// What a transcript keeps of a happening.
fn entry(dungeon: &Dungeon, happening: &Happening) -> Option<String> {
    let name = dungeon.name(happening.thing?);
    match happening.what {
        What::Slain => Some(format!("You destroyed {name}!")),
        What::Broke => Some(format!("You broke {name}.")),
        What::Hurt => Some(format!("{name} hurt you by {}.", happening.amount?)),
        What::Warped => Some(format!("You entered {name}.")),
        _ => remark(dungeon, happening),
    }
}

/// A sentence for a happening that its picture does not explain.
pub(crate) fn remark(dungeon: &Dungeon, happening: &Happening) -> Option<String> {
    let thing = happening.thing?;
    let name = dungeon.name(thing);
    Some(match happening.what {
        What::Took => format!("Taken: {name}."),
        What::Lit => format!("A button of {name} lights up."),
        What::Opened => format!("{name} opens."),
        What::Repelled => format!("{name} is too strong for you. Find a better weapon."),
        What::Locked => {
            let door = DoorId::from(thing.index);
            let need = dungeon[door].key.map_or("Light all its buttons.".into(), |key| {
                format!("It needs {}.", dungeon.name(key))
            });
            format!("{} {need}", refused(dungeon, Refusal::Locked(door)))
        }
        _ => return None,
    })
}

fn status(dungeon: &Dungeon, state: &State) -> String {
    let (seconds, (x, y)) = (state.tally.seconds, state.spot().cell);
    format!(
        "Room: {}, row {y}, column {x}\nHealth: {}/{}\nScore: {}\nTime: {}\n",
        dungeon.name(state.room),
        state.hero.health,
        full_health(dungeon),
        state.score(),
        clock(seconds),
    )
}
