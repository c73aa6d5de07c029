//! RON text. The `ron` crate turns it into values; this module guards it, explains its errors in a
//! modder's terms, and knows where in the text each value stands.

mod explain;
mod guard;
mod slips;
mod tokens;
mod tree;

pub(crate) use tree::{Bracket, Entry, Node};

use crate::Diagnostic;
use crate::encoding::with_plain_line_ends;
use crate::limits::NESTING;
use ron::extensions::Extensions;
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::ops::Range;
use std::sync::Arc;

/// Parses RON as content is parsed: with the same tolerance, nesting limit and explanations, but with no
/// limit on counts. Reports call the file `name`.
pub fn parse_ron<T: DeserializeOwned>(name: &str, text: &str) -> Result<T, Diagnostic> {
    let source = Source::from_caller(name, text);
    guard::nesting(&source.text).map_err(|problem| source.report(problem))?;
    source.parse()
}

/// One file's text.
#[derive(Debug)]
pub(crate) struct Source {
    /// Empty for text that the loader wrote itself.
    pub path: String,
    pub text: String,
    /// The index of its mod.
    pub owner: usize,
}

/// Something wrong with some bytes of a text.
pub(crate) struct Problem {
    pub span: Range<usize>,
    pub message: String,
    pub help: String,
}

impl Problem {
    fn new(span: Range<usize>, message: impl Into<String>, help: impl Into<String>) -> Self {
        Self { span, message: message.into(), help: help.into() }
    }
}

fn options() -> ron::Options {
    // ron counts several levels for one bracket. Its limit only backs up `guard::nesting`.
    ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME).with_recursion_limit(5 * NESTING)
}

/// A value as RON, with every field spelled out and no struct names.
pub(crate) fn to_ron(value: &impl Serialize) -> String {
    // Only nesting far past what the guards let in could fail.
    options().to_string(value).unwrap_or_default()
}

impl Source {
    /// A content file, if it keeps within the limits.
    pub fn content(path: String, text: String, owner: usize) -> Result<Arc<Self>, Diagnostic> {
        let source = Self { path, text, owner };
        guard::content(&source.text).map_err(|problem| source.report(problem))?;
        Ok(Arc::new(source))
    }

    /// Text that may not have been through [`crate::decode_text`].
    pub fn from_caller(name: &str, text: &str) -> Arc<Self> {
        let text = with_plain_line_ends(text.trim_start_matches('\u{feff}').to_owned());
        Arc::new(Self { path: name.to_owned(), text, owner: 0 })
    }

    /// Text that is in no file.
    pub fn unwritten(text: String) -> Arc<Self> {
        Arc::new(Self { path: String::new(), text, owner: 0 })
    }

    pub fn parse<T: DeserializeOwned>(self: &Arc<Self>) -> Result<T, Diagnostic> {
        self.value().map_err(|problem| self.report(problem))
    }

    fn value<T: DeserializeOwned>(self: &Arc<Self>) -> Result<T, Problem> {
        let value = options().from_str(&self.text).map_err(|error| explain::explain(self, &error))?;
        guard::distinct_map_keys(&self.text)?;
        Ok(value)
    }

    /// The file's brackets and entries, whatever they mean.
    pub fn tree(self: &Arc<Self>) -> Result<Node, Diagnostic> {
        Node::read(self).map_err(|problem| self.report(slips::stray_character(&self.text).unwrap_or(problem)))
    }

    fn report(&self, problem: Problem) -> Diagnostic {
        Diagnostic::about(&self.path, problem.message, problem.help)
            .marking(&self.text, problem.span)
            .owned_by(self.owner)
    }
}
