//! The player's target and autopilot.

use crate::autopilot::Craft;
use crate::handover::Forecast;
use crate::lookout::Lookout;
use crate::marked_ships::MarkedShips;
use bevy::prelude::*;
use farhaul_content::{Action, Occasion, Way};
use farhaul_core::{
    Armed, Body, CargoHold, Catalog, Chart, Contour, Course, Cue, DigestApp, Drive, HandedOver, Hull, Intent, Landmark,
    Lanes, Notice, Objective, Order, Parked, Passage, Place, PlaceKind, Player, Routing, SimId, Tone, WantedLoads,
};
use farhaul_flight::{Autopilot, Berth};
use farhaul_math::Position;

pub(crate) fn plugin(app: &mut App) {
    app.register_required_components::<Player, Autopilot>().digest_component::<Autopilot>();
}

/// The target key steps through this many targets: the jobs' loose loads, ships and places, and then the nearest.
/// The map reaches the rest.
const TARGETS: usize = 8;
/// Units within which it leaves a sun until last. A far one stands for its system, but a near one only burns.
const OWN_SUN: f32 = 9000.0;
/// Units from a mission's foe at which the autopilot hands back the controls.
const FIGHTING_RANGE: f32 = 1600.0;
const STEERING: [Action; 4] = [Action::Thrust, Action::Brake, Action::TurnLeft, Action::TurnRight];
/// What the player can do while the autopilot flies, besides firing.
const OWN_WORK: [Action; 5] = [Action::Lamp, Action::Ping, Action::Tow, Action::Decoy, Action::Jettison];
/// The share of its top speed below which a ship has stopped at a place with no dock.
const STOPPED: f32 = 0.1;
/// Likewise, below which it is setting off.
const SETTING_OFF: f32 = 0.9;
/// On a lane it steers for the point so many steps of flight ahead, and at least this many units.
const AHEAD_STEPS: f32 = 45.0;
const LEAST_AHEAD: f32 = 1300.0;

/// From a ship to the point to steer for on a route that ends at the target, at the length of all that is left.
pub(crate) fn along(route: &[Position], body: &Body, target: Position) -> Option<Vec2> {
    let points: Vec<_> = route.iter().chain([&target]).map(|&point| point - body.position).collect();
    let (mut ahead, mut aim) =
        (LEAST_AHEAD.max(body.velocity.length() * AHEAD_STEPS), *points.first().filter(|_| !route.is_empty())?);
    let mut length = aim.length();
    for leg in points.windows(2) {
        aim = if ahead > 0.0 { leg[0].move_towards(leg[1], ahead) } else { aim };
        (ahead, length) = (ahead - leg[0].distance(leg[1]), length + leg[0].distance(leg[1]));
    }
    Some(aim.normalize_or(Vec2::Y) * length)
}

pub(crate) fn choose(
    ship: Single<(&Body, &mut Intent), With<Player>>,
    mut orders: MessageReader<Order>,
    chart: Res<Chart>,
    landmarks: Query<&Landmark>,
    objective: Res<Objective>,
    loads: Res<WantedLoads>,
    ships: MarkedShips,
    catalog: Res<Catalog>,
    mut course: ResMut<Course>,
    mut routing: ResMut<Routing>,
    mut notices: MessageWriter<Notice>,
    mut cues: MessageWriter<Cue>,
) {
    let (body, mut intent) = ship.into_inner();
    for order in orders.read() {
        if let Order::SetWay(way) = order {
            routing.way = *way;
        }
        let (Order::SetCourse(id) | Order::FlyTo(id)) = order else { continue };
        let engages = matches!(order, Order::FlyTo(_));
        let uncharted = || landmarks.iter().map(|place| &place.0).find(|place| engages && place.id == *id);
        if let Some(place) = chart.find(id).or_else(uncharted) {
            *course = Course { target: Some(place.clone()), autopilot: course.autopilot || engages };
        }
    }
    let toggled = intent.take(Action::Autopilot);
    if intent.take(Action::NextTarget) || toggled && course.target.is_none() {
        let job_at = |place: &Place| objective.iter().position(|goal| goal.is_at(place)).unwrap_or(usize::MAX);
        let is_here = |place: &Place| {
            matches!(place.kind, PlaceKind::Sun(_)) && place.gap(body.position) < OWN_SUN
                || place.is_reached_from(body.position)
        };
        let mut targets: Vec<_> = chart.places().collect();
        targets.sort_by_key(|place| (job_at(place), is_here(place), place.gap(body.position) as i64));
        let ships = Vec::from_iter(ships.places());
        targets.splice(..0, loads.iter().chain(&ships));
        targets.truncate(TARGETS);
        let now = targets.iter().position(|place| course.target.as_ref().is_some_and(|target| target.id == place.id));
        // An encounter leaves the course alone, so while it marks something the key goes between that and the job's place.
        let is_met =
            objective.iter().any(|goal| goal.mission.is_encounter) && targets.iter().any(|it| it.mover().is_some());
        let now = now.filter(|&now| !is_met || targets[now].mover().is_some());
        course.target = targets.get(now.map_or(0, |now| (now + 1) % targets.len())).map(|&place| place.clone());
        cues.write(Cue::new(if course.target.is_some() { Occasion::Focus } else { Occasion::Refuse }));
    }
    // A key that was already down when the autopilot took over does not count until it is pressed again.
    let steered = STEERING.map(|action| intent.take(action)).contains(&true);
    let engaged = if toggled { !course.autopilot } else { course.autopilot && !steered } && course.target.is_some();
    if course.autopilot && !engaged {
        notices.write(Notice(Tone::Info, catalog.say("notice.autopilot_off", &[])));
    }
    cues.write_batch((toggled && engaged).then(|| Cue::new(Occasion::Choose)));
    course.autopilot = engaged;
}

pub(crate) fn fly(
    ship: Single<
        (&SimId, &Hull, &Passage, &CargoHold, &Body, &Drive, &Contour, &mut Autopilot, &mut Intent, Option<&Parked>),
        With<Player>,
    >,
    lookout: Lookout,
    forecast: Forecast,
    lanes: Res<Lanes>,
    mut routing: ResMut<Routing>,
    foes: Query<(&Armed, &Body)>,
    objective: Res<Objective>,
    catalog: Res<Catalog>,
    mut course: ResMut<Course>,
    mut notices: MessageWriter<Notice>,
    mut handovers: MessageWriter<HandedOver>,
) {
    let (&id, hull, passage, hold, body, drive, contour, mut autopilot, mut intent, parked) = ship.into_inner();
    let Some(target) = course.target.clone().filter(|_| course.autopilot) else {
        *autopilot = Autopilot::default();
        return;
    };
    let craft = Craft::new(hull, passage, body, drive, contour, &catalog.tuning.space);
    // A player who came for a fight does not want to be flown past it and parked.
    let is_due = |(armed, foe): (&Armed, &Body)| {
        armed.wanted.is_some()
            && (foe.position - body.position).length() < FIGHTING_RANGE + body.velocity.length() * AHEAD_STEPS
    };
    if parked.is_none() && objective.has_foes_at(&target) && foes.iter().any(is_due) {
        course.autopilot = false;
        notices.write(Notice(Tone::Danger, catalog.say("notice.autopilot_off", &[])));
    } else if let Some(Parked(place)) = parked {
        course.autopilot = place.id != target.id;
    } else if target.port().is_none()
        && craft.has_reached(&target)
        && body.velocity.length() < STOPPED * hull.flight.max_velocity
    {
        // With no target, the job's place is next.
        *course = Course { target: Some(target.clone()).filter(|it| it.mover().is_some()), autopilot: false };
        notices.write(Notice(Tone::Info, catalog.say("notice.arrived", &[("place", &target.name)])));
    } else {
        let (straight, mut given) = (target.aim_from(body.position), intent.clone());
        let route =
            if routing.way == Way::Lane { lanes.route(body.position, body.position + straight) } else { Vec::new() };
        let by_lane = along(&route, body, body.position + straight);
        // A ship that is handed over soon stops, which is worse than any weather if it is being chased.
        let is_chased = foes.iter().any(|(armed, _)| armed.hostile);
        let news = || forecast.news(body, passage, hold, &target, by_lane.unwrap_or(straight), &mut routing);
        // One that is only now getting under way has just been told to fly on, and goes round without asking again.
        let is_setting_off = body.velocity.length() < SETTING_OFF * hull.flight.max_velocity;
        if let Some(news) = (!is_chased).then(news).flatten().filter(|_| !is_setting_off) {
            course.autopilot = false;
            notices.write(Notice(Tone::Danger, news));
            handovers.write(HandedOver);
            return;
        }
        let mut hazards = lookout.hazards(id, body.position, craft.radius, Some(&target));
        hazards.extend(forecast.hazards(body, passage, &target));
        *intent = match by_lane {
            Some(way) => craft.steer_to(&mut autopilot, &Berth::new(way, 0.0, craft.tuning.dock_range), &hazards),
            None => craft.steer(&mut autopilot, &target, &hazards),
        };
        intent.held.set(Action::Fire, given.holds(Action::Fire));
        OWN_WORK.into_iter().filter(|action| given.take(*action)).for_each(|action| intent.press(action));
    }
}
