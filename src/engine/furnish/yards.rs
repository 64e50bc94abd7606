//! A room's *yard* is the part of its floor that a player first comes into. What is put there at
//! random can be reached, and lies behind none of the room's own doors.

use std::collections::{BTreeSet, VecDeque};

use fixedbitset::FixedBitSet;

use crate::engine::tiles::{Spot, stride};
use crate::model::{Cell, Direction, Dungeon, Floor, Mode, Thing, Tile};

/// Where a player comes into a room.
#[derive(Clone, Default)]
pub(super) struct Arrivals {
    /// The free tile that is reached through the fewest doors, and then steps.
    entrance: Option<Cell>,
    /// The tiles that a step out of some room lands on. Where no gap faces it, that is the nearest
    /// free tile, so these must stay free.
    landings: BTreeSet<Cell>,
}

pub(super) fn arrivals(dungeon: &Dungeon, mode: Mode) -> Vec<Arrivals> {
    let mut arrivals = vec![Arrivals::default(); dungeon.rooms().len()];
    let mut seen = vec![FixedBitSet::new(); dungeon.rooms().len()];
    let (mut near, mut beyond) = (VecDeque::from([Spot::start(dungeon)]), VecDeque::new());
    while let Some(spot) = near.pop_front().or_else(|| beyond.pop_front()) {
        let (floor, seen) = (dungeon.floor(spot.room), &mut seen[spot.room.index()]);
        seen.grow(floor.len());
        if floor.index(spot.cell).is_none_or(|index| seen.put(index)) {
            continue;
        }
        if floor.tile(spot.cell) == Tile::Free {
            arrivals[spot.room.index()].entrance.get_or_insert(spot.cell);
        }
        for way in Direction::COMPASS {
            let Some(stride) = stride(dungeon, floor, spot, way) else { continue };
            if stride.to != (Spot { cell: way.from(spot.cell), ..spot }) {
                arrivals[stride.to.room.index()].landings.insert(stride.to.cell);
            }
            let is_barred = stride.door.is_some()
                || stride.to.thing(dungeon).is_some_and(|thing| bars(thing, mode));
            if is_barred { &mut beyond } else { &mut near }.push_back(stride.to);
        }
    }
    arrivals
}

fn bars(thing: Thing, mode: Mode) -> bool {
    matches!(thing, Thing::Door(_)) || matches!(thing, Thing::Mob(_)) && mode == Mode::Tiles
}

/// The free tiles of a yard, in order, but for the edges and where a player starts or lands.
pub(super) fn yard(floor: &Floor, arrivals: &Arrivals, mode: Mode) -> Vec<Cell> {
    let mut seen = FixedBitSet::with_capacity(floor.len());
    let mut is_new = |cell: Cell| floor.index(cell).is_some_and(|index| !seen.put(index));
    let is_open = |cell: Cell| match floor.thing(cell) {
        Some(placed) => !bars(placed.thing, mode) && !matches!(placed.thing, Thing::Portal(_)),
        None => floor.tile(cell) == Tile::Free,
    };
    let first = arrivals.entrance.or_else(|| floor.nearest_free(floor.middle()));
    let (mut cells, mut done) = (Vec::from_iter(first.filter(|&cell| is_new(cell))), 0);
    while let Some(&cell) = cells.get(done) {
        let onward = Direction::COMPASS.map(|direction| direction.from(cell));
        cells.extend(onward.into_iter().filter(|&next| is_open(next) && is_new(next)));
        done += 1;
    }
    let is_inside =
        |cell: Cell| Direction::COMPASS.iter().all(|way| floor.contains(way.from(cell)));
    cells.retain(|&cell| {
        floor.tile(cell) == Tile::Free && floor.start != Some(cell) && is_inside(cell)
    });
    cells.retain(|cell| !arrivals.landings.contains(cell));
    cells.sort_unstable();
    cells
}
