//! What things cost. Every market has a resting stock and price of each commodity. Trade moves the stock,
//! which moves the price, and both drift back with time, so only recent trade needs to be remembered.

use bevy::prelude::*;
use farhaul_content::{Commodity, Content, Effect, Id, MarketTuning, PlaceId, Purpose, Shop, Site, Station, Trade};
use farhaul_core::{Place, PlaceKind, Section, Setup, Standing, StateApp, StationPlan};
use farhaul_math::{mix, mix_text};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

pub(crate) fn plugin(app: &mut App) {
    app.saved_resource::<Stocks>("markets");
}

/// The share of its culture's or kind's trade that a generated place has.
const GENERATED_SHARE: f32 = 0.75;
/// Half-lives after which a market is at rest again.
const FORGOTTEN: u64 = 12;
/// How many values a place's fixed roll for a commodity can have.
const ROLL_STEPS: u64 = 1000;
/// What each roll is for.
const SUPPLY_ROLL: u64 = 0;
const PRICE_ROLL: u64 = 1;
/// The standing at which a market's spread would vanish. The best there is halves it.
const NO_SPREAD_STANDING: f32 = 2.0 * Standing::MOST;
/// Danger raises prices by this share of what it adds to a contract's pay.
const DANGER_SHARE: f32 = 0.25;
/// The bounds of a price, as multiples of the resting one.
const LOWEST_PRICE: f32 = 0.1;
const HIGHEST_PRICE: f32 = 10.0;

/// Crates above the resting stock, and the step at which that was so.
#[derive(Resource, Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Stocks(BTreeMap<PlaceId, BTreeMap<Id<Commodity>, (f32, u64)>>);

impl Section for Stocks {}

impl Stocks {
    pub fn surplus(&self, place: &PlaceId, commodity: &Id<Commodity>, now: u64, tuning: &MarketTuning) -> f32 {
        let Some(&(crates, then)) = self.0.get(place).and_then(|shelf| shelf.get(commodity)) else { return 0.0 };
        crates * ops::exp2(-(now.saturating_sub(then) as f32) / tuning.recovery as f32)
    }

    pub fn change(&mut self, place: &PlaceId, commodity: &Id<Commodity>, by: f32, now: u64, tuning: &MarketTuning) {
        let crates = self.surplus(place, commodity, now, tuning) + by;
        self.0.entry(place.clone()).or_default().insert(commodity.clone(), (crates, now));
        let is_recent = |&(_, then): &(f32, u64)| now.saturating_sub(then) < FORGOTTEN * u64::from(tuning.recovery);
        self.0.retain(|_, shelf| shelf.values().any(is_recent));
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Supply {
    Made,
    Usual,
    Needed,
}

/// One place's market.
pub(crate) struct Market<'a> {
    pub place: &'a Place,
    trade: &'a Trade,
    content: &'a Content,
    setup: &'a Setup,
    /// The player's, from -100 to 100.
    standing: f32,
}

/// One commodity there, at this moment.
pub(crate) struct Shelf {
    pub supply: Supply,
    pub surplus: f32,
    pub stock: u32,
    resting_price: f32,
    slope: f32,
    spread: f32,
}

impl<'a> Market<'a> {
    /// The market of a place that has one.
    pub fn of(place: &'a Place, standing: f32, content: &'a Content, setup: &'a Setup) -> Option<Self> {
        let trade = match &place.kind {
            PlaceKind::Station(culture, _) if has_keeper(place, Purpose::Market, content) => {
                let own = content.get(&place.id.cast::<Station>()).and_then(|station| station.trade.as_ref());
                own.unwrap_or(&content.get(culture)?.trade)
            }
            PlaceKind::Planet(planet) => {
                let mut outposts =
                    content.all::<Site>().filter(|(_, site)| site.effects.contains(&Effect::Open(Shop::Market)));
                outposts.any(|(id, _)| has_site(place, id, content)).then_some(())?;
                static NONE: std::sync::LazyLock<Trade> = std::sync::LazyLock::new(Trade::default);
                let usual = planet.kind.as_ref().and_then(|kind| content.get(kind)).map(|kind| &kind.trade);
                planet.trade.as_ref().or(usual).unwrap_or(&NONE)
            }
            _ => return None,
        };
        Some(Self { place, trade, content, setup, standing })
    }

    pub fn shelf(&self, id: &Id<Commodity>, stocks: &Stocks, now: u64) -> Option<Shelf> {
        let commodity = self.content.get(id).filter(|commodity| !commodity.sealed && commodity.price > 0)?;
        let tuning = &self.content.tuning.market;
        let key = mix_text(mix_text(self.setup.seed, self.place.id.as_str()), id.as_str());
        let roll = |purpose: u64| (mix([key, purpose]) % ROLL_STEPS) as f32 / ROLL_STEPS as f32;
        let supply = match () {
            _ if self.place.generated && roll(SUPPLY_ROLL) > GENERATED_SHARE => Supply::Usual,
            _ if self.trade.needs.contains(id) => Supply::Needed,
            _ if self.trade.makes.contains(id) => Supply::Made,
            _ => Supply::Usual,
        };
        let (bias, resting) = match supply {
            Supply::Made => (tuning.made, tuning.stock.made),
            Supply::Usual => (1.0, tuning.stock.usual),
            Supply::Needed => (tuning.needed * self.remoteness(), tuning.stock.needed),
        };
        let surplus = stocks.surplus(&self.place.id, id, now, tuning);
        Some(Shelf {
            supply,
            surplus,
            stock: (resting as f32 + surplus) as u32,
            resting_price: commodity.price as f32 * bias * (1.0 + tuning.variety * (2.0 * roll(PRICE_ROLL) - 1.0)),
            slope: tuning.slope,
            spread: tuning.spread * (1.0 - self.standing / NO_SPREAD_STANDING),
        })
    }

    /// Multiplies the price of what is needed, where it is hard to bring.
    fn remoteness(&self) -> f32 {
        let tuning = &self.content.tuning;
        let danger = self.setup.danger_at(self.place.position, self.content).unwrap_or(0.0);
        let landing = if self.place.culture().is_none() { tuning.market.planet_premium } else { 1.0 };
        landing * (1.0 + danger * tuning.career.danger_pay * DANGER_SHARE)
    }
}

impl Shelf {
    /// A crate is priced at the middle of the step that it makes in the stock, so buying one and selling it
    /// back always loses the spread.
    fn price(&self, surplus: f32) -> f32 {
        self.resting_price * ops::exp(-self.slope * surplus).clamp(LOWEST_PRICE, HIGHEST_PRICE)
    }

    /// Credits for each crate bought, in turn.
    pub fn buying(&self) -> impl Iterator<Item = u32> {
        (0..).map(|bought: u32| (self.price(self.surplus - bought as f32 - 0.5) * (1.0 + self.spread)).ceil() as u32)
    }

    /// Credits for each crate sold, in turn.
    pub fn selling(&self) -> impl Iterator<Item = u32> {
        (0..).map(|sold: u32| (self.price(self.surplus + sold as f32 + 0.5) * (1.0 - self.spread)) as u32)
    }

    /// The most crates up to a limit that these credits buy, and what they cost.
    pub fn most_for(&self, credits: u32, limit: u32) -> (u32, u32) {
        let totals = self.buying().take(limit.min(self.stock) as usize).scan(0u32, |total, price| {
            *total = total.checked_add(price).filter(|&total| total <= credits)?;
            Some(*total)
        });
        (1..).zip(totals).last().unwrap_or((0, 0))
    }

    /// Credits for selling this many.
    pub fn worth(&self, crates: u32) -> u32 {
        self.selling().take(crates as usize).fold(0, u32::saturating_add)
    }
}

pub(crate) fn has_keeper(place: &Place, service: Purpose, content: &Content) -> bool {
    match &place.kind {
        PlaceKind::Station(_, StationPlan::Authored(id)) => {
            content.get(id).is_some_and(|plan| plan.has_keeper(service))
        }
        PlaceKind::Station(..) => Purpose::SERVICES.contains(&service),
        _ => false,
    }
}

/// Whether a planet is sure to have a site of this kind.
pub(crate) fn has_site(place: &Place, kind: &Id<Site>, content: &Content) -> bool {
    let PlaceKind::Planet(planet) = &place.kind else { return false };
    let scattered = planet.scatter && content.get(kind).is_some_and(|site| site.count.0 >= 1.0);
    scattered || planet.sites.iter().any(|placed| placed.site == *kind)
}
