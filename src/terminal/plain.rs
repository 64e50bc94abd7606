//! The game in its exact words, for pipes and files.

use std::io::{self, Write};

use super::Table;
use super::input::Input;
use crate::authoring::run::Run;

/// Plays until the game or the input ends.
pub(crate) fn play(run: &mut Run, table: &Table<'_>) -> anyhow::Result<()> {
    let (mut lines, mut output) = (Input::new(io::stdin().lock()).lines(), io::stdout().lock());
    let mut say = |text: &str| output.write_all(text.as_bytes()).and_then(|()| output.flush());
    say(&run.session.opening())?;
    while run.session.ending().is_none() {
        say(run.session.prompt())?;
        let Some(line) = lines.next().transpose()?.or(run.session.last_line().map(String::from))
        else {
            break;
        };
        if let Some(news) = table.reload(run) {
            io::stderr().write_all(news.as_bytes())?;
        }
        say(&run.input(&line).map_err(anyhow::Error::msg)?)?;
    }
    if let Some(name) = table.player.filter(|_| run.earns_a_score()) {
        table.store.enter(name, &run.session)?;
    }
    Ok(())
}
