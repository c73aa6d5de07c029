//! What live editing stands on: the fingerprint, the digest, and loading again.

use crate::support::{Scratch, base, clean, only_error, ship, sources};
use farhaul_content::{Sources, export_base};
use std::collections::BTreeSet;
use std::fs;

#[test]
fn the_fingerprint_follows_every_kind_of_edit() {
    let (game, mods, named) = (Scratch::new(), Scratch::new(), Scratch::with_mod(&[("ships/a.ron", "1")]));
    export_base(&game.0).unwrap();
    let sources = named.sources().with_base(game.0.clone()).with_installed(mods.0.join("mods"));
    let file = named.0.join("ships/a.ron");
    let edits: [(&str, &dyn Fn()); _] = [
        ("nothing yet", &|| ()),
        ("the same size and date", &|| {
            let date = file.metadata().unwrap().modified().unwrap();
            named.write("ships/a.ron", "2");
            fs::File::options().write(true).open(&file).unwrap().set_modified(date).unwrap();
        }),
        ("a rename over it", &|| {
            named.write("ships/a.ron.tmp", "3");
            fs::rename(named.0.join("ships/a.ron.tmp"), &file).unwrap();
        }),
        ("a new file", &|| named.write("scenes/b.ron", "")),
        ("an ignored file", &|| named.write("scenes/b.txt", "")),
        ("a deletion", &|| fs::remove_file(&file).unwrap()),
        ("assets", &|| game.write("assets/mod.ron", "")),
        ("config", &|| game.write("config/tuning.ron", "")),
        ("a newly installed mod", &|| mods.write("mods/new/mod.ron", "")),
    ];
    let mut seen = BTreeSet::new();
    for (what, edit) in edits {
        edit();
        let fingerprint = sources.fingerprint();
        assert!(seen.insert(fingerprint), "it missed {what}");
        ["ships/a.ron~", "ships/.a.ron.swp"].iter().for_each(|backup| named.write(backup, what));
        assert_eq!(sources.fingerprint(), fingerprint, "it saw a backup, after {what}");
    }
}

#[test]
fn the_digest_follows_only_what_the_simulation_can_see() {
    let digest = |path, text| clean(&Scratch::with_mod(&[(path, text)]).sources()).digest();
    assert_eq!(digest("config/theme.ron", "(space: \"#010203\")"), base().digest());
    assert_ne!(digest("config/tuning.ron", "(space: (bounce: 0.123))"), base().digest());
    assert_ne!(digest("ships/courier.patch.ron", "(mass: 1.234)"), base().digest());
    let plain = ship("");
    assert_ne!(digest("ships/a.ron", &plain), digest("ships/b.ron", &plain));
}

#[test]
fn a_thing_that_passed_is_checked_again_when_what_it_is_built_from_changes() {
    let prop =
        |radius| format!("(footprint: Circle(x: 0, y: 0, r: {radius}), art: [(shape: Circle(x: 0, y: 0, r: 1))])");
    let hut = "(name: \"A\", size: (200, 200), entrance: (9, 9), props: [(prop: \"a\", at: (50, 50))])";
    let scratch = Scratch::with_mod(&[("props/a.ron", &prop(5)), ("stations/a.ron", hut)]);
    let sources = Sources::default().with_mods(vec![scratch.0.clone()]);
    clean(&sources);
    scratch.write("props/a.ron", prop(90));
    only_error(&sources, "the entrance is not on the floor");
}

#[test]
fn a_broken_config_file_does_not_hide_other_faults() {
    let game = Scratch::new();
    export_base(&game.0).unwrap();
    game.write("config/theme.ron", "(");
    game.write("assets/ships/a.ron", ship("mass: 0"));
    let found = sources().with_base(game.0.clone()).load().unwrap_err().to_string();
    assert!(found.contains("theme.ron:1:1") && found.contains("a.ron:2"), "{found}");
}
