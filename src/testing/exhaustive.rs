//! A plain search over every state of the engine, to hold the prover and the solver against.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use crate::engine::rooms::{Command, State, step};
use crate::engine::{Class, Ending, Limits, tiles};
use crate::model::{Direction, Dungeon};

pub(crate) struct Space {
    /// Each with the fewest moves that reach it. Plays of 0 and of 1 move have states of their own.
    pub(crate) states: Vec<State>,
    pub(crate) steps: Vec<(usize, Command, usize)>,
}

pub(crate) fn explore(dungeon: &Dungeon, class: Class, limits: Limits) -> Space {
    explore_from(dungeon, State::new(dungeon, class, limits))
}

pub(crate) fn explore_from(dungeon: &Dungeon, first: State) -> Space {
    let key = |state: &State| {
        let mut key = state.clone();
        key.tally.moves = key.tally.moves.min(2);
        key
    };
    let item_commands = dungeon.items().flat_map(|item| {
        [Command::Pickup, Command::Drop, Command::Stash, Command::Fight]
            .map(|verb| verb(Some(item)))
    });
    let item_commands: Vec<Command> = item_commands.collect();
    let (mut states, mut steps) = (Vec::new(), Vec::new());
    let mut numbers = FxHashMap::default();
    let mut queue = VecDeque::from([(first, None)]);
    while let Some((state, origin)) = queue.pop_front() {
        let number = *numbers.entry(key(&state)).or_insert(states.len());
        steps.extend(origin.map(|(from, command)| (from, command, number)));
        if number < states.len() {
            continue;
        }
        let mut next = state.clone();
        for command in dungeon
            .passages(state.room)
            .map(|passage| Command::go(passage.way))
            .chain(item_commands.iter().cloned())
        {
            if step(dungeon, &mut next, &command).is_ok() {
                let is_free = next.tally.moves == state.tally.moves;
                let entry = (std::mem::replace(&mut next, state.clone()), Some((number, command)));
                if is_free { queue.push_front(entry) } else { queue.push_back(entry) }
            }
        }
        states.push(state);
    }
    Space { states, steps }
}

impl Space {
    pub(crate) fn shortest_win(&self) -> Option<u64> {
        self.states
            .iter()
            .filter(|state| state.tally.ending == Some(Ending::Won))
            .map(|state| state.tally.moves)
            .min()
    }

    /// For each state, whether one that is wanted can follow.
    pub(crate) fn leads_to(&self, wanted: impl Fn(&State) -> bool) -> Vec<bool> {
        let mut leads: Vec<bool> = self.states.iter().map(wanted).collect();
        let mut has_changed = true;
        while std::mem::take(&mut has_changed) {
            for &(from, _, to) in self.steps.iter().rev() {
                has_changed |= leads[to] && !std::mem::replace(&mut leads[from], true);
            }
        }
        leads
    }
}

/// Every state of a game on tiles, each with its fewest moves, and the steps between them.
pub(crate) fn explore_tiles(
    dungeon: &Dungeon,
    limits: Limits,
) -> (Vec<tiles::State>, Vec<(usize, usize)>) {
    let key = |state: &tiles::State| {
        let mut key = state.clone();
        key.tally.moves = key.tally.moves.min(1);
        key
    };
    let (mut states, mut steps) = (vec![tiles::State::new(dungeon, limits)], Vec::new());
    let mut numbers = FxHashMap::from_iter([(key(&states[0]), 0)]);
    let mut done = 0;
    while done < states.len() {
        for direction in Direction::COMPASS {
            let mut next = states[done].clone();
            if next.tally.ending.is_none() {
                tiles::step(dungeon, &mut next, tiles::Command::Step(direction));
                let number = *numbers.entry(key(&next)).or_insert(states.len());
                states.extend((number == states.len()).then_some(next));
                steps.push((done, number));
            }
        }
        done += 1;
    }
    (states, steps)
}
