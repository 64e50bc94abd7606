//! Colour and wrapping.

use anstyle::{AnsiColor, Style};

pub(super) const TITLE: Style = AnsiColor::Cyan.on_default().bold();
pub(super) const FAINT: Style = Style::new().dimmed();
pub(super) const STRONG: Style = Style::new().bold();
pub(super) const ITEM: Style = AnsiColor::Yellow.on_default();
pub(super) const DANGER: Style = AnsiColor::Red.on_default();
pub(super) const GOOD: Style = AnsiColor::Green.on_default();
pub(super) const MAGIC: Style = AnsiColor::Magenta.on_default();

#[derive(Clone, Copy)]
pub(super) struct Pen {
    pub(super) colour: bool,
    /// Whether to fit text to the terminal.
    pub(super) wraps: bool,
}

impl Pen {
    /// Lines longer than this are hard to read, however wide the terminal is.
    const WIDEST: usize = 88;

    pub(super) fn paint(self, style: Style, text: &str) -> String {
        let (body, end) = text.split_at(text.trim_end_matches('\n').len());
        if self.colour && !body.is_empty() {
            format!("{style}{body}{style:#}{end}")
        } else {
            text.into()
        }
    }

    pub(super) fn wrap(self, text: &str) -> String {
        let width = terminal_size::terminal_size()
            .map(|(width, _)| usize::from(width.0).clamp(20, Self::WIDEST));
        width.filter(|_| self.wraps).map_or(text.into(), |width| textwrap::fill(text, width - 1))
    }
}
