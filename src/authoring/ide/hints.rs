//! Inlay hints: the numbers of a thing, beside each place where it is put.

use crate::model::{Dungeon, ItemId, ItemKind, MobId, Model, Namespace, Symbol};
use crate::syntax::Span;

/// Each hint within a span, with the offset that it follows.
pub(crate) fn hints(model: &Model, within: Span) -> Vec<(u32, String)> {
    let mentions = model.origins.mentions_within(within).iter();
    mentions
        .filter_map(|mention| Some((mention.span.end, numbers(&model.dungeon, mention.symbol)?)))
        .collect()
}

/// The numbers that matter about an item or a mob.
pub(super) fn numbers(dungeon: &Dungeon, symbol: Symbol) -> Option<String> {
    match symbol.namespace {
        Namespace::Mob => Some(format!("power {}", dungeon[MobId::from(symbol.index)].power)),
        Namespace::Item => {
            let item = &dungeon[ItemId::from(symbol.index)];
            let weight = item.weight.to_string();
            let weight = weight.trim_end_matches(".0");
            match item.kind {
                ItemKind::Treasure { value } => Some(format!("weight {weight}, value {value}")),
                ItemKind::Key => None,
                ItemKind::Weapon { damage } => Some(format!("weight {weight}, damage {damage}")),
            }
        }
        _ => None,
    }
}
