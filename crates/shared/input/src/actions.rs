//! From what is pressed to what is meant.

use crate::gamepad::Pads;
use crate::keyboard::KeyCodes;
use bevy::prelude::*;
use farhaul_content::Action;
use farhaul_core::{Actions, Attention, Clock, Controls, Keymap};

pub(crate) fn translate(
    keys: Res<ButtonInput<KeyCode>>,
    codes: Res<KeyCodes>,
    pads: Res<Pads>,
    keymap: Res<Keymap>,
    clock: Res<Clock>,
    attention: Res<Attention>,
    mut actions: ResMut<ButtonInput<Action>>,
    mut controls: ResMut<Controls>,
    mut played: Local<Actions>,
) {
    let in_play = !clock.paused && !attention.on_menu;
    let buttons = |action| keymap.keys.gamepad.get(&action).into_iter().flatten().copied();
    actions.clear();
    for &(action, _) in Action::NAMED {
        let bound =
            || keymap.keys.bindings.get(&action).into_iter().flatten().filter_map(|key| codes.get(key).copied());
        // A key can go down and up again within one frame, so presses are read apart from holds.
        let pressed = keys.any_just_pressed(bound()) || buttons(action).any(|button| pads.pressed.contains(&button));
        let held = keys.any_pressed(bound()) || buttons(action).any(|button| pads.held.contains(&button));
        if pressed {
            actions.press(action);
        }
        if !held {
            actions.release(action);
        }
        // Keys that are pressed in a menu belong to it until they are let go.
        let playing = held && in_play && (pressed || played.has(action));
        played.set(action, playing);
        if pressed && in_play {
            controls.tap(action);
        }
    }
    controls.hold(*played);

    let travel = |action| buttons(action).map(|button| pads.travel(button)).fold(0.0, f32::max) * f32::from(in_play);
    let axis = |less, more| travel(more) - travel(less);
    controls.lean(
        axis(Action::TurnLeft, Action::TurnRight),
        Vec2::new(axis(Action::Left, Action::Right), axis(Action::Down, Action::Up)),
    );
}
