//! Content that is well formed but wrong is reported by path, line, column, cause and fix.

use crate::support::{Scratch, assert_reported, base, root, ship};
use farhaul_content::{Id, Planet};

#[test]
fn ships_and_scenes() {
    for (rest, words) in [
        ("flight: (drag: »1.5)", "from 0.01 to 1"),
        ("flight: (drag: »NaN)", "not a number"),
        ("flight: (max_velocity: »1e60)", "infinite"),
        ("flight: (»darg: 1)", "did you mean `drag`?"),
        ("mass: »\"heavy\"", "a number belongs here"),
        ("weapon: »\"cuter\"", "did you mean `cutter`?"),
        ("weapon: »“cutter”", "curly quote"),
        ("livery: (main: »\"red\")", "not a colour"),
    ] {
        assert_reported("ships/a.ron", &ship(rest), words);
    }
    assert_reported("ships/a.ron", "»", "empty");
    assert_reported("ships/a.ron", "»(name: \"A\")", "`outline` is missing");
    assert_reported("scenes/a.ron", "(ship: »\"nope\", start: Space())", "no ship `nope`");
    assert_reported("scenes/a.ron", "(ship: \"courier\", start: Station(id: »\"harbor_ring\"))", "add it to `places`");
    assert_reported("scenes/a.ron", "(ship: \"courier\", start: Space(at: »(1e300, 0)))", "out of range");
    assert_reported("mod.ron", "(name: \"A\", format: »2, novelty: 1)", "update the game");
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
        let content = scratch.sources().load().unwrap();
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
fn duplicates() {
    assert_reported("ships/a.ron", &ship("mass: 1, »mass: 2"), "`mass` is given twice");
    let upgrade = |changes| format!("(name: \"A\", slot: Engine, changes: {{{changes}}})");
    assert_reported("upgrades/a.ron", &upgrade("Speed: 2, Turn: 1, »Speed: 3"), "`Speed` is given twice");
    assert_reported("upgrades/a.ron", &upgrade("Turn: 1, Speed: »NaN"), "not a number");
    assert_reported("text/a.ron", r#"{"hud.map": "A", »"hud.map": "B"}"#, "given twice");
    assert_reported("ships/Courier.ron", &format!("»{}", ship("")), "differs only in case from `courier`");
}

#[test]
fn one_run_names_every_broken_file_and_nothing_that_only_refers_to_one() {
    let scratch = Scratch::with_mod(&[
        ("mod.ron", "(nam: 1)"),
        ("ships/a.ron", "(name: 3)"),
        ("ships/b.ron", &ship("mass: 0")),
        ("config/theme.ron", "(space: 1)"),
        ("text/c.ron", "["),
        ("scenes/innocent.ron", "(ship: \"a\", start: Space())"),
    ]);
    let found = scratch.sources().load().unwrap_err().0;
    let mut names: Vec<_> = found.iter().map(|error| error.path.rsplit(['/', '\\']).next().unwrap()).collect();
    names.sort();
    assert_eq!(names, ["a.ron", "b.ron", "c.ron", "mod.ron", "theme.ron"]);
}

#[test]
fn a_value_from_a_save_is_verified() {
    let content = base();
    let mut planet = Planet::clone(content.all::<Planet>().next().unwrap().1);
    assert_eq!(content.verify(&planet), Ok(()));
    planet.radius = 1e9;
    assert!(content.verify(&planet).unwrap_err().contains("`radius`"));
}

#[test]
fn no_generated_name_is_one_that_the_story_uses() {
    use farhaul_content::{Culture, Derelict, PlanetKind, Sun};
    let content = base();
    let files = ["stations", "planets", "characters", "scenes"]
        .into_iter()
        .flat_map(|kind| std::fs::read_dir(root().join("assets").join(kind)).unwrap());
    let authored: String = files.map(|file| std::fs::read_to_string(file.unwrap().path()).unwrap()).collect();
    let lists = (content.all::<Culture>().flat_map(|(_, it)| [&it.station_names, &it.people_names]))
        .chain(content.all::<Derelict>().map(|(_, it)| &it.names))
        .chain(content.all::<PlanetKind>().map(|(_, it)| &it.names))
        .chain(content.all::<Sun>().map(|(_, it)| &it.names));
    for names in lists {
        for name in names.first.iter().flat_map(|first| names.last.iter().map(move |last| format!("{first}{last}"))) {
            assert!(!authored.contains(&format!("name: \"{name}\"")), "{name}");
        }
    }
}
