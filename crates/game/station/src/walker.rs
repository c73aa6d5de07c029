//! The border with `farhaul_interior`, which moves everyone.

use bevy::prelude::*;
use farhaul_content::Occasion;
use farhaul_core::{Avatar, Clock, Cue};
use farhaul_interior::{Route, Walker as Gait};
use farhaul_math::TAU;

/// Units from one footstep to the next.
const PACE: f32 = 46.0;
/// A footstep's strength at a creep, and the units a step that add 1 to it.
const SOFTEST_STEP: f32 = 0.4;
const STAMPING_SPEED: f32 = 8.0;

/// Someone on foot. The player's also has an `Avatar`.
#[derive(Component, Clone, Debug)]
pub struct Walker {
    /// In the interior's own coordinates. Write it to put them somewhere else.
    pub position: Vec2,
    pub(crate) previous: Vec2,
    /// Turns, clockwise from up.
    pub(crate) facing: f32,
    /// Units walked since last standing still, for the animation.
    pub(crate) stride: f32,
    route: Vec<Vec2>,
}

impl Walker {
    /// Someone standing here, to be a child of the floor. `facing` is in turns.
    pub(crate) fn at(position: Vec2, facing: f32) -> impl Bundle {
        let transform = Transform::from_translation(position.extend(0.0));
        let walker = Self { position, previous: position, facing, stride: 0.0, route: Vec::new() };
        (walker, transform.with_rotation(Quat::from_rotation_z(-facing * TAU)), Gait::default())
    }

    /// Where they are drawn, between their last two steps.
    pub(crate) fn drawn(&self, clock: &Clock) -> Vec2 {
        self.previous.lerp(self.position, clock.blend())
    }

    /// The corners still to pass, in order.
    pub fn route(&self) -> impl DoubleEndedIterator<Item = Vec2> + '_ {
        self.route.iter().copied()
    }
}

pub(crate) fn hand_over(mut walkers: Query<(&Walker, &mut Transform)>) {
    for (walker, mut transform) in &mut walkers {
        if walker.position != transform.translation.truncate() {
            transform.translation = walker.position.extend(0.0);
        }
    }
}

pub(crate) fn take_back(
    mut walkers: Query<(&mut Walker, &Transform, &Route, Has<Avatar>)>,
    mut cues: MessageWriter<Cue>,
) {
    for (mut walker, transform, route, is_player) in &mut walkers {
        walker.previous = std::mem::replace(&mut walker.position, transform.translation.truncate());
        walker.facing = route.facing();
        walker.route.clear();
        walker.route.extend(route.corners());
        let moved = walker.position.distance(walker.previous);
        if is_player && (walker.stride + moved) % PACE < walker.stride % PACE {
            cues.write(Cue::new(Occasion::Footstep).with_strength(SOFTEST_STEP + moved / STAMPING_SPEED));
        }
        walker.stride = if moved == 0.0 { 0.0 } else { walker.stride + moved };
    }
}
