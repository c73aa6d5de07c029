//! Gamepads. All that are plugged in count as one.

use crate::Touched;
use bevy::ecs::entity::EntityHashSet;
use bevy::prelude::*;
use farhaul_content::PadButton;
use farhaul_core::{Catalog, Device, Keymap, Notice, Options, Tone};
use farhaul_math::inv_lerp;
use std::collections::BTreeSet;

/// How far a stick or trigger goes to count as pressed, and comes back to count as let go.
const PRESSED: f32 = 0.4;
const RELEASED: f32 = 0.3;

/// The system lists anything with an axis as a gamepad, and a pedal at rest reads as a stick held right over.
/// Names tell most apart. Any other device counts once one of its buttons has been pressed.
const NOT_PADS: [&str; 7] = ["wheel", "pedal", "rudder", "throttle", "shifter", "handbrake", "driving force"];
const PADS: [&str; 7] = ["pad", "controller", "xbox", "dualsense", "joy-con", "steam deck", "8bitdo"];

fn is_called(name: Option<&Name>, words: &[&str]) -> bool {
    let name = name.map(|name| name.to_lowercase()).unwrap_or_default();
    words.iter().any(|word| name.contains(word))
}

#[derive(Resource, Default)]
pub(crate) struct Pads {
    /// How far each of [`PadButton::ALL`] is pushed, 0 to 1.
    travel: Vec<f32>,
    pub held: BTreeSet<PadButton>,
    /// Since the last frame.
    pub pressed: BTreeSet<PadButton>,
    plugged_in: usize,
    /// The devices that have shown themselves to be gamepads.
    proven: EntityHashSet,
}

impl Pads {
    pub fn travel(&self, button: PadButton) -> f32 {
        self.travel.get(button as usize).copied().unwrap_or(0.0)
    }
}

/// The dead zone is round, and what is left of the travel is stretched so that small moves stay small.
fn alive(stick: Vec2, dead_zone: f32) -> Vec2 {
    stick.normalize_or_zero() * inv_lerp(dead_zone, 1.0, stick.length()).clamp(0.0, 1.0)
}

fn travel(pad: &Gamepad, button: PadButton, dead_zone: f32) -> f32 {
    let (left, right) = (alive(pad.left_stick(), dead_zone), alive(pad.right_stick(), dead_zone));
    // A button can go down and up again within one frame.
    let key = |button| pad.get(button).unwrap_or(0.0).max(f32::from(pad.pressed(button) || pad.just_pressed(button)));
    match button {
        PadButton::South => key(GamepadButton::South),
        PadButton::East => key(GamepadButton::East),
        PadButton::West => key(GamepadButton::West),
        PadButton::North => key(GamepadButton::North),
        PadButton::LeftBumper => key(GamepadButton::LeftTrigger),
        PadButton::RightBumper => key(GamepadButton::RightTrigger),
        PadButton::LeftTrigger => key(GamepadButton::LeftTrigger2),
        PadButton::RightTrigger => key(GamepadButton::RightTrigger2),
        PadButton::Select => key(GamepadButton::Select),
        PadButton::Start => key(GamepadButton::Start),
        PadButton::LeftThumb => key(GamepadButton::LeftThumb),
        PadButton::RightThumb => key(GamepadButton::RightThumb),
        PadButton::PadUp => key(GamepadButton::DPadUp),
        PadButton::PadDown => key(GamepadButton::DPadDown),
        PadButton::PadLeft => key(GamepadButton::DPadLeft),
        PadButton::PadRight => key(GamepadButton::DPadRight),
        PadButton::LeftStickUp => left.y,
        PadButton::LeftStickDown => -left.y,
        PadButton::LeftStickLeft => -left.x,
        PadButton::LeftStickRight => left.x,
        PadButton::RightStickUp => right.y,
        PadButton::RightStickDown => -right.y,
        PadButton::RightStickLeft => -right.x,
        PadButton::RightStickRight => right.x,
        _ => 0.0,
    }
}

pub(crate) fn read(
    devices: Query<(Entity, &Gamepad, Option<&Name>)>,
    windows: Query<&Window>,
    options: Res<Options>,
    catalog: Res<Catalog>,
    mut pads: ResMut<Pads>,
    mut keymap: ResMut<Keymap>,
    mut touches: MessageWriter<Touched>,
    mut notices: MessageWriter<Notice>,
) {
    let is_key = |button: &GamepadButton| !matches!(button, GamepadButton::LeftTrigger2 | GamepadButton::RightTrigger2);
    let is_pad = |(entity, pad, name): &(Entity, &Gamepad, Option<&Name>)| {
        pads.proven.contains(entity)
            || !is_called(*name, &NOT_PADS) && (is_called(*name, &PADS) || pad.get_just_pressed().any(is_key))
    };
    let gamepads: Vec<_> = devices.iter().filter(is_pad).collect();
    pads.proven = gamepads.iter().map(|(entity, ..)| *entity).collect();
    // Unlike keys, a gamepad's buttons reach every program.
    let is_attended = windows.is_empty() || windows.iter().any(|window| window.focused);
    let heeded = || gamepads.iter().filter(|_| is_attended).map(|(_, pad, _)| *pad);
    let furthest = |&button| heeded().map(|pad| travel(pad, button, options.dead_zone)).fold(0.0, f32::max);
    pads.travel = PadButton::ALL.iter().map(furthest).collect();
    let is_down =
        |button: &PadButton| pads.travel(*button) > if pads.held.contains(button) { RELEASED } else { PRESSED };
    let held: BTreeSet<_> = PadButton::ALL.iter().copied().filter(is_down).collect();
    (pads.pressed, pads.held) = (&held - &pads.held, held);
    touches.write_batch(pads.pressed.iter().copied().map(Touched::Button));

    let (count, before) = (gamepads.len(), pads.plugged_in);
    pads.plugged_in = count;
    if count != before {
        notices.write(Notice(
            Tone::Info,
            catalog.say(if count > before { "notice.pad_in" } else { "notice.pad_out" }, &[]),
        ));
    }
    let device = match () {
        _ if count == 0 => Device::Keyboard,
        _ if !pads.pressed.is_empty() => Device::Gamepad,
        _ => keymap.device,
    };
    if keymap.device != device {
        keymap.device = device;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stick_does_nothing_in_its_dead_zone_and_reaches_full_travel() {
        let pushed = [0.19, 0.6, 1.0].map(|push| alive(Vec2::X * push, 0.2).x);
        assert!(Vec3::from(pushed).abs_diff_eq(Vec3::new(0.0, 0.5, 1.0), 1e-6));
    }
}
