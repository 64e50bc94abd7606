//! What the editor can do, and what the server offers it.

use tower_lsp::lsp_types::*;

use super::document::Unit;
use super::requests::decoration;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Editor {
    pub(super) unit: Unit,
    pub(super) snippets: bool,
    pub(super) markdown: bool,
    /// Whether it has the command `barrow.playFrom`.
    pub(super) play_lenses: bool,
    pub(super) nested_symbols: bool,
    pub(super) versioned_edits: bool,
}

impl Editor {
    pub(super) fn new(capabilities: &ClientCapabilities, options: &serde_json::Value) -> Self {
        let encodings =
            capabilities.general.as_ref().and_then(|general| general.position_encodings.as_ref());
        let utf8 =
            encodings.is_some_and(|encodings| encodings.contains(&PositionEncodingKind::UTF8));
        let text = capabilities.text_document.clone().unwrap_or_default();
        Self {
            unit: if utf8 { Unit::Utf8 } else { Unit::Utf16 },
            play_lenses: options["playLenses"] == true,
            markdown: text
                .hover
                .and_then(|hover| hover.content_format)
                .is_some_and(|formats| formats.contains(&MarkupKind::Markdown)),
            nested_symbols: text
                .document_symbol
                .and_then(|symbols| symbols.hierarchical_document_symbol_support)
                == Some(true),
            versioned_edits: capabilities
                .workspace
                .as_ref()
                .and_then(|w| w.workspace_edit.as_ref()?.document_changes)
                == Some(true),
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
            hover_provider: Some(true.into()),
            definition_provider: yes(),
            references_provider: yes(),
            document_highlight_provider: yes(),
            rename_provider: Some(OneOf::Right(RenameOptions {
                prepare_provider: Some(true),
                work_done_progress_options: Default::default(),
            })),
            document_symbol_provider: yes(),
            workspace_symbol_provider: yes(),
            folding_range_provider: Some(true.into()),
            semantic_tokens_provider: Some(
                SemanticTokensOptions {
                    legend: decoration::legend(),
                    range: Some(true),
                    full: Some(SemanticTokensFullOptions::Bool(true)),
                    ..SemanticTokensOptions::default()
                }
                .into(),
            ),
            code_lens_provider: Some(CodeLensOptions { resolve_provider: Some(true) }),
            inlay_hint_provider: yes(),
            document_formatting_provider: yes(),
            code_action_provider: Some(
                CodeActionOptions {
                    code_action_kinds: Some(vec![
                        CodeActionKind::QUICKFIX,
                        CodeActionKind::SOURCE_FIX_ALL,
                    ]),
                    ..CodeActionOptions::default()
                }
                .into(),
            ),
            workspace: Some(WorkspaceServerCapabilities {
                workspace_folders: Some(WorkspaceFoldersServerCapabilities {
                    supported: Some(true),
                    change_notifications: yes(),
                }),
                file_operations: None,
            }),
            ..ServerCapabilities::default()
        }
    }
}

fn yes<T>() -> Option<OneOf<bool, T>> {
    Some(OneOf::Left(true))
}
