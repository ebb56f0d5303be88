//! Published and pulled diagnostics, and their quick fixes.

use std::fs;

use maplint_test_support::{LEVEL, assert_contains};
use serde_json::{Value, json};

use super::client::{Client, collect_strings, get_items, path_to_uri};
use super::editor::Editor;
use super::positions::offset_to_position;

const URI: &str = "untitled:a";
/// An item inside a wall, which only the geometry phase reports.
const ITEM_IN_WALL: &str = "RepairItem -500 0\n";

fn has_rule(diagnostics: &Value, rule: &str) -> bool {
    collect_strings(diagnostics, "code").contains(&rule)
}

fn list_start_lines(diagnostics: &Value) -> Vec<u64> {
    get_items(diagnostics).iter().map(|item| item["range"]["start"]["line"].as_u64().unwrap()).collect()
}

fn build_insertion(text: &str, offset: usize, new_text: &str) -> Value {
    let position = offset_to_position(text, offset);
    json!({ "range": { "start": position, "end": position }, "text": new_text })
}

#[test]
fn diagnostics_are_pushed_with_each_version_and_cleared_on_close() {
    let mut client = Client::spawn();
    assert_eq!(client.initialize(json!({}))["diagnosticProvider"], Value::Null);
    client.open_document(URI, "bitfighter", LEVEL);
    assert_eq!(client.wait_for_diagnostics(|_| true), json!({ "uri": URI, "version": 1, "diagnostics": [] }));
    client.change_document(URI, 2, build_insertion(LEVEL, LEVEL.len(), "LevelName Small Yard\n"));
    let published = client.wait_for_diagnostics(|_| true);
    let diagnostic = &published["diagnostics"][0];
    assert_eq!((&published["version"], &diagnostic["severity"]), (&json!(2), &json!(2)));
    assert_eq!((&diagnostic["code"], &diagnostic["source"]), (&json!("unquoted-string"), &json!("maplint")));
    client.close_document(URI);
    assert_eq!(client.wait_for_diagnostics(|_| true), json!({ "uri": URI, "diagnostics": [] }));
}

#[test]
fn geometry_diagnostics_are_published_later_and_shift_with_edits() {
    let (mut client, text) = (Client::start(json!({})), format!("{LEVEL}{ITEM_IN_WALL}"));
    client.open_document(URI, "bitfighter", &text);
    assert_eq!(client.wait_for_diagnostics(|_| true)["diagnostics"], json!([]));
    assert_eq!(list_start_lines(&client.wait_for_diagnostics(|_| true)["diagnostics"]), [6]);
    client.change_document(URI, 2, build_insertion(&text, 0, "\n\n"));
    assert_eq!(list_start_lines(&client.wait_for_diagnostics(|_| true)["diagnostics"]), [8]);
    client.change_document(URI, 3, json!({ "text": format!("\n\n{LEVEL}RepairItem -100 0\n") }));
    assert_eq!(client.wait_for_diagnostics(|params| params["diagnostics"] == json!([]))["version"], 3);
}

#[test]
fn a_pull_client_receives_no_published_diagnostics() {
    for has_refresh_support in [false, true] {
        let workspace = json!({ "diagnostics": { "refreshSupport": has_refresh_support } });
        let mut client = Client::start(json!({ "textDocument": { "diagnostic": {} }, "workspace": workspace }));
        client.open_document(URI, "bitfighter", &format!("{LEVEL}{ITEM_IN_WALL}"));
        if has_refresh_support {
            // The client does not respond to this request, which must not block the server.
            client.wait_for_message(|message| message["method"] == "workspace/diagnostic/refresh");
        }
        assert_eq!(list_start_lines(&client.pull_diagnostics(URI)), [6]);
        client.close_document(URI);
        assert_eq!(client.pull_diagnostics(URI), json!([]));
        assert!(client.pending_messages.is_empty(), "{:?}", client.pending_messages);
    }
}

#[test]
fn an_unrelated_map_file_is_ignored_until_it_has_a_map_option() {
    let mut editor = Editor::open_with(json!({}), "untitled:app.js.map", "xpilot", "sources  :  3\n");
    assert_eq!(editor.client.wait_for_diagnostics(|_| true)["diagnostics"], json!([]));
    assert_eq!(editor.request_feature("formatting"), Value::Null);
    editor.client.change_document(&editor.uri, 2, build_insertion("", 0, "mapWidth: 40\n"));
    assert!(has_rule(&editor.client.wait_for_diagnostics(|_| true)["diagnostics"], "unknown-option"));
}

#[test]
fn an_exceeded_limit_is_a_single_diagnostic() {
    let mut client = Client::start(json!({}));
    client.open_document(URI, "bitfighter", LEVEL);
    client.change_document(URI, 2, build_insertion(LEVEL, 0, &"\n".repeat(1_000_000)));
    let published = client.wait_for_diagnostics(|params| params["version"] == 2);
    let messages = collect_strings(&published["diagnostics"], "message");
    assert!(matches!(messages[..], [only] if only.contains("limit of 1000000 lines")), "{messages:?}");
    let range = json!({ "start": { "line": 0, "character": 0 }, "end": { "line": 1_000_000, "character": 0 } });
    client.change_document(URI, 3, json!({ "range": range, "text": "" }));
    assert_eq!(client.wait_for_diagnostics(|params| params["version"] == 3)["diagnostics"], json!([]));
}

#[test]
fn the_configuration_reloads_without_client_notifications() {
    let directory = tempfile::tempdir().unwrap();
    let write_configuration = |text: &str| {
        fs::write(directory.path().join("new"), text).unwrap();
        fs::rename(directory.path().join("new"), directory.path().join("maplint.toml")).unwrap();
    };
    let mut client = Client::start(json!({}));
    let wait_for_next = |client: &mut Client| client.wait_for_diagnostics(|_| true)["diagnostics"].take();
    client.open_document(
        &path_to_uri(&directory.path().join("sub/a.level")),
        "bitfighter",
        &format!("{LEVEL}LevelName Small Yard\n"),
    );
    assert_eq!(wait_for_next(&mut client)[0]["severity"], 2);
    write_configuration("[rules]\nunquoted-string = 'error'\n");
    assert_eq!(wait_for_next(&mut client)[0]["severity"], 1);
    write_configuration("exclude = ['sub']\n");
    assert_eq!(wait_for_next(&mut client), json!([]));

    write_configuration("\nexclud = []\n");
    assert_contains(
        wait_for_next(&mut client)[0]["message"].as_str().unwrap(),
        &["maplint.toml:2", "did you mean `exclude`"],
    );
    let notification = client.wait_for_message(|message| message["method"] == "window/showMessage");
    assert_contains(notification["params"]["message"].as_str().unwrap(), &["maplint.toml:2"]);
    fs::remove_file(directory.path().join("maplint.toml")).unwrap();
    assert_eq!(collect_strings(&wait_for_next(&mut client), "code"), ["unquoted-string"]);
}

#[test]
fn initialization_options_select_the_target() {
    let start_client = |target: &str| {
        let mut client = Client::spawn();
        client.initialize(json!({ "initializationOptions": { "targets": [target] } }));
        client.open_document(URI, "bitfighter", &format!("{LEVEL}FogOfWar Yes\n"));
        client
    };
    assert_eq!(start_client("bitfighter-dev").wait_for_diagnostics(|_| true)["diagnostics"], json!([]));
    assert_eq!(list_start_lines(&start_client("bitfighter-022").wait_for_diagnostics(|_| true)["diagnostics"]), [6]);
    let notification = start_client("quake").wait_for_message(|message| message["method"] == "window/showMessage");
    assert_contains(notification["params"]["message"].as_str().unwrap(), &["unknown target `quake`"]);
}

#[test]
fn a_finding_can_be_fixed_or_ignored() {
    let mut editor = Editor::open("bitfighter", &format!("{LEVEL}LevelName Sm‸all Yard\n"));
    let first = editor.request_feature("codeAction")[0].take();
    assert_eq!((&first["isPreferred"], &first["diagnostics"][0]["code"]), (&json!(true), &json!("unquoted-string")));
    assert_eq!(editor.apply_action(first["title"].as_str().unwrap()), format!("{LEVEL}LevelName \"Small Yard\"\n"));
    for title in ["Ignore unquoted-string here", "Ignore unquoted-string in this file"] {
        let text = editor.apply_action(title);
        assert_eq!(Editor::open("bitfighter", &text).request_feature("diagnostic")["items"], json!([]), "{text}");
    }
}

#[test]
fn fix_all_makes_only_safe_fixes() {
    let mut editor =
        Editor::open("bitfighter", &format!("{LEVEL}LevelName Small Yard\nMnie 0 0\nLevelCredits é and b\n"));
    let fixed = format!("{LEVEL}LevelName \"Small Yard\"\nMnie 0 0\nLevelCredits \"é and b\"\n");
    assert_eq!(editor.apply_action("Apply all safe fixes"), fixed);
    editor.params["context"]["only"] = json!(["source.fixAll"]);
    assert_eq!(collect_strings(&editor.request_feature("codeAction"), "kind"), ["source.fixAll.maplint"]);
    assert_eq!(editor.apply_action(""), fixed);
}

#[test]
fn resolving_a_stale_action_fails_with_content_modified() {
    let mut editor = Editor::open("bitfighter", &format!("{LEVEL}LevelName Small Yard\n"));
    let action = editor.find_action("Apply all safe fixes");
    editor.client.change_document(&editor.uri, 2, build_insertion("", 0, "\n"));
    assert_eq!(editor.client.send_request("codeAction/resolve", action)["error"]["code"], -32801);
}

#[test]
fn rule_names_are_completed_and_explained_in_comments() {
    let mut editor = Editor::open("bitfighter", "# maplint: ignore vertex-limit, unq‸\n");
    assert_eq!(editor.accept_completion("unquoted-string"), "# maplint: ignore vertex-limit, unquoted-string\n");
    assert!(!editor.list_completion_labels().contains(&"grid-width-mismatch".into()));
    assert_contains(
        &Editor::open("xpilot", "# maplint: ignore grid-w‸idth-mismatch\n").get_hover_text(),
        &["**grid-width-mismatch**"],
    );
}
