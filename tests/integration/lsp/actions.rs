//! Code actions: versioned edits, line-ending conversion and templates.

use maplint_test_support::LEVEL;
use serde_json::{Value, json};

use super::client::{collect_strings, get_items};
use super::editor::{Editor, build_capabilities_with_commands};
use super::positions::apply_lsp_edits;

const URI: &str = "untitled:a";
const MAP: &str = "mapWidth: 8\nmapHeight: 3\nmapData: \\multiline: END\nxxxxxxxx\nx _  _ x\nxxxxxxxx\nEND\n";

fn open_with_line_ending_command(language: &str, text: &str) -> Editor {
    Editor::open_with(build_capabilities_with_commands(&["maplint.setLineEndings"]), URI, language, text)
}

#[track_caller]
fn assert_sets_line_endings(action: &Value) {
    assert_eq!(action["command"]["command"], "maplint.setLineEndings");
    assert_eq!(action["command"]["arguments"], json!([URI, "lf"]));
}

#[test]
fn edits_carry_the_document_version() {
    let text = format!("define: calm gravity: 0\nexpand: calm\nedgeWrap: yes\nedgeWrap: yes\n{MAP}");
    let mut editor = Editor::open("xpilot", &text);
    editor.client.change_document(&editor.uri, 7, json!({ "text": text }));
    let grid_position = json!({ "line": 8, "character": 1 });
    let suppression = editor.find_action("Ignore");
    editor.params["range"] = json!({ "start": grid_position, "end": grid_position });
    editor.params["position"]["character"] = 9.into();
    editor.params["newName"] = "still".into();
    let unresolved = editor.find_action("Repeat this row");
    let resolved = editor.client.request_result("codeAction/resolve", unresolved);
    for edit in [&suppression["edit"], &resolved["edit"], &editor.request_feature("rename")] {
        assert_eq!(edit["documentChanges"][0]["textDocument"], json!({ "uri": editor.uri, "version": 7 }));
        assert_eq!(edit["changes"], Value::Null);
    }
}

#[test]
fn line_endings_are_converted_by_the_client_command_if_it_is_listed() {
    for (language, lf_text, line_ending) in
        [("xpilot", MAP, "\r\n"), ("xpilot", MAP, "\r\r\n"), ("xpilot", MAP, "\r"), ("bitfighter", LEVEL, "\r")]
    {
        let text = lf_text.replace('\n', line_ending);
        let action = open_with_line_ending_command(language, &text).find_action("Convert the line");
        assert_sets_line_endings(&action);
        assert_eq!(action["edit"], Value::Null);
        assert_eq!(Editor::open(language, &text).apply_action("Convert the line"), lf_text);
    }
}

#[test]
fn fix_all_combines_edits_with_the_line_ending_command() {
    let text = format!("edgeWrap: yes\nedgeWrap: yes\n{MAP}").replace('\n', "\r\n");
    let mut editor = open_with_line_ending_command("xpilot", &text);
    let unresolved = editor.find_action("Apply all safe fixes");
    assert_sets_line_endings(&editor.client.request_result("codeAction/resolve", unresolved));
    editor.params["context"]["only"] = json!(["source.fixAll"]);
    assert_sets_line_endings(&editor.find_action("Apply all safe fixes"));
    assert_eq!(editor.apply_action("Apply all safe fixes"), format!("edgeWrap: yes\n{MAP}"));
}

#[test]
fn other_edits_keep_crlf() {
    let text = format!("{LEVEL}LevelName Small Yard\n  Mine 0 0  \n").replace('\n', "\r\n");
    let mut editor = open_with_line_ending_command("bitfighter", &text);
    assert_eq!(apply_lsp_edits(&text, &editor.request_feature("formatting")), text.replace("  Mine 0 0  ", "Mine 0 0"));
    editor.params["context"]["only"] = json!(["source.fixAll"]);
    assert_eq!(editor.find_action("Apply all safe fixes")["command"], Value::Null);

    let text = format!("gravity  :  0  \n{MAP}").replace('\n', "\r\n");
    let formatted =
        apply_lsp_edits(&text, &open_with_line_ending_command("xpilot", &text).request_feature("formatting"));
    assert!(formatted.starts_with("gravity: 0"), "{formatted:?}");
    assert_eq!(formatted.matches("\r\n").count(), text.matches("\r\n").count());
}

#[test]
fn a_blank_file_gets_only_templates_which_resolve_its_diagnostics() {
    for (language, text) in [("xpilot", ""), ("xpilot", "\n"), ("bitfighter", ""), ("xp2", "")] {
        let mut editor = Editor::open(language, text);
        let diagnostics = editor.client.pull_diagnostics(&editor.uri);
        let actions = editor.request_feature("codeAction");
        assert!(get_items(&actions).len() >= 3, "{actions}");
        for (index, action) in get_items(&actions).iter().enumerate() {
            assert!(action["title"].as_str().unwrap().starts_with("Start a map"), "{action}");
            assert_eq!(action["isPreferred"], index == 0);
            assert_eq!(action["diagnostics"], diagnostics);
        }
    }
    assert!(Editor::open("xpilot", "\n").apply_action("Start a map: race").contains("timing: yes"));
    let actions = Editor::open("xpilot", "‸gravity: 0\n").request_feature("codeAction");
    assert!(!collect_strings(&actions, "title").iter().any(|title| title.starts_with("Start a map")), "{actions}");
}

#[test]
fn the_first_quick_fix_realigns_a_row_at_the_typed_blocks() {
    let create_map = |row: &str| {
        MAP.replace("mapWidth: 8", "mapWidth: 12").replace("xxxxxxxx", "xxxxxxxxxxxx").replace("x _  _ x", row)
    };
    let mut editor = Editor::open("xpilot", &create_map("x    _    _x"));
    for character in 7..9 {
        let cursor = json!({ "line": 4, "character": character });
        editor.client.change_document(
            &editor.uri,
            character,
            json!({ "range": { "start": cursor, "end": cursor }, "text": "x" }),
        );
    }
    editor.text = create_map("x    _ xx   _x");
    let cursor = json!({ "line": 4, "character": 9 });
    editor.params["range"] = json!({ "start": cursor, "end": cursor });
    assert_eq!(editor.request_feature("codeAction")[0]["title"], "Remove 2 spaces at column 10");
    assert_eq!(editor.apply_action("Remove 2 spaces"), create_map("x    _ xx _x"));
}

#[test]
fn a_manual_fix_is_never_preferred() {
    // A polygon's closing edge would cross another edge, so even the first fix is manual.
    let offsets = [(6400, 0), (0, 6400), (6400, -3200)].map(|(x, y)| format!("<Offset x=\"{x}\" y=\"{y}\"/>")).concat();
    let text =
        format!("<XPilotMap version=\"1.2\"><GeneralOptions/><Polygon x=\"0\" y=\"0\">{offsets}</Polygon></XPilotMap>");
    let actions = Editor::open("xp2", &text).request_feature("codeAction");
    let fixes: Vec<&Value> = get_items(&actions)
        .iter()
        .filter(|action| action["diagnostics"][0]["code"] == "unclosed-polygon" && action["isPreferred"].is_boolean())
        .collect();
    assert!(!fixes.is_empty(), "{actions}");
    assert!(fixes.iter().all(|fix| fix["isPreferred"] == false), "{fixes:?}");
}
