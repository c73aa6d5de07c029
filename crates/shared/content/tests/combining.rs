//! Dependencies, load order, removal, and skipping installed mods that are broken.

use crate::support::{
    Scratch, assert_reported, base, clean, get, only, only_error, only_warning, ship, sources, together,
};
use farhaul_content::{Content, Id, ModState, Rgb, Ship};
use farhaul_math::Rand;

/// A folder of mods, each with these further fields in its mod.ron.
fn installed(mods: &[(&str, &str)]) -> Scratch {
    let scratch = Scratch::new();
    for (folder, fields) in mods {
        scratch.write(&format!("{folder}/mod.ron"), format!("(name: \"A\", {fields})"));
    }
    scratch
}

fn loaded(content: &Content) -> Vec<&str> {
    content.mods().iter().filter(|info| info.state == ModState::Loaded).map(|info| &*info.id).collect()
}

#[track_caller]
fn assert_skipped(content: &Content, id: &str, words: &str) {
    let state = &content.mods().iter().find(|info| info.id == id).unwrap().state;
    let ModState::Skipped(reasons) = state else { panic!("{id} is {state:?}") };
    assert!(reasons[0].to_string().contains(words), "{}", reasons[0]);
    assert!(content.warnings().iter().any(|warning| warning.message.contains(&format!("`{id}` is skipped"))));
}

#[test]
fn the_later_wins_and_replacing_another_mods_thing_is_a_warning() {
    let heavy = |mass| Scratch::with_mod(&[("ships/courier.ron", &ship(&format!("mass: {mass}")))]);
    let (first, second) = (heavy(1), heavy(2));
    assert_eq!(get::<Ship>(&clean(&first.sources()), "courier").mass, 1.0);
    let content = together(&[&first, &second]).load().unwrap();
    assert_eq!(get::<Ship>(&content, "courier").mass, 2.0);
    assert_eq!(
        content.source_of(&Id::<Ship>::new("courier")),
        Some(&*only(content.warnings(), "from another mod").path)
    );
}

#[test]
fn any_order_without_a_cycle_is_honoured() {
    for seed in 0..20 {
        let (mut rand, mut ids) = (Rand::chacha(seed), ["a", "b", "c", "d", "e", "f"]);
        rand.shuffle(&mut ids);
        let pairs = (0..6).flat_map(|late| (0..late).map(move |early| (early, late)));
        let rules: Vec<_> = pairs.map(|(early, late)| (ids[early], ids[late], rand.below(6))).collect();
        let scratch = Scratch::new();
        for id in ids {
            let earlier = |way| rules.iter().filter(move |rule| (rule.1, rule.2) == (id, way)).map(|rule| rule.0);
            let needs: String = earlier(0).map(|other| format!("{other:?}: \"*\",")).collect();
            let after: Vec<_> = earlier(1).chain(["absent"]).collect();
            let before: Vec<_> = rules.iter().filter(|rule| (rule.0, rule.2) == (id, 2)).map(|rule| rule.1).collect();
            let manifest = format!("(name: \"A\", needs: {{{needs}}}, after: {after:?}, before: {before:?})");
            scratch.write(&format!("{id}/mod.ron"), manifest);
        }
        let content = clean(&scratch.installed());
        let place = |id| loaded(&content).iter().position(|other| *other == id).unwrap();
        assert!(rules.iter().all(|&(early, late, way)| way > 2 || place(early) < place(late)), "seed {seed}");
    }
}

#[test]
fn versions_are_matched_against_ranges() {
    for (version, range, fits) in [
        ("1.4.2", "1.2", true),
        ("2.0.0", "1.2", false),
        ("1.4", ">=1.2, <1.5", true),
        ("beta", "*", true),
        ("beta", "1", false),
    ] {
        let (needs, library) = (format!("needs: {{\"lib\": {range:?}}}"), format!("id: \"lib\", version: {version:?}"));
        let content = installed(&[("a", &needs), ("z", &library)]).installed().load().unwrap();
        assert_eq!(loaded(&content), if fits { vec!["lib", "a"] } else { vec!["lib"] }, "{version} in {range}");
    }
}

#[test]
fn a_named_mod_must_have_what_it_asks_for() {
    for (fields, words) in [
        ("needs: {\"lib\": »\"1\"}", "needs `lib`, which is not there"),
        ("needs: {\"farhual\": »\"*\"}", "did you mean `farhaul`?"),
        ("needs: {\"farhaul\": »\">=99\"}", "in a version >=99"),
        ("needs: {\"farhaul\": »\"newest\"}", "not a range of versions"),
        ("before: »[\"farhaul\"]", "before the base game"),
        ("id: »\"farhaul\"", "cannot have the id"),
        ("remove: [»\"ship/skiff\"]", "did you mean `ships`?"),
    ] {
        assert_reported("mod.ron", &format!("(name: \"A\", {fields})"), words);
    }
}

#[test]
fn a_cycle_is_named() {
    let mods =
        installed(&[("a", "needs: {\"b\": \"*\"}, before: [\"c\"]"), ("b", "after: [\"c\"]"), ("c", ""), ("d", "")]);
    let (content, cycle) = (mods.installed().load().unwrap(), "`a` loads after `b` loads after `c` loads after `a`");
    assert_eq!(loaded(&content), ["d"]);
    assert_skipped(&content, "b", cycle);
    let named = sources().with_mods(["a", "b", "c"].map(|id| mods.0.join(id)).into());
    assert!(named.load().unwrap_err().to_string().contains(cycle));
}

#[test]
fn a_broken_installed_mod_and_those_that_need_it_are_skipped() {
    let mods = installed(&[("bad", ""), ("friend", "needs: {\"bad\": \"*\"}"), ("good", ""), ("mute", "!")]);
    mods.write("bad/ships/fine.ron", ship(""));
    mods.write("bad/ships/wrong.ron", ship("mass: 0"));
    mods.write("good/ships/good.ron", ship(""));
    let content = mods.installed().load().unwrap();
    assert_eq!(loaded(&content), ["good"]);
    assert_skipped(&content, "bad", "wrong.ron:2");
    assert_skipped(&content, "friend", "needs `bad`, which is broken");
    assert_skipped(&content, "mute", "mod.ron:1");
    assert!(content.find::<Ship>("good").is_ok() && content.find::<Ship>("fine").is_err());

    let named = Scratch::with_mod(&[("mod.ron", "(name: \"A\", needs: {\"bad\": \"*\"})")]);
    let found = mods.installed().with_mods(vec![named.0.clone()]).load().unwrap_err().to_string();
    assert!(found.contains("which is broken") && found.contains("wrong.ron"), "{found}");
}

#[test]
fn an_installed_mod_that_breaks_the_base_game_is_skipped() {
    let mods = installed(&[("a", ""), ("b", ""), ("c", ""), ("d", "")]);
    for vandal in ["b", "d"] {
        mods.write(&format!("{vandal}/stations/harbor_ring.ron"), r#"(name: "Empty", size: (400, 400))"#);
    }
    let content = mods.installed().load().unwrap();
    assert_eq!(loaded(&content), ["a", "c"]);
    assert_skipped(&content, "d", "nobody keeps");
    let broken = Scratch::with_mod(&[("ships/a.ron", &ship("mass: 0"))]);
    only_error(&installed(&[("a", "")]).installed().with_mods(vec![broken.0.clone()]), "out of range");
}

#[test]
fn a_mod_may_remove_what_later_content_names() {
    for folder in
        ["ships/albatross", "upgrades/barkskin", "props/*", "models/*", "sounds/*", "characters/*", "dialogues/*"]
    {
        let remover = Scratch::with_mod(&[("mod.ron", &format!("(name: \"A\", remove: [{folder:?}])"))]);
        let help = only_warning(&remover.sources(), "there is no").help.unwrap();
        assert!(help.contains("it stays for whatever"), "{folder}: {help}");
    }
    let remover = Scratch::with_mod(&[("mod.ron", r#"(name: "A", remove: ["ships/albatross"])"#)]);
    assert!(remover.sources().load().unwrap().all::<farhaul_content::Ship>().all(|(id, _)| id.as_str() != "albatross"));
    // Its own files get no such allowance.
    remover.write("scenes/own.ron", r#"(ship: "albatross", start: Space())"#);
    let report = remover.sources().load().err().unwrap().to_string();
    assert!(report.contains("own.ron") && report.contains("take it out of that mod's `remove`"), "{report}");
    assert_eq!(report.matches("error:").count(), 1, "{report}");
}

#[test]
fn slips_in_people_furniture_and_cameras_are_warned_of() {
    let person =
        |parts| format!(r##"(name: "A", coat: "#112233", look: (parts: {parts}, skin: "#112233", hair: "#112233"))"##);
    let prop = |radius| format!(r#"(footprint: Circle(x: 0, y: 0, r: {radius}), model: "hay_bales")"#);
    for (file, text, words) in [
        ("characters/a.ron", &*person(r#"["features_soft"]"#), "is a body"),
        ("characters/a.ron", &person(r#"["body"]"#), "has expressions"),
        ("props/a.ron", &prop(1.2), "2 units across"),
        ("props/a.ron", &prop(900.0), "1800 units across"),
        ("cutscenes/a.ron", "(beats: [(camera: (from: (0, 0, 9), at: (0, 0, 0)))])", "no way up"),
        ("specialties/a.ron", r#"(name: "A", people: [(name: "B", room: Hall, at: (7000, 0))])"#, "outside the room"),
    ] {
        only_warning(&Scratch::with_mod(&[(file, text)]).sources(), words);
    }
}

#[test]
fn a_mod_that_is_switched_off_is_listed_but_not_read() {
    let mods = installed(&[("a", "id: \"lib\", version: \"1.2.3\""), ("b", "needs: {\"lib\": \"*\"}")]);
    mods.write("a/ships/junk.ron", "junk");
    let content = mods.installed().without(vec!["lib".into()]).load().unwrap();
    let info = &content.mods()[0];
    assert_eq!((&info.state, &*info.version, info.installed), (&ModState::SwitchedOff, "1.2.3", true));
    assert_skipped(&content, "b", "switched off");
}

#[test]
fn a_named_mod_is_used_instead_of_its_installed_copy() {
    let (mods, named) = (installed(&[("a", "")]), Scratch::with_mod(&[("mod.ron", "(name: \"A\", id: \"a\")")]));
    let content = mods.installed().with_mods(vec![named.0.clone()]).load().unwrap();
    assert_eq!((loaded(&content), &content.mods()[0].folder), (vec!["a"], &named.0));
}

#[test]
fn a_mod_can_remove_things_and_patch_config() {
    let remover = Scratch::with_mod(&[
        ("mod.ron", "(name: \"A\", remove: [\"ships/spare\", \"difficulties/*\"])"),
        ("difficulties/own.ron", "(name: \"Own\")"),
        ("scenes/own.ron", "(ship: \"courier\", start: Space())"),
        ("config/tuning.ron", "(defaults: (scene: \"own\", difficulty: \"own\"))"),
        ("config/theme.patch.ron", "(space: \"#010203\")"),
    ]);
    only_warning(&remover.sources(), "there is no `ships/spare` to remove");
    let (spare, late) =
        (Scratch::with_mod(&[("ships/spare.ron", &ship(""))]), Scratch::with_mod(&[("ships/spare.patch.ron", "()")]));
    let content = together(&[&spare, &remover, &late]).load().unwrap();
    only(content.warnings(), "a mod has removed `ships/spare`");
    assert!(content.find::<Ship>("spare").is_err() && content.all::<farhaul_content::Difficulty>().count() == 1);
    assert_eq!((content.tuning.defaults.scene.as_str(), content.theme.space), ("own", Rgb([1, 2, 3])));
    assert_eq!(content.tuning.space, base().tuning.space);
}
