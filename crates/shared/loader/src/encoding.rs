//! From a file's bytes to its text.

use crate::diagnostic::Diagnostic;
use crate::limits::MEGABYTE;
use std::fs;
use std::io::{self, Read};
use std::path::Path;

/// Reads a file of at most `most_bytes`, and decodes it as [`decode_text`] does.
pub fn read_text(path: &Path, most_bytes: u64) -> Result<String, Diagnostic> {
    decode_text(&path.display().to_string(), &read_bytes(path, most_bytes)?, most_bytes)
}

/// Decodes UTF-8, or UTF-16 with a byte-order mark, and ends every line with `\n`. Reports call the file `name`.
pub fn decode_text(name: &str, bytes: &[u8], most_bytes: u64) -> Result<String, Diagnostic> {
    if bytes.len() as u64 > most_bytes {
        return Err(too_large(name, most_bytes));
    }
    let (text, encoding, is_damaged) = encoding_rs::UTF_8.decode(bytes);
    if let Some((at, mark)) = text.match_indices(char::REPLACEMENT_CHARACTER).next().filter(|_| is_damaged) {
        let causes = "the file is damaged, or is in Windows-1252 (ANSI) or UTF-16 without a byte-order mark";
        let message = format!("this character is not {}: {causes}", encoding.name());
        return Err(Diagnostic::about(name, message, "save the file as UTF-8").marking(&text, at..at + mark.len()));
    }
    Ok(with_plain_line_ends(text.into_owned()))
}

pub(crate) fn with_plain_line_ends(text: String) -> String {
    if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text }
}

pub(crate) fn read_bytes(path: &Path, most_bytes: u64) -> Result<Vec<u8>, Diagnostic> {
    let metadata = fs::metadata(path).map_err(|error| unreadable(path, &error))?;
    if !metadata.is_file() {
        // Reading a pipe or a device might never end.
        return Err(unreadable(path, &io::Error::other("it is not an ordinary file")));
    }
    if metadata.len() > most_bytes {
        return Err(too_large(&path.display().to_string(), most_bytes));
    }
    // The file may grow while it is read.
    let mut bytes = Vec::with_capacity(metadata.len() as usize + 1);
    fs::File::open(path)
        .and_then(|file| file.take(most_bytes.saturating_add(1)).read_to_end(&mut bytes))
        .map_err(|error| unreadable(path, &error))?;
    Ok(bytes)
}

pub(crate) fn unreadable(path: &Path, error: &io::Error) -> Diagnostic {
    if matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory) {
        Diagnostic::about(path.display(), "this file is missing", "check the path, or restore the file")
    } else {
        Diagnostic::about(path.display(), format!("this cannot be read: {error}"), "replace it, or move it away")
    }
}

pub(crate) fn too_large(name: &str, most_bytes: u64) -> Diagnostic {
    let limit =
        if most_bytes >= MEGABYTE { format!("{} MB", most_bytes / MEGABYTE) } else { format!("{most_bytes} bytes") };
    Diagnostic::about(name, format!("this file is larger than {limit}"), "check that it is the right file, or split it")
}
