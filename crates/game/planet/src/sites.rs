//! Using sites and the ship, and what each planet remembers.

use crate::race::{Race, Run};
use crate::{Landed, Rover};
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use farhaul_content::{Action, Activity, Content, PlaceId, PlacedSite, Planet, Site, Surface};
use farhaul_core::*;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};

/// Metres from a site's edge within which it can be used.
const REACH: f32 = 5.5;
/// m/s above which nothing can be used.
const FASTEST: f32 = 6.0;

/// What has been done on every planet, by planet and site.
#[derive(Resource, Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Memory {
    used: BTreeSet<(PlaceId, String)>,
    pub best_runs: BTreeMap<(PlaceId, String), Run>,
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
        self.best_runs = std::mem::take(&mut self.best_runs).into_iter().map(|(key, run)| (follow(key), run)).collect();
        Ok(())
    }
}

/// A site that a mission points to is always there and open, so no mission can be spoilt beforehand.
impl Memory {
    pub fn is_used(&self, planet: &Place, site: &PlacedSite) -> bool {
        self.used.iter().any(|(place, id)| *place == planet.id && *id == site.id)
    }

    pub fn is_gone(&self, planet: &Place, site: &PlacedSite, objective: &Objective) -> bool {
        matches!(site.site.activity, Activity::Collect(_)) && !self.is_open(planet, site, objective)
    }

    /// Whether there is still something to do at a site.
    pub fn is_open(&self, planet: &Place, site: &PlacedSite, objective: &Objective) -> bool {
        matches!(site.site.activity, Activity::Visit | Activity::Race(_))
            || !self.is_used(planet, site)
            || objective.wants(planet, &marks(site))
    }
}

/// A site being dug, surveyed or lit.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Work {
    pub site: usize,
    /// 0 to 1.
    pub done: f32,
}

/// Tells the rest of the game that a site was used.
#[derive(SystemParam)]
pub(crate) struct Rewards<'w> {
    pub memory: ResMut<'w, Memory>,
    pub notices: MessageWriter<'w, Notice>,
    uses: MessageWriter<'w, Used>,
    happenings: MessageWriter<'w, ApplyEffects>,
}

impl Rewards<'_> {
    pub fn give(&mut self, planet: &Place, site: &PlacedSite) {
        self.uses.write(Used { place: planet.id.clone(), marks: marks(site) });
        if !self.memory.used.insert(key(planet, site)) && site.site.activity != Activity::Visit {
            return;
        }
        self.happenings.write(ApplyEffects(site.site.effects.clone()));
        if !site.site.message.is_empty() {
            self.notices.write(Notice(Tone::Info, site.site.message.clone()));
        }
    }
}

pub(crate) fn interact(
    rover: Single<(&Rover, &mut Intent)>,
    ship: Single<Entity, With<Player>>,
    (facts, catalog, objective): (Facts, Res<Catalog>, Res<Objective>),
    (mut landed, mut prompt): (ResMut<Landed>, ResMut<Prompt>),
    mut rewards: Rewards,
    mut launches: MessageWriter<Launch>,
) {
    let ((rover, mut intent), surface, place) = (rover.into_inner(), landed.surface.clone(), landed.place.clone());
    let slow = rover.velocity.length() < FASTEST;
    let gap = |site: &PlacedSite| site.position.distance(rover.position) - site.model.radius;
    let usable = surface
        .sites
        .iter()
        .enumerate()
        .filter(|(_, site)| gap(site) < REACH && rewards.memory.is_open(&place, site, &objective));
    let nearest = usable.min_by(|a, b| gap(a.1).total_cmp(&gap(b.1))).filter(|_| landed.race.is_none());
    let work = landed.work.take().filter(|work| nearest.is_some_and(|(index, _)| index == work.site));
    let mut offer = |text: String, ready: bool| {
        let text = if slow { text } else { catalog.say("prompt.slow_down", &[]) };
        prompt.0 = Some(Offer { text, ready: ready && slow });
        ready && slow && intent.take(Action::Interact)
    };
    let Some((index, placed)) = nearest else {
        if surface.pad.distance(rover.position) < Surface::PAD_RADIUS + 1.0
            && offer(catalog.say("prompt.take_off", &[]), true)
        {
            launches.write(Launch(*ship));
        }
        return;
    };
    let site = &placed.site;
    match (site.activity, work) {
        // A mission's errand is welcome even when the site's own business is not. Work stops if what it needs goes.
        _ if !facts.hold(&site.needs) && !objective.wants(&place, &marks(placed)) => {
            offer(site.refusal.clone(), false);
        }
        (Activity::Collect(steps) | Activity::Light(steps), Some(Work { done, .. })) => {
            offer(catalog.say("prompt.working", &[("verb", &site.verb), ("n", &(done * 100.0).round())]), false);
            landed.work = Some(Work { site: index, done: done + 1.0 / steps as f32 }).filter(|work| work.done < 1.0);
            if landed.work.is_none() {
                rewards.give(&place, placed);
            }
        }
        (activity, _) => {
            if offer(catalog.say("prompt.use", &[("verb", &site.verb), ("site", &placed.name)]), true) {
                match activity {
                    Activity::Visit => rewards.give(&place, placed),
                    Activity::Race(_) => {
                        let best = rewards.memory.best_runs.get(&key(&place, placed));
                        landed.race = Some(Race::new(index, &surface, &landed.spec, best));
                    }
                    _ => landed.work = Some(Work { site: index, done: 0.0 }),
                }
            }
        }
    }
}
