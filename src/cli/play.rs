//! `barrow play`.

use std::io;
use std::path::PathBuf;

use anyhow::bail;

use super::{FAULT, load};
use crate::files;
use crate::terminal::{Input, plain};

#[derive(clap::Args)]
pub(super) struct Options {
    /// The dungeon
    file: PathBuf,
}

pub(super) fn run(options: &Options) -> anyhow::Result<u8> {
    if files::is_stdin(&options.file) {
        bail!("the player's commands come from standard input, so the dungeon must be a file");
    }
    let Some(model) = load::sound(&options.file)? else { return Ok(FAULT) };
    let mut session = crate::engine::Session::new(&model.dungeon, &Default::default())
        .map_err(anyhow::Error::msg)?;
    plain::play(&mut session, Input::new(io::stdin().lock()), &mut io::stdout().lock(), &mut None)?;
    Ok(0)
}
