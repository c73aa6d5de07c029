//! Dust, spray, tyre tracks and geysers' plumes.

use super::materials::Sculptor;
use super::{GlobeCamera, Sight};
use crate::geysers::eruption;
use crate::{Landed, Rover};
use bevy::prelude::*;
use farhaul_core::Avatar;
use farhaul_draw::{linear, shaded};
use farhaul_math::{Rand, lerp, sin_t};
use farhaul_terrain::random_direction;
use std::collections::VecDeque;

/// Marks kept, and metres between them.
const TRACK_MARKS: usize = 140;
const TRACK_SPACING: f32 = 0.6;
/// Metres that a track floats, so that the ground does not hide it.
const TRACK_LIFT: f32 = 0.07;
/// Seconds that dust hangs.
const PUFF_LIFE: f32 = 0.8;
/// A gap of this many metres is a jump to somewhere else, which starts new tracks.
const TRACK_BREAK: f32 = 5.0 * TRACK_SPACING;
/// Half a tyre's width, in wheel radii.
const TYRE_WIDTH: f32 = 0.45;
/// Metres a second, forward and sideways, at which a wheel raises a puff on every step.
const DUSTY_SPEED: f32 = 40.0;
const DUSTY_SLIP: f32 = 6.0;
/// The chance of a puff from a dig, a step.
const DIGGING_DUST: f32 = 0.5;
/// A new puff's height in metres, its climb in metres a second, and its share of the rover's velocity.
const PUFF_HEIGHT: f32 = 0.3;
const PUFF_CLIMB: f32 = 1.6;
const PUFF_CARRY: f32 = 0.3;
/// Metres, at first and at last.
const PUFF_RADIUS: (f32, f32) = (0.6, 1.5);
/// When fresh.
const TRACK_OPACITY: f32 = 0.14;
const PUFF_OPACITY: f32 = 0.28;
const PLUME_OPACITY: f32 = 0.85;
/// As a share of the day's.
const NIGHT_BRIGHTNESS: f32 = 0.35;
/// Puffs in a plume, and how many times each rises in one eruption.
const PLUME_PUFFS: u8 = 9;
const PLUME_CYCLES: f32 = 3.0;
/// Metres: where a plume starts, how much higher it goes, and its radius at the bottom and the top.
const PLUME_BASE: f32 = 0.8;
const PLUME_HEIGHT: f32 = 12.0;
const PLUME_RADIUS: (f32, f32) = (1.3, 3.3);

struct Puff {
    at: Vec3,
    velocity: Vec3,
    age: f32,
    color: LinearRgba,
}

/// Both edges of the left track, then of the right; `None` where the wheels left no mark.
type Mark = Option<[Vec3; 4]>;

#[derive(Resource)]
pub(super) struct Effects {
    puffs: Vec<Puff>,
    tracks: VecDeque<Mark>,
    last_mark: Vec3,
    rand: Rand,
}

impl Default for Effects {
    fn default() -> Self {
        Self { puffs: Vec::new(), tracks: VecDeque::new(), last_mark: Vec3::ZERO, rand: Rand::xorshift(1) }
    }
}

pub(super) fn emit(rover: Single<&Rover, With<Avatar>>, landed: Res<Landed>, mut effects: ResMut<Effects>) {
    let (Effects { puffs, tracks, last_mark, rand }, surface, spec) = (&mut *effects, &landed.surface, &landed.spec);
    let (up, sea) =
        (rover.up(), surface.sea_at(rover.position).filter(|_| landed.going(rover.position).liquid.is_some()));
    let (tail, right) = (rover.position - rover.forward() * spec.wheelbase / 2.0, rover.forward().cross(up));
    let moved = tail.distance(*last_mark);
    if landed.steps <= 1 || moved > TRACK_BREAK {
        tracks.clear();
    }
    if moved > TRACK_SPACING {
        let edge = |aside: f32| surface.terrain.ground_at(tail + right * aside) + up * TRACK_LIFT;
        let (middle, half) = (spec.track / 2.0, spec.wheel_radius * TYRE_WIDTH);
        let edges = [-middle - half, half - middle, middle - half, middle + half].map(edge);
        let is_on_the_ground = tail.length() < surface.terrain.radius_at(tail) + spec.suspension;
        tracks.truncate(TRACK_MARKS);
        tracks.push_front((rover.grounded() && sea.is_none() && is_on_the_ground).then_some(edges));
        *last_mark = tail;
    }
    let churn = f32::from(rover.grounded()) * (rover.velocity.length() / DUSTY_SPEED + rover.slip.abs() / DUSTY_SLIP);
    let color = sea.map_or(linear(surface.kind.dust), |sea| linear(sea.color).mix(&LinearRgba::WHITE, 0.5));
    let wheels = [-0.5, 0.5].map(|side| (tail + right * side * spec.track, churn));
    let digging = landed.work.map(|work| (surface.sites[work.site].position + up, DIGGING_DUST));
    for (at, chance) in wheels.into_iter().chain(digging) {
        if rand.chance(chance) {
            puffs.push(Puff {
                at: at + up * PUFF_HEIGHT,
                velocity: rover.velocity * PUFF_CARRY + up * PUFF_CLIMB + random_direction(rand),
                age: 0.0,
                color,
            });
        }
    }
}

pub(super) fn paint(
    sight: Res<Sight>,
    camera: Res<GlobeCamera>,
    time: Res<Time>,
    landed: Option<Res<Landed>>,
    mut effects: ResMut<Effects>,
    mut sculptor: ResMut<Sculptor>,
) {
    let (haze, facing) = (&mut sculptor.haze, camera.transform.rotation);
    let lit = |color: LinearRgba, at: Vec3| shaded(color, lerp(NIGHT_BRIGHTNESS, 1.0, sight.daylight(at.normalize())));
    for (age, pair) in effects.tracks.make_contiguous().windows(2).enumerate() {
        let [Some(newer), Some(older)] = pair else { continue };
        let color = LinearRgba::BLACK.with_alpha(TRACK_OPACITY * (1.0 - age as f32 / TRACK_MARKS as f32));
        for track in [0, 2] {
            haze.sheet(2, 2, |edge, end| ([newer, older][end as usize][track + edge as usize], color));
        }
    }
    effects.puffs.retain_mut(|puff| {
        (puff.at, puff.age) = (puff.at + puff.velocity * time.delta_secs(), puff.age + time.delta_secs() / PUFF_LIFE);
        let color = lit(puff.color, puff.at).with_alpha(PUFF_OPACITY * (1.0 - puff.age).max(0.0));
        haze.glow(puff.at, facing, lerp(PUFF_RADIUS.0, PUFF_RADIUS.1, puff.age), color);
        puff.age < 1.0
    });
    let steps = landed.map_or(0, |landed| landed.steps);
    for (index, &mouth) in sight.surface.geysers.iter().enumerate() {
        let Some(phase) = eruption(index, steps).filter(|_| camera.might_see(&sight.surface, mouth, PLUME_HEIGHT, 0.0))
        else {
            continue;
        };
        for puff in 0..PLUME_PUFFS {
            let rise = (f32::from(puff) / f32::from(PLUME_PUFFS) + phase * PLUME_CYCLES).fract();
            let strength = sin_t(phase / 2.0).max(0.0).sqrt();
            let color = lit(LinearRgba::WHITE, mouth).with_alpha(PLUME_OPACITY * (1.0 - rise) * strength);
            let at = mouth + mouth.normalize() * (PLUME_BASE + rise * PLUME_HEIGHT * strength);
            haze.glow(at, facing, lerp(PLUME_RADIUS.0, PLUME_RADIUS.1, rise), color);
        }
    }
}
