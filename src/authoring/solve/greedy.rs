//! Plays that are found at once: always go for the nearest thing that helps.

use crate::authoring::budget::{Budget, Spent};
use crate::authoring::prove::{guard, to_defeat};
use crate::authoring::walker::Walker;
use crate::engine::Class;
use crate::engine::rooms::{Command, State};
use crate::model::{Dungeon, Goal, ItemId, ItemKind, RoomId, Weight};

/// A greedy play stops growing at this many commands.
const MOST_COMMANDS: usize = 2_000_000;

/// Fetches treasure trip by trip, from the rooms that `is_safe` accepts. After each trip, `at_home`
/// says whether to go on. With `all`, treasure that is worth nothing or less is fetched too.
pub(super) fn gather(
    walker: &mut Walker<'_>,
    is_safe: &dyn Fn(RoomId) -> bool,
    all: bool,
    budget: &mut Budget<'_>,
    at_home: &mut dyn FnMut(&Walker<'_>) -> bool,
) -> Result<(), Spent> {
    let (dungeon, class) = (walker.dungeon, walker.state.class);
    let mut left: Vec<Vec<ItemId>> =
        dungeon
            .rooms()
            .map(|room| {
                if is_safe(room) { wanted(dungeon, class, room, all).collect() } else { Vec::new() }
            })
            .collect();
    let mut is_disarmed = false;
    while walker.state.tally.ending.is_none() && walker.commands.len() < MOST_COMMANDS {
        let fits = |state: &State, item: ItemId| class.can_lift(state.load, dungeon[item].weight);
        let has_some = |state: &State, room: RoomId| {
            left[room.index()].iter().any(|&item| fits(state, item))
                && can_clear(dungeon, state, room)
        };
        let is_laden = walker.state.pack().any(|item| dungeon[item].is_treasure());
        // A laden walker looks only close by, so that each trip takes little searching.
        let near = if is_laden { 48 } else { usize::MAX };
        if walker.seek_near(budget, near, has_some)? {
            walker.clear();
            let items = &mut left[walker.state.room.index()];
            budget.spend(items.len())?;
            items.retain(|&item| !walker.act(Command::Pickup(Some(item))));
            if walker.state.room != RoomId::START {
                continue;
            }
        } else if !is_laden {
            let guarded = |state: &State, room: RoomId| {
                !left[room.index()].is_empty()
                    && !state.mobs_in(dungeon, room).is_empty()
                    && can_clear(dungeon, state, room)
            };
            if !is_disarmed && improve_kit(walker, is_safe, budget)? {
                continue;
            } else if walker.seek(budget, guarded)? {
                walker.clear();
                continue;
            }
            // What is left is too heavy to carry beside a weapon, or cannot be had.
            let Some((_, weapon)) = walker.state.best_weapon(dungeon) else { break };
            walker.act(Command::Drop(Some(weapon)));
            is_disarmed = true;
            continue;
        }
        if !walker.go(budget, RoomId::START)? {
            break;
        }
        walker.unload();
        if !at_home(walker) {
            break;
        }
    }
    Ok(())
}

/// The treasure in a room that a class can lift and would want.
pub(super) fn wanted(
    dungeon: &Dungeon,
    class: Class,
    room: RoomId,
    all: bool,
) -> impl Iterator<Item = ItemId> {
    dungeon.items_in(room).iter().copied().filter(move |&item| {
        let item = &dungeon[item];
        item.is_treasure()
            && (all || item.value() > 0)
            && class.can_lift(Weight::default(), item.weight)
    })
}

fn can_clear(dungeon: &Dungeon, state: &State, room: RoomId) -> bool {
    let beats = |power| {
        state.best_weapon(dungeon).is_some_and(|(damage, _)| state.class.beats(damage, power))
    };
    guard(dungeon, room)
        .is_some_and(|guard| state.mobs_in(dungeon, room).is_empty() || guard.is_none_or(beats))
}

/// A new key or a better weapon that can be had in a room.
fn prize(dungeon: &Dungeon, state: &State, room: RoomId) -> Option<ItemId> {
    let is_better = |&item: &ItemId| match dungeon[item].kind {
        ItemKind::Key => !state.carries(item),
        ItemKind::Weapon { damage } => {
            Some(damage) > state.best_weapon(dungeon).map(|(damage, _)| damage)
                && state.class.can_lift(Weight::default(), dungeon[item].weight)
        }
        _ => false,
    };
    dungeon
        .items_in(room)
        .iter()
        .copied()
        .find(is_better)
        .filter(|_| can_clear(dungeon, state, room))
}

/// Goes for whichever is nearest of the goal, a new key and a better weapon, until the game ends.
pub(super) fn pursue(walker: &mut Walker<'_>, budget: &mut Budget<'_>) -> Result<(), Spent> {
    let dungeon = walker.dungeon;
    let meets_goal = |state: &State, room: RoomId| match dungeon.game.goal {
        Some(Goal::Defeat(mob)) => to_defeat(dungeon, room, mob).is_some_and(|mobs| {
            state.best_weapon(dungeon).is_some_and(|(damage, _)| {
                mobs.iter().all(|&mob| state.class.beats(damage, dungeon[mob].power))
            })
        }),
        goal => goal == Some(Goal::Reach(room)),
    };
    while walker.commands.len() < MOST_COMMANDS
        && walker.seek(budget, |state, room| {
            meets_goal(state, room) || prize(dungeon, state, room).is_some()
        })?
    {
        walker.clear();
        if walker.state.tally.ending.is_some() || !improve_kit(walker, &|_| true, budget)? {
            break;
        }
    }
    Ok(())
}

/// Fetches the nearest new key or better weapon. Returns whether there was one.
fn improve_kit(
    walker: &mut Walker<'_>,
    is_safe: &dyn Fn(RoomId) -> bool,
    budget: &mut Budget<'_>,
) -> Result<bool, Spent> {
    let dungeon = walker.dungeon;
    if !walker.seek(budget, |state, room| is_safe(room) && prize(dungeon, state, room).is_some())? {
        return Ok(false);
    }
    walker.clear();
    let Some(item) = prize(dungeon, &walker.state, walker.state.room) else { return Ok(false) };
    let old = walker.state.best_weapon(dungeon).filter(|_| dungeon[item].damage().is_some());
    old.map(|(_, weapon)| walker.act(Command::Drop(Some(weapon))));
    Ok(walker.take(item))
}
