//! The exact words that several modes share, and how things are listed.

use std::borrow::Cow;

use super::{Ending, Tally};
use crate::model::{Dungeon, ItemId, MobId, Symbol, Text};

pub(crate) fn fought(dungeon: &Dungeon, mob: MobId, won: bool) -> String {
    let (name, power) = (dungeon.name(mob), dungeon[mob].power);
    if won {
        format!("You destroyed {name} with power level {power}!\n")
    } else {
        format!("{name} defeated you! Try a different weapon.\n")
    }
}

/// A line for what a mob has dropped, if anything.
pub(crate) fn dropped(dungeon: &Dungeon, items: impl Iterator<Item = ItemId>) -> String {
    let items: Vec<ItemId> = items.collect();
    if items.is_empty() {
        String::new()
    } else {
        format!("It dropped {}.\n", names(dungeon, items))
    }
}

/// The last lines of a game that has ended.
pub(crate) fn closing(dungeon: &Dungeon, ending: Option<Ending>, score: i128) -> String {
    let Some(ending) = ending else { return String::new() };
    let verdict = ending
        .verdict()
        .map(|line| format!("{line}\n{}", paragraph(dungeon, last_words(dungeon, ending))))
        .unwrap_or_default();
    format!("{verdict}Finishing game...\nFinal score: {score}\n")
}

/// What the author has to say about an ending.
pub(crate) fn last_words(dungeon: &Dungeon, ending: Ending) -> Text {
    match ending {
        Ending::Won => dungeon.game.won,
        Ending::OutOf(_) | Ending::Slain => dungeon.game.lost,
        Ending::Quit => Text::default(),
    }
}

pub(crate) fn status(Tally { limits, moves, seconds, .. }: Tally) -> String {
    let left = |amount: Option<u64>, unit: &str| {
        amount.map_or("no limit".into(), |amount| format!("{amount}{unit}"))
    };
    format!(
        "Moves: {moves}\nMoves left: {}\nTime left: {}\n",
        left(limits.moves_left(moves), ""),
        left(limits.seconds_left(seconds), " s")
    )
}

/// A text and a line break, or nothing if there is no text.
pub(crate) fn paragraph(dungeon: &Dungeon, text: Text) -> String {
    let prose = dungeon.prose(text);
    if prose.is_empty() { prose } else { prose + "\n" }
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

/// Like [`names`], for no more than the first few.
pub(crate) fn some_names<Id: Into<Symbol> + Copy>(
    dungeon: &Dungeon,
    ids: &[Id],
    most: usize,
) -> String {
    let names = names(dungeon, ids.iter().copied().take(most));
    match ids.len().saturating_sub(most) {
        0 => names,
        more => format!("{names} and {more} more"),
    }
}

pub(super) fn list<'a>(entries: impl Iterator<Item = Cow<'a, str>>) -> String {
    let entries: Vec<_> = entries.collect();
    if entries.is_empty() { "none".into() } else { entries.join(", ") }
}

/// Seconds as `h:mm:ss`.
pub(crate) fn clock(seconds: u64) -> String {
    format!("{}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60)
}
