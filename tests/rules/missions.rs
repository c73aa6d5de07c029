//! Deadlines, failure, jumps, side goals, chosen places and text.

use super::{holds, on_mission, play, scene};
use crate::support::Game;
use crate::support::modded::content_of;
use crate::support::program::{Scratch, errors, farhaul, reports};
use farhaul_content::Id;
use farhaul_core::{Body, Chart, Course, Objective, Order, Progress, Snapshot};
use serde_json::json;

#[test]
fn a_deadline_fails_the_mission_on_its_step_and_takes_back_only_what_was_lent() {
    let mut game = on_mission(
        r#"reward: 99, on_fail: [Count("tries", 1)],
        stages: [(id: "a", text: "", begin: [Give("iron", 3)], deadline: 30, until: Flag("x"))]"#,
    );
    game.apply(r#"Give("iron", 2)"#);
    game.hold(&[], 30 * 60 - 2);
    assert!(game.was_told("0:10 left: M") && !game.was_told("0:30 left") && !game.has_failed("m"));
    game.hold(&[], 1);
    assert!(game.has_failed("m") && !game.is_done("m") && game.was_told("Failed: M / Time ran out."));
    assert_eq!((game.crates("iron"), game.credits(), game.counter("tries"), game.stage_of("m")), (2, 0, 1, None));

    game.reload();
    assert!(game.has_failed("m") && game.stage_of("m").is_none(), "loading must not start it again");
    game.order(Order::Retry(Id::new("m")));
    assert_eq!((game.has_failed("m"), game.stage_of("m"), game.crates("iron")), (false, Some("a"), 5));
}

#[test]
fn success_in_the_last_step_counts_and_a_missions_deadline_spans_its_stages() {
    let stages =
        r#"stages: [(id: "a", text: "", deadline: 1, until: Elapsed(1)), (id: "b", text: "", until: Elapsed(1))]"#;
    for (deadline, is_done) in [(2.0, true), (1.9, false)] {
        let mut game = on_mission(&format!("deadline: {deadline}, {stages}"));
        game.hold(&[], 120);
        assert_eq!((game.is_done("m"), game.has_failed("m")), (is_done, !is_done));
    }
}

#[test]
fn a_failure_says_why_and_what_now() {
    let stage = r#"stages: [(id: "a", text: "", deadline: 1, fail_when: Flag("x"), failure: "Caught.", until: Never)]"#;
    let mut game = on_mission(&format!(r#"after_failure: "See Pim.", {stage}"#));
    game.apply(r#"Set("x")"#);
    assert!(game.was_told("Failed: M / Caught.") && game.was_told("See Pim."));
    game.order(Order::Retry(Id::new("m")));
    assert!(game.has_failed("m"), "the journal has no second try to offer");

    let mut game = on_mission(&format!(r#"on_fail: [Start("m")], {stage}"#));
    game.hold(&[], 60);
    assert!(game.was_told("Time ran out.") && game.was_told("It begins again") && game.stage_of("m") == Some("a"));
}

#[test]
fn crates_lent_in_the_same_list_as_a_failure_go_back() {
    let game = on_mission(
        r#"stages: [(id: "a", text: "", begin: [Give("iron", 3), Fail("m"), Give("tea", 1)], until: Never)]"#,
    );
    assert_eq!((game.has_failed("m"), game.crates("iron"), game.crates("tea")), (true, 0, 1));
}

#[test]
fn goto_goes_back_and_forward_and_a_load_makes_up_nothing_that_it_skipped() {
    let mut game = on_mission(
        r#"reward: 7, stages: [
            (id: "a", text: "", begin: [Count("n", 1)], until: Elapsed(1)),
            (id: "again", text: "", when: Not(AtLeast("n", 3)), begin: [Goto("m", "a")], until: Never),
            (id: "jump", text: "", until: Always, effects: [Goto("m", "end")]),
            (id: "skipped", text: "", begin: [Set("skipped"), Give("post", 1)], until: Always, effects: [Take("post", 1)]),
            (id: "end", text: "", when: Never, until: Elapsed(1)),
        ]"#,
    );
    game.hold(&[], 200);
    game.reload();
    assert_eq!((game.counter("n"), game.stage_of("m")), (3, Some("end")));
    game.hold(&[], 60);
    game.reload();
    assert_eq!((game.is_done("m"), game.credits(), game.has_flag("skipped"), game.crates("post")), (true, 7, false, 0));
}

#[test]
fn only_a_repeatable_mission_starts_again() {
    for (repeatable, credits) in [(true, 30), (false, 10)] {
        let mut game = on_mission(&format!(
            r#"reward: 10, repeatable: {repeatable}, stages: [(id: "a", text: "", until: Elapsed(1))]"#
        ));
        for _ in 0..2 {
            game.hold(&[], 70);
            game.reload();
            assert_eq!((holds(&mut game, r#"Available("m")"#), game.stage_of("m")), (repeatable, None));
            game.apply(r#"Start("m"), Start("m")"#);
            game.reload();
        }
        game.hold(&[], 70);
        assert_eq!((game.credits(), game.get::<Progress>().done.len()), (credits, 1));
    }
}

#[test]
fn stages_in_any_order_are_each_done_once_in_every_order() {
    let stage = |id| format!(r#"(id: "{id}", text: "", any_order: true, until: Flag("{id}"), effects: [Pay(1)])"#);
    let stages = ["a", "b", "c"].map(stage).join(",");
    for order in ["abc", "acb", "bac", "bca", "cab", "cba"] {
        let mut game = on_mission(&format!(r#"stages: [{stages}, (id: "last", text: "", until: Never)]"#));
        for (done, flag) in order.chars().enumerate() {
            assert_eq!(game.open_stages().len(), 3 - done);
            assert!(holds(&mut game, &format!(r#"Stage("m", "{flag}")"#)));
            game.apply(&format!(r#"Set("{flag}")"#));
            game.reload();
        }
        assert_eq!((game.open_stages(), game.credits()), (vec!["last"], 3));
    }
}

#[test]
fn a_bonus_is_paid_with_the_reward_and_losing_it_loses_nothing_else() {
    let mission = r#"reward: 1, stages: [
        (id: "quick", text: "Be quick", bonus: 10, deadline: 1, until: Flag("quick")),
        (id: "clean", text: "Keep clean", bonus: 100, fail_when: Flag("dirty"), failure: "mud.", until: Finished),
        (id: "main", text: "", until: Flag("end"), effects: [Set("dirty")]),
    ]"#;
    for (first, credits, words) in
        [("quick", 111, "Bonus won"), ("none", 101, "Bonus lost: Be quick"), ("dirty", 1, "Bonus lost: mud.")]
    {
        let mut game = on_mission(mission);
        assert_eq!(game.open_stages(), ["main", "quick", "clean"]);
        game.apply(&format!(r#"Set("{first}")"#));
        game.hold(&[], 70);
        game.reload();
        assert_eq!(game.credits(), 0);
        game.apply(r#"Set("end")"#);
        assert!(game.credits() == credits && game.was_told(words), "{first}: {}", game.credits());
    }
    let mut game = on_mission(mission);
    game.apply(r#"Set("quick")"#);
    game.apply(r#"Fail("m")"#);
    assert_eq!(game.credits(), 0);
}

#[test]
fn a_chance_is_rolled_once_for_each_stage_begun() {
    let mut game = on_mission(
        r#"stages: [(id: "a", text: "", begin: [Count("begun", 1)], until: Any([Chance(0.3), Elapsed(0.5)])),
            (id: "b", text: "", until: Elapsed(0.5), effects: [Goto("m", "a")])]"#,
    );
    // A lucky round takes 31 steps and an unlucky one 60. Rolled each step, nearly all would be short.
    game.hold(&[], 20_000);
    let lucky = (60.0 - 20_000.0 / game.counter("begun") as f32) / 29.0;
    assert!((0.22..0.38).contains(&lucky), "{lucky}");
}

#[test]
fn text_shows_counters_money_time_names_and_plurals() {
    let words =
        "{count:n} {money:n} {plural:n|# day|# days} {plural:one|a day|# days} {time} {kiln} {ship} {credits} {odd}";
    let mission = format!(
        r#"(title: "M", stages: [(id: "a", text: "", deadline: 125, begin: [Radio("pim", "{words}")], until: Never)])"#
    );
    let fields =
        r#"missions: ["m"], credits: 5, counters: {"n": 1250, "one": 1}, places: [Planet(id: "kiln", at: (5000, 0))]"#;
    assert!(
        play(fields, &[("missions/m.ron", &mission)])
            .was_told("1,250 1,250 cr 1,250 days a day 2:05 Kiln Kestrel 5 cr {odd}")
    );
}

#[test]
fn counters_saturate_and_a_debt_is_repaid_as_far_as_the_purse_goes() {
    let mut game = play("credits: 30", &[]);
    game.apply(r#"Count("big", 9223372036854775807), Count("big", 5), Count("debt", 50), Count("owed", -5)"#);
    game.apply(r#"Repay("owed"), Repay("debt")"#);
    game.reload();
    assert_eq!(["big", "debt", "owed"].map(|name| game.counter(name)), [i64::MAX, 20, -5]);
    assert_eq!(game.credits(), 0);
}

const ERRAND: &str = r#"(title: "To {far}", choose: [(id: "far", kind: Station, culture: "delver", generated: true, distance: (40000, 150000))],
    stages: [(id: "wait", text: "", until: Flag("go")), (id: "go", text: "Dock at {far}", place: "far", until: At("far"))])"#;

#[test]
fn a_mission_chooses_a_place_that_fits_and_keeps_it() {
    let content =
        content_of(&[("scenes/test.ron", &scene(r#"procedural: true, missions: ["m"]"#)), ("missions/m.ron", ERRAND)]);
    let mut game = Game::of(&content, "test");
    for seed in 0..12 {
        Snapshot::new_game(Id::new("test"), seed, content.tuning.defaults.difficulty.clone())
            .restore(game.world(), content.clone())
            .unwrap();
        game.reload();
        game.apply(r#"Set("go")"#);
        let goal = game.get::<Objective>()[0].clone();
        let place = game.get::<Chart>().find(goal.stage().place.as_ref().unwrap()).unwrap().clone();
        assert!(place.generated && place.culture() == Some(&Id::new("delver")), "seed {seed}");
        assert!((40_000.0..150_000.0).contains(&place.gap(game.ship::<Body>().position)), "seed {seed}");
        assert_eq!(
            (&goal.mission.title, &goal.stage().text),
            (&format!("To {}", place.name), &format!("Dock at {}", place.name))
        );
        assert_eq!(game.get::<Course>().target.as_ref(), Some(&place));
    }
    game.tap(farhaul_content::Action::Autopilot);
    game.until(20_000, |game| game.is_done("m"));
}

#[test]
fn a_mission_with_no_place_to_choose_says_so_and_does_not_start() {
    let game = play(r#"missions: ["m"]"#, &[("missions/m.ron", ERRAND)]);
    assert!(game.stage_of("m").is_none() && game.was_told("no place fits"));
}

#[test]
fn every_kind_of_loop_is_cut_off_and_its_file_named() {
    for (mission, steps) in [
        (r#"stages: [(id: "a", text: "", begin: [Goto("m", "a")], until: Never)]"#, 1),
        (r#"on_fail: [Start("m")], stages: [(id: "a", text: "", begin: [Fail("m")], until: Never)]"#, 1),
        (r#"on_fail: [Start("m"), Fail("m")], stages: [(id: "a", text: "", deadline: 0, until: Never)]"#, 2),
        (r#"repeatable: true, stages: [(id: "a", text: "", begin: [Finish("m"), Start("m")], until: Never)]"#, 1),
        (r#"stages: [(id: "a", text: "", until: Always, effects: [Goto("m", "a")])]"#, 400),
    ] {
        let mut game = on_mission(mission);
        game.hold(&[], steps);
        assert!(game.was_told("m.ron: The mission “m” loops"), "{mission}");
    }
}

#[test]
fn simulate_shows_counters_and_failures_and_names_a_loop() {
    let scratch = Scratch::with_mod(&[
        (
            "scenes/test.ron",
            &scene(r#"missions: ["late", "spin"], cargo: {"glass": 6}, flags: ["f"], counters: {"debt": 3}"#),
        ),
        ("missions/late.ron", r#"(title: "L", stages: [(id: "a", text: "", deadline: 1, until: Never)])"#),
        (
            "missions/spin.ron",
            r#"(title: "S", stages: [(id: "a", text: "", begin: [Goto("spin", "a")], until: Never)])"#,
        ),
    ]);
    let output =
        farhaul(r#"simulate --scene test --steps 60 --do 9:Count("debt",-1) --mod"#).arg(&scratch.0).output().unwrap();
    let shown = ["cargo", "flags", "counters", "failed"].map(|key| reports(&output)[0][key].clone());
    assert_eq!(shown, [json!({"glass": 6}), json!(["f"]), json!({"debt": 2}), json!(["late"])]);
    assert!(errors(&output).contains("spin.ron: The mission “spin” loops"), "{}", errors(&output));
}
