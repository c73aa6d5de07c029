//! Applies the effects that missions, dialogue and sites ask for.

use bevy::prelude::*;
use farhaul_content::Effect;
use farhaul_core::*;

pub(crate) fn apply(
    mut happenings: MessageReader<Happen>,
    ship: Single<(&Hull, &Body, &mut Health), With<Player>>,
    landmarks: Query<(&SimId, &Landmark)>,
    catalog: Res<Catalog>,
    (mut wallet, mut hold): (ResMut<Wallet>, ResMut<Hold>),
    (mut progress, mut chart): (ResMut<Progress>, ResMut<Chart>),
    mut notices: MessageWriter<Notice>,
) {
    let (hull, body, mut health) = ship.into_inner();
    for effect in happenings.read().flat_map(|happening| &happening.0) {
        let credits_before = wallet.credits;
        let mut announce = |tone, key, values: &[(&str, &dyn std::fmt::Display)]| {
            notices.write(Notice(tone, catalog.say(key, values)));
        };
        let mut chart_if = |wanted: &dyn Fn(&Place) -> bool| {
            landmarks.iter().sort::<&SimId>().filter(|(_, place)| wanted(place) && chart.mark(place)).count()
        };
        match effect {
            Effect::Set(flag) => _ = progress.flags.insert(flag.clone()),
            Effect::Clear(flag) => _ = progress.flags.remove(flag),
            Effect::Pay(credits) => wallet.credits = wallet.credits.saturating_add(*credits),
            Effect::Charge(credits) => wallet.credits = wallet.credits.saturating_sub(*credits),
            Effect::Give(id, crates) => {
                let (added, name) = (hold.add(id, *crates), catalog.get(id).map_or("", |commodity| &commodity.name));
                announce(
                    Tone::Gain,
                    if added > 0 { "notice.cargo" } else { "notice.hold_full" },
                    &[("n", &added), ("cargo", &name)],
                );
            }
            Effect::Take(id, crates) => hold.remove(id, *crates),
            Effect::SellGoods(multiple) => {
                wallet.credits = wallet.credits.saturating_add((hold.worth(&catalog) as f32 * multiple).round() as u32);
                hold.clear_goods(&catalog);
            }
            Effect::Repair => *health = Health::full(hull),
            Effect::Chart(id) => _ = chart_if(&|place| place.id == *id),
            Effect::ChartNearby(reach) => {
                announce(
                    Tone::Info,
                    "notice.charted_many",
                    &[("n", &chart_if(&|place| place.gap(body.position) <= *reach))],
                );
            }
            Effect::Start(id) => _ = progress.missions.entry(id.clone()).or_insert(0),
            _ => {}
        }
        if wallet.credits != credits_before {
            let (tone, key) = if wallet.credits > credits_before {
                (Tone::Gain, "notice.paid")
            } else {
                (Tone::Info, "notice.charged")
            };
            announce(tone, key, &[("n", &grouped(wallet.credits.abs_diff(credits_before)))]);
        }
    }
}
