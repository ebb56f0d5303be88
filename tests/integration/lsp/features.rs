//! Conversion of feature results to protocol types. `crate::features` tests the results themselves.

use maplint_test_support::xp2::build_map;
use maplint_test_support::{LEVEL, MarkedText, assert_contains, build_grid_map};
use serde_json::{Value, json};

use super::client::{collect_strings, path_to_uri};
use super::editor::{Editor, build_full_capabilities};
use super::positions::{apply_lsp_edits, offset_to_position};
use crate::process::Project;

const URI: &str = "untitled:a";

fn open_block_map(options: &str, rows: &[&str]) -> Editor {
    Editor::open("xpilot", &build_grid_map(options, rows))
}

#[test]
fn block_at_returns_the_status_text() {
    for (mut editor, expected) in [
        (open_block_map("", &["x‸#", "xx"]), json!({ "text": "Fuel station (1, 1)" })),
        (open_block_map("‸", &["x"]), Value::Null),
    ] {
        assert_eq!(editor.client.request_result("maplint/blockAt", editor.params.clone()), expected);
    }
}

#[test]
fn completion_inserts_a_snippet_only_if_the_client_supports_it() {
    assert_eq!(Editor::open("xpilot", "edgew‸").accept_completion("edgeWrap"), "edgeWrap: ${1|yes,no|}");
    assert_eq!(Editor::open_with(json!({}), URI, "xpilot", "edgew‸").accept_completion("edgeWrap"), "edgeWrap: ");
}

#[test]
fn sibling_scripts_are_completed_and_linked() {
    let project = Project::new(&[("maze.levelgen", ""), ("big maze.lua", ""), ("notes.txt", "")]);
    let uri = path_to_uri(&project.get_path("a.level"));
    let mut editor = Editor::open_with(build_full_capabilities(), &uri, "bitfighter", "GameType\nScript ma‸ze 3\n");
    assert_eq!(editor.list_completion_labels(), ["big maze.lua", "maze.levelgen"]);
    assert_eq!(editor.accept_completion("big maze.lua"), "GameType\nScript \"big maze.lua\" 3\n");
    assert_eq!(
        collect_strings(&editor.request_feature("documentLink"), "target"),
        [path_to_uri(&project.get_path("maze.levelgen"))]
    );
    assert_contains(&editor.mark_ranges("documentLink"), &["«maze»"]);
}

#[test]
fn signature_help_indexes_the_active_parameter() {
    let help = Editor::open("bitfighter", "Turret 0 1‸").request_feature("signatureHelp");
    assert_eq!(help["activeParameter"], 1);
    assert_eq!(help["signatures"][0]["parameters"][1]["label"], "x");
}

#[test]
fn inlay_hints_have_positions() {
    let hint = Editor::open("xpilot", "\ninitialMines: 99\n").request_feature("inlayHint")[0].take();
    assert_eq!(hint["position"], json!({ "line": 1, "character": 16 }));
    assert_eq!(hint["label"], "= 10");
}

#[test]
fn semantic_tokens_use_the_legend_and_utf16_lengths() {
    let actual =
        Editor::open("bitfighter", "GameType\nTeam A 0 0 1\n‸Spawn!7 0 5 6\nLevelName \"é 😀\"‸").list_tokens("range");
    assert_eq!(
        actual,
        ["function:Spawn", "macro:!7", "enumMember:0", "number:5 6", "property:LevelName", "string:\"é 😀\""]
    );
    assert_eq!(open_block_map("", &["xx", "‸bb‸", "xx"]).list_tokens("range"), ["comment:bb"]);
    assert_eq!(open_block_map("", &["x+"]).list_tokens("full")[6..], ["keyword:x", "type:+", "macro:END"]);
}

#[test]
fn too_many_tokens_require_range_requests() {
    let row = "xb".repeat(150);
    let mut editor = open_block_map("‸", &[row.as_str(); 200]);
    assert_eq!(
        editor.client.send_request("textDocument/semanticTokens/full", editor.params.clone())["error"]["code"],
        -32802
    );
    assert_eq!(editor.list_tokens("range"), ["property:mapWidth", "number:300"]);
}

#[test]
fn symbols_are_flat_without_hierarchy_support() {
    let symbols = Editor::open_with(json!({}), URI, "xpilot", &build_grid_map("", &["#1", "#*"]))
        .request_feature("documentSymbol");
    assert_eq!(collect_strings(&symbols, "containerName"), ["", "", "", "mapData", "mapData"]);
}

#[test]
fn colors_are_converted_in_both_directions() {
    let mut editor = Editor::open("xp2", &build_map("<Edgestyle id=\"a\" color=\"FF\"/>"));
    assert_eq!(
        editor.request_feature("documentColor")[1]["color"],
        json!({ "red": 0.0, "green": 0.0, "blue": 1.0, "alpha": 1.0 })
    );
    let mut editor = Editor::open("bitfighter", LEVEL);
    editor.params["color"] = json!({ "red": 1, "green": 0.2, "blue": 0, "alpha": 1 });
    let presentation = editor.request_feature("colorPresentation")[0].take();
    assert_eq!(presentation["label"], "1 0.2 0");
    assert_eq!(presentation["textEdit"]["newText"], "1 0.2 0");
}

#[test]
fn occurrences_are_filtered_by_request() {
    let mut editor = Editor::open("xpilot", "define: calm gravity: 0\nexpand: Ca‸lm\n");
    assert_contains(&editor.mark_ranges("definition"), &["«calm»", " Calm"]);
    assert_contains(&editor.mark_ranges("documentHighlight"), &["«calm»", "«Calm»"]);
    assert_contains(&editor.mark_ranges("references"), &["«calm»", "«Calm»"]);
    editor.params["context"]["includeDeclaration"] = false.into();
    assert_contains(&editor.mark_ranges("references"), &[" calm", "«Calm»"]);
}

#[test]
fn rename_returns_edits_or_invalid_params() {
    let mut editor = Editor::open("xpilot", "define: calm gravity: 0\nexpand: Ca‸lm\n");
    assert_eq!(editor.request_feature("prepareRename")["start"], json!({ "line": 1, "character": 8 }));
    editor.params["newName"] = "still".into();
    let edits = editor.request_feature("rename")["documentChanges"][0]["edits"].take();
    assert_eq!(apply_lsp_edits(&editor.text, &edits), "define: still gravity: 0\nexpand: still\n");
    editor.params["newName"] = "two words".into();
    assert_eq!(editor.client.send_request("textDocument/rename", editor.params.clone())["error"]["code"], -32602);
}

#[test]
fn refactorings_include_their_edits_without_resolve_support() {
    let capabilities = json!({ "textDocument": { "codeAction": { "codeActionLiteralSupport": {} } } });
    let text = build_grid_map("", &["xsx", "x‸_x"]).replace('\n', "\r\n");
    let mut editor = Editor::open_with(capabilities, URI, "xpilot", &text);
    assert_ne!(editor.find_action("Delete this row")["edit"], Value::Null);
    assert_eq!(editor.apply_action("Delete this row"), build_grid_map("", &["xsx"]).replace('\n', "\r\n"));
}

#[test]
fn formatting_normalizes_spacing_outside_the_grid() {
    for (language, text, expected) in [
        ("bitfighter", format!("{LEVEL}  Spawn\t0 1 2  \n"), format!("{LEVEL}Spawn 0 1 2\n")),
        ("xpilot", build_grid_map("gravity  :   0\n", &["x  _  "]), build_grid_map("gravity: 0\n", &["x  _  "])),
    ] {
        assert_eq!(apply_lsp_edits(&text, &Editor::open(language, &text).request_feature("formatting")), expected);
    }
}

#[test]
fn requests_succeed_on_every_prefix_of_an_element() {
    let element = "<Cannon x=\"9\" é='&amp;'><!-- c --><Option name=\"smartness\" value=\"1\"/>\
        <Polygon style=\"rock\"></Polygon></Cannon>";
    let mut editor = Editor::open("xp2", "");
    let prefixes = element.char_indices().map(|(end, _)| format!("{}‸", &element[..end]));
    for (index, marked_text) in prefixes.flat_map(|prefix| [build_map(&prefix), prefix]).enumerate() {
        let MarkedText { text, offsets } = MarkedText::parse(&marked_text);
        editor.client.change_document(&editor.uri, index + 2, json!({ "text": text }));
        editor.params["position"] = offset_to_position(&text, offsets[0]);
        // The client asserts that the response is not an error.
        for method in ["hover", "completion", "definition", "documentSymbol", "foldingRange", "semanticTokens/full"] {
            editor.request_feature(method);
        }
    }
}
