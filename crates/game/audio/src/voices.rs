//! Sounds that start, run their course and end: cues, and the notes of a tune.

use crate::synth::{BLOCK_SECONDS, Bus, Strand, Tape, semitones};
use farhaul_content::{Sound, SoundLayer};
use farhaul_math::{Rand, approach, smoothstep};
use std::sync::Arc;

/// Beyond this many, the oldest voice fades out to make room.
pub(crate) const MOST_VOICES: usize = 24;
/// While this many more are fading out, new sounds are dropped.
const MOST_FADING: usize = 8;
const FADE_SECONDS: f32 = 0.03;
/// The same sound twice within this time is heard as one, only louder, so the second is dropped.
const SAME_MOMENT: f32 = 0.02;
/// Seconds that a recorded note takes to die away, after it has been held.
const RELEASE_SECONDS: f32 = 0.4;

/// A sound to play once.
#[derive(Clone, Debug)]
pub(crate) struct Note {
    pub sound: Arc<Sound>,
    /// 0 to 1.
    pub gain: f32,
    /// From -1 on the left to 1 on the right.
    pub pan: f32,
    /// Semitones up.
    pub pitch: f32,
    /// Seconds added to each layer's own hold. A recording is held for this long, or with 0 to its end.
    pub hold: f32,
}

impl Note {
    /// The sound just as it is written.
    pub fn of(sound: &Arc<Sound>) -> Self {
        Self { sound: sound.clone(), gain: 1.0, pan: 0.0, pitch: 0.0, hold: 0.0 }
    }

    /// Seconds until its last layer ends, or its recording does if it does not vary.
    pub fn seconds(&self) -> f32 {
        if let Some(recording) = &self.sound.recording {
            return recording.seconds() / semitones(self.pitch);
        }
        self.sound.layers.iter().map(|layer| layer.delay + self.layer_seconds(layer)).fold(0.0, f32::max)
    }

    fn layer_seconds(&self, layer: &SoundLayer) -> f32 {
        layer.attack + layer.hold + self.hold + layer.release
    }

    /// How far along its sweeps a layer is, and its gain, this many seconds into the note.
    fn envelope(&self, layer: &SoundLayer, age: f32) -> (f32, f32) {
        let (time, length) = (age - layer.delay, self.layer_seconds(layer));
        let left = ((length - time) / layer.release).clamp(0.0, 1.0);
        // A cube dies away much as a struck thing does, but unlike an exponential it reaches zero.
        ((time / length).clamp(0.0, 1.0), smoothstep(0.0, layer.attack, time) * left.powi(3))
    }

    /// A recording's gain, this many seconds into the note.
    fn held(&self, age: f32) -> f32 {
        if self.hold > 0.0 { 1.0 - smoothstep(self.hold, self.hold + RELEASE_SECONDS, age) } else { 1.0 }
    }
}

/// What makes a sound, as it plays.
pub(crate) enum Source {
    Layers(Vec<Strand>),
    /// With its speed.
    Recorded(Box<Tape>, f32),
}

struct Voice {
    note: Note,
    source: Source,
    /// Seconds.
    age: f32,
    /// Whether it is making room for another.
    stolen: bool,
    /// It falls from 1 to 0 once stolen.
    fade: f32,
}

impl Voice {
    /// Adds a block to the bus, and says whether there is more.
    fn add_to(&mut self, bus: &mut Bus, gain: f32) -> bool {
        self.age += BLOCK_SECONDS;
        self.fade = approach(self.fade, f32::from(!self.stolen), BLOCK_SECONDS / FADE_SECONDS);
        let has_more = match &mut self.source {
            Source::Layers(strands) => {
                for strand in strands {
                    let (along, envelope) = self.note.envelope(strand.layer(), self.age);
                    strand.add_to(bus, along, envelope * self.note.gain * self.fade * gain);
                }
                self.age < self.note.seconds()
            }
            Source::Recorded(tape, speed) => {
                let held = self.note.held(self.age);
                tape.add_to(bus, *speed, held * self.note.sound.volume * self.note.gain * self.fade * gain);
                held > 0.0 && !tape.has_ended()
            }
        };
        self.fade > 0.0 && has_more
    }

    fn drowns(&self, note: &Note) -> bool {
        let is_same = Arc::ptr_eq(&self.note.sound, &note.sound) && self.note.pitch == note.pitch;
        is_same && self.age < SAME_MOMENT && self.note.gain >= note.gain
    }
}

/// A bounded number of notes, oldest first.
#[derive(Default)]
pub(crate) struct Voices(Vec<Voice>);

impl Voices {
    pub fn play(&mut self, note: Note, rand: &mut Rand) {
        if self.0.len() >= MOST_VOICES + MOST_FADING || self.0.iter().any(|voice| voice.drowns(&note)) {
            return;
        }
        let sound = &note.sound;
        let source = match &sound.recording {
            Some(recording) => Source::Recorded(
                Box::new(Tape::once(recording, note.pan, sound.echo)),
                semitones(note.pitch + rand.between(-sound.vary, sound.vary)),
            ),
            None => Source::Layers(Strand::all(sound, note.pitch, note.pan, rand)),
        };
        self.0.push(Voice { note, source, age: 0.0, stolen: false, fade: 1.0 });
        self.0.iter_mut().rev().skip(MOST_VOICES).for_each(|voice| voice.stolen = true);
    }

    /// Adds a block of every voice to the bus.
    pub fn add_to(&mut self, bus: &mut Bus, gain: f32) {
        self.0.retain_mut(|voice| voice.add_to(bus, gain));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use farhaul_content::{Content, Id};

    #[test]
    fn a_flood_is_capped_keeps_the_newest_and_drains() {
        let sound = Content::load(&[]).unwrap().get(&Id::<Sound>::new("explosion")).unwrap().clone();
        let (mut voices, mut rand, mut bus) = (Voices::default(), Rand::xorshift(1), Bus::EMPTY);
        let mut wait = |voices: &mut Voices, seconds: f32| {
            (0..(seconds / BLOCK_SECONDS) as usize + 2).for_each(|_| voices.add_to(&mut bus, 1.0));
        };
        (0..10).for_each(|_| voices.play(Note::of(&sound), &mut rand));
        assert_eq!(voices.0.len(), 1);

        (1..1000).for_each(|index| voices.play(Note { pitch: index as f32, ..Note::of(&sound) }, &mut rand));
        assert_eq!(voices.0.len(), MOST_VOICES + MOST_FADING);
        wait(&mut voices, FADE_SECONDS);
        assert_eq!((voices.0.len(), voices.0[0].note.pitch), (MOST_VOICES, MOST_FADING as f32));
        wait(&mut voices, Note::of(&sound).seconds());
        assert!(voices.0.is_empty());
    }
}
