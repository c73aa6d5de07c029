//! Effects that bring a pilot with a name into space and give them a duty, and saving those who are there.

use crate::duties::OnDuty;
use crate::spawner::recruit;
use crate::tactics::Tactics;
use bevy::prelude::*;
use farhaul_content::{Content, Duty, Effect, Id, Location, Pilot, PlaceId, Ship, Side};
use farhaul_core::{
    Armed, Body, Catalog, Drive, EffectApp, Fleet, Health, Hull, Parked, PilotReport, Player, Presence, Progress,
    Section, SimId, SimIds, StateApp, Summoned, Towable, find_place, locate, ship_bundle,
};
use farhaul_flight::Autopilot;
use farhaul_math::{Position, heading_toward};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

pub(crate) fn plugin(app: &mut App) {
    app.save_section("pilots", SavedPilots::take, SavedPilots::put)
        .add_effect_handler(
            |effect| {
                if let Effect::Summon(id, at, duty) = effect {
                    Some((id.clone(), at.clone(), duty.clone()))
                } else {
                    None
                }
            },
            summon,
        )
        .add_effect_handler(
            |effect| if let Effect::Assign(id, duty) = effect { Some((id.clone(), duty.clone())) } else { None },
            |In((id, duty)): In<(Id<Pilot>, Duty)>, world: &mut World| assign(world, &id, duty),
        );
}

fn ship_of(id: &Id<Pilot>, content: &Content) -> Option<Arc<Ship>> {
    let pilot = content.get(id)?;
    let (mut ship, fighter) =
        (Ship::clone(content.get(&pilot.ship)?), pilot.fighter.as_ref().and_then(|id| content.get(id)));
    ship.livery = pilot.livery.clone().unwrap_or(ship.livery);
    ship.weapon = fighter.and_then(|fighter| fighter.weapon.clone()).or(ship.weapon);
    (ship.hull, ship.shield) = (ship.hull * pilot.toughness, ship.shield * pilot.toughness);
    Some(Arc::new(ship))
}

fn find(world: &mut World, id: &Id<Pilot>) -> Option<Entity> {
    world.query::<(Entity, &Summoned)>().iter(world).find(|(_, pilot)| pilot.0 == *id).map(|(ship, _)| ship)
}

fn spawn<'w>(world: &'w mut World, id: &Id<Pilot>, ship: Arc<Ship>, body: Body) -> EntityWorldMut<'w> {
    let number = world.resource_mut::<SimIds>().next_id();
    world.spawn((ship_bundle(number, ship, body), Summoned(id.clone()), Autopilot::default()))
}

fn summon(In((id, at, duty)): In<(Id<Pilot>, Location, Duty)>, world: &mut World) {
    let Some(hull) = ship_of(&id, world.resource::<Catalog>()) else { return };
    match find(world, &id) {
        // One who was sent off at the end of the last try starts the next one whole.
        Some(ship) if world.get::<OnDuty>(ship).is_some_and(|it| it.duty == Duty::Leave) => {
            let is_seen = world.get::<Parked>(ship).is_none();
            if is_seen {
                world.entity_mut(ship).insert(Health::full(&hull));
                world.resource_mut::<Fleet>().entry(id.clone()).and_modify(|report| report.hull = 1.0);
            } else {
                world.despawn(ship);
                arrive(world, &id, hull, &at);
            }
        }
        Some(_) => {}
        None => arrive(world, &id, hull, &at),
    }
    assign(world, &id, duty);
}

fn arrive(world: &mut World, id: &Id<Pilot>, hull: Arc<Ship>, at: &Location) {
    let position = locate(world, at, hull.radius());
    let player = world.query_filtered::<&Body, With<Player>>().single(world).map_or(position, |body| body.position);
    let body = Body { position, heading: heading_toward(player - position), ..default() };
    // It grows into view, as a ship that launches does.
    spawn(world, id, hull, body).insert(Presence::HIDDEN);
    world.resource_mut::<Fleet>().insert(id.clone(), PilotReport::new(position));
}

fn assign(world: &mut World, id: &Id<Pilot>, mut duty: Duty) {
    let Some(ship) = find(world, id) else { return };
    // It keeps to the place that is meant now, whatever is chosen later.
    if let Duty::FlyTo(place) = &mut duty {
        *place = world.resource::<Progress>().place(place).clone();
    }
    let post = world.get::<Body>(ship).map(|body| body.position).unwrap_or_default();
    give_duty(world, ship, id, duty, post);
    world.resource_mut::<Fleet>().entry(id.clone()).and_modify(|report| report.is_hailed = false);
}

fn give_duty(world: &mut World, ship: Entity, id: &Id<Pilot>, duty: Duty, post: Position) {
    let destination = if let Duty::FlyTo(place) = &duty { find_place(world, place) } else { None };
    let content = world.resource::<Catalog>().clone();
    let mut ship = world.entity_mut(ship);
    if let Some(mut armed) = content.get(id).and_then(|pilot| recruit(pilot.fighter.as_ref()?, &content)) {
        // Whoever follows the player is on their side.
        armed.side = if duty == Duty::Follow { Side::Patrol } else { armed.side };
        armed.provoked = armed.side == Side::Pirate && ship.get::<Armed>().is_some_and(|before| before.provoked);
        ship.insert((armed, Tactics::new(post)));
    }
    if duty == Duty::Stranded {
        ship.insert(Towable)
    } else {
        ship.remove::<Towable>()
    };
    ship.insert(OnDuty { duty, destination, post });
}

#[derive(Serialize, Deserialize)]
struct SavedPilots(Vec<SavedPilot>);

#[derive(Serialize, Deserialize)]
struct SavedPilot {
    id: Id<Pilot>,
    duty: Duty,
    post: Position,
    body: Body,
    drive: Drive,
    health: Health,
    port: Option<PlaceId>,
    arms: Option<(Armed, Tactics)>,
}

impl Section for SavedPilots {
    fn fit(&mut self, _: &Content) -> Result<(), String> {
        self.0.iter().try_for_each(|pilot| pilot.body.check().and(Body { position: pilot.post, ..pilot.body }.check()))
    }
}

impl SavedPilots {
    fn take(world: &mut World) -> Self {
        let mut ships = world.query_filtered::<EntityRef, (With<Summoned>, With<Hull>)>();
        let mut ships: Vec<_> = ships.iter(world).collect();
        ships.sort_by_key(|ship| ship.get::<SimId>().copied());
        let saved = |ship: EntityRef| {
            let on_duty = ship.get::<OnDuty>()?;
            Some(SavedPilot {
                id: ship.get::<Summoned>()?.0.clone(),
                duty: on_duty.duty.clone(),
                post: on_duty.post,
                body: *ship.get()?,
                drive: *ship.get()?,
                health: *ship.get()?,
                port: ship.get::<Parked>().map(|port| port.0.id.clone()),
                arms: ship.get::<Armed>().cloned().zip(ship.get::<Tactics>().cloned()),
            })
        };
        Self(ships.into_iter().filter_map(saved).collect())
    }

    fn put(world: &mut World, saved: Self) {
        for SavedPilot { id, duty, post, body, drive, health, port, arms } in saved.0 {
            let Some(hull) = ship_of(&id, world.resource::<Catalog>()).filter(|_| find(world, &id).is_none()) else {
                continue;
            };
            let (port, health) = (port.and_then(|id| find_place(world, &id)), health.within(&hull));
            let drive = Drive {
                throttle: drive.throttle.clamp(0.0, hull.flight.max_thrust * hull.flight.cruise_factor),
                spool: drive.spool.clamp(0.0, 1.0),
                ..drive
            };
            let ship = spawn(world, &id, hull, body).insert((drive, health)).id();
            give_duty(world, ship, &id, duty, post);
            let mut ship = world.entity_mut(ship);
            if let Some(port) = port {
                ship.insert((Parked(port), Presence::HIDDEN));
            }
            if let (Some((was, tactics)), Some(now)) = (arms, ship.get::<Armed>().cloned()) {
                ship.insert((Armed { hostile: was.hostile, provoked: was.provoked, ..now }, tactics));
            }
        }
    }
}
