//! What chance adds to a dungeon for one game: what is dropped, the buttons, and scattered props.

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use super::{Cell, DoorId, Dungeon, Floor, ItemId, Mode, RoomId};

#[derive(Clone, Debug, Default)]
pub(crate) struct Furnishing {
    /// In rooms: what each mob drops, after its place among its room's mobs.
    pub(crate) hoards: BTreeMap<RoomId, Vec<(usize, ItemId)>>,
    /// On floors: what the mob or the prop on a tile drops.
    pub(crate) loot: BTreeMap<(RoomId, Cell), Vec<ItemId>>,
    /// The room and the tiles of each door's buttons.
    pub(crate) buttons: BTreeMap<DoorId, (RoomId, Vec<Cell>)>,
    /// The floors on which buttons or props were put.
    pub(crate) floors: BTreeMap<RoomId, Arc<Floor>>,
    /// For a proof: treasure that may be dropped was left out.
    pub(crate) spares_treasure: bool,
}

impl Dungeon {
    /// The dungeon of one game. In rooms, what will be dropped counts among a room's items from
    /// the start, since nothing there can be picked up before every mob has fallen.
    pub(crate) fn furnished(&self, mode: Mode, furnishing: Furnishing) -> Self {
        let mut dungeon = self.clone();
        if !furnishing.hoards.is_empty() {
            dungeon.placed_items.clear();
            for room in self.rooms() {
                let (items, first) = (&mut dungeon.placed_items, &mut dungeon.rooms[room.index()]);
                let start = items.len();
                items.extend(self.items_in(room));
                items.extend(furnishing.hoards.get(&room).into_iter().flatten().map(|drop| drop.1));
                items[start..].sort_unstable();
                first.items = start as u32..items.len() as u32;
            }
        }
        if !furnishing.floors.is_empty() {
            dungeon.floors = OnceLock::new();
        }
        (dungeon.game.mode, dungeon.furnishing) = (mode, furnishing);
        dungeon
    }

    /// Whether chance has anything to add.
    pub(crate) fn needs_furnishing(&self) -> bool {
        !self.props.is_empty()
            || self.mobs.iter().any(|mob| !mob.drops.is_empty())
            || self.doors.iter().any(|door| door.buttons > 0)
    }

    /// Whether the goal is to collect all, and there is nothing to collect in any game.
    pub(crate) fn is_won_from_the_start(&self) -> bool {
        self.game.goal == Some(super::Goal::CollectAll)
            && !self.furnishing.spares_treasure
            && self.treasures() == 0
    }
}
