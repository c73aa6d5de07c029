//! Moves everyone, through the one movement primitive.

use crate::Interior;
use crate::crowd::Crowd;
use bevy::prelude::*;
use farhaul_content::Occasion;
use farhaul_core::{Avatar, Cue, SimId};
use farhaul_math::{heading_toward, turn_between, wrap};

/// Units from one footstep to the next.
const PACE: f32 = 46.0;
/// Turns a step.
const TURN_RATE: f32 = 0.045;
/// Units from a corner within which a walker stops giving way, and goes straight for it.
const CORNER_APPROACH: f32 = 22.0;
/// Steps without progress after which a walker plans again.
const PATIENCE: u8 = 10;
/// Units a step at which someone who is standing makes room.
const SHUFFLE_SPEED: f32 = 1.4;

/// Someone on foot. The player's also has an `Avatar`.
#[derive(Component, Clone, Debug)]
pub struct Walker {
    /// In the interior's own coordinates.
    pub position: Vec2,
    pub(crate) previous: Vec2,
    /// Turns, clockwise from up.
    pub(crate) facing: f32,
    /// Units walked since last standing still, for the animation.
    pub(crate) stride: f32,
    /// The corners still to pass, last first.
    route: Vec<Vec2>,
    speed: f32,
    stalled: u8,
}

impl Walker {
    pub(crate) fn new(position: Vec2, facing: f32) -> Self {
        Self { position, previous: position, facing, stride: 0.0, route: Vec::new(), speed: 0.0, stalled: 0 }
    }

    /// The corners still to pass, in order.
    pub fn route(&self) -> impl DoubleEndedIterator<Item = Vec2> + '_ {
        self.route.iter().rev().copied()
    }

    pub(crate) fn follow(&mut self, mut route: Vec<Vec2>, speed: f32) {
        route.reverse();
        (self.route, self.speed, self.stalled) = (route, speed, 0);
    }

    pub(crate) fn stop(&mut self) {
        self.route.clear();
    }

    pub(crate) fn set_speed(&mut self, speed: f32) {
        self.speed = speed;
    }

    pub(crate) fn is_idle(&self) -> bool {
        self.route.is_empty()
    }

    pub(crate) fn turn_toward(&mut self, heading: f32) {
        self.facing = wrap(self.facing + turn_between(self.facing, heading).clamp(-TURN_RATE, TURN_RATE), 0.0, 1.0);
    }

    /// One step along the route, bent by `push` from the people near by.
    fn advance(&mut self, interior: &mut Interior, push: Vec2) {
        let (floor, from) = (interior.map().floor(), self.position);
        let Some(&corner) = self.route.last() else {
            if push.length() > 0.2 {
                self.position = floor.step(from, from + push * SHUFFLE_SPEED * 2.0, SHUFFLE_SPEED);
            }
            return;
        };
        let (ahead, left) = (corner - from).normalize_and_length();
        let target = if push == Vec2::ZERO || left < CORNER_APPROACH || self.stalled > 0 {
            corner
        } else {
            // Everyone passes on the right, and the push is too weak to turn anyone back.
            from + (ahead + (push + ahead.perp() * push.dot(ahead).min(0.0)).clamp_length_max(0.85)) * CORNER_APPROACH
        };
        self.position = floor.step(from, target, self.speed);
        let progress = left - corner.distance(self.position);
        self.stalled = if progress > 0.2 * self.speed { 0 } else { self.stalled + 1 };
        if self.position == corner {
            self.route.pop();
            self.stalled = 0;
        } else if self.stalled > PATIENCE {
            // Giving way has put a wall between the walker and its corner.
            interior.send(self, self.route[0], self.speed);
        }
    }
}

pub(crate) fn walk(
    mut walkers: Query<(&SimId, &mut Walker, Has<Avatar>)>,
    mut interior: ResMut<Interior>,
    mut crowd: Local<Crowd>,
    mut cues: MessageWriter<Cue>,
) {
    let mut walkers: Vec<_> = walkers.iter_mut().collect();
    walkers.sort_by_key(|(id, ..)| **id);
    crowd.gather(walkers.iter().map(|(_, walker, _)| walker.position));
    for (index, (_, walker, is_player)) in walkers.iter_mut().enumerate() {
        // Nobody is solid and the player is never pushed, so no door can be blocked.
        let push = if *is_player { Vec2::ZERO } else { crowd.push_on(index) };
        walker.previous = walker.position;
        walker.advance(&mut interior, push);
        let moved = walker.position - walker.previous;
        if *is_player && (walker.stride + moved.length()) % PACE < walker.stride % PACE {
            cues.write(Cue::new(Occasion::Footstep).with_strength(0.4 + moved.length() / 8.0));
        }
        walker.stride = if moved == Vec2::ZERO { 0.0 } else { walker.stride + moved.length() };
        if moved != Vec2::ZERO {
            walker.turn_toward(heading_toward(moved));
        }
    }
}
