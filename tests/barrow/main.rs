//! Runs the real `barrow` as its users do, one module a feature.
#![allow(clippy::disallowed_methods)]

mod check;
mod ci;
mod editor;
mod files;
mod ide;
mod lsp;
mod map;
mod new;
mod play;
mod rewrite;
mod sandbox;
mod solve;
mod transcripts;
