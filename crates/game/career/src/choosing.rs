//! Picks the places that missions and events ask for.

use crate::amenities::{always_has_keeper, always_has_site};
use crate::job::Job;
use crate::turn::Turn;
use bevy::prelude::*;
use farhaul_content::{ChosenPlace, Content, Mission, PlaceChoice};
use farhaul_core::{
    Atlas, Chart, JobId, Landmark, Place, PlaceKind, Progress, Streams, Transient, Whereabouts, find_place,
};
use farhaul_math::Position;
use std::sync::Arc;

/// Units beyond its range that a mission looks, if nothing in it fits.
const WIDER_SEARCH: f32 = 200_000.0;

/// What happens when no place that fits is in range.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Fussiness {
    TakesTheNearest,
    GoesWithout,
}

fn fits(choice: &PlaceChoice, place: &Place, content: &Content) -> bool {
    let planet_kind = if let PlaceKind::Planet(planet) = &place.kind { planet.kind.as_ref() } else { None };
    place.subject() == choice.kind
        && !place.is_secret(content)
        && (place.port().is_none() || place.has_traffic(content))
        && (place.generated || !choice.generated)
        && choice.culture.as_ref().is_none_or(|culture| place.culture() == Some(culture))
        && choice.planet.as_ref().is_none_or(|kind| planet_kind == Some(kind))
        && choice.keeper.is_none_or(|service| always_has_keeper(place, service, content))
        && choice.site.as_ref().is_none_or(|site| always_has_site(place, site, content))
}

impl Turn<'_> {
    /// Chooses all of them or none, notes them in [`Progress`], and puts them on the map.
    pub fn choose_places(&mut self, choices: &[PlaceChoice], fussiness: Fussiness) -> bool {
        let mut chosen: Vec<(&String, Arc<Place>)> = Vec::new();
        for choice in choices {
            let from = choice.from.as_ref().and_then(|from| {
                let earlier = chosen.iter().find(|(id, _)| *id == from.as_str()).map(|(_, place)| place.clone());
                earlier.or_else(|| find_place(self.world, from))
            });
            let origin = from.as_ref().map_or_else(|| self.ship_position(), |place| place.position);
            let here = self.world.resource::<Whereabouts>().place().cloned();
            let taken: Vec<_> = chosen.iter().map(|(_, place)| place.clone()).chain(from).chain(here).collect();
            let Some(place) = self.pick(choice, origin, &taken, fussiness) else { return false };
            chosen.push((&choice.id, place));
        }
        for (id, place) in chosen {
            self.world.resource_mut::<Chart>().mark(&place);
            let place = ChosenPlace::new(place.id.clone(), place.name.clone());
            self.world.resource_mut::<Progress>().places.insert(id.clone(), place);
        }
        true
    }

    fn pick(
        &mut self,
        choice: &PlaceChoice,
        origin: Position,
        taken: &[Arc<Place>],
        fussiness: Fussiness,
    ) -> Option<Arc<Place>> {
        let (range, gap) = (choice.distance, |place: &Place| place.gap(origin).max(0.0));
        let mut candidates = self.candidates(choice, origin, range.1, taken);
        candidates.retain(|place| range.holds(gap(place)));
        if !candidates.is_empty() {
            return self.world.resource_mut::<Streams>().get("places").choice(&candidates).ok().cloned();
        }
        if fussiness == Fussiness::GoesWithout {
            return None;
        }
        let miss = |place: &Arc<Place>| (gap(place) - range.1).max(range.0 - gap(place)) as i64;
        self.candidates(choice, origin, range.1 + WIDER_SEARCH, taken).into_iter().min_by_key(miss)
    }

    /// The scene's own places that fit, and the generated ones within reach, in the order of their ids.
    fn candidates(
        &mut self,
        choice: &PlaceChoice,
        origin: Position,
        reach: f32,
        taken: &[Arc<Place>],
    ) -> Vec<Arc<Place>> {
        let mut landmarks = self.world.query_filtered::<&Landmark, Without<Transient>>();
        let own = landmarks.iter(self.world).filter(|place| !place.generated).map(|place| place.0.clone());
        let generated = self.world.get_resource::<Atlas>().map(|atlas| atlas.0(self.world, origin, reach));
        let mut places: Vec<_> = own.chain(generated.unwrap_or_default()).collect();
        places.retain(|place| fits(choice, place, &self.catalog) && taken.iter().all(|other| other.id != place.id));
        let (lanes, tuning) = (self.world.resource::<farhaul_core::Lanes>(), &self.catalog.tuning);
        // Its beacon must have room to stand between the two.
        let dark = tuning.holdings.lane_range + tuning.holdings.beacon_gap / 2.0..tuning.frontier.lane_reach;
        let gap = |place: &Place| lanes.iter().map(|beacon| place.gap(beacon.at)).fold(f32::INFINITY, f32::min);
        places.retain(|place| !choice.unlit || dark.contains(&gap(place)));
        places.sort_by(|a, b| a.id.cmp(&b.id));
        places
    }

    /// A mission may name a place that an event or another mission has chosen since it began.
    pub fn take_up_new_choices(&mut self, id: JobId) {
        let Some(mut job) = self.jobs().get_mut(id).filter(|job| job.story().is_some()).cloned() else { return };
        let Some(written) = job.story().and_then(|id| self.catalog.get(id)).cloned() else { return };
        if self.add_choices(&mut job, &written) {
            job.bind(&written);
            self.change_job(id, |stored| *stored = job);
        }
    }

    /// For a job from a save: chooses again what has gone, and what its mission did not ask for then.
    pub fn fit_choices(&mut self, job: &mut Job, written: &Mission) {
        job.places.retain(|_, place| find_place(self.world, &place.id).is_some());
        let lacking: Vec<_> = written.choose.iter().filter(|it| !job.places.contains_key(&it.id)).cloned().collect();
        if !lacking.is_empty() && self.choose_places(&lacking, Fussiness::TakesTheNearest) {
            self.add_choices(job, written);
        }
        job.bind(written);
    }

    /// True if there were any to add.
    fn add_choices(&self, job: &mut Job, written: &Mission) -> bool {
        let before = job.places.len();
        for (id, place) in written.choices_among(&self.world.resource::<Progress>().places) {
            job.places.entry(id.clone()).or_insert_with(|| place.clone());
        }
        job.places.len() > before
    }
}
