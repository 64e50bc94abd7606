//! Colours that follow the meaning of the text, which a grammar cannot know.

use crate::model::{Model, Namespace, Role, Value};
use crate::syntax::{Line, LineKind, Span};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Token {
    Comment,
    Keyword,
    Kind,
    Field,
    Number,
    Text,
    Direction,
    Use(Namespace),
    Definition(Namespace),
}

/// The tokens of the lines that meet a span, in order. None is empty, and none overlap.
pub(crate) fn tokens(model: &Model, within: Span) -> Vec<(Span, Token)> {
    let tree = &model.tree;
    let mut found = Vec::new();
    for index in tree.lines_up_to(within.start).saturating_sub(1)..tree.lines_up_to(within.end) {
        line_tokens(model, index, tree.line(index), &mut found);
    }
    found.retain(|(span, _)| !span.is_empty());
    found.sort_by_key(|&(span, _)| span);
    found
}

fn line_tokens(model: &Model, index: u32, line: Line, found: &mut Vec<(Span, Token)>) {
    let definition = model.origins.definition_around(index);
    let kind = definition.and_then(|definition| definition.kind);
    if let Some(connection) = model.origins.connection_at(line.span.start) {
        found.extend(
            connection.mentions().map(|mention| (mention.span, Token::Use(Namespace::Room))),
        );
        return found
            .extend(connection.direction.map(|_| (connection.direction_span, Token::Direction)));
    }
    let mentions = model.origins.mentions_within(line.span);
    found.extend(
        mentions.iter().map(|mention| (mention.span, Token::Use(mention.symbol.namespace))),
    );
    match (line.kind, model.origins.roles[index as usize], kind) {
        (LineKind::Comment, ..) => found.push((line.span, Token::Comment)),
        (LineKind::End, ..) => found.push((line.span, Token::Keyword)),
        (LineKind::Define, ..) => {
            found.extend([(line.head(), Token::Keyword), (line.tail(), Token::Kind)])
        }
        (LineKind::Row, ..) if mentions.is_empty() => found.push((line.tail(), Token::Text)),
        (LineKind::Pair, Role::Field(slot), Some(kind))
            if mentions.iter().all(|m| m.span.start >= line.tail().start) =>
        {
            let value = match kind.fields[slot as usize].value {
                Value::Name => kind.namespace.map(Token::Definition),
                Value::Text => Some(Token::Text),
                Value::Weight | Value::Integer | Value::Count(_) => Some(Token::Number),
                Value::Choice(_) => Some(Token::Direction),
                _ => model
                    .tree
                    .slice(line.tail())
                    .eq_ignore_ascii_case("none")
                    .then_some(Token::Keyword),
            };
            found.push((line.head(), Token::Field));
            found.extend(value.map(|token| (line.tail(), token)));
        }
        _ => {}
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::authoring::ide::{hover::hover, outline};
    use crate::testing::{any_text, model, seeded};

    proptest! {
        #![proptest_config(seeded(500))]
        #[test]
        fn any_text_can_be_coloured_outlined_and_hovered(text in any_text()) {
            let model = model(&text);
            let text = model.tree.text();
            let tokens = tokens(&model, Span::new(0, text.len()));
            prop_assert!(tokens.windows(2).all(|pair| pair[0].0.end <= pair[1].0.start));
            prop_assert!(tokens.iter().all(|(span, _)| !span.text(text).contains(['\r', '\n'])));
            for entry in outline::outline(&model) {
                prop_assert!(entry.span.touches(entry.name_span.start) && entry.span.touches(entry.name_span.end));
            }
            for offset in 0..text.len() as u32 {
                prop_assert!(hover(&model, offset).is_none_or(|card| card.span.touches(offset)));
            }
        }
    }
}
