//! Colours.

use bevy::prelude::*;
use farhaul_content::{Rgb, Theme};
use farhaul_core::{Catalog, Options, Tone};
use std::sync::LazyLock;

/// A content colour, ready for meshes.
pub fn linear(Rgb([red, green, blue]): Rgb) -> LinearRgba {
    // Views ask for thousands a frame, and each would cost three powers.
    static LEVELS: LazyLock<[f32; 256]> =
        LazyLock::new(|| std::array::from_fn(|level| Srgba::gamma_function(level as f32 / 255.0)));
    LinearRgba::from_f32_array_no_alpha([red, green, blue].map(|level| LEVELS[usize::from(level)]))
}

/// A colour that looks `brightness` times as bright.
pub fn shaded(color: LinearRgba, brightness: f32) -> LinearRgba {
    (color * brightness * brightness).with_alpha(color.alpha)
}

/// The colours that carry meaning, from config/theme.ron. A shape or a word always goes with them.
#[derive(Resource, Clone, Copy, PartialEq)]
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
    /// Beacons and lanes. It is paler than the player's amber.
    pub const LANE: LinearRgba = LinearRgba::rgb(1.0, 0.87, 0.55);
    /// Currents and wells.
    pub const CURRENT: LinearRgba = LinearRgba::rgb(0.2, 0.8, 0.75);

    /// The colour for a kind of news.
    pub fn tone(&self, tone: Tone) -> LinearRgba {
        match tone {
            Tone::Info => self.info,
            Tone::Gain => self.gain,
            Tone::Danger => self.danger,
        }
    }

    /// The colour of the line under a name: quiet, but readable when it is small.
    pub fn detail(&self) -> LinearRgba {
        self.quiet.mix(&self.text, 0.3)
    }

    fn of(theme: &Theme, options: &Options) -> Self {
        let (usual, safe) = ([theme.player, theme.info, theme.gain, theme.danger], &theme.safe);
        let meanings = if options.safe_colors { [safe.player, safe.info, safe.gain, safe.danger] } else { usual };
        let [space, panel, text, quiet] = [theme.space, theme.panel, theme.text, theme.quiet].map(linear);
        let [player, info, gain, danger] = meanings.map(linear);
        Self { space, panel, text, quiet, player, info, gain, danger }
    }
}

impl FromWorld for Palette {
    fn from_world(world: &mut World) -> Self {
        Self::of(&world.resource::<Catalog>().theme, world.resource())
    }
}

pub(crate) fn follow(catalog: Res<Catalog>, options: Res<Options>, mut palette: ResMut<Palette>) {
    if catalog.is_changed() || options.is_changed() {
        palette.set_if_neq(Palette::of(&catalog.theme, &options));
    }
}
