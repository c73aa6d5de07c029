//! Crates, the tray and the straps that hold them, and the winch's line.

use super::materials::Sculptor;
use super::{GlobeCamera, Sight};
use crate::Landed;
use crate::haul::bodies::CrateBody;
use crate::haul::harm::FUSE;
use crate::haul::stack::CREAKING;
use crate::haul::tray::{self, CRATE};
use crate::winch::Hook;
use bevy::math::Affine3A;
use bevy::prelude::*;
use farhaul_content::{Commodity, Form, Rover as Spec};
use farhaul_core::{CargoHold, Catalog, Clock, Player};
use farhaul_draw::{Palette, Sculpt, linear, shaded, shining, standing};
use farhaul_math::{lerp, sin_t, smoothstep};

const BATTEN: LinearRgba = LinearRgba::rgb(0.3, 0.15, 0.06);
const IRON: LinearRgba = LinearRgba::rgb(0.05, 0.055, 0.08);
const STRAP: LinearRgba = LinearRgba::rgb(0.85, 0.85, 0.8);
/// The brightness of a ruined crate, and the share of its height that it has slumped to.
const RUINED: (f32, f32) = (0.45, 0.72);
/// A crack opens across a crate for each of these conditions that it is below.
const CRACKS: [f32; 3] = [0.92, 0.7, 0.4];
/// Metres: the thickness of a tray's side, a strap's width, and the winch line's.
const SIDE: f32 = 0.09;
const STRAP_WIDTH: f32 = 0.11;
const LINE_WIDTH: f32 = 0.07;
/// Metres that a side stops short of the top of the crates that it holds.
const FREEBOARD: f32 = 0.42;

/// A box with these sides, round a point in a frame whose z is up.
fn block(sculpt: &mut Sculpt, frame: Affine3A, size: Vec3, middle: Vec3, color: LinearRgba) {
    let base = middle - Vec3::Z * size.z / 2.0;
    sculpt.closed_box(frame * Affine3A::from_scale_rotation_translation(size, Quat::IDENTITY, base), color);
}

/// One crate round the origin of a frame. Its marks say what it is like, and its cracks how it has fared.
pub(super) fn paint_crate(sculpt: &mut Sculpt, frame: Affine3A, commodity: &Commodity, condition: f32) {
    let color = shaded(linear(commodity.color), lerp(RUINED.0, 1.0, condition));
    let frame = frame * Affine3A::from_scale(Vec3::new(1.0, 1.0, lerp(RUINED.1, 1.0, condition.sqrt())) * CRATE);
    block(sculpt, frame, Vec3::splat(0.95), Vec3::ZERO, color);
    let trim = match () {
        _ if commodity.weight >= 1.5 => IRON,
        _ if commodity.volatile > 0.0 => LinearRgba::rgb(0.8, 0.06, 0.03),
        _ if commodity.fragile > 0.0 || commodity.melts > 0.0 => LinearRgba::WHITE,
        _ => BATTEN,
    };
    for level in [-0.42, 0.42] {
        block(sculpt, frame, Vec3::new(1.0, 1.0, 0.1), Vec3::Z * level, trim);
    }
    if commodity.live > 0.0 {
        [-0.25, 0.0, 0.25]
            .into_iter()
            .for_each(|x| block(sculpt, frame, Vec3::new(0.09, 0.97, 0.4), Vec3::X * x, IRON));
    }
    for (index, _) in CRACKS.iter().enumerate().filter(|(_, below)| condition < **below) {
        let slant = Quat::from_euler(EulerRot::XYZ, 0.5 - index as f32 * 0.45, 0.3 * index as f32 - 0.4, 0.0);
        block(sculpt, frame * Affine3A::from_quat(slant), Vec3::new(1.04, 1.04, 0.04), Vec3::ZERO, IRON);
    }
}

fn paint_sides(sculpt: &mut Sculpt, body: Affine3A, spec: &Spec) {
    let ((floor, half), height) = (tray::bed(spec), spec.tray.sides.min(spec.tray.layers) as f32 * CRATE - FREEBOARD);
    let (middle, color) = (Vec3::new(0.0, -floor.z, floor.y + height / 2.0), linear(spec.livery.main));
    for side in [-1.0, 1.0] {
        let (out, length) = (side * (half + SIDE / 2.0), 2.0 * (half + SIDE));
        block(sculpt, body, Vec3::new(SIDE, length.y, height), middle + Vec3::X * out.x, color);
        block(sculpt, body, Vec3::new(length.x, SIDE, height), middle + Vec3::Y * out.y, color);
    }
}

pub(super) fn paint(
    sight: Res<Sight>,
    camera: Res<GlobeCamera>,
    landed: If<Res<Landed>>,
    bodies: Query<(&CrateBody, &Transform)>,
    hold: Single<&CargoHold, With<Player>>,
    catalog: Res<Catalog>,
    palette: Res<Palette>,
    clock: Res<Clock>,
    mut sculptor: ResMut<Sculptor>,
) {
    let (Sculptor { solid, haze }, spec, [position, forward, up]) = (&mut *sculptor, &sight.spec, sight.pose);
    let rover = Transform::from_translation(position + up * spec.wheel_radius).looking_to(forward, up);
    let (stack, facing) = (&landed.stack, camera.transform.rotation);
    if hold.on_rover().next().is_some() || spec.tray.sides > 1 {
        paint_sides(solid, standing(rover), spec);
    }
    let strain = smoothstep(CREAKING / 2.0, 1.0, stack.strain.max(stack.fray));
    let strap = STRAP.mix(&shining(palette.danger), strain);
    for (body, now) in &bodies {
        let Some(it) = hold.outside().iter().find(|it| it.id == body.id) else { continue };
        let Some(commodity) = catalog.get(&it.commodity) else { continue };
        let pose = Transform::from_translation(body.previous.translation.lerp(now.translation, clock.blend()))
            .with_rotation(body.previous.rotation.slerp(now.rotation, clock.blend()));
        if !camera.might_see(&sight.surface, pose.translation, CRATE, 0.1) {
            continue;
        }
        paint_crate(solid, standing(pose), commodity, it.wear.condition());
        let slot = hold.on_rover().position(|other| other.id == it.id);
        if slot.is_some_and(|slot| tray::exposure(spec, slot) > 0) && body.strapped.is_some() {
            let width = STRAP_WIDTH * (1.0 - stack.fray / 2.0);
            block(solid, standing(pose), Vec3::new(CRATE + 0.05, width, CRATE + 0.05), Vec3::ZERO, strap);
            block(solid, standing(pose), Vec3::new(width, CRATE + 0.05, CRATE + 0.05), Vec3::ZERO, strap);
        }
        if body.fizzing > 0 {
            let heat = body.fizzing as f32 / FUSE as f32;
            let flicker = 0.75 + 0.25 * sin_t(heat * heat * 8.0);
            let at = pose.translation.move_towards(camera.transform.translation, CRATE);
            haze.glow(at, facing, (1.0 + 2.5 * heat) * flicker, palette.danger);
        }
        if landed.winch == Some(Hook::Crate(it.id)) && it.dropped_on.is_some() {
            solid.rod(rover.translation + up * spec.tray.height, pose.translation, LINE_WIDTH, IRON);
        }
    }
    if let Some(Hook::Peg(peg)) = landed.winch {
        solid.rod(rover.translation + forward * spec.wheelbase * 0.7, peg + peg.normalize() * 0.3, LINE_WIDTH, IRON);
        let stake = farhaul_draw::frame(peg, forward, peg) * Affine3A::from_scale(Vec3::new(0.3, 0.3, 0.8));
        solid.form(Form::Column(5), 1.4, stake, shining(palette.player));
    }
}
