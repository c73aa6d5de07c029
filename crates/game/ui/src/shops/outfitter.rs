//! An outfitter's lists, with each item compared to what is fitted.

use super::counter::{Customer, Shopfront};
use super::{comparison, pictures};
use crate::amounts::brief_credits;
use bevy::prelude::*;
use farhaul_content::{Condition, Content, Fittings, Sale, Slot};
use farhaul_core::{Listing, Loadout, Objective, Order, Player, Service, Wares};
use farhaul_draw::{Column, Ink, Line, Page, Response, Row, Studio};

const TABS: [&str; 5] = ["shop.ship_parts", "shop.rover_parts", "shop.hulls", "shop.rovers", "shop.spares"];
const COLUMNS: [(&str, Option<f32>); 3] = [("shop.item", None), ("shop.slot", Some(80.0)), ("shop.cost", Some(96.0))];
/// Places in [`TABS`].
const SHIP_PARTS: usize = 0;
const ROVER_PARTS: usize = 1;
const HULLS: usize = 2;
const ROVERS: usize = 3;
const SPARES: usize = 4;

/// How far the player has got in this visit.
#[derive(Resource, Default)]
pub(crate) struct Browsing {
    /// It opens on whatever a job asks for.
    tab: Option<usize>,
    /// A purchase that gives something up, and its question.
    asking: Option<(Service, Page)>,
}

/// What a listing is about.
struct Item<'a> {
    listing: &'a Listing,
    tab: usize,
    name: String,
    slot: Option<Slot>,
    sale: Option<&'a Sale>,
    /// The name of what it would replace.
    replaces: Option<&'a str>,
}

fn item<'a>(listing: &'a Listing, now: &Fittings, content: &'a Content) -> Option<Item<'a>> {
    let fitted = |slot: Slot| now.upgrades.get(&slot).and_then(|id| content.get(id)).map(|it| it.name.as_str());
    let tab_of = |slot| if matches!(slot, Slot::Motor | Slot::Wheels | Slot::Tray) { ROVER_PARTS } else { SHIP_PARTS };
    let (tab, name, slot, sale, replaces) = match &listing.service {
        Service::Repair => (SHIP_PARTS, content.say("shop.repair", &[]), None, None, None),
        &Service::Remove(slot) => {
            (tab_of(slot), content.say("shop.remove", &[("item", &fitted(slot)?)]), Some(slot), None, fitted(slot))
        }
        Service::Upgrade(id) => {
            let upgrade = content.get(id)?;
            (
                tab_of(upgrade.slot),
                upgrade.name.clone(),
                Some(upgrade.slot),
                upgrade.sale.as_ref(),
                fitted(upgrade.slot),
            )
        }
        Service::Ship(id) => {
            let (ship, own) = (content.get(id)?, content.get(&now.ship)?);
            (HULLS, ship.name.clone(), None, ship.sale.as_ref(), Some(own.name.as_str()))
        }
        Service::Rover(id) => {
            let (rover, own) = (content.get(id)?, content.get(&now.rover)?);
            (ROVERS, rover.name.clone(), None, rover.sale.as_ref(), Some(own.name.as_str()))
        }
        Service::SpareShip(id) => content.get(id).map(|it| (SPARES, it.name.clone(), None, it.sale.as_ref(), None))?,
        Service::SpareRover(id) => content.get(id).map(|it| (SPARES, it.name.clone(), None, it.sale.as_ref(), None))?,
        Service::Load(id) => content.get(id).map(|it| (SPARES, it.name.clone(), None, it.sale.as_ref(), None))?,
        _ => return None,
    };
    Some(Item { listing, tab, name, slot, sale, replaces })
}

pub(crate) fn show(
    shop: Shopfront,
    outfit: Single<&Loadout, With<Player>>,
    objective: Res<Objective>,
    mut browsing: ResMut<Browsing>,
    mut customer: Customer,
) {
    let (Some(Wares::Outfitter(listings)), catalog) = (shop.wares(), &shop.catalog) else {
        *browsing = default();
        return;
    };
    if let Some((service, question)) = browsing.asking.clone() {
        if let Some(is_agreed) = customer.menu.ask(question) {
            customer.orders.write_batch(is_agreed.then_some(Order::Purchase(service)));
            browsing.asking = None;
        }
        return;
    }
    let items = listings.iter().filter_map(|listing| item(listing, &outfit, catalog));
    let has_spares = items.clone().any(|item| item.tab == SPARES);
    let wanted = objective.awaited(|condition| {
        let is_it = |item: &Item| match (condition, &item.listing.service) {
            (Condition::Towing(kind), Service::Load(id)) => kind == id,
            (Condition::Fitted(part), Service::Upgrade(id)) => part == id,
            (Condition::Ships(_), Service::SpareShip(_)) => true,
            _ => false,
        };
        items.clone().find(is_it).map(|item| (item.tab, &item.listing.service))
    });
    let tab = *browsing.tab.get_or_insert(wanted.map_or(SHIP_PARTS, |(tab, _)| tab));
    let mut items: Vec<Item> = items.filter(|item| item.tab == tab).collect();
    // What can be sold back goes last, so that buying something never moves the rows under the focus.
    items.sort_by_key(|item| {
        (
            matches!(item.listing.service, Service::Remove(_) | Service::SpareRover(_)),
            item.slot,
            item.sale.map(|sale| sale.price),
        )
    });

    let mut page =
        shop.page("shop.outfitter").with_rows(items.iter().map(|item| row(item, &outfit, &shop, &mut customer.studio)));
    (page.tabs, page.tab) = (TABS.map(|key| catalog.say(key, &[])).into(), tab);
    let asked_for = items.iter().position(|item| wanted.is_some_and(|(_, service)| item.listing.service == *service));
    page.opens_on = (asked_for.or(items.iter().position(|item| item.listing.refusal.is_none())).unwrap_or(0), 0);
    page.tabs.truncate(SPARES + usize::from(has_spares));
    page.columns = COLUMNS.map(|(key, width)| Column(catalog.text(key).into(), width)).into();
    if items.iter().all(|item| item.slot.is_none()) {
        page.columns[1].0.clear();
    }
    match customer.browse(page) {
        Some(Response::Tab(tab)) => browsing.tab = Some(tab),
        Some(Response::Chose(row, _)) => {
            let Item { listing, name, replaces, .. } = &items[row];
            let Some(old) = replaces else {
                customer.orders.write(Order::Purchase(listing.service.clone()));
                return;
            };
            let key = if listing.cost < 0 { "shop.ask_paid" } else { "shop.ask_paying" };
            let words = catalog.say(key, &[("item", old), ("credits", &shop.credits(listing.cost.abs()))]);
            browsing.asking = Some((listing.service.clone(), Page::question(name, words, "shop.agree", catalog)));
        }
        _ => {}
    }
}

fn row(item: &Item, now: &Fittings, shop: &Shopfront, studio: &mut Studio) -> Row {
    let (catalog, listing) = (&shop.catalog, item.listing);
    let is_owned = item.sale.is_some() && listing.fittings == *now && item.tab != SPARES;
    let (shown, is_rover) = (
        pictures::subject(listing),
        matches!(item.tab, ROVER_PARTS | ROVERS) || matches!(listing.service, Service::SpareRover(_)),
    );
    let image = match listing.service {
        Service::Load(_) => pictures::alone(listing, now, &shop.catalog, studio, Line::IMAGE_SIZE),
        _ => pictures::fitted(&shown, is_rover, studio),
    };
    let spare = match &listing.service {
        Service::SpareShip(id) => catalog.get(id).map(|it| catalog.say("shop.spare_ship", &[("n", &it.cargo)])),
        Service::SpareRover(_) => Some(catalog.say("shop.spare_rover", &[])),
        _ => None,
    };
    let (cost, ink) = match listing.cost {
        _ if is_owned => (catalog.say("shop.yours", &[]), Ink::Player),
        cost @ ..0 => (format!("+{}", brief_credits(&shop.catalog, cost.unsigned_abs())), Ink::Gain),
        cost => (
            brief_credits(&shop.catalog, cost.unsigned_abs()),
            if listing.refusal.is_some() { Ink::Quiet } else { Ink::Text },
        ),
    };
    let replaced = item.replaces.filter(|_| item.sale.is_some() && !is_owned);
    let verb = match listing.service {
        Service::Repair => "shop.mend",
        Service::Remove(_) => "shop.sell",
        _ => "shop.buy",
    };
    Row::new(&item.name)
        .icon(pictures::alone(listing, now, &shop.catalog, studio, Row::ICON_SIZES.1))
        .cell(item.slot.map(|slot| catalog.say(&format!("slot.{slot:?}"), &[])).unwrap_or_default(), Ink::Quiet)
        .cell(cost, ink)
        .details([Line::Heading(item.name.clone())])
        .details([Line::Image(image)])
        .details(listing.refusal.clone().map(|why| Line::Text(why, if is_owned { Ink::Player } else { Ink::Quiet })))
        .details(
            (listing.service == Service::Repair).then(|| Line::Text(catalog.say("shop.repair_about", &[]), Ink::Text)),
        )
        .details(comparison::changes(now, &listing.fittings, catalog))
        .details(item.sale.map(|sale| Line::Text(sale.about.clone(), Ink::Text)))
        .details(spare.map(|words| Line::Text(words, Ink::Info)))
        .details(replaced.map(|old| Line::Text(catalog.say("shop.replaces", &[("item", &old)]), Ink::Quiet)))
        .button(catalog.text(verb), listing.refusal.is_none())
}
