//! Asteroids.

use crate::body::{Body, Contour, PreviousPose};
use crate::digest::DigestApp;
use crate::sim_id::SimId;
use bevy::prelude::*;
use farhaul_content::{Commodity, Id, Rgb};
use farhaul_math::{Rand, nose};

pub(crate) fn plugin(app: &mut App) {
    app.digest_component::<Rock>();
}

/// An outline has this many corners, and fewer than `EXTRA_CORNERS` more.
const FEWEST_CORNERS: i64 = 7;
const EXTRA_CORNERS: i64 = 3;
/// Its short axis, as a share of its long one.
const FLATTEST: f32 = 0.78;
const ROUNDEST: f32 = 0.98;
/// How far a corner strays from even spacing, as a share of that spacing.
const JITTER: f32 = 0.28;

/// An asteroid.
#[derive(Component, Clone, Debug)]
pub struct Rock {
    /// Its colour.
    pub color: Rgb,
    /// What it sheds when it breaks.
    pub ore: Option<Id<Commodity>>,
    /// Damage taken so far.
    pub damage: f32,
}

impl Rock {
    /// A whole asteroid with a random convex outline that reaches `radius` units.
    pub fn bundle(self, id: SimId, body: Body, radius: f32, rand: &mut Rand) -> impl Bundle + use<> {
        // Corners on an ellipse are convex however they are spaced.
        let count = FEWEST_CORNERS + rand.below(EXTRA_CORNERS);
        let squash = Vec2::new(1.0, rand.between(FLATTEST, ROUNDEST));
        let corner = |index| nose((index as f32 + rand.between(-JITTER, JITTER)) / count as f32) * squash * radius;
        (id, self, body, PreviousPose::of(&body), Contour::new((0..count).map(corner).collect::<Vec<_>>()))
    }
}
