//! Telling sea from land.

use crate::Terrain;
use glam::Vec3;

/// What the lowest ground is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Lowland {
    /// Land like the rest.
    #[default]
    Dry,
    /// A sea that a rover can drive over.
    Shallows,
    /// A sea that it must keep out of.
    Impassable,
}

impl Lowland {
    /// Whether a facet is under the sea.
    pub fn floods(self, terrain: &Terrain, facet: [u32; 3]) -> bool {
        self != Self::Dry && facet.iter().all(|&vertex| terrain.height(vertex) <= 0.0)
    }

    /// The nearest vertex that is clear of the sea, or the point itself if there is none.
    pub fn nearest_dry(self, terrain: &Terrain, point: Vec3) -> Vec3 {
        terrain.nearest(point, |vertex| self.is_dry(terrain, vertex))
    }

    /// Whether a vertex and all its neighbours are above the sea.
    pub(super) fn is_dry(self, terrain: &Terrain, vertex: u32) -> bool {
        let mut around = terrain.neighbours(vertex).into_iter().chain([vertex]);
        self == Self::Dry || around.all(|vertex| terrain.height(vertex) > 0.0)
    }
}
