//! Content past the stated limits is refused, with the limit in the message.

use crate::support::{Scratch, clean, only_error, ship};
use std::fs::File;

fn assert_refused(path: &str, text: &str, words: &str) {
    let error = only_error(&Scratch::with_mod(&[(path, text)]).sources(), words);
    assert!(error.to_string().len() < 2000, "the report quotes too much");
}

#[test]
fn size() {
    // These files are holes, which take no room on the disk.
    let hollow = |scratch: &Scratch, index: u32, bytes| {
        File::create(scratch.0.join(format!("ships/{index}.ron"))).unwrap().set_len(bytes).unwrap();
    };
    let scratch = Scratch::with_mod(&[("ships/0.ron", "")]);
    hollow(&scratch, 0, (8 << 20) + 1);
    only_error(&scratch.sources(), "file is larger than 8 MB");
    (0..33).for_each(|index| hollow(&scratch, index, 8 << 20));
    only_error(&scratch.sources(), "mod is larger than 256 MB");
}

#[test]
fn nesting() {
    let site = |depth| {
        let needs = format!("{}Always{}", "Not(".repeat(depth), ")".repeat(depth));
        format!("(name: \"A\", verb: \"A\", model: \"flag\", activity: Visit, needs: {needs})")
    };
    clean(&Scratch::with_mod(&[("sites/a.ron", &site(63))]).sources());
    assert_refused("sites/a.ron", &site(64), "more than 64 deep");
    assert_refused("ships/courier.patch.ron", &"[".repeat(1_000_000), "more than 64 deep");
}

#[test]
fn counts() {
    assert_refused("ships/a.ron", &ship(&format!("art: [{}]", "(),".repeat(20_001))), "more than 20000 entries");
    let row = format!("[{}],", "0,".repeat(10_000));
    assert_refused("ships/a.ron", &ship(&format!("art: [{}]", row.repeat(51))), "more than 500000 values");
    assert_refused("ships/a.ron", &format!("(name: \"{}\")", "é".repeat(5001)), "longer than 10000 bytes");
    assert_refused("ships/courier.patch.ron", &format!("({})", "art: Add([]),".repeat(2001)), "more than 2000 changes");
}

#[test]
fn vertices_and_extent() {
    let ring = |corners: u32| {
        let turn = |corner| corner as f32 / corners as f32;
        let corner = |index| {
            format!("({}, {}),", 300.0 * farhaul_math::cos_t(turn(index)), 300.0 * farhaul_math::sin_t(turn(index)))
        };
        format!("(shape: Polygon([{}])),", (0..corners).map(corner).collect::<String>())
    };
    let station = |rooms: String| format!("(name: \"A\", rooms: [{rooms}])");
    clean(&Scratch::with_mod(&[("stations/a.ron", &station(ring(512)))]).sources());
    assert_refused("stations/a.ron", &station(ring(513)), "from 3 to 512");
    assert_refused("stations/a.ron", &station(ring(500).repeat(41)), "at most 20000");
    assert_refused("stations/a.ron", "(name: \"A\", size: (1e9, 1e9))", "to 20000");
}

#[test]
fn one_file_gets_a_bounded_number_of_reports() {
    let scene = format!("(ship: \"courier\", start: Space(), missions: [{}])", "\"nope\",".repeat(10_000));
    assert_eq!(Scratch::with_mod(&[("scenes/a.ron", &scene)]).sources().load().unwrap_err().0.len(), 50);
}
