//! Runs the mixer without a device, to hear or measure content outside the game.

use crate::mixer::{Mix, Mixer};
use crate::synth::BLOCK_SECONDS;
use crate::voices::Note;
use crate::wav;
use farhaul_content::{Content, Kind, Sound, Tune};
use farhaul_math::Rand;
use farhaul_math::glam::Vec2;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fs, io};

/// Seconds of a generated tune that are recorded.
const TUNE_SECONDS: f32 = 60.0;
/// Seconds that a tune from a file plays on after its end, so that its seam is heard.
const ENCORE_SECONDS: f32 = 5.0;
/// Seconds that a lasting sound takes to rise, then stays, then takes to fall.
const SWEEP_SECONDS: f32 = 3.0;

/// Writes every sound and tune at full volume, as `sounds/ID.wav` and `tunes/ID.wav` under a folder,
/// and lists the files. A lasting sound rises to its full level and falls again.
pub fn write_wavs(content: &Content, folder: &Path) -> io::Result<Vec<PathBuf>> {
    let (content, mut files) = (Arc::new(content.clone()), Vec::new());
    let mut write = |kind: &str, id: &str, frames: Vec<Vec2>| {
        let file = folder.join(kind).join(format!("{id}.wav"));
        let written = fs::create_dir_all(folder.join(kind)).and_then(|()| fs::write(&file, wav::encode(&frames)));
        written.map_err(|error| io::Error::new(error.kind(), format!("{}: {error}", file.display())))?;
        files.push(file);
        io::Result::Ok(())
    };
    for (id, sound) in content.all::<Sound>() {
        write(Sound::FOLDER, id.as_str(), Recording::of_sound(&content, sound))?;
    }
    for (id, tune) in content.all::<Tune>() {
        write(Tune::FOLDER, id.as_str(), Recording::of_tune(&content, tune))?;
    }
    Ok(files)
}

/// A mixer, and all that it has played. The same steps always give the same frames.
pub(crate) struct Recording {
    pub mixer: Mixer,
    /// It reaches the mixer at the next [`Self::run`].
    pub mix: Mix,
    pub frames: Vec<Vec2>,
}

impl Recording {
    pub fn new(content: &Arc<Content>) -> Self {
        let mix = Mix::new(content.clone());
        Self { mixer: Mixer::new(mix.clone(), Rand::xorshift(0x5eed_cafe)), mix, frames: Vec::new() }
    }

    pub fn of_sound(content: &Arc<Content>, sound: &Arc<Sound>) -> Vec<Vec2> {
        let mut recording = Self::new(content);
        if let Some(occasion) = sound.on.filter(|occasion| occasion.lasts()) {
            const STEPS: u16 = 150;
            recording.mixer.prefer_drone(sound, occasion);
            for step in (1..=STEPS).chain([STEPS; STEPS as usize]).chain((1..STEPS).rev()) {
                recording.mix.drones = vec![(occasion, f32::from(step) / f32::from(STEPS))];
                recording.run(SWEEP_SECONDS / f32::from(STEPS));
            }
        } else {
            recording.mixer.play(Note::of(sound));
            // A recording that strays down in pitch lasts longer.
            recording.run(Note { pitch: -sound.vary, ..Note::of(sound) }.seconds());
        }
        recording.finish()
    }

    pub fn of_tune(content: &Arc<Content>, tune: &Arc<Tune>) -> Vec<Vec2> {
        let mut recording = Self::new(content);
        recording.mixer.prefer_tune(tune);
        recording.mix.music = Some(tune.on);
        recording.run(tune.recording.as_ref().map_or(TUNE_SECONDS, |file| file.seconds() + ENCORE_SECONDS));
        recording.finish()
    }

    /// Records for this many seconds, and gives what they added.
    pub fn run(&mut self, seconds: f32) -> &[Vec2] {
        let start = self.frames.len();
        self.mixer.set(self.mix.clone());
        for _ in 0..(seconds / BLOCK_SECONDS).round() as usize {
            self.frames.extend(self.mixer.next_block());
        }
        &self.frames[start..]
    }

    /// Stops what lasts, and records until the echoes have died away.
    pub fn finish(mut self) -> Vec<Vec2> {
        /// The smallest step of a 16-bit sample.
        const SILENT: f32 = 1.0 / 32768.0;
        /// Tenths of a second. No echo lasts this long.
        const LONGEST: usize = 300;
        (self.mix.drones, self.mix.music) = (Vec::new(), None);
        for _ in 0..LONGEST {
            if self.run(0.1).iter().all(|frame| frame.abs().max_element() < SILENT) {
                break;
            }
        }
        self.frames
    }
}
