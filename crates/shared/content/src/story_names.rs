//! What the story's effects and choices bring into being, by name.

use crate::effects::every_effect;
use crate::{Effect, Mission, Pilot, PlaceChoice, Scene, StoryEvent};
use farhaul_loader::{Catalog, Id, Summary};
use std::collections::{BTreeMap, BTreeSet};

#[derive(Default)]
pub(crate) struct StoryNames {
    /// Those that something sets.
    pub flags: BTreeSet<String>,
    /// What something has a place remember.
    pub memories: BTreeSet<String>,
    /// Those that something adds to.
    pub counters: BTreeSet<String>,
    /// How each chosen place is chosen; one of the ways, if there are several.
    pub choices: BTreeMap<String, PlaceChoice>,
    /// The tags of the wrecks that effects put in space.
    pub wrecks: BTreeSet<String>,
    /// The ids and kinds of the sites that effects and the player put on planets.
    pub sites: BTreeSet<String>,
    /// Those that something summons.
    pub pilots: BTreeSet<Id<Pilot>>,
}

impl Summary for StoryNames {
    fn of(catalog: &Catalog) -> Self {
        let mut names = Self::default();
        for effect in every_effect(catalog) {
            match effect {
                Effect::Set(flag) => _ = names.flags.insert(flag.clone()),
                Effect::Remember(name) => _ = names.memories.insert(name.clone()),
                Effect::Count(counter, _) => _ = names.counters.insert(counter.clone()),
                Effect::Wreck { tag, .. } => _ = names.wrecks.insert(tag.clone()),
                Effect::Site { id, site, .. } => names.sites.extend([id.clone(), site.to_string()]),
                Effect::Summon(pilot, ..) => _ = names.pilots.insert(pilot.clone()),
                _ => {}
            }
        }
        for (_, scene) in catalog.all::<Scene>() {
            names.flags.extend(scene.flags.iter().cloned());
            names.counters.extend(scene.counters.keys().cloned());
        }
        names.sites.extend(catalog.ids::<crate::Structure>().chain([crate::Work::CAMP]).map(String::from));
        let of_missions = catalog.all::<Mission>().flat_map(|(_, mission)| &mission.choose);
        let choices = of_missions.chain(catalog.all::<StoryEvent>().flat_map(|(_, event)| &event.choose));
        names.choices = choices.map(|choice| (choice.id.clone(), choice.clone())).collect();
        names
    }
}

impl StoryNames {
    /// Whether a place with this id is chosen, or put in space, while the game is played.
    pub fn makes_place(&self, id: &str) -> bool {
        self.choices.contains_key(id) || self.wrecks.contains(id)
    }
}
