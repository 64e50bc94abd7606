//! Plays a softlock on the engine, to give the commands that lead into it.

use super::explorer::Explorer;
use super::network::Network;
use super::softlock::{Softlock, Step};
use super::tiles::Survey;
use crate::authoring::budget::{Budget, Spent};
use crate::authoring::ground::Pathfinder;
use crate::authoring::stepper::{self, Stepper};
use crate::authoring::walker::Walker;
use crate::engine::Limits;
use crate::engine::rooms::Command;
use crate::engine::tiles::{self, Spot, State};
use crate::model::{Direction, Dungeon, Thing};

/// The class and the commands, up to and with the step in this direction.
pub(in crate::authoring) fn in_rooms(
    dungeon: &Dungeon,
    lock: &Softlock,
    direction: Direction,
    budget: &mut Budget<'_>,
) -> Result<Option<Vec<String>>, Spent> {
    let Some(steps) = &lock.steps else { return Ok(None) };
    budget.spend(dungeon.rooms().len())?;
    let mut walker = Walker::new(dungeon, lock.class, Limits::default());
    for step in steps {
        match *step {
            Step::Cross(link) => {
                _ = walker.go(budget, link.from.into())? && walker.step_to(link.to.into())
            }
            Step::Take { place, item } => {
                walker.go(budget, place.into())?;
                walker.clear();
                item.map(|item| walker.take(item));
            }
        }
    }
    let arrives =
        walker.go(budget, lock.link.from.into())? && walker.act(Command::Move(Some(direction)));
    Ok(arrives.then(|| walker.lines()))
}

/// The steps, and the tiles before and after the last one.
type Trail = (Vec<String>, [Spot; 2]);

/// The search lets a player pass things by,
/// and on tiles they may lie right in the way. So this is `None` unless the play really ends in a softlock.
pub(in crate::authoring) fn on_tiles(
    survey: &Survey<'_>,
    network: &Network,
    lock: &Softlock,
    budget: &mut Budget<'_>,
) -> Result<Option<Trail>, Spent> {
    let Some(steps) = &lock.steps else { return Ok(None) };
    let (ground, dungeon) = (&survey.ground, survey.ground.dungeon);
    budget.spend(ground.len() / 8)?;
    let (mut stepper, mut finder) =
        (Stepper::new(ground, Limits::default()), Pathfinder::new(ground));
    let mut go =
        |stepper: &mut Stepper<'_>, wanted: &dyn Fn(&State, Spot) -> bool| -> Result<bool, Spent> {
            Ok(stepper.seek(&mut finder, budget, wanted, |thing| {
                matches!(thing, Thing::Item(_) | Thing::Prop(_))
            })? || stepper.seek(&mut finder, budget, wanted, |_| false)?)
        };
    let mut stops: Vec<(u32, bool)> = Vec::new();
    for step in steps.iter().chain([&Step::Cross(lock.link)]) {
        match *step {
            Step::Cross(link) => stops.extend([(link.from, false), (link.to, false)]),
            Step::Take { place, .. } => stops.push((place, true)),
        }
    }
    for (place, takes) in stops.into_iter().filter(|&(place, _)| survey.room(place).is_some()) {
        let lies_there = |state: &State, spot| {
            let is_here = survey.place(spot) == place;
            match state.thing_at(dungeon, spot) {
                // The buttons of a door lie together in one zone, and the first stands for them all.
                Some(Thing::Button(door)) => survey.place_of_buttons(door) == Some(place),
                _ => is_here && state.items_at(dungeon, spot).next().is_some(),
            }
        };
        while takes && stepper.state.tally.ending.is_none() && go(&mut stepper, &lies_there)? {}
        if !takes && survey.place(stepper.state.spot) != place {
            go(&mut stepper, &|_, spot| survey.place(spot) == place)?;
        }
    }
    let Some((_, earlier)) = stepper.steps.split_last() else { return Ok(None) };
    let mut before = State::new(dungeon, Limits::default());
    for &direction in earlier {
        tiles::step(dungeon, &mut before, tiles::Command::Step(direction));
    }
    let mut explorer = Explorer::new(network);
    let mut can_win = |state: &State| {
        explorer.can_win(
            network.zone(survey.place(state.spot)),
            &survey.kit(network, state),
            budget,
        )
    };
    let is_real =
        stepper.state.tally.ending.is_none() && can_win(&before)? && !can_win(&stepper.state)?;
    Ok(is_real.then(|| (stepper::lines(&stepper.steps), [before.spot, stepper.state.spot])))
}
