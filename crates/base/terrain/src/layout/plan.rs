//! What is to stand on a planet.

use super::lowland::Lowland;
use crate::shaping::Shaped;
use glam::Vec3;
use std::ops::RangeInclusive;

/// What is to stand on a planet. With the terrain, it decides the whole layout.
#[derive(Clone, Debug, Default)]
pub struct Plan {
    pub(super) seed: u64,
    pub(super) lowland: Lowland,
    pub(super) pad: Option<Vec3>,
    pub(super) sites: Vec<SitePlan>,
    pub(super) props: Vec<PropPlan>,
    pub(super) geysers: f32,
    pub(super) shaped: Shaped,
    pub(super) other_pads: Vec<Vec3>,
    pub(super) landmarks: Vec<(Vec3, f32)>,
}

impl Plan {
    /// A dry planet with nothing on it but a pad.
    pub fn new(seed: u64) -> Self {
        Self { seed, ..Self::default() }
    }

    /// With this for its lowest ground.
    pub fn with_lowland(self, lowland: Lowland) -> Self {
        Self { lowland, ..self }
    }

    /// With the pad in this direction from the centre. With none, it is on the nearest gentle ground to +x.
    pub fn with_pad(self, pad: Option<Vec3>) -> Self {
        Self { pad, ..self }
    }

    /// With more pads, in these directions from the centre.
    pub fn with_other_pads(self, pads: impl IntoIterator<Item = Vec3>) -> Self {
        Self { other_pads: Vec::from_iter(pads), ..self }
    }

    /// On ground that has been shaped so. Nothing is scattered on its roads and crossings.
    pub fn on_shaped(self, shaped: Shaped) -> Self {
        Self { shaped, ..self }
    }

    /// Round things that the caller places, each with a direction and a radius in metres.
    pub fn round(self, landmarks: impl IntoIterator<Item = (Vec3, f32)>) -> Self {
        Self { landmarks: Vec::from_iter(landmarks), ..self }
    }

    /// With these sites.
    pub fn with_sites(self, sites: impl IntoIterator<Item = SitePlan>) -> Self {
        Self { sites: Vec::from_iter(sites), ..self }
    }

    /// With these props.
    pub fn with_props(self, props: impl IntoIterator<Item = PropPlan>) -> Self {
        Self { props: Vec::from_iter(props), ..self }
    }

    /// With so many geysers in each 10,000 m².
    pub fn with_geysers(self, geysers: f32) -> Self {
        Self { geysers, ..self }
    }
}

/// One site that is placed by hand, or some of a kind that are scattered.
#[derive(Clone, Debug)]
pub struct SitePlan {
    pub(super) placing: Placing,
    /// 0 if it has no race.
    pub(super) gates: u32,
    /// The directions of its race's gates, if they are not generated.
    pub(super) course: Vec<Vec3>,
    /// The direction of the first that is scattered, if it is not left to chance.
    pub(super) first: Option<Vec3>,
}

#[derive(Clone, Debug)]
pub(super) enum Placing {
    At(Vec3),
    Scattered(RangeInclusive<u32>),
}

impl SitePlan {
    /// One site, in this direction from the centre. Its ground is levelled, and its way from the pad is cleared.
    pub fn at(direction: Vec3) -> Self {
        Self { placing: Placing::At(direction), gates: 0, course: Vec::new(), first: None }
    }

    /// Some number of sites, on ground that a rover can reach.
    pub fn scattered(count: RangeInclusive<u32>) -> Self {
        Self { placing: Placing::Scattered(count), gates: 0, course: Vec::new(), first: None }
    }

    /// With the first of them in this direction from the centre.
    pub fn with_first(self, first: Option<Vec3>) -> Self {
        Self { first, ..self }
    }

    /// With a race from each, through so many gates. The site itself is the last.
    pub fn with_gates(self, gates: u32) -> Self {
        Self { gates, ..self }
    }

    /// With a race through gates in these directions from the centre, and back to the site.
    pub fn with_course(self, gates: impl IntoIterator<Item = Vec3>) -> Self {
        Self { course: Vec::from_iter(gates), ..self }
    }
}

/// One kind of tree, rock or the like.
#[derive(Clone, Debug)]
pub struct PropPlan {
    pub(super) density: f32,
    pub(super) radius: f32,
    pub(super) grove: u32,
    pub(super) heights: RangeInclusive<f32>,
    pub(super) scale: RangeInclusive<f32>,
    pub(super) variants: usize,
}

impl PropPlan {
    /// So many in each 10,000 m² that suit them, each with a radius in metres that a rover hits; 0 for none.
    pub fn new(density: f32, radius: f32) -> Self {
        Self { density, radius, grove: 1, heights: 0.0..=1.0, scale: 1.0..=1.0, variants: 1 }
    }

    /// With so many standing together.
    pub fn in_groves(self, grove: u32) -> Self {
        Self { grove, ..self }
    }

    /// Only at these heights, as shares of the relief.
    pub fn at_heights(self, heights: RangeInclusive<f32>) -> Self {
        Self { heights, ..self }
    }

    /// With each one's size multiplied by something in this range.
    pub fn scaled(self, scale: RangeInclusive<f32>) -> Self {
        Self { scale, ..self }
    }

    /// With each being one of so many variants, such as colours.
    pub fn with_variants(self, variants: usize) -> Self {
        Self { variants, ..self }
    }
}
