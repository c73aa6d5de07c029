//! What a planet's files ask for, as `farhaul_terrain` takes it.

use super::{PlacedProp, PlacedSite};
use crate::{
    Activity, Coordinates, Land, Landscape, Liquid, Model, Planet, PlanetKind, Rgb, Scatter, Sea, Site, SitePlacement,
};
use farhaul_loader::{Catalog, Id};
use farhaul_terrain::layout::{self, Lowland, Plan, PropPlan, SitePlan};
use farhaul_terrain::{Landform, Terrain};
use glam::Vec3;
use std::sync::Arc;

/// What fills the rivers of a planet that has no sea.
const SPRING_WATER: Rgb = Rgb::hex(0x2f9ce0);

/// What a planet's files ask for, with their ids looked up. A layout refers to these lists by index.
pub(super) struct Wanted<'a> {
    planet: &'a Planet,
    kind: &'a PlanetKind,
    catalog: &'a Catalog,
    /// With what is generated.
    pub landscape: Option<Landscape>,
    pad: Option<Vec3>,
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
    pub fn on(planet: &'a Planet, kind: &'a PlanetKind, catalog: &'a Catalog) -> Self {
        let (mut landscape, mut pad, country) = (planet.landscape.clone(), planet.pad.clone(), kind.country());
        if let Some(landscape) = landscape.as_mut().filter(|landscape| landscape.generated) {
            let name = catalog.text().get("pad.near").map_or("", String::as_str);
            pad = Some(landscape.generate(planet, country, name));
        }
        // A landscape makes its own dry ground, so its pad need not look for any.
        let pad = pad.as_ref().map(Coordinates::direction).or(landscape.is_some().then_some(Vec3::X));
        let scatters = if landscape.is_some() && !country.props.is_empty() { &country.props } else { &kind.props };
        let props = scatters.iter().filter_map(|scatter| Some((scatter, catalog.get(&scatter.model)?))).collect();
        let by_hand = planet.sites.iter().map(|placed| (&placed.site, Some(placed)));
        let has_spot = |id| landscape.as_ref().is_some_and(|landscape| landscape.spots.contains_key(id));
        let scattered =
            catalog.all::<Site>().filter(|(id, _)| planet.scatter || has_spot(*id)).map(|(id, _)| (id, None));
        let sites = by_hand.chain(scattered).filter_map(|(kind, by_hand)| {
            let site = catalog.get(kind)?;
            let model = by_hand.and_then(|it: &SitePlacement| it.model.as_ref()).unwrap_or(&site.model);
            Some(WantedSite { kind, site, model: catalog.get(model)?, by_hand })
        });
        let sites = sites.collect();
        Self { planet, kind, catalog, landscape, pad, props, sites }
    }

    /// What fills the low ground of a landscape.
    pub fn waters(&self) -> Option<Sea> {
        let (country, landscape) = (self.kind.country(), self.landscape.as_ref()?);
        let spring = || Sea { liquid: Liquid::Water, cover: 0.0, color: SPRING_WATER };
        let mut sea = self.kind.sea.clone().or_else(|| landscape.rivers.iter().any(|river| !river.dry).then(spring))?;
        sea.liquid = if country.freezes { Liquid::Water } else { sea.liquid };
        sea.color = country.water.unwrap_or(sea.color);
        Some(sea)
    }

    /// The ground, and the plan of what is to stand on it.
    pub fn ground(&self) -> (Terrain, Plan) {
        let (mut terrain, plan) = (self.terrain(), self.plan());
        let (Some(landscape), Some(pad)) = (&self.landscape, self.pad) else { return (terrain, plan) };
        let liquid = self.waters().map(|sea| sea.liquid);
        // To shaping, ice is like lava: it is flat, with nothing under it.
        let sea = match liquid.filter(|_| self.kind.sea.is_some()) {
            None => Lowland::Dry,
            Some(Liquid::Water) => Lowland::Shallows,
            Some(_) => Lowland::Impassable,
        };
        let sites: Vec<_> = self.planet.sites.iter().map(|site| site.at.direction()).collect();
        let shaped = landscape.shaping(&terrain, sea, self.planet.seed, pad, &sites, self.catalog).apply(&mut terrain);
        let plan = plan
            .on_shaped(shaped)
            .with_other_pads(landscape.pads.iter().map(|pad| pad.at.direction()))
            .round(landscape.landmarks(self.catalog))
            .with_lowland(if liquid == Some(Liquid::Lava) { Lowland::Impassable } else { Lowland::Shallows });
        (terrain, plan)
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
        let sites = self.sites.iter().map(|WantedSite { kind, site, by_hand, .. }| {
            let spot = self.landscape.as_ref().and_then(|landscape| landscape.spots.get(kind));
            let plan = match by_hand {
                Some(placed) => SitePlan::at(placed.at.direction()),
                None => SitePlan::scattered(site.count.0 as u32..=site.count.1 as u32)
                    .with_first(spot.map(Coordinates::direction)),
            };
            match (site.activity, by_hand.map_or(&[][..], |placed| &placed.gates)) {
                (Activity::Race(gates), []) => plan.with_gates(gates),
                (Activity::Race(_), listed) => plan.with_course(listed.iter().map(Coordinates::direction)),
                _ => plan,
            }
        });
        Plan::new(self.planet.seed)
            .with_lowland(self.kind.lowland())
            .with_pad(self.pad)
            .with_props(props)
            .with_sites(sites)
            .with_geysers(self.kind.geysers)
    }

    pub fn placed_prop(&self, prop: layout::Prop) -> PlacedProp {
        let (scatter, model) = self.props[prop.plan];
        let layout::Prop { position, scale, heading, variant, .. } = prop;
        PlacedProp { model: model.clone(), position, scale, heading, color: scatter.colors[variant] }
    }

    pub fn placed_site(&self, placed: layout::Site) -> PlacedSite {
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
