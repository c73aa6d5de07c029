//! Keys, by position.

use crate::Touched;
use bevy::input::keyboard::{Key, KeyboardInput};
use bevy::prelude::*;
use bevy::reflect::enums::{DynamicEnum, DynamicVariant};
use farhaul_content::KeyName;
use farhaul_core::{Device, Keymap};
use std::collections::BTreeMap;

#[derive(Resource, Deref)]
pub(crate) struct KeyCodes(BTreeMap<KeyName, KeyCode>);

impl Default for KeyCodes {
    fn default() -> Self {
        let code = |key: &KeyName| KeyCode::from_reflect(&DynamicEnum::new(key.code(), DynamicVariant::Unit));
        Self(KeyName::all().filter_map(|key| code(&key).map(|code| (key, code))).collect())
    }
}

/// No platform says what is printed on a key until it is pressed, so prompts learn it then.
pub(crate) fn notice(
    mut events: MessageReader<KeyboardInput>,
    (codes, mouse): (Res<KeyCodes>, Res<ButtonInput<MouseButton>>),
    mut keymap: ResMut<Keymap>,
    mut touches: MessageWriter<Touched>,
) {
    let mut is_used = mouse.get_just_pressed().len() > 0;
    for event in events.read().filter(|event| event.state.is_pressed() && !event.repeat) {
        is_used = true;
        let Some((key, _)) = codes.iter().find(|(_, code)| **code == event.key_code) else { continue };
        touches.write(Touched::Key(key.clone()));
        // Keyboards for other scripts have the Latin letters printed too, where a US one does.
        if let Key::Character(typed) = &event.logical_key
            && typed.chars().all(|letter| letter.is_ascii_alphabetic())
            && !keymap.printed.get(key).map_or(key.label(), String::as_str).eq_ignore_ascii_case(typed)
        {
            keymap.printed.insert(key.clone(), typed.to_uppercase());
        }
    }
    if is_used && keymap.device != Device::Keyboard {
        keymap.device = Device::Keyboard;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_key_name_is_a_key() {
        let codes = KeyCodes::default();
        assert_eq!(codes.get(&"W".to_owned().try_into().unwrap()), Some(&KeyCode::KeyW));
        assert_eq!(codes.len(), KeyName::all().count());
    }
}
