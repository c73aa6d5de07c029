//! An icosahedron with each face cut into a lattice of triangles.
//!
//! Vertices sit on rays through evenly spaced points of the flat faces. So however far each is raised,
//! the triangle over any direction is found by arithmetic, with no search.

use glam::{Mat3, Vec3};
use std::collections::HashMap;

#[derive(Clone, Debug)]
struct Face {
    centre: Vec3,
    /// Turns a direction into weights of the three corners.
    to_weights: Mat3,
    /// The vertex at `i` parts of the second corner and `j` of the third is at `i * (cuts + 1) + j`.
    vertices: Vec<u32>,
}

#[derive(Clone, Debug)]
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
}

fn icosahedron() -> (Vec<Vec3>, Vec<[usize; 3]>) {
    let golden = (1.0 + 5f32.sqrt()) / 2.0;
    let signs = [(1.0, golden), (1.0, -golden), (-1.0, golden), (-1.0, -golden)];
    let corners: Vec<Vec3> =
        signs.iter().flat_map(|&(a, b)| [Vec3::new(0.0, a, b), Vec3::new(a, b, 0.0), Vec3::new(b, 0.0, a)]).collect();
    let joined = |a: usize, b: usize| corners[a].distance(corners[b]) < 2.1;
    let triples = (0..12).flat_map(|a| (a + 1..12).flat_map(move |b| (a + 1..12).map(move |c| [a, b, c])));
    let outward = |&[a, b, c]: &[usize; 3]| corners[a].dot(corners[b].cross(corners[c])) > 1.0;
    let faces = triples.filter(|&[a, b, c]| joined(a, b) && joined(b, c) && joined(a, c)).filter(outward).collect();
    (corners, faces)
}

impl Lattice {
    pub fn new(cuts: usize) -> Self {
        let (corners, faces) = icosahedron();
        let mut lattice =
            Self { cuts, faces: vec![], directions: vec![], triangles: vec![], neighbours: vec![], edges: vec![] };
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

    /// The triangle that the ray along `direction` passes through.
    pub fn triangle_at(&self, direction: Vec3) -> [u32; 3] {
        let nearer = |a: &&Face, b: &&Face| a.centre.dot(direction).total_cmp(&b.centre.dot(direction));
        let face = self.faces.iter().max_by(nearer).unwrap_or(&self.faces[0]);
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
