//! Wrecks.

use crate::{Commodity, Livery, Names, Part};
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
        /// Its colours.
        livery: Livery = Livery::default(),
        /// The crates that it spills, one for each entry.
        cargo: Vec<Id<Commodity>> [0, 64],
    }
}

impl Kind for Derelict {
    const FOLDER: &'static str = "derelicts";
    const NOUN: &'static str = "derelict";
}
