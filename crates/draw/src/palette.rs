//! Colours.

use bevy::prelude::*;
use farhaul_content::Rgb;
use farhaul_core::{Catalog, Tone};

/// A content colour, ready for meshes.
pub fn linear(Rgb([red, green, blue]): Rgb) -> LinearRgba {
    Srgba::rgb_u8(red, green, blue).into()
}

/// A colour that looks `brightness` times as bright.
pub fn shaded(color: LinearRgba, brightness: f32) -> LinearRgba {
    (color * brightness * brightness).with_alpha(color.alpha)
}

/// The colours that carry meaning, from config/theme.ron. A shape or a word always goes with them.
#[derive(Resource, Clone, Copy)]
#[non_exhaustive]
pub struct Palette {
    /// Empty space.
    pub space: LinearRgba,
    /// Panels.
    pub panel: LinearRgba,
    /// Text.
    pub text: LinearRgba,
    /// Quiet text.
    pub quiet: LinearRgba,
    /// The player and the objective.
    pub player: LinearRgba,
    /// Information.
    pub info: LinearRgba,
    /// Gain.
    pub gain: LinearRgba,
    /// Danger.
    pub danger: LinearRgba,
}

impl Palette {
    /// The colour for a kind of news.
    pub fn tone(&self, tone: Tone) -> LinearRgba {
        match tone {
            Tone::Info => self.info,
            Tone::Gain => self.gain,
            Tone::Danger => self.danger,
        }
    }
}

impl FromWorld for Palette {
    fn from_world(world: &mut World) -> Self {
        let theme = &world.resource::<Catalog>().theme;
        let colors =
            [theme.space, theme.panel, theme.text, theme.quiet, theme.player, theme.info, theme.gain, theme.danger];
        let [space, panel, text, quiet, player, info, gain, danger] = colors.map(linear);
        Self { space, panel, text, quiet, player, info, gain, danger }
    }
}
