//! The settings. Each is applied as it is changed.

use crate::stack::{Next, Screen, show};
use crate::{bindings, language};
use bevy::prelude::*;
use farhaul_content::{Content, Graphics, Pacing, Settings as Values};
use farhaul_core::{Device, Options};
use farhaul_draw::{Frame, Ink, Line, Page, Response, Row, Screen as Display};

const TABS: [&str; 5] = ["menu.display", "menu.comfort", "menu.sound", "menu.keyboard", "menu.gamepad"];
/// In the screen's own pixels.
const WINDOWS: [(f32, f32); 7] = [
    (800.0, 600.0),
    (1280.0, 720.0),
    (1600.0, 900.0),
    (1920.0, 1080.0),
    (2560.0, 1080.0),
    (2560.0, 1440.0),
    (3840.0, 2160.0),
];
/// The least that `window` may be.
const SMALLEST_WINDOW: f32 = 240.0;
const FRAME_LIMITS: [Option<u32>; 6] = [None, Some(30), Some(60), Some(120), Some(144), Some(240)];
const UI_SCALES: [Option<f32>; 8] =
    [None, Some(0.75), Some(1.0), Some(1.25), Some(1.5), Some(2.0), Some(2.5), Some(3.0)];
/// Notches of a slider from 0 to 1.
const SLIDER_STEPS: f32 = 20.0;

#[derive(Default)]
pub(crate) struct Settings {
    tab: usize,
}

/// One setting. Its name in text/ is `setting.` and its field's, and its explanation has `_about` after that.
struct Knob {
    field: &'static str,
    text: fn(&Values, &Content) -> String,
    turn: fn(&mut Values, &Response),
}

pub(crate) fn switch(is_on: bool, content: &Content) -> String {
    content.say(if is_on { "menu.on" } else { "menu.off" }, &[])
}

fn notch(response: &Response) -> isize {
    if let Response::Adjusted(_, notch) = response { *notch } else { 1 }
}

/// The next index round a ring of choices.
pub(crate) fn turned(index: usize, count: usize, response: &Response) -> usize {
    (index + count).saturating_add_signed(notch(response)) % count
}

fn cycle<T: Copy + PartialEq>(value: &mut T, choices: &[T], response: &Response) {
    *value = choices
        [choices.iter().position(|choice| choice == value).map_or(0, |now| turned(now, choices.len(), response))];
}

fn percentage(share: f32) -> String {
    format!("{:.0}%", share * 100.0)
}

macro_rules! toggle {
    ($field:ident) => {
        Knob {
            field: stringify!($field),
            text: |it, content| switch(it.$field, content),
            turn: |it, _| it.$field ^= true,
        }
    };
}

/// A share that moves by notches, within a range.
macro_rules! slider {
    ($field:ident, $least:literal, $most:literal) => {
        Knob {
            field: stringify!($field),
            text: |it, _| percentage(it.$field),
            turn: |it, by| {
                it.$field =
                    (((it.$field * SLIDER_STEPS).round() + notch(by) as f32) / SLIDER_STEPS).clamp($least, $most)
            },
        }
    };
}

const DISPLAY: &[Knob] = &[
    toggle!(fullscreen),
    Knob {
        field: "window",
        text: |it, _| format!("{} × {}", it.window.x, it.window.y),
        turn: |it, by| cycle(&mut it.window, &WINDOWS.map(Vec2::from), by),
    },
    toggle!(vsync),
    Knob {
        field: "frame_limit",
        text: |it, content| it.frame_limit.map_or_else(|| switch(false, content), |limit| limit.to_string()),
        turn: |it, by| cycle(&mut it.frame_limit, &FRAME_LIMITS, by),
    },
    Knob {
        field: "graphics",
        text: |it, content| content.say(&format!("choice.{:?}", it.graphics), &[]),
        turn: |it, by| cycle(&mut it.graphics, &[Graphics::Auto, Graphics::Low, Graphics::High], by),
    },
    slider!(low_scale, 0.25, 1.0),
    Knob {
        field: "pacing",
        text: |it, content| content.say(&format!("choice.{:?}", it.pacing), &[]),
        turn: |it, by| cycle(&mut it.pacing, &[Pacing::Smooth, Pacing::Steady], by),
    },
    toggle!(letterbox),
    toggle!(pixel_snap),
];

const COMFORT: &[Knob] = &[
    Knob {
        field: "ui_scale",
        text: |it, content| it.ui_scale.map_or_else(|| content.say("choice.Auto", &[]), percentage),
        turn: |it, by| cycle(&mut it.ui_scale, &UI_SCALES, by),
    },
    toggle!(reduced_motion),
    toggle!(reduced_flashes),
    slider!(shake, 0.0, 1.0),
    slider!(debris, 0.0, 1.0),
    toggle!(safe_colors),
    toggle!(pause_unfocused),
    slider!(dead_zone, 0.0, 0.9),
    toggle!(assist),
];

const SOUND: &[Knob] = &[slider!(volume, 0.0, 1.0), slider!(effects_volume, 0.0, 1.0), slider!(music_volume, 0.0, 1.0)];

impl Knob {
    fn row(&self, values: &Values, content: &Content) -> Row {
        let [name, about] = ["", "_about"].map(|part| content.say(&format!("setting.{}{part}", self.field), &[]));
        Row::new(&name).value((self.text)(values, content)).details([Line::Heading(name), Line::Text(about, Ink::Text)])
    }

    /// Turns it, passing over the sizes of window that do not suit the screen.
    fn turn_on(&self, display: &Display, values: &mut Values, by: &Response) {
        let mut shown = as_shown(values, display);
        let before = shown.window;
        for _ in WINDOWS {
            (self.turn)(&mut shown, by);
            let size = shown.window / display.scale_factor();
            if shown.window == before || display.fit_window(size) == size && size.min_element() >= SMALLEST_WINDOW {
                shown.window = if shown.window == before { values.window } else { size };
                *values = shown;
                return;
            }
        }
    }
}

/// The settings with the window's size as it really is: within the screen, and in the screen's own pixels.
fn as_shown(values: &Values, display: &Display) -> Values {
    let mut shown = values.clone();
    shown.window = (display.fit_window(values.window) * display.scale_factor()).round();
    shown
}

impl Screen for Settings {
    fn run(&mut self, world: &mut World, content: &Content) -> Next {
        let mut page = Page::new("settings", Frame::Sheet, content.text("menu.settings"));
        (page.tabs, page.tab) = (TABS.map(|key| content.say(key, &[])).into(), self.tab);
        let knobs = [DISPLAY, COMFORT, SOUND].get(self.tab).copied();
        let device = if self.tab + 1 == TABS.len() { Device::Gamepad } else { Device::Keyboard };
        let display = *world.resource::<Display>();
        let shown = as_shown(world.resource::<Options>(), &display);
        page.rows = match knobs {
            Some(knobs) => knobs.iter().map(|knob| knob.row(&shown, content)).collect(),
            None => bindings::rows(device, world.resource(), content),
        };
        // The language comes first of all, where someone who cannot read the rest will find it.
        let first_knob = usize::from(self.tab == 0);
        page.rows.splice(..0, (self.tab == 0).then(|| language::row(world.resource(), content)));
        match (show(world, page), knobs) {
            (Some(Response::Tab(tab)), _) => self.tab = tab,
            (Some(ref by @ (Response::Chose(row, _) | Response::Adjusted(row, _))), _) if row < first_knob => {
                language::turn(&mut world.resource_mut::<Options>(), by, content);
            }
            (Some(ref by @ (Response::Chose(row, _) | Response::Adjusted(row, _))), Some(knobs)) => {
                knobs[row - first_knob].turn_on(&display, &mut world.resource_mut::<Options>(), by);
            }
            (Some(Response::Chose(row, button)), None) => return bindings::choose(device, row, button, world, content),
            (other, _) => return Next::otherwise(other),
        }
        Next::Stay
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_knob_has_words_and_only_valid_values() {
        let content = Content::load(&[]).unwrap();
        for knob in [DISPLAY, COMFORT, SOUND].into_iter().flatten() {
            let (mut values, mut seen) = (content.settings.clone(), std::collections::BTreeSet::new());
            for notch in [[1; 25], [-1; 25]].concat() {
                (knob.turn)(&mut values, &Response::Adjusted(0, notch));
                let row = knob.row(&values, &content);
                assert!(!format!("{row:?}").contains("setting.") && !format!("{row:?}").contains("choice."), "{row:?}");
                let (read, faults) = content.overlay_settings("", &ron::to_string(&values).unwrap());
                assert_eq!((&read, faults), (&values, vec![]));
                seen.insert(row.value);
            }
            assert!(seen.len() > 1, "{} does not move", knob.field);
        }
    }
}
