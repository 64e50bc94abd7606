//! Takes the whole screen for a game, and gives it back however the game ends.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use ratatui::crossterm::event::{KeyCode, KeyEvent, KeyModifiers};
use ratatui::style::Color;
use ratatui::{DefaultTerminal, Frame};
use signal_hook::consts::signal;

/// The signals that would end the program with the terminal still in its hands.
#[cfg(unix)]
const SIGNALS: &[i32] = &[signal::SIGTERM, signal::SIGINT, signal::SIGQUIT, signal::SIGHUP];
#[cfg(not(unix))]
const SIGNALS: &[i32] = &[signal::SIGTERM, signal::SIGINT];

/// `play` must return soon after a signal has raised its flag.
pub(super) fn take(
    play: impl FnOnce(&mut DefaultTerminal, &AtomicBool) -> anyhow::Result<()>,
) -> anyhow::Result<()> {
    let stop = Arc::new(AtomicBool::new(false));
    for &number in SIGNALS {
        signal_hook::flag::register(number, Arc::clone(&stop))?;
    }
    // This also installs a hook that restores the terminal on a panic.
    let played = ratatui::try_init()
        .map_err(anyhow::Error::from)
        .and_then(|mut terminal| play(&mut terminal, &stop));
    ratatui::restore();
    played?;
    if stop.load(Ordering::Relaxed) {
        anyhow::bail!("the game was stopped by a signal");
    }
    // From here on a signal ends the program at once again.
    for &number in SIGNALS {
        signal_hook::flag::register_conditional_default(number, Arc::new(AtomicBool::new(true)))?;
    }
    Ok(())
}

/// A key, with letters in lower case, and Ctrl-C and Ctrl-D as Esc.
pub(super) fn code(key: KeyEvent) -> KeyCode {
    match key.code {
        KeyCode::Char('c' | 'd') if key.modifiers.contains(KeyModifiers::CONTROL) => KeyCode::Esc,
        KeyCode::Char(letter) => KeyCode::Char(letter.to_ascii_lowercase()),
        code => code,
    }
}

pub(super) fn remove_colour(frame: &mut Frame<'_>) {
    for cell in &mut frame.buffer_mut().content {
        (cell.fg, cell.bg) = (Color::Reset, Color::Reset);
    }
}
