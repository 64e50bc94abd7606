//! The warnings about a dungeon that has no errors. A lint is one file and one entry in [`LINTS`].

mod unused_definition;

use crate::model::Model;
use crate::syntax::{Code, Diagnostic};

pub(super) struct Lint {
    pub(super) code: Code,
    run: fn(&Model, &mut Vec<Diagnostic>),
}

pub(super) static LINTS: &[&Lint] = &[&unused_definition::LINT];

pub(super) fn run(model: &Model, found: &mut Vec<Diagnostic>) {
    for lint in LINTS {
        (lint.run)(model, found);
    }
}
