//! Why a file cannot be used.

/// Why a file cannot be used, in words for whoever made it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Unreadable {
    /// The cause.
    pub message: String,
    /// What to do about it.
    pub help: String,
}

impl Unreadable {
    /// A cause, and what to do about it.
    pub fn new(message: impl Into<String>, help: impl Into<String>) -> Self {
        Self { message: message.into(), help: help.into() }
    }
}
