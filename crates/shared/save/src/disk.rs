//! Reading and writing files so that a crash or a full disk never costs one.

use crate::background;
use crate::fault::{LoadError, WriteError};
use atomic_write_file::AtomicWriteFile;
use farhaul_content::{parse_ron, read_text};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::{fs, iter};

const BACKUPS: usize = 3;

/// A file's backups, newest first, whether or not they exist.
pub(crate) fn backups(path: &Path) -> [PathBuf; BACKUPS] {
    std::array::from_fn(|age| path.with_added_extension(format!("bak{}", age + 1)))
}

/// Writes a temporary file, syncs it, and renames it over the old one.
pub(crate) fn write(path: &Path, text: &str) -> Result<(), WriteError> {
    stage(path, text.as_bytes()).and_then(AtomicWriteFile::commit).map_err(failure(path))
}

/// The same, and the old one becomes the newest backup. At every moment the file itself is whole.
pub(crate) fn write_with_backups(path: &Path, text: &str) -> Result<(), WriteError> {
    let replace = || {
        // It is on the disk before anything is moved, so running out of room changes nothing.
        let new = stage(path, text.as_bytes())?;
        new.sync_all()?;
        if let Err(cause) = back_up(path) {
            bevy::log::warn!("{} has no new backup: {cause}", path.display());
        }
        new.commit()
    };
    replace().map_err(failure(path))
}

/// A backup that cannot be moved is passed over, or else replaced.
fn back_up(path: &Path) -> io::Result<()> {
    let usable: Vec<_> = backups(path).into_iter().filter(|backup| backup.is_file() || !backup.exists()).collect();
    let Some(newest) = usable.first().filter(|_| path.is_file()) else { return Ok(()) };
    let bytes = fs::read(path)?;
    for (newer, older) in iter::zip(&usable, &usable[1..]).rev() {
        let _ = fs::rename(newer, older);
    }
    stage(newest, &bytes)?.commit()
}

fn stage(path: &Path, bytes: &[u8]) -> io::Result<AtomicWriteFile> {
    // Renaming over a device or a pipe would replace it.
    if fs::metadata(path).is_ok_and(|found| !found.is_file()) {
        return Err(io::Error::other("something that is not a file is in the way"));
    }
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    // Renaming over a link would cut it, and leave the file that it led to out of date.
    let mut file = AtomicWriteFile::open(path.canonicalize().as_deref().unwrap_or(path))?;
    file.write_all(bytes)?;
    Ok(file)
}

pub(crate) fn failure(path: &Path) -> impl Fn(io::Error) -> WriteError {
    move |cause| WriteError { path: path.into(), cause }
}

/// A value as RON, with a line for each entry down to this depth.
pub(crate) fn to_lines(value: &impl Serialize, depth: usize) -> String {
    let config = ron::ser::PrettyConfig::new().depth_limit(depth).new_line("\n");
    ron::ser::to_string_pretty(value, config).expect("what is stored is plain data, which RON can hold") + "\n"
}

/// Reads a file whose `format` field may be up to `newest`.
pub(crate) fn read<T: DeserializeOwned>(path: &Path, newest: u32, most_bytes: u64) -> Result<T, LoadError> {
    /// The one field that every version will have.
    #[derive(Deserialize)]
    struct Versioned {
        format: u32,
    }
    background::wait();
    let (text, name) = (read_text(path, most_bytes)?, path.display().to_string());
    // A leading name such as `SaveFile(` would have to match the type's.
    let body = text.trim_start().trim_start_matches(|letter: char| letter.is_ascii_alphabetic());
    let text = if body.trim_start().starts_with('(') { " ".repeat(text.len() - body.len()) + body } else { text };
    match parse_ron::<Versioned>(&name, &text)?.format {
        0 => Err(LoadError::damaged(path, "there is no format 0")),
        format if format > newest => Err(LoadError::Newer { path: path.into(), format }),
        _ => Ok(parse_ron(&name, &text)?),
    }
}
