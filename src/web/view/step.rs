//! A step on tiles, as the happenings that the page knows from real time.

use crate::engine::action::{Happening, What, middle};
use crate::engine::tiles::{self, Spot};
use crate::engine::{Play, Session};
use crate::model::{Direction, Thing};

pub(in crate::web) fn stepped(
    session: &Session,
    from: Spot,
    way: Direction,
    event: tiles::Event,
) -> Vec<Happening> {
    let (dungeon, Play::Tiles(state)) = (&*session.dungeon, &session.play) else {
        return Vec::new();
    };
    let (here, next) = (middle(state.spot.cell), way.from(from.cell));
    let ahead = |what: What| Happening { home: Some(next), ..what.at(middle(next)) };
    let mut happenings = match event {
        tiles::Event::Moved(_) if state.spot != (Spot { cell: next, ..from }) => {
            vec![What::Warped.at(here)]
        }
        tiles::Event::Destroyed(mob, _) => vec![ahead(What::Slain).to(mob)],
        tiles::Event::DefeatedBy(mob) | tiles::Event::Unarmed(mob) => {
            vec![ahead(What::Repelled).to(mob)]
        }
        tiles::Event::Locked(door) => vec![What::Locked.at(middle(next)).to(door)],
        _ => Vec::new(),
    };
    if let tiles::Event::Moved(Some(thing)) = event {
        let own = |what: What| Happening { home: Some(state.spot.cell), ..what.at(here).to(thing) };
        happenings.extend(match thing {
            Thing::Button(door) if !state.opens(dungeon, door) => Some(own(What::Lit)),
            Thing::Button(_) | Thing::Door(_) => Some(own(What::Opened)),
            Thing::Prop(_) => Some(own(What::Broke)),
            _ => None,
        });
        happenings.extend(state.spot.items(dungeon).map(|item| What::Took.at(here).to(item)));
    }
    happenings
}
