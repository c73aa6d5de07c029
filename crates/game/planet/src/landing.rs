//! The planet that the player is on. It exists from landing until take-off.

use crate::Rover;
use crate::race::Race;
use crate::sites::{Work, marks};
use bevy::prelude::*;
use farhaul_content::{Content, Planet, Start, Surface};
use farhaul_core::*;
use farhaul_terrain::{Spherical, tangent_toward};
use std::sync::Arc;

/// The planet that the player is on.
#[derive(Resource)]
pub struct Landed {
    /// Steps since landing, which turn the sun and time the geysers.
    pub steps: u64,
    pub(crate) place: Arc<Place>,
    pub(crate) surface: Arc<Surface>,
    pub(crate) spec: Arc<farhaul_content::Rover>,
    pub(crate) work: Option<Work>,
    pub(crate) race: Option<Race>,
}

impl Landed {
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
        Rover::placed(&self.surface, &self.spec, self.surface.ramp(forward), forward)
    }
}

impl std::fmt::Debug for Landed {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        (&self.place, self.steps, &self.work, &self.race).fmt(formatter)
    }
}

/// Swaps the ground under the rover for another planet's, until take-off. Recordings keep it.
#[derive(Message, Clone, Debug, serde::Serialize, serde::Deserialize)]
pub struct Reshape(pub Planet);

impl Section for Reshape {
    fn fit(&mut self, content: &Content) -> Result<(), String> {
        content.verify(&self.0)
    }
}

pub(crate) fn follow_the_player(
    mut commands: Commands,
    (whereabouts, catalog, setup): (Res<Whereabouts>, Res<Catalog>, Res<Setup>),
    (age, outfit, objective, landed): (Res<Age>, Res<Outfit>, Res<Objective>, Option<Res<Landed>>),
    planets: Query<(&Landmark, &Ground)>,
    rovers: Query<Entity, With<Rover>>,
    mut ids: ResMut<SimIds>,
) {
    let wanted = whereabouts.place().filter(|_| whereabouts.mode() == Mode::Planet).map(|place| &place.id);
    if wanted == landed.as_ref().map(|landed| &landed.place.id) {
        return;
    }
    commands.remove_resource::<Landed>();
    rovers.iter().for_each(|rover| commands.entity(rover).despawn());
    let spec = outfit.built_rover(&catalog).map(Arc::new);
    let (Some((place, ground)), Some(spec)) = (planets.iter().find(|(place, _)| Some(&place.id) == wanted), spec)
    else {
        return;
    };
    let surface = ground.surface(&catalog);
    let landed = Landed { steps: 0, place: place.0.clone(), surface, spec: spec.clone(), work: None, race: None };
    let mut rover = landed.rover_at_pad(&objective);
    if let (&Start::Planet { latitude, longitude, heading, .. }, 0) = (&setup.scene.start, **age) {
        let given =
            latitude.or(longitude).map(|_| Spherical::from_degrees(latitude.unwrap_or(0.0), longitude.unwrap_or(0.0)));
        let at = given.unwrap_or(Spherical::from_cartesian(rover.position));
        rover = Rover::placed(&landed.surface, &spec, at.to_cartesian(), at.along(heading));
    }
    commands.spawn((ids.next_id(), Avatar(Mode::Planet), rover));
    commands.insert_resource(landed);
}

pub(crate) fn reshape(
    mut requests: MessageReader<Reshape>,
    catalog: Res<Catalog>,
    objective: Res<Objective>,
    landed: Option<ResMut<Landed>>,
    mut rovers: Query<&mut Rover>,
) {
    if let (Some(Reshape(planet)), Some(mut landed), Ok(mut rover)) =
        (requests.read().last(), landed, rovers.single_mut())
    {
        (landed.surface, landed.work, landed.race) = (Arc::new(Surface::new(planet, &catalog)), None, None);
        *rover = landed.rover_at_pad(&objective);
    }
}
