//! Recorded sound, from Ogg Vorbis and WAV files.

mod codebooks;
mod ogg;
mod playback;
mod vorbis;
mod wav;

use crate::Unreadable;
pub use playback::Playback;
use std::fmt;
use std::hash::{DefaultHasher, Hasher};
use std::ops::RangeInclusive;
use std::sync::Arc;
use vorbis::Vorbis;

/// Frames a second.
const RATES: RangeInclusive<u32> = 8_000..=192_000;
/// The 16-bit sample that stands for 1.
const FULL_SCALE: f32 = 32768.0;
const EXPORT_AGAIN: &str = "export it again, as Ogg Vorbis or as a 16-bit WAV";

/// A sound in mono or stereo, with at least one frame. [`Playback`] gives its frames.
#[derive(Clone)]
pub struct Recording {
    shape: Shape,
    samples: Samples,
    /// A hash of the file, so that comparing two takes no time on the audio thread.
    fingerprint: u64,
}

#[derive(Clone)]
enum Samples {
    /// Each frame's channels in turn.
    Plain(Arc<[i16]>),
    Packed(Arc<Vorbis>),
}

impl Recording {
    /// Reads a file and decodes all of it, so that many can play at once for little work.
    ///
    /// One that lasts more than `most_seconds` is refused before it is decoded.
    pub fn decode(bytes: &[u8], most_seconds: u32) -> Result<Self, Unreadable> {
        let mut recording = Self::open(bytes, most_seconds)?;
        if let Samples::Packed(vorbis) = &recording.samples {
            recording.samples = Samples::Plain(vorbis.decode_all()?.into());
        }
        Ok(recording)
    }

    /// As [`Self::decode`], but an Ogg is only looked over, and is decoded as it plays. It is for music.
    pub fn open(bytes: &[u8], most_seconds: u32) -> Result<Self, Unreadable> {
        let (shape, samples) = if bytes.starts_with(ogg::MAGIC) {
            let vorbis = Vorbis::read(bytes, most_seconds)?;
            (vorbis.shape, Samples::Packed(Arc::new(vorbis)))
        } else if wav::is_wav(bytes) {
            let (shape, samples) = wav::read(bytes, most_seconds)?;
            (shape, Samples::Plain(samples.into()))
        } else {
            return Err(foreign(bytes));
        };
        let mut hasher = DefaultHasher::new();
        hasher.write(bytes);
        Ok(Self { shape, samples, fingerprint: hasher.finish() })
    }

    /// Frames a second.
    pub fn rate(&self) -> u32 {
        self.shape.rate
    }

    /// How many frames it has.
    pub fn frames(&self) -> usize {
        self.shape.frames
    }

    /// How long it lasts.
    pub fn seconds(&self) -> f32 {
        self.shape.frames as f32 / self.shape.rate as f32
    }
}

impl PartialEq for Recording {
    fn eq(&self, other: &Self) -> bool {
        (self.shape, self.fingerprint) == (other.shape, other.fingerprint)
    }
}

impl fmt::Debug for Recording {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "Recording({:.2} s at {} Hz)", self.seconds(), self.rate())
    }
}

/// What is known of a sound before it is decoded.
#[derive(Clone, Copy, PartialEq)]
struct Shape {
    channels: usize,
    rate: u32,
    frames: usize,
}

impl Shape {
    /// With no frames yet.
    fn new(channels: usize, rate: u32) -> Result<Self, Unreadable> {
        if !(1..=2).contains(&channels) {
            return Err(Unreadable::new(format!("this sound has {channels} channels"), "mix it to mono or stereo"));
        }
        if !RATES.contains(&rate) {
            let help = format!("resample it to between {} and {} Hz", RATES.start(), RATES.end());
            return Err(Unreadable::new(format!("this sound's sample rate is {rate} Hz"), help));
        }
        Ok(Self { channels, rate, frames: 0 })
    }

    fn lasting(self, frames: u64, most_seconds: u32) -> Result<Self, Unreadable> {
        if frames == 0 {
            return Err(Unreadable::new("this sound has no samples", EXPORT_AGAIN));
        }
        if frames > u64::from(most_seconds) * u64::from(self.rate) {
            let seconds = frames.div_ceil(self.rate.into());
            let message = format!("this sound lasts {seconds} s, and the limit is {most_seconds} s");
            return Err(Unreadable::new(message, "shorten it"));
        }
        Ok(Self { frames: frames as usize, ..self })
    }
}

/// What is too loud is clipped, and a NaN is silent.
fn to_16_bits(sample: f32) -> i16 {
    (sample * FULL_SCALE).round() as i16
}

fn cut_short() -> Unreadable {
    Unreadable::new("this sound is cut short", EXPORT_AGAIN)
}

fn damaged(cause: impl fmt::Display) -> Unreadable {
    Unreadable::new(format!("this sound is damaged: {cause}"), EXPORT_AGAIN)
}

fn unsupported(format: &str) -> Unreadable {
    let help = "convert it to Ogg Vorbis or a 16-bit WAV, with Audacity or `oggenc`; a new name is not enough";
    Unreadable::new(format!("this is {format}, which the game cannot play"), help)
}

/// Says what a file is instead.
fn foreign(bytes: &[u8]) -> Unreadable {
    unsupported(match bytes {
        [] => return Unreadable::new("this file is empty", EXPORT_AGAIN),
        [0xff, 0xf1 | 0xf9, ..] => "AAC",
        [b'I', b'D', b'3', ..] | [0xff, 0xe0..=0xfd, ..] => "MP3",
        [b'f', b'L', b'a', b'C', ..] => "FLAC",
        [b'F', b'O', b'R', b'M', ..] => "AIFF",
        [b'M', b'T', b'h', b'd', ..] => "MIDI",
        [b'R', b'F', b'6', b'4', ..] => "an RF64 WAV",
        [b'R', b'I', b'F', b'X', ..] => "a big-endian WAV",
        [_, _, _, _, b'f', b't', b'y', b'p', ..] => "MP4 or M4A",
        [0x1a, 0x45, 0xdf, 0xa3, ..] => "WebM or Matroska",
        [0x30, 0x26, 0xb2, 0x75, ..] => "WMA",
        _ => return Unreadable::new("this is neither Ogg Vorbis nor WAV", EXPORT_AGAIN),
    })
}
