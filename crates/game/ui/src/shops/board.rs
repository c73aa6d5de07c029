//! A contract board.

use super::counter::{Customer, Shopfront};
use crate::amounts::brief_credits;
use farhaul_core::{Order, Posting, Wares, distance_text};
use farhaul_draw::{Column, Ink, Line, Response, Row};

const COLUMNS: [(&str, Option<f32>); 3] = [("shop.job", None), ("shop.distance", Some(80.0)), ("shop.pay", Some(80.0))];

pub(crate) fn show(shop: Shopfront, mut customer: Customer) {
    let Some(Wares::Contracts(postings)) = shop.wares() else { return };
    let mut page = shop.page("shop.contracts").with_rows(postings.iter().map(|posting| row(posting, &shop)));
    let is_easy = |posting: &Posting| posting.refusal.is_none() && !posting.is_risky;
    page.opens_on = (postings.iter().position(is_easy).unwrap_or(0), 0);
    if postings.is_empty() {
        page.intro = shop.catalog.say("shop.no_contracts", &[]);
    } else {
        page.columns = COLUMNS.map(|(key, width)| Column(shop.catalog.text(key).into(), width)).into();
    }
    if let Some(Response::Chose(row, _)) = customer.browse(page) {
        customer.orders.write(Order::Sign(row));
    }
}

fn row(posting: &Posting, shop: &Shopfront) -> Row {
    let (catalog, mission) = (&shop.catalog, &posting.mission);
    let legs = (1..).zip(&mission.stages).map(|(n, stage)| Line::Text(format!("{n}. {}", stage.text), Ink::Text));
    let (title, ink) = (&mission.title, if posting.refusal.is_some() { Ink::Quiet } else { Ink::Text });
    Row::default()
        .cell(if posting.is_risky { format!("{title} ⚠") } else { title.clone() }, ink)
        .cell(distance_text(catalog, posting.distance), Ink::Quiet)
        .cell(brief_credits(catalog, mission.reward.into()), Ink::Gain)
        .details([Line::Heading(posting.kind.clone())])
        .details(posting.refusal.clone().map(|reason| Line::Text(reason, Ink::Danger)))
        .details([Line::Text(mission.about.clone(), Ink::Quiet)])
        .details(legs)
        .details(posting.is_risky.then(|| Line::Text(catalog.say("shop.risky", &[]), Ink::Danger)))
        .button(catalog.text("shop.sign"), posting.refusal.is_none())
}
