#![doc = include_str!("../README.md")]

mod autopilot;
mod debug;
mod law;
mod lookout;
mod ship;
mod steering;
mod thicket;

pub use autopilot::{Autopilot, Berth, Craft};
pub use debug::FlightDebugPlugin;
pub use law::{Flight, FlightControls, FlightState};
pub use lookout::{Bearings, Hazard};
pub use steering::{Arrived, Destination, KeepClear, Target};

use bevy::ecs::schedule::{InternedScheduleLabel, ScheduleLabel};
use bevy::prelude::*;
use bevy_rapier2d::plugin::PhysicsSet;

/// Flies every entity that has a [`Flight`]. Rapier's own plugin moves them.
pub struct FlightPlugin {
    schedule: InternedScheduleLabel,
}

/// The stages of a tick, in order. Both come before rapier's, when it shares their schedule.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum FlightSet {
    /// Afterwards every ship with a [`Destination`] has its [`FlightControls`]. Write your own before this.
    Steer,
    /// Afterwards every ship has turned, and has the `Velocity` with which rapier will move it.
    Fly,
}

impl FlightPlugin {
    /// Runs in this schedule. The default is `FixedUpdate`.
    pub fn in_schedule(schedule: impl ScheduleLabel) -> Self {
        Self { schedule: schedule.intern() }
    }
}

impl Default for FlightPlugin {
    fn default() -> Self {
        Self::in_schedule(FixedUpdate)
    }
}

impl Plugin for FlightPlugin {
    fn build(&self, app: &mut App) {
        app.add_message::<Arrived>()
            .register_type::<(Flight, FlightControls, FlightState, Destination, KeepClear, Autopilot)>()
            .configure_sets(self.schedule, (FlightSet::Steer, FlightSet::Fly).chain().before(PhysicsSet::SyncBackend))
            .add_systems(self.schedule, (steering::check, steering::steer).chain().in_set(FlightSet::Steer))
            .add_systems(self.schedule, (ship::check, ship::fly).chain().in_set(FlightSet::Fly));
    }
}
