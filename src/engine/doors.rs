//! What opens a door.

use super::tiles::Spot;
use crate::model::{DoorId, Dungeon, ItemId};

/// Whether a player who carries the items that `has` accepts gets through a door. In rooms, one
/// with buttons stands open.
pub(crate) fn opens(dungeon: &Dungeon, door: DoorId, has: impl FnOnce(ItemId) -> bool) -> bool {
    dungeon[door].key.is_none_or(has)
}

/// Like [`opens`], where every button of the door must be lit too.
pub(crate) fn opens_on_floors(
    dungeon: &Dungeon,
    door: DoorId,
    has: impl FnOnce(ItemId) -> bool,
    is_lit: impl Fn(Spot) -> bool,
) -> bool {
    let all_lit =
        |(room, cells): &(_, Vec<_>)| cells.iter().all(|&cell| is_lit(Spot { room: *room, cell }));
    opens(dungeon, door, has) && dungeon.furnishing.buttons.get(&door).is_none_or(all_lit)
}
