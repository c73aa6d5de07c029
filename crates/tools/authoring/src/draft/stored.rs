//! One file as it is on the disk, and how to write another in the same encoding.

use atomic_write_file::AtomicWriteFile;
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};
use farhaul_loader::FILE_BYTES;
use std::fs;
use std::io::{self, Write};
use std::path::Path;
use std::sync::Arc;

#[derive(Clone, PartialEq)]
pub(super) struct Stored {
    /// With its byte-order mark and its own line ends. There is none if it is not text, or is too large.
    text: Option<Arc<str>>,
    encoding: &'static Encoding,
}

/// A file's text as a text editor has it: with its own line ends, and with no byte-order mark.
pub fn text_as_saved(path: &Path) -> Option<Arc<str>> {
    Some(Stored::read(path)?.text?.trim_start_matches('\u{feff}').into())
}

impl Stored {
    /// Nothing if there is no such file.
    pub fn read(path: &Path) -> Option<Self> {
        let metadata = fs::metadata(path).ok()?;
        let bytes = (metadata.is_file() && metadata.len() <= FILE_BYTES).then(|| fs::read(path).ok()).flatten();
        let encoding = bytes.as_deref().and_then(Encoding::for_bom).map_or(UTF_8, |(encoding, _)| encoding);
        let text =
            bytes.as_deref().and_then(|bytes| encoding.decode_without_bom_handling_and_without_replacement(bytes));
        Some(Self { text: text.map(Into::into), encoding })
    }

    /// Writes some text in place of a file, whole or not at all.
    pub fn write(path: &Path, text: Arc<str>, before: Option<&Self>) -> io::Result<Self> {
        let encoding = before.map_or(UTF_8, |before| before.encoding);
        let bytes: Vec<u8> = match encoding {
            _ if encoding == UTF_16LE => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            _ if encoding == UTF_16BE => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            _ => text.as_bytes().into(),
        };
        path.parent().map_or(Ok(()), fs::create_dir_all)?;
        // Renaming over a link would cut it.
        let mut file = AtomicWriteFile::open(path.canonicalize().as_deref().unwrap_or(path))?;
        file.write_all(&bytes)?;
        file.commit()?;
        Ok(Self { text: Some(text), encoding })
    }

    pub fn text(&self) -> Option<&Arc<str>> {
        self.text.as_ref()
    }
}
