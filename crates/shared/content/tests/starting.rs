//! What a new modder is given: the new mod, the exported base game and the examples.

use crate::support::{Scratch, clean, get, root, sources};
use farhaul_content::{Content, Scene, Ship, Sources, export_base, write_new_mod};
use std::fs;
use std::io::ErrorKind;

#[test]
fn the_base_game_has_no_warnings() {
    clean(&Sources::default());
}

#[test]
fn a_new_mod_passes_and_has_its_scene() {
    let scratch = Scratch::new();
    let folder = scratch.0.join("deep/my mod");
    let made = write_new_mod(&folder).unwrap();
    clean(&sources().with_mods(vec![folder])).find::<Scene>(made.scene).unwrap();
    assert!(made.files.iter().all(|file| fs::read_to_string(file).unwrap().starts_with("//")));
}

#[test]
fn the_export_is_the_embedded_game_and_the_manual() {
    let scratch = Scratch::new();
    export_base(&scratch.0).unwrap();
    let exported = clean(&sources().with_base(scratch.0.clone()));
    assert_eq!(exported.digest(), Content::load_embedded(&[]).unwrap().digest());
    assert!(scratch.0.join("docs/tutorial.md").is_file());
}

#[test]
fn nothing_is_ever_overwritten() {
    let scratch = Scratch::with_files(&[("ships/dart.ron", "mine"), ("config/keys.ron", "mine")]);
    assert_eq!(write_new_mod(&scratch.0).unwrap_err().kind(), ErrorKind::AlreadyExists);
    assert_eq!(export_base(&scratch.0).unwrap_err().kind(), ErrorKind::AlreadyExists);
    assert_eq!(fs::read_to_string(scratch.0.join("ships/dart.ron")).unwrap(), "mine");
    assert_eq!(fs::read_dir(&scratch.0).unwrap().count(), 2);
}

#[test]
fn the_examples_pass_alone_and_together() {
    for names in [&["duty_free"][..], &["duty_free", "teapot"], &["cider_country"]] {
        let mods = names.iter().map(|name| root().join("examples/mods").join(name));
        let content = clean(&sources().with_mods(mods.collect()));
        let saucer = content.get(&farhaul_content::Id::<farhaul_content::Station>::new("saucer"));
        assert_eq!(saucer.map(|saucer| saucer.news.len()), names.contains(&"teapot").then_some(1));
    }
    for names in [&["teapot"][..], &["lamplighter"], &["teapot", "lamplighter"], &["lamplighter", "teapot"]] {
        let content =
            clean(&sources().with_mods(names.iter().map(|name| root().join("examples/mods").join(name)).collect()));
        if names.contains(&"teapot") {
            assert!(get::<Ship>(&content, "teapot").sale.is_some());
            let places = &get::<Scene>(&content, "start").places;
            let (saucer, others) = places.split_last().unwrap();
            assert_eq!(saucer.port_id(), Some("saucer"));
            assert!(others.iter().all(|other| other.at().distance(saucer.at()) > 1500.0));
        }
        assert_eq!(content.tuning.defaults.scene.as_str() == "long_night", names.contains(&"lamplighter"));
    }
}

#[test]
fn the_first_format_still_loads() {
    get::<Ship>(&clean(&sources().with_mods(vec![root().join("tests/fixtures/format_1/probe")])), "probe");
}
