//! Walking, people and talk.

use crate::support::program::Scratch;
use crate::support::{Game, scene};
use bevy::prelude::*;
use farhaul_content::Action::*;
use farhaul_content::{Content, Id, Purpose, Start};
use farhaul_core::*;
use farhaul_station::{Interior, SpawnCrowd, Walker};

impl Game {
    fn walker(&mut self) -> Vec2 {
        self.all::<&Walker, With<Avatar>>()[0].position
    }

    fn others(&mut self) -> Vec<Vec2> {
        self.all::<&Walker, Without<Avatar>>().iter().map(|walker| walker.position).collect()
    }

    fn words(&self) -> &str {
        &self.get::<Conversation>().0.as_ref().unwrap().text
    }
}

fn at_harbor_ring() -> Game {
    Game::new(scene("start").with_scene(|scene| scene.start = Start::Station { id: Id::new("harbor_ring") }))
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
    let scratch = Scratch::with_mod(&[(
        "stations/harbor_ring.ron",
        "(name: \"Box\", size: (200, 100), entrance: (9, 9), people: [(id: \"quartermaster\", name: \"Q\", at: (9, 90))])",
    )]);
    let mut game =
        Game::new(CorePlugin::new(Content::load(std::slice::from_ref(&scratch.0)).unwrap(), "harbor_ring").unwrap());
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
fn replies_follow_their_conditions_and_have_their_effects() {
    let mut game = at_harbor_ring();
    game.world().resource_mut::<Hold>().add(&Id::new("lumen"), 12);
    game.ship::<Health>().hull = 5.0;
    game.talk_to(|person| person.id == "quartermaster");
    assert_eq!(game.get::<Conversation>().0.as_ref().unwrap().replies[0], "My hold is full.");
    game.tap(Down);
    game.tap(Interact);
    assert!(game.words().contains("meadow"));
    for service in [Purpose::Market, Purpose::Outfitter] {
        game.tap(Back);
        game.talk_to(|person| person.service == Some(service));
        game.order(Order::Reply(0));
    }
    assert_eq!((game.get::<Wallet>().credits, game.get::<Hold>().used()), (250 + 12 * 110 - 60, 0));
    assert_eq!(game.ship::<Health>().hull, 100.0);
}
