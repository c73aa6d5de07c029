//! A settlement's store and garage, and its name.

use crate::call::Call;
use bevy::prelude::*;
use farhaul_content::{Amenity, Fittings, Id, Sale, Work};
use farhaul_core::{Loadout, Order, Player, Settlement, Spare, Tone, VillageOrder, refit};

pub(crate) fn obey(
    mut commands: Commands,
    mut orders: MessageReader<Order>,
    ship: Single<(Entity, &Loadout), With<Player>>,
    mut call: Call,
) {
    let (ship, mut fittings) = (ship.0, Fittings::clone(ship.1));
    for order in orders.read() {
        let (Order::Village(order), Some((planet, site))) = (order, call.visited()) else { continue };
        let catalog = call.catalog.clone();
        let Some(settlement) = call.holdings.on_mut(&planet).and_then(|it| it.settlement_mut(&site)) else { continue };
        let (has_store, has_garage) =
            (settlement.has(Amenity::Store, &catalog), settlement.has(Amenity::Garage, &catalog));
        match order {
            VillageOrder::Store(id, crates) if *crates < 0 => {
                let crates = crates.unsigned_abs().min(call.hold.room());
                settlement.store.transfer(&mut call.hold, id, crates);
            }
            VillageOrder::Store(id, crates) if has_store && catalog.get(id).is_some_and(|it| !it.sealed) => {
                let room = catalog.tuning.holdings.store_room.saturating_sub(settlement.store.used());
                call.hold.transfer(&mut settlement.store, id, crates.unsigned_abs().min(room));
            }
            VillageOrder::TakeShip(id) if has_garage => {
                let price = list_price(catalog.get(&fittings.ship).map(|it| &it.sale));
                let mut wanted = fittings.clone();
                wanted.ship = id.clone();
                if wanted.built_ship(&catalog).is_some_and(|it| it.cargo < call.hold.used().min(call.hold.capacity())) {
                    call.tell(Tone::Danger, "shop.too_small", &[]);
                } else if exchange(&mut call.firm.ships, &mut fittings.ship, id, price) {
                    commands.entity(ship).queue(refit(fittings.clone()));
                }
            }
            VillageOrder::TakeRover(id) if has_garage => {
                let price = list_price(catalog.get(&fittings.rover).map(|it| &it.sale));
                if exchange(&mut call.firm.rovers, &mut fittings.rover, id, price) {
                    commands.entity(ship).queue(refit(fittings.clone()));
                }
            }
            VillageOrder::Rename(name) if site != Work::CAMP => {
                let name: String = name.chars().filter(|it| !it.is_control()).take(Settlement::LONGEST_NAME).collect();
                if !name.trim().is_empty() {
                    settlement.name = name.trim().into();
                }
            }
            _ => {}
        }
    }
}

fn list_price(sale: Option<&Option<Sale>>) -> u32 {
    sale.and_then(Option::as_ref).map_or(0, |sale| sale.price)
}

/// Puts what is in use among the spares, in place of the one that is wanted. False if there is no such spare.
fn exchange<T>(spares: &mut [Spare<T>], in_use: &mut Id<T>, wanted: &Id<T>, price: u32) -> bool {
    let Some(spare) = spares.iter_mut().find(|it| it.kind == *wanted) else { return false };
    *spare = Spare::new(std::mem::replace(in_use, wanted.clone()), price);
    true
}
