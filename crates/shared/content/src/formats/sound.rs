//! Sounds, and when they are heard.

use farhaul_loader::{At, Check, Kind, Media, MediaFile, record};
use farhaul_media::{Recording, Unreadable};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// Seconds. A recorded sound is decoded as it loads, and kept.
const LONGEST_RECORDING: u32 = 60;

/// Something that can be heard. Those that say so last, as do those from `Engine` to `Driving`; the rest are moments.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, Serialize)]
#[non_exhaustive]
pub enum Occasion {
    /// A ship bumps into something, or a rover comes down hard.
    Impact,
    /// A gun fires.
    Shot,
    /// A shot strikes a shield.
    ShieldHit,
    /// A shot strikes a hull or a rock.
    HullHit,
    /// A ship or a rock breaks up.
    Explosion,
    /// Loose cargo comes aboard.
    Scoop,
    /// The player docks or lands.
    Dock,
    /// The player launches.
    Launch,
    /// The player takes a step.
    Footstep,
    /// The rover jumps.
    Jump,
    /// News that is neither good nor bad.
    Info,
    /// Good news.
    Gain,
    /// Bad news.
    Danger,
    /// The focus moves in a menu, the target changes, or the lamp is switched.
    Focus,
    /// Something is chosen in a menu, or the autopilot is engaged.
    Choose,
    /// A menu closes, or refuses a choice.
    Refuse,
    /// The player's ship thrusts or brakes. Its level is the throttle.
    Engine,
    /// The cruise drive runs. Its level is how far it has spooled up.
    Cruise,
    /// The rover's motor works.
    Motor,
    /// The rover's tyres roll.
    Tyres,
    /// The rover's tyres slide.
    Skid,
    /// The player is in space.
    Flying,
    /// The player is in a station.
    Walking,
    /// The player is on a planet.
    Driving,
    /// The straps round a stack are near to giving.
    Creak,
    /// They give.
    Snap,
    /// A crate hits the ground, or a prop is knocked flat.
    Thud,
    /// Something fragile breaks.
    Crack,
    /// A volatile crate is about to go off.
    Fizz,
    /// A crate is lifted onto the rover, or strapped down.
    Hoist,
    /// The winch's hook goes out.
    Winch,
    /// The ship pings.
    Ping,
    /// A heavy attack is about to come.
    Windup,
    /// A shot passes close by.
    NearMiss,
    /// The gun overheats.
    Overheat,
    /// A storm's bolt strikes, or a sun flares.
    Thunder,
    /// A lane opens.
    LaneOpens,
    /// The ship is in a storm. It lasts, and its level is how deep.
    Storm,
    /// The ship rides a current or a swing. It lasts.
    Current,
    /// For a tune: the player is on a lane.
    Lane,
    /// For a tune: the player is in the dark.
    Dark,
    /// For a tune: the player is under attack.
    Battle,
}

impl Occasion {
    /// Whether it goes on, at some level from 0 to 1, rather than happens.
    pub fn lasts(self) -> bool {
        use Occasion::{Cruise, Current, Engine, Motor, Skid, Storm, Tyres};
        self.is_mode() || matches!(self, Engine | Cruise | Motor | Tyres | Skid | Storm | Current)
    }

    /// Whether it tells the player of harm that they can still avoid. Music makes way for it.
    pub fn is_warning(self) -> bool {
        matches!(self, Self::Danger | Self::Creak | Self::Fizz | Self::Windup | Self::Overheat)
    }

    /// Whether a tune can play on it. Those that are not modes fall back on `Flying`.
    pub(crate) fn has_music(self) -> bool {
        self.is_mode() || matches!(self, Self::Lane | Self::Dark | Self::Battle)
    }

    /// Whether it is one of the three ways to get about, each of which has its own music.
    pub fn is_mode(self) -> bool {
        matches!(self, Self::Flying | Self::Walking | Self::Driving)
    }
}

impl Check for Occasion {}

record! {
    /// A sound, from sounds/. An Ogg Vorbis or WAV file with its name is its recording, of up to 60 s.
    Sound {
        /// What it is for. With none, it is heard only where another file names it.
        on: Option<Occasion> = None,
        /// What it is made from. They play together. A recording takes their place.
        layers: Vec<SoundLayer> [0, 8] = Vec::new(),
        /// Multiplies the volume of every layer, or of the recording.
        volume: f32 [0, 1] = 1.0,
        /// Semitones that its pitch may stray either way, each time that it is played.
        vary: f32 [0, 12] = 0.0,
        /// How much of it reverberates.
        echo: f32 [0, 1] = 0.0,
        /// Units from the player at which it has faded to nothing, when it happens out in space.
        reach: f32 [1, 100000] = 2600.0,
        /// Hz. The note that its recording is of, for a tune that has it as an instrument.
        pitch: f32 [20, 10000] = 440.0,
        /// What its recording's speed is multiplied by at full level, when it lasts.
        sweep: f32 [0.25, 4] = 1.0,
    } holding recording: Recording then check_source
}

impl Kind for Sound {
    const FOLDER: &'static str = "sounds";
    const NOUN: &'static str = "sound";
    const MEDIA: Option<Media<Self>> = Some(Media::new(&["ogg", "wav"], Self::attach));
}

impl Sound {
    fn attach(&mut self, file: &MediaFile) -> Result<(), Unreadable> {
        self.recording = Some(Arc::new(Recording::decode(file.bytes(), LONGEST_RECORDING)?));
        Ok(())
    }

    fn check_source(&self, at: &At) {
        if self.layers.is_empty() && self.recording.is_none() {
            let help = "give it `layers`, or put an .ogg or a .wav with the same name beside it";
            at.field("layers").advise("this sound has neither layers nor a recording", help);
        }
    }
}

record! {
    /// One wave of a sound.
    ///
    /// In a moment's sound, sweeps run from the layer's start to its end. In a lasting sound they follow
    /// the level, and `delay`, `attack`, `hold` and `release` do nothing.
    SoundLayer {
        /// Its shape.
        wave: Wave = Wave::Sine,
        /// Hz. A tune shifts a sound so that 440 becomes the note.
        pitch: f32 [20, 10000] = 440.0,
        /// What the pitch is multiplied by in the end.
        sweep: f32 [0.01, 100] = 1.0,
        /// Its height, where 1 is the most that a speaker gives.
        volume: f32 [0, 1] = 0.2,
        /// From -1 on the left to 1 on the right.
        pan: f32 [-1, 1] = 0.0,
        /// Seconds before it starts.
        delay: f32 [0, 10] = 0.0,
        /// Seconds that it takes to swell. Any faster would click.
        attack: f32 [0.004, 10] = 0.006,
        /// Seconds that it then stays.
        hold: f32 [0, 10] = 0.0,
        /// Seconds that it takes to die away.
        release: f32 [0.02, 10] = 0.2,
        /// What is taken out of it.
        filter: Option<SoundFilter> = None,
        /// How it wavers.
        wobble: Option<Wobble> = None,
    }
}

/// The shapes of wave.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
pub enum Wave {
    /// Pure.
    Sine,
    /// Soft, like a flute.
    Triangle,
    /// Buzzing. It wants a filter.
    Saw,
    /// Hollow. It wants a filter.
    Square,
    /// Every frequency up to about the pitch: a rumble when that is low, and a hiss when it is high.
    Noise,
}

impl Check for Wave {}

record! {
    /// Keeps part of a layer's spectrum.
    SoundFilter {
        /// Which part.
        pass: Passband = Passband::Low,
        /// Hz.
        cutoff: f32 [20, 16000],
        /// What the cutoff is multiplied by in the end.
        sweep: f32 [0.01, 100] = 1.0,
        /// How much it rings at the cutoff, as a Q factor.
        resonance: f32 [0.5, 12] = 0.7,
    }
}

/// What a filter keeps.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
pub enum Passband {
    /// What is below the cutoff.
    Low,
    /// What is near it.
    Band,
    /// What is above it.
    High,
}

impl Check for Passband {}

record! {
    /// A regular wavering.
    Wobble {
        /// Times a second.
        rate: f32 [0.01, 40],
        /// Semitones that the pitch and the cutoff move either way.
        pitch: f32 [0, 12] = 0.0,
        /// The share of the volume that comes and goes.
        volume: f32 [0, 1] = 0.0,
    }
}
