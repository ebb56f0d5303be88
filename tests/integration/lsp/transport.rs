//! Message framing, invalid input, document synchronization and shutdown.

use maplint_test_support::{LEVEL, assert_contains};
use serde_json::{Value, json};

use super::client::{Client, collect_strings};
use super::editor::Editor;

const URI: &str = "untitled:a";

fn get_hover_text(client: &mut Client, line: u32, character: u32) -> String {
    let params = json!({ "textDocument": { "uri": URI }, "position": { "line": line, "character": character } });
    client.request_result("textDocument/hover", params)["contents"]["value"].as_str().unwrap().into()
}

#[test]
fn exit_status_depends_on_a_prior_shutdown_request() {
    for (shutdown, status) in [(Some(Value::Null), 0), (Some(json!({})), 0), (None, 1)] {
        for closes_input in [false, true] {
            let mut client = Client::start(json!({}));
            if let Some(params) = &shutdown {
                client.request_result("shutdown", params.clone());
            }
            if closes_input {
                drop(client.child.stdin.take())
            } else {
                client.notify("exit", Value::Null)
            }
            assert_eq!(client.wait_for_exit(), status);
        }
    }
}

#[test]
fn pipelined_messages_are_processed_in_order() {
    let mut client = Client::spawn();
    client.send(r#"{"jsonrpc":"2.0","id":1,"method":"initialize","params":{"rootUri":"","capabilities":{}}}"#);
    client.open_document(URI, "bitfighter", "Spwan 0 0 0\n");
    client.send(r#"{"jsonrpc":"2.0","id":2,"method":"shutdown"}"#);
    client.write(b"Content-Length: 99\r\n\r\n{");
    drop(client.child.stdin.take());
    assert_eq!(client.wait_for_response(1)["result"]["serverInfo"]["name"], "maplint");
    assert_ne!(client.wait_for_diagnostics(|_| true)["diagnostics"], json!([]));
    assert_eq!(client.wait_for_response(2).get("result"), Some(&Value::Null));
    assert_eq!(client.wait_for_exit(), 0);
}

#[test]
fn invalid_messages_are_rejected_and_the_server_continues() {
    let mut client = Client::start(json!({}));
    let deeply_nested = "[".repeat(100_000);
    let bodies: [(&[u8], i32); 7] = [
        (b"{", -32700),
        (b"", -32700),
        (b"\xFF\xFE", -32700),
        (deeply_nested.as_bytes(), -32700),
        (b"[]", -32600),
        (b"{}", -32600),
        (br#"{"id":[],"method":"shutdown"}"#, -32600),
    ];
    for (body, code) in bodies {
        client.send(body);
        assert_eq!(client.wait_for_response(Value::Null)["error"]["code"], code);
    }
    client.write(b"Content-Length: 99999999999999\r\n\r\n");
    assert_eq!(client.wait_for_response(Value::Null)["error"]["code"], -32700);
    client.send(r#"{"jsonrpc":"2.0","id":"never asked","result":null}"#);
    client.notify("$/cancelRequest", json!({ "id": 12345 }));
    client.change_document(URI, 2, json!({ "text": "not open" }));
    for (method, code) in
        [("no/such", -32601), ("$/noSuch", -32601), ("textDocument/hover", -32602), ("initialize", -32600)]
    {
        assert_eq!(client.send_request(method, json!({ "capabilities": {} }))["error"]["code"], code, "{method}");
    }
    client.open_document(URI, "bitfighter", LEVEL);
    assert_contains(&get_hover_text(&mut client, 1, 0), &["Bitmatch"]);
}

#[test]
fn nonstandard_headers_are_accepted() {
    let mut client = Client::start(json!({}));
    let body = r#"{"id":"odd","method":"no/such"}"#;
    for header in [
        "content-length: #\r\n\r\n",
        "Content-Length: #\n\n",
        "Content-Type: application/json\r\nContent-Length: #\r\nOther: 1\r\n\r\n",
        "stray\r\n\r\nContent-Length: many\r\n\r\ntextContent-Length: #\r\n\r\n",
    ] {
        client.write((header.replace('#', &body.len().to_string()) + body).as_bytes());
        assert_eq!(client.wait_for_response("odd")["error"]["code"], -32601, "{header}");
    }
}

#[test]
fn a_lone_surrogate_occupies_one_column() {
    let mut client = Client::start(json!({}));
    let item = r#"{"uri":"untitled:a","languageId":"bitfighter","version":1,"text":"GameType\nTeam \ud83d 0 1 0"}"#;
    client.send(format!(r#"{{"jsonrpc":"2.0","method":"textDocument/didOpen","params":{{"textDocument":{item}}}}}"#));
    assert_contains(&get_hover_text(&mut client, 1, 9), &["green of Team", "The game uses 1."]);
}

#[test]
fn positions_out_of_range_are_clamped() {
    let mut client = Client::start(json!({}));
    client.open_document(URI, "bitfighter", "Spwan\r\n");
    let range = json!({ "start": { "line": 0, "character": -1 }, "end": { "line": 0, "character": 1e15 } });
    client.change_document(URI, 2, json!({ "range": range, "text": "Mine 1 2" }));
    let past_end = json!({ "line": 99, "character": 0 });
    client.change_document(URI, 3, json!({ "range": { "start": past_end, "end": past_end }, "text": "TestItem 3 4" }));
    assert_contains(&get_hover_text(&mut client, 0, 0), &["At (1, 2)"]);
    assert_contains(&get_hover_text(&mut client, 1, 0), &["At (3, 4)"]);
}

#[test]
fn consecutive_edits_are_applied_and_published_in_order() {
    let mut client = Client::start(json!({}));
    client.open_document(URI, "bitfighter", "Mine 0 0\n");
    for version in 2..=500 {
        let range = json!({ "start": { "line": 0, "character": 7 }, "end": { "line": 0, "character": 99 } });
        client.change_document(URI, version, json!({ "range": range, "text": version.to_string() }));
    }
    assert_contains(&get_hover_text(&mut client, 0, 0), &["At (0, 500)"]);
    let versions: Vec<_> =
        client.pending_messages.iter().map(|message| message["params"]["version"].as_u64()).collect();
    assert!(versions.is_sorted() && versions.last() == Some(&Some(500)), "{versions:?}");
}

#[test]
fn columns_use_the_negotiated_position_encoding() {
    for (encodings, expected_encoding, column) in
        [(json!(["utf-16", "utf-8"]), "utf-8", 12), (json!(["utf-32"]), "utf-16", 9)]
    {
        let mut client = Client::spawn();
        let server_capabilities =
            client.initialize(json!({ "capabilities": { "general": { "positionEncodings": encodings } } }));
        assert_eq!(server_capabilities["positionEncoding"], expected_encoding);
        client.open_document(URI, "bitfighter", "GameType\nTeam é😀 0 0 1\n");
        let build_position = |character| json!({ "line": 1, "character": character });
        client.change_document(
            URI,
            2,
            json!({ "range": { "start": build_position(column), "end": build_position(column + 1) }, "text": "0.6" }),
        );
        let color_information =
            &client.request_result("textDocument/documentColor", json!({ "textDocument": { "uri": URI } }))[0];
        assert_eq!(
            color_information["range"],
            json!({ "start": build_position(column), "end": build_position(column + 7) })
        );
        assert!((color_information["color"]["red"].as_f64().unwrap() - 0.6).abs() < 1e-6);
    }
}

#[test]
fn a_lone_cr_ends_a_line_for_the_editor_but_not_for_the_game() {
    assert_contains(&Editor::open("bitfighter", "Mine 1\r‸2\n").get_hover_text(), &["**y** of Mine"]);
}

#[test]
fn responses_preserve_the_document_uri() {
    for uri in ["file:///c%3A/My%20Maps/a.level", "file:///C:/maps/%C3%A9.LEVEL", "untitled:a.level", "git:/a.level?1"]
    {
        let mut editor = Editor::open_with(json!({}), uri, "plaintext", "GameType\nTeam Blue 0 0 1\nSpawn ‸0 0 0\n");
        assert_eq!(editor.client.wait_for_diagnostics(|_| true)["uri"], uri);
        assert_eq!(collect_strings(&editor.request_feature("definition"), "uri"), [uri]);
    }
}
