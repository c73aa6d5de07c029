//! Markets, boards and outfitters.

use super::Bot;
use farhaul_content::{Id, Purpose, Shop};
use farhaul_core::{
    Catalog, Chart, Counter, Health, Hold, Hull, Lead, Mark, Mode, Objective, Order, Outfit, Place, Player, Posting,
    Quote, Service, VillageOrder, Wares,
};
use std::sync::Arc;

/// Seconds to look over a shop's list.
const BROWSING: f32 = 8.0;
/// Units that take as long to fly as a call at a station does.
const CALL: f32 = 60_000.0;

impl Bot {
    pub fn enter_shop(&mut self, keeper: Purpose) -> Option<Wares> {
        let is_open = |bot: &Self| match (&bot.get::<Counter>().0, keeper) {
            (Some(Wares::Market(_)), Purpose::Market) | (Some(Wares::Contracts(_)), Purpose::Contracts) => true,
            (wares, _) => matches!(wares, Some(Wares::Outfitter(_))) && keeper == Purpose::Outfitter,
        };
        for _ in 0..4 {
            let is_found = match self.mode() {
                _ if is_open(self) => return self.get::<Counter>().0.clone(),
                Mode::Station => self.visit(&Mark::Keeper(keeper)),
                Mode::Planet
                    if keeper == Purpose::Market
                        && let Some(site) = self.village_market() =>
                {
                    self.call_at(&site).then(|| self.order(Order::Village(VillageOrder::Enter(Shop::Market)))).is_some()
                }
                Mode::Planet if keeper == Purpose::Market => {
                    ["outpost", "greenhouse", "village"].iter().any(|site| self.use_site(&Mark::Named((*site).into())))
                }
                _ => false,
            };
            if !is_found {
                break;
            }
            self.think(BROWSING);
        }
        None
    }

    pub fn quotes(&mut self) -> Vec<Quote> {
        if let Some(Wares::Market(quotes)) = self.enter_shop(Purpose::Market) { quotes } else { Vec::new() }
    }

    /// Sells whatever no job is asking for.
    pub fn sell_goods(&mut self) {
        let is_needed = |id: &Id<_>| {
            let stages = self.get::<Objective>().iter().flat_map(|goal| &goal.mission.stages[goal.index..]);
            let mut parts = stages.clone().flat_map(|stage| stage.until.parts());
            stages.filter_map(|stage| stage.deliver.as_ref()).any(|delivery| delivery.cargo == *id)
                || parts.any(|part| matches!(part, farhaul_content::Condition::Carrying(needed, _) if needed == id))
        };
        let mut goods = self.get::<Hold>().goods(self.get::<Catalog>());
        goods.retain(|(id, _)| !is_needed(id) && !self.keeping.contains(id));
        if !goods.is_empty() && !self.quotes().is_empty() {
            goods.into_iter().for_each(|(id, crates)| self.order(Order::Sell(id, crates)));
        }
    }

    /// Buys what the market says will pay best for the time, and returns where to sell it.
    pub fn buy_for_profit(&mut self, is_on_the_way: impl Fn(&Place) -> bool) -> Option<Arc<Place>> {
        let here = self.body().position;
        let leads = self.quotes().into_iter().filter_map(|quote| Some((quote.commodity, quote.most, quote.best?)));
        let worthwhile = leads.filter(|(.., lead)| lead.profit > 0 && is_on_the_way(&lead.place));
        let pace = |lead: &Lead| {
            lead.profit as f32 / (CALL * if lead.place.culture().is_some() { 1.0 } else { 1.5 } + lead.place.gap(here))
        };
        let (id, most, lead) = worthwhile.max_by(|a, b| pace(&a.2).total_cmp(&pace(&b.2)))?;
        self.order(Order::Buy(id, most));
        Some(lead.place)
    }

    /// Never flies empty between stations, if the market is open in front of it anyway.
    pub(super) fn load_for(&mut self, place: &Place) {
        if self.is_ambitious
            && self.keeping.is_empty()
            && place.culture().is_some()
            && matches!(self.get::<Counter>().0, Some(Wares::Market(_)))
        {
            self.buy_for_profit(|best| best.id == place.id);
        }
    }

    /// On docking: sells up, mends the hull, and buys the next thing on its list if it can.
    pub(super) fn do_the_rounds(&mut self) {
        self.sell_goods();
        let (health, hull) = self.all::<(&Health, &Hull), bevy::prelude::With<Player>>()[0];
        if health.hull < 0.7 * hull.hull && self.enter_shop(Purpose::Outfitter).is_some() {
            self.order(Order::Purchase(Service::Repair));
        }
        let (catalog, outfit) = (self.get::<Catalog>(), self.get::<Outfit>());
        let price = |id: &str| catalog.get::<farhaul_content::Ship>(&Id::new(id)).unwrap().sale.as_ref().unwrap().price;
        let trade_in = (price(outfit.ship.as_str()) as f32 * catalog.tuning.career.resale) as u32;
        if self.second_hull.is_none() && self.credits() + trade_in > price("heron") {
            self.purchase(|service| *service == Service::Ship(Id::new("heron")));
        }
        self.treat_itself();
    }

    /// Buys the cheapest of these that the outfitter will sell it.
    pub fn purchase(&mut self, is_wanted: impl Fn(&Service) -> bool) -> bool {
        let Some(Wares::Outfitter(listings)) = self.enter_shop(Purpose::Outfitter) else { return false };
        let offered = listings.into_iter().filter(|listing| listing.refusal.is_none() && is_wanted(&listing.service));
        let Some(listing) = offered.min_by_key(|listing| listing.cost) else { return false };
        let minutes = self.minutes();
        match listing.service {
            Service::Ship(_) => self.second_hull.get_or_insert(minutes),
            _ => self.first_upgrade.get_or_insert(minutes),
        };
        self.outlay += listing.cost;
        self.order(Order::Purchase(listing.service));
        self.think(1.0);
        true
    }

    /// One of the nearest few stations on the map, other than this one.
    pub fn another_station(&mut self) -> Arc<Place> {
        let here = self.body().position;
        let stations = self.get::<Chart>().places().filter(|place| place.culture().is_some() && !self.is_at(place));
        let mut stations: Vec<_> = stations.cloned().collect();
        stations.sort_by_key(|place| place.gap(here) as i64);
        let near = stations.iter().take_while(|place| place.gap(here) <= 2.0 * stations[0].gap(here) + 8000.0).count();
        stations.swap_remove(self.rand.below(near as i64) as usize)
    }

    pub fn go_to_another_station(&mut self) {
        let station = self.another_station();
        self.travel(&station);
    }

    /// Signs the best-paid contract for its length here, or moves on to another board.
    pub fn sign_contract(&mut self) -> bool {
        if let Some(Wares::Contracts(postings)) = self.enter_shop(Purpose::Contracts) {
            let is_safe = |posting: &Posting| posting.mission.stages.iter().all(|stage| stage.foes.len() < 2);
            let pace = |posting: &Posting| {
                posting.mission.reward as f32 / (posting.distance + CALL * posting.mission.stages.len() as f32)
            };
            let open = postings.iter().enumerate().filter(|(_, posting)| posting.refusal.is_none() && is_safe(posting));
            if let Some((index, _)) = open.max_by(|a, b| pace(a.1).total_cmp(&pace(b.1))) {
                self.order(Order::Sign(index));
                self.think(0.1);
                return true;
            }
        }
        self.go_to_another_station();
        false
    }

    /// One run from market to market.
    pub fn trade(&mut self) {
        self.sell_goods();
        match self.buy_for_profit(|_| true) {
            Some(buyer) if self.travel(&buyer) => self.sell_goods(),
            _ => self.go_to_another_station(),
        }
    }
}
