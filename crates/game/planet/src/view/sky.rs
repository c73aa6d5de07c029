//! The atmosphere's rim, the stars, the sun and the moon, painted far behind everything else.

use super::camera::FAR;
use super::materials::Sculptor;
use super::{GlobeCamera, Sight};
use bevy::prelude::*;
use farhaul_draw::{Palette, Screen, Sculpt, linear, shaded};
use farhaul_math::{Rand, lerp, nose, smoothstep};
use farhaul_terrain::random_direction;

const DISTANCE: f32 = FAR * 0.6;
/// Points across and up the sheet of sky.
const SHEET: UVec2 = UVec2::new(33, 23);
const STARS: usize = 1500;
/// Radians.
const SUN_RADIUS: f32 = 0.032;
const MOON_RADIUS: f32 = 0.042;
/// The sheet is this much larger than the window, so that its edge never shows.
const OVERSCAN: f32 = 1.02;
/// The air's height in planet radii, and the most radians that it takes above the horizon.
const AIR_HEIGHT: f32 = 0.16;
const WIDEST_AIR: f32 = 0.18;
/// From the ground, the brightness of the day sky above that, and the radians over which it fades.
const VAULT: f32 = 0.9;
const VAULT_HEIGHT: f32 = 0.36;
/// A ringed moon's radius in radians; and its ring's inner and outer radii, in those, and how far it is opened.
const RINGED_RADIUS: f32 = 0.075;
const RING: (f32, f32) = (1.45, 1.8);
const RING_OPENING: f32 = 0.24;
/// How strongly dusk's colour shows. In half light, its share is a quarter of this.
const DUSK_STRENGTH: f32 = 2.6;
/// How strongly the horizon is warmed by day, seen from the ground.
const HORIZON_WARMTH: f32 = 1.15;
/// By night and by day.
const AIR_BRIGHTNESS: (f32, f32) = (0.07, 1.25);
/// The cosine of the angle from the sun at which its glare begins, and the glare's brightness.
const GLARE_REACH: f32 = 0.9;
const GLARE: f32 = 0.08;
/// For the dimmest star and the brightest; radii are in pixels.
const STAR_OPACITY: (f32, f32) = (0.3, 1.0);
const STAR_RADIUS: (f32, f32) = (1.7, 3.4);
/// How strongly lit air hides the stars.
const STAR_WASH: f32 = 1.6;
/// Where the moon's shade ends, from -1 at its dark limb to 1 at its lit one, and the shade's brightness.
const TERMINATOR: f32 = 0.35;
const MOON_SHADE: f32 = 0.42;
const STAR_SIDES: u32 = 5;
const SUN_SIDES: u32 = 32;
const MOON_SLICES: u32 = 16;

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
    let (limb, thickness) =
        ((radius / eye.length()).min(1.0).asin(), (radius * AIR_HEIGHT / to_horizon).min(WIDEST_AIR));
    // How much air a line of sight passes through, 0 to 1, and how brightly the sun lights it.
    let air = |direction: Vec3| {
        let depth = (-(direction.dot(down).clamp(-1.0, 1.0).acos() - limb).max(0.0) / thickness).exp();
        (depth * depth.sqrt() * sky.haze, sight.daylight((eye + direction * to_horizon).normalize()))
    };
    let (overhead_day, nearness) = (sight.daylight(-down) * sky.haze, smoothstep(1.8, 1.3, eye.length() / radius));
    let warm = linear(sky.dusk).mix(&linear(sky.sun), 0.5);
    haze.sheet(SHEET.x, SHEET.y, |column, row| {
        let direction =
            camera.through((UVec2::new(column, row).as_vec2() / (SHEET - 1).as_vec2() - 0.5) * screen.size * OVERSCAN);
        let (depth, day) = air(direction);
        let low = linear(sky.horizon).mix(&warm, (HORIZON_WARMTH * depth.sqrt() * nearness).min(1.0) * day);
        let tint = low.mix(&linear(sky.dusk), DUSK_STRENGTH * day * (1.0 - day))
            * lerp(AIR_BRIGHTNESS.0, AIR_BRIGHTNESS.1, day);
        let glare = linear(sky.sun) * smoothstep(GLARE_REACH, 1.0, direction.dot(sight.sun)).powi(3) * GLARE;
        let above = (direction.dot(down).clamp(-1.0, 1.0).acos() - limb).max(0.0);
        let vault = LinearRgba::from_vec3(linear(sky.horizon).to_vec3() * linear(sky.horizon).to_vec3())
            * VAULT
            * (-above / VAULT_HEIGHT).exp()
            * overhead_day
            * nearness
            * (1.0 - depth.sqrt());
        (eye + direction * DISTANCE, (palette.space + vault + tint * depth + glare).with_alpha(1.0))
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
            let opacity = lerp(STAR_OPACITY.0, STAR_OPACITY.1, brightness) * (1.0 - STAR_WASH * depth * day).max(0.0);
            let color = palette.text.with_alpha(opacity);
            haze.billboard(
                eye + direction * DISTANCE,
                facing,
                STAR_SIDES,
                &[(0.0, color), (pixel * lerp(STAR_RADIUS.0, STAR_RADIUS.1, brightness), color.with_alpha(0.0))],
            );
        }
    }

    let (sun, size) = (linear(sky.sun), SUN_RADIUS * DISTANCE);
    let corona = [(0.0, 1.0), (1.0, 1.0), (1.06, 0.42), (1.9, 0.19), (3.6, 0.06), (7.0, 0.0)];
    let toward = |direction: Vec3| Transform::default().looking_to(direction, camera.transform.up()).rotation;
    haze.billboard(
        eye + sight.sun * DISTANCE,
        toward(sight.sun),
        SUN_SIDES,
        &corona.map(|(reach, alpha)| (size * reach, sun.with_alpha(alpha))),
    );
    if let Some(moon) = sky.moon.map(linear) {
        let direction = sight.moon;
        let lit_side = sight.sun.reject_from(direction).normalize_or_zero();
        let size = if sky.ringed { RINGED_RADIUS } else { MOON_RADIUS };
        let ring = |haze: &mut Sculpt, half: f32| {
            let (across, tilt) = (
                direction.cross(Vec3::ONE).normalize_or_zero(),
                direction.cross(direction.cross(Vec3::ONE)).normalize_or_zero(),
            );
            haze.sheet(2, (MOON_SLICES + 1) * u32::from(sky.ringed), |edge, slice| {
                let rim = nose(0.25 + (half + slice as f32 / MOON_SLICES as f32) / 2.0)
                    * size
                    * [RING.0, RING.1][edge as usize];
                (eye + (direction + across * rim.x + tilt * rim.y * RING_OPENING) * DISTANCE, moon.with_alpha(0.45))
            });
        };
        ring(haze, 0.0);
        // A disc in slices from pole to pole, each half lit and half in shade.
        for (from, to, color) in [
            (-1.0, TERMINATOR, shaded(moon.mix(&linear(sky.horizon), sky.haze * 0.6), MOON_SHADE)),
            (TERMINATOR, 1.0, moon),
        ] {
            haze.sheet(2, MOON_SLICES + 1, |edge, slice| {
                let rim = nose(slice as f32 / MOON_SLICES as f32 / 2.0) * size;
                let across = lit_side * rim.x * [from, to][edge as usize] + direction.cross(lit_side) * rim.y;
                (eye + (direction + across) * DISTANCE, color)
            });
        }
        ring(haze, 1.0);
    }
}
