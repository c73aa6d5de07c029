//! Zips: those that `pack` makes, those that people make, and bad ones.

use crate::support::modded::shared_sources;
use crate::support::program::{Scratch, errors, farhaul};
use crate::support::root;
use farhaul_content::{Content, Diagnostics, Id, Ship};
use farhaul_math::Rand;
use std::fs;
use std::io::{Cursor, Write};
use std::path::{Path, PathBuf};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

pub const SHIP: &str = r#"(name: "Wren", outline: [(0, 9), (9, 0), (-9, 0)])"#;

pub fn zipped(files: &[(&str, &str)]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (path, text) in files {
        zip.start_file(*path, SimpleFileOptions::default()).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn load(zip: &Path) -> Result<Content, Diagnostics> {
    shared_sources().with_mods(vec![zip.into()]).load()
}

fn load_bytes(name: &str, bytes: &[u8]) -> Result<Content, Diagnostics> {
    let scratch = Scratch::new();
    scratch.write(name, bytes);
    load(&scratch.0.join(name))
}

#[track_caller]
fn assert_is_birds(content: &Content, from: &str) {
    assert!(content.warnings().is_empty(), "{from}: {:?}", content.warnings());
    assert_eq!(content.mods()[0].id, "birds", "{from}");
    assert_eq!(content.get(&Id::<Ship>::new("möwe")).expect(from).name, "Wren");
}

/// scripts/make-test-zips wrote these.
fn real_zips() -> Vec<PathBuf> {
    let files = fs::read_dir(root().join("tests/travel/files")).unwrap().map(|entry| entry.unwrap().path());
    let mut zips = Vec::from_iter(files.filter(|path| path.extension().is_some_and(|it| it == "zip")));
    zips.sort();
    zips
}

#[test]
fn zips_from_real_programs_load() {
    assert_eq!(real_zips().len(), 6);
    real_zips().iter().for_each(|zip| assert_is_birds(&load(zip).unwrap(), &zip.to_string_lossy()));
}

#[test]
fn zips_load_as_other_systems_lay_them_out() {
    let manifest = r#"(name: "Birds")"#;
    let from_macos = [
        ("birds/mod.ron", manifest),
        ("birds/.DS_Store", "\0"),
        ("birds/ships/mo\u{308}we.ron", SHIP),
        ("__MACOSX/birds/._mod.ron", "\0"),
        ("__MACOSX/birds/ships/._mo\u{308}we.ron", "\0"),
    ];
    let from_powershell =
        [("birds\\mod.ron", manifest), ("birds\\ships\\möwe.ron", SHIP), ("birds\\ships\\Thumbs.db", "")];
    let with_a_readme = [("README.txt", "Hello"), ("x/birds/MOD.RON", manifest), ("x/birds/Ships/möwe.ron", SHIP)];
    let with_no_top = [("mod.ron", manifest), ("ships/möwe.ron", SHIP)];
    for (name, files) in [
        ("a.zip", &from_macos[..]),
        ("b.ZIP", &from_powershell),
        ("c.zip", &with_a_readme),
        ("birds (2).zip", &with_no_top),
    ] {
        assert_is_birds(&load_bytes(name, &zipped(files)).unwrap(), name);
    }
}

#[test]
fn a_bad_zip_is_refused_with_its_cause() {
    let manifest = r#"(name: "Birds")"#;
    let whole = zipped(&[("mod.ron", manifest)]);
    for (bytes, cause) in [
        (whole[..whole.len() - 9].to_vec(), "damaged or cut short"),
        (zipped(&[("ships/a.ron", SHIP)]), "has no mod.ron"),
        (zipped(&[("a/mod.ron", manifest), ("b/mod.ron", manifest)]), "more than one mod"),
        (zipped(&[("mod.ron", manifest), ("../a.ron", "")]), "outside the mod"),
        (zipped(&[("mod.ron", manifest), ("ships\\..\\..\\a.ron", "")]), "outside the mod"),
        (zipped(&[("mod.ron", manifest), ("C:/a.ron", "")]), "outside the mod"),
        (zipped(&[("m/mod.ron", manifest), ("m/ships/a.ron", "(\n  nmae: 1)")]), "a.ron:2:3"),
    ] {
        let said = load_bytes("a.zip", &bytes).unwrap_err().to_string();
        assert!(said.contains(cause) && said.contains("a.zip"), "{cause} in {said}");
    }
}

/// Where a zip's list gives the unpacked size of its last file.
fn claimed_size(zip: &mut [u8]) -> &mut [u8] {
    let entry = zip.windows(4).rposition(|bytes| bytes == b"PK\x01\x02").unwrap();
    &mut zip[entry + 24..entry + 28]
}

#[test]
fn a_zip_that_swells_is_refused_whatever_size_it_claims() {
    let mut zip = zipped(&[("mod.ron", r#"(name: "Big")"#), ("ships/a.ron", &" ".repeat(12 << 20))]);
    assert!(zip.len() < 100_000);
    for (claim, cause) in
        [(12u32 << 20, "larger than 8 MB"), (3 << 30, "once it is unpacked"), (50, "cannot be unpacked")]
    {
        claimed_size(&mut zip).copy_from_slice(&claim.to_le_bytes());
        let said = load_bytes("a.zip", &zip).unwrap_err().to_string();
        assert!(said.contains(cause), "{cause} in {said}");
    }
}

#[test]
fn cut_and_mutated_zips_never_panic_or_hang() {
    let (rand, zips) = (&mut Rand::chacha(22), Vec::from_iter(real_zips().iter().map(|path| fs::read(path).unwrap())));
    let (scratch, mut outcomes) = (Scratch::new(), [0; 2]);
    for round in 0..crate::support::short_or_long(1500, 50_000) {
        let mut bytes = zips[round % zips.len()].clone();
        let mut spot = |length: usize| rand.next_u32() as usize % length;
        match round % 5 {
            0 => bytes.truncate(spot(bytes.len())),
            1 => drop(bytes.drain(spot(bytes.len() / 2)..bytes.len() / 2)),
            count => (0..count).for_each(|_| {
                let at = spot(bytes.len());
                bytes[at] = [0, 0xff, spot(256) as u8][spot(3)];
            }),
        }
        scratch.write("birds.zip", &bytes);
        // Listing opens the zip. Only some go on to a whole load, which takes far longer.
        let (zip, sources) = (scratch.0.join("birds.zip"), shared_sources());
        if !sources.files_of(Some(&zip)).is_empty() && round % 7 == 0 {
            outcomes[usize::from(load(&zip).is_ok())] += 1;
        }
    }
    assert!(outcomes.iter().all(|&count| count > 5), "{outcomes:?}");
}

#[test]
fn packing_twice_gives_the_same_bytes_and_a_broken_mod_is_not_packed() {
    let scratch = Scratch::new();
    let pack =
        |from: &str, to: &str| farhaul("pack").args([scratch.0.join(from), scratch.0.join(to)]).output().unwrap();
    let files = [("mod.ron", r#"(name: "Birds")"#), ("ships/möwe.ron", SHIP), ("README.md", "Birds.")];
    files.iter().for_each(|(path, text)| scratch.write(&format!("a/birds/{path}"), text));
    let litter = [(".git/HEAD", "x"), ("ships/möwe.ron~", "("), ("old.zip", "")];
    files.iter().rev().chain(&litter).for_each(|(path, text)| scratch.write(&format!("b/birds/{path}"), text));
    fs::File::options()
        .write(true)
        .open(scratch.0.join("b/birds/mod.ron"))
        .unwrap()
        .set_modified(std::time::UNIX_EPOCH)
        .unwrap();
    for (from, to) in [("a/birds", "a.zip"), ("b/birds", "b/birds/b.zip"), ("b/birds", "b/birds/b.zip")] {
        let output = pack(from, to);
        assert!(output.status.success(), "{}", errors(&output));
        assert_eq!(fs::read(scratch.0.join(to)).unwrap(), fs::read(scratch.0.join("a.zip")).unwrap());
    }
    let names = Vec::from_iter(
        zip::ZipArchive::new(fs::File::open(scratch.0.join("a.zip")).unwrap()).unwrap().file_names().map(String::from),
    );
    assert_eq!(names, ["birds/README.md", "birds/mod.ron", "birds/ships/möwe.ron"]);

    scratch.write("a/birds/ships/möwe.ron", "(");
    assert_eq!(pack("a/birds", "a.zip").status.code(), Some(1));
    assert_is_birds(&load(&scratch.0.join("a.zip")).unwrap(), "the earlier zip");
    assert_eq!(pack("b/birds", "b/birds/mod.ron").status.code(), Some(2));
}
