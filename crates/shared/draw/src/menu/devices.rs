//! Reads the keys, the pad, the mouse and the input method for the menus.

use super::Menu;
use super::gestures::Gestures;
use super::parts::Target;
use bevy::input::keyboard::KeyboardInput;
use bevy::prelude::*;
use bevy::window::{CursorMoved, Ime, PrimaryWindow};
use farhaul_content::Action;

/// Seconds before a held direction repeats, and between repeats.
const REPEAT_DELAY: f32 = 0.4;
const REPEAT_GAP: f32 = 0.08;

pub(super) fn gather(
    actions: Res<ButtonInput<Action>>,
    mouse: Res<ButtonInput<MouseButton>>,
    time: Res<Time<Real>>,
    mut keys: MessageReader<KeyboardInput>,
    mut moves: MessageReader<CursorMoved>,
    mut input_method: MessageReader<Ime>,
    targets: Query<(&Target, &Interaction)>,
    mut menu: ResMut<Menu>,
    mut until_repeat: Local<f32>,
) {
    use Action::{Back, Confirm, MenuDown, MenuLeft, MenuRight, MenuUp, NextTab};
    let direction = |is_on: &dyn Fn(Action) -> bool| {
        IVec2::new(
            i32::from(is_on(MenuRight)) - i32::from(is_on(MenuLeft)),
            i32::from(is_on(MenuDown)) - i32::from(is_on(MenuUp)),
        )
    };
    let (fresh, held) =
        (direction(&|action| actions.just_pressed(action)), direction(&|action| actions.pressed(action)));
    *until_repeat -= time.delta_secs();
    let step = if fresh != IVec2::ZERO || held == IVec2::ZERO || !menu.was_taken {
        *until_repeat = REPEAT_DELAY;
        fresh
    } else if *until_repeat <= 0.0 {
        *until_repeat = REPEAT_GAP;
        held
    } else {
        IVec2::ZERO
    };

    let presses = keys.read().filter(|event| event.state.is_pressed());
    let texts = presses
        .map(|event| if event.key_code == KeyCode::Backspace { "\u{8}" } else { event.text.as_deref().unwrap_or("") });
    let mut typed: String =
        texts.flat_map(str::chars).filter(|&letter| letter == '\u{8}' || !letter.is_control()).collect();
    let mut composing = std::mem::take(&mut menu.gestures.composing);
    // The keys that finish or cancel a composition are the input method's.
    let was_composing = !composing.is_empty();
    for event in input_method.read() {
        match event {
            Ime::Preedit { value, .. } => composing.clone_from(value),
            Ime::Commit { value, .. } => {
                typed.extend(value.chars().filter(|letter| !letter.is_control()));
                composing.clear();
            }
            Ime::Enabled { .. } | Ime::Disabled { .. } => composing.clear(),
        }
    }
    let is_typing =
        was_composing || !composing.is_empty() || !typed.is_empty() || menu.gestures.is_typing && held != IVec2::ZERO;

    let under_mouse =
        targets.iter().find(|(_, interaction)| **interaction != Interaction::None).map(|(target, _)| *target);
    menu.gestures = Gestures {
        step,
        confirm: actions.just_pressed(Confirm),
        back: actions.just_pressed(Back) || mouse.just_pressed(MouseButton::Right),
        next_tab: actions.just_pressed(NextTab),
        typed,
        composing,
        is_typing,
        hovered: under_mouse.filter(|_| moves.read().count() > 0),
        clicked: under_mouse.filter(|_| mouse.just_pressed(MouseButton::Left)),
    };
}

/// An input method would swallow the keys that fly the ship, so it is on only for a page that takes typing.
pub(super) fn offer_input_method(menu: Res<Menu>, mut window: Single<&mut Window, With<PrimaryWindow>>) {
    let is_wanted = menu.shown.as_ref().is_some_and(|page| page.takes_typing);
    if window.ime_enabled != is_wanted {
        (window.ime_enabled, window.ime_position) = (is_wanted, window.size() / 2.0);
    }
}
