//! The one driver behind `--drive-to`, the assist, the rivals and the times of a race.

mod chauffeur;
mod manner;

pub(crate) use chauffeur::{Errand, obey, take_the_wheel};
pub(crate) use manner::Manner;

use crate::landed::Landed;
use bevy::prelude::*;
use farhaul_globe::{Conditions, VehicleControls};
use farhaul_terrain::layout::Way;
use farhaul_terrain::shaping::CrossingKind;
use farhaul_terrain::{arc_between, tangent_toward};
use serde::{Deserialize, Serialize};

/// Metres ahead that it steers for at rest, and for each m/s more.
const SIGHT: (f32, f32) = (2.6, 0.3);
/// Full locks for each radian that it is off its aim.
const STEERING: f32 = 2.4;
/// The radians off its aim at which it stops, and turns on the spot.
const PIVOTING: f32 = 1.1;
/// The m/s below which it never slows for a bend, and at which it takes a risky crossing other than a ramp.
const CRAWL: f32 = 1.2;
const RISKY_PACE: f32 = 3.6;
/// Metres off its way at which it plans again.
const LOST: f32 = 9.0;
/// It is stuck if it has come fewer than so many metres in so many steps, and then winches for so many.
const PROGRESS: (f32, u32) = (1.2, 200);
const WINCHING: u32 = 150;
/// Times that a way's corners are rounded.
const SMOOTHING: usize = 2;
/// Seconds of its acceleration that it asks for at once.
const LEAD: f32 = 0.25;

/// Where a vehicle is, and how it is moving.
#[derive(Clone, Copy)]
pub(crate) struct Bearing {
    pub position: Vec3,
    pub forward: Vec3,
    pub velocity: Vec3,
    pub is_grounded: bool,
}

/// What the driver does in one step.
pub(crate) struct Decision {
    pub controls: VehicleControls,
    /// Where it wants to be winched to, if it is stuck.
    pub winch: Option<Vec3>,
}

/// Follows a way over the ground. It is saved whole, so that a loaded game drives on as it would have.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Driver {
    goal: Vec3,
    is_short: bool,
    /// What is left of the way, with the next point last.
    way: Vec<Vec3>,
    /// The m/s that it is asking for.
    asked: f32,
    /// Where it was when it last made progress, and the steps since.
    mark: Vec3,
    idle: u32,
    winching: u32,
}

/// Rounds off the corners that the ground's facets put in a way.
fn smoothed(mut way: Vec<Vec3>) -> Vec<Vec3> {
    for _ in 0..SMOOTHING {
        let before = way.clone();
        for (point, [a, b, c]) in way.iter_mut().skip(1).zip(before.array_windows()) {
            *point = (*a + *b * 2.0 + *c) / 4.0;
        }
    }
    way
}

impl Driver {
    pub fn by(way: Way) -> Self {
        Self { is_short: way == Way::Short, ..default() }
    }

    pub fn has_a_way(&self) -> bool {
        !self.way.is_empty()
    }

    pub fn is_bound_for(&self, goal: Vec3) -> bool {
        self.goal == goal
    }

    /// It plans again in the next step.
    pub fn forget_the_way(&mut self) {
        self.way.clear();
    }

    /// Drives toward a goal, to stop `stop_short` metres from it, or else to pass through it.
    pub fn drive(
        &mut self,
        goal: Vec3,
        stop_short: Option<f32>,
        now: Bearing,
        manner: &Manner,
        landed: &Landed,
        conditions: &Conditions,
    ) -> Decision {
        let (at, speed) = (now.position, now.velocity.dot(now.forward));
        let gap = |point: Vec3| arc_between(point, at) * at.length();
        if goal != self.goal || self.way.last().is_none_or(|&next| gap(next) > LOST && now.is_grounded) {
            let way = if self.is_short { Way::Short } else { Way::Safe };
            (self.goal, self.way) = (goal, smoothed(landed.surface.way_by(way, at, goal)));
            self.way.reverse();
        }
        let sight = SIGHT.0 + SIGHT.1 * speed.abs();
        while let [.., after, next] = self.way[..]
            && (gap(next) < sight || !now.is_grounded && gap(after) < gap(next))
        {
            self.way.pop();
        }
        let aim = self.way.last().copied().unwrap_or(goal);
        let (wanted, up) = (tangent_toward(at, aim), at.normalize());
        let error = ops::atan2(wanted.cross(now.forward).dot(up), wanted.dot(now.forward));

        let manner = manner.on(conditions.grip);
        let mut limit = self.limit(at, stop_short, &manner, landed) * (1.0 - error.abs() / PIVOTING).max(0.0);
        let is_leaping = landed.surface.crossings().iter().any(|crossing| {
            let is_lined_up = error.abs() < 0.25 && now.forward.dot(crossing.ahead) > 0.7;
            crossing.kind == CrossingKind::Ramp
                && is_lined_up
                && crossing.is_beside(at, 0.0)
                && crossing.locate(at).y < 0.0
        });
        if let Some(short) = stop_short.filter(|&short| gap(goal) < short) {
            limit = limit.min((gap(goal) - short).max(0.0));
        }
        let lead = manner.acceleration * LEAD;
        self.asked = farhaul_math::approach(self.asked, limit, manner.acceleration * crate::rover::STEP)
            .min(speed.max(0.0) + lead);
        self.asked = self.asked.min(limit + lead);

        let mut controls = VehicleControls::default();
        let top = landed.vehicle.top_speed_on(&landed.globe) * conditions.speed;
        let most_lock =
            (manner.cornering / (speed.abs() * landed.vehicle.steering * farhaul_math::TAU).max(0.1)).min(1.0);
        controls.steer = (error * STEERING).clamp(-most_lock, most_lock);
        controls.throttle = if is_leaping { 1.0 } else { (self.asked / top).min(1.0) };
        // The engine would hold it back harder than the load likes, so it coasts down to its pace.
        if !is_leaping && speed > self.asked + lead {
            (controls.throttle, controls.brake) = (0.0, speed > limit + manner.acceleration);
        }
        Decision { controls, winch: self.unstick(at, limit == 0.0 && error.abs() < PIVOTING).then_some(aim) }
    }

    /// The m/s from which it can still slow in time for everything ahead.
    fn limit(&self, at: Vec3, stop_short: Option<f32>, manner: &Manner, landed: &Landed) -> f32 {
        /// Points of the way over which a bend is measured.
        const SPAN: usize = 2;
        let surface = &landed.surface;
        let ahead: Vec<Vec3> = [at].into_iter().chain(self.way.iter().rev().copied().take(24)).collect();
        let (mut metres, mut limit) = (0.0, manner.pace);
        for (index, &point) in ahead.iter().enumerate() {
            metres += point.distance(ahead[index.saturating_sub(1)]);
            let mut here =
                if surface.is_shaped() && !surface.is_easy_going(point) { manner.wild_pace } else { manner.pace };
            if let Some(crossing) = surface
                .crossings()
                .iter()
                .find(|it| it.is_beside(point, 0.0) && it.locate(point).y.abs() < it.half_span + 3.0)
            {
                here = if crossing.kind.is_safe() || crossing.kind == CrossingKind::Ramp {
                    manner.pace
                } else {
                    RISKY_PACE
                };
            }
            if let (Some(&before), Some(&after)) = (ahead.get(index.wrapping_sub(SPAN)), ahead.get(index + SPAN)) {
                let bend = arc_between(-tangent_toward(point, before), tangent_toward(point, after));
                here = here.min((manner.cornering * before.distance(after) / 2.0 / bend.max(0.01)).sqrt().max(CRAWL));
            }
            if let Some(short) = stop_short.filter(|_| index == self.way.len()) {
                (here, metres) = (CRAWL, (metres - short).max(0.0));
            }
            limit = limit.min((here * here + 2.0 * manner.acceleration * metres).sqrt());
        }
        limit
    }

    /// Whether to use the winch in this step.
    fn unstick(&mut self, at: Vec3, means_to_stand: bool) -> bool {
        self.idle += 1;
        if at.distance(self.mark) > PROGRESS.0 || means_to_stand {
            (self.mark, self.idle) = (at, 0);
        }
        if self.idle > PROGRESS.1 {
            (self.idle, self.winching) = (0, WINCHING);
        }
        self.winching = self.winching.saturating_sub(1);
        self.winching > 0
    }
}
