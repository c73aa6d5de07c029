//! Asteroid belts.

use crate::{Commodity, Rgb, Span};
use farhaul_loader::{Id, Kind, record};

record! {
    /// A kind of asteroid belt, from belts/.
    Belt {
        /// Shown on the map.
        name: String,
        /// How often it is generated, against other belts.
        weight: f32 [0, 1000] = 1.0,
        /// Rocks in a chunk at its thickest.
        density: f32 [0, 200],
        /// Units across it.
        width: Span [200, 2400] = Span(1200.0, 2000.0),
        /// The radius of its rocks, in units. Small ones are commonest.
        size: Span [12, 200] = Span(18.0, 85.0),
        /// The fastest drift, in units a step.
        drift: f32 [0, 5] = 0.25,
        /// The rock's colour.
        color: Rgb,
        /// What its rocks may hold. List one twice to make it twice as common.
        ores: Vec<Id<Commodity>> = Vec::new(),
        /// The share of rocks that hold any.
        richness: f32 [0, 1] = 0.3,
        /// On a frontier, how many clear gaps there are through a ring of it.
        gaps: u32 [0, 12] = 0,
    }
}

impl Kind for Belt {
    const FOLDER: &'static str = "belts";
    const NOUN: &'static str = "belt";
}
