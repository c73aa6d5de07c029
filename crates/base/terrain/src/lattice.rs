//! An icosahedron with each face cut into a lattice of triangles.
//!
//! Vertices sit on rays through evenly spaced points of the flat faces. So however far each is raised,
//! the triangle over any direction is found by arithmetic, with no search.

use glam::{Mat3, Vec3};
use std::collections::HashMap;

/// About how long a side of one of the icosahedron's faces is, on a sphere of radius 1.
pub(crate) const FACE_SIDE: f32 = 1.1;
/// Corners that share an edge are 2 apart, and all others more than 3.
const LONGEST_EDGE: f32 = 2.1;

#[derive(Clone, Debug)]
struct Face {
    centre: Vec3,
    /// Turns a direction into weights of the three corners.
    to_weights: Mat3,
    /// The vertex at `i` parts of the second corner and `j` of the third is at `i * (cuts + 1) + j`.
    vertices: Vec<u32>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Lattice {
    cuts: usize,
    faces: Vec<Face>,
    pub directions: Vec<Vec3>,
    /// Anticlockwise from outside.
    pub triangles: Vec<[u32; 3]>,
    /// Five or six a vertex; a vertex with five lists one of them twice.
    pub neighbours: Vec<[u32; 6]>,
    /// The distance to each of those, on a sphere of radius 1.
    pub edges: Vec<[f32; 6]>,
    /// For about half of the vertices, the two on each side of it along a line. Those four have none themselves.
    flanks: Vec<Option<[u32; 4]>>,
}

fn icosahedron() -> (Vec<Vec3>, Vec<[usize; 3]>) {
    let golden = (1.0 + 5f32.sqrt()) / 2.0;
    let signs = [(1.0, golden), (1.0, -golden), (-1.0, golden), (-1.0, -golden)];
    let corners: Vec<Vec3> =
        signs.iter().flat_map(|&(a, b)| [Vec3::new(0.0, a, b), Vec3::new(a, b, 0.0), Vec3::new(b, 0.0, a)]).collect();
    let joined = |a: usize, b: usize| corners[a].distance(corners[b]) < LONGEST_EDGE;
    let triples = (0..12).flat_map(|a| (a + 1..12).flat_map(move |b| (a + 1..12).map(move |c| [a, b, c])));
    let outward = |&[a, b, c]: &[usize; 3]| corners[a].dot(corners[b].cross(corners[c])) > 1.0;
    let faces = triples.filter(|&[a, b, c]| joined(a, b) && joined(b, c) && joined(a, c)).filter(outward).collect();
    (corners, faces)
}

impl Lattice {
    pub fn new(cuts: usize) -> Self {
        let (corners, faces) = icosahedron();
        let mut lattice = Self { cuts, ..Self::default() };
        // Faces share the vertices along their edges, which leaves no seam.
        let mut shared = HashMap::new();
        for face in faces {
            let basis = Mat3::from_cols(corners[face[0]], corners[face[1]], corners[face[2]]);
            let mut vertices = vec![0; (cuts + 1) * (cuts + 1)];
            for (i, j) in (0..=cuts).flat_map(|i| (0..=cuts - i).map(move |j| (i, j))) {
                let weights = [cuts - i - j, i, j];
                let mut add = || {
                    lattice.directions.push((basis * Vec3::from(weights.map(|weight| weight as f32))).normalize());
                    lattice.directions.len() as u32 - 1
                };
                let mut key = [0, 1, 2].map(|k| if weights[k] == 0 { (0, 0) } else { (face[k], weights[k]) });
                key.sort_unstable();
                vertices[i * (cuts + 1) + j] =
                    if weights.contains(&0) { *shared.entry(key).or_insert_with(add) } else { add() };
            }
            let face = Face { centre: basis * Vec3::ONE, to_weights: basis.inverse(), vertices };
            for (i, j) in (0..cuts).flat_map(|i| (0..cuts - i).map(move |j| (i, j))) {
                lattice.triangles.push(lattice.triangle(&face, i, j, false));
                if i + j + 1 < cuts {
                    lattice.triangles.push(lattice.triangle(&face, i, j, true));
                }
            }
            lattice.flanks.resize(lattice.directions.len(), None);
            for (i, j) in (1..cuts).flat_map(|i| (1..cuts - i).map(move |j| (i, j))) {
                lattice.flanks[face.vertices[i * (cuts + 1) + j] as usize] = lattice.flanks_of(&face, i, j);
            }
            lattice.faces.push(face);
        }
        let mut found = vec![0; lattice.directions.len()];
        lattice.neighbours = vec![[0; 6]; found.len()];
        for (from, to) in lattice.triangles.iter().flat_map(|&[a, b, c]| [(a, b), (b, c), (c, a)]) {
            lattice.neighbours[from as usize][found[from as usize]..].fill(to);
            found[from as usize] += 1;
        }
        let around = lattice.directions.iter().zip(&lattice.neighbours);
        lattice.edges =
            around.map(|(from, others)| others.map(|to| lattice.directions[to as usize].distance(*from))).collect();
        lattice
    }

    /// About how long a facet's side is, on a sphere of radius 1.
    pub fn side(&self) -> f32 {
        FACE_SIDE / self.cuts as f32
    }

    /// A vertex with an odd coordinate lies midway along a line of vertices with none.
    fn flanks_of(&self, face: &Face, i: usize, j: usize) -> Option<[u32; 4]> {
        let (along_i, along_j) = match (i % 2, j % 2) {
            (0, 0) => return None,
            (1, 0) => (1, 0),
            (0, 1) => (0, 1),
            _ => (1, -1),
        };
        let flank = |steps: isize| {
            let (i, j) = (i.checked_add_signed(steps * along_i)?, j.checked_add_signed(steps * along_j)?);
            (i + j <= self.cuts).then(|| face.vertices[i * (self.cuts + 1) + j])
        };
        Some([flank(-3)?, flank(-1)?, flank(1)?, flank(3)?])
    }

    /// A smooth and costly function at every vertex. It is asked for half of them, and cubics give the rest.
    pub fn sample_sparsely(&self, function: impl Fn(Vec3) -> f32) -> Vec<f32> {
        let sample =
            |(&direction, flanks): (&Vec3, &Option<_>)| if flanks.is_none() { function(direction) } else { 0.0 };
        let mut values: Vec<f32> = self.directions.iter().zip(&self.flanks).map(sample).collect();
        for (vertex, flanks) in self.flanks.iter().enumerate() {
            if let Some([a, b, c, d]) = flanks.map(|flanks| flanks.map(|flank| values[flank as usize])) {
                // The middle of the cubic through four evenly spaced values.
                values[vertex] = (9.0 * (b + c) - (a + d)) / 16.0;
            }
        }
        values
    }

    /// The triangle that the ray along `direction` passes through.
    pub fn triangle_at(&self, direction: Vec3) -> [u32; 3] {
        let mut nearest = (f32::MIN, &self.faces[0]);
        for face in &self.faces {
            let nearness = face.centre.dot(direction);
            if nearness >= nearest.0 {
                nearest = (nearness, face);
            }
        }
        let (_, face) = nearest;
        let weights = face.to_weights * direction;
        let weights = weights * (self.cuts as f32 / weights.element_sum());
        let i = (weights.y as usize).min(self.cuts - 1);
        let j = (weights.z as usize).min(self.cuts - 1 - i);
        let inverted = i + j + 1 < self.cuts && weights.y + weights.z > (i + j + 1) as f32;
        self.triangle(face, i, j, inverted)
    }

    fn triangle(&self, face: &Face, i: usize, j: usize, inverted: bool) -> [u32; 3] {
        let corners =
            if inverted { [(i + 1, j), (i + 1, j + 1), (i, j + 1)] } else { [(i, j), (i + 1, j), (i, j + 1)] };
        corners.map(|(i, j)| face.vertices[i * (self.cuts + 1) + j])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sparse_sample_is_close_to_a_full_one() {
        let wave = |direction: Vec3| (direction.dot(Vec3::new(3.0, 5.0, 7.0))).sin();
        for cuts in [20, 27, 44] {
            let (lattice, asked) = (Lattice::new(cuts), std::cell::Cell::new(0));
            let values = lattice.sample_sparsely(|direction| {
                asked.set(asked.get() + 1);
                wave(direction)
            });
            assert!(asked.get() < values.len() * 2 / 3);
            assert!(values.iter().zip(&lattice.directions).all(|(value, &at)| (value - wave(at)).abs() < 0.05));
        }
    }
}
