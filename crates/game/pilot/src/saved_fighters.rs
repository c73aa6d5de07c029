//! Saves pirates and patrols.

use crate::spawner::armed_ship;
use crate::tactics::Tactics;
use bevy::prelude::*;
use farhaul_content::Content;
use farhaul_core::{Armed, Body, Catalog, Health, Section, SimId, SimIds, StateApp, Summoned, ship_bundle};
use serde::{Deserialize, Serialize};

pub(crate) fn plugin(app: &mut App) {
    app.save_section("fighters", SavedFighters::take, SavedFighters::put);
}

/// Fighters that are read from a save.
const MOST_SAVED: usize = 256;

/// Saved, so that loading is no way out of a fight.
#[derive(Serialize, Deserialize)]
struct SavedFighters(Vec<(Armed, Tactics, Body, Health)>);

impl Section for SavedFighters {
    fn fit(&mut self, _: &Content) -> Result<(), String> {
        self.0.truncate(MOST_SAVED);
        self.0
            .iter()
            .try_for_each(|(_, tactics, body, _)| body.check().and(Body { position: tactics.post, ..*body }.check()))
    }
}

impl SavedFighters {
    fn take(world: &mut World) -> Self {
        let mut fighters = world.query_filtered::<(&SimId, &Armed, &Tactics, &Body, &Health), Without<Summoned>>();
        let fighters = fighters.iter(world).sort::<&SimId>();
        Self(
            fighters
                .map(|(_, armed, tactics, body, health)| (armed.clone(), tactics.clone(), *body, *health))
                .collect(),
        )
    }

    fn put(world: &mut World, saved: Self) {
        for (armed, tactics, body, health) in saved.0 {
            let Some(ship) = armed_ship(&armed, world.resource::<Catalog>()) else { continue };
            let (id, health) = (world.resource_mut::<SimIds>().next_id(), health.within(&ship));
            world.spawn((ship_bundle(id, ship, body), armed, tactics)).insert(health);
        }
    }
}
