use rustc_hash::FxHashMap;

use super::{Context, Lint};
use crate::authoring::budget::{Budget, Spent};
use crate::authoring::passages::add_return;
use crate::authoring::prove::{self, Softlock, Step, softlocks};
use crate::authoring::walker::Walker;
use crate::engine::Limits;
use crate::engine::rooms::Command;
use crate::model::{Connection, RoomId, Way};
use crate::syntax::blank::printable;
use crate::syntax::{Code, Diagnostic, Severity};

pub(super) static LINT: Lint = Lint {
    code: Code {
        name: "softlock",
        severity: Severity::Warning,
        summary: "The game can be won, but taking a connection can make it unwinnable.",
        why: "The player plays on without knowing that the game is lost. The warning gives the \
            commands that lead there. Dropping or stashing things and running out a limit do not \
            count.",
        wrong: "define Game\n    goal: reach Vault\nend\n\
            define Key\n    name: Key\nend\n\
            define Door\n    name: Gate\n    between: Cellar, Vault\n    key: Key\nend\n\
            define Room\n    name: Hall\n    items: Key\nend\n\
            define Room\n    name: Cellar\nend\n\
            define Room\n    name: Vault\nend\n\
            Hall DOWN Cellar\nCellar EAST Vault",
        right: "define Game\n    goal: reach Vault\nend\n\
            define Key\n    name: Key\nend\n\
            define Door\n    name: Gate\n    between: Cellar, Vault\n    key: Key\nend\n\
            define Room\n    name: Hall\n    items: Key\nend\n\
            define Room\n    name: Cellar\nend\n\
            define Room\n    name: Vault\nend\n\
            Hall DOWN Cellar (both ways)\nCellar EAST Vault",
    },
    run,
};

fn run(cx: &Context<'_>, found: &mut Vec<Diagnostic>) {
    let Some(reach) = cx.reach.as_ref().filter(|_| !cx.dungeon.game.is_maze) else { return };
    let mut locks = Vec::new();
    if softlocks(&cx.network, reach, &mut locks).is_err() {
        cx.undecided
            .borrow_mut()
            .push((cx.goal_span(), "whether some step makes the game unwinnable"));
    }
    if locks.is_empty() {
        return;
    }
    let by_rooms: FxHashMap<_, _> =
        locks.iter().map(|lock| ((lock.link.from as usize, lock.link.to as usize), lock)).collect();
    let mut budget = prove::budget(cx.network.places());
    for (connection, from, to) in cx.exits() {
        let Some(lock) = by_rooms.get(&(from.index(), to.index())) else { continue };
        let message = format!(
            "the game can be lost for good by going from {} to {}",
            cx.quoted(from),
            cx.quoted(to)
        );
        let mut warning = Diagnostic::new(&LINT.code, connection.span(), message);
        if let Ok(Some(lines)) = commands(cx, lock, connection, &mut budget) {
            warning = warning.help(format!("to see it, play: {}", printable(&lines.join("; "))));
        }
        warning.fixes.extend(add_return(cx.model, connection));
        found.push(warning);
    }
}

/// Plays the steps on the engine, and then the connection.
fn commands(
    cx: &Context<'_>,
    lock: &Softlock,
    connection: &Connection,
    budget: &mut Budget<'_>,
) -> Result<Option<Vec<String>>, Spent> {
    let Some(steps) = &lock.steps else { return Ok(None) };
    budget.spend(cx.network.places())?;
    let mut walker = Walker::new(cx.dungeon, lock.class, Limits::default());
    for step in steps {
        match *step {
            Step::Cross(link) => {
                _ = walker.go(budget, link.from.into())? && walker.step_to(link.to.into())
            }
            Step::Take { place, item } => {
                walker.go(budget, place.into())?;
                walker.clear();
                walker.take(item);
            }
        }
    }
    let from = RoomId::from(lock.link.from);
    let way =
        connection.exits().find(|exit| exit.0 == Some(from)).and_then(|exit| exit.1).map(Way::Exit);
    let arrives = walker.go(budget, from)? && way.is_some_and(|way| walker.act(Command::go(way)));
    Ok(arrives.then(|| walker.lines()))
}

#[cfg(test)]
mod tests {
    use crate::testing::marked;

    #[test]
    fn it_comes_with_the_commands() {
        marked("
            define Game / goal: reach Vault / end
            define Key / name: Iron / end / define Key / name: Gold / end
            define Door / name: Hatch / between: Hall, Cellar / key: Iron / end
            define Door / name: Gate / between: Cellar, Vault / key: Gold / end
            define Room / name: Hall / items: Gold / end / define Room / name: Shed / items: Iron / end
            define Room / name: Cellar / end / define Room / name: Vault / end
            Hall EAST Shed (both ways) / Cellar EAST Vault
            Hall DOWN Cellar
          # ^^^^^^^^^^^^^^^^ softlock: warrior; move east; pickup Iron; move west; move down");
    }
}
