//! Saving, other programs' changes, and unsaved work after a crash.

use crate::support::{Scratch, root, thing};
use farhaul_authoring::{Change, Draft, Outside};
use std::fs;

const FILE: &str = "models/old/a.ron";
const MODEL: &str = "(\n    radius: 1,\n    // Its pieces.\n\n    solids: [(form: Box, size: (1, 1, 1))],\n)\n";

fn edited(scratch: &Scratch) -> Draft {
    let mut draft = scratch.draft();
    draft.step(|draft| draft.change(&thing("models/a"), &Change::Set("radius".into(), "2".into()))).unwrap();
    draft
}

#[test]
fn a_file_is_saved_where_it_was_and_as_it_was_encoded() {
    let marked = |text: &str| format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let encodings: [&dyn Fn(&str) -> Vec<u8>; 4] = [
        &|text| text.replace('\n', "\r").into(),
        &|text| marked(text).into(),
        &|text| marked(text).encode_utf16().flat_map(u16::to_le_bytes).collect(),
        &|text| marked(text).encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ];
    for encode in encodings {
        let scratch = Scratch::with_mod(&[]);
        scratch.write(FILE, encode(MODEL));
        let mut draft = edited(&scratch);
        assert!(draft.sources().load().unwrap().filed_in("models")["a"].text().contains("radius: 2"));
        assert_eq!(fs::read(scratch.0.join(FILE)).unwrap(), encode(MODEL));
        draft.save().unwrap();
        assert_eq!(fs::read(scratch.0.join(FILE)).unwrap(), encode(&MODEL.replace("radius: 1", "radius: 2")));
        assert_eq!(fs::read_dir(scratch.0.join("models/old")).unwrap().count(), 1);
    }
}

#[test]
fn what_another_program_wrote_is_never_written_over() {
    let scratch = Scratch::with_mod(&[(FILE, MODEL)]);
    let mut draft = edited(&scratch);
    scratch.write(FILE, MODEL.replace("Box", "Ball"));
    assert_eq!(draft.save().unwrap(), [Outside::Merged(FILE.into())]);
    assert_eq!(scratch.read(FILE), MODEL.replace("Box", "Ball").replace("radius: 1", "radius: 2"));

    let mut draft = scratch.draft();
    draft.step(|draft| draft.change(&thing("models/a"), &Change::Set("radius".into(), "3".into()))).unwrap();
    let theirs = MODEL.replace("radius: 1", "radius: 4");
    scratch.write(FILE, &theirs);
    let copy = format!("{FILE}.unsaved1.bak");
    assert_eq!(draft.save().unwrap(), [Outside::SetAside(FILE.into(), copy.as_str().into())]);
    assert!(scratch.read(&copy).contains("radius: 3"));
    draft.undo();
    draft.save().unwrap();
    assert_eq!(scratch.read(FILE), theirs);
    assert!(scratch.sources().load().unwrap().warnings().is_empty());
}

#[test]
fn steps_are_undone_one_at_a_time_past_another_programs_change() {
    let scratch = Scratch::with_mod(&[(FILE, MODEL)]);
    let mut draft = edited(&scratch);
    draft.step(|draft| draft.change(&thing("models/a"), &Change::Set("radius".into(), "3".into()))).unwrap();
    let theirs = MODEL.replace("Box", "Ball");
    scratch.write(FILE, &theirs);
    draft.reload();
    for radius in ["radius: 2", "radius: 1"] {
        draft.undo();
        assert_eq!(draft.text_of(&thing("models/a")).unwrap(), theirs.replace("radius: 1", radius));
    }
    assert_eq!(draft.has_steps(), (false, true));
}

#[test]
fn nor_is_a_file_that_appeared_meanwhile_or_that_cannot_be_read() {
    let scratch = Scratch::with_mod(&[("models/broken.ron", "(radius: ")]);
    scratch.write("models/latin.ron", b"(// caf\xe9\n)");
    let mut draft = scratch.draft();
    draft.create(&thing("models/b"), MODEL).unwrap();
    scratch.write("models/b.ron", "theirs");
    assert!(draft.create(&thing("models/latin"), MODEL).unwrap_err().contains("left as it is"));
    assert!(
        draft
            .change(&thing("models/broken"), &Change::Set("radius".into(), "1".into()))
            .unwrap_err()
            .contains("broken.ron:1:")
    );
    assert!(matches!(draft.save().unwrap()[..], [Outside::SetAside(..)]));
    assert_eq!([scratch.read("models/b.ron"), scratch.read("models/broken.ron")], ["theirs", "(radius: "]);
    for id in ["models/../x", "models/", "models/Hut", "models/NUL", "models/a.patch"] {
        assert!(draft.create(&thing(id), MODEL).is_err(), "{id}");
    }
}

#[test]
fn unsaved_work_is_offered_back() {
    let scratch = Scratch::with_mod(&[(FILE, MODEL), ("models/gone.ron", MODEL)]);
    let mut crashed = edited(&scratch);
    crashed.create(&thing("models/new"), MODEL).unwrap();
    crashed.delete(&thing("models/gone"));
    crashed.keep_unsaved().unwrap();
    assert!(scratch.sources().load().unwrap().warnings().is_empty());

    scratch.write(FILE, MODEL.replace("Box", "Ball"));
    let mut draft = scratch.draft();
    assert_eq!(draft.recoverable().unwrap().len(), 3);
    assert_eq!(draft.recover().unwrap(), [Outside::Merged(FILE.into())]);
    draft.save().unwrap();
    draft.keep_unsaved().unwrap();
    assert!(scratch.read(FILE).contains("radius: 2") && scratch.read(FILE).contains("Ball"));
    assert!(scratch.read("models/new.ron") == MODEL && !scratch.0.join("models/gone.ron").exists());
    assert!(scratch.draft().recoverable().unwrap().is_empty());
}

#[test]
fn format_1_of_unsaved_work_opens_and_reaches_nothing_outside_the_mod() {
    let fixture = fs::read_to_string(root().join("tests/fixtures/format_1/unsaved.ron")).unwrap();
    let scratch = Scratch::with_mod(&[(".farhaul-unsaved.ron", &fixture)]);
    let mut draft = scratch.draft();
    draft.recover().unwrap();
    assert!(draft.sources().load().unwrap().filed_in("models").contains_key("bollard"));
    scratch.write(".farhaul-unsaved.ron", fixture.replace("models/bollard", "../bollard"));
    assert!(scratch.draft().recoverable().unwrap().is_empty());
    scratch.write(".farhaul-unsaved.ron", fixture.replace("format: 1", "format: 2"));
    assert!(scratch.draft().recoverable().unwrap_err().contains("newer"));
}
