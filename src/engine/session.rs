//! One game as lines in and text out: what a pipe, a transcript and a replay all see.

use std::sync::Arc;

use super::rooms::{self, Command, narrate};
use super::{Class, Ending, Limit, Limits, maze, tiles};
use crate::model::{DifficultyId, Dungeon, Goal, Mode, Namespace, RoomId};
use crate::syntax::{blank, quote};

/// What is chosen before a game starts. It names things, so that it outlives edits to the dungeon.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Setup {
    pub(crate) seed: u64,
    pub(crate) mode: Option<Mode>,
    pub(crate) difficulty: Option<String>,
    pub(crate) limit: Option<Limit>,
    /// Which house of a table the dungeon was made from.
    pub(crate) house: Option<String>,
}

#[derive(Clone, Debug)]
pub(crate) enum Play {
    ChoosingClass,
    Rooms(Box<rooms::State>),
    Tiles(Box<tiles::State>),
}

#[derive(Clone, Debug)]
pub(crate) struct Session {
    /// The dungeon as this game has it: a maze is linked.
    pub(crate) dungeon: Arc<Dungeon>,
    /// With each default filled in.
    pub(crate) setup: Setup,
    pub(crate) limits: Limits,
    pub(crate) play: Play,
}

impl Session {
    /// Fails if the setup asks for what the dungeon does not have.
    pub(crate) fn new(dungeon: &Arc<Dungeon>, setup: &Setup) -> Result<Self, String> {
        let difficulty = match &setup.difficulty {
            None => dungeon.difficulties().next(),
            Some(name) => Some(
                dungeon.find::<DifficultyId>(Namespace::Difficulty, name).ok_or_else(|| {
                    format!(
                        "no difficulty is named {}; this dungeon has {}",
                        quote(name),
                        narrate::names(dungeon, dungeon.difficulties())
                    )
                })?,
            ),
        };
        let mode = setup.mode.unwrap_or(dungeon.game.mode);
        let mut allowance = difficulty.map(|id| dungeon[id]).unwrap_or_default();
        // A number of moves that was chosen for rooms is far too few steps, unless the player insists.
        if (dungeon.game.mode, mode) == (Mode::Rooms, Mode::Tiles)
            && setup.limit != Some(Limit::Moves)
        {
            allowance.moves = None;
        }
        let limits = Limits::new(allowance, setup.limit).ok_or_else(|| {
            format!("this game has no limit on {}", setup.limit.map_or("", Limit::name))
        })?;
        let setup = Setup {
            mode: Some(mode),
            difficulty: difficulty.map(|id| dungeon.name(id).into()),
            limit: limits.fatal,
            ..setup.clone()
        };
        let dungeon = match dungeon.game.goal {
            Some(Goal::Reach(goal)) if dungeon.game.is_maze => {
                Arc::new(maze::link(dungeon, goal, setup.seed))
            }
            _ => Arc::clone(dungeon),
        };
        Ok(Self::begin(dungeon, setup, limits))
    }

    /// A game of the dungeon as it is written, that no limit can lose.
    pub(crate) fn unlimited(dungeon: &Arc<Dungeon>) -> Self {
        Self::begin(
            Arc::clone(dungeon),
            Setup { mode: Some(dungeon.game.mode), ..Setup::default() },
            Limits::default(),
        )
    }

    fn begin(dungeon: Arc<Dungeon>, setup: Setup, limits: Limits) -> Self {
        let play = match setup.mode {
            Some(Mode::Tiles) => Play::Tiles(Box::new(tiles::State::new(&dungeon, limits))),
            _ => Play::ChoosingClass,
        };
        Self { dungeon, setup, limits, play }
    }

    /// What is printed before the first line is read.
    pub(crate) fn opening(&self) -> String {
        match self.play {
            Play::ChoosingClass => narrate::WELCOME.into(),
            Play::Tiles(_) if self.moves() == 0 => {
                narrate::paragraph(&self.dungeon, self.dungeon.game.intro)
                    + &narrate::closing(&self.dungeon, self.ending(), self.score())
            }
            _ => narrate::closing(&self.dungeon, self.ending(), self.score()),
        }
    }

    pub(crate) fn prompt(&self) -> &'static str {
        match self.play {
            Play::Rooms(_) => narrate::PROMPT,
            _ => "",
        }
    }

    /// Takes one line, and returns the answer. Once the game is over there is none.
    pub(crate) fn input(&mut self, line: &str) -> String {
        if self.ending().is_some() {
            return String::new();
        }
        match &mut self.play {
            Play::ChoosingClass => match Class::parse(blank::trim(line)) {
                Some(class) => {
                    let state = rooms::State::new(&self.dungeon, class, self.limits);
                    let text = narrate::start(&self.dungeon, &state);
                    self.play = Play::Rooms(Box::new(state));
                    text
                }
                None => narrate::INVALID_CHOICE.into(),
            },
            Play::Rooms(state) => {
                let outcome =
                    rooms::step(&self.dungeon, state, &Command::parse(&self.dungeon, line));
                narrate::answer(&self.dungeon, state, &outcome)
            }
            Play::Tiles(state) => {
                let event = tiles::step(&self.dungeon, state, tiles::Command::parse(line));
                tiles::narrate::answer(&self.dungeon, state, event)
            }
        }
    }

    /// Takes one line, without putting the answer into words.
    pub(crate) fn take(&mut self, line: &str) {
        if self.command(line).is_none() && self.step(line).is_none() {
            self.input(line);
        }
    }

    /// Takes one command of a game in rooms, and returns what came of it. `None` in any other state.
    pub(crate) fn command(&mut self, line: &str) -> Option<rooms::Outcome> {
        match &mut self.play {
            Play::Rooms(state) if state.ending.is_none() => {
                Some(rooms::step(&self.dungeon, state, &Command::parse(&self.dungeon, line)))
            }
            _ => None,
        }
    }

    /// Like [`Self::command`], for a game on tiles.
    pub(crate) fn step(&mut self, line: &str) -> Option<tiles::Event> {
        match &mut self.play {
            Play::Tiles(state) if state.ending.is_none() => {
                Some(tiles::step(&self.dungeon, state, tiles::Command::parse(line)))
            }
            _ => None,
        }
    }

    /// What the end of the input stands for, if anything.
    pub(crate) fn last_line(&self) -> Option<&'static str> {
        (!matches!(self.play, Play::ChoosingClass) && self.ending().is_none()).then_some("quit")
    }

    pub(crate) fn ending(&self) -> Option<Ending> {
        match &self.play {
            Play::ChoosingClass => None,
            Play::Rooms(state) => state.ending,
            Play::Tiles(state) => state.ending,
        }
    }

    pub(crate) fn room(&self) -> RoomId {
        match &self.play {
            Play::ChoosingClass => RoomId::START,
            Play::Rooms(state) => state.room,
            Play::Tiles(state) => state.room(),
        }
    }

    pub(crate) fn seconds(&self) -> u64 {
        match &self.play {
            Play::ChoosingClass => 0,
            Play::Rooms(state) => state.seconds,
            Play::Tiles(state) => state.seconds,
        }
    }

    pub(crate) fn moves(&self) -> u64 {
        match &self.play {
            Play::ChoosingClass => 0,
            Play::Rooms(state) => state.moves,
            Play::Tiles(state) => state.moves,
        }
    }

    pub(crate) fn stashed(&self) -> i128 {
        match &self.play {
            Play::ChoosingClass => 0,
            Play::Rooms(state) => state.stashed,
            Play::Tiles(state) => state.stashed,
        }
    }

    pub(crate) fn score(&self) -> i128 {
        match &self.play {
            Play::ChoosingClass => 0,
            Play::Rooms(state) => state.score(),
            Play::Tiles(state) => state.score(),
        }
    }
}
