//! The parts of the HUD that every mode has, in the same places: the title, the status panel, the
//! prompt and the keys. The mode on screen fills in a [`Readout`] each frame.

mod keys;
mod status;

use crate::{Palette, ViewSet};
use bevy::prelude::*;
use farhaul_content::{Action, Content};

pub(crate) fn plugin(app: &mut App) {
    let clear = |mut readout: ResMut<Readout>| *readout = Readout::default();
    app.init_resource::<Readout>()
        .add_plugins((keys::plugin, status::plugin))
        .add_systems(Update, clear.in_set(ViewSet::Begin));
}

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
    pub fn cargo(content: &Content, hold: &farhaul_core::Hold, palette: &Palette) -> Self {
        let (share, value) =
            (hold.used() as f32 / hold.capacity().max(1) as f32, format!("{}/{}", hold.used(), hold.capacity()));
        Self { name: content.text("hud.cargo").into(), share, value, color: palette.player }
    }
}

/// A key and what it does.
#[derive(Clone, Debug, PartialEq)]
pub struct Hint {
    keys: String,
    text: String,
}

impl Hint {
    /// For keys that are not bound to an action.
    pub fn new(keys: impl Into<String>, text: impl Into<String>) -> Self {
        Self { keys: keys.into(), text: text.into() }
    }

    /// The first key of each action, with the text for a key in text/.
    pub fn bound(content: &Content, actions: &[Action], text_key: &str) -> Self {
        let first_key = |action| content.keys.bindings.get(action)?.first().map(|key| key.label());
        let keys: Vec<&str> = actions.iter().filter_map(first_key).collect();
        let letters = keys.len() > 2 && keys.iter().all(|key| key.len() == 1);
        Self::new(keys.join(if letters { "" } else { " " }), content.text(text_key))
    }
}

/// A rounded panel's components, with this layout.
pub fn panel(palette: &Palette, node: Node) -> impl Bundle + use<> {
    (Node { border_radius: BorderRadius::all(px(9)), ..node }, BackgroundColor(palette.panel.with_alpha(0.985).into()))
}
