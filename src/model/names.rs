//! How names compare, and the table of one namespace.

use std::hash::BuildHasher;

use caseless::Caseless;
use hashbrown::HashTable;
use hashbrown::hash_table::Entry;
use rustc_hash::FxBuildHasher;
use unicode_normalization::UnicodeNormalization;

use crate::syntax::{Span, blank};

/// Why a text cannot be a name, if it cannot.
#[inline]
pub(crate) fn fault(name: &str) -> Option<&'static str> {
    match name.as_bytes() {
        [] => Some("the name is empty"),
        [b'#', ..] => Some("a name cannot start with `#`, which starts a comment"),
        [b'|', ..] => Some("a name cannot start with `|`, which starts a row"),
        _ if name.eq_ignore_ascii_case("none") => {
            Some("`none` stands for an empty list, so it cannot be a name")
        }
        _ => None,
    }
}

/// The form in which names compare: case folded, in NFC, with one space for each run of blanks.
pub(crate) fn fold(name: &str) -> String {
    let mut key = String::new();
    push_folded(name, &mut key);
    key
}

/// Appends the folded form of a name to `key`.
#[inline]
pub(crate) fn push_folded(name: &str, key: &mut String) {
    let start = key.len();
    if is_plain(name.as_bytes()) {
        key.push_str(name);
        key[start..].make_ascii_lowercase();
        return;
    }
    for word in blank::words(name) {
        if key.len() > start {
            key.push(' ');
        }
        key.extend(word.nfd().default_case_fold().nfc());
    }
}

/// Whether a name is printable ASCII with single spaces between its words.
#[inline]
fn is_plain(name: &[u8]) -> bool {
    let mut previous = b' ';
    let mut plain = true;
    for &byte in name {
        plain &= byte.is_ascii_graphic() | ((byte == b' ') & (previous != b' '));
        previous = byte;
    }
    plain && previous != b' '
}

/// The names of one namespace, by index. A name that is defined twice finds its first index.
#[derive(Clone, Debug, Default)]
pub(crate) struct Names {
    /// All folded names, end to end.
    keys: String,
    entries: Vec<Name>,
    table: HashTable<u32>,
}

#[derive(Clone, Copy, Debug)]
struct Name {
    /// In the file.
    span: Span,
    /// In `Names::keys`.
    key: Span,
}

impl Names {
    pub(super) fn reserve(&mut self, count: usize) {
        debug_assert!(self.entries.is_empty());
        self.entries.reserve(count);
        self.table = HashTable::with_capacity(count);
    }

    /// Gives the name at `span` the next index, and returns the earlier one if the name is taken.
    pub(super) fn add(&mut self, span: Span, text: &str) -> Option<u32> {
        let start = self.keys.len();
        push_folded(span.text(text), &mut self.keys);
        let index = self.len();
        self.entries.push(Name { span, key: Span::new(start, self.keys.len()) });
        let key_of = |index: &u32| self.entries[*index as usize].key.text(&self.keys);
        let key = key_of(&index);
        if key.is_empty() {
            return None;
        }
        match self.table.entry(hash(key), |other| key_of(other) == key, |other| hash(key_of(other)))
        {
            Entry::Occupied(earlier) => Some(*earlier.get()),
            Entry::Vacant(free) => {
                free.insert(index);
                None
            }
        }
    }

    pub(crate) fn len(&self) -> u32 {
        self.entries.len() as u32
    }

    /// Looks up a name as written. `scratch` saves an allocation for each call.
    #[inline]
    pub(crate) fn find(&self, name: &str, scratch: &mut String) -> Option<u32> {
        scratch.clear();
        push_folded(name, scratch);
        self.find_key(scratch)
    }

    #[inline]
    pub(crate) fn find_key(&self, key: &str) -> Option<u32> {
        self.table.find(hash(key), |&index| self.key(index) == key).copied()
    }

    /// Where a name is defined. It is empty for a definition that gives none.
    pub(crate) fn span(&self, index: u32) -> Span {
        self.entries[index as usize].span
    }

    #[inline]
    pub(crate) fn key(&self, index: u32) -> &str {
        self.entries[index as usize].key.text(&self.keys)
    }

    /// Each folded name with its index, leaving out definitions that give none.
    pub(crate) fn keys(&self) -> impl Iterator<Item = (u32, &str)> + Clone {
        (0..self.len()).map(|index| (index, self.key(index))).filter(|(_, key)| !key.is_empty())
    }

    pub(super) fn any_has_comma(&self) -> bool {
        self.keys.contains(',')
    }
}

#[inline]
pub(super) fn hash(key: &str) -> u64 {
    FxBuildHasher.hash_one(key)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_compare_by_what_a_reader_sees() {
        assert_eq!(fold(" Amber \t\u{a0}CUP "), "amber cup");
        assert_eq!(fold("KU\u{308}CHE"), fold("Küche"));
        assert_eq!(fold("STRASSE"), fold("Straße"));
        assert_eq!(fold("ΟΔΟΣ"), fold("οδος"));
        assert_ne!(fold("Küche"), fold("Kuche"));
    }
}
