//! Keys, and what they do.

use crate::{Fonts, Palette, Weight};
use bevy::prelude::*;
use farhaul_content::{Action, Content};
use farhaul_core::{Device, Keymap};

/// A hint's key is a little dimmer than its words.
const CAP_BRIGHTNESS: f32 = 0.9;

/// A key and what it does.
#[derive(Clone, Debug, PartialEq)]
pub struct Hint {
    /// What is written on the key, unless it comes from the actions' bindings.
    label: String,
    actions: Vec<Action>,
    text: String,
}

impl Hint {
    /// For keys that are not bound to an action.
    pub fn new(keys: impl Into<String>, text: impl Into<String>) -> Self {
        Self { label: keys.into(), actions: Vec::new(), text: text.into() }
    }

    /// The first key of each action, with the text for a key in text/.
    pub fn bound(content: &Content, actions: &[Action], text_key: &str) -> Self {
        Self { label: String::new(), actions: actions.into(), text: content.text(text_key).into() }
    }

    /// The keys and what they do, in a row. There is none if the device in use has no such keys.
    pub fn bundle(&self, keymap: &Keymap, fonts: &Fonts, palette: &Palette) -> Option<impl Bundle + use<>> {
        let unbound = self.actions.is_empty() && keymap.device == Device::Keyboard;
        let keys = if unbound { self.label.clone() } else { keymap.label(&self.actions) };
        let row = Node { align_items: AlignItems::Center, column_gap: px(7), ..default() };
        let words = fonts.text(&self.text, 14.0, Weight::Plain, palette.text);
        (!keys.is_empty())
            .then(|| (row, children![key_cap(&keys, palette.text * CAP_BRIGHTNESS, fonts, palette), words]))
    }
}

/// A picture of a key.
pub fn key_cap(keys: &str, color: LinearRgba, fonts: &Fonts, palette: &Palette) -> impl Bundle + use<> {
    let node = Node {
        min_width: px(22),
        height: px(22),
        flex_shrink: 0.0,
        padding: UiRect::horizontal(px(6)),
        justify_content: JustifyContent::Center,
        align_items: AlignItems::Center,
        border_radius: BorderRadius::all(px(5)),
        ..default()
    };
    let words = (fonts.verbatim(keys, 13.0, Weight::Bold, palette.panel), TextLayout::no_wrap());
    (node, BackgroundColor(color.into()), children![words])
}
