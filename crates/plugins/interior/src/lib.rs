#![doc = include_str!("../README.md")]

mod crowd;
mod debug;
mod floor;
mod goal;
mod planning;
mod walker;
mod walking;

pub use debug::InteriorDebugPlugin;
pub use farhaul_nav::{NavMap, Search};
pub use floor::{FloorMap, FloorPlan, Obstacle, Shape};
pub use goal::{Arrived, Goal, NoWay, Pause};
pub use walker::{Route, Walker};

use bevy::ecs::schedule::{InternedScheduleLabel, ScheduleLabel};
use bevy::prelude::*;

/// Walks every [`Walker`] over the [`FloorPlan`] that is its parent.
pub struct InteriorPlugin {
    schedule: InternedScheduleLabel,
}

/// The stages of a tick, in order. Set goals and move obstacles before them.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum InteriorSet {
    /// Afterwards every floor has a [`FloorMap`] that matches its plan and its obstacles.
    Map,
    /// Afterwards every walker is on the floor and has a [`Route`] to its goal, and [`NoWay`] is written.
    Plan,
    /// Afterwards every walker's `Transform` has moved, and [`Arrived`] is written.
    Walk,
}

impl InteriorPlugin {
    /// Runs in this schedule. The default is `FixedUpdate`.
    pub fn in_schedule(schedule: impl ScheduleLabel) -> Self {
        Self { schedule: schedule.intern() }
    }
}

impl Default for InteriorPlugin {
    fn default() -> Self {
        Self::in_schedule(FixedUpdate)
    }
}

impl Plugin for InteriorPlugin {
    fn build(&self, app: &mut App) {
        app.add_message::<Arrived>()
            .add_message::<NoWay>()
            .register_type::<(FloorPlan, Obstacle, Walker, Goal, Route)>()
            .configure_sets(self.schedule, (InteriorSet::Map, InteriorSet::Plan, InteriorSet::Walk).chain())
            .add_systems(self.schedule, (floor::check, floor::map).chain().in_set(InteriorSet::Map))
            .add_systems(self.schedule, (walker::check, planning::plan).chain().in_set(InteriorSet::Plan))
            .add_systems(self.schedule, walking::walk.in_set(InteriorSet::Walk));
    }
}
