//! Sounds from real programs, and spoilt ones. scripts/make-test-sounds made the files.

use farhaul_math::Rand;
use farhaul_media::{Playback, Recording};
use std::f32::consts::TAU;
use std::ops::Range;
use std::path::Path;
use std::time::{Duration, Instant};

/// Seconds.
const LIMIT: u32 = 10;
/// Each file's name, channels, rate and frames.
const PLAYABLE: [(&str, usize, u32, usize); 10] = [
    ("u8_mono_8000.wav", 1, 8_000, 200),
    ("s16_stereo_44100.wav", 2, 44_100, 441),
    ("s24_stereo_96000.wav", 2, 96_000, 480),
    ("s32_mono_48000.wav", 1, 48_000, 240),
    ("f32_stereo_22050.wav", 2, 22_050, 441),
    ("f64_mono_16000.wav", 1, 16_000, 160),
    ("piped_mono_11025.wav", 1, 11_025, 441),
    ("stereo_44100.ogg", 2, 44_100, 22_050),
    ("stereo_96000.ogg", 2, 96_000, 9_600),
    ("skeleton_mono_8000.ogg", 1, 8_000, 24_000),
];

fn file(name: &str) -> Vec<u8> {
    std::fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/sounds").join(name)).unwrap()
}

fn frames(bytes: &[u8]) -> Vec<[f32; 2]> {
    Playback::new(&Recording::decode(bytes, LIMIT).unwrap()).collect()
}

fn refusal(bytes: &[u8], most_seconds: u32) -> String {
    Recording::open(bytes, most_seconds).unwrap_err().message
}

fn find(bytes: &[u8], wanted: &[u8]) -> usize {
    bytes.windows(wanted.len()).position(|it| it == wanted).unwrap()
}

fn pages(ogg: &[u8]) -> Vec<Range<usize>> {
    let page_at = |start: usize| {
        let segments = ogg.get(start + 27..)?.get(..usize::from(*ogg.get(start + 26)?))?;
        let end = start + 27 + segments.len() + segments.iter().map(|&it| usize::from(it)).sum::<usize>();
        (end <= ogg.len() && ogg[start..].starts_with(b"OggS")).then_some(start..end)
    };
    std::iter::successors(page_at(0), |page| page_at(page.end)).collect()
}

/// Gives each page its checksum again, so that a change gets as far as the decoder.
fn resealed(mut ogg: Vec<u8>) -> Vec<u8> {
    let shift = |sum: u32, _| (sum << 1) ^ ((sum >> 31) * 0x04c1_1db7);
    for page in pages(&ogg) {
        let page = &mut ogg[page];
        page[22..26].fill(0);
        let sum = page.iter().fold(0, |sum, &byte| (0..8).fold(sum ^ (u32::from(byte) << 24), shift));
        page[22..26].copy_from_slice(&sum.to_le_bytes());
    }
    ogg
}

fn overwritten(mut bytes: Vec<u8>, at: usize, with: &[u8]) -> Vec<u8> {
    bytes[at..at + with.len()].copy_from_slice(with);
    resealed(bytes)
}

#[test]
fn files_from_real_programs_hold_their_tone() {
    for (name, channels, rate, count) in PLAYABLE {
        let recording = Recording::open(&file(name), LIMIT).unwrap();
        assert_eq!((recording.rate(), recording.frames()), (rate, count), "{name}");
        let played = Vec::from_iter(Playback::new(&recording));
        assert!(played.len() == count && played == frames(&file(name)), "{name}");
        for (side, hertz) in [440.0, if channels == 2 { 660.0 } else { 440.0 }].into_iter().enumerate() {
            let tone = |index: usize| 0.5 * (TAU * hertz * index as f32 / rate as f32).sin();
            let error: f32 = played.iter().enumerate().map(|(index, frame)| (frame[side] - tone(index)).abs()).sum();
            assert!(error / (count as f32) < 0.01, "{name} is out by {}", error / count as f32);
        }
    }
}

#[test]
fn tags_and_spare_bits_change_nothing() {
    let (wav, list) = (file("s16_stereo_44100.wav"), b"LIST\x11\0\0\0INFOINAM\x05\0\0\0Tone\0\0");
    let (head, data) = wav.split_at(find(&wav, b"data"));
    assert!(frames(&[head, list, data, list].concat()) == frames(&wav));

    // An extensible header may say that only 24 of each 32 bits count.
    let wide = file("s32_mono_48000.wav");
    assert_eq!((&wide[20..22], wide[38]), (&[0xfe, 0xff][..], 32));
    assert!(frames(&overwritten(wide.clone(), 38, &[24])) == frames(&wide));

    let ogg = file("stereo_44100.ogg");
    assert!(frames(&[&ogg[..], b"TAG", &[0; 125]].concat()) == frames(&ogg));
    let endless_tag = overwritten(ogg.clone(), find(&ogg, b"\x03vorbis") + 7, &[0xff; 4]);
    assert!(frames(&endless_tag) == frames(&ogg));
}

#[test]
fn a_refusal_names_the_cause() {
    let (ogg, wav) = (file("stereo_44100.ogg"), file("s16_stereo_44100.wav"));
    let (mut flipped, codebook) = (ogg.clone(), find(&ogg, b"\x05vorbis") + 11);
    flipped[ogg.len() - 5] ^= 1;
    let setup_page = pages(&ogg)[1].clone();
    for (bytes, cause) in [
        (file("opus.ogg"), "this is Ogg Opus"),
        (file("lame.mp3"), "this is MP3"),
        (file("adpcm.wav"), "compressed as ADPCM"),
        (file("mu_law.wav"), "compressed as mu-law"),
        (file("surround.wav"), "has 6 channels"),
        (b"fLaC\0\0".to_vec(), "this is FLAC"),
        (b"(on: Shot)".to_vec(), "neither Ogg Vorbis nor WAV"),
        (Vec::new(), "is empty"),
        (wav[..wav.len() - 8].to_vec(), "cut short"),
        (overwritten(wav.clone(), 24, &[1, 0, 0, 0]), "rate is 1 Hz"),
        (overwritten(wav[..44].to_vec(), 40, &[0; 4]), "has no samples"),
        (ogg[..ogg.len() - 8].to_vec(), "cut short"),
        (flipped, "checksum"),
        ([&ogg[..setup_page.start], &ogg[setup_page.end..]].concat(), "a page is missing"),
        ([ogg.clone(), file("stereo_96000.ogg")].concat(), "more than one sound"),
        (overwritten(ogg.clone(), codebook, &[0xff; 5]), "header makes no sense"),
        (overwritten(ogg.clone(), codebook, &[0; 2]), "header makes no sense"),
    ] {
        assert!(refusal(&bytes, LIMIT).contains(cause), "{cause}: {}", refusal(&bytes, LIMIT));
    }
}

#[test]
fn the_limit_holds_whatever_a_header_says() {
    let ogg = file("skeleton_mono_8000.ogg");
    assert!(Recording::open(&ogg, 3).is_ok());
    assert_eq!(refusal(&ogg, 2), "this sound lasts 3 s, and the limit is 2 s");
    for position in [1, u64::MAX / 2] {
        let lie = |ogg, page: &Range<usize>| overwritten(ogg, page.start + 6, &position.to_le_bytes());
        let lying = pages(&ogg).iter().fold(ogg.clone(), lie);
        assert!(refusal(&lying, 2).contains("the limit is 2 s"));
        assert!(frames(&lying).len().abs_diff(24_000) < 1000);
    }

    let long = [file("piped_mono_11025.wav"), vec![0; 11_025 * 2 * 2]].concat();
    assert_eq!(refusal(&long, 2), "this sound lasts 3 s, and the limit is 2 s");
    assert_eq!(frames(&overwritten(long, 40, &20_u32.to_le_bytes())).len(), 10);
}

#[test]
fn recordings_are_equal_when_their_files_are() {
    let wav = file("s16_stereo_44100.wav");
    let [one, same, other] =
        [wav.clone(), wav.clone(), overwritten(wav, 99, &[7])].map(|it| Recording::open(&it, LIMIT).unwrap());
    assert!(one == same && one != other);
    assert_eq!(format!("{one:?}"), "Recording(0.01 s at 44100 Hz)");
}

#[test]
fn cut_and_mutated_sounds_never_panic_or_hang() {
    let rounds = if std::env::var_os("FARHAUL_LONG").is_some() { 20_000 } else { 200 };
    let (mut rand, mut outcomes) = (Rand::chacha(1), [0; 2]);
    for (name, ..) in PLAYABLE {
        let whole = file(name);
        for round in 0..rounds {
            let mut bytes = whole.clone();
            for _ in 0..=rand.below(3) {
                // Half of them fall among the headers.
                let reach = if rand.chance(0.5) { 64 } else { bytes.len() };
                let any = rand.next_u32() as u8;
                bytes[rand.below(reach as i64) as usize] = *rand.choice(&[0, 0xff, any, any]).unwrap();
            }
            if rand.chance(0.2) {
                bytes.truncate(rand.below(bytes.len() as i64) as usize);
            }
            let (bytes, start) = (resealed(bytes), Instant::now());
            for outcome in [Recording::open(&bytes, LIMIT), Recording::decode(&bytes, LIMIT)] {
                outcomes[usize::from(outcome.is_ok())] += 1;
                match outcome {
                    Ok(recording) => assert_eq!(Playback::new(&recording).count(), recording.frames()),
                    Err(fault) => assert!(!fault.message.is_empty() && !fault.help.is_empty()),
                }
            }
            assert!(start.elapsed() < Duration::from_secs(10), "{name} stalled in round {round}");
        }
    }
    assert!(outcomes.iter().all(|&count| count > rounds), "{outcomes:?}");
}
