//! Loads the dungeon for a command that needs one without errors.

use std::path::Path;
use std::sync::Arc;

use super::{output, report};
use crate::files;
use crate::model::{Dungeon, Model};
use crate::syntax::Severity;

/// A dungeon's errors in the human format. It is empty if there are none.
pub(super) fn errors(path: &Path, model: &Model, colour: bool) -> String {
    let mut errors: Vec<_> =
        model.faults.iter().filter(|fault| fault.severity == Severity::Error).cloned().collect();
    errors.sort_by_key(|fault| fault.span);
    report::human::render(&report::File::new(files::name(path), model.tree.text(), &errors), colour)
}

/// The dungeon, or the text of its errors.
pub(super) fn playable(path: &Path, colour: bool) -> anyhow::Result<Result<Arc<Dungeon>, String>> {
    let (model, _) = files::read_model(path)?;
    Ok(if model.has_errors() { Err(errors(path, &model, colour)) } else { Ok(model.dungeon) })
}

/// The dungeon. If it has errors, they go to standard error.
pub(super) fn sound(path: &Path) -> anyhow::Result<Option<Arc<Dungeon>>> {
    Ok(playable(path, output::stderr_has_colour())?.map_err(output::note).ok())
}
