//! All loaded content, as the game asks for it.

use crate::effects::every_effect;
use crate::formats::place::AnyPlace;
use crate::schema::{SCHEMA, SHADERS};
use crate::story_names::StoryNames;
use crate::{Commodity, Effect, Keys, PlaceId, Planet, Scene, Settings, Station, Theme, Tuning};
use farhaul_language::Phrasebook;
use farhaul_loader::{Catalog, Diagnostic, Filed, Id, Kind, ModInfo, overlay, suggest, to_ron, verify};
use farhaul_math::{Rand, mix_text};
use std::collections::BTreeMap;
use std::fmt::Display;
use std::sync::Arc;

/// The base game with its mods on top, parsed and checked.
#[derive(Clone, Debug)]
pub struct Content {
    pub(crate) catalog: Catalog,
    pub(crate) phrasebook: Arc<Phrasebook>,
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
    pub(crate) fn new(catalog: Catalog) -> Self {
        fn config<T: Clone + 'static>(catalog: &Catalog) -> T {
            catalog.config().cloned().expect("a load fails without every file of config/ that the schema names")
        }
        Self {
            settings: config(&catalog),
            keys: config(&catalog),
            theme: config(&catalog),
            tuning: config(&catalog),
            phrasebook: Arc::default(),
            catalog,
        }
    }

    /// The thing with this id. An id that came from the same content is always found.
    pub fn get<T: Kind>(&self, id: &Id<T>) -> Option<&Arc<T>> {
        self.catalog.get(id)
    }

    /// Every `T`, in the order of their ids.
    pub fn all<T: Kind>(&self) -> impl Iterator<Item = (&Id<T>, &Arc<T>)> + Clone {
        self.catalog.all()
    }

    /// The id for a name that a person typed, or a message with a suggestion.
    pub fn find<T: Kind>(&self, name: &str) -> Result<Id<T>, String> {
        let id = Id::new(name);
        let advice = || suggest(name, self.catalog.ids::<T>()).unwrap_or_default();
        if self.get(&id).is_some() { Ok(id) } else { Err(format!("there is no {} `{name}`; {}", T::NOUN, advice())) }
    }

    /// One `T`, chosen in proportion to its weight.
    pub fn pick<T: Kind>(&self, rand: &mut Rand, weight: impl Fn(&T) -> f32) -> Option<(&Id<T>, &Arc<T>)> {
        let weights: Vec<f32> = self.all::<T>().map(|(_, thing)| weight(thing)).collect();
        self.all().nth(rand.weighted(&weights).ok()?)
    }

    /// Every effect of every mission, conversation, site, structure, stage of growth, event, fight and scene.
    pub fn effects(&self) -> impl Iterator<Item = &Effect> {
        every_effect(&self.catalog)
    }

    /// Whether some mission or event chooses a place with this id, or some effect puts one in space.
    pub fn story_makes_place(&self, id: &PlaceId) -> bool {
        self.catalog.summary::<StoryNames>().makes_place(id.as_str())
    }

    /// The text for a key in text/, or the key itself if it has none.
    pub fn text<'a>(&'a self, key: &'a str) -> &'a str {
        self.phrasebook.line(key).unwrap_or_else(|| self.catalog.text().get(key).map_or(key, String::as_str))
    }

    /// The text for a key, with each `{name}` and `{plural:name|one|many}` filled in.
    pub fn say(&self, key: &str, values: &[(&str, &dyn Display)]) -> String {
        self.phrasebook.fill(self.text(key), values)
    }

    /// A commodity's traits in words, with a dot between them.
    pub fn traits_text(&self, commodity: &Commodity) -> String {
        Vec::from_iter(commodity.traits().map(|it| self.say(&format!("trait.{it:?}"), &[]))).join(" · ")
    }

    /// Crates in words, such as "4 × Hull alloy, 2 × Scrap".
    pub fn crates_text<'a>(&self, crates: impl IntoIterator<Item = (&'a Id<Commodity>, u32)>) -> String {
        let words = |(id, count)| {
            Some(self.say("unit.crates_of", &[("n", &count), ("cargo", &self.get::<Commodity>(id)?.name)]))
        };
        Vec::from_iter(crates.into_iter().filter_map(words)).join(", ")
    }

    /// The source of a file in the base game's shaders/, by its name without `.wgsl`.
    pub fn shader(&self, name: &str) -> &str {
        self.catalog.plain_file(SHADERS, name).unwrap_or_default()
    }

    /// What loaded but probably does not do what its author meant, and a line for each mod that was skipped.
    pub fn warnings(&self) -> &[Diagnostic] {
        self.catalog.warnings()
    }

    /// The mods that loaded, in order, and then those that did not. The base game is not among them.
    pub fn mods(&self) -> &[ModInfo] {
        self.catalog.mods()
    }

    /// The file that a thing came from, before any patches.
    pub fn source_of<T: Kind>(&self, id: &Id<T>) -> Option<&str> {
        self.catalog.source_of(id)
    }

    /// Every thing in a folder, by id. It is for tools, which treat all kinds alike.
    pub fn filed_in(&self, folder: &str) -> &BTreeMap<String, Filed> {
        self.catalog.filed_in(folder)
    }

    /// A hash of all that can affect the simulation: every thing, the tuning and the text.
    ///
    /// It is taken from values, so it is the same on every machine and however the files were written.
    pub fn digest(&self) -> u64 {
        mix_text(self.catalog.digest(), &to_ron(&(&self.tuning, self.catalog.text())))
    }

    /// Runs a kind's checks on a value from elsewhere, such as a save. The error is the first fault.
    pub fn verify<T: Kind>(&self, value: &T) -> Result<(), String> {
        SCHEMA.verify(&self.catalog, value)
    }

    /// As [`Self::verify`], for an effect.
    pub fn verify_effect(&self, effect: &Effect) -> Result<(), String> {
        verify(&self.catalog, effect)
    }

    /// config/settings.ron with the player's file laid over it, field by field. Reports call the file `name`.
    ///
    /// A bad or unknown value is skipped, with a warning. If the file as a whole does not parse, the
    /// settings are config/'s and the one diagnostic [is an error](Diagnostic::is_error).
    pub fn overlay_settings(&self, name: &str, text: &str) -> (Settings, Vec<Diagnostic>) {
        overlay(&self.catalog, &self.settings, name, text)
    }

    /// As [`Self::overlay_settings`], for config/keys.ron. Each action's binding is a value of its own.
    pub fn overlay_keys(&self, name: &str, text: &str) -> (Keys, Vec<Diagnostic>) {
        overlay(&self.catalog, &self.keys, name, text)
    }

    /// What the `renamed` of some mod.ron calls an old `id` now, or an old `id#part` of a thing that is there.
    pub fn new_name<T: Kind>(&self, old: &str) -> Option<&str> {
        self.catalog.new_name::<T>(old)
    }

    /// Runs `read`. Each id that it deserializes follows `renamed`, and those of this scene's places follow `moved` too.
    pub fn following_renames<R>(&self, scene: &Id<Scene>, moved: &[(PlaceId, PlaceId)], read: impl FnOnce() -> R) -> R {
        let (catalog, this_scene) = (&self.catalog, format!("{scene}#"));
        let tags = catalog.new_names::<Scene>().filter_map(|(old, new)| Some((old.strip_prefix(&this_scene)?, new)));
        let renamed = catalog.new_names::<Planet>().chain(tags).chain(catalog.new_names::<Station>());
        let moved = moved.iter().map(|(old, new)| (old.as_str(), new.as_str()));
        catalog.renames().with::<AnyPlace>(renamed.chain(moved)).follow(read)
    }
}
