//! Applies the effects that missions, dialogue, sites and fights ask for.

use crate::counter::Shopping;
use crate::jobs::Jobs;
use crate::turn::Turn;
use bevy::prelude::*;
use farhaul_content::{Commodity, Effect, Id, Shop, Upgrade};
use farhaul_core::*;

/// Lines of radio that the journal keeps.
const LOGBOOK_LINES: usize = 60;

pub(crate) fn apply(turn: &mut Turn, effect: Effect) {
    let (world, catalog) = (&mut *turn.world, turn.catalog.clone());
    match effect {
        Effect::Set(flag) => _ = world.resource_mut::<Progress>().flags.insert(flag),
        Effect::Clear(flag) => _ = world.resource_mut::<Progress>().flags.remove(&flag),
        Effect::Pay(credits) => pay(turn, credits),
        Effect::Charge(credits) => {
            let mut wallet = world.resource_mut::<Wallet>();
            let charged = credits.min(wallet.credits);
            wallet.credits -= charged;
            if charged > 0 {
                turn.announce(Tone::Info, "notice.charged", &[("n", &grouped(charged))]);
            }
        }
        Effect::Give(id, crates) => give(turn, &id, crates),
        Effect::Take(id, crates) => world.resource_mut::<Hold>().remove(&id, crates),
        Effect::Repair => {
            for (hull, mut health) in world.query_filtered::<(&Hull, &mut Health), With<Player>>().iter_mut(world) {
                *health = Health::full(hull);
            }
        }
        Effect::Fit(id) => fit(turn, id),
        Effect::Standing(id, by) => {
            let Some(culture) = catalog.get(&id).filter(|_| by != 0) else { return };
            let mut standing = world.resource_mut::<Standing>();
            standing.change(&id, by as f32);
            let key = if standing.is_outlawed(&id, &catalog) { "notice.outlawed" } else { "notice.standing" };
            let tone = if by > 0 { Tone::Gain } else { Tone::Danger };
            turn.announce(tone, key, &[("culture", &culture.name), ("n", &format_args!("{by:+}"))]);
        }
        Effect::Chart(id) => _ = chart(world, |place| place.id == id),
        Effect::ChartNearby(reach) => {
            let Ok(&ship) = world.query_filtered::<&Body, With<Player>>().single(world) else { return };
            let found = chart(world, |place| place.gap(ship.position) <= reach);
            turn.announce(Tone::Info, "notice.charted_many", &[("n", &found)]);
        }
        Effect::Start(id) => world.resource_scope(|world, mut jobs: Mut<Jobs>| jobs.start_story(&id, world.resource())),
        Effect::Open(shop) => {
            let culture = world.resource::<Whereabouts>().place().and_then(|place| place.culture());
            let is_outlawed = culture.is_some_and(|it| world.resource::<Standing>().is_outlawed(it, &catalog));
            if is_outlawed && shop != Shop::Contracts {
                turn.announce(Tone::Danger, "notice.refused", &[]);
            } else {
                world.insert_resource(Shopping(Some(shop)));
            }
        }
        Effect::Radio(id, text) => {
            let Some(who) = catalog.get(&id) else { return };
            let line = Radio { name: who.name.clone(), color: who.coat, text };
            let mut logbook = world.resource_mut::<Logbook>();
            logbook.push_back(line.clone());
            if logbook.len() > LOGBOOK_LINES {
                logbook.pop_front();
            }
            world.write_message(line);
        }
        Effect::Call(id, dialogue) => {
            let Some(who) = catalog.get(&id) else { return };
            world.write_message(Talk { name: who.name.clone(), title: who.title.clone(), dialogue, marks: Vec::new() });
        }
        Effect::Banner(heading, line) => _ = world.write_message(Banner(heading, line)),
        _ => {}
    }
}

fn pay(turn: &mut Turn, credits: u32) {
    let mut wallet = turn.world.resource_mut::<Wallet>();
    let paid = credits.min(u32::MAX - wallet.credits);
    wallet.credits += paid;
    if paid > 0 {
        turn.announce(Tone::Gain, "notice.paid", &[("n", &grouped(paid))]);
    }
    if paid < credits {
        turn.announce(
            Tone::Danger,
            "notice.purse_full",
            &[("most", &grouped(u32::MAX)), ("n", &grouped(credits - paid))],
        );
    }
}

fn give(turn: &mut Turn, id: &Id<Commodity>, crates: u32) {
    let Some(commodity) = turn.catalog.get(id).cloned() else { return };
    let mut hold = turn.world.resource_mut::<Hold>();
    let added = crates.min(if commodity.sealed { Hold::MOST_CRATES.saturating_sub(hold.used()) } else { hold.room() });
    hold.add(id, added, 0);
    if added > 0 {
        turn.announce(Tone::Gain, "notice.cargo", &[("n", &added), ("cargo", &commodity.name)]);
    }
    if added < crates {
        turn.announce(Tone::Danger, "notice.no_room", &[("n", &(crates - added)), ("cargo", &commodity.name)]);
    }
}

fn fit(turn: &mut Turn, id: Id<Upgrade>) {
    let Some(upgrade) = turn.catalog.get(&id).cloned() else { return };
    let mut fittings = (**turn.world.resource::<Outfit>()).clone();
    let replaced = fittings.upgrades.insert(upgrade.slot, id);
    Refit(fittings).apply(turn.world);
    turn.announce(Tone::Gain, "notice.fitted", &[("item", &upgrade.name)]);
    let refund = replaced.and_then(|id| Some(turn.catalog.get(&id)?.sale.as_ref()?.price));
    pay(turn, refund.unwrap_or(0));
}

/// Puts places on the map, and counts those that are new to it.
fn chart(world: &mut World, is_wanted: impl Fn(&Place) -> bool) -> usize {
    let mut landmarks = world.query::<(&SimId, &Landmark)>();
    let places: Vec<_> = landmarks.iter(world).sort::<&SimId>().map(|(_, place)| place.0.clone()).collect();
    let mut chart = world.resource_mut::<Chart>();
    places.iter().filter(|place| is_wanted(place) && chart.mark(place)).count()
}
