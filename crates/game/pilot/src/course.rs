//! The player's target and autopilot.

use crate::autopilot::Craft;
use crate::lookout::Lookout;
use bevy::prelude::*;
use farhaul_content::Action;
use farhaul_core::{
    Armed, Body, Catalog, Chart, Contour, Course, DigestApp, Drive, Hull, Intent, Landmark, Notice, Objective, Order,
    Parked, Player, SimId, Tone,
};
use farhaul_flight::Autopilot;

pub(crate) fn plugin(app: &mut App) {
    app.register_required_components::<Player, Autopilot>().digest_component::<Autopilot>();
}

/// The target key steps through this many of the nearest known places. The map reaches the rest.
const TARGETS: usize = 8;
/// Units from a mission's foe at which the autopilot hands back the controls.
const FIGHTING_RANGE: f32 = 1600.0;
const STEERING: [Action; 4] = [Action::Thrust, Action::Brake, Action::TurnLeft, Action::TurnRight];
/// The share of its top speed below which a ship has stopped at a place with no dock.
const STOPPED: f32 = 0.1;

pub(crate) fn choose(
    ship: Single<(&Body, &mut Intent), With<Player>>,
    mut orders: MessageReader<Order>,
    chart: Res<Chart>,
    landmarks: Query<&Landmark>,
    catalog: Res<Catalog>,
    mut course: ResMut<Course>,
    mut notices: MessageWriter<Notice>,
) {
    let (body, mut intent) = ship.into_inner();
    for order in orders.read() {
        let (Order::SetCourse(id) | Order::FlyTo(id)) = order else { continue };
        let engages = matches!(order, Order::FlyTo(_));
        let uncharted = || landmarks.iter().map(|place| &place.0).find(|place| engages && place.id == *id);
        if let Some(place) = chart.find(id).or_else(uncharted) {
            *course = Course { target: Some(place.clone()), autopilot: course.autopilot || engages };
        }
    }
    let toggled = intent.take(Action::Autopilot);
    if intent.take(Action::NextTarget) || toggled && course.target.is_none() {
        let mut nearest: Vec<_> = chart.places().collect();
        nearest.sort_by_key(|place| place.gap(body.position) as i64);
        nearest.truncate(TARGETS);
        let now = nearest.iter().position(|place| course.target.as_ref().is_some_and(|target| target.id == place.id));
        course.target = nearest.get(now.map_or(0, |now| (now + 1) % nearest.len())).map(|&place| place.clone());
    }
    // A key that was already down when the autopilot took over does not count until it is pressed again.
    let steered = STEERING.map(|action| intent.take(action)).contains(&true);
    let engaged = if toggled { !course.autopilot } else { course.autopilot && !steered } && course.target.is_some();
    if course.autopilot && !engaged {
        notices.write(Notice(Tone::Info, catalog.say("notice.autopilot_off", &[])));
    }
    course.autopilot = engaged;
}

pub(crate) fn fly(
    ship: Single<(&SimId, &Hull, &Body, &Drive, &Contour, &mut Autopilot, &mut Intent, Option<&Parked>), With<Player>>,
    lookout: Lookout,
    foes: Query<(&Armed, &Body)>,
    objective: Res<Objective>,
    catalog: Res<Catalog>,
    mut course: ResMut<Course>,
    mut notices: MessageWriter<Notice>,
) {
    let (&id, hull, body, drive, contour, mut autopilot, mut intent, parked) = ship.into_inner();
    let Some(target) = course.target.clone().filter(|_| course.autopilot) else {
        *autopilot = Autopilot::default();
        return;
    };
    let craft = Craft { body, drive, flight: &hull.flight, radius: contour.radius(), tuning: &catalog.tuning.space };
    // A player who came for a fight does not want to be flown past it and parked.
    let is_due = |(armed, foe): (&Armed, &Body)| {
        armed.wanted.is_some() && (foe.position - body.position).length() < FIGHTING_RANGE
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
        course.autopilot = false;
        notices.write(Notice(Tone::Info, catalog.say("notice.arrived", &[("place", &target.name)])));
    } else {
        let firing = intent.holds(Action::Fire);
        *intent =
            craft.steer(&mut autopilot, &target, &lookout.hazards(id, body.position, craft.radius, Some(&target)));
        intent.held.set(Action::Fire, firing);
    }
}
