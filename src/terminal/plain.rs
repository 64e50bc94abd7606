//! The game in its exact words, for pipes and files.

use std::io::{self, Write};

use super::Input;
use crate::engine::Class;
use crate::engine::rooms::{Command, State, narrate, step};
use crate::model::Dungeon;
use crate::syntax::blank;

pub(crate) fn play(dungeon: &Dungeon, input: Input<'_>, output: &mut impl Write) -> io::Result<()> {
    let mut lines = input.lines();
    let mut say = |text: &str| output.write_all(text.as_bytes()).and_then(|()| output.flush());
    say(narrate::WELCOME)?;
    let class = loop {
        let Some(line) = lines.next().transpose()? else { return Ok(()) };
        match Class::parse(blank::trim(&line)) {
            Some(class) => break class,
            None => say(narrate::INVALID_CHOICE)?,
        }
    };
    say(narrate::STARTING)?;
    let mut state = State::new(class);
    while !state.over {
        say(narrate::PROMPT)?;
        let command =
            lines.next().transpose()?.map_or(Command::Quit, |line| Command::parse(dungeon, &line));
        let outcome = step(dungeon, &mut state, &command);
        say(&narrate::answer(dungeon, &state, outcome))?;
    }
    Ok(())
}
