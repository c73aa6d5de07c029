//! Mods made with nothing but the editor's commands.

use super::{add, flat, fresh, on_globe, run, set, value};
use crate::bot::Bot;
use crate::support::Game;
use crate::support::modded::content_with;
use crate::support::program::{errors, farhaul};
use bevy::math::DVec3;
use farhaul_authoring::{Node, Reference, Thing};
use farhaul_content::{BodyPart, Character, Dialogue, Id, Mission, Model, Planet, Scene, Ship, Station};
use farhaul_editor::Command::{self, Choose, Copy, Delete, Move, New, Open, Save, Size, Turn, Undo};

#[test]
fn a_station_and_a_planet_are_made_and_the_bot_delivers_between_them() {
    let (scratch, editor) = &mut fresh();
    run(
        editor,
        [New(Thing::of::<Station>("depot")), add("corridor", flat(500.0, 150.0)), add("room", flat(760.0, 150.0))],
    );
    run(
        editor,
        [add("person", flat(800.0, 180.0)), set("people.0.name", "\"Ada\""), add("props/table", flat(700.0, 80.0))],
    );
    run(editor, [New(Thing::of::<Planet>("pebble")), add("sites/village", on_globe(10.0, 45.0))]);
    run(
        editor,
        [
            add("sites/race", on_globe(-20.0, -10.0)),
            add("gate", on_globe(-30.0, -50.0)),
            add("gate", on_globe(10.0, -50.0)),
        ],
    );
    assert_eq!(editor.check(), []);
    run(
        editor,
        [New(Thing::of::<Mission>("errand")), add("from_ada", DVec3::ZERO), add("for_village", DVec3::ZERO), Save],
    );

    let checked = farhaul("check").arg(&scratch.0).output().unwrap();
    assert!(checked.status.success() && checked.stderr.is_empty(), "{}", errors(&checked));
    let content = content_with(&[&scratch.0]);
    let (station, planet) =
        (content.get(&Id::<Station>::new("depot")).unwrap(), content.get(&Id::<Planet>::new("pebble")).unwrap());
    assert_eq!((station.rooms.len(), station.people.len(), planet.sites[1].gates.len()), (3, 1, 2));
    let mut bot = Bot::new(Game::of(&content, "test_flight"), 1);
    bot.think(3.0);
    let mut stages = Vec::new();
    while let Some(goal) = bot.story_goal() {
        assert!(bot.finish_stage(&goal), "{}", bot.lately());
        stages.push(goal.stage().id.clone());
    }
    assert_eq!(stages, ["from_ada", "for_village"]);
    assert!(bot.is_done("errand") && bot.credits() > 100 && bot.crates("crockery") == 0, "{}", bot.lately());
}

#[test]
fn things_are_moved_turned_sized_copied_and_deleted_on_the_grid() {
    let (_scratch, editor) = &mut fresh();
    let (scene, station) = (Thing::of::<Scene>("test_flight"), Thing::of::<Station>("waystop"));
    let choose = |path: &str| Choose(path.into());
    for (commands, path, wanted) in [
        (vec![choose("places.0"), Move(flat(1240.0, -860.0))], "places.0.at", "(1200, -900)"),
        (vec![Command::Snap(false), Move(flat(1240.4, -860.0)), Command::Snap(true)], "places.0.at", "(1240, -860)"),
        (vec![choose("start"), Turn(0.26)], "start.heading", "0.25"),
        (
            vec![add("belts/iron_belt#ring", flat(0.0, 9000.0)), Size(2.0)],
            "places.1",
            r#"Belt(id: "iron_belt", at: (0, 6000), radius: 6000, width: 1600)"#,
        ),
        (vec![add("beacon", flat(500.0, 0.0))], "beacons", r#"[(place: "waystop", at: (500, 0), when: Always)]"#),
        (
            vec![Open(station.clone()), choose("rooms.1"), Turn(0.25)],
            "rooms.1.shape",
            "Rect(x: 450, y: 50, w: 60, h: 200)",
        ),
        (vec![Undo, choose("rooms.2"), Size(1.5)], "rooms.2.shape", "Circle(x: 680, y: 150, r: 210)"),
        (vec![choose("props.0"), Turn(-0.25), Copy], "props.1", r#"(prop: "table", at: (740, 50), heading: 0.75)"#),
        (vec![Delete], "props", r#"[(prop: "table", at: (700, 90), heading: 0.75)]"#),
        (vec![add("person", flat(50.0, 50.0)), Copy], "people.2.id", "\"somebody_2\""),
        (vec![add("stop", flat(300.0, 40.0))], "people.2.routine", "Rounds([(90, 10), (300, 40)])"),
        (
            vec![New(Thing::of::<Planet>("a")), choose("pad"), Move(on_globe(3.2, 9.9))],
            "pad",
            "(latitude: 3, longitude: 10)",
        ),
        (
            vec![
                add("river", on_globe(0.0, 60.0)),
                add("point", on_globe(0.0, 68.0)),
                add("point", on_globe(5.0, 90.0)),
            ],
            "landscape.rivers.0.through",
            "[(latitude: 0, longitude: 59), (latitude: 0, longitude: 68), (latitude: 5, longitude: 90)]",
        ),
        (vec![choose("landscape.rivers.0"), Size(100.0)], "landscape.rivers.0.width", "30"),
        (
            vec![
                New(Thing::of::<Model>("a")),
                add("cone", DVec3::ZERO),
                Move(DVec3::new(0.52, 0.0, 1.0)),
                Turn(0.25),
                Size(0.5),
            ],
            "solids.1",
            "(form: Column(8), size: (0.5, 0.5, 0.5), at: (0.5, 0, 1), taper: 0, tilt: (0, 0, -90))",
        ),
        (vec![Open(Thing::of::<Ship>("dart")), choose("outline.0"), Move(flat(0.0, 91.0))], "outline.0", "(0, 92)"),
        (
            vec![New(Thing::of::<Character>("a")), add("body_parts/hood", DVec3::ZERO), Command::Reorder(-9)],
            "look.parts.0",
            "\"hood\"",
        ),
        (
            vec![New(Thing::of::<BodyPart>("a")), choose("head.0"), Move(DVec3::new(0.0, 0.104, 1.62))],
            "head.0.at",
            "(0, 0.1, 1.62)",
        ),
        (vec![New(Thing::of::<Dialogue>("a")), add("reply", DVec3::ZERO)], "nodes.0.replies.0.goto", "\"line_2\""),
    ] {
        run(editor, commands);
        assert_eq!(value(editor, path), wanted);
    }
    run(editor, [Open(scene), choose("places.0")]);
    let before = editor.draft().text_of(editor.chosen().0);
    for refused in [
        Copy,
        Size(2.0),
        set("credits", "-1"),
        set("credits", "1,5"),
        set("start.heading", "NaN"),
        set("name", "\"a\", b: 1"),
        New(Thing::of::<Ship>("courier")),
    ] {
        assert!(editor.run(refused.clone()).is_err(), "{refused:?}");
    }
    assert_eq!(editor.draft().text_of(editor.chosen().0), before);
    assert!(!editor.check().iter().any(|fault| fault.is_error()), "{:?}", editor.check());
    (0..60).for_each(|_| run(editor, [Undo]));
    assert!(editor.draft().unsaved().is_empty());
}

#[test]
fn dragging_a_base_thing_writes_only_what_moved() {
    let (scratch, editor) = &mut fresh();
    run(editor, [Open(Thing::of::<Scene>("start")), Choose("places.5".into()), Move(flat(3000.0, -7000.0)), Save]);
    let patch = std::fs::read_to_string(scratch.0.join("scenes/start.patch.ron")).unwrap();
    assert_eq!(patch, "(\n    places: Edit(id: \"kiln\", at: (3000, -7000)),\n)\n");
    run(editor, [Undo, Save]);
    assert!(!scratch.0.join("scenes/start.patch.ron").exists());
}

#[test]
fn a_new_thing_of_any_kind_opens_and_one_that_is_drawn_passes_its_checks() {
    let (_scratch, editor) = &mut fresh();
    let drawn =
        ["body_parts", "characters", "dialogues", "missions", "models", "planets", "scenes", "ships", "stations"];
    for (folder, _) in &Reference::get().kinds {
        run(editor, [New(Thing { folder, id: format!("new_{folder}") })]);
        assert!(Node::parse(&editor.draft().text_of(editor.chosen().0).unwrap()).has_keys());
        if !drawn.contains(&folder.as_str()) {
            run(editor, [Command::Discard]);
        }
    }
    assert_eq!(editor.check().iter().find(|fault| fault.is_error()), None);
}

#[test]
fn a_new_person_takes_an_id_from_their_name_and_a_first_part_joins_the_hull() {
    let (_scratch, editor) = &mut fresh();
    run(editor, [Open(Thing::of::<Station>("waystop")), add("person", flat(640.0, 150.0))]);
    run(editor, [set("people.1.name", "\"Ada Lark\""), set("people.1.name", "\"Bo\"")]);
    assert_eq!(value(editor, "people.1.id"), "\"ada_lark\"");
    run(editor, [Open(Thing::of::<Ship>("dart")), add("wing", flat(20.0, 0.0))]);
    assert_eq!(value(editor, "art.0.shape"), format!("Polygon({})", value(editor, "outline")));
    assert!(value(editor, "art.2").contains("mirror: true") && editor.check().is_empty());
}

#[test]
fn all_that_the_palette_lists_can_be_added() {
    let (_scratch, editor) = &mut fresh();
    let palette = Node::parse(include_str!("../../crates/tools/editor/palette.ron"));
    for (folder, _) in &Reference::get().kinds {
        let Some(kind) = palette.entries.iter().find(|entry| entry.name().unwrap() == *folder) else { continue };
        run(editor, [New(Thing { folder, id: format!("new_{folder}") })]);
        for entry in &kind.value.entries {
            let id = entry.value.get("id").unwrap().unquoted();
            assert!(!editor.content().text(&format!("editor.add.{id}")).starts_with("editor."), "{id} has no name");
            entry
                .value
                .get("picture")
                .iter()
                .for_each(|it| _ = farhaul_content::parse_ron::<Model>(&id, &format!("(solids: {it})")).unwrap());
            run(editor, [add(&id, if folder == "planets" { on_globe(20.0, 40.0) } else { flat(200.0, 20.0) })]);
        }
    }
    assert_eq!(
        editor.check().iter().find(|fault| fault.is_error() && !fault.message.contains("not on the floor")),
        None
    );
}
