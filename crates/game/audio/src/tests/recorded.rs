//! Sounds and tunes from a mod's files. Each is a pure tone, so that a click or a wrong pitch shows.

use super::measure::{assert_clean, clicks, cycles, decibels, loudness, peak, rms};
use super::support::{BASE, modded, modded_with, sound};
use crate::lasting::Score;
use crate::recording::Recording;
use crate::synth::RATE;
use crate::voices::Note;
use crate::wav;
use farhaul_content::Occasion::{Engine, Flying, Impact, Walking};
use farhaul_content::{Content, Id, Tune};
use farhaul_math::Rand;
use farhaul_math::glam::Vec2;
use std::f64::consts::TAU;
use std::path::Path;
use std::sync::Arc;

const HEIGHT: f32 = 0.25;
const LEVEL: f32 = HEIGHT * std::f32::consts::FRAC_1_SQRT_2;
/// Half a second of 440 Hz on the left and 660 Hz on the right, from `oggenc`.
const OGG: &[u8] = include_bytes!("../../../../base/media/tests/sounds/stereo_44100.ogg");

/// A WAV that starts on a crest, as a careless cut would.
fn tone(hertz: f64, seconds: f64, rate: u32) -> Vec<u8> {
    const RATE_FIELD: std::ops::Range<usize> = 24..28;
    let frame = |index| Vec2::splat(HEIGHT * (TAU * hertz * f64::from(index) / f64::from(rate)).cos() as f32);
    let mut file = wav::encode(&Vec::from_iter((0..(seconds * f64::from(rate)).round() as u32).map(frame)));
    file[RATE_FIELD].copy_from_slice(&rate.to_le_bytes());
    file
}

fn with_horn(ron: &str, file: &[u8]) -> Arc<Content> {
    modded_with(&[("sounds/horn.ron", ron)], &[("sounds/horn.wav", file)]).unwrap()
}

fn flying(content: &Arc<Content>) -> Recording {
    let mut recording = Recording::new(content);
    recording.mix.music = Some(Flying);
    recording.run(8.0);
    recording
}

#[test]
fn a_file_alone_is_a_sound_with_its_own_pitch_height_and_length_at_any_rate() {
    for rate in [8_000, 22_050, 44_100, 48_000, 96_000] {
        let content = modded_with(&[], &[("sounds/horn.wav", &tone(500.0, 1.5, rate))]).unwrap();
        let frames = Recording::of_sound(&content, sound(&content, "horn"));
        let second = &frames[RATE as usize / 4..][..RATE as usize];
        assert!(cycles(second).abs_diff(500) <= 1 && (rms(second) - LEVEL).abs() < 2e-3, "{rate}");
        let heard = frames.iter().rposition(|frame| frame.x.abs() > HEIGHT / 2.0).unwrap() as f32 / RATE as f32;
        assert!((heard - 1.5).abs() < 0.015, "{rate}: {heard}");
        assert_clean(&format!("recorded-{rate}"), &frames);
    }
}

#[test]
fn resampling_adds_nothing_and_drops_what_is_too_high() {
    let middle = |hertz, rate| {
        let content = with_horn("()", &tone(hertz, 0.5, rate));
        Recording::of_sound(&content, sound(&content, "horn"))[RATE as usize / 5..][..RATE as usize / 5].to_vec()
    };
    assert!(decibels(rms(&middle(36_000.0, 96_000)) / LEVEL) < -60.0);
    // Each sample of a pure tone follows from its neighbours.
    let twice_cosine = 2.0 * (TAU * 2000.0 / f64::from(RATE)).cos() as f32;
    for rate in [8_000, 44_100] {
        let rest = Vec::from_iter(middle(2000.0, rate).windows(3).map(|it| it[0] + it[2] - twice_cosine * it[1]));
        assert!(decibels(rms(&rest) / LEVEL) < -60.0, "{rate}");
    }
}

#[test]
fn a_recorded_moment_pans_varies_and_echoes() {
    let play = |ron, pan| {
        let content = with_horn(ron, &tone(500.0, 0.5, 44_100));
        let mut recording = Recording::new(&content);
        [(); 4].map(|()| {
            recording.mixer.play(Note { pan, ..Note::of(sound(&content, "horn")) });
            recording.run(1.0).to_vec()
        })
    };
    let (start, tail) = (..RATE as usize / 4, RATE as usize * 6 / 10..);
    let [right, ..] = play("(volume: 0.5)", 1.0);
    assert!(right.iter().all(|frame| frame.x == 0.0) && (rms(&right[start]) - LEVEL / 2.0).abs() < 3e-3);
    let [echoing, ..] = play("(echo: 1)", 0.0);
    assert!(peak(&right[tail.clone()]) < 1e-4 && peak(&echoing[tail]) > 1e-3);
    let pitches = play("(vary: 4)", 0.0).map(|frames| cycles(&frames[start]));
    assert!(pitches.iter().all(|it| (94..160).contains(it)) && pitches.iter().any(|it| it.abs_diff(pitches[0]) > 3));
}

#[test]
fn a_file_over_a_base_sound_keeps_its_other_fields() {
    let content = modded_with(&[], &[("sounds/impact.ogg", OGG)]).unwrap();
    let impact = sound(&content, "impact");
    assert_eq!((impact.on, impact.vary), (Some(Impact), sound(&BASE, "impact").vary));
    assert!((Note::of(impact).seconds() - 0.5).abs() < 1e-3);
}

#[test]
fn a_badly_cut_loop_follows_the_level_without_a_click() {
    let content = modded_with(
        &[("sounds/engine.ron", "(on: Engine, sweep: 2)")],
        &[("sounds/engine.wav", &tone(200.0, 0.5015, 22_050))],
    );
    let mut recording = Recording::new(&content.unwrap());
    let [low, high] = [0.2, 1.0].map(|level| {
        recording.mix.drones = vec![(Engine, level)];
        recording.run(1.0);
        let frames = recording.run(1.0);
        (rms(frames), cycles(frames))
    });
    assert!(low.1.abs_diff(230) <= 2 && high.1.abs_diff(400) <= 2 && low.0 * 2.0 < high.0, "{low:?} {high:?}");
    assert_clean("recorded-loop", &recording.finish());
}

#[test]
fn a_seamless_tune_keeps_every_frame() {
    let content = modded_with(&[], &[("tunes/song.wav", &tone(310.0, 0.1, 44_100))]).unwrap();
    let mut recording = flying(&content);
    recording.run(2.0);
    let (first, second) = recording.run(2.0).split_at(RATE as usize);
    assert!(first.iter().zip(second).all(|(one, other)| one.distance(*other) < 1e-3));
    assert!(first.chunks(RATE as usize / 100).all(|stretch| rms(stretch) > 0.95 * LEVEL));
}

#[test]
fn an_ogg_tune_loops_obeys_the_music_volume_and_gives_way_to_the_next() {
    let content = modded_with(&[("tunes/song.ron", "(volume: 0.5)")], &[("tunes/song.ogg", OGG)]).unwrap();
    let mut recording = flying(&content);
    let frames = recording.run(1.0);
    assert!(cycles(frames).abs_diff(440) <= 2 && (rms(frames) - LEVEL).abs() < 0.01);
    recording.mix.music_volume = 0.0;
    recording.run(0.3);
    assert!(peak(recording.run(0.1)) < 1e-4);
    (recording.mix.music_volume, recording.mix.music) = (1.0, Some(Walking));
    recording.run(4.0);
    assert_clean("recorded-tune", &recording.finish());

    let seconds = Recording::of_tune(&content, content.get(&Id::new("song")).unwrap()).len() as f32 / RATE as f32;
    assert!((5.5..16.0).contains(&seconds), "{seconds}");
}

#[test]
fn a_recorded_tune_is_heard_instead_of_generated_ones_which_otherwise_take_turns() {
    let mut rand = Rand::chacha(1);
    let mut times_heard = |files: &[(&str, &[u8])]| {
        let song = r#"(tempo: 299, voices: [(sound: "info", plays: Bass)])"#;
        let content = modded_with(&[("tunes/song.ron", song)], files).unwrap();
        (0..40).filter(|_| Tune::choose(&content, Flying, &mut rand).unwrap().tempo == 299.0).count()
    };
    assert_eq!(times_heard(&[("tunes/song.ogg", OGG)]), 40);
    assert!((5..35).contains(&times_heard(&[])));
}

#[test]
fn a_reload_crossfades_to_a_new_or_changed_file_and_leaves_the_same_one_playing() {
    let song = |hertz| modded_with(&[], &[("tunes/song.wav", &tone(hertz, 0.7, 48_000))]).unwrap();
    let mut recording = flying(&BASE);
    for hertz in [300, 500] {
        recording.mix.content = song(hertz.into());
        recording.run(8.0);
        assert!(cycles(recording.run(1.0)).abs_diff(hertz as usize) <= 1);
    }
    assert_eq!(clicks(&recording.finish()), [0.0; 0]);

    let (mut reloaded, mut undisturbed) = (flying(&song(300.0)), flying(&song(300.0)));
    reloaded.mix.content = song(300.0);
    assert!(reloaded.run(1.0) == undisturbed.run(1.0));
}

#[test]
fn a_recorded_instrument_plays_the_tunes_note_for_as_long_as_it_is_held() {
    let tune = r#"(root: 150, voices: [(sound: "horn", plays: Bass, octave: 1, every: 4, hold: 2, spread: 0)])"#;
    let texts = [("sounds/horn.ron", "(pitch: 500)"), ("tunes/song.ron", tune)];
    let mut recording = flying(&modded_with(&texts, &[("sounds/horn.wav", &tone(500.0, 3.0, 32_000))]).unwrap());
    recording.run(0.5);
    assert!(cycles(recording.run(1.0)).abs_diff(300) <= 1);
    recording.run(1.5);
    assert!(peak(recording.run(0.5)) < 1e-4);
    assert_clean("recorded-instrument", &recording.finish());
}

#[test]
fn the_shortest_files_play_at_the_most_extreme_speeds() {
    for (frames, rate) in [(1, 8_000), (2, 192_000), (3, 44_100), (50, 192_000)] {
        let file = tone(3000.0, f64::from(frames) / f64::from(rate), rate);
        let content = with_horn("(on: Engine, vary: 12, sweep: 4, echo: 1)", &file);
        let (mut recording, horn) = (Recording::new(&content), sound(&content, "horn"));
        recording.mixer.prefer_drone(horn, Engine);
        recording.mix.drones = vec![(Engine, 1.0)];
        [-120.0, 0.0, 140.0].into_iter().for_each(|pitch| recording.mixer.play(Note { pitch, ..Note::of(horn) }));
        assert!((1e-4..0.9).contains(&peak(recording.run(0.3))), "{frames}");
    }
}

#[test]
fn the_example_tune_is_clean_across_its_seam_and_as_loud_as_the_rest() {
    let example = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../examples/mods/night_mail");
    let content = Arc::new(Content::load(&[example]).unwrap());
    let frames = Recording::of_tune(&content, Tune::choose(&content, Flying, &mut Rand::chacha(1)).unwrap());
    assert!((45..60).contains(&(frames.len() / RATE as usize)) && (-30.0..-24.0).contains(&loudness(&frames)));
    assert_clean("night-mail", &frames);
}

#[test]
fn check_names_the_file_and_the_cause() {
    for (path, file, cause) in [
        ("sounds/horn.wav", &tone(100.0, 61.0, 8_000)[..], "lasts 61 s, and the limit is 60 s"),
        ("sounds/horn.wav", b"ID3\x04", "this is MP3"),
        ("tunes/song.ogg", &OGG[..OGG.len() - 9], "cut short"),
    ] {
        let faults =
            String::from_iter(modded_with(&[], &[(path, file)]).unwrap().warnings().iter().map(|it| it.to_string()));
        assert!(faults.replace('\\', "/").contains(path) && faults.contains(cause), "{faults}");
    }
    assert!(modded(&[("sounds/horn.ron", "()")]).err().unwrap().contains("neither layers nor a recording"));
    assert!(modded(&[("tunes/song.ron", "()")]).err().unwrap().contains("neither voices nor a recording"));
}
