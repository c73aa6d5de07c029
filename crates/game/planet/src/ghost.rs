//! A run of a race, which can be played back as a ghost.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

/// Steps between the poses that a ghost keeps.
const SAMPLE_STEPS: u32 = 6;
/// A ghost needs no more than centimetres, which keeps saves small.
const PARTS_OF_A_METRE: f32 = 100.0;

/// A run, finished or under way.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Run {
    pub steps: u32,
    pub poses: Vec<[Vec3; 3]>,
}

impl Run {
    /// Adds a step, in which the rover had this pose.
    pub fn record(&mut self, pose: [Vec3; 3]) {
        if self.steps.is_multiple_of(SAMPLE_STEPS) {
            self.poses.push(pose.map(|part| (part * PARTS_OF_A_METRE).round() / PARTS_OF_A_METRE));
        }
        self.steps = self.steps.saturating_add(1);
    }

    /// The position, forward and up after this many steps, until the run's end.
    pub fn pose_at(&self, steps: f32) -> Option<[Vec3; 3]> {
        let sample = steps / SAMPLE_STEPS as f32;
        let (before, after) = (self.poses.get(sample as usize)?, self.poses.get(sample as usize + 1)?);
        Some([0, 1, 2].map(|part| before[part].lerp(after[part], sample.fract())))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_ghost_glides_between_its_samples_and_ends_with_its_run() {
        let run = Run { steps: 13, poses: [0.0, 6.0, 18.0].map(|x| [Vec3::X * x, Vec3::Y, Vec3::Z]).into() };
        assert_eq!(
            [3.0, 9.0, 12.5].map(|steps| run.pose_at(steps).map(|pose| pose[0].x)),
            [Some(3.0), Some(12.0), None]
        );
    }
}
