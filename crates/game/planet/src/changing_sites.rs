//! Sites that come and go: a planet's that have a `when`, and those that effects add.

use crate::landed::{Building, Landed};
use crate::memory::{Memory, key};
use crate::rover::Rover;
use bevy::prelude::*;
use farhaul_content::{Activity, Condition, Content, Coordinates, Effect, Id, PlaceId, Site, Surface};
use farhaul_core::{Avatar, Catalog, EffectApp, Facts, Progress};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

pub(crate) fn plugin(app: &mut App) {
    app.add_effect_handler(AddedSite::asked_for_by, add);
}

/// On one planet. The oldest makes way beyond this.
pub(crate) const MOST_ADDED: usize = 50;
/// Metres from a site's edge within which a rover keeps it from coming.
const CLEARANCE: f32 = 5.0;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct AddedSite {
    id: String,
    kind: Id<Site>,
    at: Option<Coordinates>,
    name: Option<String>,
    when: Condition,
}

impl AddedSite {
    fn asked_for_by(effect: &Effect) -> Option<(PlaceId, Self)> {
        let Effect::Site { planet, id, site, at, name, when } = effect else { return None };
        let when = when.clone().unwrap_or(Condition::Always);
        Some((planet.clone(), Self { id: id.clone(), kind: site.clone(), at: at.clone(), name: name.clone(), when }))
    }

    fn add_to(&self, surface: &mut Surface, content: &Content) {
        let is_race = content.get(&self.kind).is_some_and(|site| matches!(site.activity, Activity::Race(_)));
        if !is_race && surface.sites.iter().all(|site| site.id != self.id) {
            let toward = self.at.as_ref().map(Coordinates::direction);
            surface.add_site(&self.id, &self.kind, self.name.as_deref(), toward, content);
        }
    }
}

impl Landed {
    /// Sets out the sites that effects have added to this planet, after its own.
    pub(crate) fn add_sites(&mut self, commands: &mut Commands, memory: &Memory, content: &Content) {
        self.surface = self.ground.clone();
        for site in memory.added.get(&self.place.id).into_iter().flatten() {
            site.add_to(Arc::make_mut(&mut self.surface), content);
        }
        self.spawn_buildings(commands, self.ground.sites.len());
    }

    /// Work knows its site by an index, which may stand for another site than it did `before`.
    pub(crate) fn stop_work_if_moved(&mut self, before: &Surface) {
        let spot = |surface: &Surface, index: usize| surface.sites.get(index).map(|site| site.position);
        self.work.take_if(|work| spot(before, work.site) != spot(&self.surface, work.site));
    }

    /// The index of the site whose work or race is under way.
    pub(crate) fn site_in_use(&self) -> Option<usize> {
        self.work.map(|work| work.site).or(self.race.as_ref().map(|race| race.site))
    }
}

fn add(
    In((planet, site)): In<(PlaceId, AddedSite)>,
    mut commands: Commands,
    buildings: Query<(Entity, &Building)>,
    progress: Res<Progress>,
    catalog: Res<Catalog>,
    landed: Option<ResMut<Landed>>,
    mut memory: ResMut<Memory>,
) {
    let planet = progress.place(&planet);
    memory.renew((planet.clone(), site.id.clone()));
    let added = memory.added.entry(planet.clone()).or_default();
    match added.iter_mut().find(|earlier| earlier.id == site.id) {
        Some(earlier) => *earlier = site,
        None => added.push(site),
    }
    added.drain(..added.len().saturating_sub(MOST_ADDED));

    let Some(mut landed) = landed.filter(|landed| landed.place.id == *planet) else { return };
    let (own, before) = (landed.ground.sites.len(), landed.surface.clone());
    buildings
        .iter()
        .filter(|(_, building)| building.0 >= own)
        .for_each(|(entity, _)| commands.entity(entity).despawn());
    landed.add_sites(&mut commands, &memory, &catalog);
    landed.stop_work_if_moved(&before);
}

/// A site does not come on top of the rover, nor go in the middle of its work or race.
pub(crate) fn come_and_go(
    rover: Single<&Rover, With<Avatar>>,
    landed: If<Res<Landed>>,
    facts: Facts,
    mut memory: ResMut<Memory>,
) {
    let (Memory { added, absent, .. }, planet) = (&mut *memory, &landed.place.id);
    let own = landed.surface.planet.sites.iter().map(|site| (&site.id, &site.when));
    let conditions = own.chain(added.get(planet).into_iter().flatten().map(|site| (&site.id, &site.when)));
    for (index, site) in landed.surface.sites.iter().enumerate() {
        let when = conditions.clone().find(|(id, _)| **id == site.id).map(|(_, when)| when);
        let is_due = when
            .is_none_or(|when| *when == Condition::Always || facts.hold_for(&format!("{planet}/{}", site.id), when));
        if !is_due && landed.site_in_use() != Some(index) {
            absent.insert(key(&landed.place, site));
        } else if !absent.is_empty() && site.position.distance(rover.position) > site.model.radius + CLEARANCE {
            absent.remove(&key(&landed.place, site));
        }
    }
}
