//! What keeps a lesson from going wrong.

use super::{NOWHERE, listening};
use crate::bot::Bot;
use crate::support::modded::content_of;
use crate::support::screens::with_views;
use crate::support::{Game, docked_at_home};
use bevy::prelude::*;
use farhaul_content::{Action, Id, Purpose, Start};
use farhaul_core::{BoardTerms, CargoHold, CorePlugin, Course, Mode, Objective, Order, Receipt, Wares};
use farhaul_math::Position;

/// The new game's world, with a mission of these stages in place of the story.
fn mission_of(stages: &str) -> CorePlugin {
    let mission = format!(r#"(title: "M", stages: [{stages}])"#);
    let files = [("missions/m.ron", &*mission), ("scenes/start.patch.ron", r#"(missions: Replace(["m"]))"#)];
    CorePlugin::new(content_of(&files), "start").unwrap()
}

pub(super) fn on_a_mission(stages: &str) -> Bot {
    listening(mission_of(stages))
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

#[test]
fn the_target_key_begins_with_where_the_job_leads_and_leaves_the_sun_until_last() {
    let mut bot = on_a_mission(r#"(id: "a", text: "A", place: "dunnage", until: Arrived)"#);
    bot.hold(&[], 60);
    bot.world().resource_mut::<Course>().target = None;
    let names = [(); 9].map(|()| {
        bot.tap(Action::NextTarget);
        bot.get::<Course>().target.as_ref().unwrap().name.clone()
    });
    assert_eq!(names[0], "Dunnage");
    assert!(names.contains(&"Quiet".into()) && !names.contains(&"Tessel Reach".into()), "{names:?}");
}

#[test]
fn the_rock_that_has_the_wanted_ore_is_marked_only_while_it_is_wanted() {
    let mut game =
        with_views(mission_of(r#"(id: "a", text: "A", place: "tessel_belt", until: Did(Scoop("iron"), 3))"#), 20.0);
    let belt = game.place("tessel_belt");
    let mut bot = Bot::new(game, 0);
    bot.put_at(belt.position + Vec2::X * belt.radius, 0.0);
    let is_marked = |bot: &mut Bot| {
        bot.frames(20);
        bot.all::<(&Text2d, &Visibility), ()>()
            .iter()
            .any(|it| it.0.0 == "Shoot this rock" && it.1 != Visibility::Hidden)
    };
    assert!(is_marked(&mut bot));
    bot.apply(r#"Finish("m")"#);
    assert!(!is_marked(&mut bot));
}

#[test]
fn a_receipt_says_whether_its_pay_waits_for_the_rest_of_the_mission() {
    let deliver = r#"(id: "a", text: "A", begin: [Give("tea", 1)], place: "mossfall", spot: "greenhouse",
        deliver: (cargo: "tea", crates: 1), until: Delivered)"#;
    for (rest, is_held) in [("", false), (r#"(id: "b", text: "B", until: Never)"#, true)] {
        let mut bot = on_a_mission(&format!("{deliver}, {rest}"));
        let keep = |mut receipts: MessageReader<Receipt>, mut held: ResMut<Held>| {
            held.0.extend(receipts.read().map(|it| it.is_held))
        };
        bot.game.0.init_resource::<Held>().add_systems(Last, keep);
        bot.hold(&[], 2);
        let goal = bot.get::<Objective>()[0].clone();
        assert!(bot.finish_stage(&goal));
        assert_eq!(bot.get::<Held>().0, [is_held]);
    }
}

#[derive(Resource, Default)]
struct Held(Vec<bool>);

/// The row and the button that a shop at home opens on, during a mission of these stages.
fn shop_opens_on(shop: &str, stages: &str) -> (String, usize) {
    let start = Start::Station { id: Id::new("harbor_ring") };
    let mut game = with_views(mission_of(stages).with_scene(|it| (it.start, it.credits) = (start, 9000)), 20.0);
    game.frames(20);
    game.apply(&format!("Open({shop})"));
    game.until(60, |game| game.page().is_some());
    let page = game.page().unwrap();
    (format!("{:?}", page.rows[page.opens_on.0]), page.opens_on.1)
}

#[test]
fn a_market_opens_on_selling_only_what_no_job_needs() {
    const SELL_ALL: usize = 3;
    for (later, is_spare) in [("Never", true), (r#"All([Carrying("iron", 3), Never])"#, false)] {
        let stages = format!(
            r#"(id: "a", text: "A", begin: [Give("iron", 3)], until: Never), (id: "b", text: "B", until: {later})"#
        );
        let (row, button) = shop_opens_on("Market", &stages);
        assert_eq!(row.contains("Iron ore") && button == SELL_ALL, is_spare, "{row}");
    }
}

#[test]
fn an_outfitter_opens_on_the_part_that_a_job_asks_for() {
    for (until, is_asked_for) in [("Never", false), (r#"Fitted("cargo_nets")"#, true)] {
        let (row, _) = shop_opens_on("Outfitter", &format!(r#"(id: "a", text: "A", until: {until})"#));
        assert!(row.contains("Cargo nets") == is_asked_for && !row.contains("Hull repair"), "{row}");
    }
}

#[test]
fn the_landing_page_opens_on_the_short_way_when_a_job_wants_it_built_on() {
    for (until, pad) in [("Used", 0), (r#"Planned("mossfall", "bridge")"#, 1)] {
        let stage = format!(r#"(id: "a", text: "A", place: "mossfall", spot: "greenhouse", until: {until})"#);
        let mut game = with_views(mission_of(&stage), 20.0);
        game.order(Order::FlyTo(Id::new("mossfall")));
        game.until(3000, |game| game.page().is_some());
        assert_eq!((game.page_title().as_str(), game.page().unwrap().opens_on.0), ("Where to land", pad));
    }
}

#[test]
fn after_a_detour_to_a_belt_the_course_is_for_the_job_again() {
    let mut bot = on_a_mission(r#"(id: "a", text: "A", place: "dunnage", until: Arrived)"#);
    bot.order(Order::FlyTo(Id::new("tessel_belt")));
    bot.until(6000, |game| !game.get::<Course>().autopilot);
    bot.hold(&[], 2);
    assert_eq!(bot.get::<Course>().target.as_ref().unwrap().name, "Dunnage");
}

#[test]
fn a_shopping_list_is_counted_as_one_and_a_market_offers_what_it_lacks() {
    let stage = r#"(id: "a", text: "A", begin: [Give("greens", 6), Give("fuel", 1)],
        until: All([Carrying("greens", 5), Carrying("fuel", 4)]))"#;
    let mut bot = on_a_mission(stage);
    bot.hold(&[], 3);
    assert_eq!(bot.get::<Objective>()[0].count, Some((6, 9)));
    let (row, button) = shop_opens_on("Market", stage);
    assert!(row.contains("Buy 3 wanted") && button == 1, "{row}");
}

#[test]
fn the_assist_does_not_drive_back_to_the_ship_for_a_job_that_is_elsewhere() {
    let mut bot = on_a_mission(r#"(id: "a", text: "A", place: "dunnage", until: Arrived)"#);
    bot.fly_to("mossfall");
    bot.order(Order::Assist(true));
    bot.hold(&[], 30);
    let start = bot.rover().position;
    bot.hold(&[Action::Thrust], 600);
    assert!(bot.rover().position.distance(start) > 15.0);
}

#[test]
fn the_assist_drives_to_the_ford_for_a_bridge_and_to_the_village_for_no_errand() {
    let bridge = r#"place: "mossfall", spot: "greenhouse", until: Planned("mossfall", "bridge")"#;
    for (stage, is_for_ford) in [(bridge, true), ("until: Never", false)] {
        let mut bot = on_a_mission(&format!(r#"(id: "a", text: "A", {stage})"#));
        bot.fly_to("mossfall");
        bot.order(Order::Land(1));
        bot.order(Order::Assist(true));
        bot.hold(&[], 30);
        bot.hold(&[Action::Thrust], 60 * 60);
        let (at, surface) = (bot.rover().position, bot.get::<farhaul_planet::Landed>().surface());
        let ford = surface.crossings().iter().find(|it| !it.kind.is_safe()).unwrap().middle;
        let camp = surface.sites.iter().find(|it| it.id == "camp").unwrap().position;
        assert!(
            at.distance(if is_for_ford { ford } else { camp }) < 22.0,
            "{} {}",
            at.distance(ford),
            at.distance(camp)
        );
    }
}

#[test]
fn a_shopping_list_is_bought_with_one_press_for_each_item() {
    let stage = r#"(id: "a", text: "A", until: All([Carrying("iron", 2), Carrying("fuel", 3)])), (id: "b", text: "B", until: Never)"#;
    let start = Start::Station { id: Id::new("harbor_ring") };
    let mut game = with_views(mission_of(stage).with_scene(|it| (it.start, it.credits) = (start, 9000)), 20.0);
    game.frames(20);
    game.apply("Open(Market)");
    for _ in 0..2 {
        game.frames(20);
        game.press(KeyCode::Enter);
    }
    game.frames(5);
    assert_eq!((game.crates("iron"), game.crates("fuel"), game.open_stages()), (2, 3, vec!["b"]));
}

#[test]
fn the_rover_is_loaded_with_the_materials_for_what_a_job_wants_built() {
    let mut bot = on_a_mission(
        r#"(id: "a", text: "A", begin: [Give("alloy", 5)], place: "mossfall", until: Planned("mossfall", "bridge"))"#,
    );
    bot.fly_to("mossfall");
    bot.hold(&[], 2);
    assert_eq!(bot.ship::<CargoHold>().loaded(&Id::new("alloy")), 3);
}

#[test]
fn the_target_key_goes_from_the_followed_job_to_another_that_is_nearer() {
    let mut bot = on_a_mission(
        r#"(id: "a", text: "A", place: "dunnage", any_order: true, until: Arrived),
        (id: "b", text: "B", place: "kiln", any_order: true, until: Arrived)"#,
    );
    bot.order(Order::SetCourse(Id::new("dunnage")));
    bot.hold(&[], 2);
    bot.order(Order::SetCourse(Id::new("dunnage")));
    bot.tap(Action::NextTarget);
    assert_eq!(bot.get::<Course>().target.as_ref().unwrap().name, "Kiln");
}

#[test]
fn the_row_of_keys_is_kept_while_the_prompt_changes() {
    let mut game = with_views(mission_of(r#"(id: "a", text: "A", until: Never)"#), 60.0);
    let count = |age: Res<farhaul_core::Age>, mut prompt: ResMut<farhaul_core::Prompt>| {
        prompt.0 = Some(farhaul_core::Offer { text: format!("Knocking {}", **age), ready: false });
    };
    game.0.add_systems(FixedLast, count);
    let mut find = |words: &str| {
        game.frames(90);
        game.all::<(Entity, &Text), ()>().iter().find(|it| it.1.starts_with(words)).unwrap().0
    };
    assert_ne!(find("Knocking"), find("Knocking"));
    assert_eq!(find("Autopilot"), find("Autopilot"));
}
