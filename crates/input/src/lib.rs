//! Turns the keyboard into actions, by the bindings in config/keys.ron.
//!
//! It writes [`Controls`] for the simulation, and Bevy's `ButtonInput<Action>` for views, which act
//! once a frame rather than once a step.
//!
//! ```no_run
//! use bevy::prelude::*;
//! use farhaul_core::CorePlugin;
//! use farhaul_input::KeyboardPlugin;
//!
//! App::new().add_plugins((DefaultPlugins, CorePlugin::base_game("start")?, KeyboardPlugin)).run();
//! # Ok::<(), BevyError>(())
//! ```

use bevy::input::InputSystems;
use bevy::prelude::*;
use bevy::reflect::enums::{DynamicEnum, DynamicVariant};
use farhaul_content::{Action, KeyName};
use farhaul_core::{Actions, Catalog, Clock, Controls};

/// Reads the keyboard each frame, before the frame's steps.
pub struct KeyboardPlugin;

impl Plugin for KeyboardPlugin {
    fn build(&self, app: &mut App) {
        app.init_resource::<Bindings>()
            .init_resource::<ButtonInput<Action>>()
            .add_systems(PreUpdate, read_keys.after(InputSystems));
    }
}

#[derive(Resource)]
struct Bindings(Vec<(Action, KeyCode)>);

impl FromWorld for Bindings {
    fn from_world(world: &mut World) -> Self {
        let bindings = &world.resource::<Catalog>().keys.bindings;
        let pairs = bindings.iter().flat_map(|(&action, keys)| keys.iter().map(move |key| (action, key)));
        Self(pairs.filter_map(|(action, key)| Some((action, key_code(key)?))).collect())
    }
}

fn key_code(key: &KeyName) -> Option<KeyCode> {
    KeyCode::from_reflect(&DynamicEnum::new(key.code(), DynamicVariant::Unit))
}

fn read_keys(
    keys: Res<ButtonInput<KeyCode>>,
    bindings: Res<Bindings>,
    clock: Res<Clock>,
    mut actions: ResMut<ButtonInput<Action>>,
    mut controls: ResMut<Controls>,
    mut played: Local<Actions>,
) {
    let bound = |test: fn(&ButtonInput<KeyCode>, KeyCode) -> bool| -> Actions {
        bindings.0.iter().filter(|(_, key)| test(&keys, *key)).map(|(action, _)| *action).collect()
    };
    // A key can go down and up again within one frame, so presses are read apart from holds.
    let (held, pressed) = (bound(ButtonInput::pressed), bound(ButtonInput::just_pressed));
    actions.clear();
    for &(action, _) in Action::NAMED {
        if pressed.has(action) {
            actions.press(action);
        }
        if !held.has(action) {
            actions.release(action);
        }
        // Keys that are pressed during a pause belong to whatever paused the game, until they are let go.
        let fresh = pressed.has(action) && !clock.paused;
        let playing = held.has(action) && (fresh || played.has(action));
        played.set(action, playing);
        if fresh {
            controls.tap(action);
        }
    }
    controls.hold(*played);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_key_name_is_a_key() {
        assert_eq!(key_code(&"W".to_owned().try_into().unwrap()), Some(KeyCode::KeyW));
        assert_eq!(KeyName::all().find(|key| key_code(key).is_none()), None);
    }
}
