//! Makes up a tune's notes as it goes.

use crate::synth::BLOCK_SECONDS;
use crate::voices::Note;
use farhaul_content::{Content, Figure, Tune, TuneVoice};
use farhaul_math::Rand;
use std::sync::Arc;

/// Hz. An instrument of layers is written at this pitch.
const CONCERT_PITCH: f32 = 440.0;
/// A chord's notes, in steps along the scale from the one that it is built on.
const TRIAD: [usize; 3] = [0, 2, 4];
/// A melody's moves along the scale. Most are short, as in singing.
const MOVES: [isize; 8] = [-2, -1, -1, -1, 1, 1, 1, 2];
/// The softest that a note is played, so that no two sound quite alike.
const SOFTEST: f32 = 0.7;
/// Semitones.
const OCTAVE: usize = 12;
const SECONDS_A_MINUTE: f32 = 60.0;

pub(crate) struct Composer {
    tune: Arc<Tune>,
    beats: f64,
    /// One for each of the tune's voices.
    players: Vec<Player>,
}

#[derive(Clone, Default)]
struct Player {
    /// Turns that it has had, whether or not it played.
    turns: usize,
    /// The bar of its last turn.
    bar: usize,
    resting: bool,
    /// Where its melody stands, in steps along the scale.
    step: usize,
}

impl Composer {
    pub fn new(tune: Arc<Tune>) -> Self {
        let player = Player { step: tune.scale.len() / 2, ..Player::default() };
        Self { beats: 0.0, players: vec![player; tune.voices.len()], tune }
    }

    /// The notes that start in the next block.
    pub fn advance(&mut self, content: &Content, rand: &mut Rand) -> Vec<Note> {
        let (tune, mut notes) = (&*self.tune, Vec::new());
        for (voice, player) in tune.voices.iter().zip(&mut self.players) {
            let due = player.turns as f64 * f64::from(voice.every);
            if due > self.beats {
                continue;
            }
            let steps = player.take_turn(tune, voice, (due / f64::from(tune.bar)) as usize, rand);
            // A tune that is fading out may name an instrument that a reload has removed.
            let Some(sound) = content.get(&voice.sound) else { continue };
            let own_pitch = if sound.recording.is_some() { sound.pitch } else { CONCERT_PITCH };
            let lowest = OCTAVE as f32 * ((tune.root / own_pitch).log2() + voice.octave as f32);
            notes.extend(steps.into_iter().map(|step| Note {
                sound: sound.clone(),
                gain: tune.volume * voice.volume * rand.between(SOFTEST, 1.0),
                pan: rand.between(-voice.spread, voice.spread),
                pitch: lowest + height(tune, step) as f32,
                hold: voice.hold * SECONDS_A_MINUTE / tune.tempo,
            }));
        }
        self.beats += f64::from(BLOCK_SECONDS * tune.tempo / SECONDS_A_MINUTE);
        notes
    }
}

impl Player {
    /// What it plays now, in steps along the scale.
    fn take_turn(&mut self, tune: &Tune, voice: &TuneVoice, bar: usize, rand: &mut Rand) -> Vec<usize> {
        let turn = self.turns;
        self.turns += 1;
        if std::mem::replace(&mut self.bar, bar) != bar {
            self.resting = rand.chance(voice.rest);
        }
        if self.resting || !rand.chance(voice.chance) {
            return Vec::new();
        }
        let (base, octave) = (tune.chords[bar % tune.chords.len()] as usize - 1, tune.scale.len());
        // Folded into one octave, each chord lies close to the last.
        let mut chord = TRIAD.map(|step| (base + step) % octave);
        chord.sort_unstable();
        let [low, middle, high] = chord;
        match voice.plays {
            Figure::Bass => vec![base],
            Figure::Chord => chord.to_vec(),
            Figure::Arpeggio => {
                let figure = [low, middle, high, low + octave, high, middle];
                vec![figure[turn % figure.len()]]
            }
            Figure::Melody => self.wander(tune, chord, rand).into_iter().collect(),
        }
    }

    /// Moves the melody within an octave and a half, or rests if every move would clash.
    fn wander(&mut self, tune: &Tune, chord: [usize; 3], rand: &mut Rand) -> Option<usize> {
        let clashes = |step: usize| {
            let interval = |&note: &usize| height(tune, step).abs_diff(height(tune, note)) % OCTAVE;
            !chord.contains(&(step % tune.scale.len()))
                && chord.iter().map(interval).any(|gap| gap == 1 || gap == OCTAVE - 1)
        };
        let reached = MOVES.iter().filter_map(|&by| self.step.checked_add_signed(by));
        let choices: Vec<usize> = reached.filter(|&step| step <= tune.scale.len() * 3 / 2 && !clashes(step)).collect();
        self.step = *rand.choice(&choices).ok()?;
        Some(self.step)
    }
}

/// Semitones from the root to a step of the scale, which may lie in a higher octave.
fn height(tune: &Tune, step: usize) -> usize {
    tune.scale[step % tune.scale.len()] as usize + OCTAVE * (step / tune.scale.len())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Semitones above the root of each note that a lone voice plays in C major, once a second.
    fn solo(plays: Figure, chords: &[u32], seconds: usize) -> Vec<i32> {
        let content = Content::load(&[]).unwrap();
        let mut tune = Tune::clone(content.all::<Tune>().next().unwrap().1);
        (tune.tempo, tune.root, tune.bar) = (60.0, CONCERT_PITCH, 2);
        (tune.scale, tune.chords) = (vec![0, 2, 4, 5, 7, 9, 11], chords.to_vec());
        tune.voices.truncate(1);
        let voice = &mut tune.voices[0];
        (voice.plays, voice.octave, voice.every, voice.chance, voice.rest) = (plays, 0, 1.0, 1.0, 0.0);
        let (mut composer, mut rand) = (Composer::new(Arc::new(tune)), Rand::xorshift(1));
        let blocks = ((seconds as f32 - 0.5) / BLOCK_SECONDS) as usize;
        (0..blocks).flat_map(|_| composer.advance(&content, &mut rand)).map(|note| note.pitch.round() as i32).collect()
    }

    #[test]
    fn figures_follow_the_chords_in_time() {
        assert_eq!(solo(Figure::Bass, &[1, 5], 5), [0, 0, 7, 7, 0]);
        assert_eq!(solo(Figure::Chord, &[1, 4], 3), [0, 4, 7, 0, 4, 7, 0, 5, 9]);
        assert_eq!(solo(Figure::Arpeggio, &[1], 7), [0, 4, 7, 12, 7, 4, 0]);
    }

    #[test]
    fn a_melody_visits_every_note_that_does_not_clash() {
        let mut notes = solo(Figure::Melody, &[1], 400);
        notes.sort_unstable();
        notes.dedup();
        // Over C major, F and B are a semitone from the chord.
        assert_eq!(notes, [0, 2, 4, 7, 9, 12, 14, 16]);
    }
}
