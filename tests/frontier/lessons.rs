//! What keeps a lesson from going wrong.

use super::{NOWHERE, listening};
use crate::bot::Bot;
use crate::support::modded::content_of;
use crate::support::screens::with_views;
use crate::support::{Game, docked_at_home};
use bevy::prelude::*;
use farhaul_content::{Id, Purpose, Start};
use farhaul_core::{BoardTerms, CargoHold, CorePlugin, Course, Mode, Objective, Order, Receipt, Wares};
use farhaul_math::Position;

/// The new game's world, with a mission of these stages in place of the story.
fn on_a_mission(stages: &str) -> Bot {
    let mission = format!(r#"(title: "M", stages: [{stages}])"#);
    let files = [("missions/m.ron", &*mission), ("scenes/start.patch.ron", r#"(missions: Replace(["m"]))"#)];
    listening(CorePlugin::new(content_of(&files), "start").unwrap())
}

#[test]
fn a_beginners_board_leads_with_a_safe_delivery() {
    for seed in 0..24 {
        let id = Id::new(["harbor_ring", "tansy_bower"][seed as usize % 2]);
        let core = docked_at_home(0).with_scene(|scene| scene.start = Start::Station { id });
        let mut bot = Bot::new(Game::new(core.with_seed(seed)), 0);
        let Some(Wares::Contracts(postings)) = bot.enter_shop(Purpose::Contracts) else { panic!("seed {seed}") };
        let (first, terms) = (&postings[0], &bot.get::<BoardTerms>().0[0]);
        assert!(first.refusal.is_none() && !first.is_risky && !terms.is_dark && terms.load.is_some(), "seed {seed}");
    }
}

#[test]
fn nothing_is_met_on_the_way_during_a_peaceful_stage() {
    for peaceful in [false, true] {
        let mut bot = on_a_mission(&format!(r#"(id: "a", text: "A", peaceful: {peaceful}, until: Never)"#));
        bot.order(Order::FlyTo(Id::new("dunnage")));
        let mut has_met = false;
        bot.until(15_000, |game| {
            game.world().resource_mut::<Course>().autopilot = true;
            has_met |= game.get::<Objective>().iter().any(|goal| goal.mission.is_encounter);
            has_met || game.mode() != Mode::Space
        });
        assert_eq!(has_met, !peaceful);
    }
}

#[test]
fn the_rover_is_loaded_for_a_delivery_that_follows_a_call_on_the_same_planet() {
    let mut bot = on_a_mission(
        r#"(id: "call", text: "A", begin: [Give("lens", 1)], place: "mossfall", spot: "greenhouse", until: Used),
        (id: "fit", text: "B", place: "mossfall", spot: "beacon", deliver: (cargo: "lens", crates: 1), until: Delivered)"#,
    );
    bot.fly_to("mossfall");
    bot.hold(&[], 2);
    assert_eq!((bot.open_stages(), bot.mode()), (vec!["call"], Mode::Planet));
    assert_eq!(bot.ship::<CargoHold>().loaded(&Id::new("lens")), 1);
}

#[test]
fn beacon_parts_cannot_be_spent_short_of_the_place_that_a_job_wants_lit() {
    let mut bot = on_a_mission(r#"(id: "a", text: "A", place: "halfpenny", until: Lit("halfpenny"))"#);
    let mossfall = bot.place("mossfall");
    bot.world().resource_mut::<farhaul_core::Lanes>().light(&mossfall.id, "Home", mossfall.position, 0.0);
    bot.put_at(Position::from_units(NOWHERE.into()), 0.0);
    bot.apply(r#"Hitch("beacon_parts")"#);
    bot.hold(&[], 5);
    let (words, is_ready) = bot.offer().unwrap();
    assert!(!is_ready && words.ends_with("nearer to Halfpenny Post"), "{words}");
}

#[test]
fn a_receipt_waits_for_a_page_to_close() {
    let mut game = with_views(docked_at_home(0), 20.0);
    let mut receipt = Receipt::default();
    receipt.remark = "Ta.".into();
    game.world().write_message(receipt);
    let is_shown = |game: &mut Game| {
        game.frames(3);
        let slip = game.all::<(&Text, &ChildOf), ()>().iter().find(|it| it.0.contains("Ta.")).unwrap().1.parent();
        game.world().get::<Visibility>(slip) != Some(&Visibility::Hidden)
    };
    assert!(is_shown(&mut game));
    game.press(KeyCode::KeyJ);
    game.frames(300);
    assert!(!is_shown(&mut game));
    game.press(KeyCode::KeyJ);
    assert!(is_shown(&mut game));
}
