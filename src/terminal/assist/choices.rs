//! What makes sense here: the things that each verb can take, and the lines that Tab offers.

use crate::engine::rooms::{Command, State};
use crate::engine::{Play, Session};
use crate::model::{Dungeon, ItemId, ItemKind, RoomId, Symbol};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Verb {
    Examine,
    Pickup,
    Drop,
    Stash,
    Fight,
    Enter,
}

/// Each thing that a verb can take here, with the command for it. A copy is an entry.
pub(super) fn objects(dungeon: &Dungeon, state: &State, verb: Verb) -> Vec<(Symbol, Command)> {
    let items = |items: Vec<ItemId>, command: fn(Option<ItemId>) -> Command| -> Vec<_> {
        items.into_iter().map(|item| (item.into(), command(Some(item)))).collect()
    };
    let loose = || state.pack().filter(|&item| dungeon[item].kind != ItemKind::Key).collect();
    let portals = dungeon.portal_ids_in(state.room);
    match verb {
        Verb::Pickup => items(state.items_here(dungeon), Command::Pickup),
        Verb::Drop => items(loose(), Command::Drop),
        Verb::Stash => items(loose(), Command::Stash),
        Verb::Fight => items(
            state.pack().filter(|&item| dungeon[item].damage().is_some()).collect(),
            Command::Fight,
        ),
        Verb::Enter => {
            portals.map(|portal| (portal.into(), Command::Enter(Some(portal)))).collect()
        }
        Verb::Examine => {
            let mut found = items(
                state.items_here(dungeon).into_iter().chain(state.pack()).collect(),
                Command::ExamineItem,
            );
            found.extend(
                state
                    .mobs_here(dungeon)
                    .iter()
                    .map(|&mob| (mob.into(), Command::ExamineMob(Some(mob)))),
            );
            found.extend(
                dungeon
                    .passages(state.room)
                    .filter_map(|passage| passage.door)
                    .map(|door| (door.into(), Command::ExamineDoor(Some(door)))),
            );
            found.extend(
                portals.map(|portal| (portal.into(), Command::ExaminePortal(Some(portal)))),
            );
            found
        }
    }
}

pub(super) fn all(session: &Session) -> Vec<String> {
    let (dungeon, Play::Rooms(state)) = (&session.dungeon, &session.play) else {
        return Vec::new();
    };
    let mut lines: Vec<String> =
        ["look", "inventory", "map", "score", "help", "undo", "save", "restore", "restart", "quit"]
            .map(String::from)
            .into();
    let optional = ["coin", "notes", "status"]
        .into_iter()
        .filter(|line| Command::parse(dungeon, line) != Command::Unknown);
    lines.extend(optional.map(String::from));
    for (direction, _) in dungeon[state.room].exits() {
        lines.extend(
            ["go", "move"].map(|verb| format!("{verb} {}", direction.name().to_lowercase())),
        );
    }
    let is_guarded = !state.mobs_here(dungeon).is_empty();
    for (word, verb, makes_sense) in [
        ("examine", Verb::Examine, true),
        ("x", Verb::Examine, true),
        ("take", Verb::Pickup, !is_guarded),
        ("pickup", Verb::Pickup, !is_guarded),
        ("drop", Verb::Drop, true),
        ("stash", Verb::Stash, state.room == RoomId::START),
        ("fight", Verb::Fight, is_guarded),
        ("enter", Verb::Enter, true),
    ] {
        let objects = objects(dungeon, state, verb).into_iter().filter(|_| makes_sense);
        lines.extend(objects.map(|(thing, _)| format!("{word} {}", dungeon.name(thing))));
    }
    lines
}
