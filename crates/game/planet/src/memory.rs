//! What each planet remembers.

use crate::changing_sites::{AddedSite, MOST_ADDED};
use crate::ghost::Run;
use crate::haul::saving::SavedCrate;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use farhaul_content::{Activity, Content, PlaceId, PlacedSite, Planet, Site};
use farhaul_core::{ApplyEffects, Mark, Notice, Objective, Place, Section, Tone, Used};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};

/// What has been done on every planet, by planet and site.
#[derive(Resource, Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Memory {
    used: BTreeSet<(PlaceId, String)>,
    pub best_runs: BTreeMap<(PlaceId, String), Run>,
    /// The sites that effects have put on each.
    #[serde(default)]
    pub added: BTreeMap<PlaceId, Vec<AddedSite>>,
    /// Those that were not there when the player was last.
    #[serde(default)]
    pub absent: BTreeSet<(PlaceId, String)>,
    /// Where the crates lie that were dropped on each, while the player is away.
    #[serde(default)]
    pub strays: BTreeMap<PlaceId, Vec<SavedCrate>>,
}

pub(crate) fn key(planet: &Place, site: &PlacedSite) -> (PlaceId, String) {
    (planet.id.clone(), site.id.clone())
}

/// What a mission's stage might know a site as.
pub(crate) fn marks(site: &PlacedSite) -> Vec<Mark> {
    vec![Mark::Named(site.id.clone()), Mark::Named(site.kind.to_string())]
}

/// What a site is called now, if a mod has renamed it or, for a scattered one, its kind.
pub(crate) fn present_id(planet: &PlaceId, id: String, content: &Content) -> String {
    let placed = content.new_name::<Planet>(&format!("{planet}#{id}")).map(String::from);
    let scattered =
        || id.rsplit_once('#').and_then(|(kind, n)| Some(format!("{}#{n}", content.new_name::<Site>(kind)?)));
    placed.or_else(scattered).unwrap_or(id)
}

impl Section for Memory {
    fn fit(&mut self, content: &Content) -> Result<(), String> {
        let follow = |(planet, id): (PlaceId, String)| (planet.clone(), present_id(&planet, id, content));
        self.used = std::mem::take(&mut self.used).into_iter().map(follow).collect();
        self.absent = std::mem::take(&mut self.absent).into_iter().map(follow).collect();
        self.strays.values_mut().for_each(|crates| crates.retain(SavedCrate::is_sound));
        self.added.values_mut().for_each(|sites| sites.truncate(MOST_ADDED));
        self.best_runs = std::mem::take(&mut self.best_runs).into_iter().map(|(key, run)| (follow(key), run)).collect();
        Ok(())
    }
}

/// A site that a mission points to is never used up, so no mission can be spoilt beforehand.
impl Memory {
    /// An effect has put a new site here, which has yet to come.
    pub fn renew(&mut self, key: (PlaceId, String)) {
        self.used.remove(&key);
        self.absent.insert(key);
    }

    fn is_absent(&self, planet: &Place, site: &PlacedSite) -> bool {
        self.absent.iter().any(|(place, id)| *place == planet.id && *id == site.id)
    }

    pub fn is_used(&self, planet: &Place, site: &PlacedSite) -> bool {
        self.used.iter().any(|(place, id)| *place == planet.id && *id == site.id)
    }

    pub fn is_gone(&self, planet: &Place, site: &PlacedSite, objective: &Objective) -> bool {
        self.is_absent(planet, site)
            || matches!(site.site.activity, Activity::Collect(_)) && !self.is_open(planet, site, objective)
    }

    /// Whether there is still something to do at a site.
    pub fn is_open(&self, planet: &Place, site: &PlacedSite, objective: &Objective) -> bool {
        let is_reusable = matches!(site.site.activity, Activity::Visit | Activity::Race(_));
        !self.is_absent(planet, site)
            && (is_reusable || !self.is_used(planet, site) || objective.wants(planet, &marks(site)))
    }
}

/// A save from before there was a record has its races only here.
pub(crate) fn recall_races(memory: Res<Memory>, mut record: ResMut<farhaul_core::Record>) {
    memory.best_runs.iter().for_each(|((planet, _), run)| record.note_race(planet, run.steps));
}

/// Tells the rest of the game that a site was used.
#[derive(SystemParam)]
pub(crate) struct Rewards<'w> {
    pub memory: ResMut<'w, Memory>,
    pub notices: MessageWriter<'w, Notice>,
    pub record: ResMut<'w, farhaul_core::Record>,
    uses: MessageWriter<'w, Used>,
    effects: MessageWriter<'w, ApplyEffects>,
}

impl Rewards<'_> {
    /// Tells of it, and leaves the site's own business alone.
    pub fn call_at(&mut self, planet: &Place, site: &PlacedSite) {
        self.uses.write(Used { place: planet.id.clone(), marks: marks(site) });
    }

    pub fn give(&mut self, planet: &Place, site: &PlacedSite) {
        self.call_at(planet, site);
        if !self.memory.used.insert(key(planet, site)) && site.site.activity != Activity::Visit {
            return;
        }
        if matches!(site.site.activity, Activity::Collect(_) | Activity::Light(_)) {
            let found = self.record.finds.entry(site.site.name.clone()).or_default();
            *found = found.saturating_add(1);
        }
        self.effects.write(ApplyEffects(site.site.effects.clone()));
        if !site.site.message.is_empty() {
            self.notices.write(Notice(Tone::Info, site.site.message.clone()));
        }
    }
}
