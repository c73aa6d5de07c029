//! One layer of a sound, as it plays.

use super::block::{BLOCK, BLOCK_SECONDS, Bus, ears, semitones};
use super::filter::Filter;
use super::oscillator::{Oscillator, sine};
use farhaul_content::{Sound, SoundLayer};
use farhaul_math::Rand;
use farhaul_math::glam::Vec2;

pub(crate) struct Strand {
    layer: SoundLayer,
    oscillator: Oscillator,
    filter: Filter,
    /// Multiplies the pitch and the cutoff.
    transpose: f32,
    /// The layer's volume in each ear.
    ears: Vec2,
    /// Its volume in the reverb.
    echo: f32,
    /// Cycles, from 0 to 1.
    wobble_phase: f32,
    /// Where the last block's ramp ended.
    gain: f32,
}

impl Strand {
    /// One for each layer of a sound, `pitch` semitones up and `pan` to the right.
    pub fn all(sound: &Sound, pitch: f32, pan: f32, rand: &mut Rand) -> Vec<Self> {
        let transpose = semitones(pitch + rand.between(-sound.vary, sound.vary));
        let strand = |layer: &SoundLayer| {
            let volume = sound.volume * layer.volume;
            Self {
                layer: layer.clone(),
                oscillator: Oscillator::new(layer.wave, rand),
                filter: Filter::default(),
                transpose,
                ears: ears(layer.pan + pan) * volume,
                echo: sound.echo * volume,
                wobble_phase: rand.random(),
                gain: 0.0,
            }
        };
        sound.layers.iter().map(strand).collect()
    }

    pub fn layer(&self) -> &SoundLayer {
        &self.layer
    }

    /// Adds a block to the bus, `along` the layer's sweeps from 0 to 1, and ending at this gain.
    pub fn add_to(&mut self, bus: &mut Bus, along: f32, gain: f32) {
        if gain == 0.0 && self.gain == 0.0 {
            return;
        }
        let (bend, swell) = self.wobble();
        let (layer, transpose) = (&self.layer, self.transpose * bend);
        let mut samples = [0.0; BLOCK];
        self.oscillator.fill(&mut samples, layer.pitch * transpose * layer.sweep.powf(along));
        if let Some(filter) = &layer.filter {
            let cutoff = filter.cutoff * transpose * filter.sweep.powf(along);
            self.filter.apply(&mut samples, filter.pass, cutoff, filter.resonance);
        }

        let mut ramp = std::mem::replace(&mut self.gain, gain * swell);
        let step = (self.gain - ramp) / BLOCK as f32;
        for (index, sample) in samples.iter().enumerate() {
            ramp += step;
            bus.dry[index] += self.ears * (sample * ramp);
            bus.echo[index] += self.echo * (sample * ramp);
        }
    }

    /// What the pitch and the gain are multiplied by for the next block.
    fn wobble(&mut self) -> (f32, f32) {
        let Some(wobble) = &self.layer.wobble else { return (1.0, 1.0) };
        self.wobble_phase = (self.wobble_phase + wobble.rate * BLOCK_SECONDS).fract();
        let swing = sine(self.wobble_phase);
        (semitones(wobble.pitch * swing), 1.0 - wobble.volume * (1.0 - swing) / 2.0)
    }
}
