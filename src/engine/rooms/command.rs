//! What a player can type.

use crate::model::{Direction, Dungeon, ItemId, MobId, Namespace};
use crate::syntax::blank::first_word;

/// A name that means nothing in the dungeon is `None`. The rules decide which refusal that earns.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Command {
    Look,
    ExamineMob(Option<MobId>),
    ExamineItem(Option<ItemId>),
    Move(Option<Direction>),
    Pickup(Option<ItemId>),
    Drop(Option<ItemId>),
    Stash(Option<ItemId>),
    Fight(Option<ItemId>),
    Inventory,
    Quit,
    Unknown,
}

impl Command {
    pub(crate) fn parse(dungeon: &Dungeon, line: &str) -> Self {
        let (verb, rest) = first_word(line);
        let item = |name| dungeon.find(Namespace::Item, name);
        match (verb.to_ascii_lowercase().as_str(), rest) {
            ("look", "") => Self::Look,
            ("inventory", "") => Self::Inventory,
            ("quit", "") => Self::Quit,
            (_, "") => Self::Unknown,
            ("move", _) => Self::Move(Direction::parse(rest)),
            ("pickup", _) => Self::Pickup(item(rest)),
            ("drop", _) => Self::Drop(item(rest)),
            ("stash", _) => Self::Stash(item(rest)),
            ("fight", _) => Self::Fight(item(rest)),
            ("examine", _) => match first_word(rest) {
                (sort, name) if sort.eq_ignore_ascii_case("item") => Self::ExamineItem(item(name)),
                (sort, name) if sort.eq_ignore_ascii_case("mob") => {
                    Self::ExamineMob(dungeon.find(Namespace::Mob, name))
                }
                _ => Self::Unknown,
            },
            _ => Self::Unknown,
        }
    }
}
