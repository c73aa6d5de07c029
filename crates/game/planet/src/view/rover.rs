//! The rover: a sprung body, and wheels that steer, spin and reach for the ground.

use super::materials::Sculptor;
use super::{GlobeCamera, Sight};
use crate::Landed;
use crate::memory::{Memory, key};
use crate::rivals::Rival;
use bevy::math::Affine3A;
use bevy::prelude::*;
use farhaul_content::{Form, Rgb, Rover as Spec, Surface};
use farhaul_core::{Catalog, Clock};
use farhaul_draw::{Palette, Sculpt, frame, linear, shaded};
use farhaul_globe::VehicleState;
use std::f32::consts::FRAC_PI_2;

/// Radians that the front wheels turn at full lock.
const LOCK: f32 = 0.5;
/// The share of that by which the back wheels turn the other way.
const REAR_LOCK: f32 = 0.4;
const TYRE: LinearRgba = LinearRgba::rgb(0.022, 0.025, 0.04);
/// Half of a tyre and of a hub, in wheel radii, and the share of its width that each has at its outer face.
const TYRE_SIZE: Vec3 = Vec3::new(2.08, 2.08, 0.5);
const HUB_SIZE: Vec3 = Vec3::new(1.2, 1.2, 0.56);
const TYRE_TAPER: f32 = 0.88;
const HUB_TAPER: f32 = 0.9;
const HUB_SHADE: f32 = 0.8;
/// Lamps are this share of the track to each side, and this many metres over the axles.
const LAMP_SPREAD: f32 = 0.3;
const LAMP_HEIGHT: f32 = 0.35;
const HEADLAMP: Lamp = Lamp { end: 0.8, size: 0.9, alpha: 0.6 };
const TAIL_LAMP: Lamp = Lamp { end: -0.8, size: 0.45, alpha: 0.7 };
const BOOSTER: Lamp = Lamp { end: -0.95, size: 1.1, alpha: 1.0 };
/// The glow of a rover that is about to burn, in metres.
const HEAT_HEIGHT: f32 = 1.4;
const HEAT_SIZE: f32 = 3.0;
const HEAT_ALPHA: f32 = 0.7;
const GHOST_ALPHA: f32 = 0.16;

/// Each rival's colour.
pub(super) const RIVALS: [Rgb; 2] = [Rgb([0xe0, 0x58, 0x8f]), Rgb([0x4f, 0xc9, 0xb8])];

struct Lamp {
    /// Wheelbases ahead of the middle.
    end: f32,
    /// Metres.
    size: f32,
    alpha: f32,
}

/// The hub of each wheel, and where it is on the rover. A wheel rests on the drawn ground if its
/// suspension reaches, and hangs if not.
pub(super) fn wheels<'a>(
    surface: &'a Surface,
    spec: &'a Spec,
    chassis: Affine3A,
    floor: f32,
) -> impl Iterator<Item = (Vec3, Vec2)> + 'a {
    let axles = (0..spec.axles).map(|axle| (axle as f32 / (spec.axles - 1) as f32 - 0.5) * spec.wheelbase);
    axles.flat_map(|y| [-0.5, 0.5].map(|side| Vec2::new(side * spec.track, y))).map(move |mount| {
        let (foot, up) = (chassis.transform_point3(mount.extend(0.0)), chassis.transform_vector3(Vec3::Z));
        let tread = match up.dot(foot) > 0.0 {
            true => foot.normalize() * surface.footing_under(foot).max(floor).max(foot.length() - spec.suspension),
            false => foot - up * spec.suspension,
        };
        (tread + up * spec.wheel_radius, mount)
    })
}

pub(super) fn paint(
    sight: Res<Sight>,
    camera: Res<GlobeCamera>,
    catalog: Res<Catalog>,
    palette: Res<Palette>,
    landed: Option<Res<Landed>>,
    memory: Res<Memory>,
    clock: Res<Clock>,
    mut sculptor: ResMut<Sculptor>,
) {
    let ([position, forward, up], spec, rover) = (sight.pose, &sight.spec, &sight.rover);
    let Some(model) = catalog.get(&spec.model) else { return };
    let (chassis, Sculptor { solid, haze }) = (frame(position, forward, up), &mut *sculptor);
    let body = chassis * Affine3A::from_translation(Vec3::Z * spec.wheel_radius);
    solid.model(model, &spec.livery, body);
    for (hub, mount) in wheels(&sight.surface, spec, chassis, sight.floor) {
        let steer = Quat::from_rotation_z(-rover.steer * LOCK * (mount.y * 2.0 / spec.wheelbase).max(-REAR_LOCK));
        let spin = Quat::from_rotation_x(-rover.rolled / spec.wheel_radius) * Quat::from_rotation_y(FRAC_PI_2);
        paint_wheel(solid, frame(hub, forward, up) * Affine3A::from_quat(steer * spin), spec);
    }

    let (facing, night) = (camera.transform.rotation, 1.0 - sight.daylight(position.normalize()));
    for side in [-LAMP_SPREAD, LAMP_SPREAD] {
        let lamp = |end: f32| body.transform_point3(Vec3::new(side * spec.track, end * spec.wheelbase, LAMP_HEIGHT));
        haze.glow(lamp(HEADLAMP.end), facing, HEADLAMP.size, palette.text.with_alpha(HEADLAMP.alpha * night));
        haze.glow(lamp(TAIL_LAMP.end), facing, TAIL_LAMP.size, palette.danger.with_alpha(TAIL_LAMP.alpha * night));
        if rover.boosting {
            haze.glow(lamp(BOOSTER.end), facing, BOOSTER.size, palette.info.with_alpha(BOOSTER.alpha));
        }
    }
    if rover.heat > 0.0 {
        haze.glow(position + up * HEAT_HEIGHT, facing, HEAT_SIZE, palette.danger.with_alpha(HEAT_ALPHA * rover.heat));
    }
    let ghost = landed.as_ref().and_then(|landed| {
        let race = landed.race.as_ref()?;
        let best = memory.best_runs.get(&key(&sight.place, sight.surface.sites.get(race.site)?))?;
        best.pose_at((race.run.steps as f32 + clock.blend() - 2.0).max(0.0))
    });
    if let Some([position, forward, up]) = ghost {
        haze.model_in(model, frame(position + up * spec.wheel_radius, forward, up), |_| {
            palette.info.with_alpha(GHOST_ALPHA)
        });
    }
}

pub(super) fn paint_rivals(
    sight: Res<Sight>,
    rivals: Query<(&Rival, &Transform, &VehicleState)>,
    catalog: Res<Catalog>,
    clock: Res<Clock>,
    mut sculptor: ResMut<Sculptor>,
) {
    let (spec, solid) = (&sight.spec, &mut sculptor.solid);
    let Some(model) = catalog.get(&spec.model) else { return };
    for (rival, now, state) in &rivals {
        let (at, mut livery) = (rival.previous.translation.lerp(now.translation, clock.blend()), spec.livery.clone());
        let (forward, up) = (*now.forward(), *now.up());
        livery.main = RIVALS[rival.number % RIVALS.len()];
        solid.model(model, &livery, frame(at, forward, up));
        for (hub, _) in wheels(&sight.surface, spec, frame(at - up * spec.wheel_radius, forward, up), 0.0) {
            let spin = Quat::from_rotation_x(-state.rolled / spec.wheel_radius) * Quat::from_rotation_y(FRAC_PI_2);
            paint_wheel(solid, frame(hub, forward, up) * Affine3A::from_quat(spin), spec);
        }
    }
}

/// A tyre and a three-cornered hub on each side, which shows the spin. The axle runs along z.
fn paint_wheel(sculpt: &mut Sculpt, axle: Affine3A, spec: &Spec) {
    for flip in [Quat::IDENTITY, Quat::from_rotation_x(2.0 * FRAC_PI_2)] {
        let half =
            |size: Vec3| axle * Affine3A::from_scale_rotation_translation(size * spec.wheel_radius, flip, Vec3::ZERO);
        sculpt.form(Form::Column(10), TYRE_TAPER, half(TYRE_SIZE), TYRE);
        sculpt.form(Form::Column(3), HUB_TAPER, half(HUB_SIZE), shaded(linear(spec.livery.trim), HUB_SHADE));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::tests::Drive;
    use farhaul_content::Action;

    #[test]
    fn at_rest_every_wheel_touches_the_drawn_ground() {
        for mut drive in Drive::on_generated_planets(12) {
            drive.hold(&[Action::Thrust], 4.0);
            drive.hold(&[], 25.0);
            let [position, forward, up] = drive.rover().pose();
            for (hub, _) in wheels(&drive.landed().surface, &drive.landed().spec, frame(position, forward, up), 0.0) {
                let tread = hub - up * drive.landed().spec.wheel_radius;
                assert!((tread.length() - drive.landed().surface.footing_under(tread)).abs() < 2e-3);
            }
        }
    }
}
