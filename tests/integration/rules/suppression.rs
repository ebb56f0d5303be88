//! A suppression comment hides only the occurrence that it covers, whichever way its rule groups occurrences.

use maplint_formats::{Edit, Format, LoadMode, Map, Span};
use maplint_rules::{Applicability, Finding, RULES, Rule, SuppressionEdits, apply_fixes};
use maplint_test_support::{build_settings, complete_fragment, lint_document, parse_document};

/// Examples with one defect in the map or its grid as a whole. The finding is on a representative line or block, so a
/// copy of that is not another occurrence.
const WHOLE_MAP_DEFECTS: &[(Format, &[&str])] = &[
    (
        Format::Xpilot,
        &[
            "broken-multiline",
            "grid-height-mismatch",
            "grid-width-mismatch",
            "line-ending",
            "missing-grid",
            "unused-object",
        ],
    ),
    (
        Format::Bitfighter,
        &[
            "arena-leak",
            "file-encoding",
            "level-scale",
            "map-size",
            "misplaced-format",
            "misplaced-game-type",
            "swapped-objectives",
            "unbalanced-teams",
        ],
    ),
    (Format::Xp2, &["malformed-xml", "misplaced-options", "unbalanced-teams", "unscaled-pixels"]),
];

const LEVEL: &str = "LevelFormat 2\nGameType 10 8\nTeam Blue 0 0 1\nTeam Red 1 0 0\n\
    BarrierMaker 50 -900 -600 900 -600 900 600 -900 600 -900 -600\nSpawn 0 -300 -300\nSpawn 1 -200 -300\n";

fn find_by_rule(bytes: &[u8], format: Format, rule_name: &str) -> Vec<Finding> {
    lint_document(&parse_document(bytes, format)).into_iter().filter(|finding| finding.rule.name == rule_name).collect()
}

/// Returns the 1-based line and the message of each finding of the rule.
fn list_findings(source: &str, format: Format, rule_name: &str) -> Vec<(usize, String)> {
    let document = parse_document(source, format);
    let findings = find_by_rule(source.as_bytes(), format, rule_name);
    findings
        .into_iter()
        .map(|finding| (document.text().find_line_index(finding.span.start) + 1, finding.message))
        .collect()
}

/// Returns the edits that repeat the block or the line at `span` four times, and the edit that removes the original.
fn build_repeat_and_removal(bytes: &[u8], format: Format, span: Span) -> (Vec<Edit>, Edit) {
    let document = parse_document(bytes, format);
    let text = document.text();
    if let Map::Xpilot(map) = document.map(LoadMode::Recovered)
        && span.len() == 1
        && map.grid.find_index(span.start).is_some()
    {
        let blanks =
            (0..bytes.len()).rev().filter(|&offset| bytes[offset] == b' ' && map.grid.find_index(offset).is_some());
        let copies = blanks.take(4).map(|offset| Edit::replace(Span::with_length(offset, 1), &text[span]));
        return (copies.collect(), Edit::replace(span, " "));
    }
    let line = text.full_line_span(text.find_line_index(span.start));
    (vec![Edit::insert(line.end, text[line].repeat(4))], Edit::delete(line))
}

/// If the rule reports a copy once the first occurrence is deleted, it must also do so once that one is suppressed.
/// Returns whether it does, or `None` if the example's defect cannot be repeated or suppressed.
fn check_copies_remain(rule: &Rule, example: &[u8], format: Format) -> Option<bool> {
    let original = find_by_rule(example, format, rule.name).into_iter().next()?;
    let repeated = Edit::apply_all(example, &build_repeat_and_removal(example, format, original.span).0);
    let first = find_by_rule(&repeated, format, rule.name).into_iter().next()?;
    // Of repeated settings or checkpoints only one takes effect, so they are one occurrence.
    let is_reported = |name| name != rule.name && !find_by_rule(&repeated, format, name).is_empty();
    if ["duplicate-option", "duplicate-directive", "checkpoint-order"].into_iter().any(is_reported) {
        return None;
    }
    let deleted = Edit::apply_all(&repeated, [&build_repeat_and_removal(&repeated, format, first.span).1]);
    find_by_rule(&deleted, format, rule.name).into_iter().next()?;

    let comment = SuppressionEdits::new(&parse_document(&repeated, format), &first).local?;
    // A line among the rows has no position, so its comment names the whole `mapData` statement.
    if repeated[comment.span.end..].starts_with(b"mapData") && !String::from_utf8_lossy(&comment.text).contains(" at ")
    {
        return None;
    }
    let suppressed = Edit::apply_all(&repeated, [&comment]);
    Some(!find_by_rule(&suppressed, format, rule.name).is_empty())
}

#[test]
fn suppressing_one_occurrence_leaves_the_others_for_every_rule() {
    let mut failures = Vec::new();
    let mut checked_count = 0;
    for rule in RULES.iter() {
        for example in rule.examples {
            if WHOLE_MAP_DEFECTS.iter().any(|(format, names)| *format == example.format && names.contains(&rule.name)) {
                continue;
            }
            let source = complete_fragment(example.bad, example.format);
            match check_copies_remain(rule, source.as_bytes(), example.format) {
                Some(true) => checked_count += 1,
                Some(false) => failures.push(format!("{} hides the copies in:\n{}", rule.name, example.bad)),
                None => {}
            }
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
    assert!(checked_count >= 50, "only {checked_count} examples could be repeated");
}

#[test]
fn a_group_counts_only_unsuppressed_members() {
    let members = ["Turret 2 0 -560\n", "Spawn 2 100 100\n", "Spawn 2 200 200\n"];
    for (suppressed_index, expected_line) in [(0, 10), (1, 8), (2, 8)] {
        let mut lines = members.to_vec();
        lines.insert(suppressed_index, "# maplint: ignore undefined-team\n");
        let source = format!("{LEVEL}{}", lines.concat());

        let actual = list_findings(&source, Format::Bitfighter, "undefined-team");
        assert_eq!(actual.len(), 1);
        assert_eq!(actual[0].0, expected_line);
        assert!(actual[0].1.ends_with("(and 1 more like it)"), "{actual:?}");
        assert_eq!(list_findings(&source, Format::Bitfighter, "unused-suppression"), []);
    }
}

#[test]
fn a_group_fix_skips_suppressed_members() {
    let source = format!("{LEVEL}#one\n# maplint: ignore malformed-comment\n//two\n#three\n");
    let fixed =
        apply_fixes(&parse_document(&source, Format::Bitfighter), &build_settings(), Applicability::Safe).unwrap();
    let expected = source.replace("#one", "# one").replace("#three", "# three");
    assert_eq!(str::from_utf8(fixed.document.unwrap().text().bytes()).unwrap(), expected);
}

#[test]
fn a_position_covers_one_block() {
    let source = "teamPlay: yes\nmapWidth: 7\nmapHeight: 3\n# maplint: ignore teamless-base at 2,1\n\
        mapData: \\multiline: END\nxxxxxxx\nx1_2__x\nxxxxxxx\nEND\n";
    let findings = find_by_rule(source.as_bytes(), Format::Xpilot, "teamless-base");
    assert!(findings[0].message.ends_with("(and 1 more like it)"), "{findings:?}");
    let fixed = Edit::apply_all(source.as_bytes(), &findings[0].fixes[0].edits);
    assert_eq!(str::from_utf8(&fixed).unwrap(), source.replace("x1_2__x", "x1_200x"));
}

#[test]
fn a_comment_does_not_cover_the_adjacent_xml_element() {
    let elements =
        "<!-- maplint: ignore unused-object -->\n<Target x=\"6400\" y=\"6400\"/><Target x=\"9600\" y=\"9600\"/>\n";
    let actual = list_findings(&complete_fragment(elements, Format::Xp2), Format::Xp2, "unused-object");
    assert_eq!(actual.len(), 1);
    assert!(!actual[0].1.contains("more like it"), "{actual:?}");
}

#[test]
fn playability_rules_suppress_one_object() {
    let cases = [
        ("arena-leak", "Spawn 0 2000 0\nSpawn 1 -3000 0\n"),
        ("spawn-in-wall", "Spawn 0 0 600\nSpawn 1 100 600\n"),
        ("sealed-spawn", "Spawn 0 700 0\nSpawn 1 700 100\nBarrierMaker 50 500 -600 500 600\nSpawn 0 0 0\n"),
        ("unreachable-objective", "FlagItem -1 700 0\nFlagItem -1 700 100\nBarrierMaker 50 500 -600 500 600\n"),
    ];
    for (rule_name, lines) in cases {
        let header = LEVEL.replace("GameType 10 8", "RabbitGameType 10 100 30 12");
        let source = format!("{header}# maplint: ignore {rule_name}\n{lines}");
        let actual = list_findings(&source, Format::Bitfighter, rule_name);
        assert_eq!(actual.iter().map(|(line, _)| *line).collect::<Vec<_>>(), [10], "{rule_name}: {actual:?}");
        assert!(!actual[0].1.contains("more like it"), "{actual:?}");
    }
}

#[test]
fn suppressing_one_gap_leaves_the_others() {
    let source = "LevelFormat 2\nGameType 10 8\nTeam Blue 0 0 1\nSpawn 0 0 0\n# maplint: ignore arena-leak\n\
        BarrierMaker 50 100 -900 900 -900 900 -100\nBarrierMaker 50 900 100 900 900 50 900\n\
        BarrierMaker 50 -50 900 -900 900 -900 50\nBarrierMaker 50 -900 -50 -900 -900 -100 -900\n";
    let actual = list_findings(source, Format::Bitfighter, "arena-leak");
    assert_eq!(actual.iter().map(|(line, _)| *line).collect::<Vec<_>>(), [7, 8], "{actual:?}");
}
