//! A vehicle's body, as rapier has it.

use super::figures::Vehicle;
use crate::layers::Layer;
use crate::shape::Shape;
use bevy::prelude::*;
use rapier3d::dynamics::{CoefficientCombineRule, MassProperties, RigidBodyBuilder, RigidBodyHandle};
use rapier3d::pipeline::PhysicsWorld;

/// Low, so that scraping a ridge does not stop it.
const SKID_FRICTION: f32 = 0.25;
const DECK_FRICTION: f32 = 1.0;
/// Metres through a side of the tray.
const TRAY_THICKNESS: f32 = 0.15;
/// The share of a wheel's radius that the origin stays above the ground.
const CLEARANCE: f32 = 0.25;

pub(crate) fn insert(vehicle: &Vehicle, world: &mut PhysicsWorld) -> RigidBodyHandle {
    // As if a quarter of the mass were over each wheel, so that each spring answers for its own corner alone.
    let [pitch, roll] = [vehicle.wheelbase, vehicle.track].map(|length| vehicle.mass * length * length / 4.0);
    let mass = MassProperties::new(Vec3::ZERO, vehicle.mass, Vec3::new(pitch, pitch + roll, roll));
    let body = RigidBodyBuilder::dynamic().additional_mass_properties(mass).gyroscopic_forces_enabled(false);
    let handle = world.insert_body(body);
    let part = |size: Vec3, middle: Vec3, layer: Layer| {
        Shape::Cuboid(size).collider().translation(middle).density(0.0).collision_groups(layer.groups())
    };

    let size = vehicle.body_size();
    let skid = part(size, Vec3::Y * size.y / 2.0, Layer::Skid);
    world
        .insert_collider(skid.friction(SKID_FRICTION).friction_combine_rule(CoefficientCombineRule::Min), Some(handle));

    // It reaches down between the wheels, to push what lies in the way.
    let skirt = vehicle.wheel_radius * (1.0 - CLEARANCE);
    let mut deck = vec![(size + Vec3::Y * skirt, Vec3::Y * (size.y - skirt) / 2.0)];
    if vehicle.tray_height > 0.0 {
        let (wall, level) = (size.with_y(vehicle.tray_height), size.y + vehicle.tray_height / 2.0);
        let out = (size + TRAY_THICKNESS) / 2.0;
        for side in [-1.0, 1.0] {
            deck.push((wall.with_x(TRAY_THICKNESS), Vec3::new(side * out.x, level, 0.0)));
            deck.push((wall.with_z(TRAY_THICKNESS), Vec3::new(0.0, level, side * out.z)));
        }
    }
    if vehicle.cab.min_element() > 0.0 {
        let Vec2 { x: length, y: height } = vehicle.cab;
        deck.push((Vec3::new(size.x, height, length), Vec3::new(0.0, size.y + height / 2.0, (length - size.z) / 2.0)));
    }
    for (size, middle) in deck {
        world.insert_collider(part(size, middle, Layer::Deck).friction(DECK_FRICTION), Some(handle));
    }
    handle
}

/// Metres from the origin beyond which no part of it is.
pub(crate) fn reach(vehicle: &Vehicle) -> f32 {
    vehicle.body_size().length()
}

pub(crate) fn clearance(vehicle: &Vehicle) -> f32 {
    vehicle.wheel_radius * CLEARANCE
}

/// Whether its body, and not only its wheels, touches the ground or a solid.
pub(super) fn is_scraping(handle: RigidBodyHandle, world: &PhysicsWorld) -> bool {
    let skid = world.bodies[handle].colliders().first();
    skid.is_some_and(|&skid| world.contact_pairs_with(skid).any(|pair| pair.has_any_active_contact()))
}
