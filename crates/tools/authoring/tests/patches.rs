//! Changing what is not the mod's own writes the smallest patch.

use crate::support::{Scratch, paths, sources, thing};
use farhaul_authoring::{Change, Node, Reference, Slot, Thing, Type};
use farhaul_math::Rand;

/// The patch that these changes leave, on one line, if they leave one.
fn patch_after(name: &'static str, before: Option<&str>, changes: &[Change]) -> Option<String> {
    let file = format!("{name}.patch.ron");
    let scratch = Scratch::with_mod(&Vec::from_iter(before.map(|text| (file.as_str(), text))));
    let mut draft = scratch.draft();
    changes.iter().for_each(|change| draft.change(&thing(name), change).unwrap());
    draft.save().unwrap();
    scratch.sources().load().unwrap();
    let text = scratch.0.join(&file).exists().then(|| scratch.read(&file))?;
    Some(if before.is_some() { text } else { Node::parse(&text).to_string() })
}

fn set(path: &str, value: &str) -> Change {
    Change::Set(path.into(), value.into())
}

#[test]
fn each_kind_of_change_has_its_own_words() {
    let wreck = || Change::append(&"places".into(), r#"Derelict(id: "hauler", at: (0, 9000))"#);
    let last = format!(
        "places.{}",
        Node::parse(&sources().load().unwrap().filed_in("scenes")["start"].spelled_out())
            .get("places")
            .unwrap()
            .entries
            .len()
    );
    for (name, changes, patch) in [
        ("ships/courier", vec![set("flight.drag", "0.5")], "(flight: (drag: 0.5))"),
        (
            "ships/courier",
            vec![set("flight.drag", "0.5"), set("flight.drag", "0.6"), set("mass", "3")],
            "(flight: (drag: 0.6), mass: 3)",
        ),
        (
            "scenes/start",
            vec![set("places.0.at", "(2700, 1600)")],
            r#"(places: Edit(id: "harbor_ring", at: (2700, 1600)))"#,
        ),
        ("scenes/start", vec![set("places.0.at.1", "1600")], r#"(places: Edit(id: "harbor_ring", at: (2700, 1600)))"#),
        ("scenes/start", vec![set("start.heading", "0.5")], "(start: Space(heading: 0.5))"),
        (
            "scenes/start",
            vec![wreck(), set(&format!("{last}.at"), "(0, 9500)")],
            r#"(places: Add([Derelict(id: "hauler", at: (0, 9500))]))"#,
        ),
        (
            "scenes/start",
            vec![
                set("places.0.at", "(1, 9000)"),
                set("places.0.at", "(2700, 1500)"),
                Change::Remove("places.9".into()),
            ],
            "(places: Remove(at: (-6800, -2600)))",
        ),
        (
            "planets/mossfall",
            vec![set("sites.0.at.latitude", "17")],
            r#"(sites: Edit(id: "greenhouse", at: (latitude: 17)))"#,
        ),
        ("planets/mossfall", vec![Change::Remove("trade".into())], "(trade: None)"),
    ] {
        assert_eq!(patch_after(name, None, &changes).as_deref(), Some(patch));
    }
    for (name, changes) in [
        ("scenes/start", vec![set("places.0.at", "(0, 5000)"), set("places.0.at", "(2700, 1500)")]),
        ("scenes/start", vec![wreck(), Change::Remove(last.as_str().into())]),
    ] {
        assert_eq!(patch_after(name, None, &changes), None);
    }
}

#[test]
fn a_patch_that_was_written_by_hand_keeps_its_comments_and_its_wording() {
    let before =
        "// Mine.\r\n(\r\n  places: Before(\"tessel_belt\", Derelict( id: \"hauler\", at: (0,9000) )), // here\r\n)";
    let after = patch_after("scenes/start", Some(before), &[set("places.2.at", "(5, 9000)"), set("credits", "7")]);
    assert_eq!(after.unwrap(), before.replace("(0,", "(5,").replace("here\r\n", "here\r\n  credits: 7,\r\n"));
}

#[test]
fn any_change_to_any_base_thing_can_be_said_in_a_patch() {
    let (scratch, rand) = (Scratch::with_mod(&[]), &mut Rand::chacha(2));
    let mut draft = scratch.draft();
    let under = draft.under().clone();
    for (folder, _) in &Reference::get().kinds {
        let ids = Vec::from_iter(under.filed_in(folder).keys());
        // The base game has no pictures or fonts.
        let Ok(id) = rand.choice(&ids) else { continue };
        let thing = Thing { folder, id: id.to_string() };
        let root = Slot::of_file(&thing, false).unwrap();
        for _ in 0..8 {
            let text = draft.text_of(&thing).unwrap();
            let tree = Node::parse(&text);
            let path = rand.choice(&paths(&tree)).unwrap().clone();
            let (slot, parent) = (root.at(&tree, &path).unwrap(), root.at(&tree, &path.parent()).unwrap());
            let blank = slot.blank(&|_| Some("x".into()));
            let change = match parent.holds {
                Type::List(_) if rand.chance(0.4) => Change::Remove(path),
                Type::List(_) if rand.chance(0.6) => Change::Insert(path, blank),
                _ => Change::Set(path, blank),
            };
            draft.change(&thing, &change).unwrap_or_else(|cause| panic!("{thing}: {change:?}: {cause}"));
            let [got, wanted] = [draft.text_of(&thing), change.apply(&text)]
                .map(|it| root.without_defaults(&Node::parse(&it.unwrap())));
            assert!(got.means(&wanted), "{thing}: {change:?}");
        }
    }
}
