//! Stations' furniture.

use crate::{Model, Part, Shape};
use farhaul_loader::{At, Id, Kind, record};
use glam::{Vec2, Vec3};

/// A footprint and a model that differ by this factor were probably written in each other's measure.
const MISMATCH: f32 = 10.0;

record! {
    /// A kind of furniture, from props/.
    Prop {
        /// Where nobody can stand. Make it a body's radius, 12 units, wider than the drawing.
        footprint: Shape,
        /// Its drawing from above, with its front toward +y. It is given thickness.
        art: Vec<Part> [0, 256] = Vec::new(),
        /// Its model, in the culture's livery. It is drawn instead of `art`.
        model: Option<Id<Model>> = None,
        /// Spots in units, just outside its footprint, at which a generated station seats people.
        seats: Vec<Vec2> [0, 8] = Vec::new(),
        /// Spots on its model, in metres, at which the market's stock is shown: one commodity at each.
        shelves: Vec<Vec3> [0, 16] = Vec::new(),
    } then check_drawn
}

impl Kind for Prop {
    const FOLDER: &'static str = "props";
    const NOUN: &'static str = "prop";
}

impl Prop {
    /// A station's units in one metre of a model.
    pub const METRE: f32 = 30.0;

    fn check_drawn(&self, at: &At) {
        if self.art.is_empty() && self.model.is_none() {
            at.advise("this prop would be invisible", "give it `art` or a `model`");
        }
        let Some(model) = self.model.as_ref().and_then(|id| at.catalog().get(id)) else { return };
        let drawn = model.width() * Self::METRE;
        let solid = self.footprint.polygon().bounds().size().max_element();
        if drawn > solid * MISMATCH || solid > drawn * MISMATCH {
            at.field("footprint").warn(
                format!("this is {solid:.0} units across, and its model {drawn:.0}"),
                format!("a footprint is in units and a model in metres, of {} units each", Self::METRE),
            );
        }
    }
}
