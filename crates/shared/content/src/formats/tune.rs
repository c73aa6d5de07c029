//! Music.

use crate::{Occasion, Sound};
use farhaul_loader::{At, Check, Id, Kind, Media, MediaFile, record};
use farhaul_media::{Recording, Unreadable};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// Seconds. An Ogg is decoded only as it plays.
const LONGEST_RECORDING: u32 = 600;

record! {
    /// Music, from tunes/. It is generated, unless an Ogg Vorbis or WAV file of up to 600 s has its name.
    Tune {
        /// When it plays: `Flying`, `Walking` or `Driving`; or instead of `Flying`, `Lane`, `Dark` or `Battle`.
        on: Occasion = Occasion::Flying,
        /// Multiplies the volume of every voice, or of the recording.
        volume: f32 [0, 1] = 1.0,
        /// Beats a minute.
        tempo: f32 [10, 300] = 60.0,
        /// The scale's first note, in Hz.
        root: f32 [20, 1000] = 110.0,
        /// The scale, rising, in semitones above the root.
        scale: Vec<u32> [1, 12] = vec![0, 2, 4, 5, 7, 9, 11],
        /// The chords in turn, each as the note of the scale that it is built on, counting from 1.
        chords: Vec<u32> [1, 64] = vec![1],
        /// Beats that each chord lasts.
        bar: u32 [1, 64] = 8,
        /// Who plays. A recording takes their place.
        voices: Vec<TuneVoice> [0, 8] = Vec::new(),
    } holding recording: Recording then check_playable
}

impl Kind for Tune {
    const FOLDER: &'static str = "tunes";
    const NOUN: &'static str = "tune";
    const MEDIA: Option<Media<Self>> = Some(Media::new(&["ogg", "wav"], Self::attach));
}

impl Tune {
    fn attach(&mut self, file: &MediaFile) -> Result<(), Unreadable> {
        self.recording = Some(Arc::new(Recording::open(file.bytes(), LONGEST_RECORDING)?));
        Ok(())
    }

    fn check_playable(&self, at: &At) {
        if self.voices.is_empty() && self.recording.is_none() {
            let help = "give it `voices`, or put an .ogg or a .wav with the same name beside it";
            at.field("voices").advise("this tune has neither voices nor a recording", help);
        }
        if !self.on.has_music() {
            let message = format!("a tune cannot play on `{:?}`", self.on);
            at.field("on").advise(message, "use `Flying`, `Walking`, `Driving`, `Lane`, `Dark` or `Battle`");
        }
        let (scale, chords) = (at.field("scale"), at.field("chords"));
        for (index, semitones) in self.scale.iter().enumerate() {
            scale.item(index).bound(semitones, 0.0, 11.0);
        }
        if !self.scale.is_sorted_by(|lower, higher| lower < higher) {
            scale.advise("this scale does not rise", "list its notes from lowest to highest, each once");
        }
        for (index, chord) in self.chords.iter().enumerate() {
            chords.item(index).bound(chord, 1.0, self.scale.len() as f64);
        }
    }
}

record! {
    /// One player of a tune.
    TuneVoice {
        /// Its instrument.
        sound: Id<Sound>,
        /// Which notes it picks.
        plays: Figure,
        /// Octaves above the tune's root.
        octave: u32 [0, 6] = 0,
        /// Beats from one note to the next.
        every: f32 [0.25, 64] = 1.0,
        /// Beats that a note is held, on top of the instrument's own `hold`. With 0, a recording plays to its end.
        hold: f32 [0, 64] = 0.0,
        /// The chance that each note is played.
        chance: f32 [0, 1] = 1.0,
        /// The chance that it sits out a whole bar.
        rest: f32 [0, 1] = 0.0,
        /// Multiplies the instrument's volume.
        volume: f32 [0, 1] = 1.0,
        /// How far to either side its notes may fall.
        spread: f32 [0, 1] = 0.3,
    }
}

/// How a voice picks its notes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
pub enum Figure {
    /// The note that the chord is built on.
    Bass,
    /// The chord's three notes together.
    Chord,
    /// The chord's notes one by one, up and down.
    Arpeggio,
    /// A walk along the scale that steps over notes which clash with the chord.
    Melody,
}

impl Check for Figure {}
