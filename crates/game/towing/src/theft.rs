//! A thief cuts the player's line, and makes off with what was on it.

use crate::loads::is_needed;
use crate::train::{announce, hook, player, release, train_of};
use bevy::prelude::*;
use farhaul_content::{Action, Occasion};
use farhaul_core::{Armed, Body, Catalog, Contour, Course, Cue, DigestApp, Freight, Intent, SimId, Tone, TowLine};

pub(crate) fn plugin(app: &mut App) {
    app.digest_component::<Cutting>();
}

/// Steps that a thief must keep beside a load.
pub(crate) const CUTTING_STEPS: u32 = 110;
/// Units between their hulls within which it can.
const CUTTING_RANGE: f32 = 190.0;
/// Units from the player at which it has got away.
const GOT_AWAY: f32 = 6500.0;

/// Steps for which a load's line has been worked on.
#[derive(Component, Debug)]
pub(crate) struct Cutting(pub u32);

fn gap(world: &World, a: Entity, b: Entity) -> f32 {
    let disc = |body| Some((world.get::<Body>(body)?.position, world.get::<Contour>(body)?.radius()));
    disc(a).zip(disc(b)).map_or(f32::INFINITY, |(a, b)| (a.0 - b.0).length() - a.1 - b.1)
}

pub(crate) fn steal(
    world: &mut World,
    fighters: &mut QueryState<(Entity, &SimId, &Intent, Has<TowLine>), With<Armed>>,
) {
    let ship = player(world);
    let all = fighters
        .iter(world)
        .sort::<&SimId>()
        .map(|(it, _, intent, has_load)| (it, intent.holds(Action::Tow), has_load));
    let all: Vec<_> = all.collect();
    for &(thief, ..) in
        all.iter().filter(|(thief, _, has_load)| *has_load && gap(world, *thief, ship) > GOT_AWAY).collect::<Vec<_>>()
    {
        train_of(world, thief).into_iter().for_each(|load| get_away(world, thief, load));
    }
    let Some(load) = train_of(world, ship).pop().filter(|load| world.get::<Freight>(*load).is_some()) else { return };
    let thief =
        all.iter().find(|(it, is_trying, has_load)| *is_trying && !has_load && gap(world, *it, load) < CUTTING_RANGE);
    let before = world.get::<Cutting>(load).map_or(0, |cutting| cutting.0);
    match thief {
        Some(&(thief, ..)) if before >= CUTTING_STEPS => {
            release(world, ship, load);
            hook(world, thief, load);
            world.entity_mut(load).remove::<Cutting>();
            announce(world, Tone::Danger, "notice.stolen", load);
            // It would fly on, and arrive with nothing.
            world.resource_mut::<Course>().autopilot = false;
            world.write_message(Cue::new(Occasion::Snap));
        }
        Some(_) => {
            world.entity_mut(load).insert(Cutting(before + 1));
            world.write_message_batch((before == 0).then(|| Cue::new(Occasion::Windup)));
        }
        None if before > 1 => _ = world.entity_mut(load).insert(Cutting(before - 1)),
        None => _ = world.entity_mut(load).remove::<Cutting>(),
    }
}

/// What somebody is waiting for is no use to a thief, who leaves it adrift.
fn get_away(world: &mut World, thief: Entity, load: Entity) {
    release(world, thief, load);
    if world.get::<Freight>(load).is_some_and(|it| is_needed(it, world.get(load), world.resource::<Catalog>())) {
        announce(world, Tone::Info, "notice.dumped", load);
    } else {
        announce(world, Tone::Danger, "notice.got_away", load);
        world.despawn(load);
    }
}
