//! Sets out a scene, and puts the player back where a save left them.

use crate::*;
use bevy::prelude::*;
use farhaul_content::{Content, Fittings, PlaceId, Start};
use farhaul_math::{Position, wrap};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

pub(crate) fn plugin(app: &mut App) {
    app.save_section("ship", SavedShip::take, SavedShip::put);
}

pub(crate) fn set_out(world: &mut World) {
    let (catalog, setup) = (world.resource::<Catalog>().clone(), world.resource::<Setup>().clone());
    let scene = &setup.scene;
    let Some(ship) = catalog.get(&scene.ship) else { return };
    let placed = scene.places.iter().enumerate();
    let places: Vec<_> =
        placed.filter_map(|(index, placed)| Place::authored(placed, index, &catalog)).map(Arc::new).collect();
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

fn put_player(world: &mut World, body: Body, inside: Option<Arc<Place>>, last_port: Option<Arc<Place>>) {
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

/// The places are those of the chart, which is put back first.
#[derive(Serialize, Deserialize)]
struct SavedShip {
    fittings: Fittings,
    body: Body,
    drive: Drive,
    health: Health,
    inside: Option<PlaceId>,
    last_port: Option<PlaceId>,
    target: Option<PlaceId>,
    autopilot: bool,
}

impl Section for SavedShip {
    fn fit(&mut self, content: &Content) -> Result<(), String> {
        content.find::<farhaul_content::Ship>(self.fittings.ship.as_str())?;
        content.find::<farhaul_content::Rover>(self.fittings.rover.as_str())?;
        self.drive.spool = self.drive.spool.clamp(0.0, 1.0);
        self.body.check()
    }
}

impl SavedShip {
    fn take(world: &mut World) -> Self {
        let mut ships = world.query_filtered::<(&Body, &Drive, &Health), With<Player>>();
        let (&body, &drive, &health) = ships.single(world).expect("every game has one player");
        let (whereabouts, course) = (world.resource::<Whereabouts>(), world.resource::<Course>());
        let [inside, last_port, target] = [&whereabouts.inside, &whereabouts.last_port, &course.target]
            .map(|place| place.as_ref().map(|place| place.id.clone()));
        let fittings = world.resource::<Outfit>().0.clone();
        Self { fittings, body, drive, health, inside, last_port, target, autopilot: course.autopilot }
    }

    fn put(world: &mut World, mut saved: Self) {
        let chart = world.resource::<Chart>();
        let [inside, last_port, target] =
            [saved.inside, saved.last_port, saved.target].map(|id| chart.find(&id?).cloned());
        let [inside, last_port] = [inside, last_port].map(|place| place.filter(|place| place.port().is_some()));
        // An edit to the scene may have moved a place onto the ship, or away from round it.
        let strayed = inside.iter().filter(|place| place.gap(saved.body.position) > place.radius);
        let engulfing = chart.places().filter(|place| place.is_solid() && place.gap(saved.body.position) < -1.0);
        if let Some(place) = strayed.chain(engulfing).next() {
            saved.body.position = place.position + Vec2::NEG_Y * place.radius * 1.6;
        }
        world.insert_resource(Course { autopilot: saved.autopilot && target.is_some(), target });
        Refit(saved.fittings).apply(world);
        put_player(world, saved.body, inside, last_port);
        let mut ships = world.query_filtered::<(&Hull, &mut Drive, &mut Health), With<Player>>();
        for (hull, mut drive, mut health) in ships.iter_mut(world) {
            (*drive, *health) = (saved.drive, saved.health.within(hull));
        }
    }
}
