//! The stack, the straps, what falls off, and each trait.

use super::{ball, on};
use crate::support::Game;
use farhaul_content::Action::{Boost, Brake, Interact, Jump, Recall, Thrust, TurnLeft, TurnRight, Winch};
use farhaul_content::Id;
use farhaul_core::{Mode, Order, Progress};

fn loaded(cargo: &str, crates: u32) -> Game {
    on(&ball(""), &format!("loaded: {{{cargo:?}: {crates}}}"), &[])
}

#[test]
fn the_tray_keeps_its_crates_however_it_is_driven_and_a_stack_does_not() {
    let kept = |crates| {
        let mut game = loaded("box", crates);
        for actions in [&[Thrust, Boost][..], &[Thrust, TurnLeft], &[Thrust, Jump], &[Thrust, TurnRight], &[Brake]] {
            game.hold(actions, 150);
        }
        let (loaded, dropped) = game.load();
        assert_eq!((loaded + dropped, game.crates("box")), (crates as usize, loaded as u32));
        loaded
    };
    assert_eq!(kept(4), 4);
    assert!((4..=8).contains(&kept(12)));
}

#[test]
fn twelve_crates_can_be_driven_straight_and_weigh_on_the_rover() {
    let (mut empty, mut full) = (loaded("box", 0), loaded("box", 12));
    let speeds = [&mut empty, &mut full].map(|game| {
        game.hold(&[Thrust], 30);
        game.rover().velocity.length()
    });
    assert!(speeds[1] < 0.8 * speeds[0], "{speeds:?}");
    full.hold(&[Thrust], 240);
    full.hold(&[], 400);
    assert_eq!(full.load(), (12, 0));
}

#[test]
fn a_parked_load_keeps_still() {
    let mut game = loaded("box", 12);
    game.hold(&[Thrust], 60);
    game.hold(&[], 400);
    let (crates, rover) = (game.crate_positions(), game.rover().position);
    game.hold(&[], 30 * 60);
    assert!(game.rover().position.distance(rover) < 0.01);
    assert!(game.crate_positions().iter().zip(&crates).all(|(now, then)| now.distance(*then) < 0.01));
}

#[test]
fn the_assist_makes_straps_hold() {
    let mut game = loaded("box", 12);
    game.order(Order::Assist(true));
    game.hold(&[Thrust], 200);
    game.hold(&[Thrust, TurnLeft], 300);
    assert_eq!(game.load(), (12, 0));
}

#[test]
fn a_save_in_mid_fall_or_on_the_winch_has_every_crate_and_the_winch_brings_them_back() {
    let mut game = loaded("box", 12);
    game.spill();
    for (actions, steps) in [(&[Thrust, Brake][..], 10), (&[], 200), (&[Winch], 30)] {
        game.hold(actions, steps);
        let (load, positions) = (game.load(), game.crate_positions());
        game = game.saved_and_loaded();
        assert_eq!((game.load(), game.crate_positions()), (load, positions));
    }
    assert!(game.load().1 > 0);
    for _ in 0..3 {
        let at = game.rover().position;
        let farthest = game.crate_positions().into_iter().max_by_key(|it| it.distance(at) as u32).unwrap();
        game.drive_to(farthest, 15.0, 3.0);
        game.hold(&[Winch], 15 * 60);
    }
    assert_eq!((game.load(), game.crates("box")), ((12, 0), 12));
}

#[test]
fn recall_leaves_the_load_and_it_is_still_there_after_a_trip_to_space() {
    let mut game = loaded("box", 3);
    game.hold(&[Thrust], 150);
    game.hold(&[], 300);
    game.tap(Recall);
    game.hold(&[], 200);
    let lying = game.crate_positions();
    assert_eq!((game.load(), game.crates("box")), ((0, 3), 0));
    game.tap(Interact);
    assert_eq!(game.mode(), Mode::Space);
    game = game.saved_and_loaded();
    game.fly_to("ball");
    game.hold(&[], 30);
    assert!(
        game.load() == (0, 3) && game.crate_positions().iter().zip(&lying).all(|(now, then)| now.distance(*then) < 0.1)
    );
    for point in lying {
        game.drive_to(point, 2.6, 3.0);
        game.hold(&[], 60);
    }
    assert_eq!((game.load(), game.crates("box")), ((3, 0), 3));
}

#[test]
fn sealed_crates_that_are_left_behind_are_sent_on_the_worse_for_it() {
    let mut game = loaded("supplies", 2);
    game.hold(&[Thrust], 150);
    game.tap(Recall);
    game.tap(Interact);
    assert_eq!((game.mode(), game.crates("supplies"), game.condition("supplies")), (Mode::Space, 2, 0.5));
}

#[test]
fn the_load_is_chosen_only_at_the_ship_and_within_what_fits() {
    let (mut game, load) =
        (on(&ball(""), r#"cargo: {"box": 7}, loaded: {"iron": 8}"#, &[]), |crates| Order::Load(Id::new("box"), crates));
    for (wanted, loaded) in [(3, 11), (99, 12), (1, 9)] {
        game.order(load(wanted));
        assert_eq!((game.load(), game.crates("box"), game.crate_positions().len()), ((loaded, 0), 7, loaded));
    }
    game.hold(&[Thrust], 120);
    game.order(load(4));
    assert_eq!(game.load().0, 9);
}

#[test]
fn each_trait_has_its_own_enemy() {
    let after = |cargo, play: fn(&mut Game)| {
        let mut game = loaded(cargo, 2);
        play(&mut game);
        game.condition(cargo)
    };
    let cruise: fn(&mut Game) = |game| game.hold(&[Thrust], 180);
    let jump: fn(&mut Game) = |game| {
        game.tap(Jump);
        game.hold(&[], 200);
    };
    let crash: fn(&mut Game) = |game| game.hold(&[Thrust], 600);
    let wait: fn(&mut Game) = |game| game.hold(&[], 3600);
    let conditions = |play| ["box", "glass", "hens", "fuel", "ice"].map(|cargo| after(cargo, play));
    let harmed = |play| conditions(play).map(|condition| condition < 0.97);
    assert_eq!(harmed(cruise), [false; 5]);
    assert_eq!(harmed(jump), [false, true, true, false, false], "{:?}", conditions(jump));
    assert_eq!(harmed(wait), [false, false, false, false, true]);
    let crashed = conditions(crash);
    assert!(crashed[0] == 1.0 && crashed[1] < 0.6 && crashed[3] == 0.5, "{crashed:?}");
}

#[test]
fn in_space_a_collision_breaks_glass_and_a_sun_melts_ice_and_the_market_notices() {
    let scene = |start: &str| {
        format!(
            r#"(ship: "courier", procedural: false, cargo: {{"glass": 4, "ice": 4, "scrap": 4}}, start: Space({start}),
            places: [Station(id: "harbor_ring", at: (0, 900)), Sun(id: "yellow", at: (9000, 0), name: "S")])"#
        )
    };
    let files = [("scenes/ram.ron", scene("heading: 0")), ("scenes/bask.ron", scene("at: (9000, 1250)"))];
    let content = crate::support::modded::content_of(&files.each_ref().map(|(path, text)| (*path, text.as_str())));
    let conditions = |game: &mut Game| ["glass", "ice", "scrap"].map(|cargo| game.condition(cargo) < 0.95);
    let mut basking = Game::of(&content, "bask");
    basking.hold(&[], 600);
    assert_eq!(conditions(&mut basking), [false, true, false]);

    let worth = |rams: u64| {
        let mut game = Game::of(&content, "ram");
        game.hold(&[Thrust], rams);
        assert_eq!(conditions(&mut game), [rams > 0, false, false]);
        game.fly_to("harbor_ring");
        game.apply("Open(Market)");
        let condition = game.condition("glass");
        game.order(Order::Sell(Id::new("glass"), 4));
        (game.credits() as f32, condition)
    };
    let ((whole, _), (broken, condition)) = (worth(0), worth(200));
    assert!((broken / whole - condition / 0.95).abs() < 0.01, "{broken} of {whole}, at {condition}");
}

#[test]
fn conditions_can_ask_about_the_load() {
    let asked = ["Loaded(12)", "Dropped(1)", r#"Intact("glass", 0.95)"#, "Rank(1)"];
    let event = |(index, when)| {
        (format!("events/e{index}.ron"), format!(r#"(when: {when}, every: 1, effects: [Set("f{index}")])"#))
    };
    let events = Vec::from_iter(asked.iter().enumerate().map(event));
    let files = Vec::from_iter(events.iter().map(|(path, text)| (path.as_str(), text.as_str())));
    let mut game = on(&ball(""), r#"loaded: {"glass": 12}"#, &files);
    let answers = |game: &mut Game| {
        game.world().resource_mut::<Progress>().flags.clear();
        game.hold(&[], 61);
        [0, 1, 2, 3].map(|index| game.get::<Progress>().flags.iter().any(|flag| *flag == format!("f{index}")))
    };
    assert_eq!(answers(&mut game), [true, false, true, false]);
    game.tap(Jump);
    game.hold(&[], 200);
    game.spill();
    game.world().resource_mut::<Progress>().clean = 3;
    assert_eq!(answers(&mut game), [false, true, false, true]);
}
