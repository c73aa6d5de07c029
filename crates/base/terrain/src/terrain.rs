//! A planet's ground as triangles.

use crate::Landform;
use crate::lattice::{FACE_SIDE, Lattice};
use crate::spherical::share_along;
use farhaul_math::{lerp, smoothstep};
use glam::Vec3;
use std::collections::BTreeSet;
use std::sync::OnceLock;

/// Metres along a facet's side, where the limits on their number allow.
const FACET_SIZE: f32 = 2.4;
/// The limits on how many facets lie along each edge of the icosahedron.
const FEWEST_CUTS: usize = 20;
const MOST_CUTS: usize = 44;
/// How many times its reach from the middle a levelled patch has blended out.
const BLEND_REACH: f32 = 2.5;

/// Closed, faceted ground. Vertices are named by their index in [`Terrain::vertices`].
#[derive(Clone, Debug)]
pub struct Terrain {
    radius: f32,
    relief: f32,
    lattice: &'static Lattice,
    /// From 0 at `radius` to 1 at `radius + relief`.
    heights: Vec<f32>,
    vertices: Vec<Vec3>,
    slopes: Vec<f32>,
}

impl Terrain {
    /// Ground that runs from `radius` up to `radius + relief`.
    pub fn new(seed: u64, radius: f32, relief: f32, landform: &Landform) -> Self {
        let lattice = Self::lattice(radius);
        Self::on(lattice, radius, relief, landform.heights(seed, radius, lattice))
    }

    /// Ground at the distance from the centre that a function gives for each unit direction.
    /// `about` is a usual such distance, which decides how many facets there are.
    pub fn from_distances(about: f32, distance: impl FnMut(Vec3) -> f32) -> Self {
        let lattice = Self::lattice(about);
        let distances: Vec<f32> = lattice.directions.iter().copied().map(distance).collect();
        let [lowest, highest] =
            [f32::min, f32::max].map(|pick| distances.iter().copied().reduce(pick).unwrap_or(about));
        // A distance that is not a number stays so, for the caller to find.
        let share = |distance: &f32| (distance - lowest) / (highest - lowest).max(f32::MIN_POSITIVE);
        Self::on(lattice, lowest, highest - lowest, distances.iter().map(share).collect())
    }

    /// Planets of about one size share a lattice.
    fn lattice(radius: f32) -> &'static Lattice {
        static LATTICES: [OnceLock<Lattice>; MOST_CUTS + 1] = [const { OnceLock::new() }; _];
        let cuts = ((radius * FACE_SIDE / FACET_SIZE) as usize).clamp(FEWEST_CUTS, MOST_CUTS);
        LATTICES[cuts].get_or_init(|| Lattice::new(cuts))
    }

    fn on(lattice: &'static Lattice, radius: f32, relief: f32, heights: Vec<f32>) -> Self {
        let vertices =
            lattice.directions.iter().zip(&heights).map(|(up, height)| up * (radius + relief * height)).collect();
        let mut terrain = Self { radius, relief, lattice, heights, vertices, slopes: Vec::new() };
        terrain.slopes = (0..terrain.heights.len() as u32).map(|vertex| terrain.measure_slope(vertex)).collect();
        terrain
    }

    /// The distance from the centre of the lowest natural ground, and so of the sea.
    pub fn radius(&self) -> f32 {
        self.radius
    }

    /// Metres that a height of 1 stands for.
    pub fn relief(&self) -> f32 {
        self.relief
    }

    /// About how many metres long a facet's side is.
    pub(crate) fn facet_size(&self) -> f32 {
        self.lattice.side() * self.radius
    }

    /// Gives each vertex a height in metres over the radius.
    pub(crate) fn set_heights(&mut self, metres: &[f32]) {
        let relief = self.relief.max(1.0);
        *self = Self::on(self.lattice, self.radius, relief, metres.iter().map(|height| height / relief).collect());
    }

    /// The nearest vertex to a point, and the others within some metres of it.
    pub(crate) fn within(&self, point: Vec3, reach: f32) -> Vec<u32> {
        let (centre, mut found) = (point.normalize_or(Vec3::Z), vec![self.vertex_at(point)]);
        let (mut seen, mut next) = (BTreeSet::from([found[0]]), 0);
        while let Some(&vertex) = found.get(next) {
            let is_near = |other: &u32| self.directions()[*other as usize].distance(centre) * self.radius <= reach;
            found.extend(self.neighbours(vertex).into_iter().filter(|other| is_near(other) && seen.insert(*other)));
            next += 1;
        }
        found
    }

    /// Every corner of a facet.
    pub fn vertices(&self) -> &[Vec3] {
        &self.vertices
    }

    /// Every facet, anticlockwise from outside.
    pub fn facets(&self) -> &[[u32; 3]] {
        &self.lattice.triangles
    }

    /// The corners of a facet.
    pub fn corners(&self, facet: [u32; 3]) -> [Vec3; 3] {
        facet.map(|vertex| self.vertices[vertex as usize])
    }

    /// A vertex's height as a share of the relief. It is 0 under a sea, or less where the ground is shaped.
    #[inline]
    pub fn height(&self, vertex: u32) -> f32 {
        self.heights[vertex as usize]
    }

    /// The vertices that share a side with this one.
    #[inline]
    pub fn neighbours(&self, vertex: u32) -> [u32; 6] {
        self.lattice.neighbours[vertex as usize]
    }

    /// The facet under or over a point.
    pub fn facet_at(&self, point: Vec3) -> [u32; 3] {
        self.lattice.triangle_at(point)
    }

    /// The nearest corner of the facet under or over a point.
    pub fn vertex_at(&self, point: Vec3) -> u32 {
        let nearness = |vertex: &u32| self.lattice.directions[*vertex as usize].dot(point);
        self.facet_at(point).into_iter().max_by(|a, b| nearness(a).total_cmp(&nearness(b))).unwrap_or_default()
    }

    /// The nearest vertex that suits, or the point itself if none does.
    pub(crate) fn nearest(&self, point: Vec3, suits: impl Fn(u32) -> bool) -> Vec3 {
        // Whether a vertex suits is the dear question, so it is asked only of one that would be the nearest yet.
        let mut nearest = (f32::MIN, point);
        for (direction, vertex) in self.directions().iter().zip(0..) {
            let nearness = direction.dot(point);
            if nearness >= nearest.0 && suits(vertex) {
                nearest = (nearness, self.vertices[vertex as usize]);
            }
        }
        nearest.1
    }

    /// The ground's distance from the centre, under or over a point.
    pub fn radius_at(&self, point: Vec3) -> f32 {
        let [a, b, c] = self.corners(self.facet_at(point));
        let normal = (b - a).cross(c - a);
        a.dot(normal) / point.normalize_or(a.normalize()).dot(normal)
    }

    /// The ground under or over a point.
    pub fn ground_at(&self, point: Vec3) -> Vec3 {
        point.normalize_or(Vec3::Z) * self.radius_at(point)
    }

    /// The steepest rise or fall to a neighbour, in metres a metre.
    #[inline]
    pub fn slope(&self, vertex: u32) -> f32 {
        self.slopes[vertex as usize]
    }

    fn measure_slope(&self, vertex: u32) -> f32 {
        let sides = self.lattice.neighbours[vertex as usize].iter().zip(&self.lattice.edges[vertex as usize]);
        let height = self.height(vertex);
        let rises = sides.map(|(&other, length)| (self.height(other) - height).abs() / length);
        rises.fold(0.0, |most, rise| if rise > most { rise } else { most }) * self.relief / self.radius
    }

    /// The unit vector to each vertex.
    pub fn directions(&self) -> &[Vec3] {
        &self.lattice.directions
    }

    /// Each vertex within some metres of a short line, with its metres from that and its share of the way along.
    pub(crate) fn beside(&self, from: Vec3, to: Vec3, reach: f32) -> Vec<(u32, f32, f32)> {
        let [from, to] = [from, to].map(|end| end.normalize_or(Vec3::Z) * self.radius);
        let measure = |vertex: u32| {
            let point = self.directions()[vertex as usize] * self.radius;
            let share = share_along(from, to, point);
            (vertex, (from.lerp(to, share).normalize_or(Vec3::Z) * self.radius).distance(point), share)
        };
        let around = self.within(from + to, from.distance(to) / 2.0 + reach);
        around.into_iter().map(measure).filter(|(_, distance, _)| *distance <= reach).collect()
    }

    /// Evens the ground out to a straight slope between two points, for some metres to each side. It digs, and fills,
    /// no more than the metres in `limits`, so that it leaves cliffs and rivers as they are.
    pub fn grade(&mut self, [from, to]: [Vec3; 2], half_width: f32, limits: std::ops::RangeInclusive<f32>) {
        let verge = half_width + self.facet_size();
        let mut near = self.beside(from, to, verge);
        near.retain(|&(vertex, ..)| self.height(vertex) > 0.0 && self.relief > 0.0);
        for &(vertex, distance, share) in &near {
            let rise = lerp(from.length(), to.length(), share) - self.vertices[vertex as usize].length();
            if limits.contains(&rise) {
                let height = self.height(vertex) + rise * smoothstep(verge, half_width, distance) / self.relief;
                self.set_height(vertex, height.max(f32::EPSILON));
            }
        }
        near.iter().for_each(|&(vertex, ..)| self.remeasure_round(vertex));
    }

    /// Levels the ground within `reach` metres of a point, and blends it out over as far again and a half.
    pub fn level(&mut self, point: Vec3, reach: f32) {
        let (centre, level) = (point.normalize_or(Vec3::Z), self.height(self.vertex_at(point)));
        let furthest = (reach * BLEND_REACH / self.radius).powi(2);
        let directions = self.lattice.directions.iter().zip(0..);
        let near: Vec<(&Vec3, u32)> = directions.filter(|(up, _)| up.distance_squared(centre) < furthest).collect();
        for &(up, vertex) in &near {
            let share = smoothstep(reach * BLEND_REACH, reach, up.distance(centre) * self.radius);
            self.set_height(vertex, lerp(self.height(vertex), level, share));
        }
        near.iter().for_each(|&(_, vertex)| self.remeasure_round(vertex));
    }

    /// It leaves the slopes as they were, for [`Self::remeasure_round`] once every height is set.
    fn set_height(&mut self, vertex: u32, height: f32) {
        self.heights[vertex as usize] = height;
        self.vertices[vertex as usize] = self.directions()[vertex as usize] * (self.radius + self.relief * height);
    }

    fn remeasure_round(&mut self, moved: u32) {
        for vertex in self.neighbours(moved).into_iter().chain([moved]) {
            self.slopes[vertex as usize] = self.measure_slope(vertex);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use farhaul_math::Rand;
    use std::collections::HashSet;

    fn rugged(seed: u64, radius: f32) -> Terrain {
        let landform = Landform { hill_size: 30.0, roughness: 0.5, ridges: 0.3, dunes: 0.2, craters: 3.0, sea: 0.25 };
        Terrain::new(seed, radius, radius * 0.1, &landform)
    }

    #[test]
    fn the_mesh_is_closed_with_no_seam_or_pinch() {
        let terrain = rugged(1, 60.0);
        let sides: HashSet<_> = terrain.facets().iter().flat_map(|&[a, b, c]| [(a, b), (b, c), (c, a)]).collect();
        assert_eq!(sides.len(), terrain.facets().len() * 3);
        assert_eq!(terrain.vertices().len() + terrain.facets().len() - sides.len() / 2, 2);
        for &(a, b) in &sides {
            assert!(sides.contains(&(b, a)) && terrain.neighbours(a).contains(&b));
            let side = terrain.vertices()[a as usize].normalize().distance(terrain.vertices()[b as usize].normalize());
            assert!((1.7..3.3).contains(&(side * 60.0)), "a side of {} m", side * 60.0);
        }
    }

    #[test]
    fn the_ground_that_is_measured_is_the_ground_that_is_drawn() {
        let mut rand = Rand::chacha(2);
        for radius in [40.0, 200.0] {
            let terrain = rugged(2, radius);
            for &facet in terrain.facets() {
                let [a, b, c] = terrain.corners(facet);
                for point in [a, a.midpoint(b), a.lerp(b, rand.random()).lerp(c, rand.random())] {
                    assert!((terrain.radius_at(point * 1.5) - point.length()).abs() < 2e-3);
                }
            }
        }
    }

    #[test]
    fn slopes_follow_the_ground_when_it_is_levelled() {
        let mut terrain = rugged(5, 60.0);
        let middle = terrain.vertex_at(Vec3::ONE);
        assert!(terrain.slope(middle) > 0.01);
        terrain.level(Vec3::ONE, 7.0);
        assert!(terrain.slope(middle) < 1e-5);
        assert!((0..terrain.vertices().len() as u32).all(|at| terrain.slope(at) == terrain.measure_slope(at)));
    }

    #[test]
    fn the_seed_decides_the_ground_which_spans_the_relief() {
        let terrain = rugged(3, 60.0);
        assert_eq!(terrain.vertices(), rugged(3, 60.0).vertices());
        assert_ne!(terrain.vertices(), rugged(4, 60.0).vertices());
        let radii = || terrain.vertices().iter().map(|vertex| vertex.length());
        assert!(
            (radii().fold(0.0, f32::max) - 66.0).abs() < 1e-3 && (radii().fold(99.0, f32::min) - 60.0).abs() < 1e-3
        );
    }
}
