//! The Mods menu, and zips that are dropped on the window.

use super::zips::{SHIP, zipped};
use crate::support::program::{Scratch, errors, farhaul, reports};
use crate::support::screens::{Hands, Keyboard, at_title};
use crate::support::{Game, root};
use bevy::prelude::*;
use farhaul_content::{Id, Ship};
use farhaul_core::{Catalog, Options};
use farhaul_draw::Line;
use farhaul_save::Trouble;
use std::fs;
use std::path::Path;

/// Returns the box that tells how it went, which is then closed.
fn drop_on_window(game: &mut Game, zip: &Path) -> (String, String) {
    game.world().write_message(FileDragAndDrop::DroppedFile { window: Entity::PLACEHOLDER, path_buf: zip.into() });
    game.wait_for(|game| game.page_title().to_lowercase().ends_with("installed"));
    let page = game.page().unwrap();
    game.frames(2);
    Keyboard.confirm(game);
    (page.title, page.intro)
}

fn name_of(game: &Game, ship: &str) -> Option<String> {
    game.get::<Catalog>().get(&Id::<Ship>::new(ship)).map(|it| it.name.clone())
}

fn names_in(folder: &Path) -> Vec<String> {
    let mut names =
        Vec::from_iter(fs::read_dir(folder).unwrap().map(|it| it.unwrap().file_name().into_string().unwrap()));
    names.sort();
    names
}

#[test]
fn the_example_is_packed_installed_and_played() {
    let scratch = Scratch::new();
    let (zip, data) = (scratch.0.join("download.zip"), scratch.0.join("data"));
    let packed = farhaul("pack").arg(root().join("examples/mods/night_mail")).arg(&zip).output().unwrap();
    assert!(packed.status.success() && packed.stderr.is_empty(), "{}", errors(&packed));

    let game = &mut at_title(&data);
    assert_eq!(drop_on_window(game, &zip).0, "Installed");
    game.wait_for(|game| !game.get::<Catalog>().mods().is_empty());
    Keyboard.choose(game, "Mods", 0);
    assert!(matches!(game.page().unwrap().rows[0].details[0], Line::Cover(..)));
    assert_eq!(names_in(&data.join("mods")), ["night_mail.zip"]);
    let played = reports(&farhaul("simulate --scene night_mail --data-dir").arg(&data).output().unwrap());
    assert_eq!(played[0]["jobs"].as_object().unwrap().len(), 1);
}

#[test]
fn a_failed_install_leaves_the_old_version_and_a_good_one_puts_it_by() {
    let scratch = Scratch::new();
    let manifest = |version: &str| format!(r#"(name: "Birds", id: "../birds", version: "{version}")"#);
    scratch.write("mods/mine/mod.ron", manifest("1.0.0"));
    scratch.write("mods/mine/ships/wren.ron", SHIP);
    scratch.write("broken.zip", zipped(&[("mod.ron", &manifest("2.0.0")), ("ships/wren.ron", "(name: 3)")]));
    scratch.write("needy.zip", zipped(&[("mod.ron", r#"(name: "Nests", needs: {"trees": "1"})"#)]));
    scratch.write(
        "good.zip",
        zipped(&[("mod.ron", &manifest("2.0.1")), ("ships/wren.ron", &SHIP.replace("Wren", "Jenny"))]),
    );
    let game = &mut at_title(&scratch.0);
    for (file, cause) in
        [("broken.zip", "wren.ron:1:8"), ("needy.zip", "needs `trees`"), ("mods/mine/mod.ron", "not a zip")]
    {
        let (title, words) = drop_on_window(game, &scratch.0.join(file));
        assert!(title == "Not installed" && words.contains(cause), "{words}");
        assert_eq!(names_in(&scratch.0.join("mods")), ["mine"]);
    }
    assert_eq!(
        drop_on_window(game, &scratch.0.join("good.zip")).1,
        "Birds 2.0.1 is installed in place of 1.0.0, which is now in the folder removed_mods."
    );
    game.wait_for(|game| name_of(game, "wren").as_deref() == Some("Jenny"));
    assert_eq!(names_in(&scratch.0.join("mods")), ["mod_.._birds_.zip"]);
    assert_eq!(fs::read_to_string(scratch.0.join("removed_mods/mine/ships/wren.ron")).unwrap(), SHIP);
}

#[test]
fn the_menu_tells_of_needs_overlaps_and_warnings_and_orders_and_removes() {
    let scratch = Scratch::new();
    for name in ["Alpha", "Beta"] {
        let manifest = format!(r#"(name: "{name}", description: "Renames.", needs: {{"core": "1.2"}})"#);
        let patch = format!(r#"(name: "{name}")"#);
        let files = [("mod.ron", &*manifest), ("ships/courier.patch.ron", &patch), ("shps/a.ron", "")];
        scratch.write(&format!("mods/{}.zip", name.to_lowercase()), zipped(&files));
    }
    scratch.write("mods/core/mod.ron", r#"(name: "Core", version: "1.3.0")"#);
    let game = &mut at_title(&scratch.0);
    Keyboard.choose(game, "Mods", 0);
    let details = |game: &Game, row: usize| format!("{:?}", game.page().unwrap().rows[row].details);
    for words in ["Renames.", "It needs Core ^1.2.", "Beta overrules it in ships/courier.name", "shps:1:1"] {
        assert!(details(game, 0).contains(words), "{words} in {}", details(game, 0));
    }

    Keyboard.choose(game, "Alpha", 3);
    game.wait_for(|game| name_of(game, "courier").as_deref() == Some("Alpha"));
    assert_eq!(game.get::<Trouble>().reports, [""; 0]);
    assert!(details(game, 1).contains("It overrules Beta"));
    assert!(
        fs::read_to_string(scratch.0.join("settings.ron")).unwrap().contains(r#"mod_order: ["beta", "alpha", "core"]"#)
    );

    // The focus has followed it, and is on the button before Remove.
    Keyboard.choose(game, "Alpha", 1);
    Keyboard.choose(game, "Cancel", 1);
    game.wait_for(|game| name_of(game, "courier").as_deref() == Some("Beta"));
    assert_eq!(names_in(&scratch.0.join("removed_mods")), ["alpha.zip"]);

    // One that loses what it needs is shown as broken. None of this brings up the panel that is for authors.
    game.world().resource_mut::<Options>().mods_off.push("core".into());
    game.wait_for(|game| name_of(game, "courier").as_deref() != Some("Beta"));
    game.frames(2);
    assert!(details(game, 0).contains("which is switched off"), "{}", details(game, 0));
    assert_eq!(game.get::<Trouble>().reports, [""; 0]);
}
