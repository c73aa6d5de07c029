//! Text that an editor holds, and that stands in for what is on the disk.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// Text that stands in for what is on the disk, by path. A path begins as its mod's folder does.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Drafts(Arc<BTreeMap<PathBuf, Option<Arc<str>>>>);

/// A file with no text is taken to have been deleted.
impl FromIterator<(PathBuf, Option<Arc<str>>)> for Drafts {
    fn from_iter<T: IntoIterator<Item = (PathBuf, Option<Arc<str>>)>>(files: T) -> Self {
        Self(Arc::new(files.into_iter().collect()))
    }
}

impl Drafts {
    pub(super) fn text_of(&self, path: &Path) -> Option<Arc<str>> {
        self.0.get(path)?.clone()
    }

    pub(super) fn deletes(&self, path: &Path) -> bool {
        self.0.get(path) == Some(&None)
    }

    /// What they put directly in a folder, and whether each is a folder itself.
    pub(super) fn children_of(&self, folder: &Path) -> BTreeMap<PathBuf, bool> {
        let child = |path: &PathBuf| {
            let mut below = path.strip_prefix(folder).ok()?.iter();
            Some((folder.join(below.next()?), below.next().is_some()))
        };
        self.0.iter().filter(|(_, text)| text.is_some()).filter_map(|(path, _)| child(path)).collect()
    }
}
