//! Plays on tiles for a search, and writes down the steps.

use super::budget::{Budget, Spent};
use super::ground::{Ground, Pathfinder, Reach};
use crate::engine::Limits;
use crate::engine::tiles::{Command, Event, Spot, State, step};
use crate::model::{Direction, Goal, Thing};

pub(super) struct Stepper<'a> {
    ground: &'a Ground<'a>,
    pub(super) state: State,
    pub(super) steps: Vec<Direction>,
}

impl<'a> Stepper<'a> {
    pub(super) fn new(ground: &'a Ground<'a>, limits: Limits) -> Self {
        Self { ground, state: State::new(ground.dungeon, limits), steps: Vec::new() }
    }

    /// Takes steps, and fights on the way. A mob that falls leaves its tile to be stepped on.
    pub(super) fn walk(&mut self, steps: &[Direction]) {
        for &direction in steps {
            while self.state.tally.ending.is_none() {
                self.steps.push(direction);
                if !matches!(
                    step(self.ground.dungeon, &mut self.state, Command::Step(direction)),
                    Event::Destroyed(..)
                ) {
                    break;
                }
            }
        }
    }

    /// Walks to the nearest tile that is wanted, and returns whether there was one. On the way it
    /// steps on nothing that is `shunned`, and meets the goal only if it must.
    pub(super) fn seek(
        &mut self,
        finder: &mut Pathfinder,
        budget: &mut Budget<'_>,
        wanted: impl Fn(&State, Spot) -> bool,
        shunned: impl Fn(Thing) -> bool,
    ) -> Result<bool, Spent> {
        let (dungeon, state) = (self.ground.dungeon, &self.state);
        let steps = finder.spread(self.ground, state.spot, |stride, _| {
            match state.thing_at(dungeon, stride.to) {
                _ if state.shut_door(dungeon, stride).is_some() => Reach::Shun,
                Some(Thing::Mob(mob)) if !state.beats(dungeon, mob) => Reach::Shun,
                _ if wanted(state, stride.to) => Reach::Stop,
                Some(Thing::Mob(mob)) if dungeon.game.goal == Some(Goal::Defeat(mob)) => {
                    Reach::Shun
                }
                Some(thing) if shunned(thing) => Reach::Shun,
                _ => Reach::Through,
            }
        });
        budget.spend(finder.work())?;
        Ok(steps.map(|steps| self.walk(&steps)).is_some())
    }
}

/// The steps as a player would type them.
pub(super) fn lines(steps: &[Direction]) -> Vec<String> {
    steps.iter().map(|&direction| Command::key(direction).into()).collect()
}
