//! Bytes to text to a lossless tree. This layer knows no kind or field name.

pub(crate) mod blank;
mod change;
mod decode;
mod diagnostic;
mod line_index;
mod parallel;
mod span;
mod tree;

pub(crate) use change::Change;
pub(crate) use decode::{Encoding, MAX_FILE_BYTES, MAX_LINE_BYTES, Refusal, check_limits, decode};
pub(crate) use diagnostic::{Code, Diagnostic, Edit, Fix, Severity, Trust, apply_edits, quote};
pub(crate) use line_index::{LineIndex, Position};
pub(crate) use parallel::both;
pub(crate) use span::Span;
pub(crate) use tree::{Block, Line, LineKind, Tree, newline_of};
