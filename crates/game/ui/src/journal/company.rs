//! The company, on one page: who is flying what, and who would.

use super::Entries;
use farhaul_content::{Hauler, Id, Mood};
use farhaul_core::{FirmOrder, Hand, Order, Prospect, Route, credits_text, time_text, whole_steps};
use farhaul_draw::{Column, Frame, Ink, Line, Page, Row, Studio};
use std::collections::BTreeSet;

/// The share of a way from which it is called dark.
const DARK: f32 = 0.05;

#[derive(Clone)]
pub(super) enum Picking {
    Route(Id<Hauler>),
    Ship(Id<Hauler>),
}

impl Picking {
    pub fn who(&self) -> &Id<Hauler> {
        let (Self::Route(who) | Self::Ship(who)) = self;
        who
    }
}

/// What a button orders, and what it then asks.
type Errand = (Option<Order>, Option<Picking>);

impl Entries<'_, '_> {
    fn for_hire(&self) -> impl Iterator<Item = (&Id<Hauler>, &Hauler)> {
        let all = self.catalog.all::<Hauler>().filter(|_| self.mark.setup.scene.camps.is_some());
        all.filter(|(id, it)| self.mark.firm.hand(id).is_none() && self.words.facts.hold_for(id.as_str(), &it.when))
            .map(|(id, it)| (id, &**it))
    }

    pub(super) fn has_company(&self) -> bool {
        !self.mark.firm.hands.is_empty() || self.for_hire().next().is_some()
    }

    pub(super) fn company_summary(&self) -> String {
        let firm = &self.mark.firm;
        let key = if firm.hands.is_empty() { "company.how" } else { "company.summary" };
        self.catalog.say(
            key,
            &[("n", &firm.hauls), ("credits", &credits_text(&self.catalog, firm.earned)), ("ships", &firm.ships.len())],
        )
    }

    pub(super) fn company(&self, studio: &mut Studio) -> Vec<(Row, Vec<Errand>)> {
        let catalog = &self.catalog;
        let mut person = |hauler: &Hauler| {
            let name = catalog.get(&hauler.character).map_or("", |it| &it.name);
            let share =
                Line::Figure(catalog.say("company.share", &[]), format!("{:.0}%", hauler.share * 100.0), Ink::Text);
            let lines = [Line::Heading(name.into()), Line::Text(hauler.quirk.clone(), Ink::Text), share];
            Row::new(name).icon(studio.portrait_of(name, Mood::Calm, Row::ICON_SIZES.1)).details(lines)
        };
        let mut rows: Vec<_> = self
            .mark
            .firm
            .hands
            .iter()
            .filter_map(|hand| Some(self.hand(person(catalog.get(&hand.who)?), hand)))
            .collect();
        let mut willing: Vec<_> = self.for_hire().collect();
        willing.sort_by_key(|(_, it)| it.fee);
        for (id, hauler) in willing {
            let fee = catalog.say("company.hire", &[("credits", &credits_text(catalog, hauler.fee))]);
            let row = person(hauler)
                .cell(catalog.text("company.for_hire"), Ink::Quiet)
                .button(fee, self.wallet.credits >= hauler.fee);
            rows.push((row, vec![(Some(Order::Firm(id.clone(), FirmOrder::Hire)), Some(Picking::Route(id.clone())))]));
        }
        rows
    }

    fn route_words(&self, route: &Route) -> String {
        let [from, to] = [&route.from, &route.to].map(|id| self.chart.find(id).map_or("", |place| &place.name));
        let cargo = self.catalog.get(&route.cargo).map_or("", |it| &it.name);
        self.catalog.say("company.route", &[("cargo", &cargo), ("from", &from), ("to", &to)])
    }

    fn hand(&self, row: Row, hand: &Hand) -> (Row, Vec<Errand>) {
        let (catalog, now) = (&self.catalog, **self.mark.age);
        let order = |order| (Some(Order::Firm(hand.who.clone(), order)), None);
        let port = hand.leg.as_ref().and_then(|leg| self.chart.find(leg.port())).map_or("", |place| &place.name);
        let (key, ink) = match &hand.leg {
            _ if hand.is_stranded(now) => ("company.stranded", Ink::Danger),
            Some(leg) if leg.is_adrift(now) => ("company.awaiting_tug", Ink::Info),
            Some(leg) if leg.is_outward && leg.crates == 0 => ("company.worked_out", Ink::Danger),
            Some(leg) => (if leg.is_outward { "company.outward" } else { "company.back" }, Ink::Text),
            None if hand.ship.is_none() => ("company.no_ship", Ink::Danger),
            None => ("company.resting", Ink::Quiet),
        };
        let status = catalog.say(key, &[("place", &port), ("n", &hand.leg.as_ref().map_or(0, |leg| leg.crates))]);
        let note = |key: &str, holds: bool| holds.then(|| Line::Text(catalog.say(key, &[]), Ink::Quiet));
        let aboard = hand
            .leg
            .as_ref()
            .filter(|leg| leg.crates > 0)
            .map(|leg| catalog.crates_text([(&leg.route.cargo, leg.crates)]));
        let is_changing = hand.leg.as_ref().is_some_and(|leg| hand.route.as_ref() != Some(&leg.route));
        let ship =
            hand.ship.as_ref().and_then(|it| catalog.get(&it.kind)).map_or(catalog.text("company.none"), |it| &it.name);
        let latest = Line::Figure(
            catalog.say("company.latest", &[]),
            credits_text(catalog, hand.latest),
            if hand.latest > 0 { Ink::Gain } else { Ink::Text },
        );
        let row = row
            .cell(status, ink)
            .details([Line::Figure(catalog.say("company.ship", &[]), ship.into(), Ink::Text), latest])
            .details(aboard.map(|crates| Line::Figure(catalog.say("company.aboard", &[]), crates, Ink::Text)))
            .details(hand.route.as_ref().map(|route| Line::Text(self.route_words(route), Ink::Player)))
            .details(note("company.after_this", is_changing))
            .details(note("company.buy_a_ship", self.mark.firm.ships.is_empty()))
            .details(note("company.rest_first", hand.leg.is_some() && !is_changing));
        if hand.is_stranded(now) {
            let fee = catalog.tuning.holdings.tug_fee;
            let tug = catalog.say("company.send_tug", &[("credits", &credits_text(catalog, fee))]);
            let row = row
                .button(catalog.text("company.go_to"), self.chart.find(&hand.buoy()).is_some())
                .button(tug, self.wallet.credits >= fee);
            return (row, vec![(Some(Order::SetCourse(hand.buoy())), None), order(FirmOrder::SendTug)]);
        }
        let row = row
            .button(catalog.text("company.pick_route"), true)
            .button(catalog.text("company.ship"), !self.mark.firm.ships.is_empty())
            .button(catalog.text("company.dismiss"), hand.leg.is_none());
        (
            row,
            vec![
                (None, Some(Picking::Route(hand.who.clone()))),
                (None, Some(Picking::Ship(hand.who.clone()))),
                order(FirmOrder::Dismiss),
            ],
        )
    }

    fn prospect(&self, it: &Prospect, who: &Id<Hauler>) -> Row {
        let (catalog, words) = (&self.catalog, self.route_words(&it.route));
        let figure = |key, text: String| Line::Figure(catalog.say(key, &[]), text, Ink::Text);
        let pace = catalog.say(
            if it.supplies > 0 { "company.supplying" } else { "company.pace" },
            &[("credits", &credits_text(catalog, it.pace()))],
        );
        let others = self.mark.firm.hands.iter().filter(|hand| hand.who != *who);
        let rivals = others.filter(|hand| {
            hand.route
                .as_ref()
                .is_some_and(|own| own.cargo == it.route.cargo && (own.from == it.route.from || own.to == it.route.to))
        });
        let dark = catalog
            .say(if it.dark > DARK { "company.dark" } else { "company.lit" }, &[("n", &(it.dark * 100.0).round())]);
        let is_theirs = self.mark.firm.hand(who).is_some_and(|hand| hand.route.as_ref() == Some(&it.route));
        let supplies = catalog.say("company.supplies", &[("n", &it.supplies)]);
        Row::new(if is_theirs { catalog.say("company.present_route", &[("route", &words)]) } else { words.clone() })
            .cell(pace, if it.profit > 0 { Ink::Gain } else { Ink::Quiet })
            .details([Line::Heading(words), figure("company.load", format!("× {}", it.crates))])
            .details([
                Line::Figure(
                    catalog.say("company.profit", &[]),
                    credits_text(catalog, it.profit),
                    if it.profit < 0 { Ink::Danger } else { Ink::Text },
                ),
                figure("company.round", time_text(whole_steps(it.seconds))),
            ])
            .details((it.supplies > 0).then_some(Line::Text(supplies, Ink::Player)))
            .details([Line::Text(dark, if it.dark > DARK { Ink::Danger } else { Ink::Gain })])
            .details(rivals.map(|hand| Line::Text(catalog.say("company.shared", &[("name", &hand.name)]), Ink::Quiet)))
    }

    /// The page that asks, and the order that each of its rows gives.
    pub(super) fn choices(&self, picking: &Picking) -> (Page, Vec<FirmOrder>) {
        let (catalog, firm) = (&self.catalog, &self.mark.firm);
        let mut page = Page::new("company", Frame::Sheet, firm.hand(picking.who()).map_or("", |hand| &hand.name));
        page.columns = vec![Column(String::new(), None), Column(String::new(), Some(140.0))];
        let choices: Vec<_> = match picking {
            Picking::Route(who) => {
                page.intro =
                    catalog.say(if firm.routes.is_empty() { "company.no_routes" } else { "company.which_route" }, &[]);
                // Supplies are listed first, and are paid for by the player.
                page.opens_on = (self.mark.prospects.iter().position(|it| it.profit > 0).unwrap_or(0), 0);
                let routes = self
                    .mark
                    .prospects
                    .iter()
                    .map(|it| (self.prospect(it, who), FirmOrder::Run(Some(it.route.clone()))));
                routes.chain([(Row::new(catalog.text("company.rest")), FirmOrder::Run(None))]).collect()
            }
            Picking::Ship(_) => {
                let kinds = BTreeSet::from_iter(firm.ships.iter().map(|it| &it.kind));
                let row = |ship: &farhaul_content::Ship| {
                    Row::new(&ship.name).cell(catalog.say("company.holds", &[("n", &ship.cargo)]), Ink::Text)
                };
                kinds.into_iter().filter_map(|id| Some((row(catalog.get(id)?), FirmOrder::Fly(id.clone())))).collect()
            }
        };
        let (rows, orders): (Vec<_>, _) =
            choices.into_iter().map(|(row, order)| (row.button(catalog.text("village.choose"), true), order)).unzip();
        (page.with_rows(rows), orders)
    }
}
