//! A mod in a zip. It is read where it lies, so nothing in it is ever written to the disk.

use super::folder::{MANIFEST, is_litter};
use crate::diagnostic::Diagnostic;
use crate::encoding::unreadable;
use crate::limits::{MEGABYTE, MOD_BYTES, MOD_FILES, ZIP_LIST_BYTES};
use icu_normalizer::ComposingNormalizerBorrowed;
use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, BufReader, Read, Seek, SeekFrom};
use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, PoisonError};
use zip::ZipArchive;
use zip::result::ZipError;

const REPACK: &str = "download it again, or make it again with `farhaul pack`";

pub(super) struct Archive {
    zip: Mutex<ZipArchive<Rationed>>,
    /// By their path from the folder that holds mod.ron.
    files: BTreeMap<String, Entry>,
    /// What the mod's folder would be called if it were unzipped.
    pub name: String,
}

#[derive(Clone, Copy)]
pub(super) struct Entry {
    index: usize,
    /// Bytes once unpacked, as the zip claims. No more than that is ever read.
    pub size: u64,
}

/// A file that gives only so many bytes, so that a zip with an endless list of files cannot fill memory.
struct Rationed {
    file: BufReader<File>,
    left: Arc<AtomicU64>,
}

impl Read for Rationed {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.file.read(buffer)?;
        let spent = self.left.fetch_update(Ordering::Relaxed, Ordering::Relaxed, |left| left.checked_sub(count as u64));
        spent.map(|_| count).map_err(|_| io::Error::other("its list of files is missing or far too long"))
    }
}

impl Seek for Rationed {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.file.seek(to)
    }

    fn stream_position(&mut self) -> io::Result<u64> {
        self.file.stream_position()
    }
}

impl Archive {
    pub fn open(path: &Path) -> Result<Self, Diagnostic> {
        let refuse = |message: String, help: &str| Diagnostic::about(path.display(), message, help);
        let damaged = |error: ZipError| refuse(format!("this is no zip, or is damaged or cut short: {error}"), REPACK);
        let file = File::open(path).map_err(|error| unreadable(path, &error))?;
        let left = Arc::new(AtomicU64::new(ZIP_LIST_BYTES));
        let mut zip = ZipArchive::new(Rationed { file: BufReader::new(file), left: left.clone() }).map_err(damaged)?;
        left.store(u64::MAX, Ordering::Relaxed);
        if zip.len() > MOD_FILES {
            return Err(refuse(format!("this mod has more than {MOD_FILES} files"), "split it into several mods"));
        }

        let (mut files, mut total) = (BTreeMap::new(), 0u64);
        for index in 0..zip.len() {
            let entry = zip.by_index_raw(index).map_err(damaged)?;
            // macOS writes UTF-8 without saying so, and with its accents apart. PowerShell writes backslashes.
            let name = str::from_utf8(entry.name_raw()).unwrap_or(entry.name());
            let name = ComposingNormalizerBorrowed::new_nfc().normalize(name).replace('\\', "/");
            let steps = Vec::from_iter(name.split('/').filter(|step| !matches!(*step, "" | ".")));
            if name.starts_with('/') || name.get(1..3) == Some(":/") || steps.contains(&"..") {
                return Err(refuse(format!("`{name}` in this zip is outside the mod"), REPACK));
            } else if name.ends_with('/') || steps.iter().any(|step| is_litter(step)) {
                continue;
            } else if entry.is_symlink() {
                return Err(refuse(format!("`{name}` in this zip is a link"), "zip the real file instead"));
            } else if entry.encrypted() {
                return Err(refuse("this zip needs a password".into(), "make it again without one"));
            }
            total = total.saturating_add(entry.size());
            files.insert(steps.join("/"), Entry { index, size: entry.size() });
        }
        if total > MOD_BYTES {
            let message = format!("this mod is larger than {} MB once it is unpacked", MOD_BYTES / MEGABYTE);
            return Err(refuse(message, "split it into several mods"));
        }

        let top = top_folder(&files).map_err(|(message, help)| refuse(message, help))?;
        let name = folder_name(path, &top, !zip.comment().is_empty());
        let inside = |(place, entry): (String, Entry)| Some((place.strip_prefix(&top)?.to_owned(), entry));
        Ok(Self { files: files.into_iter().filter_map(inside).collect(), zip: Mutex::new(zip), name })
    }

    /// The names in a folder, whose path is empty or ends in a slash. Those that are folders have no entry.
    pub fn children(&self, folder: &str) -> BTreeMap<&str, Option<Entry>> {
        let below =
            self.files.range(folder.to_owned()..).map_while(|(path, it)| Some((path.strip_prefix(folder)?, it)));
        below.map(|(rest, entry)| rest.split_once('/').map_or((rest, Some(*entry)), |(name, _)| (name, None))).collect()
    }

    /// One file. Reports call it `path`.
    pub fn read(&self, entry: Entry, path: &Path) -> Result<Vec<u8>, Diagnostic> {
        let refuse = |cause: &dyn std::fmt::Display, help| {
            Diagnostic::about(path.display(), format!("this cannot be unpacked: {cause}"), help)
        };
        let mut zip = self.zip.lock().unwrap_or_else(PoisonError::into_inner);
        let file = zip.by_index(entry.index);
        let file =
            file.map_err(|error| refuse(&error, "zip it with the usual method, Deflate, or use `farhaul pack`"))?;
        let mut bytes = Vec::new();
        file.take(entry.size + 1).read_to_end(&mut bytes).map_err(|error| refuse(&error, REPACK))?;
        if bytes.len() as u64 == entry.size {
            Ok(bytes)
        } else {
            Err(refuse(&"it is not the size that the zip says", REPACK))
        }
    }
}

/// The path of the outermost folder that has a mod.ron. It is empty or ends in a slash.
fn top_folder(files: &BTreeMap<String, Entry>) -> Result<String, (String, &'static str)> {
    let folders = files.keys().map(|path| path.split_at(path.rfind('/').map_or(0, |slash| slash + 1)));
    let mut tops = Vec::from_iter(folders.filter(|(_, name)| name.eq_ignore_ascii_case(MANIFEST)).map(|(top, _)| top));
    let depth = |top: &str| top.matches('/').count();
    tops.sort_by_key(|top| depth(top));
    match tops[..] {
        [] => Err(("this zip has no mod.ron".into(), "zip the folder that holds mod.ron, or use `farhaul pack`")),
        [first, second, ..] if depth(first) == depth(second) && first != second => {
            Err((format!("this zip holds more than one mod: `{first}` and `{second}`"), "zip each by itself"))
        }
        [top, ..] => Ok(top.into()),
    }
}

/// The mod's own name, without what a browser or a repository's host has added to it.
fn folder_name(zip: &Path, top: &str, has_comment: bool) -> String {
    let stem = zip.file_stem().unwrap_or_default().to_string_lossy();
    let is_count = |end: &str| end.strip_suffix(')').is_some_and(|count| count.parse::<u32>().is_ok());
    match top.rsplit('/').nth(1) {
        // Git leaves the commit as the zip's comment.
        Some(top) if has_comment => ["-main", "-master"].iter().find_map(|end| top.strip_suffix(end)).unwrap_or(top),
        Some(top) => top,
        None => stem.rsplit_once('(').filter(|(_, end)| is_count(end)).map_or(&*stem, |(name, _)| name.trim_end()),
    }
    .into()
}
