//! The rules. The next state follows from the dungeon, the state and the input alone: time and
//! chance come in as input, so every game can be replayed.

mod class;
mod dice;
mod limits;
mod maze;
pub(crate) mod rooms;
mod save;
mod session;
pub(crate) mod tiles;

pub(crate) use class::Class;
pub(crate) use dice::{Dice, Stream};
pub(crate) use limits::{Ending, Limit, Limits};
pub(crate) use save::Save;
pub(crate) use session::{Play, Session, Setup};
