//! Reads the window's events in the order that they came, so that a slow frame cannot put a click in the wrong place.

use super::keys::{Modifiers, shortcut};
use super::{Act, Desk, Target};
use crate::editor::Editor;
use crate::panels::chooser::choices;
use crate::panels::widget::Widgets;
use crate::view::scenery::Scenery;
use bevy::input::keyboard::{Key, KeyboardInput};
use bevy::input::mouse::MouseScrollUnit;
use bevy::prelude::*;
use bevy::window::WindowEvent;
use farhaul_content::Action;
use farhaul_draw::{Screen, Tags};

/// Logical pixels of a trackpad's travel that count as one notch of a wheel.
const NOTCH: f32 = 50.0;

pub(crate) fn gather(
    mut events: MessageReader<WindowEvent>,
    mut desk: ResMut<Desk>,
    mut editor: ResMut<Editor>,
    mut widgets: Widgets,
    scenery: Res<Scenery>,
    screen: Res<Screen>,
    tags: Res<Tags>,
    actions: Res<ButtonInput<Action>>,
    mut modifiers: Local<Modifiers>,
) {
    let (desk, editor) = (&mut *desk, &mut *editor);
    desk.eye.follow(editor);
    let is_in_the_world =
        |desk: &Desk| !desk.is_playing && desk.question.is_none() && !tags.is_covered(desk.pointer.at);
    // What came before it opened was meant for the game.
    let is_new = desk.loaded.is_none();
    for event in events.read().filter(|_| !is_new) {
        let lens = desk.eye.lens(editor, &screen, &scenery);
        match event {
            WindowEvent::CursorMoved(moved) => {
                desk.pointer.at = (moved.position - screen.size / 2.0) * Vec2::new(1.0, -1.0)
            }
            WindowEvent::MouseButtonInput(click) if click.state.is_pressed() => {
                let act = widgets.under_the_mouse().filter(|_| click.button == MouseButton::Left);
                if desk.typing.is_some() && desk.question.is_none() {
                    desk.acts.push(Act::Enter);
                }
                match act {
                    Some(act) => desk.acts.push(act),
                    None if is_in_the_world(desk) => desk.press(click.button, editor, &lens),
                    None => {}
                }
            }
            WindowEvent::MouseButtonInput(_) | WindowEvent::KeyboardFocusLost(_) => {
                desk.drag(editor, &lens);
                desk.release(editor);
                if matches!(event, WindowEvent::KeyboardFocusLost(_)) {
                    *modifiers = default();
                }
            }
            WindowEvent::MouseWheel(wheel) => {
                let notches = Vec2::new(wheel.x, wheel.y)
                    / if wheel.unit == MouseScrollUnit::Line { 1.0 } else { NOTCH * screen.scale_factor() };
                if !widgets.scroll(notches.y) && is_in_the_world(desk) {
                    desk.eye.zoom(notches, desk.pointer.at, &lens);
                }
            }
            WindowEvent::KeyboardInput(key) => {
                modifiers.note(key);
                if key.state.is_pressed() && desk.typing.is_some() && !(modifiers.is_command() && is_saving(key)) {
                    type_key(desk, editor, key, *modifiers);
                } else if key.state.is_pressed() && desk.pointer.is_idle() {
                    desk.acts.extend(desk.typing.is_some().then_some(Act::Enter));
                    desk.acts.extend(shortcut(key, *modifiers, desk.is_playing, editor, &lens));
                }
            }
            _ => {}
        }
    }
    let lens = desk.eye.lens(editor, &screen, &scenery);
    desk.drag(editor, &lens);
    desk.pointer.is_in_the_world = is_in_the_world(desk) && screen.cursor.is_some();
    if actions.just_pressed(Action::Edit) && desk.typing.is_none() && desk.pointer.is_idle() {
        let under = lens.ground_under(desk.pointer.at).filter(|_| desk.pointer.is_in_the_world);
        desk.acts.push(if desk.is_playing { Act::Edit } else { Act::Play(under) });
    }
}

fn is_saving(key: &KeyboardInput) -> bool {
    super::keys::letter(key) == Some('s')
}

fn type_key(desk: &mut Desk, editor: &Editor, key: &KeyboardInput, modifiers: Modifiers) {
    let Some(typing) = &mut desk.typing else { return };
    let before = typing.text();
    match &key.logical_key {
        Key::Enter | Key::Tab => desk.acts.push(Act::Enter),
        Key::Escape => desk.acts.push(Act::Back),
        Key::ArrowUp => desk.answer = desk.answer.saturating_sub(1),
        Key::ArrowDown => {
            let count = desk.question.as_ref().map_or(0, |question| choices(question, &before, editor).len());
            desk.answer = (desk.answer + 1).min(count.saturating_sub(1));
        }
        _ if modifiers.is_command() => typing.is_selected |= super::keys::letter(key) == Some('a'),
        other => {
            typing.press(other);
            typing.write(key.text.as_deref().unwrap_or_default());
        }
    }
    if typing.text() != before {
        desk.answer = 0;
        if typing.target == Target::Filter {
            desk.filter = typing.text();
        }
    }
}
