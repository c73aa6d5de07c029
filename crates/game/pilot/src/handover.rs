//! What the autopilot does about the weather: it hands over once for each storm or flare, and then keeps clear.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use farhaul_core::{
    Age, Body, CargoHold, Catalog, Frontier, Landmark, Passage, Place, Routing, StormCloud, Storms, distance_text,
};
use farhaul_flight::Hazard;
use farhaul_math::ray_to_circle;

/// It hands over this many steps of flight before a storm, and at least this many units.
const WARNING_STEPS: f32 = 150.0;
const WARNING_RANGE: f32 = 1500.0;

#[derive(SystemParam)]
pub(crate) struct Forecast<'w, 's> {
    storms: Res<'w, Storms>,
    frontier: Res<'w, Frontier>,
    age: Res<'w, Age>,
    catalog: Res<'w, Catalog>,
    landmarks: Query<'w, 's, &'static Landmark>,
}

impl Forecast<'_, '_> {
    /// Those that a ship could keep out of on its way. A lane is sheltered.
    fn avoidable<'a>(&'a self, passage: &'a Passage, target: &'a Place) -> impl Iterator<Item = &'a StormCloud> {
        self.storms.iter().filter(|storm| !passage.is_on_lane && target.gap(storm.at) > storm.radius)
    }

    pub fn hazards<'a>(
        &'a self,
        body: &'a Body,
        passage: &'a Passage,
        target: &'a Place,
    ) -> impl Iterator<Item = Hazard> {
        let outside = self.avoidable(passage, target).filter(|storm| storm.depth(body.position) == 0.0);
        outside.map(|storm| Hazard::landmark(storm.at - body.position, storm.radius))
    }

    /// Why the player is needed, if that is news. `way` is from the ship to where it is making for.
    pub fn news(
        &self,
        body: &Body,
        passage: &Passage,
        hold: &CargoHold,
        target: &Place,
        way: Vec2,
        routing: &mut Routing,
    ) -> Option<String> {
        let lookout = WARNING_RANGE.max(body.velocity.length() * WARNING_STEPS).min(way.length());
        let is_ahead = |storm: &&StormCloud| {
            ray_to_circle(way.normalize_or_zero(), storm.at - body.position, storm.radius)
                .is_some_and(|gap| gap < lookout)
        };
        let storm = self.avoidable(passage, target).find(is_ahead).and_then(|storm| {
            let name = &self.catalog.get(&storm.kind)?.name;
            let distance = distance_text(&self.catalog, ((storm.at - body.position).length() - storm.radius).max(0.0));
            Some((storm.number, self.catalog.say("notice.storm_ahead", &[("storm", name), ("distance", &distance)])))
        });
        let flare = || {
            let places = || self.landmarks.iter().map(|place| &*place.0);
            let flare = self.frontier.flares(**self.age).find(|flare| flare.burns(body.position, places()))?;
            let cargo = hold.iter().filter_map(|(id, _)| self.catalog.get(id)).find(|cargo| cargo.melts > 0.0)?;
            Some((flare.number, self.catalog.say("notice.flare_ahead", &[("cargo", &cargo.name)])))
        };
        let (number, words) = storm.or_else(flare)?;
        (routing.warned_of.replace(number) != Some(number)).then_some(words)
    }
}
