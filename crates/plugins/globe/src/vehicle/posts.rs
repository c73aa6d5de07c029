//! Keeps a vehicle out of posts. The push is level, which keeps it from climbing trees.

use super::figures::Vehicle;
use super::state::VehicleState;
use crate::space::PlacedPost;
use rapier3d::dynamics::RigidBody;

/// To a post, a vehicle is a circle of this share of its track.
const BUMPER: f32 = 0.55;
const BOUNCE: f32 = 0.25;
/// m/s at which it slips round a post that it is driving into, where the tyres' grip would pin it.
const SIDESTEP: f32 = 3.0;

pub(crate) fn avoid(
    vehicle: &Vehicle,
    state: &VehicleState,
    rigid: &mut RigidBody,
    posts: &[PlacedPost],
    seconds: f32,
) {
    let VehicleState { heading, zenith, .. } = *state;
    let mut base = rigid.translation() - zenith * vehicle.wheel_radius;
    for post in posts {
        let (away, reach) = (base - post.centre, post.radius + vehicle.track * BUMPER);
        if away.length_squared() < reach * reach {
            let (outward, right) = (away.reject_from_normalized(zenith).normalize_or(-heading), heading.cross(zenith));
            let closing = rigid.linvel().dot(outward).min(0.0);
            let blocking = outward.dot(heading).abs() * f32::from(closing < 0.0 && post.deflects);
            let aside = right * right.dot(outward).signum() * SIDESTEP * blocking * seconds;
            base += outward * (reach - away.length()) + aside;
            rigid.set_translation(base + zenith * vehicle.wheel_radius, false);
            rigid.set_linvel(rigid.linvel() - outward * closing * (1.0 + BOUNCE), false);
        }
    }
}
