//! Every sound and tune, alone.

use super::measure::{above, assert_clean, clicks, decibels, loudness, peak, rms};
use super::support::{BASE, Scratch, modded, sound};
use crate::recording::{Recording, write_wavs};
use crate::synth::RATE;
use crate::voices::Note;
use farhaul_content::{Occasion, Sound, Tune};
use farhaul_math::Rand;
use farhaul_math::glam::Vec2;

fn assert_soft(name: &str, frames: &[Vec2]) {
    assert_clean(name, frames);
    let treble = decibels(rms(&above(4000.0, frames)) / rms(frames));
    assert!(treble < -20.0, "{name} is shrill: its treble is at {treble} dB");
}

#[test]
fn every_sound_is_clean_and_soft() {
    for (id, sound) in BASE.all::<Sound>() {
        assert_soft(id.as_str(), &Recording::of_sound(&BASE, sound));
    }
}

#[test]
fn every_tune_is_clean_soft_and_quiet_but_never_silent() {
    for (id, tune) in BASE.all::<Tune>() {
        let frames = Recording::of_tune(&BASE, tune);
        assert_soft(id.as_str(), &frames);
        assert!(loudness(&frames) < -18.0, "{id} is loud");
        assert!(frames.chunks(4 * RATE as usize).take(15).all(|stretch| loudness(stretch) > -40.0), "{id} has a gap");
    }
}

#[test]
fn every_occasion_has_a_sound_and_every_mode_a_tune() {
    use Occasion::{
        Choose, Cruise, Danger, Dock, Driving, Engine, Explosion, Flying, Focus, Footstep, Gain, HullHit, Impact, Info,
        Jump, Launch, Motor, Refuse, Scoop, ShieldHit, Shot, Skid, Tyres, Walking,
    };
    let moments = [Impact, Shot, ShieldHit, HullHit, Explosion, Scoop, Dock, Launch, Footstep, Jump];
    let interface = [Info, Gain, Danger, Focus, Choose, Refuse];
    let lasting = [Engine, Cruise, Motor, Tyres, Skid, Flying, Walking, Driving];
    for occasion in [&moments[..], &interface, &lasting].concat() {
        assert!(BASE.all::<Sound>().any(|(_, sound)| sound.on == Some(occasion)), "{occasion:?}");
        assert_eq!(BASE.all::<Tune>().any(|(_, tune)| tune.on == occasion), occasion.is_mode(), "{occasion:?}");
    }
}

#[test]
fn a_layer_has_the_pitch_height_and_side_that_its_file_gives() {
    let tone = "(layers: [(pitch: 500, volume: 0.2, pan: 1, delay: 0.5, hold: 2)])";
    let content = modded(&[("sounds/tone.ron", tone)]).unwrap();
    let frames = Recording::of_sound(&content, sound(&content, "tone"));
    let second = &frames[RATE as usize..2 * RATE as usize];
    assert_eq!(peak(&frames[..RATE as usize / 2]), 0.0);
    assert!(second.windows(2).filter(|pair| pair[0].y < 0.0 && pair[1].y >= 0.0).count().abs_diff(500) <= 1);
    assert!((rms(second) - 0.2 / 2_f32.sqrt()).abs() < 1e-3);
    assert!(second.iter().all(|frame| frame.x == 0.0));
}

#[test]
fn the_sharpest_envelope_allowed_does_not_click() {
    let blip = "(layers: [(pitch: 300, volume: 0.3, attack: 0.004, release: 0.02)])";
    let content = modded(&[("sounds/blip.ron", blip)]).unwrap();
    assert_eq!(clicks(&Recording::of_sound(&content, sound(&content, "blip"))), [0.0; 0]);
}

/// Replaces each `<a|b|c>` with one of its choices.
fn roll(template: &str, rand: &mut Rand) -> String {
    let pieces = template.split(['<', '>']);
    pieces.map(|piece| *rand.choice(&piece.split('|').collect::<Vec<_>>()).unwrap()).collect()
}

#[test]
fn the_extremes_that_check_allows_stay_finite_and_unclipped() {
    let layer = "(wave: <Sine|Triangle|Saw|Square|Noise>, pitch: <20|440|10000>, sweep: <0.01|1|100>, volume: 1,
        pan: <-1|0|1>, attack: <0.004|0.004|10>, hold: <0|10>, release: <0.02|10>,
        filter: (pass: <Low|Band|High>, cutoff: <20|440|16000>, sweep: <0.01|1|100>, resonance: <0.5|12>),
        wobble: (rate: <0.01|40>, pitch: <0|12>, volume: <0|1>)),";
    let voice = r#"(sound: "engine", plays: <Bass|Chord|Arpeggio|Melody>, octave: <0|6>, every: <0.25|64>,
        hold: <0|64>, spread: 1),"#;
    let engine = format!("(on: Engine, vary: <0|12>, echo: 1, layers: [{}])", layer.repeat(8));
    let tune = format!(
        "(on: Flying, tempo: <10|300>, root: <20|1000>, scale: [<11|0, 1|0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11>],
        chords: [1], bar: <1|64>, voices: [{}])",
        voice.repeat(8)
    );
    let mut rand = Rand::chacha(1);
    for _ in 0..16 {
        let (engine, tune) = (roll(&engine, &mut rand), roll(&tune, &mut rand));
        let content = modded(&[("sounds/engine.ron", &engine), ("tunes/drift.ron", &tune)]).unwrap();
        let mut recording = Recording::new(&content);
        recording.mix.music = Some(Occasion::Flying);
        for level in [1.0, 0.01, 1.0] {
            recording.mix.drones = vec![(Occasion::Engine, level)];
            recording.mixer.play(Note::of(sound(&content, "engine")));
            recording.run(0.4);
        }
        assert!((0.1..0.9).contains(&peak(&recording.frames)), "{engine}\n{tune}");
    }
}

#[test]
fn check_refuses_a_tune_that_cannot_be_played() {
    let good = r#"(on: Flying, tempo: 60, root: 110, scale: [0, 4, 7], chords: [1, 3],
        voices: [(sound: "bell", plays: Bass)])"#;
    assert!(modded(&[("tunes/test.ron", good)]).is_ok());
    for (right, wrong, message) in [
        ("Flying", "Shot", "a tune cannot play on `Shot`"),
        ("[0, 4, 7]", "[0, 7, 4]", "this scale does not rise"),
        ("[0, 4, 7]", "[0, 4, 12]", "`scale` is 12"),
        ("[0, 4, 7]", "[]", "`scale` has 0 entries"),
        ("[1, 3]", "[0]", "`chords` is 0"),
        ("[1, 3]", "[4]", "`chords` is 4"),
        ("bell", "bel", "did you mean `bell`?"),
    ] {
        let faults = modded(&[("tunes/test.ron", &good.replace(right, wrong))]).err().unwrap();
        assert!(faults.contains(message), "{faults}");
    }
}

#[test]
fn every_sound_and_tune_is_written_to_a_file() {
    let scratch = Scratch::new();
    let files = write_wavs(&BASE, &scratch.0).unwrap();
    assert_eq!(files.len(), BASE.all::<Sound>().count() + BASE.all::<Tune>().count());
    assert!(files.iter().all(|file| file.metadata().unwrap().len() > 10_000));
    // A file is no folder.
    assert!(write_wavs(&BASE, &files[0]).unwrap_err().to_string().contains(".wav"));
}
