//! A ship's train of loads: joining it, leaving it, and what is in it.

use crate::pods::{self, Contents};
use bevy::prelude::*;
use farhaul_core::{
    Body, CargoHold, Catalog, Contour, Freight, Notice, Player, SimId, Summoned, Surroundings, Tone, TowLine, Towable,
    Towed,
};
use std::fmt::Display;

/// Units of line between a ship and its first load, and from one load to the next.
const FIRST_LINE: f32 = 130.0;
const NEXT_LINE: f32 = 50.0;

pub(crate) fn player(world: &mut World) -> Entity {
    world.query_filtered::<Entity, With<Player>>().single(world).expect("every game has one player")
}

/// Its loads, from the nearest.
pub(crate) fn train_of(world: &mut World, ship: Entity) -> Vec<Entity> {
    let (mut loads, mut train) = (world.query_filtered::<(Entity, &SimId), With<Towed>>(), Vec::new());
    while let Some(line) = world.get::<TowLine>(*train.last().unwrap_or(&ship))
        && let Some((load, _)) = loads.iter(world).find(|(_, id)| **id == line.load)
    {
        train.push(load);
    }
    train
}

/// Units from centre to centre, once a line has been reeled in.
pub(crate) fn resting_length(holder: &Contour, load: &Contour, is_first: bool) -> f32 {
    holder.radius() + load.radius() + if is_first { FIRST_LINE } else { NEXT_LINE }
}

/// Puts a load at the end of a ship's train, and nothing in its ledger.
pub(crate) fn link(world: &mut World, ship: Entity, load: Entity) {
    let holder = train_of(world, ship).pop().unwrap_or(ship);
    let mut bodies = world.query::<(&SimId, &Body, &Contour)>();
    let Ok([(&head, ..), (_, near, near_shape), (&id, far, far_shape)]) = bodies.get_many(world, [ship, holder, load])
    else {
        return;
    };
    let length = resting_length(near_shape, far_shape, holder == ship).max((far.position - near.position).length());
    world.entity_mut(holder).insert(TowLine::new(id, length));
    world.entity_mut(load).insert(Towed(head));
}

/// The same, and its crates become the player's if the ship is.
pub(crate) fn hook(world: &mut World, ship: Entity, load: Entity) {
    link(world, ship, load);
    pods::take_over(world, ship, load);
}

/// Parts the line ahead of a load. Those behind it are let go too.
pub(crate) fn release(world: &mut World, ship: Entity, load: Entity) {
    let train = train_of(world, ship);
    let Some(index) = train.iter().position(|it| *it == load) else { return };
    world.entity_mut(index.checked_sub(1).map_or(ship, |ahead| train[ahead])).remove::<TowLine>();
    for &load in &train[index..] {
        world.entity_mut(load).remove::<(TowLine, Towed)>();
        pods::give_back(world, ship, load);
    }
}

/// Takes a load out of the player's train, and closes the gap. Its crates stay in the ledger.
pub(crate) fn unlink(world: &mut World, ship: Entity, load: Entity) {
    let train = train_of(world, ship);
    for body in [ship].iter().chain(&train) {
        world.entity_mut(*body).remove::<(TowLine, Towed)>();
    }
    train.into_iter().filter(|it| *it != load).for_each(|other| link(world, ship, other));
}

/// Lets go of whatever can no longer be towed, or has lost what was towing it.
pub(crate) fn mend(world: &mut World) {
    let mut holders = world.query_filtered::<(Entity, &SimId), (With<TowLine>, Without<Towed>)>();
    let mut held = Vec::new();
    for (ship, _) in holders.iter(world).sort::<&SimId>().map(|(ship, id)| (ship, *id)).collect::<Vec<_>>() {
        for load in
            train_of(world, ship).into_iter().filter(|load| world.get::<Towable>(*load).is_none()).collect::<Vec<_>>()
        {
            unlink(world, ship, load);
        }
        held.extend(train_of(world, ship));
        // The last has a line only if what was on it has been destroyed.
        let last = train_of(world, ship).pop().unwrap_or(ship);
        world.entity_mut(last).remove::<TowLine>();
    }
    let (ship, mut towed) = (player(world), world.query::<(Entity, &SimId, &Towed)>());
    let lost = towed.iter(world).sort::<&SimId>().filter(|(load, ..)| !held.contains(load));
    for (load, by) in lost.map(|(load, _, by)| (load, by.0)).collect::<Vec<_>>() {
        world.entity_mut(load).remove::<(TowLine, Towed)>();
        if world.get::<SimId>(ship) == Some(&by) {
            pods::give_back(world, ship, load);
        }
    }
}

/// Tells the hold and the story what is in tow.
pub(crate) fn take_stock(
    ship: Single<(&SimId, &mut CargoHold), With<Player>>,
    mut loads: Query<(&SimId, &Towed, Option<&Freight>, Option<&Summoned>, Option<&mut Contents>)>,
    mut here: ResMut<Surroundings>,
) {
    let ((&ship, mut hold), mut claimed) = (ship.into_inner(), CargoHold::default());
    here.loads.clear();
    here.towed_pilots.clear();
    for (_, _, freight, pilot, contents) in loads.iter_mut().sort::<&SimId>().filter(|(_, by, ..)| by.0 == ship) {
        here.loads.push(freight.and_then(|freight| freight.kind.clone()));
        here.towed_pilots.extend(pilot.map(|pilot| pilot.0.clone()));
        // What has been sold or handed over came out of the hold first.
        for (id, crates) in contents.into_iter().flat_map(|contents| &mut contents.into_inner().in_tow) {
            *crates = hold.count(id).saturating_sub(claimed.count(id)).min(*crates);
            claimed.add(id, *crates, 0);
        }
    }
    if hold.in_tow() != claimed.used() {
        hold.set_in_tow(claimed.used());
    }
}

/// What a load is called.
pub(crate) fn name_of(
    freight: Option<&Freight>,
    pilot: Option<&Summoned>,
    catalog: &farhaul_content::Content,
) -> String {
    let own = freight.and_then(|it| Some(&catalog.get(it.kind.as_ref()?)?.name));
    own.or_else(|| Some(&catalog.get(&pilot?.0)?.name)).cloned().unwrap_or_else(|| catalog.say("tow.rock", &[]))
}

/// Tells the player something about a load, which is `{name}` in the text.
pub(crate) fn announce(world: &mut World, tone: Tone, key: &str, load: Entity) {
    let catalog = world.resource::<Catalog>();
    let name: &dyn Display = &name_of(world.get(load), world.get(load), catalog);
    let notice = Notice(tone, catalog.say(key, &[("name", name)]));
    world.write_message(notice);
}
