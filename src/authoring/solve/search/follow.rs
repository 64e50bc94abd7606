//! Turns a path of positions into commands, by playing it on the engine.

use super::Path;
use super::steps::Action;
use crate::authoring::budget::Budget;
use crate::authoring::solve::position::{Fact, Position};
use crate::authoring::solve::task::Task;
use crate::authoring::walker::Walker;
use crate::engine::rooms::Command;
use crate::model::{Goal, ItemId, ItemKind, RoomId};

pub(in crate::authoring::solve) fn follow(
    walker: &mut Walker<'_>,
    task: &Task,
    pile: &[ItemId],
    path: &Path,
) {
    // The last treasure ends such a game, so the pile waits until the moves are made.
    let pile_waits = task.wins && walker.dungeon.game.goal == Some(Goal::CollectAll);
    let mut has_pile = task.pile;
    for (place, (action, position)) in path.iter().enumerate() {
        match action {
            Action::Start | Action::Rearrange => {}
            Action::Step => _ = walker.step_to(position.room),
            Action::Walk => _ = walker.go(&mut Budget::steps(u64::MAX), position.room),
            Action::Clear | Action::Defeat => walker.clear(),
            Action::Spar => {
                _ = walker.act(Command::Fight(
                    walker.state.best_weapon(walker.dungeon).map(|(_, weapon)| weapon),
                ))
            }
        }
        if walker.state.room == RoomId::START {
            walker.unload();
        }
        let next = path.get(place + 1).map(|(action, _)| *action);
        if has_pile && !position.has(Fact::Pile) && (!pile_waits || next.is_none()) {
            has_pile = false;
            for &item in pile {
                walker.take(item);
                walker.act(Command::Stash(Some(item)));
            }
        }
        if next.is_some_and(|action| action != Action::Rearrange) {
            walker.take_keys();
            repack(walker, position);
        }
    }
}

/// Makes the pack hold what the position says.
fn repack(walker: &mut Walker<'_>, position: &Position) {
    let dungeon = walker.dungeon;
    let mut missing: Vec<ItemId> = position.pack().collect();
    let mut spare = Vec::new();
    for item in walker.state.pack().filter(|&item| dungeon[item].kind != ItemKind::Key) {
        match missing.iter().position(|&wanted| wanted == item) {
            Some(place) => _ = missing.swap_remove(place),
            None => spare.push(item),
        }
    }
    // A weapon that is no longer followed stays in the pack until its room is needed.
    let is_in_the_way = |item: ItemId| dungeon[item].is_treasure() || !position.has(Fact::Unarmed);
    for item in spare.into_iter().filter(|&item| is_in_the_way(item)) {
        walker.act(Command::Drop(Some(item)));
    }
    for item in missing {
        walker.take(item);
    }
}
