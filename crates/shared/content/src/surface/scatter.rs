//! Seeded placing of props, sites, race gates and geysers.

use super::{PAD_RADIUS, PlacedProp, SITE_RADIUS, Surface};
use crate::{Activity, Content, Site};
use farhaul_math::{Rand, TAU};
use farhaul_terrain::{arc_between, random_direction, tangent_toward};
use glam::{Quat, Vec3};

/// More would cost frames and add nothing.
const MOST_PROPS: f32 = 1500.0;
/// The steepest ground, in metres a metre, that a generated site stands on.
const SITE_SLOPE: f32 = 0.3;
/// Metres across the clear way from the pad to a site.
const LANE_WIDTH: f32 = 7.0;
/// Metres round the longest race.
const LONGEST_RACE: f32 = 520.0;

impl Surface {
    /// The planet's area, in the 10,000 m² that densities are given for.
    fn hectares(&self) -> f32 {
        2.0 * TAU * self.planet.radius.powi(2) / 10_000.0
    }

    /// Metres from a point to the nearest pad, site or gate.
    fn elbow_room(&self, point: Vec3) -> f32 {
        let taken = self.sites.iter().flat_map(|site| site.gates.iter().chain([&site.position]));
        taken.map(|taken| taken.distance(point)).fold(self.pad.distance(point) - PAD_RADIUS, f32::min)
    }

    /// Level, dry ground that the rover can reach or, failing that, any that it can reach.
    fn building_plots(&self) -> Vec<Vec3> {
        let reached = || self.terrain.vertices().iter().zip(0..).filter(|(_, vertex)| self.roads.reaches(*vertex));
        let level = reached().filter(|(_, vertex)| self.is_dry(*vertex) && self.terrain.slope(*vertex) < SITE_SLOPE);
        let plots: Vec<Vec3> = level.map(|(position, _)| *position).collect();
        if plots.len() > 50 { plots } else { reached().map(|(position, _)| *position).collect() }
    }

    pub(super) fn scatter_props(&mut self, content: &Content, rand: &mut Rand) {
        let kind = self.kind.clone();
        let wanted = kind.props.iter().map(|scatter| scatter.density).sum::<f32>() * self.hectares();
        let hectares = self.hectares() * (MOST_PROPS / wanted).min(1.0);
        for scatter in &kind.props {
            let Some(model) = content.get(&scatter.model) else { continue };
            let mut grove = Vec3::Z;
            for index in 0..(scatter.density * hectares) as u32 {
                if index.is_multiple_of(scatter.grove) {
                    grove = random_direction(rand) * self.planet.radius;
                }
                let spot = grove + random_direction(rand) * 6.0;
                let (scale, heading, color) = (scatter.scale.roll(rand), rand.random(), rand.choice(&scatter.colors));
                let height = self.terrain.height(self.terrain.vertex_at(spot));
                if !scatter.heights.holds(height) || height == 0.0 && self.sea_at(spot).is_some() {
                    continue;
                }
                let position = self.terrain.ground_at(spot);
                if let (true, Ok(&color)) = (self.elbow_room(position) > SITE_RADIUS + model.radius * scale, color) {
                    self.props.push(PlacedProp { model: model.clone(), position, scale, heading, color });
                }
            }
        }
    }

    pub(super) fn scatter_sites(&mut self, content: &Content, rand: &mut Rand) {
        let plots = self.building_plots();
        for (id, site) in content.all::<Site>() {
            for number in 1..=site.count.count(rand) {
                // The roomiest of a few plots spreads sites out without making a pattern.
                let tries = (0..8).filter_map(|_| rand.choice(&plots).ok());
                if let Some(&plot) = tries.max_by(|a, b| self.elbow_room(**a).total_cmp(&self.elbow_room(**b))) {
                    self.add_site(content, id, format!("{id}#{number}"), None, plot);
                }
            }
        }
    }

    /// A race follows a circle from its site: right round a small planet, or a loop on a large one.
    pub(super) fn lay_out_races(&mut self, rand: &mut Rand) {
        let plots = self.building_plots();
        for index in 0..self.sites.len() {
            let (Activity::Race(gates), start) = (self.sites[index].site.activity, self.sites[index].position) else {
                continue;
            };
            let spread = libm::asinf((LONGEST_RACE / TAU / self.planet.radius).min(1.0));
            let axis = start.normalize() * libm::cosf(spread)
                + tangent_toward(start, random_direction(rand)) * libm::sinf(spread);
            for gate in 1..gates {
                let ideal = Quat::from_axis_angle(axis, TAU * gate as f32 / gates as f32) * start;
                let near =
                    plots.iter().filter(|plot| plot.dot(ideal) > 0.0 && self.elbow_room(**plot) > 2.0 * SITE_RADIUS);
                let plot = near.min_by(|a, b| arc_between(**a, ideal).total_cmp(&arc_between(**b, ideal)));
                self.sites[index].gates.extend(plot);
            }
            self.sites[index].gates.push(start);
        }
    }

    pub(super) fn scatter_geysers(&mut self, rand: &mut Rand) {
        for _ in 0..(self.kind.geysers * self.hectares()).min(120.0) as usize {
            let position = self.terrain.ground_at(random_direction(rand));
            if self.elbow_room(position) > 2.0 * SITE_RADIUS {
                self.geysers.push(position);
            }
        }
    }

    pub(super) fn clear_round_sites(&mut self) {
        let mut props = std::mem::take(&mut self.props);
        props.retain(|prop| self.elbow_room(prop.position) > SITE_RADIUS + prop.radius());
        self.props = props;
    }

    /// The rover sets off facing its goal, so nothing stands on the straight way to a site that was placed by hand.
    pub(super) fn clear_lanes(&mut self) {
        for site in &self.sites {
            let start = self.ramp(tangent_toward(self.pad, site.position));
            let Some(across) = start.cross(site.position).try_normalize() else { continue };
            let (onward, back) = (across.cross(start), site.position.cross(across));
            self.props.retain(|prop| {
                let is_between = prop.position.dot(onward) > 0.0 && prop.position.dot(back) > 0.0;
                !is_between || prop.position.dot(across).abs() > LANE_WIDTH / 2.0 + prop.radius()
            });
        }
    }
}
