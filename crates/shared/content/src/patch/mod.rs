//! Changing part of a value: a mod's patches, and the player's own settings.

mod merge;
mod overlay;

pub(crate) use merge::{Change, Merge};

use crate::Diagnostic;
use crate::syntax::{Node, Source, to_ron};
use serde::Serialize;

/// Adds the fields that a file left to their defaults, so that a patch can reach into those too.
pub(crate) fn spell_out(tree: &mut Node, value: &impl Serialize) -> Result<(), Diagnostic> {
    fill(tree, whole_tree(value)?);
    Ok(())
}

fn whole_tree(value: &impl Serialize) -> Result<Node, Diagnostic> {
    Source::unwritten(to_ron(value)).tree()
}

fn fill(tree: &mut Node, whole: Node) {
    let is_record = whole.is_record();
    if whole.word.is_empty() {
        // What is left in front of a bracket is then always a choice, never a name such as `Ship`.
        tree.word.clear();
    }
    for (index, entry) in whole.entries.into_iter().enumerate() {
        let written = match entry.name() {
            Some(name) => tree.position(&name),
            None => Some(index).filter(|&index| index < tree.entries.len()),
        };
        match written {
            Some(index) => fill(&mut tree.entries[index].value, entry.value),
            None if is_record => tree.entries.push(entry),
            None => {}
        }
    }
}
