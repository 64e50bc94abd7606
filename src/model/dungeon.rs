//! A dungeon as the engine sees it: flat tables with dense ids. It does not change in play.

use std::borrow::Cow;
use std::num::NonZeroU32;
use std::ops::{Index, Range};
use std::sync::Arc;

use super::names::Names;
use super::{Direction, Namespace, Symbol, Weight};
use crate::syntax::{Span, blank};

/// Defines the id of one namespace, and lets it index its table.
macro_rules! id {
    ($id:ident, $thing:ident, $table:ident) => {
        // One more than the index, so that an `Option` of it takes no more room.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub(crate) struct $id(NonZeroU32);

        impl $id {
            pub(crate) fn index(self) -> usize {
                self.0.get() as usize - 1
            }
        }

        impl From<u32> for $id {
            fn from(index: u32) -> Self {
                Self(NonZeroU32::MIN.saturating_add(index))
            }
        }

        impl From<$id> for Symbol {
            fn from(id: $id) -> Self {
                Self { namespace: Namespace::$thing, index: id.index() as u32 }
            }
        }

        impl Index<$id> for Dungeon {
            type Output = $thing;

            fn index(&self, id: $id) -> &$thing {
                &self.$table[id.index()]
            }
        }

        impl Dungeon {
            pub(crate) fn $table(&self) -> impl ExactSizeIterator<Item = $id> + Clone + use<> {
                (0..self.$table.len() as u32).map($id::from)
            }
        }
    };
}

id!(RoomId, Room, rooms);
id!(ItemId, Item, items);
id!(MobId, Mob, mobs);

impl RoomId {
    /// Where the player starts, and where the stash is.
    pub(crate) const START: Self = Self(NonZeroU32::MIN);
}

/// Prose that stays in the file's text until [`Dungeon::prose`] is asked for it.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Text(pub(super) Span);

#[derive(Clone, Debug)]
pub(crate) struct Room {
    pub(crate) description: Text,
    pub(super) items: Range<u32>,
    pub(super) mobs: Range<u32>,
    pub(super) exits: [Option<RoomId>; Direction::COUNT],
}

impl Room {
    pub(crate) fn exit(&self, direction: Direction) -> Option<RoomId> {
        self.exits[direction as usize]
    }

    pub(crate) fn exits(&self) -> impl Iterator<Item = (Direction, RoomId)> {
        Direction::ALL.into_iter().filter_map(|direction| Some((direction, self.exit(direction)?)))
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Item {
    pub(crate) description: Text,
    pub(crate) weight: Weight,
    pub(crate) kind: ItemKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ItemKind {
    Treasure { value: i64 },
    Weapon { damage: i64 },
}

impl Item {
    /// What it is worth in the stash.
    pub(crate) fn value(&self) -> i64 {
        if let ItemKind::Treasure { value } = self.kind { value } else { 0 }
    }

    pub(crate) fn damage(&self) -> Option<i64> {
        if let ItemKind::Weapon { damage } = self.kind { Some(damage) } else { None }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Mob {
    pub(crate) description: Text,
    pub(crate) power: i64,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Dungeon {
    pub(super) text: Arc<String>,
    pub(super) names: [Names; Namespace::COUNT],
    pub(super) rooms: Vec<Room>,
    pub(super) items: Vec<Item>,
    pub(super) mobs: Vec<Mob>,
    pub(super) placed_items: Vec<ItemId>,
    pub(super) placed_mobs: Vec<MobId>,
}

impl Dungeon {
    pub(crate) fn names(&self, namespace: Namespace) -> &Names {
        &self.names[namespace as usize]
    }

    /// The id of the thing with this name, however it is cased and spaced.
    pub(crate) fn find<Id: From<u32>>(&self, namespace: Namespace, name: &str) -> Option<Id> {
        self.names(namespace).find(name, &mut String::new()).map(Id::from)
    }

    /// A name exactly as it was defined, for writing it into the file.
    pub(crate) fn spelling(&self, symbol: impl Into<Symbol>) -> &str {
        let symbol = symbol.into();
        self.names(symbol.namespace).span(symbol.index).text(&self.text)
    }

    /// A name as it is shown.
    pub(crate) fn name(&self, symbol: impl Into<Symbol>) -> Cow<'_, str> {
        let name = blank::printable(self.spelling(symbol));
        if name.contains('\t') { name.replace('\t', " ").into() } else { name }
    }

    /// A name as it is compared and sorted.
    pub(crate) fn key(&self, symbol: impl Into<Symbol>) -> &str {
        let symbol = symbol.into();
        self.names(symbol.namespace).key(symbol.index)
    }

    /// A text as it is shown: rows joined by a blank, and an empty line between paragraphs.
    pub(crate) fn prose(&self, text: Text) -> String {
        let mut lines = text.0.text(&self.text).split(['\r', '\n']);
        let mut prose =
            blank::printable(blank::trim(lines.next().unwrap_or_default())).into_owned();
        let mut joint = " ";
        for row in lines.filter_map(|line| blank::trim(line).strip_prefix('|')).map(blank::trim) {
            if row.is_empty() {
                joint = "\n\n";
                continue;
            }
            if !prose.is_empty() {
                prose += joint;
            }
            prose += &blank::printable(row);
            joint = " ";
        }
        prose
    }

    /// The items that a room starts with, one entry a copy, in the order of their ids.
    pub(crate) fn items_in(&self, room: RoomId) -> &[ItemId] {
        let range = &self[room].items;
        &self.placed_items[range.start as usize..range.end as usize]
    }

    /// The mobs that a room starts with, in the order that they are fought.
    pub(crate) fn mobs_in(&self, room: RoomId) -> &[MobId] {
        let range = &self[room].mobs;
        &self.placed_mobs[range.start as usize..range.end as usize]
    }
}
