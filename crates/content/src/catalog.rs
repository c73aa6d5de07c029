//! All loaded content, in one table for each kind.

use crate::formats::*;
use crate::id::Id;
use crate::load::Loader;
use std::collections::BTreeMap;
use std::fmt::Display;
use std::sync::Arc;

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
        fn table(tables: &Tables) -> &Table<Self>;
    }
}

macro_rules! kinds {
    ($($folder:ident: $type:ty, $noun:literal;)*) => {
        #[derive(Clone, Debug, Default)]
        pub struct Tables {
            $($folder: Table<$type>,)*
        }

        $(
            impl Kind for $type {
                const FOLDER: &'static str = stringify!($folder);
                const NOUN: &'static str = $noun;
            }

            impl sealed::Stored for $type {
                fn table(tables: &Tables) -> &Table<Self> {
                    &tables.$folder
                }
            }
        )*

        impl Tables {
            pub(crate) fn parse(loader: &mut Loader) -> Self {
                Self { $($folder: loader.parse_all(),)* }
            }

            pub(crate) fn check(loader: &mut Loader, content: &Content) {
                $(loader.check_all::<$type>(content);)*
            }
        }
    };
}

crate::formats::kinds::every_kind!(kinds);

/// The base game with its mods on top, parsed and checked.
#[derive(Clone, Debug)]
pub struct Content {
    pub(crate) tables: Tables,
    pub(crate) text: BTreeMap<String, String>,
    pub(crate) shaders: BTreeMap<String, String>,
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
