//! What an author asks of a dungeon, as pure functions. This layer does no input or output.

mod allow;
pub(crate) mod budget;
pub(crate) mod check;
pub(crate) mod codes;
pub(crate) mod examples;
pub(crate) mod fix;
pub(crate) mod format;
pub(crate) mod generate;
mod graph;
mod ground;
pub(crate) mod houses;
pub(crate) mod ide;
mod lints;
pub(crate) mod map;
pub(crate) mod markup;
mod passages;
mod prove;
pub(crate) mod run;
pub(crate) mod solve;
mod stepper;
pub(crate) mod transcript;
mod walker;
