//! The player's bindings, and who their keys are for. Only input and views read these, so they never change a step.

use bevy::prelude::*;
use farhaul_content::{Action, KeyName, Keys};
use std::collections::BTreeMap;
use std::path::PathBuf;

/// Something to play with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Device {
    /// With the mouse.
    Keyboard,
    /// Any of them.
    Gamepad,
}

/// The player's bindings.
#[derive(Resource, Debug)]
#[non_exhaustive]
pub struct Keymap {
    /// As chosen.
    pub keys: Keys,
    /// What was touched last, whose bindings the prompts show.
    pub device: Device,
    /// What keys have been seen to type, where that differs from a US keyboard.
    pub printed: BTreeMap<KeyName, String>,
    /// The labels that are words, such as "Space", with what they are in the player's language.
    pub translated: BTreeMap<String, String>,
}

impl Keymap {
    pub(crate) fn new(keys: Keys) -> Self {
        Self { keys, device: Device::Keyboard, printed: BTreeMap::new(), translated: BTreeMap::new() }
    }

    /// What is printed on each of an action's keys or buttons.
    pub fn labels(&self, action: Action, device: Device) -> Vec<&str> {
        self.english_labels(action, device).into_iter().map(|label| self.translate(label)).collect()
    }

    fn translate<'a>(&'a self, label: &'a str) -> &'a str {
        self.translated.get(label).map_or(label, String::as_str)
    }

    fn english_labels(&self, action: Action, device: Device) -> Vec<&str> {
        let (keys, buttons) = (self.keys.bindings.get(&action), self.keys.gamepad.get(&action));
        match device {
            Device::Gamepad => buttons.into_iter().flatten().map(|button| button.label()).collect(),
            Device::Keyboard => keys
                .into_iter()
                .flatten()
                .map(|key| self.printed.get(key).map_or(key.label(), String::as_str))
                .collect(),
        }
    }

    /// The first binding of each action on the device in use, as briefly as they can be written.
    pub fn label(&self, actions: &[Action]) -> String {
        let labels: Vec<&str> =
            actions.iter().filter_map(|&action| self.english_labels(action, self.device).first().copied()).collect();
        if labels.len() > 2 && labels.iter().all(|label| label.len() == 1) && self.device == Device::Keyboard {
            return labels.concat();
        }
        // Several ways of pushing one stick are written as the stick.
        let mut brief: Vec<&str> = Vec::new();
        for &label in &labels {
            let stick = label.split_once(' ').map(|(stick, _)| stick).filter(|_| self.device == Device::Gamepad);
            let shared = stick.filter(|stick| labels.iter().filter(|other| other.starts_with(stick)).count() > 1);
            brief.extend(Some(shared.unwrap_or(label)).filter(|word| !brief.contains(word)));
        }
        Vec::from_iter(brief.into_iter().map(|label| self.translate(label))).join(" ")
    }
}

/// Who the player's keys are for.
#[derive(Resource, Debug, Default)]
#[non_exhaustive]
pub struct Attention {
    /// A menu, shop, conversation or map has them, so the game does not.
    pub on_menu: bool,
    /// The editor has them, and keeps the game still by itself.
    pub on_editor: bool,
}

/// Asks for the editor to open on the mod in a folder. The message is there only in an app that has the editor.
#[derive(Message, Clone, Debug)]
pub struct EditMod(pub PathBuf);
