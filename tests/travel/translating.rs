//! `farhaul translate`, and what `check` says of a translation.

use crate::support::program::{Scratch, errors, farhaul};
use farhaul_content::{Content, Id, Ship};
use std::fs;

const SHIP: &str = r#"(name: "Finch", outline: [(0, 9), (9, 0), (-9, 0)])"#;

fn translate(into: &Scratch, of: &Scratch) -> String {
    let output = farhaul("translate pl --mods-only").arg(&into.0).arg("--mod").arg(&of.0).output().unwrap();
    assert!(output.status.success(), "{}", errors(&output));
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn a_mods_words_get_keys_and_a_translation_follows_its_changes() {
    let (birds, polish) = (
        Scratch::with_mod(&[("ships/finch.ron", SHIP), ("ships/coal_tit.ron", &SHIP.replace("Finch", "Coal tit"))]),
        Scratch::new(),
    );
    assert!(translate(&polish, &birds).ends_with("0 translated, 3 new, 0 changed, 0 unused\n"));
    let ships = polish.0.join("languages/pl/ships.ron");
    let written = fs::read_to_string(&ships).unwrap();
    assert!(
        written.contains("// ships/finch.ron\n    \"ships/finch.name\": ( // NEW\n        source: \"Finch\""),
        "{written}"
    );
    // As Notepad would save it.
    let typed = written.replacen(r#"text: """#, r#"text: "Sikora""#, 1).replacen(r#"text: """#, r#"text: "Zięba""#, 1);
    fs::write(&ships, format!("\u{feff}{}", typed.replace('\n', "\r\n"))).unwrap();
    let names = || {
        let content = Content::load(&[birds.0.clone(), polish.0.clone()]).unwrap().in_language(&"pl".parse().unwrap());
        ["coal_tit", "finch"].map(|id| content.shown(&content.get(&Id::<Ship>::new(id)).unwrap().name).into_owned())
    };
    assert_eq!(names(), ["Sikora", "Zięba"]);

    birds.write("ships/coal_tit.ron", SHIP.replace("Finch", "Blue tit"));
    assert_eq!(names(), ["Blue tit", "Zięba"]);
    let checked = farhaul("check").args([&birds.0, &polish.0]).output().unwrap();
    let said = String::from_utf8(checked.stdout).unwrap();
    assert!(said.starts_with("pl: 1 of ") && said.contains("(0%), 1 changed"), "{said}");
    assert!(translate(&polish, &birds).ends_with("1 translated, 1 new, 1 changed, 0 unused\n"));
    assert!(fs::read_to_string(&ships).unwrap().contains("was: \"Coal tit\",\n        text: \"Sikora\""));
}

#[test]
fn a_translators_file_that_does_not_parse_is_left_alone() {
    let polish = Scratch::with_mod(&[("languages/pl/interface.ron", "{\n\"menu.quit\": (text: \"Wyjdź)}")]);
    let output = farhaul("translate pl").arg(&polish.0).output().unwrap();
    assert!(output.status.code() == Some(1) && errors(&output).contains("interface.ron:2:"), "{}", errors(&output));
    assert_eq!(fs::read_dir(polish.0.join("languages/pl")).unwrap().count(), 1);
    assert_eq!(farhaul("translate ../x").arg(&polish.0).output().unwrap().status.code(), Some(2));
}

#[test]
fn check_points_at_wrong_names_keys_plurals_and_tags() {
    let lines = r#"{
"prompt.dock": (text: "Dokuj: {palce}"),
"prompt.land": (text: "Ląduj"),
"menu.qiut": (text: "Wyjdź"),
"menu.days_ago": (text: "{plural:n|# dzień|# dni} temu"),
"unit.metres": (text: "{plural:n|# metr"),
"menu.hours_ago": (text: "{plural:n|# godzinę|# godziny|# godzin} temu"),
}"#;
    let polish = Scratch::with_mod(&[("languages/pl.ron", lines), ("languages/Polish language.ron", "{}")]);
    let output = farhaul("check").arg(&polish.0).output().unwrap();
    let said = errors(&output);
    for words in [
        "pl.ron:2:23: `{palce}` is never filled in",
        "did you mean `{place}`",
        "pl.ron:3:23: this leaves out `{place}`",
        "did you mean `menu.quit`",
        "pl.ron:5:25: a plural here has too few forms for `pl`, which has 3",
        "`{plural:n|# metr` is not closed",
        "`Polish language` is not a language's tag",
    ] {
        assert!(said.contains(words), "{words} in {said}");
    }
    assert!(output.status.success() && said.matches("warning:").count() == 6, "{said}");
}
