//! Zips a mod for sharing.

use super::folder::{Listing, Role, is_archive};
use super::install::{file_name_for, write_whole};
use super::loader::Loader;
use super::stored::{Child, Folder};
use crate::diagnostic::Diagnostics;
use crate::limits::{MEGABYTE, MOD_BYTES, MOD_FILES};
use crate::mod_info::ModInfo;
use std::io::{self, Write};
use std::path::Path;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, DateTime, System, ZipWriter};

impl Loader {
    /// Checks the mod in a folder, on top of this loader's others, and zips it. The same files give the same bytes.
    ///
    /// It leaves out hidden files, backups and other archives. If it fails, whatever was at `zip` is still there.
    pub fn pack(&self, folder: &Path, zip: &Path) -> Result<ModInfo, Diagnostics> {
        if folder.is_file() {
            return Err(Diagnostics::about(folder, "only a folder can be packed", "use the folder that holds mod.ron"));
        }
        let (info, _) = self.load_with(folder)?;
        let (mut listing, mut files) = (Listing::empty(self.schema, folder.into(), Role::Named), Vec::new());
        gather(&mut listing, &Folder::Disk(folder.into()), &file_name_for(&info.id), &mut files);
        if !listing.diagnostics.is_empty() {
            return Err(Diagnostics(listing.diagnostics));
        }
        if files.len() > MOD_FILES || files.iter().map(|(_, it)| it.stored.size(&it.path)).sum::<u64>() > MOD_BYTES {
            let message = format!("this folder holds more than {} MB or {MOD_FILES} files", MOD_BYTES / MEGABYTE);
            return Err(Diagnostics::about(folder, message, "move away what the game does not read"));
        }
        // Nothing of the time or the system goes in.
        let options = SimpleFileOptions::DEFAULT
            .compression_method(CompressionMethod::Deflated)
            .last_modified_time(DateTime::DEFAULT)
            .system(System::Unix)
            .unix_permissions(0o644);
        write_whole(zip, |file| {
            let mut writer = ZipWriter::new(file);
            for (place, child) in files {
                writer.start_file(place, options)?;
                writer.write_all(&child.stored.read(&child.path, MOD_BYTES).map_err(io::Error::other)?)?;
            }
            Ok(writer.finish().map(drop)?)
        })?;
        Ok(info)
    }
}

/// Adds each file below a folder, with its path in the zip. As in loading, no link to a folder is followed twice.
fn gather(listing: &mut Listing, folder: &Folder, place: &str, files: &mut Vec<(String, Child)>) {
    let is_top = !place.contains('/');
    for child in listing.children(folder) {
        let place = format!("{place}/{}", child.name);
        match &child.inside {
            _ if files.len() > MOD_FILES => return,
            Some(inside) if is_top || !child.path.is_symlink() => gather(listing, inside, &place, files),
            None if !is_archive(&child.path) => files.push((place, child)),
            _ => {}
        }
    }
}
