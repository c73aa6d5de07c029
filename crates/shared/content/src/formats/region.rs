//! Stretches of space.

use crate::{Belt, Culture, Part, Rgb};
use farhaul_loader::{Id, Kind, record};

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
        /// Something far off in its sky, drawn faintly, within 100 of the origin each way.
        sky: Vec<Part> [0, 128] = Vec::new(),
        /// The colour of the specks that drift through it, if any do.
        motes: Option<Rgb> = None,
        /// The loose rocks between its belts.
        strays: Option<Id<Belt>> = None,
        /// Who builds its stations. With none, anyone may.
        cultures: Vec<Id<Culture>> = Vec::new(),
    }
}

impl Kind for Region {
    const FOLDER: &'static str = "regions";
    const NOUN: &'static str = "region";
}
