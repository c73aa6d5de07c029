//! Notices changed files by polling, which also sees editors that save by renaming.

use super::folder::Listing;
use super::memo::hash;
use super::stored::Stored;
use crate::encoding::read_bytes;
use crate::limits::FILE_BYTES;
use std::collections::HashMap;
use std::fs::{self, Metadata};
use std::path::{Path, PathBuf};
use std::time::Duration;

/// The coarsest clock that a file system stamps files with is FAT's, of two seconds. A file younger than
/// this could change again and keep its stamp, so it is read on every poll.
const SETTLING_TIME: Duration = Duration::from_secs(3);

/// For each file that has settled, the hashes of its stamp and of its bytes.
#[derive(Debug, Default)]
pub(super) struct KnownFiles(HashMap<PathBuf, (u64, u64)>);

impl KnownFiles {
    pub fn fingerprint(&mut self, listings: &[Listing]) -> u64 {
        let mut earlier = std::mem::take(&mut self.0);
        let mut total = 0;
        for listing in listings {
            for file in listing.files.iter().filter(|file| matches!(file.stored, Stored::Disk)) {
                total = hash((total, &file.path, &file.draft, self.look_at(&file.path, earlier.remove(&file.path))));
            }
            // Ignored files count too, as their warnings come and go with them.
            let mut remarks: Vec<_> = listing.diagnostics.iter().map(|found| (&found.path, &found.message)).collect();
            remarks.sort();
            total = hash((total, &listing.root, remarks));
        }
        total
    }

    fn look_at(&mut self, path: &Path, earlier: Option<(u64, u64)>) -> Option<(u64, u64)> {
        let metadata = fs::metadata(path).ok()?;
        let stamp = hash((metadata.len(), metadata.modified().ok(), identity(&metadata)));
        let age = metadata.modified().ok().and_then(|time| time.elapsed().ok());
        let unchanged = earlier.filter(|(earlier, _)| *earlier == stamp);
        let seen = unchanged.unwrap_or_else(|| (stamp, hash(read_bytes(path, FILE_BYTES).ok())));
        if age.is_some_and(|age| age > SETTLING_TIME) {
            self.0.insert(path.to_owned(), seen);
        }
        Some(seen)
    }
}

/// What tells a file from another of the same size and date that was renamed over it.
#[cfg(unix)]
fn identity(metadata: &Metadata) -> impl std::hash::Hash {
    use std::os::unix::fs::MetadataExt;
    (metadata.ino(), metadata.ctime(), metadata.ctime_nsec())
}

#[cfg(not(unix))]
fn identity(metadata: &Metadata) -> impl std::hash::Hash {
    metadata.created().ok()
}
