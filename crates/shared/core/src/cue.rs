//! What there is to hear. Nothing in the simulation reads it.

use crate::schedule::SimSet;
use bevy::prelude::*;
use farhaul_content::{Id, Occasion, Sound};
use farhaul_math::Position;

pub(crate) fn plugin(app: &mut App) {
    app.add_message::<Cue>().init_resource::<RoverSounds>().add_systems(FixedUpdate, hush.in_set(SimSet::Begin));
}

/// Something has made a sound.
#[derive(Message, Clone, Debug)]
#[non_exhaustive]
pub struct Cue {
    /// What happened.
    pub occasion: Occasion,
    /// How hard, 0 to 1.
    pub strength: f32,
    /// Where in space, unless it is right beside the player.
    pub at: Option<Position>,
    /// The sound to play instead of the occasion's own.
    pub sound: Option<Id<Sound>>,
}

impl Cue {
    /// At full strength, beside the player.
    pub fn new(occasion: Occasion) -> Self {
        Self { occasion, strength: 1.0, at: None, sound: None }
    }

    /// The same, somewhere in space.
    pub fn at(self, position: Position) -> Self {
        Self { at: Some(position), ..self }
    }

    /// The same, more softly.
    pub fn with_strength(self, strength: f32) -> Self {
        Self { strength: strength.clamp(0.0, 1.0), ..self }
    }
}

/// The rover's lasting sounds, each from 0 to 1. Each step starts with none.
#[derive(Resource, Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct RoverSounds {
    /// How hard the motor works.
    pub motor: f32,
    /// How fast the tyres roll over the ground.
    pub tyres: f32,
    /// How far they slide.
    pub skid: f32,
}

fn hush(mut sounds: ResMut<RoverSounds>) {
    *sounds = RoverSounds::default();
}
