//! Pictures, sounds and models that are in the wrong place, broken, or the wrong size.

use crate::support::modded::shared_sources;
use crate::support::program::Scratch;
use crate::support::{CONTENT, root};
use farhaul_content::{Diagnostic, Id, Ship};
use std::fs;

fn reports(scratch: &Scratch) -> Vec<Diagnostic> {
    shared_sources()
        .with_mods(vec![scratch.0.clone()])
        .load()
        .map_or_else(|faults| faults.0, |it| it.warnings().to_vec())
}

#[test]
fn a_misplaced_file_is_told_where_to_go() {
    for (file, advice) in [
        ("song.ogg", "move `song.ogg` to sounds/ or tunes/"),
        ("ships/wren.glb", "move `wren.glb` to models/"),
        ("characters/ada.PNG", "to pictures/"),
        ("images/ada.jpg", "move `ada.jpg` to pictures/"),
        ("tunes/song.mp3", "convert it"),
        ("cover.gif", "cover.png or cover.jpg"),
    ] {
        let found = reports(&Scratch::with_mod(&[(file, ""), ("screenshot.png", "")]));
        assert!(found.len() == 1 && !found[0].is_error() && found[0].to_string().contains(advice), "{file}: {found:?}");
    }
}

#[test]
fn a_broken_file_is_one_error_if_it_is_needed_and_a_warning_if_not() {
    let scratch = Scratch::with_mod(&[("pictures/leaf.png", "no picture")]);
    for is_needed in [false, true] {
        let found = reports(&scratch);
        assert!(
            found.len() == 1 && found[0].is_error() == is_needed && found[0].path.ends_with("leaf.png"),
            "{found:?}"
        );
        ["tea", "iron"]
            .into_iter()
            .for_each(|id| scratch.write(&format!("commodities/{id}.patch.ron"), r#"(icon: "leaf")"#));
    }
}

#[test]
fn a_whole_ship_is_exported_at_the_size_of_its_outline_and_another_size_gets_a_warning() {
    let scratch = Scratch::with_mod(&[]);
    for (id, ship) in CONTENT.all::<Ship>().filter(|(id, _)| id.as_str() != "probe") {
        scratch.write(&format!("models/whole_{id}.glb"), farhaul_draw::ship_as_glb(id.as_str(), ship, &CONTENT));
        let patch = format!(r#"(art: Replace([]), model: "whole_{id}")"#);
        scratch.write(&format!("ships/{id}.patch.ron"), patch);
    }
    assert_eq!(reports(&scratch), []);
    let content = shared_sources().with_mods(vec![scratch.0.clone()]).load().unwrap();
    let courier = content.get(&Id::<Ship>::new("courier")).unwrap();
    let triangles = || content.get(courier.model.as_ref().unwrap()).unwrap().triangles();
    let wings = triangles().filter(|(_, solid)| solid.color == farhaul_content::Paint::Main);
    let span = wings.flat_map(|(corners, _)| corners).map(|corner| corner.x).fold(0.0, f32::max);
    assert!(10.0 * span > 0.8 * courier.outline.iter().map(|corner| corner.x).fold(0.0, f32::max), "{span}");

    let scratch =
        Scratch::with_mod(&[("ships/a.ron", r#"(name: "A", outline: [(0, 6), (6, -3), (-6, -3)], model: "a")"#)]);
    scratch.write("models/a.glb", fs::read(root().join("examples/mods/night_mail/models/nightjar.glb")).unwrap());
    assert!(
        reports(&scratch)[0].message.contains("m across, and the ship's outline is about 1.3"),
        "{:?}",
        reports(&scratch)
    );
}
