//! The game in its exact words, for pipes and files.

use std::io::{self, Write};

use super::Input;
use crate::engine::Session;

/// Plays until the game or the input ends. Each line that the game takes is added to `typed`.
pub(crate) fn play(
    session: &mut Session,
    input: Input<'_>,
    output: &mut impl Write,
    typed: &mut Option<Vec<String>>,
) -> io::Result<()> {
    let mut lines = input.lines();
    let mut say = |text: &str| output.write_all(text.as_bytes()).and_then(|()| output.flush());
    say(&session.opening())?;
    while session.ending().is_none() {
        say(session.prompt())?;
        let Some(line) = lines.next().transpose()?.or(session.last_line().map(String::from)) else {
            break;
        };
        let answer = session.input(&line);
        if let Some(typed) = typed {
            typed.push(line);
        }
        say(&answer)?;
    }
    Ok(())
}
