//! Saving a file changes the running game, and keeps the player's progress and place.

use crate::support::Game;
use crate::support::program::Scratch;
use crate::support::screens::app_with_views;
use bevy::prelude::*;
use farhaul_content::{Action, Effect, Id, Sources};
use farhaul_core::{Avatar, Body, Catalog, Conversation, CorePlugin, Hold, Hull, Order};
use farhaul_planet::Landed;
use farhaul_save::{Career, ReloadPlugin, Trouble};
use farhaul_station::{Interior, Walker};
use std::fs;
use std::sync::Arc;

const ROOMS: &str = r#"(name: "Box", entrance: (50, 50), rooms: [(name: "Hall", shape: Rect(x: 0, y: 0, w: 900, h: 200))],
    people: [(name: "Ada", at: (120, 120), dialogue: "hello")])"#;
const HELLO: &str = r#"(openings: ["a"], nodes: [(id: "a", text: "Hello.")])"#;

/// An installed mod, and a game in one of its scenes.
struct Editing {
    folder: Scratch,
    game: Game,
    by_rename: bool,
}

impl Editing {
    fn new(start: &str, by_rename: bool) -> Self {
        let scene = format!(
            r#"(ship: "courier", procedural: false, start: {start}, places: [Station(id: "box", at: (900, 0)), Planet(id: "ball", at: (0, 2000))])"#
        );
        let (folder, planet) = (Scratch::new(), r#"(name: "Ball", radius: 60, gravity: 9)"#);
        let files = [
            ("mod", "(name: \"Mine\")"),
            ("scenes/test", &scene),
            ("stations/box", ROOMS),
            ("planets/ball", planet),
            ("dialogues/hello", HELLO),
        ];
        files.iter().for_each(|(path, text)| folder.write(&format!("mine/{path}.ron"), text));
        let sources = Sources::default().with_installed(folder.0.clone());
        let (reloader, content) = (ReloadPlugin::watching(sources.clone()), sources.load().unwrap());
        assert_eq!(content.warnings(), []);
        let mut app = app_with_views(CorePlugin::new(content, "test").unwrap(), 60.0);
        app.add_plugins(reloader).insert_resource(Career::begin());
        let mut game = Game::start(app);
        game.cause([Effect::Pay(77), Effect::Give(Id::new("tea"), 3)]);
        Self { folder, game, by_rename }
    }

    fn write(&self, path: &str, text: &str) {
        let path = self.folder.0.join("mine").join(path);
        let first = if self.by_rename { path.with_added_extension("swp") } else { path.clone() };
        fs::create_dir_all(path.parent().unwrap())
            .and_then(|()| fs::write(&first, text))
            .and_then(|()| fs::rename(first, path))
            .unwrap();
    }

    #[track_caller]
    fn reload(&mut self, change: impl FnOnce(&Self)) {
        let before = self.game.get::<Catalog>().0.clone();
        change(self);
        self.game.wait_for(|game| !Arc::ptr_eq(&before, game.get::<Catalog>()));
        self.game.frames(2);
        assert_eq!((self.game.credits(), self.game.get::<Hold>().used()), (77, 3));
    }

    #[track_caller]
    fn edit(&mut self, path: &str, from: &str, to: &str) {
        let text = fs::read_to_string(self.folder.0.join("mine").join(path)).unwrap();
        self.reload(|editing| editing.write(path, &text.replace(from, to)));
    }
}

#[test]
fn in_space_a_ship_and_a_scenes_places_change() {
    for by_rename in [false, true] {
        let mut editing = Editing::new("Space(at: (5, 7))", by_rename);
        let (usual, at) = (editing.game.ship::<Hull>().flight.turn_rate, editing.game.ship::<Body>().position);
        editing.reload(|editing| editing.write("ships/courier.patch.ron", "(flight: (turn_rate: 0.1))"));
        assert_eq!(editing.game.ship::<Hull>().flight.turn_rate, 0.1);
        editing.reload(|editing| fs::remove_file(editing.folder.0.join("mine/ships/courier.patch.ron")).unwrap());
        assert_eq!(editing.game.ship::<Hull>().flight.turn_rate, usual);
        editing.edit("scenes/test.ron", "(900, 0)", "(1005, 7)");
        assert_eq!(
            (editing.game.place("box").position - at, editing.game.ship::<Body>().position),
            (Vec2::X * 1000.0, at)
        );
    }
}

#[test]
fn on_foot_a_dialogue_and_the_floor_change() {
    for by_rename in [false, true] {
        let mut editing = Editing::new(r#"Station(id: "box")"#, by_rename);
        let at = |game: &mut Game| game.all::<&Walker, With<Avatar>>()[0].position;
        editing.game.order(Order::WalkTo(Vec2::new(120.0, 120.0)));
        editing.game.until(200, |game| game.get::<Conversation>().0.is_some());
        editing.edit("dialogues/hello.ron", "Hello.", "Good day.");
        assert_eq!(editing.game.page().unwrap().intro, "Good day.");
        editing.game.order(Order::Leave);
        editing.game.order(Order::WalkTo(Vec2::new(800.0, 60.0)));
        editing.game.until(600, |game| at(game) == Vec2::new(800.0, 60.0));
        editing.edit("stations/box.ron", "h: 200", "h: 300");
        assert_eq!(at(&mut editing.game), Vec2::new(800.0, 60.0));
        editing.edit("stations/box.ron", "w: 900", "w: 500");
        let moved = at(&mut editing.game);
        assert!(
            editing.game.get::<Interior>().map().floor().contains(moved)
                && moved.distance(Vec2::new(500.0, 60.0)) < 20.0
        );
    }
}

#[test]
fn on_a_planet_the_ground_changes_under_the_wheels() {
    for by_rename in [false, true] {
        let mut editing = Editing::new(r#"Planet(id: "ball", latitude: 20, longitude: 50)"#, by_rename);
        editing.game.hold(&[] as &[Action], 60);
        let before = editing.game.rover().position;
        editing.edit("planets/ball.ron", "radius: 60", "radius: 90");
        let after = editing.game.rover().position;
        assert_eq!(editing.game.get::<Landed>().surface().planet.radius, 90.0);
        assert!((after.length() - before.length() - 30.0).abs() < 1.0 && after.angle_between(before) < 0.01);
    }
}

#[test]
fn a_broken_edit_keeps_the_last_good_content_and_is_shown_until_fixed() {
    let mut editing = Editing::new(r#"Station(id: "box")"#, true);
    let is_shown = |game: &mut Game| game.all::<&Text, ()>().iter().any(|text| text.contains("box.ron:1:2"));
    editing.game.0.add_plugins((
        farhaul_save::AutosavePlugin(farhaul_save::DataFolder::at(editing.folder.0.join(".data"))),
        farhaul_menus::MenusPlugin::default(),
    ));
    editing.write("stations/box.ron", &ROOMS.replace("(name: \"Box\"", "(nam: \"Crate\""));
    editing.game.wait_for(is_shown);
    assert!(editing.game.get::<Trouble>().is_held_back && editing.game.get::<Interior>().station().name == "Box");
    editing.edit("stations/box.ron", "nam:", "name:");
    assert!(!is_shown(&mut editing.game) && editing.game.get::<Interior>().station().name == "Crate");
}
