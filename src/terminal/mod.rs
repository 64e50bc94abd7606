//! Play at a terminal, or through a pipe.

mod input;
pub(crate) mod plain;

pub(crate) use input::Input;
