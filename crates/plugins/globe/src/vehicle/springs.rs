//! Where the wheels meet the ground, and how hard they push.

use super::figures::Vehicle;
use super::state::{Wheel, pitched};
use crate::globe::Globe;
use crate::layers::Layer;
use crate::space::pose_of;
use bevy::prelude::*;
use farhaul_terrain::tangent_toward;
use rapier3d::geometry::Ray;
use rapier3d::math::Pose;
use rapier3d::pipeline::{PhysicsWorld, QueryFilter};

/// The m/s² that a spring adds for each metre that it is squeezed, and for each m/s of squeezing.
/// It is wound up to carry the vehicle's own weight, so it rides at one height under any gravity.
const STIFFNESS: f32 = 100.0;
const DAMPING: f32 = 14.0;
/// The m/s at which a wheel that has been forced past its stop comes back.
const RECOVERY: f32 = 1.0;
/// The share of a wheel's radius by which it can rise, so that the belly stays clear.
const HIGHEST_RISE: f32 = 0.5;
/// The cosines of the tilts, from the zenith and from the ground, beyond which the wheels are off.
const TIPPED: (f32, f32) = (0.3, 0.6);
/// Passes in which a pose settles on uneven ground.
const SETTLING_PASSES: usize = 8;

/// The ground under a vehicle.
pub(super) struct Footing {
    /// Of the plane through the ground under the wheels.
    pub normal: Vec3,
    /// Metres from each tread, with its spring at rest, down to the ground.
    gaps: [f32; 4],
    /// From the origin to each hub, in the planet's frame.
    arms: [Vec3; 4],
    is_upright: bool,
}

/// What the springs do to the body, for each kilogram of it.
#[derive(Default)]
pub(super) struct Support {
    /// m/s² along the ground's normal.
    pub lift: f32,
    pub torque: Vec3,
}

impl Footing {
    /// No wheel goes nearer to the centre than `floor`.
    pub fn under(vehicle: &Vehicle, pose: &Pose, globe: &Globe, floor: f32, solids: Option<&PhysicsWorld>) -> Self {
        let up = pose.rotation * Vec3::Y;
        let base = pose.translation - up * vehicle.wheel_radius;
        let (zenith, arms) = (base.normalize_or(up), vehicle.hubs().map(|hub| pose.rotation * hub));
        // Ground that is further down than this, such as the foot of a cliff, says nothing of the slope.
        let deepest = vehicle.suspension + vehicle.wheelbase / 2.0;
        let drops = arms.map(|arm| {
            let to_ground = base.length() + zenith.dot(arm) - globe.terrain().radius_at(base + arm).max(floor);
            let ray = Ray::new(base + arm + zenith * vehicle.wheel_radius, -zenith);
            let filter = QueryFilter::default().groups(Layer::Wheel.groups());
            let hit = solids.and_then(|world| world.cast_ray(&ray, vehicle.wheel_radius + deepest, true, filter));
            // A ray that starts inside has found a wall.
            let to_solid = hit.filter(|(_, distance)| *distance > 0.0).map(|(_, far)| far - vehicle.wheel_radius);
            to_ground.min(to_solid.unwrap_or(deepest))
        });
        let [a, b, c, d] = [0, 1, 2, 3].map(|wheel| arms[wheel] - zenith * drops[wheel]);
        let normal = (a - c).cross(b - d).normalize_or(zenith);
        let is_upright = up.dot(zenith) > TIPPED.0 && up.dot(normal) > TIPPED.1;
        Self { normal, gaps: drops.map(|drop| drop * normal.dot(zenith)), arms, is_upright }
    }

    /// Metres that the body is above its ride height.
    pub fn height(&self) -> f32 {
        self.gaps.iter().sum::<f32>() / 4.0
    }

    pub fn wheels(&self, vehicle: &Vehicle) -> [Wheel; 4] {
        std::array::from_fn(|wheel| {
            let touches = self.is_upright && self.gaps[wheel] < vehicle.suspension;
            let drop = if touches { self.gaps[wheel].max(-vehicle.wheel_radius) } else { vehicle.suspension };
            Wheel { hub: vehicle.hubs()[wheel] - Vec3::Y * drop, touches }
        })
    }

    /// The wheels are linked, so that one diagonal rises as the other falls. Otherwise it would wobble like a table.
    fn equalised_gaps(&self, travel: f32) -> [f32; 4] {
        let [a, b, c, d] = self.gaps;
        let twist = ((a + c - b - d) / 4.0).clamp(-travel, travel);
        [a - twist, b + twist, c - twist, d + twist]
    }

    /// `spin` is relative to the horizon, and `weight` is the m/s² of gravity into the ground.
    pub fn support(&self, vehicle: &Vehicle, velocity: Vec3, spin: Vec3, weight: f32, seconds: f32) -> Support {
        let travel = (vehicle.suspension / 2.0).min(HIGHEST_RISE * vehicle.wheel_radius);
        let mut support = Support::default();
        for (gap, arm) in
            self.equalised_gaps(travel).into_iter().zip(self.arms).filter(|(gap, _)| *gap < vehicle.suspension)
        {
            let sinking = -(velocity + spin.cross(arm)).dot(self.normal);
            let spring = weight + STIFFNESS * (-gap).min(travel) + DAMPING * sinking;
            let most_sinking = ((gap + travel) / seconds).max(-RECOVERY);
            let stop = weight + (sinking - most_sinking) / seconds;
            let push = spring.max(stop).max(0.0) / 4.0;
            support.lift += push;
            support.torque += arm.cross(self.normal) * push;
        }
        support
    }
}

impl Vehicle {
    /// The pose in which it stands on the ground under or over `point`, facing as nearly along `forward` as it can.
    pub fn stand(&self, globe: &Globe, point: Vec3, forward: Vec3) -> Transform {
        let zenith = point.normalize_or(Vec3::Y);
        let heading = tangent_toward(zenith, forward);
        let pose = |base: Vec3, up: Vec3| {
            Transform::from_translation(base + up * self.wheel_radius).looking_to(pitched(heading, zenith, up), up)
        };
        let (mut base, mut up) = (globe.terrain().ground_at(zenith), zenith);
        for _ in 0..SETTLING_PASSES {
            let footing = Footing::under(self, &pose_of(&pose(base, up)), globe, 0.0, None);
            (base, up) = (base - zenith * footing.height() / footing.normal.dot(zenith), footing.normal);
        }
        pose(base, up)
    }
}
