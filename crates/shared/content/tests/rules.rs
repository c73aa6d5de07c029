//! What `check` makes of the story's rules, and the patches and folders that a campaign needs.

use crate::doubts::assert_warned;
use crate::support::{Scratch, assert_reported, clean, get, only_error, only_warning, ship, together};
use farhaul_content::{Dialogue, Mission, Ship};

fn mission(stages: &str) -> String {
    format!(r#"(title: "m", stages: [{stages}])"#)
}

#[test]
fn what_is_read_and_never_written_or_never_reached_is_warned_of() {
    for (stages, words) in [
        (
            r#"(id: "a", text: "", until: Any([InSpace, AtLeast(»"dept", 1)]), begin: [Count("debt", 1)])"#,
            "did you mean `debt`?",
        ),
        (r#"(id: "a", text: »"You owe {money:debt}", until: InSpace)"#, "nothing adds to the counter `debt`"),
        (r#"(id: "a", text: »"Go to {buyer}", until: InSpace)"#, "`{buyer}` is never filled in"),
        (r#"(id: "a", text: »"{debt}", until: InSpace, begin: [Count("debt", 1)])"#, "write {count:debt}"),
        (r#"(id: "a", text: »"{plural:debt|day}", until: InSpace)"#, "{plural:name|one|many}"),
        (r#"(id: "a", text: "", until: »Never), (id: "b", text: "", until: Always)"#, "`b` cannot be reached"),
        (
            r#"(id: "a", text: "", until: InSpace), (id: "b", text: "", when: »Never, until: Always)"#,
            "name it in a `Goto`",
        ),
        (
            r#"(id: "a", text: "", until: InSpace, effects: [Finish("m")]), (id: »"b", text: "", until: Always)"#,
            "has always left",
        ),
        (r#"(id: "a", text: »"{plural:debt|day|days", until: InSpace)"#, "is not closed"),
        (r#"(id: "a", text: »"{time} left", until: InSpace)"#, "is always 0:00"),
        (r#"(id: "a", text: »"Go to {mosfall}", until: InSpace)"#, "did you mean `{mossfall}`?"),
        (r#"(id: "a", text: "", until: Any([InSpace, Flag(»"debt")]), begin: [Count("debt", 1)])"#, "it is a counter"),
        (r#"(id: "a", text: "", until: Any([InSpace, Flag(»"seed_stock")]))"#, "it is a mission"),
        (r#"(id: "a", text: "", until: »Finished)"#, "only in a side goal"),
        (r#"(id: "a", text: "", until: InSpace, effects: [Owner(»"mossfall", "delver")])"#, "is not a station"),
    ] {
        assert_warned(&[("missions/m.ron", &mission(stages))], words);
    }
    for (delivery, words) in [(r#""tea""#, "can be sold first"), (r#""post", crates: 3"#, "gives only 2")] {
        let stage = format!(
            r#"(id: "a", text: "", begin: [Give("post", 2)], place: "mossfall", spot: "greenhouse", deliver: »(cargo: {delivery}), until: Delivered)"#
        );
        assert_warned(&[("missions/m.ron", &mission(&stage))], words);
    }
    let nodes = r#"(openings: ["a"], nodes: [(id: "a", text: ""), (id: »"b", text: "")])"#;
    assert_warned(&[("dialogues/a.ron", nodes)], "nothing leads to `b`");
    let pilot = ("pilots/p.ron", r#"(name: "P", ship: "skiff")"#);
    assert_warned(&[pilot, ("events/e.ron", r#"(when: PilotNear(»"p", 9))"#)], "nothing summons");
}

#[test]
fn a_loop_with_no_time_passing_is_warned_of_and_one_that_waits_is_not() {
    for stages in [
        r#"(id: "a", text: "", begin: [»Goto("m", "a")], until: InSpace)"#,
        r#"(id: "a", text: "", until: Always), (id: "b", text: "", until: Always, effects: [»Goto("m", "a")])"#,
    ] {
        assert_warned(&[("missions/m.ron", &mission(stages))], "no time passing");
    }
    let restarts =
        r#"(title: "m", on_fail: [»Start("m")], stages: [(id: "a", text: "", deadline: 0, until: InSpace)])"#;
    assert_warned(&[("missions/m.ron", restarts)], "no time passing");
    assert_warned(&[("events/e.ron", "(every: »0)")], "no time passing");

    let waits = mission(r#"(id: "a", text: "", until: Elapsed(1), effects: [Goto("m", "a")])"#);
    clean(&Scratch::with_mod(&[("missions/m.ron", &waits)]).sources());
}

#[test]
fn mistakes_in_the_rules_are_errors_where_they_stand() {
    for (path, marked, words) in [
        ("events/e.ron", r#"(effects: [Goto("hot_buns", »"watr")])"#, "did you mean `water`?"),
        ("events/e.ron", "(chance: »1.5)", "out of range"),
        ("events/e.ron", r#"(choose: [(id: "x", kind: Planet, culture: »"delver")])"#, "kind: Station"),
        ("events/e.ron", r#"(choose: [(id: »"mossfall", kind: Planet)])"#, "cannot name a new place"),
        ("events/e.ron", r#"(when: Near(»"mosfall", 9))"#, "did you mean `mossfall`?"),
        ("missions/m.ron", &mission(r#"(id: "a", text: "", deadline: »-1, until: InSpace)"#), "out of range"),
    ] {
        assert_reported(path, marked, words);
    }
}

#[test]
fn an_unknown_text_key_gets_the_nearest_three() {
    let scratch = Scratch::with_mod(&[("text/en.ron", r#"{"hud.shld": "S"}"#)]);
    let help = only_warning(&scratch.sources(), "hud.shld").help.unwrap();
    assert!(help.contains("`hud.shield`") && help.matches('`').count() == 6, "{help}");
}

#[test]
fn a_list_takes_entries_at_its_start_and_beside_an_id() {
    let patch = r#"(
        openings: Prepend(["x"]), openings: After("x", ["y"]),
        nodes: Before("counter", [(id: "x", text: "", when: InSpace)]), nodes: After("counter", [(id: "y", text: "", when: Damaged)]),
    )"#;
    let dialogue =
        get::<Dialogue>(&clean(&Scratch::with_mod(&[("dialogues/market.patch.ron", patch)]).sources()), "market");
    assert_eq!(dialogue.openings, ["x", "y", "counter"]);
    assert_eq!(Vec::from_iter(dialogue.nodes.iter().map(|node| &*node.id)), ["x", "counter", "y"]);
    assert_reported("dialogues/market.patch.ron", r#"(nodes: After(»"countr", []))"#, "counter");
}

#[test]
fn an_optional_patch_applies_only_if_its_mod_is_there_in_whatever_order() {
    let other = Scratch::with_mod(&[("mod.ron", r#"(name: "Other", id: "other")"#), ("ships/moth.ron", &ship(""))]);
    let mine = Scratch::with_mod(&[
        ("ships/moth.patch.ron", "(optional: true, cargo: 77)"),
        ("ships/courier.patch.ron", r#"(optional: "other", cargo: 78)"#),
    ]);
    assert_eq!(get::<Ship>(&clean(&mine.sources()), "courier").cargo, 12);
    for mods in [[&other, &mine], [&mine, &other]] {
        let content = clean(&together(&mods));
        assert_eq!(["moth", "courier"].map(|id| get::<Ship>(&content, id).cargo), [77, 78]);
    }
    only_error(&Scratch::with_mod(&[("ships/moth.patch.ron", "(cargo: 77)")]).sources(), "moth");
}

#[test]
fn a_kinds_folder_may_have_subfolders() {
    let one = mission(r#"(id: "a", text: "", until: InSpace)"#);
    let scratch =
        Scratch::with_mod(&[("missions/act 1/side/m.ron", &one), ("ships/mine/courier.patch.ron", "(cargo: 5)")]);
    let content = clean(&scratch.sources());
    assert_eq!((&*get::<Mission>(&content, "m").title, get::<Ship>(&content, "courier").cargo), ("m", 5));
    scratch.write("missions/old/m.ron", &one);
    only_warning(&scratch.sources(), "m.ron");
}
