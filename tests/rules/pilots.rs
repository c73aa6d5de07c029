//! Ships with a name, and their duties.

use super::{holds, play};
use crate::support::Game;
use farhaul_content::Action;
use farhaul_core::{Armed, Body, Health, Hull, Order, Summoned};

fn among_pilots() -> Game {
    let files = [
        ("pilots/tug.ron", r#"(name: "Tug", ship: "barge", toughness: 0.1)"#),
        ("pilots/pal.ron", r#"(name: "Pal", ship: "skiff", fighter: "patrol", toughness: 5, dialogue: "hob_bakes")"#),
        ("pilots/thug.ron", r#"(name: "Thug", ship: "jackdaw", fighter: "raider")"#),
        (
            "missions/m.ron",
            r#"(title: "M", fail_when: PilotDestroyed("tug"), stages: [(id: "wait", text: "", until: Elapsed(1)),
                (id: "a", text: "", begin: [Summon("tug", Ahead(900), Wait)], until: Flag("end"))])"#,
        ),
    ];
    play(
        r#"places: [Station(id: "cinderhold", at: (9000, 0)), Derelict(id: "hauler", tag: "hulk", at: (0, -6000))]"#,
        &files,
    )
}

fn distance(game: &mut Game, pilot: &str) -> f32 {
    (game.pilot(pilot).unwrap().position - game.ship::<Body>().position).length()
}

#[test]
fn a_pilot_flies_to_a_port_docks_and_comes_out_again() {
    let mut game = among_pilots();
    game.apply(r#"Summon("tug", Ahead(500), FlyTo("cinderhold"))"#);
    assert!(holds(&mut game, r#"All([PilotNear("tug", 600), Not(PilotNear("tug", 400))])"#));
    game.hold(&[], 200);
    game.reload();
    game.until(3000, |game| holds(game, r#"PilotAt("tug", "cinderhold")"#));
    game.reload();
    game.apply(r#"Summon("tug", Ahead(500), FlyTo("hulk"))"#);
    assert_eq!(game.all::<&Summoned, ()>().len(), 1);
    game.until(3000, |game| holds(game, r#"PilotAt("tug", "hulk")"#));
    assert!(!holds(&mut game, r#"PilotHurt("tug", 1)"#));
}

#[test]
fn a_follower_keeps_up_without_a_knock_and_docks_and_launches_with_the_player() {
    let mut game = among_pilots();
    game.apply(r#"Summon("pal", Ahead(-600), Follow), Summon("tug", Ahead(-1200), Escort("pal"))"#);
    for action in [Action::Thrust, Action::Brake, Action::TurnLeft, Action::Thrust, Action::Brake] {
        game.hold(&[action], if action == Action::TurnLeft { 40 } else { 400 });
        assert!(distance(&mut game, "pal") < 800.0, "{action:?}");
    }
    assert!(game.all::<&Health, ()>().iter().all(|health| health.calm == u32::MAX));
    game.apply(r#"Chart("cinderhold")"#);
    game.fly_to("cinderhold");
    game.until(3000, |game| holds(game, r#"All([PilotAt("pal", "cinderhold"), PilotAt("tug", "cinderhold")])"#));
    game.tap(Action::Interact);
    game.until(60, |game| holds(game, r#"All([PilotNear("pal", 1500), PilotNear("tug", 1500)])"#));
}

#[test]
fn one_who_flees_gets_far_ahead_and_stops_and_one_who_leaves_is_gone() {
    let mut game = among_pilots();
    game.apply(r#"Summon("tug", Ahead(500), Flee), Summon("pal", Ahead(-500), Leave)"#);
    game.hold(&[], 1800);
    assert!((5000.0..5600.0).contains(&distance(&mut game, "tug")));
    assert!(game.pilot("pal").is_none() && !holds(&mut game, r#"PilotDestroyed("pal")"#));
}

#[test]
fn a_hail_counts_when_it_has_been_heard_out_and_until_the_next_duty() {
    let mut game = among_pilots();
    game.apply(r#"Summon("pal", Ahead(300), Wait)"#);
    game.hold(&[], 1);
    assert_eq!(game.offer(), Some(("Hail Pal", true)));
    game.tap(Action::Interact);
    game.reload();
    assert!(!holds(&mut game, r#"PilotHailed("pal")"#));
    game.order(Order::Reply(0));
    game.reload();
    assert!(holds(&mut game, r#"PilotHailed("pal")"#));
    game.apply(r#"Assign("pal", Guard)"#);
    assert!(!holds(&mut game, r#"PilotHailed("pal")"#));
}

#[test]
fn a_pirate_waits_in_peace_and_guards_or_attacks_in_earnest() {
    for (duty, ahead, is_hurt) in
        [("Wait", 900, false), ("Guard", 5000, false), ("Guard", 1500, true), ("Attack", 9000, true)]
    {
        let mut game = among_pilots();
        game.apply(&format!(r#"Summon("thug", Ahead({ahead}), {duty})"#));
        game.hold(&[], 1500);
        assert_eq!(game.ship::<Health>().calm != u32::MAX, is_hurt, "{duty} at {ahead}");
        assert_eq!(game.all::<&Armed, ()>()[0].hostile, is_hurt);
    }
}

#[test]
fn pirates_go_for_the_unarmed_and_a_follower_goes_for_pirates() {
    let mut game = among_pilots();
    game.apply(r#"Summon("tug", Ahead(7000), Wait), Summon("thug", Ahead(7800), Guard)"#);
    game.until(3600, |game| holds(game, r#"PilotHurt("tug", 0.9)"#));
    game.until(3600, |game| holds(game, r#"PilotDestroyed("tug")"#));
    game.apply(r#"Assign("thug", Attack), Summon("pal", Ahead(300), Follow)"#);
    game.until(7200, |game| holds(game, r#"PilotDestroyed("thug")"#));
    game.reload();
    assert!(holds(&mut game, r#"All([PilotDestroyed("tug"), PilotDestroyed("thug"), Not(PilotDestroyed("pal"))])"#));
}

#[test]
fn a_second_try_does_not_fail_for_the_ship_lost_in_the_first_and_its_pilot_leaves_at_the_end() {
    let mut game = among_pilots();
    game.apply(r#"Start("m")"#);
    game.hold(&[Action::Fire], 60);
    for _ in 0..60 {
        game.hold(&[Action::Thrust, Action::Fire], 5);
        game.hold(&[Action::Brake, Action::Fire], 25);
    }
    assert!(game.has_failed("m"));
    game.apply(r#"Start("m")"#);
    game.hold(&[], 120);
    assert_eq!(game.stage_of("m"), Some("a"));
    game.apply(r#"Set("end")"#);
    game.until(1800, |game| game.all::<&Hull, ()>().len() == 1);
}

#[test]
fn a_pilot_at_the_far_end_of_space_does_no_harm() {
    let mut game = among_pilots();
    game.apply(r#"Summon("thug", Point((1e18, -1e18)), Attack), Summon("tug", Point((1e12, 0)), Follow), Crates("iron", 1, Point((1e18, 0)))"#);
    game.hold(&[], 60);
    game.reload();
    crate::soak::assert_sound(&mut game);
}
