//! Buying and selling, by the player and by visiting traders.

use crate::amenities::has_last_mile;
use crate::counter::Customer;
use crate::on_offer::OnOffer;
use crate::prices::{Market, Markets, Shelf, Stocks, Supply};
use bevy::prelude::*;
use farhaul_content::{Commodity, Condition, Content, Deed, Id, Shop};
use farhaul_core::{
    Age, CargoHold, Catalog, Chart, Counter, DeedDone, Firm, Lead, Notice, Order, Place, Player, Quote, SimId, Streams,
    Tone, Traded, Trader, Wallet, Wares, Whereabouts, grouped,
};

/// A market buys what it does not sell, so the shelf is there but empty.
fn as_offered(mut shelf: Shelf, id: &Id<Commodity>, offer: &OnOffer) -> Shelf {
    shelf.stock *= u32::from(offer.commodities.contains(id));
    shelf
}

/// Credits for each of the player's crates in turn, by its condition. On a planet with a last mile, the market charges
/// for fetching one from the ship.
pub(crate) fn takings<'a>(
    shelf: &'a Shelf,
    id: &'a Id<Commodity>,
    hold: &'a CargoHold,
    place: &Place,
    content: &Content,
) -> impl Iterator<Item = u32> + 'a {
    let (tuning, loaded) = (&content.tuning.haul, hold.loaded(id));
    let (cartage, fair_wear) = (tuning.cartage * f32::from(has_last_mile(place)), tuning.fair_wear);
    shelf.selling().zip(hold.leaving(id)).zip(0..).map(move |((price, wear), sold)| {
        let share = (wear.condition() / fair_wear).min(1.0) * if sold < loaded { 1.0 } else { 1.0 - cartage };
        (f64::from(price) * f64::from(share)) as u32
    })
}

pub(crate) fn trade(
    mut orders: MessageReader<Order>,
    customer: Customer,
    offer: Res<OnOffer>,
    catalog: Res<Catalog>,
    markets: Markets,
    age: Res<Age>,
    mut stocks: ResMut<Stocks>,
    mut wallet: ResMut<Wallet>,
    mut hold: Single<&mut CargoHold, With<Player>>,
    mut firm: ResMut<Firm>,
    mut deeds: MessageWriter<DeedDone>,
    mut notices: MessageWriter<Notice>,
) {
    for order in orders.read() {
        let (Order::Buy(id, wanted) | Order::Sell(id, wanted)) = order else { continue };
        let Some(place) = customer.at(Shop::Market) else { continue };
        let market = Market::open_at(place, customer.standing_at(place), markets.economy());
        let Some(shelf) = market.shelf(id, &stocks, **age).map(|shelf| as_offered(shelf, id, &offer)) else { continue };
        let added = if matches!(order, Order::Buy(..)) {
            let (crates, cost) = shelf.most_for(wallet.credits, hold.room().min(*wanted));
            wallet.credits -= cost;
            hold.add(id, crates, cost);
            deeds.write(DeedDone(Deed::Buy, crates));
            -(crates as f32)
        } else {
            let crates = hold.count(id).min(*wanted);
            let Some(credits) = takings(&shelf, id, &hold, place, &catalog)
                .take(crates as usize)
                .try_fold(wallet.credits, u32::checked_add)
            else {
                notices.write(Notice(Tone::Danger, catalog.say("shop.purse_full", &[("most", &grouped(u32::MAX))])));
                continue;
            };
            wallet.credits = credits;
            hold.remove(id, crates);
            deeds.write(DeedDone(Deed::Sell, crates));
            crates as f32
        };
        if added < 0.0 {
            firm.note_purchase(id, &place.id);
        } else if added > 0.0 {
            firm.note_sale(id, &place.id);
        }
        stocks.change(&place.id, id, added, **age, &catalog.tuning.market);
    }
}

/// A trader sells something that the place needs, and buys something that it makes.
pub(crate) fn serve_traders(
    mut visits: MessageReader<Traded>,
    traders: Query<(&SimId, &Trader)>,
    hold: Single<&CargoHold, With<Player>>,
    catalog: Res<Catalog>,
    markets: Markets,
    age: Res<Age>,
    whereabouts: Res<Whereabouts>,
    mut stocks: ResMut<Stocks>,
    mut streams: ResMut<Streams>,
    mut notices: MessageWriter<Notice>,
) {
    let tuning = &catalog.tuning.market;
    for Traded { trader, place } in visits.read() {
        let Some(market) = Market::of(place, 0.0, markets.economy()) else { continue };
        let mut news = None;
        for (supply, sign, key) in
            [(Supply::Needed, 1.0, "notice.trader_sold"), (Supply::Made, -1.0, "notice.trader_bought")]
        {
            // She leaves alone what others have already made a poor bargain.
            let is_bargain = |id| {
                let shelf = market.shelf(id, &stocks, **age);
                shelf.is_some_and(|shelf| shelf.supply == supply && shelf.surplus * sign < tuning.trader_load.0)
            };
            let bargains: Vec<_> =
                catalog.all::<Commodity>().filter(|(id, it)| it.when == Condition::Always && is_bargain(id)).collect();
            let rand = streams.get("trade");
            let (Ok(&(id, commodity)), crates) = (rand.choice(&bargains), tuning.trader_load.count(rand)) else {
                continue;
            };
            stocks.change(&place.id, id, sign * crates as f32, **age, tuning);
            let seen = traders.iter().find(|(ship, _)| *ship == trader).filter(|_| whereabouts.place() == Some(place));
            // It is news if it moves the price of what the player has, and then one line a visit is enough.
            if let Some((_, trader)) = seen.filter(|_| hold.count(id) > 0) {
                news.get_or_insert(
                    catalog.say(key, &[("name", &trader.name), ("n", &crates), ("cargo", &commodity.name)]),
                );
            }
        }
        notices.write_batch(news.map(|words| Notice(Tone::Info, words)));
    }
}

pub(crate) fn list(
    customer: Customer,
    offer: Res<OnOffer>,
    catalog: Res<Catalog>,
    markets: Markets,
    age: Res<Age>,
    stocks: Res<Stocks>,
    wallet: Res<Wallet>,
    hold: Single<&CargoHold, With<Player>>,
    chart: Res<Chart>,
    mut counter: ResMut<Counter>,
) {
    let Some(place) = customer.at(Shop::Market) else { return };
    let market_of = |place| Market::of(place, customer.standing_at(place), markets.economy());
    let in_reach = |other: &Place| other.id != place.id && other.gap(place.position) < catalog.tuning.market.news_range;
    let others: Vec<_> =
        chart.places().filter(|other| in_reach(other)).filter_map(|other| Some((other, market_of(other)?))).collect();
    let here = Market::open_at(place, customer.standing_at(place), markets.economy());
    let is_shown = |id| offer.commodities.contains(id) || !offer.unheard_of.contains(id) || hold.count(id) > 0;
    let quote = |(id, _)| {
        let shelf = as_offered(here.shelf(id, &stocks, **age).filter(|_| is_shown(id))?, id, &offer);
        let (most, cost_of_most) = shelf.most_for(wallet.credits, hold.room());
        let shelves = others.iter().filter_map(|(other, market)| Some((*other, market.shelf(id, &stocks, **age)?)));
        let best = shelves.max_by_key(|(_, shelf)| shelf.worth(1)).map(|(other, shelf)| Lead {
            place: other.clone(),
            sell: shelf.worth(1),
            profit: i64::from(shelf.worth(most)) - i64::from(cost_of_most),
        });
        let takings = || takings(&shelf, id, &hold, place, &catalog);
        let (sell, worth_of_all) = (takings().next().unwrap_or(shelf.worth(1)), takings().fold(0, u32::saturating_add));
        let buy = shelf.buying().next()?;
        Some(Quote { commodity: id.clone(), stock: shelf.stock, buy, sell, most, cost_of_most, worth_of_all, best })
    };
    counter.0 = Some(Wares::Market(catalog.all::<Commodity>().filter_map(quote).collect()));
}
