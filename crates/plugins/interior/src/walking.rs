//! Moves everyone, through the one movement primitive.

use crate::crowd::Crowd;
use crate::floor::FloorMap;
use crate::goal::{Arrived, Goal};
use crate::walker::{Route, Walker};
use bevy::prelude::*;
use farhaul_math::{TAU, heading_toward, steps_in, turn_between, wrap};

/// Units from a corner within which a walker stops giving way, and goes straight for it.
const CORNER_APPROACH: f32 = 22.0;
/// Units a step at which someone who is standing makes room, and the push that it takes.
const SHUFFLE_SPEED: f32 = 1.4;
const SHUFFLE_PUSH: f32 = 0.2;
/// The strongest push, against 1 for the way ahead, so that it turns nobody back.
const STRONGEST_PUSH: f32 = 0.85;
/// The share of a stride that counts as progress.
const PROGRESS: f32 = 0.2;

pub(crate) fn walk(
    floors: Query<(&FloorMap, &Children)>,
    mut walkers: Query<(Entity, &Walker, &mut Goal, &mut Route, &mut Transform)>,
    time: Res<Time>,
    mut crowd: Local<Crowd>,
    mut arrivals: MessageWriter<Arrived>,
) {
    let steps = steps_in(time.delta_secs());
    for (map, children) in floors.iter().filter(|_| steps > 0.0) {
        let positions = walkers.iter_many(children).map(|(.., transform)| transform.translation.truncate());
        crowd.gather(positions, map.personal_space());
        let mut walkers = walkers.iter_many_mut(children);
        for index in 0.. {
            let Some((entity, walker, mut goal, route, mut transform)) = walkers.fetch_next() else { break };
            if !walker.is_sound() {
                continue;
            }
            let (route, from) = (route.into_inner(), transform.translation.truncate());
            let push = if walker.gives_way { crowd.push_on(index) } else { Vec2::ZERO };
            let at = if walker.speed > 0.0 { advance(route, map, from, walker.speed, steps, push) } else { from };
            route.left_at = Some(at);
            if at != from {
                transform.translation = at.extend(transform.translation.z);
            }
            if route.corners.is_empty()
                && let Some(end) = route.end.take()
            {
                arrivals.write_batch((end == at).then_some(Arrived { walker: entity, at }));
                if matches!(route.goal, Goal::Point(_)) && *goal == route.goal {
                    (*goal, route.goal) = default();
                }
            }

            let wanted = if at == from { walker.look } else { Some(heading_toward(at - from)) };
            let most = walker.turn_rate * steps;
            let turn = wanted.map_or(0.0, |heading| turn_between(route.facing, heading).clamp(-most, most));
            if turn != 0.0 {
                route.facing = wrap(route.facing + turn, 0.0, 1.0);
                transform.rotation = Quat::from_rotation_z(-route.facing * TAU);
            }
        }
    }
}

/// One tick along the route, bent by `push` from the people near by.
fn advance(route: &mut Route, map: &FloorMap, from: Vec2, speed: f32, steps: f32, push: Vec2) -> Vec2 {
    let (floor, stride) = (map.floor(), speed * steps);
    if let Goal::Direction(way) = route.goal {
        let (ahead, stride) = (way.normalize_or_zero(), stride * way.length().min(1.0));
        let ahead = floor.way_round(from, from + ahead * stride).unwrap_or(ahead);
        return floor.step(from, from + ahead * 2.0 * stride, stride);
    }
    let Some(&corner) = route.corners.last() else {
        let shuffle = SHUFFLE_SPEED * map.scale() * steps;
        return if push.length() > SHUFFLE_PUSH {
            floor.step(from, from + push * 2.0 * shuffle, shuffle)
        } else {
            from
        };
    };
    let ((ahead, left), approach) = ((corner - from).normalize_and_length(), CORNER_APPROACH * map.scale());
    let target = if push == Vec2::ZERO || left < approach || route.stalled > 0.0 {
        corner
    } else {
        // Everyone passes on the right.
        let swerve = push + ahead.perp() * push.dot(ahead).min(0.0);
        from + (ahead + swerve.clamp_length_max(STRONGEST_PUSH)) * approach
    };
    let at = floor.step(from, target, stride);
    route.stalled = if left - corner.distance(at) > PROGRESS * stride { 0.0 } else { route.stalled + steps };
    if at == corner {
        route.corners.pop();
        route.stalled = 0.0;
    }
    at
}
