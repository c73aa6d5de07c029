//! The cost of a rover and its load.

use crate::measure::{mean, percentile, table, timed};
use bevy::ecs::schedule::SingleThreadedExecutor;
use bevy::prelude::*;
use farhaul_globe::{Globe, GlobePlugin, Landform, LooseBody, Shape, Terrain, Vehicle, VehicleControls};
use std::time::Duration;

/// Metres along a crate's side, and from one to the next.
const CRATE: f32 = 0.55;
const SPACING: f32 = 0.57;
/// Crates across and along the tray.
const ROWS: UVec2 = UVec2::new(2, 3);
/// Metres from the rover's middle within which a crate is aboard.
const ABOARD: f32 = 2.5;
const STEPS: usize = 3600;

/// It weaves over hills, so that nothing is ever asleep.
pub fn run() {
    table("Crates | Still aboard | Mean step | 99.9th percentile");
    for count in [0, 12] {
        let mut app = App::new();
        app.add_plugins(GlobePlugin::default()).init_resource::<Time>();
        app.edit_schedule(FixedUpdate, |schedule| _ = schedule.set_executor(SingleThreadedExecutor::new()));
        let world = app.world_mut();
        world.resource_mut::<Time>().advance_by(Duration::from_secs(1) / 60);

        let globe = Globe::from_terrain(Terrain::new(1, 80.0, 5.0, &Landform { hill_size: 50.0, ..default() }));
        let vehicle = Vehicle::default().with(|vehicle| vehicle.tray_height = 2.0 * CRATE);
        let (start, planet) = (vehicle.stand(&globe, Vec3::Y, Vec3::NEG_Z), world.spawn(globe).id());
        let rover = world.spawn((vehicle, start, ChildOf(planet))).id();
        let stow = |index: u32| {
            let cell = UVec3::new(index % ROWS.x, index / ROWS.element_product(), index / ROWS.x % ROWS.y).as_vec3();
            let at = (cell + vec3(-0.5, 0.5, -1.0)) * SPACING + Vec3::Y * vehicle.deck_height;
            let body = LooseBody::new(Shape::Cuboid(Vec3::splat(CRATE)), 30.0);
            world.spawn((body, start * Transform::from_translation(at), ChildOf(planet))).id()
        };
        let crates: Vec<Entity> = (0..count).map(stow).collect();

        let drive = |step: usize| {
            let mut controls = world.get_mut::<VehicleControls>(rover).unwrap();
            (controls.throttle, controls.steer) = (0.5, 0.4 * ops::sin(step as f32 / 90.0));
            timed(|| world.run_schedule(FixedUpdate))
        };
        let samples: Vec<f64> = (0..STEPS).map(drive).collect();
        let at = |entity| world.get::<Transform>(entity).unwrap().translation;
        let aboard = crates.iter().filter(|&&body| at(body).distance(at(rover)) < ABOARD).count();
        println!("| {count} | {aboard} | {:.3} ms | {:.2} ms |", mean(&samples), percentile(&samples, 0.999));
    }
}
