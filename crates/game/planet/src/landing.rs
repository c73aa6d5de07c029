//! Sets out a planet and the rover when the player lands, and clears them away at take-off.

use crate::landed::Landed;
use crate::memory::Memory;
use crate::rover::Rover;
use bevy::prelude::*;
use farhaul_content::{Content, Planet, Start, Surface};
use farhaul_core::{
    Age, Avatar, Catalog, Ground, Landmark, Loadout, Mode, Objective, Player, Section, Setup, SimIds, Whereabouts,
};
use farhaul_terrain::Spherical;
use std::sync::Arc;

/// Swaps the ground under the rover for another planet's, until take-off. Recordings keep it.
#[derive(Message, Clone, Debug, serde::Serialize, serde::Deserialize)]
pub struct Reshape(pub Planet);

impl Section for Reshape {
    fn fit(&mut self, content: &Content) -> Result<(), String> {
        content.verify(&self.0)
    }
}

pub(crate) fn clear_away(world: &mut World) {
    if let Some(landed) = world.remove_resource::<Landed>() {
        world.despawn(landed.entity);
    }
}

pub(crate) fn follow_the_player(
    mut commands: Commands,
    whereabouts: Res<Whereabouts>,
    catalog: Res<Catalog>,
    setup: Res<Setup>,
    age: Res<Age>,
    objective: Res<Objective>,
    memory: Res<Memory>,
    landed: Option<Res<Landed>>,
    loadout: Single<&Loadout, With<Player>>,
    planets: Query<(&Landmark, &Ground)>,
    mut ids: ResMut<SimIds>,
) {
    let wanted = whereabouts.place().filter(|_| whereabouts.mode() == Mode::Planet).map(|place| &place.id);
    if wanted == landed.as_ref().map(|landed| &landed.place.id) {
        return;
    }
    commands.queue(clear_away);
    let planet = planets.iter().find(|(place, _)| Some(&place.id) == wanted);
    let (Some((place, ground)), Some(spec)) = (planet, loadout.built_rover(&catalog)) else { return };
    let mut landed = Landed::spawn(&mut commands, place.0.clone(), ground.surface(&catalog), Arc::new(spec));
    landed.add_sites(&mut commands, &memory, &catalog);
    let mut rover = landed.rover_at_pad(&objective);
    if let (&Start::Planet { latitude, longitude, heading, .. }, 0) = (&setup.scene.start, **age) {
        let given =
            latitude.or(longitude).map(|_| Spherical::from_degrees(latitude.unwrap_or(0.0), longitude.unwrap_or(0.0)));
        let at = given.unwrap_or(Spherical::from_cartesian(rover.position));
        rover = landed.rover_at(at.to_cartesian(), at.along(heading));
    }
    commands.spawn((ids.next_id(), Avatar(Mode::Planet), rover, landed.vehicle, ChildOf(landed.entity)));
    commands.insert_resource(landed);
}

pub(crate) fn reshape(
    mut commands: Commands,
    mut requests: MessageReader<Reshape>,
    catalog: Res<Catalog>,
    objective: Res<Objective>,
    landed: Option<ResMut<Landed>>,
    rovers: Query<Entity, With<Rover>>,
) {
    let (Some(Reshape(planet)), Some(mut landed)) = (requests.read().last(), landed) else { return };
    let (old, surface) = (landed.entity, Arc::new(Surface::new(planet, &catalog)));
    let new = Landed::spawn(&mut commands, landed.place.clone(), surface, landed.spec.clone());
    *landed = Landed { steps: landed.steps, ..new };
    for rover in &rovers {
        commands.entity(rover).insert((landed.rover_at_pad(&objective), ChildOf(landed.entity)));
    }
    commands.entity(old).despawn();
}
