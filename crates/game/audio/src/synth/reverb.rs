//! A small reverb: four delays that feed each other, behind all-pass filters that blur their echoes.

use super::block::{Block, Bus, RATE, flush};
use farhaul_math::glam::Vec2;

/// Frames. The lengths are primes, so that echoes seldom coincide.
const LOOPS: [usize; 4] = [1733, 2251, 2903, 3571];
const DIFFUSERS: [usize; 3] = [167, 421, 709];
const DIFFUSION: f32 = 0.6;
/// How much of the treble survives each trip round a loop.
const BRIGHTNESS: f32 = 0.4;
/// 60 dB.
const DIED_AWAY: f32 = 0.001;

struct Delay {
    samples: Vec<f32>,
    at: usize,
}

impl Delay {
    fn new(frames: usize) -> Self {
        Self { samples: vec![0.0; frames], at: 0 }
    }

    #[inline]
    fn oldest(&self) -> f32 {
        self.samples[self.at]
    }

    #[inline]
    fn push(&mut self, sample: f32) {
        self.samples[self.at] = flush(sample);
        self.at = if self.at + 1 == self.samples.len() { 0 } else { self.at + 1 };
    }
}

pub(crate) struct Reverb {
    diffusers: [Delay; 3],
    loops: [Delay; 4],
    /// What is left after one trip round each loop.
    decays: [f32; 4],
    /// What last came out of each loop, less its treble.
    muffled: [f32; 4],
}

impl Reverb {
    /// One in which a sound takes this long to fall by 60 dB.
    pub fn new(seconds: f32) -> Self {
        let decays = LOOPS.map(|frames| DIED_AWAY.powf(frames as f32 / RATE as f32 / seconds));
        Self { diffusers: DIFFUSERS.map(Delay::new), loops: LOOPS.map(Delay::new), decays, muffled: [0.0; 4] }
    }

    /// The bus's dry sound with its echoes added.
    pub fn apply(&mut self, bus: &Bus) -> Block {
        let mut block = bus.dry;
        for (frame, &sample) in block.iter_mut().zip(&bus.echo) {
            let blurred = self.diffuse(sample);
            *frame += self.circulate(blurred);
        }
        block
    }

    fn diffuse(&mut self, mut sample: f32) -> f32 {
        for delay in &mut self.diffusers {
            let fed = sample + delay.oldest() * DIFFUSION;
            sample = delay.oldest() - fed * DIFFUSION;
            delay.push(fed);
        }
        sample
    }

    fn circulate(&mut self, sample: f32) -> Vec2 {
        for (index, muffled) in self.muffled.iter_mut().enumerate() {
            *muffled = flush(*muffled + (self.loops[index].oldest() * self.decays[index] - *muffled) * BRIGHTNESS);
        }
        // Halved, this Hadamard matrix neither gains energy nor loses it, so the decays alone set the length.
        let [a, b, c, d] = self.muffled;
        let mixed = [a + b + c + d, a - b + c - d, a + b - c - d, a - b - c + d];
        for (delay, mixed) in self.loops.iter_mut().zip(mixed) {
            delay.push((sample + mixed) / 2.0);
        }
        Vec2::new(a + d, b - c) / 2.0
    }
}
