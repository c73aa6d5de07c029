//! Wrecks.

use crate::{Commodity, Dialogue, Livery, Model, Names, Part, Rgb};
use farhaul_loader::{Id, Kind, record};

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
        /// Solid pieces that stand on the drawing, at 10 units to the metre.
        model: Option<Id<Model>> = None,
        /// Its colours.
        livery: Livery = Livery::default(),
        /// The crates that it spills, one for each entry.
        cargo: Vec<Id<Commodity>> [0, 64],
        /// What is found there, instead of being salvaged.
        dialogue: Option<Id<Dialogue>> = None,
        /// With any it has no marker, and is not put on the map until it is reached. It shows from afar as a gleam of this colour.
        gleam: Option<Rgb> = None,
    }
}

impl Kind for Derelict {
    const FOLDER: &'static str = "derelicts";
    const NOUN: &'static str = "derelict";
}
