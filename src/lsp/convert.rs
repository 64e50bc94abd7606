//! Barrow's data as the protocol's.

use tower_lsp::lsp_types as lsp;

use super::document::Document;
use crate::syntax::{Diagnostic, Severity};

pub(super) const SOURCE: &str = "barrow";

pub(super) fn diagnostic(document: &Document, found: &Diagnostic) -> lsp::Diagnostic {
    let related = found.related.as_ref().map(|(span, message)| {
        let location = lsp::Location::new(document.uri.clone(), document.range(*span));
        vec![lsp::DiagnosticRelatedInformation { location, message: message.clone() }]
    });
    lsp::Diagnostic {
        range: document.range(found.span),
        severity: Some(match found.severity {
            Severity::Error => lsp::DiagnosticSeverity::ERROR,
            Severity::Warning => lsp::DiagnosticSeverity::WARNING,
        }),
        code: Some(lsp::NumberOrString::String(found.code.name.into())),
        source: Some(SOURCE.into()),
        message: found.full_message(),
        related_information: related,
        ..lsp::Diagnostic::default()
    }
}
