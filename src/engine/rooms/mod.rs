//! The game in rooms: typed commands, one room at a time.

mod command;
pub(crate) mod friendly;
pub(crate) mod narrate;
mod rules;
mod saved;
mod state;

pub(crate) use command::Command;
pub(crate) use rules::{Event, Outcome, Refusal, judge, step};
pub(super) use saved::Saved;
pub(crate) use state::State;
