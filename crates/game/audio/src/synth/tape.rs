//! A recording, as it plays.

use super::block::{Bus, RATE, ears, ramp};
use super::reel::Reel;
use super::resampler::Resampler;
use farhaul_math::glam::Vec2;
use farhaul_media::Recording;

/// The limits of its speed, five octaves each way. They bound the work that a block takes.
const SLOWEST: f32 = 1.0 / 32.0;
const FASTEST: f32 = 32.0;

pub(crate) struct Tape {
    reel: Reel,
    resampler: Resampler,
    /// The recording's frames for each of the mixer's, at its own speed.
    step: f64,
    /// Its frames that are yet to be heard.
    left: f64,
    ears: Vec2,
    /// Its volume in the reverb.
    echo: f32,
    /// Where the last block's ramp ended.
    gain: Option<f32>,
}

impl Tape {
    pub fn once(recording: &Recording, pan: f32, echo: f32) -> Self {
        Self {
            reel: Reel::once(recording),
            resampler: Resampler::new(),
            step: f64::from(recording.rate()) / f64::from(RATE),
            left: recording.frames() as f64,
            ears: ears(pan),
            echo,
            gain: None,
        }
    }

    pub fn looping(recording: &Recording, echo: f32) -> Self {
        Self {
            reel: Reel::looping(recording),
            left: f64::INFINITY,
            gain: Some(0.0),
            ..Self::once(recording, 0.0, echo)
        }
    }

    pub fn has_ended(&self) -> bool {
        self.left <= 0.0
    }

    /// Adds a block to the bus, at this many times its own speed, and ending at this gain.
    pub fn add_to(&mut self, bus: &mut Bus, speed: f32, gain: f32) {
        let step = self.step * f64::from(speed.clamp(SLOWEST, FASTEST));
        let mut block = self.resampler.next_block(step, || self.reel.next_frame());
        self.left -= step * block.len() as f64;
        ramp(&mut block, self.gain.replace(gain).unwrap_or(gain), gain);
        for (index, frame) in block.iter().enumerate() {
            bus.dry[index] += self.ears * *frame;
            bus.echo[index] += self.echo * frame.x.midpoint(frame.y);
        }
    }
}
