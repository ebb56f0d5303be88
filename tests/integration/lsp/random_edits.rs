//! A seeded session of random edits and requests. `MORE_CASES` multiplies its length.

use std::path::Path;

use maplint_test_support::{create_rng, load_fixtures, scale_case_count};
use proptest::prelude::Rng as _;
use proptest::test_runner::TestRng;
use serde_json::json;

use super::client::{Client, get_items, path_to_uri};
use super::positions::{apply_lsp_edits, offset_to_position, position_to_offset};
use crate::process::run_in_directory;

#[rustfmt::skip]
const REQUESTS: &[&str] = &[
    "hover", "completion", "signatureHelp", "inlayHint", "semanticTokens/full", "semanticTokens/range",
    "documentSymbol", "foldingRange", "documentColor", "documentLink", "definition", "references", "documentHighlight",
    "prepareRename", "rename", "formatting", "codeAction", "codeAction", "diagnostic",
];

#[rustfmt::skip]
const INSERTIONS: &[&str] = &[
    "", " ", "x", "1", "-", "\n", "\r", "\r\n", "\"", "#", ":", "é", "😀", "\u{feff}", "\0", "nan", "1e30", "<", "/>",
    "@", "A",
    "\nTeam A 1 1 1\n", "\nTextItem 0 ", "\nNexusZone 1 2 ", "\nGridSize 0\n", "\ntiming: yes\n", "\nextraBorder: on\n",
    "\ndefine: m \\multiline: E\n", "\nE\n", "\nexpand: m\n", "\nmapWidth:\n", "\n# maplint: ignore unknown-option\n",
];

struct OpenFile {
    name: String,
    uri: String,
    original: String,
    text: String,
}

struct Rng(TestRng);

impl Rng {
    fn generate_index(&mut self, limit: usize) -> usize {
        self.0.next_u32() as usize % limit
    }

    /// Returns a short span whose ends split neither a character nor a CRLF.
    fn generate_span(&mut self, text: &str) -> std::ops::Range<usize> {
        let floor_to_boundary = |offset: usize| {
            let offset = text.floor_char_boundary(offset);
            offset - usize::from(text[..offset].ends_with('\r') && text[offset..].starts_with('\n'))
        };
        let start = self.generate_index(text.len() + 1);
        let length = [0, 0, 1, 3, 80][self.generate_index(5)];
        floor_to_boundary(start)..floor_to_boundary(start + length)
    }
}

/// Returns two copies of each example map, with paths in `directory`.
fn load_files(directory: &Path) -> Vec<OpenFile> {
    let fixtures = load_fixtures(&["examples", "broken"]);
    let mut files = Vec::new();
    for (index, fixture) in fixtures.iter().chain(&fixtures).enumerate() {
        let name = format!("{index}-{}", fixture.path.file_name().unwrap().display());
        let text = String::from_utf8(fixture.bytes.clone()).unwrap();
        files.push(OpenFile { uri: path_to_uri(&directory.join(&name)), name, original: text.clone(), text });
    }
    files
}

fn assert_diagnostics_match_check(client: &mut Client, directory: &Path, file: &OpenFile) {
    std::fs::write(directory.join(&file.name), &file.text).unwrap();
    let findings = run_in_directory(directory, &["check", "--output-format", "json", &file.name]).parse_json();
    let diagnostics = client.pull_diagnostics(&file.uri);
    let mut expected: Vec<_> = (get_items(&findings).iter())
        .map(|item| format!("{} {} {}", item["line"].as_u64().unwrap() - 1, item["rule"], item["message"]))
        .collect();
    let mut actual: Vec<_> = (get_items(&diagnostics).iter())
        .map(|item| {
            let offset = position_to_offset(&file.text, &item["range"]["start"]);
            format!("{} {} {}", file.text[..offset].matches('\n').count(), item["code"], item["message"])
        })
        .collect();
    expected.sort();
    actual.sort();
    assert_eq!(actual, expected, "{}: {:?}", file.name, file.text);
}

#[test]
fn diagnostics_equal_the_findings_of_check_after_random_edits() {
    let step_count = scale_case_count(1500);
    let directory = tempfile::tempdir().unwrap();
    let mut files = load_files(directory.path());
    let mut rng = Rng(create_rng());
    let mut client = Client::start(
        json!({ "textDocument": { "diagnostic": {}, "codeAction": { "codeActionLiteralSupport": {} } } }),
    );
    files.iter().for_each(|file| client.open_document(&file.uri, "", &file.text));

    for step in 2..step_count {
        let index = rng.generate_index(files.len());
        let file = &mut files[index];
        let span = rng.generate_span(&file.text);
        let [start, end] = [span.start, span.end].map(|offset| offset_to_position(&file.text, offset));
        let range = json!({ "start": start, "end": end });
        match rng.generate_index(100) {
            0 => {
                client.close_document(&file.uri);
                client.open_document(&file.uri, "", &file.text);
            }
            1..=4 => {
                file.text = file.original.clone();
                client.change_document(&file.uri, step, json!({ "text": file.text }));
            }
            5..=39 => {
                let insertion = INSERTIONS[rng.generate_index(INSERTIONS.len())];
                file.text.replace_range(span, insertion);
                client.change_document(&file.uri, step, json!({ "range": range, "text": insertion }));
            }
            _ => {
                let method = REQUESTS[rng.generate_index(REQUESTS.len())];
                let params = json!({
                    "textDocument": { "uri": file.uri }, "position": range["start"], "range": range, "newName": "n",
                    "context": {
                        "diagnostics": [], "includeDeclaration": true, "triggerKind": 1, "isRetrigger": false
                    },
                    "options": { "tabSize": 4, "insertSpaces": true },
                });
                let response = client.send_request(&format!("textDocument/{method}"), params);
                let is_invalid_name = method == "rename" && response["error"]["code"] == -32602;
                assert!(
                    response["error"].is_null() || is_invalid_name,
                    "{method} at {span:?} of {:?}: {response}",
                    file.text
                );
                // Applying an action asserts that its edits are sorted, disjoint and within the text.
                if method == "codeAction"
                    && let Some(action) = get_items(&response["result"]).get(rng.generate_index(8))
                {
                    file.text = apply_lsp_edits(&file.text, &action["edit"]["changes"][&file.uri]);
                    client.change_document(&file.uri, step, json!({ "text": file.text }));
                }
            }
        }
    }
    files.iter().for_each(|file| assert_diagnostics_match_check(&mut client, directory.path(), file));
}
