//! Tells `farhaul_terrain` what a landscape asks for.

use super::{BUILDING, PlacedProp, heading_of};
use crate::{Coordinates, Landscape, MireKind};
use farhaul_loader::Catalog;
use farhaul_terrain::Terrain;
use farhaul_terrain::layout::{Lowland, PAD_RADIUS};
use farhaul_terrain::shaping::{Barrier, Cover, Line, Shaping};
use glam::Vec3;

/// Metres round a site, and round a solid prop's edge, that are level.
const SITE_PLOT: f32 = 8.0;
const PROP_PLOT: f32 = 1.0;

fn line(through: &[Coordinates], radius: f32) -> Line {
    Line::through(&Vec::from_iter(through.iter().map(Coordinates::direction)), radius)
}

impl Landscape {
    /// `pads` and `sites` are the directions of those that the planet itself places.
    pub(super) fn shaping(
        &self,
        terrain: &Terrain,
        lowland: Lowland,
        seed: u64,
        pad: Vec3,
        sites: &[Vec3],
        catalog: &Catalog,
    ) -> Shaping {
        let line = |through: &[Coordinates]| line(through, terrain.radius());
        let mut shaping = Shaping::default();
        (shaping.seed, shaping.lowland, shaping.bumps) = (seed, lowland, self.bumps);
        let rivers = self.rivers.iter().map(|river| {
            let dig = if river.dry { Barrier::gorge } else { Barrier::river };
            dig(line(&river.through), river.width, river.banks)
        });
        let ridges = self.ridges.iter().map(|ridge| Barrier::ridge(line(&ridge.through), ridge.width, ridge.height));
        shaping.barriers = ridges.chain(rivers).collect();
        shaping.roads = self.roads.iter().map(|road| (line(&road.through), road.width)).collect();
        shaping.crossings =
            self.crossings.iter().map(|crossing| (crossing.at.direction(), crossing.kind.kind())).collect();
        let cover = |kind| if kind == MireKind::Ice { Cover::Ice } else { Cover::Mud };
        shaping.patches = self.mires.iter().map(|mire| (mire.at.direction(), mire.radius, cover(mire.kind))).collect();

        let buildings = self.landmarks(catalog).filter(|(_, radius)| *radius >= BUILDING);
        let pads = self.pads.iter().map(|pad| pad.at.direction()).chain([pad]).map(|pad| (pad, PAD_RADIUS));
        let sites = sites.iter().copied().chain(self.spots.values().map(Coordinates::direction));
        let buildings = buildings.map(|(at, radius)| (at, radius + PROP_PLOT));
        shaping.plots = buildings.chain(sites.map(|site| (site, SITE_PLOT))).chain(pads).collect();
        shaping
    }

    /// The direction and the radius of each prop that stops a rover.
    pub(super) fn landmarks<'a>(&'a self, catalog: &'a Catalog) -> impl Iterator<Item = (Vec3, f32)> + 'a {
        self.props.iter().filter_map(|prop| {
            let model = catalog.get(&prop.model).filter(|model| model.radius > 0.0 && !model.gives_way)?;
            Some((prop.at.direction(), model.radius * prop.scale))
        })
    }

    /// Its props, and each length of its fences.
    pub(super) fn placed_props(&self, terrain: &Terrain, catalog: &Catalog) -> Vec<PlacedProp> {
        let listed = self.props.iter().filter_map(|prop| {
            let (model, position) = (catalog.get(&prop.model)?.clone(), terrain.ground_at(prop.at.direction()));
            Some(PlacedProp { model, position, scale: prop.scale, heading: prop.heading, color: prop.color })
        });
        let mut props: Vec<_> = listed.collect();
        for (fence, model) in self.fences.iter().filter_map(|fence| Some((fence, catalog.get(&fence.model)?))) {
            props.extend(line(&fence.through, terrain.radius()).points().array_windows().map(|&[a, b]| {
                let (position, heading) = (terrain.ground_at(a + b), heading_of(b - a, a + b));
                PlacedProp { model: model.clone(), position, scale: 1.0, heading, color: crate::Rgb::hex(0x9c6b45) }
            }));
        }
        props
    }
}
