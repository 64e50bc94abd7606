//! What a step does.

use std::collections::BTreeSet;

use super::{Spot, stride};
use crate::engine::rooms::opens;
use crate::engine::{Class, Ending, Limits};
use crate::model::{Direction, DoorId, Dungeon, Goal, ItemId, ItemKind, MobId, RoomId, Thing};
use crate::syntax::blank::first_word;

/// With no class, a player fights and scores as a Dwarf does: with no bonus to either.
pub(crate) const FIGHTER: Class = Class::Dwarf;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Command {
    Step(Direction),
    Wait(u64),
    Status,
    Quit,
    Unknown,
}

impl Command {
    const KEYS: [(&str, Direction); 4] = [
        ("w", Direction::North),
        ("a", Direction::West),
        ("s", Direction::South),
        ("d", Direction::East),
    ];

    pub(crate) fn parse(line: &str) -> Self {
        let (word, rest) = first_word(line);
        match (word.to_ascii_lowercase().as_str(), rest) {
            ("quit", "") => Self::Quit,
            ("status", "") => Self::Status,
            ("wait", _) => rest.parse().map_or(Self::Unknown, Self::Wait),
            (word, "") => Self::KEYS
                .iter()
                .find(|(key, _)| *key == word)
                .map_or(Self::Unknown, |&(_, way)| Self::Step(way)),
            _ => Self::Unknown,
        }
    }

    /// What a player types for a step.
    pub(crate) fn key(direction: Direction) -> &'static str {
        Self::KEYS.iter().find(|&&(_, way)| way == direction).map_or("", |(key, _)| key)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Event {
    /// With what was taken or opened on the new tile.
    Moved(Option<Thing>),
    Destroyed(MobId),
    DefeatedBy(MobId),
    // These three are no move.
    Blocked,
    Locked(DoorId),
    Unarmed(MobId),
    Waited,
    AskedStatus,
    Quit,
    Unknown,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct State {
    pub(crate) spot: Spot,
    pub(crate) moves: u64,
    pub(crate) seconds: u64,
    pub(crate) stashed: i128,
    pub(crate) treasures: usize,
    pub(crate) treasures_left: usize,
    pub(crate) keys: BTreeSet<ItemId>,
    /// The best weapon so far, after its damage.
    pub(crate) weapon: Option<(i64, ItemId)>,
    /// The tiles whose item is taken, whose mob is destroyed or whose door is opened.
    pub(crate) cleared: BTreeSet<Spot>,
    pub(crate) limits: Limits,
    pub(crate) ending: Option<Ending>,
}

impl State {
    pub(crate) fn new(dungeon: &Dungeon, limits: Limits) -> Self {
        let (spot, treasures) = (Spot::start(dungeon), dungeon.treasures());
        let (keys, cleared) = (BTreeSet::new(), BTreeSet::new());
        let mut state = Self {
            spot,
            moves: 0,
            seconds: 0,
            stashed: 0,
            treasures,
            treasures_left: treasures,
            keys,
            weapon: None,
            cleared,
            limits,
            ending: None,
        };
        state.arrive(dungeon, spot);
        state.conclude(dungeon, Event::Waited);
        state
    }

    pub(crate) fn score(&self) -> i128 {
        FIGHTER.score(self.stashed, self.moves)
            + if self.ending == Some(Ending::Won) {
                self.limits.bonus(self.moves, self.seconds)
            } else {
                0
            }
    }

    /// What still stands on a tile.
    pub(crate) fn thing_at(&self, dungeon: &Dungeon, spot: Spot) -> Option<Thing> {
        spot.thing(dungeon).filter(|_| !self.cleared.contains(&spot))
    }

    /// The door that would stop a stride, if one would.
    pub(crate) fn shut_door(&self, dungeon: &Dungeon, stride: super::Stride) -> Option<DoorId> {
        let drawn = if let Some(Thing::Door(door)) = self.thing_at(dungeon, stride.to) {
            Some(door)
        } else {
            None
        };
        stride
            .door
            .into_iter()
            .chain(drawn)
            .find(|&door| !opens(dungeon, door, |key| self.keys.contains(&key)))
    }

    pub(crate) fn beats(&self, dungeon: &Dungeon, mob: MobId) -> bool {
        self.weapon.is_some_and(|(damage, _)| FIGHTER.beats(damage, dungeon[mob].power))
    }

    fn arrive(&mut self, dungeon: &Dungeon, spot: Spot) -> Option<Thing> {
        self.spot = spot;
        let thing =
            self.thing_at(dungeon, spot).filter(|thing| !matches!(thing, Thing::Portal(_)))?;
        self.cleared.insert(spot);
        if let Thing::Item(item) = thing {
            self.take(dungeon, item);
        }
        Some(thing)
    }

    pub(super) fn take(&mut self, dungeon: &Dungeon, item: ItemId) {
        match dungeon[item].kind {
            ItemKind::Treasure { value } => {
                (self.stashed, self.treasures_left) =
                    (self.stashed + i128::from(value), self.treasures_left - 1)
            }
            ItemKind::Weapon { damage } => self.weapon = self.weapon.max(Some((damage, item))),
            ItemKind::Key => _ = self.keys.insert(item),
        }
    }

    pub(super) fn conclude(&mut self, dungeon: &Dungeon, event: Event) {
        let has_won = match dungeon.game.goal {
            Some(Goal::CollectAll) => self.treasures_left == 0,
            Some(Goal::Reach(room)) => self.room() == room,
            Some(Goal::Defeat(mob)) => event == Event::Destroyed(mob),
            None => false,
        };
        let quits = (event == Event::Quit).then_some(Ending::Quit);
        self.ending = has_won
            .then_some(Ending::Won)
            .or(quits)
            .or(self.limits.run_out(self.moves, self.seconds).map(Ending::OutOf));
    }

    pub(crate) fn room(&self) -> RoomId {
        self.spot.room
    }
}

/// Carries out a command in a game that has not ended.
pub(crate) fn step(dungeon: &Dungeon, state: &mut State, command: Command) -> Event {
    let event = match command {
        Command::Step(direction) => walk(dungeon, state, direction),
        Command::Wait(seconds) => {
            state.seconds = state.seconds.saturating_add(seconds);
            Event::Waited
        }
        Command::Status => Event::AskedStatus,
        Command::Quit => Event::Quit,
        Command::Unknown => Event::Unknown,
    };
    state.conclude(dungeon, event);
    event
}

fn walk(dungeon: &Dungeon, state: &mut State, direction: Direction) -> Event {
    let Some(stride) = stride(dungeon, dungeon.floor(state.room()), state.spot, direction) else {
        return Event::Blocked;
    };
    if let Some(door) = state.shut_door(dungeon, stride) {
        return Event::Locked(door);
    }
    let event = match state.thing_at(dungeon, stride.to) {
        Some(Thing::Mob(mob)) if state.weapon.is_none() => return Event::Unarmed(mob),
        Some(Thing::Mob(mob)) if state.beats(dungeon, mob) => {
            state.cleared.insert(stride.to);
            Event::Destroyed(mob)
        }
        Some(Thing::Mob(mob)) => Event::DefeatedBy(mob),
        _ => Event::Moved(state.arrive(dungeon, stride.to)),
    };
    state.moves += 1;
    event
}
