//! Where the rover can drive, as a graph of the terrain's vertices.

use super::Surface;
use crate::Liquid;
use farhaul_terrain::Terrain;
use glam::Vec3;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// The steepest ground, in metres a metre, that counts as drivable. Rovers manage somewhat more.
const STEEPEST: f32 = 0.6;
/// Metres that a rover needs between its centre and a prop.
const BERTH: f32 = 1.7;

#[derive(Clone, Debug, Default)]
pub(super) struct Roads {
    /// For each vertex, whether the rover can get there from the pad.
    reached: Vec<bool>,
}

impl Roads {
    pub fn new(surface: &Surface) -> Self {
        let terrain = &surface.terrain;
        let mut open = drivable(surface);
        for prop in surface.props.iter().filter(|prop| prop.radius() > 0.0) {
            let nearest = terrain.vertex_at(prop.position);
            open[nearest as usize] = false;
            for vertex in terrain.neighbours(nearest).into_iter().flat_map(|vertex| terrain.neighbours(vertex)) {
                open[vertex as usize] &=
                    terrain.vertices()[vertex as usize].distance(prop.position) > prop.radius() + BERTH;
            }
        }
        Self { reached: mark(open.len(), &flood(terrain, &mut open, terrain.vertex_at(surface.pad))) }
    }

    /// The vertices of the largest joined stretch of drivable ground.
    pub fn mainland(surface: &Surface) -> Vec<bool> {
        let (mut open, mut largest) = (drivable(surface), Vec::new());
        for seed in 0..open.len() {
            if open[seed] {
                largest = std::cmp::max_by_key(largest, flood(&surface.terrain, &mut open, seed as u32), Vec::len);
            }
        }
        mark(open.len(), &largest)
    }

    pub fn reaches(&self, vertex: u32) -> bool {
        self.reached[vertex as usize]
    }

    /// The shortest way that keeps to the roads. It leaves them only where it must, such as to get back on.
    pub fn way(&self, surface: &Surface, from: u32, to: u32) -> Vec<Vec3> {
        const OFF_ROAD_COST: f32 = 50.0;
        let terrain = &surface.terrain;
        let position = |vertex: u32| terrain.vertices()[vertex as usize];
        let built_on = |vertex| {
            surface.sites.iter().any(|site| site.position.distance(position(vertex)) < site.model.radius + 2.0 * BERTH)
        };
        let mut onward = vec![None; self.reached.len()];
        // The bits of a positive float sort as the float does.
        let mut open = BinaryHeap::from([Reverse((0, to, to))]);
        while let Some(Reverse((cost, vertex, next))) = open.pop().filter(|_| onward[from as usize].is_none()) {
            if onward[vertex as usize].is_some() {
                continue;
            }
            onward[vertex as usize] = Some(next);
            let rough = terrain.neighbours(vertex).into_iter().filter(|&other| !self.reaches(other)).count();
            let rate = if self.reaches(vertex) && !built_on(vertex) { 1.0 + rough as f32 } else { OFF_ROAD_COST };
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

fn drivable(surface: &Surface) -> Vec<bool> {
    let molten = surface.kind.sea.as_ref().is_some_and(|sea| sea.liquid == Liquid::Lava);
    let terrain = &surface.terrain;
    let drivable = |vertex| terrain.slope(vertex) <= STEEPEST && !(molten && terrain.height(vertex) == 0.0);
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
