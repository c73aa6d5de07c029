//! Loads dock and launch with the player's ship, and a port takes what it can off the line.

use crate::pods::Contents;
use crate::train::{announce, name_of, player, resting_length, take_stock, train_of, unlink};
use bevy::prelude::*;
use farhaul_content::{Deed, Effect};
use farhaul_core::{
    ApplyEffects, Body, CargoHold, Catalog, Contour, DeedDone, Freight, Mode, Notice, Parked, Place, Presence,
    PreviousPose, Rock, Tone, TowLine,
};
use farhaul_math::{heading_toward, turned};

/// Units of a rock's radius for each crate of ore that a station gets out of it.
const RADIUS_PER_CRATE: f32 = 16.0;
/// Units of room between a launched load and its port.
const CLEARANCE: f32 = 60.0;

pub(crate) fn follow(world: &mut World) {
    let ship = player(world);
    let port = world.get::<Parked>(ship).map(|parked| parked.0.clone());
    let train = train_of(world, ship);
    for (&holder, &load) in [ship].iter().chain(&train).zip(&train) {
        match (&port, world.get::<Parked>(load).map(|parked| parked.0.clone())) {
            (Some(port), None) => {
                world.entity_mut(load).insert(Parked(port.clone()));
                world.get_mut::<Body>(load).into_iter().for_each(|mut body| (body.velocity, body.spin) = default());
            }
            (None, Some(port)) => launch(world, holder, load, &port, holder == ship),
            _ => {}
        }
    }
    if let Some(port) = port {
        train.into_iter().for_each(|load| take_off_the_line(world, ship, load, &port));
    }
}

/// The ship's stern is to the port, so its train is laid out round that.
fn launch(world: &mut World, holder: Entity, load: Entity, port: &Place, is_first: bool) {
    let mut bodies = world.query::<(&Body, &Contour)>();
    let Ok([(ahead, near), (_, far)]) = bodies.get_many(world, [holder, load]) else { return };
    let (outward, rest) = (ahead.position - port.position, resting_length(near, far, is_first));
    let orbit = outward.length().max(port.radius + far.radius() + CLEARANCE);
    let position = port.position + turned(outward.normalize_or(Vec2::Y), rest / orbit / farhaul_math::TAU) * orbit;
    let (body, length) = (
        Body { position, heading: heading_toward(ahead.position - position), ..default() },
        (ahead.position - position).length(),
    );
    world.get_mut::<TowLine>(holder).into_iter().for_each(|mut line| line.length = length.max(rest));
    let mut load = world.entity_mut(load);
    load.remove::<Parked>().insert((body, PreviousPose::of(&body)));
    load.get_mut::<Presence>().into_iter().for_each(|mut presence| presence.berth = port.position - position);
}

/// A station buys a wreck or ore. Any port takes back a pod whose crates the hold has room for.
fn take_off_the_line(world: &mut World, ship: Entity, load: Entity, port: &Place) {
    let catalog = world.resource::<Catalog>().clone();
    let Some(freight) = world.get::<Freight>(load).cloned() else { return };
    let kind = freight.kind.as_ref().and_then(|kind| catalog.get(kind));
    let ore = world.get::<Rock>(load).and_then(|rock| catalog.get(rock.ore.as_ref()?)).zip(world.get::<Contour>(load));
    let ore = ore.map(|(ore, shape)| ore.price * (shape.radius() / RADIUS_PER_CRATE).ceil() as u32);
    let value = kind.map(|kind| kind.value).or(ore).unwrap_or(0);
    let crates = world.get::<Contents>(load).map_or(0, Contents::crates);
    let fits = world.get::<CargoHold>(ship).is_some_and(|hold| crates <= hold.room());
    let is_pod = world.get::<Contents>(load).is_some_and(|contents| !contents.in_tow.is_empty());
    let is_market = port.port() == Some(Mode::Station) && port.has_traffic(&catalog);
    if !fits || kind.is_some_and(|kind| kind.is_needed && value == 0) {
        return;
    } else if value > 0 && is_market {
        let name = name_of(Some(&freight), None, &catalog);
        world.write_message(Notice(
            Tone::Gain,
            catalog.say("notice.tow_sold", &[("name", &name), ("place", &port.name)]),
        ));
        world.write_message(ApplyEffects(vec![Effect::Pay(value)]));
        world.write_message_batch(freight.kind.clone().map(|kind| DeedDone(Deed::Tow(kind), 1)));
    } else if value == 0 && is_pod && crates > 0 {
        announce(world, Tone::Info, "notice.pod_emptied", load);
    } else if value > 0 || !is_pod && kind.is_some() {
        return;
    }
    unlink(world, ship, load);
    world.despawn(load);
    world.run_system_cached(take_stock).ok();
}
