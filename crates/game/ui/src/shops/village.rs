//! A visit to a settlement: what it wants, what it offers, and who lives there.

use super::counter::{Customer, Shopfront};
use super::pictures;
use crate::wants::{makes_line, stage_lines};
use bevy::math::Affine3A;
use bevy::prelude::*;
use farhaul_content::{Amenity, Growth, Id, Livery, Model, Mood, Shop, Work};
use farhaul_core::{Facts, Firm, Holding, Holdings, Loadout, Order, Player, Settlement, VillageOrder, Wallet, Wares};
use farhaul_draw::{Column, Ink, Line, Page, Response, Row, Studio, Typing};
use std::collections::BTreeSet;
use std::task::Poll;

const SHOPS: [(Amenity, Shop, &str); 3] = [
    (Amenity::Market, Shop::Market, "shop.market"),
    (Amenity::Contracts, Shop::Contracts, "village.board"),
    (Amenity::Outfitter, Shop::Outfitter, "shop.outfitter"),
];

#[derive(Clone, Copy, Default, PartialEq)]
enum Tab {
    #[default]
    Business,
    Store,
    Garage,
    Keepsakes,
    People,
}

#[derive(Default)]
pub(crate) struct Visit {
    tab: Tab,
    naming: Option<Typing>,
}

/// A row, and what each of its buttons orders. One with no order asks for a name.
type Entry = (Row, Vec<VillageOrder>);

struct Caller<'a, 'w, 's> {
    shop: &'a Shopfront<'w, 's>,
    holdings: &'a Holdings,
    holding: &'a Holding,
    settlement: &'a Settlement,
    credits: u32,
}

fn picture(id: &Id<Model>, size: f32, studio: &mut Studio) -> Handle<Image> {
    studio.still(&format!("building {id}"), size, |sculpt, content| {
        let facing_front = Affine3A::from_rotation_z(std::f32::consts::PI);
        content.get(id).into_iter().for_each(|model| sculpt.model(model, &Livery::default(), facing_front));
    })
}

impl Caller<'_, '_, '_> {
    fn stage(&self, id: &Id<Growth>, stage: &Growth, studio: &mut Studio) -> Entry {
        let (catalog, hold, settlement) = (&self.shop.catalog, &*self.shop.hold, self.settlement);
        let (is_aim, has_depot) = (
            settlement.aim(catalog).is_some_and(|it| it.0 == id),
            self.holding.has_depot_by(&settlement.site, catalog),
        );
        let left = stage.wants.iter().map(|(id, of)| (id, of.saturating_sub(settlement.brought(id))));
        let at_hand: u32 =
            left.clone().map(|(id, crates)| crates.min(if has_depot { hold.count(id) } else { hold.loaded(id) })).sum();
        let is_ready = left.clone().all(|it| it.1 == 0) && self.holding.lacks(stage).count() == 0;
        let is_at_ship = left.clone().any(|(id, crates)| crates > 0 && hold.count(id) > 0);
        let (button, is_enabled, order) = match () {
            _ if is_aim && is_ready => (
                catalog.say("village.fund", &[("credits", &self.shop.credits(stage.price))]),
                self.credits >= stage.price,
                VillageOrder::Fund,
            ),
            _ if at_hand > 0 => {
                (catalog.say("village.hand_over", &[("n", &at_hand)]), true, VillageOrder::Supply(id.clone()))
            }
            _ if !is_aim => (catalog.say("village.choose", &[]), true, VillageOrder::Supply(id.clone())),
            _ => (
                catalog.say(if is_at_ship { "village.fetch" } else { "village.waiting" }, &[]),
                false,
                VillageOrder::Fund,
            ),
        };
        let model = stage.buildings.first().or(stage.centre.as_ref());
        let row = Row::new(catalog.say("village.become", &[("stage", &stage.name)]))
            .icon(model.map(|id| picture(id, Row::ICON_SIZES.1, studio)))
            .cell(if is_aim { catalog.text("village.under_way") } else { "" }, Ink::Player)
            .details([Line::Heading(stage.name.clone())])
            .details((!stage.why.is_empty()).then(|| Line::Text(format!("“{}”", stage.why), Ink::Text)))
            .details(stage_lines(stage, (self.holding, settlement), hold, self.holdings, catalog))
            .details([Line::Text(stage.about.clone(), Ink::Gain)])
            .button(button, is_enabled);
        (row, vec![order])
    }

    fn business(&self, studio: &mut Studio) -> Vec<Entry> {
        let (catalog, settlement) = (&self.shop.catalog, self.settlement);
        let mut entries: Vec<_> = settlement.next(catalog).map(|(id, stage)| self.stage(id, stage, studio)).collect();
        for (_, shop, key) in SHOPS.into_iter().filter(|it| settlement.has(it.0, catalog)) {
            let made = makes_line(settlement, catalog).filter(|_| shop == Shop::Market);
            let row = Row::new(catalog.text(key)).details([Line::Heading(catalog.say(key, &[]))]).details(made);
            entries.push((row.button(catalog.text("village.enter"), true), vec![VillageOrder::Enter(shop)]));
        }
        if settlement.site != Work::CAMP {
            let row = Row::new(catalog.text("village.name_it")).details([Line::Heading(settlement.name.clone())]);
            entries.push((row.button(catalog.text("village.name_it"), true), Vec::new()));
        }
        entries
    }

    fn store(&self, studio: &mut Studio) -> Vec<Entry> {
        let (catalog, hold, store) = (&self.shop.catalog, &*self.shop.hold, &self.settlement.store);
        let has_room = store.used() < catalog.tuning.holdings.store_room;
        let goods = BTreeSet::from_iter(hold.goods(catalog).into_iter().chain(store.goods(catalog)).map(|it| it.0));
        let entry = |id: &Id<_>| {
            let (commodity, aboard, stored) = (catalog.get(id)?, hold.count(id), store.count(id));
            let row = Row::new(&commodity.name).icon(studio.goods(commodity, Row::ICON_SIZES.1));
            let row = row.cell(catalog.say("village.stored", &[("n", &stored), ("aboard", &aboard)]), Ink::Text);
            let (can_leave, can_take) = (aboard > 0 && has_room, stored > 0 && hold.room() > 0);
            let moves = [
                ("village.leave_one", 1, can_leave),
                ("village.leave_all", i32::MAX, can_leave),
                ("village.take_one", -1, can_take),
                ("village.take_all", -i32::MAX, can_take),
            ];
            let row = moves.iter().fold(row.details([Line::Heading(commodity.name.clone())]), |row, it| {
                row.button(catalog.text(it.0), it.2)
            });
            Some((row, moves.map(|it| VillageOrder::Store(id.clone(), it.1)).into()))
        };
        goods.iter().filter_map(entry).collect()
    }

    fn garage(&self, firm: &Firm, loadout: &Loadout, studio: &mut Studio) -> Vec<Entry> {
        let catalog = &self.shop.catalog;
        let mut entry = |name: &str, order: VillageOrder| {
            let mut fittings = farhaul_content::Fittings::clone(loadout);
            match &order {
                VillageOrder::TakeShip(id) => fittings.ship = id.clone(),
                VillageOrder::TakeRover(id) => fittings.rover = id.clone(),
                _ => {}
            }
            let image = pictures::fitted(&fittings, matches!(order, VillageOrder::TakeRover(_)), studio);
            let row = Row::new(name).details([Line::Heading(name.into()), Line::Image(image)]);
            (
                row.details(super::comparison::changes(loadout, &fittings, catalog))
                    .button(catalog.text("village.take_out"), true),
                vec![order],
            )
        };
        let ships = firm
            .ships
            .iter()
            .filter_map(|it| Some((&catalog.get(&it.kind)?.name, VillageOrder::TakeShip(it.kind.clone()))));
        let rovers = firm
            .rovers
            .iter()
            .filter_map(|it| Some((&catalog.get(&it.kind)?.name, VillageOrder::TakeRover(it.kind.clone()))));
        ships.chain(rovers).map(|(name, order)| entry(name, order)).collect()
    }

    fn keepsakes(&self, facts: &Facts, studio: &mut Studio) -> Vec<Entry> {
        let all = self.settlement.stages(&self.shop.catalog).flat_map(|stage| &stage.keepsakes);
        let row = |it: &farhaul_content::Keepsake| {
            let lines = [
                Line::Heading(it.name.clone()),
                Line::Image(picture(&it.model, Line::IMAGE_SIZE, studio)),
                Line::Text(it.about.clone(), Ink::Text),
            ];
            (Row::new(&it.name).icon(picture(&it.model, Row::ICON_SIZES.1, studio)).details(lines), Vec::new())
        };
        all.filter(|it| facts.hold(&it.when)).map(row).collect()
    }

    fn people(&self, studio: &mut Studio) -> Vec<Entry> {
        let (catalog, settlers) = (&self.shop.catalog, self.settlement.settlers.len());
        let row = |(index, name): (usize, String)| {
            let row = Row::new(&name).icon(studio.portrait_of(&name, Mood::Glad, Row::ICON_SIZES.1));
            let row = row.cell(if index < settlers { catalog.text("village.came_with_you") } else { "" }, Ink::Player);
            (row.details([Line::Heading(name)]), Vec::new())
        };
        self.settlement.people(catalog).into_iter().enumerate().map(row).collect()
    }
}

pub(crate) fn show(
    shop: Shopfront,
    facts: Facts,
    firm: Res<Firm>,
    wallet: Res<Wallet>,
    loadout: Single<&Loadout, With<Player>>,
    mut customer: Customer,
    mut visit: Local<Visit>,
) {
    let holdings = &*shop.holdings;
    let holding = shop.whereabouts.place().and_then(|place| holdings.on(&place.id));
    let site = if let Some(Wares::Settlement(site)) = shop.wares() { Some(site) } else { None };
    let Some((holding, settlement)) = holding.and_then(|it| Some((it, it.settlement(site?)?))) else {
        *visit = default();
        return;
    };
    let catalog = &shop.catalog;
    if let Some(typing) = &mut visit.naming {
        if let Poll::Ready(name) = typing.run(&mut customer.menu, catalog) {
            customer.orders.write_batch(name.map(|name| Order::Village(VillageOrder::Rename(name))));
            visit.naming = None;
        }
        return;
    }
    let tabs = [
        (Tab::Business, "village.business", true),
        (Tab::Store, "village.store", settlement.has(Amenity::Store, catalog) || settlement.store.used() > 0),
        (Tab::Garage, "village.garage", settlement.has(Amenity::Garage, catalog)),
        (Tab::Keepsakes, "village.keepsakes", settlement.stages(catalog).any(|stage| !stage.keepsakes.is_empty())),
        (
            Tab::People,
            "village.people",
            !settlement.settlers.is_empty() || settlement.stages(catalog).any(|stage| stage.people > 0),
        ),
    ];
    let (tabs, studio) = (Vec::from_iter(tabs.into_iter().filter(|tab| tab.2)), &mut customer.studio);
    let caller = Caller { shop: &shop, holdings, holding, settlement, credits: wallet.credits };
    let (entries, if_none) = match visit.tab {
        Tab::Business => (caller.business(studio), "village.finished"),
        Tab::Store => (caller.store(studio), "village.store_empty"),
        Tab::Garage => (caller.garage(&firm, &loadout, studio), "village.garage_empty"),
        Tab::Keepsakes => (caller.keepsakes(&facts, studio), "journal.empty"),
        Tab::People => (caller.people(studio), "journal.empty"),
    };
    let (rows, orders): (Vec<_>, Vec<_>) = entries.into_iter().unzip();
    let mut page: Page = shop.page("village.business").with_rows(rows);
    (page.title, page.subtitle) =
        (settlement.name.clone(), format!("{}  ·  {}", settlement.title(catalog), page.subtitle));
    page.tabs = tabs.iter().map(|tab| catalog.say(tab.1, &[])).collect();
    page.tab = tabs.iter().position(|tab| tab.0 == visit.tab).unwrap_or(0);
    page.columns = vec![Column(String::new(), None), Column(String::new(), Some(190.0))];
    let next = || settlement.next(catalog).filter(|_| visit.tab == Tab::Business);
    page.opens_on.0 = next().position(|it| settlement.choice.as_ref() == Some(it.0)).unwrap_or(0);
    page.intro = match () {
        _ if page.rows.is_empty() => catalog.say(if_none, &[]),
        _ if next().count() > 1 => catalog.say("village.a_choice", &[]),
        _ => String::new(),
    };
    match customer.browse(page) {
        Some(Response::Tab(tab)) => visit.tab = tabs[tab].0,
        Some(Response::Chose(row, button)) => match orders[row].get(button) {
            Some(order) => _ = customer.orders.write(Order::Village(order.clone())),
            None if visit.tab == Tab::Business => {
                visit.naming = Some(Typing::name("village.name_it", &settlement.name, Settlement::LONGEST_NAME))
            }
            None => {}
        },
        _ => {}
    }
}
