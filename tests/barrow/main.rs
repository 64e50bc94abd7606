//! Runs the real `barrow` as its users do, one module a feature.
#![allow(clippy::disallowed_methods)]

mod assist;
mod check;
mod ci;
mod docs;
mod editor;
mod files;
mod houses;
mod ide;
mod lsp;
mod map;
mod new;
mod play;
mod quests;
mod rewrite;
mod sandbox;
mod solve;
mod store;
#[cfg(unix)]
mod terminal;
mod tiles;
mod transcripts;
