//! Instruments that stand in for ears.

use crate::synth::RATE;
use crate::wav;
use farhaul_math::glam::Vec2;
use std::f32::consts::TAU;
use std::path::Path;

const MILLISECOND: usize = RATE as usize / 1000;

pub fn decibels(level: f32) -> f32 {
    20.0 * level.log10()
}

pub fn peak(frames: &[Vec2]) -> f32 {
    assert!(frames.iter().all(|frame| frame.is_finite()), "a sample is not finite");
    frames.iter().map(|frame| frame.abs().max_element()).fold(0.0, f32::max)
}

pub fn rms(frames: &[Vec2]) -> f32 {
    (frames.iter().map(|frame| f64::from(frame.length_squared())).sum::<f64>() / (2 * frames.len()) as f64).sqrt()
        as f32
}

/// How many times the left channel rises through zero.
pub fn cycles(frames: &[Vec2]) -> usize {
    frames.windows(2).filter(|pair| pair[0].x < 0.0 && pair[1].x >= 0.0).count()
}

fn offset(frames: &[Vec2]) -> f32 {
    let sum: farhaul_math::glam::DVec2 = frames.iter().map(|frame| frame.as_dvec2()).sum();
    (sum.abs().max_element() / frames.len() as f64) as f32
}

/// What lies above a frequency in Hz, falling by 12 dB an octave below it.
pub fn above(hertz: f32, frames: &[Vec2]) -> Vec<Vec2> {
    let (mut lows, pace) = ([Vec2::ZERO; 2], 1.0 - (-TAU * hertz / RATE as f32).exp());
    let pass = |frame: Vec2, low: &mut Vec2| {
        *low += (frame - *low) * pace;
        frame - *low
    };
    frames.iter().map(|&frame| lows.iter_mut().fold(frame, pass)).collect()
}

/// The loudest 50 ms in dB, without the bass that a laptop cannot play.
pub fn loudness(frames: &[Vec2]) -> f32 {
    decibels(above(150.0, frames).chunks_exact(50 * MILLISECOND).map(rms).fold(0.0, f32::max))
}

/// The seconds at which the wave jumps, counting the silence before and after it.
///
/// The third difference of a smooth wave is tiny, and that of noise is even. At a jump it spikes.
pub fn clicks(frames: &[Vec2]) -> Vec<f32> {
    /// A jump of 0.002, or -54 dB, makes a spike this high.
    const FAINTEST: f32 = 0.004;
    /// How many times the RMS of its neighbours a spike must be.
    const STANDS_OUT: f32 = 8.0;
    const NEIGHBOURS: usize = 3 * MILLISECOND;
    /// Frames either side that belong to the spike itself.
    const SPIKE: usize = 3;
    let silence = [Vec2::ZERO; NEIGHBOURS + SPIKE];
    let padded = [&silence[..], frames, &silence].concat();
    let jerks: Vec<Vec2> = padded.windows(4).map(|four| four[3] - 3.0 * (four[2] - four[1]) - four[0]).collect();
    let is_click = |window: &[Vec2]| {
        let spike = window[NEIGHBOURS].abs().max_element();
        let around = || rms(&window[..NEIGHBOURS - SPIKE]).max(rms(&window[NEIGHBOURS + SPIKE..]));
        spike >= FAINTEST && spike > STANDS_OUT * around()
    };
    let found = jerks.windows(2 * NEIGHBOURS + 1).enumerate().filter(|(_, window)| is_click(window));
    let mut seconds: Vec<f32> = found.map(|(index, _)| (index / MILLISECOND) as f32 / 1000.0).collect();
    seconds.dedup();
    seconds
}

/// Fails if a recording could hurt a speaker or an ear, clicks, or cannot be heard. It prints its
/// figures, and is saved if `FARHAUL_WAVS` names a folder.
pub fn assert_clean(name: &str, frames: &[Vec2]) {
    if let Some(folder) = std::env::var_os("FARHAUL_WAVS") {
        std::fs::create_dir_all(&folder).unwrap();
        std::fs::write(Path::new(&folder).join(format!("{name}.wav")), wav::encode(frames)).unwrap();
    }
    let (peak, loudness, offset) = (decibels(peak(frames)), loudness(frames), offset(frames));
    println!("{name:<16} peak {peak:5.1} dB, loudness {loudness:5.1} dB, offset {offset:.6}");
    assert!(peak <= -1.0, "{name} peaks at {peak} dB");
    assert!(loudness > -45.0, "{name} is too quiet, at {loudness} dB");
    assert!(offset < 1e-4, "{name} has an offset of {offset}");
    assert_eq!(clicks(frames), [0.0; 0], "{name} clicks at these seconds");
}

/// A second of 220 Hz that fades in and out.
fn smooth_tone() -> Vec<Vec2> {
    let sample = |time: f32| 0.5 * (TAU * 220.0 * time).cos() * (TAU * time / 2.0).sin();
    (0..RATE).map(|index| Vec2::splat(sample(index as f32 / RATE as f32))).collect()
}

#[test]
fn the_detector_hears_a_cut_a_lost_frame_and_a_faint_step() {
    let (tone, middle) = (smooth_tone(), RATE as usize / 2);
    assert_eq!(clicks(&tone), [0.0; 0]);
    assert_eq!(clicks(&tone[middle..]), [0.0]);
    assert_eq!(clicks(&tone[..middle]), [0.5]);

    let mut gapped = tone.clone();
    gapped.remove(middle + 55);
    assert_eq!(clicks(&gapped), [0.501]);

    let mut stepped = tone;
    stepped[middle..].iter_mut().for_each(|frame| frame.y *= 0.99);
    assert_eq!(clicks(&stepped), [0.5]);
}

#[test]
fn the_meters_read_a_known_tone() {
    let tone = smooth_tone();
    assert!((peak(&tone) - 0.5).abs() < 1e-3 && (rms(&tone) - 0.25).abs() < 1e-3);
    let lifted: Vec<Vec2> = tone.iter().map(|frame| frame + Vec2::X * 0.01).collect();
    assert!((offset(&lifted) - 0.01).abs() < 1e-4);
}
