//! From text or a tree to a value, and back.

use super::explain::explain;
use super::guard;
use super::problem::Problem;
use super::source::Source;
use super::tree::{Bracket, Node};
use crate::diagnostic::Diagnostic;
use crate::limits::NESTING;
use ron::extensions::Extensions;
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::sync::Arc;

/// ron counts several levels for one bracket. Its limit only backs up `guard::nesting`.
const RON_LEVELS: usize = 5 * NESTING;

/// Parses RON as content is parsed: with the same tolerance, nesting limit and explanations, but with no
/// limit on counts. Reports call the file `name`.
pub fn parse_ron<T: DeserializeOwned>(name: &str, text: &str) -> Result<T, Diagnostic> {
    let source = Source::from_caller(name, text);
    guard::nesting(&source.text).map_err(|problem| source.report(problem))?;
    source.parse()
}

fn options() -> ron::Options {
    ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME).with_recursion_limit(RON_LEVELS)
}

/// A value as RON, with every field spelled out and no struct names.
pub fn to_ron(value: &impl Serialize) -> String {
    // Only nesting far past what the guards let in could fail.
    options().to_string(value).unwrap_or_default()
}

impl Source {
    pub fn parse<T: DeserializeOwned>(self: &Arc<Self>) -> Result<T, Diagnostic> {
        self.value().map_err(|problem| self.report(problem))
    }

    fn value<T: DeserializeOwned>(self: &Arc<Self>) -> Result<T, Problem> {
        let value = options().from_str(&self.text).map_err(|error| explain(self, &error))?;
        guard::distinct_map_keys(&self.text)?;
        Ok(value)
    }
}

impl Node {
    /// What the tree means as a `T`. An error points into the file that the faulty part came from.
    pub fn parse<T: DeserializeOwned>(&self) -> Result<T, Diagnostic> {
        let (mut text, mut starts) = (String::new(), Vec::new());
        self.write(&mut text, &mut starts);
        Source::unwritten(text).value().map_err(|problem| {
            let mut earlier = starts.iter().rev().filter(|(start, _)| *start <= problem.span.start);
            let written = earlier.find(|(_, node)| !node.source.path.is_empty());
            written.map_or(self, |(_, node)| node).error(problem.message, problem.help)
        })
    }

    /// Appends it to a text, and notes where in that each node begins and where its bracket closes.
    pub fn write<'a>(&'a self, text: &mut String, starts: &mut Vec<(usize, &'a Node)>) {
        starts.push((text.len(), self));
        *text += &self.word;
        let Some([open, close]) = self.bracket.map(Bracket::pair) else { return };
        *text += open;
        for entry in &self.entries {
            if let Some(key) = &entry.key {
                key.write(text, starts);
                *text += ": ";
            }
            entry.value.write(text, starts);
            *text += ", ";
        }
        starts.push((text.len(), self));
        *text += close;
    }
}
