//! Rebinding keys and buttons.

use crate::dialogs::ask;
use crate::stack::{Next, Screen, show};
use bevy::ecs::message::MessageCursor;
use bevy::prelude::*;
use farhaul_content::{Action, Content, Keys};
use farhaul_core::{Device, Keymap};
use farhaul_draw::{Frame, Ink, Line, Page, Row};
use farhaul_input::Touched;
use std::collections::BTreeMap;

/// Any key may be the one that is wanted, so waiting is the way to cancel.
const SECONDS_TO_PRESS: f32 = 5.0;
/// Seconds. A stall must not use up the time to press.
const LONGEST_FRAME: f32 = 0.25;
/// A row's buttons, after the one that changes its binding.
const ADD: usize = 1;
const CLEAR: usize = 2;

fn name(action: Action, content: &Content) -> String {
    content.say(&format!("action.{}", action.name()), &[])
}

/// Only one device's bindings.
fn of_device(keys: &Keys, device: Device) -> Keys {
    let mut keys = keys.clone();
    if device == Device::Gamepad {
        keys.bindings.clear()
    } else {
        keys.gamepad.clear()
    }
    keys
}

/// A row for each action, and then one to reset them all.
pub(crate) fn rows(device: Device, keymap: &Keymap, content: &Content) -> Vec<Row> {
    let keys = of_device(&keymap.keys, device);
    let row = |&(action, _): &(Action, &str)| {
        let clashes: Vec<String> = keys.clashes(action).into_iter().map(|other| name(other, content)).collect();
        let warning = (!clashes.is_empty()).then(|| content.say("menu.clash", &[("actions", &clashes.join(", "))]));
        let bound = keymap.labels(action, device).join(",  ");
        let (bound, ink) = if warning.is_some() { (format!("⚠ {bound}"), Ink::Danger) } else { (bound, Ink::Text) };
        Row::new(name(action, content))
            .cell(bound, ink)
            .details([Line::Heading(name(action, content))])
            .details(warning.map(|warning| Line::Text(warning, Ink::Danger)))
            .button(content.text("menu.change"), true)
            .button(content.text("menu.add"), true)
            .button(content.text("menu.clear"), !action.works_menus() && action != Action::Pause)
    };
    let reset = Row::new(content.text("menu.reset_all")).button(content.text("menu.reset"), true);
    Action::NAMED.iter().map(row).chain([reset]).collect()
}

pub(crate) fn choose(device: Device, row: usize, button: usize, world: &mut World, content: &Content) -> Next {
    let Some(&(action, _)) = Action::NAMED.get(row) else {
        let question =
            Page::question(content.text("menu.reset_all"), content.text("menu.ask_reset"), "menu.reset", content);
        return ask(question, move |world, content| {
            let keys = &mut world.resource_mut::<Keymap>().into_inner().keys;
            match device {
                Device::Gamepad => keys.gamepad.clone_from(&content.keys.gamepad),
                _ => keys.bindings.clone_from(&content.keys.bindings),
            }
            Next::Stay
        });
    };
    if button == CLEAR {
        let keys = &mut world.resource_mut::<Keymap>().into_inner().keys;
        match device {
            Device::Gamepad => _ = keys.gamepad.insert(action, Vec::new()),
            _ => _ = keys.bindings.insert(action, Vec::new()),
        }
        return Next::Stay;
    }
    let heard = world.resource::<Messages<Touched>>().get_cursor_current();
    Next::open(Listening { action, device, adds: button == ADD, heard, seconds: SECONDS_TO_PRESS })
}

struct Listening {
    action: Action,
    device: Device,
    adds: bool,
    heard: MessageCursor<Touched>,
    seconds: f32,
}

impl Screen for Listening {
    fn run(&mut self, world: &mut World, content: &Content) -> Next {
        let key = if self.device == Device::Gamepad { "menu.press_button" } else { "menu.press_key" };
        let words = content.say(key, &[("n", &self.seconds.ceil())]);
        let mut page = Page::new("listening", Frame::Dialog, name(self.action, content)).saying(words);
        page.is_deaf = true;
        show(world, page);
        self.seconds -= world.resource::<Time<Real>>().delta_secs().min(LONGEST_FRAME);
        let is_wanted = |touch: &&Touched| matches!(touch, Touched::Button(_)) == (self.device == Device::Gamepad);
        match self.heard.read(world.resource()).find(is_wanted).cloned() {
            Some(Touched::Key(key)) => {
                bind(&mut world.resource_mut::<Keymap>().keys.bindings, self.action, key, self.adds)
            }
            Some(Touched::Button(button)) => {
                bind(&mut world.resource_mut::<Keymap>().keys.gamepad, self.action, button, self.adds)
            }
            _ if self.seconds > 0.0 => return Next::Stay,
            _ => {}
        }
        Next::back()
    }
}

/// Other clashes are only shown. Two that work the menus swap instead, so that the menus can always be worked.
fn bind<B: Clone + PartialEq>(bound: &mut BTreeMap<Action, Vec<B>>, action: Action, binding: B, adds: bool) {
    let mut before = bound.remove(&action).unwrap_or_default();
    before.retain(|other| *other != binding);
    for (_, others) in bound.iter_mut().filter(|(other, _)| action.works_menus() && other.works_menus()) {
        others.retain(|other| *other != binding);
        if others.is_empty() {
            others.extend(before.pop());
        }
    }
    before.retain(|_| adds);
    before.push(binding);
    bound.insert(action, before);
}

#[cfg(test)]
mod tests {
    use super::*;
    use farhaul_content::PadButton;

    #[test]
    fn no_rebinding_leaves_the_menus_unworkable() {
        let (content, rand) = (Content::load(&[]).unwrap(), &mut farhaul_math::Rand::chacha(1));
        let mut keys = of_device(&content.keys, Device::Gamepad);
        for _ in 0..2000 {
            let (action, button) = (rand.choice(Action::NAMED).unwrap().0, *rand.choice(PadButton::ALL).unwrap());
            bind(&mut keys.gamepad, action, button, rand.chance(0.3));
            assert!(keys.gamepad[&action].contains(&button));
            for &(action, _) in Action::NAMED.iter().filter(|(action, _)| action.works_menus()) {
                assert!(
                    !keys.gamepad[&action].is_empty() && !keys.clashes(action).iter().any(|other| other.works_menus())
                );
            }
        }
        assert!(Action::NAMED.iter().all(|(action, _)| !name(*action, &content).starts_with("action.")));
    }
}
