//! Barrow plays, checks and serves dungeons that are written as plain text.
//!
//! The library's one public item is the command line, [`run`]. Imports point one way:
//! `syntax` ← `model` ← `engine` ← `authoring` ← the front ends.

mod authoring;
mod engine;
#[cfg(test)]
mod generated;
mod model;
mod syntax;
#[cfg(test)]
mod testing;

// Clippy keeps input, output and clocks out of the core. The front ends are where they belong.
#[allow(clippy::disallowed_methods)]
mod cli;
#[allow(clippy::disallowed_methods)]
mod clock;
#[allow(clippy::disallowed_methods)]
mod files;
#[allow(clippy::disallowed_methods)]
mod lsp;
#[allow(clippy::disallowed_methods)]
mod store;
#[allow(clippy::disallowed_methods)]
mod terminal;
#[allow(clippy::disallowed_methods)]
mod web;

pub use cli::run;
