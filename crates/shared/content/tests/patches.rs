//! Patches change single fields, and their faults point into the patch.

use crate::support::{
    OUTLINE, Scratch, assert_points, assert_reported, base, clean, get, only, only_error, only_warning, ship, together,
};
use farhaul_content::{Flight, Id, Kind, Livery, Placement, PlanetKind, Rgb, Scene, Ship, Start, Stat, Upgrade};

const SCENE: &str = r#"(
    ship: "courier", credits: 5, start: Space(at: (1, 2), heading: 0.5),
    places: [Station(id: "hut", at: (0, 900)), Station(id: "shed", at: (0, -900))],
)"#;
const HUT: &str = r#"(name: "Hut", size: (300, 300), entrance: (9, 9), people: [(name: "Bo", at: (200, 200))])"#;

/// A mod for the tests to patch, so that they do not depend on the base game's values.
fn original() -> Scratch {
    Scratch::with_mod(&[
        ("scenes/a.ron", SCENE),
        ("stations/hut.ron", HUT),
        ("stations/shed.ron", HUT),
        ("ships/a.ron", &format!("Ship{}", ship("flight: Flight(drag: 0.5), sale: Some((price: 7))"))),
        ("planet_kinds/a.ron", "(weight: 0)"),
        ("upgrades/a.ron", "(name: \"A\", slot: Engine, changes: {Speed: 2, Turn: 3})"),
    ])
}

#[track_caller]
fn patched<T: Kind>(patch: &str) -> std::sync::Arc<T> {
    let path = format!("{}/a.patch.ron", T::FOLDER);
    get(&clean(&together(&[&original(), &Scratch::with_mod(&[(&path, patch)])])), "a")
}

fn places(scene: &Scene) -> Vec<&str> {
    scene.places.iter().filter_map(Placement::place_id).collect()
}

#[test]
fn what_a_patch_does_not_mention_stays() {
    let ship = patched::<Ship>("Ship(flight: (brake: 2), livery: (main: \"#010203\"), sale: (about: \"x\"))");
    assert_eq!((&*ship.name, ship.flight.drag, ship.flight.brake), ("Æ", 0.5, Some(2.0)));
    assert_eq!((ship.livery.main, ship.livery.trim), (Rgb([1, 2, 3]), Livery::default().trim));
    assert_eq!(ship.sale.as_ref().map(|sale| (sale.price, &*sale.about)), Some((7, "x")));
    assert_eq!(patched::<Ship>("(sale: None)").sale, None);
    assert_eq!(patched::<Ship>("(flight: Replace(()))").flight, Flight::default());
}

#[test]
fn the_same_choice_is_merged_and_another_replaces() {
    let Start::Space { at, heading, .. } = patched::<Scene>("(start: Space(at: (3, 4)))").start else { panic!() };
    assert_eq!((at.to_array(), heading), ([3.0, 4.0], 0.5));
    assert_eq!(patched::<Scene>("(start: Station(id: \"hut\"))").start, Start::Station { id: Id::new("hut") });
}

#[test]
fn lists_are_added_to_taken_from_edited_and_replaced() {
    let belt = r#"Belt(id: "strays", at: (0, 0), width: 99, tag: "rocks")"#;
    for (verbs, expected) in [
        (format!("Add([{belt}])"), vec!["hut", "shed", "rocks"]),
        (format!("Add({belt})"), vec!["hut", "shed", "rocks"]),
        (format!("Replace([{belt}])"), vec!["rocks"]),
        ("Remove([Station(at: (0.0, 900.0))])".into(), vec!["shed"]),
        (format!("Remove(id: \"shed\"), places: Add({belt})"), vec!["hut", "rocks"]),
    ] {
        assert_eq!(places(&patched(&format!("(places: {verbs})"))), expected, "{verbs}");
    }
    assert_eq!(patched::<Scene>("(places: Edit(id: \"shed\", at: (700, 8)))").places[1].at().to_array(), [700.0, 8.0]);
    let bands = &patched::<PlanetKind>("(bands: Add((up_to: 1, color: \"#000000\")))").bands;
    assert_eq!(bands.len(), PlanetKind::default().bands.len() + 1, "the default's entries are kept");
}

#[test]
fn maps_are_set_entry_by_entry() {
    let changes = |patch| Vec::from_iter(patched::<Upgrade>(patch).changes.clone());
    assert_eq!(changes("(changes: {Turn: 4, Hull: 5})"), [(Stat::Speed, 2.0), (Stat::Turn, 4.0), (Stat::Hull, 5.0)]);
    assert_eq!(changes("(changes: Remove([Speed]))"), [(Stat::Turn, 3.0)]);
}

#[test]
fn every_base_thing_is_unchanged_by_an_empty_patch() {
    let scratch = Scratch::with_mod(&[("config/tuning.ron", "()"), ("config/theme.patch.ron", "()")]);
    let files = scratch.sources().files_of(None);
    for file in files.iter().filter(|file| !["", "config", "text"].contains(&file.folder)) {
        scratch.write(&format!("{}/{}.patch.ron", file.folder, file.id), "()");
    }
    assert!(files.len() > 500);
    assert_eq!(clean(&scratch.sources()).digest(), base().digest());
}

#[test]
fn faults_point_into_the_patch() {
    for (path, marked, words) in [
        ("ships/a.patch.ron", "(\n flight: (drag: »7))", "out of range"),
        ("ships/a.patch.ron", "(\n flight: (»darg: 1))", "did you mean `drag`?"),
        ("ships/a.patch.ron", "(\n flight: (drag: »0,5))", "with a point"),
        ("ships/a.patch.ron", "(mass: »\"x\")", "a number belongs here"),
        ("ships/a.patch.ron", "(mass: 1, »mass: 2)", "given twice"),
        ("ships/a.patch.ron", "(mass: »Add(2))", "a number belongs here"),
        ("ships/curier.patch.ron", "»(mass: 1)", "did you mean `courier`?"),
        ("scenes/a.patch.ron", "(places: Add([Station(id: »\"hutt\", at: (0, 0))]))", "did you mean `hut`?"),
        ("scenes/a.patch.ron", "(places: Add([»Station(id: \"hut\")]))", "`at` is missing"),
        ("scenes/a.patch.ron", "(places: Add([»Station(id: \"hut\", at: (0, 0))]))", "used twice"),
        ("scenes/a.patch.ron", "(»plaecs: Add([]))", "did you mean `places`?"),
        ("scenes/a.patch.ron", "(places: »[])", "Add([…]) to keep what is there"),
        ("scenes/a.patch.ron", "(places: Edit(id: »\"barn\", at: (0, 0)))", "no entry"),
        ("config/tuning.ron", "(defaults: (scene: »\"nowhere\"))", "no scene `nowhere`"),
    ] {
        let error = only_error(&together(&[&original(), &Scratch::with_mod(&[(path, marked)])]), words);
        assert_points(&error, path, marked);
    }
}

#[test]
fn a_fault_that_a_patch_causes_elsewhere_names_the_patch() {
    let smaller = Scratch::with_mod(&[("stations/hut.patch.ron", "(size: (50, 50))")]);
    let error = only_error(&together(&[&original(), &smaller]), "hut.patch.ron, which patches this");
    assert_points(&error, "hut.ron", &HUT.replace("(200", "»(200"));
}

#[test]
fn two_mods_may_add_to_one_list_but_are_warned_if_they_set_one_field() {
    let patch = |text: &str| Scratch::with_mod(&[("scenes/a.patch.ron", text)]);
    let adding =
        |tag, rest| patch(&format!("(places: Add(Belt(id: \"strays\", at: (0, 0), width: 99, tag: {tag:?})), {rest})"));
    let content = clean(&together(&[&original(), &adding("x", "credits: 1"), &adding("y", "procedural: false")]));
    assert_eq!(places(&get(&content, "a")), ["hut", "shed", "x", "y"]);

    let (first, second) = (adding("x", "credits: 1"), patch("(credits: »2)"));
    let content = together(&[&original(), &first, &second]).load().unwrap();
    assert_points(&only(content.warnings(), "two mods set `credits`"), "a.patch.ron", "(credits: »2)");
    assert_eq!(get::<Scene>(&content, "a").credits, 2);
    only_warning(&together(&[&original(), &first, &patch("(places: Replace([]))")]), "two mods set `places`");
    only_warning(&together(&[&original(), &patch("(places: Remove(id: \"barn\"))")]), "nothing like this to remove");
}

#[test]
fn text_merges_key_by_key() {
    let text = |lines| Scratch::with_mod(&[("text/mine.ron", lines)]);
    let content = clean(&text(r#"{"unit.credits": "{n} shells"}"#).sources());
    assert_eq!(content.say("unit.credits", &[("n", &3)]), "3 shells");
    assert_eq!(content.text("unit.metres"), base().text("unit.metres"));
    for (marked, words) in [
        (r#"{»"unit.credit": "x"}"#, "the nearest are `unit.credits`"),
        (r#"{"unit.credits": »"{count} shells"}"#, "`{count}` is never filled in"),
    ] {
        assert_points(&only_warning(&text(marked).sources(), words), "mine.ron", marked);
    }
    let line = r#"{"unit.credits": "x"}"#;
    only_warning(&together(&[&text(line), &text(line)]), "two mods set `unit.credits`");
}

#[test]
fn a_fault_that_a_patch_causes_in_the_base_game_points_at_the_patch() {
    assert_reported("planets/mossfall.patch.ron", "(radius: »20)", "it shows at");
}

#[test]
fn a_patch_and_its_original_are_read_as_ron_reads_them() {
    let enable = "#![enable(unwrap_variant_newtypes /* ] */)]\n";
    let original = format!(r#"{enable}(name: "A", {OUTLINE}, sale: Some(price: 7))"#);
    let patches = [
        format!(r#"{enable}(sale: Some(about: "Cheap"), cargo: 3)"#),
        "# ! [enable(implicit_some)] (sale: (about: \"Cheap\"), cargo: 3)".into(),
        "(\u{85}sale\u{200e}:\u{200f}(about:\u{2028}\"Cheap\"),\u{2029}cargo: 3\u{2028})\u{200e}".into(),
    ];
    for patch in patches {
        let content = clean(&Scratch::with_mod(&[("ships/a.ron", &original), ("ships/a.patch.ron", &patch)]).sources());
        let ship = get::<Ship>(&content, "a");
        assert_eq!((ship.cargo, ship.sale.as_ref().map(|sale| (sale.price, &*sale.about))), (3, Some((7, "Cheap"))));
    }
}
