//! Sets out a scene.

use crate::body::{Body, Origin, PreviousPose};
use crate::cargo::CargoHold;
use crate::catalog::Catalog;
use crate::changing_places::{ChangingPlaces, Transient};
use crate::chart::Chart;
use crate::docking::Parked;
use crate::intent::Avatar;
use crate::landmark::Landmark;
use crate::loadout::refit;
use crate::mode::Mode;
use crate::place::Place;
use crate::progress::Progress;
use crate::setup::Setup;
use crate::ship::{Player, Presence, player_ship, ship_bundle};
use crate::sim_id::SimIds;
use crate::wallet::Wallet;
use crate::whereabouts::Whereabouts;
use bevy::prelude::*;
use farhaul_content::{Content, Fittings, Scene, Start};
use farhaul_math::{Position, wrap};
use std::sync::Arc;

pub(crate) fn set_out(world: &mut World) {
    let (catalog, setup) = (world.resource::<Catalog>().clone(), world.resource::<Setup>().clone());
    let scene = &setup.scene;
    let Some(ship) = catalog.get(&scene.ship) else { return };
    let placements = scene.places.iter().enumerate();
    let places =
        placements.filter_map(|(index, it)| Some((Arc::new(Place::authored(it, index, &catalog)?), it.when())));
    let places: Vec<_> = places.collect();
    let place_called = |name: &str| places.iter().map(|it| &it.0).find(|place| place.id.as_str() == name).cloned();
    let (mut body, inside) = match &scene.start {
        Start::Station { id } => (Body::default(), place_called(id.as_str())),
        Start::Planet { id, .. } => (Body::default(), place_called(id.as_str())),
        &Start::Space { at, heading, velocity } => {
            (Body { position: Position::from_units(at), heading: wrap(heading, 0.0, 1.0), velocity, spin: 0.0 }, None)
        }
        _ => (Body::default(), None),
    };
    if let Some(place) = &inside {
        body.position = place.position + Vec2::NEG_Y * (place.radius + ship.radius());
    }
    let id = world.resource_mut::<SimIds>().next_id();
    let mut hold = CargoHold::default();
    scene.cargo.iter().for_each(|(id, crates)| hold.add(id, *crates, 0));
    for (id, &crates) in &scene.loaded {
        hold.add(id, crates, 0);
        hold.load(id, crates);
    }
    let player = world.spawn((ship_bundle(id, ship.clone(), body), Player, Avatar(Mode::Space), hold));
    refit(starting_fittings(scene, &catalog)).apply(player);
    for (place, when) in places {
        if place.port().is_some() && setup.danger_at(place.position, &catalog).is_none() {
            world.resource_mut::<Chart>().mark(&place);
        }
        let id = world.resource_mut::<SimIds>().next_id();
        Landmark::spawn(&mut world.commands(), id, place.clone()).insert_if(Transient, || when.is_some());
        when.into_iter().for_each(|when| world.resource_mut::<ChangingPlaces>().watch(place.clone(), when.clone()));
    }
    world.flush();
    world.insert_resource(Wallet { credits: scene.credits });
    let (flags, counters) = (scene.flags.iter().cloned().collect(), scene.counters.clone());
    world.insert_resource(Progress { flags, counters, done: scene.done.clone(), ..default() });
    put_player(world, body, inside.clone(), inside);
}

pub(crate) fn starting_fittings(scene: &Scene, content: &Content) -> Fittings {
    Fittings::new(scene.ship.clone(), scene.rover.as_ref().unwrap_or(&content.tuning.defaults.rover).clone())
}

pub(crate) fn put_player(world: &mut World, body: Body, inside: Option<Arc<Place>>, last_port: Option<Arc<Place>>) {
    let mut ship = player_ship(world);
    ship.insert((body, PreviousPose::of(&body)));
    match &inside {
        Some(place) => ship.insert((Parked(place.clone()), Presence::HIDDEN)),
        None => ship.remove::<Parked>().insert(Presence::OUT),
    };
    world.insert_resource(Whereabouts { inside, last_port });
    world.insert_resource(Origin(body.position.chunk));
}
