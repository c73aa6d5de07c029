//! The digging and filling, on the height in metres of each vertex.

use super::{Barrier, BarrierForm, Cover, Crossing, CrossingKind, Line, Shaped, line};
use crate::Terrain;
use crate::layout::Lowland;
use farhaul_math::{lerp, mix, smoothstep};
use glam::Vec3;

/// Metres by which all land is lifted clear of the sea, and the least height of a road or a plot.
const FREEBOARD: f32 = 0.25;
const DRY: f32 = 0.7;
/// Metres of water at each vertex out from the shore. The last holds from there on, and in rivers.
const DEPTHS: [f32; 5] = [0.12, 0.28, 0.9, 1.7, 2.3];
/// Metres of water in a ford, and the height of its ends.
const FORD_DEPTH: f32 = 0.55;
const FORD_ENDS: f32 = 0.6;
/// The height of a gorge's floor, and the least of a deck.
const GORGE_FLOOR: f32 = 0.15;
const LOWEST_DECK: f32 = 1.4;
/// Metres over which raised ground falls away, for each metre that it is raised.
const BANK_RUN: f32 = 6.0;
/// Metres over which a road's edge and a plot's blend into the ground.
const VERGE: f32 = 6.0;
const PLOT_BLEND: f32 = 11.0;
/// Times that a road's heights are averaged with their neighbours'.
const GRADING_PASSES: usize = 24;
/// In metres a metre.
const STEEPEST_ROAD: f32 = 0.25;
/// Metres that a ledge climbs, and the metres a metre that it leans at the top.
const LEDGE_CLIMB: f32 = 2.4;
const LEDGE_LEAN: f32 = 0.3;
/// The share by which a ridge's top is ragged, either way.
const CRAGS: f32 = 0.2;
/// How many different bumps a vertex can have.
const BUMP_STEPS: u64 = 1000;

pub(super) struct Earthworks<'a> {
    terrain: &'a Terrain,
    heights: Vec<f32>,
    covers: Vec<Cover>,
    insets: Vec<[f32; 2]>,
    /// Lava and ice are driven on, so nothing lies under them.
    has_depths: bool,
}

/// From -1 to 1.
fn noise(seed: u64, vertex: u32) -> f32 {
    (mix([seed, vertex.into()]) % BUMP_STEPS) as f32 * 2.0 / BUMP_STEPS as f32 - 1.0
}

impl<'a> Earthworks<'a> {
    pub fn on(terrain: &'a Terrain, lowland: Lowland) -> Self {
        let vertices = || 0..terrain.vertices().len() as u32;
        let is_sea = |vertex: u32| lowland != Lowland::Dry && terrain.height(vertex) == 0.0;
        let natural = |vertex| if is_sea(vertex) { 0.0 } else { terrain.height(vertex) * terrain.relief() + FREEBOARD };
        let mut heights: Vec<f32> = vertices().map(natural).collect();
        let mut sea: Vec<u32> = vertices().filter(|&vertex| lowland == Lowland::Shallows && is_sea(vertex)).collect();
        for depth in DEPTHS {
            sea.iter().for_each(|&vertex| heights[vertex as usize] = -depth);
            sea.retain(|&vertex| terrain.neighbours(vertex).iter().all(|&other| heights[other as usize] <= -depth));
        }
        let covers = vec![Cover::Wild; heights.len()];
        let insets = vec![[-terrain.facet_size(); 2]; heights.len()];
        Self { terrain, heights, covers, insets, has_depths: lowland != Lowland::Impassable }
    }

    /// The heights, and all else but the crossings.
    pub fn finish(self) -> (Vec<f32>, Shaped) {
        (self.heights, Shaped { crossings: Vec::new(), covers: self.covers, insets: self.insets })
    }

    /// Covers a vertex if it is inside an edge: by `inset` metres, which is negative outside it.
    fn cover(&mut self, vertex: u32, cover: Cover, inset: f32) {
        let deepest = &mut self.insets[vertex as usize][cover.layer()];
        *deepest = deepest.max(inset);
        if inset >= 0.0 {
            self.covers[vertex as usize] = cover;
        }
    }

    fn height_at(&self, point: Vec3) -> f32 {
        self.heights[self.terrain.vertex_at(point) as usize]
    }

    fn distance(&self, vertex: u32, point: Vec3) -> f32 {
        self.terrain.directions()[vertex as usize].distance(point.normalize_or_zero()) * self.terrain.radius()
    }

    fn blend(&mut self, vertex: u32, height: f32, share: f32) {
        self.heights[vertex as usize] = lerp(self.heights[vertex as usize], height, share);
    }

    pub fn roughen(&mut self, seed: u64, bumps: f32) {
        for (height, vertex) in self.heights.iter_mut().zip(0..).filter(|(height, _)| **height > 0.0) {
            *height = (*height + noise(seed, vertex) * bumps).max(FREEBOARD / 2.0);
        }
    }

    pub fn raise_banks(&mut self, barrier: &Barrier) {
        if barrier.form == BarrierForm::Ridge || barrier.height == 0.0 {
            return;
        }
        let brink = barrier.half_width(self.terrain) + 2.0 * self.terrain.facet_size();
        let foot = brink + barrier.height * BANK_RUN;
        for near in barrier.line.beside(self.terrain, foot) {
            let raised = self.heights[near.vertex as usize].max(barrier.height);
            self.blend(near.vertex, raised, smoothstep(foot, brink, near.distance));
        }
    }

    pub fn spread(&mut self, middle: Vec3, radius: f32, cover: Cover) {
        for vertex in self.terrain.within(middle, radius + 2.0 * self.terrain.facet_size()) {
            self.cover(vertex, cover, radius - self.distance(vertex, middle));
        }
    }

    pub fn level(&mut self, middle: Vec3, radius: f32) {
        let level = self.height_at(middle).max(DRY);
        for vertex in self.terrain.within(middle, radius + PLOT_BLEND) {
            self.blend(vertex, level, smoothstep(radius + PLOT_BLEND, radius, self.distance(vertex, middle)));
        }
    }

    /// Fills in whatever has been dug through a plot since it was levelled.
    pub fn drain(&mut self, middle: Vec3, radius: f32) {
        if self.height_at(middle) < FREEBOARD {
            self.level(middle, radius);
        }
    }

    pub fn grade(&mut self, line: &Line, width: f32) {
        let mut levels: Vec<f32> = line.points().iter().map(|&point| self.height_at(point).max(DRY)).collect();
        for _ in 0..GRADING_PASSES {
            let before = levels.clone();
            for (level, [a, b, c]) in levels.iter_mut().skip(1).zip(before.array_windows()) {
                *level = (a + b + c) / 3.0;
            }
        }
        let rise = STEEPEST_ROAD * line::SPACING;
        let limited = |levels: &mut dyn Iterator<Item = &f32>| {
            let next = |last: &mut Option<f32>, &level: &f32| {
                Some(*last.insert(last.map_or(level, |last| level.clamp(last - rise, last + rise))))
            };
            Vec::from_iter(levels.scan(None, next))
        };
        // Cut and filled from each end in turn, and met halfway.
        let (out, back) = (limited(&mut levels.iter()), limited(&mut levels.iter().rev()));
        let levels = Vec::from_iter(out.iter().zip(back.iter().rev()).map(|(out, back)| out.midpoint(*back)));
        // Facets are level only between vertices that are, so the bed is wider than the track.
        let half = (width / 2.0).max(self.terrain.facet_size() * 0.7);
        let bed = half + self.terrain.facet_size();
        for near in line.beside(self.terrain, bed + VERGE) {
            let level = lerp(levels[near.along.0], levels[near.along.0 + 1], near.along.1);
            self.blend(near.vertex, level, smoothstep(bed + VERGE, bed, near.distance));
            self.cover(near.vertex, Cover::Track, half - near.distance);
        }
    }

    /// Levels the ground before both ends, and returns the crossing at that height.
    pub fn build_approaches(&mut self, mut crossing: Crossing) -> Crossing {
        let ends = [-1.0, 1.0].map(|end| self.height_at(crossing.along(end * crossing.half_span)));
        let natural = ends[0].midpoint(ends[1]);
        let level = match crossing.kind {
            CrossingKind::Ford => FORD_ENDS,
            _ if crossing.is_over_ridge => natural.max(DRY),
            _ => natural.max(LOWEST_DECK),
        };
        crossing.middle = crossing.middle.normalize() * (self.terrain.radius() + level);
        let (side, end) = (crossing.half_width() + self.terrain.facet_size(), crossing.reach());
        // A ford is cut deep into its banks, and needs a long way down.
        let run = VERGE + (natural - level).abs() * BANK_RUN;
        for vertex in self.terrain.within(crossing.middle, end + side + run) {
            let at = crossing.locate(self.terrain.directions()[vertex as usize]).abs();
            self.blend(vertex, level, smoothstep(side + VERGE, side, at.x) * smoothstep(end + run, end, at.y));
            let half = crossing.half_width().max(self.terrain.facet_size() * 0.7);
            self.cover(vertex, Cover::Track, (half - at.x).min(end - at.y));
        }
        crossing
    }

    pub fn cut(&mut self, barrier: &Barrier) {
        let inner = barrier.half_width(self.terrain);
        let outer = inner + self.terrain.facet_size();
        for near in barrier.line.beside(self.terrain, outer) {
            let height = self.heights[near.vertex as usize];
            let wanted = match barrier.form {
                BarrierForm::Ridge => height.max(0.0) + barrier.height * (1.0 + CRAGS * noise(0, near.vertex)),
                BarrierForm::Gorge => height.min(GORGE_FLOOR),
                BarrierForm::River if self.has_depths => -DEPTHS[DEPTHS.len() - 1],
                BarrierForm::River => 0.0,
            };
            self.blend(near.vertex, wanted, smoothstep(outer, inner, near.distance));
            self.covers[near.vertex as usize] = Cover::Wild;
        }
    }

    /// Shapes the way through a barrier that is crossed on the ground.
    pub fn open_lane(&mut self, crossing: &Crossing) {
        let level = crossing.middle.length() - self.terrain.radius();
        let (size, end) = (self.terrain.facet_size(), crossing.reach());
        let side = crossing.half_width().max(size) + size / 2.0;
        for vertex in self.terrain.within(crossing.middle, end + side + size) {
            let at = crossing.locate(self.terrain.directions()[vertex as usize]);
            let height = match crossing.kind {
                CrossingKind::Ford => {
                    let bed = if self.has_depths { -FORD_DEPTH } else { 0.0 };
                    lerp(level, bed, smoothstep(crossing.half_span + size, crossing.half_gap / 2.0, at.y.abs()))
                }
                CrossingKind::Ledge => level + (LEDGE_CLIMB + LEDGE_LEAN * at.x) * smoothstep(end, 0.0, at.y.abs()),
                CrossingKind::Pass => level,
                _ if crossing.is_over_ridge => level,
                _ => continue,
            };
            if at.y.abs() <= end {
                self.blend(vertex, height, smoothstep(side + size, side, at.x.abs()));
                self.cover(vertex, Cover::Track, side - size / 2.0 - at.x.abs());
            }
        }
    }
}
