//! A game put away. It refers to things by name, so that it outlives edits to the dungeon.
//!
//! Saves are stored as JSON in this shape, and must open in every later release: add a field only
//! with a default, and rename none.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Limit, Play, Session, Setup, rooms, tiles};
use crate::model::{Dungeon, Mode, Namespace};
use crate::syntax::quote;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Save {
    seed: u64,
    mode: Option<String>,
    difficulty: Option<String>,
    limit: Option<String>,
    #[serde(default)]
    pub(crate) house: Option<String>,
    progress: Progress,
    /// Whether the game may still enter the high scores.
    pub(crate) is_ranked: bool,
    /// The rooms on the player's map.
    pub(crate) seen: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Progress {
    Rooms(rooms::Saved),
    Tiles(tiles::Saved),
}

/// Looks names up, and notes each that the dungeon no longer has.
pub(super) struct Fitting<'a> {
    pub(super) dungeon: &'a Dungeon,
    pub(super) misfits: Vec<String>,
}

impl Fitting<'_> {
    pub(super) fn find<Id: From<u32>>(&mut self, namespace: Namespace, name: &str) -> Option<Id> {
        let found = self.dungeon.find(namespace, name);
        if found.is_none() {
            self.misfits.push(format!(
                "The {} {} is no longer in the dungeon.",
                namespace.noun(),
                quote(name)
            ));
        }
        found
    }
}

impl Save {
    /// `None` if the game has not begun.
    pub(crate) fn of(session: &Session) -> Option<Self> {
        let progress = match &session.play {
            Play::ChoosingClass => return None,
            Play::Rooms(state) => Progress::Rooms(rooms::Saved::of(&session.dungeon, state)),
            Play::Tiles(state) => Progress::Tiles(tiles::Saved::of(&session.dungeon, state)),
        };
        let Setup { seed, mode, difficulty, limit, house } = session.setup.clone();
        let (mode, limit) =
            (mode.map(|mode| mode.name().into()), limit.map(|limit| limit.name().into()));
        Some(Self {
            seed,
            mode,
            difficulty,
            limit,
            house,
            progress,
            is_ranked: true,
            seen: Vec::new(),
        })
    }

    pub(crate) fn is_in_mode(&self, mode: Option<Mode>) -> bool {
        self.mode.as_deref() == mode.map(Mode::name)
    }

    /// The game as it fits the dungeon now, and a sentence for each thing that does not.
    pub(crate) fn restore(&self, dungeon: &Arc<Dungeon>) -> Result<(Session, Vec<String>), String> {
        let mut fitting = Fitting { dungeon, misfits: Vec::new() };
        let difficulty = self
            .difficulty
            .clone()
            .filter(|name| fitting.find::<u32>(Namespace::Difficulty, name).is_some());
        let (mode, limit) = (
            self.mode.as_deref().and_then(Mode::parse),
            self.limit.as_deref().and_then(Limit::parse),
        );
        let setup = Setup { seed: self.seed, mode, difficulty, limit, house: self.house.clone() };
        let mut session = Session::new(dungeon, &setup).or_else(|_| {
            fitting.misfits.push(format!(
                "The game no longer has a limit on {}.",
                limit.map_or("", Limit::name)
            ));
            Session::new(dungeon, &Setup { limit: None, ..setup })
        })?;
        let mut fitting = Fitting { dungeon: &session.dungeon, ..fitting };
        let play = match &self.progress {
            Progress::Rooms(saved) => {
                Play::Rooms(Box::new(saved.restore(session.limits, &mut fitting)))
            }
            Progress::Tiles(saved) => {
                Play::Tiles(Box::new(saved.restore(session.limits, &mut fitting)))
            }
        };
        let mut misfits = fitting.misfits;
        misfits.sort();
        misfits.dedup();
        session.play = play;
        Ok((session, misfits))
    }
}
