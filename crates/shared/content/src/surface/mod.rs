//! A planet laid out: its terrain, and where its pad, props, geysers and sites stand.
//!
//! It is built here, below the game, so that `check` and the view from space see the same ground that
//! the rover drives on.

mod roads;
mod scatter;

use crate::{Content, Id, Liquid, Model, Planet, PlanetKind, Rgb, Sea, Site};
use farhaul_math::{Rand, mix, mix_text};
use farhaul_terrain::{Landform, Terrain};
use glam::Vec3;
use roads::Roads;
use std::sync::Arc;

/// Metres round the pad that are level and clear.
const PAD_RADIUS: f32 = 7.0;
/// Metres from the middle of the pad to where the rover is set down.
const RAMP_LENGTH: f32 = 6.0;
/// Metres round a site that are clear of props, and level if it was placed by hand.
const SITE_RADIUS: f32 = 6.0;

/// A tree, rock or the like.
#[derive(Clone, Debug)]
pub struct PlacedProp {
    /// What it is.
    pub model: Arc<Model>,
    /// The ground under it.
    pub position: Vec3,
    /// Multiplies the model's size.
    pub scale: f32,
    /// Turns, clockwise from north.
    pub heading: f32,
    /// Its main colour.
    pub color: Rgb,
}

impl PlacedProp {
    /// The radius in metres of the sphere that the rover hits.
    pub fn radius(&self) -> f32 {
        self.model.radius * self.scale
    }
}

/// Something to do.
#[derive(Clone, Debug)]
pub struct PlacedSite {
    /// Its id on this planet.
    pub id: String,
    /// Shown on its marker.
    pub name: String,
    /// What it is.
    pub site: Arc<Site>,
    /// The id of that.
    pub kind: Id<Site>,
    /// What stands there.
    pub model: Arc<Model>,
    /// The ground under it.
    pub position: Vec3,
    /// A race's gates in order, ending back at the site.
    pub gates: Vec<Vec3>,
}

/// Everything on one planet. It depends only on the [`Planet`] and the content.
#[derive(Clone, Debug)]
pub struct Surface {
    /// What it was built from.
    pub planet: Planet,
    /// The planet's kind.
    pub kind: Arc<PlanetKind>,
    /// The ground.
    pub terrain: Terrain,
    /// The ground under the ship.
    pub pad: Vec3,
    /// Trees, rocks and the like.
    pub props: Vec<PlacedProp>,
    /// Things to do.
    pub sites: Vec<PlacedSite>,
    /// The ground at each geyser's mouth.
    pub geysers: Vec<Vec3>,
    roads: Roads,
}

impl Surface {
    /// Metres round the pad that are level and clear.
    pub const PAD_RADIUS: f32 = PAD_RADIUS;

    /// Builds the planet.
    pub fn new(planet: &Planet, content: &Content) -> Self {
        let mut surface = Self::with_roads(planet, content);
        let stream = |name| Rand::chacha(mix_text(planet.seed, name));
        if planet.scatter {
            surface.scatter_sites(content, &mut stream("sites"));
        }
        surface.lay_out_races(&mut stream("races"));
        surface.scatter_geysers(&mut stream("geysers"));
        surface.clear_round_sites();
        surface
    }

    /// As much as decides where the rover can drive. What comes later keeps to the roads, and cannot be wrong.
    pub(crate) fn with_roads(planet: &Planet, content: &Content) -> Self {
        let kind = planet.kind(content);
        let crate::Land { hill_size, roughness, ridges, dunes, craters } = kind.land;
        let sea = kind.sea.as_ref().map_or(0.0, |sea| sea.cover);
        let landform = Landform { hill_size, roughness, ridges, dunes, craters, sea };
        let terrain = Terrain::new(planet.seed, planet.radius, planet.relief, &landform);
        let (pad, props, sites, geysers, roads) = Default::default();
        let mut surface = Self { planet: planet.clone(), kind, terrain, pad, props, sites, geysers, roads };

        let pad = planet.pad.as_ref().map_or_else(|| surface.landing_ground(), |pad| pad.direction());
        surface.terrain.level(pad, PAD_RADIUS);
        planet.sites.iter().for_each(|site| surface.terrain.level(site.at.direction(), SITE_RADIUS * 0.7));
        surface.pad = surface.terrain.ground_at(pad);
        for placed in &planet.sites {
            surface.add_site(content, &placed.site, placed.id.clone(), placed.name.clone(), placed.at.direction());
        }
        surface.scatter_props(content, &mut Rand::chacha(mix_text(planet.seed, "props")));
        surface.clear_lanes();
        surface.roads = Roads::new(&surface);
        surface
    }

    /// Where a rover that faces along `forward` stands beside the ship.
    pub fn ramp(&self, forward: Vec3) -> Vec3 {
        self.pad + forward.cross(self.pad.normalize()) * RAMP_LENGTH
    }

    /// The sea at a point, if it is not on land.
    pub fn sea_at(&self, point: Vec3) -> Option<&Sea> {
        self.sea_on(self.terrain.facet_at(point))
    }

    /// The sea that covers a facet, if it is not land.
    pub fn sea_on(&self, facet: [u32; 3]) -> Option<&Sea> {
        self.kind.sea.as_ref().filter(|_| facet.iter().all(|&vertex| self.terrain.height(vertex) == 0.0))
    }

    /// A facet's colour, and a small multiplier for its brightness that sets it off from its neighbours.
    pub fn color_of(&self, facet: [u32; 3]) -> (Rgb, f32) {
        let speckle = (mix(facet.map(u64::from)) % 1000) as f32 / 1000.0 - 0.5;
        let height = facet.iter().map(|&vertex| self.terrain.height(vertex)).sum::<f32>() / 3.0;
        let bands = &self.kind.bands;
        let band =
            bands.iter().find(|band| height * (1.0 + speckle * 0.08) <= band.up_to).unwrap_or(&bands[bands.len() - 1]);
        (self.sea_on(facet).map_or(band.color, |sea| sea.color), 1.0 + speckle * 0.07)
    }

    /// Whether a facet shines by itself.
    pub fn is_molten(&self, facet: [u32; 3]) -> bool {
        self.sea_on(facet).is_some_and(|sea| sea.liquid == Liquid::Lava)
    }

    /// Whether the rover can drive from the pad to a point.
    pub fn can_reach(&self, point: Vec3) -> bool {
        self.roads.reaches(self.terrain.vertex_at(point))
    }

    /// Points on the ground that lead from one place to another, round props, buildings, cliffs and lava.
    pub fn way(&self, from: Vec3, to: Vec3) -> Vec<Vec3> {
        self.roads.way(self, self.terrain.vertex_at(from), self.terrain.vertex_at(to))
    }

    pub(crate) fn nearest_dry(&self, point: Vec3) -> Vec3 {
        self.nearest(point, |vertex| self.is_dry(vertex))
    }

    /// Whether a vertex and all its neighbours are above the sea.
    fn is_dry(&self, vertex: u32) -> bool {
        let mut around = self.terrain.neighbours(vertex).into_iter().chain([vertex]);
        self.kind.sea.is_none() || around.all(|vertex| self.terrain.height(vertex) > 0.0)
    }

    /// Gentle ground on the largest stretch that a rover can roam.
    fn landing_ground(&self) -> Vec3 {
        let mainland = Roads::mainland(self);
        self.nearest(Vec3::X, |vertex| {
            mainland[vertex as usize] && self.is_dry(vertex) && self.terrain.slope(vertex) < 0.25
        })
    }

    fn nearest(&self, point: Vec3, suits: impl Fn(u32) -> bool) -> Vec3 {
        // Whether a vertex suits is the dear question, so it is asked only of one that would be the nearest yet.
        let mut nearest = (f32::MIN, point);
        for (direction, vertex) in self.terrain.directions().iter().zip(0..) {
            let nearness = direction.dot(point);
            if nearness >= nearest.0 && suits(vertex) {
                nearest = (nearness, self.terrain.vertices()[vertex as usize]);
            }
        }
        nearest.1
    }

    fn add_site(&mut self, content: &Content, kind: &Id<Site>, id: String, name: Option<String>, at: Vec3) {
        let Some((site, model)) = content.get(kind).and_then(|site| Some((site, content.get(&site.model)?))) else {
            return;
        };
        let (name, position) = (name.unwrap_or_else(|| site.name.clone()), self.terrain.ground_at(at));
        self.sites.push(PlacedSite {
            id,
            name,
            kind: kind.clone(),
            site: site.clone(),
            model: model.clone(),
            position,
            gates: Vec::new(),
        });
    }
}
