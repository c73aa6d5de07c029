//! Things that fall, stack, roll and ride.

use crate::support::{Play, RATES};
use crate::yard::{Yard, hills};
use bevy::prelude::*;
use farhaul_globe::{Globe, Lashed, LooseBody, Motion, Shape, Vehicle};

#[test]
fn a_fall_follows_the_inverse_square_law() {
    let mut yard = Yard::on(Globe::default());
    let stone = yard.add((LooseBody::default(), yard.globe.above(Vec3::X, 60.0)));
    yard.set(yard.globe.above(Vec3::Y, 60.0));
    yard.play(5.0);
    for body in [stone, yard.rover] {
        // By conservation of energy, with GM = 9 × 60².
        let expected = (2.0 * 9.0 * 3600.0 * (1.0 / yard.at(body).length() - 1.0 / 120.0)).sqrt();
        assert!((yard.get::<Motion>(body).linear.length() / expected - 1.0).abs() < 0.01);
    }
}

#[test]
fn boxes_stack_on_any_side_of_the_planet_and_stay() {
    for (hertz, up) in RATES.into_iter().zip([Vec3::NEG_Y, Vec3::new(1.0, 0.2, -3.0)]) {
        let mut yard = Yard::new(hertz, Globe::default(), Vehicle::default());
        let stack = [0.6, 1.7, 2.8, 3.9].map(|height| yard.add((LooseBody::default(), yard.globe.above(up, height))));
        yard.play(10.0);
        for (body, level) in stack.into_iter().zip([0.5, 1.5, 2.5, 3.5]) {
            assert!((yard.height(body) - level).abs() < 0.06, "{} m up, not {level}", yard.height(body));
            assert_eq!(*yard.get::<Motion>(body), default());
        }
    }
}

#[test]
fn a_ball_rolls_down_a_hill_that_a_box_stays_on() {
    let mut yard = Yard::on(hills(0.4));
    let slope = [-1.0, 1.0].map(|side| yard.globe.above(Vec3::new(-0.1, -1.0, 0.03 * side), 0.7));
    let ball = yard.add((LooseBody::new(Shape::Ball(0.5), 10.0), slope[0]));
    let cube = yard.add((LooseBody::default(), slope[1]));
    yard.play(5.0);
    assert!(yard.at(ball).length() < slope[0].translation.length() - 1.5);
    assert!(yard.at(cube).distance(slope[1].translation) < 1.0);
}

#[test]
fn nothing_ends_a_tick_under_the_ground() {
    let mut yard = Yard::on(hills(0.5));
    let shapes =
        [Shape::Ball(0.1), Shape::Cuboid(Vec3::new(2.0, 0.1, 1.0)), Shape::Cylinder { radius: 0.3, height: 1.0 }];
    let mut bodies = vec![yard.rover, yard.add(LooseBody::default())];
    for (shape, up) in shapes.into_iter().zip([Vec3::X, Vec3::NEG_Y, Vec3::Z]) {
        bodies.push(yard.add((LooseBody::new(shape, 5.0), yard.globe.above(up, 9.0), Motion::new(up * -300.0, up))));
    }
    yard.set((yard.globe.above(Vec3::NEG_X, 9.0), Motion::new(Vec3::X * 300.0, Vec3::ONE)));
    for _ in 0..300 {
        yard.update();
        assert!(bodies.iter().all(|&body| yard.height(body) > 0.0));
    }
}

#[test]
fn a_trayful_rides_safely_and_a_tall_stack_falls_in_a_hard_turn() {
    let after_a_slalom = |count| {
        let mut yard = Yard::on(Globe::default());
        let crates = yard.load(count);
        yard.drive(0.0, 0.0, 1.0);
        let slow = yard.drive(0.3, 0.0, 3.0);
        assert!(slow > 4.0 && yard.aboard(&crates) >= 6);
        for steer in [0.0, 0.5, -0.5, 0.5] {
            yard.drive(0.7, steer, 2.0);
        }
        yard.aboard(&crates)
    };
    assert_eq!(after_a_slalom(6), 6);
    assert!(after_a_slalom(18) < 18);
}

#[test]
fn a_load_slows_it_and_it_shoves_what_is_in_the_way() {
    let speed_with = |count| {
        let mut yard = Yard::on(Globe::default());
        yard.load(count);
        yard.drive(0.0, 0.0, 1.0);
        yard.drive(1.0, 0.0, 0.6)
    };
    assert!(speed_with(6) < 0.92 * speed_with(0));

    let mut yard = Yard::on(Globe::default());
    let start = yard.globe.above(Vec3::new(0.0, 60.0, -8.0), 0.5);
    let obstacle = yard.add((LooseBody::default(), start));
    assert!(yard.drive(1.0, 0.0, 3.0) > 10.0 && yard.at(obstacle).distance(start.translation) > 5.0);
}

#[test]
fn what_is_lashed_stays_through_any_turn_and_falls_when_it_is_let_go() {
    let mut yard = Yard::on(Globe::default());
    let place = Transform::from_xyz(0.0, 2.0, 0.0);
    let load = (LooseBody::default(), yard.pose() * place, Lashed::new(yard.rover, place));
    let load = yard.add(load);
    for steer in [0.0, 0.5, -0.5] {
        yard.drive(0.7, steer, 2.0);
        assert!(yard.at(load).distance((yard.pose() * place).translation) < 0.1);
    }
    yard.world_mut().entity_mut(load).remove::<Lashed>();
    yard.drive(1.0, 1.0, 4.0);
    assert_eq!(yard.aboard(&[load]), 0);
}
