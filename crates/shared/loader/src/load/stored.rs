//! Where a mod's files are: on the disk, in a zip or inside the program.

use super::archive::{Archive, Entry};
use crate::diagnostic::Diagnostic;
use crate::encoding::{read_bytes, too_large};
use include_dir::{Dir, DirEntry};
use std::borrow::Cow;
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub(super) enum Folder {
    Disk(PathBuf),
    Embedded(&'static str, &'static Dir<'static>),
    /// With the zip's path, and its own inside that.
    Packed(Arc<Archive>, PathBuf, String),
}

/// Where one file's bytes are.
#[derive(Clone)]
pub(super) enum Stored {
    Disk,
    Embedded(&'static [u8]),
    Packed(Arc<Archive>, Entry),
}

/// Something in a folder.
pub(super) struct Child {
    pub name: String,
    pub path: PathBuf,
    /// What is in it, if it is a folder.
    pub inside: Option<Folder>,
    pub stored: Stored,
}

impl Folder {
    pub fn path(&self) -> PathBuf {
        match self {
            Self::Disk(path) => path.clone(),
            Self::Embedded(top, dir) => Path::new(top).join(dir.path()),
            Self::Packed(_, zip, place) => zip.join(place),
        }
    }
}

impl Child {
    pub fn on_disk(path: PathBuf, is_folder: bool) -> Self {
        let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        Self { name, inside: is_folder.then(|| Folder::Disk(path.clone())), path, stored: Stored::Disk }
    }

    pub fn embedded(top: &'static str, entry: &'static DirEntry) -> Self {
        Self {
            inside: entry.as_dir().map(|dir| Folder::Embedded(top, dir)),
            stored: Stored::Embedded(entry.as_file().map_or(&[], |file| file.contents())),
            ..Self::on_disk(Path::new(top).join(entry.path()), false)
        }
    }

    pub fn all_packed(archive: &Arc<Archive>, zip: &Path, folder: &str) -> Vec<Self> {
        let child = |(name, entry): (&str, Option<Entry>)| Self {
            name: name.into(),
            path: zip.join(format!("{folder}{name}")),
            inside: entry.is_none().then(|| Folder::Packed(archive.clone(), zip.into(), format!("{folder}{name}/"))),
            stored: entry.map_or(Stored::Embedded(&[]), |entry| Stored::Packed(archive.clone(), entry)),
        };
        archive.children(folder).into_iter().map(child).collect()
    }
}

impl Stored {
    pub fn size(&self, path: &Path) -> u64 {
        match self {
            Self::Disk => std::fs::metadata(path).map_or(0, |metadata| metadata.len()),
            Self::Embedded(bytes) => bytes.len() as u64,
            Self::Packed(_, entry) => entry.size,
        }
    }

    pub fn read(&self, path: &Path, most_bytes: u64) -> Result<Cow<'static, [u8]>, Diagnostic> {
        match self {
            Self::Disk => read_bytes(path, most_bytes).map(Cow::Owned),
            _ if self.size(path) > most_bytes => Err(too_large(&path.display().to_string(), most_bytes)),
            Self::Embedded(bytes) => Ok(Cow::Borrowed(bytes)),
            Self::Packed(archive, entry) => archive.read(*entry, path).map(Cow::Owned),
        }
    }
}
