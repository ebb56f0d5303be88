//! Completion triggers, filter text and follow-up commands.

use maplint_test_support::LEVEL;
use serde_json::{Value, json};

use super::client::{collect_strings, get_items};
use super::editor::{Editor, build_capabilities_with_commands, build_full_capabilities};
use super::positions::offset_to_position;

fn open_level(line: &str) -> Editor {
    Editor::open("bitfighter", &format!("{LEVEL}Team Red 1 0 0\n{line}"))
}

fn list_automatic_labels(mut editor: Editor) -> Vec<String> {
    editor.params["context"]["triggerKind"] = 2.into();
    editor.list_completion_labels()
}

/// Replaces `start..end` of the editor's text with `text`.
fn replace_text(editor: &mut Editor, start: usize, end: usize, text: &str) {
    let range =
        json!({ "start": offset_to_position(&editor.text, start), "end": offset_to_position(&editor.text, end) });
    editor.client.change_document(&editor.uri, 2, json!({ "range": range, "text": text }));
    editor.text.replace_range(start..end, text);
    editor.params["position"] = offset_to_position(&editor.text, start + text.len());
}

#[test]
fn teams_match_a_placeholder_or_a_number() {
    for argument in ["team", "1", "-1", "-"] {
        let list = open_level(&format!("Spawn {argument}‸ x y")).request_feature("completion");
        assert_eq!(collect_strings(&list, "label"), ["Blue", "Red", "neutral", "hostile"]);
        assert!(collect_strings(&list, "filterText").iter().all(|text| text.starts_with(argument)), "{list}");
    }
    assert_eq!(open_level("Spawn 1‸").request_feature("completion")[1]["preselect"], true);
    assert!(open_level("Spawn team‸ x y").accept_completion("Red").ends_with("Spawn 1 x y"));
    assert_eq!(open_level("Spawn R‸").request_feature("completion")[0]["filterText"], "Blue");
}

#[test]
fn a_snippet_opens_signature_help_if_the_client_lists_the_command() {
    const COMMAND: &str = "editor.action.triggerParameterHints";
    let get_command = |commands: &[&str], text: &str| {
        let mut editor =
            Editor::open_with(build_capabilities_with_commands(commands), "untitled:a", "bitfighter", text);
        let list = editor.request_feature("completion");
        get_items(&list).iter().find(|item| item["label"] == "Spawn").unwrap()["command"]["command"].clone()
    };
    assert_eq!(get_command(&[COMMAND], "Spa‸"), COMMAND);
    assert_eq!(get_command(&[COMMAND], "Spa‸ 0 1 2"), Value::Null);
    assert_eq!(get_command(&[], "Spa‸"), Value::Null);
}

#[test]
fn automatic_completion_offers_only_required_arguments() {
    for line in ["Robot ‸", "Specials ‸", "FogOfWar ‸"] {
        assert_eq!(list_automatic_labels(open_level(line)), [""; 0], "{line}");
        assert!(!open_level(line).list_completion_labels().is_empty(), "{line}");
    }
    assert_eq!(list_automatic_labels(open_level("Spawn ‸")).len(), 4);
    assert!(list_automatic_labels(open_level("Specials E‸")).contains(&"Engineer".into()));

    let text = "<XPilotMap><Base x=\"1\" ‸/></XPilotMap>";
    let labels = list_automatic_labels(Editor::open("xp2", text));
    assert!(labels.contains(&"y".into()) && !labels.contains(&"dir".into()), "{labels:?}");
    assert!(Editor::open("xp2", text).list_completion_labels().contains(&"dir".into()));
}

#[test]
fn the_first_request_after_a_keystroke_is_automatic() {
    let text = "mapWidth: 4\nmapHeight: 1\nmapData: \\multiline: END\nx  x\nEND\n";
    let offset = text.find("x  x").unwrap();
    for (replaced_length, deletes_next) in [(0, false), (1, false), (0, true)] {
        let mut editor = Editor::open("xpilot", text);
        replace_text(&mut editor, offset, offset + replaced_length, "x");
        if deletes_next {
            replace_text(&mut editor, offset + 1, offset + 2, "");
        }
        assert_eq!(editor.request_feature("completion"), Value::Null);
        assert!(editor.list_completion_labels().contains(&"x Wall".into()));
    }
}

#[test]
fn a_new_map_file_has_completion() {
    let list_labels = |text: &str| {
        Editor::open_with(build_full_capabilities(), "untitled:a.map", "xpilot", text).list_completion_labels()
    };
    for text in ["‸", "m‸", "# A new map\n\nmapW‸", "edgeWrap: yes\r\nMAPW‸\r\n"] {
        assert!(list_labels(text).contains(&"mapWidth".into()), "{text}");
    }
    for text in ["# Linker map\nArchive‸", "map\nmap‸", "{\"version\": 3}\nm‸"] {
        assert_eq!(list_labels(text), [""; 0], "{text}");
    }
}

#[test]
fn a_level_keeps_completion_while_it_has_no_keyword() {
    let mut editor = Editor::open_with(build_full_capabilities(), "untitled:a.level", "bitfighter", "");
    replace_text(&mut editor, 0, 0, "first note\nsecond note\nthird note\nSp");
    assert!(editor.list_completion_labels().contains(&"Spawn".into()));
}
