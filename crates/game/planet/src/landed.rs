//! The planet that the player is on. It exists from landing until take-off.

use crate::activities::{Race, Work};
use crate::memory::marks;
use crate::rover::{Rover, vehicle_of};
use bevy::prelude::*;
use farhaul_content::{Rover as Spec, Surface};
use farhaul_core::{Objective, Place};
use farhaul_globe::{Globe, Post, Vehicle};
use farhaul_terrain::{Spherical, tangent_toward};
use std::sync::Arc;

/// The planet that the player is on.
#[derive(Resource)]
pub struct Landed {
    /// Steps since landing, which turn the sun and time the geysers.
    pub steps: u64,
    pub(crate) place: Arc<Place>,
    /// As it was generated, and with the sites that effects have added.
    pub(crate) ground: Arc<Surface>,
    pub(crate) surface: Arc<Surface>,
    pub(crate) spec: Arc<Spec>,
    /// The entity with the `globe`, whose children the rover and all that it can hit are.
    pub(crate) entity: Entity,
    pub(crate) globe: Globe,
    pub(crate) vehicle: Vehicle,
    pub(crate) work: Option<Work>,
    pub(crate) race: Option<Race>,
}

/// What stands at the site with this index. It is a `Post` until it is taken away.
#[derive(Component)]
pub(crate) struct Building(pub usize);

impl Landed {
    /// Spawns the planet with its props, and its own buildings.
    pub(crate) fn spawn(commands: &mut Commands, place: Arc<Place>, surface: Arc<Surface>, spec: Arc<Spec>) -> Self {
        let globe = Globe::from_terrain(surface.terrain.clone()).with_gravity(surface.planet.gravity);
        let entity = commands.spawn(globe.clone()).id();
        let at = |position| (Transform::from_translation(position), ChildOf(entity));
        let props = surface.props.iter().filter(|prop| prop.radius() > 0.0);
        commands.spawn_batch(Vec::from_iter(props.map(|prop| (Post::new(prop.radius()), at(prop.position)))));
        let (ground, vehicle) = (surface.clone(), vehicle_of(&spec));
        let landed = Self { steps: 0, vehicle, place, ground, surface, spec, entity, globe, work: None, race: None };
        landed.spawn_buildings(commands, 0);
        landed
    }

    /// Those of the sites from this index on.
    pub(crate) fn spawn_buildings(&self, commands: &mut Commands, from: usize) {
        let sites = self.surface.sites.iter().enumerate().skip(from).filter(|(_, site)| site.model.radius > 0.0);
        let at = |position| (Transform::from_translation(position), ChildOf(self.entity));
        commands.spawn_batch(Vec::from_iter(sites.map(|(index, site)| (Building(index), at(site.position)))));
    }

    /// A rover at rest on the ground under `point`.
    pub(crate) fn rover_at(&self, point: Vec3, forward: Vec3) -> Rover {
        Rover::placed(&self.globe, &self.vehicle, point, forward)
    }

    /// The ground and everything on it.
    pub fn surface(&self) -> &Surface {
        &self.surface
    }

    /// The gate to drive through next, during a race.
    pub fn next_gate(&self) -> Option<Vec3> {
        self.race.as_ref().map(|race| self.surface.sites[race.site].gates[race.gate])
    }

    /// The rover beside the ship, facing the objective if it is here, and otherwise north.
    pub(crate) fn rover_at_pad(&self, objective: &Objective) -> Rover {
        let pad = self.surface.pad;
        let site = self.surface.sites.iter().find(|site| objective.wants(&self.place, &marks(site)));
        let forward = site.map_or(Spherical::from_cartesian(pad).along(0.0), |site| tangent_toward(pad, site.position));
        self.rover_at(self.surface.ramp(forward), forward)
    }
}

impl std::fmt::Debug for Landed {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        (&self.place, self.steps, &self.work, &self.race).fmt(formatter)
    }
}
