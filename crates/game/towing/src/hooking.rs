//! The player hooks a load, or casts one off.

use crate::train::{announce, hook, player, release, train_of};
use bevy::prelude::*;
use farhaul_content::{Action, Occasion};
use farhaul_core::{
    Body, Catalog, Contour, Cue, Freight, Intent, Notice, Parked, Player, Rock, SimId, Tone, TowLine, Towable, Towed,
};
use std::f32::consts::PI;

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<InReach>();
}

/// Units of radius. A line cannot get round a larger rock.
const LARGEST_ROCK: f32 = 70.0;
/// A rock's tonnes for each 1,000 square units of its circle, against `rock_density`: its outline fills only part of that.
const ROCK_FILL: f32 = 0.7;

/// The load that the line would be hooked to now.
#[derive(Resource, Default)]
pub(crate) struct InReach(pub Option<Entity>);

pub(crate) fn look(
    ship: Single<(&SimId, &Body, &Contour, &Intent, Has<Parked>), With<Player>>,
    loads: Query<(Entity, &SimId, &Body, &Contour, Option<&Towed>, Has<Rock>), (With<Towable>, Without<Parked>)>,
    rocks: Query<(Entity, &SimId, &Body, &Contour), With<Rock>>,
    catalog: Res<Catalog>,
    mut in_reach: ResMut<InReach>,
) {
    let (&ship, body, contour, intent, is_parked) = *ship;
    let in_tow = loads.iter().filter(|(.., towed, _)| *towed == Some(&Towed(ship))).count();
    let free = loads.iter().filter(|(.., towed, is_rock)| towed.is_none() && !is_rock);
    let nearest = |all: &mut dyn Iterator<Item = (Entity, &SimId, &Body, &Contour)>| {
        let gaps =
            all.map(|(load, id, it, shape)| ((it.position - body.position).length() - shape.radius(), *id, load));
        let near = gaps.filter(|(gap, ..)| *gap < contour.radius() + catalog.tuning.space.hook_range);
        near.min_by_key(|(gap, id, _)| (*gap as i64, *id)).map(|(.., load)| load)
    };
    // In a belt some rock is always in reach, so one is hooked only when asked for, and never instead of casting off.
    let wants_a_rock = in_tow == 0 && intent.holds(Action::Tow);
    in_reach.0 = nearest(&mut free.map(|(load, id, it, shape, ..)| (load, id, it, shape)))
        .or_else(|| wants_a_rock.then(|| nearest(&mut rocks.iter().filter(|it| it.3.radius() <= LARGEST_ROCK)))?)
        .filter(|_| !is_parked && in_tow < TowLine::LONGEST_TRAIN);
}

pub(crate) fn hook_or_cast_off(
    world: &mut World,
    ships: &mut QueryState<&mut Intent, (With<Player>, Without<Parked>)>,
) {
    if !ships.single_mut(world).is_ok_and(|mut intent| intent.take(Action::Tow)) {
        return;
    }
    let (ship, catalog) = (player(world), world.resource::<Catalog>().clone());
    if let Some(load) = world.resource_mut::<InReach>().0.take() {
        if let Some(radius) = world.get::<Rock>(load).and(world.get::<Contour>(load)).map(Contour::radius) {
            let mass = PI * radius * radius * ROCK_FILL * catalog.tuning.space.rock_density / 1000.0;
            world.entity_mut(load).insert(Freight::new(None, mass));
        }
        hook(world, ship, load);
        announce(world, Tone::Gain, "notice.hooked", load);
        world.write_message(Cue::new(Occasion::Winch));
    } else if let Some(load) = train_of(world, ship).pop() {
        release(world, ship, load);
        announce(world, Tone::Info, "notice.cast_off", load);
    } else {
        world.write_message(Notice(Tone::Info, catalog.say("notice.nothing_to_tow", &[])));
    }
}
