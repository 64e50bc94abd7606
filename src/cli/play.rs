//! `barrow play`.

use std::io;
use std::path::PathBuf;

use anyhow::bail;

use super::game::GameOptions;
use super::record::Recorder;
use super::{FAULT, load};
use crate::files;
use crate::terminal::{Input, plain};

#[derive(clap::Args)]
pub(super) struct Options {
    /// The dungeon
    file: PathBuf,
    /// Write the game to a transcript, for `barrow test`
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    #[command(flatten)]
    game: GameOptions,
}

pub(super) fn run(options: &Options) -> anyhow::Result<u8> {
    if files::is_stdin(&options.file) {
        bail!("the player's commands come from standard input, so the dungeon must be a file");
    }
    let Some(fresh) = load::session(&options.file, &options.game.setup(0))? else {
        return Ok(FAULT);
    };
    let recorder =
        options.record.as_ref().map(|path| Recorder::new(path, &options.file)).transpose()?;
    let mut typed = recorder.as_ref().map(|_| Vec::new());
    let played = plain::play(
        &mut fresh.clone(),
        Input::new(io::stdin().lock()),
        &mut io::stdout().lock(),
        &mut typed,
    );
    if let Some((recorder, typed)) = recorder.zip(typed) {
        recorder.write(&fresh, typed)?;
    }
    played?;
    Ok(0)
}
