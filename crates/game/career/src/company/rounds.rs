//! A pilot's rounds: load, fly, sell, fly back.

use super::planning::{Run, after_wages};
use crate::announcer::Announcer;
use crate::prices::{Economy, Market, Stocks};
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use farhaul_core::{
    Age, Catalog, Chart, Firm, Flying, Hand, Holdings, Lanes, Setup, Streams, Tone, Wallet, credits_text, whole_steps,
};

/// Steps between one word of the company's takings and the next.
const REPORT_GAP: u64 = 3 * 60 * 60;
/// The share of a way that may be dark with no risk, as where a lane ends short of a port.
const LIT_ENOUGH: f32 = 0.05;

#[derive(SystemParam)]
pub(super) struct Ports<'w> {
    catalog: Res<'w, Catalog>,
    setup: Res<'w, Setup>,
    lanes: Res<'w, Lanes>,
    chart: Res<'w, Chart>,
    age: Res<'w, Age>,
    holdings: ResMut<'w, Holdings>,
    stocks: ResMut<'w, Stocks>,
    wallet: ResMut<'w, Wallet>,
    streams: ResMut<'w, Streams>,
}

pub(super) fn turn_round(mut firm: ResMut<Firm>, mut ports: Ports) {
    let (Firm { hands, hauls, earned, .. }, now) = (&mut *firm, **ports.age);
    for hand in hands {
        let landed = hand.leg.take_if(|leg| leg.times.1 <= now && leg.mishap.is_none());
        if let Some(leg) = landed.as_ref().filter(|leg| leg.is_outward) {
            hand.latest = ports.unload(hand, leg).unwrap_or(0);
            (*hauls, *earned) = (hauls.saturating_add(u32::from(leg.crates > 0)), *earned + hand.latest);
        }
        if hand.leg.is_none() && hand.ship.is_some() && hand.route.is_some() {
            hand.leg = ports.set_out(hand, landed.is_none_or(|leg| !leg.is_outward));
            // Its port is no longer on the map.
            hand.route.take_if(|_| hand.leg.is_none());
        }
    }
}

impl Ports<'_> {
    fn set_out(&mut self, hand: &Hand, is_outward: bool) -> Option<Flying> {
        let (content, route, now) = (&self.catalog, hand.route.as_ref()?, **self.age);
        let economy = Economy { content, setup: &self.setup, holdings: &self.holdings, lanes: &self.lanes };
        let run = Run::of(hand, route, &self.chart, economy)?;
        let way = run.way(is_outward, &self.chart);
        let (leaves, flight) = (now + whole_steps(way.seconds.1), whole_steps(way.seconds.0).max(1));
        let mut leg = Flying::new(route.clone(), is_outward, way.points, (leaves, leaves + flight));
        let (risk, rand) =
            (way.dark * content.tuning.holdings.mishap_chance * run.hauler.mishaps, self.streams.get("company"));
        if way.dark > LIT_ENOUGH && rand.chance(risk) {
            // It happens where the lanes are furthest off.
            let times = (1..10).map(|tenth| leaves + flight * tenth / 10);
            let clear = |when: &u64| {
                run.ports
                    .iter()
                    .map(|it| it.gap(leg.position(*when)))
                    .fold(self.lanes.gap(leg.position(*when)), f32::min) as i64
            };
            leg.mishap = times.max_by_key(clear).map(|when| (when, None));
        }
        if let Some(lading) = run.lading(&self.stocks, now, self.wallet.credits).filter(|_| is_outward) {
            (leg.crates, leg.cost, leg.advance) = (lading.crates, lading.cost, lading.advance);
            self.wallet.credits -= lading.advance;
            self.stocks.change(&route.from, &route.cargo, -(lading.crates as f32), now, &content.tuning.market);
        }
        Some(leg)
    }

    /// Returns the credits that it made the player.
    fn unload(&mut self, hand: &Hand, leg: &Flying) -> Option<i64> {
        let (content, cargo, now) = (&self.catalog, &leg.route.cargo, **self.age);
        let (hauler, port) = (content.get(&hand.who)?, self.chart.find(&leg.route.to)?);
        let (mut left, mut revenue) = (leg.crates, 0i64);
        let is_awaited = self.holdings.on(&port.id).is_some_and(|it| it.wants(content).any(|want| want.1 == cargo));
        let holding = if is_awaited { self.holdings.on_mut(&port.id) } else { None };
        for settlement in holding.into_iter().flat_map(|it| &mut it.settlements).filter(|it| it.is_known) {
            let crates = settlement.wants(content).find(|want| want.0 == cargo).map_or(0, |want| want.1.min(left));
            if crates > 0 {
                (revenue, left) = (revenue + i64::from(settlement.accept(cargo, crates, content)), left - crates);
            }
        }
        let economy = Economy { content, setup: &self.setup, holdings: &self.holdings, lanes: &self.lanes };
        let shelf = Market::open_at(port, 0.0, economy).shelf(cargo, &self.stocks, now);
        revenue += shelf.map_or(0, |shelf| (shelf.worth(left) as f32 * hauler.haggling) as i64);
        self.stocks.change(&port.id, cargo, left as f32, now, &content.tuning.market);
        let profit = after_wages(revenue - i64::from(leg.cost), hauler);
        let purse = i64::from(self.wallet.credits) + profit + i64::from(leg.advance);
        self.wallet.credits = purse.clamp(0, u32::MAX.into()) as u32;
        Some(profit)
    }
}

pub(super) fn report(age: Res<Age>, catalog: Res<Catalog>, mut firm: ResMut<Firm>, mut announcer: Announcer) {
    if age.is_multiple_of(REPORT_GAP) && firm.earned != firm.reported {
        let (credits, tone) =
            (firm.earned - firm.reported, if firm.earned > firm.reported { Tone::Gain } else { Tone::Info });
        let key = if credits > 0 { "notice.company_made" } else { "notice.company_spent" };
        announcer.announce(tone, key, &[("credits", &credits_text(&catalog, credits.abs()))]);
        firm.reported = firm.earned;
    }
}
