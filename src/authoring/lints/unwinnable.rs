use super::{Context, Lint};
use crate::authoring::prove::{Reach, guard};
use crate::authoring::solve::shortest_win;
use crate::engine::Class;
use crate::model::kinds::WEIGHT;
use crate::model::kinds::difficulty::MOVES;
use crate::model::kinds::room::{ITEMS, MOB};
use crate::model::{Goal, RoomId, Weight};
use crate::syntax::{Code, Diagnostic, Severity, Span};

pub(super) static LINT: Lint = Lint {
    code: Code {
        name: "unwinnable",
        severity: Severity::Warning,
        summary: "No play meets the goal, or none does within a difficulty's moves.",
        why: "The game cannot be won. The warning points to what stands in the way, or says how \
            many moves a win needs.",
        wrong: "define Game\n    goal: reach Vault\nend\n\
            define Difficulty\n    name: Hard\n    moves: 1\nend\n\
            define Room\n    name: Hall\nend\n\
            define Room\n    name: Crypt\nend\n\
            define Room\n    name: Vault\nend\n\
            Hall NORTH Crypt (both ways)\nCrypt NORTH Vault",
        right: "define Game\n    goal: reach Vault\nend\n\
            define Difficulty\n    name: Hard\n    moves: 2\nend\n\
            define Room\n    name: Hall\nend\n\
            define Room\n    name: Crypt\nend\n\
            define Room\n    name: Vault\nend\n\
            Hall NORTH Crypt (both ways)\nCrypt NORTH Vault",
    },
    run,
};

fn run(cx: &Context<'_>, found: &mut Vec<Diagnostic>) {
    let (Some(reach), Some(goal)) = (&cx.reach, cx.dungeon.game.goal) else { return };
    if reach.winners.is_empty() {
        let (help, place) = cause(cx, reach, goal);
        let mut warning =
            Diagnostic::new(&LINT.code, cx.goal_span(), "no play meets this goal").help(help);
        warning.related = place.map(|place| (place, "the cause".into()));
        return found.push(warning);
    }
    let dungeon = cx.dungeon;
    let limits = || {
        dungeon
            .difficulties()
            .filter_map(|difficulty| Some((difficulty, dungeon[difficulty].moves?)))
    };
    // A maze is linked to fit its limits.
    let Some(tightest) = limits().map(|(_, moves)| moves).min().filter(|_| !dungeon.game.is_maze)
    else {
        return;
    };
    let win = shortest_win(&cx.model.dungeon, tightest);
    for (difficulty, moves) in
        limits().filter(|&(_, moves)| win.found.is_none_or(|found| found > moves))
    {
        let span = cx.value_span(difficulty, &MOVES);
        if win.least <= moves {
            cx.undecided.borrow_mut().push((span, "whether a win fits in these moves"));
        } else {
            let message = format!("no play wins within the moves of {}", cx.quoted(difficulty));
            found.push(
                Diagnostic::new(&LINT.code, span, message)
                    .help(format!("a win needs {win}"))
                    .related(cx.goal_span(), "the goal"),
            );
        }
    }
}

fn cause(cx: &Context<'_>, reach: &Reach, goal: Goal) -> (String, Option<Span>) {
    let dungeon = cx.dungeon;
    let out_of_reach = |room: RoomId| match cx.shut_door_before(reach, cx.zone(room)) {
        _ if reach.entered[cx.zone(room)] => None,
        Some(door) => Some((
            format!("{} lies behind {}, which no play opens", cx.quoted(room), cx.quoted(door)),
            Some(cx.name_span(door)),
        )),
        None => Some((format!("no play enters {}", cx.quoted(room)), Some(cx.name_span(room)))),
    };
    let too_strong = |room: RoomId| {
        (
            format!("no class can beat the mobs in {}", cx.quoted(room)),
            Some(cx.value_span(room, &MOB)),
        )
    };
    match goal {
        Goal::Reach(room) => out_of_reach(room),
        Goal::Defeat(mob) => {
            let lairs = dungeon.rooms().filter(|&room| dungeon.mobs_in(room).contains(&mob));
            Some(match lairs.max_by_key(|&room| reach.entered[cx.zone(room)]) {
                Some(room) => out_of_reach(room).unwrap_or_else(|| too_strong(room)),
                None => (format!("{} is in no room", cx.quoted(mob)), Some(cx.name_span(mob))),
            })
        }
        Goal::CollectAll => {
            let treasures = dungeon
                .rooms()
                .flat_map(|room| dungeon.items_in(room).iter().map(move |&item| (room, item)));
            treasures.filter(|&(_, item)| dungeon[item].is_treasure()).find_map(|(room, item)| {
                let homes = || {
                    reach
                        .homes
                        .iter()
                        .filter(|(_, zones)| zones.binary_search(&(cx.zone(room) as u32)).is_ok())
                };
                if !Class::ALL
                    .iter()
                    .any(|class| class.can_lift(Weight::default(), dungeon[item].weight))
                {
                    Some((
                        format!("no class can lift {}", cx.quoted(item)),
                        Some(cx.value_span(item, &WEIGHT)),
                    ))
                } else if homes().next().is_none() {
                    let stranded = || {
                        (
                            format!(
                                "{} cannot be brought back from {}",
                                cx.quoted(item),
                                cx.quoted(room)
                            ),
                            Some(cx.value_span(room, &ITEMS)),
                        )
                    };
                    Some(out_of_reach(room).unwrap_or_else(stranded))
                } else {
                    homes()
                        .all(|(kit, _)| !kit.beats(guard(dungeon, room).flatten()))
                        .then(|| too_strong(room))
                }
            })
        }
    }
    .unwrap_or((
        "each treasure can be stashed by some class, but no one class can stash them all".into(),
        None,
    ))
}

#[cfg(test)]
mod tests {
    use crate::testing::marked;

    #[test]
    fn it_stands_beside_its_cause() {
        marked(
            "
            define Game
                goal: collect all
                #     ^^^^^^^^^^^ unwinnable: no class can lift `Anvil`
            end
            define Treasure / name: Anvil / value: 1
                weight: 99
                #       ^^ too-heavy
            end
            define Room / name: A / items: Anvil / end",
        );
    }

    #[test]
    fn a_limit_is_told_what_a_win_needs() {
        marked(
            "
            define Game / goal: collect all / end
            define Treasure / name: Idol / weight: 16 / value: 1 / end
            define Difficulty / name: Fair / moves: 4 / end
            define Difficulty / name: Unfair
                moves: 3
                #      ^ unwinnable: a win needs 4 moves
            end
            define Room / name: A / end / define Room / name: B / items: Idol, Idol / end
            A EAST B (both ways)",
        );
    }
}
