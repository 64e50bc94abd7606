//! What a command does. Legality only reads the state; a legal command becomes an event.

use super::{Command, State};
use crate::model::{Dungeon, ItemId, MobId, RoomId};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Refusal {
    UnknownCommand,
    NothingToExamine,
    NoWayThere,
    NotHere,
    NotCarried,
    Guarded,
    TooHeavy,
    NoStashHere,
    NoMob,
    NoWeapon,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Event {
    Looked,
    ExaminedMob(MobId),
    ExaminedItem(ItemId),
    ListedPack,
    Moved(RoomId),
    PickedUp(ItemId),
    Dropped(ItemId),
    Stashed(ItemId),
    Destroyed(MobId),
    DefeatedBy(MobId),
    Quit,
}

/// Carries out a command. A refused one leaves the state as it was.
pub(crate) fn step(
    dungeon: &Dungeon,
    state: &mut State,
    command: &Command,
) -> Result<Event, Refusal> {
    let event = judge(dungeon, state, command)?;
    apply(dungeon, state, event);
    Ok(event)
}

/// What a command would do. Refusals are tested in the order that players see them.
fn judge(dungeon: &Dungeon, state: &State, command: &Command) -> Result<Event, Refusal> {
    let here = |item: Option<ItemId>| item.filter(|&item| state.copies_here(dungeon, item) > 0);
    let carried = |item: Option<ItemId>| item.filter(|&item| state.carries(item));
    let mobs = state.mobs_here(dungeon);
    match *command {
        Command::Look => Ok(Event::Looked),
        Command::Inventory => Ok(Event::ListedPack),
        Command::Quit => Ok(Event::Quit),
        Command::Unknown => Err(Refusal::UnknownCommand),
        Command::ExamineMob(mob) => mob
            .filter(|mob| mobs.contains(mob))
            .map(Event::ExaminedMob)
            .ok_or(Refusal::NothingToExamine),
        Command::ExamineItem(item) => {
            here(item).map(Event::ExaminedItem).ok_or(Refusal::NothingToExamine)
        }
        Command::Move(direction) => {
            let to = direction.and_then(|direction| dungeon[state.room].exit(direction));
            to.map(Event::Moved).ok_or(Refusal::NoWayThere)
        }
        Command::Pickup(item) => {
            let item = here(item).ok_or(Refusal::NotHere)?;
            require(mobs.is_empty(), Refusal::Guarded)?;
            require(state.class.can_lift(state.load, dungeon[item].weight), Refusal::TooHeavy)?;
            Ok(Event::PickedUp(item))
        }
        Command::Drop(item) => carried(item).map(Event::Dropped).ok_or(Refusal::NotCarried),
        Command::Stash(item) => {
            require(state.room == RoomId::START, Refusal::NoStashHere)?;
            carried(item).map(Event::Stashed).ok_or(Refusal::NotCarried)
        }
        Command::Fight(weapon) => {
            let &mob = mobs.first().ok_or(Refusal::NoMob)?;
            let damage = carried(weapon)
                .and_then(|weapon| dungeon[weapon].damage())
                .ok_or(Refusal::NoWeapon)?;
            let wins = state.class.beats(damage, dungeon[mob].power);
            Ok(if wins { Event::Destroyed(mob) } else { Event::DefeatedBy(mob) })
        }
    }
}

fn require(holds: bool, refusal: Refusal) -> Result<(), Refusal> {
    if holds { Ok(()) } else { Err(refusal) }
}

fn apply(dungeon: &Dungeon, state: &mut State, event: Event) {
    match event {
        Event::Looked | Event::ExaminedMob(_) | Event::ExaminedItem(_) | Event::ListedPack => {}
        Event::Moved(room) => {
            state.room = room;
            state.moves += 1;
        }
        Event::PickedUp(item) => {
            state.shift(item, -1);
            state.add_to_pack(dungeon, item);
        }
        Event::Dropped(item) => {
            state.take_from_pack(dungeon, item);
            state.shift(item, 1);
        }
        Event::Stashed(item) => {
            state.take_from_pack(dungeon, item);
            state.stashed += i128::from(dungeon[item].value());
        }
        Event::Destroyed(_) => {
            *state.kills.entry(state.room).or_default() += 1;
            state.moves += 1;
        }
        Event::DefeatedBy(_) => state.moves += 1,
        Event::Quit => state.over = true,
    }
}
