//! One version of an open file, and the arithmetic of positions in it.

use std::sync::OnceLock;

use ropey::Rope;
use tower_lsp::lsp_types::{Position, Range, TextDocumentContentChangeEvent, Url};

use crate::model::{self, Model};
use crate::syntax::{Refusal, Span};

/// What the columns of positions count.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Unit {
    Utf8,
    #[default]
    Utf16,
}

/// An edit makes a new `Document`, so work on an old one never sees a mix of two versions.
pub(super) struct Document {
    pub(super) uri: Url,
    pub(super) version: i32,
    rope: Rope,
    unit: Unit,
    /// Read at most once, by whichever of the publisher and the requests needs it first.
    model: OnceLock<Result<Model, Refusal>>,
}

impl Document {
    pub(super) fn new(uri: Url, version: i32, text: &str, unit: Unit) -> Self {
        Self { uri, version, rope: Rope::from_str(text), unit, model: OnceLock::new() }
    }

    pub(super) fn edited(&self, version: i32, changes: &[TextDocumentContentChangeEvent]) -> Self {
        let mut next = Self {
            uri: self.uri.clone(),
            version,
            rope: self.rope.clone(),
            unit: self.unit,
            model: OnceLock::new(),
        };
        for change in changes {
            let (start, end) = match change.range {
                Some(range) => (next.char_at(range.start), next.char_at(range.end)),
                None => (0, next.rope.len_chars()),
            };
            next.rope.remove(start.min(end)..start.max(end));
            next.rope.insert(start.min(end), &change.text);
        }
        next
    }

    pub(super) fn model(&self) -> Result<&Model, &Refusal> {
        self.model.get_or_init(|| model::read(String::from(&self.rope))).as_ref()
    }

    /// A position past the end of its line or of the file stands for that end.
    fn char_at(&self, position: Position) -> usize {
        let Some(line) = self.rope.get_line(position.line as usize) else {
            return self.rope.len_chars();
        };
        let mut length = line.len_chars();
        while length > 0 && matches!(line.char(length - 1), '\r' | '\n') {
            length -= 1;
        }
        let (line, column) = (line.slice(..length), position.character as usize);
        self.rope.line_to_char(position.line as usize)
            + match self.unit {
                Unit::Utf8 => line.byte_to_char(column.min(line.len_bytes())),
                Unit::Utf16 => line.utf16_cu_to_char(column.min(line.len_utf16_cu())),
            }
    }

    pub(super) fn offset(&self, position: Position) -> u32 {
        self.rope.char_to_byte(self.char_at(position)) as u32
    }

    pub(super) fn position(&self, offset: u32) -> Position {
        let line = self.rope.byte_to_line(offset as usize);
        let before = self.rope.byte_slice(self.rope.line_to_byte(line)..offset as usize);
        let column = match self.unit {
            Unit::Utf8 => before.len_bytes(),
            Unit::Utf16 => before.len_utf16_cu(),
        };
        Position::new(line as u32, column as u32)
    }

    pub(super) fn range(&self, span: Span) -> Range {
        Range::new(self.position(span.start), self.position(span.end))
    }
}
