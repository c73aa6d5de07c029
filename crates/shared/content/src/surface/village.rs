//! The ground of a settlement, and what stands on it at each stage.

use super::{BUILDING, Lot, PlacedProp, Surface, heading_of};
use crate::{Content, Growth, Model, Rgb};
use farhaul_loader::Id;
use farhaul_math::{TAU, cos_t, sin_t};
use farhaul_terrain::layout::Additions;
use farhaul_terrain::shaping::Cover;
use farhaul_terrain::{arc_between, tangent_toward};
use glam::Vec3;
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// Metres round a settlement's middle, and round each of its plots.
pub(super) const CENTRE_RADIUS: f32 = 5.0;
const PLOT_RADIUS: f32 = 2.8;
/// Metres from the middle to each ring of plots, and along a ring from one to the next.
const RINGS: [f32; 3] = [12.5, 20.0, 27.5];
const FRONTAGE: f32 = 7.6;
/// Metres that a plot keeps from the way in, and from a site's edge.
const STREET: f32 = 6.0;
const NEIGHBOURLY: f32 = 7.0;
/// Metres of that way that are paved, and to each side of it.
const PAVED: (f32, f32) = (17.0, 1.9);
/// Metres from the middle to each street lamp.
const LAMPS: f32 = 8.0;
/// A camp is at least so many metres from the pad, and at most so many radians, so that it is seen from orbit.
const NEAREST_CAMP: f32 = 28.0;
const FURTHEST_CAMP: f32 = 0.8;
const LONGEST_WALK: f32 = 60.0;
/// Of the vertices that a camp might stand on, one in so many is tried.
const TRIED: usize = 3;

/// Where a settlement stands, and the plots that it will ever build on.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct VillageGround {
    /// Its middle. It faces down the way in.
    pub centre: Lot,
    /// The ground in the middle of each, nearest first.
    plots: Vec<Vec3>,
}

impl VillageGround {
    /// Whether one that was read from a file could have been written.
    pub fn is_sound(&self) -> bool {
        let is_near = |plot: &Vec3| plot.distance(self.centre.middle) < 3.0 * RINGS[2] && plot.length() > 1.0;
        self.centre.is_sound() && self.plots.len() <= 64 && self.plots.iter().all(is_near)
    }

    /// All that it keeps for itself, each with a radius.
    pub(super) fn circles(&self) -> impl Iterator<Item = (Vec3, f32)> + Clone + '_ {
        self.plots.iter().map(|plot| (*plot, PLOT_RADIUS)).chain([(self.centre.middle, LAMPS)])
    }
}

/// A settlement as it stands.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct PlacedVillage {
    /// The id of the site in its middle.
    pub site: String,
    /// Shown to players.
    pub name: String,
    /// Where it is.
    pub ground: VillageGround,
    /// Its houses and street lamps.
    pub buildings: Vec<PlacedProp>,
    /// The middle of each of its fields.
    pub fields: Vec<Vec3>,
    /// How many animals it keeps.
    pub animals: u32,
    square: f32,
}

/// The point so many metres from another, at a heading from the way that it faces.
fn round_about(centre: &Lot, turns: f32, metres: f32) -> Vec3 {
    Lot { ahead: centre.ahead * cos_t(turns) + centre.right() * sin_t(turns), ..*centre }.along(metres)
}

impl PlacedVillage {
    pub(super) fn new(
        site: &str,
        name: &str,
        ground: &VillageGround,
        stages: &[&Growth],
        on: &Surface,
        content: &Content,
    ) -> Self {
        let (roofs, centre) = (&on.country().roofs, &ground.centre);
        let standing = |model: &Arc<Model>, at: Vec3, color: Rgb| {
            // Its front is its -y, and faces the middle.
            let heading = heading_of(-tangent_toward(at, centre.middle), at);
            PlacedProp { model: model.clone(), position: on.terrain.ground_at(at), scale: 1.0, heading, color }
        };
        let kept = &stages[stages.iter().rposition(|stage| stage.clears).unwrap_or(0)..];
        let models = kept.iter().flat_map(|stage| &stage.buildings).filter_map(|id: &Id<Model>| content.get(id));
        // Buildings take the plots from the middle out, and fields the last quarter from the outside in.
        let (town, farmland) = ground.plots.split_at(ground.plots.len() - ground.plots.len() / 4);
        let mut buildings: Vec<PlacedProp> = Vec::new();
        for (index, (model, plot)) in models.zip(town.iter().cycle()).enumerate() {
            let building = standing(model, *plot, roofs[index % roofs.len()]);
            match buildings.get_mut(index % town.len()) {
                Some(oldest) => *oldest = building,
                None => buildings.push(building),
            }
        }
        if let Some(lamp) = stages.iter().rev().find_map(|stage| content.get(stage.lamp.as_ref()?)) {
            let corners = [0.125, 0.375, 0.625, 0.875].map(|turns| round_about(centre, turns, LAMPS));
            buildings.extend(corners.map(|at| standing(lamp, at, roofs[0])));
        }
        let fields = stages.iter().map(|stage| stage.fields as usize).sum();
        Self {
            site: site.into(),
            name: name.into(),
            ground: ground.clone(),
            buildings,
            fields: farmland.iter().rev().take(fields).copied().collect(),
            animals: stages.iter().map(|stage| stage.animals).sum(),
            square: stages.iter().map(|stage| stage.square).fold(0.0, f32::max),
        }
    }

    /// What is cleared of trees for it.
    pub(super) fn clearings(&self) -> impl Iterator<Item = Lot> + '_ {
        let centre = self.ground.centre;
        let plots = self.buildings.iter().map(|it| it.position).chain(self.fields.iter().copied());
        let street = Lot::between([centre.middle, centre.along(PAVED.0)], PAVED.1 + 1.0);
        plots
            .map(move |at| Lot::round(at, centre.ahead, PLOT_RADIUS + 1.0))
            .chain([Lot { half_width: RINGS[0], ..centre }, street])
    }

    pub(super) fn add_to(&self, added: &mut Additions) {
        let centre = &self.ground.centre;
        added.obstacles.extend(self.buildings.iter().map(|it| (it.position, it.radius())));
        if self.square > 0.0 {
            added.tracks.extend([([centre.middle; 2], self.square), ([centre.middle, centre.along(PAVED.0)], PAVED.1)]);
        }
    }
}

impl Surface {
    /// The settlements that stand on it.
    pub fn villages(&self) -> &[PlacedVillage] {
        &self.villages
    }

    /// All of their houses and street lamps.
    pub fn village_buildings(&self) -> impl Iterator<Item = &PlacedProp> + Clone {
        self.villages.iter().flat_map(|village| &village.buildings)
    }

    /// What a settlement keeps clear of, each with a radius.
    fn spoken_for(&self) -> Vec<(Vec3, f32)> {
        let stops = self.sites.iter().flat_map(|site| {
            site.gates.iter().map(|gate| (*gate, PLOT_RADIUS)).chain([(site.position, site.model.radius + NEIGHBOURLY)])
        });
        let pads =
            self.pads.iter().map(|pad| &pad.1).chain(&self.geysers).map(|at| (*at, Self::PAD_RADIUS + PLOT_RADIUS));
        let buildings =
            self.props.iter().filter(|prop| prop.radius() >= BUILDING).map(|it| (it.position, it.radius() + 1.0));
        let crossings = self.crossings().iter().map(|it| (it.middle, it.reach() + 1.0));
        let built = self.structures.iter().flat_map(|it| it.lot.points().map(|at| (at, it.lot.half_width + 1.0)));
        let villages = self.villages.iter().flat_map(|it| it.ground.circles());
        stops.chain(pads).chain(buildings).chain(crossings).chain(built).chain(villages).collect()
    }

    fn is_free(&self, lot: &Lot, taken: &[(Vec3, f32)]) -> bool {
        let rim = [Vec3::ZERO, lot.ahead, lot.right(), -lot.ahead, -lot.right()];
        taken.iter().all(|(at, radius)| at.distance(lot.middle) > radius + lot.half_width)
            && self.plot_fault(lot).is_none()
            && rim.iter().all(|way| self.cover_at(lot.middle + *way * (lot.half_width + 1.5)) != Cover::Track)
    }

    fn plots_round(&self, centre: &Lot, rings: &[f32], taken: &[(Vec3, f32)]) -> Vec<Vec3> {
        let ring = |&radius: &f32| {
            let count = (TAU * radius / FRONTAGE).floor();
            // They begin opposite the way in and work round both sides, so that a small village is seen from it.
            let turns = move |plot: u32| {
                0.5 + (plot.div_ceil(2) as f32 / count) * if plot.is_multiple_of(2) { 1.0 } else { -1.0 }
            };
            (0..count as u32).map(move |plot| self.terrain.ground_at(round_about(centre, turns(plot), radius)))
        };
        let plots = rings.iter().flat_map(ring);
        plots.filter(|plot| self.is_free(&Lot::round(*plot, centre.ahead, PLOT_RADIUS), taken)).collect()
    }

    /// The ground for a settlement round a point. Its plots leave the way in open, and the way to every site.
    pub fn village_ground(&self, middle: Vec3, content: &Content) -> VillageGround {
        let (middle, mut taken) = (self.terrain.ground_at(middle), self.spoken_for());
        let way_in = self.way(self.pad, middle);
        let gate = way_in.iter().rfind(|point| point.distance(middle) > PAVED.0).unwrap_or(&self.pad);
        let centre = Lot::round(middle, *gate, CENTRE_RADIUS);
        let street = Lot::between([middle, centre.along(PAVED.0)], 0.0);
        taken.extend(way_in.iter().copied().chain(street.points()).map(|point| (point, STREET - PLOT_RADIUS)));
        let mut ground = VillageGround { centre, plots: self.plots_round(&centre, &RINGS, &taken) };
        while !ground.plots.is_empty() && self.cut_off_in(&self.with_obstacles(ground.circles()), content).is_some() {
            ground.plots.truncate(ground.plots.len() / 2);
        }
        ground
    }

    /// The ground for its camp: the roomiest that is a short drive from the pad.
    pub fn camp_ground(&self, content: &Content) -> Option<VillageGround> {
        let (radius, taken) = (self.planet.radius, self.spoken_for());
        let furthest = (FURTHEST_CAMP * radius).clamp(NEAREST_CAMP + FRONTAGE, LONGEST_WALK);
        let metres = |at: &Vec3| arc_between(*at, self.pad) * radius;
        let free = |furthest: f32| {
            let near = self.terrain.vertices().iter().step_by(TRIED).filter(|at| at.distance(self.pad) < furthest);
            let lots = near
                .filter(|at| metres(at) > NEAREST_CAMP && self.can_reach(**at))
                .map(|at| Lot::round(*at, self.pad, CENTRE_RADIUS));
            let room = |lot: &Lot| {
                (self.plots_round(lot, &RINGS[..2], &taken).len() as f32 * FRONTAGE / 2.0 - metres(&lot.middle)) as i32
            };
            lots.filter(|lot| self.is_free(lot, &taken)).max_by_key(room)
        };
        free(furthest).or_else(|| free(f32::MAX)).map(|lot| self.village_ground(lot.middle, content))
    }
}
