//! The first pass: where each definition starts and ends, its kind, and its name.
//!
//! A slip in the frame of a definition is reported once and then read as it was meant, so that
//! it sets off no other diagnostic.

use std::ops::Range;

use rustc_hash::FxHashSet;

use super::declare::declare;
use super::{MAX_ROOMS, Model, fields};
use crate::model::kinds::{KINDS, NAME, room};
use crate::model::names::{Names, fold};
use crate::model::suggest::closest;
use crate::model::{Definition, Direction, Field, Kind, Namespace, Origins, Role, Symbol, codes};
use crate::syntax::{
    Block, Diagnostic, Fix, Line, LineKind, Refusal, Span, Tree, blank, both, quote,
};

pub(super) struct Outline {
    pub(super) origins: Origins,
    pub(super) names: [Names; Namespace::COUNT],
    /// The folded names of definitions whose kind is unknown. A use of one is no second fault.
    pub(super) unplaced: FxHashSet<String>,
    pub(super) faults: Vec<Diagnostic>,
}

pub(super) fn outline(tree: &Tree, earlier: Option<&Model>) -> Result<Outline, Refusal> {
    let written = |block: &Block| Kind::named(tree.slice(tree.line(block.lines.start).tail()));
    if tree.blocks.len() > MAX_ROOMS
        && tree.blocks.iter().filter(|block| written(block) == Some(&room::KIND)).count()
            > MAX_ROOMS
    {
        return Err(Refusal::TooManyRooms);
    }
    // Each half takes its blocks and the lines after them, since those may belong to the last.
    let read = |blocks: &[Block], lines: Range<u32>, room: usize| {
        let mut reader =
            Reader { tree, first: lines.start, origins: Origins::default(), faults: Vec::new() };
        reader.origins.roles = vec![Role::Loose; lines.end as usize];
        reader.origins.definitions.reserve(room);
        for block in blocks {
            reader.fragments_before(block.lines.start);
            reader.block(block, written(block));
        }
        reader.fragments_before(lines.end);
        reader
    };
    let ((early, late), end) =
        (tree.blocks.split_at(tree.blocks.len() / 2), tree.lines.len() as u32);
    let middle = late.first().map_or(end, |block| block.lines.start);
    let (mut reader, mut rest) = both(
        tree.text().len(),
        || read(early, 0..middle, tree.blocks.len()),
        || read(late, middle..end, late.len()),
    );
    reader.origins.roles.extend_from_slice(&rest.origins.roles[middle as usize..]);
    reader.origins.definitions.append(&mut rest.origins.definitions);
    reader.faults.append(&mut rest.faults);
    Ok(reader.declare_names(earlier))
}

struct Reader<'a> {
    tree: &'a Tree,
    /// The first line that it reads.
    first: u32,
    origins: Origins,
    faults: Vec<Diagnostic>,
}

impl Reader<'_> {
    fn block(&mut self, block: &Block, kind: Option<&'static Kind>) {
        let mut lines = block.lines.clone();
        let kind = kind.or_else(|| self.misspelt_kind(&lines));
        let closed = block.closed || self.misspelt_end(&mut lines);
        if !closed {
            self.faults.push(missing_end(self.tree, &lines));
        }
        let body = lines.start + 1..lines.end - u32::from(closed);
        self.define(Definition { lines, kind, symbol: None, closed }, body);
    }

    fn define(&mut self, definition: Definition, body: Range<u32>) {
        let roles = &mut self.origins.roles;
        roles[definition.lines.start as usize..definition.lines.end as usize].fill(Role::Frame);
        if let Some(kind) = definition.kind {
            fields::assign(self.tree, kind, body, roles, &mut self.faults);
        }
        self.origins.definitions.push(definition);
    }

    fn misspelt_kind(&mut self, lines: &Range<u32>) -> Option<&'static Kind> {
        let span = self.tree.line(lines.start).tail();
        let word = self.tree.slice(span);
        let spelt = kind_close_to(word);
        let kind = spelt.or_else(|| self.kind_with_fields(lines));
        let message = format!("there is no kind called {}", quote(word));
        let fault = Diagnostic::new(&codes::UNKNOWN_KIND, span, message);
        self.faults.push(match kind {
            Some(kind) => fault.suggest(kind.name, spelt.is_some()),
            None => {
                let names: Vec<&str> = KINDS.iter().map(|kind| kind.name).collect();
                fault.help(format!("the kinds are {}", names.join(", ")))
            }
        });
        kind
    }

    /// The only kind that has all of these fields and requires no other.
    fn kind_with_fields(&self, lines: &Range<u32>) -> Option<&'static Kind> {
        let keys = || self.pairs(lines).map(|line| self.tree.slice(line.head()));
        let mut fitting = KINDS.iter().copied().filter(|kind| {
            let given = |field: &&Field| keys().any(|key| key.eq_ignore_ascii_case(field.name));
            keys().all(|key| kind.slot_named(key).is_some())
                && kind.fields.iter().filter(|field| field.required).all(given)
        });
        let telling = |key: &str| !["name", "description"].contains(&key.to_lowercase().as_str());
        fitting.next().filter(|_| fitting.next().is_none() && keys().any(telling))
    }

    fn pairs(&self, lines: &Range<u32>) -> impl Iterator<Item = Line> + use<'_> {
        lines.clone().map(|index| self.tree.line(index)).filter(|line| line.kind == LineKind::Pair)
    }

    fn name_among(&self, lines: &Range<u32>) -> Option<Span> {
        let is_name = |line: &Line| self.tree.slice(line.head()).eq_ignore_ascii_case(NAME.name);
        self.pairs(lines).find(is_name).map(Line::tail)
    }

    /// Takes a line like `edn` or `end Room` for the `end` that a block lacks.
    fn misspelt_end(&mut self, lines: &mut Range<u32>) -> bool {
        let following = (lines.end..self.tree.lines.len() as u32)
            .find(|&index| self.tree.line(index).kind != LineKind::Comment);
        let resembles_end = |&index: &u32| {
            let line = self.tree.line(index);
            let text = self.tree.slice(line.span);
            let word =
                blank::first_word(text).0.trim_end_matches(|c: char| c.is_ascii_punctuation());
            let is_field = line.kind == LineKind::Pair && !line.tail().is_empty();
            !is_field && closest(word, ["end"]).is_some() && !has_direction(text)
        };
        let Some(index) = [lines.end - 1].into_iter().chain(following).find(resembles_end) else {
            return false;
        };
        lines.end = index + 1;
        let span = self.tree.line(index).span;
        let one_word = blank::words(self.tree.slice(span)).count() == 1;
        let message = "a definition closes with `end` alone on its line";
        self.faults
            .push(Diagnostic::new(&codes::UNKNOWN_LINE, span, message).suggest("end", one_word));
        true
    }

    /// Finds runs of fields that stand outside any block, up to the line `limit`.
    fn fragments_before(&mut self, limit: u32) {
        let tree = self.tree;
        let mut index = self.last_end();
        while index < limit {
            let line = tree.line(index);
            if line.kind != LineKind::Pair || !Field::is_known(tree.slice(line.head())) {
                index += 1;
                continue;
            }
            let kind = |index: u32| tree.line(index).kind;
            let in_run = |&index: &u32| {
                matches!(kind(index), LineKind::Pair | LineKind::Row | LineKind::Comment)
            };
            let end = (index..limit).take_while(in_run).last().unwrap_or(index) + 1;
            let closed = end < limit && kind(end) == LineKind::End;
            // A room's name may start like a field, so a line with a direction may be a connection.
            if closed || !has_direction(tree.slice(line.span)) {
                self.fragment(index..end, closed);
            }
            index = end;
        }
    }

    fn last_end(&self) -> u32 {
        self.origins.definitions.last().map_or(self.first, |definition| definition.lines.end)
    }

    fn fragment(&mut self, body: Range<u32>, closed: bool) {
        let end = body.end + u32::from(closed);
        let header = (self.last_end()..body.start)
            .rfind(|&index| self.tree.line(index).kind != LineKind::Comment);
        if let Some(header) = header
            && let Some(kind) = self.misspelt_header(header, &body)
        {
            return self
                .define(Definition { lines: header..end, kind, symbol: None, closed }, body);
        }
        let first = self.tree.line(body.start);
        let message = format!(
            "the field {} stands outside a definition",
            quote(self.tree.slice(first.head()))
        );
        let outside = Diagnostic::new(&codes::UNKNOWN_LINE, first.span, message);
        if header.is_none()
            && self.name_among(&body).is_none()
            && let Some(previous) = self.origins.definitions.last_mut()
        {
            // The definition above was closed too early, and these fields are its own.
            let early = self.tree.line(previous.lines.end - 1).span;
            previous.lines.end = end;
            self.origins.roles[body.start as usize..end as usize].fill(Role::Frame);
            if let Some(kind) = previous.kind {
                fields::adopt(self.tree, kind, &previous.lines, &mut self.origins.roles);
            }
            return self.faults.push(if closed {
                Diagnostic::new(&codes::STRAY_END, early, "this `end` comes before the last field")
                    .fix(Fix::new("Remove this `end`", self.tree.removal(early), ""))
            } else {
                outside.help("move it above the `end`").related(early, "the definition ends here")
            });
        }
        let kind = self.kind_with_fields(&body);
        self.faults.push(match kind {
            Some(kind) => {
                let above = Span::at(self.tree.whole_lines(first.span).start);
                let header = format!("define {}", kind.name);
                let fix = Fix::new(
                    format!("Add `{header}`"),
                    above,
                    format!("{header}{}", self.tree.newline()),
                );
                outside.help(format!("put `{header}` above it")).fix(fix)
            }
            None => outside.help("fields go between `define` and `end`"),
        });
        self.define(Definition { lines: body.start..end, kind, symbol: None, closed }, body);
    }

    /// Takes a line like `defnie Room` or `Room` above some fields for their `define` line.
    fn misspelt_header(&mut self, index: u32, body: &Range<u32>) -> Option<Option<&'static Kind>> {
        let line = self.tree.line(index);
        let text = self.tree.slice(line.span);
        let mut words = text.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty());
        let first = words.next()?;
        let glued = first
            .get(..6)
            .filter(|start| start.eq_ignore_ascii_case("define"))
            .map(|_| &first[6..]);
        let keyword = glued.is_some() || closest(first, ["define", "def"]).is_some();
        let spelt =
            glued.into_iter().chain([first]).chain(words.clone().take(2)).find_map(kind_close_to);
        let short = words.count() <= 1;
        if has_direction(text) || !(keyword || spelt.is_some() && short) {
            return None;
        }
        let kind = spelt.or_else(|| self.kind_with_fields(body));
        let message = "a definition opens with `define` and one word";
        let fault = Diagnostic::new(&codes::UNKNOWN_LINE, line.span, message);
        self.faults.push(match kind {
            Some(kind) => fault.suggest(&format!("define {}", kind.name), spelt.is_some() && short),
            None => fault,
        });
        Some(kind)
    }

    fn declare_names(mut self, earlier: Option<&Model>) -> Outline {
        let mut unplaced = FxHashSet::default();
        for position in 0..self.origins.definitions.len() {
            let definition = &self.origins.definitions[position];
            let Some(kind) = definition.kind else {
                unplaced.extend(
                    self.name_among(&definition.lines).map(|name| fold(self.tree.slice(name))),
                );
                continue;
            };
            if let Some(namespace) = kind.namespace {
                let places = &mut self.origins.by_symbol[namespace as usize];
                let symbol = Symbol { namespace, index: places.len() as u32 };
                self.origins.definitions[position].symbol = Some(symbol);
                places.push(position as u32);
            } else if let Some(first) = self.origins.game() {
                let header = |definition: &Definition| self.tree.line(definition.lines.start).span;
                self.faults.push(
                    Diagnostic::new(
                        &codes::DUPLICATE_DEFINITION,
                        header(definition),
                        "a file has at most one Game",
                    )
                    .related(header(first), "first defined here"),
                );
            } else {
                self.origins.game = Some(position as u32);
            }
        }
        let (tree, origins, mut room_faults) = (self.tree, &self.origins, Vec::new());
        let other = |namespace| {
            if namespace == Namespace::Room {
                Names::default()
            } else {
                declare(tree, origins, namespace, earlier, &mut self.faults)
            }
        };
        let (rooms, mut names) = both(
            tree.text().len(),
            || declare(tree, origins, Namespace::Room, earlier, &mut room_faults),
            || Namespace::ALL.map(other),
        );
        names[Namespace::Room as usize] = rooms;
        self.faults.append(&mut room_faults);
        Outline { origins: self.origins, names, unplaced, faults: self.faults }
    }
}

fn missing_end(tree: &Tree, lines: &Range<u32>) -> Diagnostic {
    let (header, last) = (tree.line(lines.start), tree.line(lines.end - 1));
    let text = format!("{}{}end", tree.newline(), tree.indentation(header));
    let fix = Fix::new("Add `end`", Span::at(tree.whole_lines(last.span).end), text).safe_if(true);
    Diagnostic::new(&codes::MISSING_END, header.span, "this definition has no `end`")
        .help("add one after its last field")
        .fix(fix)
}

fn kind_close_to(word: &str) -> Option<&'static Kind> {
    closest(word, KINDS.iter().map(|kind| kind.name)).and_then(Kind::named)
}

fn has_direction(text: &str) -> bool {
    blank::words(text).skip(1).any(|word| Direction::parse(word).is_some())
}
