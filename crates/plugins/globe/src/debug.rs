//! Draws what the plugin is doing.

use crate::loose::LooseBody;
use crate::scenery::{Post, Solid};
use crate::shape::Shape;
use crate::vehicle::{Vehicle, VehicleState};
use bevy::color::palettes::css::{AQUA, LIME, ORANGE, RED};
use bevy::prelude::*;
use std::f32::consts::FRAC_PI_2;

/// Radians that the front wheels are drawn turned by at full lock.
const LOCK: f32 = 0.5;

/// Outlines every vehicle, wheel, loose body and piece of scenery with gizmos. A wheel in the air is red.
#[derive(Default)]
pub struct GlobeDebugPlugin;

impl Plugin for GlobeDebugPlugin {
    fn build(&self, app: &mut App) {
        app.add_systems(PostUpdate, (draw_vehicles, draw_shapes).after(TransformSystems::Propagate));
    }
}

fn draw_vehicles(mut gizmos: Gizmos, vehicles: Query<(&GlobalTransform, &Vehicle, &VehicleState)>) {
    for (transform, vehicle, state) in &vehicles {
        let (pose, size) = (transform.to_isometry(), vehicle.body_size());
        for (bottom, height) in [(0.0, size.y), (size.y, vehicle.tray_height)] {
            let middle = pose * Isometry3d::from_xyz(0.0, bottom + height / 2.0, 0.0);
            outline(&mut gizmos, Shape::Cuboid(size.with_y(height)), middle, ORANGE);
        }
        for wheel in state.wheels {
            let steer = if wheel.hub.z < 0.0 { -state.steer * LOCK } else { 0.0 };
            let hub = pose * Isometry3d::new(wheel.hub, Quat::from_rotation_y(FRAC_PI_2 + steer));
            gizmos.circle(hub, vehicle.wheel_radius, if wheel.touches { LIME } else { RED });
        }
    }
}

fn draw_shapes(mut gizmos: Gizmos, shapes: Query<(&GlobalTransform, AnyOf<(&LooseBody, &Solid, &Post)>)>) {
    for (transform, (loose, solid, post)) in &shapes {
        let scenery = solid.map(|solid| solid.shape).or(post.map(|post| Shape::Ball(post.radius)));
        for (shape, color) in loose.map(|loose| (loose.shape, AQUA)).into_iter().chain(scenery.zip(Some(Srgba::WHITE)))
        {
            outline(&mut gizmos, shape, transform.to_isometry(), color);
        }
    }
}

fn outline(gizmos: &mut Gizmos, shape: Shape, pose: Isometry3d, color: Srgba) {
    match shape {
        Shape::Ball(radius) => _ = gizmos.sphere(pose, radius, color),
        Shape::Cuboid(size) => gizmos.primitive_3d(&Cuboid::from_size(size), pose, color),
        Shape::Cylinder { radius, height } => _ = gizmos.primitive_3d(&Cylinder::new(radius, height), pose, color),
    }
}
