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

/// What a French keyboard has printed where it differs from a US one. The first few tell the two apart.
const AZERTY: [(KeyCode, char); 15] = [
    (KeyCode::KeyW, 'Z'),
    (KeyCode::KeyA, 'Q'),
    (KeyCode::KeyQ, 'A'),
    (KeyCode::KeyZ, 'W'),
    (KeyCode::Semicolon, 'M'),
    (KeyCode::KeyM, ','),
    (KeyCode::Comma, ';'),
    (KeyCode::Period, ':'),
    (KeyCode::Slash, '!'),
    (KeyCode::Quote, 'ù'),
    (KeyCode::Backslash, '*'),
    (KeyCode::BracketLeft, '^'),
    (KeyCode::BracketRight, '$'),
    (KeyCode::Minus, ')'),
    (KeyCode::Backquote, '²'),
];
const TELLING_KEYS: usize = 5;
const SHIFTS: [KeyCode; 4] = [KeyCode::ShiftLeft, KeyCode::ShiftRight, KeyCode::AltLeft, KeyCode::AltRight];
/// The last of the Latin letters. Keyboards for other scripts have the Latin ones printed too, where a US one does.
const LAST_LATIN: char = '\u{24f}';

impl KeyCodes {
    fn name_of(&self, code: KeyCode) -> Option<&KeyName> {
        self.iter().find(|(_, known)| **known == code).map(|(name, _)| name)
    }
}

/// What is printed on a key, if this press of it shows that.
fn printed_on(key: &KeyName, event: &KeyboardInput, is_shifted: bool) -> Option<char> {
    let typed = match &event.logical_key {
        Key::Character(typed) => typed.parse().ok(),
        Key::Dead(accent) => *accent,
        _ => None,
    }?;
    // Every layout has its digits printed on the top row, whatever those keys type.
    let is_numbered = ["Digit", "Numpad"].iter().any(|row| key.code().starts_with(row));
    let is_plain = !is_shifted && !is_numbered && typed <= LAST_LATIN && !typed.is_control() && !typed.is_whitespace();
    (typed.is_ascii_alphabetic() || is_plain).then(|| typed.to_ascii_uppercase())
}

/// No platform says what is printed on a key until it is pressed, so prompts learn it then.
pub(crate) fn notice(
    mut events: MessageReader<KeyboardInput>,
    codes: Res<KeyCodes>,
    keys: Res<ButtonInput<KeyCode>>,
    mouse: Res<ButtonInput<MouseButton>>,
    mut keymap: ResMut<Keymap>,
    mut touches: MessageWriter<Touched>,
    mut is_azerty: Local<bool>,
) {
    let mut is_used = mouse.get_just_pressed().len() > 0;
    let is_shifted = keys.any_pressed(SHIFTS) || keys.any_just_pressed(SHIFTS) || keys.any_just_released(SHIFTS);
    for event in events.read().filter(|event| event.state.is_pressed() && !event.repeat) {
        is_used = true;
        let Some(key) = codes.name_of(event.key_code) else { continue };
        touches.write(Touched::Key(key.clone()));
        let Some(printed) = printed_on(key, event, is_shifted) else { continue };
        // A prompt for a key must be right before that key is first pressed, or the player never finds it.
        let telling = AZERTY[..TELLING_KEYS].iter().find(|(code, _)| *code == event.key_code);
        if telling.is_some_and(|(_, french)| (*french == printed) != *is_azerty) {
            *is_azerty ^= true;
            let french = AZERTY.iter().filter_map(|&(code, sign)| Some((codes.name_of(code)?.clone(), sign.into())));
            keymap.printed = french.filter(|_| *is_azerty).collect();
        }
        if keymap.printed.get(key).map_or(key.label(), String::as_str) != printed.to_string() {
            keymap.printed.insert(key.clone(), printed.into());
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
