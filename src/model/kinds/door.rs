use super::{BETWEEN, DESCRIPTION, NAME};
use crate::model::read::Values;
use crate::model::{Door, Dungeon, Field, Kind, Namespace, Value};

pub(crate) static KIND: Kind = Kind {
    name: "Door",
    about: "Blocks the connections between two rooms, both ways, for a player without its key.",
    namespace: Some(Namespace::Door),
    fields: &[&NAME, &DESCRIPTION, &BETWEEN, &KEY],
    usual: &[&BETWEEN, &KEY],
    build,
};

pub(crate) static KEY: Field = Field {
    name: "key",
    about: "The key that opens it.",
    value: Value::Key,
    required: false,
    example: "Key",
};

fn build(values: &mut Values<'_, '_>, dungeon: &mut Dungeon) {
    dungeon.doors.push(Door {
        description: values.text(&DESCRIPTION),
        ends: values.ends(&BETWEEN),
        key: values.key(&KEY),
    });
}
