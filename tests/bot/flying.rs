//! Travelling, mining and fighting.

use super::Bot;
use bevy::prelude::*;
use farhaul_content::{Action, Commodity, Id, Weapon};
use farhaul_core::{
    Body, Catalog, Contour, Controls, Course, Hold, Hull, Landmark, Mode, Objective, Order, Place, Player, Rock,
    STEPS_PER_SECOND, Whereabouts, lead,
};
use farhaul_math::{Position, heading_toward, turn_between};
use std::sync::Arc;

const MOST_HANDOVERS: usize = 60;

impl Bot {
    pub fn body(&mut self) -> Body {
        *self.all::<&Body, With<Player>>()[0]
    }

    pub fn is_at(&self, place: &Place) -> bool {
        self.get::<Whereabouts>().place().is_some_and(|here| here.id == place.id)
    }

    /// Gets back into space.
    pub fn leave(&mut self) {
        // A click on the entrance may find somebody standing there, and at the ship the first press may load.
        for _ in 0..4 {
            self.finish_business();
            match self.mode() {
                Mode::Station => self.walk_to_ship(),
                Mode::Planet => self.return_to_ship(),
                Mode::Space => return,
            }
            self.think(1.0);
            self.tap(Action::Interact);
            self.think(1.0);
        }
    }

    /// Goes by autopilot to a place on the map, and docks or lands if it can.
    pub fn travel(&mut self, place: &Arc<Place>) -> bool {
        if self.is_at(place) {
            return true;
        }
        self.trace(format_args!("    to {}", place.name));
        self.load_for(place);
        self.leave();
        if self.mode() != Mode::Space {
            return false;
        }
        self.think(2.0);
        self.order(Order::SetCourse(place.id.clone()));
        self.travel_on(place)
    }

    /// The same, once the course is set.
    pub fn travel_on(&mut self, place: &Arc<Place>) -> bool {
        // It reads whatever the autopilot hands over for, and flies on.
        let has_ended = (0..MOST_HANDOVERS).any(|_| {
            if !self.get::<Course>().autopilot {
                self.tap(Action::Autopilot);
            }
            let has_ended = self.wait(600, |game| !game.get::<Course>().autopilot);
            let gap = place.gap(self.body().position);
            let is_for_a_fight = self.get::<Objective>().has_foes_at(place) && gap < 8000.0;
            self.think(if is_for_a_fight { 0.0 } else { 2.0 });
            !has_ended || self.mode() != Mode::Space || is_for_a_fight || place.is_reached_from(self.body().position)
        }) && !self.get::<Course>().autopilot;
        let has_arrived = self.is_at(place) || has_ended && self.mode() == Mode::Space;
        if !has_arrived && self.mode() != Mode::Space {
            println!("wrecked at {:.0} minutes, on the way to {}", self.minutes(), place.name);
            self.wrecks += 1;
        }
        if has_arrived && self.is_ambitious && self.mode() == Mode::Station {
            self.do_the_rounds();
        }
        has_arrived
    }

    pub(super) fn gun(&mut self) -> Arc<Weapon> {
        let (catalog, hull) = (self.get::<Catalog>().clone(), self.all::<&Hull, With<Player>>()[0]);
        hull.gun(&catalog).unwrap().clone()
    }

    /// Flies by hand at no more than some m/s, for as long as there is somewhere to go and two minutes at most.
    pub fn fly_by_hand(&mut self, top_speed: f32, mut target: impl FnMut(&mut Self) -> Option<Position>) {
        for _ in 0..2 * 60 * 60 {
            let Some(target) = target(self) else { return };
            let body = self.body();
            let (aim, speed) = (target - body.position, body.velocity.length() * STEPS_PER_SECOND);
            let aim = self.obstacle(aim).filter(|&to| to.distance(aim) > 1.0).map_or(aim, Vec2::perp);
            let error = turn_between(body.heading, heading_toward(aim));
            let is_too_fast = speed > 0.85 * top_speed;
            self.steer(
                error,
                &[
                    (Action::Thrust, !is_too_fast && error.abs() < 0.08),
                    (Action::Brake, is_too_fast || error.abs() > 0.15),
                    (Action::Cruise, !is_too_fast && error.abs() < 0.08 && top_speed > 500.0),
                ],
                1,
            );
        }
    }

    pub(super) fn steer(&mut self, error: f32, actions: &[(Action, bool)], steps: u64) {
        self.world().resource_mut::<Controls>().lean((error * 30.0).clamp(-1.0, 1.0), Vec2::ZERO);
        self.hold(&actions.iter().filter(|(_, on)| *on).map(|(action, _)| *action).collect::<Vec<_>>(), steps);
        self.world().resource_mut::<Controls>().lean(0.0, Vec2::ZERO);
    }

    /// From the ship to a place that is near, and in the way.
    pub(super) fn obstacle(&mut self, aim: Vec2) -> Option<Vec2> {
        let body = self.body();
        let solids = self
            .all::<&Landmark, ()>()
            .into_iter()
            .filter(|place| place.is_solid() && place.gap(body.position) < 420.0);
        solids
            .map(|place| place.position - body.position)
            .find(|to| to.angle_to(aim).abs() < 1.0 && to.length() < aim.length())
    }

    /// A few steps of closing to within `keep` units of something, and shooting at it.
    fn attack(&mut self, target: Body, keep: f32, radius: f32) {
        let (body, gun) = (self.body(), self.gun());
        let mut aim = lead(target.position - body.position, target.velocity - body.velocity, gun.speed);
        let in_the_way = self.obstacle(aim);
        if let Some(obstacle) = in_the_way {
            aim = obstacle.perp().normalize() * 5000.0;
        }
        let error = turn_between(body.heading, heading_toward(aim));
        let miss = (error * std::f32::consts::TAU).abs() * aim.length();
        let is_far = aim.length() > keep + 25.0 * body.velocity.dot(aim.normalize_or_zero());
        let actions = [
            (Action::Thrust, is_far && error.abs() < 0.08),
            (Action::Brake, !is_far || in_the_way.is_some() && error.abs() > 0.1),
            (Action::Fire, aim.length() < gun.speed * gun.life as f32 && miss < 2.0 * radius),
        ];
        self.steer(error, &actions, 2);
    }

    /// Flies up to a pilot, and hails them.
    pub fn hail(&mut self, pilot: &str) {
        self.leave();
        let can_hail = |bot: &Self| bot.offer().is_some_and(|(text, _)| text.starts_with("Hail"));
        self.fly_by_hand(400.0, |bot| bot.pilot(pilot).filter(|_| !can_hail(bot)).map(|ship| ship.position));
        self.tap(Action::Interact);
    }

    pub fn shoot_at(&mut self, ship: Body) {
        self.attack(ship, 450.0, 50.0);
    }

    /// Shoots rocks that have this ore, or any ore, until told to stop or there are none in sight.
    pub fn mine(&mut self, ore: Option<&Id<Commodity>>, is_done: impl Fn(&mut Self) -> bool) {
        for _ in 0..4 * 60 * 30 {
            if is_done(self) || self.mode() != Mode::Space {
                return;
            }
            let here = self.body().position;
            if self.nearest_foe().is_some_and(|foe| (foe.body.position - here).length() < 1500.0) {
                self.fight();
            }
            if self.get::<Hold>().room() == 0 {
                self.tap(Action::Jettison);
            }
            let rocks = self.all::<(&Rock, &Body, &Contour), ()>().into_iter();
            let rich = rocks.filter(|(rock, ..)| rock.ore.is_some() && (ore.is_none() || rock.ore.as_ref() == ore));
            let nearest = rich.min_by_key(|(_, body, _)| (body.position - here).length() as i64);
            let Some((rock, radius)) = nearest.map(|(_, body, contour)| (*body, contour.radius())) else { return };
            let is_in_scoop = (rock.position - here).length() < 300.0 + radius / 2.0;
            self.attack(rock, 190.0 + radius / 2.0, if is_in_scoop { radius / 2.0 } else { 0.0 });
        }
    }
}
