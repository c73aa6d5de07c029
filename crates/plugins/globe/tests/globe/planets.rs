//! Planets: side by side, changed, and made of nonsense.

use crate::support::{self, Play, RATES, assert_named_once};
use crate::yard::{Yard, controls, hills};
use bevy::prelude::*;
use farhaul_globe::{FollowCamera, Globe, GlobePlugin, LooseBody, Motion, Post, Shape, Solid, Vehicle};

#[test]
fn two_planets_have_their_own_ground_gravity_and_vehicles_at_either_rate() {
    for hertz in RATES {
        let mut app = support::app(hertz, GlobePlugin::default());
        let moon = (Globe::new(25.0, |_| 0.0).with_gravity(2.0), Vec3::X * 500.0, 0.8 * 50f32.sqrt());
        let rovers = [(Globe::default(), Vec3::ZERO, 15.0), moon].map(|(globe, centre, top_speed)| {
            let (radius, planet) = (globe.radius(), app.spawn((globe, Transform::from_translation(centre))));
            let rover = app.spawn((Vehicle::default(), controls(|it| it.throttle = 1.0), ChildOf(planet)));
            (rover, centre, radius, top_speed)
        });
        app.play(10.0);
        for (rover, centre, radius, top_speed) in rovers {
            assert!((app.get::<GlobalTransform>(rover).translation().distance(centre) - radius - 0.48).abs() < 0.15);
            assert!((app.get::<Motion>(rover).linear.length() - top_speed).abs() < 0.1, "at {hertz}");
        }
    }
}

#[test]
fn the_mesh_is_the_height_function() {
    let height = |at: Vec3| 3.0 * at.x * at.y;
    let mesh = Globe::new(40.0, height).mesh();
    let corners = mesh.attribute(Mesh::ATTRIBUTE_POSITION).unwrap().as_float3().unwrap();
    let normals = mesh.attribute(Mesh::ATTRIBUTE_NORMAL).unwrap().as_float3().unwrap();
    assert_eq!(corners.len(), 3 * 8000);
    for (corner, normal) in corners.iter().zip(normals).map(|(at, normal)| (Vec3::from(*at), Vec3::from(*normal))) {
        assert!((corner.length() - 40.0 - height(corner.normalize())).abs() < 1e-3 && normal.dot(corner) > 35.0);
    }
}

#[test]
fn a_vehicle_survives_new_ground_new_figures_and_a_move_to_another_planet() {
    let mut yard = Yard::on(Globe::default());
    let (planet, rover) = (yard.planet, yard.rover);
    let settles_at = |yard: &mut Yard, radius: f32| {
        yard.play(8.0);
        assert!((yard.at(rover).length() - radius).abs() < 0.1, "at {}, not {radius}", yard.at(rover).length());
    };
    yard.insert(planet, Globe::new(70.0, |_| 0.0));
    settles_at(&mut yard, 70.48);
    yard.set(Vehicle::default().with(|it| it.wheel_radius = 1.0));
    settles_at(&mut yard, 71.0);
    let other = yard.spawn(Globe::default());
    yard.set(ChildOf(other));
    settles_at(&mut yard, 61.0);
}

#[test]
fn the_same_start_and_controls_give_the_same_run() {
    let run = |entities_before: usize| {
        let mut yard = Yard::on(hills(0.3));
        let others: Vec<_> = (0..entities_before).map(|_| yard.spawn(Transform::IDENTITY)).collect();
        others.into_iter().for_each(|other| _ = yard.world_mut().despawn(other));
        let crates = yard.load(12);
        yard.drive(1.0, 0.4, 8.0);
        crates.into_iter().chain([yard.rover]).map(|body| yard.at(body)).collect::<Vec<_>>()
    };
    assert_eq!(run(0), run(500));
}

#[test]
fn nonsense_is_named_and_the_rest_drives_on() {
    let mut yard = Yard::on(Globe::default());
    let unsound = [
        ("Point", Globe::new(0.0, |_| 0.0)),
        ("Mist", Globe::new(30.0, |at| if at.x > 0.9 { f32::NAN } else { 0.0 })),
        ("Hollow", Globe::new(30.0, |at| 40.0 * at.x)),
        ("Floaty", Globe::default().with_gravity(f32::NAN)),
    ];
    for (name, globe) in unsound {
        let planet = yard.spawn((Name::new(name), globe));
        let rover = yard.spawn((Vehicle::default(), ChildOf(planet)));
        yard.spawn((FollowCamera::new(rover), ChildOf(planet)));
    }
    let far_side = |x| yard.globe.above(Vec3::new(x, -1.0, 0.0), 1.0);
    let [left, middle] = [-0.3, 0.0].map(far_side);
    yard.add((Name::new("Flimsy"), Vehicle::default().with(|it| it.mass = 0.0)));
    yard.add((Name::new("Dizzy"), Vehicle::default(), left, controls(|it| it.steer = f32::NAN)));
    yard.add((Name::new("Speck"), LooseBody::new(Shape::Ball(0.0), 1.0)));
    yard.add((Name::new("Wild"), LooseBody::default(), middle, Motion::new(Vec3::INFINITY, Vec3::ZERO)));
    yard.add((Name::new("Stump"), Post::new(-1.0)));
    yard.add((Name::new("Nowhere"), Solid::default(), Transform::from_translation(Vec3::NAN)));
    yard.add((Name::new("Blind"), FollowCamera::new(yard.rover).with(|it| it.zoom = 0.0)));
    yard.spawn((Name::new("Orphan"), LooseBody::default()));
    yard.set(controls(|it| it.throttle = 1.0));
    let planets = ["Point", "Mist", "Hollow", "Floaty"];
    let things = ["Flimsy", "Dizzy", "Speck", "Wild", "Stump", "Nowhere", "Blind", "Orphan"];
    assert_named_once(&yard.errors(), &[&planets[..], &things].concat());
    assert!(yard.pose().translation.z < -4.0);
}
