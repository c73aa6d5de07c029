//! Finds room for one more site on ground that is already laid out.

use super::lowland::Lowland;
use super::placing::{SITE_RADIUS, SITE_SLOPE};
use super::roads::Roads;
use crate::Terrain;
use glam::Vec3;

/// Metres between a new site's edge and a prop's, which a rover can pass through.
const PROP_GAP: f32 = 2.5;

impl Roads {
    /// The ground nearest to a direction for a site of this radius: level, dry, on the roads, well away from what is
    /// `taken` and clear of the `props`, which are points with a radius. On a crowded planet it asks for less.
    pub fn open_plot(
        &self,
        terrain: &Terrain,
        lowland: Lowland,
        toward: Vec3,
        radius: f32,
        taken: &[(Vec3, f32)],
        props: &[(Vec3, f32)],
    ) -> Vec3 {
        let mut reached: Vec<_> = terrain.vertices().iter().copied().zip(0..).filter(|it| self.has(it.1)).collect();
        reached.sort_by(|a, b| b.0.normalize().dot(toward).total_cmp(&a.0.normalize().dot(toward)));
        let keeps = |point: Vec3, others: &[(Vec3, f32)], gap: f32| {
            others.iter().all(|&(at, size)| at.distance(point) > size + radius + gap)
        };
        let roomy = reached.iter().filter(|(point, _)| keeps(*point, taken, SITE_RADIUS));
        let is_good = |&&(point, vertex): &&(Vec3, u32)| {
            lowland.is_dry(terrain, vertex)
                && terrain.slope(vertex) < SITE_SLOPE
                && keeps(point, props, PROP_GAP)
                && !self.shaped().is_in_the_way(terrain, point, radius + PROP_GAP)
        };
        let plot = roomy.clone().find(is_good).or(roomy.clone().next()).or(reached.first());
        plot.map_or_else(|| terrain.ground_at(toward), |plot| plot.0)
    }
}
