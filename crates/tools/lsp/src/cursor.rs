//! What is at a place in a file.

use crate::project::Project;
use farhaul_authoring::{Entry, IndexedFile, Mention, Node, Slot, Symbol};

/// A byte of one of a project's files.
#[derive(Clone, Copy)]
pub(crate) struct Cursor<'a> {
    pub project: &'a Project,
    pub file: &'a IndexedFile,
    pub offset: usize,
}

impl<'a> Cursor<'a> {
    pub fn mention(&self) -> Option<&'a Mention> {
        self.file.mentions.iter().find(|mention| (mention.span.start..=mention.span.end).contains(&self.offset))
    }

    /// The name that it is on or, anywhere else, that of the file's own thing.
    pub fn symbol(&self) -> Symbol {
        self.mention().map_or_else(|| self.file.symbol(), |mention| self.project.index.resolve(&mention.symbol))
    }

    /// The innermost brackets that it is in. `tree` is its file's.
    pub fn within<'t>(&self, tree: &'t Node) -> Option<Within<'t>> {
        let (mut node, mut slot) = (tree, Slot::of_file(&self.file.thing, self.file.is_patch)?);
        while node.surrounds(self.offset) {
            // A value that has yet to be typed reaches up to the next field.
            let is_here = |entry: &Entry| self.offset <= entry.span().end;
            let starts_here = node.entries.iter().position(|entry| entry.span().start == self.offset);
            let index = starts_here.or(node.entries.iter().position(is_here)).unwrap_or(node.entries.len());
            let entry = node.entries.get(index).filter(|entry| entry.span().start <= self.offset);
            match entry.filter(|entry| entry.value.surrounds(self.offset)) {
                Some(entry) => (node, slot) = (&entry.value, slot.entry(node, index)?),
                None => {
                    let key = entry.and_then(|entry| entry.key.as_ref()).filter(|key| self.offset <= key.span.end);
                    return Some(Within { node, slot, index, entry, key });
                }
            }
        }
        None
    }
}

/// A place between two brackets.
pub(crate) struct Within<'t> {
    /// The value that they are of, and what belongs there.
    pub node: &'t Node,
    pub slot: Slot,
    /// That of the entry that the cursor is in, or else of the next.
    pub index: usize,
    pub entry: Option<&'t Entry>,
    /// That entry's key, if the cursor is on it.
    pub key: Option<&'t Node>,
}
