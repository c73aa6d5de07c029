//! When events happen.

use super::play;
use farhaul_core::{Conversation, Order};

#[test]
fn an_event_keeps_its_pace_its_chance_and_its_condition() {
    let mut game = play(
        "",
        &[
            ("events/each.ron", r#"(effects: [Count("each", 1)])"#),
            ("events/slow.ron", r#"(every: 7.5, effects: [Count("slow", 1)])"#),
            ("events/once.ron", r#"(once: true, when: AtLeast("each", 5), effects: [Count("once", 1)])"#),
            ("events/lucky.ron", r#"(every: 0.1, chance: 0.25, effects: [Count("lucky", 1)])"#),
            ("events/twice.ron", r#"(every: 0.1, chance: 0.5, when: Chance(0.5), effects: [Count("twice", 1)])"#),
            ("events/never.ron", r#"(when: InStation, effects: [Count("never", 1)])"#),
        ],
    );
    game.hold(&[], 59);
    assert_eq!(game.counter("each"), 0);
    game.hold(&[], 3000 - 59);
    game.reload();
    game.hold(&[], 3000);
    assert_eq!(["each", "slow", "once", "never"].map(|name| game.counter(name)), [100, 13, 1, 0]);
    assert!(["lucky", "twice"].iter().all(|name| (200..300).contains(&game.counter(name))));
}

#[test]
fn one_events_effects_have_happened_before_the_next_is_tried() {
    let taker = |name: &str| format!(r#"(when: Carrying("iron", 1), effects: [Take("iron", 1), Set("{name}")])"#);
    let mut game = play(r#"cargo: {"iron": 1}"#, &[("events/b.ron", &taker("b")), ("events/a.ron", &taker("a"))]);
    game.hold(&[], 60);
    assert!(game.has_flag("a") && !game.has_flag("b"));
}

#[test]
fn a_call_waits_for_the_conversation_that_is_under_way() {
    let mut game = play("", &[("events/ring.ron", r#"(every: 2, effects: [Call("dagna", "dagna_weighs")])"#)]);
    let speaker = |game: &crate::support::Game| game.get::<Conversation>().0.as_ref().unwrap().name.clone();
    game.apply(r#"Call("hob", "hob_bakes")"#);
    game.hold(&[], 130);
    game.reload();
    assert!(speaker(&game).starts_with("Hob"));
    game.order(Order::Leave);
    assert!(speaker(&game).starts_with("Dagna"));
}

#[test]
fn an_event_that_finds_no_place_in_range_does_not_happen() {
    let event = |name: &str, far| {
        format!(
            r#"(choose: [(id: "{name}", kind: Planet, distance: (0, {far}))], effects: [Radio("pim", "{name} is {{{name}}}")])"#
        )
    };
    let files = [("events/near.ron", &*event("near", 1000)), ("events/far.ron", &event("far", 9000))];
    let mut game = play(r#"places: [Planet(id: "kiln", at: (5000, 0))]"#, &files);
    game.hold(&[], 60);
    assert!(game.was_told("far is Kiln") && !game.was_told("near is"));
}
