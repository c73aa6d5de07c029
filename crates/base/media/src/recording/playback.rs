//! Reads a recording from its start to its end.

use super::vorbis::Progress;
use super::{FULL_SCALE, Recording, Samples};
use std::vec;

/// A recording's frames in order, each as its left and right from -1 to 1. Mono is the same in both.
///
/// It gives exactly [`Recording::frames`] of them. If a packet cannot be decoded, the rest are silent.
pub struct Playback {
    recording: Recording,
    /// Frames that have been given.
    given: usize,
    /// For a recording that is decoded as it plays: how far that has got, unless it has failed.
    progress: Option<Progress>,
    waiting: vec::IntoIter<i16>,
}

impl Playback {
    /// From the start. It shares the recording's samples.
    pub fn new(recording: &Recording) -> Self {
        let (progress, waiting) = (Some(Progress::start()), vec::IntoIter::default());
        Self { recording: recording.clone(), given: 0, progress, waiting }
    }

    fn sample(&mut self, channel: usize) -> Option<i16> {
        match &self.recording.samples {
            Samples::Plain(samples) => samples.get(self.given * self.recording.shape.channels + channel).copied(),
            Samples::Packed(vorbis) => {
                while self.waiting.len() == 0 {
                    let mut progress = self.progress.take()?;
                    self.waiting = vorbis.decode_next(&mut progress)?.into_iter();
                    self.progress = Some(progress);
                }
                self.waiting.next()
            }
        }
    }
}

impl Iterator for Playback {
    type Item = [f32; 2];

    fn next(&mut self) -> Option<[f32; 2]> {
        if self.given == self.recording.frames() {
            return None;
        }
        let left = self.sample(0);
        let right = if self.recording.shape.channels == 1 { left } else { self.sample(1) };
        self.given += 1;
        Some([left, right].map(|sample| f32::from(sample.unwrap_or(0)) / FULL_SCALE))
    }
}
