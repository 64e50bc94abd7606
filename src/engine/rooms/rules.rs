//! What a command does. Legality only reads the state; a legal command becomes an event.

use super::{Command, State};
use crate::engine::tally::Deed;
use crate::engine::{Ending, Limit, opens};
use crate::model::{
    DoorId, Dungeon, Goal, ItemId, ItemKind, MobId, Passage, PortalId, RoomId, Way,
};

pub(crate) type Outcome = Result<Event, Refusal>;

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
    Locked(DoorId),
    NoPortal,
    NoCoins,
    /// A key stays with the player.
    Keepsake,
    GameOver,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Event {
    Looked,
    ExaminedMob(MobId),
    ExaminedItem(ItemId),
    ListedPack,
    Moved(Passage),
    ExaminedDoor(DoorId),
    ExaminedPortal(PortalId),
    LeftCoin,
    Noted(String),
    ListedNotes,
    AskedStatus,
    Waited(u64),
    PickedUp(ItemId),
    Dropped(ItemId),
    Stashed(ItemId),
    Destroyed(MobId),
    DefeatedBy(MobId),
    Quit,
}

impl Event {
    pub(crate) fn changes_the_game(&self) -> bool {
        use Event::*;
        matches!(
            self,
            Moved(_)
                | PickedUp(_)
                | Dropped(_)
                | Stashed(_)
                | Destroyed(_)
                | DefeatedBy(_)
                | LeftCoin
                | Noted(_)
        )
    }
}

/// Carries out a command. A refused one leaves the state as it was.
pub(crate) fn step(dungeon: &Dungeon, state: &mut State, command: &Command) -> Outcome {
    let event = judge(dungeon, state, command)?;
    apply(dungeon, state, &event);
    let deed = match event {
        Event::Destroyed(mob) => Deed::Destroyed(mob),
        Event::Quit => Deed::Quit,
        _ => Deed::Other,
    };
    conclude(dungeon, state, deed);
    Ok(event)
}

/// What a command would do. Refusals are tested in the order that players see them.
pub(crate) fn judge(dungeon: &Dungeon, state: &State, command: &Command) -> Outcome {
    require(state.tally.ending.is_none(), Refusal::GameOver)?;
    let passage =
        |way: Option<Way>| dungeon.passages(state.room).find(|passage| Some(passage.way) == way);
    let to_part_with = |item: Option<ItemId>| {
        let item = item.filter(|&item| state.carries(item)).ok_or(Refusal::NotCarried)?;
        require(dungeon[item].kind != ItemKind::Key, Refusal::Keepsake).map(|()| item)
    };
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
            let passage = passage(direction.map(Way::Exit)).ok_or(Refusal::NoWayThere)?;
            let shut = passage.door.filter(|&door| !opens(dungeon, door, |key| state.carries(key)));
            shut.map_or(Ok(Event::Moved(passage)), |door| Err(Refusal::Locked(door)))
        }
        Command::Enter(portal) => {
            passage(portal.map(Way::Portal)).map(Event::Moved).ok_or(Refusal::NoPortal)
        }
        Command::ExaminePortal(portal) => passage(portal.map(Way::Portal))
            .and(portal)
            .map(Event::ExaminedPortal)
            .ok_or(Refusal::NothingToExamine),
        Command::ExamineDoor(door) => {
            let is_here =
                |&door: &DoorId| dungeon[door].ends.is_some_and(|ends| ends.contains(&state.room));
            door.filter(is_here).map(Event::ExaminedDoor).ok_or(Refusal::NothingToExamine)
        }
        Command::Coin => require(state.coins_left > 0, Refusal::NoCoins).map(|()| Event::LeftCoin),
        Command::Note(ref text) => Ok(Event::Noted(text.clone())),
        Command::Notes => Ok(Event::ListedNotes),
        Command::Status => Ok(Event::AskedStatus),
        Command::Wait(seconds) => Ok(Event::Waited(seconds)),
        Command::Pickup(item) => {
            let item = here(item).ok_or(Refusal::NotHere)?;
            require(mobs.is_empty(), Refusal::Guarded)?;
            require(state.class.can_lift(state.load, dungeon[item].weight), Refusal::TooHeavy)?;
            Ok(Event::PickedUp(item))
        }
        Command::Drop(item) => to_part_with(item).map(Event::Dropped),
        Command::Stash(item) => {
            require(state.room == RoomId::START, Refusal::NoStashHere)?;
            to_part_with(item).map(Event::Stashed)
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

fn apply(dungeon: &Dungeon, state: &mut State, event: &Event) {
    match *event {
        Event::Moved(passage) => {
            state.room = passage.to;
            state.tally.moves += 1;
        }
        Event::LeftCoin => {
            state.coins_left -= 1;
            *state.coins.entry(state.room).or_default() += 1;
        }
        Event::Noted(ref text) => state.notes.push(text.clone()),
        Event::Waited(seconds) => state.tally.wait(seconds),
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
            state.tally.stash(dungeon, item);
        }
        Event::Destroyed(_) => {
            *state.kills.entry(state.room).or_default() += 1;
            state.tally.moves += 1;
        }
        Event::DefeatedBy(_) => state.tally.moves += 1,
        _ => {}
    }
}

pub(super) fn conclude(dungeon: &Dungeon, state: &mut State, deed: Deed) {
    state.tally.conclude(dungeon, state.room, deed);
    let is_just_in_time = state.tally.ending == Some(Ending::OutOf(Limit::Moves))
        && state.tally.limits.moves == Some(state.tally.moves)
        && only_stashing_is_left(dungeon, state);
    if is_just_in_time {
        state.tally.ending = None;
    }
}

/// Stashing is no move, so the last move may be the one that brings the last treasure home.
fn only_stashing_is_left(dungeon: &Dungeon, state: &State) -> bool {
    if dungeon.game.goal != Some(Goal::CollectAll) || state.room != RoomId::START {
        return false;
    }
    let lying =
        if state.mobs_here(dungeon).is_empty() { state.items_here(dungeon) } else { Vec::new() };
    let can_stash = |&item: &ItemId| {
        dungeon[item].is_treasure()
            && state.class.can_lift(Default::default(), dungeon[item].weight)
    };
    state.pack().chain(lying).filter(can_stash).count() >= state.tally.treasures_left
}
