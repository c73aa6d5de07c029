//! The files that made a thing, and which line of them to blame for a fault in it.

use super::attachments::Attachment;
use crate::diagnostic::Diagnostic;
use crate::fault::{Fault, Step};
use crate::patch::Change;
use crate::syntax::{Node, Source};
use std::sync::Arc;

/// The files that made one thing.
pub(super) struct Origin {
    pub file: Arc<Source>,
    /// Of the file, its patches and its attachment.
    pub hash: u64,
    /// The file merged with its patches, if it has any.
    pub patched: Option<Box<Node>>,
    pub changes: Vec<Change>,
    /// The picture, sound or the like that belongs to it.
    pub attachment: Option<Arc<Attachment>>,
}

impl Origin {
    pub fn of(file: Arc<Source>, hash: u64) -> Self {
        Self { file, hash, patched: None, changes: Vec::new(), attachment: None }
    }

    pub fn is_base_as_it_was(&self) -> bool {
        self.file.owner == 0 && self.patched.is_none() && self.attachment.is_none()
    }

    /// Points each fault at the file, original or patch, that its value came from.
    pub fn report(&self, faults: Vec<Fault>) -> Vec<Diagnostic> {
        let tree = self.patched.as_deref().cloned().map_or_else(|| self.file.tree(), Ok);
        let report = |fault: Fault| {
            let is_warning = fault.is_warning;
            let report = match &tree {
                Ok(tree) => self.point_at(tree, fault),
                Err(_) => Diagnostic::about(&self.file.path, fault.message, fault.help).owned_by(self.file.owner),
            };
            if is_warning { report.into_warning() } else { report }
        };
        faults.into_iter().map(report).collect()
    }

    fn point_at(&self, tree: &Node, Fault { path, message, help, .. }: Fault) -> Diagnostic {
        let node = tree.locate(&path);
        if node.source.path == tree.source.path {
            return node.error(message, help);
        }
        // The base game is sound alone, and a modder cannot change its files.
        match self.nearest_change(&path).filter(|_| node.source.owner == 0) {
            Some(change) => {
                let Diagnostic { path, line, column, .. } = node.error("", "");
                change.at.error(message, format!("{help} (it shows at {path}:{line}:{column}, which this patches)"))
            }
            None => node.error(message, format!("{help} (the cause may be {}, which patches this)", tree.source.path)),
        }
    }

    /// The last of the changes that have most fields in common with a path.
    fn nearest_change(&self, path: &[Step]) -> Option<&Change> {
        let fields = path.iter().filter_map(|step| if let Step::Named(name) = step { Some(name) } else { None });
        let shared = |change: &&Change| change.path.split('.').zip(fields.clone()).take_while(|(a, b)| a == b).count();
        self.changes.iter().max_by_key(shared)
    }
}
