//! Warnings about content that loads but cannot work, and `renamed`.

use crate::support::{Scratch, assert_points, assert_reported, clean, only_warning};
use farhaul_content::{Mission, Ship};

#[track_caller]
pub fn assert_warned(files: &[(&str, &str)], words: &str) {
    let (path, marked) = files.iter().find(|(_, text)| text.contains('»')).unwrap();
    let scratch = Scratch::with_mod(files);
    // The second load is answered from what the first remembered.
    for _ in 0..2 {
        assert_points(&only_warning(&scratch.sources(), words), path, marked);
    }
}

fn mission(stage: &str) -> String {
    format!(r#"(title: "m", stages: [(id: "a", text: "a", until: Always, {stage})])"#)
}

fn dialogue(node: &str) -> String {
    format!(r#"(openings: ["a"], nodes: [(id: "a", text: "a", {node})])"#)
}

#[test]
fn what_cannot_work_is_warned_of_where_it_stands() {
    let scene = r#"(ship: "courier", start: Space(), missions: »["m"])"#;
    for (path, marked, words) in [
        ("missions/m.ron", &*mission(r#"effects: [»Start("m")]"#), "`m` has always begun"),
        ("missions/m.ron", &mission(r#"effects: [Clear(»"chain_lt")]"#), "did you mean `chain_lit`?"),
        ("missions/m.ron", &mission(r#"effects: [Banner("a", »"{n} left")]"#), "`{n}` is never filled in"),
        ("missions/m.ron", &mission("when: »Arrived, place: \"mossfall\""), "never true outside a stage's `until`"),
        ("contracts/courier.patch.ron", r#"(title: »"To {plaec}")"#, "did you mean `{place}`?"),
        ("ships/courier.patch.ron", r#"(name: »"𿿽")"#, "no font has `𿿽`"),
        ("mod.ron", r#"(name: »"𿿽")"#, "no font has `𿿽`"),
        (
            "stations/halfpenny.patch.ron",
            "(buildings: »Add([(shape: Rect(x: 0, y: 0, w: 9, h: 9))]))",
            "these are ignored",
        ),
        ("scenes/start.patch.ron", r#"(places: Edit(id: "harbor_ring", at: »(3000, -5900)))"#, "`kiln` is on top of"),
    ] {
        assert_warned(&[(path, marked)], words);
    }
    let eggs = ("commodities/eggs.ron", r##"(name: "Eggs", color: "#ffffff", sealed: true)"##);
    assert_warned(&[eggs, ("missions/m.ron", &mission(r#"begin: [Give(»"eggs", 1)]"#))], "nothing takes `eggs`");
    assert_warned(&[eggs, ("missions/m.ron", &mission(r#"when: Carrying(»"eggs", 1)"#))], "nothing gives `eggs`");
    let sequel = mission(r#"effects: [Start("lastlight")]"#);
    assert_warned(&[("scenes/t.ron", scene), ("missions/m.ron", &sequel)], "this scene has no such place");
}

#[test]
fn calls_that_go_round_are_warned_of_and_those_that_wait_for_a_reply_are_not() {
    let calling = |other| dialogue(&format!(r#"effects: [Call("pim", "{other}")]"#));
    let round = Scratch::with_mod(&[
        ("dialogues/a.ron", &calling("b")),
        ("dialogues/b.ron", &calling("a")),
        ("dialogues/c.ron", &calling("a")),
    ]);
    assert_eq!(round.sources().load().unwrap().warnings().len(), 2);
    let asked = dialogue(r#"replies: [(text: "Again", effects: [Call("pim", "a")])]"#);
    clean(&Scratch::with_mod(&[("dialogues/a.ron", &asked)]).sources());
}

#[test]
fn what_can_work_is_not_warned_of() {
    let starting = |other| mission(&format!(r#"effects: [Start("{other}")]"#));
    let either_first = dialogue(r#"replies: [(text: "a", effects: [Start("a")]), (text: "b", effects: [Start("b")])]"#);
    let files = [
        ("missions/a.ron", &*starting("b")),
        ("missions/b.ron", &starting("a")),
        ("dialogues/d.ron", &either_first),
        (
            "dialogues/e.ron",
            r#"(openings: ["挨拶"], nodes: [(id: "挨拶", text: "Γειά, Привет, Việt: {place} {} {not a name}")])"#,
        ),
    ];
    clean(&Scratch::with_mod(&files).sources());
}

#[test]
fn a_mod_is_not_warned_of_base_files_that_it_has_left_unused() {
    let no_sequels = r#"(stages: Replace([(id: "a", text: "a", until: Always)]))"#;
    clean(&Scratch::with_mod(&[("missions/lastlight.patch.ron", no_sequels)]).sources());
}

#[test]
fn renamed_is_read_as_people_write_it_and_checked() {
    let manifest = |renamed: &str| format!(r#"(name: "Test", renamed: {{{renamed}}})"#);
    let loose = manifest(r#""ships/moth.ron": "ships/skiff.ron", "missions/seed_stock#go": "seed_stock#fly""#);
    let content = clean(&Scratch::with_mod(&[("mod.ron", &loose)]).sources());
    assert_eq!(
        (content.new_name::<Ship>("moth"), content.new_name::<Mission>("seed_stock#go")),
        (Some("skiff"), Some("fly"))
    );

    for (renamed, words) in [
        (r#""ships/moth": »"skif""#, "did you mean `skiff`?"),
        (r#"»"ships/barge": "skiff""#, "is still there"),
        (r#"»"missions/seed_stok#go": "fly""#, "did you mean `seed_stock`?"),
        (r#""ships/a": »"a""#, "there is no `a`"),
        (r#""missions/seed_stock#go": »"fyl""#, "there is no `fyl`"),
    ] {
        assert_warned(&[("mod.ron", &manifest(renamed))], words);
    }
    assert_reported("mod.ron", &manifest(r#"»"ship/moth": "skiff""#), "did you mean `ships`?");
    assert_reported("mod.ron", &manifest(r#"»"ships/moth#wing": "fin""#), "has parts");
}
