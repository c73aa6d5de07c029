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
    /// A point some way down whichever current gets it there soonest, if any does.
    fn down_a_current(&mut self, goal: Position) -> Option<Position> {
        /// Against a unit in a current: one in the dark, one in a system, and one of the rest of the trip.
        const COSTS: [f32; 3] = [3.0, 1.4, 1.6];
        let (here, frontier) = (self.body().position, self.get::<Frontier>());
        let apart = |a: Position, b: Position| (a - b).length();
        let beyond = |from: Position| COSTS[2] * apart(from, goal);
        let ways = frontier.currents().flat_map(|current| {
            let points: Vec<_> = current.points().collect();
            let (end, last) = (points[points.len() - 1], points.len() - 1);
            let nearest = (0..=last).min_by_key(|&index| apart(points[index], here) as i64).unwrap();
            let gap = apart(points[nearest], here);
            let cost =
                gap * if gap < 10_000.0 { COSTS[1] } else { COSTS[0] } + apart(points[nearest], end) + beyond(end);
            let is_useful = nearest + 3 < last && apart(end, goal) < apart(here, goal) - 2000.0;
            is_useful.then(|| (cost, points[nearest + if gap > 3000.0 && nearest == 0 { 0 } else { 3 }]))
        });
        ways.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, point)| point)
    }

    /// Goes by hand through the dark to a place's system, and by autopilot from there.
    pub fn ride_to(&mut self, place: &Arc<Place>, care: Care) -> bool {
        self.leave();
        for _ in 0..5 * 60 * 60 {
            let (body, radius) = (self.body(), self.ship::<Contour>().radius());
            if place.gap(body.position) < 5000.0 || self.mode() != Mode::Space {
                break;
            }
            let aim = self.down_a_current(place.position).unwrap_or(place.position) - body.position;
            let berth = |it: &Place| it.radius * if it.subject() == Subject::Sun { 1.2 } else { 1.0 } + radius + 560.0;
            let places = self.all::<&Landmark, ()>().into_iter().filter(|it| it.is_solid() && it.id != place.id);
            let hazards: Vec<_> = places.map(|it| Hazard::landmark(it.position - body.position, berth(it))).collect();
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
