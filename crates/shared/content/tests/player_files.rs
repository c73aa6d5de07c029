//! Saves, settings and keys get the tolerance and the explanations that content does.

use crate::support::{Scratch, assert_points, base, only};
use farhaul_content::{Action, Pacing, decode_text, parse_ron, read_text};
use ron::value::RawValue;
use std::collections::BTreeMap;

#[test]
fn one_bad_setting_costs_only_itself() {
    let content = base();
    for (bad, words) in [
        ("volume: »7", "out of range"),
        ("volume: »0,5", "with a point"),
        ("»volme: 0.5", "did you mean `volume`?"),
        ("graphics: »Ultra", "not a choice"),
        ("window: »\"big\"", "round brackets"),
        ("pacing: »Smooth", "given twice"),
    ] {
        let marked = format!("Settings(\r\n pacing: Steady, {bad},\r\n low_scale: 0.5)");
        let (settings, found) = content.overlay_settings("mine.ron", &marked.replace('»', ""));
        let mut expected = content.settings.clone();
        (expected.pacing, expected.low_scale) = (Pacing::Steady, 0.5);
        assert_eq!(settings, expected, "{bad}");
        assert_points(&only(&found, words), "mine.ron", &marked);
        assert!(!found[0].is_error());
    }
}

#[test]
fn a_file_that_does_not_parse_is_one_error() {
    let content = base();
    for text in ["", "(volume: 0.1", "junk", "[1]", "(1, 2)", &"(".repeat(100_000)] {
        let (settings, found) = content.overlay_settings("mine.ron", text);
        assert!(settings == content.settings && only(&found, "mine.ron").is_error());
    }
}

#[test]
fn keys_are_laid_over_action_by_action() {
    let content = base();
    let text = r#"(bindings: {Thrust: ["I"], Brake: ["Spcae"], Dance: ["X"], Fire: []})"#;
    let (keys, found) = content.overlay_keys("keys.ron", text);
    let mut expected = content.keys.clone();
    expected.bindings.extend([(Action::Thrust, vec!["I".to_owned().try_into().unwrap()]), (Action::Fire, vec![])]);
    assert_eq!(keys, expected);
    assert!(
        found.len() == 2 && found[0].message.contains("`Space`") && found[1].message.contains("`Dance`"),
        "{found:?}"
    );
}

#[test]
fn a_save_may_hold_raw_values_and_long_lists() {
    let text = format!("\u{feff}{{\r\n\"a\": (b: ['(', '\"'], c: [{}])}}", "0,".repeat(30_000));
    let parts: BTreeMap<String, Box<RawValue>> = parse_ron("save.ron", &text).unwrap();
    assert!(parts["a"].get_ron().trim().starts_with("(b: ['(', "));
    only(&[parse_ron::<Box<RawValue>>("save.ron", &"[".repeat(100_000)).unwrap_err()], "64 deep");
    let deepest = format!("{}1{}", "A(b: ".repeat(64), ")".repeat(64));
    assert_eq!(parse_ron::<Box<RawValue>>("save.ron", &deepest).unwrap().get_ron(), deepest);
    only(&[parse_ron::<Vec<String>>("save.ron", "[“a”]").unwrap_err()], "save.ron:1:2: this is a curly quote");
}

#[test]
fn the_caller_sets_the_size_limit() {
    let scratch = Scratch::with_files(&[("save.ron", "\u{feff}a\r\nb")]);
    assert_eq!(read_text(&scratch.0.join("save.ron"), 7).unwrap(), "a\nb");
    only(&[read_text(&scratch.0.join("save.ron"), 6).unwrap_err()], "larger than 6 bytes");
    only(&[read_text(&scratch.0, 6).unwrap_err()], "not an ordinary file");
    only(&[decode_text("a", b"abc", 2).unwrap_err()], "larger than 2 bytes");
}
