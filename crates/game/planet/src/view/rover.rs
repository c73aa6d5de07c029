//! The rover: a sprung body, and wheels that steer, spin and reach for the ground.

use super::materials::Sculptor;
use super::sculpt::{Sculpt, frame};
use super::{GlobeCamera, Sight};
use crate::Landed;
use crate::sites::{Memory, key};
use bevy::math::Affine3A;
use bevy::prelude::*;
use farhaul_content::{Form, Rover as Spec, Surface};
use farhaul_core::{Catalog, Clock};
use farhaul_draw::{Palette, linear, shaded};
use std::f32::consts::FRAC_PI_2;

/// Radians that the front wheels turn at full lock.
const LOCK: f32 = 0.5;
const TYRE: LinearRgba = LinearRgba::rgb(0.022, 0.025, 0.04);

/// The hub of each wheel, and where it is on the rover. A wheel rests on the drawn ground if its
/// suspension reaches, and hangs if not.
pub(super) fn wheels<'a>(
    surface: &'a Surface,
    spec: &'a Spec,
    chassis: Affine3A,
) -> impl Iterator<Item = (Vec3, Vec2)> + 'a {
    let axles = (0..spec.axles).map(|axle| (axle as f32 / (spec.axles - 1) as f32 - 0.5) * spec.wheelbase);
    axles.flat_map(|y| [-0.5, 0.5].map(|side| Vec2::new(side * spec.track, y))).map(move |mount| {
        let foot = chassis.transform_point3(mount.extend(0.0));
        let contact = foot.normalize() * surface.terrain.radius_at(foot).max(foot.length() - spec.suspension);
        (contact + chassis.transform_vector3(Vec3::Z) * spec.wheel_radius, mount)
    })
}

pub(super) fn paint(
    (sight, camera, catalog, palette): (Res<Sight>, Res<GlobeCamera>, Res<Catalog>, Res<Palette>),
    (landed, memory, clock): (Option<Res<Landed>>, Res<Memory>, Res<Clock>),
    mut sculptor: ResMut<Sculptor>,
) {
    let ([position, forward, up], spec, rover) = (sight.pose, &sight.spec, &sight.rover);
    let Some(model) = catalog.get(&spec.model) else { return };
    let (chassis, Sculptor { solid, haze }) = (frame(position, forward, up), &mut *sculptor);
    let sway = Quat::from_rotation_y(-rover.steer * rover.velocity.dot(forward) * 0.005);
    let body = chassis * Affine3A::from_rotation_translation(sway, Vec3::Z * (spec.wheel_radius - rover.squat.x));
    solid.model(model, &spec.livery, body);
    for (hub, mount) in wheels(&sight.surface, spec, chassis) {
        let steer =
            Quat::from_rotation_z(-rover.steer * LOCK * mount.y.max(-0.2 * spec.wheelbase) * 2.0 / spec.wheelbase);
        let spin = Quat::from_rotation_x(-rover.rolled / spec.wheel_radius) * Quat::from_rotation_y(FRAC_PI_2);
        paint_wheel(solid, frame(hub, forward, up) * Affine3A::from_quat(steer * spin), spec);
    }

    let (facing, night) = (camera.transform.rotation, 1.0 - sight.daylight(position.normalize()));
    for side in [-0.3, 0.3] {
        let lamp = |end: f32| body.transform_point3(Vec3::new(side * spec.track, end * spec.wheelbase, 0.35));
        haze.glow(lamp(0.8), facing, 0.9, palette.text.with_alpha(0.6 * night));
        haze.glow(lamp(-0.8), facing, 0.45, palette.danger.with_alpha(0.7 * night));
        if rover.boosting {
            haze.glow(lamp(-0.95), facing, 1.1, palette.info);
        }
    }
    if rover.heat > 0.0 {
        haze.glow(position + up * 1.4, facing, 3.0, palette.danger.with_alpha(0.7 * rover.heat));
    }
    let ghost = landed.as_ref().and_then(|landed| {
        let race = landed.race.as_ref()?;
        let best = memory.best_runs.get(&key(&sight.place, sight.surface.sites.get(race.site)?))?;
        best.pose_at((race.run.steps as f32 + clock.blend() - 2.0).max(0.0))
    });
    if let Some([position, forward, up]) = ghost {
        haze.model_in(model, frame(position + up * spec.wheel_radius, forward, up), |_| palette.info.with_alpha(0.16));
    }
}

/// A tyre and a three-cornered hub on each side, which shows the spin. The axle runs along z.
fn paint_wheel(sculpt: &mut Sculpt, axle: Affine3A, spec: &Spec) {
    for flip in [Quat::IDENTITY, Quat::from_rotation_x(2.0 * FRAC_PI_2)] {
        let half = |width: f32, depth: f32| {
            axle * Affine3A::from_scale_rotation_translation(
                Vec3::new(width, width, depth) * spec.wheel_radius,
                flip,
                Vec3::ZERO,
            )
        };
        sculpt.form(Form::Column(10), 0.88, half(2.08, 0.5), TYRE);
        sculpt.form(Form::Column(3), 0.9, half(1.2, 0.56), shaded(linear(spec.livery.trim), 0.8));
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
            let [position, forward, up] = drive.rover.pose();
            for (hub, _) in wheels(&drive.surface, &drive.spec, frame(position, forward, up)) {
                let tread = hub - up * drive.spec.wheel_radius;
                assert!((tread.length() - drive.surface.terrain.radius_at(tread)).abs() < 2e-3);
            }
        }
    }
}
