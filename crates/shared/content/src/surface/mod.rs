//! A planet laid out: its terrain, and where its pad, props, geysers and sites stand.
//!
//! `farhaul_terrain` does the laying out. This tells it what a planet's files ask for, and names what it placed.

mod colors;
mod fitting;
mod last_mile;
mod lot;
mod shaping;
mod village;
mod wanted;
mod works;

pub use lot::Lot;
pub use village::{PlacedVillage, VillageGround};
pub use works::{PlacedStructure, Work};

use crate::{Content, Country, Liquid, Model, Planet, PlanetKind, Rgb, Sea, Site};
use farhaul_loader::{Catalog, Id};
use farhaul_math::{Rand, atan2_t, mix_text};
use farhaul_terrain::layout::{self, Layout, Lowland, Roads, Way};
use farhaul_terrain::shaping::{Cover, Crossing};
use farhaul_terrain::{Spherical, Terrain, random_direction};
use glam::Vec3;
use std::sync::{Arc, LazyLock};
use wanted::Wanted;

/// Metres from a geyser's mouth that a way over shaped ground keeps.
const GEYSER_BERTH: f32 = 1.0;
/// Metres below a deck within which a point is still on it.
const ON_DECK: f32 = 0.8;
/// The radius in metres from which a prop is a building, which needs a plot and is never cleared away.
const BUILDING: f32 = 1.5;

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

/// The heading in turns, clockwise from north, of a level vector at a point.
fn heading_of(way: Vec3, point: Vec3) -> f32 {
    let at = Spherical::from_cartesian(point);
    atan2_t(way.dot(at.east()), -way.dot(at.south()))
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
    /// Those of a landscape.
    waters: Option<Sea>,
    pads: Vec<(Option<String>, Vec3)>,
    /// What the player has built and grown.
    structures: Vec<PlacedStructure>,
    villages: Vec<PlacedVillage>,
}

impl Surface {
    /// Metres round the pad that are level and clear.
    pub const PAD_RADIUS: f32 = layout::PAD_RADIUS;

    /// Builds the planet.
    pub fn new(planet: &Planet, content: &Content) -> Self {
        let kind = planet.kind(content);
        let wanted = Wanted::on(planet, &kind, &content.catalog);
        let (terrain, plan) = wanted.ground();
        let Layout { terrain, pad, props, sites, geysers, roads, .. } = Layout::new(terrain, &plan);
        let landscape = wanted.landscape.as_ref();
        let by_hand = landscape.into_iter().flat_map(|landscape| landscape.placed_props(&terrain, &content.catalog));
        let props = props.into_iter().map(|prop| wanted.placed_prop(prop)).chain(by_hand).collect();
        let sites = sites.into_iter().map(|site| wanted.placed_site(site)).collect();
        let others = landscape.into_iter().flat_map(|landscape| &landscape.pads);
        let others = others.map(|pad| (Some(pad.name.clone()), terrain.ground_at(pad.at.direction())));
        let pads = [(landscape.and_then(|it| it.pad_name.clone()), pad)].into_iter().chain(others).collect();
        let waters = wanted.waters();
        let (structures, villages) = Default::default();
        Self {
            planet: planet.clone(),
            kind,
            terrain,
            pad,
            props,
            sites,
            geysers,
            roads,
            waters,
            pads,
            structures,
            villages,
        }
    }

    /// Whether the planet has a landscape. One with none has no cliffs, depths or weather.
    pub fn is_shaped(&self) -> bool {
        self.planet.landscape.is_some()
    }

    /// What its kind is like with a landscape.
    pub fn country(&self) -> &Country {
        self.kind.country()
    }

    /// Whether it has water that can be deep, and whose surface is not the ground.
    pub fn has_depths(&self) -> bool {
        self.waters.as_ref().is_some_and(|sea| sea.liquid == Liquid::Water)
    }

    /// Each place to land, with its name if it has one. The first is [`Self::pad`].
    pub fn pads(&self) -> &[(Option<String>, Vec3)] {
        &self.pads
    }

    /// The ways across its rivers and ridges.
    pub fn crossings(&self) -> &[Crossing] {
        &self.roads.shaped().crossings
    }

    /// What covers the ground at a point.
    pub fn cover_at(&self, point: Vec3) -> Cover {
        self.roads.shaped().cover_of(self.terrain.facet_at(point))
    }

    /// Whether a driver can see that the ground at a point is good: it is a road, or is lit.
    pub fn is_easy_going(&self, point: Vec3) -> bool {
        self.cover_at(point) == Cover::Track || self.roads.is_lit(self.terrain.vertex_at(point))
    }

    /// The distance from the centre of what a point is over: a deck, or else the ground.
    pub fn footing_under(&self, point: Vec3) -> f32 {
        let decks = self.crossings().iter().filter_map(|crossing| crossing.deck_at(point));
        decks.filter(|deck| point.length() > deck - ON_DECK).fold(self.terrain.radius_at(point), f32::max)
    }

    /// The nearest dry ground to a point from which the pad can be reached.
    pub fn nearest_firm(&self, point: Vec3) -> Vec3 {
        self.roads.nearest_firm(&self.terrain, point)
    }

    /// Where a rover that faces along `forward` stands beside the ship.
    pub fn ramp(&self, forward: Vec3) -> Vec3 {
        layout::ramp(self.pad, forward)
    }

    /// The sea at a point, if it is not on land.
    pub fn sea_at(&self, point: Vec3) -> Option<&Sea> {
        self.sea_on(self.terrain.facet_at(point))
    }

    /// The sea that covers a facet, if it is not land.
    pub fn sea_on(&self, facet: [u32; 3]) -> Option<&Sea> {
        match self.is_shaped() {
            true => self.waters.as_ref().filter(|_| Lowland::Shallows.floods(&self.terrain, facet)),
            false => self.kind.sea_on(&self.terrain, facet),
        }
    }

    /// Whether the rover can drive from the pad to a point.
    pub fn can_reach(&self, point: Vec3) -> bool {
        self.roads.reaches(&self.terrain, point)
    }

    /// Adds a site on the nearest open ground to a direction that the rover can reach, and leaves all else as it is.
    /// Without a direction, its id picks one. False if the content lacks its kind.
    pub fn add_site(
        &mut self,
        id: &str,
        kind: &Id<Site>,
        name: Option<&str>,
        toward: Option<Vec3>,
        content: &Content,
    ) -> bool {
        let Some((site, model)) = content.get(kind).and_then(|site| Some((site, content.get(&site.model)?))) else {
            return false;
        };
        let toward = toward.unwrap_or_else(|| random_direction(&mut Rand::chacha(mix_text(self.planet.seed, id))));
        let stops = self
            .sites
            .iter()
            .flat_map(|site| site.gates.iter().chain([&site.position]).map(|at| (*at, site.model.radius)));
        let taken: Vec<_> = stops
            .chain(self.structures.iter().map(|it| (it.lot.middle, it.lot.reach())))
            .chain(self.villages.iter().flat_map(|it| it.ground.circles()))
            .chain(self.geysers.iter().chain(self.pads.iter().map(|pad| &pad.1)).map(|at| (*at, Self::PAD_RADIUS)))
            .collect();
        let props: Vec<_> = self.props.iter().map(|prop| (prop.position, prop.radius())).collect();
        let lowland = if self.is_shaped() { Lowland::Shallows } else { self.kind.lowland() };
        let plot = self.roads.open_plot(&self.terrain, lowland, toward, model.radius, &taken, &props);
        self.sites.push(PlacedSite {
            id: id.into(),
            name: name.unwrap_or(&site.name).into(),
            site: site.clone(),
            kind: kind.clone(),
            model: model.clone(),
            position: plot,
            gates: Vec::new(),
        });
        true
    }

    /// Points on the ground that lead from one place to another, round props, buildings, cliffs and lava.
    pub fn way(&self, from: Vec3, to: Vec3) -> Vec<Vec3> {
        self.way_by(Way::Safe, from, to)
    }

    /// The same by the safe way or the short one.
    pub fn way_by(&self, way: Way, from: Vec3, to: Vec3) -> Vec<Vec3> {
        let geysers = self.geysers.iter().filter(|_| self.is_shaped()).map(|&mouth| (mouth, GEYSER_BERTH));
        // A road leads up to its door, so that is not gone round.
        let others = self.sites.iter().filter(|site| site.position != to || !self.is_shaped());
        let buildings: Vec<_> = others.map(|site| (site.position, site.model.radius)).chain(geysers).collect();
        self.roads.way_by(way, &self.terrain, from, to, &buildings)
    }
}

impl Planet {
    /// Its kind, or that of a bare sphere.
    pub fn kind(&self, content: &Content) -> Arc<PlanetKind> {
        self.kind_in(&content.catalog)
    }

    pub(crate) fn kind_in(&self, catalog: &Catalog) -> Arc<PlanetKind> {
        self.kind.as_ref().and_then(|id| catalog.get(id)).cloned().unwrap_or_default()
    }

    /// As much as decides where the rover can drive.
    pub(crate) fn layout_up_to_roads(&self, catalog: &Catalog) -> Layout {
        let kind = self.kind_in(catalog);
        let (terrain, plan) = Wanted::on(self, &kind, catalog).ground();
        Layout::up_to_roads(terrain, &plan)
    }
}

impl PlanetKind {
    /// What it is like with a landscape.
    pub fn country(&self) -> &Country {
        static PLAIN: LazyLock<Country> = LazyLock::new(Country::default);
        self.country.as_ref().unwrap_or(&PLAIN)
    }

    pub(crate) fn lowland(&self) -> Lowland {
        match &self.sea {
            None => Lowland::Dry,
            Some(sea) if sea.liquid == Liquid::Lava => Lowland::Impassable,
            Some(_) => Lowland::Shallows,
        }
    }

    pub(crate) fn sea_on(&self, terrain: &Terrain, facet: [u32; 3]) -> Option<&Sea> {
        self.sea.as_ref().filter(|_| self.lowland().floods(terrain, facet))
    }
}
