//! What the open shop sells now, going by its station's own lists and by each thing's `when`.

use crate::amenities::station_file;
use crate::counter::Customer;
use bevy::prelude::*;
use farhaul_content::{Commodity, Condition, Contract, Hauler, Id, Kind, Load, Rover, Sale, Ship, Shop, Upgrade};
use farhaul_core::{Catalog, Facts, Place, Setup};
use std::collections::BTreeSet;

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<OnOffer>();
}

/// Conditions read what a sale changes, so they are read beforehand, into this.
#[derive(Resource, Default)]
pub(crate) struct OnOffer {
    pub commodities: BTreeSet<Id<Commodity>>,
    /// Those that no market mentions yet.
    pub unheard_of: BTreeSet<Id<Commodity>>,
    pub upgrades: BTreeSet<Id<Upgrade>>,
    pub ships: BTreeSet<Id<Ship>>,
    pub rovers: BTreeSet<Id<Rover>>,
    pub loads: BTreeSet<Id<Load>>,
    /// Whether hulls and rovers are sold as spares too.
    pub has_spares: bool,
    /// The bag that a board draws from.
    pub contracts: Vec<Id<Contract>>,
}

pub(crate) fn take_stock(
    customer: Customer,
    facts: Facts,
    catalog: Res<Catalog>,
    setup: Res<Setup>,
    mut offer: ResMut<OnOffer>,
) {
    *offer = OnOffer::default();
    let Some((shop, place)) = customer.shop() else { return };
    let keeper = Shopkeeper { place, facts: &facts, catalog: &catalog };
    let file = station_file(place, &catalog);
    match shop {
        Shop::Market => (offer.commodities, offer.unheard_of) = commodities_at(place, &facts, &catalog),
        Shop::Contracts => {
            let usual =
                || catalog.all::<Contract>().flat_map(|(id, it)| vec![id.clone(); it.copies as usize]).collect();
            offer.contracts = file.and_then(|file| file.contracts.clone()).unwrap_or_else(usual);
            offer.contracts.retain(|id| catalog.get(id).is_some_and(|template| keeper.has(id, &template.when)));
        }
        _ => {
            let (upgrades, ships) =
                place.specialty(&catalog).map(|it| (&it.upgrades[..], &it.ships[..])).unwrap_or_default();
            offer.upgrades = keeper.sold(file.and_then(|file| file.upgrades.as_ref()), upgrades, |it| &it.sale);
            offer.ships = keeper.sold(file.and_then(|file| file.ships.as_ref()), ships, |it| &it.sale);
            offer.loads = keeper.sold(None, &[], |it| &it.sale);
            let is_for_hire =
                |(id, hauler): (&Id<Hauler>, &std::sync::Arc<Hauler>)| facts.hold_for(id.as_str(), &hauler.when);
            offer.has_spares = setup.scene.camps.is_some() && catalog.all::<Hauler>().any(is_for_hire);
            offer.rovers = keeper.sold(file.and_then(|file| file.rovers.as_ref()), &[], |it| &it.sale);
        }
    }
}

/// Those that a place's market sells, and those that no market mentions yet.
pub(crate) fn commodities_at(
    place: &Place,
    facts: &Facts,
    catalog: &Catalog,
) -> (BTreeSet<Id<Commodity>>, BTreeSet<Id<Commodity>>) {
    let keeper = Shopkeeper { place, facts, catalog };
    let (known, unknown): (Vec<_>, _) = catalog.all::<Commodity>().partition(|(id, it)| keeper.has(id, &it.when));
    let mut sold: BTreeSet<_> = match station_file(place, catalog).and_then(|file| file.stock.as_ref()) {
        Some(lines) => {
            let stocked = lines.iter().filter(|line| keeper.has(&line.commodity, &line.when));
            stocked.map(|line| line.commodity.clone()).collect()
        }
        None => known.into_iter().map(|(id, _)| id.clone()).collect(),
    };
    let stages = facts.holding(&place.id).into_iter().flat_map(|holding| holding.stages(catalog));
    sold.extend(stages.clone().flat_map(|stage| &stage.makes).cloned());
    let unheard_of = unknown.into_iter().map(|(id, _)| id).filter(|id| stages.clone().all(|it| !it.buys.contains(id)));
    (sold, unheard_of.cloned().collect())
}

struct Shopkeeper<'a> {
    place: &'a Place,
    facts: &'a Facts<'a, 'a>,
    catalog: &'a Catalog,
}

impl Shopkeeper<'_> {
    /// A chance is rolled once for each thing at each place.
    fn has<T>(&self, id: &Id<T>, when: &Condition) -> bool {
        *when == Condition::Always || self.facts.hold_for(&format!("{}/{id}", self.place.id), when)
    }

    fn sold<T: Kind>(
        &self,
        listed: Option<&Vec<Id<T>>>,
        besides: &[Id<T>],
        sale: fn(&T) -> &Option<Sale>,
    ) -> BTreeSet<Id<T>> {
        let is_sold = |id: &Id<T>, sale: &Sale| {
            let is_local = || sale.culture.is_none() || sale.culture.as_ref() == self.place.culture();
            (besides.contains(id) || listed.map_or_else(is_local, |listed| listed.contains(id)))
                && self.has(id, &sale.when)
        };
        let all = self.catalog.all::<T>();
        all.filter(|(id, ware)| sale(ware).as_ref().is_some_and(|it| is_sold(id, it)))
            .map(|(id, _)| id.clone())
            .collect()
    }
}
