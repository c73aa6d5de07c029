//! Walking, people and talk.

use crate::support::program::Scratch;
use crate::support::{Game, scene};
use bevy::prelude::*;
use farhaul_content::Action::{Autopilot, Down, Interact, Left, Right, Run, Up};
use farhaul_content::{Content, Id, Purpose, Start};
use farhaul_core::{Avatar, Chart, Conversation, CorePlugin, Counter, Objective, Order, Parked, SimId, Traded, Trader};
use farhaul_station::{Interior, SpawnCrowd, Walker};

impl Game {
    /// Clicks on someone, and waits until they are talking or serving.
    #[track_caller]
    fn talk_to(&mut self, is_the_one: impl Fn(&farhaul_content::Person) -> bool) {
        let at = self.get::<Interior>().station().people.iter().find(|person| is_the_one(person)).unwrap().at;
        self.order(Order::WalkTo(at));
        self.until(700, |game| game.get::<Conversation>().0.is_some() || game.get::<Counter>().0.is_some());
    }
    fn walker(&mut self) -> Vec2 {
        self.all::<&Walker, With<Avatar>>()[0].position
    }

    fn others(&mut self) -> Vec<Vec2> {
        let mut others = self.all::<(&farhaul_core::SimId, &Walker), Without<Avatar>>();
        others.sort_by_key(|(id, _)| **id);
        others.iter().map(|(_, walker)| walker.position).collect()
    }

    fn words(&self) -> &str {
        &self.get::<Conversation>().0.as_ref().unwrap().text
    }
}

fn at_harbor_ring() -> Game {
    Game::new(scene("start").with_scene(|scene| scene.start = Start::Station { id: Id::new("harbor_ring") }))
}

#[test]
fn the_autopilot_key_walks_to_whoever_has_the_marker_and_otherwise_to_the_ship() {
    let mut game = at_harbor_ring();
    game.hold(&[], 10);
    game.tap(Autopilot);
    game.until(700, |game| game.get::<Conversation>().0.is_some());
    assert!(game.words().starts_with("You're the courier?"));

    let mut game = Game::new(scene("harbor_ring"));
    let entrance = game.walker();
    game.hold(&[Right], 100);
    assert!(game.walker().distance(entrance) > 100.0);
    game.tap(Autopilot);
    game.until(200, |game| game.walker() == entrance);
}

#[test]
fn keys_walk_and_run_and_diagonals_are_no_faster() {
    for (keys, distance) in [(&[Right][..], 25.0), (&[Right, Up], 25.0), (&[Down, Run], 44.0), (&[Left, Right], 0.0)] {
        let mut game = Game::new(scene("probe_cross"));
        game.hold(keys, 10);
        game.hold(&[], 5);
        assert!((game.walker().distance(Vec2::new(60.0, 150.0)) - distance).abs() < 1e-3, "{keys:?}");
    }
    let mut game = Game::new(scene("probe_cross"));
    game.hold(&[Right], 200);
    assert_eq!(game.walker(), Vec2::new(177.5, 150.0), "a footprint's edge blocks");
}

#[test]
fn a_click_on_a_wall_goes_to_the_nearest_reachable_point() {
    let mut game = Game::new(scene("probe_cross"));
    game.order(Order::WalkTo(Vec2::new(800.0, 400.0)));
    game.hold(&[], 500);
    assert!(game.walker().distance(Vec2::new(700.0, 400.0)) < 1.0);
}

#[test]
fn a_station_with_no_rooms_is_its_whole_size() {
    let scratch = Scratch::with_mod(&[
        ("stations/box.ron", r#"(name: "Box", size: (200, 100), entrance: (9, 9))"#),
        ("scenes/box.ron", r#"(ship: "courier", start: Station(id: "box"), places: [Station(id: "box", at: (0, 0))])"#),
    ]);
    let mut game = Game::new(CorePlugin::new(Content::load(std::slice::from_ref(&scratch.0)).unwrap(), "box").unwrap());
    game.hold(&[Right, Up], 200);
    assert!(game.walker().distance(Vec2::new(200.0, 100.0)) < 2.5);
}

#[test]
fn a_wanderer_strolls_slowly_and_not_far_at_a_time() {
    let mut game = Game::new(scene("probe_cross"));
    let (mut before, mut walked) = (game.others()[0], 0.0);
    for _ in 0..3600 {
        game.hold(&[], 1);
        let moved = std::mem::replace(&mut before, game.others()[0]).distance(before);
        assert!(moved <= 0.501);
        walked += moved;
    }
    // About 30 targets, each within 40 units.
    assert!((400.0..1300.0).contains(&walked), "{walked}");
}

#[test]
fn a_crowd_stays_on_the_floor_keeps_moving_and_lets_the_player_through() {
    let mut game = Game::new(scene("probe_cross"));
    game.world().write_message(SpawnCrowd(120));
    game.order(Order::WalkTo(Vec2::new(-50.0, 150.0)));
    let (mut before, mut still) = (game.others(), vec![0; 121]);
    for _ in 0..2400 {
        game.hold(&[], 1);
        for (index, now) in game.others().into_iter().enumerate().skip(1) {
            assert!(game.get::<Interior>().map().floor().is_clear(before[index], now));
            still[index] += 1;
            if now.distance(before[index]) > 1.45 {
                still[index] = 0;
            }
            assert!(still[index] < 900, "someone is stuck at {now}");
            before[index] = now;
        }
    }
    game.hold(&[Down], 60);
    game.hold(&[Right], 120);
    assert!(game.walker().x > 299.0);
}

#[test]
fn someone_standing_in_the_way_steps_aside_and_goes_back() {
    let mut game = Game::new(scene("harbor_ring"));
    let post = Vec2::new(440.0, 145.0);
    let keeper = |game: &mut Game| game.others()[0];
    assert_eq!(keeper(&mut game), post);
    game.order(Order::WalkTo(Vec2::new(380.0, 150.0)));
    game.hold(&[], 500);
    game.hold(&[Right], 24);
    game.hold(&[], 40);
    assert!(keeper(&mut game).distance(game.walker()) > 20.0);
    game.hold(&[Left], 40);
    game.until(400, |game| keeper(game).distance(post) < 7.0);
}

#[test]
fn a_trader_who_docks_walks_to_the_market_and_cantina_and_leaves() {
    let mut game = at_harbor_ring();
    let residents = game.others().len();
    game.until(20_000, |game| game.others().len() > residents);
    let pilot = *game.all::<(&SimId, Entity), With<Walker>>().iter().max().map(|(_, entity)| entity).unwrap();
    let ship = game.all::<(Entity, &Trader), ()>().into_iter().find(|(_, trader)| trader.visit.ashore).unwrap().0;
    let (ship_id, mut rooms, mut trades) = (*game.world().get::<SimId>(ship).unwrap(), Vec::new(), Vec::new());
    let mut reader = game.get::<Messages<Traded>>().get_cursor_current();
    game.until(5_000, |game| {
        let at = game.world().get::<Walker>(pilot).map(|walker| walker.position);
        let room = game
            .get::<Interior>()
            .station()
            .rooms
            .iter()
            .rev()
            .find(|room| at.is_some_and(|at| room.shape.polygon().contains(at)));
        rooms.extend(
            room.map(|room| room.purpose).filter(|purpose| !matches!(purpose, Purpose::Hall | Purpose::Passage)),
        );
        trades.extend(reader.read(game.get()).filter(|trade| trade.trader == ship_id).map(|_| rooms.last().copied()));
        game.world().get::<Parked>(ship).is_none()
    });
    rooms.dedup();
    assert_eq!(rooms, [Purpose::Dock, Purpose::Market, Purpose::Cantina, Purpose::Dock]);
    assert!(trades == [Some(Purpose::Market)] && game.world().get_entity(pilot).is_err());
}

#[test]
fn a_rumour_names_a_real_place_and_marks_it_on_the_map() {
    let mut game = at_harbor_ring();
    game.talk_to(|person| person.service == Some(Purpose::Cantina));
    for _ in 0..5 {
        let known = game.get::<Chart>().places().count();
        game.tap(Interact);
        let marked = game.get::<Chart>().places().nth(known).unwrap().clone();
        assert!(game.words().contains(&marked.name) && game.place(marked.id.as_str()) == marked);
    }
}

#[test]
fn a_delivery_is_made_on_greeting_a_keeper_and_counts_once() {
    let stage = |id| format!(r#"(id: "{id}", text: "Go", place: "harbor_ring", keeper: Cantina, until: Used)"#);
    let mission = format!(r#"(title: "Tea", stages: [{}, {}])"#, stage("first"), stage("second"));
    let scratch = Scratch::with_mod(&[("missions/tea.ron", &mission)]);
    let content = Content::load(std::slice::from_ref(&scratch.0)).unwrap();
    let mut game = Game::new(CorePlugin::new(content, "harbor_ring").unwrap());
    game.cause([farhaul_content::Effect::Start(Id::new("tea"))]);
    game.talk_to(|person| person.service == Some(Purpose::Cantina));
    assert_eq!(game.get::<Objective>()[0].stage().id, "second");
    game.order(Order::Leave);
    game.hold(&[], 5);
    assert_eq!(game.get::<Objective>()[0].stage().id, "second");
}

#[test]
fn dialogue_follows_its_conditions_and_has_its_effects() {
    let mut game = Game::new(crate::support::docked_at_home(0));
    game.talk_to(|person| person.id == "quartermaster");
    assert!(!game.words().contains("Six beacons"), "that opening needs the mission");
    game.order(Order::Leave);
    game.cause([farhaul_content::Effect::Start(Id::new("somebody_blinked"))]);
    game.talk_to(|person| person.id == "quartermaster");
    assert!(game.words().contains("Six beacons"), "{}", game.words());
    game.order(Order::Reply(1));
    game.hold(&[], 1);
    assert!(game.words().contains("Four hundred settlers"));
    game.order(Order::Leave);
    game.talk_to(|person| person.service == Some(Purpose::Market));
    assert!(game.get::<Counter>().0.is_some(), "a node with no words only has its effects");
}
