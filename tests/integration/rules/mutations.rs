//! A single typo in an example map is reported on its line if it changes the loaded map.

use std::cell::RefCell;

use maplint_formats::Format;
use maplint_rules::{Finding, Severity};
use maplint_test_support::{
    Fixture, create_runner, export_loaded_maps, lint_document, load_line_format_fixtures, parse_document,
};
use proptest::prelude::*;

use super::fix_properties::check_fixes;

const MAX_FINDING_COUNT: usize = 3;

#[derive(Clone, Copy, Debug)]
enum Mutation {
    DeleteCharacter,
    RepeatCharacter,
    DeleteToken,
    RepeatToken,
    DeleteLine,
    RepeatLine,
    ToggleCase,
    CurlyQuotes,
    DecimalComma,
    TrailingComment,
}

const MUTATIONS: &[Mutation] = {
    use Mutation::*;
    &[
        DeleteCharacter,
        RepeatCharacter,
        DeleteToken,
        RepeatToken,
        DeleteLine,
        RepeatLine,
        ToggleCase,
        CurlyQuotes,
        DecimalComma,
        TrailingComment,
    ]
};

/// Directives that remain valid with one more or one fewer value.
const OPTIONAL_VALUE_PREFIXES: &[&str] = &[
    "Turret",
    "ForceField",
    "Repair",
    "Energy",
    "SpeedZone",
    "CoreItem",
    "FlagSpawn",
    "Asteroid",
    "SlipZone",
    "Specials",
    "Min",
    "Max",
    "TextItem",
];

/// Statements whose absence is detectable.
const REQUIRED_PREFIXES: &[&str] = &["mapWidth", "mapHeight", "mapData", "LevelFormat", "Team ", "FlagItem"];

fn has_any_prefix(line: &str, prefixes: &[&str]) -> bool {
    prefixes.iter().any(|prefix| line.starts_with(prefix))
}

/// Returns whether `column` is in free text, such as a name.
fn is_free_text(line: &str, column: usize, format: Format) -> bool {
    if format == Format::Xpilot {
        return ["mapName", "mapAuthor"].iter().any(|key| line.starts_with(key) && column > key.len());
    }
    let prefix = &line[..column];
    prefix.contains('"') || has_any_prefix(line, &["Level", "Team ", "TextItem"]) && prefix.contains(' ')
}

/// Applies `mutation` to `line`, at the character or token that `seed` selects, and appends a newline.
/// Returns `None` if the mutation does not apply there, or if its result is indistinguishable from an intended edit.
fn mutate_line(mutation: Mutation, line: &str, seed: usize, format: Format) -> Option<String> {
    let column = seed % line.len().max(1);
    let character = line.get(column..=column)?.chars().next()?;
    let prefix = &line[..column];
    let suffix = &line[column + 1..];
    let mut tokens: Vec<&str> = line.split(' ').filter(|token| !token.is_empty()).collect();
    let token_index = seed % tokens.len().max(1);

    let is_row = format == Format::Xpilot && !line.contains(':');
    let is_text = is_free_text(line, column, format);
    let is_game_type = line.contains("GameType");
    let has_optional_values = is_game_type || has_any_prefix(line, OPTIONAL_VALUE_PREFIXES);
    let has_fixed_token_count = !is_row && !has_optional_values && !line.contains('"') && !line.starts_with("map");
    // Changing a digit, a sign, a name or a comment gives another valid map.
    let is_unconstrained = !is_row && (is_text || matches!(character, '0'..='9' | '-' | '.') || line.starts_with('#'));
    let joins_numbers = character == ' '
        && format == Format::Bitfighter
        && has_optional_values
        && prefix.ends_with(|previous: char| previous.is_ascii_digit());
    let can_toggle_case = character.is_ascii_alphabetic() && !is_text && (!is_row || character.is_ascii_lowercase());

    let mutated = match mutation {
        Mutation::DeleteCharacter if !is_unconstrained && !joins_numbers => format!("{prefix}{suffix}"),
        Mutation::RepeatCharacter if !is_unconstrained => format!("{prefix}{character}{character}{suffix}"),
        Mutation::DeleteToken if has_fixed_token_count => {
            tokens.remove(token_index);
            tokens.join(" ")
        }
        Mutation::RepeatToken if has_fixed_token_count => {
            tokens.insert(token_index, tokens[token_index]);
            tokens.join(" ")
        }
        Mutation::DeleteLine if is_row || is_game_type || has_any_prefix(line, REQUIRED_PREFIXES) => {
            return Some(String::new());
        }
        Mutation::RepeatLine => format!("{line}\n{line}"),
        Mutation::ToggleCase if can_toggle_case => format!("{prefix}{}{suffix}", char::from(character as u8 ^ 0x20)),
        Mutation::CurlyQuotes if line.contains('"') => line.replacen('"', "\u{201C}", 1).replacen('"', "\u{201D}", 1),
        Mutation::DecimalComma if !is_row && !is_text && line.contains('.') && !line.contains('"') => {
            line.replacen('.', ",", 1)
        }
        Mutation::TrailingComment => format!("{line} # a remark"),
        _ => return None,
    };
    Some(mutated + "\n")
}

/// Describes each random mutation of `fixture` that is unreported, or that has too many findings.
fn list_failures(fixture: &Fixture) -> Vec<String> {
    let format = fixture.format;
    let lines: Vec<&str> = str::from_utf8(&fixture.bytes).unwrap().split_inclusive('\n').collect();
    let original_maps = export_loaded_maps(&fixture.bytes, format);
    let original_findings = lint_document(&fixture.parse());
    let is_new = |finding: &Finding| {
        finding.severity > Severity::Info || original_findings.iter().all(|old| old.message != finding.message)
    };
    let failures = RefCell::new(Vec::new());
    let strategy = (prop::sample::select(MUTATIONS), 0..lines.len(), any::<u16>());
    let result = create_runner(120).run(&strategy, |(mutation, line_index, seed)| {
        let line = lines[line_index].trim_end_matches('\n');
        let Some(replacement) = mutate_line(mutation, line, seed.into(), format) else { return Ok(()) };
        let source = lines[..line_index].concat() + &replacement + &lines[line_index + 1..].concat();
        check_fixes(source.as_bytes(), format);
        let document = parse_document(&source, format);
        let mut findings = lint_document(&document);
        findings.retain(is_new);
        let mutated_lines = line_index..line_index + replacement.lines().count();
        let is_on_mutated_line = |finding: &Finding| match mutation {
            // The position of a deleted line or a repeated row cannot be inferred.
            Mutation::DeleteLine => true,
            Mutation::RepeatLine if finding.rule.name == "grid-height-mismatch" => true,
            _ => {
                let mut spans = finding.labels.iter().map(|label| label.span).chain([finding.span]);
                spans.any(|span| mutated_lines.contains(&document.text().find_line_index(span.start)))
            }
        };
        let is_unreported =
            !findings.iter().any(is_on_mutated_line) && export_loaded_maps(source.as_bytes(), format) != original_maps;
        if is_unreported || findings.len() > MAX_FINDING_COUNT {
            let location = format!("{}:{}", fixture.path.display(), line_index + 1);
            failures.borrow_mut().push(format!("{location}: {mutation:?} to {replacement:?} gave {findings:#?}"));
        }
        Ok(())
    });
    result.unwrap();
    failures.into_inner()
}

#[test]
fn a_mutation_that_changes_the_map_is_reported_on_its_line() {
    let failures: Vec<String> = load_line_format_fixtures(&["examples"]).iter().flat_map(list_failures).collect();
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}
