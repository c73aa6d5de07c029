//! Tow lines.

use super::lessons::on_a_mission;
use super::{NOWHERE, bot_at, listening};
use crate::bot::Bot;
use crate::support::{Game, scene};
use bevy::prelude::*;
use farhaul_content::{Action, Id, Purpose, Scene};
use farhaul_core::{
    Armed, Body, CargoHold, Course, Freight, Health, Mode, Objective, Order, Origin, Player, Rock, SimIds,
    Surroundings, TowLine, Wares,
};
use farhaul_math::Rand;

fn with_glass(scene: &mut Scene) {
    scene.towed.insert(Id::new("glass"), 20);
}

fn in_open_space() -> Bot {
    listening(scene("open_space").with_scene(with_glass))
}

fn pod(game: &mut Game) -> Body {
    *game.all::<&Body, With<Freight>>()[0]
}

fn is_towing(game: &mut Game) -> bool {
    !game.all::<(), (With<TowLine>, With<Player>)>().is_empty()
}

fn put_rock(game: &mut Game, body: Body, radius: f32, ore: Option<&str>) {
    let (id, rock) = (
        game.world().resource_mut::<SimIds>().next_id(),
        Rock { color: farhaul_content::Rgb([9; 3]), ore: ore.map(Id::new), damage: 0.0 },
    );
    game.world().spawn(rock.bundle(id, body, radius, &mut Rand::chacha(1)));
}

#[test]
fn a_pod_takes_no_room_and_its_crates_are_the_players_only_while_it_is_on_the_line() {
    let mut bot = in_open_space();
    assert_eq!((bot.crates("glass"), bot.ship::<CargoHold>().room()), (20, 12));
    bot.apply(r#"Give("glass", 3)"#);
    bot.tap(Action::Tow);
    assert_eq!((bot.crates("glass"), bot.ship::<CargoHold>().room()), (3, 9));
    bot.reload();
    bot.tap(Action::Tow);
    assert_eq!((bot.crates("glass"), bot.ship::<CargoHold>().room()), (23, 9));
}

#[test]
fn a_load_drags_and_swings_wide_and_keeps_to_its_line() {
    let (mut laden, mut light) = (in_open_space(), listening(scene("open_space")));
    laden.hold(&[Action::Thrust], 50);
    light.hold(&[Action::Thrust], 50);
    assert!(laden.body().velocity.y < 0.85 * light.body().velocity.y);
    laden.hold(&[Action::Thrust], 200);
    let mut widest = 0.0f32;
    for step in 0..200 {
        laden.hold(&[Action::Thrust, Action::TurnRight][..if step < 30 { 2 } else { 1 }], 1);
        let (behind, length) = (pod(&mut laden).position - laden.body().position, laden.ship::<TowLine>().length);
        assert!(behind.length() < length + 5.0);
        widest = widest.max(behind.angle_to(-laden.body().velocity).abs());
    }
    assert!(widest > 0.5 && laden.health() == 160.0 && laden.condition("glass") == 1.0, "{widest}");
}

#[test]
fn a_line_takes_a_smooth_cruise_and_snaps_when_jerked() {
    let mut bot = bot_at(NOWHERE, 0.875, with_glass);
    bot.hold(&[Action::Thrust, Action::Cruise], 300);
    bot.hold(&[Action::Brake], 200);
    assert!(is_towing(&mut bot) && bot.condition("glass") == 1.0);

    let mut bot = in_open_space();
    bot.hold(&[Action::Thrust], 100);
    bot.ship::<Body>().velocity = Vec2::Y * 8.0;
    bot.world().query_filtered::<&mut Body, With<Freight>>().single_mut(bot.game.0.world_mut()).unwrap().velocity =
        Vec2::Y * -5.0;
    bot.hold(&[Action::Thrust], 3);
    assert!(!is_towing(&mut bot) && bot.was_told("snapped") && bot.crates("glass") == 0);
}

#[test]
fn a_pod_that_swings_into_a_rock_breaks_glass() {
    let mut bot = in_open_space();
    let at = pod(&mut bot).position + Vec2::X * 200.0;
    put_rock(&mut bot, Body { position: at, velocity: Vec2::X * -9.0, ..default() }, 80.0, None);
    bot.hold(&[], 40);
    assert!(is_towing(&mut bot) && bot.condition("glass") < 0.9, "{}", bot.condition("glass"));
}

#[test]
fn a_swung_load_hurts_a_pirate() {
    let mut bot = in_open_space();
    bot.apply(r#"Ambush("bulwark", 1, Aside(-240, 330))"#);
    bot.world().query_filtered::<&mut Body, With<Freight>>().single_mut(bot.game.0.world_mut()).unwrap().velocity =
        Vec2::X * 13.0;
    let target = pod(&mut bot).position + Vec2::new(170.0, 30.0);
    *bot.world().query_filtered::<&mut Body, With<Armed>>().single_mut(bot.game.0.world_mut()).unwrap() =
        Body { position: target, ..default() };
    bot.hold(&[], 30);
    let (health, armed) = bot.all::<(&Health, &Armed), ()>()[0];
    assert!(health.hull < 60.0 && armed.provoked, "{health:?}");
}

#[test]
fn a_tow_survives_saves_shifts_of_the_origin_and_ports() {
    let mut bot = bot_at((0.0, 0.0), 0.0, with_glass);
    bot.apply(r#"Adrift("bun_oven", Aside(100, 300))"#);
    bot.tap(Action::Tow);
    bot.order(Order::FlyTo(Id::new("tansy_bower")));
    bot.hold(&[], 150);
    let (origin, train) = (*bot.get::<Origin>(), bot.get::<Surroundings>().loads.clone());
    let mut bot = Bot::new(bot.saved_and_loaded(), 0);
    bot.until(3000, |game| game.mode() == Mode::Station);
    bot.reload();
    bot.leave();
    bot.fly_to("quiet");
    bot.leave();
    bot.hold(&[Action::Thrust], 100);
    assert!(
        train.len() == 2 && bot.get::<Surroundings>().loads == train && origin != *bot.get::<Origin>(),
        "{}",
        bot.lately()
    );
    assert_eq!((bot.crates("glass"), bot.condition("glass"), bot.health()), (20, 1.0, 160.0));
}

#[test]
fn a_station_buys_ore_and_wrecks_off_the_line_and_empties_a_pod_that_fits() {
    let mut bot = bot_at((1500.0, 1500.0), 0.25, |_| {});
    let (credits, at) = (bot.credits(), bot.body().position + Vec2::X * -250.0);
    put_rock(&mut bot, Body { position: at, ..default() }, 40.0, Some("iron"));
    bot.tap(Action::Tow);
    bot.apply(r#"Give("tea", 4), Pod("tea", 4), Adrift("dunnage_clock", Aside(0, 330))"#);
    bot.tap(Action::Tow);
    bot.reload();
    assert_eq!(bot.get::<Surroundings>().loads.len(), 3);
    bot.fly_to("harbor_ring");
    bot.hold(&[], 3);
    let iron = crate::support::CONTENT.get(&Id::<farhaul_content::Commodity>::new("iron")).unwrap().price;
    assert_eq!((bot.credits() - credits, bot.crates("tea"), bot.ship::<CargoHold>().room()), (2500 + 3 * iron, 4, 8));
    assert!(!is_towing(&mut bot) && bot.all::<&Freight, ()>().is_empty());
}

fn robbed(cargo: &str) -> Bot {
    let mut bot = bot_at(NOWHERE, 0.0, |scene| _ = scene.towed.insert(Id::new(cargo), 20));
    bot.apply(r#"Ambush("magpie", 1, Aside(0, 1200))"#);
    bot.until(900, |game| game.was_told("stolen"));
    assert_eq!(bot.crates(cargo), 0);
    bot
}

#[test]
fn a_thief_takes_goods_for_good_unless_stopped_but_leaves_what_is_sealed() {
    let mut bot = Bot::new(robbed("tea").saved_and_loaded(), 0);
    bot.until(3000, |game| game.was_told("got away"));
    assert!(bot.all::<&Freight, ()>().is_empty());

    let mut bot = robbed("supplies");
    bot.until(3000, |game| game.was_told("left it adrift"));
    bot.fetch(&Id::new("pod"));
    assert_eq!(bot.crates("supplies"), 20);

    let mut bot = robbed("tea");
    for _ in 0..900 {
        let Some(&&thief) = bot.all::<&Body, With<Armed>>().first() else { break };
        bot.shoot_at(thief);
    }
    bot.fetch(&Id::new("pod"));
    assert_eq!(bot.crates("tea"), 20);
}

#[test]
fn a_small_ship_takes_a_large_job_on_the_line() {
    let mut bot = (0..20)
        .find_map(|seed| {
            let mut bot = listening(
                crate::support::docked_at_home(0).with_seed(seed).with_scene(|it| it.done = vec![Id::new("hot_buns")]),
            );
            let Some(Wares::Contracts(postings)) = bot.enter_shop(Purpose::Contracts) else { panic!("no board") };
            bot.order(Order::Sign(postings.iter().position(|posting| posting.kind == "Tow")?));
            Some(bot)
        })
        .unwrap();
    bot.hold(&[], 3);
    assert!(bot.crates("supplies") >= 24 && bot.ship::<CargoHold>().room() == 12 && is_towing(&mut bot));
    let pay = bot.get::<Objective>()[0].mission.reward;
    assert!(bot.work() && bot.credits() >= pay - 50 && !is_towing(&mut bot), "{}", bot.lately());
}

#[test]
fn the_autopilot_fetches_a_load_that_a_job_is_waiting_for_and_then_carries_on() {
    let mut bot = on_a_mission(
        r#"(id: "a", text: "A", begin: [Adrift("bun_oven", Aside(-9000, -6000))], place: "quiet",
            until: All([At("quiet"), Towing("bun_oven")]))"#,
    );
    let target = |game: &Game| game.get::<Course>().target.as_ref().unwrap().name.clone();
    bot.hold(&[], 5);
    assert_eq!(target(&bot), "Hob's oven");
    bot.tap(Action::NextTarget);
    assert_eq!(target(&bot), "Quiet");
    (0..7).for_each(|_| bot.tap(Action::NextTarget));
    bot.tap(Action::Autopilot);
    bot.hold(&[], 120);
    bot.reload();
    assert!(target(&bot) == "Hob's oven" && bot.get::<Course>().autopilot && bot.changes().is_empty());
    bot.until(3000, |game| !game.get::<Course>().autopilot);
    bot.tap(Action::Tow);
    bot.hold(&[], 2);
    assert!(is_towing(&mut bot) && target(&bot) == "Quiet", "{}", bot.lately());
}

#[test]
fn the_autopilot_does_not_fly_on_without_a_load_that_is_stolen() {
    let mut bot = bot_at(NOWHERE, 0.0, with_glass);
    bot.apply(r#"Ambush("magpie", 1, Aside(0, 1200))"#);
    bot.order(Order::FlyTo(Id::new("harbor_ring")));
    let at = bot.body().position;
    bot.until(900, |game| {
        // It is held where the thief can reach it.
        *game.ship::<Body>() = Body { position: at, ..default() };
        assert_eq!(is_towing(game), game.get::<Course>().autopilot);
        !is_towing(game)
    });
    assert!(bot.was_told("stolen"));
}
