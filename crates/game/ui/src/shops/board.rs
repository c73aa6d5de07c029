//! A contract board.

use super::counter::{Customer, Shopfront};
use crate::amounts::brief_credits;
use bevy::math::Affine3A;
use bevy::prelude::*;
use farhaul_content::{Content, Id, Trait};
use farhaul_core::{BoardTerms, Order, Posting, Progress, STEPS_PER_SECOND, Terms, Wares, distance_text, time_text};
use farhaul_draw::{Frame, Ink, Line, Response, Row, Studio};

const PROMISE: usize = 1;

pub(crate) fn show(shop: Shopfront, terms: Res<BoardTerms>, progress: Res<Progress>, mut customer: Customer) {
    let Some(Wares::Contracts(postings)) = shop.wares() else { return };
    let plain = Terms::default();
    let rows = postings.iter().enumerate().map(|(index, posting)| {
        row(posting, terms.0.get(index).unwrap_or(&plain), progress.is_assisted, &shop, &mut customer.studio)
    });
    let mut page = shop.page("shop.contracts").with_rows(rows);
    page.frame = Frame::Board;
    let is_easy = |posting: &Posting| posting.refusal.is_none() && !posting.is_risky;
    page.opens_on = (postings.iter().position(is_easy).unwrap_or(0), 0);
    page.intro = if postings.is_empty() {
        shop.catalog.say("shop.no_contracts", &[])
    } else {
        rank_words(&progress, &shop.catalog)
    };
    if let Some(Response::Chose(row, button)) = customer.browse(page) {
        customer.orders.write(if button == PROMISE { Order::Promise(row) } else { Order::Sign(row) });
    }
}

/// The courier's rank, and what the next one takes.
pub(crate) fn rank_words(progress: &Progress, content: &Content) -> String {
    let (ranks, rank) = (&content.tuning.haul.ranks, content.tuning.haul.rank_for(progress.clean));
    let next = ranks.get(rank + 1).map(|next| (&next.name, next.clean.saturating_sub(progress.clean)));
    match next {
        Some((next, n)) => content.say("shop.rank", &[("rank", &ranks[rank].name), ("next", next), ("n", &n)]),
        None => content.say("shop.top_rank", &[("rank", &ranks[rank].name)]),
    }
}

fn last_mile(terms: &Terms, content: &Content) -> Vec<Line> {
    let Some(planet) = terms.last_mile.as_ref().filter(|planet| planet.landscape.is_some()) else { return Vec::new() };
    let kind = planet.kind(content);
    let short = planet.short_ways(kind.country()).into_iter().map(|way| content.say(&format!("way.{way:?}"), &[]));
    let mut lines = vec![Line::Figure(content.say("shop.last_mile", &[]), kind.name.clone(), Ink::Text)];
    lines.extend(short.map(|way| Line::Figure(content.say("shop.short_way", &[]), way, Ink::Text)));
    lines.push(Line::Text(kind.country().warning.clone(), Ink::Quiet));
    lines
}

fn row(posting: &Posting, terms: &Terms, is_assisted: bool, shop: &Shopfront, studio: &mut Studio) -> Row {
    let (catalog, mission, is_open) = (&shop.catalog, &posting.mission, posting.refusal.is_none());
    let legs = (1..)
        .zip(&mission.stages)
        .map(|(n, stage)| Line::Text(format!("{n}. {}", catalog.retold(&stage.text)), Ink::Text));
    let load = terms.load.as_ref().and_then(|(id, crates)| Some((catalog.get(id)?, crates)));
    let minding = || load.into_iter().flat_map(|(commodity, _)| commodity.traits());
    let promise = terms
        .promise
        .map(|(seconds, bonus)| (time_text(u64::from(seconds) * STEPS_PER_SECOND as u64), shop.credits(bonus)));
    let icon = match load {
        Some((commodity, _)) => studio.goods(commodity, Row::ICON_SIZES.0),
        None => studio.still("errand", Row::ICON_SIZES.0, |sculpt, content| {
            content
                .get(&Id::new("job_papers"))
                .into_iter()
                .for_each(|it| sculpt.model(it, &default(), Affine3A::IDENTITY));
        }),
    };
    let distance = distance_text(catalog, posting.distance);
    let figures = [
        ("shop.job", posting.kind.clone()),
        ("shop.distance", distance.clone()),
        ("shop.pay", shop.credits(mission.reward)),
    ];
    let mut row = Row::default()
        .icon(icon)
        .cell(&mission.title, if is_open { Ink::Text } else { Ink::Quiet })
        .cell(brief_credits(catalog, mission.reward.into()), if is_open { Ink::Gain } else { Ink::Quiet })
        .details(posting.refusal.clone().map(|reason| Line::Text(reason, Ink::Danger)))
        .details([Line::Text(mission.about.clone(), Ink::Quiet)])
        .details(legs)
        .details(figures.map(|(key, figure)| Line::Figure(catalog.say(key, &[]), figure, Ink::Text)))
        .details(minding().map(|it| Line::Text(catalog.say(&format!("trait.{it:?}_about"), &[]), Ink::Info)))
        .details(last_mile(terms, catalog))
        .details((posting.is_risky && !terms.is_dark).then(|| Line::Text(catalog.say("shop.risky", &[]), Ink::Danger)))
        .details(terms.is_dark.then(|| Line::Text(catalog.say("shop.dark_about", &[]), Ink::Danger)))
        .button(catalog.text("shop.sign"), is_open);
    let facts = [
        load.map(|(it, n)| catalog.say("shop.n_crates", &[("cargo", &it.name), ("n", n)]))
            .or(Some(posting.kind.clone())),
        Some(distance),
        terms.last_mile.as_ref().map(|_| catalog.say("shop.ends_by_rover", &[])),
    ];
    row.note = Vec::from_iter(facts.into_iter().flatten()).join(" · ");
    let ink = |it| if it == Trait::Volatile { Ink::Danger } else { Ink::Info };
    row.chips.extend(minding().map(|it| (catalog.say(&format!("trait.{it:?}"), &[]), ink(it))));
    row.chips.extend(terms.is_towed.then(|| (catalog.say("shop.towed", &[]), Ink::Info)));
    row.chips.extend(terms.is_dark.then(|| (catalog.say("shop.dark_leg", &[]), Ink::Danger)));
    row.chips.extend((posting.is_risky && !terms.is_dark).then(|| (catalog.say("shop.pirates", &[]), Ink::Danger)));
    let Some((time, bonus)) = promise else { return row };
    if is_assisted && terms.last_mile.is_some() {
        return row.details([Line::Text(catalog.say("shop.no_promise", &[]), Ink::Quiet)]);
    }
    let fine = format!("−{:.0}%", catalog.tuning.haul.broken_promise * 100.0);
    row.chips.push((catalog.say("shop.bonus_by", &[("bonus", &bonus), ("time", &time)]), Ink::Gain));
    row.details([Line::Figure(catalog.say("shop.promise_for", &[("time", &time)]), format!("+{bonus}"), Ink::Gain)])
        .details([Line::Figure(catalog.say("shop.promise_missed", &[]), fine, Ink::Danger)])
        .button(catalog.say("shop.promise", &[("time", &time)]), is_open)
}
