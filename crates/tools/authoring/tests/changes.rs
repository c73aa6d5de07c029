//! A change touches only its own value, and a new entry takes its neighbours' layout.

use crate::support::{Scratch, base_files, paths};
use farhaul_authoring::{Change, Node, Thing, ValuePath, quoted};
use farhaul_math::Rand;
use std::fs;

fn set(path: &str, value: &str) -> Change {
    Change::Set(path.into(), value.into())
}

#[test]
fn entries_come_and_go_in_the_layout_that_is_there() {
    let (add, remove) =
        (|list: &str, item| Change::append(&list.into(), item), |path: &str| Change::Remove(path.into()));
    for (before, change, after) in [
        ("(a : ( 1.0,/*x*/2 ))", set("a", "(1, 3)"), "(a : ( 1.0,/*x*/3 ))"),
        ("(a: Some(1))", set("a", "2"), "(a: Some(2))"),
        ("(a: Some(1))", set("a", "None"), "(a: None)"),
        ("(seed: 9007199254740992)", set("seed", "9007199254740993"), "(seed: 9007199254740993)"),
        ("(a: 1)", set("b.c", "2"), "(a: 1, b: (c: 2))"),
        ("(\r\n\ta: 1, // one\r\n)", set("b", "2"), "(\r\n\ta: 1, // one\r\n\tb: 2,\r\n)"),
        ("(\n  a: 1 // one\n)", set("b", "2"), "(\n  a: 1, // one\n  b: 2\n)"),
        ("(\n    a: 1,\n)", add("b", "(c: 2)"), "(\n    a: 1,\n    b: [\n        (c: 2),\n    ],\n)"),
        ("(a: [1, 2])", add("a", "3"), "(a: [1, 2, 3])"),
        ("(a: [\n  // none yet\n])", add("a", "3"), "(a: [\n  // none yet\n    3,\n])"),
        ("(a: [1, 2])", Change::Insert("a.0".into(), "0".into()), "(a: [0, 1, 2])"),
        ("(a: [1, 2, 3])", remove("a.1"), "(a: [1, 3])"),
        ("(a: [1, 2, 3])", remove("a.2"), "(a: [1, 2])"),
        ("(\r\n  a: 1,\r\n  b: 2,\r\n)", remove("b"), "(\r\n  a: 1,\r\n)"),
        ("(\n  a: 1, // why\n  b: 2,\n)", remove("a"), "(\n  // why\n  b: 2,\n)"),
        ("(a: [\n  1,\n])", remove("a.0"), "(a: [])"),
        ("\u{feff}(a: \"é\", b: 1)", set("b", "2"), "\u{feff}(a: \"é\", b: 2)"),
    ] {
        assert_eq!(change.apply(before).unwrap(), after, "{change:?}");
    }
}

/// The base game as a mod, so that every file of it is the mod's own.
fn copy_of_base(line_end: &str) -> (Scratch, Vec<(Thing, std::path::PathBuf)>) {
    let scratch = Scratch::with_mod(&[]);
    let copy = |file: farhaul_content::ContentFile| {
        let path = std::path::Path::new(file.folder).join(file.path.file_name().unwrap());
        scratch.write(&path, fs::read_to_string(&file.path).unwrap().replace("\r\n", "\n").replace('\n', line_end));
        (Thing::from(&file), scratch.0.join(path))
    };
    let files = base_files().into_iter().filter(|file| file.folder != "config").map(copy).collect();
    (scratch, files)
}

#[test]
fn opening_and_saving_every_base_file_changes_no_byte() {
    let (scratch, files) = copy_of_base("\n");
    let (before, mut draft) = (Vec::from_iter(files.iter().map(|(_, path)| fs::read(path).unwrap())), scratch.draft());
    for (thing, _) in &files {
        // Writing the whole of it over itself, as it would be printed, reaches every value.
        let whole = Node::parse(&draft.text_of(thing).unwrap()).to_string();
        draft.change(thing, &Change::Set(ValuePath::default(), whole)).unwrap();
    }
    assert!(draft.unsaved().is_empty());
    let spoil = |(thing, _): &(Thing, _), draft: &mut farhaul_authoring::Draft| draft.change(thing, &set("", "[0]"));
    draft.step(|draft| files.iter().try_for_each(|file| spoil(file, draft))).unwrap();
    // Each file is really written: once spoiled, and once as it was.
    draft.save().unwrap();
    draft.undo();
    assert_eq!(draft.unsaved().len(), files.len());
    draft.save().unwrap();
    for ((thing, path), bytes) in files.iter().zip(before) {
        assert!(fs::read(path).unwrap() == bytes, "{thing}");
    }
}

#[test]
fn one_edited_value_is_all_that_differs_and_undo_restores_it() {
    let rand = &mut Rand::chacha(21);
    for line_end in ["\n", "\r\n"] {
        let (scratch, files) = copy_of_base(line_end);
        let mut draft = scratch.draft();
        for round in 0..400 {
            let (thing, file) = rand.choice(&files).unwrap();
            let before = fs::read_to_string(file).unwrap();
            let tree = Node::parse(&before);
            let leaves =
                Vec::from_iter(paths(&tree).into_iter().filter(|path| tree.at(path).unwrap().bracket.is_none()));
            let Ok(path) = rand.choice(&leaves) else { continue };
            let old = tree.at(path).unwrap();
            let new = if old.is_text() { quoted("Æ \"x\" // \\ 🚀") } else { format!("{round}.125") };
            assert!(draft.step(|draft| draft.change(thing, &Change::Set(path.clone(), new.clone()))).unwrap());
            let wanted = [&before[..old.span.start], &new, &before[old.span.end..]].concat();
            // Saving looks at every file, so only some rounds go by way of the disk.
            let now = |draft: &mut farhaul_authoring::Draft| match round % 20 {
                0 => draft.save().map(|_| fs::read_to_string(file).unwrap()).unwrap(),
                _ => draft.text_of(thing).unwrap(),
            };
            assert!(now(&mut draft) == wanted, "{thing} at {path}");
            assert_eq!(draft.undo().as_ref(), Some(thing));
            assert!(now(&mut draft) == before, "{thing} at {path}");
        }
    }
}

#[test]
fn taking_any_entry_out_leaves_the_rest_and_every_comment() {
    let (rand, files) = (&mut Rand::chacha(3), base_files());
    let comments = |text: &str| {
        Vec::from_iter(text.lines().map(str::trim).filter(|line| line.starts_with("//")).map(str::to_owned))
    };
    for _ in 0..600 {
        let before = fs::read_to_string(&rand.choice(&files).unwrap().path).unwrap();
        let tree = Node::parse(&before);
        let items = Vec::from_iter(paths(&tree).into_iter().filter(|path| path.index().is_some()));
        let Ok(path) = rand.choice(&items) else { continue };
        let item = &before[tree.at(path).unwrap().span.clone()];
        let shorter = Change::Remove(path.clone()).apply(&before).unwrap();
        assert_eq!(comments(&shorter).len() + comments(item).len(), comments(&before).len(), "{path} of {before}");
        let again = Change::Insert(path.clone(), item.into()).apply(&shorter).unwrap();
        assert!(Node::parse(&again).means(&tree), "{path} of {before}");
        farhaul_loader::apply_patch(&again, "", "()").unwrap();
    }
}

#[test]
fn any_part_of_any_file_can_be_read() {
    let (rand, files) = (&mut Rand::chacha(4), base_files());
    for _ in 0..1500 {
        let file = rand.choice(&files).unwrap();
        let mut text = fs::read_to_string(&file.path).unwrap();
        let [from, length] = [text.len(), 40].map(|most| (rand.random() * most as f32) as usize);
        let (from, to) = (text.floor_char_boundary(from), text.floor_char_boundary(from + length));
        text.replace_range(from..to, rand.choice(&["", "\"", "(", "]", ":", "Some(", "é,", "/*", "{"]).unwrap());
        let read =
            farhaul_authoring::IndexedFile::new(file.path.clone(), file.into(), rand.chance(0.5), text.as_str().into());
        assert!(read.mentions.iter().all(|mention| text[mention.span.clone()].contains('"')));
    }
    assert_eq!(Node::parse(&"(".repeat(100_000)).inside.end, 100_000);
}
