use rustc_hash::FxHashMap;

use super::{Context, Lint};
use crate::model::kinds::room::ITEMS;
use crate::syntax::{Code, Diagnostic, Severity};

pub(super) static LINT: Lint = Lint {
    code: Code {
        name: "locked-out",
        severity: Severity::Warning,
        summary: "A door can be reached and never opened.",
        why: "Its key is nowhere, lies behind the door itself, or cannot be brought to it. The \
            rooms behind it are not reported again.",
        wrong: "define Key\n    name: Key\nend\n\
            define Door\n    name: Gate\n    between: Hall, Crypt\n    key: Key\nend\n\
            define Room\n    name: Hall\nend\n\
            define Room\n    name: Crypt\n    items: Key\nend\n\
            Hall NORTH Crypt (both ways)",
        right: "define Key\n    name: Key\nend\n\
            define Door\n    name: Gate\n    between: Hall, Crypt\n    key: Key\nend\n\
            define Room\n    name: Hall\n    items: Key\nend\n\
            define Room\n    name: Crypt\nend\n\
            Hall NORTH Crypt (both ways)",
    },
    run,
};

fn run(cx: &Context<'_>, found: &mut Vec<Diagnostic>) {
    let (Some(reach), dungeon) = (&cx.reach, cx.dungeon) else { return };
    let doors = cx.locked_out(reach);
    if doors.is_empty() {
        return;
    }
    let homes: FxHashMap<_, _> = dungeon
        .rooms()
        .flat_map(|room| dungeon.items_in(room).iter().map(move |&item| (item, room)))
        .collect();
    for (door, key) in doors.into_iter().filter_map(|door| Some((door, dungeon[door].key?))) {
        let warning = Diagnostic::new(
            &LINT.code,
            cx.name_span(door),
            format!("no play opens {}", cx.quoted(door)),
        );
        let Some(&room) = homes.get(&key) else {
            found.push(warning.help(format!("{} lies in no room", cx.quoted(key))));
            continue;
        };
        let obstacle = match cx.shut_door_before(reach, cx.zone(room)) {
            Some(other) if other == door => "behind the door itself".into(),
            Some(other) => format!("behind {}", cx.quoted(other)),
            None if !reach.entered[cx.zone(room)] => "which no play enters".into(),
            None => "and cannot be won and brought here from there".into(),
        };
        let help = format!("{} lies in {}, {obstacle}", cx.quoted(key), cx.quoted(room));
        found.push(warning.help(help).related(cx.value_span(room, &ITEMS), "the key"));
    }
}

#[cfg(test)]
mod tests {
    use crate::testing::marked;

    #[test]
    fn what_lies_behind_it_is_not_reported_again() {
        marked(
            "
            define Key / name: Key / end / define Mob / name: Ogre / power: 9 / end
            define Door / between: A, B / key: Key
                name: Gate
                #     ^^^^ locked-out: `Key` lies in `C`, behind the door itself
            end
            define Room / name: A / end / define Room / name: B / mob: Ogre / end
            define Room / name: C / items: Key / end / A EAST B / B EAST C",
        );
    }
}
