//! All that was loaded, in one table for each kind.

use crate::diagnostic::Diagnostic;
use crate::id::Id;
use crate::kind::Kind;
use crate::mod_info::ModInfo;
use crate::reads::{self, Reads};
use crate::renames::Renames;
use crate::syntax::{Source, to_ron};
use crate::value::Value;
use crate::words::Words;
use farhaul_language::{Phrase, Translations};
use farhaul_math::{mix, mix_text};
use serde::Serialize;
use std::any::{Any, TypeId, type_name};
use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Debug;
use std::panic::RefUnwindSafe;
use std::sync::{Arc, OnceLock, PoisonError, RwLock};

/// Every `T`, in the order of their ids.
type ById<T> = BTreeMap<Id<T>, Arc<T>>;

/// A value of a type that only the schema knows.
pub(crate) trait Stored: Any + Debug + RefUnwindSafe + Send + Sync {}

impl<T: Any + Debug + RefUnwindSafe + Send + Sync> Stored for T {}

/// A thing with its type hidden, and the file that it came from before any patches.
#[derive(Clone, Debug)]
pub struct Filed {
    pub(crate) path: String,
    pub(crate) source: Arc<Source>,
    pub(crate) value: Arc<dyn Value>,
}

impl Filed {
    /// Where the file is.
    pub fn path(&self) -> &str {
        &self.path
    }

    /// What the file says.
    pub fn text(&self) -> &str {
        &self.source.text
    }

    /// The thing as RON, with its patches and with every field.
    pub fn spelled_out(&self) -> String {
        self.value.to_ron()
    }
}

/// The things of one kind.
#[derive(Clone, Debug)]
pub(crate) struct Table {
    type_id: TypeId,
    type_name: &'static str,
    folder: &'static str,
    /// A [`ById`].
    things: Arc<dyn Stored>,
    /// Likewise, those of the base game that a mod has removed, if the rest of it still names some.
    kept: Option<Arc<dyn Stored>>,
    digest: fn(&Table) -> u64,
    /// By id.
    pub files: BTreeMap<String, Filed>,
    pub former_parts: BTreeSet<String>,
}

impl Table {
    pub fn new<T: Kind + Stored + Serialize>(things: impl Iterator<Item = (Id<T>, Arc<T>)>) -> Self {
        Self {
            type_id: TypeId::of::<T>(),
            type_name: type_name::<T>(),
            folder: T::FOLDER,
            things: Arc::new(ById::from_iter(things)),
            kept: None,
            digest: |table| {
                let things = table.things::<T>().into_iter().flatten();
                mix(things.map(|(id, thing)| mix_text(0, &to_ron(&(id, &**thing)))))
            },
            files: BTreeMap::new(),
            former_parts: BTreeSet::new(),
        }
    }

    /// Has the things of another table of its kind found by id, though not listed.
    pub fn keep(&mut self, other: Table) {
        self.kept = Some(other.things);
    }

    fn things<T: Kind>(&self) -> Option<&ById<T>> {
        (&*self.things as &dyn Any).downcast_ref()
    }
}

/// Something that many checks need to know about the whole catalog, and that is worked out only once.
pub trait Summary: Send + Sync + 'static {
    /// Works it out.
    fn of(catalog: &Catalog) -> Self;
}

/// The base game with its mods on top, parsed and checked. It has no things of a kind that its schema lacks.
#[derive(Clone, Debug, Default)]
pub struct Catalog {
    /// In the order of the schema's kinds.
    tables: Vec<Table>,
    /// Each with its id, and whether mods can change it.
    pub(crate) config: Vec<(&'static str, bool, Arc<dyn Value>)>,
    pub(crate) text: BTreeMap<String, String>,
    pub(crate) translations: Translations,
    /// The mods' own names and descriptions.
    pub(crate) mod_words: Vec<Phrase>,
    name_fields: &'static [&'static str],
    phrases: OnceLock<Arc<[Phrase]>>,
    /// The text of the files that are not RON, by folder and id.
    pub(crate) plain_files: BTreeMap<&'static str, BTreeMap<String, String>>,
    pub(crate) warnings: Vec<Diagnostic>,
    pub(crate) mods: Vec<ModInfo>,
    /// What each old `folder/id` and `folder/id#part` is called now.
    pub(crate) renamed: BTreeMap<String, String>,
    /// Each with the kinds that it was made from.
    summaries: Arc<RwLock<Vec<(Arc<dyn Any + Send + Sync>, Reads)>>>,
    digest: OnceLock<u64>,
}

impl Catalog {
    pub(crate) fn new(tables: Vec<Table>, name_fields: &'static [&'static str]) -> Self {
        Self { tables, name_fields, ..Self::default() }
    }

    fn place_of(&self, kind: TypeId) -> Option<usize> {
        self.tables.iter().position(|table| table.type_id == kind)
    }

    fn table(&self, kind: TypeId) -> Option<&Table> {
        let index = self.place_of(kind)?;
        reads::note_kind(index);
        Some(&self.tables[index])
    }

    fn things<T: Kind>(&self) -> &ById<T> {
        self.table(TypeId::of::<T>()).and_then(Table::things).unwrap_or(const { &BTreeMap::new() })
    }

    /// The thing with this id. An id that came from the same catalog is always found, even if a mod has removed the
    /// thing while the base game still names it.
    pub fn get<T: Kind>(&self, id: &Id<T>) -> Option<&Arc<T>> {
        let index = self.place_of(TypeId::of::<T>())?;
        reads::note_thing(index, id.as_str());
        let table = &self.tables[index];
        table.things()?.get(id).or_else(|| (&**table.kept.as_ref()? as &dyn Any).downcast_ref::<ById<T>>()?.get(id))
    }

    /// Every `T`, in the order of their ids.
    pub fn all<T: Kind>(&self) -> impl Iterator<Item = (&Id<T>, &Arc<T>)> + Clone {
        self.things().iter()
    }

    /// The id of every `T`, in order.
    pub fn ids<T: Kind>(&self) -> impl Iterator<Item = &str> + Clone {
        self.all::<T>().map(|(id, _)| id.as_str())
    }

    /// The file that a thing came from, before any patches.
    pub fn source_of<T: Kind>(&self, id: &Id<T>) -> Option<&str> {
        self.table(TypeId::of::<T>())?.files.get(id.as_str()).map(Filed::path)
    }

    /// Every thing in a folder, by id. It is for tools, which treat all kinds alike.
    pub fn filed_in(&self, folder: &str) -> &BTreeMap<String, Filed> {
        self.tables.iter().find(|table| table.folder == folder).map_or(const { &BTreeMap::new() }, |table| &table.files)
    }

    /// The ids of the parts of every `T` that a mod replaced or removed, if [`Kind::KEEPS_FORMER_PARTS`].
    pub fn former_parts<T: Kind>(&self) -> impl Iterator<Item = &str> {
        self.table(TypeId::of::<T>()).into_iter().flat_map(|table| &table.former_parts).map(String::as_str)
    }

    /// The file of config/ that the schema reads as a `T`.
    pub fn config<T: 'static>(&self) -> Option<&T> {
        self.config.iter().find_map(|(.., value)| (&**value as &dyn Any).downcast_ref())
    }

    /// The lines of text/, by key.
    pub fn text(&self) -> &BTreeMap<String, String> {
        &self.text
    }

    /// Every text that a player can see, with its key.
    pub fn phrases(&self) -> &[Phrase] {
        self.phrases.get_or_init(|| {
            let mut found = Vec::from_iter(self.text.iter().map(|(key, text)| Phrase::in_interface(key, text)));
            let config = self.config.iter().filter(|(_, is_moddable, _)| *is_moddable);
            let config = config.map(|(id, _, value)| (format!("config/{id}"), value));
            let things = self.tables.iter().flat_map(|table| {
                table.files.iter().map(|(id, filed)| (format!("{}/{id}", table.folder), &filed.value))
            });
            for (key, value) in config.chain(things) {
                value.gather_words(&mut Words::new(key.clone(), &format!("{key}.ron"), self.name_fields, &mut found));
            }
            found.into_iter().chain(self.mod_words.iter().cloned()).collect()
        })
    }

    /// What the base game and the mods have in languages/.
    pub fn translations(&self) -> &Translations {
        &self.translations
    }

    /// The text of a file in one of the [plain folders](crate::Schema::with_plain_folder), by its name with no ending.
    pub fn plain_file(&self, folder: &str, name: &str) -> Option<&str> {
        self.plain_files.get(folder)?.get(name).map(String::as_str)
    }

    /// What loaded but probably does not do what its author meant, and a line for each mod that was skipped.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }

    /// The mods that loaded, in order, and then those that did not. The base game is not among them.
    pub fn mods(&self) -> &[ModInfo] {
        &self.mods
    }

    /// A hash of every thing. It is taken from values, so it is the same however the files were written.
    pub fn digest(&self) -> u64 {
        *self.digest.get_or_init(|| mix(self.tables.iter().map(|table| (table.digest)(table))))
    }

    /// An `S`, which is worked out when first asked for.
    pub fn summary<S: Summary>(&self) -> Arc<S> {
        let known = self.summaries.read().unwrap_or_else(PoisonError::into_inner);
        let found = known.iter().find(|(summary, _)| summary.is::<S>()).cloned();
        // One summary may ask for another, so the lock is not held while one is made.
        drop(known);
        let found = found.and_then(|(summary, read)| Some((summary.downcast().ok()?, read)));
        let (summary, read) = found.unwrap_or_else(|| {
            let (summary, read) = reads::watch(|| Arc::new(S::of(self)));
            self.summaries.write().unwrap_or_else(PoisonError::into_inner).push((summary.clone(), read.clone()));
            (summary, read)
        });
        reads::note(&read);
        summary
    }

    /// What the `renamed` of some mod.ron calls an old `id` now, or an old `id#part` of a thing that is there.
    pub fn new_name<T: Kind>(&self, old: &str) -> Option<&str> {
        self.renamed.get(&format!("{}/{old}", T::FOLDER)).map(String::as_str)
    }

    /// Each old `id` and `id#part` of a kind, with its [new name](Self::new_name).
    pub fn new_names<T: Kind>(&self) -> impl Iterator<Item = (&str, &str)> {
        self.new_names_in(T::FOLDER)
    }

    fn new_names_in(&self, folder: &'static str) -> impl Iterator<Item = (&str, &str)> {
        self.renamed.iter().filter_map(move |(old, new)| Some((old.strip_prefix(folder)?.strip_prefix('/')?, &**new)))
    }

    /// Every kind's new names, for reading a save with.
    pub fn renames(&self) -> Renames {
        let add = |renames: Renames, table: &Table| renames.with_for(table.type_name, self.new_names_in(table.folder));
        self.tables.iter().fold(Renames::default(), add)
    }
}
