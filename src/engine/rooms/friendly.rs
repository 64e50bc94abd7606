//! Words for a person at a terminal or in the browser. Unlike the exact ones, they may change.

use super::narrate::{happened, refused};
use super::{Event, Outcome, Refusal, State};
use crate::model::{Dungeon, ItemId, ItemKind, Passage, RoomId};

/// No command is silent but a move, and a refusal says why.
pub(crate) fn answer(dungeon: &Dungeon, state: &State, outcome: &Outcome) -> String {
    match *outcome {
        Ok(Event::Moved(Passage { door: Some(door), .. })) if dungeon[door].key.is_some() => {
            format!("You unlock {} and pass through.\n", dungeon.name(door))
        }
        Ok(Event::PickedUp(item)) => format!("Taken: {}.\n", dungeon.name(item)),
        Ok(Event::Dropped(item)) => format!("Dropped: {}.\n", dungeon.name(item)),
        Ok(Event::Stashed(item)) => format!("Stashed: {}.\n", dungeon.name(item)),
        Ok(Event::LeftCoin) => {
            format!("You leave a coin here, and have {} more.\n", state.coins_left)
        }
        Ok(Event::Noted(_)) => "Noted.\n".into(),
        Ok(Event::Waited(_)) => "Time passes.\n".into(),
        Ok(ref event) => happened(dungeon, state, event),
        Err(Refusal::NoStashHere) => format!("The stash is in {}.\n", dungeon.name(RoomId::START)),
        Err(Refusal::NoWayThere) => "You cannot go that way.\n".into(),
        Err(Refusal::NoWeapon) => "You have no weapon to fight with.\n".into(),
        Err(refusal) => format!("{}\n", refused(dungeon, refusal)),
    }
}

/// The numbers that matter about an item. A key has none.
pub(crate) fn figures(dungeon: &Dungeon, item: ItemId) -> String {
    let weight = dungeon[item].weight.to_string();
    let weight = weight.trim_end_matches(".0");
    match dungeon[item].kind {
        ItemKind::Treasure { value } => format!("weight {weight}, value {value}"),
        ItemKind::Weapon { damage } => format!("weight {weight}, damage {damage}"),
        ItemKind::Key => String::new(),
        ItemKind::Charm { heals, shield: 0 } => format!("heals {heals}"),
        ItemKind::Charm { heals: 0, shield } => format!("shield {shield} s"),
        ItemKind::Charm { heals, shield } => format!("heals {heals}, shield {shield} s"),
    }
}
