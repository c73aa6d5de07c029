//! Stable ids for simulated things.

use bevy::prelude::*;

/// A simulated thing's name. Unlike an `Entity`, it is the same with and without a window, so sort by it
/// wherever order matters. Whatever has one is despawned when another game begins.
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
