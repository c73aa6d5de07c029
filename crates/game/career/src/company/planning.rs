//! What a pilot would make of a route: the way, the time and the load.

use crate::announcer::Announcer;
use crate::prices::{Economy, Market, Markets, Stocks};
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use farhaul_content::{Condition, Hauler, Ship, Subject};
use farhaul_core::{
    Age, AskProspects, Chart, Firm, Frontier, Hand, Place, Prospect, Prospects, Route, STEPS_PER_SECOND, Tone, Wallet,
    credits_text,
};
use farhaul_math::Position;
use std::sync::Arc;

/// Units beyond a flight's own length within which a sun might light it.
const SUNLIGHT: f32 = 20_000.0;
/// Steps between one word of advice and the next. Each falls between two reports of the takings.
const ADVICE_GAP: u64 = 6 * 60 * 60;
/// Another route is advised if it would make so many times as much, taking the present one at no fewer credits a minute than this.
const WORTH_A_CHANGE: i64 = 2;
const LEAST_PACE: i64 = 200;

/// One pilot, on one route.
pub(super) struct Run<'a> {
    pub hauler: &'a Hauler,
    ship: &'a Ship,
    route: &'a Route,
    pub ports: [&'a Arc<Place>; 2],
    economy: Economy<'a>,
}

/// One way of it.
pub(super) struct Way {
    pub points: Vec<Position>,
    /// In space, and in the port before.
    pub seconds: (f32, f32),
    /// The share of it that is dark.
    pub dark: f32,
}

/// What is worth taking. Amounts are credits.
#[derive(Default)]
pub(super) struct Lading {
    pub crates: u32,
    pub cost: u32,
    /// The crates that a settlement is waiting for, and what the player must pay in advance for those that it will not.
    pub supplies: u32,
    pub advance: u32,
    revenue: u32,
}

impl<'a> Run<'a> {
    pub fn of(hand: &Hand, route: &'a Route, chart: &'a Chart, economy: Economy<'a>) -> Option<Self> {
        let (content, ports) = (economy.content, [chart.find(&route.from)?, chart.find(&route.to)?]);
        // Until they have a ship, they are judged in the one that the player began with.
        let ship = content.get(hand.ship.as_ref().map_or(&economy.setup.scene.ship, |it| &it.kind))?;
        Some(Self { hauler: content.get(&hand.who)?, ship, route, ports, economy })
    }

    /// By the lanes, as far as there are any.
    pub fn way(&self, is_outward: bool, chart: &Chart) -> Way {
        let Economy { content, setup, lanes, .. } = self.economy;
        let [from, to] = [0, 1].map(|end| self.ports[if is_outward { end } else { 1 - end }].position);
        let points: Vec<_> = [from].into_iter().chain(lanes.route(from, to)).chain([to]).collect();
        let suns =
            chart.places().filter(|it| it.subject() == Subject::Sun && it.gap(from) < (to - from).length() + SUNLIGHT);
        let speed = self.ship.flight.cruise_speed() * STEPS_PER_SECOND;
        let trip = Frontier::new(suns, setup, content).trip(&points, speed, lanes);
        let seconds = (trip.seconds / self.hauler.pace, content.tuning.holdings.port_seconds / self.hauler.pace);
        Way { points, seconds, dark: trip.dark }
    }

    /// First what is wanted at the far end, as far as `credits` go, and then crates for as long as each would gain.
    pub fn lading(&self, stocks: &Stocks, now: u64, credits: u32) -> Option<Lading> {
        let (Economy { content, holdings, .. }, cargo, [from, to]) = (self.economy, &self.route.cargo, self.ports);
        let commodity = content.get(cargo)?;
        let is_made =
            || holdings.on(&from.id).is_some_and(|it| it.stages(content).any(|stage| stage.makes.contains(cargo)));
        let source = Market::open_at(from, 0.0, self.economy).shelf(cargo, stocks, now);
        let source = source.filter(|_| commodity.when != Condition::Never || is_made())?;
        let outlet = Market::of(to, 0.0, self.economy).and_then(|market| market.shelf(cargo, stocks, now));
        let settlements = holdings.on(&to.id).into_iter().flat_map(|it| &it.settlements).filter(|it| it.is_known);
        let mut wanted = settlements.flat_map(|it| {
            let pay = it.aim(content).map_or(0.0, |(_, stage)| stage.pays) * commodity.price as f32;
            it.wants(content)
                .filter(|want| want.0 == cargo)
                .flat_map(move |want| std::iter::repeat_n(pay as u32, want.1 as usize))
        });
        let mut offers =
            outlet.iter().flat_map(|shelf| shelf.selling()).map(|price| (price as f32 * self.hauler.haggling) as u32);
        let (room, mut lading) = ((self.ship.cargo as f32 * self.hauler.load) as u32, Lading::default());
        for price in source.buying().take(room.min(source.stock) as usize) {
            let supply =
                wanted.next().filter(|pay| lading.advance.saturating_add(price.saturating_sub(*pay)) <= credits);
            let Some(pay) = supply.or_else(|| offers.next().filter(|offer| *offer > price)) else { break };
            (lading.crates, lading.supplies) = (lading.crates + 1, lading.supplies + u32::from(supply.is_some()));
            (lading.cost, lading.revenue) = (lading.cost.saturating_add(price), lading.revenue.saturating_add(pay));
            lading.advance += price.saturating_sub(pay);
        }
        Some(lading)
    }
}

/// The player's part of what a load has gained or lost.
pub(super) fn after_wages(profit: i64, hauler: &Hauler) -> i64 {
    profit - (profit.max(0) as f32 * hauler.share) as i64
}

#[derive(SystemParam)]
pub(super) struct Planner<'w> {
    markets: Markets<'w>,
    firm: Res<'w, Firm>,
    chart: Res<'w, Chart>,
    stocks: Res<'w, Stocks>,
    wallet: Res<'w, Wallet>,
    age: Res<'w, Age>,
}

impl Planner<'_> {
    /// What each route would make with this pilot: first those that supply a settlement, and then the best.
    fn prospects(&self, hand: &Hand) -> Vec<Prospect> {
        let prospect = |route: &Route| {
            let run = Run::of(hand, route, &self.chart, self.markets.economy())?;
            let way = run.way(true, &self.chart);
            let lading = run.lading(&self.stocks, **self.age, self.wallet.credits).unwrap_or_default();
            let mut it = Prospect::new(route.clone(), 2.0 * (way.seconds.0 + way.seconds.1), way.dark);
            it.profit = after_wages(i64::from(lading.revenue) - i64::from(lading.cost), run.hauler);
            (it.crates, it.supplies) = (lading.crates, lading.supplies);
            Some(it)
        };
        let mut prospects = Vec::from_iter(self.firm.routes.iter().filter_map(prospect));
        prospects.sort_by_key(|it| (it.supplies == 0, -it.pace()));
        prospects
    }
}

pub(super) fn answer(mut questions: MessageReader<AskProspects>, planner: Planner, mut prospects: ResMut<Prospects>) {
    if let Some(hand) = questions.read().last().and_then(|question| planner.firm.hand(&question.0)) {
        prospects.0 = planner.prospects(hand);
    }
}

/// Routes wear out as their markets fill. Now and then, says so of the pilot who is making least.
pub(super) fn advise(planner: Planner, mut announcer: Announcer) {
    let hands = &planner.firm.hands;
    let working = hands.iter().filter(|hand| hand.ship.is_some() && hand.route.is_some());
    let Some(hand) = working.min_by_key(|hand| hand.latest) else { return };
    let (prospects, is_run_by) =
        (planner.prospects(hand), |it: &Prospect, by: &Hand| by.route.as_ref() == Some(&it.route));
    let now = prospects.iter().find(|it| is_run_by(it, hand) && it.supplies == 0).map(Prospect::pace);
    let free = prospects.iter().filter(|it| !hands.iter().any(|other| is_run_by(it, other))).map(Prospect::pace).max();
    if let Some((now, best)) = now.zip(free).filter(|&(now, best)| best > WORTH_A_CHANGE * now.max(LEAST_PACE)) {
        let [now, best] = [now, best].map(|pace| credits_text(planner.markets.economy().content, pace));
        announcer.announce(
            Tone::Info,
            "notice.route_worn",
            &[("name", &hand.name), ("credits", &now), ("best", &best)],
        );
    }
}

pub(super) fn is_time_to_advise(age: Res<Age>) -> bool {
    **age % ADVICE_GAP == ADVICE_GAP / 4
}
