//! Rivers, ridges, weather and the winch.

use super::{ball, on};
use crate::support::modded::content_of;
use crate::support::{CONTENT, Game, scene, short_or_long};
use farhaul_content::Action::{Thrust, Winch};
use farhaul_content::{Planet, PlanetKind};
use farhaul_core::Order;
use farhaul_math::Rand;
use farhaul_planet::{Landed, Reshape};
use farhaul_terrain::Spherical;

/// Right round the planet through both poles, between the pad and the hut.
const MERIDIAN: &str = "through: [(latitude: 0, longitude: 45), (latitude: 60, longitude: 45), (latitude: 60, longitude: -135),
    (latitude: 0, longitude: -135), (latitude: -60, longitude: -135), (latitude: -60, longitude: 45), (latitude: 0, longitude: 45)]";

fn divided(barrier: &str, crossing: &str, planet: &str, scene: &str) -> Game {
    let crossings = if crossing.is_empty() {
        String::new()
    } else {
        format!("(kind: {crossing}, at: (latitude: 0, longitude: 43))")
    };
    on(
        &ball(&format!("{planet} landscape: (bumps: 0, {barrier}: [({MERIDIAN})], crossings: [{crossings}])")),
        scene,
        &[],
    )
}

fn longitude(game: &mut Game) -> f32 {
    Spherical::from_cartesian(game.rover().position).longitude()
}

/// Holds thrust while it is slower than this, for some seconds or until it is across.
fn crosses_at(game: &mut Game, pace: f32, seconds: u32) -> bool {
    (0..seconds * 60).any(|_| {
        let actions: &[_] = if game.rover().velocity.length() < pace { &[Thrust] } else { &[] };
        game.hold(actions, 1);
        longitude(game) > 62.0
    })
}

#[test]
fn a_river_and_a_ridge_stop_a_rover_that_the_winch_or_the_right_build_gets_over() {
    for (barrier, rover) in [("rivers", "otter"), ("ridges", "goat")] {
        let mut game = divided(barrier, "", "", "");
        assert!(!crosses_at(&mut game, 4.0, 18), "{barrier}");
        let winched = (0..4).any(|_| {
            game.hold(&[Winch], 360);
            crosses_at(&mut game, 4.0, 3)
        });
        assert!(winched, "{barrier}, at {}", longitude(&mut game));
        let mut game = divided(barrier, "", "", &format!("rover: {rover:?}"));
        if rover == "otter" {
            game = on(
                &ball(&format!("landscape: (bumps: 0, rivers: [(banks: 0, {MERIDIAN})])")),
                r#"rover: "otter", loaded: {"tea": 2}"#,
                &[],
            );
        }
        assert!(crosses_at(&mut game, 4.0, 40) && game.condition("tea") > 0.99, "{rover}, at {}", longitude(&mut game));
    }
}

#[test]
fn deep_water_floods_the_rover_and_the_load_floats() {
    let mut game = divided("rivers", "", "", r#"loaded: {"tea": 3}"#);
    crosses_at(&mut game, 4.0, 14);
    game.until(20 * 60, |game| game.was_told("flooded"));
    game.hold(&[], 600);
    assert_eq!(game.load(), (0, 3));
    assert!(game.crate_positions().iter().all(|at| at.length() > 59.7), "{:?}", game.crate_positions());
}

#[test]
fn every_way_across_can_be_driven_and_a_ford_is_dry_only_slowly() {
    for (barrier, way) in [
        ("rivers", "Bridge"),
        ("rivers", "Plank"),
        ("rivers", "Ford"),
        ("rivers", "Ramp"),
        ("ridges", "Pass"),
        ("ridges", "Ledge"),
    ] {
        let mut game = divided(barrier, way, "", r#"loaded: {"tea": 4}"#);
        assert!(game.be_driven(Order::DriveTo("hut".into())) && game.steps() < 45 * 60, "{way} took {}", game.steps());
        assert_eq!((game.load(), game.condition("tea") > 0.99), ((4, 0), true), "{way}");
    }
    let mut game = divided("rivers", "Ford", "", r#"loaded: {"tea": 4}"#);
    assert!(crosses_at(&mut game, 15.0, 10) && game.condition("tea") < 0.98, "{}", game.condition("tea"));
}

#[test]
fn a_tide_is_announced_and_floods_the_ford() {
    let is_flooded_after = |seconds: u64| {
        let mut game = divided("rivers", "Ford", r#"kind: "ocean","#, r#"loaded: {"tea": 4}"#);
        game.hold(&[], seconds * 60);
        assert_eq!(game.was_told("The tide is turning"), seconds > 16);
        crosses_at(&mut game, 3.5, 20);
        game.condition("tea") < 0.95
    };
    assert_eq!([0, 20].map(is_flooded_after), [false, true]);
}

#[test]
fn fences_give_way_and_two_trees_cannot_pin_the_rover() {
    let tree = |latitude: f32| format!(r#"(model: "pine", at: (latitude: {latitude}, longitude: 30))"#);
    let fence = "(through: [(latitude: -9, longitude: 50), (latitude: 9, longitude: 50)])";
    let mut game = on(
        &ball(&format!("landscape: (bumps: 0, props: [{}, {}], fences: [{fence}])", tree(-1.1), tree(1.1))),
        "",
        &[],
    );
    assert!(crosses_at(&mut game, 6.0, 20), "it stopped at {}", longitude(&mut game));
}

#[test]
fn check_warns_of_a_site_with_no_way() {
    let planet = ball(&format!("landscape: (rivers: [({MERIDIAN})])"));
    let warnings =
        Vec::from_iter(content_of(&[("planets/ball.ron", &planet)]).warnings().iter().map(ToString::to_string));
    assert!(
        warnings.len() == 1 && warnings[0].contains("there is no way from the pad to the site `hut`"),
        "{warnings:?}"
    );
}

/// The sites that the careful driver fails to reach, going each time to the nearest that is left.
fn unreached(planet: Planet) -> Vec<String> {
    let (mut game, name) = (Game::new(scene("probe_ball")), format!("{} {}", planet.name, planet.seed));
    game.world().write_message(Reshape(planet));
    game.hold(&[], 2);
    let (mut sites, mut missed) = (game.get::<Landed>().surface().sites.clone(), Vec::new());
    // Using a race would start it, so that comes last.
    let mut next = |at: bevy::math::Vec3| {
        sites.sort_by_key(|site| std::cmp::Reverse((!site.gates.is_empty(), site.position.distance(at) as u32)));
        sites.pop()
    };
    while let Some(site) = next(game.rover().position) {
        game.order(Order::Leave);
        if !game.be_driven(Order::DriveTo(site.id.clone())) || game.rover().position.distance(site.position) > 9.0 {
            missed.push(format!("{} on {name}, from {}", site.id, game.rover().position));
        }
    }
    missed
}

#[test]
fn the_careful_driver_reaches_every_site_on_the_storys_planets() {
    let planets = CONTENT.all::<Planet>().filter(|(_, planet)| planet.landscape.is_some());
    assert_eq!(planets.clone().count(), 10);
    assert_eq!(Vec::from_iter(planets.flat_map(|(_, planet)| unreached(Planet::clone(planet)))), [""; 0]);
}

#[test]
fn the_careful_driver_reaches_every_site_on_generated_planets() {
    let kinds = (0..short_or_long(12, 200)).zip(CONTENT.all::<PlanetKind>().cycle());
    let planets = kinds.map(|(seed, (id, kind))| Planet::generate(id, kind, &mut Rand::chacha(1000 + seed)));
    assert_eq!(Vec::from_iter(planets.flat_map(unreached)), [""; 0]);
}

#[test]
fn a_bridge_is_no_way_down_into_a_gorge() {
    let landscape = format!(
        "rivers: [(dry: true, banks: 5, {MERIDIAN})], crossings: [(kind: Bridge, at: (latitude: 0, longitude: 43))]"
    );
    let game = on(&ball(&format!("landscape: ({landscape})")), "", &[]);
    let can_reach = |(latitude, longitude)| {
        game.get::<Landed>().surface().can_reach(Spherical::from_degrees(latitude, longitude).to_cartesian())
    };
    assert_eq!([(0.0, 90.0), (20.0, 45.0)].map(can_reach), [true, false]);
}
