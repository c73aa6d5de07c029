//! The editor over a running game, without a graphics card.

use super::{add, flat, on_globe, run, set, value};
use crate::support::Game;
use crate::support::program::{Scratch, errors, farhaul};
use crate::support::screens::{Hands, Keyboard, at_title};
use bevy::input::ButtonState::{self, Pressed, Released};
use bevy::input::keyboard::{Key, KeyboardInput};
use bevy::input::mouse::MouseButtonInput;
use bevy::prelude::*;
use bevy::window::{CursorMoved, PrimaryWindow, WindowEvent};
use farhaul_authoring::{Reference, Thing};
use farhaul_content::{Id, Mission, Planet, Ship, Station};
use farhaul_core::{Avatar, Catalog, Clock, Hull, Mode, Whereabouts};
use farhaul_draw::Tags;
use farhaul_editor::{Command, Editor};
use farhaul_save::Trouble;
use farhaul_station::Walker;

/// The editor on a new mod, as it is reached from the title screen.
fn editing(scratch: &Scratch) -> Game {
    let mut game = at_title(&scratch.0);
    Keyboard.choose(&mut game, "Mods", 0);
    Keyboard.choose(&mut game, "A new mod", 0);
    game.wait_for(|game| !game.get::<Catalog>().mods().is_empty() && game.shows("scenes/test_flight"));
    game
}

impl Game {
    fn command(&mut self, commands: impl IntoIterator<Item = Command>) {
        run(&mut self.world().resource_mut(), commands);
        self.frames(2);
    }

    fn value(&self, path: &str) -> String {
        value(self.get(), path)
    }

    /// Whether some panel has these words.
    fn shows(&mut self, words: &str) -> bool {
        self.all::<&Text, ()>().iter().any(|text| text.contains(words))
    }

    fn window_id(&mut self) -> Entity {
        self.all::<Entity, With<PrimaryWindow>>()[0]
    }

    /// Pixels from the middle, with y up.
    fn point_at(&mut self, pixel: Vec2) {
        let (window, position) = (self.window_id(), Vec2::new(640.0 + pixel.x, 360.0 - pixel.y));
        self.world().get_mut::<Window>(window).unwrap().set_cursor_position(Some(position));
        self.world().write_message(WindowEvent::CursorMoved(CursorMoved { window, position, delta: None }));
        self.frames(1);
    }

    fn left_button(&mut self, state: ButtonState) {
        let window = self.window_id();
        self.world().write_message(WindowEvent::MouseButtonInput(MouseButtonInput {
            button: MouseButton::Left,
            state,
            window,
        }));
        self.frames(2);
    }

    /// Nothing is laid out here, so the button is told that the mouse is over it.
    #[track_caller]
    fn click(&mut self, words: &str) {
        let labels = self.all::<(&Text, &ChildOf), ()>().into_iter().filter(|(text, _)| text.0 == words);
        let parents = Vec::from_iter(labels.map(|(_, parent)| parent.parent()));
        let button = parents.into_iter().rfind(|&parent| self.0.world().get::<Interaction>(parent).is_some());
        let button = button.unwrap_or_else(|| panic!("there is no button `{words}`"));
        self.world().entity_mut(button).insert(Interaction::Hovered);
        self.left_button(Pressed);
        self.world().get_entity_mut(button).into_iter().for_each(|mut button| _ = button.insert(Interaction::None));
        self.left_button(Released);
    }

    fn strike(&mut self, keys: impl IntoIterator<Item = Key>) {
        let (window, key_code) = (self.window_id(), KeyCode::Fn);
        let keys = Vec::from_iter(keys);
        for (state, logical_key) in
            keys.iter().map(|key| (Pressed, key.clone())).chain(keys.iter().map(|key| (Released, key.clone())))
        {
            let text = if let Key::Character(text) = &logical_key { Some(text.clone()) } else { None };
            self.world().write_message(WindowEvent::KeyboardInput(KeyboardInput {
                key_code,
                logical_key,
                state,
                text,
                repeat: false,
                window,
            }));
        }
        self.frames(2);
    }

    fn type_in(&mut self, text: &str) {
        self.strike(text.chars().map(|letter| Key::Character(letter.to_string().into())).chain([Key::Enter]));
    }

    /// Where the thing with this label is. Its dot is just above the label.
    fn pixel_of(&mut self, label: &str) -> Vec2 {
        let found = self.all::<(&Text2d, &Transform), ()>().into_iter().find(|(text, _)| text.0 == label);
        found.unwrap_or_else(|| panic!("nothing is labelled {label}")).1.translation.truncate() + Vec2::Y * 21.0
    }
}

#[test]
fn a_drag_is_one_step_and_shows_what_it_cuts_off() {
    let scratch = Scratch::new();
    let game = &mut editing(&scratch);
    assert!(game.get::<Clock>().paused && game.get::<Tags>().is_empty());
    game.click("stations/waystop");
    let room = game.pixel_of("Berth") + Vec2::new(-30.0, -30.0);
    game.point_at(room);
    game.left_button(Pressed);
    (1..=4).for_each(|step| game.point_at(room + Vec2::new(0.0, -40.0 * step as f32)));
    let is_marked = |game: &mut Game| game.all::<&Text2d, ()>().iter().any(|text| text.0 == "cannot be reached");
    game.wait_for(is_marked);
    game.left_button(Released);
    assert!(
        game.value("rooms.0.shape.y").starts_with("-3") && game.shows("What it is for."),
        "{}",
        game.value("rooms.0")
    );
    game.wait_for(|game| game.shows("Error: the entrance is not on the floor"));
    game.press(KeyCode::F4);
    assert!(game.shows("Mend the errors first") && game.get::<Clock>().paused);

    game.strike([Key::Control, Key::Character("z".into())]);
    assert!(game.get::<Editor>().draft().unsaved().is_empty());
    game.wait_for(|game| !game.shows("Error") && !is_marked(game));
}

#[test]
fn a_typed_value_reaches_the_running_game_unsaved_and_is_offered_back_after_a_crash() {
    let scratch = Scratch::new();
    let (game, file) = (&mut editing(&scratch), scratch.0.join("mods/my_mod/ships/dart.ron"));
    let before = std::fs::read_to_string(&file).unwrap();
    game.command([Command::Open(Thing::of::<Ship>("dart")), Command::Choose("flight".into())]);
    assert!(game.shows("Multiplies the velocity; 1 means no drag. 0.01 to 1."));
    game.click("0.98");
    game.type_in("7");
    assert!(game.shows("7 will not do here"));
    game.click("0.98");
    game.type_in("0.5");
    game.wait_for(|game| game.ship::<Hull>().flight.drag == 0.5);
    assert_eq!(std::fs::read_to_string(&file).unwrap(), before);

    let again = &mut at_title(&scratch.0);
    Keyboard.choose(again, "Mods", 0);
    Keyboard.choose(again, "My first mod", 1);
    again.wait_for(|game| game.shows("Some work was left unsaved"));
    again.click("Take it back");
    again.strike([Key::Control, Key::Character("s".into())]);
    assert_eq!(std::fs::read_to_string(&file).unwrap(), before.replace("0.98", "0.5"));

    std::fs::write(&file, before.replace("\"Dart\"", "\"Moth\"")).unwrap();
    again.wait_for(|game| game.shows("was changed outside") && game.ship::<Hull>().name == "Moth");
}

#[test]
fn one_key_plays_from_under_the_mouse_and_comes_back() {
    let scratch = Scratch::new();
    let game = &mut editing(&scratch);
    game.command([Command::Open(Thing::of::<Station>("waystop"))]);
    let beside_pim = game.pixel_of("Pim") - Vec2::X * 20.0;
    game.point_at(beside_pim);
    game.press(KeyCode::F4);
    let at = game.all::<&Walker, With<Avatar>>()[0].position;
    assert!(
        game.mode() == Mode::Station && !game.get::<Clock>().paused && at.distance(Vec2::new(680.0, 210.0)) < 40.0,
        "{at}"
    );
    game.press(KeyCode::F4);
    assert!(game.get::<Clock>().paused && game.shows("stations/waystop"));

    game.command([Command::New(Thing::of::<Planet>("pebble")), add("sites/village", on_globe(0.0, 30.0))]);
    game.point_at(Vec2::new(0.0, 120.0));
    game.press(KeyCode::F4);
    assert_eq!(game.get::<Whereabouts>().place().unwrap().id, Id::new("pebble"));
    let rover = game.all::<&farhaul_planet::Rover, With<Avatar>>()[0].position;
    assert!(farhaul_terrain::Spherical::from_cartesian(rover).latitude() > 15.0, "{rover}");
    game.frames(30);

    game.press(KeyCode::F4);
    game.command([Command::Open(Thing::of::<farhaul_content::Scene>("test_flight"))]);
    game.press(KeyCode::F4);
    game.frames(5);
    assert_eq!(game.mode(), Mode::Space);
    assert_eq!(game.get::<Trouble>().reports, [""; 0]);
}

#[test]
fn the_story_panel_says_why_a_stage_waits_and_can_move_it_on() {
    let scratch = Scratch::new();
    let game = &mut editing(&scratch);
    let until = set("stages.0.until", r#"All([Not(Flag("shut")), AtLeast("cups", 2)])"#);
    game.command([
        Command::New(Thing::of::<Mission>("tea")),
        until,
        add("wait", flat(0.0, 0.0)),
        Command::Choose(default()),
    ]);
    assert!(game.shows("until Elapsed(10"));
    game.press(KeyCode::F4);
    game.strike([Key::F6]);
    assert!(game.shows("✓ Not") && game.shows("✗ AtLeast(\"cups\", 2)  0 of 2"));
    game.click("Apply an effect…");
    game.type_in("Count(\"cups\", 1)");
    game.frames(3);
    assert!(game.shows("1 of 2") && game.shows("cups became 1"));
    game.click("wait");
    assert_eq!(game.stage_of("tea"), Some("wait"));
    game.click("Graph");
    assert!(game.shows("wait · now") && game.shows("missions/tea.ron:6"));
}

#[test]
fn a_thing_of_every_kind_can_be_opened_and_each_of_its_fields_chosen() {
    let scratch = Scratch::new();
    let game = &mut editing(&scratch);
    let content = game.get::<Catalog>().clone();
    // The base game has no pictures or fonts.
    for (folder, _) in Reference::get().kinds.iter().filter(|(folder, _)| !["pictures", "fonts"].contains(&&**folder)) {
        let (id, filed) = content.filed_in(folder).iter().max_by_key(|(_, filed)| filed.text().len()).unwrap();
        game.command([Command::Open(Thing { folder, id: id.clone() })]);
        let tree = farhaul_authoring::Node::parse(&filed.spelled_out());
        for entry in &tree.entries {
            assert!(game.shows(&entry.name().unwrap()), "{folder}/{id} has no line for {:?}", entry.name());
        }
        for entry in tree.entries.iter().filter(|entry| !entry.value.entries.is_empty()) {
            game.command([Command::Choose(farhaul_authoring::ValuePath::from(&*entry.name().unwrap()).item(0))]);
            assert!(!game.shows("editor."), "{folder}/{id}");
        }
    }
    assert!(game.get::<Editor>().draft().unsaved().is_empty());
}

#[test]
fn edit_refuses_a_folder_that_is_something_else() {
    let scratch = Scratch::new();
    scratch.write("notes/diary.txt", "");
    let output = farhaul("edit notes --data-dir data").current_dir(&scratch.0).output().unwrap();
    assert!(output.status.code() == Some(1) && errors(&output).contains("no mod.ron"), "{}", errors(&output));
    assert_eq!(std::fs::read_dir(scratch.0.join("notes")).unwrap().count(), 1);
}
