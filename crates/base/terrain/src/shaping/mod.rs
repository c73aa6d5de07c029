//! Rivers, ridges, roads and the ways across them, cut into a planet's natural ground.
//!
//! Heights here are metres over the terrain's radius, which is the level of every sea and river.
//!
//! ```
//! use farhaul_terrain::shaping::{Barrier, CrossingKind, Line, Shaping};
//! use farhaul_terrain::{Landform, Terrain};
//! use glam::Vec3;
//!
//! let mut terrain = Terrain::new(7, 60.0, 4.0, &Landform { hill_size: 40.0, ..Landform::default() });
//! let equator = Line::through(&[Vec3::X, Vec3::Y, -Vec3::X, -Vec3::Y, Vec3::X], 60.0);
//! let mut shaping = Shaping::default();
//! shaping.barriers.push(Barrier::river(equator, 6.0, 3.0));
//! shaping.crossings.push((Vec3::X, CrossingKind::Bridge));
//! let shaped = shaping.apply(&mut terrain);
//! assert!(terrain.radius_at(Vec3::Y) < 59.0 && shaped.crossings.len() == 1);
//! ```

mod crossing;
mod earthworks;
mod line;

pub use crossing::{Crossing, CrossingKind, Slab};
pub use line::Line;

use crate::Terrain;
use crate::layout::Lowland;
use earthworks::Earthworks;
use glam::Vec3;

/// What the ground is covered with.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Cover {
    /// Whatever the planet has.
    #[default]
    Wild,
    /// It bogs a rover down.
    Mud,
    /// It has almost no grip.
    Ice,
    /// A graded road.
    Track,
}

impl Cover {
    /// A track lies over any other cover.
    fn layer(self) -> usize {
        usize::from(self == Self::Track)
    }
}

/// Something long that a rover cannot cross just anywhere.
#[derive(Clone, Debug)]
pub struct Barrier {
    line: Line,
    /// Metres across its bed or its top.
    width: f32,
    /// Metres that a channel's banks stand over the sea, or that a ridge stands over the ground.
    height: f32,
    form: BarrierForm,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum BarrierForm {
    River,
    Gorge,
    Ridge,
}

impl Barrier {
    /// A channel that the sea fills, between banks that stand at least so high.
    pub fn river(line: Line, width: f32, banks: f32) -> Self {
        Self { line, width, height: banks, form: BarrierForm::River }
    }

    /// The same with a dry floor.
    pub fn gorge(line: Line, width: f32, banks: f32) -> Self {
        Self { line, width, height: banks, form: BarrierForm::Gorge }
    }

    /// A wall of rock.
    pub fn ridge(line: Line, width: f32, height: f32) -> Self {
        Self { line, width, height, form: BarrierForm::Ridge }
    }

    /// Metres from its line to the edge of its bed or top. It is never so narrow as to fall between vertices.
    fn half_width(&self, terrain: &Terrain) -> f32 {
        (self.width / 2.0).max(terrain.facet_size() * 0.9)
    }
}

/// What is to be cut into the ground. Points are directions from the centre.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Shaping {
    /// Decides the bumps.
    pub seed: u64,
    /// Whether the natural ground has a sea, and of what sort. One that is `Shallows` is deepened away from the shore.
    pub lowland: Lowland,
    /// Metres by which wild ground is uneven, either way.
    pub bumps: f32,
    /// Rivers, gorges and ridges.
    pub barriers: Vec<Barrier>,
    /// Roads, each with its width in metres.
    pub roads: Vec<(Line, f32)>,
    /// Round patches, each with its radius in metres.
    pub patches: Vec<(Vec3, f32, Cover)>,
    /// Each crosses the nearest barrier, at the nearest point.
    pub crossings: Vec<(Vec3, CrossingKind)>,
    /// Places that must be dry and level, each with its radius in metres.
    pub plots: Vec<(Vec3, f32)>,
}

/// What shaping leaves, besides the heights. The default is that of ground that was never shaped.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Shaped {
    /// The ways across the barriers.
    pub crossings: Vec<Crossing>,
    /// For each vertex.
    covers: Vec<Cover>,
    /// For each vertex and each layer of cover, the metres that it is inside that one's edge.
    insets: Vec<[f32; 2]>,
}

impl Shaped {
    /// Whether the ground was shaped at all.
    pub(crate) fn is_any(&self) -> bool {
        !self.covers.is_empty()
    }

    /// What covers a vertex.
    pub fn cover(&self, vertex: u32) -> Cover {
        self.covers.get(vertex as usize).copied().unwrap_or_default()
    }

    /// What covers most of a facet.
    pub fn cover_of(&self, facet: [u32; 3]) -> Cover {
        let [a, b, c] = facet.map(|vertex| self.cover(vertex));
        match () {
            _ if b == c => b,
            _ if a == b || a == c => a,
            _ => Cover::Wild,
        }
    }

    /// The uppermost cover on any part of a facet, and the metres that each corner is inside its edge, or else
    /// negative. With them the edge can be drawn smoothly across the facet.
    pub fn edge_on(&self, facet: [u32; 3]) -> Option<(Cover, [f32; 3])> {
        let cover = facet.map(|vertex| self.cover(vertex)).into_iter().max().filter(|cover| *cover != Cover::Wild)?;
        let inset = |vertex: u32| {
            let metres = self.insets[vertex as usize][cover.layer()].abs().max(f32::EPSILON);
            if self.cover(vertex) == cover { metres } else { -metres }
        };
        Some((cover, facet.map(inset)))
    }

    /// Whether something of this radius would stand in the way of a road or a crossing.
    pub fn is_in_the_way(&self, terrain: &Terrain, point: Vec3, radius: f32) -> bool {
        let is_track = |vertex: &u32| self.cover(*vertex) == Cover::Track;
        self.is_any()
            && (self.crossings.iter().any(|crossing| crossing.is_beside(point, radius))
                || terrain.within(point, radius).iter().any(is_track))
    }

    /// Covers the ground with track, for some metres to each side of a short line.
    pub(crate) fn pave(&mut self, terrain: &Terrain, [from, to]: [Vec3; 2], half_width: f32) {
        self.make_room(terrain);
        for (vertex, distance, _) in terrain.beside(from, to, half_width + 1.5 * terrain.facet_size()) {
            let inset = &mut self.insets[vertex as usize][Cover::Track.layer()];
            *inset = inset.max(half_width - distance);
            if distance <= half_width && terrain.height(vertex) >= 0.0 {
                self.covers[vertex as usize] = Cover::Track;
            }
        }
    }

    /// Ground that was never shaped has no covers until now.
    pub(crate) fn make_room(&mut self, terrain: &Terrain) {
        self.covers.resize(terrain.vertices().len(), Cover::Wild);
        self.insets.resize(terrain.vertices().len(), [-terrain.facet_size(); 2]);
    }

    /// For each vertex, whether it is within about so many metres of a road. It is empty if the ground is not shaped.
    pub(crate) fn near_roads(&self, terrain: &Terrain, metres: f32) -> Vec<bool> {
        let mut near: Vec<bool> = self.covers.iter().map(|cover| *cover == Cover::Track).collect();
        for _ in 0..(metres / terrain.facet_size()).ceil() as u32 {
            let touches = |vertex| terrain.neighbours(vertex).iter().any(|&other| near[other as usize]);
            near = (0..near.len() as u32).map(touches).collect();
        }
        near
    }
}

impl Shaping {
    /// Cuts it into the ground.
    pub fn apply(&self, terrain: &mut Terrain) -> Shaped {
        let mut works = Earthworks::on(terrain, self.lowland);
        works.roughen(self.seed, self.bumps);
        self.barriers.iter().for_each(|barrier| works.raise_banks(barrier));
        self.patches.iter().for_each(|&(middle, radius, cover)| works.spread(middle, radius, cover));
        self.plots.iter().for_each(|&(middle, radius)| works.level(middle, radius));
        self.roads.iter().for_each(|(line, width)| works.grade(line, *width));
        let planned = self.crossings.iter().filter_map(|&(near, kind)| Crossing::over(self, near, kind, terrain));
        let crossings: Vec<_> = planned.collect::<Vec<_>>().into_iter().map(|it| works.build_approaches(it)).collect();
        self.barriers.iter().for_each(|barrier| works.cut(barrier));
        crossings.iter().for_each(|crossing| works.open_lane(crossing));
        self.plots.iter().for_each(|&(middle, radius)| works.drain(middle, radius));
        let (heights, shaped) = works.finish();
        terrain.set_heights(&heights);
        Shaped { crossings, ..shaped }
    }
}
