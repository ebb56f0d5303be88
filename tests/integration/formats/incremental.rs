//! Incremental edits give the same result as a full parse, and the syntax covers every byte.

use maplint_formats::text::{BOM, is_space};
use maplint_formats::xpilot::syntax::Entry;
use maplint_formats::{Document, LoadMode, Map, Span};
use maplint_test_support::{
    create_runner, export_json, lint_document, load_all_fixtures, parse_for_target, scale_case_count,
};
use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::rules::fix_properties::check_fix_safety;

/// Larger fixtures are slow to lint in a debug build, and are included only with `MORE_CASES`.
const MAX_FIXTURE_LENGTH: usize = 16 * 1024;

const INSERTIONS: &[&[u8]] = &[
    b"",
    b"\n",
    b"\r\n",
    b"\r",
    b" ",
    b"#",
    b"\"",
    b":",
    b"x",
    b"_",
    b"7",
    b"-",
    b"\0",
    b"\xFF",
    b"\xEF\xBB\xBF",
    b"\nEND\n",
    b"\nmapData: \\multiline: END\n",
    b"\nexpand: a\n",
    b"\nGridSize 9\n",
    b"\nLevelFormat 1\n",
    b"\nPolyWall 0 0 90 0 90 90\n",
];

/// Reconstructs `line` from `parts`, keeping only whitespace between them and a trailing comment.
fn reconstruct_line(line: &[u8], parts: &[Span]) -> Vec<u8> {
    let mut output = Vec::new();
    for part in parts {
        output.extend(line[output.len()..part.start].iter().filter(|&&byte| is_space(byte) || BOM.contains(&byte)));
        output.extend(&line[part.range()]);
    }
    let rest = &line[output.len()..];
    let is_comment = |byte: &u8| matches!(byte, b'#' | 0) || (parts.is_empty() && *byte == b'"');
    let comment = rest.iter().position(is_comment).unwrap_or(rest.len());
    output
        .extend(rest[..comment].iter().filter(|&&byte| is_space(byte) || BOM.contains(&byte)).chain(&rest[comment..]));
    output
}

fn reconstruct_text(document: &Document) -> Vec<u8> {
    let text = document.text();
    let list_parts = |line_index: usize| -> Vec<Span> {
        let line = text.line_span(line_index);
        match document.map(LoadMode::Exact) {
            Map::Xpilot(map) => match map.syntax.records[line_index].entry {
                Entry::Pair { key, colon, value, .. } => vec![key, Span::with_length(colon, 1), value],
                Entry::Blank | Entry::Comment => Vec::new(),
                Entry::BadStart | Entry::NoColon => vec![Span::new(0, line.len())],
            },
            Map::Bitfighter(level) => {
                let statement = level.statement(line_index);
                let spans = statement.tokens().iter().map(|token| statement.get_token_span(token));
                spans.map(|span| Span::with_length(span.start - line.start, span.len())).collect()
            }
            Map::Xp2(_) => vec![Span::new(0, line.len())],
        }
    };
    (0..text.line_count())
        .map(|line_index| reconstruct_line(&text[text.line_span(line_index)], &list_parts(line_index)))
        .collect::<Vec<_>>()
        .join(&b'\n')
}

#[test]
fn incremental_edits_equal_a_full_parse_and_syntax_is_lossless() {
    let mut fixtures = load_all_fixtures();
    fixtures.retain(|fixture| fixture.bytes.len() <= scale_case_count(MAX_FIXTURE_LENGTH));
    let edit = (any::<Index>(), prop_oneof![0..3_usize, 0..60_usize], select(INSERTIONS));
    let strategy = (0..fixtures.len(), any::<Index>(), proptest::collection::vec(edit, 1..8));
    let result = create_runner(120).run(&strategy, |(fixture, target, edits)| {
        let format = fixtures[fixture].format;
        let mut bytes = fixtures[fixture].bytes.clone();
        let target = Some(*target.get(format.targets()));
        let mut document = parse_for_target(&bytes, format, target);
        for (position, deleted_length, insertion) in edits {
            // Fills the caches that the edit must then invalidate.
            lint_document(&document);
            let start = position.index(bytes.len() + 1);
            let span = Span::new(start, bytes.len().min(start + deleted_length));
            document.edit(span, insertion);
            bytes.splice(span.range(), insertion.iter().copied());
        }
        let fresh = parse_for_target(&bytes, format, target);
        prop_assert_eq!(document.text(), fresh.text());
        prop_assert_eq!(export_json(&document), export_json(&fresh));
        prop_assert_eq!(lint_document(&document), lint_document(&fresh));
        check_fix_safety(&bytes, format);
        prop_assert_eq!(reconstruct_text(&document), bytes);
        Ok(())
    });
    result.unwrap();
}
