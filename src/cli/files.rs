//! Reads and writes the user's files.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;

use anyhow::{Context, bail};

use super::output::{self, shown};
use super::report;
use crate::model::{self, Model};
use crate::syntax::{self, Encoding, MAX_FILE_BYTES, Refusal, Severity};

pub(super) fn is_stdin(path: &Path) -> bool {
    path == Path::new("-")
}

/// What a path is called in reports.
pub(super) fn name(path: &Path) -> String {
    if is_stdin(path) { "<stdin>".into() } else { shown(path) }
}

/// The text of a file, or of standard input for `-`.
pub(super) fn read_text(path: &Path) -> anyhow::Result<(String, Encoding)> {
    let read = || -> anyhow::Result<_> { Ok(syntax::decode(read_bytes(path)?)?) };
    read().with_context(|| format!("cannot read {}", name(path)))
}

fn read_bytes(path: &Path) -> anyhow::Result<Vec<u8>> {
    if is_stdin(path) {
        return read_up_to_limit(io::stdin().lock(), 0);
    }
    let file = File::open(path)?;
    let metadata = file.metadata()?;
    if metadata.is_dir() {
        bail!("this is a folder, not a file");
    }
    read_up_to_limit(file, metadata.len())
}

fn read_up_to_limit(source: impl Read, size: u64) -> anyhow::Result<Vec<u8>> {
    const HEAD: u64 = 4096;
    if size > MAX_FILE_BYTES as u64 {
        bail!(Refusal::TooLarge);
    }
    let mut bytes = Vec::with_capacity(size as usize + 1);
    let mut source = source.take(MAX_FILE_BYTES as u64 + 1);
    source.by_ref().take(HEAD).read_to_end(&mut bytes)?;
    // No text has four NULs in a row. This spares reading a large binary file to its end.
    if bytes.windows(4).any(|four| four == [0; 4]) {
        bail!(Refusal::Binary);
    }
    if bytes.len() as u64 == HEAD {
        source.read_to_end(&mut bytes)?;
    }
    if bytes.len() > MAX_FILE_BYTES {
        bail!(Refusal::TooLarge);
    }
    Ok(bytes)
}

pub(super) fn read_model(path: &Path) -> anyhow::Result<(Model, Encoding)> {
    let (text, encoding) = read_text(path)?;
    Ok((model::read(text).with_context(|| format!("cannot read {}", name(path)))?, encoding))
}

/// The model of a dungeon without errors. If it has some, they go to standard error.
pub(super) fn read_sound(path: &Path) -> anyhow::Result<Option<Model>> {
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

/// Writes a new file whole, or not at all. It fails if the path exists.
pub(super) fn create(path: &Path, bytes: &[u8]) -> io::Result<()> {
    draft_beside(path, bytes)?.persist_noclobber(path)?;
    Ok(())
}

fn draft_beside(path: &Path, bytes: &[u8]) -> io::Result<tempfile::NamedTempFile> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
    // Opened by hand, so that it gets the permissions of any new file and errors name no draft.
    let open = |draft: &Path| File::create_new(draft);
    let mut draft = tempfile::Builder::new()
        .prefix(".barrow-")
        .make_in(folder.unwrap_or(Path::new(".")), open)?;
    draft.as_file_mut().write_all(bytes)?;
    draft.as_file().sync_all()?;
    Ok(draft)
}
