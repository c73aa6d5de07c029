//! Saves what things are called, as once a mod has taken one away nothing else knows.

use crate::cargo::CargoHold;
use crate::catalog::Catalog;
use crate::changes::FormerNames;
use crate::chart::Chart;
use crate::loadout::Loadout;
use crate::progress::Progress;
use crate::ship::Player;
use crate::state::StateApp;
use bevy::prelude::*;

/// It must be added before any section that asks for a name.
pub(crate) fn plugin(app: &mut App) {
    app.save_section("names", take, World::insert_resource);
}

/// The names of things that have already gone are kept.
fn take(world: &mut World) -> FormerNames {
    let content = world.resource::<Catalog>().clone();
    let mut names = world.resource::<FormerNames>().clone();
    for (loadout, hold) in world.query_filtered::<(&Loadout, &CargoHold), With<Player>>().iter(world) {
        names.add(&content, [&loadout.ship], |ship| &ship.name);
        names.add(&content, [&loadout.rover], |rover| &rover.name);
        names.add(&content, loadout.upgrades.values(), |upgrade| &upgrade.name);
        names.add(&content, hold.outside().iter().map(|it| &it.commodity), |commodity| &commodity.name);
        names.add(&content, hold.iter().map(|(id, _)| id), |commodity| &commodity.name);
    }
    let (holdings, firm) = (world.resource::<crate::Holdings>(), world.resource::<crate::Firm>());
    let kinds = std::collections::BTreeSet::from_iter(holdings.structures().map(|it| &it.kind));
    names.add(&content, kinds, |structure| &structure.name);
    let stages = std::collections::BTreeSet::from_iter(holdings.settlements().flat_map(|it| it.reached()));
    names.add(&content, stages, |stage| &stage.name);
    let ships = firm.ships.iter().chain(firm.hands.iter().filter_map(|hand| hand.ship.as_ref()));
    names.add(&content, ships.map(|it| &it.kind), |ship| &ship.name);
    names.add(&content, firm.rovers.iter().map(|it| &it.kind), |rover| &rover.name);
    let progress = world.resource::<Progress>();
    names.add(&content, progress.stages.keys().chain(&progress.done).chain(progress.failed.keys()), |mission| {
        &mission.title
    });
    for place in world.resource::<Chart>().places().filter(|place| !place.generated) {
        names.add_place(&place.id, &place.name);
    }
    names
}
