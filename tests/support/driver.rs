//! Drives the rover with nothing but the actions that a player has.

use super::Game;
use bevy::prelude::*;
use farhaul_content::Action::{Brake, Thrust, TurnLeft, TurnRight};
use farhaul_core::Order;
use farhaul_planet::{Landed, Rover};
use farhaul_terrain::tangent_toward;

impl Game {
    pub fn rover(&mut self) -> Rover {
        self.all::<&Rover, ()>()[0].clone()
    }

    /// Drives to within `reach` metres of a point, at up to `pace` m/s.
    #[track_caller]
    pub fn drive_to(&mut self, goal: Vec3, reach: f32, pace: f32) {
        if !self.drive_toward(goal, pace, 6 * 60 * 60, |game| game.rover().position.distance(goal) < reach) {
            let (at, planet) = (self.rover().position, &self.get::<Landed>().surface().planet);
            panic!("stuck at {at}, {} m short, on {planet:?}", at.distance(goal));
        }
    }

    /// Drives toward a point until something is so. False if it is not within some steps.
    pub fn drive_toward(
        &mut self,
        goal: Vec3,
        pace: f32,
        most_steps: u32,
        is_done: impl Fn(&mut Self) -> bool,
    ) -> bool {
        let (mut way, mut checkpoint) = (Vec::new(), Vec3::ZERO);
        for step in 0..most_steps {
            let rover = self.rover();
            let (at, speed) = (rover.position, rover.velocity.length().copysign(rover.velocity.dot(rover.forward())));
            if is_done(self) {
                return true;
            }
            if step % 150 == 0 && std::mem::replace(&mut checkpoint, at).distance(at) < 1.5 {
                self.hold(&[Brake, TurnLeft], 45);
                way.clear();
            }
            while way.len() > 1 && way.last().is_some_and(|next: &Vec3| next.distance(at) < 3.5) {
                way.pop();
            }
            if way.last().is_none_or(|next| next.distance(at) > 12.0) && (rover.grounded() || way.is_empty()) {
                way = self.get::<Landed>().surface().way(at, goal).into_iter().rev().collect();
            }
            let wanted = tangent_toward(at, way[way.len() - 1]);
            let error = rover.forward().cross(wanted).dot(at.normalize()).atan2(rover.forward().dot(wanted));
            let limit = pace * (1.0 - error.abs() / 1.2);
            let actions = [
                (TurnLeft, error > 0.08),
                (TurnRight, error < -0.08),
                // After backing off, only thrust stops it: the brake would go on reversing.
                (Thrust, speed < limit.max(-1.0)),
                (Brake, speed > limit.max(0.0) + 3.0),
            ];
            self.hold(&actions.iter().filter(|(_, on)| *on).map(|(action, _)| *action).collect::<Vec<_>>(), 1);
        }
        false
    }

    /// Gives the game's own driver an order, and waits. False if it has not been carried out in five minutes.
    pub fn be_driven(&mut self, order: Order) -> bool {
        self.order(order);
        (0..5 * 60 * 6).any(|_| {
            self.hold(&[], 10);
            self.0.world().get_resource::<Landed>().is_none_or(|landed| !landed.is_being_driven())
        })
    }

    /// Drives up to a site, or to the ship if there is no such site, and stops where it can be used.
    #[track_caller]
    pub fn drive_up_to(&mut self, site: &str) {
        let surface = self.get::<Landed>().surface();
        let site = surface.sites.iter().find(|placed| placed.id == site);
        let (goal, reach) = site.map_or((surface.pad, 5.0), |site| (site.position, site.model.radius + 4.0));
        self.drive_to(goal, reach + 6.0, 8.0);
        self.drive_to(goal, reach, 3.0);
        self.hold(&[Thrust, Brake], 40);
    }
}
