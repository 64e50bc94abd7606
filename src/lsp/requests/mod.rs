//! The requests about one document, as plain functions.

pub(super) mod completion;

use super::capabilities::Editor;
use super::document::Document;
use crate::model::Model;

/// What a request is answered from.
pub(super) struct Context<'a> {
    pub(super) document: &'a Document,
    pub(super) model: &'a Model,
    pub(super) editor: Editor,
}
