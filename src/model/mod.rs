//! The schema, and the reading of a tree into a [`Dungeon`]. This layer knows no rule of play.

pub(crate) mod codes;
mod direction;
mod dungeon;
pub(crate) mod kinds;
pub(crate) mod names;
mod number;
mod origins;
mod read;
mod schema;
pub(crate) mod suggest;

pub(crate) use direction::Direction;
pub(crate) use dungeon::{Dungeon, Item, ItemId, ItemKind, Mob, MobId, Room, RoomId, Text};
pub(crate) use number::Weight;
pub(crate) use origins::{Connection, Definition, Mention, Origins, Role, Symbol};
pub(crate) use read::{Model, read, starts_like_a_dungeon};
pub(crate) use schema::{Field, INDENT, Kind, Namespace, Value};
