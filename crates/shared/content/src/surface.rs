//! A planet laid out: its terrain, and where its pad, props, geysers and sites stand.
//!
//! `farhaul_terrain` does the laying out. This tells it what a planet's files ask for, and names what it placed.

use crate::{
    Activity, Content, Coordinates, Land, Liquid, Model, Planet, PlanetKind, Rgb, Scatter, Sea, Site, SitePlacement,
};
use farhaul_loader::{Catalog, Id};
use farhaul_math::{Rand, mix, mix_text};
use farhaul_terrain::layout::{self, Layout, Lowland, Plan, PropPlan, Roads, SitePlan};
use farhaul_terrain::{Landform, Terrain, random_direction};
use glam::Vec3;
use std::sync::Arc;

/// How many different speckles a facet can have.
const SPECKLES: u64 = 1000;
/// The span of the share by which speckles move a facet's height, which roughens the edges of the bands.
const HEIGHT_SPECKLE: f32 = 0.08;
/// The same for its brightness.
const BRIGHTNESS_SPECKLE: f32 = 0.07;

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
    pub const PAD_RADIUS: f32 = layout::PAD_RADIUS;

    /// Builds the planet.
    pub fn new(planet: &Planet, content: &Content) -> Self {
        let kind = planet.kind(content);
        let wanted = Wanted::on(planet, &kind, &content.catalog);
        let Layout { terrain, pad, props, sites, geysers, roads, .. } = Layout::new(wanted.terrain(), &wanted.plan());
        let props = props.into_iter().map(|prop| wanted.placed_prop(prop)).collect();
        let sites = sites.into_iter().map(|site| wanted.placed_site(site)).collect();
        Self { planet: planet.clone(), kind, terrain, pad, props, sites, geysers, roads }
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
        self.kind.sea_on(&self.terrain, facet)
    }

    /// A facet's colour, and a small multiplier for its brightness that sets it off from its neighbours.
    pub fn color_of(&self, facet: [u32; 3]) -> (Rgb, f32) {
        let speckle = (mix(facet.map(u64::from)) % SPECKLES) as f32 / SPECKLES as f32 - 0.5;
        let height = facet.iter().map(|&vertex| self.terrain.height(vertex)).sum::<f32>() / 3.0;
        let bands = &self.kind.bands;
        let band = bands
            .iter()
            .find(|band| height * (1.0 + speckle * HEIGHT_SPECKLE) <= band.up_to)
            .unwrap_or(&bands[bands.len() - 1]);
        (self.sea_on(facet).map_or(band.color, |sea| sea.color), 1.0 + speckle * BRIGHTNESS_SPECKLE)
    }

    /// Whether a facet shines by itself.
    pub fn is_molten(&self, facet: [u32; 3]) -> bool {
        self.sea_on(facet).is_some_and(|sea| sea.liquid == Liquid::Lava)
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
        let taken: Vec<_> =
            stops.chain(self.geysers.iter().chain([&self.pad]).map(|at| (*at, Self::PAD_RADIUS))).collect();
        let props: Vec<_> = self.props.iter().map(|prop| (prop.position, prop.radius())).collect();
        let plot = self.roads.open_plot(&self.terrain, self.kind.lowland(), toward, model.radius, &taken, &props);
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
        let buildings: Vec<_> = self.sites.iter().map(|site| (site.position, site.model.radius)).collect();
        self.roads.way(&self.terrain, from, to, &buildings)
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
        let wanted = Wanted::on(self, &kind, catalog);
        Layout::up_to_roads(wanted.terrain(), &wanted.plan())
    }
}

impl PlanetKind {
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

/// What a planet's files ask for, with their ids looked up. A layout refers to these lists by index.
struct Wanted<'a> {
    planet: &'a Planet,
    kind: &'a PlanetKind,
    props: Vec<(&'a Scatter, &'a Arc<Model>)>,
    sites: Vec<WantedSite<'a>>,
}

struct WantedSite<'a> {
    kind: &'a Id<Site>,
    site: &'a Arc<Site>,
    model: &'a Arc<Model>,
    /// `None` for a kind that is scattered.
    by_hand: Option<&'a SitePlacement>,
}

impl<'a> Wanted<'a> {
    fn on(planet: &'a Planet, kind: &'a PlanetKind, catalog: &'a Catalog) -> Self {
        let props = kind.props.iter().filter_map(|scatter| Some((scatter, catalog.get(&scatter.model)?))).collect();
        let by_hand = planet.sites.iter().map(|placed| (&placed.site, Some(placed)));
        let scattered = catalog.all::<Site>().filter(|_| planet.scatter).map(|(id, _)| (id, None));
        let sites = by_hand.chain(scattered).filter_map(|(kind, by_hand)| {
            let site = catalog.get(kind)?;
            Some(WantedSite { kind, site, model: catalog.get(&site.model)?, by_hand })
        });
        Self { planet, kind, props, sites: sites.collect() }
    }

    fn terrain(&self) -> Terrain {
        let Land { hill_size, roughness, ridges, dunes, craters } = self.kind.land;
        let sea = self.kind.sea.as_ref().map_or(0.0, |sea| sea.cover);
        let landform = Landform { hill_size, roughness, ridges, dunes, craters, sea };
        Terrain::new(self.planet.seed, self.planet.radius, self.planet.relief, &landform)
    }

    fn plan(&self) -> Plan {
        let props = self.props.iter().map(|(scatter, model)| {
            PropPlan::new(scatter.density, model.radius)
                .in_groves(scatter.grove)
                .at_heights(scatter.heights.0..=scatter.heights.1)
                .scaled(scatter.scale.0..=scatter.scale.1)
                .with_variants(scatter.colors.len())
        });
        let sites = self.sites.iter().map(|WantedSite { site, by_hand, .. }| {
            let plan = match by_hand {
                Some(placed) => SitePlan::at(placed.at.direction()),
                None => SitePlan::scattered(site.count.0 as u32..=site.count.1 as u32),
            };
            match (site.activity, by_hand.map_or(&[][..], |placed| &placed.gates)) {
                (Activity::Race(gates), []) => plan.with_gates(gates),
                (Activity::Race(_), listed) => plan.with_course(listed.iter().map(Coordinates::direction)),
                _ => plan,
            }
        });
        Plan::new(self.planet.seed)
            .with_lowland(self.kind.lowland())
            .with_pad(self.planet.pad.as_ref().map(|pad| pad.direction()))
            .with_props(props)
            .with_sites(sites)
            .with_geysers(self.kind.geysers)
    }

    fn placed_prop(&self, prop: layout::Prop) -> PlacedProp {
        let (scatter, model) = self.props[prop.plan];
        let layout::Prop { position, scale, heading, variant, .. } = prop;
        PlacedProp { model: model.clone(), position, scale, heading, color: scatter.colors[variant] }
    }

    fn placed_site(&self, placed: layout::Site) -> PlacedSite {
        let WantedSite { kind, site, model, by_hand } = self.sites[placed.plan];
        PlacedSite {
            id: by_hand.map_or_else(|| format!("{kind}#{}", placed.number), |it| it.id.clone()),
            name: by_hand.and_then(|it| it.name.as_ref()).unwrap_or(&site.name).clone(),
            site: site.clone(),
            kind: kind.clone(),
            model: model.clone(),
            position: placed.position,
            gates: placed.gates,
        }
    }
}
