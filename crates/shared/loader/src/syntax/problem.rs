//! A fault in a text, before it is known which file that is.

use std::ops::Range;

/// Something wrong with some bytes of a text.
pub(super) struct Problem {
    pub span: Range<usize>,
    pub message: String,
    pub help: String,
}

impl Problem {
    pub fn new(span: Range<usize>, message: impl Into<String>, help: impl Into<String>) -> Self {
        Self { span, message: message.into(), help: help.into() }
    }
}
