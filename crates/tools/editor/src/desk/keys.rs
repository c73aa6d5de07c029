//! The editor's own keys. They go by what is printed on them, as other editors' do.

use super::Act;
use crate::command::Command;
use crate::editor::Editor;
use crate::panels::chooser::Question;
use crate::view::camera::Lens;
use bevy::input::keyboard::{Key, KeyboardInput};
use bevy::prelude::*;

/// Turns for a press, and what a press multiplies a size by.
pub(crate) const TURN: f32 = 1.0 / 24.0;
pub(crate) const GROWTH: f32 = 1.15;

#[derive(Clone, Copy, Default)]
pub(crate) struct Modifiers {
    control: bool,
    shift: bool,
    alt: bool,
}

impl Modifiers {
    pub(super) fn note(&mut self, key: &KeyboardInput) {
        let held = match key.logical_key {
            Key::Control | Key::Super => &mut self.control,
            Key::Shift => &mut self.shift,
            Key::Alt | Key::AltGraph => &mut self.alt,
            _ => return,
        };
        *held = key.state.is_pressed();
    }

    /// Windows reports AltGr as Ctrl with Alt, and that types a letter.
    pub(super) fn is_command(self) -> bool {
        self.control && !self.alt
    }
}

/// A keyboard for another script has Latin letters printed on it too, where a US one does.
pub(super) fn letter(key: &KeyboardInput) -> Option<char> {
    let Key::Character(typed) = &key.logical_key else { return None };
    let by_position = || format!("{:?}", key.key_code).strip_prefix("Key")?.chars().next();
    typed.chars().next().filter(char::is_ascii).or_else(by_position).map(|letter| letter.to_ascii_lowercase())
}

/// How far a press turns the chosen thing. A rectangle goes by quarters, and so stays one.
pub(crate) fn turn_of(editor: &Editor) -> f32 {
    let shape = editor.chosen_handle().and_then(|handle| editor.tree.at(&handle.path.field("shape")));
    if shape.is_some_and(|shape| shape.word == "Rect") { 0.25 } else { TURN }
}

pub(super) fn shortcut(
    key: &KeyboardInput,
    modifiers: Modifiers,
    is_playing: bool,
    editor: &Editor,
    lens: &Lens,
) -> Option<Act> {
    let nudge = |along: Vec2| {
        let steps = lens.axis_along(along) * if modifiers.shift { 5.0 } else { 1.0 };
        Some(Command::Move(editor.board.nudged(editor.chosen_handle()?.at, steps)).into())
    };
    let command = match (&key.logical_key, letter(key), modifiers.is_command()) {
        (Key::F6, ..) if !key.repeat => return Some(Act::Story),
        _ if is_playing || !editor.recoverable.is_empty() => return None,
        (Key::Escape, ..) => return Some(Act::Back),
        (Key::ArrowLeft, ..) => return nudge(Vec2::NEG_X),
        (Key::ArrowRight, ..) => return nudge(Vec2::X),
        (Key::ArrowUp, ..) => return nudge(Vec2::Y),
        (Key::ArrowDown, ..) => return nudge(Vec2::NEG_Y),
        (_, Some('o'), true) => return Some(Act::Ask(Question::Open, String::new())),
        (_, Some('n'), true) => return Some(Act::Ask(Question::NewKind, String::new())),
        (_, Some('f'), false) => return Some(Act::Frame),
        (Key::Delete | Key::Backspace, ..) if !key.repeat => Command::Delete,
        (_, Some('s'), true) => Command::Save,
        (_, Some('d'), true) => Command::Copy,
        (_, Some('y'), true) => Command::Redo,
        (_, Some('z'), true) if modifiers.shift => Command::Redo,
        (_, Some('z'), true) => Command::Undo,
        (_, Some('r'), false) => Command::Turn(if modifiers.shift { -turn_of(editor) } else { turn_of(editor) }),
        (_, Some('+' | '='), false) => Command::Size(GROWTH),
        (_, Some('-'), false) => Command::Size(1.0 / GROWTH),
        (_, Some('g'), false) => Command::Snap(!editor.snaps),
        _ => return None,
    };
    Some(command.into())
}
