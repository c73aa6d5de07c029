//! Random numbers that follow from the seed.

use crate::setup::Setup;
use crate::state::{Section, StateApp};
use bevy::prelude::*;
use farhaul_math::{Rand, mix_text};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

pub(crate) fn plugin(app: &mut App) {
    app.saved_resource::<Streams>("random").on_reset(reseed);
}

/// One ChaCha stream for each subsystem, so that none disturbs another's numbers.
#[derive(Resource, Clone, Debug, Default, Serialize, Deserialize)]
pub struct Streams {
    seed: u64,
    streams: BTreeMap<String, Rand>,
}

impl Section for Streams {}

impl Streams {
    /// The stream of this name, which starts from the seed and is never reseeded.
    pub fn get(&mut self, name: &str) -> &mut Rand {
        self.streams.entry(name.into()).or_insert_with(|| Rand::chacha(mix_text(self.seed, name)))
    }

    /// The streams that have been used.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.streams.keys().map(String::as_str)
    }
}

fn reseed(world: &mut World) {
    world.resource_mut::<Streams>().seed = world.resource::<Setup>().seed;
}
