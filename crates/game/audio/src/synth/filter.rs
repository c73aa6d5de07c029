//! A two-pole state-variable filter, in the trapezoidal form, which stays stable while its cutoff moves.

use super::block::{BLOCK, RATE};
use farhaul_content::Passband;
use std::f32::consts::PI;

/// The least and most of a cutoff, as shares of the rate. The tangent has a pole at a half.
const CUTOFFS: (f32, f32) = (0.0002, 0.4);

#[derive(Default)]
pub(super) struct Filter {
    band: f32,
    low: f32,
}

impl Filter {
    /// Filters a block in place. The cutoff is in Hz.
    pub fn apply(&mut self, samples: &mut [f32; BLOCK], pass: Passband, cutoff: f32, resonance: f32) {
        let warped = (PI * (cutoff / RATE as f32).clamp(CUTOFFS.0, CUTOFFS.1)).tan();
        let damping = 1.0 / resonance;
        let scale = 1.0 / (1.0 + warped * (warped + damping));
        for sample in samples {
            let band = (self.band + warped * (*sample - self.low)) * scale;
            let low = self.low + warped * band;
            (self.band, self.low) = (2.0 * band - self.band, 2.0 * low - self.low);
            *sample = match pass {
                Passband::Low => low,
                Passband::Band => band * damping,
                Passband::High => *sample - band * damping - low,
            };
        }
    }
}
