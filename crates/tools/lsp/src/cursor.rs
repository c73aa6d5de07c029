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
        let mut way = Vec::new();
        while node.surrounds(self.offset) {
            // A value that has yet to be typed reaches up to the next field.
            let is_here = |entry: &Entry| self.offset <= entry.span().end;
            let starts_here = node.entries.iter().position(|entry| entry.span().start == self.offset);
            let index = starts_here.or(node.entries.iter().position(is_here)).unwrap_or(node.entries.len());
            let entry = node.entries.get(index).filter(|entry| entry.span().start <= self.offset);
            match entry.filter(|entry| entry.value.surrounds(self.offset)) {
                Some(entry) => {
                    way.push((node, entry));
                    (node, slot) = (&entry.value, slot.entry(node, index)?);
                }
                None => {
                    let key = entry.and_then(|entry| entry.key.as_ref()).filter(|key| self.offset <= key.span.end);
                    return Some(Within { node, slot, index, entry, key, way });
                }
            }
        }
        None
    }

    /// In a patch, the original's value that those brackets change.
    pub fn original(&self, within: &Within) -> Option<Node> {
        let file = self.project.index.file_of(self.file.thing.folder, &self.file.thing.id);
        let whole = Node::parse(&file.filter(|_| self.file.is_patch)?.text);
        let found = within.way.iter().try_fold(&whole, |original, (patch, entry)| {
            if patch.word == "Edit" { picked(original, patch)? } else { original }.get(&entry.name()?)
        });
        found.cloned()
    }
}

/// The item of a list that an `Edit` means.
pub(crate) fn picked<'a>(list: &'a Node, edit: &Node) -> Option<&'a Node> {
    let first = edit.entries.first()?;
    let (name, mut items) = (first.name()?, list.entries.iter().map(|entry| &entry.value));
    items.find(|item| item.get(&name).is_some_and(|value| value.means(&first.value)))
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
    /// Each value round them, from the outermost, with its entry that leads inward.
    way: Vec<(&'t Node, &'t Entry)>,
}
