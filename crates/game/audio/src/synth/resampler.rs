//! Plays frames at another rate, through a windowed sinc.

use super::block::{BLOCK, Block};
use farhaul_math::glam::Vec2;
use farhaul_math::lerp;
use std::f32::consts::PI;
use std::sync::LazyLock;

/// Times that the kernel crosses zero on each side.
const CROSSINGS: usize = 12;
/// Entries of its table from one crossing to the next.
const DETAIL: usize = 128;
/// Played faster, it widens to take out what would alias. Past this many times, that is not worth the work.
const WIDEST: usize = 4;
/// Frames that it may reach each side.
const REACH: usize = CROSSINGS * WIDEST;

static KERNEL: LazyLock<Vec<f32>> = LazyLock::new(|| {
    let entry = |index: usize| {
        let angle = PI * index as f32 / DETAIL as f32;
        let blackman = 0.42 + 0.5 * (angle / CROSSINGS as f32).cos() + 0.08 * (2.0 * angle / CROSSINGS as f32).cos();
        if index == 0 { 1.0 } else { blackman * angle.sin() / angle }
    };
    (0..=CROSSINGS * DETAIL).map(entry).collect()
});

pub(super) struct Resampler {
    frames: Vec<Vec2>,
    /// Where among them the next block starts. It is never less than [`REACH`].
    position: f64,
}

impl Resampler {
    pub fn new() -> Self {
        Self { frames: vec![Vec2::ZERO; REACH], position: REACH as f64 }
    }

    /// Moves on by `step` of the source's frames for each of the block's.
    pub fn next_block(&mut self, step: f64, source: impl FnMut() -> Vec2) -> Block {
        let end = self.position + step * BLOCK as f64;
        let missing = (end as usize + REACH + 1).saturating_sub(self.frames.len());
        self.frames.extend(std::iter::repeat_with(source).take(missing));
        let width = (step as f32).clamp(1.0, WIDEST as f32);
        let block = std::array::from_fn(|index| self.frame_at(self.position + step * index as f64, width));
        let spent = end as usize - REACH;
        self.frames.drain(..spent);
        self.position = end - spent as f64;
        block
    }

    fn frame_at(&self, position: f64, width: f32) -> Vec2 {
        let (whole, part, reach) = (position as usize, position.fract() as f32, (CROSSINGS as f32 * width) as usize);
        if part == 0.0 && width == 1.0 {
            return self.frames[whole];
        }
        let (kernel, scale) = (KERNEL.as_slice(), DETAIL as f32 / width);
        let weigh = |(index, frame): (usize, &Vec2)| {
            let away = (index as f32 - reach as f32 - part).abs() * scale;
            let entry = away as usize;
            kernel.get(entry..entry + 2).map_or(0.0, |pair| lerp(pair[0], pair[1], away - entry as f32)) * *frame
        };
        self.frames[whole - reach..=whole + reach].iter().enumerate().map(weigh).sum::<Vec2>() / width
    }
}
