//! Typos whose naive fix would lose text. Each has one finding, whose fix restores the intended map.

use maplint_formats::{Edit, Format, Target};
use maplint_rules::{Applicability, Severity};
use maplint_test_support::{fix_source, lint_document, parse_document, parse_for_target};

const GRID: &str = "mapWidth: 10\nmapHeight: 5\nmapData: \\multiline: END\n\
    xxxxxxxxxx\nx        x\nx        x\nx  _  _  x\nxxxxxxxxxx\nEND\n";
const LEVEL: &str = "LevelFormat 2\nRabbitGameType 10 100 30 12\nTeam Green 0 1 0\n\
    BarrierMaker 50 -500 -500 500 -500 500 500 -500 500 -500 -500\nBarrierMaker 50 100 200 300 200 300 400\n\
    LoadoutZone -1 -300 -300 -200 -300 -200 -200\nSpawn 0 0 0\nFlagItem -1 -300 300\n";
const POLYGON_MAP: &str = r#"<XPilotMap version="1.2"><GeneralOptions>
<Option name="mapWidth" value="1400"/><Option name="mapHeight" value="1400"/><Option name="edgeWrap" value="yes"/>
<Option name="mapAuthor" value="Joe’s – €"/></GeneralOptions><Base x="6400" y="6400" dir="32" team="1"/></XPilotMap>"#;

fn list_rules(text: &[u8], format: Format, min_severity: Severity) -> Vec<&'static str> {
    let findings = lint_document(&parse_document(text, format));
    findings.iter().filter(|finding| finding.severity >= min_severity).map(|finding| finding.rule.name).collect()
}

#[track_caller]
fn check_typo_is_fixed(intended: &str, format: Format, [original, typo]: [&str; 2], rule: &str) {
    let mutated = intended.replace(original, typo);
    assert_eq!(list_rules(mutated.as_bytes(), format, Severity::Warning), [rule], "{mutated}");
    assert_eq!(fix_source(mutated.as_bytes(), format, Applicability::Unsafe), intended);
}

#[test]
fn trimmed_or_tabbed_rows_do_not_override_the_declared_width() {
    let open = "x         \n".repeat(6);
    let grid = format!("mapWidth: 10\nmapHeight: 8\nmapData: \\multiline: END\n{open}x  _    _ \nxxxxxxxxxx\nEND\n");
    let trimmed: String = grid.lines().map(|line| format!("{}\n", line.trim_end())).collect();
    assert!(list_rules(trimmed.as_bytes(), Format::Xpilot, Severity::Info).contains(&"grid-width-mismatch"));
    let fixed = fix_source(trimmed.as_bytes(), Format::Xpilot, Applicability::Unsafe);
    assert!(fixed.starts_with("mapWidth: 10\n") && fixed.contains("x  _    _"), "{fixed}");

    let tall = GRID.replace("mapHeight: 5", "mapHeight: 14").replacen("x        x\n", &"x        x\n".repeat(10), 1);
    check_typo_is_fixed(&tall, Format::Xpilot, ["x        x", "x\t x"], "unknown-block");
}

#[test]
fn a_missing_newline_in_a_grid_is_restored() {
    check_typo_is_fixed(GRID, Format::Xpilot, ["x\nx  _", "xx  _"], "grid-width-mismatch");
    check_typo_is_fixed(GRID, Format::Xpilot, ["x\nEND", "xEND"], "broken-multiline");
}

#[test]
fn a_comment_is_moved_out_of_the_grid() {
    let mutated = GRID.replace("x  _", "# cave\nx  _");
    assert_eq!(list_rules(mutated.as_bytes(), Format::Xpilot, Severity::Warning), ["option-in-grid"]);
    assert_eq!(
        fix_source(mutated.as_bytes(), Format::Xpilot, Applicability::Unsafe),
        GRID.replace("mapData", "# cave\nmapData")
    );
}

#[test]
fn an_uppercase_x_in_the_wall_of_a_race_is_fixed_to_a_wall() {
    let race = format!("timing: yes\n{}", GRID.replacen("x        x", "x A  B  Cx", 1));
    check_typo_is_fixed(&race, Format::Xpilot, ["END\nxxxxx", "END\nxxxxX"], "checkpoint-order");
}

#[test]
fn no_safe_fix_brings_a_digit_to_the_start_of_the_file() {
    let map = format!("onePlayerOnly: no\n1999 edition\n{GRID}");
    assert_eq!(fix_source(map.as_bytes(), Format::Xpilot, Applicability::Safe), map);
}

#[test]
fn formatting_preserves_text_that_has_a_finding() {
    for (text, format) in [
        (format!("mapName: C# minor\n{GRID}"), Format::Xpilot),
        (format!("{LEVEL}MinPlayers\t4\n"), Format::Bitfighter),
    ] {
        let edits = parse_document(&text, format).compute_format_edits();
        assert_eq!(Edit::apply_all(text.as_bytes(), &edits), text.as_bytes());
    }
}

#[test]
fn syntax_from_other_languages_is_converted_to_level_syntax() {
    check_typo_is_fixed(
        LEVEL,
        Format::Bitfighter,
        ["100 200 300 200 300 400", "100,200 300,200 300,400"],
        "invalid-value",
    );
    check_typo_is_fixed(LEVEL, Format::Bitfighter, ["0 1 0", "#00ff00"], "invalid-value");
    check_typo_is_fixed(LEVEL, Format::Bitfighter, ["RabbitGameType", "Rabbit GameType"], "unknown-directive");
    check_typo_is_fixed(LEVEL, Format::Bitfighter, ["FlagItem", "Flag Item"], "unknown-directive");
}

#[test]
fn a_game_type_that_is_commented_out_below_the_real_one_is_harmless() {
    let level = format!("{LEVEL}#CTFGameType 5 5\n");
    assert_eq!(list_rules(level.as_bytes(), Format::Bitfighter, Severity::Warning), [""; 0]);
    assert_eq!(
        fix_source(level.as_bytes(), Format::Bitfighter, Applicability::Safe),
        format!("{LEVEL}# CTFGameType 5 5\n")
    );
}

#[test]
fn xml_fixes_preserve_text() {
    check_typo_is_fixed(POLYGON_MAP, Format::Xp2, [r#"x="6400" y="6400""#, "x=“6400” y=“6400”"], "malformed-xml");
    check_typo_is_fixed(POLYGON_MAP, Format::Xp2, [r#"name="edgeWrap" value="#, "edgeWrap="], "missing-attribute");
    let windows_1252 = encoding_rs::WINDOWS_1252.encode(POLYGON_MAP).0;
    assert_eq!(fix_source(&windows_1252, Format::Xp2, Applicability::Unsafe), POLYGON_MAP);
    let entity = POLYGON_MAP.replace("Joe", "Bj&ouml;rn");
    assert_eq!(fix_source(entity.as_bytes(), Format::Xp2, Applicability::Unsafe), entity);
}

#[test]
fn cannons_with_different_options_are_not_duplicates() {
    let build_cannon =
        |speed| format!(r#"<Cannon x="9" y="9"><Option name="cannonShotSpeed" value="{speed}"/></Cannon>"#);
    let has_duplicate = |second| {
        let map =
            POLYGON_MAP.replace("</XPilotMap>", &format!("{}{}</XPilotMap>", build_cannon(5), build_cannon(second)));
        list_rules(map.as_bytes(), Format::Xp2, Severity::Info).contains(&"stacked-objects")
    };
    assert!(has_duplicate(5) && !has_duplicate(9));
}

#[test]
fn an_open_quote_in_an_id_is_the_one_cause_of_its_lost_values() {
    let level = format!("{LEVEL}RepairItem!\"3 100 100\n");
    assert_eq!(list_rules(level.as_bytes(), Format::Bitfighter, Severity::Warning), ["bad-quoting"]);
}

#[test]
fn moving_a_comment_is_safe_only_if_neither_version_reads_it() {
    let is_move_safe = |line: &str| {
        let document =
            parse_for_target(format!("{LEVEL}{line}\n").as_bytes(), Format::Bitfighter, Some(Target::Bitfighter022));
        let finding = lint_document(&document).into_iter().find(|finding| finding.rule.name == "trailing-comment");
        finding.unwrap().fixes[0].applicability == Applicability::Safe
    };
    assert!(is_move_safe("ResourceItem 100 100 # ammunition"));
    assert!(!is_move_safe("PolyWall D 0 0 0 0 0 /*"));
}
