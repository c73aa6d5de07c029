//! The ship on its pad, the sites, and a race's gates.

use super::doors::front;
use super::materials::Sculptor;
use super::{GlobeCamera, Sight};
use crate::Landed;
use crate::memory::Memory;
use crate::race::GATE_RADIUS;
use bevy::math::Affine3A;
use bevy::prelude::*;
use farhaul_content::{Activity, Form, Livery, Model, Ship, Surface};
use farhaul_core::{Catalog, Hull, Objective, Player};
use farhaul_draw::{Palette, Sculpt, frame, linear, shaded, shining};
use farhaul_math::{nose, sin_t, smoothstep};
use farhaul_terrain::{Spherical, tangent_toward};

/// Metres from the parked ship's centre to its furthest corner.
const SHIP_RADIUS: f32 = 3.9;
/// Metres that a site may rise above the ground.
const TALLEST_SITE: f32 = 22.0;
/// Radians beyond the horizon within which a thing is still sculpted.
const HORIZON_SLACK: f32 = 0.1;
/// Metres that the ship comes down, and how far the camera has settled by the time that it lands, 0 to 1.
const DESCENT: f32 = 45.0;
const TOUCHDOWN: f32 = 0.92;
/// The radius of the glow under the ship for each metre of height, and the height at which it stops growing.
const THRUST_GLOW: f32 = 1.3;
const FULL_THRUST_HEIGHT: f32 = 4.0;
/// Lamps pulse once in this many seconds, by this share either way.
const PULSE_SECONDS: f64 = 2.0;
const PULSE_DEPTH: f32 = 0.2;
/// Metres. A larger glowing part has no halo.
const LARGEST_LAMP: f32 = 3.0;
/// A halo's radius in metres, and what each metre of its lamp adds.
const HALO_RADIUS: f32 = 1.2;
const HALO_GROWTH: f32 = 1.6;
const HALO_OPACITY: f32 = 0.6;
/// The brightness of a beacon's lamp before it is lit.
const UNLIT: f32 = 0.35;
/// A gate's arch: the turns of a circle that it spans, and the pieces that it is made of.
const ARCH_TURNS: f32 = 0.6;
const ARCH_PIECES: u32 = 24;
/// Metres: how far inside the gate's radius the arch is, and half its width.
const ARCH_INSET: f32 = 0.5;
const ARCH_WIDTH: f32 = 0.55;
/// The lamps round the pad, and how far out they stand in its radii.
const PAD_LAMPS: u8 = 10;
const PAD_LAMP_RING: f32 = 0.64;
/// An edge that is further out than this share of the ship's width is a wingtip.
const WINGTIP: f32 = 0.8;

pub(super) fn paint(
    sight: Res<Sight>,
    camera: Res<GlobeCamera>,
    catalog: Res<Catalog>,
    palette: Res<Palette>,
    landed: Option<Res<Landed>>,
    memory: Res<Memory>,
    objective: Res<Objective>,
    rising: Res<super::rising::Rising>,
    ship: Single<&Hull, With<Player>>,
    mut sculptor: ResMut<Sculptor>,
) {
    let (surface, facing, Sculptor { solid, haze }) = (&sight.surface, camera.transform.rotation, &mut *sculptor);
    let upright = |point: Vec3| frame(point, Spherical::from_cartesian(point).along(0.0), point);
    let pulse = 1.0 - PULSE_DEPTH + PULSE_DEPTH * sin_t((sight.seconds / PULSE_SECONDS).fract() as f32);
    if camera.might_see(surface, sight.pad, TALLEST_SITE, HORIZON_SLACK) {
        // The ship comes down with the camera, and goes up with it.
        let (pad, height) = (upright(sight.pad), DESCENT * smoothstep(TOUCHDOWN, 0.0, camera.descent()).powi(2));
        let hull = pad * Affine3A::from_translation(Vec3::Z * height);
        paint_pad(solid, pad, palette.player);
        // A ship from a glTF file has one shape everywhere.
        if ship.model.as_ref().and_then(|id| catalog.get(id)).is_some_and(|model| model.mesh.is_some()) {
            solid.ship(&ship, None, &catalog, hull * Affine3A::from_scale(Vec3::splat(SHIP_RADIUS)));
        } else {
            paint_ship(solid, &ship, hull, palette.info);
        }
        haze.glow(hull.translation.into(), facing, height.min(FULL_THRUST_HEIGHT) * THRUST_GLOW, palette.player);
    }
    for &(_, pad) in surface.pads().iter().filter(|pad| pad.1 != sight.pad) {
        paint_pad(solid, upright(pad), palette.info);
    }
    for site in
        surface.sites.iter().filter(|site| camera.might_see(surface, site.position, TALLEST_SITE, HORIZON_SLACK))
    {
        if memory.is_gone(&sight.place, site, &objective) {
            continue;
        }
        let (standing, livery) = (frame(site.position, -front(surface, site), site.position), &site.site.livery);
        let standing = standing * rising.stretch(site.position, sight.seconds);
        let dark = matches!(site.site.activity, Activity::Light(_)) && !memory.is_used(&sight.place, site);
        solid.model_in(&site.model, standing, |part| match (linear(part.color.of(livery)), part.glow) {
            (color, true) if dark => shaded(color, UNLIT),
            (color, glows) => color.with_alpha(f32::from(!glows)),
        });
        if !dark {
            paint_halos(haze, &site.model, livery, standing, &camera, pulse);
        }
    }
    let Some(race) = landed.as_ref().and_then(|landed| landed.race.as_ref()) else { return };
    let Some(gates) = surface.sites.get(race.site).map(|site| &site.gates) else { return };
    for (index, &gate) in gates.iter().enumerate().skip(race.gate).take(2) {
        let from = gates[(index + gates.len() - 1) % gates.len()];
        let (arch, color) = (
            frame(gate, tangent_toward(gate, from), gate),
            if index == race.gate { palette.player } else { palette.quiet },
        );
        haze.sheet(3, ARCH_PIECES + 1, |band, side| {
            let (rim, aside) = (nose((side as f32 / ARCH_PIECES as f32 - 0.5) * ARCH_TURNS), band as f32 - 1.0);
            let point = Vec3::new(rim.x, 0.0, rim.y) * (GATE_RADIUS - ARCH_INSET + aside * ARCH_WIDTH);
            (arch.transform_point3(point), color.with_alpha(1.0 - aside.abs()))
        });
    }
}

/// A soft light round each of a model's lamps.
pub(super) fn paint_halos(
    haze: &mut Sculpt,
    model: &Model,
    livery: &Livery,
    standing: Affine3A,
    camera: &GlobeCamera,
    strength: f32,
) {
    for lamp in model.lamps().filter(|part| part.size.max_element() < LARGEST_LAMP) {
        let (at, eye) = (standing.transform_point3(lamp.at + Vec3::Z * lamp.size.z / 2.0), &camera.transform);
        let color = linear(lamp.color.of(livery)).with_alpha(HALO_OPACITY * strength);
        haze.glow(
            at.move_towards(eye.translation, lamp.size.x),
            eye.rotation,
            HALO_RADIUS + lamp.size.x * HALO_GROWTH,
            color,
        );
    }
}

/// Lamps round the level ground that the ship stands on.
pub(super) fn paint_pad(sculpt: &mut Sculpt, pad: Affine3A, color: LinearRgba) {
    for lamp in 0..PAD_LAMPS {
        let at = (nose(f32::from(lamp) / f32::from(PAD_LAMPS)) * Surface::PAD_RADIUS * PAD_LAMP_RING).extend(-0.5);
        sculpt.form(
            Form::Column(4),
            0.5,
            pad * Affine3A::from_scale_rotation_translation(Vec3::new(0.6, 0.6, 0.65), Quat::IDENTITY, at),
            shining(color),
        );
    }
}

/// The hull's outline, raised to a ridge above and a keel below, on three legs.
fn paint_ship(sculpt: &mut Sculpt, ship: &Ship, frame: Affine3A, canopy: LinearRgba) {
    let mut outline: Vec<Vec2> = ship.outline.iter().map(|corner| corner * SHIP_RADIUS / ship.radius()).collect();
    if outline.iter().zip(outline.iter().cycle().skip(1)).map(|(a, b)| a.perp_dot(*b)).sum::<f32>() < 0.0 {
        outline.reverse();
    }
    let widest = outline.iter().map(|corner| corner.x.abs()).fold(0.0, f32::max);
    let place = |corner: Vec2, height: f32| frame.transform_point3(corner.extend(height));
    for (&a, &b) in outline.iter().zip(outline.iter().cycle().skip(1)) {
        let wingtip = a.x.abs().min(b.x.abs()) > WINGTIP * widest;
        let (rim_a, rim_b, ridge_a, ridge_b) =
            (place(a, 1.2), place(b, 1.2), place(a * 0.55, 1.75), place(b * 0.55, 1.75));
        sculpt.face(
            &[rim_a, rim_b, ridge_b, ridge_a],
            linear(if wingtip { ship.livery.accent } else { ship.livery.main }),
        );
        sculpt.face(&[ridge_a, ridge_b, place(Vec2::ZERO, 2.2)], linear(ship.livery.main));
        sculpt.face(&[rim_b, rim_a, place(Vec2::ZERO, 0.5)], linear(ship.livery.trim));
    }
    let part = |size: Vec3, at: Vec3| frame * Affine3A::from_scale_rotation_translation(size, Quat::IDENTITY, at);
    sculpt.form(Form::Dome, 1.0, part(Vec3::new(0.9, 2.0, 0.6), Vec3::new(0.0, 0.9, 1.85)), canopy.with_alpha(0.5));
    for leg in 0..3 {
        let foot = (nose(leg as f32 / 3.0) * SHIP_RADIUS * 0.4).extend(-0.2);
        sculpt.form(
            Form::Column(4),
            0.6,
            part(Vec3::new(0.45, 0.45, 1.3), foot),
            shaded(linear(ship.livery.trim), 0.6),
        );
    }
}
