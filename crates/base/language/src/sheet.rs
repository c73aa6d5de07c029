//! A translator's file.

use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// One file of languages/: lines by their keys.
#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize)]
#[serde(transparent)]
pub struct Sheet(pub(crate) BTreeMap<String, Line>);

/// The translation of one phrase.
#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Line {
    /// What it translates. If the game now says something else there, it is not used.
    #[serde(default)]
    pub source: Option<String>,
    /// What the source said when it was translated, if that has changed. It is not used until this is deleted.
    #[serde(default)]
    pub was: Option<String>,
    /// The translation. It is empty until there is one.
    pub text: String,
}

impl Sheet {
    /// Each line, with its key.
    pub fn lines(&self) -> impl Iterator<Item = (&str, &Line)> {
        self.0.iter().map(|(key, line)| (key.as_str(), line))
    }
}

impl Line {
    /// Whether it has a translation that waits for nothing.
    pub fn is_done(&self) -> bool {
        !self.text.is_empty() && self.was.is_none()
    }

    /// Whether it is a finished translation of this text.
    pub(crate) fn translates(&self, text: &str) -> bool {
        self.is_done() && self.source.as_deref().is_none_or(|source| source == text)
    }
}
