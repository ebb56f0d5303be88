//! The default fix of a mistyped grid row must restore the author's blocks.
//!
//! `GRID_TRIAL_DIRECTORY=DIRECTORY cargo test --release --test integration grid_repair -- --nocapture` runs the trials
//! on the block maps in another directory, and prints the outcomes.

use std::collections::BTreeMap;
use std::sync::Arc;

use maplint_formats::{Document, Edit, EditHistory, Format, LoadMode, Map, Span};
use maplint_rules::{Applicability, Finding, RULES, RuleLevel, Settings, Severity, apply_fixes, lint};
use maplint_test_support::{
    MarkedText, build_grid_map, build_settings, create_rng, load_fixtures, parse_document, read_fixture,
};
use proptest::prelude::RngExt;
use proptest::test_runner::TestRng;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Mutation {
    InsertSpaces,
    DeleteSpaces,
    TypeWalls,
    DoubleCell,
    DeleteCell,
    JoinRows,
    JoinRowsVerbatim,
    SplitRow,
    InsertBlankLine,
    TrimRows,
}

/// A round makes each mutation once in one map. The maps are repeated to reach this number.
const MIN_ROUND_COUNT: usize = 30;

const MUTATIONS: [Mutation; 10] = {
    use Mutation::*;
    [
        InsertSpaces,
        DeleteSpaces,
        TypeWalls,
        DoubleCell,
        DeleteCell,
        JoinRows,
        JoinRowsVerbatim,
        SplitRow,
        InsertBlankLine,
        TrimRows,
    ]
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Outcome {
    /// Every original block is in its cell. Typed walls may have replaced spaces.
    Exact,
    /// All blocks are there, but some are in other cells.
    Shifted,
    Unfixed,
    /// The fix removed or added a block that the mutation had not added or removed.
    Damaged,
}

fn get_grid_settings() -> Settings {
    let other_rules = RULES.iter().filter(|rule| !rule.name.starts_with("grid-"));
    Settings { levels: other_rules.map(|rule| (rule.name, RuleLevel::Off)).collect(), ..build_settings() }
}

fn get_row_spans(document: &Document) -> Vec<Span> {
    let Map::Xpilot(map) = document.map(LoadMode::Exact) else { panic!("not a block map") };
    map.grid.rows.iter().map(|row| row.span).collect()
}

/// Returns the rows that the game loads, with the characters as they are written.
fn load_rows(document: &Document) -> Vec<Vec<u8>> {
    let Map::Xpilot(map) = document.map(LoadMode::Exact) else { panic!("not a block map") };
    let mut rows: Vec<Vec<u8>> = map.grid.rows.iter().map(|row| document.text()[row.span].to_vec()).collect();
    rows.resize(map.grid.height, Vec::new());
    rows.iter_mut().for_each(|row| row.resize(map.grid.width, b' '));
    rows
}

fn count_blocks(document: &Document) -> [usize; 256] {
    let mut counts = [0; 256];
    for row in get_row_spans(document) {
        for &byte in document.text()[row].iter().filter(|byte| !b" .".contains(byte)) {
            counts[usize::from(byte)] += 1;
        }
    }
    counts
}

/// Returns the edits of a `mutation` at a random cell, or `None` if it cannot be made at that cell.
fn create_mutation(document: &Document, mutation: Mutation, rng: &mut TestRng) -> Option<Vec<Edit>> {
    let text = document.text();
    let rows = get_row_spans(document);
    let index = rng.random_range(0..rows.len());
    let row = rows[index];
    let cells = Span::with_length(rng.random_range(row.start..row.end), rng.random_range(1..=3));
    let is_empty = cells.end <= row.end && text.trim(cells).is_empty();
    let first_cell = Span::with_length(cells.start, 1);
    let edit = match mutation {
        Mutation::InsertSpaces => Edit::insert(cells.start, " ".repeat(cells.len())),
        Mutation::DeleteSpaces if is_empty => Edit::delete(cells),
        Mutation::TypeWalls if is_empty => Edit::insert(cells.start, "x".repeat(cells.len())),
        Mutation::DeleteSpaces | Mutation::TypeWalls => return None,
        Mutation::DoubleCell => Edit::insert(cells.start, &text[first_cell]),
        Mutation::DeleteCell => Edit::delete(first_cell),
        Mutation::JoinRows => {
            // Vim's `J` on an empty row deletes it, and leaves no trace of its position.
            let content = Some(text.trim(*rows.get(index + 1)?)).filter(|content| !content.is_empty())?;
            Edit::replace(Span::new(row.end, content.start), if text[row].ends_with(b" ") { "" } else { " " })
        }
        Mutation::JoinRowsVerbatim => Edit::delete(Span::new(row.end, rows.get(index + 1)?.start)),
        Mutation::SplitRow => Edit::insert(cells.start, "\n"),
        Mutation::InsertBlankLine => Edit::insert(row.start, "\n"),
        Mutation::TrimRows => {
            let get_spaces = |&row: &Span| Span::new(row.start + text[row].trim_ascii_end().len(), row.end);
            return Some(rows.iter().map(get_spaces).map(Edit::delete).collect());
        }
    };
    Some(vec![edit])
}

fn apply_edits(document: &Document, edits: &[Edit]) -> Document {
    document.with_bytes(Edit::apply_all(document.text().bytes(), edits)).unwrap()
}

fn list_errors(document: &Document, settings: &Settings) -> Vec<Finding> {
    let mut findings = lint(document, settings).unwrap();
    findings.retain(|finding| finding.severity == Severity::Error);
    findings
}

fn run_trial(original: &Document, mutation: Mutation, edits: &[Edit]) -> Outcome {
    let settings = get_grid_settings();
    let mutated = apply_edits(original, edits);
    if mutation == Mutation::TrimRows && !list_errors(&mutated, &settings).is_empty() {
        return Outcome::Unfixed;
    }
    let result = apply_fixes(&mutated, &settings, Applicability::Unsafe).unwrap();
    let fixed = result.document.as_ref().unwrap_or(&mutated);
    let original_counts = count_blocks(original);
    let mutated_counts = count_blocks(&mutated);
    for (byte, count) in count_blocks(fixed).into_iter().enumerate() {
        let min_count = original_counts[byte].min(mutated_counts[byte]);
        let max_count = original_counts[byte].max(mutated_counts[byte]);
        if count < min_count || count > max_count {
            return Outcome::Damaged;
        }
    }
    if !list_errors(fixed, &settings).is_empty() {
        return Outcome::Unfixed;
    }
    let expected = load_rows(original);
    let actual = load_rows(fixed);
    let is_same_cell = |(&expected, &actual): (&u8, &u8)| {
        actual == expected || mutation == Mutation::TypeWalls && expected == b' ' && actual == b'x'
    };
    let is_exact = expected.len() == actual.len() && expected.concat().iter().zip(&actual.concat()).all(is_same_cell);
    if is_exact { Outcome::Exact } else { Outcome::Shifted }
}

fn load_trial_maps() -> Vec<(String, Document)> {
    let directory = std::env::var("GRID_TRIAL_DIRECTORY").unwrap_or_else(|_| "examples".into());
    let mut maps = Vec::new();
    for fixture in load_fixtures(&[&directory]).into_iter().filter(|fixture| fixture.format == Format::Xpilot) {
        let document = parse_document(&fixture.bytes, Format::Xpilot);
        let rows = get_row_spans(&document);
        let has_equal_rows = rows.len() > 1 && rows.iter().all(|row| row.len() == rows[0].len());
        if has_equal_rows && list_errors(&document, &get_grid_settings()).is_empty() {
            maps.push((fixture.path.file_name().unwrap().display().to_string(), document));
        }
    }
    maps
}

#[test]
fn fix_restores_the_original_blocks_after_a_random_mutation() {
    let maps = load_trial_maps();
    let mut rng = create_rng();
    let mut counts: BTreeMap<Mutation, BTreeMap<Outcome, usize>> = BTreeMap::new();
    for (name, document) in maps.iter().cycle().take(maps.len().max(MIN_ROUND_COUNT)) {
        for mutation in MUTATIONS {
            let Some(edits) = (0..100).find_map(|_| create_mutation(document, mutation, &mut rng)) else { continue };
            let outcome = run_trial(document, mutation, &edits);
            *counts.entry(mutation).or_default().entry(outcome).or_default() += 1;
            if outcome == Outcome::Damaged || outcome != Outcome::Exact && mutation >= Mutation::JoinRows {
                println!(
                    "{outcome:?}: {mutation:?} on line {} of {name}",
                    document.text().find_line_index(edits[0].span.start) + 1
                );
            }
        }
    }
    for (mutation, outcomes) in &counts {
        println!("{mutation:?}: {outcomes:?}");
    }
    let get_total = |outcome| counts.values().filter_map(|outcomes| outcomes.get(&outcome)).sum::<usize>();
    let trial_count: usize = counts.values().flat_map(BTreeMap::values).sum();
    assert_eq!(get_total(Outcome::Damaged), 0);
    assert!(10 * get_total(Outcome::Unfixed) <= trial_count);
    assert!(10 * get_total(Outcome::Exact) >= 8 * trial_count);
}

/// Returns the fixes that an editor offers after `edits` to `original`, applied from the last to the first.
fn list_editor_fixes(original: &Document, edits: &[Edit]) -> Vec<(String, Document)> {
    let mut document = apply_edits(original, &[]);
    let mut history = EditHistory::default();
    for edit in edits.iter().rev() {
        history.record(document.text(), edit.span, &edit.text);
        document.edit(edit.span, &edit.text);
    }
    let errors = list_errors(&document, &Settings { edit_history: Arc::new(history), ..get_grid_settings() });
    let [error] = &errors[..] else { panic!("expected one error, found {errors:?}") };
    error.fixes.iter().map(|fix| (fix.title.clone(), apply_edits(&document, &fix.edits))).collect()
}

#[test]
fn first_editor_fix_changes_only_the_cells_at_a_random_edit() {
    let mut rng = create_rng();
    let maps = load_trial_maps();
    for (name, document) in maps.iter().cycle().take(maps.len().max(MIN_ROUND_COUNT)) {
        for mutation in MUTATIONS.into_iter().filter(|&mutation| mutation <= Mutation::DeleteCell) {
            let Some(edits) = create_mutation(document, mutation, &mut rng) else { continue };
            let edit = &edits[0];
            let mutated = apply_edits(document, &edits);
            if list_errors(&mutated, &get_grid_settings()).is_empty() {
                continue;
            }
            let (_, fixed) = &list_editor_fixes(document, &edits)[0];
            let max_distance = edit.text.len().max(edit.span.len());
            let before = edit.span.start.saturating_sub(max_distance);
            let after = edit.span.start + max_distance;
            let expected = document.text().bytes();
            let actual = fixed.text().bytes();
            assert!(expected[..before] == actual[..before] && expected[after..] == actual[after..], "{name}: {edit:?}");
            if mutation == Mutation::TypeWalls {
                assert_eq!(actual[edit.span.start..after], edit.text, "{name}: {edit:?}");
            }
        }
    }
}

/// Builds a map with `rows` between a top and a bottom wall.
fn create_map(rows: &[&str]) -> String {
    let wall = "x".repeat(MarkedText::parse(rows[0]).text.len());
    build_grid_map("", &[&[wall.as_str()], rows, &[wall.as_str()]].concat())
}

/// Replaces each selection in `rows` with `typed`, and compares the fixes' titles and their resulting rows.
#[track_caller]
fn check_editor_fixes(rows: &[&str], typed: &str, expected: &[(&str, &[&str])]) {
    let MarkedText { text, offsets } = MarkedText::parse(&create_map(rows));

    let edits: Vec<Edit> = offsets.chunks(2).map(|ends| Edit::replace(Span::new(ends[0], ends[1]), typed)).collect();
    let document = parse_document(text, Format::Xpilot);
    let actual: Vec<(String, String)> = list_editor_fixes(&document, &edits)
        .into_iter()
        .map(|(title, fixed)| (title, fixed.text().decode_lossy(fixed.text().span()).into_owned()))
        .collect();
    let expected: Vec<(String, String)> =
        expected.iter().map(|(title, rows)| (title.to_string(), create_map(rows))).collect();
    assert_eq!(actual, expected);
}

#[test]
fn typed_blocks_replace_the_spaces_beside_them() {
    check_editor_fixes(
        &["x ‸‸    _ x"],
        "xxx",
        &[("Remove 3 spaces at column 6", &["x xxx _ x"]), ("Remove `xxx` at column 3", &["x     _ x"])],
    );
    check_editor_fixes(
        &["x  ‸‸_ x"],
        "#",
        &[
            ("Remove 1 space at column 3", &["x #_ x"]),
            ("Remove `_` at column 5", &["x  # x"]),
            ("Remove `#` at column 4", &["x  _ x"]),
        ],
    );
}

#[test]
fn typed_text_with_no_space_beside_it_replaces_only_a_plain_wall() {
    check_editor_fixes(
        &["x_xx‸‸xx x"],
        "#",
        &[("Remove `x` at column 6", &["x_xx#x x"]), ("Remove `#` at column 5", &["x_xxxx x"])],
    );
    check_editor_fixes(
        &["x _‸‸* x"],
        "x",
        &[("Remove `x` at column 4", &["x _* x"]), ("Remove `*` at column 5", &["x _x x"])],
    );
}

#[test]
fn deleted_blocks_become_spaces() {
    check_editor_fixes(
        &["x ‸qx‸w _ x"],
        "",
        &[("Insert 2 spaces at column 3", &["x   w _ x"]), ("Insert `qx` at column 3", &["x qxw _ x"])],
    );
}

#[test]
fn edits_of_several_cursors_have_one_fix() {
    check_editor_fixes(
        &["x‸‸  _ ‸‸ x", "x ‸‸    x"],
        "x",
        &[
            ("Remove 2 spaces at column 3, and realign the 1 row below", &["xx _ xx", "x x   x"]),
            ("Remove `xx` at column 2, and realign the 1 row below", &["x  _  x", "x     x"]),
        ],
    );
}

fn load_fixture(name: &str) -> Document {
    parse_document(read_fixture(name), Format::Xpilot)
}

#[test]
fn joined_rows_are_split() {
    let fixed =
        apply_fixes(&load_fixture("regressions/joined-rows.xp"), &build_settings(), Applicability::Unsafe).unwrap();
    assert_eq!(fixed.document.unwrap().text(), load_fixture("examples/twin-forts.xp").text());
}

#[test]
fn trimmed_rows_are_one_info_with_a_safe_fix() {
    let document = load_fixture("regressions/trimmed-rows.xp");
    let findings = lint(&document, &build_settings()).unwrap();
    let [finding] = &findings[..] else { panic!("expected one finding, found {findings:?}") };
    assert_eq!(finding.severity, Severity::Info);
    assert!(!finding.message.contains("wall"), "{}", finding.message);
    let fixed = apply_fixes(&document, &build_settings(), Applicability::Safe).unwrap().document.unwrap();
    assert_eq!(load_rows(&fixed), load_rows(&document));
    assert!(get_row_spans(&fixed).iter().all(|row| row.len() == 32));
}

#[test]
fn a_deleted_border_wall_is_restored() {
    let empty_row = "x      x";
    for shortened_row in ["x      ", "      x", "x    "] {
        let map = create_map(&[empty_row, shortened_row, empty_row]);
        let fixed =
            apply_fixes(&parse_document(&map, Format::Xpilot), &get_grid_settings(), Applicability::Unsafe).unwrap();
        assert_eq!(fixed.document.unwrap().text().bytes(), create_map(&[empty_row; 3]).as_bytes());
    }
}

#[test]
fn a_typed_character_that_is_no_block_is_removed() {
    let empty_row = "x          x";
    let map = create_map(&[empty_row, "x  _   o  _ x", empty_row]);
    let fixed =
        apply_fixes(&parse_document(&map, Format::Xpilot), &get_grid_settings(), Applicability::Unsafe).unwrap();
    assert_eq!(fixed.document.unwrap().text().bytes(), map.replace("  o ", "   ").as_bytes());
}

#[test]
fn one_trimmed_row_in_a_grid_without_a_border_keeps_its_blocks() {
    let map = "edgeWrap: yes\nmapWidth: 9\nmapHeight: 2\nmapData: \\multiline: END\n    _\n        _\nEND\n";
    let document = parse_document(map, Format::Xpilot);
    let fixed = apply_fixes(&document, &get_grid_settings(), Applicability::Unsafe).unwrap();
    assert_eq!(load_rows(&fixed.document.unwrap()), load_rows(&document));
}

#[test]
fn omitted_rows_are_an_error_only_if_they_cut_a_wall() {
    let get_severity = |rows: &str| {
        let map = format!("edgeWrap: yes\nmapWidth: 4\nmapHeight: 5\nmapData: \\multiline: END\n{rows}END\n");
        lint(&parse_document(&map, Format::Xpilot), &get_grid_settings()).unwrap()[0].severity
    };
    assert_eq!(get_severity("    \n _  \n xx \n"), Severity::Info);
    assert_eq!(get_severity("  x \n _  \n xx \n"), Severity::Error);
    assert_eq!(get_severity("    \n _  \nx  x\n"), Severity::Error);
    assert_eq!(get_severity(" _  \n xx \n    \n"), Severity::Error);
}

#[test]
fn an_ambiguous_position_has_choices_and_no_automatic_fix() {
    let empty_row = "x                     x";
    let map = create_map(&[empty_row, empty_row, "x     _     _      _   x", empty_row, empty_row]);
    let document = parse_document(&map, Format::Xpilot);
    let errors = list_errors(&document, &get_grid_settings());
    assert!(
        errors[0].fixes.len() >= 3 && errors[0].fixes.iter().all(|fix| fix.applicability == Applicability::Manual),
        "{errors:?}"
    );
    assert!(apply_fixes(&document, &get_grid_settings(), Applicability::Unsafe).unwrap().document.is_none());
}
