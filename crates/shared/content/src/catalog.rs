//! All loaded content, in one table for each kind.

use crate::check::{Check, Checker};
use crate::doubts::{Handled, Starters};
use crate::formats::*;
use crate::id::Id;
use crate::load::{Assembly, memo};
use crate::syntax::to_ron;
use crate::{Diagnostic, ModInfo};
use farhaul_math::{mix, mix_text};
use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Display;
use std::sync::{Arc, OnceLock};

/// Every `T`, in the order of their ids.
pub type Table<T> = BTreeMap<Id<T>, Arc<T>>;

/// A kind of content, with a folder of its own in every mod.
pub trait Kind: Sized + sealed::Stored + 'static {
    /// The folder's name.
    const FOLDER: &'static str;
    /// What one is called in messages.
    const NOUN: &'static str;
}

pub(crate) mod sealed {
    use super::{Table, Tables};

    pub trait Stored: Sized {
        /// Its place in the list of kinds.
        const INDEX: usize;
        fn table(tables: &Tables) -> &Table<Self>;
        /// The first fault in a value, with its fix.
        fn first_fault(&self, content: &super::Content) -> Option<String>;
    }
}

macro_rules! kinds {
    ($($folder:ident: $type:ty, $noun:literal;)*) => {
        #[derive(Clone, Debug, Default)]
        pub struct Tables {
            $($folder: Table<$type>,)*
        }

        #[allow(non_camel_case_types)]
        enum Index {
            $($folder,)*
        }

        /// The folder of each kind, in order.
        pub(crate) const FOLDERS: &[&str] = &[$(stringify!($folder),)*];

        /// The folder of a type, if it is a kind of content.
        pub(crate) fn folder_of<T>() -> Option<&'static str> {
            let kinds = [$((std::any::type_name::<$type>(), stringify!($folder)),)*];
            kinds.into_iter().find(|(name, _)| *name == std::any::type_name::<T>()).map(|(_, folder)| folder)
        }

        $(
            impl Kind for $type {
                const FOLDER: &'static str = stringify!($folder);
                const NOUN: &'static str = $noun;
            }

            impl sealed::Stored for $type {
                const INDEX: usize = Index::$folder as usize;

                fn table(tables: &Tables) -> &Table<Self> {
                    memo::note_read(Self::INDEX);
                    &tables.$folder
                }

                fn first_fault(&self, content: &Content) -> Option<String> {
                    content.first_error(self)
                }
            }
        )*

        impl Tables {
            pub(crate) fn gather(assembly: &mut Assembly) -> Self {
                Self { $($folder: assembly.gather(),)* }
            }

            pub(crate) fn check(assembly: &mut Assembly, content: &Content) {
                $(assembly.check_all::<$type>(content);)*
            }

            fn digest(&self) -> u64 {
                mix([$(digest_of(&self.$folder),)*])
            }
        }
    };
}

crate::formats::kinds::every_kind!(kinds);

fn digest_of<T: serde::Serialize>(table: &Table<T>) -> u64 {
    mix(table.iter().map(|(id, thing)| mix_text(0, &to_ron(&(id, &**thing)))))
}

/// What is worked out from the tables when first asked for.
#[derive(Clone, Debug, Default)]
pub(crate) struct Derived {
    flags: OnceLock<BTreeSet<String>>,
    tags: OnceLock<BTreeSet<String>>,
    starters: OnceLock<Starters>,
    handled: OnceLock<Handled>,
    tables_digest: OnceLock<u64>,
    former_tags: BTreeSet<String>,
}

impl Derived {
    pub fn knowing(former_tags: BTreeSet<String>) -> Self {
        Self { former_tags, ..Self::default() }
    }
}

/// The base game with its mods on top, parsed and checked.
#[derive(Clone, Debug)]
pub struct Content {
    pub(crate) tables: Tables,
    pub(crate) text: BTreeMap<String, String>,
    pub(crate) shaders: BTreeMap<String, String>,
    pub(crate) derived: Derived,
    /// The path of each thing's file, by folder and id.
    pub(crate) paths: BTreeMap<&'static str, BTreeMap<String, String>>,
    pub(crate) warnings: Vec<Diagnostic>,
    pub(crate) mods: Vec<ModInfo>,
    /// What each old `folder/id` and `folder/id#part` is called now.
    pub(crate) renamed: BTreeMap<String, String>,
    /// From config/settings.ron.
    pub settings: Settings,
    /// From config/keys.ron.
    pub keys: Keys,
    /// From config/theme.ron.
    pub theme: Theme,
    /// From config/tuning.ron.
    pub tuning: Tuning,
}

impl Content {
    /// The thing with this id. An id that came from the same content is always found.
    pub fn get<T: Kind>(&self, id: &Id<T>) -> Option<&Arc<T>> {
        T::table(&self.tables).get(id)
    }

    /// Every `T`, in the order of their ids.
    pub fn all<T: Kind>(&self) -> impl Iterator<Item = (&Id<T>, &Arc<T>)> + Clone {
        T::table(&self.tables).iter()
    }

    pub(crate) fn ids<T: Kind>(&self) -> impl Iterator<Item = &str> + Clone {
        self.all::<T>().map(|(id, _)| id.as_str())
    }

    /// Every flag that some effect sets.
    pub(crate) fn flags(&self) -> &BTreeSet<String> {
        memo::note_read_of_everything();
        let flag = |effect: &Effect| if let Effect::Set(flag) = effect { Some(flag.clone()) } else { None };
        self.derived.flags.get_or_init(|| self.effects().filter_map(flag).collect())
    }

    pub(crate) fn starters(&self) -> &Starters {
        memo::note_read_of_everything();
        self.derived.starters.get_or_init(|| Starters::of(self))
    }

    pub(crate) fn handled(&self) -> &Handled {
        memo::note_read_of_everything();
        self.derived.handled.get_or_init(|| Handled::of(self))
    }

    /// Every effect of every mission, conversation and site.
    pub fn effects(&self) -> impl Iterator<Item = &Effect> {
        self.all::<Mission>().flat_map(|(_, mission)| mission.effects()).chain(self.effects_outside_missions())
    }

    pub(crate) fn effects_outside_missions(&self) -> impl Iterator<Item = &Effect> {
        let nodes = self.all::<Dialogue>().flat_map(|(_, dialogue)| &dialogue.nodes);
        let spoken = nodes.flat_map(|node| node.replies.iter().flat_map(|reply| &reply.effects).chain(&node.effects));
        spoken.chain(self.all::<Site>().flat_map(|(_, site)| &site.effects))
    }

    /// Every id by which some scene knows a place, or did before a mod replaced it.
    pub(crate) fn tags(&self) -> &BTreeSet<String> {
        let places = self.all::<Scene>().flat_map(|(_, scene)| &scene.places);
        self.derived.tags.get_or_init(|| {
            places.filter_map(Placement::place_id).map(String::from).chain(self.derived.former_tags.clone()).collect()
        })
    }

    /// What loaded but probably does not do what its author meant, and a line for each mod that was skipped.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }

    /// The mods that loaded, in order, and then those that did not. The base game is not among them.
    pub fn mods(&self) -> &[ModInfo] {
        &self.mods
    }

    /// The file that a thing came from, before any patches.
    pub fn source_of<T: Kind>(&self, id: &Id<T>) -> Option<&str> {
        self.paths.get(T::FOLDER)?.get(id.as_str()).map(String::as_str)
    }

    /// A hash of all that can affect the simulation: every thing, the tuning and the text.
    ///
    /// It is taken from values, so it is the same on every machine and however the files were written.
    pub fn digest(&self) -> u64 {
        let tables = *self.derived.tables_digest.get_or_init(|| self.tables.digest());
        mix_text(tables, &to_ron(&(&self.tuning, &self.text)))
    }

    /// Runs a kind's checks on a value from elsewhere, such as a save. The error is the first fault.
    pub fn verify<T: Kind>(&self, value: &T) -> Result<(), String> {
        value.first_fault(self).map_or(Ok(()), Err)
    }

    /// As [`Self::verify`], for an effect.
    pub fn verify_effect(&self, effect: &Effect) -> Result<(), String> {
        self.first_error(effect).map_or(Ok(()), Err)
    }

    fn first_error(&self, value: &dyn Check) -> Option<String> {
        let fault = Checker::first_error(self, value)?;
        Some(crate::diagnostic::printable(&format!("{}; {}", fault.message, fault.help)))
    }

    /// The id for a name that a person typed, or a message with a suggestion.
    pub fn find<T: Kind>(&self, name: &str) -> Result<Id<T>, String> {
        let id = Id::new(name);
        let advice = || crate::check::suggest(name, self.ids::<T>()).unwrap_or_default();
        if self.get(&id).is_some() { Ok(id) } else { Err(format!("there is no {} `{name}`; {}", T::NOUN, advice())) }
    }

    /// One `T`, chosen in proportion to its weight.
    pub fn pick<T: Kind>(
        &self,
        rand: &mut farhaul_math::Rand,
        weight: impl Fn(&T) -> f32,
    ) -> Option<(&Id<T>, &Arc<T>)> {
        let weights: Vec<f32> = self.all::<T>().map(|(_, thing)| weight(thing)).collect();
        self.all().nth(rand.weighted(&weights).ok()?)
    }

    /// The text for a key in text/, or the key itself if it has none.
    pub fn text<'a>(&'a self, key: &'a str) -> &'a str {
        self.text.get(key).map_or(key, String::as_str)
    }

    /// The text for a key, with each `{name}` filled in.
    pub fn say(&self, key: &str, values: &[(&str, &dyn Display)]) -> String {
        fill(self.text(key), values)
    }

    /// The source of a file in the base game's shaders/, by its name without `.wgsl`.
    pub fn shader(&self, name: &str) -> &str {
        self.shaders.get(name).map_or("", String::as_str)
    }
}
