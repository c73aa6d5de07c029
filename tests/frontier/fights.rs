//! Fights. `scripts/test frontier::fights --nocapture` prints the figures in docs/career.md.

use super::{NOWHERE, bot_at, listening};
use crate::bot::Bot;
use crate::support::{CONTENT, Game, scene, short_or_long};
use bevy::prelude::*;
use farhaul_content::{Action, Id, Ship};
use farhaul_core::{Armed, Body, Conversation, Health, Heat, Hull, Order, Parts, Threats};
use farhaul_math::{Position, nose};

fn against_the_curfew(ship: &Id<Ship>, fittings: &str, seed: u64) -> Bot {
    let mut bot = listening(
        scene("curfew")
            .with_seed(seed)
            .with_scene(|it| (it.ship, it.towed, it.cargo) = (ship.clone(), default(), default())),
    );
    bot.apply(fittings);
    // A wreck is brought back to the start, which must be far off for the bot to notice.
    bot.put_at(Position::default() + Vec2::splat(-20_000.0), seed as f32 * 0.3 % 1.0);
    bot.until(100, |game| !game.all::<&Armed, ()>().is_empty());
    bot
}

#[test]
fn a_ship_that_never_moves_loses_to_the_curfew_whatever_it_is() {
    for (id, _) in CONTENT.all::<Ship>().filter(|(_, ship)| ship.sale.is_some()) {
        for gun in ["twin_breaker", "lance", "seeker_rack"].into_iter().take(short_or_long(2, 3)) {
            let mut bot = against_the_curfew(id, &format!(r#"Fit("customs_mail"), Fit({gun:?})"#), 1);
            bot.stand_and_fire();
            println!("{id} with {gun}: wrecked after {:.0} s", bot.minutes() * 60.0);
            assert!(bot.wrecks == 1 && !bot.is_done("gunship"), "{id} with {gun}");
        }
    }
}

#[test]
fn a_ship_that_moves_takes_the_curfew_apart_in_three_phases() {
    for seed in 0..short_or_long(3, 10) {
        let mut bot = against_the_curfew(&Id::new("heron"), r#"Fit("slab_plating"), Fit("pulse_gun")"#, seed);
        bot.fight();
        bot.hold(&[], 2);
        println!("seed {seed}: {:.0} s, with {:.0} left", bot.minutes() * 60.0, bot.health());
        let words = [
            "Port battery destroyed",
            "Starboard battery destroyed",
            "Those were leased",
            "Mine rack destroyed",
            "a grievance",
        ];
        assert!(
            bot.wrecks == 0 && bot.is_done("gunship") && words.iter().all(|it| bot.was_told(it)),
            "{}",
            bot.lately()
        );
    }
}

#[test]
fn the_curfew_gives_in_to_a_pie() {
    let mut bot = against_the_curfew(&Id::new("courier"), r#"Give("supper", 1)"#, 0);
    let stern =
        |bot: &mut Bot| bot.all::<&Body, With<Armed>>().first().map(|it| it.position + nose(it.heading) * -440.0);
    bot.fly_by_hand(480.0, |bot| stern(bot).filter(|it| (*it - bot.body().position).length() > 500.0));
    bot.tap(Action::Decoy);
    bot.keep_station(|bot| stern(bot).filter(|_| bot.get::<Conversation>().0.is_none()));
    assert_eq!(bot.get::<Conversation>().0.as_ref().unwrap().name, "Captain Rusk");
    bot.say("Delivery");
    bot.say("She wants");
    assert!(bot.is_done("gunship") && bot.crates("supper") == 0 && !bot.is_hunted(), "{}", bot.lately());
    assert_eq!(bot.all::<&Health, With<Armed>>()[0].hull, 1800.0);
}

#[test]
fn a_gun_that_was_already_aimed_does_not_hurt_a_player_who_is_talking() {
    for is_talking in [false, true] {
        let mut bot = bot_at(NOWHERE, 0.0, |_| {});
        bot.apply(r#"Ambush("marksman", 1, Ahead(1200))"#);
        bot.until(1500, |game| game.get::<Threats>().iter().any(|threat| threat.progress > 0.5));
        let before = bot.health();
        bot.apply(if is_talking { r#"Call("odile", "runner")"# } else { "Pay(1)" });
        bot.hold(&[], 120);
        assert_eq!(bot.health() < before, !is_talking);
    }
}

#[test]
fn what_has_been_shot_off_stays_off_after_a_save() {
    let mut bot = against_the_curfew(&Id::new("heron"), "", 0);
    bot.hold(&[], 2);
    for mut parts in bot.world().query::<&mut Parts>().iter_mut(bot.game.0.world_mut()) {
        (parts.damage[1], parts.phase) = (330.0, 1);
    }
    let mut loaded = bot.saved_and_loaded();
    loaded.hold(&[], 2);
    let parts = loaded.all::<&Parts, ()>()[0];
    assert_eq!((&parts.damage[..2], parts.phase), (&[0.0, 330.0][..], 1));
}

/// A laden Heron that has waited far from home until a pack came for it.
fn beset(seed: u64) -> Bot {
    let mut bot =
        listening(super::flying_at((0.0, 0.0), 0.0).with_seed(seed).with_scene(|it| it.ship = Id::new("heron")));
    bot.put_at(Position::from_units((-126_000.0, 126_000.0).into()), 0.4);
    bot.apply(r#"Give("glass", 10), Give("tea", 10), Fit("slab_plating"), Fit("pulse_gun")"#);
    bot.until(20_000, Game::is_hunted);
    bot
}

#[test]
fn far_from_home_a_pack_beats_a_sitting_ship_and_not_one_that_moves_or_runs() {
    let (seeds, mut sat, mut moved) = (short_or_long(6, 20), 0, 0);
    for seed in 0..seeds {
        let [mut sitting, mut moving, mut running] = [seed; 3].map(beset);
        let pack: Vec<_> = sitting.all::<&Armed, ()>().iter().map(|armed| armed.fighter.to_string()).collect();
        sitting.stand_and_fire();
        moving.fight();
        running.order(Order::FlyTo(Id::new("harbor_ring")));
        running.hold(&[], 120);
        running.tap(Action::Decoy);
        running.until(3000, |game| {
            game.world().write_message(Order::FlyTo(Id::new("harbor_ring")));
            !game.is_hunted()
        });
        let kept =
            ["glass", "tea"].map(|id| running.crates(id) as f32 * running.condition(id)).iter().sum::<f32>() / 20.0;
        println!("{pack:?}: wrecks {} sitting, {} moving; kept {kept:.2} running", sitting.wrecks, moving.wrecks);
        assert!(kept > 0.75);
        (sat, moved) = (sat + sitting.wrecks, moved + moving.wrecks);
    }
    println!("of {seeds}: {sat} wrecks sitting, and {moved} moving");
    assert!(f64::from(sat) >= 0.8 * seeds as f64 && f64::from(moved) <= 0.2 * seeds as f64);
}

fn facing(fighter: &str) -> Bot {
    let mut bot = bot_at(NOWHERE, 0.0, |_| {});
    bot.apply(&format!("Pay(1000), Ambush({fighter:?}, 1, Ahead(1400))"));
    bot.until(30, Game::is_hunted);
    bot
}

#[test]
fn every_heavy_attack_first_shows_where_it_will_land() {
    for fighter in ["marksman", "rammer", "sower", "curfew"] {
        let (mut bot, mut last_shown, mut blows) = (facing(fighter), 0, 0);
        while blows < 2 && bot.steps() < 5000 {
            let (before, here, step) = (bot.health(), bot.body().position, bot.steps());
            if bot.get::<Threats>().iter().any(|it| it.catches(here, 80.0).is_some()) {
                last_shown = step;
            }
            // A minelayer harms only those who follow it.
            match bot.all::<&Body, With<Armed>>().first().filter(|_| fighter == "sower") {
                Some(&&foe) => bot.fly_by_hand(300.0, |bot| (bot.steps() == step).then_some(foe.position)),
                None => bot.hold(&[], 1),
            }
            if bot.health() < before - 11.0 {
                blows += 1;
                assert!(
                    last_shown > 0 && step - last_shown < 120,
                    "{fighter}: shown at {last_shown}, and hit at {step}"
                );
            }
        }
        assert!(blows > 0, "{fighter}");
    }
}

#[test]
fn a_bulwark_shrugs_off_what_hits_its_front_and_falls_to_one_who_gets_behind() {
    let (mut sitting, mut moving) = (facing("bulwark"), facing("bulwark"));
    sitting.stand_and_fire();
    moving.fight();
    assert_eq!((sitting.wrecks, moving.wrecks, moving.is_hunted()), (1, 0, false));
}

#[test]
fn a_gun_that_is_held_down_overheats_and_then_cools() {
    let mut bot = listening(scene("open_space"));
    bot.apply(r#"Fit("pulse_gun")"#);
    let locked_at = (0..600).position(|_| {
        bot.hold(&[Action::Fire], 1);
        bot.ship::<Heat>().is_locked
    });
    assert!(locked_at.is_some_and(|step| (250..350).contains(&step)), "{locked_at:?}");
    bot.hold(&[Action::Fire], 60);
    assert!(bot.ship::<Heat>().is_locked && bot.ship::<Heat>().level < 0.75);
    bot.hold(&[], 70);
    assert!(!bot.ship::<Heat>().is_locked);
}

#[test]
fn a_decoy_draws_the_fire_and_a_bribe_ends_it() {
    let harm = |drops: bool| {
        let mut bot = facing("raider");
        bot.until(600, |game| game.ship::<Health>().shield < game.ship::<Hull>().shield);
        bot.ship::<Body>().heading = 0.25;
        bot.hold(if drops { &[Action::Decoy] } else { &[] }, 70);
        let before = bot.health();
        bot.hold(&[], 200);
        before - bot.health()
    };
    assert!(harm(true) < harm(false) / 4.0, "{} {}", harm(true), harm(false));

    let mut bot = facing("raider");
    let credits = bot.credits();
    bot.tap(Action::Interact);
    bot.hold(&[], 300);
    assert!(!bot.is_hunted() && credits - bot.credits() == 110);
}

#[test]
fn a_rock_is_cover() {
    let mut bot = facing("marksman");
    bot.until(600, |game| game.get::<Threats>().iter().any(|threat| threat.progress > 0.9));
    let (threat, id) = (bot.get::<Threats>()[0], bot.world().resource_mut::<farhaul_core::SimIds>().next_id());
    let rock = farhaul_core::Rock { color: farhaul_content::Rgb([9; 3]), ore: None, damage: 0.0 };
    let between = Body { position: bot.body().position + threat.span.normalize() * -300.0, ..default() };
    bot.world().spawn(rock.bundle(id, between, 100.0, &mut farhaul_math::Rand::chacha(1)));
    bot.hold(&[], 60);
    assert!(bot.health() == 160.0 && bot.all::<&farhaul_core::Rock, ()>().iter().any(|rock| rock.damage > 0.0));
}

#[test]
fn a_pack_does_not_wait_outside_a_port() {
    let mut bot = beset(0);
    let (ship, place) = (bot.all::<Entity, With<farhaul_core::Player>>()[0], bot.place("harbor_ring"));
    let shift = place.position + Vec2::Y * place.radius - bot.body().position;
    let world = bot.world();
    let mut ships = world.query_filtered::<&mut Body, Or<(With<Armed>, With<farhaul_core::Player>)>>();
    ships.iter_mut(world).for_each(|mut body| body.position += shift);
    world.write_message(farhaul_core::Dock { ship, place });
    bot.hold(&[], 10 * 60);
    let pirates = bot.all::<(&Armed, &Body), ()>().into_iter().filter(|it| it.0.side == farhaul_content::Side::Pirate);
    let pack = Vec::from_iter(pirates.map(|(_, body)| *body));
    let here = bot.body().position;
    assert!(pack.iter().all(|it| (it.position - here).length() > 2500.0), "{pack:?}");
}
