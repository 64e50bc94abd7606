//! What an author asks of a dungeon, as pure functions. This layer does no input or output.

pub(crate) mod check;
pub(crate) mod codes;
pub(crate) mod examples;
pub(crate) mod fix;
pub(crate) mod format;
pub(crate) mod ide;
mod lints;
pub(crate) mod map;
mod passages;
