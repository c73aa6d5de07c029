//! Writes into a tree what its file left unsaid.

use crate::diagnostic::Diagnostic;
use crate::syntax::{Node, Source};
use crate::value::Value;

/// Adds the fields that a file left to their defaults, so that a patch can reach into those too.
pub(crate) fn spell_out(tree: &mut Node, value: &dyn Value) -> Result<(), Diagnostic> {
    fill(tree, whole_tree(value)?);
    Ok(())
}

pub(super) fn whole_tree(value: &dyn Value) -> Result<Node, Diagnostic> {
    Source::unwritten(value.to_ron()).tree()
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
