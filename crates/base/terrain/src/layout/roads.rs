//! Where a rover can drive, as a graph of the terrain's vertices.

use super::lowland::Lowland;
use crate::Terrain;
use crate::shaping::{Cover, Crossing, CrossingKind, Shaped};
use glam::{Vec2, Vec3};
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// The steepest ground, in metres a metre, that counts as drivable. Rovers manage somewhat more.
const STEEPEST: f32 = 0.6;
/// Metres of water that count as drivable.
const DEEPEST: f32 = 0.3;
/// Metres that a rover needs between its centre and a prop.
const BERTH: f32 = 1.7;
/// What a metre off the roads costs, in metres on them: on natural ground, and among cliffs and rivers.
const OFF_ROAD_COST: f32 = 50.0;
const BARRED_COST: f32 = 2000.0;
/// The same for a risky crossing on the safe way, and for mud, ice and water.
const RISK_COST: f32 = 150.0;
const MIRE_COST: f32 = 4.0;
/// The same for wild ground on the safe way, and what each metre a metre of its slope adds.
const WILD_COST: f32 = 1.7;
const SLOPE_COST: f32 = 3.0;

/// Which way to take, where there is a choice.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Way {
    /// By tracks and bridges.
    #[default]
    Safe,
    /// Across country, and by any crossing.
    Short,
}

/// One joined stretch of ground that a rover can roam. Its methods take the terrain that it was laid out on.
#[derive(Clone, Debug, Default)]
pub struct Roads {
    /// For each vertex, whether it is on them.
    reached: Vec<bool>,
    /// For each vertex of shaped ground, the crossing whose lane it is in.
    lanes: Vec<Option<u16>>,
    /// For each vertex, whether a lamp lights it. It is empty if there are none.
    lit: Vec<bool>,
    shaped: Shaped,
    /// What they were laid out among, to lay them out again.
    lowland: Lowland,
    obstacles: Vec<(Vec3, f32)>,
}

/// What has been built since a planet was laid out.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Additions {
    /// Bridges, ramps and lifts.
    pub crossings: Vec<Crossing>,
    /// Short, straight tracks, each with its metres to either side.
    pub tracks: Vec<([Vec3; 2], f32)>,
    /// Lamps, each with the metres that it lights. Lit ground is as good a way as a track.
    pub lamps: Vec<(Vec3, f32)>,
    /// What stands in the way, each with its radius.
    pub obstacles: Vec<(Vec3, f32)>,
}

impl Roads {
    /// What can be reached from `start`, round obstacles that each have a centre and a radius.
    pub(super) fn new(
        terrain: &Terrain,
        lowland: Lowland,
        shaped: Shaped,
        start: Vec3,
        obstacles: impl Iterator<Item = (Vec3, f32)>,
    ) -> Self {
        let mut open = drivable(terrain, lowland);
        let obstacles: Vec<_> = obstacles.filter(|(_, radius)| *radius > 0.0).collect();
        for &(centre, radius) in &obstacles {
            let nearest = terrain.vertex_at(centre);
            open[nearest as usize] = false;
            for vertex in terrain.neighbours(nearest).into_iter().flat_map(|vertex| terrain.neighbours(vertex)) {
                open[vertex as usize] &= terrain.vertices()[vertex as usize].distance(centre) > radius + BERTH;
            }
        }
        let mut lanes = vec![None; if shaped.is_any() { open.len() } else { 0 }];
        for (crossing, index) in shaped.crossings.iter().zip(0..) {
            beneath(terrain, crossing).for_each(|vertex| open[vertex as usize] = false);
            for vertex in lane(terrain, crossing) {
                (open[vertex as usize], lanes[vertex as usize]) = (true, Some(index));
            }
        }
        let reached = mark(open.len(), &flood(terrain, &mut open, terrain.vertex_at(start)));
        Self { reached, lanes, lit: Vec::new(), shaped, lowland, obstacles }
    }

    /// The same from `start`, with more built, and only those of the old obstacles that still stand.
    pub fn with(&self, terrain: &Terrain, start: Vec3, added: &Additions, stands: impl Fn(Vec3, f32) -> bool) -> Self {
        let mut shaped = self.shaped.clone();
        if !added.crossings.is_empty() {
            shaped.make_room(terrain);
        }
        shaped.crossings.extend(added.crossings.iter().cloned());
        added.tracks.iter().for_each(|&(ends, half_width)| shaped.pave(terrain, ends, half_width));
        let old = self.obstacles.iter().copied().filter(|&(centre, radius)| stands(centre, radius));
        let roads = Self::new(terrain, self.lowland, shaped, start, old.chain(added.obstacles.iter().copied()));
        let lit: Vec<_> = added.lamps.iter().flat_map(|&(at, reach)| terrain.within(at, reach)).collect();
        Self { lit: if lit.is_empty() { Vec::new() } else { mark(roads.reached.len(), &lit) }, ..roads }
    }

    /// Whether a lamp lights a vertex.
    pub fn is_lit(&self, vertex: u32) -> bool {
        self.lit.get(vertex as usize) == Some(&true)
    }

    /// Whether they lead to within some metres of a point.
    pub fn come_near(&self, terrain: &Terrain, point: Vec3, metres: f32) -> bool {
        terrain.within(point, metres).into_iter().any(|vertex| self.has(vertex))
    }

    /// The largest stretch, before anything stands on it.
    pub(super) fn mainland(terrain: &Terrain, lowland: Lowland) -> Self {
        let (mut open, mut largest) = (drivable(terrain, lowland), Vec::new());
        for seed in 0..open.len() {
            if open[seed] {
                largest = std::cmp::max_by_key(largest, flood(terrain, &mut open, seed as u32), Vec::len);
            }
        }
        Self { reached: mark(open.len(), &largest), ..Self::default() }
    }

    /// The part that can be reached from a point without crossing a barrier.
    pub(super) fn bank_of(&self, terrain: &Terrain, point: Vec3) -> Self {
        let is_open = |(&is_reached, vertex)| is_reached && self.crossing_at(vertex).is_none();
        let mut open: Vec<bool> = self.reached.iter().zip(0..).map(is_open).collect();
        Self { reached: mark(open.len(), &flood(terrain, &mut open, terrain.vertex_at(point))), ..Self::default() }
    }

    pub(super) fn has(&self, vertex: u32) -> bool {
        self.reached[vertex as usize]
    }

    /// The covers and the crossings that they were laid out among.
    pub fn shaped(&self) -> &Shaped {
        &self.shaped
    }

    fn crossing_at(&self, vertex: u32) -> Option<&Crossing> {
        self.lanes.get(vertex as usize)?.map(|index| &self.shaped.crossings[usize::from(index)])
    }

    /// Whether they lead to a point.
    pub fn reaches(&self, terrain: &Terrain, point: Vec3) -> bool {
        self.has(terrain.vertex_at(point))
    }

    /// The nearest ground on them that is not part of a crossing.
    pub fn nearest_firm(&self, terrain: &Terrain, point: Vec3) -> Vec3 {
        terrain.nearest(point, |vertex| {
            self.has(vertex) && self.crossing_at(vertex).is_none() && terrain.height(vertex) >= 0.0
        })
    }

    /// The safe way or the short one, along the roads and clear of buildings that each have a centre and a radius.
    ///
    /// It leaves the roads only where it must, such as to get back on. It takes each crossing straight, along its
    /// middle line.
    pub fn way_by(&self, way: Way, terrain: &Terrain, from: Vec3, to: Vec3, buildings: &[(Vec3, f32)]) -> Vec<Vec3> {
        let (start, end) = (terrain.vertex_at(from), terrain.vertex_at(to));
        let position = |vertex: u32| terrain.vertices()[vertex as usize];
        let built_on =
            |vertex| buildings.iter().any(|(centre, radius)| centre.distance(position(vertex)) < radius + 2.0 * BERTH);
        let mut onward = vec![None; self.reached.len()];
        // The bits of a positive float sort as the float does.
        let mut open = BinaryHeap::from([Reverse((0, end, end))]);
        while let Some(Reverse((cost, vertex, next))) = open.pop().filter(|_| onward[start as usize].is_none()) {
            if onward[vertex as usize].is_some() {
                continue;
            }
            onward[vertex as usize] = Some(next);
            let rate = self.toll(way, terrain, vertex, position(next)).max(f32::from(built_on(vertex)) * OFF_ROAD_COST);
            for other in terrain.neighbours(vertex).into_iter().filter(|&other| onward[other as usize].is_none()) {
                let cost = f32::from_bits(cost) + position(vertex).distance(position(other)) * rate;
                open.push(Reverse((cost.to_bits(), other, vertex)));
            }
        }
        let vertices = std::iter::successors(Some(start), |&vertex| onward[vertex as usize].filter(|_| vertex != end));
        self.shaped.crossings.iter().fold(vertices.map(position).collect(), straighten)
    }

    /// What a metre costs at a vertex, on the way to a point.
    fn toll(&self, way: Way, terrain: &Terrain, vertex: u32, next: Vec3) -> f32 {
        if let Some(crossing) = self.crossing_at(vertex) {
            let is_backward = (next - terrain.vertices()[vertex as usize]).dot(crossing.ahead) < 0.0;
            return match crossing.kind {
                CrossingKind::Ramp if is_backward => BARRED_COST,
                kind if way == Way::Safe && !kind.is_safe() => RISK_COST,
                _ => 1.0,
            };
        }
        let rough = terrain.neighbours(vertex).into_iter().filter(|&other| !self.has(other)).count() as f32;
        let cover = self.shaped.cover(vertex);
        match () {
            _ if !self.has(vertex) => {
                if self.shaped.is_any() {
                    BARRED_COST
                } else {
                    OFF_ROAD_COST
                }
            }
            _ if matches!(cover, Cover::Mud | Cover::Ice) || terrain.height(vertex) < 0.0 => MIRE_COST + rough,
            _ if !self.shaped.is_any() || cover == Cover::Track || way == Way::Short => 1.0 + rough,
            _ if self.is_lit(vertex) => 1.0 + rough,
            _ => WILD_COST + SLOPE_COST * terrain.slope(vertex) + rough,
        }
    }
}

/// The vertices by which a crossing joins its two sides.
fn lane(terrain: &Terrain, crossing: &Crossing) -> impl Iterator<Item = u32> {
    let (side, end) = (terrain.facet_size() * 0.8, crossing.half_span + 1.5 * terrain.facet_size());
    terrain.within(crossing.middle, end + side).into_iter().filter(move |&vertex| {
        let at = crossing.locate(terrain.directions()[vertex as usize]).abs();
        at.x <= side && at.y <= end
    })
}

/// The floor of a gorge under and beside a deck, which must not seem to join it.
fn beneath(terrain: &Terrain, crossing: &Crossing) -> impl Iterator<Item = u32> {
    let (size, has_deck) = (terrain.facet_size(), !crossing.slabs().is_empty() || crossing.kind == CrossingKind::Lift);
    let bounds = Vec2::new(2.5 * size, crossing.half_span - size);
    let is_beneath =
        move |&vertex: &u32| crossing.locate(terrain.directions()[vertex as usize]).abs().cmple(bounds).all();
    terrain.within(crossing.middle, bounds.length()).into_iter().filter(is_beneath).filter(move |_| has_deck)
}

/// Replaces the part of a way that passes over a crossing with the straight line along it.
fn straighten(mut way: Vec<Vec3>, crossing: &Crossing) -> Vec<Vec3> {
    /// Metres between the new points, and beside the crossing within which the old ones are dropped.
    const SPACING: f32 = 2.0;
    const MARGIN: f32 = 6.0;
    let along = |point: &Vec3| crossing.locate(*point).y;
    let is_on_it = |point: &Vec3| crossing.is_beside(*point, 2.0) && along(point).abs() < crossing.half_span / 2.0;
    let Some(middle) = way.iter().position(is_on_it) else { return way };
    let is_clear = |point: &Vec3| !crossing.is_beside(*point, MARGIN) || along(point).abs() > crossing.reach();
    let first = way[..middle].iter().rposition(is_clear).map_or(0, |clear| clear + 1);
    let last = way[middle..].iter().position(is_clear).map_or(way.len(), |clear| middle + clear) - 1;
    let sign = (along(&way[last]) - along(&way[first])).signum();
    // A way that begins or ends on the crossing does not go back to its end.
    let is_lined_up = first == 0 && crossing.is_beside(way[0], 0.5);
    let from = if is_lined_up { along(&way[0]) } else { -sign * crossing.reach() };
    let to = if last + 1 == way.len() { along(&way[last]) } else { sign * crossing.reach() };
    let pieces = ((to - from).abs() / SPACING).ceil().max(1.0);
    let line = (0..=pieces as u32).map(|piece| crossing.along(from + (to - from) * piece as f32 / pieces));
    let kept_end = (last + 1 == way.len()).then_some(way[last]);
    way.splice(first..=last, line.chain(kept_end));
    way
}

fn drivable(terrain: &Terrain, lowland: Lowland) -> Vec<bool> {
    let is_barred = |vertex| {
        lowland == Lowland::Impassable && terrain.height(vertex) <= 0.0
            || terrain.height(vertex) * terrain.relief() < -DEEPEST
    };
    let drivable = |vertex| terrain.slope(vertex) <= STEEPEST && !is_barred(vertex);
    (0..terrain.vertices().len() as u32).map(drivable).collect()
}

/// Closes every open vertex that joins `seed`, and returns them.
fn flood(terrain: &Terrain, open: &mut [bool], seed: u32) -> Vec<u32> {
    let mut found = Vec::from_iter(std::mem::take(&mut open[seed as usize]).then_some(seed));
    let mut next = 0;
    while let Some(&vertex) = found.get(next) {
        for other in terrain.neighbours(vertex) {
            if std::mem::take(&mut open[other as usize]) {
                found.push(other);
            }
        }
        next += 1;
    }
    found
}

fn mark(count: usize, vertices: &[u32]) -> Vec<bool> {
    let mut marked = vec![false; count];
    vertices.iter().for_each(|&vertex| marked[vertex as usize] = true);
    marked
}
