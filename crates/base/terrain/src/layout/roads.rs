//! Where a rover can drive, as a graph of the terrain's vertices.

use super::lowland::Lowland;
use crate::Terrain;
use glam::Vec3;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// The steepest ground, in metres a metre, that counts as drivable. Rovers manage somewhat more.
const STEEPEST: f32 = 0.6;
/// Metres that a rover needs between its centre and a prop.
const BERTH: f32 = 1.7;
/// What a metre off the roads costs, in metres on them.
const OFF_ROAD_COST: f32 = 50.0;

/// One joined stretch of ground that a rover can roam. Its methods take the terrain that it was laid out on.
#[derive(Clone, Debug, Default)]
pub struct Roads {
    /// For each vertex, whether it is on them.
    reached: Vec<bool>,
}

impl Roads {
    /// What can be reached from `start`, round obstacles that each have a centre and a radius.
    pub(super) fn new(
        terrain: &Terrain,
        lowland: Lowland,
        start: Vec3,
        obstacles: impl Iterator<Item = (Vec3, f32)>,
    ) -> Self {
        let mut open = drivable(terrain, lowland);
        for (centre, radius) in obstacles.filter(|(_, radius)| *radius > 0.0) {
            let nearest = terrain.vertex_at(centre);
            open[nearest as usize] = false;
            for vertex in terrain.neighbours(nearest).into_iter().flat_map(|vertex| terrain.neighbours(vertex)) {
                open[vertex as usize] &= terrain.vertices()[vertex as usize].distance(centre) > radius + BERTH;
            }
        }
        Self { reached: mark(open.len(), &flood(terrain, &mut open, terrain.vertex_at(start))) }
    }

    /// The largest stretch, before anything stands on it.
    pub(super) fn mainland(terrain: &Terrain, lowland: Lowland) -> Self {
        let (mut open, mut largest) = (drivable(terrain, lowland), Vec::new());
        for seed in 0..open.len() {
            if open[seed] {
                largest = std::cmp::max_by_key(largest, flood(terrain, &mut open, seed as u32), Vec::len);
            }
        }
        Self { reached: mark(open.len(), &largest) }
    }

    pub(super) fn has(&self, vertex: u32) -> bool {
        self.reached[vertex as usize]
    }

    /// Whether they lead to a point.
    pub fn reaches(&self, terrain: &Terrain, point: Vec3) -> bool {
        self.has(terrain.vertex_at(point))
    }

    /// The shortest way that keeps to the roads, and clear of buildings that each have a centre and a radius.
    ///
    /// It leaves the roads only where it must, such as to get back on.
    pub fn way(&self, terrain: &Terrain, from: Vec3, to: Vec3, buildings: &[(Vec3, f32)]) -> Vec<Vec3> {
        let (from, to) = (terrain.vertex_at(from), terrain.vertex_at(to));
        let position = |vertex: u32| terrain.vertices()[vertex as usize];
        let built_on =
            |vertex| buildings.iter().any(|(centre, radius)| centre.distance(position(vertex)) < radius + 2.0 * BERTH);
        let mut onward = vec![None; self.reached.len()];
        // The bits of a positive float sort as the float does.
        let mut open = BinaryHeap::from([Reverse((0, to, to))]);
        while let Some(Reverse((cost, vertex, next))) = open.pop().filter(|_| onward[from as usize].is_none()) {
            if onward[vertex as usize].is_some() {
                continue;
            }
            onward[vertex as usize] = Some(next);
            let rough = terrain.neighbours(vertex).into_iter().filter(|&other| !self.has(other)).count();
            let rate = if self.has(vertex) && !built_on(vertex) { 1.0 + rough as f32 } else { OFF_ROAD_COST };
            for other in terrain.neighbours(vertex) {
                let cost = f32::from_bits(cost) + position(vertex).distance(position(other)) * rate;
                open.push(Reverse((cost.to_bits(), other, vertex)));
            }
        }
        std::iter::successors(Some(from), |&vertex| onward[vertex as usize].filter(|_| vertex != to))
            .map(position)
            .collect()
    }
}

fn drivable(terrain: &Terrain, lowland: Lowland) -> Vec<bool> {
    let is_barred = |vertex| lowland == Lowland::Impassable && terrain.height(vertex) == 0.0;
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
