//! How a vehicle handles.

use crate::support::{Play, RATES};
use crate::yard::{Yard, controls, hills};
use bevy::prelude::*;
use farhaul_globe::{FollowCamera, Globe, Motion, Post, Shape, Solid, Vehicle};
use farhaul_math::{Rand, TAU};
use farhaul_terrain::random_direction;

fn random_controls(rand: &mut Rand) -> impl Bundle + use<> {
    controls(|it| {
        it.throttle = if rand.chance(0.85) { 1.0 } else { -1.0 };
        it.steer = rand.randint(-1, 1).unwrap() as f32;
        (it.boost, it.jump) = (rand.chance(0.3), rand.chance(0.15));
    })
}

#[test]
fn straight_on_is_a_great_circle_at_a_steady_speed_from_anywhere() {
    let mut rand = Rand::chacha(1);
    let anywhere: Vec<_> = (0..5).map(|_| (random_direction(&mut rand), random_direction(&mut rand))).collect();
    let starts = [(Vec3::Z, Vec3::X), (Vec3::NEG_Y, Vec3::Z), (Vec3::X, Vec3::Y)].into_iter().chain(anywhere);
    for ((start, forward), hertz) in starts.zip(RATES.into_iter().cycle()) {
        let mut yard = Yard::new(hertz, Globe::default(), Vehicle::default());
        yard.put(start, forward);
        yard.drive(1.0, 0.0, 10.0);
        for _ in 0..300 {
            let speed = yard.drive(1.0, 0.0, 0.1);
            let off = yard.pose().translation.dot(start.cross(forward).normalize());
            assert!(off.abs() < 1.0 && yard.state().is_grounded(), "{off} m off, from {start}");
            assert!((speed - 15.0).abs() < 0.15, "{speed} m/s");
        }
    }
}

#[test]
fn its_figures_come_true_at_any_rate_and_size() {
    let toy = Vehicle::default().with(|it| {
        (it.wheelbase, it.track, it.wheel_radius, it.suspension, it.mass) = (0.5, 0.5, 0.1, 0.15, 50.0);
        (it.top_speed, it.acceleration, it.steering) = (10.0, 8.0, 0.2);
    });
    let giant = Vehicle::default().with(|it| (it.wheelbase, it.track, it.wheel_radius, it.mass) = (8.0, 6.0, 2.0, 1e5));
    let cases =
        [(60.0, default()), (64.0, default()), (20.0, default()), (240.0, default()), (60.0, toy), (64.0, giant)];
    for (hertz, vehicle) in cases {
        let mut yard = Yard::new(hertz, Globe::default(), vehicle);
        let is_near = |what: &str, measured: f32, stated: f32| {
            assert!(
                (measured / stated - 1.0).abs() < 0.1,
                "{what} is {measured}, not {stated}, at {hertz}: {vehicle:?}"
            );
        };
        is_near("acceleration", yard.drive(1.0, 0.0, 0.25) / 0.25, vehicle.acceleration);
        let top = yard.drive(1.0, 0.0, 8.0);
        is_near("top speed", top, vehicle.top_speed);
        is_near("braking", (top - yard.drive(-1.0, 0.0, 0.25)) / 0.25, vehicle.braking);
        is_near("reverse speed", yard.drive(-1.0, 0.0, 5.0), vehicle.reverse_speed);

        yard.drive(4.0 / vehicle.top_speed, 1.0, 4.0);
        let before = yard.pose().forward();
        yard.play(0.5);
        let turned = before.angle_between(*yard.pose().forward()) / TAU;
        assert!(before.cross(*yard.pose().forward()).dot(yard.pose().translation) < 0.0, "it turned left");
        is_near("steering", turned / 0.5, vehicle.steering * 0.97);

        yard.drive(0.0, 0.0, 4.0);
        let (rest, mut highest) = (yard.height(yard.rover), 0f32);
        yard.set(controls(|it| it.jump = true));
        for _ in 0..yard.ticks_in(2.0) {
            yard.update();
            highest = highest.max(yard.height(yard.rover) - rest);
        }
        is_near("jump", (2.0 * 9.0 * highest).sqrt(), vehicle.jump);
    }
}

#[test]
fn it_lifts_off_only_above_orbital_speed_and_comes_down_on_its_wheels() {
    for (speed, lifts) in [(21.0, false), (29.0, true), (500.0, true)] {
        let mut yard = Yard::on(Globe::default());
        yard.set(Motion::new(Vec3::NEG_Z * speed, Vec3::ZERO));
        yard.play(1.5);
        assert_eq!(!yard.state().is_grounded(), lifts, "at {speed} m/s");
        yard.play(40.0);
        assert!(yard.state().is_grounded() && yard.uprightness() > 0.99);
    }
}

#[test]
fn its_springs_give_and_it_leans_out_of_a_bend() {
    let mut yard = Yard::on(Globe::default());
    yard.drive(1.0, 0.0, 4.0);
    yard.drive(1.0, 1.0, 1.5);
    let [front_right, front_left, ..] = yard.state().wheels;
    assert!(front_left.hub.y > front_right.hub.y + 0.02 && front_right.touches && yard.uprightness() > 0.98);
}

#[test]
fn on_its_side_or_roof_it_rights_itself_within_three_seconds() {
    for gravity in [0.5, 9.0, 30.0] {
        for (axis, degrees) in [(Vec3::Z, 90.0), (Vec3::Z, 180.0), (Vec3::X, 120.0), (Vec3::ONE.normalize(), 170f32)] {
            let mut yard = Yard::on(hills(0.3).with_gravity(gravity));
            let fallen =
                yard.globe.above(Vec3::Y, 0.4).with_rotation(Quat::from_axis_angle(axis, degrees.to_radians()));
            yard.set(fallen);
            yard.play(0.5);
            assert!(yard.state().tipped_time > 0.0 || yard.state().is_grounded(), "{degrees}° under {gravity}");
            yard.play(2.5);
            assert!(yard.uprightness() > 0.85, "{} after {degrees}° under {gravity}", yard.uprightness());
        }
    }
}

#[test]
fn parked_on_a_slope_it_and_its_load_keep_still() {
    let mut rand = Rand::chacha(2);
    for (gravity, hertz) in [(9.0, 60.0), (9.0, 64.0), (2.0, 60.0), (25.0, 60.0)] {
        let mut yard = Yard::new(hertz, hills(0.55).with_gravity(gravity), Vehicle::default());
        yard.put(Vec3::new(-0.1, 1.0, 0.0), random_direction(&mut rand));
        assert!(yard.uprightness() < 0.92, "it is not on a slope");
        let mut bodies = yard.load(6);
        yard.drive(0.3, 0.0, 0.3);
        yard.drive(0.0, 0.0, 4.0);
        assert_eq!(yard.aboard(&bodies), 6);
        bodies.push(yard.rover);
        let before: Vec<_> = bodies.iter().map(|&body| yard.at(body)).collect();
        yard.play(30.0);
        let crept = bodies.iter().zip(before).map(|(&body, was)| yard.at(body).distance(was)).fold(0.0, f32::max);
        assert!(crept < 0.01, "{crept} m under {gravity}");
        assert!(yard.drive(1.0, 0.0, 2.0) > 3.0, "it cannot drive off under {gravity}");
    }
}

#[test]
fn it_slips_round_a_tree_and_stops_at_a_hut_until_that_is_gone() {
    for offset in [0.0, 0.05, -0.3] {
        let mut yard = Yard::on(Globe::default());
        yard.add((Post::new(0.6), yard.globe.above(Vec3::new(offset, 60.0, -6.0), 0.0)));
        yard.drive(1.0, 0.0, 4.0);
        assert!(yard.pose().translation.z < -9.0, "{offset} m off its middle");
    }
    let mut yard = Yard::on(Globe::default());
    let hut = yard.add((Post::stopping(3.0), yard.globe.above(Vec3::new(0.0, 60.0, -20.0), 0.0)));
    yard.drive(1.0, 0.0, 5.0);
    assert!((4.0..4.5).contains(&yard.pose().translation.distance(yard.at(hut))) && yard.uprightness() > 0.99);
    yard.world_mut().entity_mut(hut).remove::<Post>();
    assert!(yard.drive(1.0, 0.0, 2.0) > 10.0);
}

#[test]
fn it_climbs_a_ramp_stops_at_a_wall_and_falls_when_its_bridge_goes() {
    let mut yard = Yard::on(Globe::default());
    let slab = Solid::new(Shape::Cuboid(Vec3::new(6.0, 0.4, 16.0)));
    let ramp = yard.add((slab, Transform::from_xyz(0.0, 60.6, -12.0).with_rotation(Quat::from_rotation_x(0.15))));
    yard.drive(0.3, 0.0, 3.5);
    yard.drive(0.0, 0.0, 3.0);
    assert!(yard.height(yard.rover) > 2.0 && yard.state().is_grounded(), "{}", yard.height(yard.rover));
    yard.world_mut().despawn(ramp);
    yard.play(3.0);
    assert!(yard.height(yard.rover) < 0.6);

    yard.put(Vec3::Y, Vec3::Z);
    yard.add((Solid::new(Shape::Cuboid(Vec3::new(20.0, 10.0, 2.0))), Transform::from_xyz(0.0, 60.0, 12.0)));
    yard.drive(1.0, 0.0, 5.0);
    assert!(yard.pose().translation.z < 10.0);
}

#[test]
fn two_that_meet_head_on_stop_each_other() {
    let mut yard = Yard::on(Globe::default());
    let start = Vehicle::default().stand(&yard.globe, Vec3::new(0.0, 52.0, -30.0), Vec3::Z);
    let other = yard.add((Vehicle::default(), start, controls(|it| it.throttle = 1.0)));
    yard.drive(1.0, 0.0, 3.0);
    assert!((2.0..6.0).contains(&(yard.pose().translation.z - yard.at(other).z)));
}

#[test]
fn under_random_input_it_stays_on_its_planet_and_the_camera_is_calm() {
    let mut rand = Rand::chacha(3);
    let worlds = [(20.0, 0.5), (20.0, 30.0), (60.0, 9.0), (400.0, 0.5), (400.0, 30.0)];
    for (radius, gravity) in worlds {
        let globe = Globe::new(radius, |at| 2.5 * ops::sin(radius / 6.0 * at.x) * ops::cos(radius / 7.0 * at.z));
        let mut yard = Yard::on(globe.with_gravity(gravity));
        let camera = yard.add(FollowCamera::new(yard.rover));
        yard.update();
        for tick in 0..3600 {
            if tick % 40 == 0 {
                yard.set(random_controls(&mut rand));
            }
            let before: Transform = *yard.get(camera);
            yard.update();
            let (now, place): (&Transform, _) = (yard.get(camera), format!("on {radius} m under {gravity}"));
            assert!((0.0..1.6 * radius).contains(&yard.height(yard.rover)), "{place}");
            assert!(yard.state().tipped_time < 3.0, "{place}");
            assert!(yard.height(camera) > 1.0 && now.up().dot(now.translation.normalize()) > 0.2, "it flipped {place}");
            assert!(now.rotation.angle_between(before.rotation) < 0.06, "it shook {place}");
        }
    }
}
