//! Stations' furniture.

use crate::{Part, Shape};
use farhaul_loader::{Kind, record};

record! {
    /// A kind of furniture, from props/.
    Prop {
        /// Where nobody can stand. Make it a body's radius, 12 units, wider than the drawing.
        footprint: Shape,
        /// Its drawing, with its front toward +y.
        art: Vec<Part> [1, 256],
    }
}

impl Kind for Prop {
    const FOLDER: &'static str = "props";
    const NOUN: &'static str = "prop";
}
