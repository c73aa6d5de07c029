//! Monitors, keyboards and controllers unlike the ones that the game was written on.

use crate::support::program::Scratch;
use crate::support::screens::{Hands, Keyboard, at_title, with_views};
use crate::support::{Game, scene};
use bevy::input::ButtonState;
use bevy::input::gamepad::{
    GamepadConnection, GamepadConnectionEvent, RawGamepadAxisChangedEvent, RawGamepadButtonChangedEvent,
    RawGamepadEvent,
};
use bevy::input::keyboard::{Key, KeyboardInput};
use bevy::input::mouse::{MouseScrollUnit, MouseWheel};
use bevy::prelude::*;
use bevy::window::{Ime, Monitor, OnMonitor, PrimaryMonitor};
use farhaul_content::{Action, Pacing};
use farhaul_core::{Body, Clock, Intent, Keymap, Options};

fn monitor(hertz: Option<u32>, size: UVec2) -> Monitor {
    let (name, physical_position, video_modes) = default();
    let refresh_rate_millihertz = hertz.map(|hertz| hertz * 1000);
    Monitor {
        name,
        physical_width: size.x,
        physical_height: size.y,
        physical_position,
        refresh_rate_millihertz,
        scale_factor: 1.0,
        video_modes,
    }
}

const FULL_HD: UVec2 = UVec2::new(1920, 1080);

impl Game {
    fn window(&mut self) -> EntityWorldMut<'_> {
        let window = self.all::<Entity, With<Window>>()[0];
        self.world().entity_mut(window)
    }

    fn change_window(&mut self, change: impl FnOnce(&mut Window)) {
        change(&mut self.window().get_mut().unwrap());
    }

    fn plug_in(&mut self, name: &str) -> Entity {
        let device = self.world().spawn(Name::new(name.to_owned())).id();
        let connection = GamepadConnection::Connected { name: name.into(), vendor_id: None, product_id: None };
        self.world().write_message(GamepadConnectionEvent::new(device, connection));
        self.frames(2);
        device
    }

    /// Whether the ship turns with a device's first axis right over.
    fn is_steered_by(&mut self, device: Entity) -> bool {
        let over = RawGamepadAxisChangedEvent::new(device, GamepadAxis::LeftStickX, -1.0);
        self.world().write_message(RawGamepadEvent::Axis(over));
        self.frames(3);
        self.ship::<Intent>().turn != 0.0
    }

    fn types(&mut self, key_code: KeyCode, typed: &str) {
        for state in [ButtonState::Pressed, ButtonState::Released] {
            let (logical_key, window) = (Key::Character(typed.into()), Entity::PLACEHOLDER);
            self.world().write_message(KeyboardInput {
                key_code,
                logical_key,
                state,
                text: None,
                repeat: false,
                window,
            });
            self.frames(1);
        }
    }
}

#[test]
fn the_window_outlives_its_monitor() {
    let mut game = with_views(scene("probe_void"), 60.0);
    let unplugged = game.world().spawn(monitor(Some(60), FULL_HD)).id();
    game.window().insert(OnMonitor(unplugged));
    game.world().despawn(unplugged);
    game.frames(3);
    assert!(game.all::<&Window, ()>().len() == 1 && game.0.should_exit().is_none());
}

#[test]
fn steady_pacing_keeps_the_games_speed_on_any_monitor_and_with_any_limit() {
    for (hertz, vsync, frame_limit, fps, is_steady) in [
        (Some(60), true, None, 60.0, true),
        (Some(100), true, None, 100.0, false),
        (None, true, None, 100.0, false),
        (Some(60), true, Some(30), 30.0, false),
        (Some(60), false, None, 100.0, false),
    ] {
        let steady = |it: &mut farhaul_content::Settings| {
            (it.pacing, it.vsync, it.frame_limit) = (Pacing::Steady, vsync, frame_limit)
        };
        let mut game = with_views(scene("probe_void").with_settings(steady), fps);
        game.world().spawn((monitor(Some(60), FULL_HD), PrimaryMonitor));
        let second = game.world().spawn(monitor(hertz, FULL_HD)).id();
        game.window().insert(OnMonitor(second));
        game.frames(2 * fps as u32);
        assert!(game.steps().abs_diff(120) <= 2, "{} steps at {fps} fps", game.steps());
        assert_eq!(game.get::<Clock>().blend() == 1.0, is_steady);
    }
}

#[test]
fn window_sizes_are_offered_in_the_screens_pixels_and_only_if_they_fit() {
    let scratch = Scratch::new();
    let mut game = at_title(&scratch.0);
    game.world().spawn(monitor(Some(60), UVec2::new(2560, 1600)));
    game.change_window(|window| window.resolution.set_scale_factor_and_apply_to_physical_size(2.0));
    Keyboard.choose(&mut game, "Settings", 0);
    Keyboard.focus(&mut game, "Window");
    let mut next = || {
        let seen = (game.page().unwrap().rows[2].value.clone().unwrap(), game.get::<Options>().window.x);
        Keyboard.right(&mut game);
        seen
    };
    assert_eq!([next(), next()], [("2560 × 1440".into(), 1280.0), ("800 × 600".into(), 400.0)]);
}

#[test]
fn a_trackpad_zooms_as_far_at_any_scale() {
    let zoom_at = |scale_factor: f32| {
        let mut game = with_views(scene("probe_void"), 60.0);
        game.change_window(|window| window.resolution.set_scale_factor_and_apply_to_physical_size(scale_factor));
        game.frames(1);
        let (unit, window, phase) =
            (MouseScrollUnit::Pixel, Entity::PLACEHOLDER, bevy::input::touch::TouchPhase::Moved);
        game.world().write_message(MouseWheel { unit, x: 0.0, y: 100.0 * scale_factor, window, phase });
        game.frames(200);
        let beside = game.ship::<Body>().position + Vec2::X * 100.0;
        game.get::<farhaul_draw::SpaceCamera>().to_screen(beside).x
    };
    assert!(zoom_at(1.0) > 45.0 && zoom_at(1.0) == zoom_at(2.0));
}

#[test]
fn a_gamepad_plays_only_while_the_window_has_the_focus() {
    let mut game = with_views(scene("probe_void"), 60.0);
    let pad = game.plug_in("Xbox Wireless Controller");
    for focused in [true, false, true] {
        game.change_window(|window| window.focused = focused);
        assert_eq!(game.is_steered_by(pad), focused);
    }
}

#[test]
fn pedals_and_wheels_do_not_steer_and_an_unknown_pad_does_once_it_is_used() {
    for (name, steers_once_used) in
        [("T-LCM Pedals", false), ("G29 Racing Wheel Controller", false), ("USB Device", true)]
    {
        let mut game = with_views(scene("probe_void"), 60.0);
        let device = game.plug_in(name);
        assert!(!game.is_steered_by(device), "{name}");
        game.world().write_message(RawGamepadEvent::Button(RawGamepadButtonChangedEvent::new(
            device,
            GamepadButton::South,
            1.0,
        )));
        assert_eq!(game.is_steered_by(device), steers_once_used, "{name}");
    }
}

#[test]
fn prompts_name_the_keys_that_are_printed_on_the_keyboard() {
    let mut game = with_views(scene("probe_void"), 60.0);
    let labels =
        |game: &Game| [Action::TurnLeft, Action::Map, Action::ZoomOut].map(|it| game.get::<Keymap>().label(&[it]));
    let american = labels(&game);
    game.types(KeyCode::KeyW, "z");
    assert_eq!(labels(&game), ["Q", ",", ")"]);
    game.key(KeyCode::ShiftLeft, ButtonState::Pressed);
    game.types(KeyCode::Minus, "°");
    game.key(KeyCode::ShiftLeft, ButtonState::Released);
    game.frames(1);
    assert_eq!(labels(&game)[2], ")");
    game.types(KeyCode::KeyW, "w");
    assert_eq!(labels(&game), american);
    game.types(KeyCode::Minus, "ß");
    assert_eq!(labels(&game)[2], "ß");
}

#[test]
fn a_text_field_takes_an_input_method() {
    let scratch = Scratch::new();
    let mut game = at_title(&scratch.0);
    let is_on = |game: &mut Game| game.all::<&Window, ()>()[0].ime_enabled;
    ["New game", "Begin"].into_iter().for_each(|row| Keyboard.choose(&mut game, row, 0));
    game.press(KeyCode::Escape);
    Keyboard.choose(&mut game, "Save", 0);
    assert!(!is_on(&mut game));
    Keyboard.choose(&mut game, "New save", 0);
    let window = Entity::PLACEHOLDER;
    game.world().write_message(Ime::Preedit { window, value: "viet".into(), cursor: None });
    game.press(KeyCode::Enter);
    assert!(is_on(&mut game) && game.page().unwrap().intro.ends_with("|viet"));
    game.world().write_message(Ime::Commit { window, value: "Việt".into() });
    game.frames(2);
    Keyboard.confirm(&mut game);
    assert!(!is_on(&mut game) && farhaul_save::DataFolder::at(&scratch.0).saves()[0].ends_with("save-Việt.ron"));
}
