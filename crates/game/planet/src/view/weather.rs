//! Rain and blown sand round the rover, and the flash of a crate that goes off.

use super::materials::Sculptor;
use super::{GlobeCamera, Sight};
use crate::Landed;
use crate::haul::harm::Burst;
use bevy::prelude::*;
use farhaul_content::WeatherKind;
use farhaul_core::Options;
use farhaul_draw::{Palette, linear};
use farhaul_math::Rand;
use farhaul_terrain::random_direction;

/// Streaks in a full spell, and the metres from the rover within which they are.
const STREAKS: f32 = 150.0;
const SPREAD: f32 = 13.0;
/// Metres that a streak travels in its life, and the metres long and wide that it is.
const TRAVEL: f32 = 9.0;
const STREAK: Vec2 = Vec2::new(0.9, 0.03);
/// Lives a second.
const RATE: f64 = 1.7;
/// Seconds that a flash lasts, and the metres that it grows to.
const FLASH: f32 = 0.6;
const FLASH_RADIUS: f32 = 7.0;

pub(super) fn paint(
    sight: Res<Sight>,
    camera: Res<GlobeCamera>,
    landed: If<Res<Landed>>,
    mut sculptor: ResMut<Sculptor>,
) {
    let (middle, mut rand) = (sight.pose[0], Rand::xorshift(7));
    let spells = [
        (landed.spell(WeatherKind::Rain), -middle.normalize(), LinearRgba::rgb(0.7, 0.8, 1.0)),
        (landed.spell(WeatherKind::Wind), landed.wind_at(middle).normalize_or_zero(), linear(sight.surface.kind.dust)),
    ];
    for (strength, along, color) in spells {
        let aside = along.cross(*camera.transform.forward()).normalize_or_zero() * STREAK.y;
        for _ in 0..(STREAKS * strength.min(1.0)) as u32 {
            let life = (sight.seconds * RATE + f64::from(rand.random())).fract() as f32;
            let start = middle + middle.normalize() * 3.0 + random_direction(&mut rand) * SPREAD * rand.random().sqrt();
            let head = start + along * TRAVEL * (life - 0.5);
            sculptor.haze.sheet(2, 2, |side, end| {
                (head + aside * side as f32 - along * STREAK.x * end as f32, color.with_alpha(0.6 * (1 - end) as f32))
            });
        }
    }
}

pub(super) fn paint_bursts(
    mut bursts: MessageReader<Burst>,
    camera: Res<GlobeCamera>,
    palette: Res<Palette>,
    options: Res<Options>,
    time: Res<Time>,
    mut sculptor: ResMut<Sculptor>,
    mut flashes: Local<Vec<(Vec3, f32)>>,
) {
    flashes.extend(bursts.read().map(|burst| (burst.0, 0.0)));
    flashes.retain_mut(|(at, age)| {
        *age += time.delta_secs() / FLASH;
        let alpha = (1.0 - *age).max(0.0) * if options.reduced_flashes { 0.3 } else { 1.0 };
        let color = palette.text.mix(&palette.danger, age.min(1.0).sqrt()).with_alpha(alpha);
        sculptor.haze.glow(*at + at.normalize(), camera.transform.rotation, FLASH_RADIUS * age.sqrt(), color);
        *age < 1.0
    });
}
