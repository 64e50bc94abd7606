//! The game's exact words. People compare them with `diff`, so they never change.

use std::borrow::Cow;

use super::{Event, Refusal, State};
use crate::model::{Dungeon, ItemId, ItemKind, MobId, Symbol};

pub(crate) const WELCOME: &str = "Welcome to the adventure!\nWhat class would you like to play as (Warrior, Dwarf, or Ranger)?\n";
pub(crate) const INVALID_CHOICE: &str = "Invalid choice.\n";
pub(crate) const STARTING: &str = "Starting the adventure...\n";
pub(crate) const PROMPT: &str = "> ";

/// The answer to a command, given the state after it. Each line ends in a line break.
pub(crate) fn answer(dungeon: &Dungeon, state: &State, outcome: Result<Event, Refusal>) -> String {
    match outcome {
        Err(refusal) => format!("{}\n", refused(refusal)),
        Ok(Event::Looked) => look(dungeon, state),
        Ok(Event::ExaminedMob(mob)) => mob_card(dungeon, mob),
        Ok(Event::ExaminedItem(item)) => {
            item_card(dungeon, item) + &item_description(dungeon, item)
        }
        Ok(Event::ListedPack) => sorted(dungeon, state.pack())
            .into_iter()
            .map(|item| item_card(dungeon, item) + "\n")
            .collect(),
        Ok(Event::Moved(_) | Event::PickedUp(_) | Event::Dropped(_) | Event::Stashed(_)) => {
            String::new()
        }
        Ok(Event::Destroyed(mob)) => format!(
            "You destroyed {} with power level {}!\n",
            dungeon.name(mob),
            dungeon[mob].power
        ),
        Ok(Event::DefeatedBy(mob)) => {
            format!("{} defeated you! Try a different weapon.\n", dungeon.name(mob))
        }
        Ok(Event::Quit) => format!("Finishing game...\nFinal score: {}\n", state.score()),
    }
}

fn refused(refusal: Refusal) -> &'static str {
    match refusal {
        Refusal::UnknownCommand | Refusal::NothingToExamine | Refusal::NoStashHere => {
            "Invalid command."
        }
        Refusal::NoWayThere => "Invalid direction.",
        Refusal::NotHere | Refusal::NotCarried => "Invalid item.",
        Refusal::Guarded => "You must destroy the mob first.",
        Refusal::TooHeavy => "I cannot carry this item.",
        Refusal::NoMob => "No mob found.",
        Refusal::NoWeapon => "Invalid weapon.",
    }
}

fn look(dungeon: &Dungeon, state: &State) -> String {
    let room = &dungeon[state.room];
    format!(
        "Name: {}\nDescription: {}\nThere are connections in the following directions: {}\nItems: {}\nMob: {}\n",
        dungeon.name(state.room),
        dungeon.prose(room.description),
        list(room.exits().map(|(direction, _)| direction.name().into())),
        names(dungeon, state.items_here(dungeon)),
        names(dungeon, state.mobs_here(dungeon).iter().copied()),
    )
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
    };
    format!("Name: {}\nWeight: {}\n{last}", dungeon.name(item), dungeon[item].weight)
}

fn item_description(dungeon: &Dungeon, item: ItemId) -> String {
    let description = dungeon.prose(dungeon[item].description);
    if description.is_empty() { description } else { format!("Description: {description}\n") }
}

/// Things in the order that the game lists them.
pub(crate) fn sorted<Id: Into<Symbol> + Copy>(
    dungeon: &Dungeon,
    ids: impl IntoIterator<Item = Id>,
) -> Vec<Id> {
    let mut ids: Vec<Id> = ids.into_iter().collect();
    ids.sort_by_key(|&id| dungeon.key(id));
    ids
}

/// The names of things, sorted and joined, or `none`.
pub(crate) fn names<Id: Into<Symbol> + Copy>(
    dungeon: &Dungeon,
    ids: impl IntoIterator<Item = Id>,
) -> String {
    list(sorted(dungeon, ids).into_iter().map(|id| dungeon.name(id)))
}

fn list<'a>(entries: impl Iterator<Item = Cow<'a, str>>) -> String {
    let entries: Vec<_> = entries.collect();
    if entries.is_empty() { "none".into() } else { entries.join(", ") }
}
