//! Pictures as ImageMagick writes them, whole and damaged. scripts/make-art-fixtures makes them.

use farhaul_math::Rand;
use farhaul_media::Image;
use glam::UVec2;
use std::fs;

const RED: [u8; 4] = [255, 0, 0, 255];
const BLUE: [u8; 4] = [0, 0, 255, 255];
/// What JPEG's compression may change a channel by.
const SLACK: u8 = 8;

/// Each file, with the colours of its left and its right.
const FLAGS: [(&str, [u8; 4], [u8; 4]); 13] = [
    ("plain.png", RED, BLUE),
    ("palette.png", RED, BLUE),
    ("deep.png", RED, BLUE),
    ("interlaced.png", RED, BLUE),
    ("grey.png", [54, 54, 54, 255], [18, 18, 18, 255]),
    ("clear.png", RED, [0; 4]),
    ("clear_palette.png", RED, [0; 4]),
    ("plain.jpg", RED, BLUE),
    ("progressive.jpg", RED, BLUE),
    ("cmyk.jpg", RED, BLUE),
    ("grey.jpg", [54, 54, 54, 255], [18, 18, 18, 255]),
    ("turned.jpg", RED, BLUE),
    ("jpeg_in_disguise.png", RED, BLUE),
];

fn file(name: &str) -> Vec<u8> {
    fs::read(format!("{}/tests/pictures/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

#[test]
fn every_kind_of_png_and_jpeg_has_its_colours_the_right_way_up() {
    for (name, left, right) in FLAGS {
        let image = Image::decode(&file(name)).unwrap_or_else(|cause| panic!("{name}: {cause:?}"));
        assert_eq!(image.size(), UVec2::new(32, 16), "{name}");
        for (x, wanted) in [(3, left), (28, right)] {
            let found = image.rgba().as_chunks::<4>().0[8 * 32 + x];
            assert!(found.iter().zip(wanted).all(|(a, b)| a.abs_diff(b) <= SLACK), "{name} has {found:?}");
        }
    }
}

#[test]
fn a_picture_shrinks_to_fit_and_clear_pixels_do_not_darken_it() {
    let image = Image::decode(&file("clear.png")).unwrap();
    assert_eq!(image.fitted(UVec2::splat(100)), image);
    assert_eq!(image.fitted(UVec2::new(100, 5)).size(), UVec2::new(10, 5));
    assert_eq!(image.fitted(UVec2::ZERO).rgba(), [255, 0, 0, 128]);
}

#[test]
fn too_large_a_picture_is_refused_by_its_header() {
    let mut wide = file("too_wide.png");
    let pixels = wide.windows(4).position(|name| name == b"IDAT").unwrap() + 4;
    wide.truncate(pixels);
    for (bytes, size) in [(wide, "4097 × 1 pixels"), (file("too_tall.jpg"), "8 × 4097 pixels")] {
        let message = Image::decode(&bytes).unwrap_err().message;
        assert!(message.contains(size) && message.contains("4096"), "{message}");
    }
}

#[test]
fn another_kind_of_file_is_named() {
    assert!(Image::decode(&file("gif_in_disguise.png")).unwrap_err().message.contains("GIF"));
    assert!(Image::decode(b"").unwrap_err().message.contains("not a PNG or a JPEG"));
}

#[test]
fn a_cut_picture_is_refused_unless_all_its_pixels_are_there() {
    for (name, ..) in FLAGS {
        let (bytes, whole) = (file(name), Image::decode(&file(name)).unwrap());
        for length in 0..bytes.len() {
            assert!(Image::decode(&bytes[..length]).ok().is_none_or(|it| it == whole), "{name} at {length}");
        }
    }
}

#[test]
fn a_mutated_picture_is_refused_or_is_whole() {
    let rand = &mut Rand::chacha(1);
    let rounds = if std::env::var_os("FARHAUL_LONG").is_some() { 20_000 } else { 300 };
    for original in FLAGS.map(|(name, ..)| file(name)) {
        for _ in 0..rounds {
            let mut bytes = original.clone();
            for _ in 0..=rand.below(3) {
                bytes[rand.below(original.len() as i64) as usize] = rand.below(256) as u8;
            }
            match Image::decode(&bytes) {
                Ok(image) => assert_eq!(image.rgba().len() as u32, 4 * image.size().element_product()),
                Err(cause) => assert!(!cause.message.is_empty() && !cause.help.is_empty()),
            }
        }
    }
}
