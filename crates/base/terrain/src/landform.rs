//! The heights of a planet, from 3D noise, which has no seam or pole.

use crate::lattice::Lattice;
use crate::random_direction;
use farhaul_math::{Rand, inv_lerp, lerp, sin_t, smoothstep};
use fastnoise_lite::{FastNoiseLite, FractalType};
use glam::Vec3;

/// What shapes the ground. Strengths are relative to the hills.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Landform {
    /// Metres from one hill to the next.
    pub hill_size: f32,
    /// How much finer detail lies on the hills, 0 to 1.
    pub roughness: f32,
    /// How far hills are sharpened into ridges, 0 to 1.
    pub ridges: f32,
    /// The strength of parallel dunes.
    pub dunes: f32,
    /// Craters in each 10,000 m².
    pub craters: f32,
    /// The share of the surface, 0 to 1, that is flooded flat.
    pub sea: f32,
}

/// Facets across a hill, from which on its finest detail survives being sampled at every other vertex.
const SMOOTH_HILL: f32 = 12.0;
/// Metres between dune crests.
const DUNE_SPACING: f32 = 24.0;
/// How many crests a full-height hill shifts the dunes by, which bends them.
const DUNE_BEND: f32 = 0.7;
/// The height of a ridge's crest, against the hills.
const RIDGE_HEIGHT: f32 = 0.6;
/// Layers of noise, each finer than the last.
const OCTAVES: i32 = 3;
/// The square metres that densities are given for.
pub(crate) const HECTARE: f32 = 10_000.0;
/// The limits on a crater's radius, in metres.
const SMALLEST_CRATER: f32 = 7.0;
const LARGEST_CRATER: f32 = 13.0;
/// The height of a crater's rim, against the depth of its bowl.
const RIM_HEIGHT: f32 = 0.55;
/// The depth of one crater's bowl at which nothing is left of another's rim.
const RIM_CUT_DEPTH: f32 = 0.25;
/// Neighbouring directions that share one search for the craters near them.
const ROW: usize = 16;
/// How many radii from its centre a crater's rim dies away.
const RIM: f32 = 1.6;

impl Landform {
    /// The height over each direction: 1 on the highest peak, and 0 on the lowest ground or the sea.
    pub(crate) fn heights(&self, seed: u64, radius: f32, lattice: &Lattice) -> Vec<f32> {
        let mut rand = Rand::chacha(seed);
        let mut noise = FastNoiseLite::with_seed(rand.next_u32() as i32);
        noise.set_frequency(Some(0.5 / self.hill_size.max(1.0)));
        noise.set_fractal_type(Some(FractalType::FBm));
        noise.set_fractal_octaves(Some(OCTAVES));
        noise.set_fractal_gain(Some(self.roughness));
        let wind = random_direction(&mut rand);
        let count = self.craters * 4.0 * std::f32::consts::PI * radius * radius / HECTARE;
        let crater = |_| (random_direction(&mut rand) * radius, rand.between(SMALLEST_CRATER, LARGEST_CRATER));
        let craters: Vec<_> = (0..count as usize).map(crater).collect();

        let hills = |direction: Vec3| {
            let point = direction * radius;
            noise.get_noise_3d(point.x, point.y, point.z)
        };
        let mut heights = match self.hill_size >= SMOOTH_HILL * lattice.side() * radius {
            true => lattice.sample_sparsely(hills),
            false => lattice.directions.iter().copied().map(hills).collect(),
        };
        for (direction, hills) in lattice.directions.iter().zip(&mut heights) {
            let dune =
                || 1.0 - 2.0 * sin_t((direction.dot(wind) * radius / DUNE_SPACING + *hills * DUNE_BEND) / 2.0).abs();
            let dunes = if self.dunes == 0.0 { 0.0 } else { dune() * self.dunes };
            *hills = lerp(*hills, RIDGE_HEIGHT - 2.0 * hills.abs(), self.ridges) + dunes;
        }
        if !craters.is_empty() {
            dig(&craters, radius, &lattice.directions, &mut heights);
        }
        let mut ranked = heights.clone();
        let flooded = ((self.sea * ranked.len() as f32) as usize).min(ranked.len() - 1);
        let lowest = *ranked.select_nth_unstable_by(flooded, f32::total_cmp).1;
        let highest = heights.iter().copied().fold(lowest, f32::max);
        heights.iter().map(|&height| inv_lerp(lowest, highest, height).max(0.0)).collect()
    }
}

/// Adds craters, each a centre and a radius, to the height over each direction.
fn dig(craters: &[(Vec3, f32)], radius: f32, directions: &[Vec3], heights: &mut [f32]) {
    // Directions come in rows of neighbours, so a few at a time are far from nearly every crater.
    for (row, heights) in directions.chunks(ROW).zip(heights.chunks_mut(ROW)) {
        let middle = row[row.len() / 2];
        let spread = row.iter().map(|other| other.distance_squared(middle)).fold(0.0, f32::max).sqrt() * radius;
        let in_reach =
            |(centre, size): &&(Vec3, f32)| centre.distance_squared(middle * radius) < (spread + RIM * size).powi(2);
        let craters: Vec<_> = craters.iter().filter(in_reach).copied().collect();
        row.iter().zip(heights).for_each(|(direction, height)| *height += cratering(&craters, direction * radius));
    }
}

fn cratering(craters: &[(Vec3, f32)], point: Vec3) -> f32 {
    let near = craters.iter().filter(|(centre, size)| centre.distance_squared(point) < (RIM * size).powi(2));
    let dents = near.map(|(centre, size)| crater_profile(centre.distance(point) / size) * size / SMALLEST_CRATER);
    // Where craters overlap, the deepest bowl cuts through the highest rim rather than adding to it.
    let (bowl, rim) = dents.fold((0f32, 0f32), |(bowl, rim), dent| (bowl.min(dent), rim.max(dent)));
    bowl + rim * smoothstep(-RIM_CUT_DEPTH, 0.0, bowl)
}

/// A bowl with a raised rim, by distance from its centre in radii.
fn crater_profile(distance: f32) -> f32 {
    if distance < 1.0 {
        lerp(-1.0, RIM_HEIGHT, distance * distance)
    } else {
        RIM_HEIGHT * smoothstep(RIM, 1.0, distance)
    }
}
