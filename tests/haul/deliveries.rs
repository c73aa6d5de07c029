//! At the door.

use super::{ball, on};
use crate::support::Game;
use crate::support::modded::content_of;
use crate::support::program::{Scratch, errors, farhaul};
use bevy::prelude::*;
use farhaul_content::Action::{Interact, Jump, Recall, Thrust};
use farhaul_content::Id;
use farhaul_core::{CargoHold, Counter, Harm, Order, Progress, Receipt};

#[derive(Resource, Default)]
struct Receipts(Vec<Receipt>);

fn mission(cargo: &str, crates: u32, fields: &str) -> String {
    format!(
        r#"(title: "M", reward: 1000, repeatable: true, stages: [(id: "a", text: "", place: "ball", spot: "hut",
        begin: [Give("{cargo}", {crates})], deliver: (cargo: "{cargo}", crates: {crates}, {fields}), until: Delivered)])"#
    )
}

fn job(cargo: &str, crates: u32, fields: &str) -> Game {
    let mut game = on(&ball(""), r#"missions: ["m"]"#, &[("missions/m.ron", &mission(cargo, crates, fields))]);
    let keep = |mut sent: MessageReader<Receipt>, mut kept: ResMut<Receipts>| kept.0.extend(sent.read().cloned());
    game.0.init_resource::<Receipts>().add_systems(Last, keep);
    game.hold(&[], 2);
    game
}

fn deliver(game: &mut Game) -> Receipt {
    assert!(game.be_driven(Order::DriveTo("hut".into())));
    game.get::<Receipts>().0.last().unwrap().clone()
}

#[test]
fn a_big_order_takes_two_trips_and_is_paid_once() {
    let mut game = job("supplies", 15, "");
    assert_eq!(game.load(), (12, 0));
    let first = deliver(&mut game);
    assert_eq!((first.handed, first.is_final, game.crates("supplies"), game.credits()), (12, false, 3, 0));
    game.hold(&[], 100);
    assert_eq!(game.offer(), Some(("Settle for 800 cr, or go back for 3 more", true)));
    game.reload();
    game.tap(Recall);
    assert_eq!(game.offer(), Some(("Load crates: 3", true)));
    game.tap(Interact);
    let second = deliver(&mut game);
    assert!(second.is_final && second.losses.is_empty() && game.is_done("m"));
    assert_eq!((game.credits(), game.crates("supplies"), game.get::<Progress>().clean), (1000, 0, 1));
}

#[test]
fn settling_pays_for_what_came_and_leaves_nothing_behind_and_the_host_remembers() {
    let mut game = job("supplies", 12, "");
    game.spill();
    game.hold(&[], 400);
    let kept = deliver(&mut game).handed;
    game.tap(Interact);
    assert!(kept < 12 && !game.is_done("m"), "a second press is taken for a slip");
    game.hold(&[], 100);
    game.tap(Interact);
    assert!(game.is_done("m") && game.credits().abs_diff(1000 * kept / 12) <= 1);
    assert_eq!((game.load(), game.crates("supplies"), game.get::<Progress>().clean), ((0, 0), 0, 0));

    game.tap(Recall);
    game.apply(r#"Start("m")"#);
    let (remark, catalog) = (deliver(&mut game).remark, game.get::<farhaul_core::Catalog>());
    let (_, host) = catalog.host_at(&farhaul_content::Id::new("ball"), None, "hut").unwrap();
    assert!(remark.starts_with(&host.wary[0]), "{remark}");
}

#[test]
fn the_receipt_says_what_was_lost_and_why_and_adds_up_to_the_pay() {
    let mut game = job("crockery", 4, "worth: 600");
    game.tap(Jump);
    game.hold(&[], 200);
    let (condition, receipt) = (game.condition("crockery"), deliver(&mut game));
    let [(Some(Harm::Knock), 4, cost)] = receipt.losses[..] else { panic!("{receipt:?}") };
    assert_eq!((game.credits(), cost), (1000 - cost, (600.0 * (1.0 - condition / 0.95)).round() as u32));
}

#[test]
fn nothing_is_taken_from_the_ship_and_what_the_story_needs_cannot_be_settled() {
    let mut game = job("supplies", 2, "settles: false");
    game.order(Order::Load(farhaul_content::Id::new("supplies"), 1));
    deliver(&mut game);
    game.hold(&[], 100);
    game.tap(Interact);
    assert_eq!((game.offer(), game.crates("supplies")), (Some(("Still to bring: 1 × Supplies", false)), 1));
}

#[test]
fn one_load_does_not_pay_two_jobs() {
    let wants = r#"(title: "M", reward: 100, stages: [(id: "a", text: "", place: "ball", spot: "hut", deliver: (cargo: "box", crates: 3), until: Delivered)])"#;
    let mut game = on(
        &ball(""),
        r#"missions: ["m", "n"], loaded: {"box": 4}"#,
        &[("missions/m.ron", wants), ("missions/n.ron", wants)],
    );
    game.be_driven(Order::DriveTo("hut".into()));
    assert_eq!((game.credits(), game.crates("box"), game.get::<Progress>().done.len()), (100, 0, 1));
}

#[test]
fn a_mission_that_only_asks_what_is_carried_still_ends_and_takes_its_dropped_crates() {
    let old = r#"(title: "M", stages: [(id: "a", text: "", place: "ball", spot: "hut", until: Used, effects: [Take("supplies", 3)])])"#;
    let mut game = on(
        &ball(""),
        r#"missions: ["m"], cargo: {"supplies": 1}, loaded: {"supplies": 2}"#,
        &[("missions/m.ron", old)],
    );
    game.hold(&[Thrust], 100);
    game.tap(Recall);
    game.be_driven(Order::DriveTo("hut".into()));
    assert!(game.is_done("m") && game.load() == (0, 0) && game.crates("supplies") == 0);
}

#[test]
fn with_the_assist_holding_thrust_reaches_the_door() {
    let mut game = Game::new(crate::support::scene("first_haul"));
    game.order(Order::Assist(true));
    game.hold(&[Thrust], 100 * 60);
    game.tap(Interact);
    assert_eq!(game.credits(), 1200);
}

#[test]
fn the_assist_waits_at_the_door_however_long_thrust_is_held() {
    let job = r#"(title: "M", stages: [(id: "a", text: "", place: "lastlight", spot: "school", until: Used)])"#;
    let scene = r#"(ship: "courier", procedural: false, places: [Planet(id: "lastlight", at: (0, 0))],
        start: Planet(id: "lastlight"), loaded: {"glass": 4}, missions: ["m"])"#;
    let mut game = Game::of(&content_of(&[("missions/m.ron", job), ("scenes/s.ron", scene)]), "s");
    game.order(Order::Assist(true));
    game.hold(&[Thrust], 90 * 60);
    assert_eq!(game.offer(), Some(("Knock: Schoolhouse", true)));
    assert_eq!(game.ship::<CargoHold>().condition(&Id::new("glass")), 1.0);
}

#[test]
fn an_errand_at_a_market_is_done_without_opening_it() {
    let job = r#"(title: "M", stages: [(id: "a", text: "", place: "quiet", spot: "observatory", until: Used)])"#;
    let scene = r#"(ship: "courier", procedural: false, places: [Planet(id: "quiet", at: (0, 0))],
        start: Planet(id: "quiet"), missions: ["m"])"#;
    let mut game = Game::of(&content_of(&[("missions/m.ron", job), ("scenes/s.ron", scene)]), "s");
    assert!(game.be_driven(Order::DriveTo("observatory".into())));
    game.hold(&[], 5);
    assert!(game.get::<Progress>().done.len() == 1 && game.get::<Counter>().0.is_none());
    game.tap(Interact);
    assert!(game.get::<Counter>().0.is_some());
}

#[test]
fn a_drive_that_spills_replays_exactly_and_is_the_same_at_any_frame_rate() {
    let (scratch, wild) = (
        Scratch::new(),
        "--scene first_haul --steps 900 --hold thrust=0..600 --hold turn-left=150..400 --hold winch=700..900",
    );
    let run = |arguments: &str| {
        let output = farhaul(arguments).current_dir(&scratch.0).output().unwrap();
        assert!(output.status.success(), "{}", errors(&output));
        output.stdout
    };
    let state = run(&format!("simulate {wild} --record run.ron"));
    assert!(
        serde_json::from_slice::<serde_json::Value>(&state).unwrap()["condition"]["crockery"].as_f64().unwrap() < 1.0
    );
    assert_eq!(state, run(&format!("simulate {wild} --fps 23")));
    run("replay run.ron --verify");
}

#[test]
fn drive_to_delivers_and_names_a_site_that_is_not_there() {
    let output = farhaul("simulate --scene first_haul --steps 6000 --drive-to greenhouse").output().unwrap();
    let state: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!([&state["credits"], &state["loaded"], &state["dropped"]], [1200, 0, 0]);
    let output = farhaul("simulate --scene first_haul --drive-to nowhere").output().unwrap();
    assert!(!output.status.success() && errors(&output).contains("Mossfall has no site `nowhere`; it has [greenhouse"));
}
