//! Applies the effects that missions, dialogue, sites and fights ask for.

use crate::counter::Shopping;
use crate::jobs::Jobs;
use bevy::prelude::*;
use farhaul_content::{Effect, Shop};
use farhaul_core::*;

/// Lines of radio that the journal keeps.
const LOGBOOK_LINES: usize = 60;

pub(crate) fn apply(
    mut commands: Commands,
    mut happenings: ResMut<Messages<Happen>>,
    ship: Single<(&Hull, &Body, &mut Health), With<Player>>,
    landmarks: Query<(&SimId, &Landmark)>,
    (catalog, outfit, whereabouts): (Res<Catalog>, Res<Outfit>, Res<Whereabouts>),
    (mut wallet, mut hold, mut standing): (ResMut<Wallet>, ResMut<Hold>, ResMut<Standing>),
    (mut progress, mut jobs, mut chart): (ResMut<Progress>, ResMut<Jobs>, ResMut<Chart>),
    (mut shopping, mut logbook): (ResMut<Shopping>, ResMut<Logbook>),
    (mut notices, mut radio): (MessageWriter<Notice>, MessageWriter<Radio>),
    (mut talks, mut banners): (MessageWriter<Talk>, MessageWriter<Banner>),
) {
    let (hull, body, mut health) = ship.into_inner();
    let mut fittings = None;
    for effect in happenings.drain().flat_map(|happening| happening.0) {
        let credits_before = wallet.credits;
        let mut announce = |tone, key, values: &[(&str, &dyn std::fmt::Display)]| {
            notices.write(Notice(tone, catalog.say(key, values)));
        };
        let mut chart_if = |wanted: &dyn Fn(&Place) -> bool| {
            landmarks.iter().sort::<&SimId>().filter(|(_, place)| wanted(place) && chart.mark(place)).count()
        };
        match effect {
            Effect::Set(flag) => _ = progress.flags.insert(flag),
            Effect::Clear(flag) => _ = progress.flags.remove(&flag),
            Effect::Pay(credits) => wallet.credits = wallet.credits.saturating_add(credits),
            Effect::Charge(credits) => wallet.credits = wallet.credits.saturating_sub(credits),
            Effect::Give(id, crates) => {
                let Some(commodity) = catalog.get(&id) else { continue };
                let added = if commodity.sealed { crates } else { crates.min(hold.room()) };
                hold.add(&id, added, 0);
                let key = if added > 0 { "notice.cargo" } else { "notice.hold_full" };
                announce(Tone::Gain, key, &[("n", &added), ("cargo", &commodity.name)]);
            }
            Effect::Take(id, crates) => hold.remove(&id, crates),
            Effect::Repair => *health = Health::full(hull),
            Effect::Fit(id) => {
                let Some(upgrade) = catalog.get(&id) else { continue };
                let replaced = fittings.get_or_insert_with(|| (*outfit).clone()).upgrades.insert(upgrade.slot, id);
                let refund = replaced.and_then(|id| Some(catalog.get(&id)?.sale.as_ref()?.price));
                wallet.credits = wallet.credits.saturating_add(refund.unwrap_or(0));
                announce(Tone::Gain, "notice.fitted", &[("item", &upgrade.name)]);
            }
            Effect::Standing(id, by) => {
                let Some(culture) = catalog.get(&id).filter(|_| by != 0) else { continue };
                standing.change(&id, by as f32);
                let key = if standing.is_outlawed(&id, &catalog) { "notice.outlawed" } else { "notice.standing" };
                let tone = if by > 0 { Tone::Gain } else { Tone::Danger };
                announce(tone, key, &[("culture", &culture.name), ("n", &format_args!("{by:+}"))]);
            }
            Effect::Chart(id) => _ = chart_if(&|place| place.id == id),
            Effect::ChartNearby(reach) => {
                let found = chart_if(&|place| place.gap(body.position) <= reach);
                announce(Tone::Info, "notice.charted_many", &[("n", &found)]);
            }
            Effect::Start(id) => jobs.start_story(&id, &progress),
            Effect::Open(shop) => {
                let culture = whereabouts.place().and_then(|place| place.culture());
                if shop != Shop::Contracts && culture.is_some_and(|culture| standing.is_outlawed(culture, &catalog)) {
                    announce(Tone::Danger, "notice.refused", &[]);
                } else {
                    shopping.0 = Some(shop);
                }
            }
            Effect::Radio(id, text) => {
                let Some(who) = catalog.get(&id) else { continue };
                let line = Radio { name: who.name.clone(), color: who.coat, text };
                logbook.push_back(line.clone());
                if logbook.len() > LOGBOOK_LINES {
                    logbook.pop_front();
                }
                radio.write(line);
            }
            Effect::Call(id, dialogue) => {
                let Some(who) = catalog.get(&id) else { continue };
                talks.write(Talk { name: who.name.clone(), title: who.title.clone(), dialogue, marks: Vec::new() });
            }
            Effect::Banner(heading, line) => _ = banners.write(Banner(heading, line)),
            _ => {}
        }
        if wallet.credits != credits_before {
            let gained = wallet.credits > credits_before;
            let (tone, key) = if gained { (Tone::Gain, "notice.paid") } else { (Tone::Info, "notice.charged") };
            announce(tone, key, &[("n", &grouped(wallet.credits.abs_diff(credits_before)))]);
        }
    }
    if let Some(fittings) = fittings {
        commands.queue(Refit(fittings));
    }
}
