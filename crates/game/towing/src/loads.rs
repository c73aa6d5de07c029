//! Loads come into space, and leave it.

use crate::pods::Contents;
use crate::train::{player, release, take_stock, train_of, unlink};
use bevy::prelude::*;
use farhaul_content::{Content, Effect, Id, Load, Location};
use farhaul_core::{
    Body, Catalog, Contour, EffectApp, Freight, Player, PreviousPose, SimId, SimIds, Streams, Towed, locate,
};

pub(crate) fn plugin(app: &mut App) {
    app.add_effect_handler(
        |effect| if let Effect::Adrift(id, at) = effect { Some((id.clone(), at.clone())) } else { None },
        set_adrift,
    )
    .add_effect_handler(|effect| if let Effect::Unload(id) = effect { Some(id.clone()) } else { None }, take_away);
}

/// Units from the player beyond which a load that nobody needs is forgotten.
const FORGOTTEN: f32 = 30_000.0;
/// Loads in all. Beyond this the oldest that nobody needs are forgotten.
pub(crate) const MOST_LOADS: usize = 200;
/// Turns a step at which one is found tumbling, at most.
const TUMBLE: f32 = 0.001;

pub(crate) fn spawn(world: &mut World, kind: &Id<Load>, body: Body, contents: Contents) -> Option<Entity> {
    let load = world.resource::<Catalog>().get(kind)?.clone();
    let corners =
        [(1.0, 1.0), (1.0, -1.0), (-1.0, -1.0), (-1.0, 1.0)].map(|corner| Vec2::from(corner) * load.size / 2.0);
    let (id, freight) = (world.resource_mut::<SimIds>().next_id(), Freight::new(Some(kind.clone()), load.mass));
    Some(world.spawn((id, body, PreviousPose::of(&body), Contour::new(corners), freight, contents)).id())
}

/// Whether the story or a job is waiting for it.
pub(crate) fn is_needed(freight: &Freight, contents: Option<&Contents>, content: &Content) -> bool {
    let mut cargo = contents.into_iter().flat_map(|it| it.adrift.iter().map(|(id, _)| id).chain(it.in_tow.keys()));
    freight.kind.as_ref().and_then(|kind| content.get(kind)).is_some_and(|load| load.is_needed)
        || cargo.any(|id| content.get(id).is_some_and(|commodity| commodity.sealed))
}

fn all_of(world: &mut World, kind: &Id<Load>) -> Vec<Entity> {
    let mut loads = world.query::<(Entity, &SimId, &Freight)>();
    loads
        .iter(world)
        .sort::<&SimId>()
        .filter(|(.., it)| it.kind.as_ref() == Some(kind))
        .map(|(load, ..)| load)
        .collect()
}

fn set_adrift(In((kind, at)): In<(Id<Load>, Location)>, world: &mut World) {
    let Some(load) = world.resource::<Catalog>().get(&kind).cloned() else { return };
    if load.is_needed && !all_of(world, &kind).is_empty() {
        return;
    }
    let (position, mut streams) = (locate(world, &at, load.size.length() / 2.0), world.resource_mut::<Streams>());
    let (rand, mut contents) = (streams.get("loads"), Contents::default());
    let body = Body { position, heading: rand.random(), spin: rand.between(-TUMBLE, TUMBLE), ..default() };
    load.cargo.iter().for_each(|(id, crates)| contents.adrift.add(id, *crates, 0));
    spawn(world, &kind, body, contents);
}

fn take_away(In(kind): In<Id<Load>>, world: &mut World) {
    let ship = player(world);
    for load in all_of(world, &kind) {
        if train_of(world, ship).contains(&load) {
            // From the end of the train it takes its crates with it, and nothing else.
            unlink(world, ship, load);
            crate::train::link(world, ship, load);
            release(world, ship, load);
        }
        world.despawn(load);
    }
    world.run_system_cached(take_stock).ok();
}

pub(crate) fn forget(
    mut commands: Commands,
    loads: Query<(Entity, &SimId, &Body, &Freight, Option<&Contents>), Without<Towed>>,
    player: Single<&Body, With<Player>>,
    catalog: Res<Catalog>,
) {
    let spare =
        loads.iter().sort::<&SimId>().rev().filter(|(.., freight, contents)| !is_needed(freight, *contents, &catalog));
    for (newer, (load, _, body, ..)) in spare.enumerate() {
        if newer >= MOST_LOADS / 2 || (body.position - player.position).length() > FORGOTTEN {
            commands.entity(load).despawn();
        }
    }
}
