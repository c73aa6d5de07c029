//! Walkers, and the routes that they follow.

use crate::floor::FloorPlan;
use crate::goal::Goal;
use bevy::prelude::*;
use farhaul_nav::{NavMap, Search};

/// Someone on foot, as a child of a [`FloorPlan`]. They are a point to the floor, and never solid to each other.
///
/// Their `Transform` follows, and may be written to put them somewhere else.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq)]
#[reflect(Component, Default)]
#[require(Transform, Goal, Route)]
#[non_exhaustive]
pub struct Walker {
    /// Units in a step of 1/60 s, at whatever rate the app ticks. At 0 they wait, and carry on afterwards.
    pub speed: f32,
    /// Turns a step at which their +y swings to the way that they walk. At 0 their rotation is left alone.
    pub turn_rate: f32,
    /// The way to face while they stand, in turns clockwise from +y.
    pub look: Option<f32>,
    /// Whether they step aside for others. Turn it off for a player.
    pub gives_way: bool,
}

/// How a walker is getting on with its [`Goal`].
#[derive(Component, Reflect, Clone, Debug, Default)]
#[reflect(Component, Default)]
pub struct Route {
    /// The corners still to pass, last first.
    pub(crate) corners: Vec<Vec2>,
    /// Where they are meant to lead. There is none for a stroll.
    pub(crate) end: Option<Vec2>,
    /// The goal that this was planned for.
    pub(crate) goal: Goal,
    pub(crate) next_stop: usize,
    /// Steps until the next stroll or stop.
    pub(crate) wait: f32,
    /// Steps without progress.
    pub(crate) stalled: f32,
    /// Where the last tick left the walker, by which a move by hand is noticed.
    pub(crate) left_at: Option<Vec2>,
    pub(crate) facing: f32,
}

impl Default for Walker {
    fn default() -> Self {
        Self::new(2.5)
    }
}

impl Walker {
    /// Someone who covers this many units in 1/60 s.
    pub fn new(speed: f32) -> Self {
        Self { speed, turn_rate: 0.045, look: None, gives_way: true }
    }

    /// The same with some settings changed: `Walker::default().with(|walker| walker.gives_way = false)`.
    pub fn with(mut self, change: impl FnOnce(&mut Self)) -> Self {
        change(&mut self);
        self
    }

    pub(crate) fn is_sound(&self) -> bool {
        let rates = Vec2::new(self.speed, self.turn_rate);
        rates.is_finite() && rates.min_element() >= 0.0 && self.look.is_none_or(f32::is_finite)
    }
}

impl Route {
    /// The corners still to pass, in order.
    pub fn corners(&self) -> impl DoubleEndedIterator<Item = Vec2> + '_ {
        self.corners.iter().rev().copied()
    }

    /// The way that the walker faces, in turns clockwise from +y.
    pub fn facing(&self) -> f32 {
        self.facing
    }

    /// Plans to `end`, or as near as can be reached. Whether it gets there.
    pub(crate) fn plan(&mut self, map: &NavMap, search: &mut Search, from: Vec2, end: Vec2) -> bool {
        let whole = map.route(search, from, end);
        let gets_there = whole.is_some();
        self.corners = whole.or_else(|| map.route(search, from, map.nearest_reachable(from, end))).unwrap_or_default();
        self.corners.reverse();
        (self.end, self.stalled) = (Some(end), 0.0);
        gets_there
    }

    /// Whether it was planned to somewhere that it does not reach.
    pub(crate) fn falls_short(&self) -> bool {
        self.end.is_some() && self.end != self.corners.first().copied()
    }
}

pub(crate) fn check(
    walkers: Query<(NameOrEntity, Ref<Walker>, Option<&ChildOf>), Changed<Walker>>,
    floors: Query<(), With<FloorPlan>>,
) {
    for (name, walker, parent) in &walkers {
        if !walker.is_sound() {
            error!("{name} cannot walk: {:?} must have finite numbers, and no negative rate", *walker);
        } else if walker.is_added() && parent.is_none_or(|parent| !floors.contains(parent.parent())) {
            error!("{name} cannot walk: it is not the child of a `FloorPlan`");
        }
    }
}
