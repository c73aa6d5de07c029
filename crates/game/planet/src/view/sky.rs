//! The atmosphere's rim, the stars, the sun and the moon, painted far behind everything else.

use super::materials::Sculptor;
use super::target::FAR;
use super::{GlobeCamera, Sight};
use bevy::prelude::*;
use farhaul_draw::{Palette, Screen, linear, shaded};
use farhaul_math::{Rand, lerp, nose, smoothstep};
use farhaul_terrain::random_direction;

const DISTANCE: f32 = FAR * 0.6;
/// Points across and up the sheet of sky.
const SHEET: UVec2 = UVec2::new(33, 23);
const STARS: usize = 1500;
/// Radians.
const SUN_RADIUS: f32 = 0.032;
const MOON_RADIUS: f32 = 0.042;

pub(super) fn paint(
    sight: Res<Sight>,
    camera: Res<GlobeCamera>,
    screen: Res<Screen>,
    palette: Res<Palette>,
    mut sculptor: ResMut<Sculptor>,
) {
    let (haze, sky, radius) = (&mut sculptor.haze, &sight.surface.kind.sky, sight.surface.planet.radius);
    let (eye, facing) = (camera.transform.translation, camera.transform.rotation);
    let (down, to_horizon) = (-eye.normalize(), (eye.length_squared() - radius * radius).max(1.0).sqrt());
    let (limb, thickness) = ((radius / eye.length()).min(1.0).asin(), (radius * 0.16 / to_horizon).min(0.18));
    // How much air a line of sight passes through, 0 to 1, and how brightly the sun lights it.
    let air = |direction: Vec3| {
        let depth = (-(direction.dot(down).clamp(-1.0, 1.0).acos() - limb).max(0.0) / thickness).exp();
        (depth * depth.sqrt() * sky.haze, sight.daylight((eye + direction * to_horizon).normalize()))
    };
    haze.sheet(SHEET.x, SHEET.y, |column, row| {
        let direction =
            camera.through((UVec2::new(column, row).as_vec2() / (SHEET - 1).as_vec2() - 0.5) * screen.size * 1.02);
        let (depth, day) = air(direction);
        let tint = linear(sky.horizon).mix(&linear(sky.dusk), 2.6 * day * (1.0 - day)) * lerp(0.07, 1.25, day);
        let glare = linear(sky.sun) * smoothstep(0.9, 1.0, direction.dot(sight.sun)).powi(3) * 0.08;
        (eye + direction * DISTANCE, (palette.space + tint * depth + glare).with_alpha(1.0))
    });

    // The stars turn with the sun, as it is really the planet that spins.
    let spin = Quat::from_rotation_z(sight.sun.truncate().to_angle());
    let (mut rand, pixel) =
        (Rand::xorshift(sight.surface.planet.seed as u32), DISTANCE / camera.focal_length * screen.ui_scale());
    let on_screen =
        |direction: Vec3| camera.to_screen(eye + direction).is_some_and(|at| at.abs().cmplt(screen.size / 2.0).all());
    for _ in 0..STARS {
        let (direction, brightness) = (spin * random_direction(&mut rand), rand.random().powi(4));
        if on_screen(direction) && direction.dot(down) < limb.cos() {
            let (depth, day) = air(direction);
            let color = palette.text.with_alpha(lerp(0.3, 1.0, brightness) * (1.0 - 1.6 * depth * day).max(0.0));
            haze.billboard(
                eye + direction * DISTANCE,
                facing,
                5,
                &[(0.0, color), (pixel * lerp(1.7, 3.4, brightness), color.with_alpha(0.0))],
            );
        }
    }

    let (sun, size) = (linear(sky.sun), SUN_RADIUS * DISTANCE);
    let corona = [(0.0, 1.0), (1.0, 1.0), (1.06, 0.42), (1.9, 0.19), (3.6, 0.06), (7.0, 0.0)];
    let toward = |direction: Vec3| Transform::default().looking_to(direction, camera.transform.up()).rotation;
    haze.billboard(
        eye + sight.sun * DISTANCE,
        toward(sight.sun),
        32,
        &corona.map(|(reach, alpha)| (size * reach, sun.with_alpha(alpha))),
    );
    if let Some(moon) = sky.moon.map(linear) {
        let direction = sight.moon;
        let lit_side = sight.sun.reject_from(direction).normalize_or_zero();
        // A disc in slices from pole to pole, each half lit and half in shade.
        for (from, to, color) in [(-1.0, 0.35, shaded(moon, 0.42)), (0.35, 1.0, moon)] {
            haze.sheet(2, 17, |edge, slice| {
                let rim = nose(slice as f32 / 32.0) * MOON_RADIUS;
                let across = lit_side * rim.x * [from, to][edge as usize] + direction.cross(lit_side) * rim.y;
                (eye + (direction + across) * DISTANCE, color)
            });
        }
    }
}
