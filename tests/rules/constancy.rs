//! The rules give the same result with a load at any step, at any frame rate, and after an edit.

use super::scene;
use crate::support::Game;
use crate::support::modded::{content_of, content_with};
use crate::support::program::{Scratch, farhaul, reports};

const MISSION: &str = r#"(
    title: "M", reward: 5, repeatable: true, deadline: 3, on_fail: [Count("fails", 1), Start("m")],
    choose: [(id: "there", kind: Station)],
    stages: [
        (id: "side", text: "", bonus: 50, deadline: 1, until: All([Elapsed(0.4), Chance(0.5)]), effects: [Count("bonuses", 1)]),
        (id: "a", text: "", any_order: true, begin: [Give("iron", 1), Summon("p", Off("there"), Wait)], until: Elapsed(0.6)),
        (id: "b", text: "", any_order: true, until: Any([Chance(0.5), Elapsed(0.3)]), effects: [Stock("there", "tea", 1)]),
        (id: "back", text: "", when: Chance(0.4), begin: [Count("jumps", 1), Goto("m", "a")], until: Never),
        (id: "c", text: "", fail_when: All([Elapsed(0.1), Chance(0.3)]), until: Elapsed(0.2), effects: [Count("runs", 1), Take("iron", 9)]),
    ],
)"#;

/// A little of every rule, going round quickly.
fn whirl() -> Scratch {
    let places = r#"[Station(id: "cinderhold", at: (2000, 0)), Station(id: "tansy_bower", at: (-2000, 0)),
        Planet(id: "quiet", at: (0, 2000), when: Stage("m", "side"))]"#;
    let wreck = r#"Wreck(id: "hauler", tag: "w", at: Point((0, -2000)), when: Stage("m", "a")), Crates("tea", 1, Point((3000, 3000)))"#;
    Scratch::with_mod(&[
        ("scenes/test.ron", &scene(&format!("places: {places}"))),
        ("missions/m.ron", MISSION),
        ("pilots/p.ron", r#"(name: "P", ship: "skiff")"#),
        ("events/again.ron", r#"(every: 0.25, effects: [Start("m")])"#),
        (
            "events/near.ron",
            r#"(every: 0.05, when: Any([Near("quiet", 9000), Near("w", 9000)]), effects: [Count("seen", 1)])"#,
        ),
        ("events/litter.ron", &format!("(every: 0.7, chance: 0.5, effects: [{wreck}])")),
        (
            "events/coup.ron",
            r#"(once: true, chance: 0.3, effects: [Owner("cinderhold", "verdant"), Site(planet: "quiet", id: "s", site: "cache")])"#,
        ),
    ])
}

#[test]
fn a_load_at_every_step_changes_nothing() {
    let content = content_with(&[&whirl().0]);
    let [mut straight, mut broken] = [0; 2].map(|_| Game::of(&content, "test"));
    for step in 0..1500 {
        straight.hold(&[], 1);
        broken.reload();
        broken.hold(&[], 1);
        let [expected, found] = [straight.snapshot(), broken.snapshot()];
        for section in
            ["story", "jobs", "events", "wallet", "markets", "changing_places", "owners", "planets", "loose", "random"]
        {
            assert_eq!(found.section(section).unwrap(), expected.section(section).unwrap(), "after step {step}");
        }
    }
    assert!(["fails", "bonuses", "jumps", "runs", "seen"].iter().all(|name| straight.counter(name) > 0));
}

#[test]
fn the_frame_rate_changes_nothing() {
    let scratch = whirl();
    let at = |fps| {
        reports(
            &farhaul(&format!("simulate --scene test --steps 1200 --every 50 --fps {fps} --mod"))
                .arg(&scratch.0)
                .output()
                .unwrap(),
        )
    };
    let expected = at(60);
    assert!(expected.last().unwrap()["counters"]["runs"].as_i64() > Some(0));
    [17, 144].into_iter().for_each(|fps| assert_eq!(at(fps), expected, "at {fps} fps"));
}

#[test]
fn an_edit_keeps_the_clock_and_what_is_done_and_chooses_what_is_new() {
    let version = |choose: &str, stages: &str| {
        let mission = format!(r#"(title: "M", choose: [{choose}], stages: [{stages}])"#);
        let fields = r#"missions: ["m"], places: [Planet(id: "kiln", at: (5000, 0))]"#;
        content_of(&[("scenes/test.ron", &scene(fields)), ("missions/m.ron", &mission)])
    };
    let [a, b] = ["a", "b"].map(|id| {
        format!(r#"(id: "{id}", text: "{id}", any_order: true, deadline: 2, until: Flag("{id}"), effects: [Pay(1)])"#)
    });
    let mut game = Game::of(&version("", &format!("{a}, {b}")), "test");
    game.apply(r#"Set("b")"#);
    game.hold(&[], 59);
    let last = r#"(id: "c", text: "Go to {x}", place: "x", until: Arrived)"#;
    let edited = version(r#"(id: "x", kind: Planet)"#, &format!("{b}, {a}, {last}"));

    let mut late = game.carried_to(&edited);
    late.hold(&[], 59);
    assert_eq!(late.open_stages(), ["a"]);
    late.hold(&[], 1);
    assert!(late.has_failed("m"));

    let mut prompt = game.carried_to(&edited);
    prompt.apply(r#"Set("a")"#);
    assert_eq!((prompt.credits(), &*prompt.get::<farhaul_core::Objective>()[0].stage().text), (2, "Go to Kiln"));
}
