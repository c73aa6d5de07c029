//! The last stage, which makes any input safe for a speaker.

use super::block::{Block, RATE, SILENCE, flush, glide, ramp};
use farhaul_math::glam::Vec2;
use farhaul_math::lerp;
use std::f32::consts::TAU;

/// Peaks below this pass untouched.
const KNEE: f32 = 0.5;
/// No peak passes this. The rest is room for the overshoot that resampling adds.
const CEILING: f32 = 0.89;
/// Blocks of warning. With less, the gain would dip sharply enough to tick.
const LOOK_AHEAD: usize = 4;
const RECOVERY_SECONDS: f32 = 0.6;
/// Hz. What is slower than this moves a speaker without being heard.
const LOWEST: f32 = 20.0;

/// Removes any DC offset, and turns the volume down just ahead of a peak, so no wave is ever bent.
pub(crate) struct Limiter {
    offset: Vec2,
    /// Blocks that are kept back, oldest first, each with the gain that is safe for it.
    waiting: [(Block, f32); LOOK_AHEAD],
    gain: f32,
}

impl Limiter {
    pub fn new() -> Self {
        Self { offset: Vec2::ZERO, waiting: [(SILENCE, 1.0); LOOK_AHEAD], gain: 1.0 }
    }

    /// Takes a block, and gives an earlier one.
    pub fn apply(&mut self, mut block: Block) -> Block {
        for frame in &mut block {
            self.offset += (*frame - self.offset) * (TAU * LOWEST / RATE as f32);
            *frame -= self.offset;
        }
        self.offset = self.offset.map(flush);

        let (mut ready, safe_now) = self.waiting[0];
        self.waiting.rotate_left(1);
        self.waiting[LOOK_AHEAD - 1] = (block, safe_gain(&block));

        // The gain falls evenly, to be safe for each block by the time that it starts.
        let needs = self.waiting.iter().zip(1_u8..).map(|(&(_, safe), away)| (safe, f32::from(away)));
        let on_the_way = needs.map(|(safe, away)| lerp(self.gain, safe, 1.0 / away));
        let gain = on_the_way.fold(glide(self.gain, 1.0, RECOVERY_SECONDS).min(safe_now), f32::min);
        ramp(&mut ready, self.gain, gain);
        self.gain = gain;
        ready
    }
}

fn safe_gain(block: &Block) -> f32 {
    let peak = block.iter().fold(0.0, |peak, frame| frame.abs().max_element().max(peak));
    let room = CEILING - KNEE;
    if peak <= KNEE { 1.0 } else { (KNEE + room * ((peak - KNEE) / room).tanh()) / peak }
}
