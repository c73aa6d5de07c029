//! Where each crate's body is, for saves and for the next landing.

use super::bodies::{CrateBody, spawn};
use super::tray::CRATE;
use crate::landed::Landed;
use bevy::prelude::*;
use farhaul_core::{CargoHold, Catalog, SimId, SimIds};
use farhaul_globe::Motion;
use serde::{Deserialize, Serialize};

/// Metres by which the ground may differ, and still be the same.
pub(crate) const SAME_GROUND: f32 = 0.01;
/// Planet radii from the centre, and m/s, beyond which no crate could have been thrown.
const OUT_OF_REACH: f32 = 4.0;
const FASTEST: f32 = 500.0;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct SavedCrate {
    pub body: CrateBody,
    at: Vec3,
    turn: Quat,
    motion: (Vec3, Vec3),
    /// Metres from the centre to the ground under it, by which a change to the ground is noticed.
    ground: f32,
}

pub(crate) type Placed<'a> = (&'a SimId, &'a CrateBody, &'a Transform, &'a Motion);

impl SavedCrate {
    /// In the order that they were spawned.
    pub fn all<'a>(bodies: impl Iterator<Item = Placed<'a>>, landed: &Landed) -> Vec<Self> {
        let mut bodies: Vec<_> = bodies.collect();
        bodies.sort_by_key(|(id, ..)| **id);
        let saved = |(_, body, pose, motion): Placed| Self {
            body: body.clone(),
            at: pose.translation,
            turn: pose.rotation,
            motion: (motion.linear, motion.angular),
            ground: landed.surface.terrain.radius_at(pose.translation),
        };
        bodies.into_iter().map(saved).collect()
    }

    /// Whether one that was read from a file could have been written.
    pub fn is_sound(&self) -> bool {
        let is_held_soundly = self.body.strapped.is_none_or(|(at, turn)| turn.is_normalized() && at.length() < FASTEST);
        let speeds = [self.motion.0, self.motion.1, self.body.velocity, self.body.knock];
        self.turn.is_normalized()
            && self.at.length() > 1.0
            && is_held_soundly
            && speeds.iter().all(|it| it.length() < FASTEST)
    }

    /// If the ground has moved, a dropped crate is put on the nearest firm ground. One on the rover is left to be
    /// stacked afresh unless the rover is `as_it_was`.
    pub fn put_back(
        saved: &[Self],
        as_it_was: bool,
        commands: &mut Commands,
        (landed, hold): (&Landed, &CargoHold),
        catalog: &Catalog,
        ids: &mut SimIds,
    ) {
        let mut here: Vec<_> = hold.on_rover().filter(|_| as_it_was).chain(hold.dropped_on(&landed.place.id)).collect();
        for one in saved {
            let Some(index) = here.iter().position(|it| it.id == one.body.id) else { continue };
            let (it, surface) = (here.swap_remove(index), &landed.surface);
            let is_same = (surface.terrain.radius_at(one.at) - one.ground).abs() <= SAME_GROUND
                && one.at.length() < OUT_OF_REACH * surface.planet.radius;
            let placed = match is_same {
                true => (
                    Transform::from_translation(one.at).with_rotation(one.turn),
                    Motion::new(one.motion.0, one.motion.1),
                ),
                false => (landed.globe.above(surface.nearest_firm(one.at), CRATE / 2.0), Motion::default()),
            };
            let body = if is_same { one.body.clone() } else { default() };
            spawn(commands, (it, body), placed, landed, catalog, ids);
        }
    }
}
