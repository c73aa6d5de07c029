//! Files as people really save them either load as a clean one does, or get a message that names the cause.

use crate::support::{OUTLINE, Scratch, assert_points, assert_reported, clean, get, only_error, only_warning, ship};
use farhaul_content::{Scene, Ship};

const CLEAN: &str =
    "(\n name: \"Æ\nb\",\n outline: [(0.0, 9.0), (9.0, 0.0), (-9.0, 0.0)],\n flight: (brake: Some(1.0))\n)";

fn utf_16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(bytes).collect()
}

#[test]
fn these_load_as_a_clean_file_does() {
    let load = |name: &str, bytes: &[u8]| {
        let scratch = Scratch::with_mod(&[]);
        scratch.write(name, bytes);
        let content = clean(&scratch.sources());
        (get::<Ship>(&content, "a"), content.digest())
    };
    let (expected, marked) = (load("ships/a.ron", CLEAN.as_bytes()), format!("\u{feff}{CLEAN}"));
    let forms: [Vec<u8>; _] = [
        marked.clone().into(),
        utf_16(&marked, u16::to_le_bytes),
        utf_16(&marked.replace('\n', "\r\n"), u16::to_be_bytes),
        CLEAN.replace('\n', "\r\n").into(),
        CLEAN.replace('\n', "\r").into(),
        CLEAN.replace(' ', "\t").into(),
        CLEAN.replace(")]", "),]").replace("))", "),),").into(),
        format!("// “a” it's\n/* ( /* \" */ */{CLEAN} // no newline").into(),
        CLEAN.replace(".0", "").into(),
        CLEAN.replace("Some(1.0)", "1.0").into(),
        format!("Ship{}", CLEAN.replace("flight: ", "flight: Flight")).into(),
    ];
    for bytes in forms {
        assert_eq!(load("ships/a.ron", &bytes), expected, "{}", String::from_utf8_lossy(&bytes));
    }
    assert_eq!(load("Ships/a.RON", CLEAN.as_bytes()), expected);
}

#[test]
fn names_and_paths_may_have_spaces_and_any_script() {
    let scratch = Scratch::with_files(&[
        ("мой мод 1/MOD.RON", "(name: \"𿿽\")"),
        ("мой мод 1/ships/小 船.ron", CLEAN),
        ("мой мод 1/scenes/a.ron", "(ship: \"小 船\", start: Space())"),
    ]);
    only_warning(&scratch.installed(), "no font has `𿿽`");
    let content = scratch.installed().load().unwrap();
    assert_eq!(get::<Scene>(&content, "a").ship.as_str(), "小 船");
    assert_eq!((&*content.mods()[0].id, &*content.mods()[0].name), ("мой мод 1", "𿿽"));
}

#[test]
fn these_get_a_message_that_names_the_cause() {
    for (rest, words) in [
        ("weapon: »“big gun”", "curly quote"),
        ("weapon: \"cutter»”,\n livery: (main: \"#ffffff\")", "curly quote"),
        ("weapon: »'cutter'", "single quote"),
        ("weapon: »\"cutter,\n livery: (main: \"#ffffff\")", "no closing quote"),
        ("weapon: »cutter", "double quotes"),
        ("mass:»\u{a0}3", "no-break space"),
        ("mass: »−3", "minus sign"),
        ("mass »= 3", "put a colon"),
        ("mass: 3 »hull: 3", "comma is missing"),
        ("mass: »3kg", "no unit"),
        ("cargo: »2.5", "whole number"),
        ("cargo: »-2", "negative"),
        ("flight: (drag: »0,98)", "with a point, as 0.98"),
        ("flight: (drag: »0,98, turn_rate: 0.1)", "with a point"),
        ("flight: »{drag: 1}", "round brackets, not braces"),
        ("art: »{}", "square brackets, not braces"),
        ("art: [»)", "does not match the `[` on line 2"),
        ("art: [(shape: »Cirle(x: 0, y: 0, r: 1))]", "did you mean `Circle`?"),
        ("art: [(shape: »Circle(x: 0, y: 0))]", "`r` is missing"),
        ("livery: (main: »#ffffff)", "colour in quotes"),
        ("»/* mass: 3", "never closed"),
    ] {
        assert_reported("ships/a.ron", &ship(rest), words);
    }
    for (marked, words) in [
        ("»", "empty"),
        ("» \n// only a comment", "empty"),
        ("»{\"name\": \"A\"}", "not braces"),
        ("»name: \"A\"", "not in brackets"),
        ("»(name: \"A\"", "never closed"),
        ("»Station(name: \"A\")", "right folder"),
        ("(name: \"A\", outline: [(0, »9,5), (9, 0), (-9, 0)])", "with a point"),
    ] {
        assert_reported("ships/a.ron", marked, words);
    }
}

#[test]
fn other_encodings_are_named() {
    let error = |bytes: &[u8], words| {
        let scratch = Scratch::with_mod(&[]);
        scratch.write("ships/a.ron", bytes);
        only_error(&scratch.sources(), words)
    };
    assert_points(&error(b"(\r\nname: \"Caf\xe9\")", "Windows-1252"), "a.ron", "(\nname: \"Caf»");
    error(&utf_16(CLEAN, u16::to_le_bytes), "UTF-16 without a byte-order mark");
    error(b"\xff\xfe(\0\0\xd8", "damaged");
}

#[test]
fn control_characters_never_reach_a_terminal() {
    for name in ["\"\u{1b}[2J\"", r#""\u{1b}[2J""#, r#""\x07""#, "\"\u{202e}\"", "\"\u{9b}\"", "\u{1b}c"] {
        let scratch = Scratch::with_mod(&[("ships/a.ron", &format!("(name: {name}, {OUTLINE}) // \u{1b}[0m"))]);
        let shown = only_error(&scratch.sources(), "control character").to_string();
        assert!(!shown.contains(|c: char| c != '\n' && c.is_control() || c == '\u{202e}'), "{shown:?}");
    }
}
