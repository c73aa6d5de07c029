//! Waves.

use super::block::{BLOCK, RATE};
use farhaul_content::Wave;
use farhaul_math::{Rand, mix};
use std::f32::consts::FRAC_PI_2;

/// Hz. Higher pitches are held here, well short of where they would fold back down.
const HIGHEST: f32 = 11_000.0;

pub(super) struct Oscillator {
    wave: Wave,
    /// Cycles, from 0 to 1.
    phase: f32,
    /// The two random heights that noise is passing between.
    heights: (f32, f32),
    rand: Rand,
}

impl Oscillator {
    pub fn new(wave: Wave, rand: &mut Rand) -> Self {
        // A xorshift seeded with another's output would only repeat it, one draw behind.
        let seed = mix([rand.next_u64()]) as u32;
        Self { wave, phase: 0.0, heights: (0.0, rand.between(-1.0, 1.0)), rand: Rand::xorshift(seed) }
    }

    /// The next block, at a pitch in Hz.
    pub fn fill(&mut self, samples: &mut [f32; BLOCK], pitch: f32) {
        let step = pitch.min(HIGHEST) / RATE as f32;
        match self.wave {
            Wave::Sine => self.trace(samples, step, sine),
            Wave::Triangle => self.trace(samples, step, soft_triangle),
            Wave::Saw => self.trace(samples, step, |phase| saw(phase, step)),
            Wave::Square => self.trace(samples, step, |phase| saw(phase, step) - saw(wrapped(phase + 0.5), step)),
            // A cycle has a crest and a trough, so it takes two heights.
            Wave::Noise => self.wander(samples, step * 2.0),
        }
    }

    fn trace(&mut self, samples: &mut [f32; BLOCK], step: f32, shape: impl Fn(f32) -> f32) {
        for sample in samples {
            *sample = shape(self.phase);
            self.phase = wrapped(self.phase + step);
        }
    }

    /// Eases from one random height to the next. Unlike filtered white noise, it is as loud at any pitch.
    fn wander(&mut self, samples: &mut [f32; BLOCK], step: f32) {
        for sample in samples {
            let ((from, to), along) = (self.heights, self.phase);
            *sample = from + (to - from) * along * along * (3.0 - 2.0 * along);
            self.phase += step;
            if self.phase >= 1.0 {
                self.phase -= 1.0;
                self.heights = (to, self.rand.between(-1.0, 1.0));
            }
        }
    }
}

#[inline]
fn wrapped(phase: f32) -> f32 {
    if phase >= 1.0 { phase - 1.0 } else { phase }
}

#[inline]
fn triangle(phase: f32) -> f32 {
    1.0 - 4.0 * (wrapped(phase + 0.25) - 0.5).abs()
}

/// A triangle, rounded by the Taylor series of sin(πx/2). It is within 0.0002, and cheaper than `sin`.
#[inline]
pub(super) fn sine(phase: f32) -> f32 {
    let x = triangle(phase);
    let square = x * x;
    x * (FRAC_PI_2 - square * (0.645_964 - square * (0.079_693 - square * 0.004_682)))
}

/// A triangle's first three harmonics, as a polynomial of the first. True corners tick at a low pitch.
#[inline]
fn soft_triangle(phase: f32) -> f32 {
    let x = sine(phase);
    let square = x * x;
    x * (0.7025 - square * (0.2882 - square * 0.5188))
}

/// The drop is spread over two samples (a "polyBLEP"), which removes most of its aliasing.
#[inline]
fn saw(phase: f32, step: f32) -> f32 {
    let after = (1.0 - phase / step).max(0.0);
    let before = (1.0 - (1.0 - phase) / step).max(0.0);
    2.0 * phase - 1.0 + after * after - before * before
}
