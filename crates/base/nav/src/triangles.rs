//! The floor as joined triangles. It knows exactly what can be reached, and finds a way through
//! gaps that are too narrow for the grid.

use crate::polygon::cross;
use farhaul_math::closest_on_segment;
use glam::Vec2;
use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

/// Triangles that a person can walk between.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Island(usize);

#[derive(Clone, Debug)]
pub(crate) struct Triangles {
    corners: Vec<[Vec2; 3]>,
    /// The triangle across the side from each corner to the next.
    neighbours: Vec<[Option<usize>; 3]>,
    islands: Vec<Island>,
}

impl Triangles {
    pub fn new(corners: Vec<[Vec2; 3]>) -> Self {
        let key = |point: Vec2| point.to_array().map(f32::to_bits);
        let mut neighbours = vec![[None; 3]; corners.len()];
        let mut sides = HashMap::new();
        for (triangle, points) in corners.iter().enumerate() {
            for side in 0..3 {
                let (a, b) = (key(points[side]), key(points[(side + 1) % 3]));
                if let Some((other, other_side)) = sides.insert((a.min(b), a.max(b)), (triangle, side)) {
                    neighbours[triangle][side] = Some(other);
                    neighbours[other][other_side] = Some(triangle);
                }
            }
        }
        let mut islands = vec![None; corners.len()];
        for seed in 0..corners.len() {
            let mut pending = vec![seed];
            while let Some(triangle) = pending.pop() {
                if islands[triangle].is_none() {
                    islands[triangle] = Some(Island(seed));
                    pending.extend(neighbours[triangle].iter().flatten());
                }
            }
        }
        Self { corners, neighbours, islands: islands.into_iter().flatten().collect() }
    }

    pub fn island(&self, triangle: usize) -> Island {
        self.islands[triangle]
    }

    pub fn centre(&self, triangle: usize) -> Vec2 {
        self.corners[triangle].iter().sum::<Vec2>() / 3.0
    }

    /// The triangle nearest to `point`, on `island` if one is given, and its nearest point.
    pub fn nearest(&self, point: Vec2, island: Option<Island>) -> Option<(usize, Vec2)> {
        let candidates = || (0..self.corners.len()).filter(|&i| island.is_none_or(|island| self.islands[i] == island));
        let sides = |i: usize| [0, 1, 2].map(|side| (self.corners[i][side], self.corners[i][(side + 1) % 3]));
        if let Some(holder) = candidates().find(|&i| sides(i).iter().all(|&(a, b)| cross(a, b, point) > 0.0)) {
            return Some((holder, point));
        }
        candidates()
            .flat_map(|i| sides(i).map(|(a, b)| (i, closest_on_segment(point, a, b))))
            .min_by(|a, b| a.1.distance_squared(point).total_cmp(&b.1.distance_squared(point)))
    }

    /// A way from `start` in one triangle to another triangle, through the middles of the sides between.
    pub fn corridor(&self, start: Vec2, from: usize, to: usize) -> Option<Vec<Vec2>> {
        let mut entered: Vec<Option<(usize, Vec2)>> = vec![None; self.corners.len()];
        // The bits of a positive float sort as the float does.
        let mut open = BinaryHeap::from([Reverse((0f32.to_bits(), from, from, start.to_array().map(f32::to_bits)))]);
        while entered[to].is_none() {
            let Reverse((cost, triangle, parent, door)) = open.pop()?;
            if entered[triangle].is_some() {
                continue;
            }
            let door = Vec2::from(door.map(f32::from_bits));
            entered[triangle] = Some((parent, door));
            for (side, next) in self.neighbours[triangle].iter().enumerate() {
                let Some(next) = next.filter(|&next| entered[next].is_none()) else { continue };
                let exit = self.corners[triangle][side].midpoint(self.corners[triangle][(side + 1) % 3]);
                let cost = f32::from_bits(cost) + door.distance(exit);
                open.push(Reverse((cost.to_bits(), next, triangle, exit.to_array().map(f32::to_bits))));
            }
        }
        // Going by each centre keeps the way off the walls, even from a start that is on one.
        let (mut way, mut triangle) = (vec![self.centre(to)], to);
        while triangle != from {
            let (parent, door) = entered[triangle]?;
            way.extend([door, self.centre(parent)]);
            triangle = parent;
        }
        way.reverse();
        Some(way)
    }
}
