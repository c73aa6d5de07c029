//! Dust, spray, tyre tracks and geysers' plumes.

use super::materials::Sculptor;
use super::{GlobeCamera, Sight};
use crate::driving::eruption;
use crate::{Landed, Rover};
use bevy::prelude::*;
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

pub(super) fn emit(rover: Single<&Rover>, landed: Res<Landed>, mut effects: ResMut<Effects>) {
    let (Effects { puffs, tracks, last_mark, rand }, surface, spec) = (&mut *effects, &landed.surface, &landed.spec);
    let (up, sea) = (rover.up(), surface.sea_at(rover.position));
    let (tail, right) = (rover.position - rover.forward() * spec.wheelbase / 2.0, rover.forward().cross(up));
    let moved = tail.distance(*last_mark);
    if landed.steps <= 1 || moved > 5.0 * TRACK_SPACING {
        tracks.clear();
    }
    if moved > TRACK_SPACING {
        let edge = |aside: f32| surface.terrain.ground_at(tail + right * aside) + up * TRACK_LIFT;
        let (middle, half) = (spec.track / 2.0, spec.wheel_radius * 0.45);
        let edges = [-middle - half, half - middle, middle - half, middle + half].map(edge);
        tracks.truncate(TRACK_MARKS);
        tracks.push_front((rover.grounded() && sea.is_none()).then_some(edges));
        *last_mark = tail;
    }
    let churn = f32::from(rover.grounded()) * (rover.velocity.length() / 40.0 + rover.slip.abs() / 6.0);
    let color = sea.map_or(linear(surface.kind.dust), |sea| linear(sea.color).mix(&LinearRgba::WHITE, 0.5));
    let wheels = [-0.5, 0.5].map(|side| (tail + right * side * spec.track, churn));
    let digging = landed.work.map(|work| (surface.sites[work.site].position + up, 0.5));
    for (at, chance) in wheels.into_iter().chain(digging) {
        if rand.chance(chance) {
            puffs.push(Puff {
                at: at + up * 0.3,
                velocity: rover.velocity * 0.3 + up * 1.6 + random_direction(rand),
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
    let lit = |color: LinearRgba, at: Vec3| shaded(color, lerp(0.35, 1.0, sight.daylight(at.normalize())));
    for (age, pair) in effects.tracks.make_contiguous().windows(2).enumerate() {
        let [Some(newer), Some(older)] = pair else { continue };
        let color = LinearRgba::BLACK.with_alpha(0.14 * (1.0 - age as f32 / TRACK_MARKS as f32));
        for track in [0, 2] {
            haze.sheet(2, 2, |edge, end| ([newer, older][end as usize][track + edge as usize], color));
        }
    }
    effects.puffs.retain_mut(|puff| {
        (puff.at, puff.age) = (puff.at + puff.velocity * time.delta_secs(), puff.age + time.delta_secs() / PUFF_LIFE);
        let color = lit(puff.color, puff.at).with_alpha(0.28 * (1.0 - puff.age).max(0.0));
        haze.glow(puff.at, facing, lerp(0.6, 1.5, puff.age), color);
        puff.age < 1.0
    });
    let steps = landed.map_or(0, |landed| landed.steps);
    for (index, &mouth) in sight.surface.geysers.iter().enumerate() {
        let Some(phase) = eruption(index, steps).filter(|_| camera.might_see(&sight.surface, mouth, 12.0, 0.0)) else {
            continue;
        };
        for puff in 0..9 {
            let (rise, strength) = ((puff as f32 / 9.0 + phase * 3.0).fract(), sin_t(phase / 2.0).max(0.0).sqrt());
            let color = lit(LinearRgba::WHITE, mouth).with_alpha(0.85 * (1.0 - rise) * strength);
            haze.glow(mouth + mouth.normalize() * (0.8 + rise * 12.0 * strength), facing, 1.3 + rise * 2.0, color);
        }
    }
}
