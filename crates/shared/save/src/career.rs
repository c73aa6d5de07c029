//! Which play-through this is.

use crate::wall_clock::since_1970;
use bevy::prelude::*;
use serde::{Deserialize, Serialize};
use std::sync::atomic::{AtomicU64, Ordering};

/// Tells one play-through from another. It exists while a game is being played, and not behind the title screen.
#[derive(Resource, Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Career(pub(crate) u64);

impl Career {
    /// Shared by games that are only trying a scene, so that they leave one autosave between them. One that goes
    /// on for long, or that the player saves, becomes a career of its own.
    pub const TRIAL: Self = Self(0);

    /// One that has no saves yet.
    pub fn begin() -> Self {
        static LATEST: AtomicU64 = AtomicU64::new(0);
        LATEST.fetch_max(since_1970().as_millis() as u64, Ordering::Relaxed);
        Self(LATEST.fetch_add(1, Ordering::Relaxed) + 1)
    }
}
