//! Changes one value in a file's text, and leaves every other byte as it is.

use crate::path::{Step, ValuePath};
use crate::spacing::{Splice, insertion, removal};
use crate::tree::Node;

/// A change to one value. New values are RON.
#[derive(Clone, Debug, PartialEq)]
pub enum Change {
    /// Gives a value, and adds its field and any round that if they are missing.
    Set(ValuePath, String),
    /// Puts an item into a list at the index that the path ends in, or last if the list is shorter.
    Insert(ValuePath, String),
    /// Takes an item or a field out.
    Remove(ValuePath),
}

impl Change {
    /// Puts an item at the end of a list.
    pub fn append(list: &ValuePath, item: impl Into<String>) -> Self {
        Self::Insert(list.item(usize::MAX), item.into())
    }

    /// Where it is.
    pub fn path(&self) -> &ValuePath {
        let (Self::Set(path, _) | Self::Insert(path, _) | Self::Remove(path)) = self;
        path
    }

    /// The same change somewhere else.
    pub(crate) fn moved_to(&self, path: ValuePath) -> Self {
        match self {
            Self::Set(_, value) => Self::Set(path, value.clone()),
            Self::Insert(_, item) => Self::Insert(path, item.clone()),
            Self::Remove(_) => Self::Remove(path),
        }
    }

    /// The text with the change made. Only the parts of a value that differ are written.
    pub fn apply(&self, text: &str) -> Result<String, String> {
        let (tree, path) = (Node::parse(text), self.path());
        let lost = || format!("there is nothing at `{path}`");
        if let (Self::Set(_, value), Some(old)) = (self, tree.at(path)) {
            return Ok(spliced(text, differences(old, &Node::parse(value), value)));
        }
        let (last, parent) = (path.last().ok_or_else(lost)?, path.parent());
        let Some(node) = tree.at(&parent).filter(|node| node.bracket.is_some()) else {
            let empty = match (self, last) {
                (Self::Remove(_), _) => return Ok(text.into()),
                (Self::Insert(..), _) => "[]",
                (_, Step::Field(_)) => "()",
                (_, Step::Key(_)) => "{}",
                (_, Step::Item(_)) => return Err(lost()),
            };
            return self.apply(&Self::Set(parent, empty.into()).apply(text)?);
        };
        let splices = match (self, last) {
            (Self::Set(_, value), Step::Field(key) | Step::Key(key)) => {
                insertion(text, node, usize::MAX, &format!("{key}: {value}"))
            }
            (Self::Insert(_, item), &Step::Item(index)) => insertion(text, node, index, item),
            (Self::Remove(_), _) => node.position(last).map_or(Vec::new(), |index| removal(text, node, index)),
            _ => return Err(lost()),
        };
        Ok(spliced(text, splices))
    }
}

/// They are in the order of their places.
fn spliced(text: &str, splices: Vec<Splice>) -> String {
    let mut text = text.to_owned();
    splices.into_iter().rev().for_each(|(span, words)| text.replace_range(span, &words));
    text
}

/// `new` was read from `written`.
fn differences(old: &Node, new: &Node, written: &str) -> Vec<Splice> {
    if old.means(new) {
        return Vec::new();
    }
    let counterparts = old.entries.iter().enumerate().map(|(index, entry)| new.at(&[entry.step(index, old.bracket)]));
    let is_alike = (&old.word, old.bracket, old.entries.len()) == (&new.word, new.bracket, new.entries.len());
    match counterparts.collect::<Option<Vec<_>>>().filter(|_| is_alike) {
        Some(parts) => {
            old.entries.iter().zip(parts).flat_map(|(old, new)| differences(&old.value, new, written)).collect()
        }
        None => {
            let span = if new.is_nothing() { &old.outer } else { &old.span };
            vec![(span.clone(), written[new.span.clone()].into())]
        }
    }
}
