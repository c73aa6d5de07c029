//! Calls at a settlement: what it is brought, and the stages that follow.

use crate::call::{Call, Handed, site_of};
use bevy::prelude::*;
use farhaul_content::{Amenity, Commodity, Content, Effect, Growth, Id, PlaceId, Shop, Work};
use farhaul_core::{
    Catalog, Chart, ContentFault, EffectApp, Holdings, Order, PlaceKind, Settlement, Setup, Tone, Used, VillageOrder,
    find_place,
};
use std::collections::VecDeque;

pub(crate) fn plugin(app: &mut App) {
    app.add_effect_handler(
        |effect| if let Effect::Grow(planet, id) = effect { Some((planet.clone(), id.clone())) } else { None },
        grow_for_nothing,
    );
}

/// A call that brings something is only a delivery, unless there is then a price to put up.
pub(crate) fn attend(mut uses: MessageReader<Used>, mut call: Call) {
    for (planet, site) in uses.read().filter_map(site_of) {
        if call.holdings.on(planet).is_none_or(|it| it.settlement(site).is_none()) {
            continue;
        }
        call.visiting.0 = Some(site.into());
        if supply(&mut call, planet, site) == Some(true) && price(&call, planet, site).is_none() {
            call.visiting.0 = None;
        }
        call.holdings
            .on_mut(planet)
            .and_then(|it| it.settlement_mut(site))
            .into_iter()
            .for_each(|it| it.is_known = true);
    }
}

pub(crate) fn obey(mut orders: MessageReader<Order>, mut call: Call) {
    for order in orders.read() {
        let (Order::Village(order), Some((planet, site))) = (order, call.visited()) else { continue };
        let catalog = call.catalog.clone();
        let Some(settlement) = call.holdings.on_mut(&planet).and_then(|it| it.settlement_mut(&site)) else { continue };
        match order {
            VillageOrder::Supply(id) if settlement.next(&catalog).any(|(next, _)| next == id) => {
                settlement.choice = Some(id.clone());
                supply(&mut call, &planet, &site);
            }
            VillageOrder::Fund => _ = grow(&mut call, &planet, &site),
            &VillageOrder::Enter(shop) if amenity(shop).is_some_and(|it| settlement.has(it, &catalog)) => {
                call.visiting.0 = None;
                call.cause([Effect::Open(shop)]);
            }
            _ => {}
        }
    }
}

fn amenity(shop: Shop) -> Option<Amenity> {
    match shop {
        Shop::Market => Some(Amenity::Market),
        Shop::Contracts => Some(Amenity::Contracts),
        Shop::Outfitter => Some(Amenity::Outfitter),
        _ => None,
    }
}

/// Whether anything was handed over.
fn supply(call: &mut Call, planet: &PlaceId, site: &str) -> Option<bool> {
    let (handed, catalog) = (call.unload(planet, site), call.catalog.clone());
    let settlement = call.holdings.on_mut(planet)?.settlement_mut(site)?;
    let (mut pay, mut arrivals, name) = (0u32, Vec::new(), settlement.name.clone());
    for Handed { cargo, crates, worth } in &handed {
        pay = pay.saturating_add((settlement.accept(cargo, *crates, &catalog) as f32 * worth) as u32);
        if catalog.get(cargo).is_some_and(|it| it.settles) {
            arrivals.extend((0..*crates).filter_map(|_| settlement.welcome(&catalog)));
        }
        call.firm.note_sale(cargo, planet);
    }
    // Those who have come all this way stay, whether or not they were asked for.
    let is_known = settlement.is_known;
    for (id, _) in catalog.all::<Commodity>().filter(|(_, it)| it.settles && is_known) {
        let crates = call.hold.loaded(id);
        call.hold.remove(id, crates);
        if crates > 0 {
            settlement.accept(id, crates, &catalog);
            arrivals.extend((0..crates).filter_map(|_| settlement.welcome(&catalog)));
        }
    }
    if !arrivals.is_empty() {
        call.tell(Tone::Gain, "notice.settled", &[("people", &arrivals.join(", ")), ("name", &name)]);
    }
    call.cause([Effect::Pay(pay)]);
    if price(call, planet, site) == Some(0) {
        grow(call, planet, site);
    } else if !handed.is_empty() {
        call.tell_wants(planet, site, &name);
    }
    Some(!handed.is_empty())
}

/// The price of its next stage, once that has all else.
fn price(call: &Call, planet: &PlaceId, site: &str) -> Option<u32> {
    let holding = call.holdings.on(planet)?;
    let settlement = holding.settlement(site)?;
    let (_, stage) = settlement.aim(&call.catalog)?;
    (settlement.wants(&call.catalog).count() + holding.lacks(stage).count() == 0).then_some(stage.price)
}

fn grow(call: &mut Call, planet: &PlaceId, site: &str) -> Option<()> {
    let (price, catalog) = (price(call, planet, site)?, call.catalog.clone());
    call.wallet.credits = call.wallet.credits.checked_sub(price)?;
    let settlement = call.holdings.on_mut(planet)?.settlement_mut(site)?;
    let (id, stage) = settlement.aim(&catalog).map(|(id, stage)| (id.clone(), stage.clone()))?;
    settlement.grow(&id, price, &catalog);
    let heading = catalog.say("notice.grown", &[("name", &settlement.name), ("stage", &stage.name)]);
    call.celebrate(heading, &stage.thanks);
    call.cause(stage.effects.clone());
    call.visiting.0 = None;
    Some(())
}

/// The fewest stages that lead from one to another, without the first.
fn way_between(from: &Id<Growth>, to: &Id<Growth>, content: &Content) -> Option<Vec<Id<Growth>>> {
    let (mut ways, mut seen) = (VecDeque::from([vec![from.clone()]]), vec![from]);
    while let Some(way) = ways.pop_front() {
        let last = way.last()?;
        if last == to {
            return Some(way[1..].to_vec());
        }
        for (id, _) in content.all::<Growth>().filter(|(_, stage)| stage.after.contains(last)) {
            if !seen.contains(&id) {
                seen.push(id);
                ways.push_back([&way[..], std::slice::from_ref(id)].concat());
            }
        }
    }
    None
}

fn grow_for_nothing(In((planet, to)): In<(PlaceId, Id<Growth>)>, world: &mut World) {
    let (catalog, first) = (world.resource::<Catalog>().clone(), world.resource::<Setup>().scene.camps.clone());
    let planet =
        find_place(world, &planet).filter(|it| matches!(&it.kind, PlaceKind::Planet(it) if it.landscape.is_some()));
    let (Some(planet), Some(first)) = (planet, first) else {
        return ContentFault::report(world, format!("nothing grows into `{to}`: the planet has no camp"));
    };
    world.resource_mut::<Chart>().mark(&planet);
    let holding = world.resource_mut::<Holdings>().into_inner().entry(&planet);
    if holding.settlement(Work::CAMP).is_none() {
        holding.settlements.push(Settlement::new(&planet.id, Work::CAMP, &first, &catalog));
    }
    let Some(camp) = holding.settlement_mut(Work::CAMP) else { return };
    let way = camp.reached().last().and_then(|now| way_between(now, &to, &catalog));
    way.iter().flatten().take(Growth::MOST_STAGES - camp.reached().len()).for_each(|id| camp.grow(id, 0, &catalog));
    camp.is_known = true;
    if !camp.reached().contains(&to) {
        ContentFault::report(world, format!("the camp on {} cannot grow into `{to}` from where it is", planet.name));
    }
}
