//! Finds a mod's files, wherever they are stored, and says which others it passes over.
//!
//! It follows no link to a folder inside a kind's own, so no arrangement of links can make it go round in circles.

use super::archive::Archive;
use super::drafts::Drafts;
use super::stored::{Child, Folder, Stored};
use crate::diagnostic::{Diagnostic, is_control, printable};
use crate::encoding::{decode_text, unreadable};
use crate::limits::{FILE_BYTES, MOD_FILES, SUBFOLDERS};
use crate::schema::Schema;
use crate::suggest::suggest;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// Lists one mod.
pub(super) type Lister = fn(&'static Schema, &Path, Role, Drafts) -> Listing;

/// What the folder of mod.ron is called in a [`Listed`].
pub(super) const TOP: &str = "";
/// The base game's own mod.
pub(super) const ASSETS: &str = "assets";
/// It stands beside the base game's assets/, and inside any other mod.
pub(super) const CONFIG: &str = "config";
pub(super) const TEXT: &str = "text";
pub(super) const LANGUAGES: &str = "languages";
pub(super) const MANIFEST: &str = "mod.ron";
const PICTURES: [&str; 3] = [".png", ".jpg", ".jpeg"];

/// What a file is for.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Use {
    Text,
    /// It belongs to the thing with its name.
    Media,
    /// A file of media may name it.
    Companion,
    Cover,
}

/// In the order that they load.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Role {
    Base,
    /// Found in the folder of installed mods.
    Installed,
    /// Asked for by its path.
    Named,
}

/// A file to load.
pub(super) struct Listed {
    pub folder: &'static str,
    pub id: String,
    pub is_patch: bool,
    /// How many subfolders down from its kind's own it lies.
    pub depth: usize,
    pub path: PathBuf,
    pub stored: Stored,
    pub used_as: Use,
    /// What an editor holds in its place.
    pub draft: Option<Arc<str>>,
}

/// All that is in one mod's folder.
pub(super) struct Listing {
    pub schema: &'static Schema,
    pub root: PathBuf,
    /// What its folder is called, if it is in a zip.
    pub name: Option<String>,
    pub role: Role,
    pub files: Vec<Listed>,
    pub diagnostics: Vec<Diagnostic>,
    pub drafts: Drafts,
}

impl Listed {
    pub fn read(&self) -> Result<String, Diagnostic> {
        let name = self.path.display().to_string();
        match &self.draft {
            Some(draft) => decode_text(&name, draft.as_bytes(), FILE_BYTES),
            None => decode_text(&name, &self.stored.read(&self.path, FILE_BYTES)?, FILE_BYTES),
        }
    }
}

/// Whether an editor, an archiver or the system made this, rather than the author.
pub(super) fn is_litter(name: &str) -> bool {
    let name = name.to_lowercase();
    name.starts_with(['.', '~'])
        || ["~", "#", ".swp", ".swo", ".bak", ".orig", ".tmp", ".crswap", "___jb_tmp___", "___jb_old___"]
            .iter()
            .any(|end| name.ends_with(end))
        // Vim makes and deletes `4913` to see whether it can write.
        || ["thumbs.db", "desktop.ini", "__macosx", "icon\r", "4913"].contains(&name.as_str())
}

pub(super) fn is_zip(path: &Path) -> bool {
    path.extension().is_some_and(|found| found.eq_ignore_ascii_case("zip"))
}

pub(super) fn is_archive(path: &Path) -> bool {
    path.extension()
        .is_some_and(|found| ["zip", "7z", "rar", "gz"].iter().any(|known| found.eq_ignore_ascii_case(known)))
}

/// `name` without an ending, in whatever case it has that.
fn without<'a>(name: &'a str, ending: &str) -> Option<&'a str> {
    let (stem, end) = name.split_at_checked(name.len().checked_sub(ending.len())?)?;
    end.eq_ignore_ascii_case(ending).then_some(stem)
}

fn config_advice(schema: &Schema) -> String {
    let moddable = schema.config.iter().rev().filter(|file| file.is_moddable);
    let names: Vec<_> = moddable.map(|file| format!("{}.ron", file.id)).collect();
    match names.is_empty() {
        true => "a mod can change nothing in config/".into(),
        false => format!("of config/, a mod can change only {}", names.join(" and ")),
    }
}

impl Listing {
    pub fn empty(schema: &'static Schema, root: PathBuf, role: Role) -> Self {
        Self { schema, root, name: None, role, files: Vec::new(), diagnostics: Vec::new(), drafts: Drafts::default() }
    }

    pub fn base(schema: &'static Schema, assets: Folder, config: Folder, drafts: Drafts) -> Self {
        let mut listing = Self { drafts, ..Self::empty(schema, config.path(), Role::Base) };
        listing.list_files(CONFIG, &config, 0);
        listing.root = assets.path();
        listing.list_top(&assets);
        listing
    }

    /// A zip as one file, unopened, which is enough to tell whether it has changed.
    pub fn to_watch(schema: &'static Schema, root: &Path, role: Role, drafts: Drafts) -> Self {
        if !(is_zip(root) && root.is_file()) {
            return Self::of_mod(schema, root, role, drafts);
        }
        let mut listing = Self::empty(schema, root.to_owned(), role);
        listing.keep_as(Use::Companion, TOP, "", 0, &Child::on_disk(root.to_owned(), false));
        listing
    }

    pub fn of_mod(schema: &'static Schema, root: &Path, role: Role, drafts: Drafts) -> Self {
        let mut listing = Self { drafts, ..Self::empty(schema, root.to_owned(), role) };
        if !root.is_file() {
            listing.list_top(&Folder::Disk(root.to_owned()));
        } else if is_zip(root) {
            match Archive::open(root) {
                Ok(archive) => {
                    listing.name = Some(archive.name.clone());
                    listing.list_top(&Folder::Packed(Arc::new(archive), root.to_owned(), String::new()));
                }
                Err(error) => listing.diagnostics.push(error),
            }
        } else if is_archive(root) {
            listing.error(
                root,
                "this mod is in an archive that is not a zip",
                "unpack it here, and then delete the archive",
            );
        } else {
            listing.error(root, "this is a file, and a mod is a folder or a zip", "use the folder that holds mod.ron");
        }
        listing
    }

    fn list_top(&mut self, top: &Folder) {
        let children = self.children(top);
        let is_manifest = |child: &Child| child.name.eq_ignore_ascii_case(MANIFEST);
        if !children.iter().any(is_manifest) {
            let mut inner = children.iter().filter(|child| child.inside.is_some());
            if let Some(inner) = inner.find(|child| child.path.join(MANIFEST).is_file()) {
                let help = format!("move what is in `{}` up one folder", inner.name);
                return self.error(&inner.path, "this mod is one folder too deep, as unzipping often leaves it", &help);
            }
            let help = "a mod is a folder with a mod.ron, such as (name: \"Mine\")";
            self.error(&self.root.join(MANIFEST), "this file is missing", help);
        }
        let (schema, is_base) = (self.schema, self.role == Role::Base);
        let plain = schema.plain_folders.iter().map(|folder| folder.name).filter(|_| is_base);
        let known = schema.folders().chain([TEXT, LANGUAGES]).chain(plain).chain((!is_base).then_some(CONFIG));
        for child in children {
            match (&child.inside, known.clone().find(|known| known.eq_ignore_ascii_case(&child.name))) {
                (Some(inside), Some(folder)) => self.list_files(folder, inside, 0),
                (Some(inside), None) => {
                    // Faults in a folder that is ignored do not matter.
                    let files = Self::empty(schema, self.root.clone(), self.role).children(inside);
                    let home = files.iter().find_map(|file| schema.advise_on_home(&file.name));
                    let advice = home.or_else(|| suggest(&child.name, known.clone())).unwrap_or_default();
                    self.warn(&child.path, "this folder is ignored, as no kind of content has its name", &advice);
                }
                (None, _) if is_manifest(&child) => self.keep(TOP, "mod", false, 0, &child),
                (None, _)
                    if PICTURES.iter().any(|ending| child.name.eq_ignore_ascii_case(&format!("cover{ending}"))) =>
                {
                    self.keep_as(Use::Cover, TOP, "cover", 0, &child)
                }
                (None, _) if child.name.to_lowercase().contains(".ron") => {
                    let folder = schema.examples.folder;
                    let help =
                        format!("only mod.ron goes here; put this in the folder for its kind, such as {folder}/");
                    self.warn(&child.path, "this file is ignored", &help);
                }
                (None, _) if child.name.to_lowercase().starts_with("cover.") => {
                    self.warn(&child.path, "this file is ignored", "a cover is cover.png or cover.jpg");
                }
                // A README may have pictures, but nothing else that the game reads belongs here.
                (None, _) if PICTURES.iter().any(|ending| without(&child.name, ending).is_some()) => {}
                (None, _) => {
                    if let Some(home) = schema.advise_on_home(&child.name) {
                        self.warn(&child.path, "this file is ignored", &home);
                    }
                }
            }
        }
    }

    /// A folder's own files come before those of its subfolders.
    fn list_files(&mut self, folder: &'static str, inside: &Folder, depth: usize) {
        let schema = self.schema;
        let extension = schema.plain_folder(folder).map_or(".ron", |plain| plain.ending);
        let (subfolders, files): (Vec<_>, Vec<_>) =
            self.children(inside).into_iter().partition(|child| child.inside.is_some());
        for child in files {
            let Child { name, path, .. } = &child;
            let Some(stem) = without(name, extension) else {
                self.list_other_file(folder, extension, depth, &child);
                continue;
            };
            let (id, is_patch) = without(stem, ".patch").map_or((stem, false), |id| (id, true));
            let is_mod_config = folder == CONFIG && self.role != Role::Base;
            if name.contains(|character| is_control(character) || character == char::REPLACEMENT_CHARACTER) {
                self.error(path, "this file's name has a character that cannot be shown", "rename it");
            } else if is_mod_config && !schema.config.iter().any(|file| file.is_moddable && file.id == id) {
                self.warn(path, "this file is ignored", &config_advice(schema));
            } else {
                if without(id, extension).is_some() {
                    let message = format!("this file's name has {extension} twice, so its id is `{id}`");
                    self.warn(path, &message, "rename it; the file manager may be hiding the last one");
                }
                // A language's files may share a folder that is named for it.
                let language = inside.path().file_name().map(|tag| format!("{}/{id}", tag.to_string_lossy()));
                let id = language.as_deref().filter(|_| folder == LANGUAGES && depth > 0).unwrap_or(id);
                self.keep(folder, id, is_patch || is_mod_config, depth, &child);
            }
        }
        subfolders.iter().for_each(|subfolder| self.list_subfolder(folder, subfolder, depth + 1));
    }

    /// Keeps a file that is not text if its folder takes such, and otherwise says what to do with it.
    fn list_other_file(&mut self, folder: &'static str, extension: &str, depth: usize, child: &Child) {
        let (id, ending) = child.name.rsplit_once('.').unwrap_or((&child.name, ""));
        let (ending, media) = (ending.to_lowercase(), self.schema.kind_in(folder).and_then(|kind| kind.media));
        let is_text = matches!(&*ending, "" | "txt") || child.name.to_lowercase().contains(extension);
        let (endings, help) = match (media, self.schema.advise_on_home(&child.name)) {
            (Some(media), _) if media.endings.contains(&&*ending) => {
                return self.keep_as(Use::Media, folder, &printable(id), depth, child);
            }
            (Some(media), _) if media.companions.contains(&&*ending) => {
                return self.keep_as(Use::Companion, folder, id, depth, child);
            }
            (_, Some(home)) => (extension.into(), home),
            (Some(media), _) if !is_text => (
                format!(".{} or {extension}", media.endings.join(", .")),
                "convert it to one of those, or move it away".into(),
            ),
            _ => {
                let stem = child.name.split('.').next().unwrap_or_default();
                (extension.into(), format!("rename it to `{stem}{extension}`"))
            }
        };
        self.warn(&child.path, &format!("this file is ignored, as its name does not end in {endings}"), &help);
    }

    fn list_subfolder(&mut self, folder: &'static str, child: &Child, depth: usize) {
        let Some(inside) = &child.inside else { return };
        let help = match () {
            _ if folder == LANGUAGES && depth == 1 => return self.list_files(folder, inside, depth),
            _ if self.schema.kind_in(folder).is_none() => format!("move its files up into {folder}/"),
            _ if depth > SUBFOLDERS => format!("put files at most {SUBFOLDERS} folders down from {folder}/"),
            _ if matches!(inside, Folder::Disk(_)) && child.path.is_symlink() => {
                "put the real folder here, not a link".into()
            }
            _ => return self.list_files(folder, inside, depth),
        };
        self.warn(&child.path, "this folder is ignored", &help);
    }

    fn keep(&mut self, folder: &'static str, id: &str, is_patch: bool, depth: usize, child: &Child) {
        self.files.push(Listed {
            folder,
            id: id.to_owned(),
            is_patch,
            depth,
            path: child.path.clone(),
            stored: child.stored.clone(),
            used_as: Use::Text,
            draft: self.drafts.text_of(&child.path),
        });
    }

    fn keep_as(&mut self, used_as: Use, folder: &'static str, id: &str, depth: usize, child: &Child) {
        let (id, path, stored) = (id.to_owned(), child.path.clone(), child.stored.clone());
        self.files.push(Listed { folder, id, is_patch: false, depth, path, stored, used_as, draft: None });
    }

    /// What is in a folder, by name, without litter or links that leave the mod.
    pub fn children(&mut self, folder: &Folder) -> Vec<Child> {
        let mut children: Vec<Child> = match folder {
            Folder::Disk(path) => self.children_with_drafts(path),
            Folder::Embedded(top, dir) => {
                let children = dir.entries().iter().map(|entry| Child::embedded(top, entry));
                children.filter(|child| !is_litter(&child.name)).collect()
            }
            Folder::Packed(archive, zip, place) => Child::all_packed(archive, zip, place),
        };
        children.sort_by(|a, b| a.name.cmp(&b.name));
        children
    }

    fn children_with_drafts(&mut self, folder: &Path) -> Vec<Child> {
        let (mut children, mut drafted) = (self.children_on_disk(folder), self.drafts.children_of(folder));
        children.retain(|child| drafted.remove(&child.path).is_some() || !self.drafts.deletes(&child.path));
        let child = |(path, is_folder)| Child::on_disk(path, is_folder);
        children.extend(drafted.into_iter().map(child).filter(|child| !is_litter(&child.name)));
        children
    }

    fn children_on_disk(&mut self, folder: &Path) -> Vec<Child> {
        let room = MOD_FILES.saturating_sub(self.files.len());
        let entries: Vec<_> = match fs::read_dir(folder).and_then(|entries| entries.take(room + 1).collect()) {
            Ok(entries) => entries,
            Err(error) => {
                // With no folder there is no mod.ron, which is reported.
                self.diagnostics.extend(folder.exists().then(|| unreadable(folder, &error)));
                return Vec::new();
            }
        };
        if entries.len() > room {
            self.error(folder, &format!("this mod has more than {MOD_FILES} files"), "split it into several mods");
            return Vec::new();
        }
        let child = |entry: fs::DirEntry| {
            let (name, path) = (entry.file_name().to_string_lossy().into_owned(), entry.path());
            let kind = entry.file_type().ok().filter(|_| !is_litter(&name))?;
            let is_folder = if kind.is_symlink() { self.follow(&path)?.is_dir() } else { kind.is_dir() };
            Some(Child::on_disk(path, is_folder))
        };
        entries.into_iter().filter_map(child).collect()
    }

    fn follow(&mut self, link: &Path) -> Option<PathBuf> {
        let message = match (link.canonicalize(), self.root.canonicalize()) {
            (Ok(target), Ok(root)) if target.starts_with(&root) => return Some(target),
            (Ok(_), _) => "this link leads outside the mod",
            (Err(_), _) => "this link leads nowhere, or round in a loop",
        };
        self.error(link, message, "put the real file or folder here instead");
        None
    }

    fn error(&mut self, path: &Path, message: &str, help: &str) {
        self.diagnostics.push(Diagnostic::about(path.display(), message, help));
    }

    fn warn(&mut self, path: &Path, message: &str, help: &str) {
        self.diagnostics.push(Diagnostic::about(path.display(), message, help).into_warning());
    }
}
