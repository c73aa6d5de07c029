//! Suns, and the systems round them.

use crate::{Names, Rgb, Span};
use farhaul_loader::{Kind, record};

record! {
    /// A kind of sun and the system round it, from suns/.
    Sun {
        /// Shown on the map.
        name: String,
        /// How often it is generated, against other suns.
        weight: f32 [0, 1000] = 1.0,
        /// Its colour.
        color: Rgb,
        /// Its radius, in units.
        radius: Span [100, 1500],
        /// How many stations it has.
        stations: Span [0, 4],
        /// How many planets.
        planets: Span [0, 4],
        /// How many belts.
        belts: Span [0, 2],
        /// The chance of a derelict.
        derelict: f32 [0, 1] = 0.3,
        /// On a frontier, multiplies how far its light reaches.
        light: f32 [0.1, 2] = 1.0,
        /// On a frontier, its well reaches this many of its radii from its centre.
        well: f32 [0, 10] = 0.0,
        /// On a frontier, seconds from one of its flares to the next; it has none if left out.
        flare: Option<f32> [20, 10000] = None,
        /// How its systems are named.
        names: Names,
    }
}

impl Kind for Sun {
    const FOLDER: &'static str = "suns";
    const NOUN: &'static str = "sun";
}

impl Sun {
    /// The multiple of its radius within which a sun burns.
    pub const HEAT_REACH: f32 = 1.5;
}
