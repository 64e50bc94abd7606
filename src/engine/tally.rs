//! The figures that every way to play keeps, and how they end a game.

use super::{Ending, Limits};
use crate::model::{Dungeon, Goal, ItemId, MobId, RoomId};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Tally {
    pub(crate) moves: u64,
    pub(crate) seconds: u64,
    /// The value of all that has been stashed.
    pub(crate) stashed: i128,
    /// Copies of treasures: in all, and yet to be stashed.
    pub(crate) treasures: usize,
    pub(crate) treasures_left: usize,
    pub(crate) limits: Limits,
    pub(crate) ending: Option<Ending>,
}

/// What a player has just done that may end the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Deed {
    Destroyed(MobId),
    Quit,
    Other,
}

impl Tally {
    pub(super) fn new(dungeon: &Dungeon, limits: Limits) -> Self {
        let treasures = dungeon.treasures();
        Self { treasures, treasures_left: treasures, limits, ..Self::default() }
    }

    pub(super) fn stash(&mut self, dungeon: &Dungeon, item: ItemId) {
        self.stashed += i128::from(dungeon[item].value());
        self.treasures_left =
            self.treasures_left.saturating_sub(dungeon[item].is_treasure().into());
    }

    pub(super) fn wait(&mut self, seconds: u64) {
        self.seconds = self.seconds.saturating_add(seconds);
    }

    /// Sets the ending. A win comes first, so winning on the last move is a win.
    pub(super) fn conclude(&mut self, dungeon: &Dungeon, room: RoomId, deed: Deed) {
        let has_won = match dungeon.game.goal {
            Some(Goal::CollectAll) => self.treasures_left == 0,
            Some(Goal::Reach(goal)) => room == goal,
            Some(Goal::Defeat(mob)) => deed == Deed::Destroyed(mob),
            None => false,
        };
        self.ending = match deed {
            _ if has_won => Some(Ending::Won),
            Deed::Quit => Some(Ending::Quit),
            _ => self.limits.run_out(self.moves, self.seconds).map(Ending::OutOf),
        };
    }

    /// What the moves and the time that are left add to the score of a win.
    pub(crate) fn bonus(&self) -> i128 {
        if self.ending == Some(Ending::Won) {
            self.limits.bonus(self.moves, self.seconds)
        } else {
            0
        }
    }

    pub(crate) fn treasures_found(&self) -> usize {
        self.treasures.saturating_sub(self.treasures_left)
    }
}
