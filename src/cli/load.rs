//! Loads the dungeon for a command that needs one without errors.

use std::path::Path;

use super::{output, report};
use crate::files::{name, read_model};
use crate::model::Model;
use crate::syntax::Severity;

/// The model of a dungeon without errors. If it has some, they go to standard error.
pub(super) fn sound(path: &Path) -> anyhow::Result<Option<Model>> {
    let (mut model, _) = read_model(path)?;
    if !model.has_errors() {
        return Ok(Some(model));
    }
    model.faults.retain(|fault| fault.severity == Severity::Error);
    model.faults.sort_by_key(|fault| fault.span);
    let file = report::File::new(name(path), model.tree.text(), &model.faults);
    output::note(report::human::render(&file, output::stderr_has_colour()));
    Ok(None)
}
