//! The weather of space: storms and flares.

use crate::clock::STEPS_PER_SECOND;
use crate::deadlines::whole_steps;
use crate::frontier::Frontier;
use crate::place::Place;
use crate::state::StateApp;
use bevy::prelude::*;
use farhaul_content::{Id, Storm, Subject};
use farhaul_math::{Position, mix_text, ray_to_circle, smoothstep};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Storms>().on_reset(|world| world.insert_resource(Storms::default()));
}

/// The share of its radius within which a storm is at its worst.
const STORM_CORE: f32 = 0.6;
/// Units from its sun's edge that a flare reaches.
const FLARE_REACH: f32 = 3700.0;

/// A storm, as it is now.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct StormCloud {
    /// Its kind.
    pub kind: Id<Storm>,
    /// Its middle.
    pub at: Position,
    /// Units.
    pub radius: f32,
    /// Tells it from any other.
    pub number: u64,
}

impl StormCloud {
    /// One of this kind and size, which `number` tells from any other.
    pub fn new(kind: Id<Storm>, at: Position, radius: f32, number: u64) -> Self {
        Self { kind, at, radius, number }
    }

    /// 0 outside it, and 1 at its worst.
    pub fn depth(&self, at: Position) -> f32 {
        smoothstep(self.radius, self.radius * STORM_CORE, (self.at - at).length())
    }
}

/// The storms round the player: those between the suns, and those that effects have raised.
#[derive(Resource, Default, Deref, DerefMut)]
pub struct Storms(Vec<StormCloud>);

impl Storms {
    /// The one that a point is deepest in.
    pub fn over(&self, at: Position) -> Option<&StormCloud> {
        self.0.iter().filter(|storm| storm.depth(at) > 0.0).max_by(|a, b| a.depth(at).total_cmp(&b.depth(at)))
    }
}

/// A sun that is flaring, or is about to.
#[non_exhaustive]
pub struct Flare<'a> {
    /// The sun.
    pub sun: &'a Arc<Place>,
    /// Until it begins; negative while it burns.
    pub seconds: f32,
    /// Tells it from any other.
    pub number: u64,
}

impl Flare<'_> {
    /// Seconds of warning.
    pub const WARNING: f32 = 8.0;
    /// Seconds that it burns for.
    pub const BURN: f32 = 2.5;

    /// Units from the sun's centre that it burns to.
    pub fn reach(&self) -> f32 {
        self.sun.radius + FLARE_REACH
    }

    /// Whether a point is within that.
    pub fn reaches(&self, at: Position) -> bool {
        (self.sun.position - at).length() < self.reach()
    }

    /// Whether a point is within it, and in the shadow of none of these places.
    pub fn burns<'p>(&self, at: Position, mut places: impl Iterator<Item = &'p Place>) -> bool {
        let (sunward, distance) = (self.sun.position - at).normalize_and_length();
        let shelters = |place: &Place| {
            Self::is_shelter(place)
                && ray_to_circle(sunward, place.position - at, place.radius).is_some_and(|it| it < distance)
        };
        self.reaches(at) && !places.any(shelters)
    }

    /// Whether a place casts a shadow.
    pub fn is_shelter(place: &Place) -> bool {
        place.is_solid() && place.subject() != Subject::Sun
    }
}

impl Frontier {
    /// The flares so many steps into the game. No sun at home has any.
    pub fn flares(&self, age: u64) -> impl Iterator<Item = Flare<'_>> {
        self.suns.iter().filter(|(place, _)| self.wildness(place.position) > 0.0).filter_map(move |(sun, kind)| {
            let (period, own) = (whole_steps(kind.flare?), mix_text(0, sun.id.as_str()));
            let since = own % period + age;
            let seconds = (period - since % period) as f32 / STEPS_PER_SECOND - Flare::BURN;
            (seconds < Flare::WARNING).then_some(Flare { sun, seconds, number: own.wrapping_add(since / period) })
        })
    }
}
