//! A mod with unsaved changes.

mod disk;
mod lines;
mod recovery;
mod stored;

pub use disk::Outside;
pub use lines::Quotation;
pub use stored::text_as_saved;

use crate::change::Change;
use crate::index::{Index, IndexedFile};
use crate::patching::{Merged, changed_patch};
use crate::path::ValuePath;
use crate::slot::Slot;
use crate::thing::Thing;
use crate::tree::Node;
use farhaul_content::{Content, Sources};
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use stored::Stored;

/// Steps that can be undone.
const LONGEST_HISTORY: usize = 500;
/// A patch that changes nothing.
const EMPTY_PATCH: &str = "()\n";

/// A mod's files, by their paths in its folder.
type Files = BTreeMap<PathBuf, Arc<IndexedFile>>;

/// A mod with unsaved changes. It holds nothing but each file's text.
pub struct Draft {
    root: PathBuf,
    sources: Sources,
    /// What the mod is laid over.
    under: Arc<Content>,
    base_files: Vec<Arc<IndexedFile>>,
    files: Files,
    /// The mod's pictures, sounds and the like.
    media: Vec<Arc<IndexedFile>>,
    /// What was on the disk when it was last looked at.
    stored: BTreeMap<PathBuf, Stored>,
    undone: Vec<Files>,
    done: Vec<Files>,
}

impl Draft {
    /// Reads the mod in a folder, which may be broken. `sources` is whatever else is loaded with it.
    pub fn open(root: &Path, sources: Sources) -> Result<Self, String> {
        if !sources.files_of(Some(root)).iter().any(|file| Thing::from(file) == Thing::manifest()) {
            return Err(format!(
                "{} is not a mod, as it has no mod.ron; name its folder, or a new one",
                root.display()
            ));
        }
        let under = Arc::new(sources.clone().under(root).load().map_err(|faults| faults.to_string())?);
        let kinds = crate::Reference::get().kinds.iter().map(|(folder, _)| folder.as_str());
        let things = kinds.flat_map(|folder| under.filed_in(folder).iter().map(move |(id, filed)| (folder, id, filed)));
        let index = |(folder, id, filed): (&'static str, &String, &farhaul_content::Filed)| {
            Arc::new(IndexedFile::new(
                filed.path().into(),
                Thing { folder, id: id.clone() },
                false,
                filed.text().into(),
            ))
        };
        let (base_files, (files, media, stored, undone, done)) = (things.map(index).collect(), Default::default());
        let mut draft = Self {
            root: root.into(),
            sources: sources.naming(root),
            under,
            base_files,
            files,
            media,
            stored,
            undone,
            done,
        };
        draft.reload();
        Ok(draft)
    }

    /// The mod's folder.
    pub fn root(&self) -> &Path {
        &self.root
    }

    /// What the mod is laid over.
    pub fn under(&self) -> &Arc<Content> {
        &self.under
    }

    /// What loads the game with the mod as it now is.
    pub fn sources(&self) -> Sources {
        let draft = |path: &PathBuf| (self.root.join(path), self.files.get(path).map(|file| file.text.clone()));
        self.sources.clone().with_drafts(self.unsaved().into_iter().map(draft).collect())
    }

    /// The names in the mod, and in what it is laid over.
    pub fn index(&self) -> Index {
        self.base_files.iter().chain(&self.media).chain(self.files.values()).cloned().collect()
    }

    /// The mod's files, by their paths in its folder.
    pub fn files(&self) -> impl Iterator<Item = (&PathBuf, &IndexedFile)> {
        self.files.iter().map(|(path, file)| (path, &**file))
    }

    /// The paths of those that differ from the disk's.
    pub fn unsaved(&self) -> BTreeSet<&PathBuf> {
        let differs = |path: &&PathBuf| {
            self.files.get(*path).map(|file| &file.text) != self.stored.get(*path).and_then(Stored::text)
        };
        self.files.keys().chain(self.stored.keys()).filter(differs).collect()
    }

    fn file_of(&self, thing: &Thing, is_patch: bool) -> Option<(&PathBuf, &IndexedFile)> {
        self.files().find(|(_, file)| file.thing == *thing && file.is_patch == is_patch)
    }

    /// Whether the mod has the thing's own file, so that changing it needs no patch.
    pub fn owns(&self, thing: &Thing) -> bool {
        self.file_of(thing, false).is_some()
    }

    /// What the mod's patch of a thing is applied to.
    fn original(&self, thing: &Thing) -> Result<String, String> {
        let own = self.file_of(thing, false).map(|(_, file)| file.text.trim_start_matches('\u{feff}').to_owned());
        let under = || Some(self.under.filed_in(thing.folder).get(&thing.id)?.spelled_out());
        let media = || self.media.iter().find(|file| file.thing == *thing).map(|file| file.text.to_string());
        own.or_else(under).or_else(media).ok_or_else(|| format!("there is no `{thing}`"))
    }

    fn merged(&self, thing: &Thing) -> Result<Merged, String> {
        let patch = self.file_of(thing, true);
        let name = patch.or(self.file_of(thing, false)).map(|(path, _)| path.display().to_string()).unwrap_or_default();
        Merged::of(&self.original(thing)?, &name, patch.map_or(EMPTY_PATCH, |(_, file)| &file.text))
    }

    /// A thing as RON, with the mod's patch. The error says why that cannot be read.
    pub fn text_of(&self, thing: &Thing) -> Result<String, String> {
        let merged = self.merged(thing)?;
        let own = self.file_of(thing, false).filter(|_| self.file_of(thing, true).is_none());
        Ok(own.map_or(merged.text(), |(_, file)| &file.text).into())
    }

    /// Changes a thing in its own file or, if the mod has none, in its patch.
    pub fn change(&mut self, thing: &Thing, change: &Change) -> Result<(), String> {
        let root = Slot::of_file(thing, false).ok_or_else(|| format!("`{thing}` has no format"))?;
        let text = self.text_of(thing)?;
        let change = with_defaults(change, &text, root)?;
        let (path, is_patch, text) = match (self.file_of(thing, true), self.file_of(thing, false)) {
            (None, Some((path, file))) => (path.clone(), false, change.apply(&file.text)?),
            (patch, _) => {
                let path = patch.map_or_else(|| thing.new_path(true), |(path, _)| path.clone());
                let (name, old) = (path.display().to_string(), patch.map_or(EMPTY_PATCH, |(_, file)| &file.text));
                (path, true, changed_patch(&self.original(thing)?, &name, old, &change, root)?)
            }
        };
        if is_patch && text.split_whitespace().collect::<String>() == EMPTY_PATCH.trim() {
            self.files.remove(&path);
            return Ok(());
        }
        self.put(path, thing, is_patch, &text)
    }

    /// Adds a thing to the mod.
    pub fn create(&mut self, thing: &Thing, text: &str) -> Result<(), String> {
        Thing::check_id(&thing.id)?;
        let is_twin = |file: &&Arc<IndexedFile>| {
            file.thing.folder == thing.folder && file.thing.id.to_lowercase() == thing.id.to_lowercase()
        };
        match self.files.values().chain(&self.base_files).find(is_twin) {
            Some(twin) => Err(format!("there is a `{}` already; choose another id", twin.thing)),
            None => self.put(thing.new_path(false), thing, false, text),
        }
    }

    /// Takes a thing's file out of the mod, and its patch.
    pub fn delete(&mut self, thing: &Thing) {
        self.files.retain(|_, file| file.thing != *thing);
    }

    fn put(&mut self, path: PathBuf, thing: &Thing, is_patch: bool, text: &str) -> Result<(), String> {
        if self.stored.get(&path).is_some_and(|stored| stored.text().is_none()) {
            return Err(format!("{} cannot be read, so it is left as it is", path.display()));
        }
        let file = IndexedFile::new(self.root.join(&path), thing.clone(), is_patch, text.into());
        self.files.insert(path, Arc::new(file));
        Ok(())
    }

    /// Makes some changes as one step to undo, or none if any fails. Returns whether any text differs.
    pub fn step(&mut self, changes: impl FnOnce(&mut Self) -> Result<(), String>) -> Result<bool, String> {
        let before = self.files.clone();
        let outcome = changes(self);
        if outcome.is_err() || first_difference(&before, &self.files).is_none() {
            self.files = before;
            return outcome.map(|()| false);
        }
        self.done.drain(..self.done.len().saturating_sub(LONGEST_HISTORY));
        self.done.push(before);
        self.undone.clear();
        Ok(true)
    }

    /// Whether there is a step to undo, and one to redo.
    pub fn has_steps(&self) -> (bool, bool) {
        (!self.done.is_empty(), !self.undone.is_empty())
    }

    /// Goes back a step. Returns a thing that this changed.
    pub fn undo(&mut self) -> Option<Thing> {
        let left = std::mem::replace(&mut self.files, self.done.pop()?);
        self.undone.push(left);
        first_difference(&self.files, self.undone.last()?)
    }

    /// Goes forward again.
    pub fn redo(&mut self) -> Option<Thing> {
        let left = std::mem::replace(&mut self.files, self.undone.pop()?);
        self.done.push(left);
        first_difference(&self.files, self.done.last()?)
    }

    /// Goes back a step that cannot then be redone, as each moment of a drag is.
    pub fn retract(&mut self) {
        self.undo();
        self.undone.clear();
    }
}

fn first_difference(a: &Files, b: &Files) -> Option<Thing> {
    let differs = |path: &PathBuf| a.get(path).map(|file| &file.text) != b.get(path).map(|file| &file.text);
    a.iter().chain(b).find(|(path, _)| differs(path)).map(|(_, file)| file.thing.clone())
}

/// A change inside a field that is left out becomes a change of that field, starting from its default.
fn with_defaults(change: &Change, text: &str, root: Slot) -> Result<Change, String> {
    let (tree, path) = (Node::parse(text), change.path());
    let Some(missing) = (1..path.len()).find(|&depth| tree.at(&path[..depth]).is_none()) else {
        return Ok(change.clone());
    };
    match root
        .at(&tree, &path[..missing])
        .and_then(|slot| slot.default_value())
        .filter(|it| !Node::parse(it).entries.is_empty())
    {
        Some(default) => {
            let inner = change.moved_to(ValuePath::default().join(&path[missing..]));
            Ok(Change::Set(path.prefix(missing), inner.apply(&default)?))
        }
        None => Ok(change.clone()),
    }
}
