//! The server uses an optional part of the protocol only if the client announces it.

use maplint_test_support::{LEVEL, assert_contains};
use serde_json::{Value, json};

use super::client::get_items;
use super::editor::Editor;
use super::positions::apply_lsp_edits;

const URI: &str = "untitled:a";

fn open_minimal(language: &str, text: &str) -> Editor {
    Editor::open_with(json!({}), URI, language, text)
}

#[test]
fn documentation_is_plain_text_without_markdown_support() {
    let mut editor = open_minimal("bitfighter", &format!("{LEVEL}Team <b>* 1 0 0\n‸Spawn 1 5 6"));
    assert_eq!(editor.request_feature("hover")["contents"]["kind"], "plaintext");
    assert_contains(&editor.get_hover_text(), &["Spawn: Where", "\nSpawn team x y\n", "Team: <b>*"]);
    let documentation = editor.request_feature("completion")[0]["documentation"].take();
    assert!(!documentation.as_str().unwrap().contains(['*', '`']), "{documentation}");
    assert_eq!(
        Editor::open("bitfighter", "Spa‸").request_feature("completion")[0]["documentation"]["kind"],
        "markdown"
    );
}

#[test]
fn actions_are_commands_without_literal_support() {
    assert_eq!(open_minimal("bitfighter", LEVEL).server_capabilities["codeActionProvider"], false);

    let text = format!("{LEVEL}LevelName Sm‸all Yard\n");
    let mut editor = Editor::open_with(json!({ "workspace": { "applyEdit": true } }), URI, "bitfighter", &text);
    assert_eq!(editor.server_capabilities["codeActionProvider"], true);
    for command in [editor.find_action(""), editor.find_action("Apply all safe fixes")] {
        assert_eq!(editor.server_capabilities["executeCommandProvider"]["commands"], json!([command["command"]]));
        let request = json!({ "jsonrpc": "2.0", "id": "run", "method": "workspace/executeCommand", "params": command });
        editor.client.send(request.to_string());
        let request = editor.client.wait_for_message(|message| message["method"] == "workspace/applyEdit");
        let fixed = apply_lsp_edits(&editor.text, &request["params"]["edit"]["changes"][URI]);
        assert_eq!(fixed, format!("{LEVEL}LevelName \"Small Yard\"\n"));
        editor.client.send(json!({ "jsonrpc": "2.0", "id": request["id"], "result": { "applied": true } }).to_string());
        assert_eq!(editor.client.wait_for_response("run")["error"], Value::Null);
    }
}

#[test]
fn optional_action_properties_need_their_capabilities() {
    let code_action = json!({ "codeActionLiteralSupport": {}, "resolveSupport": { "properties": ["edit"] } });
    let capabilities = json!({ "textDocument": { "codeAction": code_action } });
    let mut editor = Editor::open_with(capabilities, URI, "bitfighter", &format!("{LEVEL}LevelName Sm‸all Yard\n"));
    assert_eq!(editor.find_action("")["isPreferred"], Value::Null);
    let fix_all = editor.find_action("Apply all safe fixes");
    assert_eq!(fix_all["data"], Value::Null);
    assert!(fix_all["edit"]["changes"][URI].is_array(), "{fix_all}");
}

#[test]
fn prepare_rename_needs_its_capability() {
    assert_eq!(open_minimal("xpilot", "").server_capabilities["renameProvider"], true);
    assert_eq!(Editor::open("xpilot", "").server_capabilities["renameProvider"]["prepareProvider"], true);
}

#[test]
fn related_information_needs_its_capability() {
    let has_related_information = |mut editor: Editor| {
        let diagnostics = editor.client.pull_diagnostics(&editor.uri);
        get_items(&diagnostics).iter().any(|diagnostic| diagnostic["relatedInformation"].is_array())
    };
    assert!(has_related_information(Editor::open("xpilot", "gravity: 1\ngravity: 2\n")));
    assert!(!has_related_information(open_minimal("xpilot", "gravity: 1\ngravity: 2\n")));
}

#[test]
fn symbol_kinds_and_fold_counts_stay_within_the_client_limits() {
    let get_max_kind = |mut editor: Editor| {
        get_items(&editor.request_feature("documentSymbol")).iter().map(|symbol| symbol["kind"].as_u64()).max()
    };
    assert_eq!(get_max_kind(Editor::open("bitfighter", LEVEL)), Some(Some(22)));
    assert_eq!(get_max_kind(open_minimal("bitfighter", LEVEL)), Some(Some(14)));

    let capabilities = json!({ "textDocument": { "foldingRange": { "rangeLimit": 1 } } });
    let text = "Spawn 0 1 2\nSpawn 0 3 4\nMine 0 0\nMine 1 1\n";
    assert_eq!(Editor::open_with(capabilities, URI, "bitfighter", text).list_folding_ranges(), [[0, 1]]);
}
