//! What a game is made from: content, a scene, a seed, and the ids and random streams that follow from them.

use bevy::prelude::*;
use farhaul_content::{Content, Scene, Settings};
use farhaul_math::{Rand, mix_text};
use std::collections::BTreeMap;
use std::sync::Arc;

/// The most space, in units, that any window or zoom shows. Streaming covers it whatever the window.
pub const LARGEST_VIEW: Vec2 = Vec2::new(4800.0, 3600.0);
/// The furthest, in units, that the camera leads the ship.
pub const LOOK_AHEAD: f32 = 420.0;

/// The loaded content.
#[derive(Resource, Clone, Deref)]
pub struct Catalog(pub Arc<Content>);

/// The player's settings. Only pacing and views read them, so they never change a step.
#[derive(Resource, Deref, DerefMut)]
pub struct Options(pub Settings);

/// How this game began.
#[derive(Resource)]
#[non_exhaustive]
pub struct Setup {
    /// The starting situation.
    pub scene: Arc<Scene>,
    /// Decides everything that is generated.
    pub seed: u64,
}

/// A simulated thing's name. Unlike an `Entity`, it is the same with and without a window, so sort by it
/// wherever order matters.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct SimId(u64);

impl SimId {
    /// The id as a number.
    pub fn number(self) -> u64 {
        self.0
    }
}

/// Hands out [`SimId`]s.
#[derive(Resource, Debug, Default)]
pub struct SimIds(u64);

impl SimIds {
    /// An id that nothing has had.
    pub fn next_id(&mut self) -> SimId {
        self.0 += 1;
        SimId(self.0)
    }
}

/// One ChaCha stream for each subsystem, so that none disturbs another's numbers.
#[derive(Resource, Debug)]
pub struct Streams {
    seed: u64,
    streams: BTreeMap<&'static str, Rand>,
}

impl Streams {
    pub(crate) fn new(seed: u64) -> Self {
        Self { seed, streams: BTreeMap::new() }
    }

    /// The stream of this name, which starts from the seed and is never reseeded.
    pub fn get(&mut self, name: &'static str) -> &mut Rand {
        self.streams.entry(name).or_insert_with(|| Rand::chacha(mix_text(self.seed, name)))
    }

    /// The streams that have been used.
    pub fn names(&self) -> impl Iterator<Item = &'static str> + '_ {
        self.streams.keys().copied()
    }
}
