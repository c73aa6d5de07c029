//! Sounds together, and changing. Noise would hide a click, so most of these use pure tones.

use super::measure::{assert_clean, cycles, decibels, loudness, peak, rms};
use super::support::{BASE, modded, sound};
use crate::recording::Recording;
use crate::synth::RATE;
use crate::voices::{MOST_VOICES, Note};
use farhaul_content::Occasion::{Cruise, Driving, Engine, Flying, Walking};
use farhaul_content::{Content, Sound};
use farhaul_math::Rand;
use std::sync::Arc;

fn with_pure_engine(pitch: u32) -> Arc<Content> {
    let engine = format!("(on: Engine, layers: [(pitch: {pitch}, sweep: 2, volume: 0.3, hold: 2)])");
    modded(&[("sounds/engine.ron", &engine)]).unwrap()
}

#[test]
fn the_engine_grows_louder_and_higher_with_the_throttle() {
    let mut recording = Recording::new(&BASE);
    let heard = [0.1, 0.4, 1.0].map(|throttle| {
        recording.mix.drones = vec![(Engine, throttle)];
        recording.run(0.5);
        let frames = recording.run(2.0);
        (rms(frames), cycles(frames))
    });
    assert!(heard.is_sorted_by(|low, high| low.0 * 1.3 < high.0 && low.1 < high.1), "{heard:?}");
    assert_clean("throttle-steps", &recording.finish());
}

#[test]
fn slamming_the_throttle_does_not_click() {
    let (mut recording, mut rand) = (Recording::new(&with_pure_engine(170)), Rand::chacha(1));
    for step in 0..40 {
        recording.mix.drones = vec![(Engine, (step % 2) as f32)];
        recording.run(rand.between(0.002, 0.8));
    }
    assert_clean("throttle-slams", &recording.finish());
}

#[test]
fn modes_crossfade_without_a_gap_or_a_click() {
    let mut recording = Recording::new(&BASE);
    for (mode, seconds) in [(Flying, 6.0), (Walking, 6.0), (Driving, 0.1), (Flying, 0.1), (Driving, 6.0)] {
        recording.mix.music = Some(mode);
        recording.run(seconds);
    }
    let fifths_of_a_second = recording.frames.chunks_exact(RATE as usize / 5).skip(10);
    let levels: Vec<f32> = fifths_of_a_second.map(rms).map(decibels).collect();
    assert!(levels.iter().all(|&level| level > -45.0), "{levels:.0?}");
    for mode in [Flying, Walking, Driving] {
        (recording.mix.music, recording.mix.drones) = (Some(mode), vec![(mode, 1.0)]);
        recording.run(3.0);
    }
    assert_clean("mode-changes", &recording.finish());
}

#[test]
fn each_volume_acts_at_once_on_its_own_sounds_without_a_click() {
    let content = with_pure_engine(170);
    for (name, music) in [("volume-effects", false), ("volume-music", true)] {
        let mut recording = Recording::new(&content);
        (recording.mix.music, recording.mix.drones) =
            if music { (Some(Flying), Vec::new()) } else { (None, vec![(Engine, 1.0)]) };
        recording.run(3.0);
        for (volumes, is_heard) in [([0.0, 1.0, 1.0], false), ([1.0, 0.0, 1.0], music), ([1.0, 1.0, 0.0], !music)] {
            [recording.mix.volume, recording.mix.effects_volume, recording.mix.music_volume] = volumes;
            recording.run(0.112);
            let level = decibels(rms(recording.run(0.2)));
            assert!(if is_heard { level > -40.0 } else { level < -90.0 }, "{name} is at {level} dB with {volumes:?}");
        }
        [recording.mix.volume, recording.mix.effects_volume, recording.mix.music_volume] = [1.0; 3];
        assert_clean(name, &recording.finish());
    }
}

#[test]
fn a_reload_crossfades_what_changed_and_leaves_the_rest() {
    let play = |reloaded: &Arc<Content>, music| {
        let mut recording = Recording::new(&with_pure_engine(200));
        (recording.mix.music, recording.mix.drones) = (music, vec![(Engine, 1.0)]);
        recording.run(1.0);
        recording.mix.content = reloaded.clone();
        recording.run(1.0);
        recording
    };
    let mut changed = play(&with_pure_engine(300), None);
    assert!(cycles(changed.run(1.0)).abs_diff(600) <= 1);
    assert_clean("reload", &changed.finish());

    let mut undisturbed = Recording::new(&with_pure_engine(200));
    (undisturbed.mix.music, undisturbed.mix.drones) = (Some(Flying), vec![(Engine, 1.0)]);
    assert!(play(&with_pure_engine(200), Some(Flying)).frames == undisturbed.run(2.0));
}

#[test]
fn stealing_a_voice_does_not_click() {
    let content = with_pure_engine(170);
    let mut recording = Recording::new(&content);
    for index in 0..MOST_VOICES * 3 {
        recording.mixer.play(Note { gain: 0.15, pitch: index as f32 / 7.0, ..Note::of(sound(&content, "engine")) });
        recording.run(0.014);
    }
    assert_clean("voice-stealing", &recording.finish());
}

#[test]
fn a_pile_up_is_limited_without_a_click_and_then_recovers() {
    let sounds: Vec<_> = BASE.all::<Sound>().map(|(_, sound)| sound).collect();
    let (mut recording, mut rand) = (Recording::new(&BASE), Rand::chacha(1));
    (recording.mix.music, recording.mix.drones) = (Some(Flying), vec![(Engine, 1.0), (Cruise, 1.0), (Flying, 1.0)]);
    for _ in 0..180 {
        for _ in 0..20 {
            recording.mixer.play(Note { pan: rand.between(-0.8, 0.8), ..Note::of(rand.choice(&sounds).unwrap()) });
        }
        recording.run(1.0 / 60.0);
    }
    assert!(peak(&recording.frames) > 0.8, "the limiter was not reached");
    (recording.mix.music, recording.mix.drones) = (None, Vec::new());
    recording.run(8.0);
    let chime = sound(&BASE, "info");
    recording.mixer.play(Note::of(chime));
    assert!((loudness(recording.run(1.0)) - loudness(&Recording::of_sound(&BASE, chime))).abs() < 0.5);
    assert_clean("pile-up", &recording.finish());
}

#[test]
fn a_warning_stands_clear_of_any_tune_at_full_volume() {
    let warnings = || BASE.all::<Sound>().filter(|(_, sound)| sound.on.is_some_and(|on| on.is_warning()));
    let mut least = f32::MAX;
    for (tune_id, tune) in BASE.all::<farhaul_content::Tune>() {
        let mut music = Recording::new(&BASE);
        music.mixer.prefer_tune(tune);
        (music.mix.music, music.mix.effects_volume) = (Some(tune.on), 0.0);
        for (id, warning) in warnings() {
            music.run(4.0);
            music.mixer.play(Note::of(warning));
            music.run(0.05);
            let margin = loudness(&Recording::of_sound(&BASE, warning)) - loudness(music.run(0.3));
            assert!(margin > 3.0, "{id} is {margin} dB over {tune_id}");
            least = least.min(margin);
        }
        assert!(loudness(music.run(6.0)) > -36.0, "{tune_id} did not come back");
        assert_clean(&format!("{tune_id}-ducking"), &music.finish());
    }
    println!("A warning is at least {least:.1} dB over the music");
}
