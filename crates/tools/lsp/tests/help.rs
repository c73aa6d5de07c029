//! Completion, hover, definitions and references.

use crate::client::{Client, checkout, edited};
use lsp_types::Url;
use serde_json::{Value, json};

const MISSION: &str = r#"(title: "A", stages: [(id: "first", text: "Go", until: Always, effects: [Set("went")])])"#;

#[test]
fn fields_choices_and_ids_are_completed_in_half_written_files_and_patches() {
    let mut client = Client::with_mod(&[("missions/a.ron", MISSION)]);
    for (path, typed, label, completed, absent) in [
        ("ships/a.ron", "(name: \"é🚀\", fli|", "flight", "(name: \"é🚀\", flight: ", "name"),
        ("ships/a.ron", "(\r\n  flight: (|\r\n  mass: 3", "drag", "(\r\n  flight: (drag: \r\n  mass: 3", "hull"),
        ("ships/a.ron", "(ma|as: 3)", "mass", "(mass: 3)", "drag"),
        ("ships/a.ron", "(is_alive: |\n mass: 3)", "true", "(is_alive: true\n mass: 3)", "hull"),
        (
            "scenes/a.ron",
            "(ship: \"cou|\n  credits: 3, name: \"x\")",
            "courier",
            "(ship: \"courier\"\n  credits: 3, name: \"x\")",
            "mossfall",
        ),
        ("scenes/a.ron", "(ship: \"|\")", "courier", "(ship: \"courier\")", "None"),
        ("scenes/a.ron", "(places: [Pl|])", "Planet", "(places: [Planet(id: \"\", at: (0, 0))])", "Add"),
        (
            "scenes/a.ron",
            "(places: [Planet(id: |)])",
            "mossfall",
            "(places: [Planet(id: \"mossfall\")])",
            "harbor_ring",
        ),
        ("scenes/a.ron", "(cargo: {|})", "glass", "(cargo: {\"glass\": })", "ship"),
        ("scenes/a.ron", "(effects: [Goto(\"a\", \"|", "first", "(effects: [Goto(\"a\", \"first\"", "a"),
        (
            "missions/b.ron",
            "(stages: [(until: Not(Flag(\"w|\")))])",
            "went",
            "(stages: [(until: Not(Flag(\"went\")))])",
            "w",
        ),
        (
            "missions/b.ron",
            "(stages: [(spot: |, place: \"mossfall\")])",
            "greenhouse",
            "(stages: [(spot: \"greenhouse\", place: \"mossfall\")])",
            "first",
        ),
        (
            "dialogues/a.ron",
            "(openings: [|], nodes: [(id: \"hi\")])",
            "hi",
            "(openings: [\"hi\"], nodes: [(id: \"hi\")])",
            "first",
        ),
        ("scenes/start.patch.ron", "(places: |)", "Add", "(places: Add([]))", "Station"),
        ("scenes/start.patch.ron", "(places: Add([Sun(id: |", "red", "(places: Add([Sun(id: \"red\"", "mossfall"),
        (
            "scenes/start.patch.ron",
            "(places: Edit(id: \"kiln\", |))",
            "at",
            "(places: Edit(id: \"kiln\", at: ))",
            "radius",
        ),
        (
            "planets/mossfall.patch.ron",
            "(landscape: (pads: Edit(name: \"|\")))",
            "The water meadow",
            "(landscape: (pads: Edit(name: \"The water meadow\")))",
            "Mossfall",
        ),
        (
            "missions/b.ron",
            "(stages: [(place: \"harbor_ring\", spot: |)])",
            "quartermaster",
            "(stages: [(place: \"harbor_ring\", spot: \"quartermaster\")])",
            "village",
        ),
        (
            "missions/seed_stock.patch.ron",
            "(stages: Edit(id: \"x\", until: |))",
            "Used",
            "(stages: Edit(id: \"x\", until: Used))",
            "Pay",
        ),
        ("config/tuning.ron", "(frontier: (to|))", "toll", "(frontier: (toll: ))", "frontier"),
        ("mod.ron", "(name: \"x\", |)", "needs", "(name: \"x\", needs: )", "name"),
        ("text/en.ron", "{\"menu.m|\"}", "menu.mods", "{\"menu.mods\": }", "None"),
    ] {
        let place = client.typed(path, typed);
        let items = client.ask("textDocument/completion", place)["result"].as_array().unwrap().clone();
        let find = |label: &str| items.iter().find(|item| item["label"] == label);
        let item = find(label).unwrap_or_else(|| {
            panic!("{typed} has no {label} in {:?}", Vec::from_iter(items.iter().map(|it| &it["label"])))
        });
        assert_eq!(edited(&client.texts[path], &json!([item["textEdit"]])), completed);
        assert_eq!(find(absent), None, "{typed}");
    }
    let place = client.typed("ships/a.ron", "( // fli|\n)");
    assert_eq!(client.ask("textDocument/completion", place)["result"], json!([]));
}

#[test]
fn hover_gives_the_meaning_the_unit_the_range_and_the_default() {
    let mut client = Client::with_mod(&[]);
    for (path, typed, words) in [
        ("ships/a.ron", "(name: \"🚀\", ma|ss: 3)", &["Tonnes", "0.1 to 100000", "default `20`"][..]),
        ("ships/a.ron", "(flight: (drag: 0.|5))", &["Multiplies the velocity", "one step of 1/60 s", "0.01 to 1"]),
        ("planets/a.ron", "(landscape: (rivers: [(wid|th: 3", &["Across its bed", "metres", "3 to 30"]),
        (
            "missions/a.ron",
            "(stages: [(until: Cha|nce(0.5))])",
            &["True with this chance", "0 to 1", "When the stage is done"],
        ),
        ("scenes/a.ron", "(places: [Planet(id: \"moss|fall\")])", &["\"Mossfall\"", "planets/mossfall"]),
        ("scenes/start.patch.ron", "(places: Ed|it(id: \"kiln\"))", &["first field"]),
    ] {
        let place = client.typed(path, typed);
        let said = client.ask("textDocument/hover", place)["result"]["contents"]["value"]
            .as_str()
            .unwrap_or_default()
            .to_owned();
        assert!(words.iter().all(|words| said.contains(words)), "{typed}: {said}");
    }
}

/// Each location's file, and the text that it marks.
fn quotations(client: &Client, locations: &Value) -> Vec<(std::path::PathBuf, String)> {
    let quote = |location: &Value| {
        let path = Url::parse(location["uri"].as_str().unwrap()).unwrap().to_file_path().unwrap();
        let open = client.texts.iter().find(|(name, _)| client.folder.join(name) == path).map(|(_, text)| text.clone());
        let text = open.unwrap_or_else(|| std::fs::read_to_string(&path).unwrap());
        let [start, end] = ["start", "end"].map(|end| {
            edited(
                &text,
                &json!([{"range": {"start": location["range"][end], "end": location["range"][end]}, "newText": "\0"}]),
            )
        });
        (path, text[start.find('\0').unwrap()..end.find('\0').unwrap()].to_owned())
    };
    locations.as_array().unwrap().iter().map(quote).collect()
}

#[test]
fn definitions_reach_into_the_base_game_and_references_cross_the_mod() {
    let mut client = Client::with_mod(&[("missions/a.ron", MISSION)]);
    let (base, own) = (checkout().join("assets"), client.folder.clone());
    for (path, typed, file, marked) in [
        ("scenes/b.ron", "(ship: \"cour|ier\")", base.join("ships/courier.ron"), ""),
        ("scenes/b.ron", "(effects: [Chart(\"tessel|_belt\")])", base.join("scenes/start.ron"), "\"tessel_belt\""),
        (
            "scenes/b.ron",
            "(effects: [Goto(\"house_call\", \"mid|wife\")])",
            base.join("missions/house_call.ron"),
            "\"midwife\"",
        ),
        ("ships/courier.patch.ron", "(|)", base.join("ships/courier.ron"), ""),
        ("missions/b.ron", "(fail_when: Flag(\"we|nt\"))", own.join("missions/a.ron"), "\"went\""),
    ] {
        let place = client.typed(path, typed);
        let found = client.ask("textDocument/definition", place)["result"].clone();
        assert!(quotations(&client, &found).contains(&(file, marked.into())), "{typed}: {found}");
    }
    client.typed("scenes/b.ron", "(name: \"a\", missions: [\"a\"], flags: [\"a\"], effects: [Goto(\"a\", \"first\")])");
    let mut place = client.typed("missions/a.ron", &format!("|{MISSION}"));
    place["context"] = json!({"includeDeclaration": false});
    let found = client.ask("textDocument/references", place)["result"].clone();
    assert_eq!(quotations(&client, &found), [(); 2].map(|()| (own.join("scenes/b.ron"), "\"a\"".to_owned())));
}
