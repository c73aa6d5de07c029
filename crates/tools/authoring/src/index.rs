//! Where each id, flag, counter and stage is made and used.

use crate::reference::{Reference, Type};
use crate::slot::Slot;
use crate::thing::Thing;
use crate::tree::{Bracket, Node};
use farhaul_content::{Dialogue, Kind, Mission, Planet, Site, Station};
use std::collections::BTreeSet;
use std::ops::Range;
use std::path::PathBuf;
use std::sync::Arc;

/// A set of names, in which each means one thing.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Names {
    /// The ids of the things in a folder.
    Things(&'static str),
    /// Those of stations and planets, with tags and the places that the story chooses.
    Places,
    /// The story's flags.
    Flags,
    /// Its counters.
    Counters,
    /// The stages of a mission, or the nodes of a dialogue.
    Parts(Thing),
    /// The people or sites of a place. A kind of site will do too.
    Spots(String),
    /// The keys of text/.
    Texts,
}

/// One name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Symbol {
    /// What sort it is.
    pub among: Names,
    /// Without quotes.
    pub name: String,
}

/// A name in a file.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Mention {
    /// The name.
    pub symbol: Symbol,
    /// Its bytes, with its quotes.
    pub span: Range<usize>,
    /// Whether this is what makes it, or for a flag or a counter what sets it.
    pub is_definition: bool,
}

impl Slot {
    /// The names that belong here, and whether one is made here. The value is in `parent`, in the file of `thing`.
    pub fn names(&self, parent: &Node, thing: &Thing) -> Option<(Names, bool)> {
        let text_of = |node: Option<&Node>| node.map(|node| node.unquoted().into_owned()).unwrap_or_default();
        let (own, is_new) = (|| Names::Parts(thing.clone()), !self.is_patch);
        Some(match (self.holds, self.owner, self.name) {
            (Type::Id(kind), ..) => (Names::Things(Reference::get().folder_of(kind)?), false),
            (Type::Place, ..) => (Names::Places, false),
            (holds, ..) if *holds != Type::Text => return None,
            (_, "Effect", "Set") | (_, "Scene", "flags") => (Names::Flags, true),
            (_, "Effect", "Clear") | (_, "Condition", "Flag") => (Names::Flags, false),
            (_, "Effect", "Count") | (_, "Scene", "counters") => (Names::Counters, true),
            (_, "Effect", "Reset" | "Repay") | (_, "Condition", "AtLeast") => (Names::Counters, false),
            (_, "Effect", "Goto") | (_, "Condition", "Stage") => {
                (Names::Parts(Thing::of::<Mission>(text_of(parent.entries.first().map(|it| &it.value)))), false)
            }
            (_, "Stage", "id") if thing.folder == Mission::FOLDER => (own(), is_new),
            (_, "DialogueNode", "id") => (own(), is_new),
            (_, "Dialogue", "openings") | (_, "Reply", "goto") if thing.folder == Dialogue::FOLDER => (own(), false),
            (_, "Placement" | "Effect", "tag") | (_, "PlaceChoice", "id") => (Names::Places, is_new),
            (_, "SitePlacement" | "Person", "id") => (Names::Spots(thing.id.clone()), is_new),
            (_, "Effect", "id") => (Names::Spots(text_of(parent.get("planet"))), true),
            (_, "Stage", "spot") => (Names::Spots(text_of(parent.get("place"))), false),
            _ => return None,
        })
    }
}

/// One file, read.
#[derive(Debug)]
#[non_exhaustive]
pub struct IndexedFile {
    /// Where it is.
    pub path: PathBuf,
    /// What it is, or patches.
    pub thing: Thing,
    /// Which of those.
    pub is_patch: bool,
    /// What it says.
    pub text: Arc<str>,
    /// The names in that.
    pub mentions: Vec<Mention>,
}

impl IndexedFile {
    /// A picture, sound or the like. It makes its thing, as a file with no fields would.
    pub fn of_media(file: &farhaul_content::ContentFile) -> Self {
        Self::new(file.path.clone(), Thing::from(file), false, "()".into())
    }

    /// Finds the names in a file's text.
    pub fn new(path: PathBuf, thing: Thing, is_patch: bool, text: Arc<str>) -> Self {
        let (tree, root) = (Node::parse(&text), Slot::of_file(&thing, is_patch));
        let mut file = Self { path, thing, is_patch, text, mentions: Vec::new() };
        if file.thing.folder == "text" {
            tree.entries
                .iter()
                .filter_map(|entry| entry.key.as_ref())
                .for_each(|key| file.note(key, Some((Names::Texts, true))));
        } else if let Some(root) = root {
            file.gather(&tree, root);
        }
        file
    }

    fn gather(&mut self, node: &Node, slot: Slot) {
        for (index, entry) in node.entries.iter().enumerate() {
            if let Some((key, keys)) =
                entry.key.as_ref().zip(slot.keys()).filter(|_| node.bracket == Some(Bracket::Curly))
            {
                self.note(key, keys.names(node, &self.thing));
            }
            if let Some(inner) = slot.entry(node, index) {
                self.note(&entry.value, inner.names(node, &self.thing));
                self.gather(&entry.value, inner);
            }
        }
    }

    fn note(&mut self, node: &Node, names: Option<(Names, bool)>) {
        if let Some((among, is_definition)) = names.filter(|_| node.is_text() && !node.unquoted().is_empty()) {
            let symbol = Symbol { among, name: node.unquoted().into() };
            self.mentions.push(Mention { symbol, span: node.span.clone(), is_definition });
        }
    }

    /// The name that it has by being the file of a thing.
    pub fn symbol(&self) -> Symbol {
        Symbol { among: Names::Things(self.thing.folder), name: self.thing.id.clone() }
    }
}

/// Some files, in the order that they load.
#[derive(Clone, Debug, Default)]
pub struct Index(Vec<Arc<IndexedFile>>);

impl FromIterator<Arc<IndexedFile>> for Index {
    fn from_iter<T: IntoIterator<Item = Arc<IndexedFile>>>(files: T) -> Self {
        Self(files.into_iter().collect())
    }
}

impl Index {
    /// Every file.
    pub fn files(&self) -> &[Arc<IndexedFile>] {
        &self.0
    }

    /// The file that a thing is in. Of several, the last has replaced the others.
    pub fn file_of(&self, folder: &str, id: &str) -> Option<&IndexedFile> {
        self.0.iter().rfind(|file| !file.is_patch && file.thing.folder == folder && file.thing.id == id).map(|it| &**it)
    }

    fn mentions(&self) -> impl Iterator<Item = (&IndexedFile, &Mention)> {
        self.0.iter().flat_map(|file| file.mentions.iter().map(move |mention| (&**file, mention)))
    }

    /// The thing that a place or a spot is, if it is one, and otherwise the same name.
    pub fn resolve(&self, symbol: &Symbol) -> Symbol {
        let is_made = || self.mentions().any(|(_, it)| it.is_definition && it.symbol == *symbol);
        let folders: &[&str] = match symbol.among {
            Names::Places => &[Station::FOLDER, Planet::FOLDER],
            Names::Spots(_) if !is_made() => &[Site::FOLDER],
            _ => &[],
        };
        folders.iter().find_map(|folder| self.file_of(folder, &symbol.name)).map_or(symbol.clone(), IndexedFile::symbol)
    }

    /// Everywhere that a name stands.
    pub fn mentions_of(&self, symbol: &Symbol) -> Vec<(&IndexedFile, &Mention)> {
        let wanted = self.resolve(symbol);
        self.mentions().filter(|(_, it)| it.symbol.name == wanted.name && self.resolve(&it.symbol) == wanted).collect()
    }

    /// Where it is made. A thing is made by the start of its file.
    pub fn definitions(&self, symbol: &Symbol) -> Vec<(&IndexedFile, Range<usize>)> {
        if let Symbol { among: Names::Things(folder), name } = self.resolve(symbol) {
            return Vec::from_iter(self.file_of(folder, &name).map(|file| (file, 0..0)));
        }
        let made = self.mentions_of(symbol).into_iter().filter(|(_, mention)| mention.is_definition);
        made.map(|(file, mention)| (file, mention.span.clone())).collect()
    }

    /// Every name of a sort. Those of the later files come first.
    pub fn names(&self, among: &Names) -> Vec<&str> {
        let folders: &[&str] = match among {
            Names::Things(folder) => &[folder],
            Names::Places => &[Station::FOLDER, Planet::FOLDER],
            Names::Spots(place) if self.file_of(Station::FOLDER, place).is_none() => &[Site::FOLDER],
            _ => &[],
        };
        let is_story = matches!(among, Names::Flags | Names::Counters);
        let made = self.0.iter().rev().flat_map(|file| {
            let own = (!file.is_patch && folders.contains(&file.thing.folder)).then_some(file.thing.id.as_str());
            let inside = file.mentions.iter().filter(|it| it.symbol.among == *among && (it.is_definition || is_story));
            own.into_iter().chain(inside.map(|mention| mention.symbol.name.as_str()))
        });
        let mut seen = BTreeSet::new();
        made.filter(|name| seen.insert(*name)).collect()
    }
}
