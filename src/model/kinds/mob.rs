use super::{DESCRIPTION, NAME};
use crate::model::read::Values;
use crate::model::{Dungeon, Field, Kind, Mob, Namespace, Value};

pub(crate) static KIND: Kind = Kind {
    name: "Mob",
    about: "A creature that guards the items in its room.",
    namespace: Some(Namespace::Mob),
    fields: &[&NAME, &DESCRIPTION, &POWER],
    usual: &[],
    build,
};

static POWER: Field = Field {
    name: "power",
    about: "A weapon must do more damage than this to destroy it.",
    value: Value::Integer,
    required: true,
    example: "5",
};

fn build(values: &mut Values<'_, '_>, dungeon: &mut Dungeon) {
    let description = values.text(&DESCRIPTION);
    dungeon.mobs.push(Mob { description, power: values.integer(&POWER).unwrap_or_default() });
}
