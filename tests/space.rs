//! Streaming, mining, salvage and traffic.

use crate::support::screens::with_views;
use crate::support::{Game, probe_among, scene};
use bevy::prelude::*;
use farhaul_content::{Action, Id, Placement, Start};
use farhaul_core::{Body, Health, Hold, Hull, LARGEST_VIEW, LOOK_AHEAD, Landmark, Parked, Place, Rock, SimId, Trader};
use farhaul_math::{Bounds, Chunk, Position};
use farhaul_streaming::LoadedChunks;
use std::collections::{BTreeMap, BTreeSet};

impl Game {
    fn jump_to(&mut self, position: Position) {
        *self.ship::<Body>() = Body { position, ..default() };
        *self.ship::<Health>() = Health { shield: 1e6, hull: 1e6, calm: 0 };
        self.hold(&[], 1);
    }

    fn rocks(&mut self) -> BTreeMap<SimId, Position> {
        self.all::<(&SimId, &Body), With<Rock>>().into_iter().map(|(id, body)| (*id, body.position)).collect()
    }

    fn places_near_the_ship(&mut self) -> BTreeMap<String, Place> {
        let at = self.ship::<Body>().position;
        let near = self.all::<&Landmark, ()>().into_iter().filter(|place| place.gap(at) < 30_000.0);
        near.map(|place| (place.id.to_string(), Place::clone(place))).collect()
    }
}

#[test]
fn places_are_the_same_on_return_in_any_order_and_asteroids_are_not() {
    let stops = [Chunk::new(300, 7), Chunk::new(-4_000_000_000, 90), Chunk::new(0, -1)].map(Chunk::corner);
    let (mut game, mut other) = (Game::new(scene("start").with_seed(5)), Game::new(scene("start").with_seed(5)));
    let visit = |game: &mut Game, stop| {
        game.jump_to(stop);
        (game.places_near_the_ship(), game.rocks())
    };
    let first = stops.map(|stop| visit(&mut game, stop));
    for index in [1, 0, 2] {
        let (places, rocks) = visit(&mut game, stops[index]);
        assert!(!places.is_empty());
        assert_eq!(places, first[index].0);
        assert_eq!(places, visit(&mut other, stops[index]).0);
        assert!(
            !rocks.is_empty()
                && rocks.values().all(|rock| first[index].1.values().all(|old| (*old - *rock).length() > 0.5))
        );
    }
}

#[test]
fn hovering_on_a_border_reloads_nothing() {
    let mut game = Game::new(scene("start"));
    let mut cross = |x: f32| {
        game.jump_to(Position::default() + Vec2::new(x, 100.0));
        (game.get::<LoadedChunks>().iter().collect::<Vec<_>>(), game.rocks().into_keys().max())
    };
    let settled = [5.0, -5.0].map(&mut cross)[1].clone();
    assert!([5.0, -5.0, 5.0, -5.0].map(cross).iter().all(|now| *now == settled));
}

#[test]
fn no_rock_appears_in_view_or_in_a_ship() {
    let belt =
        Placement::Belt { tag: None, id: Id::new("ice_field"), at: (0.0, 0.0).into(), radius: 0.0, width: 400_000.0 };
    let mut game = Game::new(probe_among(vec![belt], (0.0, 0.0), 0.0, Vec2::ZERO));
    let (mut at, mut known) = (Position::default(), game.rocks());
    assert!(known.values().all(|rock| (*rock - at).length() > 250.0));
    let (view, mut appeared) = (Bounds::centred(Vec2::ZERO, LARGEST_VIEW / 2.0 + LOOK_AHEAD + 200.0), 0);
    for step in 0..150 {
        at += if step < 90 { Vec2::new(48.0, 30.0) } else { Vec2::new(-20.0, -120.0) };
        game.jump_to(at);
        for (id, rock) in game.rocks() {
            if known.insert(id, rock).is_none() {
                assert!(!view.overlaps(rock - at, 0.0));
                appeared += 1;
            }
        }
    }
    assert!(appeared > 300);
}

/// Kilobytes resident. Other tests share this process, so it is measured in one of its own.
#[cfg(target_os = "linux")]
fn resident_memory() -> usize {
    crate::support::memory::kilobytes("RssAnon:").unwrap()
}

#[test]
#[cfg(target_os = "linux")]
fn over_ten_thousand_chunks_entities_meshes_and_memory_level_off() {
    const ALONE: &str = "FARHAUL_TEST_ALONE";
    if std::env::var_os(ALONE).is_none() {
        let mut again = std::process::Command::new(std::env::current_exe().unwrap());
        let output = again.args(["over_ten_thousand_chunks", "--nocapture"]).env(ALONE, "1").output().unwrap();
        println!("{}", String::from_utf8_lossy(&output.stdout));
        return assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    }
    let mut game = with_views(scene("start"), 60.0);
    let mut peaks = [[0; 3]; 2];
    for chunk in 0..10_000 {
        game.jump_to(Chunk::new(chunk, 3).corner());
        let now =
            [game.world().entities().count_spawned() as usize, game.get::<Assets<Mesh>>().len(), resident_memory()];
        let peak = &mut peaks[usize::from(chunk >= 5_000)];
        *peak = [0, 1, 2].map(|figure| peak[figure].max(now[figure]));
    }
    println!("peak entities, meshes and kB, in the first half and the second: {peaks:?}");
    let [[entities, meshes, memory], later] = peaks;
    assert!(
        meshes > 5 && later[0] < entities * 3 / 2 && later[1] <= meshes + 4 && later[2] < memory + memory / 5,
        "{peaks:?}"
    );
}

#[test]
fn a_shot_rock_splits_and_its_ore_is_scooped() {
    let mut game = Game::new(scene("probe_void"));
    let rock = game.add_rock(Vec2::Y * 330.0, 70.0);
    game.hold(&[Action::Fire], 26);
    game.until(30, |game| game.world().get_entity(rock).is_err());
    assert_eq!(game.rocks().len(), 3);
    game.until(200, |game| game.get::<Hold>().count(&Id::new("iron")) == 1);
}

#[test]
fn a_derelict_is_salvaged_once() {
    let wreck = Placement::Derelict { name: None, tag: None, id: Id::new("hauler"), at: (0.0, 250.0).into() };
    let mut game = Game::new(probe_among(vec![wreck], (0.0, 0.0), 0.0, Vec2::ZERO));
    for _ in 0..2 {
        game.tap(Action::Interact);
        game.hold(&[], 300);
        assert_eq!(game.get::<Hold>().used(), 5);
    }
}

#[test]
fn traders_fly_between_places_under_the_law_and_dock() {
    let mut game =
        Game::new(scene("start").with_scene(|scene| scene.start = Start::Station { id: Id::new("tansy_bower") }));
    let mut calls = BTreeSet::new();
    for _ in 0..9000 {
        game.hold(&[], 1);
        for (id, hull, body, parked) in game.all::<(&SimId, &Hull, &Body, Option<&Parked>), With<Trader>>() {
            assert!(body.velocity.length() <= hull.flight.max_velocity * hull.flight.cruise_factor);
            calls.extend(parked.map(|Parked(place)| (*id, place.id.clone())));
        }
    }
    assert!(calls.len() >= 3 * 4, "{calls:?}");
    assert_eq!(game.ship::<Health>().calm, u32::MAX, "the parked ship was hit");
}
