//! Storms.

use crate::{Rgb, Span};
use farhaul_loader::{Kind, record};

record! {
    /// A kind of storm, which drifts in the dark, from storms/. Its figures are for its middle.
    Storm {
        /// Shown on the map, and in warnings.
        name: String,
        /// What it does to a ship, in a few words.
        about: String = String::new(),
        /// How often it is generated, against other storms.
        weight: f32 [0, 1000] = 1.0,
        /// Its colour.
        color: Rgb,
        /// Its radius, in units.
        radius: Span [500, 6000] = Span(2600.0, 3600.0),
        /// Shield that it takes in a second.
        drain: f32 [0, 1000] = 0.0,
        /// Points of damage for each 1,000 units cruised through it. They shake the cargo even through a shield.
        knock: f32 [0, 1000] = 0.0,
        /// Condition that a crate loses in a second, times its `soaks`.
        soak: f32 [0, 10] = 0.0,
        /// Damage from one of its bolts, each of which first shows where it will strike.
        bolt: f32 [0, 1000] = 0.0,
    }
}

impl Kind for Storm {
    const FOLDER: &'static str = "storms";
    const NOUN: &'static str = "storm";
}
