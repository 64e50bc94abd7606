//! The floor of a room that is not drawn.
//!
//! Two aisles cross in the middle and lead to the gaps. Items lie in the north-east quarter; if the
//! room has mobs, they are walled in, and the mobs stand in the only way in, so that they guard
//! here what they guard in the game of rooms. Portals stand in the south-west, stairs in the south-east.

use super::{Floor, Placed, Thing, Tile};
use crate::model::{Direction, Dungeon, RoomId, Way};

pub(in crate::model) fn generate(dungeon: &Dungeon, room: RoomId) -> Floor {
    let (items, mobs, portals) =
        (dungeon.items_in(room), dungeon.mobs_in(room), dungeon.portals_in(room));
    let side = |count: usize| count.isqrt() as i32 + i32::from(count.isqrt().pow(2) < count);
    let (hoard, guards, grove) =
        (side(items.len()).max(1), mobs.len() as i32, side(portals.len()).max(1));
    let (across, down) =
        ((guards + hoard + 1).max(2 * grove + 1).max(5), (hoard + 1).max(2 * grove + 1).max(3));
    // Scattered props stand apart, and each takes some seven tiles.
    let props = dungeon.scatter.get(&room).into_iter().flatten().map(|entry| entry.count as usize);
    let (across, down) = match side(7 * props.sum::<usize>()) / 2 {
        0 => (across, down),
        half => (across.max(half + 3), down.max(half + 1)),
    };
    let (right, bottom, middle) = (2 * across + 2, 2 * down + 2, (across + 1, down + 1));

    let mut floor = Floor::default();
    for y in 0..=bottom {
        floor.push_row((0..=right).map(|x| {
            if x == 0 || x == right || y == 0 || y == bottom { Tile::Wall } else { Tile::Free }
        }));
    }
    let put =
        |floor: &mut Floor, cell, thing| floor.place(dungeon, Placed { cell, thing, mark: None });
    for passage in dungeon.passages(room) {
        let Way::Exit(direction) = passage.way else { continue };
        let (cell, tile) = match direction {
            Direction::North => ((middle.0, 0), Tile::Free),
            Direction::South => ((middle.0, bottom), Tile::Free),
            Direction::West => ((0, middle.1), Tile::Free),
            Direction::East => ((right, middle.1), Tile::Free),
            Direction::Up => ((right - 2, bottom - 2), Tile::StairsUp),
            Direction::Down => ((right - 4, bottom - 2), Tile::StairsDown),
        };
        floor.set(cell, tile);
        if let Some(door) = passage.door.filter(|_| !direction.is_stairs()) {
            put(&mut floor, cell, Thing::Door(door));
        }
    }
    let corner = right - hoard;
    if guards > 0 {
        let (mouth, wall) = (corner - guards, hoard + 1);
        let walls = (mouth..corner)
            .map(|x| (x, 2))
            .chain((2..=wall).map(|y| (corner - 1, y)))
            .chain((corner..right).map(|x| (x, wall)));
        walls.for_each(|cell| floor.set(cell, Tile::Wall));
        (mouth..).zip(mobs).for_each(|(x, &mob)| put(&mut floor, (x, 1), Thing::Mob(mob)));
    }
    for (number, &item) in (0..).zip(items) {
        let inset = i32::from(guards == 0);
        put(
            &mut floor,
            (corner - inset + number % hoard, 1 + inset + number / hoard),
            Thing::Item(item),
        );
    }
    for (number, portal) in (0..).zip(dungeon.portal_ids_in(room)) {
        let cell = (2 + 2 * (number % grove), middle.1 + 2 + 2 * (number / grove));
        put(&mut floor, cell, Thing::Portal(portal));
    }
    floor.start = Some(middle);
    floor.finish();
    floor
}
