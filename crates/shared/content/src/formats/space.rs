//! What generated space is made of.

use crate::record::record;
use crate::{Commodity, Culture, Id, Livery, Part, Rgb, Span};

record! {
    /// The look of a stretch of space, from regions/.
    Region {
        /// Shown under the system's name.
        name: String,
        /// How often it is generated, against other regions.
        weight: f32 [0, 1000] = 1.0,
        /// The colour of its broad clouds.
        cloud: Rgb,
        /// The colour of its bright wisps.
        wisp: Rgb,
        /// How much of the sky they cover.
        cover: f32 [0, 1] = 0.5,
        /// Multiplies the brightness of its stars.
        stars: f32 [0, 2] = 1.0,
        /// The loose rocks between its belts.
        strays: Option<Id<Belt>> = None,
        /// Who builds its stations. With none, anyone may.
        cultures: Vec<Id<Culture>> = Vec::new(),
    }
}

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
        /// How its systems are named.
        names: Names,
    }
}

impl Sun {
    /// The multiple of its radius within which a sun burns.
    pub const HEAT_REACH: f32 = 1.5;
}

record! {
    /// Names made of one beginning and one ending, joined with nothing between.
    Names {
        /// Beginnings.
        first: Vec<String> [1, 10000],
        /// Endings.
        last: Vec<String> = Vec::new(),
    }
}

impl Names {
    /// One name.
    pub fn roll(&self, rand: &mut farhaul_math::Rand) -> String {
        [&self.first, &self.last].map(|parts| rand.choice(parts).map_or("", String::as_str)).concat()
    }
}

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
    }
}

record! {
    /// A wreck to salvage, from derelicts/.
    Derelict {
        /// How its wrecks are named.
        names: Names,
        /// How often it is generated, against other derelicts.
        weight: f32 [0, 1000] = 1.0,
        /// Units from its centre to its edge.
        radius: f32 [40, 1000],
        /// Its drawing, in units.
        art: Vec<Part> [1, 256],
        /// Its colours.
        livery: Livery = Livery::default(),
        /// The crates that it spills, one for each entry.
        cargo: Vec<Id<Commodity>> [0, 64],
    }
}
