//! Calls at a plan, which takes materials, and at a mine, which gives ore.

use crate::call::{Call, site_of};
use bevy::prelude::*;
use farhaul_content::{Function, PlaceId};
use farhaul_core::{Age, Built, Holdings, Tone, Used};

pub(crate) fn attend(mut uses: MessageReader<Used>, age: Res<Age>, mut call: Call) {
    for (planet, site) in uses.read().filter_map(site_of) {
        match call.holdings.on(planet).and_then(|it| it.structure(site)).map(Built::is_finished) {
            Some(false) => supply(&mut call, planet, site, **age),
            Some(true) => collect(&mut call, planet, site, **age),
            None => None,
        };
    }
}

fn built<'a>(holdings: &'a mut Holdings, planet: &PlaceId, site: &str) -> Option<&'a mut Built> {
    holdings.on_mut(planet)?.structures.iter_mut().find(|it| it.site == site)
}

fn supply(call: &mut Call, planet: &PlaceId, site: &str, now: u64) -> Option<()> {
    let (handed, catalog) = (call.unload(planet, site), call.catalog.clone());
    let plan = built(&mut call.holdings, planet, site)?;
    handed.iter().for_each(|it| plan.accept(&it.cargo, it.crates, &catalog));
    let structure = catalog.get(&plan.kind)?;
    if !call.tell_wants(planet, site, &structure.name) {
        built(&mut call.holdings, planet, site)?.since = Some(now);
        let key = if matches!(structure.function, Function::Settlement(_)) { "notice.founded" } else { "notice.built" };
        call.celebrate(catalog.say(key, &[("name", &structure.name)]), "");
        call.cause(structure.effects.clone());
    }
    Some(())
}

/// The mine's own cart takes it to the ship.
fn collect(call: &mut Call, planet: &PlaceId, site: &str, now: u64) -> Option<()> {
    let (catalog, room) = (call.catalog.clone(), call.hold.room());
    let mine = built(&mut call.holdings, planet, site)?;
    let (ore, waiting, steps) = mine.heap(now, &catalog)?;
    let (crates, is_full) = (waiting.min(room), waiting == catalog.tuning.holdings.mine_heap);
    let dug_from = if is_full { now - u64::from(waiting) * steps } else { mine.since? };
    mine.since = Some(dug_from + u64::from(crates) * steps);
    call.hold.add(ore, crates, 0);
    let name = &catalog.get(ore)?.name;
    match crates {
        0 => call.tell(Tone::Danger, "notice.no_room", &[("n", &waiting), ("cargo", name)]),
        _ => call.tell(Tone::Gain, "notice.cargo", &[("n", &crates), ("cargo", name)]),
    }
    Some(())
}
