//! Effects that put crates in the player's hold, and take them out.

use crate::announcer::Announcer;
use crate::money::pay;
use bevy::prelude::*;
use farhaul_content::{Commodity, Effect, Id};
use farhaul_core::{CargoHold, Catalog, EffectApp, Player, Tone};

pub(crate) fn plugin(app: &mut App) {
    app.add_effect_handler(|effect| if let Effect::Give(id, n) = effect { Some((id.clone(), *n)) } else { None }, give)
        .add_effect_handler(|effect| if let Effect::Take(id, n) = effect { Some((id.clone(), *n)) } else { None }, take)
        .add_effect_handler(|effect| if let Effect::BuySpoiled(it) = effect { Some(*it) } else { None }, buy_spoiled);
}

fn give(
    In((id, crates)): In<(Id<Commodity>, u32)>,
    mut hold: Single<&mut CargoHold, With<Player>>,
    catalog: Res<Catalog>,
    mut announcer: Announcer,
) {
    let Some(commodity) = catalog.get(&id) else { return };
    let room = if commodity.sealed { CargoHold::MOST_CRATES.saturating_sub(hold.used()) } else { hold.room() };
    let added = crates.min(room);
    hold.add(&id, added, 0);
    if added > 0 {
        announcer.announce(Tone::Gain, "notice.cargo", &[("n", &added), ("cargo", &commodity.name)]);
    }
    if added < crates {
        announcer.announce(Tone::Danger, "notice.no_room", &[("n", &(crates - added)), ("cargo", &commodity.name)]);
    }
}

/// A sealed crate that was dropped goes too, as nothing else would ever take it.
fn take(
    In((id, crates)): In<(Id<Commodity>, u32)>,
    mut hold: Single<&mut CargoHold, With<Player>>,
    catalog: Res<Catalog>,
) {
    let lacking = crates.saturating_sub(hold.count(&id));
    hold.remove(&id, crates);
    if catalog.get(&id).is_some_and(|commodity| commodity.sealed) {
        hold.write_off(&id, lacking);
    }
}

fn buy_spoiled(
    In(share): In<f32>,
    mut commands: Commands,
    mut hold: Single<&mut CargoHold, With<Player>>,
    catalog: Res<Catalog>,
) {
    let prices =
        hold.spoiled(&catalog).filter_map(|(id, crates)| Some(f64::from(catalog.get(id)?.price) * f64::from(crates)));
    commands.run_system_cached_with(pay, (prices.sum::<f64>() * f64::from(share)).round() as u32);
    hold.remove_spoiled(&catalog);
}
