//! The declarations say what every value of the base game is.

use crate::support::{Scratch, base_files, paths, thing};
use farhaul_authoring::{Names, Node, Reference, Slot, Symbol, Thing};

#[test]
fn every_value_in_the_base_game_has_a_type_and_a_meaning() {
    for file in base_files().into_iter().filter(|file| file.folder != "text") {
        let tree = Node::parse(&std::fs::read_to_string(&file.path).unwrap());
        let root = Slot::of_file(&Thing::from(&file), false).unwrap();
        for path in paths(&tree) {
            let slot = root.at(&tree, &path).unwrap_or_else(|| panic!("{} has no slot at {path}", file.path.display()));
            let node = tree.at(&path).unwrap();
            assert!(!slot.meaning.is_empty(), "{}: {path}", file.id);
            assert!(
                slot.choices().is_empty() || node.is_nothing() || slot.choice(node).is_some(),
                "{}: {path}",
                file.id
            );
        }
    }
}

/// serde is the witness for every default, as a patch would silently go wrong on one that is misread.
#[test]
fn leaving_out_what_is_read_as_a_default_changes_nothing() {
    let scratch = Scratch::with_mod(&[]);
    let base = scratch.sources().load().unwrap();
    for (folder, _) in &Reference::get().kinds {
        for (id, filed) in base.filed_in(folder) {
            let root = Slot::of_file(&Thing { folder, id: id.clone() }, false).unwrap();
            scratch.write(
                format!("{folder}/{id}.ron"),
                root.without_defaults(&Node::parse(&filed.spelled_out())).to_string(),
            );
        }
    }
    assert_eq!(scratch.sources().load().unwrap().digest(), base.digest());
}

#[test]
fn the_blank_of_every_kind_and_every_choice_has_the_right_form() {
    let scratch = Scratch::with_mod(&[]);
    let name = |_: &Slot| Some("x".to_owned());
    for (folder, _) in &Reference::get().kinds {
        let root = Slot::of_file(&Thing { folder, id: String::new() }, false).unwrap();
        scratch.write(format!("{folder}/blank.ron"), root.blank(&name));
    }
    let stage = Slot::of_file(&thing("missions/a"), false)
        .unwrap()
        .at(&Node::default(), &farhaul_authoring::ValuePath::from("stages.0"))
        .unwrap();
    let at = |path: &str| stage.at(&Node::default(), &farhaul_authoring::ValuePath::from(path)).unwrap();
    for variant in at("until").choices() {
        farhaul_content::parse_ron::<farhaul_content::Condition>("", &at("until").blank_choice(variant, &name))
            .unwrap();
    }
    for variant in at("effects.0").choices() {
        farhaul_content::parse_ron::<farhaul_content::Effect>("", &at("effects.0").blank_choice(variant, &name))
            .unwrap();
    }
    let of_form = ["belongs here", "is missing", "no field", "not a choice", "out of range", "entries"];
    for fault in scratch.sources().load().unwrap_err().0 {
        assert!(!of_form.iter().any(|words| fault.message.contains(words)) || fault.path.contains("ships"), "{fault}");
    }
}

#[test]
fn a_limit_is_read_from_the_file_that_declares_it() {
    let bounds = |name: &'static str, path: &str| {
        Slot::of_file(&thing(name), false)
            .unwrap()
            .at(&Node::default(), &farhaul_authoring::ValuePath::from(path))
            .unwrap()
            .bounds()
    };
    assert_eq!(bounds("stations/a", "entrance"), Some([-20_000.0, 20_000.0]));
    assert_eq!(bounds("scenes/a", "beacons.0.at"), Some([-1e18, 1e18]));
}

#[test]
fn a_spot_is_a_site_of_its_planet_before_it_is_a_kind_of_site() {
    let stage = |spot| format!(r#"(id: "{spot}", text: "", place: "mossfall", spot: "{spot}", until: Used)"#);
    let mission = format!(r#"(title: "", stages: [{}, {}])"#, stage("greenhouse"), stage("cache"));
    let index = Scratch::with_mod(&[("missions/a.ron", &mission)]).draft().index();
    let made_in = |name: &str| {
        let symbol = Symbol { among: Names::Spots("mossfall".into()), name: name.into() };
        index.definitions(&symbol)[0].0.thing.to_string()
    };
    assert_eq!([made_in("greenhouse"), made_in("cache")], ["planets/mossfall", "sites/cache"]);
}
