//! How a game ends, and the limits of a difficulty. Every way to play shares these.

use crate::model::{Difficulty, DifficultyId, Dungeon, Mode};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Limit {
    Moves,
    Time,
}

impl Limit {
    pub(crate) fn name(self) -> &'static str {
        if self == Self::Moves { "moves" } else { "time" }
    }

    pub(crate) fn parse(word: &str) -> Option<Self> {
        [Self::Moves, Self::Time].into_iter().find(|limit| limit.name().eq_ignore_ascii_case(word))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Ending {
    Quit,
    Won,
    OutOf(Limit),
    /// In real time, the player's health has run out.
    Slain,
}

impl Ending {
    /// The line that announces it. Quitting has none.
    pub(crate) fn verdict(self) -> Option<String> {
        match self {
            Self::Quit => None,
            Self::Won => Some("You won!".into()),
            Self::OutOf(limit) => Some(format!("You lost: out of {}.", limit.name())),
            Self::Slain => Some("You lost: out of health.".into()),
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Limits {
    pub(crate) moves: Option<u64>,
    pub(crate) seconds: Option<u64>,
    /// The one that can lose the game. Both count for the bonus.
    pub(crate) fatal: Option<Limit>,
}

impl Limits {
    /// Like [`Self::new`], without the limits that mean nothing in a mode.
    pub(crate) fn in_mode(
        dungeon: &Dungeon,
        difficulty: Option<DifficultyId>,
        mode: Mode,
        picked: Option<Limit>,
    ) -> Option<Self> {
        let mut allowance = difficulty.map(|id| dungeon[id]).unwrap_or_default();
        match mode {
            // A number of moves that was chosen for rooms is far too few steps, unless the player insists.
            Mode::Tiles if dungeon.game.mode == Mode::Rooms && picked != Some(Limit::Moves) => {
                allowance.moves = None
            }
            Mode::Rooms | Mode::Tiles => {}
            Mode::Action => allowance.moves = None,
            Mode::Endless => allowance = Difficulty::default(),
        }
        Self::new(allowance, picked)
    }

    /// `None` if the difficulty lacks the limit that was picked.
    pub(crate) fn new(difficulty: Difficulty, picked: Option<Limit>) -> Option<Self> {
        let Difficulty { moves, seconds } = difficulty;
        let offered = [moves.map(|_| Limit::Moves), seconds.map(|_| Limit::Time)];
        let fatal = picked.or(offered[0]).or(offered[1]);
        offered.contains(&fatal).then_some(Self { moves, seconds, fatal })
    }

    /// The number of moves at which the game is lost, if moves can lose it.
    pub(crate) fn last_move(self) -> Option<u64> {
        self.moves.filter(|_| self.fatal == Some(Limit::Moves))
    }

    pub(crate) fn moves_left(self, moves: u64) -> Option<u64> {
        Some(self.moves?.saturating_sub(moves))
    }

    pub(crate) fn seconds_left(self, seconds: u64) -> Option<u64> {
        Some(self.seconds?.saturating_sub(seconds))
    }

    /// The limit that has lost the game, if one has.
    pub(crate) fn run_out(self, moves: u64, seconds: u64) -> Option<Limit> {
        let left = |limit| {
            if limit == Limit::Moves { self.moves_left(moves) } else { self.seconds_left(seconds) }
        };
        self.fatal.filter(|&limit| left(limit) == Some(0))
    }

    /// What a win adds to the score.
    pub(crate) fn bonus(self, moves: u64, seconds: u64) -> i128 {
        100 * i128::from(self.moves_left(moves).unwrap_or(0))
            + 10 * i128::from(self.seconds_left(seconds).unwrap_or(0))
    }
}
