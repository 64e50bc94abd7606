//! `barrow play`.

use std::io::{self, IsTerminal};
use std::path::PathBuf;

use anyhow::{Context, bail};

use super::game::GameOptions;
use super::record::Recorder;
use super::{FAULT, load, output};
use crate::authoring::run::Run;
use crate::engine::{Play, Setup};
use crate::files::{self, Watch, walk};
use crate::store::{Store, check_name};
use crate::terminal::{self, Table, assist, plain, screen};

#[derive(clap::Args)]
pub(super) struct Options {
    /// The dungeon, or a table of houses
    file: PathBuf,
    /// Print only the game's exact words, also at a terminal
    #[arg(long, overrides_with = "assist")]
    plain: bool,
    /// Take short forms, undo and saves, also from a pipe
    #[arg(long, overrides_with = "plain")]
    assist: bool,
    /// Enter the high scores under this name
    #[arg(long, value_name = "PLAYER", value_parser = check_name)]
    name: Option<String>,
    /// Go on from the newest save
    #[arg(long, conflicts_with_all = ["record", "from", "GameOptions"])]
    resume: bool,
    /// Write the game to a transcript, for `barrow test`
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Reload the dungeon whenever it is saved, and stay where you are
    #[arg(long)]
    watch: bool,
    /// Start in this room, with what a player needs to get there
    #[arg(long, value_name = "ROOM")]
    from: Option<String>,
    #[command(flatten)]
    game: GameOptions,
}

pub(super) fn run(options: &Options) -> anyhow::Result<u8> {
    let path = &options.file;
    if files::is_stdin(path) {
        bail!("the player's commands come from standard input, so the dungeon must be a file");
    }
    let is_live = io::stdin().is_terminal() && io::stdout().is_terminal();
    let mut setup = options.game.setup(if is_live { terminal::random_seed() } else { 0 });
    // The maps of houses lie beside their table.
    let watched = [if walk::is_table(path) { files::folder_of(path) } else { path }.to_owned()];
    let (store, colour) = (Store::new(path)?, output::stdout_has_colour());
    let watch = options.watch.then(|| Watch::new(&watched)).transpose()?;
    let newest_save = || {
        store
            .newest_save("")?
            .with_context(|| format!("there is no saved game of {}", files::name(path)))
    };
    let save = options.resume.then(newest_save).transpose()?;
    setup.house = save.as_ref().map_or(setup.house, |save| save.house.clone());
    let Some(dungeon) = load::sound(path, &mut setup)? else { return Ok(FAULT) };
    let recorder = options.record.as_ref().map(|record| Recorder::new(record, path)).transpose()?;
    let mut run = if let Some(save) = save {
        let (run, misfits) = Run::restore(&dungeon, save).map_err(anyhow::Error::msg)?;
        output::note(terminal::lines(&misfits));
        run
    } else {
        Run::new(&dungeon, &setup, options.from.as_deref()).map_err(anyhow::Error::msg)?
    };
    let table = Table {
        store,
        player: options.name.as_deref(),
        colour,
        is_live,
        is_recording: recorder.is_some(),
        keeps_seed: options.game.has_seed() || !is_live,
        asks_difficulty: setup.difficulty.is_none(),
        asks_limit: setup.limit.is_none(),
        watch,
        load: &|house, colour| {
            let mut setup = Setup { house: house.map(String::from), ..Setup::default() };
            load::playable(path, &mut setup, colour)
                .unwrap_or_else(|error| Err(format!("{error:#}\n")))
        },
    };
    let is_assisted = options.assist || is_live && !options.plain;
    let played = match run.session.play {
        Play::Tiles(_) if is_assisted && is_live => screen::play(&mut run, &table),
        Play::Tiles(_) => plain::play(&mut run, &table, is_assisted),
        _ if is_assisted => assist::play(&mut run, &table),
        _ => plain::play(&mut run, &table, false),
    };
    if let Some((recorder, (fresh, lines))) = recorder.zip(run.history()) {
        recorder.write(fresh, lines.to_vec())?;
    }
    played.map(|()| 0)
}
