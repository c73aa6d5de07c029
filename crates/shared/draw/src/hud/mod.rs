//! The parts of the HUD that every mode has, in the same places: the title, the status panel, the
//! prompt and the keys. The mode on screen fills in a [`Readout`] each frame.

mod inspector;
mod keys;
mod status;

pub use inspector::Inspector;

use crate::{Fonts, Palette, ViewSet, Weight};
use bevy::prelude::*;
use farhaul_content::{Action, Content};
use farhaul_core::{Device, Hold, Keymap};

pub(crate) fn plugin(app: &mut App) {
    let clear = |mut readout: ResMut<Readout>| *readout = Readout::default();
    app.init_resource::<Readout>()
        .add_plugins((keys::plugin, status::plugin, inspector::plugin))
        .add_systems(Update, clear.in_set(ViewSet::Begin));
}

/// The root of a part of the HUD. It is hidden while a menu covers the game.
#[derive(Component, Default)]
pub struct HudPanel;

/// What the HUD says this frame. Empty parts are hidden.
#[derive(Resource, Debug, Default)]
#[non_exhaustive]
pub struct Readout {
    /// Top left: where the player is.
    pub title: String,
    /// Under the title.
    pub subtitle: String,
    /// The status panel's large number, in m/s.
    pub speed: Option<f32>,
    /// The status panel's other figure.
    pub corner: String,
    /// The status panel's bars; up to four.
    pub gauges: Vec<Gauge>,
    /// The keys that matter now.
    pub hints: Vec<Hint>,
    /// Whether the prompt is hidden, because something else has the keys.
    pub muted: bool,
}

/// A bar in the status panel.
#[derive(Clone, Debug)]
pub struct Gauge {
    /// What it measures.
    pub name: String,
    /// How full it is, 0 to 1.
    pub share: f32,
    /// The same in words.
    pub value: String,
    /// Its colour.
    pub color: LinearRgba,
}

impl Gauge {
    /// A bar with its share as a percentage.
    pub fn percent(name: &str, share: f32, color: LinearRgba) -> Self {
        Self { name: name.into(), share, value: format!("{:.0}%", share * 100.0), color }
    }

    /// The bar for the hold.
    pub fn cargo(content: &Content, hold: &Hold, palette: &Palette) -> Self {
        let (share, value) =
            (hold.used() as f32 / hold.capacity().max(1) as f32, format!("{}/{}", hold.used(), hold.capacity()));
        Self { name: content.text("hud.cargo").into(), share, value, color: palette.player }
    }
}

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
        (!keys.is_empty()).then(|| (row, children![key_cap(&keys, palette.text * 0.9, fonts, palette), words]))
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
    let words = (fonts.text(keys, 13.0, Weight::Bold, palette.panel), TextLayout::no_wrap());
    (node, BackgroundColor(color.into()), children![words])
}
