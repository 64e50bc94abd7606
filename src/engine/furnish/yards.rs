//! A room's *yard* is the part of its floor that a player first comes into. What is put there at
//! random can be reached, and lies behind none of the room's own doors.

use std::collections::VecDeque;

use fixedbitset::FixedBitSet;

use crate::engine::tiles::{Spot, stride};
use crate::model::{Cell, Direction, Dungeon, Floor, Mode, Thing, Tile};

/// For each room, the free tile that is reached through the fewest doors, and then steps.
pub(super) fn entrances(dungeon: &Dungeon, mode: Mode) -> Vec<Option<Cell>> {
    let mut entrances = vec![None; dungeon.rooms().len()];
    let mut seen = vec![FixedBitSet::new(); dungeon.rooms().len()];
    let (mut near, mut beyond) = (VecDeque::from([Spot::start(dungeon)]), VecDeque::new());
    while let Some(spot) = near.pop_front().or_else(|| beyond.pop_front()) {
        let (floor, seen) = (dungeon.floor(spot.room), &mut seen[spot.room.index()]);
        seen.grow(floor.len());
        if floor.index(spot.cell).is_none_or(|index| seen.put(index)) {
            continue;
        }
        if floor.tile(spot.cell) == Tile::Free {
            entrances[spot.room.index()].get_or_insert(spot.cell);
        }
        for stride in
            Direction::COMPASS.into_iter().filter_map(|way| stride(dungeon, floor, spot, way))
        {
            let is_barred = stride.door.is_some()
                || stride.to.thing(dungeon).is_some_and(|thing| bars(thing, mode));
            if is_barred { &mut beyond } else { &mut near }.push_back(stride.to);
        }
    }
    entrances
}

fn bars(thing: Thing, mode: Mode) -> bool {
    matches!(thing, Thing::Door(_)) || matches!(thing, Thing::Mob(_)) && mode == Mode::Tiles
}

/// The free tiles of a yard, but for the start and the edges, where a player may land.
pub(super) fn yard(floor: &Floor, entrance: Option<Cell>, mode: Mode) -> Vec<Cell> {
    let mut seen = FixedBitSet::with_capacity(floor.len());
    let mut is_new = |cell: Cell| floor.index(cell).is_some_and(|index| !seen.put(index));
    let is_open = |cell: Cell| match floor.thing(cell) {
        Some(placed) => !bars(placed.thing, mode) && !matches!(placed.thing, Thing::Portal(_)),
        None => floor.tile(cell) == Tile::Free,
    };
    let first = entrance.or_else(|| floor.nearest_free(floor.middle()));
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
    cells
}
