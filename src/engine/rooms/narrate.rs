//! The game's exact words. People compare them with `diff`, so they never change.

use std::borrow::Cow;

use super::{Event, Outcome, Refusal, State};
use crate::engine::words::{closing, dropped, fought, list, names, paragraph, sorted, status};
use crate::model::{Dungeon, ItemId, ItemKind, MobId, Symbol, Text};

pub(crate) const WELCOME: &str = "Welcome to the adventure!\nWhat class would you like to play as (Warrior, Dwarf, or Ranger)?\n";
pub(crate) const INVALID_CHOICE: &str = "Invalid choice.\n";
pub(crate) const PROMPT: &str = "> ";

/// What follows the choice of a class.
pub(crate) fn start(dungeon: &Dungeon, state: &State) -> String {
    format!(
        "Starting the adventure...\n{}{}",
        paragraph(dungeon, dungeon.game.intro),
        closing(dungeon, state.tally.ending, state.score())
    )
}

/// The answer to a command, given the state after it. Each line ends in a line break.
pub(crate) fn answer(dungeon: &Dungeon, state: &State, outcome: &Outcome) -> String {
    match outcome {
        Err(refusal) => format!("{}\n", refused(dungeon, *refusal)),
        Ok(event) => {
            happened(dungeon, state, event) + &closing(dungeon, state.tally.ending, state.score())
        }
    }
}

pub(crate) fn happened(dungeon: &Dungeon, state: &State, event: &Event) -> String {
    let described = |symbol: Symbol, text| {
        format!("Name: {}\n{}", dungeon.name(symbol), description(dungeon, text))
    };
    match *event {
        Event::Looked => look(dungeon, state),
        Event::ExaminedMob(mob) => mob_card(dungeon, mob),
        Event::ExaminedItem(item) => {
            item_card(dungeon, item) + &description(dungeon, dungeon[item].description)
        }
        Event::ExaminedDoor(door) => described(door.into(), dungeon[door].description),
        Event::ExaminedPortal(portal) => described(portal.into(), dungeon[portal].description),
        Event::ListedPack => sorted(dungeon, state.pack())
            .into_iter()
            .map(|item| item_card(dungeon, item) + "\n")
            .collect(),
        Event::ListedNotes if state.notes.is_empty() => "You have no notes.\n".into(),
        Event::ListedNotes => state.notes.iter().map(|note| format!("- {note}\n")).collect(),
        Event::AskedStatus => status(state.tally),
        Event::Destroyed(mob) => {
            fought(dungeon, mob, true) + &dropped(dungeon, state.last_drops(dungeon))
        }
        Event::DefeatedBy(mob) => fought(dungeon, mob, false),
        _ => String::new(),
    }
}

pub(crate) fn refused(dungeon: &Dungeon, refusal: Refusal) -> Cow<'static, str> {
    Cow::Borrowed(match refusal {
        Refusal::UnknownCommand
        | Refusal::NothingToExamine
        | Refusal::NoStashHere
        | Refusal::GameOver => "Invalid command.",
        Refusal::NoWayThere => "Invalid direction.",
        Refusal::NotHere | Refusal::NotCarried | Refusal::Keepsake => "Invalid item.",
        Refusal::Guarded => "You must destroy the mob first.",
        Refusal::TooHeavy => "I cannot carry this item.",
        Refusal::NoMob => "No mob found.",
        Refusal::NoWeapon => "Invalid weapon.",
        Refusal::NoPortal => "Invalid portal.",
        Refusal::NoCoins => "You have no coins left.",
        Refusal::Locked(door) => return format!("{} is locked.", dungeon.name(door)).into(),
    })
}

fn look(dungeon: &Dungeon, state: &State) -> String {
    let room = &dungeon[state.room];
    let portals: Vec<_> = dungeon.portal_ids_in(state.room).collect();
    let mut text = format!(
        "Name: {}\nDescription: {}\nThere are connections in the following directions: {}\nItems: {}\nMob: {}\n",
        dungeon.name(state.room),
        dungeon.prose(room.description),
        list(room.exits().map(|(direction, _)| direction.name().into())),
        names(dungeon, state.items_here(dungeon)),
        names(dungeon, state.mobs_here(dungeon).iter().copied()),
    );
    if !portals.is_empty() {
        text += &format!("Portals: {}\n", names(dungeon, portals));
    }
    text.extend(state.coins.get(&state.room).map(|coins| format!("Coins: {coins}\n")));
    text
}

fn mob_card(dungeon: &Dungeon, mob: MobId) -> String {
    format!(
        "Name: {}\nDescription: {}\n",
        dungeon.name(mob),
        dungeon.prose(dungeon[mob].description)
    )
}

fn item_card(dungeon: &Dungeon, item: ItemId) -> String {
    let last = match dungeon[item].kind {
        ItemKind::Treasure { value } => format!("Value: {value}\n"),
        ItemKind::Weapon { damage } => format!("Power: {damage}\n"),
        ItemKind::Key | ItemKind::Charm { .. } => String::new(),
    };
    format!("Name: {}\nWeight: {}\n{last}", dungeon.name(item), dungeon[item].weight)
}

fn description(dungeon: &Dungeon, text: Text) -> String {
    let text = paragraph(dungeon, text);
    if text.is_empty() { text } else { format!("Description: {text}") }
}
