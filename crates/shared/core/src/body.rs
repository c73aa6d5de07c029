//! Things that move through space.

use crate::digest::DigestApp;
use crate::schedule::SimSet;
use crate::state::StateApp;
use bevy::prelude::*;
use farhaul_math::{Chunk, Position, turn_between};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Origin>()
        .sim_message::<Impact>()
        .digest_component::<Body>()
        .digest_component::<Contour>()
        .add_systems(FixedUpdate, keep_poses.in_set(SimSet::Begin));
}

/// Units a step; far beyond any ship.
const FASTEST: f32 = 1e4;

/// Where something is and how it moves. Write to it freely: physics picks up the change.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Body {
    /// Its centre.
    pub position: Position,
    /// Turns, clockwise from up.
    pub heading: f32,
    /// Units a step.
    pub velocity: Vec2,
    /// Turns a step.
    pub spin: f32,
}

impl Body {
    /// Whether a body that was read from a file could be simulated.
    pub fn check(&self) -> Result<(), String> {
        check_position(self.position)?;
        if self.velocity.length() <= FASTEST { Ok(()) } else { Err("no ship flies that fast".into()) }
    }
}

pub(crate) fn check_position(Position { chunk, offset }: Position) -> Result<(), String> {
    /// Chunks; a little beyond the furthest that a scene may name.
    const FURTHEST: u64 = 1 << 52;
    let in_chunk = offset.min_element() >= 0.0 && offset.max_element() < farhaul_math::CHUNK_SIZE;
    let in_space = chunk.x.unsigned_abs().max(chunk.y.unsigned_abs()) <= FURTHEST;
    if in_chunk && in_space { Ok(()) } else { Err(format!("{offset} in {chunk:?} is not a position")) }
}

/// Where a body was one step ago, for drawing between steps.
#[derive(Component, Clone, Copy, Debug)]
pub struct PreviousPose {
    position: Position,
    heading: f32,
}

impl PreviousPose {
    /// For a body that has just been put somewhere, and should not be seen travelling there.
    pub fn of(body: &Body) -> Self {
        Self { position: body.position, heading: body.heading }
    }

    /// The position and heading at `blend` of the way from here to `body`.
    pub fn toward(&self, body: &Body, blend: f32) -> (Position, f32) {
        let heading = self.heading + turn_between(self.heading, body.heading) * blend;
        (self.position + (body.position - self.position) * blend, heading)
    }
}

/// The polygon with which a body collides, with its front toward +y. Physics picks up a change.
#[derive(Component, Clone, Debug)]
pub struct Contour {
    corners: Arc<[Vec2]>,
    radius: f32,
}

impl Contour {
    /// The outline through these corners.
    pub fn new(corners: impl Into<Arc<[Vec2]>>) -> Self {
        let corners = corners.into();
        Self { radius: corners.iter().map(|corner| corner.length()).fold(0.0, f32::max), corners }
    }

    /// The corners, in order.
    pub fn corners(&self) -> &[Vec2] {
        &self.corners
    }

    /// Units to the furthest corner.
    pub fn radius(&self) -> f32 {
        self.radius
    }
}

/// The chunk that physics measures from. Streaming keeps it near the player, where `f32` is precise.
/// Nothing else depends on it: bodies and views use whole positions.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq)]
pub struct Origin(pub Chunk);

/// A ship has hit something.
#[derive(Message, Clone, Copy, Debug)]
pub struct Impact {
    /// The ship.
    pub ship: Entity,
    /// About where.
    pub at: Position,
    /// How much its velocity changed, in units a step.
    pub jolt: Vec2,
}

fn keep_poses(mut bodies: Query<(&Body, &mut PreviousPose)>) {
    for (body, mut previous) in &mut bodies {
        *previous = PreviousPose::of(body);
    }
}
