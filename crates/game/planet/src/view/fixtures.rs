//! The ship on its pad, the sites, and a race's gates.

use super::materials::Sculptor;
use super::sculpt::{Sculpt, frame, shining};
use super::{GlobeCamera, Sight};
use crate::Landed;
use crate::race::GATE_RADIUS;
use crate::sites::Memory;
use bevy::math::Affine3A;
use bevy::prelude::*;
use farhaul_content::{Activity, Form, Ship, Surface};
use farhaul_core::{Hull, Objective, Player};
use farhaul_draw::{Palette, Stage, linear, shaded};
use farhaul_math::{nose, sin_t, smoothstep};
use farhaul_terrain::{Spherical, tangent_toward};

/// Metres from the parked ship's centre to its furthest corner.
const SHIP_RADIUS: f32 = 3.9;
/// Metres that a site may rise above the ground.
const TALLEST_SITE: f32 = 14.0;

pub(super) fn paint(
    sight: Res<Sight>,
    camera: Res<GlobeCamera>,
    palette: Res<Palette>,
    stage: Res<Stage>,
    landed: Option<Res<Landed>>,
    memory: Res<Memory>,
    objective: Res<Objective>,
    ship: Single<&Hull, With<Player>>,
    mut sculptor: ResMut<Sculptor>,
) {
    let (surface, facing, Sculptor { solid, haze }) = (&sight.surface, camera.transform.rotation, &mut *sculptor);
    let upright = |point: Vec3| frame(point, Spherical::from_cartesian(point).along(0.0), point);
    let pulse = 0.8 + 0.2 * sin_t((sight.seconds / 2.0).fract() as f32);
    if camera.might_see(surface, surface.pad, TALLEST_SITE, 0.1) {
        // The ship comes down with the camera, and goes up with it.
        let (pad, height) = (upright(surface.pad), 45.0 * smoothstep(0.92, 0.0, stage.arrival()).powi(2));
        let hull = pad * Affine3A::from_translation(Vec3::Z * height);
        paint_pad(solid, pad, palette.player);
        paint_ship(solid, &ship, hull, palette.info);
        haze.glow(hull.translation.into(), facing, height.min(4.0) * 1.3, palette.player);
    }
    for site in surface.sites.iter().filter(|site| camera.might_see(surface, site.position, TALLEST_SITE, 0.1)) {
        if memory.is_gone(&sight.place, site, &objective) {
            continue;
        }
        let (standing, livery) = (upright(site.position), &site.site.livery);
        let dark = matches!(site.site.activity, Activity::Light(_)) && !memory.is_used(&sight.place, site);
        solid.model_in(&site.model, standing, |part| match (linear(part.color.of(livery)), part.glow) {
            (color, true) if dark => shaded(color, 0.35),
            (color, glows) => color.with_alpha(f32::from(!glows)),
        });
        for lamp in site.model.solids.iter().filter(|part| part.glow && !dark && part.size.max_element() < 3.0) {
            let (at, color) =
                (standing.transform_point3(lamp.at + Vec3::Z * lamp.size.z / 2.0), linear(lamp.color.of(livery)));
            haze.glow(
                at.move_towards(camera.transform.translation, lamp.size.x),
                facing,
                1.2 + lamp.size.x * 1.6,
                color.with_alpha(0.6 * pulse),
            );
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
        haze.sheet(3, 25, |band, side| {
            let (rim, aside) = (nose(side as f32 / 40.0 - 0.3), band as f32 - 1.0);
            let point = Vec3::new(rim.x, 0.0, rim.y) * (GATE_RADIUS - 0.5 + aside * 0.55);
            (arch.transform_point3(point), color.with_alpha(1.0 - aside.abs()))
        });
    }
}

/// Lamps round the level ground that the ship stands on.
fn paint_pad(sculpt: &mut Sculpt, pad: Affine3A, color: LinearRgba) {
    for lamp in 0..10 {
        let at = (nose(lamp as f32 / 10.0) * Surface::PAD_RADIUS * 0.64).extend(-0.5);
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
        let wingtip = a.x.abs().min(b.x.abs()) > 0.8 * widest;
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
