//! A bad message gets an error, and the server goes on.

use crate::client::Client;
use serde_json::json;

#[test]
fn a_bad_message_gets_an_error_and_never_an_exit() {
    let mut client = Client::silent(&[]);
    assert_eq!(client.ask("textDocument/hover", json!({}))["error"]["code"], -32002);
    assert!(client.ask("initialize", json!(null))["result"].is_object());
    let deep = "[".repeat(100_000);
    for (body, code) in [
        ("{not json", -32700),
        ("", -32700),
        (deep.as_str(), -32700),
        ("[1, 2]", -32600),
        (r#"{"jsonrpc": "2.0", "id": 1}"#, -32600),
        (r#"{"jsonrpc": "2.0", "id": 1.5, "method": "shutdown"}"#, -32600),
        (r#"{"jsonrpc": "2.0", "id": 1, "method": "no/such"}"#, -32601),
        (r#"{"jsonrpc": "2.0", "id": 1, "method": "textDocument/hover", "params": 3}"#, -32602),
        (r#"{"jsonrpc": "2.0", "id": 1, "method": "initialize"}"#, -32600),
    ] {
        client.send(body);
        assert_eq!(client.answer()["error"]["code"], code, "{}", &body[..body.len().min(80)]);
    }
    for bytes in [
        &b"Content-Length: 99999999999999999999\r\n\r\n"[..],
        b"Content-Length: 999999999999\r\n\r\n",
        b"\xff\xfe\r\n\r\n",
        b"Content-Length: 2\r\n\r\n\xff\xfe",
    ] {
        client.send_bytes(bytes);
        assert_eq!(client.answer()["error"]["code"], -32700);
    }
    // A length that is too short leaves the rest of its message in front of the next one.
    client.send_bytes(b"Content-Length: 3\r\n\r\n{\"a\": 1}");
    assert_eq!(client.answer()["error"]["code"], -32700);
    client.tell("textDocument/didOpen", json!({"textDocument": 1}));
    client.tell(
        "textDocument/didChange",
        json!({"textDocument": {"uri": client.uri("shut.ron"), "version": 1}, "contentChanges": []}),
    );

    let mut place = client.typed("ships/a.ron", "(|)");
    place["position"] = json!({"line": 4000000000u32, "character": 4000000000u32});
    assert!(client.ask("textDocument/completion", place)["error"].is_null());
    let outside = client.typed("../other.ron", "(|)");
    assert!(client.ask("textDocument/completion", outside)["result"].is_null());
    assert!(client.ask("shutdown", json!(null))["error"].is_null());
}

#[test]
fn every_question_has_an_answer_at_every_place_of_a_half_written_file() {
    let mut client = Client::with_mod(&[]);
    let text = "\u{feff}(stages: Edit(id: \"é🚀\", until: All([Flag(\"a, Stage(\r\n\"x\", ), skip: Some(// }\r\n{,:]";
    for (at, _) in text.char_indices() {
        let mut place = client.typed("missions/seed_stock.patch.ron", &format!("{}|{}", &text[..at], &text[at..]));
        (place["newName"], place["context"]) = (json!("new"), json!({"includeDeclaration": true}));
        for method in ["completion", "hover", "definition", "rename"] {
            let answer = client.ask(&format!("textDocument/{method}"), place.clone());
            assert_ne!(answer["error"]["code"], -32603, "{method} at {at}");
        }
    }
}
