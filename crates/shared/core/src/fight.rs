//! What passes between those who fly armed ships, those who shoot them, and the story.

use crate::digest::DigestApp;
use crate::goal::JobId;
use crate::state::StateApp;
use bevy::prelude::*;
use farhaul_content::{Culture, Fighter, Id, Side};
use farhaul_math::Position;
use serde::{Deserialize, Serialize};

pub(crate) fn plugin(app: &mut App) {
    app.sim_message::<Destroyed>().sim_message::<Jettisoned>().digest_component::<Armed>();
}

/// A pirate or a patrol.
#[derive(Component, Clone, Debug, Serialize, Deserialize)]
pub struct Armed {
    /// What kind.
    pub fighter: Id<Fighter>,
    /// Whose side it is on.
    pub side: Side,
    /// Whose patrol it is.
    pub culture: Option<Id<Culture>>,
    /// Whether it is after the player now.
    pub hostile: bool,
    /// Whether the player has shot it on purpose.
    pub provoked: bool,
    /// The mission that wants it destroyed.
    pub wanted: Option<Wanted>,
}

impl Armed {
    /// Whether it is the player's to fight: it is after them, or a mission wants it destroyed.
    pub fn is_foe(&self) -> bool {
        self.hostile || self.wanted.is_some()
    }
}

/// Names one foe of one stage.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Wanted {
    /// The mission.
    pub job: JobId,
    /// The stage's index.
    pub stage: usize,
    /// The index in its foes.
    pub foe: usize,
}

/// A mission's foe has been destroyed, by anyone or anything.
#[derive(Message, Clone, Copy, Debug)]
pub struct Destroyed(pub Wanted);

/// The player has dropped cargo here.
#[derive(Message, Clone, Copy, Debug)]
pub struct Jettisoned(pub Position);

/// From a shooter to where its shot would meet a target, given the target's place and velocity relative to it.
pub fn lead(offset: Vec2, velocity: Vec2, shot_speed: f32) -> Vec2 {
    // Two rounds of guessing the flight time are close enough, and never fail as the exact answer can.
    let guess = offset + velocity * offset.length() / shot_speed;
    offset + velocity * guess.length() / shot_speed
}
