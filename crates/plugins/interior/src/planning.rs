//! Turns goals into routes, and mends routes when the floor changes.

use crate::floor::{FloorMap, Whims};
use crate::goal::{Goal, NoWay};
use crate::walker::{Route, Walker};
use bevy::prelude::*;
use farhaul_math::{Rand, heading_toward, steps_in};
use farhaul_nav::{NavMap, Search};

/// Steps without progress after which a walker plans again: giving way has put a wall before its corner.
const PATIENCE: f32 = 10.0;
/// Points that a wanderer tries before it gives up until the next time.
const STROLL_TRIES: usize = 4;

pub(crate) fn plan(
    mut floors: Query<(Ref<FloorMap>, &mut Whims, &Children)>,
    mut walkers: Query<(NameOrEntity, &Walker, &mut Goal, &mut Route, &mut Transform)>,
    time: Res<Time>,
    mut search: Local<Search>,
    mut no_ways: MessageWriter<NoWay>,
) {
    let steps = steps_in(time.delta_secs());
    for (map, mut whims, children) in &mut floors {
        // The order of children is the order of spawning, so the same game draws the same numbers.
        let mut walkers = walkers.iter_many_mut(children);
        while let Some((name, walker, mut goal, route, mut transform)) = walkers.fetch_next() {
            let route = route.into_inner();
            let is_displaced = map.is_changed() || route.left_at != Some(transform.translation.truncate());
            if is_displaced {
                if !transform.is_finite() {
                    error!("{name} has a `Transform` that is not finite, and has been put back on the floor");
                    *transform = Transform::from_translation(route.left_at.unwrap_or_default().extend(0.0));
                }
                set_down(&map, route, &mut transform);
            }
            let at = transform.translation.truncate();

            if goal.is_changed()
                && let Some(fault) = goal.fault()
            {
                error!("{name} cannot follow {:?}: {fault}", std::mem::take(&mut *goal));
            }
            let mut end = None;
            if *goal != route.goal {
                end = begin(route, &goal, &mut whims.0);
            } else if is_displaced || route.stalled > PATIENCE {
                end = route.end.filter(|_| !route.corners.is_empty());
                route.corners.retain(|_| end.is_some());
                route.stalled = 0.0;
            }
            if walker.speed > 0.0 {
                end = end.or_else(|| keep_routine(route, &goal, at, steps, &map, &mut whims.0));
            }

            let Some(end) = end else { continue };
            let was_told = route.end == Some(end) && !route.corners.is_empty() && route.falls_short();
            if !route.plan(&map, &mut search, at, end) && !was_told {
                no_ways.write(NoWay { walker: name.entity, to: end });
            }
        }
    }
}

/// Whoever is in a wall or an obstacle moves to the nearest floor.
fn set_down(map: &NavMap, route: &mut Route, transform: &mut Transform) {
    if route.left_at.is_none() {
        route.facing = heading_toward((transform.rotation * Vec3::Y).truncate());
    }
    let wanted = transform.translation.truncate();
    let at = map.nearest_floor(wanted).or_else(|| map.nearest_floor(Vec2::ZERO)).unwrap_or(wanted);
    (transform.translation, route.left_at) = (at.extend(transform.translation.z), Some(at));
}

/// Takes up a new goal, and returns the point to plan for now.
fn begin(route: &mut Route, goal: &Goal, rand: &mut Rand) -> Option<Vec2> {
    *route = Route { goal: goal.clone(), left_at: route.left_at, facing: route.facing, ..default() };
    if let Goal::Wander(_, pause) | Goal::Rounds(_, pause) = goal {
        // People who are spawned together do not all set off, and plan, in the same tick.
        route.wait = rand.random() * pause.0 as f32;
    }
    if let Goal::Point(point) = goal { Some(*point) } else { None }
}

/// Counts down a pause, and returns the next stop when it is over.
fn keep_routine(route: &mut Route, goal: &Goal, at: Vec2, steps: f32, map: &NavMap, rand: &mut Rand) -> Option<Vec2> {
    if route.corners.is_empty() || matches!(goal, Goal::Wander(..)) {
        route.wait = (route.wait - steps).max(0.0);
    }
    match goal {
        Goal::Wander(reach, pause) if route.wait == 0.0 => {
            let mut targets = (0..STROLL_TRIES).map(|_| at + rand.in_disc(*reach));
            route.corners = Vec::from_iter(targets.find(|&to| map.floor().is_clear(at, to)));
            route.wait = pause.roll(rand);
            None
        }
        Goal::Rounds(stops, pause) if route.wait == 0.0 && route.corners.is_empty() => {
            let stop = route.next_stop % stops.len();
            (route.next_stop, route.wait) = (stop + 1, pause.roll(rand));
            Some(stops[stop])
        }
        _ => None,
    }
}
