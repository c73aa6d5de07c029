//! Keeps the ground under the rover, and all that is solid on it, in step with what the player has built.

use crate::felling::Standing;
use crate::landed::{Building, Landed};
use crate::memory::{Memory, marks};
use crate::rover::Rover;
use bevy::prelude::*;
use farhaul_content::{Condition, Content, Function, PlacedSite, Surface, Work};
use farhaul_core::{Avatar, Catalog, Holdings, Objective};
use farhaul_globe::{Globe, Post, Shape, Solid};
use farhaul_terrain::Spherical;
use std::sync::Arc;

/// Metres from a rover's middle that it needs clear of anything solid.
const ELBOW_ROOM: f32 = 2.0;
/// The search for a clear spot: the turns and the metres from one try to the next, and how many there are.
const SEARCH: (f32, f32, u8) = (0.382, 0.25, 120);

/// Something solid that is spawned again whenever the ground is.
#[derive(Component)]
pub(crate) struct Scenery;

pub(crate) fn with_works(natural: &Arc<Surface>, works: &[Work], content: &Content) -> Arc<Surface> {
    if works.is_empty() { natural.clone() } else { Arc::new(natural.with_works(works, content)) }
}

/// Each lamp and ornament that is in the way, with its radius.
fn posts<'a>(ground: &'a Surface, content: &'a Content) -> impl Iterator<Item = (Vec3, f32)> {
    let standing = ground
        .structures()
        .iter()
        .filter(|it| it.is_finished && matches!(it.structure.function, Function::Lamp(_) | Function::Ornament));
    let own = standing.filter_map(|it| Some((it.lot.middle, content.get(it.structure.model.as_ref()?)?.radius)));
    own.chain(ground.village_buildings().map(|it| (it.position, it.radius()))).filter(|(_, radius)| *radius > 0.0)
}

impl Landed {
    pub(crate) fn spawn_scenery(&self, commands: &mut Commands, content: &Content) {
        let at = |position| (Scenery, Transform::from_translation(position), ChildOf(self.entity));
        let props =
            self.ground.props.iter().enumerate().filter(|(_, prop)| prop.radius() > 0.0 && !prop.model.gives_way);
        let standing = props.filter(|(index, _)| self.felled.iter().all(|it| it.prop != *index));
        commands.spawn_batch(Vec::from_iter(
            standing.map(|(index, prop)| (Standing(index), Post::new(prop.radius()), at(prop.position))),
        ));
        for slab in self.ground.crossings().iter().flat_map(|crossing| crossing.slabs()) {
            let pose = Transform::from_translation(slab.centre).with_rotation(slab.rotation);
            commands.spawn((Scenery, Solid::new(Shape::Cuboid(slab.size)), pose, ChildOf(self.entity)));
        }
        commands.spawn_batch(Vec::from_iter(
            posts(&self.ground, content).map(|(position, radius)| (Post::new(radius), at(position))),
        ));
    }

    /// Whether a site is a plan, a structure or a settlement.
    pub(crate) fn is_own(&self, site: &PlacedSite) -> bool {
        self.ground.sites[self.natural.sites.len()..].iter().any(|own| own.id == site.id)
    }

    /// Whether a site is a settlement that the player can grow.
    pub(crate) fn is_settlement(&self, site: &PlacedSite) -> bool {
        self.is_own(site) && self.surface.villages().iter().any(|it| it.site == site.id)
    }

    /// Notes the crates that its plans and settlements are waiting for, unless the player is here on another errand;
    /// and those that such an errand is leading up to.
    pub(crate) fn note_wants(&mut self, holdings: &Holdings, objective: &Objective, content: &Content) {
        let is_marked = |site: &&PlacedSite| objective.wants(&self.place, &marks(site));
        let has_errand = self.surface.sites.iter().filter(is_marked).any(|site| !self.is_own(site));
        let holding = holdings.on(&self.place.id).filter(|_| !has_errand);
        let wants = holding.into_iter().flat_map(|it| it.wants(content));
        (self.wanted_by_depots, self.wants) = wants
            .map(|(site, cargo, crates)| (site.to_owned(), cargo.clone(), crates))
            .partition(|(site, ..)| holding.is_some_and(|it| it.has_depot_by(site, content)));
        self.wanted_later = objective.by_job().filter_map(|goals| self.next_delivery(&goals[0])).collect();
        // What a job wants built has no plan yet, and may be a long drive from the ship.
        let to_build = objective.awaited(|it| match it {
            Condition::BuiltOn(planet, kind, _) | Condition::Planned(planet, kind)
                if *planet == self.place.id && self.wants.is_empty() =>
            {
                content.get(kind)
            }
            _ => None,
        });
        self.wanted_later.extend(to_build.into_iter().flat_map(|it| it.materials.clone()));
    }

    /// Whether anything solid is where a rover would be. `before` says which decks it might be driving on.
    fn is_in_the_way(&self, at: Vec3, before: &Surface, content: &Content) -> bool {
        let sites = self.ground.sites[self.natural.sites.len()..].iter().map(|it| (it.position, it.model.radius));
        let is_new = |site: &str| !before.structures().iter().any(|it| it.site == site && it.is_finished);
        let mut decks = self.ground.structures().iter().filter(|it| {
            it.is_finished && matches!(it.structure.function, Function::Bridge(_) | Function::Ramp) && is_new(&it.site)
        });
        sites
            .chain(posts(&self.ground, content))
            .any(|(centre, radius)| radius > 0.0 && centre.distance(at) < radius + ELBOW_ROOM / 2.0)
            || decks.any(|it| it.lot.gap(at) < 0.0)
    }

    fn clear_spot_near(&self, at: Vec3, before: &Surface, content: &Content) -> Vec3 {
        let around = Spherical::from_cartesian(at);
        let mut spots =
            (0..SEARCH.2).map(|tried| at + around.along(f32::from(tried) * SEARCH.0) * f32::from(tried) * SEARCH.1);
        let is_clear = |spot: &Vec3| {
            let corners = [0.0, 0.25, 0.5, 0.75]
                .map(|turns| self.ground.terrain.ground_at(*spot + around.along(turns) * ELBOW_ROOM));
            let is_firm = |point: &Vec3| {
                self.ground.can_reach(*point) && self.ground.footing_under(*point * 2.0) - point.length() < 0.2
            };
            corners.iter().all(|corner| is_firm(corner) && !self.is_in_the_way(*corner, before, content))
        };
        spots.find(is_clear).unwrap_or_else(|| self.ground.nearest_firm(at))
    }
}

pub(crate) fn keep_up(
    mut commands: Commands,
    scenery: Query<Entity, Or<(With<Scenery>, With<Building>)>>,
    mut rover: Single<&mut Rover, With<Avatar>>,
    holdings: Res<Holdings>,
    objective: Res<Objective>,
    memory: Res<Memory>,
    catalog: Res<Catalog>,
    mut landed: ResMut<Landed>,
) {
    let works = holdings.on(&landed.place.id).map(|holding| holding.works()).unwrap_or_default();
    if works != landed.works {
        let (before, pad) = (landed.surface.clone(), landed.pad());
        (landed.ground, landed.works) = (with_works(&landed.natural, &works, &catalog), works);
        if landed.ground.terrain.vertices() != before.terrain.vertices() {
            landed.globe = Globe::from_terrain(landed.ground.terrain.clone()).with_gravity(landed.globe.gravity);
            commands.entity(landed.entity).insert(landed.globe.clone());
        }
        scenery.iter().for_each(|entity| commands.entity(entity).despawn());
        landed.surface = landed.ground.clone();
        landed.spawn_scenery(&mut commands, &catalog);
        landed.spawn_buildings(&mut commands, 0);
        landed.add_sites(&mut commands, &memory, &catalog);
        landed.stop_work_if_moved(&before);
        // Pads are known by their places in a list.
        let after = landed.surface.clone();
        landed.pad = after.pads().iter().position(|it| it.1.distance(pad) < ELBOW_ROOM).unwrap_or(0);
        landed.driver.forget_the_way();
        let at = rover.position;
        if landed.is_in_the_way(at, &before, &catalog) || before.has_way_from(at) && !after.has_way_from(at) {
            (**rover, landed.stack) =
                (landed.rover_at(landed.clear_spot_near(at, &before, &catalog), rover.forward()), default());
        }
    }
    landed.note_wants(&holdings, &objective, &catalog);
}
