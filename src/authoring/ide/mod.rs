//! What an editor asks, one file a feature. Places are byte offsets, and answers are plain data.

pub(crate) mod completion;
