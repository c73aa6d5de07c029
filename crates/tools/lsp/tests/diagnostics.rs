//! `check`'s reports as you type, in the right places, and their fixes.

use crate::client::{Client, edited, end_of};
use serde_json::json;

const OUTLINE: &str = "outline: [(0, 9), (9, 0), (-9, 0)]";

#[test]
fn a_report_is_placed_right_after_other_scripts_and_with_any_line_end() {
    let mut client = Client::with_mod(&[]);
    for (opening, line_end) in [("", "\n"), ("", "\r\n"), ("\u{feff}", " ")] {
        let before = format!("{opening}({line_end}{OUTLINE},{line_end}name: \"Жé🚀\", ");
        client.typed("ships/new.ron", &format!("{before}maas: 3)"));
        let found = &client.until("ships/new.ron", |list| !list.is_empty())[0];
        assert_eq!(found["range"], json!({"start": end_of(&before), "end": end_of(&format!("{before}maas"))}));
        assert_eq!(found["message"], "there is no field `maas`\nhelp: did you mean `mass`?");

        // It is mended by an edit of a range, which has to be read in the same units.
        let change = json!({"range": found["range"], "text": "mass"});
        client.tell(
            "textDocument/didChange",
            json!({"textDocument": {"uri": client.uri("ships/new.ron"), "version": 3}, "contentChanges": [change]}),
        );
        client.until("ships/new.ron", |list| list.iter().all(|it| it["severity"] == 2));
    }
}

#[test]
fn a_file_that_is_not_open_is_reported_too_and_follows_the_disk() {
    let scene = r#"(ship: "teapot", start: Space())"#;
    let mut client =
        Client::with_mod(&[("scenes/a.ron", scene), ("../pots/mod.ron", r#"(name: "Pots", id: "pottery")"#)]);
    client.typed("mod.ron", r#"(name: "Test", needs: {"pottery": "*"})"#);
    assert!(
        client.until("scenes/a.ron", |list| !list.is_empty())[0]["message"]
            .as_str()
            .unwrap()
            .contains("no ship `teapot`")
    );
    client.write("../pots/ships/teapot.ron", &format!("(name: \"Teapot\", {OUTLINE})"));
    client.until("scenes/a.ron", <[_]>::is_empty);
}

#[test]
fn each_quick_fix_mends_its_fault() {
    let mut client = Client::with_mod(&[]);
    let ship = |rest: &str| format!("(\r\n    name: \"Жé\", {OUTLINE},\r\n    {rest}\r\n)");
    let scene = |rest: &str| format!("(ship: \"courier\", start: Space(), {rest})");
    for (index, (folder, broken, mended)) in [
        ("ships", ship("maas: 3"), ship("mass: 3")),
        ("ships", ship("weapon: \"pulsse\""), ship("weapon: \"pulse\"")),
        ("ships", ship("flight: (drag: 7)"), ship("flight: (drag: 1)")),
        ("ships", ship("mass: 0,5"), ship("mass: 0.5")),
        ("ships", ship("mass: \"3\""), ship("mass: 3")),
        ("ships", ship("mass: 3kg"), ship("mass: 3")),
        ("ships", ship("mass = 3"), ship("mass : 3")),
        ("ships", ship("mass: 3 hull: 4"), ship("mass: 3, hull: 4")),
        ("ships", ship("mass: 3, mass: 4"), ship("mass: 3")),
        ("ships", ship("livery: (main: “#ffffff”)"), ship("livery: (main: \"#ffffff\")")),
        (
            "ships",
            ship("art: [(shape: Rectt(x: 0, y: 0, w: 1, h: 1))]"),
            ship("art: [(shape: Rect(x: 0, y: 0, w: 1, h: 1))]"),
        ),
        ("ships", format!("({OUTLINE})"), format!("({OUTLINE}, name: \"\")")),
        ("scenes", scene("cargo: {\"glas\": 1}"), scene("cargo: {\"glass\": 1}")),
        ("scenes", scene("name: Mine"), scene("name: \"Mine\"")),
        ("scenes", scene("flags: \"a\""), scene("flags: [\"a\"]")),
        (
            "planets/mossfall.patch",
            "(sites: Edit(id: \"greenhose\", name: \"A\"))".into(),
            "(sites: Edit(id: \"greenhouse\", name: \"A\"))".into(),
        ),
        ("scenes/start.patch", "(missions: [\"seed_stock\"])".into(), "(missions: Add([\"seed_stock\"]))".into()),
    ]
    .into_iter()
    .enumerate()
    {
        let path = if folder.contains('/') { format!("{folder}.ron") } else { format!("{folder}/a{index}.ron") };
        let uri = client.uri(&path);
        client.typed(&path, &broken);
        let found = client.until(&path, |list| !list.is_empty()).remove(0);
        let params =
            json!({"textDocument": {"uri": uri}, "range": found["range"], "context": {"diagnostics": [found]}});
        let actions = client.ask("textDocument/codeAction", params)["result"].clone();
        assert!(actions[0].is_object(), "no fix for {broken}: {found}");
        let fixed = edited(&broken, &actions[0]["edit"]["changes"][&uri]);
        assert_eq!(fixed, mended);
        client.typed(&path, &fixed);
        client.until(&path, |list| list.iter().all(|it| it["severity"] == 2));
    }
}
