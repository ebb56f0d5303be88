//! Encodings, line endings and spacing add a finding only if the game misreads them.

use maplint_formats::Format;
use maplint_test_support::{lint_document, load_line_format_fixtures, parse_document};

use super::fix_properties::check_fixes;

fn list_rules(bytes: &[u8], format: Format) -> Vec<&'static str> {
    let mut names: Vec<_> =
        lint_document(&parse_document(bytes, format)).iter().map(|finding| finding.rule.name).collect();
    names.sort_unstable();
    names
}

/// Applies `transform` to each line above `mapData`, or to every line of a level.
fn transform_lines(text: &str, transform: impl Fn(&str) -> String) -> Vec<u8> {
    let (head, grid) = text.split_at(text.find("mapData").unwrap_or(text.len()));
    (head.lines().map(|line| transform(line) + "\n").collect::<String>() + grid).into()
}

#[test]
fn each_encoding_or_spacing_variant_adds_at_most_one_finding() {
    for fixture in load_line_format_fixtures(&["examples", "broken"]) {
        let text = String::from_utf8(fixture.bytes).unwrap();
        let format = fixture.format;
        let expect_in_xpilot = |rule| (format == Format::Xpilot).then_some(rule);
        let replace_spaces_with_tabs = |line: &str| {
            if line.contains('"') || line.starts_with(['L', 'M']) { line.into() } else { line.replace(' ', "\t") }
        };
        let variants = [
            ("CRLF", text.replace('\n', "\r\n").into_bytes(), expect_in_xpilot("line-ending")),
            ("BOM", format!("\u{FEFF}{text}").into(), expect_in_xpilot("file-encoding")),
            ("no final newline", text.trim_end().into(), expect_in_xpilot("missing-final-newline")),
            ("Latin-1", [b"# S\xF8ren\n", text.as_bytes()].concat(), None),
            ("tabs", transform_lines(&text, replace_spaces_with_tabs), None),
            ("blank lines", [transform_lines(&text, |line| format!("\n{line}")), b"\n\n".into()].concat(), None),
            ("padding", transform_lines(&text, |line| format!("  {line}  ")), None),
            (
                "upper case",
                transform_lines(&text, |line| {
                    if format == Format::Xpilot { line.to_uppercase() } else { line.replace("Team ", "TEAM ") }
                }),
                None,
            ),
        ];
        for (name, bytes, extra) in variants {
            let mut expected = list_rules(text.as_bytes(), format);
            expected.extend(extra);
            expected.sort_unstable();
            assert_eq!(list_rules(&bytes, format), expected, "{name} in {:?}", fixture.path);
            check_fixes(&bytes, format);
        }
        assert_eq!(list_rules(text.replace('\n', "\r").as_bytes(), format), ["line-ending"]);
        assert_eq!(
            list_rules(&text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>(), format),
            ["file-encoding"]
        );
    }
}
