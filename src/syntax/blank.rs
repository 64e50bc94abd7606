//! What counts as a blank, and how text is made safe to show.

use std::borrow::Cow;

/// Unicode white space, and the invisible marks that pasting and joining files leave behind:
/// a byte order mark, a zero-width space and the end-of-file mark of DOS.
pub(crate) fn is_blank(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}' | '\u{1a}')
}

#[inline]
pub(crate) fn trim(text: &str) -> &str {
    let text = text.trim_ascii();
    match text.as_bytes() {
        [first, .., last] if first.is_ascii_graphic() && last.is_ascii_graphic() => text,
        _ => text.trim_matches(is_blank),
    }
}

/// Whether two words are equal but for the case of ASCII letters. Most are spelt alike, and
/// comparing bytes settles that soonest.
#[inline]
pub(crate) fn same_word(a: &str, b: &str) -> bool {
    a.len() == b.len() && (a == b || a.eq_ignore_ascii_case(b))
}

pub(crate) fn trim_start(text: &str) -> &str {
    text.trim_start_matches(is_blank)
}

pub(crate) fn words(text: &str) -> impl DoubleEndedIterator<Item = &str> + Clone {
    text.split(is_blank).filter(|word| !word.is_empty())
}

/// The first word and the trimmed rest. Both are slices of `text`, even when empty.
pub(crate) fn first_word(text: &str) -> (&str, &str) {
    let text = trim(text);
    let (word, rest) = text.split_at(text.find(is_blank).unwrap_or(text.len()));
    (word, trim(rest))
}

/// Text that cannot drive a terminal or break a line. Each character maps to exactly one.
pub(crate) fn printable(text: &str) -> Cow<'_, str> {
    if text.chars().all(|c| stand_in(c) == c) {
        Cow::Borrowed(text)
    } else {
        Cow::Owned(text.chars().map(stand_in).collect())
    }
}

fn stand_in(c: char) -> char {
    match c {
        '\t' => c,
        '\u{a0}' | '\u{2007}' | '\u{202f}' | '\u{2028}' | '\u{2029}' => ' ',
        // Bidirectional overrides would reorder whatever is printed after the text.
        '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => char::REPLACEMENT_CHARACTER,
        '\u{fffe}' | '\u{ffff}' => char::REPLACEMENT_CHARACTER,
        _ if c.is_control() => char::REPLACEMENT_CHARACTER,
        _ => c,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pasted_blanks_are_trimmed() {
        assert_eq!(trim("\u{feff}\t\u{a0} a b\u{a0} \u{1a}"), "a b");
        assert_eq!(first_word("\u{a0}move\u{a0} north "), ("move", "north"));
    }

    #[test]
    fn escapes_do_not_survive() {
        assert_eq!(printable("a\u{1b}[2J\u{9b}\u{a0}b\n"), "a\u{fffd}[2J\u{fffd} b\u{fffd}");
    }
}
