//! Finds a mod's files, on disk or inside the program, and says which others it passes over.
//!
//! It follows no link to a folder inside a kind's own, so no arrangement of links can make it go round in circles.

use super::drafts::Drafts;
use crate::diagnostic::{Diagnostic, is_control};
use crate::encoding::{decode_text, read_text, unreadable};
use crate::limits::{FILE_BYTES, MOD_FILES, SUBFOLDERS};
use crate::schema::Schema;
use crate::suggest::suggest;
use include_dir::Dir;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// What the folder of mod.ron is called in a [`Listed`].
pub(super) const TOP: &str = "";
/// The base game's own mod.
pub(super) const ASSETS: &str = "assets";
/// It stands beside the base game's assets/, and inside any other mod.
pub(super) const CONFIG: &str = "config";
pub(super) const TEXT: &str = "text";

pub(super) enum Folder {
    Disk(PathBuf),
    Embedded(&'static str, &'static Dir<'static>),
}

#[derive(Clone, Copy, PartialEq)]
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
    /// Its bytes, if it is inside the program.
    pub embedded: Option<&'static [u8]>,
    /// What an editor holds in its place.
    pub draft: Option<Arc<str>>,
}

/// All that is in one mod's folder.
pub(super) struct Listing {
    pub schema: &'static Schema,
    pub root: PathBuf,
    pub role: Role,
    pub files: Vec<Listed>,
    pub diagnostics: Vec<Diagnostic>,
    pub drafts: Drafts,
}

/// Something in a folder.
struct Child {
    name: String,
    path: PathBuf,
    /// What is in it, if it is a folder.
    inside: Option<Folder>,
    embedded: Option<&'static [u8]>,
}

impl Folder {
    fn path(&self) -> PathBuf {
        match self {
            Self::Disk(path) => path.clone(),
            Self::Embedded(top, dir) => Path::new(top).join(dir.path()),
        }
    }
}

impl Listed {
    pub fn read(&self) -> Result<String, Diagnostic> {
        match self.draft.as_deref().map(str::as_bytes).or(self.embedded) {
            Some(bytes) => decode_text(&self.path.display().to_string(), bytes, FILE_BYTES),
            None => read_text(&self.path, FILE_BYTES),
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
        Self { schema, root, role, files: Vec::new(), diagnostics: Vec::new(), drafts: Drafts::default() }
    }

    pub fn base(schema: &'static Schema, assets: Folder, config: Folder, drafts: Drafts) -> Self {
        let mut listing = Self { drafts, ..Self::empty(schema, config.path(), Role::Base) };
        listing.list_files(CONFIG, &config, 0);
        listing.root = assets.path();
        listing.list_top(&assets);
        listing
    }

    pub fn of_mod(schema: &'static Schema, root: &Path, role: Role, drafts: Drafts) -> Self {
        let mut listing = Self { drafts, ..Self::empty(schema, root.to_owned(), role) };
        if root.is_file() {
            let (message, help) = match is_archive(root) {
                true => ("this mod is still packed in an archive", "unzip it here, and then delete the archive"),
                false => ("this is a file, and a mod is a folder", "use the folder that holds mod.ron"),
            };
            listing.diagnostics.push(Diagnostic::about(root.display(), message, help));
        } else {
            listing.list_top(&Folder::Disk(root.to_owned()));
        }
        listing
    }

    fn list_top(&mut self, top: &Folder) {
        let children = self.children(top);
        let is_manifest = |child: &Child| child.name.eq_ignore_ascii_case("mod.ron");
        if !children.iter().any(is_manifest) {
            let mut inner = children.iter().filter(|child| child.inside.is_some());
            if let Some(inner) = inner.find(|child| child.path.join("mod.ron").is_file()) {
                let help = format!("move what is in `{}` up one folder", inner.name);
                return self.error(&inner.path, "this mod is one folder too deep, as unzipping often leaves it", &help);
            }
            let help = "a mod is a folder with a mod.ron, such as (name: \"Mine\")";
            self.error(&self.root.join("mod.ron"), "this file is missing", help);
        }
        let (schema, is_base) = (self.schema, self.role == Role::Base);
        let plain = schema.plain_folders.iter().map(|folder| folder.name).filter(|_| is_base);
        let known = schema.folders().chain([TEXT]).chain(plain).chain((!is_base).then_some(CONFIG));
        for child in children {
            match (&child.inside, known.clone().find(|known| known.eq_ignore_ascii_case(&child.name))) {
                (Some(inside), Some(folder)) => self.list_files(folder, inside, 0),
                (Some(_), None) => {
                    let advice = suggest(&child.name, known.clone()).unwrap_or_default();
                    self.warn(&child.path, "this folder is ignored, as no kind of content has its name", &advice);
                }
                (None, _) if is_manifest(&child) => self.keep(TOP, "mod", false, 0, &child),
                (None, _) if child.name.to_lowercase().contains(".ron") => {
                    let folder = schema.examples.folder;
                    let help =
                        format!("only mod.ron goes here; put this in the folder for its kind, such as {folder}/");
                    self.warn(&child.path, "this file is ignored", &help);
                }
                // A README, a licence or a picture.
                (None, _) => {}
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
                let help = format!("rename it to `{}{extension}`", name.split('.').next().unwrap_or_default());
                self.warn(path, &format!("this file is ignored, as its name does not end in {extension}"), &help);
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
                self.keep(folder, id, is_patch || is_mod_config, depth, &child);
            }
        }
        subfolders.iter().for_each(|subfolder| self.list_subfolder(folder, subfolder, depth + 1));
    }

    fn list_subfolder(&mut self, folder: &'static str, child: &Child, depth: usize) {
        let Some(inside) = &child.inside else { return };
        let help = match () {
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
            embedded: child.embedded,
            draft: self.drafts.text_of(&child.path),
        });
    }

    /// What is in a folder, by name, without litter or links that leave the mod.
    fn children(&mut self, folder: &Folder) -> Vec<Child> {
        let mut children: Vec<Child> = match folder {
            Folder::Disk(path) => self.children_with_drafts(path),
            Folder::Embedded(top, dir) => {
                let child = |entry: &'static include_dir::DirEntry| Child {
                    name: entry.path().file_name().unwrap_or_default().to_string_lossy().into_owned(),
                    path: Path::new(top).join(entry.path()),
                    inside: entry.as_dir().map(|dir| Folder::Embedded(top, dir)),
                    embedded: entry.as_file().map(|file| file.contents()),
                };
                dir.entries().iter().map(child).filter(|child| !is_litter(&child.name)).collect()
            }
        };
        children.sort_by(|a, b| a.name.cmp(&b.name));
        children
    }

    fn children_with_drafts(&mut self, folder: &Path) -> Vec<Child> {
        let (mut children, mut drafted) = (self.children_on_disk(folder), self.drafts.children_of(folder));
        children.retain(|child| drafted.remove(&child.path).is_some() || !self.drafts.deletes(&child.path));
        let child = |(path, is_folder): (PathBuf, bool)| Child {
            name: path.file_name().unwrap_or_default().to_string_lossy().into_owned(),
            inside: is_folder.then(|| Folder::Disk(path.clone())),
            path,
            embedded: None,
        };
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
            Some(Child { name, inside: is_folder.then(|| Folder::Disk(path.clone())), path, embedded: None })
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
