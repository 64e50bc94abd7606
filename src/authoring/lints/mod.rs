//! The warnings about a dungeon that has no errors. A lint is one file and one entry in [`LINTS`].

mod context;
pub(super) mod locked_out;
pub(super) mod loose_edge;
mod mismatched_return;
mod no_way_back;
pub(super) mod not_proved;
mod softlock;
mod too_heavy;
mod unbeatable_mob;
mod unreachable_room;
pub(super) mod unused_allow;
mod unused_definition;
pub(super) mod unwinnable;

use context::Context;

use crate::model::Model;
use crate::syntax::{Code, Diagnostic};

pub(super) struct Lint {
    pub(super) code: Code,
    run: fn(&Context<'_>, &mut Vec<Diagnostic>),
}

/// In the order that they run. A lint may point to what an earlier one found.
pub(super) static LINTS: &[&Lint] = &[
    &unused_definition::LINT,
    &unused_allow::LINT,
    &unreachable_room::LINT,
    &no_way_back::LINT,
    &mismatched_return::LINT,
    &too_heavy::LINT,
    &unbeatable_mob::LINT,
    &locked_out::LINT,
    &loose_edge::LINT,
    &unwinnable::LINT,
    &softlock::LINT,
    &not_proved::LINT,
];

pub(super) fn run(model: &Model, found: &mut Vec<Diagnostic>) {
    let context = Context::new(model);
    for lint in LINTS {
        (lint.run)(&context, found);
    }
}
