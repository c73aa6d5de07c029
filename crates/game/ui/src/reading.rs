//! How time passes for what the player has to read or watch.

use bevy::prelude::*;

/// Seconds. A stall must not use up the time to read.
const LONGEST_FRAME: f32 = 0.25;

/// The seconds that this frame counts for.
pub(crate) fn frame_seconds(time: &Time<Real>) -> f32 {
    time.delta_secs().min(LONGEST_FRAME)
}
