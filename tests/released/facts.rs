//! What a player could see of a game, gathered without the code that saves it.

use crate::support::Game;
use bevy::prelude::*;
use farhaul_core::{
    Armed, Avatar, Body, Catalog, Chart, Conversation, Health, Hold, Logbook, Objective, Outfit, Progress, Standing,
    Whereabouts,
};
use farhaul_planet::{Landed, Rover};
use farhaul_station::Walker;
use serde_json::{Value, json};
use std::collections::BTreeMap;

/// A release writes these beside its saves, so nothing here may change its meaning.
pub fn facts(game: &mut Game) -> Value {
    let (body, health) = (*game.ship::<Body>(), *game.ship::<Health>());
    let walker = game.all::<&Walker, With<Avatar>>().first().map(|walker| walker.position.round());
    let rover = game.all::<&Rover, ()>().first().map(|rover| rover.position.round());
    let foes = game.all::<&Armed, ()>().iter().filter(|armed| armed.wanted.is_some()).count();
    let (progress, catalog, outfit) = (game.get::<Progress>(), game.get::<Catalog>(), game.get::<Outfit>());
    let cultures = catalog.all::<farhaul_content::Culture>().map(|(id, _)| (id, game.get::<Standing>().with(id)));
    let goals = game.get::<Objective>().iter().map(|goal| json!([goal.job.0, goal.stage().id, goal.foes_left]));
    json!({
        "mode": format!("{:?}", game.mode()),
        "place": game.get::<Whereabouts>().place().map(|place| &place.id),
        "ship": [body.position.chunk.x, body.position.chunk.y, body.position.offset.round(), health.hull.round()],
        "walker": walker,
        "rover": rover,
        "credits": game.credits(),
        "cargo": game.get::<Hold>().iter().collect::<BTreeMap<_, _>>(),
        "outfit": [outfit.ship, outfit.rover, outfit.upgrades.values().collect::<Vec<_>>()],
        "standing": cultures.filter(|(_, standing)| *standing != 0.0).collect::<BTreeMap<_, _>>(),
        "flags": progress.flags,
        "done": progress.done,
        "goals": goals.collect::<Vec<_>>(),
        "charted": game.get::<Chart>().places().count(),
        "logbook": game.get::<Logbook>().len(),
        "foes": foes,
        "racing": game.0.world().get_resource::<Landed>().is_some_and(|landed| landed.next_gate().is_some()),
        "talking": game.get::<Conversation>().0.as_ref().map(|speech| &speech.name),
    })
}
