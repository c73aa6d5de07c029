//! Which keys and buttons do what.

use crate::Action;
use farhaul_loader::{Check, record, suggest};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

record! {
    /// config/keys.ron.
    Keys {
        /// The version of this file's format.
        format: u32 [1, 1] = 1,
        /// The keys for each action. The first is the one shown on screen.
        bindings: BTreeMap<Action, Vec<KeyName>> = BTreeMap::new(),
        /// The same for a gamepad. A stick or a trigger steers and walks by as much as it is pushed.
        gamepad: BTreeMap<Action, Vec<PadButton>> = BTreeMap::new(),
    }
}

/// A key by its position, with its name on a US keyboard, such as `"W"`, `"Space"` or `"ShiftLeft"`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, Serialize)]
#[serde(try_from = "String", into = "String")]
pub struct KeyName(String);

const NAMED_KEYS: &str = "ArrowUp ArrowDown ArrowLeft ArrowRight Space Enter Escape Tab Backspace ShiftLeft \
    ShiftRight ControlLeft ControlRight AltLeft AltRight Minus Equal Comma Period Slash Semicolon Quote Backquote \
    Backslash BracketLeft BracketRight Insert Delete Home End PageUp PageDown NumpadAdd NumpadSubtract NumpadEnter \
    Numpad0 Numpad1 Numpad2 Numpad3 Numpad4 Numpad5 Numpad6 Numpad7 Numpad8 Numpad9 CapsLock IntlBackslash \
    F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12";

impl KeyName {
    /// Every key that can be bound.
    pub fn all() -> impl Iterator<Item = Self> {
        ('A'..='Z').chain('0'..='9').map(String::from).chain(NAMED_KEYS.split(' ').map(String::from)).map(Self)
    }

    /// The name of the key in the W3C's list of key codes, which Bevy's `KeyCode` follows.
    pub fn code(&self) -> String {
        match self.0.as_bytes() {
            [b'A'..=b'Z'] => format!("Key{}", self.0),
            [b'0'..=b'9'] => format!("Digit{}", self.0),
            _ => self.0.clone(),
        }
    }

    /// What is printed on the key.
    pub fn label(&self) -> &str {
        match self.0.as_str() {
            "ArrowUp" => "↑",
            "ArrowDown" => "↓",
            "ArrowLeft" => "←",
            "ArrowRight" => "→",
            "Escape" => "Esc",
            "Minus" => "−",
            "Equal" => "+",
            "BracketLeft" => "[",
            "BracketRight" => "]",
            "NumpadAdd" => "Num +",
            "NumpadSubtract" => "Num −",
            "ShiftRight" => "Right Shift",
            "ControlLeft" => "Ctrl",
            "ControlRight" => "Right Ctrl",
            "AltRight" => "Right Alt",
            name => name.trim_end_matches("Left"),
        }
    }
}

impl TryFrom<String> for KeyName {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        if Self::all().any(|key| key.0 == name) {
            Ok(Self(name))
        } else {
            let advice = suggest(&name, NAMED_KEYS.split(' ')).unwrap_or_default();
            Err(format!("there is no key `{name}`; use a capital letter or a digit, or {advice}"))
        }
    }
}

impl From<KeyName> for String {
    fn from(key: KeyName) -> Self {
        key.0
    }
}

impl Check for KeyName {}

macro_rules! pad_buttons {
    ($($(#[$doc:meta])* $button:ident = $label:literal,)*) => {
        /// A gamepad's button or trigger, or one way that a stick can be pushed.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, Serialize)]
        #[non_exhaustive]
        pub enum PadButton {
            $($(#[$doc])* $button,)*
        }

        impl PadButton {
            /// Every one.
            pub const ALL: &[Self] = &[$(Self::$button,)*];

            /// What is printed on it, on the commonest pads.
            pub fn label(self) -> &'static str {
                match self {
                    $(Self::$button => $label,)*
                }
            }
        }
    };
}

pad_buttons! {
    /// The lower face button.
    South = "A",
    /// The right one.
    East = "B",
    /// The left one.
    West = "X",
    /// The upper one.
    North = "Y",
    /// The left shoulder.
    LeftBumper = "LB",
    /// The right shoulder.
    RightBumper = "RB",
    /// The left trigger.
    LeftTrigger = "LT",
    /// The right trigger.
    RightTrigger = "RT",
    /// The left of the middle pair.
    Select = "View",
    /// The right of them.
    Start = "Menu",
    /// The left stick, pressed in.
    LeftThumb = "L3",
    /// The right stick, pressed in.
    RightThumb = "R3",
    /// The cross, up.
    PadUp = "Pad ↑",
    /// The cross, down.
    PadDown = "Pad ↓",
    /// The cross, left.
    PadLeft = "Pad ←",
    /// The cross, right.
    PadRight = "Pad →",
    /// The left stick, up.
    LeftStickUp = "LS ↑",
    /// The left stick, down.
    LeftStickDown = "LS ↓",
    /// The left stick, left.
    LeftStickLeft = "LS ←",
    /// The left stick, right.
    LeftStickRight = "LS →",
    /// The right stick, up.
    RightStickUp = "RS ↑",
    /// The right stick, down.
    RightStickDown = "RS ↓",
    /// The right stick, left.
    RightStickLeft = "RS ←",
    /// The right stick, right.
    RightStickRight = "RS →",
}

impl Check for PadButton {}

impl Keys {
    /// The actions that are listened for at the same time as this one, and share a key or button with it.
    pub fn clashes(&self, action: Action) -> Vec<Action> {
        fn share<B: PartialEq>(bound: &BTreeMap<Action, Vec<B>>, a: Action, b: Action) -> bool {
            bound.get(&a).zip(bound.get(&b)).is_some_and(|(a, b)| a.iter().any(|binding| b.contains(binding)))
        }
        let others = Action::NAMED.iter().map(|(other, _)| *other).filter(|&other| action.clashes_with(other));
        others.filter(|&other| share(&self.bindings, action, other) || share(&self.gamepad, action, other)).collect()
    }
}
