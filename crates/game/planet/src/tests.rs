//! The rover's handling, without an app.

use crate::Rover;
use crate::rover::{BELLY_CLEARANCE, Surroundings};
use bevy::prelude::*;
use farhaul_content::{Action, Content, Id, Liquid, Planet, PlanetKind, Surface};
use farhaul_core::Intent;
use farhaul_math::Rand;
use farhaul_terrain::{Spherical, random_direction, tangent_toward};
use std::sync::{Arc, LazyLock};

static CONTENT: LazyLock<Content> = LazyLock::new(|| Content::load(&[]).unwrap());

pub(crate) struct Drive {
    pub surface: Surface,
    pub spec: Arc<farhaul_content::Rover>,
    pub rover: Rover,
    crates: u32,
    steps: u64,
}

impl Drive {
    fn on(planet: &Planet) -> Self {
        let (surface, spec) =
            (Surface::new(planet, &CONTENT), CONTENT.get(&CONTENT.tuning.defaults.rover).unwrap().clone());
        Self { rover: Rover::placed(&surface, &spec, surface.pad, Vec3::ONE), surface, spec, crates: 0, steps: 0 }
    }

    fn on_kind(kind: &str, seed: u64) -> Self {
        let id = Id::new(kind);
        Self::on(&Planet::generate(&id, CONTENT.get(&id).unwrap(), &mut Rand::chacha(seed)))
    }

    /// The probe planet: a bare sphere of 60 m at 9 m/s².
    fn on_the_ball() -> Self {
        let mut planet = Self::on_kind("temperate", 0).surface.planet;
        (planet.radius, planet.gravity, planet.relief, planet.kind, planet.scatter) = (60.0, 9.0, 0.0, None, false);
        Self::on(&planet)
    }

    pub fn on_generated_planets(count: u64) -> impl Iterator<Item = Self> {
        (0..count).zip(CONTENT.all::<PlanetKind>().cycle()).map(|(seed, (id, _))| Self::on_kind(id.as_str(), seed))
    }

    fn put(&mut self, point: Vec3, forward: Vec3) {
        self.rover = Rover::placed(&self.surface, &self.spec, point, forward);
    }

    pub fn step(&mut self, mut intent: Intent) {
        self.steps += 1;
        let mut geysers = self.surface.geysers.iter().enumerate();
        let on_geyser =
            geysers.any(|(index, &mouth)| crate::driving::is_thrown(self.rover.position, mouth, index, self.steps));
        let around =
            Surroundings { surface: &self.surface, spec: &self.spec, crates: self.crates, buildings: &[], on_geyser };
        self.rover.step(&mut intent, &around);
    }

    /// Holds actions for some seconds, and returns the speed at the end.
    pub fn hold(&mut self, actions: &[Action], seconds: f32) -> f32 {
        let mut intent = Intent::default();
        actions.iter().for_each(|&action| intent.press(action));
        intent.turn = intent.held.axis(Action::TurnLeft, Action::TurnRight);
        (0..(seconds * 60.0).round() as u32).for_each(|_| self.step(intent.clone()));
        self.rover.velocity.length()
    }

    fn height(&self) -> f32 {
        self.rover.position.length() - self.surface.terrain.radius_at(self.rover.position)
    }
}

pub(crate) fn random_intent(rand: &mut Rand) -> Intent {
    let mut intent = Intent::default();
    for (action, chance) in [(Action::Thrust, 0.8), (Action::Brake, 0.15), (Action::Boost, 0.3), (Action::Jump, 0.15)] {
        if rand.chance(chance) {
            intent.press(action);
        }
    }
    intent.turn = rand.randint(-1, 1).unwrap() as f32;
    intent
}

const STEP: f32 = 1.0 / 60.0;

#[test]
fn driving_straight_follows_a_great_circle_at_a_steady_speed_from_anywhere() {
    let (mut drive, mut rand) = (Drive::on_the_ball(), Rand::chacha(1));
    let meridians = [90.0, -90.0, 0.0]
        .map(|latitude| Spherical::from_degrees(latitude, 0.0))
        .map(|at| (at.to_cartesian(), at.along(0.0)));
    let anywhere: Vec<_> = (0..60).map(|_| (random_direction(&mut rand), random_direction(&mut rand))).collect();
    for (start, forward) in meridians.into_iter().chain(anywhere) {
        drive.put(start, forward);
        let (axis, mut slowest, mut fastest) = (start.cross(forward).normalize(), f32::MAX, 0f32);
        for step in 0..40 * 60 {
            let speed = drive.hold(&[Action::Thrust], STEP);
            assert!(drive.rover.position.dot(axis).abs() < 1.0 && drive.rover.grounded(), "from {start}");
            if step >= 10 * 60 {
                (slowest, fastest) = (slowest.min(speed), fastest.max(speed));
            }
        }
        assert!(slowest > 12.0 && fastest < 18.0 && fastest / slowest < 1.02, "{slowest} to {fastest} m/s");
    }
}

#[test]
fn a_fall_follows_the_inverse_square_law() {
    let mut drive = Drive::on_the_ball();
    drive.rover.position *= 2.0;
    let speed = drive.hold(&[], 5.0);
    // By conservation of energy, with GM = 9 × 60².
    let expected = (2.0 * 9.0 * 3600.0 * (1.0 / drive.rover.position.length() - 1.0 / 120.0)).sqrt();
    assert!(!drive.rover.grounded() && (speed / expected - 1.0).abs() < 0.01, "{speed}, not {expected}");
}

#[test]
fn it_lifts_off_only_above_orbital_speed_and_comes_down_on_its_wheels() {
    for (speed, lifts) in [(21.0, false), (29.0, true)] {
        let mut drive = Drive::on_the_ball();
        drive.rover.velocity = drive.rover.forward() * speed;
        drive.hold(&[], 1.5);
        assert_eq!(!drive.rover.grounded(), lifts, "at {speed} m/s");
        drive.hold(&[], 40.0);
        assert!(drive.rover.grounded() && drive.rover.up().dot(drive.rover.position.normalize()) > 0.99);
    }
}

#[test]
fn brake_reverse_boost_jump_and_cargo_each_tell() {
    use Action::*;
    let after = |crates, actions: &[Action], seconds| {
        let mut drive = Drive { crates, ..Drive::on_the_ball() };
        drive.hold(actions, seconds);
        drive
    };
    let speed = |drive: Drive| drive.rover.velocity.dot(drive.rover.forward());
    assert!(speed(after(12, &[Thrust], 0.5)) < 0.8 * speed(after(0, &[Thrust], 0.5)));
    assert!(speed(after(0, &[Thrust, Boost], 2.0)) > 1.3 * speed(after(0, &[Thrust], 2.0)));
    assert!(speed(after(0, &[Brake], 3.0)) < -5.0);
    assert!(after(0, &[Thrust], 5.0).hold(&[Brake], 0.5) < 0.5 * after(0, &[Thrust], 5.0).hold(&[], 0.5));
    let mut jumper = after(0, &[Jump], STEP);
    let facing = jumper.rover.forward();
    jumper.hold(&[TurnRight], 0.6);
    assert!(jumper.height() > 1.4 && jumper.rover.forward().angle_between(facing) > 0.3);
}

#[test]
fn it_parks_on_any_drivable_slope_without_creeping_or_shaking() {
    let mut rand = Rand::chacha(2);
    for mut drive in Drive::on_generated_planets(12) {
        drive.surface.geysers.clear();
        let terrain = &drive.surface.terrain;
        let reached = (0..terrain.vertices().len() as u32)
            .filter(|&vertex| drive.surface.can_reach(terrain.vertices()[vertex as usize]));
        let steepest = reached.max_by(|&a, &b| terrain.slope(a).total_cmp(&terrain.slope(b))).unwrap();
        drive.put(terrain.vertices()[steepest as usize], random_direction(&mut rand));
        let placed = drive.rover.position;
        drive.hold(&[], 1.0);
        let pose = drive.rover.pose();
        drive.hold(&[], 20.0);
        assert!(drive.rover.position == placed && drive.rover.up().abs_diff_eq(pose[2], 1e-5));
    }
}

#[test]
fn it_slips_round_a_tree_that_it_meets_head_on() {
    let (mut drive, mut tree) = (Drive::on_the_ball(), Drive::on_kind("temperate", 0).surface.props[0].clone());
    tree.position = Vec3::X * 60.0;
    drive.surface.props = vec![tree];
    for offset in [0.0, 0.05, -0.3] {
        drive.put(Vec3::new(60.0, -6.0, offset), Vec3::Y);
        drive.hold(&[Action::Thrust], 4.0);
        assert!(drive.rover.position.y > 3.0, "{offset} m off its middle: {}", drive.rover.position);
    }
}

#[test]
fn it_does_not_pass_through_a_prop() {
    let mut drive = Drive::on_kind("temperate", 3);
    for prop in drive.surface.props.clone().iter().filter(|prop| prop.radius() > 0.0).take(20) {
        let start = prop.position + prop.position.normalize().any_orthonormal_vector() * 7.0;
        drive.put(start, tangent_toward(start, prop.position));
        for _ in 0..120 {
            drive.hold(&[Action::Thrust], STEP);
            assert!(drive.rover.position.distance(prop.position) > prop.radius() + 0.5);
        }
    }
}

#[test]
fn water_slows_lava_burns_ice_slides_sand_bogs_and_geysers_launch() {
    let turning = [Action::Thrust, Action::TurnLeft];
    let flooded = |liquid: Option<Liquid>, softness| {
        let mut drive = Drive::on_the_ball();
        let kind = Arc::make_mut(&mut drive.surface.kind);
        (kind.softness, kind.sea) = (
            softness,
            CONTENT.all::<PlanetKind>().find_map(|(_, kind)| kind.sea.clone().filter(|sea| Some(sea.liquid) == liquid)),
        );
        // With no relief, this floods the whole ball.
        drive.surface.terrain =
            farhaul_terrain::Terrain::new(0, 60.0, 0.0, &farhaul_terrain::Landform { sea: 1.0, ..default() });
        drive.hold(&[Action::Thrust], 3.5);
        drive.hold(&turning, 1.5);
        drive.rover
    };
    let dry = flooded(None, 0.0);
    assert!(flooded(Some(Liquid::Water), 0.0).velocity.length() < 0.6 * dry.velocity.length());
    assert!(flooded(Some(Liquid::Lava), 0.0).heat >= 1.0 && dry.heat == 0.0);
    assert!(flooded(Some(Liquid::Ice), 0.0).slip.abs() > dry.slip.abs() + 5.0);
    assert!(flooded(None, 1.0).velocity.length() < 0.8 * dry.velocity.length());

    let mut drive = Drive::on_kind("volcanic", 1);
    drive.put(drive.surface.geysers[0], Vec3::ONE);
    drive.hold(&[], 1.2);
    assert!(drive.height() > 6.0);
}

#[test]
fn five_minutes_of_random_input_on_a_hundred_planets_breaks_nothing() {
    let mut rand = Rand::chacha(3);
    for mut drive in Drive::on_generated_planets(100) {
        let (planet, mut aloft) = (drive.surface.planet.clone(), 0);
        assert!((40.0..=200.0).contains(&planet.radius) && planet.relief >= 0.05 * planet.radius);
        assert!(
            drive.surface.sites.len() >= 5
                && drive.surface.sites.iter().all(|site| drive.surface.can_reach(site.position))
        );
        for intent in (0..5 * 60 * 2).flat_map(|_| vec![random_intent(&mut rand); 30]) {
            drive.step(intent);
            aloft = if drive.rover.grounded() { 0 } else { aloft + 1 };
            assert!(drive.rover.pose().iter().all(|part| part.is_finite()) && drive.rover.velocity.is_finite());
            assert!(drive.height() > -BELLY_CLEARANCE - 0.01, "it fell through {planet:?}");
            assert!(drive.height() < 1.5 * planet.radius && aloft < 60 * 60, "it escaped {planet:?}");
            assert!(drive.rover.up().dot(drive.rover.position) > 0.0);
        }
    }
}
