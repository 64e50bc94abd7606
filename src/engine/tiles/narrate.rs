//! The exact words of the game on tiles.

use super::{Event, Spot, State};
use crate::engine::rooms::Refusal;
use crate::engine::rooms::narrate::{closing, fought, names, refused, status};
use crate::model::{Dungeon, Floor, ItemKind, Placed, Thing};
use crate::syntax::blank::printable;

pub(crate) fn answer(dungeon: &Dungeon, state: &State, event: Event) -> String {
    let mut text = remark(dungeon, state, event);
    if !matches!(event, Event::Waited | Event::AskedStatus | Event::Quit | Event::Unknown) {
        let (room, floor) = (state.room(), dungeon.floor(state.room()));
        text += &draw(
            floor,
            |cell, mark| if cell == state.spot.cell { '@' } else { mark },
            |placed| {
                if state.cleared.contains(&Spot { room, cell: placed.cell }) {
                    ' '
                } else {
                    mark(dungeon, placed)
                }
            },
        );
        let found = state.treasures - state.treasures_left;
        text += &format!(
            "Keys: {}\nTreasure: {found}/{}\n",
            names(dungeon, state.keys.iter().copied()),
            state.treasures
        );
    }
    text + &closing(dungeon, state.ending, state.score())
}

/// What there is to say beyond the floor. Most steps need no word.
pub(crate) fn remark(dungeon: &Dungeon, state: &State, event: Event) -> String {
    match event {
        Event::Locked(door) => format!("{}\n", refused(dungeon, Refusal::Locked(door))),
        Event::Unknown => format!("{}\n", refused(dungeon, Refusal::UnknownCommand)),
        Event::Unarmed(mob) => format!("You need a weapon to fight {}.\n", dungeon.name(mob)),
        Event::Destroyed(mob) => fought(dungeon, mob, true),
        Event::DefeatedBy(mob) => fought(dungeon, mob, false),
        Event::AskedStatus => status(state.limits, state.moves, state.seconds),
        _ => String::new(),
    }
}

/// A floor as rows of text. `thing` gives the character of a thing, and `over` may replace any.
pub(crate) fn draw(
    floor: &Floor,
    over: impl Fn((i32, i32), char) -> char,
    thing: impl Fn(&Placed) -> char,
) -> String {
    let mut text = String::with_capacity(floor.len() + floor.height() as usize);
    for y in 0..floor.height() {
        text.extend(
            (0..)
                .zip(floor.row(y))
                .map(|(x, tile)| over((x, y), floor.thing((x, y)).map_or(tile.mark(), &thing))),
        );
        text.truncate(text.trim_end_matches(' ').len());
        text.push('\n');
    }
    text
}

/// The author's character for a thing, or else the one for its sort.
pub(crate) fn mark(dungeon: &Dungeon, placed: &Placed) -> char {
    let drawn =
        placed.mark.and_then(|mark| printable(mark.encode_utf8(&mut [0; 4])).chars().next());
    drawn.unwrap_or(match placed.thing {
        Thing::Item(item) => match dungeon[item].kind {
            ItemKind::Treasure { .. } => '$',
            ItemKind::Weapon { .. } => '/',
            ItemKind::Key => 'k',
        },
        Thing::Mob(_) => 'M',
        Thing::Door(_) => '+',
        Thing::Portal(_) => 'O',
    })
}
