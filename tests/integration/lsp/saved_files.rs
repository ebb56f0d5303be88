//! Findings that depend on files on disk: the map's encoding, and its script.

use std::fs;
use std::path::PathBuf;

use maplint_test_support::LEVEL;
use serde_json::{Value, json};
use tempfile::TempDir;

use super::client::{Client, collect_strings, get_items, path_to_uri};
use super::editor::{Editor, build_capabilities_with_commands};
use super::positions::{offset_to_position, range_to_span};
use crate::process::run_in_directory;

const SET_ENCODING: &str = "maplint.setEncoding";
const BLOCK_MAP: &str =
    "mapName: Géode\nmapWidth: 8\nmapHeight: 3\nmapData: \\multiline: END\nxxxxxxxx\nx _ é_ x\nxxxxxxxx\nEND\n";
const POLYGON_MAP: &str = "<XPilotMap version=\"1.2\">\n<GeneralOptions>\n<Option name=\"mapName\" value=\"Géode\"/>\n\
    </GeneralOptions>\n<Base x=\"6400\" y=\"6400\" team=\"1\"/>\n</XPilotMap>\n";

struct SavedMap {
    path: PathBuf,
    _directory: TempDir,
}

impl SavedMap {
    fn create(name: &str, bytes: &[u8]) -> Self {
        let directory = tempfile::tempdir().unwrap();
        let path = directory.path().join(name);
        fs::write(&path, bytes).unwrap();
        Self { path, _directory: directory }
    }

    fn open(&self, text: &str, commands: &[&str]) -> Editor {
        Editor::open_with(build_capabilities_with_commands(commands), &path_to_uri(&self.path), "", text)
    }

    fn list_check_messages(&self) -> Vec<String> {
        let arguments = ["check", "--output-format", "json", self.path.to_str().unwrap()];
        sort_messages(&run_in_directory(self.path.parent().unwrap(), &arguments).parse_json())
    }
}

fn sort_messages(findings: &Value) -> Vec<String> {
    let mut messages: Vec<String> = collect_strings(findings, "message").into_iter().map(Into::into).collect();
    messages.sort();
    messages
}

fn encode_latin1(text: &str) -> Vec<u8> {
    text.chars().map(|character| u8::try_from(character).unwrap()).collect()
}

fn encode_with_bom(text: &str) -> Vec<u8> {
    format!("\u{FEFF}{text}").into()
}

fn encode_utf16(text: &str) -> Vec<u8> {
    format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect()
}

#[test]
fn diagnostics_equal_the_findings_of_check_in_every_encoding() {
    let level = format!("LevelFormat 2\nLevelName Géode Yard\n{}RepairItem -500 0\n", &LEVEL[14..]);
    for (name, text) in [("a.xp", BLOCK_MAP), ("a.xp2", POLYGON_MAP), ("a.level", &level)] {
        let utf8_as_latin1: String = text.bytes().map(char::from).collect();
        for (bytes, editor_text) in [
            (text.as_bytes().to_vec(), text),
            (text.as_bytes().to_vec(), &utf8_as_latin1),
            (encode_latin1(text), text),
            (encode_latin1(text), &text.replace('é', "\u{FFFD}")),
            (encode_with_bom(text), text),
            (encode_with_bom(text), &format!("\u{FEFF}{text}")),
            (encode_utf16(text), text),
        ] {
            let map = SavedMap::create(name, &bytes);
            let diagnostics = map.open(editor_text, &[]).request_feature("diagnostic");
            assert_eq!(sort_messages(&diagnostics["items"]), map.list_check_messages(), "{editor_text} {bytes:?}");
        }
    }
}

#[test]
fn ranges_and_fixes_refer_to_the_edited_text() {
    let text = format!("{LEVEL}LevelCredits \"ééé\"\n");
    let inserted = "RepairItem -500 0\nLevelDescription Gé ode\n";
    for encode in [encode_latin1, encode_with_bom] {
        let map = SavedMap::create("a.level", &encode(&text));
        let mut editor = map.open(&text, &[]);
        let end = offset_to_position(&text, text.len());
        editor.client.change_document(
            &editor.uri,
            2,
            json!({ "range": { "start": end, "end": end }, "text": inserted }),
        );
        editor.text.push_str(inserted);
        let diagnostics = editor.client.pull_diagnostics(&editor.uri);
        assert_eq!(get_items(&diagnostics).len(), 2, "{diagnostics}");
        assert!(
            "RepairItem -500 0".contains(&editor.text[range_to_span(&editor.text, &diagnostics[0]["range"]).range()])
        );
        editor.params["range"] = diagnostics[1]["range"].clone();
        let expected = editor.text.replace("Gé ode", "\"Gé ode\"");
        assert_eq!(editor.apply_action(""), expected);
        assert_eq!(editor.apply_action("Apply all safe fixes"), expected);
        assert!(
            editor
                .apply_action("Ignore unquoted-string here")
                .ends_with("ignore unquoted-string\nLevelDescription Gé ode\n")
        );
    }
}

#[test]
fn a_fix_never_loses_a_character_that_the_encoding_lacks() {
    let saved_text = format!("{LEVEL}LevelCredits \"é\"\n");
    let map = SavedMap::create("a.level", &encode_latin1(&saved_text));
    let mut editor = map.open(&format!("{saved_text}LevelDescription By Łukasz\n"), &[]);
    editor.params["context"]["only"] = json!(["source.fixAll"]);
    assert_eq!(editor.request_feature("codeAction"), json!([]));
}

#[test]
fn the_encoding_is_fixed_by_the_client_command_and_a_save() {
    for encode in [encode_latin1, encode_with_bom, encode_utf16] {
        let map = SavedMap::create("a.xp2", &encode(POLYGON_MAP));
        let mut editor = map.open(POLYGON_MAP, &[SET_ENCODING]);
        let action = editor.find_action("");
        assert_eq!(action["command"]["command"], SET_ENCODING, "{action}");
        assert_eq!(action["command"]["arguments"], json!([editor.uri, "utf-8"]));
        assert_eq!(action["edit"], Value::Null);

        let undecoded_text = POLYGON_MAP.replace('é', "\u{FFFD}");
        for mut other_editor in [map.open(POLYGON_MAP, &[]), map.open(&undecoded_text, &[SET_ENCODING])] {
            let actions = other_editor.request_feature("codeAction");
            assert!(!collect_strings(&actions, "title").contains(&action["title"].as_str().unwrap()), "{actions}");
        }

        fs::write(&map.path, POLYGON_MAP).unwrap();
        editor.client.notify("textDocument/didSave", json!({ "textDocument": { "uri": editor.uri } }));
        assert_eq!(sort_messages(&editor.client.pull_diagnostics(&editor.uri)), map.list_check_messages());
    }
}

fn wait_for_rule(client: &mut Client, rule: &str, is_reported: bool) {
    client
        .wait_for_diagnostics(|params| collect_strings(&params["diagnostics"], "code").contains(&rule) == is_reported);
}

#[test]
fn an_external_conversion_updates_the_diagnostics() {
    let map = SavedMap::create("a.xp2", &encode_latin1(POLYGON_MAP));
    let mut client = Client::start(json!({}));
    client.open_document(&path_to_uri(&map.path), "xp2", POLYGON_MAP);
    wait_for_rule(&mut client, "file-encoding", true);
    fs::write(&map.path, POLYGON_MAP).unwrap();
    wait_for_rule(&mut client, "file-encoding", false);
}

#[test]
fn creating_or_deleting_the_script_updates_the_diagnostics() {
    let text = format!("{LEVEL}Script maze.levelgen\n");
    let map = SavedMap::create("a.level", text.as_bytes());
    let script_path = map.path.with_file_name("maze.levelgen");
    let mut client = Client::start(json!({}));
    client.open_document(&path_to_uri(&map.path), "bitfighter", &text);
    wait_for_rule(&mut client, "missing-script", true);
    fs::write(&script_path, "").unwrap();
    wait_for_rule(&mut client, "missing-script", false);
    fs::remove_file(&script_path).unwrap();
    wait_for_rule(&mut client, "missing-script", true);
}
