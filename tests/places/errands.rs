//! Dockers, runners, addressees, and finding the way among them.

use crate::support::modded::content_of;
use crate::support::{Game, docked_at_home, scene};
use bevy::prelude::*;
use farhaul_content::Action::{Autopilot, Interact, Right};
use farhaul_core::{Avatar, Conversation, Counter, Mark, Mode, Order, Wares};
use farhaul_station::{Interior, Resident, Walker};

impl Game {
    fn footing(&mut self) -> Vec2 {
        self.all::<&Walker, With<Avatar>>()[0].position
    }

    fn stand_at(&mut self, point: Vec2) {
        let world = self.world();
        world.query_filtered::<&mut Walker, With<Avatar>>().single_mut(world).unwrap().position = point;
    }

    fn marked(&mut self, name: &str) -> Option<Vec2> {
        let people = self.all::<(&Resident, &Walker), ()>();
        people.into_iter().find(|(it, _)| it.marks().contains(&Mark::Named(name.into()))).map(|(_, it)| it.position)
    }

    fn head_count(&mut self) -> usize {
        self.all::<&Resident, ()>().len()
    }

    /// By keys alone, from the entrance.
    fn reach_the_runner(&mut self) {
        while !self.offer().is_some_and(|(words, _)| words.starts_with("Talk to Fen")) {
            assert!(self.footing().x < -200.0, "there is no runner");
            self.hold(&[Right], 1);
        }
        self.tap(Interact);
        self.until(5, |game| game.get::<Conversation>().0.is_some());
    }
}

#[test]
fn the_runner_opens_the_market_or_the_board_within_a_second_of_docking() {
    for (reply, is_market) in [(0, true), (1, false)] {
        let mut game = Game::new(scene("harbor_ring"));
        game.reach_the_runner();
        game.order(Order::Reply(reply));
        game.until(5, |game| game.get::<Counter>().0.is_some());
        assert_eq!(matches!(game.get::<Counter>().0, Some(Wares::Market(_))), is_market);
        assert!(game.steps() < 60, "{} steps", game.steps());
    }
}

#[test]
fn dockers_carry_a_load_between_the_ship_and_the_player_and_then_are_gone() {
    let mut game = Game::new(scene("harbor_ring"));
    let usual = game.head_count();
    game.stand_at(Vec2::new(440.0, 0.0));
    game.hold(&[], 2);
    game.apply(r#"Give("tea", 3)"#);
    game.until(200, |game| game.head_count() == usual + 3);
    let is_near = |game: &mut Game| {
        let residents = game.all::<(&Resident, &Walker), ()>();
        residents.iter().any(|(it, at)| format!("{it:?}").contains("Docker") && at.position.x > 400.0)
    };
    game.until(900, is_near);
    game.until(1500, |game| game.head_count() == usual);

    // A station that does not ask for them holds only the people that it lists.
    let mut game = Game::new(scene("probe_cross"));
    let usual = game.head_count();
    game.apply(r#"Give("tea", 1)"#);
    game.hold(&[], 30);
    assert_eq!(game.head_count(), usual);
}

#[test]
fn a_parcel_goes_to_someone_on_their_rounds() {
    let mission = r#"(title: "P", about: "", reward: 300, stages: [(id: "a", text: "Find Ada", place: "harbor_ring",
        begin: [Give("parcel", 1)], addressee: "Ada Lorne", deliver: (cargo: "parcel"), until: Delivered)])"#;
    let mut game = Game::of(&content_of(&[("missions/p.ron", mission)]), "harbor_ring");
    game.apply(r#"Start("p")"#);
    game.hold(&[], 5);
    let first = game.marked("Ada Lorne").unwrap();
    game.until(900, |game| game.marked("Ada Lorne").unwrap().distance(first) > 150.0);
    game.tap(Autopilot);
    game.until(900, |game| game.get::<Conversation>().0.is_some());
    assert_eq!(game.get::<Conversation>().0.as_ref().unwrap().name, "Ada Lorne");
    game.order(Order::Reply(0));
    game.until(5, |game| game.is_done("p"));
    assert_eq!((game.credits(), game.crates("parcel")), (300, 0));
}

#[test]
fn pressing_on_after_a_conversation_by_the_ship_does_not_launch_it() {
    let mut game = Game::new(docked_at_home(0));
    game.apply(r#"Call("odile", "small_talk")"#);
    for _ in 0..12 {
        game.tap(Interact);
        game.hold(&[], 15);
    }
    assert!(game.mode() == Mode::Station && game.get::<Conversation>().0.is_none());
    game.until(40, |game| game.offer() == Some(("Launch", true)));
    game.tap(Interact);
    game.until(5, |game| game.mode() == Mode::Space);
}

#[test]
fn walking_by_keys_slips_round_a_round_prop() {
    for aside in [-30.0, -1.0, 0.0, 12.0] {
        let mut game = Game::new(scene("harbor_ring"));
        game.stand_at(Vec2::new(-100.0, aside));
        game.hold(&[Right], 100);
        assert!(game.footing().x > 60.0, "caught at {}", game.footing());
    }
}

#[test]
fn nobody_waits_on_the_ship() {
    let mission = r#"(title: "M", about: "", stages: [(id: "a", text: "Meet", place: "harbor_ring",
        meet: (who: "hob", room: Dock, dialogue: "small_talk"), until: Used)])"#;
    let mut game = Game::of(&content_of(&[("missions/m.ron", mission)]), "harbor_ring");
    let (usual, berth) = (game.head_count(), game.get::<Interior>().station().berth.unwrap());
    game.apply(r#"Start("m")"#);
    game.until(5, |game| game.head_count() > usual);
    assert!(game.all::<&Walker, With<Resident>>().iter().all(|it| it.position.distance(berth) > 100.0));
}

#[test]
fn a_guests_companion_stands_beside_them_once() {
    let mission = r#"(title: "M", stages: [(id: "a", text: "A", place: "harbor_ring", until: Used,
        meet: (who: "maren", dialogue: "the_sisters", with: ["hob", "odile"]))])"#;
    let mut game =
        Game::new(farhaul_core::CorePlugin::new(content_of(&[("missions/m.ron", mission)]), "harbor_ring").unwrap());
    let usual = game.head_count();
    game.apply(r#"Start("m")"#);
    game.hold(&[], 30);
    // Odile lives here.
    assert_eq!(game.head_count(), usual + 2);
    let mut people = game.all::<(&farhaul_core::SimId, &Walker), With<Resident>>();
    people.sort_by_key(|(id, _)| std::cmp::Reverse(**id));
    assert!((10.0..80.0).contains(&people[0].1.position.distance(people[1].1.position)));
}
