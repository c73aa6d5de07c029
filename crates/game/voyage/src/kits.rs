//! Beacons that the player makes: from parts that are towed into the dark, or as a great lamp.

use bevy::prelude::*;
use farhaul_content::{Action, Condition, Content, Effect, PlaceId};
use farhaul_core::{
    Body, Catalog, Chart, Course, EffectApp, Freight, Frontier, Hull, Intent, Lanes, Objective, Offer, Parked, Place,
    Player, Prompt, SimId, Surroundings, Towed, Whereabouts, distance_text,
};
use farhaul_math::{Position, closest_on_segment};

pub(crate) fn plugin(app: &mut App) {
    app.add_effect_handler(|effect| if let Effect::Shine(units) = effect { Some(*units) } else { None }, shine);
}

/// Units that a beacon, and the middle of its lane, keep from the edge of any place.
const OFFING: f32 = 900.0;
const LANE_CLEARANCE: f32 = 500.0;
/// Units of its lane that must be so clear. No step aside would miss what is further off, so ships go round that.
const CLEAR_STRETCH: f32 = 5000.0;

/// The index of the beacon that one at a point would join, or why none can be lit there.
fn partner(at: Position, lanes: &Lanes, chart: &Chart, content: &Content) -> Result<usize, String> {
    let (reach, gap) = (content.tuning.frontier.lane_reach, content.tuning.holdings.beacon_gap);
    let too = |key, units: f32, name: &str| {
        content.say(key, &[("distance", &distance_text(content, units)), ("name", &name)])
    };
    if lanes.len() >= Lanes::MOST_BEACONS {
        return Err(content.say("prompt.most_beacons", &[("n", &Lanes::MOST_BEACONS)]));
    }
    let partner = lanes.partner(at, reach).ok_or_else(|| too("prompt.beacon_too_far", reach, ""))?;
    let span = lanes[partner].at - at;
    if span.length() < gap {
        return Err(too("prompt.beacon_too_near", gap - span.length(), &lanes[partner].name));
    }
    let stretch = span.clamp_length_max(CLEAR_STRETCH);
    let is_in_the_way = |place: &&std::sync::Arc<Place>| {
        let from_the_lane = place.gap(at + closest_on_segment(place.position - at, Vec2::ZERO, stretch));
        place.is_solid() && (place.gap(at) < OFFING || from_the_lane < LANE_CLEARANCE)
    };
    chart.places().find(is_in_the_way).map_or(Ok(partner), |place| Err(too("prompt.beacon_blocked", 0.0, &place.name)))
}

/// Why a beacon at a point would be wasted, when the job in hand is to light a place that one beacon can reach.
fn wasted(at: Position, place: &Place, lanes: &Lanes, content: &Content) -> Option<String> {
    let short = place.gap(at) - content.tuning.holdings.lane_range;
    let is_one_step = lanes.partner(place.position, content.tuning.frontier.lane_reach).is_some();
    let words = |distance| content.say("prompt.beacon_short", &[("distance", &distance), ("name", &place.name)]);
    (is_one_step && short > 0.0).then(|| words(distance_text(content, short)))
}

pub(crate) fn offer(
    mut commands: Commands,
    ship: Single<(&SimId, &Body, &Hull, &mut Intent), (With<Player>, Without<Parked>)>,
    loads: Query<(Entity, &SimId, &Freight, &Towed)>,
    frontier: Res<Frontier>,
    chart: Res<Chart>,
    course: Res<Course>,
    objective: Res<Objective>,
    catalog: Res<Catalog>,
    mut lanes: ResMut<Lanes>,
    mut prompt: ResMut<Prompt>,
) {
    let (&id, body, hull, mut intent) = ship.into_inner();
    let is_parts =
        |freight: &Freight| freight.kind.as_ref().and_then(|kind| catalog.get(kind)).is_some_and(|it| it.is_beacon);
    let parts = loads.iter().filter(|(.., freight, towed)| towed.0 == id && is_parts(freight)).max_by_key(|it| *it.1);
    // The autopilot presses the same key to dock.
    let Some((parts, ..)) = parts.filter(|_| frontier.is_on() && !course.autopilot && prompt.0.is_none()) else {
        return;
    };
    let is_slow = body.velocity.length() < hull.flight.max_velocity * catalog.tuning.space.dock_speed;
    let awaited = objective.awaited(|it| if let Condition::Lit(id) = it { chart.find(id) } else { None });
    let waste = awaited.and_then(|place| wasted(body.position, place, &lanes, &catalog));
    let found = waste.map_or_else(|| partner(body.position, &lanes, &chart, &catalog), Err);
    let text = found.clone().map(|index| {
        let distance = distance_text(&catalog, (lanes[index].at - body.position).length());
        let key = if is_slow { "prompt.light_beacon" } else { "prompt.stop_for_beacon" };
        catalog.say(key, &[("name", &lanes[index].name), ("distance", &distance)])
    });
    let ready = is_slow && found.is_ok();
    prompt.0 = Some(Offer { text: text.unwrap_or_else(|why| why), ready });
    if ready && intent.take(Action::Interact) {
        let nearest =
            chart.places().filter(|place| place.is_solid()).min_by_key(|place| place.gap(body.position) as i64);
        let name = catalog.say("hud.own_beacon", &[("place", &nearest.map_or("", |place| &place.name))]);
        let id = PlaceId::new(format!("beacon#{}", lanes.len()));
        lanes.light(&id, &name, body.position, catalog.tuning.frontier.lane_reach);
        lanes.iter_mut().filter(|it| it.place == id).for_each(|it| it.is_built = true);
        commands.entity(parts).despawn();
    }
}

fn shine(In(units): In<f32>, whereabouts: Res<Whereabouts>, catalog: Res<Catalog>, mut lanes: ResMut<Lanes>) {
    let Some(place) = whereabouts.place() else { return };
    let (reach, id) = (catalog.tuning.frontier.lane_reach, PlaceId::new(format!("{}#lamp", place.id)));
    let toward = lanes.partner(place.position, reach).map_or(Vec2::ZERO, |index| lanes[index].at - place.position);
    lanes.light(&id, &place.name, place.position + toward.normalize_or(Vec2::Y) * (place.radius + OFFING / 2.0), reach);
    lanes.iter_mut().filter(|it| it.place == id).for_each(|it| (it.is_built, it.shine) = (true, units.max(it.shine)));
}

/// Conditions cannot read `Lanes`, as they decide what is lit.
pub(crate) fn survey(lanes: Res<Lanes>, mut here: ResMut<Surroundings>) {
    if here.beacons.len() != lanes.len() {
        here.beacons = lanes.iter().map(|beacon| beacon.at).collect();
    }
}
