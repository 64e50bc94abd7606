//! `barrow map`.

use std::path::PathBuf;

use super::{FAULT, load, output};
use crate::authoring::check::{Policy, check};
use crate::authoring::map::Map;
use crate::engine::{Session, Setup};
use crate::files;

#[derive(clap::Args)]
pub(super) struct Options {
    /// The dungeon, or `-` for standard input
    file: PathBuf,
    /// How to draw it
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
    /// Which maze to draw, for a dungeon with `layout: maze`
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    /// For a terminal
    Text,
    /// A picture to view or print
    Svg,
    /// For Graphviz
    Dot,
    /// A flowchart for Markdown pages
    Mermaid,
}

pub(super) fn run(options: &Options) -> anyhow::Result<u8> {
    let (model, _) = files::read_model(&options.file)?;
    let diagnostics = check(&model, &Policy::default());
    // The engine takes only sound dungeons, so a maze with errors is drawn as it is written.
    let dungeon = if model.has_errors() {
        model.dungeon.clone()
    } else {
        let setup = Setup { seed: options.seed, ..Setup::default() };
        Session::new(&model.dungeon, &setup).map_err(anyhow::Error::msg)?.dungeon
    };
    let map = Map::new(&model, &dungeon, &diagnostics);
    output::print(match options.format {
        Format::Text => map.text(),
        Format::Svg => map.svg(),
        Format::Dot => map.dot(),
        Format::Mermaid => map.mermaid(),
    })?;
    output::note(load::errors(&options.file, &model, output::stderr_has_colour()));
    Ok(if model.has_errors() { FAULT } else { 0 })
}
