use super::{DESCRIPTION, NAME};
use crate::model::read::Values;
use crate::model::{Dungeon, Field, Kind, Namespace, Room, Value};

pub(crate) static KIND: Kind = Kind {
    name: "Room",
    about: "A place. The first one defined is where the player starts and where the stash is.",
    namespace: Some(Namespace::Room),
    fields: &[&NAME, &DESCRIPTION, &ITEMS, &MOB],
    usual: &[],
    build,
};

pub(crate) static ITEMS: Field = Field {
    name: "items",
    about: "The items that lie here. Each mention is one copy.",
    value: Value::List(Namespace::Item),
    required: false,
    example: "none",
};

pub(crate) static MOB: Field = Field {
    name: "mob",
    about: "The mobs that guard this room, in the order that they are fought.",
    value: Value::List(Namespace::Mob),
    required: false,
    example: "none",
};

fn build(values: &mut Values<'_, '_>, dungeon: &mut Dungeon) {
    let items = values.list(&ITEMS, &mut dungeon.placed_items);
    dungeon.placed_items[items.start as usize..].sort_unstable();
    let mobs = values.list(&MOB, &mut dungeon.placed_mobs);
    let description = values.text(&DESCRIPTION);
    dungeon.rooms.push(Room { description, items, mobs, exits: Default::default() });
}
