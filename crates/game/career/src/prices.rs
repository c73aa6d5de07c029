//! What things cost. Every market has a resting stock and price of each commodity. Trade moves the stock,
//! which moves the price, and both drift back with time, so only recent trade needs to be remembered.

use crate::amenities::{has_keeper, has_site, station_file};
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use farhaul_content::{
    Amenity, Commodity, Content, Effect, Id, MarketTuning, PlaceId, Purpose, Shop, Site, StockLine, Trade,
};
use farhaul_core::{
    Age, Catalog, EffectApp, Holding, Holdings, Lanes, Place, PlaceKind, Progress, Section, Setup, Standing, StateApp,
};
use farhaul_math::{mix, mix_text};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::sync::LazyLock;

pub(crate) fn plugin(app: &mut App) {
    app.saved_resource::<Stocks>("markets").add_effect_handler(
        |effect| if let Effect::Stock(place, id, by) = effect { Some((place.clone(), id.clone(), *by)) } else { None },
        shift_stock,
    );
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

/// Crates by which a stock can differ from its resting one.
const MOST_SURPLUS: f32 = 1e8;
/// The most that settlements and lanes multiply the depth of a market by.
const DEEPEST: f32 = 50.0;
/// Keeps a listed price from being rounded up to the next credit.
const JUST_UNDER: f32 = 0.25;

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
        let crates = (self.surplus(place, commodity, now, tuning) + by).clamp(-MOST_SURPLUS, MOST_SURPLUS);
        self.0.entry(place.clone()).or_default().insert(commodity.clone(), (crates, now));
        let is_recent = |&(_, then): &(f32, u64)| now.saturating_sub(then) < FORGOTTEN * u64::from(tuning.recovery);
        self.0.retain(|_, shelf| shelf.values().any(is_recent));
    }
}

fn shift_stock(
    In((place, commodity, crates)): In<(PlaceId, Id<Commodity>, i32)>,
    progress: Res<Progress>,
    catalog: Res<Catalog>,
    age: Res<Age>,
    mut stocks: ResMut<Stocks>,
) {
    stocks.change(progress.place(&place), &commodity, crates as f32, **age, &catalog.tuning.market);
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Supply {
    Made,
    Usual,
    Needed,
}

/// What decides each place's market.
#[derive(SystemParam)]
pub(crate) struct Markets<'w> {
    content: Res<'w, Catalog>,
    setup: Res<'w, Setup>,
    holdings: Res<'w, Holdings>,
    lanes: Res<'w, Lanes>,
}

impl Markets<'_> {
    pub fn economy(&self) -> Economy<'_> {
        Economy { content: &self.content, setup: &self.setup, holdings: &self.holdings, lanes: &self.lanes }
    }
}

/// The same, for a system that changes some of it.
#[derive(Clone, Copy)]
pub(crate) struct Economy<'a> {
    pub content: &'a Content,
    pub setup: &'a Setup,
    pub holdings: &'a Holdings,
    pub lanes: &'a Lanes,
}

/// One place's market.
pub(crate) struct Market<'a> {
    pub place: &'a Place,
    trade: &'a Trade,
    /// From its station's `stock`.
    lines: &'a [StockLine],
    content: &'a Content,
    setup: &'a Setup,
    /// What its settlements make and buy.
    holding: Option<&'a Holding>,
    /// Multiplies the crates that it takes to move a price.
    depth: f32,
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
    /// The market of a place that is known to have one.
    pub fn of(place: &'a Place, standing: f32, economy: Economy<'a>) -> Option<Self> {
        let content = economy.content;
        let mut settlements = economy.holdings.on(&place.id).into_iter().flat_map(|it| &it.settlements);
        let mut outposts = content.all::<Site>().filter(|(_, site)| site.effects.contains(&Effect::Open(Shop::Market)));
        let has_one = has_keeper(place, Purpose::Market, content)
            || outposts.any(|(id, _)| has_site(place, id, content))
            || settlements.any(|it| it.has(Amenity::Market, content));
        has_one.then(|| Self::open_at(place, standing, economy))
    }

    /// The market that an effect has opened, wherever that is.
    pub fn open_at(place: &'a Place, standing: f32, economy: Economy<'a>) -> Self {
        let Economy { content, setup, holdings, lanes } = economy;
        static NONE: LazyLock<Trade> = LazyLock::new(Trade::default);
        let file = station_file(place, content);
        let trade = match &place.kind {
            PlaceKind::Station(culture, _) => {
                file.and_then(|file| file.trade.as_ref()).or(content.get(culture).map(|culture| &culture.trade))
            }
            PlaceKind::Planet(planet) => {
                let usual = planet.kind.as_ref().and_then(|kind| content.get(kind)).map(|kind| &kind.trade);
                planet.trade.as_ref().or(usual)
            }
            _ => None,
        };
        let lines = file.and_then(|file| file.stock.as_deref()).unwrap_or_default();
        let (holding, tuning) = (holdings.on(&place.id), &content.tuning.holdings);
        let is_on_a_new_lane = lanes.iter().any(|beacon| beacon.is_built && place.gap(beacon.at) <= tuning.lane_range);
        let grown = holding.into_iter().flat_map(|it| it.stages(content)).map(|stage| stage.depth).product::<f32>();
        let depth = (grown * if is_on_a_new_lane { tuning.lane_depth } else { 1.0 }).min(DEEPEST);
        Self { place, trade: trade.unwrap_or(&NONE), lines, content, setup, holding, depth, standing }
    }

    pub fn shelf(&self, id: &Id<Commodity>, stocks: &Stocks, now: u64) -> Option<Shelf> {
        let commodity = self.content.get(id).filter(|commodity| !commodity.sealed && commodity.price > 0)?;
        let tuning = &self.content.tuning.market;
        let key = mix_text(mix_text(self.setup.seed, self.place.id.as_str()), id.as_str());
        let roll = |purpose: u64| (mix([key, purpose]) % ROLL_STEPS) as f32 / ROLL_STEPS as f32;
        let stages = self.holding.into_iter().flat_map(|it| it.stages(self.content));
        let is_local = stages.clone().any(|stage| stage.makes.contains(id));
        let supply = match () {
            _ if is_local => Supply::Made,
            _ if stages.clone().any(|stage| stage.buys.contains(id)) => Supply::Needed,
            _ if self.place.generated && roll(SUPPLY_ROLL) > GENERATED_SHARE => Supply::Usual,
            _ if self.trade.needs.contains(id) => Supply::Needed,
            _ if self.trade.makes.contains(id) => Supply::Made,
            _ => Supply::Usual,
        };
        let (bias, resting) = match supply {
            Supply::Made if is_local => (self.content.tuning.holdings.village_price, tuning.stock.made),
            Supply::Made => (tuning.made, tuning.stock.made),
            Supply::Usual => (1.0, tuning.stock.usual),
            Supply::Needed => (tuning.needed * self.remoteness(), tuning.stock.needed),
        };
        let surplus = stocks.surplus(&self.place.id, id, now, tuning);
        let line = self.lines.iter().find(|line| line.commodity == *id);
        // A listed price is what the first crate costs a stranger.
        let markup = ops::exp(tuning.slope / 2.0) * (1.0 + tuning.spread);
        let listed_price = line.and_then(|line| line.price).map(|price| (price as f32 - JUST_UNDER) / markup);
        let usual_price = commodity.price as f32 * bias * (1.0 + tuning.variety * (2.0 * roll(PRICE_ROLL) - 1.0));
        Some(Shelf {
            supply,
            surplus,
            stock: (line.and_then(|line| line.crates).unwrap_or(resting) as f32 * self.depth + surplus) as u32,
            resting_price: listed_price.unwrap_or(usual_price),
            slope: tuning.slope / self.depth,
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
