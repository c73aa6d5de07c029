//! What one patch makes of one thing, for a tool that edits the patch.

use super::{Merge, Optional};
use crate::diagnostic::Diagnostic;
use crate::syntax::Source;
use std::collections::BTreeMap;
use std::sync::Arc;

/// A thing with a patch applied.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Patched {
    /// As RON.
    pub text: String,
    /// For the first byte of each value in that text which the patch set or changed, the byte of the patch that did.
    pub sources: BTreeMap<usize, usize>,
}

/// Applies a patch, which reports call `name`. It reaches only the fields that the `original` spells out.
pub fn apply_patch(original: &str, name: &str, patch: &str) -> Result<Patched, Diagnostic> {
    // A carriage return becomes a character of its own length, so that the bytes keep their places.
    let source =
        |path: &str, text: &str| Arc::new(Source { path: path.into(), text: text.replace('\r', "\n"), owner: 0 });
    let patch = source(name, patch);
    let (mut tree, mut changes) = (source(name, original).tree()?, patch.tree()?);
    Optional::take_from(&mut changes)?;
    Merge::default().apply(&mut tree, &changes)?;
    let (mut text, mut starts) = (String::new(), Vec::new());
    tree.write(&mut text, &mut starts);
    let patched = starts.into_iter().filter(|(_, node)| Arc::ptr_eq(&node.source, &patch));
    Ok(Patched { text, sources: patched.map(|(start, node)| (start, node.span.start)).collect() })
}
