//! Adds everything up into one stereo stream.
//!
//! ```text
//! cues, drones → room → effects volume ┐
//!                                      ├→ limiter → volume
//! tunes → hall → duck → music volume   ┘
//! ```

use crate::lasting::{Band, Crossfader, Drone};
use crate::synth::{BLOCK_SECONDS, Block, Bus, Limiter, Reverb, glide, ramp};
use crate::voices::{Note, Voices};
use farhaul_content::{Content, Occasion, Sound, Tune};
use farhaul_math::Rand;
use std::sync::Arc;

/// Seconds that effects and music reverberate.
const ROOM_SECONDS: f32 = 1.1;
const HALL_SECONDS: f32 = 3.5;
/// Quick enough to feel immediate, and slow enough not to click.
const VOLUME_SECONDS: f32 = 0.05;
/// Music's gain under a warning, which is -10 dB, and the seconds that it takes to come back.
const DUCKED: f32 = 0.32;
const RECOVERY_SECONDS: f32 = 1.5;

/// How things should sound from now on. Levels and volumes are from 0 to 1.
#[derive(Clone)]
pub(crate) struct Mix {
    pub content: Arc<Content>,
    /// The lasting sounds, with the level of each.
    pub drones: Vec<(Occasion, f32)>,
    /// What the music is for.
    pub music: Option<Occasion>,
    pub volume: f32,
    pub effects_volume: f32,
    pub music_volume: f32,
}

impl Mix {
    /// Nothing playing, with every volume full.
    pub fn new(content: Arc<Content>) -> Self {
        Self { content, drones: Vec::new(), music: None, volume: 1.0, effects_volume: 1.0, music_volume: 1.0 }
    }
}

/// A volume control.
struct Fader(f32);

impl Fader {
    fn apply(&mut self, mut block: Block, volume: f32) -> Block {
        let before = self.0;
        self.0 = glide(before, volume, VOLUME_SECONDS);
        // Squared, equal steps of a slider sound about equal.
        ramp(&mut block, before.powi(2), self.0.powi(2));
        block
    }
}

/// Turns the music down while a warning sounds.
struct Duck {
    gain: f32,
    /// Seconds.
    warning_left: f32,
}

impl Duck {
    fn apply(&mut self, mut block: Block) -> Block {
        let (gain, seconds) = if self.warning_left > 0.0 { (DUCKED, VOLUME_SECONDS) } else { (1.0, RECOVERY_SECONDS) };
        let before = self.gain;
        (self.gain, self.warning_left) = (glide(before, gain, seconds), (self.warning_left - BLOCK_SECONDS).max(0.0));
        ramp(&mut block, before, self.gain);
        block
    }
}

pub(crate) struct Mixer {
    mix: Mix,
    rand: Rand,
    cues: Voices,
    drones: Crossfader<Drone>,
    bands: Crossfader<Band>,
    room: Reverb,
    hall: Reverb,
    duck: Duck,
    effects_fader: Fader,
    music_fader: Fader,
    limiter: Limiter,
    master_fader: Fader,
}

impl Mixer {
    pub fn new(mix: Mix, rand: Rand) -> Self {
        Self {
            rand,
            cues: Voices::default(),
            drones: Crossfader::new(),
            bands: Crossfader::new(),
            room: Reverb::new(ROOM_SECONDS),
            hall: Reverb::new(HALL_SECONDS),
            duck: Duck { gain: 1.0, warning_left: 0.0 },
            effects_fader: Fader(mix.effects_volume),
            music_fader: Fader(mix.music_volume),
            limiter: Limiter::new(),
            master_fader: Fader(mix.volume),
            mix,
        }
    }

    pub fn set(&mut self, mix: Mix) {
        if !Arc::ptr_eq(&mix.content, &self.mix.content) {
            self.drones.reload(&mix.content);
            self.bands.reload(&mix.content);
        }
        self.mix = mix;
    }

    pub fn play(&mut self, note: Note) {
        if note.sound.on.is_some_and(Occasion::is_warning) {
            self.duck.warning_left = self.duck.warning_left.max(note.seconds());
        }
        self.cues.play(note, &mut self.rand);
    }

    /// Uses this sound for a lasting occasion, until its level is next zero.
    pub fn prefer_drone(&mut self, sound: &Arc<Sound>, occasion: Occasion) {
        self.drones.start(sound, occasion, &mut self.rand);
    }

    /// Uses this tune for its mode, until the music next changes.
    pub fn prefer_tune(&mut self, tune: &Arc<Tune>) {
        self.bands.start(tune, tune.on, &mut self.rand);
    }

    pub fn next_block(&mut self) -> Block {
        let Self { mix, rand, .. } = self;
        let (mut effects, mut music) = (Bus::EMPTY, Bus::EMPTY);
        self.cues.add_to(&mut effects, 1.0);
        self.drones.add_to(&mut effects, &mix.drones, &mix.content, rand);
        self.bands.add_to(&mut music, mix.music.map(|mode| (mode, 1.0)).as_slice(), &mix.content, rand);

        let effects = self.effects_fader.apply(self.room.apply(&effects), mix.effects_volume);
        let music = self.music_fader.apply(self.duck.apply(self.hall.apply(&music)), mix.music_volume);
        let both = std::array::from_fn(|index| effects[index] + music[index]);
        self.master_fader.apply(self.limiter.apply(both), mix.volume)
    }
}
