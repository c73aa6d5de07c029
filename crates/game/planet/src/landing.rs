//! Sets out a planet and the rover when the player lands, and clears them away at take-off.

use crate::haul::bodies::CrateBody;
use crate::haul::loading::pack_up;
use crate::haul::saving::{Placed, SavedCrate};
use crate::landed::Landed;
use crate::memory::Memory;
use crate::rover::Rover;
use bevy::prelude::*;
use farhaul_content::{Content, Planet, Start, Surface};
use farhaul_core::{
    Age, Avatar, CargoHold, Catalog, Consignments, Ground, Landmark, Loadout, Mode, Notice, Objective, Order, Player,
    Section, Setup, SimIds, Whereabouts,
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

/// At take-off: packs the rover's load away, and notes where the rest lies.
pub(crate) fn leave(
    whereabouts: Res<Whereabouts>,
    landed: If<Res<Landed>>,
    bodies: Query<Placed>,
    mut hold: Single<&mut CargoHold, With<Player>>,
    catalog: Res<Catalog>,
    mut memory: ResMut<Memory>,
    mut notices: MessageWriter<Notice>,
) {
    let planet = &landed.place.id;
    if whereabouts.place().is_some_and(|place| place.id == *planet) {
        return;
    }
    notices.write_batch(pack_up(&mut hold, planet, &catalog));
    let lying = bodies.iter().filter(|(_, body, ..)| hold.dropped_on(planet).any(|it| it.id == body.id));
    memory.strays.insert(planet.clone(), SavedCrate::all(lying, &landed));
    memory.strays.retain(|_, crates| !crates.is_empty());
}

/// Until the rover has left the ship, the player may land at another pad instead.
pub(crate) fn choose_pad(
    mut commands: Commands,
    crates: Query<(Entity, &CrateBody)>,
    mut orders: MessageReader<Order>,
    mut rover: Single<&mut Rover, With<Avatar>>,
    objective: Res<Objective>,
    mut landed: ResMut<Landed>,
) {
    landed.has_set_out |= !landed.is_at_ship(&rover);
    for order in orders.read() {
        if let &Order::Land(pad) = order
            && pad < landed.surface.pads().len()
            && !landed.has_set_out
        {
            (landed.pad, landed.stack) = (pad, default());
            **rover = landed.rover_at_pad(&objective);
            // They are given bodies again where the rover now is.
            let strapped = crates.iter().filter(|(_, body)| body.strapped.is_some());
            strapped.for_each(|(entity, _)| commands.entity(entity).try_despawn());
        }
    }
}

/// `LANDS` is whether the player is coming down, and not a game beginning.
pub(crate) fn follow_the_player<const LANDS: bool>(
    mut commands: Commands,
    whereabouts: Res<Whereabouts>,
    catalog: Res<Catalog>,
    setup: Res<Setup>,
    age: Res<Age>,
    objective: Res<Objective>,
    consignments: Res<Consignments>,
    holdings: Res<farhaul_core::Holdings>,
    mut memory: ResMut<Memory>,
    landed: Option<Res<Landed>>,
    ship: Single<(&Loadout, &mut CargoHold), With<Player>>,
    planets: Query<(&Landmark, &Ground)>,
    mut ids: ResMut<SimIds>,
) {
    let wanted = whereabouts.place().filter(|_| whereabouts.mode() == Mode::Planet).map(|place| &place.id);
    if wanted == landed.as_ref().map(|landed| &landed.place.id) {
        return;
    }
    commands.queue(clear_away);
    let (loadout, mut hold) = ship.into_inner();
    let planet = planets.iter().find(|(place, _)| Some(&place.id) == wanted);
    let (Some((place, ground)), Some(spec)) = (planet, loadout.built_rover(&catalog)) else { return };
    let works = holdings.on(&place.id).map(|holding| holding.works()).unwrap_or_default();
    let mut landed =
        Landed::spawn(&mut commands, place.0.clone(), (ground.surface(&catalog), works), Arc::new(spec), &catalog);
    landed.add_sites(&mut commands, &memory, &catalog);
    landed.note_wants(&holdings, &objective, &catalog);
    let mut rover = landed.rover_at_pad(&objective);
    if let (&Start::Planet { latitude, longitude, heading, .. }, 0) = (&setup.scene.start, **age) {
        let given =
            latitude.or(longitude).map(|_| Spherical::from_degrees(latitude.unwrap_or(0.0), longitude.unwrap_or(0.0)));
        let at = given.unwrap_or(Spherical::from_cartesian(rover.position));
        rover = landed.rover_at(at.to_cartesian(), at.along(heading));
    }
    commands.spawn((ids.next_id(), Avatar(Mode::Planet), rover, landed.vehicle, ChildOf(landed.entity)));
    let strays = memory.strays.remove(&place.id).unwrap_or_default();
    SavedCrate::put_back(&strays, false, &mut commands, (&landed, &hold), &catalog, &mut ids);
    if LANDS {
        landed.load_as_usual(&mut hold, &consignments);
    }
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
    let new = Landed::spawn(&mut commands, landed.place.clone(), (surface, Vec::new()), landed.spec.clone(), &catalog);
    *landed = Landed { steps: landed.steps, ..new };
    landed.turn_the_sky();
    for rover in &rovers {
        commands.entity(rover).insert((landed.rover_at_pad(&objective), ChildOf(landed.entity)));
    }
    commands.entity(old).despawn();
}
