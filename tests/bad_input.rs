//! Bad content is reported by path, line, column and cause.

use crate::support::program::{Scratch, errors, farhaul};
use farhaul_content::{Content, Id, Ship};

/// Each case is a file in which `»` marks where the report must point, and words that it must use.
#[track_caller]
fn assert_reported(path: &str, marked: &str, words: &str) {
    let (before, _) = marked.split_once('»').unwrap();
    let place = (before.matches('\n').count() + 1, before.rsplit('\n').next().unwrap().chars().count() + 1);
    let scratch = Scratch::with_mod(&[(path, &marked.replace('»', ""))]);
    let Err(found) = Content::load(std::slice::from_ref(&scratch.0)) else { panic!("it passed: {marked}") };
    let first = &found.0[0];
    assert!(
        found.0.len() == 1 && first.path.ends_with(path) && (first.line, first.column) == place,
        "not only at {place:?}:{found:?}"
    );
    assert!(found.to_string().contains(words), "not about {words:?}:{found:?}");
}

#[test]
fn ships_and_scenes() {
    let ship = |rest: &str| format!("(\n  name: \"Æ\", outline: [(0, 9), (9, 0), (-9, 0)], {rest}\n)");
    for (rest, words) in [
        ("flight: (drag: »1.5)", "from 0.01 to 1"),
        ("flight: (drag: »NaN)", "not a number"),
        ("flight: (max_velocity: »1e60)", "infinite"),
        ("flight: (»darg: 1)", "did you mean `drag`?"),
        ("mass: »\"heavy\"", "Expected float"),
        ("weapon: »\"cuter\"", "did you mean `cutter`?"),
        ("weapon: »“cutter”", "curly quote"),
        ("livery: (main: »\"red\")", "not a colour"),
    ] {
        assert_reported("ships/a.ron", &ship(rest), words);
    }
    assert_reported("ships/a.ron", "»", "empty");
    assert_reported("ships/a.ron", "(name: \"A\")»", "`outline` is missing");
    assert_reported("scenes/a.ron", "(ship: »\"nope\", start: Space())", "no ship `nope`");
    assert_reported("scenes/a.ron", "(ship: \"courier\", start: Station(id: »\"harbor_ring\"))", "add it to `places`");
    assert_reported("scenes/a.ron", "(ship: \"courier\", start: Space(at: »(1e300, 0)))", "out of range");
    assert_reported("mod.ron", "(name: \"A\", format: »2)", "update the game");
}

#[test]
fn stations() {
    let hall = "(shape: Rect(x: 0, y: 0, w: 100, h: 100))";
    let station = |rooms: &str, rest: &str| format!("(name: \"A\",\n rooms: [{hall},\n {rooms}],\n {rest})");
    let apart = "(shape: Rect(x: 100.01, y: 0, w: 50, h: 50))";
    for (rooms, rest, words) in [
        ("(shape: »Polygon([(0, 0), (9, 9), (9, 0), (0, 9)]))", "entrance: (5, 5)", "crosses itself"),
        ("(shape: »Polygon([(0, 0), (4, 4), (9, 9)]))", "entrance: (5, 5)", "no area"),
        ("(shape: Circle(x: 0, y: 0, r: »0))", "entrance: (5, 5)", "no area"),
        ("", "entrance: »(500, 5)", "entrance is not on the floor"),
        (apart, "entrance: (5, 5), people: [(name: \"Bo\", at: »(120, 20))]", "Bo cannot be reached on foot"),
        (
            apart,
            "entrance: (5, 5), people: [(name: \"Bo\", service: Market, at: »(120, 20))]",
            "Market service, cannot be reached",
        ),
        (
            apart,
            "entrance: (5, 5), people: [(name: \"Bo\", at: (9, 9), routine: Rounds([(8, 8), »(120, 20)]))]",
            "cannot be reached",
        ),
    ] {
        assert_reported("stations/a.ron", &station(rooms, rest), words);
    }
    assert_reported("stations/a.ron", "»(name: \"A\", entrance: (5, 5))", "no floor");
    let nodes = "(id: \"a\", text: \"\"), (id: »\"b\", text: \"\")";
    assert_reported("dialogues/a.ron", &format!("(openings: [\"a\"], nodes: [{nodes}])"), "nothing leads to `b`");
}

#[test]
fn planets() {
    assert_reported("planets/a.ron", "(name: \"A\", radius: »0, gravity: 9)", "out of range");
    assert_reported("planets/a.ron", "(name: \"A\", radius: 60, gravity: »-9)", "out of range");
    assert_reported("planets/a.ron", "(name: \"A\", radius: 20, gravity: »0.6)", "lifts off");
    assert_reported("planets/a.ron", "(name: \"A\", radius: 60, gravity: 9, relief: »40)", "too high");
    // Planets that never name this site would still scatter it.
    let site = "(name: \"A\", verb: \"A\", model: \"flag\", activity: Visit, count: »(0, 1e9))";
    assert_reported("sites/a.ron", site, "out of range");
    for (kind, liquid) in [("ocean", "under water"), ("volcanic", "under lava")] {
        let planet = |sites: &str| {
            format!("(name: \"A\", radius: 60, gravity: 9, relief: 5, kind: \"{kind}\", sites: [{sites}])")
        };
        let scratch = Scratch::with_mod(&[("planets/a.ron", &planet(""))]);
        let content = Content::load(std::slice::from_ref(&scratch.0)).unwrap();
        let surface = farhaul_content::Surface::new(content.get(&Id::new("a")).unwrap(), &content);
        let far_side = surface.terrain.vertices().iter().filter(|point| point.dot(surface.pad) < 0.0);
        let wet = far_side
            .filter(|&&point| surface.sea_at(point).is_some())
            .map(|point| farhaul_terrain::Spherical::from_cartesian(*point));
        let at = wet.map(|at| format!("(latitude: {}, longitude: {})", at.latitude(), at.longitude())).next().unwrap();
        assert_reported("planets/a.ron", &planet(&format!("(id: \"s\", site: \"outpost\", at: »{at})")), liquid);
    }
}

#[test]
fn files_load_however_they_were_saved() {
    let text = "Ship(\r\n\tname: \"Æ\", // a note\r\n\toutline: [(0, 9), (9, 0), (-9, 0),],\r\n)";
    let wide: Vec<u8> = [0xfeff].into_iter().chain(text.encode_utf16()).flat_map(u16::to_le_bytes).collect();
    for bytes in [text.into(), format!("\u{feff}{text}").into_bytes(), wide] {
        let scratch = Scratch::with_mod(&[("ships/.a.ron", "junk"), ("ships/a.ron~", "junk")]);
        scratch.write("ships/a.RON", bytes);
        assert_eq!(
            Content::load(std::slice::from_ref(&scratch.0)).unwrap().get::<Ship>(&Id::new("a")).unwrap().name,
            "Æ"
        );
    }
}

#[test]
fn every_command_exits_1_and_names_each_broken_file() {
    let scratch =
        Scratch::with_mod(&[("ships/a.ron", "(name: 3)"), ("planets/b.ron", "(name: \"B\",\n radius: 1, gravity: 9)")]);
    for command in ["check", "simulate --mod", "--mod"] {
        let output = farhaul(command).arg(&scratch.0).output().unwrap();
        assert_eq!((output.status.code(), output.stdout.len()), (Some(1), 0));
        assert!(errors(&output).contains("a.ron:1:8") && errors(&output).contains("b.ron:2:10"), "{}", errors(&output));
    }
    let missing = farhaul("check no/such/mod").output().unwrap();
    assert!(missing.status.code() == Some(1) && errors(&missing).contains("mod.ron:1:1: this file is missing"));
}
