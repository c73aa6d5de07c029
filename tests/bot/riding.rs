//! Flying by hand on the frontier: down currents and round suns, up to a load, and into port.

use super::Bot;
use bevy::prelude::*;
use farhaul_content::{Action, Id, Load, Subject};
use farhaul_core::{Body, Contour, Freight, Frontier, Hull, Landmark, Mode, Passage, Place, Surroundings};
use farhaul_flight::{Bearings, Hazard};
use farhaul_math::{Position, heading_toward, turn_between};
use std::sync::Arc;

/// What it does about a storm.
#[derive(Clone, Copy, PartialEq)]
pub enum Care {
    /// Nothing.
    None,
    /// It comes off cruise.
    Slows,
}

impl Bot {
    /// A point some way down whichever current gets it there soonest, if any does. It never goes back to one whose end it has reached.
    fn down_a_current(&mut self, goal: Position, ridden: &mut Vec<Position>) -> Option<Position> {
        /// What a unit costs in a current, across a system, and in the dark.
        const COSTS: [f32; 3] = [0.5, 1.0, 2.2];
        const SYSTEM: f32 = 11_000.0;
        let (here, frontier) = (self.body().position, self.get::<Frontier>());
        let apart = |a: Position, b: Position| (a - b).length();
        let hop = |a, b| COSTS[1] * apart(a, b) + (COSTS[2] - COSTS[1]) * (apart(a, b) - SYSTEM).max(0.0);
        let currents: Vec<Vec<_>> = frontier.currents().map(|current| current.points().collect()).collect();
        let ends = |points: &[Position]| (points[0], points[points.len() - 1]);
        // From the end of each to the goal, by as many others as help.
        let mut onward: Vec<_> = currents.iter().map(|points| hop(ends(points).1, goal)).collect();
        for _ in 0..5 {
            let best = |points: &Vec<Position>| {
                let others = currents.iter().map(|other| ends(other)).zip(&onward);
                let costs =
                    others.map(|((start, end), rest)| hop(ends(points).1, start) + COSTS[0] * apart(start, end) + rest);
                costs.fold(hop(ends(points).1, goal), f32::min)
            };
            onward = currents.iter().map(best).collect();
        }
        let ways = currents.iter().zip(onward).filter_map(|(points, rest)| {
            let (end, last) = (ends(points).1, points.len() - 1);
            let nearest = (0..=last).min_by_key(|&index| apart(points[index], here) as i64).unwrap();
            let gap = apart(points[nearest], here);
            if nearest + 3 >= last && gap < 4000.0 && !ridden.contains(&end) {
                ridden.push(end);
            }
            let cost = hop(here, points[nearest]) + COSTS[0] * apart(points[nearest], end) + rest;
            let is_useful = nearest + 3 < last && !ridden.contains(&end) && cost < hop(here, goal);
            is_useful.then(|| (cost, points[nearest + if gap > 1000.0 { 1 } else { 3 }]))
        });
        ways.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, point)| point)
    }

    /// Goes by hand through the dark to a place's system, and by autopilot from there.
    pub fn ride_to(&mut self, place: &Arc<Place>, care: Care) -> bool {
        self.leave();
        let mut ridden = Vec::new();
        for _ in 0..5 * 60 * 60 {
            let (body, radius) = (self.body(), self.ship::<Contour>().radius());
            if place.gap(body.position) < 5000.0 || self.mode() != Mode::Space {
                break;
            }
            let aim = self.down_a_current(place.position, &mut ridden).unwrap_or(place.position) - body.position;
            let berth = |it: &Place| it.radius * if it.subject() == Subject::Sun { 1.2 } else { 1.0 } + radius + 560.0;
            let places = self.all::<&Landmark, ()>().into_iter().filter(|it| it.is_solid() && it.id != place.id);
            let mut hazards: Vec<_> =
                places.map(|it| Hazard::landmark(it.position - body.position, berth(it))).collect();
            let is_held_up = body.velocity.length() < 20.0;
            let rocks = self.all::<(&Body, &Contour), With<farhaul_core::Rock>>().into_iter();
            let rocks = rocks.map(|(rock, shape)| (rock.position - body.position, shape.radius() + radius + 50.0));
            hazards.extend(
                rocks.filter(|(to, _)| is_held_up && to.length() < 2200.0).map(|(to, room)| Hazard::landmark(to, room)),
            );
            let way = Bearings::new(body.heading, 8.0, heading_toward(aim), aim.length().max(4000.0))
                .open_heading(&hazards, 0.0);
            // It leans against its drift.
            let way = farhaul_math::nose(way);
            let error = turn_between(
                body.heading,
                heading_toward(way * body.velocity.length().max(8.0) - body.velocity.reject_from(way)),
            );
            let cruises = care == Care::None || self.ship::<Passage>().storm == 0.0;
            self.steer(
                error,
                &[(Action::Thrust, error.abs() < 0.2), (Action::Cruise, cruises && error.abs() < 0.2)],
                1,
            );
        }
        self.order(farhaul_core::Order::FlyTo(place.id.clone()));
        self.travel_on(place)
    }

    /// Flies up to a load and hooks it, unless it is in tow.
    pub fn fetch(&mut self, kind: &Id<Load>) {
        if self.get::<Surroundings>().loads.contains(&Some(kind.clone())) {
            return;
        }
        self.leave();
        self.fight();
        self.come_alongside(|bot| {
            let loads = bot.all::<(&Freight, &Body), ()>();
            loads.into_iter().find(|(freight, _)| freight.kind.as_ref() == Some(kind)).map(|(_, body)| body.position)
        });
        self.tap(Action::Tow);
    }

    /// Stops within a tow line's reach of something.
    pub fn come_alongside(&mut self, mut find: impl FnMut(&mut Self) -> Option<Position>) {
        for (top_speed, gap) in [(1500.0, 3000.0), (450.0, 600.0), (170.0, 340.0)] {
            self.fly_by_hand(top_speed, |bot| find(bot).filter(|it| (*it - bot.body().position).length() > gap));
        }
        self.hold(&[Action::Brake], 25);
    }

    /// Keeps with a point that moves, for a minute at most.
    pub fn keep_station(&mut self, mut find: impl FnMut(&mut Self) -> Option<Position>) {
        let mut before = None;
        for _ in 0..60 * 60 {
            let (Some(point), body) = (find(self), self.body()) else { return };
            let its_velocity = point - before.replace(point).unwrap_or(point);
            let change = its_velocity + ((point - body.position) / 50.0).clamp_length_max(6.0) - body.velocity;
            let error = turn_between(body.heading, heading_toward(change));
            self.steer(error, &[(Action::Thrust, error.abs() < 0.1 && change.length() > 0.4)], 1);
        }
    }

    /// Straight at a port under cruise, and on the brake at the last moment.
    pub fn dock_by_hand(&mut self, place: &Place) {
        let flight = self.ship::<Hull>().flight.clone();
        for _ in 0..60 * 60 {
            let (body, radius) = (self.body(), self.ship::<Contour>().radius());
            let (error, speed) =
                (turn_between(body.heading, heading_toward(place.position - body.position)), body.velocity.length());
            let (gap, slow) = (place.gap(body.position) - radius, flight.max_velocity / 2.0);
            let brakes = gap < 60.0 + (speed * speed - slow * slow).max(0.0) / (2.0 * flight.braking() + 0.02 * speed)
                && speed > 0.9 * slow;
            let goes = !brakes && error.abs() < 0.05;
            self.steer(
                error,
                &[(Action::Thrust, goes), (Action::Cruise, goes), (Action::Brake, brakes), (Action::Interact, true)],
                1,
            );
            if self.mode() != Mode::Space {
                return;
            }
        }
    }
}
