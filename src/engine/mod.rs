//! The rules. The next state follows from the dungeon, the state and the input alone: time and
//! chance come in as input, so every game can be replayed.

pub(crate) mod action;
mod class;
mod dice;
mod doors;
pub(crate) mod endless;
mod furnish;
mod limits;
mod maze;
pub(crate) mod rooms;
mod save;
mod session;
mod tally;
pub(crate) mod tiles;
pub(crate) mod words;

pub(crate) use class::Class;
pub(crate) use dice::{Dice, Stream};
pub(crate) use doors::{opens, opens_on_floors};
pub(crate) use furnish::{Luck, furnish};
pub(crate) use limits::{Ending, Limit, Limits};
pub(crate) use maze::linked;
pub(crate) use save::Save;
pub(crate) use session::{Play, Session, Setup};
pub(crate) use tally::Tally;
