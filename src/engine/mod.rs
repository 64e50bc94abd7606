//! The rules. The next state follows from the dungeon, the state and the command alone.

mod class;
pub(crate) mod rooms;

pub(crate) use class::Class;
