//! The lamp and the ping: seeing in the dark, and being seen.

use bevy::prelude::*;
use farhaul_content::{Action, Occasion};
use farhaul_core::{
    Body, Catalog, Chart, Cue, Drive, Freight, Hull, Intent, Lamp, Landmark, Notice, Parked, Passage, Player, SimId,
    Tone, Towed, distance_text,
};
use farhaul_math::lerp;

/// Steps from one ping until the next can go.
const PING_WAIT: u32 = 90;
/// Steps for which a ping is heard, and a shot gives the ship away.
const HEARD_STEPS: u32 = 120;
/// A ping puts places on the map from this many times as far as it shows things.
const CHARTING_REACH: f32 = 2.0;

pub(crate) fn work(
    ship: Single<(&Hull, &Body, &Drive, &Passage, &mut Intent, &mut Lamp), With<Player>>,
    landmarks: Query<(&SimId, &Landmark)>,
    others: Query<&Body, (Or<(With<Hull>, With<Freight>)>, Without<Player>, Without<Parked>, Without<Towed>)>,
    catalog: Res<Catalog>,
    mut chart: ResMut<Chart>,
    mut cues: MessageWriter<Cue>,
    mut notices: MessageWriter<Notice>,
) {
    let ((hull, body, drive, passage, mut intent, mut lamp), tuning) = (ship.into_inner(), &catalog.tuning.frontier);
    if intent.take(Action::Lamp) {
        lamp.is_on = !lamp.is_on;
        cues.write(Cue::new(Occasion::Focus));
    }
    lamp.since_ping = lamp.since_ping.saturating_add(1);
    if lamp.since_ping >= PING_WAIT && intent.take(Action::Ping) {
        lamp.since_ping = 0;
        cues.write(Cue::new(Occasion::Ping));
        let is_near = |other: &Body| (other.position - body.position).length() < tuning.ping_range;
        let mut is_answered = others.iter().any(is_near);
        for (_, place) in landmarks.iter().sort::<&SimId>() {
            let is_found = place.gap(body.position) < tuning.ping_range * CHARTING_REACH && !place.is_secret(&catalog);
            is_answered |= place.is_solid() && place.gap(body.position) < tuning.ping_range;
            if is_found && chart.mark(place) {
                is_answered = true;
                notices.write(Notice(Tone::Info, catalog.say("notice.discovered", &[("place", &place.name)])));
            }
        }
        if !is_answered {
            let range = distance_text(&catalog, tuning.ping_range);
            notices.write(Notice(Tone::Info, catalog.say("notice.no_echo", &[("distance", &range)])));
        }
    }
    lamp.glare = if intent.holds(Action::Fire) { HEARD_STEPS } else { lamp.glare.saturating_sub(1) };
    let (cover, burn) = (passage.darkness.max(passage.storm), (drive.throttle / hull.flight.max_thrust).min(1.0));
    let unlit = lerp(tuning.unlit_range.0, tuning.unlit_range.1, burn) / hull.stealth;
    lamp.seen_from = match () {
        _ if lamp.since_ping < HEARD_STEPS => Some(tuning.ping_range),
        _ if lamp.is_on || lamp.glare > 0 || cover == 0.0 => None,
        _ => Some(lerp(catalog.tuning.danger.sight, unlit, cover)),
    };
}
