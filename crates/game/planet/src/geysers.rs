//! Geysers, which throw a rover that is on one as it erupts.

use crate::landed::Landed;
use crate::rover::Rover;
use bevy::prelude::*;
use farhaul_terrain::tangent_toward;

/// Steps from one eruption to the next, how many it lasts, and how many each geyser is ahead of the last.
const CYCLE: u64 = 300;
const BURST: u64 = 150;
const STAGGER: u64 = 113;
/// Metres from its mouth within which a geyser throws the rover.
const REACH: f32 = 2.8;
/// The share of orbital speed at which it throws, and the most m/s.
const THROW: f32 = 0.65;
const HARDEST_THROW: f32 = 14.3;
/// The least m/s over the ground. Thrown straight up, a rover could come down on the next eruption for ever.
const SHOVE: f32 = 3.0;

/// How far through its eruption a geyser is, 0 to 1, if it is erupting.
pub(crate) fn eruption(geyser: usize, steps: u64) -> Option<f32> {
    let phase = (steps + geyser as u64 * STAGGER) % CYCLE;
    (phase < BURST).then_some(phase as f32 / BURST as f32)
}

pub(crate) fn throw(mut rovers: Query<&mut Rover>, landed: Res<Landed>) {
    let erupting = || landed.surface.geysers.iter().enumerate().filter(|(at, _)| eruption(*at, landed.steps).is_some());
    for mut rover in rovers.iter_mut().filter(|rover| erupting().any(|(_, at)| at.distance(rover.position) < REACH)) {
        let zenith = rover.position.normalize();
        let level = Some(rover.velocity.reject_from_normalized(zenith)).filter(|level| level.length() >= SHOVE);
        let climb = rover.velocity.dot(zenith).max(HARDEST_THROW.min(THROW * landed.globe.orbital_speed()));
        rover.velocity = zenith * climb + level.unwrap_or(tangent_toward(zenith, rover.forward()) * SHOVE);
    }
}
