//! Settles all chance before a game begins: what each mob and prop will drop, and where the
//! buttons and the scattered props lie. From then on every mode, and the solver, is exact.

mod yards;

use std::collections::BTreeMap;
use std::sync::Arc;

use super::{Dice, Stream};
use crate::model::{
    Cell, Chance, DoorId, Dungeon, Floor, Furnishing, ItemId, Loot, Mode, Placed, RoomId, Thing,
    Tile,
};

#[derive(Clone, Copy, Debug)]
pub(crate) enum Luck {
    Seed(u64),
    /// For a proof: all that helps is dropped, and no treasure that need not be.
    Best,
}

/// The dungeon of one game in this mode.
pub(crate) fn furnish(dungeon: &Arc<Dungeon>, mode: Mode, luck: Luck) -> Arc<Dungeon> {
    if mode == dungeon.game.mode && !dungeon.needs_furnishing() {
        return Arc::clone(dungeon);
    }
    let mut furnisher = Furnisher { dungeon, luck, furnishing: Furnishing::default() };
    match mode {
        Mode::Rooms => furnisher.fill_hoards(),
        Mode::Tiles | Mode::Action if dungeon.needs_furnishing() => {
            furnisher.put_furniture(mode);
            furnisher.fill_loot();
        }
        _ => {}
    }
    Arc::new(dungeon.furnished(mode, furnisher.furnishing))
}

struct Furnisher<'a> {
    dungeon: &'a Dungeon,
    luck: Luck,
    furnishing: Furnishing,
}

impl Furnisher<'_> {
    fn dice(&self, stream: Stream, room: RoomId) -> Dice {
        Dice::at(
            if let Luck::Seed(seed) = self.luck { seed } else { 0 },
            stream,
            self.dungeon.key(room),
        )
    }

    fn roll(&mut self, drops: &[Loot], dice: &mut Dice) -> Vec<ItemId> {
        let mut falls = |loot: &Loot| match self.luck {
            Luck::Seed(_) => (dice.below(Chance::SURE.0 as usize) as u64) < loot.chance.0,
            Luck::Best if loot.chance.0 == 0 => false,
            Luck::Best => {
                let is_spared = loot.chance < Chance::SURE && self.dungeon[loot.item].is_treasure();
                self.furnishing.spares_treasure |= is_spared;
                !is_spared
            }
        };
        drops.iter().filter(|loot| falls(loot)).map(|loot| loot.item).collect()
    }

    fn has_dropper(&self, room: RoomId) -> bool {
        self.dungeon.mobs_in(room).iter().any(|&mob| !self.dungeon[mob].drops.is_empty())
    }

    fn fill_hoards(&mut self) {
        let dungeon = self.dungeon;
        for room in dungeon.rooms() {
            if !self.has_dropper(room) {
                continue;
            }
            let mut dice = self.dice(Stream::Drops, room);
            for (place, &mob) in dungeon.mobs_in(room).iter().enumerate() {
                let items = self.roll(&dungeon[mob].drops, &mut dice);
                self.furnishing
                    .hoards
                    .entry(room)
                    .or_default()
                    .extend(items.into_iter().map(|item| (place, item)));
            }
        }
    }

    fn fill_loot(&mut self) {
        let dungeon = self.dungeon;
        let drawn: Vec<RoomId> = dungeon.drawn_rooms().collect();
        for room in dungeon.rooms() {
            let own = self.furnishing.floors.get(&room).cloned();
            if own.is_none() && drawn.binary_search(&room).is_err() && !self.has_dropper(room) {
                continue;
            }
            let mut dice = self.dice(Stream::Drops, room);
            for placed in own.as_deref().unwrap_or_else(|| dungeon.floor(room)).things() {
                let items = match placed.thing {
                    Thing::Mob(mob) => self.roll(&dungeon[mob].drops, &mut dice),
                    Thing::Prop(prop) => self.roll(&dungeon[prop].drops, &mut dice),
                    _ => continue,
                };
                self.furnishing
                    .loot
                    .extend((!items.is_empty()).then_some(((room, placed.cell), items)));
            }
        }
    }

    fn put_furniture(&mut self, mode: Mode) {
        let mut wanted: BTreeMap<RoomId, Vec<(Thing, u64)>> = BTreeMap::new();
        for (door, room) in button_rooms(self.dungeon) {
            wanted.entry(room).or_default().push((Thing::Button(door), self.dungeon[door].buttons));
        }
        for (&room, scatter) in &self.dungeon.scatter {
            let props = scatter.iter().map(|entry| (Thing::Prop(entry.prop), entry.count.into()));
            wanted.entry(room).or_default().extend(props);
        }
        if wanted.is_empty() {
            return;
        }
        let arrivals = yards::arrivals(self.dungeon, mode);
        for (room, things) in wanted {
            let mut floor = self.dungeon.floor(room).clone();
            let mut cells = yards::yard(&floor, &arrivals[room.index()], mode);
            self.dice(Stream::Furniture, room).shuffle(&mut cells);
            self.put(room, &mut floor, &cells, &things);
            floor.finish();
            self.furnishing.floors.insert(room, Arc::new(floor));
        }
    }

    /// Puts things in the open while there is room. One that can be walked over or broken may also
    /// stand in a passage. Those go first, so how many of them fit does not depend on the seed.
    fn put(&mut self, room: RoomId, floor: &mut Floor, cells: &[Cell], things: &[(Thing, u64)]) {
        let dungeon = self.dungeon;
        let is_fixed = |thing| matches!(thing, Thing::Prop(prop) if dungeon[prop].is_fixed());
        let (mut open, mut any) = (cells.iter().copied(), cells.iter().copied());
        for fixed in [false, true] {
            for &(thing, count) in things.iter().filter(|&&(thing, _)| is_fixed(thing) == fixed) {
                for _ in 0..count {
                    let mut cell = open.find(|&cell| floor.is_in_the_open(cell));
                    if cell.is_none() && !fixed {
                        cell = any.find(|&cell| floor.tile(cell) == Tile::Free);
                    }
                    let Some(cell) = cell else { return };
                    floor.place(dungeon, Placed { cell, thing, mark: None });
                    if let Thing::Button(door) = thing {
                        self.furnishing
                            .buttons
                            .entry(door)
                            .or_insert((room, Vec::new()))
                            .1
                            .push(cell);
                    }
                }
            }
        }
    }
}

/// Each door that has buttons, and the room that they lie in.
fn button_rooms(dungeon: &Dungeon) -> BTreeMap<DoorId, RoomId> {
    let mut rooms: BTreeMap<DoorId, RoomId> =
        dungeon.doors().filter_map(|door| Some((door, dungeon[door].ends?[0]))).collect();
    for room in dungeon.drawn_rooms() {
        for placed in dungeon.floor(room).things() {
            if let Thing::Door(door) = placed.thing {
                rooms.entry(door).or_insert(room);
            }
        }
    }
    rooms.retain(|&door, _| dungeon[door].buttons > 0);
    rooms
}

#[cfg(test)]
mod tests;
