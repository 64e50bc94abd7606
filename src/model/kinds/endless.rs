use crate::model::read::Values;
use crate::model::schema::ANY;
use crate::model::{Dungeon, Field, Kind, Value};

pub(crate) static KIND: Kind = Kind {
    name: "Endless",
    about: "The names and curves of an endless game. A file has at most one.",
    namespace: None,
    fields: &[
        &CURRENCY, &TASK, &PROJECT, &SIZE, &REWARD, &EVERY, &LARGER, &RICHER, &DEADLINE, &SETBACK,
    ],
    usual: &[&CURRENCY, &SIZE, &REWARD],
    build,
};

static CURRENCY: Field = Field {
    name: "currency",
    about: "What the player earns and spends. By default `Coins`.",
    value: Value::Text,
    required: false,
    example: "Coins",
};

static TASK: Field = Field {
    name: "task",
    about: "What a task is called. By default `Task`.",
    value: Value::Text,
    required: false,
    example: "Task",
};

static PROJECT: Field = Field {
    name: "project",
    about: "What a project is called. By default `Project`.",
    value: Value::Text,
    required: false,
    example: "Project",
};

static SIZE: Field = Field {
    name: "size",
    about: "The progress that finishes the task of a level. By default `25 * 1.1^level + 20 * level`.",
    value: Value::Curve,
    required: false,
    example: "25 * 1.1^level + 20 * level",
};

static REWARD: Field = Field {
    name: "reward",
    about: "What the task of a level pays. By default `16 * 1.1^level + 15 * level`.",
    value: Value::Curve,
    required: false,
    example: "16 * 1.1^level + 15 * level",
};

static EVERY: Field = Field {
    name: "every",
    about: "Each level that is a multiple of this is a project. By default 10.",
    value: Value::Count(1, ANY),
    required: false,
    example: "10",
};

static LARGER: Field = Field {
    name: "larger",
    about: "How many times larger than a task a project is. By default 8.",
    value: Value::Count(1, ANY),
    required: false,
    example: "8",
};

static RICHER: Field = Field {
    name: "richer",
    about: "How many times better than a task a project pays. By default 10.",
    value: Value::Count(1, ANY),
    required: false,
    example: "10",
};

static DEADLINE: Field = Field {
    name: "deadline",
    about: "The seconds in which a project is due. By default 60.",
    value: Value::Count(1, ANY),
    required: false,
    example: "60",
};

static SETBACK: Field = Field {
    name: "setback",
    about: "The levels that a missed project costs. By default 9.",
    value: Value::Count(0, ANY),
    required: false,
    example: "9",
};

fn build(values: &mut Values<'_, '_>, dungeon: &mut Dungeon) {
    let endless = &mut dungeon.endless;
    endless.is_written = true;
    [endless.currency, endless.task, endless.project] =
        [&CURRENCY, &TASK, &PROJECT].map(|field| values.text(field));
    for (field, curve) in [(&SIZE, &mut endless.size), (&REWARD, &mut endless.reward)] {
        *curve = values.curve(field).unwrap_or(*curve);
    }
    for (field, count) in [
        (&EVERY, &mut endless.every),
        (&LARGER, &mut endless.larger),
        (&RICHER, &mut endless.richer),
        (&DEADLINE, &mut endless.deadline),
        (&SETBACK, &mut endless.setback),
    ] {
        *count = values.count(field).unwrap_or(*count);
    }
}
