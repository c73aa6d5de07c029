//! A market's prices, beside the best that the player knows of elsewhere.

use super::counter::{Customer, Shopfront};
use crate::amounts::brief;
use farhaul_content::{Condition, Effect, Stage};
use farhaul_core::{Order, Place, PlaceKind, Quote, Wares, distance_text, grouped};
use farhaul_draw::{Column, Ink, Line, Response, Row, Studio};
use std::sync::Arc;

const COLUMNS: [(&str, Option<f32>); 7] = [
    ("shop.goods", None),
    ("shop.stock", Some(50.0)),
    ("shop.buy", Some(50.0)),
    ("shop.sell", Some(50.0)),
    ("shop.aboard", Some(58.0)),
    ("shop.best", Some(50.0)),
    ("shop.profit", Some(62.0)),
];

/// Places in a row's buttons.
const BUY_ONE: usize = 0;
const BUY_MANY: usize = 1;
const SELL_ALL: usize = 3;

pub(crate) fn show(shop: Shopfront, mut customer: Customer) {
    let Some(Wares::Market(quotes)) = shop.wares() else { return };
    let mut quotes: Vec<&Quote> = quotes.iter().collect();
    quotes.sort_by_key(|quote| shop.catalog.get(&quote.commodity).map(|commodity| commodity.price));
    let mut page =
        shop.page("shop.market").with_rows(quotes.iter().map(|quote| row(quote, &shop, &mut customer.studio)));
    page.columns = COLUMNS.map(|(key, width)| Column(shop.catalog.text(key).into(), width)).into();
    page.opens_on = best_deal(&quotes, &shop);
    // It opens afresh on each item of a shopping list, so that a second press does not fill the hold with the first.
    if page.opens_on.1 == BUY_MANY {
        page.id = format!("{}#{}", page.id, page.opens_on.0);
    }
    if let Some(Response::Chose(row, button)) = customer.browse(page) {
        let (order, crates) = deals(quotes[row], &shop)[button];
        customer.orders.write(order.of(quotes[row], crates));
    }
}

/// The row and button that buy what a job is waiting for, or else sell what gains most here and
/// nobody is waiting for, or else buy what gains most elsewhere.
fn best_deal(quotes: &[&Quote], shop: &Shopfront) -> (usize, usize) {
    let best = |gain: &dyn Fn(&Quote) -> i64| {
        (0..quotes.len()).filter(|&row| gain(quotes[row]) > 0).max_by_key(|&row| gain(quotes[row]))
    };
    let is_spare = |quote: &Quote| crates_wanted(quote, shop) == 0;
    let sale = best(&|quote| if is_spare(quote) { gain_here(quote, shop) } else { 0 }).map(|row| (row, SELL_ALL));
    let purchase = best(&|quote| quote.best.as_ref().map_or(0, |lead| lead.profit)).map(|row| (row, BUY_ONE));
    let errand = quotes
        .iter()
        .position(|quote| is_errand(quote, shop))
        .map(|row| (row, if lacking(quotes[row], shop) > 1 { BUY_MANY } else { BUY_ONE }));
    errand.or(sale).or(purchase).unwrap_or_default()
}

fn is_errand(quote: &Quote, shop: &Shopfront) -> bool {
    let is_lacking = |part: &Condition| match part {
        Condition::Carrying(wanted, crates) => *wanted == quote.commodity && shop.hold.count(wanted) < *crates,
        _ => false,
    };
    quote.most > 0 && shop.objective.iter().any(|goal| goal.stage().until.parts().into_iter().any(is_lacking))
}

/// Crates that jobs or settlements are waiting for. A job may be asking for the very ones that a village wants.
fn crates_wanted(quote: &Quote, shop: &Shopfront) -> u32 {
    let total = |wants: &mut dyn Iterator<Item = (&str, u32)>| wants.fold(0, |sum, it| it.1.saturating_add(sum));
    total(&mut wanted(quote, shop)).max(total(&mut job_needs(quote, shop)))
}

fn lacking(quote: &Quote, shop: &Shopfront) -> u32 {
    crates_wanted(quote, shop).saturating_sub(shop.hold.count(&quote.commodity))
}

/// The crates that would make up what is wanted, unless that is one or all that can be bought.
fn shortfall(quote: &Quote, shop: &Shopfront) -> Option<u32> {
    Some(lacking(quote, shop)).filter(|crates| (2..quote.most).contains(crates))
}

/// Each job that has yet to hand some over, with how many crates.
fn job_needs<'a>(quote: &'a Quote, shop: &'a Shopfront) -> impl Iterator<Item = (&'a str, u32)> {
    let crates = |stage: &Stage| {
        let carried = stage.until.parts().into_iter().filter_map(|part| match part {
            Condition::Carrying(id, crates) if *id == quote.commodity => Some(*crates),
            Condition::BuiltOn(_, kind, _) => shop.catalog.get(kind)?.materials.get(&quote.commodity).copied(),
            _ => None,
        });
        let taken = stage.effects.iter().filter_map(|effect| match effect {
            Effect::Take(id, crates) if *id == quote.commodity => Some(*crates),
            _ => None,
        });
        let delivered = stage.deliver.iter().filter(|it| it.cargo == quote.commodity).filter_map(|it| it.crates);
        carried.chain(taken).chain(delivered).max()
    };
    shop.objective.by_job().filter_map(move |goals| {
        let (mission, first) = (&goals[0].mission, goals.iter().map(|goal| goal.index).min()?);
        Some((mission.title.as_str(), mission.stages[first..].iter().filter_map(crates).max()?))
    })
}

/// Each planet whose plans and settlements are waiting for some, with how many crates.
fn wanted<'a>(quote: &'a Quote, shop: &'a Shopfront) -> impl Iterator<Item = (&'a str, u32)> {
    let crates = |holding: &farhaul_core::Holding| {
        holding.wants(&shop.catalog).filter(|it| *it.1 == quote.commodity).map(|it| it.2).sum()
    };
    shop.holdings
        .iter()
        .map(move |(_, holding)| (holding.name.as_str(), crates(holding)))
        .filter(|(_, crates)| *crates > 0)
}

/// Credits over their cost that all the crates aboard would bring.
fn gain_here(quote: &Quote, shop: &Shopfront) -> i64 {
    let paid = i64::from(shop.hold.paid(&quote.commodity)) * i64::from(shop.hold.count(&quote.commodity));
    i64::from(quote.worth_of_all) - paid
}

#[derive(Clone, Copy)]
enum Side {
    Buy,
    Sell,
}

impl Side {
    fn of(self, quote: &Quote, crates: u32) -> Order {
        match self {
            Self::Buy => Order::Buy(quote.commodity.clone(), crates),
            Self::Sell => Order::Sell(quote.commodity.clone(), crates),
        }
    }
}

/// What each button does, and with how many crates.
fn deals(quote: &Quote, shop: &Shopfront) -> [(Side, u32); 4] {
    let aboard = shop.hold.count(&quote.commodity);
    let many = shortfall(quote, shop).unwrap_or(quote.most);
    [(Side::Buy, quote.most.min(1)), (Side::Buy, many), (Side::Sell, aboard.min(1)), (Side::Sell, aboard)]
}

fn signed(amount: i64) -> (String, Ink) {
    let figure = grouped(amount.unsigned_abs().try_into().unwrap_or(u32::MAX));
    if amount < 0 { (format!("−{figure}"), Ink::Danger) } else { (format!("+{figure}"), Ink::Gain) }
}

fn row(quote: &Quote, shop: &Shopfront, studio: &mut Studio) -> Row {
    let (catalog, aboard) = (&shop.catalog, shop.hold.count(&quote.commodity));
    let name = catalog.get(&quote.commodity).map_or("", |commodity| &commodity.name);
    let gain = quote.best.as_ref().map(|lead| lead.profit).filter(|&profit| profit > 0);
    let figure = |amount: u32| brief(catalog, amount.into());
    let mut picture = |size| catalog.get(&quote.commodity).map(|commodity| studio.goods(commodity, size));
    let row = match crates_wanted(quote, shop) {
        0 => Row::new(name),
        crates => Row::default().cell(catalog.say("shop.wanted", &[("cargo", &name), ("n", &crates)]), Ink::Player),
    };
    let row = row
        .icon(picture(Row::ICON_SIZES.1))
        .cell(figure(quote.stock), Ink::Quiet)
        .cell(figure(quote.buy), Ink::Text)
        .cell(figure(quote.sell), if gain_here(quote, shop) > 0 { Ink::Gain } else { Ink::Text })
        .cell(if aboard > 0 { figure(aboard) } else { String::new() }, Ink::Player)
        .cell(quote.best.as_ref().map(|lead| figure(lead.sell)).unwrap_or_default(), Ink::Quiet)
        .cell(gain.map(|gain| format!("+{}", brief(catalog, gain.unsigned_abs()))).unwrap_or_default(), Ink::Gain)
        .details([Line::Heading(name.into())])
        .details(picture(Line::IMAGE_SIZE).map(Line::Image))
        .details(details(quote, shop));
    let labels = [
        catalog.say("shop.buy_one", &[]),
        shortfall(quote, shop)
            .map_or_else(|| catalog.say("shop.buy_most", &[]), |n| catalog.say("shop.buy_wanted", &[("n", &n)])),
        catalog.say("shop.sell_one", &[]),
        catalog.say("shop.sell_all", &[]),
    ];
    labels.into_iter().zip(deals(quote, shop)).fold(row, |row, (label, (_, crates))| row.button(label, crates > 0))
}

fn details(quote: &Quote, shop: &Shopfront) -> Vec<Line> {
    let (catalog, aboard) = (&shop.catalog, shop.hold.count(&quote.commodity));
    let figure = |key, crates: u32, (text, ink)| Line::Figure(catalog.say(key, &[("n", &crates)]), text, ink);
    let mut lines = Vec::new();
    let traits = catalog.get(&quote.commodity).map(|commodity| catalog.traits_text(commodity));
    lines.extend(traits.filter(|traits| !traits.is_empty()).map(|traits| Line::Text(traits, Ink::Quiet)));
    for (job, crates) in job_needs(quote, shop).take(2).filter(|_| wanted(quote, shop).next().is_none()) {
        lines.push(Line::Figure(job.into(), format!("× {crates}"), Ink::Player));
    }
    for (planet, crates) in wanted(quote, shop).take(3) {
        lines.push(Line::Figure(
            catalog.say("shop.wanted_on", &[("place", &planet)]),
            format!("× {crates}"),
            Ink::Player,
        ));
    }
    if aboard > 0 {
        let condition = shop.hold.condition(&quote.commodity);
        let words = (format!("{:.0}%", condition * 100.0), Ink::Danger);
        lines.extend((condition < catalog.tuning.haul.fair_wear).then(|| figure("shop.condition", aboard, words)));
        let has_last_mile =
            |place: &Arc<Place>| matches!(&place.kind, PlaceKind::Planet(planet) if planet.landscape.is_some());
        if shop.hold.stowed(&quote.commodity) > 0 && shop.whereabouts.place().is_some_and(has_last_mile) {
            let cartage = (catalog.tuning.haul.cartage * 100.0).round();
            lines.push(Line::Text(catalog.say("shop.cartage", &[("n", &cartage)]), Ink::Quiet));
        }
        lines.push(figure("shop.worth_here", aboard, (shop.credits(quote.worth_of_all), Ink::Text)));
        lines.push(figure("shop.over_cost", aboard, signed(gain_here(quote, shop))));
    }
    let reason = match () {
        _ if quote.stock == 0 => "shop.sold_out",
        _ if shop.hold.room() == 0 => "shop.no_room",
        _ => "shop.cannot_buy",
    };
    lines.push(match quote.most {
        0 => Line::Text(catalog.say(reason, &[]), Ink::Quiet),
        most => figure("shop.cost_of", most, (shop.credits(quote.cost_of_most), Ink::Text)),
    });
    let (Some(lead), Some(here)) = (&quote.best, shop.whereabouts.place()) else {
        return [lines, vec![Line::Text(catalog.say("shop.no_lead", &[]), Ink::Quiet)]].concat();
    };
    let (distance, credits) = (distance_text(catalog, lead.place.gap(here.position)), shop.credits(lead.sell));
    let words =
        catalog.say("shop.lead", &[("place", &lead.place.name), ("distance", &distance), ("credits", &credits)]);
    lines.push(Line::Text(words, Ink::Text));
    lines.extend((quote.most > 0).then(|| figure("shop.profit_there", quote.most, signed(lead.profit))));
    lines
}
