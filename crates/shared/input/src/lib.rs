//! Turns keys and gamepads into actions, by the player's `Keymap`.
//!
//! | | |
//! |---|---|
//! | Reads | Bevy's keyboard and gamepads, `Keymap`, `Options`, `Attention` |
//! | Writes | `Controls` for the simulation; `ButtonInput<Action>` for views, which act once a frame; the `Keymap`'s device |
//! | Sends | [`Touched`], `Notice` |
//!
//! ```no_run
//! use bevy::prelude::*;
//! use farhaul_core::CorePlugin;
//! use farhaul_input::ControlsPlugin;
//!
//! App::new().add_plugins((DefaultPlugins, CorePlugin::base_game("start")?, ControlsPlugin)).run();
//! # Ok::<(), BevyError>(())
//! ```

mod actions;
mod gamepad;
mod keyboard;
mod touch;

pub use touch::Touched;

use bevy::input::InputSystems;
use bevy::prelude::*;
use farhaul_content::Action;

/// Reads every device each frame, before the frame's steps.
#[derive(Default)]
pub struct ControlsPlugin;

impl Plugin for ControlsPlugin {
    fn build(&self, app: &mut App) {
        let read = (keyboard::notice, gamepad::read, actions::translate).chain();
        app.init_resource::<keyboard::KeyCodes>()
            .init_resource::<gamepad::Pads>()
            .init_resource::<ButtonInput<Action>>()
            .add_message::<Touched>()
            .add_systems(PreUpdate, read.after(InputSystems));
    }
}
