//! Loads the dungeon for a command that needs one without errors.

use std::path::Path;

use super::{output, report};
use crate::engine::{Session, Setup};
use crate::files;
use crate::model::Model;
use crate::syntax::Severity;

/// A dungeon's errors in the human format. It is empty if there are none.
pub(super) fn errors(path: &Path, model: &Model, colour: bool) -> String {
    let mut errors: Vec<_> =
        model.faults.iter().filter(|fault| fault.severity == Severity::Error).cloned().collect();
    errors.sort_by_key(|fault| fault.span);
    report::human::render(&report::File::new(files::name(path), model.tree.text(), &errors), colour)
}

/// A fresh game, or the text that says why the dungeon cannot be played in this way.
pub(super) fn playable(
    path: &Path,
    setup: &Setup,
    colour: bool,
) -> anyhow::Result<Result<Session, String>> {
    let (model, _) = files::read_model(path)?;
    Ok(if model.has_errors() {
        Err(errors(path, &model, colour))
    } else {
        Session::new(&model.dungeon, setup).map_err(|why| why + "\n")
    })
}

/// A fresh game. If the dungeon has errors, they go to standard error.
pub(super) fn session(path: &Path, setup: &Setup) -> anyhow::Result<Option<Session>> {
    let (model, _) = files::read_model(path)?;
    if model.has_errors() {
        output::note(errors(path, &model, output::stderr_has_colour()));
        return Ok(None);
    }
    Session::new(&model.dungeon, setup).map(Some).map_err(anyhow::Error::msg)
}
