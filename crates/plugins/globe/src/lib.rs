#![doc = include_str!("../README.md")]

mod camera;
mod debug;
mod globe;
mod ground;
mod lashing;
mod layers;
mod loose;
mod members;
mod motion;
mod scenery;
mod shape;
mod space;
mod step;
mod vehicle;

pub use camera::FollowCamera;
pub use debug::GlobeDebugPlugin;
pub use farhaul_terrain::{Landform, Terrain};
pub use globe::Globe;
pub use lashing::Lashed;
pub use loose::LooseBody;
pub use motion::Motion;
pub use scenery::{Post, Solid};
pub use shape::Shape;
pub use vehicle::{Conditions, Vehicle, VehicleControls, VehicleState, Wheel};

use bevy::ecs::schedule::{InternedScheduleLabel, ScheduleLabel};
use bevy::prelude::*;

/// Simulates the children of every [`Globe`], each planet apart from the others.
pub struct GlobePlugin {
    schedule: InternedScheduleLabel,
}

/// The stages of a tick, in order. Write controls, and move things by hand, before them.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum GlobeSet {
    /// Afterwards each planet knows of the children that were spawned, changed or removed.
    Gather,
    /// Afterwards every `Transform`, [`Motion`] and [`VehicleState`] is a tick later.
    Move,
    /// Afterwards every [`FollowCamera`] has followed.
    Follow,
}

impl GlobePlugin {
    /// Runs in this schedule. The default is `FixedUpdate`.
    pub fn in_schedule(schedule: impl ScheduleLabel) -> Self {
        Self { schedule: schedule.intern() }
    }
}

impl Default for GlobePlugin {
    fn default() -> Self {
        Self::in_schedule(FixedUpdate)
    }
}

impl Plugin for GlobePlugin {
    fn build(&self, app: &mut App) {
        app.register_type::<(Globe, Solid, Post, LooseBody, Lashed, Motion, FollowCamera)>()
            .register_type::<(Vehicle, VehicleControls, VehicleState, Conditions)>()
            .configure_sets(self.schedule, (GlobeSet::Gather, GlobeSet::Move, GlobeSet::Follow).chain())
            .add_systems(self.schedule, (members::gather, lashing::tie).chain().in_set(GlobeSet::Gather))
            .add_systems(self.schedule, step::step.in_set(GlobeSet::Move))
            .add_systems(self.schedule, camera::follow.in_set(GlobeSet::Follow));
    }
}
