//! What is in a mod's folder besides its content.

use crate::support::{Scratch, assert_reported, base, clean, get, only, only_error, only_warning, ship, sources};

#[test]
fn litter_is_passed_over_in_silence() {
    let litter = [
        "ships/a.ron~",
        "ships/.a.ron.swp",
        "ships/a.ron.swp",
        "ships/._a.ron",
        "ships/#a.ron#",
        "ships/Thumbs.db",
        ".DS_Store",
        "mod.ron~",
        ".git/config",
        "__MACOSX/._mod.ron",
        "README.md",
    ];
    let content = clean(&Scratch::with_mod(&litter.map(|path| (path, "junk"))).sources());
    assert_eq!(content.digest(), base().digest());
}

#[test]
fn what_would_be_ignored_gets_a_warning() {
    for (path, words) in [
        ("ship/probe.ron", "did you mean `ships`?"),
        ("ships/probe.ron.txt", "rename it to `probe.ron`"),
        ("ships/probe.ron.ron", ".ron twice"),
        ("probe.ron", "folder for its kind"),
        ("config/keys.ron", "only tuning.ron and theme.ron"),
    ] {
        only_warning(&Scratch::with_mod(&[(path, &ship(""))]).sources(), words);
    }
}

#[test]
fn a_folder_that_is_not_quite_a_mod_is_explained() {
    only_error(&Scratch::with_files(&[("dart/mod.ron", "(name: \"A\")")]).sources(), "one folder too deep");
    only_error(&Scratch::new().sources(), "mod.ron:1:1: this file is missing");
    only_error(&sources().with_mods(vec!["no/such/mod".into()]), "mod.ron:1:1: this file is missing");
    for (path, words) in
        [("a/a/mod.ron", "one folder too deep"), ("a.ZIP", "no zip"), ("a.7z", "unpack it"), ("mod.ron", "loose")]
    {
        only_warning(&Scratch::with_files(&[(path, "(name: \"A\")")]).installed(), words);
    }
    let unzipped = Scratch::with_files(&[("a/mod.ron", "(name: \"A\")"), ("a.zip", ""), ("notes.txt", "")]);
    assert_eq!(clean(&unzipped.installed()).mods().len(), 1);
}

#[cfg(target_os = "linux")]
mod on_linux {
    use super::*;
    use farhaul_content::Ship;
    use std::os::unix::fs::symlink;

    #[test]
    fn files_whose_ids_differ_only_in_case_are_refused() {
        for twin in ["ships/A.ron", "ships/a.RON"] {
            only_error(&Scratch::with_mod(&[("ships/a.ron", &ship("")), (twin, &ship(""))]).sources(), "only in case");
        }
    }

    #[test]
    fn links_may_not_leave_the_mod_or_loop() {
        let outside = Scratch::with_files(&[("secret.ron", "hidden words")]);
        for (link, target, words) in [
            ("ships/b.ron", outside.0.join("secret.ron"), "outside the mod"),
            ("planets", outside.0.clone(), "outside the mod"),
            ("ships/b.ron", "b.ron".into(), "in a loop"),
            ("planets", "planets".into(), "in a loop"),
        ] {
            let scratch = Scratch::with_mod(&[("ships/a.ron", &ship(""))]);
            symlink(target, scratch.0.join(link)).unwrap();
            assert!(!only_error(&scratch.sources(), words).to_string().contains("hidden words"));
        }
    }

    #[test]
    fn links_within_a_mod_and_to_a_whole_mod_work() {
        let (scratch, mods) = (Scratch::with_mod(&[("ships/a.ron", &ship(""))]), Scratch::new());
        symlink("a.ron", scratch.0.join("ships/b.ron")).unwrap();
        symlink("..", scratch.0.join("ships/up")).unwrap();
        symlink(&scratch.0, mods.0.join("linked")).unwrap();
        let content = mods.installed().load().unwrap();
        assert_eq!(get::<Ship>(&content, "b").name, "Æ");
        only(content.warnings(), "this folder is ignored");
    }

    #[test]
    fn a_control_character_in_a_name_is_not_printed() {
        let mods =
            Scratch::with_files(&[("\u{1b}c/mod.ron", "(name: \"A\")"), ("\u{1b}c/ships/\u{1b}.ron", &ship(""))]);
        let content = mods.installed().load().unwrap();
        let warning = only(content.warnings(), "cannot be shown");
        assert!(!format!("{warning}{}{}", warning.path, content.mods()[0].id).contains('\u{1b}'));
    }
}

#[test]
fn an_id_is_never_used_as_a_path() {
    assert_reported("scenes/a.ron", "(ship: »\"../ships/courier\", start: Space())", "there is no ship");
    assert_reported("mod.ron", "(name: \"A\", remove: [»\"../mod\"])", "in no folder of things");
}
