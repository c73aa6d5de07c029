//! Sets out a scene.

use crate::place::authored_places;
use crate::*;
use bevy::prelude::*;
use farhaul_content::{Fittings, Start};
use farhaul_math::{Position, wrap};
use std::sync::Arc;

pub(crate) fn set_out(world: &mut World) {
    let (catalog, setup) = (world.resource::<Catalog>().clone(), world.resource::<Setup>().clone());
    let scene = &setup.scene;
    let Some(ship) = catalog.get(&scene.ship) else { return };
    let places: Vec<_> = authored_places(scene, &catalog).map(Arc::new).collect();
    let place_called = |name: &str| places.iter().find(|place| place.id.as_str() == name).cloned();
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
    world.spawn((ship_bundle(id, ship.clone(), body), Player, Avatar(Mode::Space)));
    for place in places {
        if place.port().is_some() && setup.danger_at(place.position, &catalog).is_none() {
            world.resource_mut::<Chart>().mark(&place);
        }
        let id = world.resource_mut::<SimIds>().next_id();
        Landmark::spawn(&mut world.commands(), id, place);
    }
    world.flush();
    world.insert_resource(Wallet { credits: scene.credits });
    let rover = scene.rover.as_ref().unwrap_or(&catalog.tuning.defaults.rover);
    Refit(Fittings::new(scene.ship.clone(), rover.clone())).apply(world);
    put_player(world, body, inside.clone(), inside);
}

pub(crate) fn put_player(world: &mut World, body: Body, inside: Option<Arc<Place>>, last_port: Option<Arc<Place>>) {
    let Ok(ship) = world.query_filtered::<Entity, With<Player>>().single(world) else { return };
    let mut ship = world.entity_mut(ship);
    ship.insert((body, PreviousPose::of(&body)));
    match &inside {
        Some(place) => ship.insert((Parked(place.clone()), Presence::HIDDEN)),
        None => ship.remove::<Parked>().insert(Presence::OUT),
    };
    world.insert_resource(Whereabouts { inside, last_port });
    world.insert_resource(Origin(body.position.chunk));
}
