//! Whatever is new on the planet comes up out of the ground, one thing after another.

use super::materials::Sculptor;
use super::{GlobeCamera, Sight};
use bevy::math::Affine3A;
use bevy::prelude::*;
use farhaul_content::Surface;
use farhaul_draw::linear;
use farhaul_math::{sin_t, smoothstep};
use farhaul_terrain::Spherical;
use std::sync::{Arc, Weak};

/// Seconds that one thing takes, from one to the next, and before the first, which lets the crates land.
const RISING: f64 = 2.2;
const STAGGER: f64 = 0.45;
const PAUSE: f64 = 0.4;
/// The share of its height by which it overshoots.
const SPRING: f32 = 0.18;
/// Puffs of dust round each, their metres from its middle, and their radius.
const DUST: (u8, f32, f32) = (7, 3.2, 2.0);

/// Where something stands, and what tells it from another thing that has stood there.
type Thing = (Vec3, usize);

#[derive(Resource, Default)]
pub(super) struct Rising {
    on: Weak<Surface>,
    of: Weak<Surface>,
    standing: Vec<Thing>,
    /// Each with the seconds since landing at which it began.
    new: Vec<(Vec3, f64)>,
}

fn is_at(a: Vec3, b: Vec3) -> bool {
    // Its height changes if a road is graded beside it.
    a.normalize().distance(b.normalize()) * a.length() < 0.3
}

impl Rising {
    /// How far the thing at a point has come up, 0 to 1.
    pub fn share(&self, at: Vec3, seconds: f64) -> f32 {
        self.new.iter().find(|it| is_at(it.0, at)).map_or(1.0, |it| ((seconds - it.1) / RISING).clamp(0.0, 1.0) as f32)
    }

    /// What that does to its frame.
    pub fn stretch(&self, at: Vec3, seconds: f64) -> Affine3A {
        let share = self.share(at, seconds);
        let (width, height) = (
            smoothstep(0.0, 0.3, share),
            smoothstep(0.0, 0.8, share) + SPRING * sin_t(smoothstep(0.5, 1.0, share) / 2.0),
        );
        Affine3A::from_scale(Vec3::new(width, width, height))
    }
}

pub(super) fn watch(
    sight: Res<Sight>,
    camera: Res<GlobeCamera>,
    mut rising: ResMut<Rising>,
    mut sculptor: ResMut<Sculptor>,
) {
    let (on, of, ground) = (Arc::downgrade(&sight.natural), Arc::downgrade(&sight.ground), &sight.ground);
    if !rising.of.ptr_eq(&of) {
        let sites =
            ground.sites[sight.natural.sites.len()..].iter().map(|it| (it.position, Arc::as_ptr(&it.model).addr()));
        let structures = ground.structures().iter().filter(|it| it.is_finished).map(|it| (it.lot.middle, 0));
        let fields = ground.villages().iter().flat_map(|it| &it.fields).map(|at| (*at, 0));
        let houses = ground.village_buildings().map(|it| (it.position, Arc::as_ptr(&it.model).addr()));
        let standing: Vec<Thing> = structures.chain(sites).chain(houses).chain(fields).collect();
        // A save that is loaded in place has things that are not new.
        let is_watched = rising.on.ptr_eq(&on) && camera.descent() == 1.0;
        let new = standing
            .iter()
            .filter(|it| is_watched && !rising.standing.iter().any(|old| old.1 == it.1 && is_at(old.0, it.0)));
        let new = new.zip(0..).map(|(it, turn)| (it.0, sight.seconds + PAUSE + f64::from(turn) * STAGGER)).collect();
        *rising = Rising { on, of, standing, new };
    }
    rising.new.retain(|(_, began)| sight.seconds < began + RISING);
    for &(at, _) in &rising.new {
        let (share, around) = (rising.share(at, sight.seconds), Spherical::from_cartesian(at));
        for puff in 0..DUST.0 {
            let out = around.along(f32::from(puff) / f32::from(DUST.0)) * DUST.1 * (0.6 + share);
            let dust = linear(sight.surface.kind.dust).with_alpha(0.7 * sin_t(share / 2.0));
            sculptor.haze.glow(
                at + out + at.normalize() * (0.6 + share),
                camera.transform.rotation,
                DUST.2 * (0.6 + share),
                dust,
            );
        }
    }
}
