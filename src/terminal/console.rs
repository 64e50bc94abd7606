//! Reads a player's lines, with editing, history and completion at a terminal.
//!
//! The line editor blocks, so it runs on a thread of its own. That leaves the game free to count
//! down its clock in the prompt and to print news while the player types.

use std::borrow::Cow;
use std::io::{self, Write};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use rustyline::completion::{Completer, Pair};
use rustyline::error::ReadlineError;
use rustyline::highlight::Highlighter;
use rustyline::hint::Hinter;
use rustyline::history::MemHistory;
use rustyline::validate::Validator;
use rustyline::{ColorMode, CompletionType, Config, Editor, ExternalPrinter, Helper};
use unicode_width::UnicodeWidthStr;

use super::input::Input;

pub(super) enum Console {
    Piped(Box<dyn Iterator<Item = io::Result<String>>>),
    Live(Box<Live>),
}

pub(super) struct Live {
    prompts: Sender<String>,
    answers: Receiver<Result<String, ReadlineError>>,
    printer: Option<Box<dyn ExternalPrinter + Send>>,
    line: Shared,
}

/// What the game wants shown while the player is still typing.
pub(super) struct News {
    /// It must be as wide as the prompt that it replaces.
    pub(super) prompt: String,
    pub(super) text: String,
}

impl Console {
    pub(super) fn new(is_live: bool) -> anyhow::Result<Self> {
        if !is_live {
            return Ok(Self::Piped(Box::new(Input::new(io::stdin().lock()).lines())));
        }
        // The highlighter keeps the prompt fresh, so it must run even without colour.
        let config = Config::builder()
            .auto_add_history(true)
            .completion_type(CompletionType::List)
            .color_mode(ColorMode::Forced)
            .build();
        let (line, mut editor) = (
            Shared::default(),
            Editor::with_history(config.clone(), MemHistory::with_config(&config))?,
        );
        editor.set_helper(Some(line.clone()));
        let printer = editor.create_external_printer().ok().map(|printer| Box::new(printer) as _);
        let ((prompts, asked), (answer, answers)) = (mpsc::channel::<String>(), mpsc::channel());
        std::thread::spawn(move || {
            asked.iter().try_for_each(|prompt| answer.send(editor.readline(&prompt)))
        });
        Ok(Self::Live(Box::new(Live { prompts, answers, printer, line })))
    }

    pub(super) fn say(&mut self, text: &str) -> io::Result<()> {
        let mut output = io::stdout().lock();
        output.write_all(text.as_bytes()).and_then(|()| output.flush())
    }

    /// The next line, or `None` at the end of the input. Tab completes to one of the choices.
    pub(super) fn ask(
        &mut self,
        prompt: &str,
        choices: Vec<String>,
    ) -> anyhow::Result<Option<String>> {
        self.ask_while(prompt, choices, &mut || None)
    }

    /// Like [`Self::ask`], and calls `meanwhile` several times a second until the line comes.
    pub(super) fn ask_while(
        &mut self,
        prompt: &str,
        choices: Vec<String>,
        meanwhile: &mut dyn FnMut() -> Option<News>,
    ) -> anyhow::Result<Option<String>> {
        let live = match self {
            Self::Live(live) => live,
            Self::Piped(lines) => {
                io::stdout().write_all(prompt.as_bytes()).and_then(|()| io::stdout().flush())?;
                let line = lines.next().transpose()?;
                self.say(&meanwhile().map(|news| news.text).unwrap_or_default())?;
                return Ok(line);
            }
        };
        *live.line.lock() = Line { prompt: prompt.into(), choices, is_in_view: false };
        live.prompts.send(prompt.into())?;
        loop {
            match live.answers.recv_timeout(Duration::from_millis(100)) {
                Ok(Ok(line)) => return Ok(Some(line)),
                Ok(Err(ReadlineError::Eof | ReadlineError::Interrupted)) => return Ok(None),
                Ok(Err(ReadlineError::Io(error))) if error.kind() == io::ErrorKind::InvalidData => {
                    return Ok(Some(String::new()));
                }
                Ok(Err(error)) => return Err(error.into()),
                Err(RecvTimeoutError::Timeout) => {
                    meanwhile().map_or(Ok(()), |news| live.show(news))?
                }
                Err(gone) => return Err(gone.into()),
            }
        }
    }
}

impl Live {
    fn show(&mut self, news: News) -> anyhow::Result<()> {
        let mut line = self.line.lock();
        if line.prompt != news.prompt && line.prompt.width() == news.prompt.width() {
            if line.is_in_view {
                // Saves the cursor, writes over the start of the line, and puts the cursor back.
                write!(io::stdout(), "\x1b7\r{}\x1b8", news.prompt)
                    .and_then(|()| io::stdout().flush())?;
            }
            line.prompt = news.prompt;
        }
        drop(line);
        match &mut self.printer {
            _ if news.text.is_empty() => Ok(()),
            Some(printer) => Ok(printer.print(news.text)?),
            None => Ok(io::stdout().write_all(news.text.as_bytes())?),
        }
    }
}

#[derive(Default)]
struct Line {
    prompt: String,
    choices: Vec<String>,
    /// Whether the prompt stands on the cursor's row.
    is_in_view: bool,
}

#[derive(Clone, Default)]
struct Shared(Arc<Mutex<Line>>);

impl Shared {
    fn lock(&self) -> MutexGuard<'_, Line> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Completer for Shared {
    type Candidate = Pair;

    fn complete(
        &self,
        line: &str,
        end: usize,
        _: &rustyline::Context<'_>,
    ) -> rustyline::Result<(usize, Vec<Pair>)> {
        let typed = line[..end].trim_start().to_lowercase();
        let mut fitting: Vec<String> = self
            .lock()
            .choices
            .iter()
            .filter(|choice| choice.to_lowercase().starts_with(&typed))
            .cloned()
            .collect();
        // Until the verb is whole, only verbs are offered.
        if !typed.contains(' ') {
            fitting.iter_mut().for_each(|choice| {
                choice.truncate(choice.find(' ').map_or(choice.len(), |blank| blank + 1))
            });
        }
        fitting.sort();
        fitting.dedup();
        Ok((
            0,
            fitting
                .into_iter()
                .map(|choice| Pair { display: choice.clone(), replacement: choice })
                .collect(),
        ))
    }
}

impl Hinter for Shared {
    type Hint = String;

    /// It gives no hint, but is the one call that sees each change to the line.
    fn hint(&self, typed: &str, _: usize, _: &rustyline::Context<'_>) -> Option<String> {
        let mut line = self.lock();
        line.is_in_view = terminal_size::terminal_size()
            .is_some_and(|(width, _)| line.prompt.width() + typed.width() < width.0.into());
        None
    }
}

impl Highlighter for Shared {
    fn highlight_prompt<'b, 's: 'b, 'p: 'b>(
        &'s self,
        prompt: &'p str,
        is_own: bool,
    ) -> Cow<'b, str> {
        let mut line = self.lock();
        line.is_in_view &= is_own;
        if is_own { line.prompt.clone().into() } else { prompt.into() }
    }
}

impl Validator for Shared {}
impl Helper for Shared {}
