//! What the editor can do, and what the server offers it.

use tower_lsp::lsp_types::*;

use super::document::Unit;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Editor {
    pub(super) unit: Unit,
    pub(super) snippets: bool,
}

impl Editor {
    pub(super) fn new(capabilities: &ClientCapabilities) -> Self {
        let encodings =
            capabilities.general.as_ref().and_then(|general| general.position_encodings.as_ref());
        let utf8 =
            encodings.is_some_and(|encodings| encodings.contains(&PositionEncodingKind::UTF8));
        let text = capabilities.text_document.clone().unwrap_or_default();
        Self {
            unit: if utf8 { Unit::Utf8 } else { Unit::Utf16 },
            snippets: text.completion.and_then(|c| c.completion_item?.snippet_support)
                == Some(true),
        }
    }

    pub(super) fn offer(self) -> ServerCapabilities {
        ServerCapabilities {
            position_encoding: Some(match self.unit {
                Unit::Utf8 => PositionEncodingKind::UTF8,
                Unit::Utf16 => PositionEncodingKind::UTF16,
            }),
            text_document_sync: Some(TextDocumentSyncKind::INCREMENTAL.into()),
            completion_provider: Some(CompletionOptions {
                trigger_characters: Some(vec![" ".into()]),
                ..CompletionOptions::default()
            }),
            ..ServerCapabilities::default()
        }
    }
}
