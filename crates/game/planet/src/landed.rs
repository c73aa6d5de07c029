//! The planet that the player is on. It exists from landing until take-off.

use crate::activities::{Race, Work};
use crate::building::{laying::with_works, lift::Ride, placing::Preview};
use crate::driver::{Driver, Errand};
use crate::felling::Felled;
use crate::haul::stack::Stack;
use crate::memory::marks;
use crate::rivals::Trial;
use crate::rover::{Rover, vehicle_of};
use crate::winch::Hook;
use bevy::prelude::*;
use farhaul_content::{Commodity, Content, Id, Rover as Spec, Surface};
use farhaul_core::{CargoHold, Consignments, Objective, Place};
use farhaul_globe::{Globe, Vehicle};
use farhaul_terrain::layout::Way;
use farhaul_terrain::shaping::Crossing;
use farhaul_terrain::{Spherical, tangent_toward};
use std::sync::Arc;

/// Metres from the pad's middle within which the rover is at the ship.
const BOARDING_RANGE: f32 = Surface::PAD_RADIUS + 1.0;
/// Metres along its way that a rover at the pad faces toward.
const FIRST_LEG: f32 = 16.0;
/// From another pad it faces where a crossing is lined up: so many metres before it, if that is within so many.
const LINING_UP: f32 = 34.0;
const IN_SIGHT: f32 = 45.0;
/// Metres ahead of the ship that it stands, where there are roads.
const AHEAD_OF_SHIP: f32 = 6.0;

/// The planet that the player is on.
#[derive(Resource)]
pub struct Landed {
    /// Steps since landing, which turn the sun and time the geysers.
    pub steps: u64,
    pub(crate) place: Arc<Place>,
    /// As it was generated; with the player's works on it; and with the sites that effects have added too.
    pub(crate) natural: Arc<Surface>,
    pub(crate) ground: Arc<Surface>,
    pub(crate) surface: Arc<Surface>,
    pub(crate) spec: Arc<Spec>,
    /// The entity with the `globe`, whose children the rover and all that it can hit are.
    pub(crate) entity: Entity,
    pub(crate) globe: Globe,
    pub(crate) vehicle: Vehicle,
    pub(crate) work: Option<Work>,
    pub(crate) race: Option<Race>,
    pub(crate) trial: Option<Trial>,
    /// Which of the surface's pads the ship is on, and whether the rover has left it yet.
    pub(crate) pad: usize,
    pub(crate) has_set_out: bool,
    /// Toward the sun.
    pub(crate) sun: Vec3,
    pub(crate) stack: Stack,
    pub(crate) winch: Option<Hook>,
    pub(crate) errand: Option<Errand>,
    pub(crate) driver: Driver,
    /// Whether the assist has the wheel.
    pub(crate) is_assisted: bool,
    pub(crate) felled: Vec<Felled>,
    /// Steps for which two props have held the rover.
    pub(crate) pinned_for: u32,
    /// The step before which nothing can be settled, so that a second press does not do it by accident.
    pub(crate) settles_from: u64,
    /// The step before which no more cracked crates are told of.
    pub(crate) tells_from: u64,
    /// The id of the site that the driver has stopped at, until the rover moves on.
    pub(crate) driven_to: Option<String>,
    /// What `ground` was made from.
    pub(crate) works: Vec<farhaul_content::Work>,
    /// The crates to be hauled to plans and settlements, each with the id of its site.
    pub(crate) wants: Vec<(String, Id<Commodity>, u32)>,
    /// The crates that jobs here will ask for further on, with no need to leave first.
    pub(crate) wanted_later: Vec<(Id<Commodity>, u32)>,
    /// As `wants`, for the sites that take crates straight from the hold.
    pub(crate) wanted_by_depots: Vec<(String, Id<Commodity>, u32)>,
    pub(crate) preview: Option<Preview>,
    pub(crate) ride: Option<Ride>,
}

/// What stands at the site with this index. It is a `Post` until it is taken away.
#[derive(Component)]
pub(crate) struct Building(pub usize);

impl Landed {
    /// Spawns the planet with its props, its own buildings, and the player's.
    pub(crate) fn spawn(
        commands: &mut Commands,
        place: Arc<Place>,
        (natural, works): (Arc<Surface>, Vec<farhaul_content::Work>),
        spec: Arc<Spec>,
        content: &Content,
    ) -> Self {
        let surface = with_works(&natural, &works, content);
        let globe = Globe::from_terrain(surface.terrain.clone()).with_gravity(surface.planet.gravity);
        let entity = commands.spawn(globe.clone()).id();
        let (ground, vehicle) = (surface.clone(), vehicle_of(&spec));
        let (steps, work, race, trial, pad, has_set_out, sun) = default();
        let (stack, winch, errand, driver, felled, pinned_for, settles_from, tells_from) = default();
        let mut landed = Self {
            steps,
            vehicle,
            place,
            ground,
            surface,
            spec,
            entity,
            globe,
            work,
            race,
            trial,
            pad,
            has_set_out,
            sun,
            stack,
            winch,
            errand,
            driver,
            is_assisted: false,
            wanted_later: Vec::new(),
            wanted_by_depots: Vec::new(),
            felled,
            pinned_for,
            settles_from,
            tells_from,
            driven_to: None,
            natural,
            works,
            wants: Vec::new(),
            preview: None,
            ride: None,
        };
        landed.turn_the_sky();
        landed.spawn_scenery(commands, content);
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

    /// The ground under the ship.
    pub fn pad(&self) -> Vec3 {
        self.surface.pads()[self.pad].1
    }

    /// Whether the driver is still carrying out an `Order::DriveTo`.
    pub fn is_being_driven(&self) -> bool {
        self.errand.is_some()
    }

    pub(crate) fn is_counting_down(&self) -> bool {
        self.race.as_ref().is_some_and(|race| race.countdown > 0)
    }

    pub(crate) fn is_at_ship(&self, rover: &Rover) -> bool {
        self.pad().distance(rover.position) < BOARDING_RANGE
    }

    /// Whether the next thing to do is to fetch crates from the ship, as the rover has none that are wanted here.
    pub(crate) fn needs_loading(&self, hold: &CargoHold, consignments: &Consignments) -> bool {
        self.owed(consignments).all(|(cargo, _)| hold.loaded(cargo) == 0)
            && !self.usual_load(hold, consignments).is_empty()
    }

    /// The rover beside the ship, facing the way to the objective if it is here, and otherwise north.
    pub(crate) fn rover_at_pad(&self, objective: &Objective) -> Rover {
        let pad = self.pad();
        let site = self.surface.sites.iter().find(|site| objective.wants(&self.place, &marks(site)));
        let site =
            site.or_else(|| self.surface.sites.iter().find(|site| self.wants.iter().any(|want| want.0 == site.id)));
        let goal = site.or(self.surface.sites.first().filter(|_| self.surface.is_shaped())).map(|site| site.position);
        if let Some(goal) = goal.filter(|_| self.surface.is_shaped()) {
            let forward = tangent_toward(pad, self.first_leg(goal));
            return self.rover_at(pad + forward * AHEAD_OF_SHIP, forward);
        }
        let forward = goal.map_or(Spherical::from_cartesian(pad).along(0.0), |aim| tangent_toward(pad, aim));
        self.rover_at(farhaul_terrain::layout::ramp(pad, forward), forward)
    }

    /// What to head for from the pad: the road, or from another pad the short way that it is there for.
    fn first_leg(&self, goal: Vec3) -> Vec3 {
        // Once the player has built here, the safe way may be the short one.
        let is_natural = |work: &farhaul_content::Work| matches!(work, farhaul_content::Work::Village(..));
        let pad = self.pad();
        let way = self.surface.way_by(
            if self.pad == 0 || !self.works.iter().all(is_natural) { Way::Safe } else { Way::Short },
            pad,
            goal,
        );
        let is_taken = |it: &&Crossing| way.iter().any(|point| point.distance(it.middle) < FIRST_LEG / 4.0);
        let approaches = self
            .surface
            .crossings()
            .iter()
            .filter(is_taken)
            .flat_map(|it| [-1.0, 1.0].map(|end| it.along(end * LINING_UP)));
        let near = approaches
            .filter(|at| self.pad > 0 && (FIRST_LEG..IN_SIGHT).contains(&at.distance(pad)))
            .min_by_key(|at| at.distance(pad) as u32);
        near.or(way.iter().copied().find(|point| point.distance(pad) > FIRST_LEG)).unwrap_or(goal)
    }
}

impl std::fmt::Debug for Landed {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        let haul = (self.pad, &self.stack, self.winch, &self.errand, &self.driver, &self.felled, &self.ride);
        (&self.place, self.steps, &self.work, &self.race, haul).fmt(formatter)
    }
}
