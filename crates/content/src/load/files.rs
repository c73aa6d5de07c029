//! Reads a mod's files, from disk or from inside the program.

use super::source::Source;
use crate::Diagnostic;
use include_dir::{Dir, include_dir};
use std::path::{Path, PathBuf};
use std::{fs, io};

/// Bytes; far above any real file.
const LARGEST_FILE: u64 = 8 << 20;

static ASSETS: Dir = include_dir!("$OUT_DIR/assets");
static CONFIG: Dir = include_dir!("$OUT_DIR/config");

#[derive(Clone)]
pub(super) enum Folder {
    Disk(PathBuf),
    Embedded(&'static str, &'static Dir<'static>),
}

impl Folder {
    pub const EMBEDDED_ASSETS: Self = Self::Embedded("assets", &ASSETS);
    pub const EMBEDDED_CONFIG: Self = Self::Embedded("config", &CONFIG);

    /// The id and relative path of each file of one kind, sorted. Hidden files are passed over.
    pub fn list(&self, kind: &str, extension: &str) -> Result<Vec<(String, PathBuf)>, Box<Diagnostic>> {
        let paths: Vec<PathBuf> = match self {
            Self::Embedded(_, dir) => {
                dir.get_dir(kind).iter().flat_map(|dir| dir.files()).map(|file| file.path().into()).collect()
            }
            Self::Disk(root) if !root.join(kind).is_dir() => Vec::new(),
            Self::Disk(root) => fs::read_dir(root.join(kind))
                .and_then(|entries| entries.map(|entry| Ok(Path::new(kind).join(entry?.file_name()))).collect())
                .map_err(|error| unreadable(&root.join(kind), &error))?,
        };
        let named = |path: PathBuf| {
            let id = path.file_stem()?.to_string_lossy().into_owned();
            (path.extension()?.eq_ignore_ascii_case(extension) && !id.starts_with('.')).then_some((id, path))
        };
        let mut files: Vec<_> = paths.into_iter().filter_map(named).collect();
        files.sort();
        Ok(files)
    }

    pub fn read(&self, relative: &Path) -> Result<Source, Box<Diagnostic>> {
        let (path, bytes) = match self {
            Self::Disk(root) => (root.join(relative), read_file(&root.join(relative))),
            Self::Embedded(name, dir) => {
                let bytes = dir.get_file(relative).map(|file| file.contents().to_vec());
                (Path::new(name).join(relative), bytes.ok_or(io::ErrorKind::NotFound.into()))
            }
        };
        Source::decode(path.display().to_string(), &bytes.map_err(|error| unreadable(&path, &error))?)
    }
}

fn read_file(path: &Path) -> io::Result<Vec<u8>> {
    let metadata = fs::metadata(path)?;
    if !metadata.is_file() {
        // Reading a pipe or a device might never end.
        Err(io::Error::other("it is not an ordinary file"))
    } else if metadata.len() > LARGEST_FILE {
        Err(io::Error::other(format!("it is larger than {} MB", LARGEST_FILE >> 20)))
    } else {
        fs::read(path)
    }
}

fn unreadable(path: &Path, error: &io::Error) -> Box<Diagnostic> {
    let missing = matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory);
    let (message, help) = match (missing, path.ends_with("mod.ron")) {
        (true, true) => ("this file is missing".into(), "a mod is a folder with a mod.ron, such as (name: \"Mine\")"),
        (true, false) => ("this file is missing".into(), "restore it"),
        (false, _) => (format!("this cannot be read: {error}"), "replace it, or move it out of the mod"),
    };
    Box::new(Diagnostic::about(path.display(), message, help))
}
