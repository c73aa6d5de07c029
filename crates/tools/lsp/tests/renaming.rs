//! A rename reaches the whole mod, which then loads and lets saves follow.

use crate::client::{Client, SOURCES, edited};
use farhaul_content::{Mission, Station};
use lsp_types::Url;
use serde_json::{Value, json};
use std::fs;

const MANIFEST: &str = "// Mine.\r\n(\r\n    name: \"Ж\",\r\n)\r\n";
const STATION: &str = r#"(name: "hut", size: (400, 300), entrance: (50, 50))"#;
const SCENE: &str = r#"(name: "é hut", /* 🚀 */ ship: "courier", start: Station(id: "hut"), places: [Station(id: "hut", at: (0, 0))], missions: ["errand"])"#;
const MISSION: &str = r#"(title: "go", stages: [(id: "go", text: "", place: "hut", until: Arrived), (id: "back", text: "", until: Elapsed(9), effects: [Goto("errand", "go")])])"#;

/// Renames what is after some text in a file, and saves every file. The error is the server's.
fn rename(client: &mut Client, path: &str, before: &str, name: &str) -> Result<(), String> {
    let text = fs::read_to_string(client.folder.join(path)).unwrap().replacen(before, &format!("{before}|"), 1);
    let mut place = client.typed(path, &text);
    place["newName"] = json!(name);
    let answer = client.ask("textDocument/rename", place);
    client.tell("textDocument/didClose", json!({"textDocument": {"uri": client.uri(path)}}));
    client.texts.clear();
    let file = |uri: &Value| Url::parse(uri.as_str().unwrap()).unwrap().to_file_path().unwrap();
    for change in
        answer["result"]["documentChanges"].as_array().ok_or_else(|| answer["error"]["message"].to_string())?
    {
        if change["kind"] == "rename" {
            fs::rename(file(&change["oldUri"]), file(&change["newUri"])).unwrap();
        } else {
            let path = file(&change["textDocument"]["uri"]);
            fs::write(&path, edited(&fs::read_to_string(&path).unwrap(), &change["edits"])).unwrap();
        }
    }
    Ok(())
}

#[test]
fn a_thing_and_a_stage_are_renamed_across_the_mod_and_noted_for_saves() {
    let files = [
        ("mod.ron", MANIFEST),
        ("stations/old/hut.ron", STATION),
        ("scenes/a.ron", SCENE),
        ("missions/errand.ron", MISSION),
    ];
    let client = &mut Client::with_mod(&files);
    let read = |client: &Client, path: &str| fs::read_to_string(client.folder.join(path)).unwrap();
    let load = |client: &Client| SOURCES.clone().with_mods(vec![client.folder.clone()]).load().unwrap();
    rename(client, "missions/errand.ron", "place: \"h", "cabin").unwrap();
    rename(client, "missions/errand.ron", "id: \"g", "set_out").unwrap();
    assert_eq!(read(client, "stations/old/cabin.ron"), STATION);
    assert_eq!(read(client, "scenes/a.ron"), SCENE.replace("\"hut\"", "\"cabin\""));
    assert_eq!(read(client, "missions/errand.ron").matches("\"set_out\"").count(), 2);
    let noted = "    renamed: {\"stations/hut\": \"cabin\", \"missions/errand#go\": \"set_out\"},\r\n)";
    assert_eq!(read(client, "mod.ron"), MANIFEST.replace(')', noted));

    rename(client, "stations/old/cabin.ron", "(", "hut").unwrap();
    let content = load(client);
    assert_eq!(content.warnings(), []);
    assert_eq!(
        (content.new_name::<Station>("cabin"), content.new_name::<Mission>("errand#go")),
        (Some("hut"), Some("set_out"))
    );

    for (before, name, words) in
        [("ship: \"c", "x", "base game"), ("id: \"h", "mossfall", "already"), ("id: \"h", "a/b", "letters")]
    {
        assert!(rename(client, "scenes/a.ron", before, name).unwrap_err().contains(words), "{words}");
    }
}
