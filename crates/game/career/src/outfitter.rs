//! Repairs, upgrades, hulls and rovers.

use crate::announcer::Announcer;
use crate::counter::Customer;
use crate::money::pay;
use crate::on_offer::OnOffer;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use farhaul_content::{Deed, Effect, Fittings, Id, Sale, Shop, Slot, Upgrade};
use farhaul_core::{
    ApplyEffects, CargoHold, Catalog, Counter, DeedDone, EffectApp, Firm, Health, Hull, Listing, Loadout, Order,
    Player, Service, Spare, Staged, Standing, Surroundings, Tone, TowLine, Wallet, Wares, grouped, refit,
};

pub(crate) fn plugin(app: &mut App) {
    app.add_effect_handler(|effect| if let Effect::Fit(id) = effect { Some(id.clone()) } else { None }, fit)
        .add_effect_handler(|effect| matches!(effect, Effect::Repair).then_some(()), repair);
}

/// Whether it leaves the player's own ship as it is.
fn is_extra(service: &Service) -> bool {
    matches!(service, Service::SpareShip(_) | Service::SpareRover(_) | Service::Load(_))
}

/// What an outfitter knows of the player and their ship.
#[derive(SystemParam)]
pub(crate) struct Outfitter<'w, 's> {
    customer: Customer<'w>,
    offer: Res<'w, OnOffer>,
    catalog: Res<'w, Catalog>,
    surroundings: Res<'w, Surroundings>,
    loadout: Single<'w, 's, &'static Loadout, With<Player>>,
    hold: Single<'w, 's, &'static CargoHold, With<Player>>,
}

impl Outfitter<'_, '_> {
    /// Everything on offer to a player with these credits and this much damage to mend.
    fn listings(&self, credits: u32, damage: f32) -> Option<Vec<Listing>> {
        let (place, catalog) = (self.customer.at(Shop::Outfitter)?, &self.catalog);
        let now: &Fittings = &self.loadout;
        let (tuning, standing) = (&catalog.tuning.career, self.customer.standing_at(place));
        let markup = 1.0 - tuning.standing_discount * standing / Standing::MOST;
        let trade_in = |sale: Option<&Sale>| sale.map_or(0, |sale| (sale.price as f32 * tuning.resale) as i64);
        let upgrade_in = |slot| now.upgrades.get(slot).and_then(|id| catalog.get(id)?.sale.as_ref());
        let changed = |change: &dyn Fn(&mut Fittings)| {
            let mut fittings = now.clone();
            change(&mut fittings);
            fittings
        };
        let listing = |service, new: Option<&Sale>, old: Option<&Sale>, fittings: Fittings| {
            let cost = new.map_or(0, |sale| (sale.price as f32 * markup).ceil() as i64) - trade_in(old);
            let (needed, room) = (new.map_or(f32::MIN, |sale| sale.standing), fittings.built_ship(catalog)?.cargo);
            let refusal = match () {
                _ if fittings == *now && !is_extra(&service) => Some(catalog.say("shop.fitted", &[])),
                _ if matches!(service, Service::Load(_)) && self.surroundings.loads.len() >= TowLine::LONGEST_TRAIN => {
                    Some(catalog.say("shop.line_full", &[]))
                }
                _ if standing < needed => Some(catalog.say("shop.needs_standing", &[("n", &needed)])),
                _ if cost > credits.into() => Some(catalog.say("shop.too_dear", &[])),
                _ if -cost > (u32::MAX - credits).into() => {
                    Some(catalog.say("shop.purse_full", &[("most", &grouped(u32::MAX))]))
                }
                _ if room < self.hold.used().min(self.hold.capacity()) => Some(catalog.say("shop.too_small", &[])),
                _ => None,
            };
            Some(Listing { service, cost, fittings, refusal })
        };

        let cost = ((damage * tuning.repair_price * markup).ceil() as i64).min(credits.into());
        let refusal = match () {
            _ if damage <= 0.0 => Some(catalog.say("shop.sound", &[])),
            _ if credits == 0 && tuning.repair_price > 0.0 => Some(catalog.say("shop.too_dear", &[])),
            _ => None,
        };
        let mut listings = vec![Listing { service: Service::Repair, cost, fittings: now.clone(), refusal }];
        // A keepsake takes the place of nothing, and could never be had again.
        let is_sold = |slot: &&Slot| **slot <= Slot::Tray;
        listings.extend(now.upgrades.keys().filter(is_sold).filter_map(|slot| {
            listing(Service::Remove(*slot), None, upgrade_in(slot), changed(&|it| _ = it.upgrades.remove(slot)))
        }));
        listings.extend(self.offer.upgrades.iter().filter_map(|id| {
            let upgrade = catalog.get(id)?;
            let (sale, fitted) = (upgrade.sale.as_ref()?, upgrade_in(&upgrade.slot));
            let fittings = changed(&|it| _ = it.upgrades.insert(upgrade.slot, id.clone()));
            listing(Service::Upgrade(id.clone()), Some(sale), fitted, fittings)
        }));
        listings.extend(self.offer.ships.iter().filter_map(|id| {
            let (sale, owned) = (catalog.get(id)?.sale.as_ref()?, catalog.get(&now.ship)?.sale.as_ref());
            listing(Service::Ship(id.clone()), Some(sale), owned, changed(&|it| it.ship = id.clone()))
        }));
        listings.extend(self.offer.rovers.iter().filter_map(|id| {
            let (sale, owned) = (catalog.get(id)?.sale.as_ref()?, catalog.get(&now.rover)?.sale.as_ref());
            listing(Service::Rover(id.clone()), Some(sale), owned, changed(&|it| it.rover = id.clone()))
        }));
        let extra = |service, sale: &Option<Sale>| listing(service, sale.as_ref(), None, now.clone());
        if self.offer.has_spares {
            listings.extend(
                self.offer.ships.iter().filter_map(|id| extra(Service::SpareShip(id.clone()), &catalog.get(id)?.sale)),
            );
            listings.extend(
                self.offer
                    .rovers
                    .iter()
                    .filter_map(|id| extra(Service::SpareRover(id.clone()), &catalog.get(id)?.sale)),
            );
        }
        listings
            .extend(self.offer.loads.iter().filter_map(|id| extra(Service::Load(id.clone()), &catalog.get(id)?.sale)));
        Some(listings)
    }
}

pub(crate) fn list(
    outfitter: Outfitter,
    ship: Single<(&Hull, &Health), With<Player>>,
    wallet: Res<Wallet>,
    mut counter: ResMut<Counter>,
) {
    let (hull, health) = *ship;
    if let Some(listings) = outfitter.listings(wallet.credits, hull.hull - health.hull) {
        counter.0 = Some(Wares::Outfitter(listings));
    }
}

pub(crate) fn purchase(
    mut commands: Commands,
    mut orders: MessageReader<Order>,
    outfitter: Outfitter,
    ship: Single<(Entity, &Hull, &mut Health), With<Player>>,
    mut wallet: ResMut<Wallet>,
    mut deeds: MessageWriter<DeedDone>,
    mut scenes: MessageWriter<Staged>,
    mut firm: ResMut<Firm>,
    mut effects: MessageWriter<ApplyEffects>,
    mut announcer: Announcer,
    catalog: Res<Catalog>,
) {
    // One a step, as each changes what the others would cost.
    let Some(Order::Purchase(service)) = orders.read().filter(|order| matches!(order, Order::Purchase(_))).last()
    else {
        return;
    };
    let (ship, hull, mut health) = ship.into_inner();
    let damage = hull.hull - health.hull;
    let find = |credits| outfitter.listings(credits, damage)?.into_iter().find(|listing| listing.service == *service);
    let Some(listing) = find(wallet.credits).filter(|listing| listing.refusal.is_none()) else { return };
    let spares = match service {
        Service::SpareShip(_) => firm.ships.len(),
        Service::SpareRover(_) => firm.rovers.len(),
        _ => 0,
    };
    if spares >= Firm::MOST_SPARES {
        return announcer.announce(Tone::Danger, "notice.most_spares", &[("n", &Firm::MOST_SPARES)]);
    }
    wallet.credits = (i64::from(wallet.credits) - listing.cost).try_into().unwrap_or(u32::MAX);
    if *service == Service::Repair {
        let in_full = find(u32::MAX).map_or(0, |listing| listing.cost);
        let unpaid = (in_full - listing.cost) as f32 / in_full.max(1) as f32;
        health.hull = hull.hull - damage * unpaid;
    } else if is_extra(service) {
        let price = listing.cost.try_into().unwrap_or(u32::MAX);
        match service {
            Service::SpareShip(id) => firm.ships.push(Spare::new(id.clone(), price)),
            Service::SpareRover(id) => firm.rovers.push(Spare::new(id.clone(), price)),
            Service::Load(id) => _ = effects.write(ApplyEffects(vec![Effect::Hitch(id.clone())])),
            _ => {}
        }
        let key = if matches!(service, Service::Load(_)) { "notice.on_the_line" } else { "notice.spare" };
        announcer.announce(Tone::Gain, key, &[]);
    } else {
        let sale = match service {
            Service::Ship(id) => catalog.get(id).and_then(|it| it.sale.as_ref()),
            Service::Rover(id) => catalog.get(id).and_then(|it| it.sale.as_ref()),
            Service::Upgrade(id) => catalog.get(id).and_then(|it| it.sale.as_ref()),
            _ => None,
        };
        scenes.write_batch(sale.and_then(|sale| sale.cutscene.clone()).map(Staged));
        commands.entity(ship).queue(refit(listing.fittings));
        deeds.write(DeedDone(Deed::Refit, u32::from(!matches!(service, Service::Remove(_)))));
    }
}

/// Fits an upgrade for nothing, and pays the list price of the one that it replaces.
fn fit(
    In(id): In<Id<Upgrade>>,
    mut commands: Commands,
    ship: Single<(Entity, &Loadout), With<Player>>,
    catalog: Res<Catalog>,
    mut announcer: Announcer,
) {
    let Some(upgrade) = catalog.get(&id) else { return };
    let (ship, loadout) = *ship;
    let mut fittings = Fittings::clone(loadout);
    let replaced = fittings.upgrades.insert(upgrade.slot, id);
    commands.entity(ship).queue(refit(fittings));
    announcer.announce(Tone::Gain, "notice.fitted", &[("item", &upgrade.name)]);
    if let Some(sale) = replaced.and_then(|id| catalog.get(&id)?.sale.as_ref()) {
        commands.run_system_cached_with(pay, sale.price);
    }
}

fn repair(_: In<()>, ship: Single<(&Hull, &mut Health), With<Player>>) {
    let (hull, mut health) = ship.into_inner();
    *health = Health::full(hull);
}
