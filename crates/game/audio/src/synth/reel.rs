//! A recording's frames in order, mended where it begins, ends or loops so that it does not click.

use farhaul_math::glam::Vec2;
use farhaul_math::smoothstep;
use farhaul_media::{Playback, Recording};
use std::collections::VecDeque;

/// How long a recording takes to fade in or out, if it was cut in the middle of a wave.
const EDGE_SECONDS: f32 = 0.004;
/// A jump this small is not heard.
const FAINT: f32 = 0.001;
/// How far the end of a loop overlaps its start, if they do not meet by themselves.
const OVERLAP_SECONDS: f32 = 0.02;
/// Frames each side of a seam that show how smooth the wave is there.
const NEIGHBOURS: usize = 32;
/// How many times sharper than its neighbours a seam may bend.
const SHARPEST: f32 = 1.5;

pub(super) struct Reel {
    recording: Recording,
    playback: Playback,
    loops: bool,
    /// Frames that a fade or an overlap takes.
    mend: usize,
    /// Frames that have been read early, so that the end can be mended before it is heard.
    ahead: VecDeque<Vec2>,
}

impl Reel {
    pub fn once(recording: &Recording) -> Self {
        let mut reel = Self::new(recording, false, EDGE_SECONDS);
        reel.ahead.extend(reel.playback.by_ref().take(reel.mend).map(Vec2::from));
        fade_in(reel.ahead.iter_mut());
        reel
    }

    pub fn looping(recording: &Recording) -> Self {
        Self::new(recording, true, OVERLAP_SECONDS)
    }

    fn new(recording: &Recording, loops: bool, seconds: f32) -> Self {
        let mend = ((seconds * recording.rate() as f32) as usize).min(recording.frames() / 2);
        Self { recording: recording.clone(), playback: Playback::new(recording), loops, mend, ahead: VecDeque::new() }
    }

    /// After the end, they are silent.
    pub fn next_frame(&mut self) -> Vec2 {
        while self.ahead.len() <= self.mend {
            match self.playback.next() {
                Some(frame) => self.ahead.push_back(frame.into()),
                None if self.loops => self.join(),
                None => {
                    fade_in(self.ahead.iter_mut().rev());
                    self.ahead.extend(std::iter::repeat_n(Vec2::ZERO, self.mend + 1));
                }
            }
        }
        self.ahead.pop_front().unwrap_or_default()
    }

    /// Starts again. A loop that was made to be seamless keeps every frame, and so keeps time.
    fn join(&mut self) {
        self.playback = Playback::new(&self.recording);
        let start: Vec<Vec2> = self.playback.by_ref().take(self.mend).map(Vec2::from).collect();
        let end = self.ahead.make_contiguous();
        if is_seamless(end, &start) {
            return self.ahead.extend(start);
        }
        for (index, (old, new)) in end.iter_mut().zip(&start).enumerate() {
            *old = old.lerp(*new, smoothstep(0.0, start.len() as f32, index as f32));
        }
    }
}

/// Leaves them alone if they begin in silence, so that a sharp attack stays sharp.
fn fade_in<'a>(frames: impl ExactSizeIterator<Item = &'a mut Vec2>) {
    let (count, mut frames) = (frames.len(), frames.peekable());
    if frames.peek().is_some_and(|first| first.abs().max_element() > FAINT) {
        frames.enumerate().for_each(|(index, frame)| *frame *= smoothstep(0.0, count as f32, index as f32));
    }
}

fn is_seamless(end: &[Vec2], start: &[Vec2]) -> bool {
    let sharpest_bend = |frames: &[Vec2]| {
        frames.windows(3).map(|three| (three[0] - 2.0 * three[1] + three[2]).abs().max_element()).fold(0.0, f32::max)
    };
    let (end, start) = (&end[end.len().saturating_sub(NEIGHBOURS)..], &start[..start.len().min(NEIGHBOURS)]);
    sharpest_bend(&[end, start].concat()) <= FAINT + SHARPEST * sharpest_bend(end).max(sharpest_bend(start))
}
