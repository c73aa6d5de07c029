//! Files that are not text, such as a picture, and that belong to the thing with their name.

use farhaul_media::Unreadable;
use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

/// How the things of a [`Kind`](crate::Kind) take a file that is not RON.
///
/// Such a file belongs to the thing with its name. If there is none, it makes one with every field left out.
pub struct Media<T> {
    pub(crate) endings: &'static [&'static str],
    pub(crate) companions: &'static [&'static str],
    pub(crate) attach: fn(&mut T, &MediaFile) -> Result<(), Unreadable>,
}

impl<T> Media<T> {
    /// Files with these endings, which have no dot, are given to `attach` after every patch and before any check.
    pub const fn new(
        endings: &'static [&'static str],
        attach: fn(&mut T, &MediaFile) -> Result<(), Unreadable>,
    ) -> Self {
        Self { endings, companions: &[], attach }
    }

    /// With the endings of files that make no thing, but that the others may [name](MediaFile::named).
    pub const fn with_companions(self, companions: &'static [&'static str]) -> Self {
        Self { companions, ..self }
    }
}

/// Every file of one mod that is not text, by its path from the mod's top in small letters.
pub(crate) type MediaBytes = BTreeMap<String, Arc<[u8]>>;

/// One file, and the others of its mod.
#[derive(Clone)]
pub struct MediaFile {
    pub(crate) bytes: Arc<[u8]>,
    /// Its key among the `others`.
    pub(crate) place: String,
    pub(crate) others: Arc<MediaBytes>,
}

impl MediaFile {
    /// What is in it.
    pub fn bytes(&self) -> &Arc<[u8]> {
        &self.bytes
    }

    /// Another file of the same mod, by its path from this one's folder. It never looks at the disk.
    pub fn named(&self, path: &str) -> Result<&[u8], Unreadable> {
        const HELP: &str = "put that file beside this one, or export everything as one file";
        let outside = || Unreadable::new(format!("this names `{path}`, which is outside its mod"), HELP);
        if path.starts_with(['/', '\\']) || path.contains(':') {
            return Err(outside());
        }
        let mut steps = Vec::from_iter(self.place.split('/'));
        steps.pop();
        for step in path.split(['/', '\\']) {
            match step {
                "" | "." => {}
                ".." => drop(steps.pop().ok_or_else(outside)?),
                _ => steps.push(step),
            }
        }
        let found = self.others.get(&steps.join("/").to_lowercase()).map(|bytes| &**bytes);
        found.ok_or_else(|| Unreadable::new(format!("this names `{path}`, which is not there"), HELP))
    }
}

impl fmt::Debug for MediaFile {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{} ({} bytes)", self.place, self.bytes.len())
    }
}
