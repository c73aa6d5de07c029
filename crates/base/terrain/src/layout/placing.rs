//! Seeded placing of the pad, props, sites, race gates and geysers.

use super::lowland::Lowland;
use super::plan::{Placing, Plan, PropPlan};
use super::roads::Roads;
use crate::landform::HECTARE;
use crate::{Terrain, arc_between, random_direction, tangent_toward};
use farhaul_math::{Rand, TAU, mix_text};
use glam::{Quat, Vec3};

/// Metres round the pad that are level and clear.
pub const PAD_RADIUS: f32 = 7.0;
/// The steepest ground, in metres a metre, that is chosen for a pad.
const PAD_SLOPE: f32 = 0.25;
/// Metres from the middle of the pad to where a rover is set down.
const RAMP_LENGTH: f32 = 6.0;
/// Metres round a site that are clear of props.
pub(super) const SITE_RADIUS: f32 = 6.0;
/// Metres round a site that are level, if it was placed by hand.
const SITE_LEVEL_RADIUS: f32 = SITE_RADIUS * 0.7;
/// The steepest ground, in metres a metre, that a scattered site stands on.
pub(super) const SITE_SLOPE: f32 = 0.3;
/// With no more level plots than this, sites make do with any ground that can be reached.
const TOO_FEW_PLOTS: usize = 50;
/// Taking the roomiest of this many plots spreads sites out without making a pattern.
const PLOTS_TRIED: usize = 8;
/// Metres that a gate or a geyser keeps from the pad, the sites and the gates.
const SPACING: f32 = 2.0 * SITE_RADIUS;
/// Metres across the clear way from the pad to a site.
const LANE_WIDTH: f32 = 7.0;
/// Metres round the longest race.
const LONGEST_RACE: f32 = 520.0;
const LONGEST_LOOP: f32 = 300.0;
/// Metres from the middle of a grove to its props.
const GROVE_RADIUS: f32 = 6.0;
/// More would cost frames and add nothing.
const MOST_PROPS: f32 = 1500.0;
const MOST_ON_SHAPED: f32 = 4200.0;
const MOST_GEYSERS: f32 = 120.0;
/// Metres that a solid prop keeps from a road, and that a site or a geyser does.
const ROADSIDE: f32 = 2.6;
const SETBACK: f32 = 6.0;
/// The steepest shaped ground, in metres a metre, that a prop stands on.
const CLIFF: f32 = 0.75;

/// Where everything on one planet stands.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Layout {
    /// The ground, levelled under the pad and under the sites that were placed by hand.
    pub terrain: Terrain,
    /// The ground in the middle of the pad.
    pub pad: Vec3,
    /// Trees, rocks and the like.
    pub props: Vec<Prop>,
    /// Those that were placed by hand, and then those that were scattered.
    pub sites: Vec<Site>,
    /// The ground at each geyser's mouth.
    pub geysers: Vec<Vec3>,
    /// Where a rover can drive from the pad.
    pub roads: Roads,
    /// The ground under the plan's landmarks, other pads and first sites, each with the metres that it takes up.
    kept_clear: Vec<(Vec3, f32)>,
}

/// A tree, rock or the like.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Prop {
    /// Which of the plan's props it is.
    pub plan: usize,
    /// Which variant of that, from 0.
    pub variant: usize,
    /// The ground under it.
    pub position: Vec3,
    /// Multiplies its size.
    pub scale: f32,
    /// Turns, clockwise from north.
    pub heading: f32,
    /// The radius in metres that a rover hits, at its scale.
    pub radius: f32,
}

/// Somewhere to drive to.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Site {
    /// Which of the plan's sites it is.
    pub plan: usize,
    /// Which one of those, from 1.
    pub number: u32,
    /// The ground under it.
    pub position: Vec3,
    /// A race's gates in order, ending back at the site.
    pub gates: Vec<Vec3>,
}

/// Where a rover that faces along `forward` stands beside the ship on a pad.
pub fn ramp(pad: Vec3, forward: Vec3) -> Vec3 {
    pad + forward.cross(pad.normalize()) * RAMP_LENGTH
}

impl Layout {
    /// Lays a plan out on some ground.
    pub fn new(terrain: Terrain, plan: &Plan) -> Self {
        let mut layout = Self::up_to_roads(terrain, plan);
        let plots = layout.building_plots(plan.lowland);
        layout.scatter_sites(plan, &plots);
        layout.lay_out_races(plan, &plots);
        layout.scatter_geysers(plan);
        layout.clear_round_sites();
        // Shaped ground has a great many that nothing hits, so they are left until now.
        layout.scatter_props(plan, "ground cover", |prop| prop.radius == 0.0 && plan.shaped.is_any());
        layout
    }

    /// Only as much as decides where a rover can drive: the pad, the sites that are placed by hand, and the props.
    ///
    /// What [`Self::new`] adds keeps to the roads, so this is enough to check a plan by.
    pub fn up_to_roads(mut terrain: Terrain, plan: &Plan) -> Self {
        let by_hand = plan.sites.iter().enumerate().filter_map(|(index, site)| match site.placing {
            Placing::At(direction) => Some((index, direction)),
            Placing::Scattered(_) => None,
        });
        let pad = plan.pad.unwrap_or_else(|| landing_ground(&terrain, plan.lowland));
        // Shaping has levelled its own plots, and levelling them again could fill a river.
        if !plan.shaped.is_any() {
            terrain.level(pad, PAD_RADIUS);
            by_hand.clone().for_each(|(_, direction)| terrain.level(direction, SITE_LEVEL_RADIUS));
        }
        let pads = plan.other_pads.iter().map(|&pad| (pad, PAD_RADIUS));
        let spots = plan.sites.iter().filter_map(|site| Some((site.first?, SITE_RADIUS / 2.0)));
        let kept_clear =
            plan.landmarks.iter().copied().chain(pads).chain(spots).map(|(at, size)| (terrain.ground_at(at), size));
        let mut layout = Self {
            pad: terrain.ground_at(pad),
            kept_clear: kept_clear.collect(),
            terrain,
            props: Vec::new(),
            sites: Vec::new(),
            geysers: Vec::new(),
            roads: Roads::default(),
        };
        by_hand.for_each(|(index, direction)| layout.add_site(index, 1, direction));
        for site in layout.sites.iter_mut().filter(|site| !plan.sites[site.plan].course.is_empty()) {
            let gates = plan.sites[site.plan].course.iter().map(|&gate| layout.terrain.ground_at(gate));
            site.gates = gates.chain([site.position]).collect();
        }
        layout.scatter_props(plan, "props", |prop| prop.radius > 0.0 || !plan.shaped.is_any());
        if !plan.shaped.is_any() {
            layout.clear_lanes();
        }
        let landmarks = layout.kept_clear[..plan.landmarks.len()].iter().copied();
        let obstacles = layout.props.iter().map(|prop| (prop.position, prop.radius)).chain(landmarks);
        layout.roads = Roads::new(&layout.terrain, plan.lowland, plan.shaped.clone(), layout.pad, obstacles);
        layout
    }

    fn hectares(&self) -> f32 {
        2.0 * TAU * self.terrain.radius().powi(2) / HECTARE
    }

    /// Metres from a point to the nearest pad, site or gate.
    fn elbow_room(&self, point: Vec3) -> f32 {
        let taken = self.sites.iter().flat_map(|site| site.gates.iter().chain([&site.position]));
        let kept = self.kept_clear.iter().map(|(at, size)| at.distance(point) - size);
        taken.map(|taken| taken.distance(point)).chain(kept).fold(self.pad.distance(point) - PAD_RADIUS, f32::min)
    }

    /// Whether a prop of this radius can stand at a point of shaped ground. What a rover cannot hit goes nearly anywhere.
    fn has_room_for_prop(&self, plan: &Plan, point: Vec3, radius: f32) -> bool {
        let (terrain, is_solid) = (&self.terrain, radius > 0.0);
        terrain.slope(terrain.vertex_at(point)) < CLIFF
            && point.length() > terrain.radius() + 0.1
            && !plan.shaped.is_in_the_way(terrain, point, if is_solid { radius + ROADSIDE } else { 0.0 })
            && (!is_solid || self.elbow_room(point) > SITE_RADIUS / 2.0 + radius)
    }

    /// Level, dry ground that a rover can reach or, failing that, any that it can reach.
    fn building_plots(&self, lowland: Lowland) -> Vec<Vec3> {
        let terrain = &self.terrain;
        let reached = || terrain.vertices().iter().zip(0..).filter(|(_, vertex)| self.roads.has(*vertex));
        let level =
            reached().filter(|(_, vertex)| lowland.is_dry(terrain, *vertex) && terrain.slope(*vertex) < SITE_SLOPE);
        let mut plots: Vec<Vec3> = level.map(|(position, _)| *position).collect();
        let beside_roads = self.roads.shaped().near_roads(terrain, SETBACK);
        plots.retain(|plot| beside_roads.get(terrain.vertex_at(*plot) as usize) != Some(&true));
        if plots.len() > TOO_FEW_PLOTS { plots } else { reached().map(|(position, _)| *position).collect() }
    }

    fn add_site(&mut self, plan: usize, number: u32, direction: Vec3) {
        self.sites.push(Site { plan, number, position: self.terrain.ground_at(direction), gates: Vec::new() });
    }

    /// Those of the plan's props that are wanted, from the random stream with this name.
    fn scatter_props(&mut self, plan: &Plan, name: &str, is_wanted: impl Fn(&PropPlan) -> bool) {
        let rand = &mut stream(plan, name);
        let wanted = plan.props.iter().map(|prop| prop.density).sum::<f32>() * self.hectares();
        let most = if plan.shaped.is_any() { MOST_ON_SHAPED } else { MOST_PROPS };
        let hectares = self.hectares() * (most / wanted).min(1.0);
        for (index, prop) in plan.props.iter().enumerate().filter(|(_, prop)| is_wanted(prop)) {
            let mut grove = Vec3::Z;
            for count in 0..(prop.density * hectares) as u32 {
                if count.is_multiple_of(prop.grove) {
                    grove = random_direction(rand) * self.terrain.radius();
                }
                let spot = grove + random_direction(rand) * GROVE_RADIUS;
                let scale = rand.between(*prop.scale.start(), *prop.scale.end());
                let heading = rand.random();
                let variant = rand.below(prop.variants as i64) as usize;
                let height = self.terrain.height(self.terrain.vertex_at(spot));
                let is_at_sea = height == 0.0 && plan.lowland.floods(&self.terrain, self.terrain.facet_at(spot));
                if is_at_sea || !prop.heights.contains(&height) {
                    continue;
                }
                let (position, radius) = (self.terrain.ground_at(spot), prop.radius * scale);
                let has_room = match plan.shaped.is_any() {
                    true => self.has_room_for_prop(plan, position, radius),
                    false => self.elbow_room(position) > SITE_RADIUS + radius,
                };
                if has_room {
                    self.props.push(Prop { plan: index, variant, position, scale, heading, radius });
                }
            }
        }
    }

    fn scatter_sites(&mut self, plan: &Plan, plots: &[Vec3]) {
        let rand = &mut stream(plan, "sites");
        for (index, site) in plan.sites.iter().enumerate() {
            site.first.into_iter().for_each(|first| self.add_site(index, 1, first));
        }
        for (index, site) in plan.sites.iter().enumerate() {
            let Placing::Scattered(count) = &site.placing else { continue };
            let count = rand.randint((*count.start()).into(), (*count.end()).into()).unwrap_or_default();
            for number in 1 + u32::from(site.first.is_some())..=count as u32 {
                let tries = (0..PLOTS_TRIED).filter_map(|_| rand.choice(plots).ok());
                if let Some(&plot) = tries.max_by(|a, b| self.elbow_room(**a).total_cmp(&self.elbow_room(**b))) {
                    self.add_site(index, number, plot);
                }
            }
        }
    }

    /// A race follows a circle from its site: right round a small planet, or a loop on a large one.
    fn lay_out_races(&mut self, plan: &Plan, plots: &[Vec3]) {
        let rand = &mut stream(plan, "races");
        for index in 0..self.sites.len() {
            let (gates, start) = (plan.sites[self.sites[index].plan].gates, self.sites[index].position);
            if gates == 0 {
                continue;
            }
            // Among rivers and ridges it is a loop on its own side of them.
            let bank = plan.shaped.is_any().then(|| self.roads.bank_of(&self.terrain, start));
            let is_on_bank = |plot: &&Vec3| bank.as_ref().is_none_or(|bank| bank.reaches(&self.terrain, **plot));
            let plots: Vec<Vec3> = plots.iter().filter(is_on_bank).copied().collect();
            let longest = if bank.is_some() { LONGEST_LOOP } else { LONGEST_RACE };
            let spread = libm::asinf((longest / TAU / self.terrain.radius()).min(1.0));
            let inland = if bank.is_some() { plots.iter().sum() } else { random_direction(rand) };
            let axis = start.normalize() * libm::cosf(spread) + tangent_toward(start, inland) * libm::sinf(spread);
            for gate in 1..gates {
                let ideal = Quat::from_axis_angle(axis, TAU * gate as f32 / gates as f32) * start;
                let near = plots.iter().filter(|plot| plot.dot(ideal) > 0.0 && self.elbow_room(**plot) > SPACING);
                let plot = near.min_by(|a, b| arc_between(**a, ideal).total_cmp(&arc_between(**b, ideal)));
                self.sites[index].gates.extend(plot);
            }
            self.sites[index].gates.push(start);
        }
    }

    fn scatter_geysers(&mut self, plan: &Plan) {
        let rand = &mut stream(plan, "geysers");
        for _ in 0..(plan.geysers * self.hectares()).min(MOST_GEYSERS) as usize {
            let position = self.terrain.ground_at(random_direction(rand));
            if self.elbow_room(position) > SPACING && !plan.shaped.is_in_the_way(&self.terrain, position, SETBACK) {
                self.geysers.push(position);
            }
        }
    }

    fn clear_round_sites(&mut self) {
        let mut props = std::mem::take(&mut self.props);
        props.retain(|prop| self.elbow_room(prop.position) > SITE_RADIUS + prop.radius);
        self.props = props;
    }

    /// A rover sets off facing its goal, so nothing stands on the straight way to a site that was placed by hand.
    fn clear_lanes(&mut self) {
        for site in &self.sites {
            let start = ramp(self.pad, tangent_toward(self.pad, site.position));
            let Some(across) = start.cross(site.position).try_normalize() else { continue };
            let (onward, back) = (across.cross(start), site.position.cross(across));
            self.props.retain(|prop| {
                let is_between = prop.position.dot(onward) > 0.0 && prop.position.dot(back) > 0.0;
                !is_between || prop.position.dot(across).abs() > LANE_WIDTH / 2.0 + prop.radius
            });
        }
    }
}

/// Each step has a stream of its own, so that a change to one leaves the others' draws alone.
fn stream(plan: &Plan, step: &str) -> Rand {
    Rand::chacha(mix_text(plan.seed, step))
}

/// Gentle ground on the largest stretch that a rover can roam.
fn landing_ground(terrain: &Terrain, lowland: Lowland) -> Vec3 {
    let mainland = Roads::mainland(terrain, lowland);
    terrain.nearest(Vec3::X, |vertex| {
        mainland.has(vertex) && lowland.is_dry(terrain, vertex) && terrain.slope(vertex) < PAD_SLOPE
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Landform;
    use crate::layout::{PropPlan, SitePlan};

    fn half_flooded(seed: u64) -> Terrain {
        Terrain::new(seed, 70.0, 5.0, &Landform { hill_size: 40.0, sea: 0.5, ..Landform::default() })
    }

    #[test]
    fn what_is_scattered_keeps_to_dry_ground_that_can_be_reached() {
        for seed in 0..8 {
            let plan = Plan::new(seed)
                .with_lowland(Lowland::Impassable)
                .with_props([PropPlan::new(40.0, 0.5).with_variants(3)])
                .with_sites([SitePlan::scattered(2..=2), SitePlan::scattered(1..=1).with_gates(4)]);
            let Layout { terrain, pad, props, sites, roads, .. } = Layout::new(half_flooded(seed), &plan);
            let is_at_sea = |point| Lowland::Impassable.floods(&terrain, terrain.facet_at(point));
            assert_eq!(Vec::from_iter(sites.iter().map(|site| (site.plan, site.number))), [(0, 1), (0, 2), (1, 1)]);
            assert!(sites[0].gates.is_empty() && sites[2].gates.last() == Some(&sites[2].position));
            for &stop in sites.iter().flat_map(|site| site.gates.iter().chain([&site.position])) {
                assert!(roads.reaches(&terrain, stop) && !is_at_sea(stop));
                assert!(props.iter().all(|prop| prop.position.distance(stop) > SITE_RADIUS));
                let way = roads.way_by(crate::layout::Way::Safe, &terrain, pad, stop, &[]);
                assert!(way[0].distance(pad) < 3.0 && way[way.len() - 1].distance(stop) < 0.01);
            }
            assert!(props.iter().all(|prop| !is_at_sea(prop.position)));
            assert_eq!(props.iter().map(|prop| prop.variant).max(), Some(2));
        }
    }

    #[test]
    fn an_impassable_sea_is_off_the_roads_and_shallows_are_not() {
        for (lowland, is_crossed) in [(Lowland::Impassable, false), (Lowland::Shallows, true)] {
            let Layout { terrain, roads, .. } = Layout::new(half_flooded(1), &Plan::new(1).with_lowland(lowland));
            let mut sea = (0..terrain.vertices().len() as u32).filter(|&vertex| terrain.height(vertex) == 0.0);
            assert_eq!(sea.any(|vertex| roads.has(vertex)), is_crossed);
        }
    }
}
