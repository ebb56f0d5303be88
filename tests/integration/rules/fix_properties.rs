//! Fixes converge and add no error, and safe fixes preserve the loaded map for every target.

use maplint_formats::{Edit, Format};
use maplint_rules::{Applicability, FixBatch, Severity, apply_fixes};
use maplint_test_support::{
    build_settings, export_loaded_maps, fix_source, lint_document, load_all_fixtures, parse_document,
};

use super::added_errors::list_added_errors;

/// Checks every property of the fixes of a map that has a few defects.
pub fn check_fixes(bytes: &[u8], format: Format) {
    let added_errors = list_added_errors(&parse_document(bytes, format));
    assert!(added_errors.is_empty(), "{}\nin:\n{}", added_errors.join("\n"), String::from_utf8_lossy(bytes));
    check_fix_safety(bytes, format);
}

/// Checks the properties that hold for arbitrary text too: fixes converge, and safe ones preserve the loaded map.
pub fn check_fix_safety(bytes: &[u8], format: Format) {
    let document = parse_document(bytes, format);
    let source = String::from_utf8_lossy(bytes);
    let mut before = None;
    for finding in lint_document(&document) {
        for fix in &finding.fixes {
            let after = Edit::apply_all(bytes, &fix.edits);
            assert_ne!(after, bytes, "`{}` of {} is a no-op for:\n{source}", fix.title, finding.rule.name);
            if fix.applicability == Applicability::Safe {
                let before = before.get_or_insert_with(|| export_loaded_maps(bytes, format));
                assert!(
                    export_loaded_maps(&after, format) == *before,
                    "`{}` of {} is not safe for:\n{source}",
                    fix.title,
                    finding.rule.name
                );
            }
        }
    }
    for applicability in [Applicability::Safe, Applicability::Unsafe] {
        let fixed = apply_fixes(&document, &build_settings(), applicability).unwrap();
        assert!(fixed.has_converged, "{applicability:?} fixes do not converge for:\n{source}");
        if applicability == Applicability::Safe
            && let Some(after) = fixed.document
            && let Some(before) = &before
        {
            assert!(
                export_loaded_maps(after.text().bytes(), format) == *before,
                "safe fixes together change:\n{source}"
            );
        }
    }
}

#[test]
fn fix_properties_hold_for_every_fixture() {
    load_all_fixtures().iter().for_each(|fixture| check_fixes(&fixture.bytes, fixture.format));
}

#[test]
fn formatting_is_idempotent_and_preserves_the_loaded_map() {
    for fixture in load_all_fixtures() {
        let formatted = Edit::apply_all(&fixture.bytes, &fixture.parse().compute_format_edits());
        assert_eq!(parse_document(&formatted, fixture.format).compute_format_edits(), [], "{:?}", fixture.path);
        assert!(
            formatted == fixture.bytes
                || export_loaded_maps(&formatted, fixture.format) == export_loaded_maps(&fixture.bytes, fixture.format),
            "{:?}",
            fixture.path
        );
    }
}

#[test]
fn a_level_in_grid_units_gets_one_warning_and_is_playable_after_its_fix() {
    let level = "LevelFormat 2\nCTFGameType 10 3\nTeam Blue 0 0 1\nTeam Red 1 0 0\n\
        BarrierMaker 50 -9 -7 9 -7 9 7 -9 7 -9 -7\nPolyWall -1 -1 1 -1 0 2\nLoadoutZone -1 -2 4 2 4 2 6 -2 6\n\
        FlagItem 0 -7 0\nFlagItem 1 7 0\nSpawn 0 -6 3\nSpawn 1 6 3\n";
    let findings = lint_document(&parse_document(level, Format::Bitfighter));
    assert_eq!(
        findings.iter().map(|finding| (finding.rule.name, finding.severity)).collect::<Vec<_>>(),
        [("level-scale", Severity::Warning)]
    );
    for (fix, spawn) in findings[0].fixes.iter().zip(["Spawn 1 1530 765\n", "Spawn 1 288 144\n"]) {
        let after = Edit::apply_all(level.as_bytes(), &fix.edits);
        assert!(after.ends_with(spawn.as_bytes()));
        assert_eq!(lint_document(&parse_document(&after, Format::Bitfighter)), []);
    }
}

#[test]
fn upgrading_a_level_scales_coordinates_only() {
    let level = "GameType 10 8\r\nGridSize 100\r\nTeam Blue 0 0 1\r\nBarrierMaker 40 -5 2.5 5 2.5\r\n\
        SpeedZone 0 0 1 0 900\r\nSpawn 0 1 -1\r\n";
    let upgraded = "LevelFormat 2\r\nGameType 10 8\r\nTeam Blue 0 0 1\r\nBarrierMaker 40 -500 250 500 250\r\n\
        SpeedZone 0 0 100 0 900\r\nSpawn 0 100 -100\r\n";
    assert_eq!(fix_source(level, Format::Bitfighter, Applicability::Unsafe), upgraded);
}

#[test]
fn walls_without_widths_are_one_finding() {
    let header = "LevelFormat 2\nGameType 10 8\nTeam Blue 0 0 1\nSpawn 0 0 0\n";
    let walls = ["100.5 200 300 200", "100 300 300 300 300 400", "-100 200 -300 200", "100 500 300 500"];
    let level =
        |width: &str| header.to_owned() + &walls.map(|points| format!("BarrierMaker {width}{points}\n")).concat();
    let findings = lint_document(&parse_document(level("").as_bytes(), Format::Bitfighter));
    assert_eq!(findings.iter().filter(|finding| finding.severity > Severity::Info).count(), 1);
    assert_eq!(fix_source(level(""), Format::Bitfighter, Applicability::Unsafe), level("50 "));
}

#[test]
fn resized_rows_keep_the_wall_closed() {
    let map =
        |rows: &str| format!("mapWidth: 8\nmapHeight: 5\nmapData: \\multiline: END\nxxxxxxxx\n{rows}xxxxxxxx\nEND\n");
    assert_eq!(
        fix_source(map("x _   x\nx      x\nx _     x\n"), Format::Xpilot, Applicability::Unsafe),
        map("x _    x\nx      x\nx _    x\n")
    );
}

#[test]
fn fixes_of_conflicting_modes_converge() {
    let grid = "mapWidth: 8\nmapHeight: 3\nmapData: \\multiline: END\nxxxxxxxx\nx1 AB 2x\nxxxxxxxx\nEND\n";
    assert_eq!(
        fix_source(format!("timing: yes\nteamPlay: yes\nteamFuel: yes\n{grid}"), Format::Xpilot, Applicability::Unsafe),
        format!("timing: yes\nteamFuel: yes\n{grid}")
    );
}

#[test]
fn trailing_spaces_on_every_row_are_trimmed() {
    let map = |pad: &str| {
        format!(
            "mapWidth: 8\nmapHeight: 3\nmapData: \\multiline: END\nxxxxxxxx{pad}\nx _  _ x{pad}\nxxxxxxxx{pad}\nEND\n"
        )
    };
    assert_eq!(fix_source(map("  "), Format::Xpilot, Applicability::Unsafe), map(""));
}

#[test]
fn typos_in_a_level_are_fixed_to_the_intended_line() {
    let header = "LevelFormat 2\nGameType 10 8\nTeam Blue 0 0 1\nSpawn 0 300 300\n";
    for (written, expected) in [
        ("LevelName: Yard", "LevelName Yard"),
        ("Spawn0 -200 -200", "Spawn 0 -200 -200"),
        ("Spawn 0 -300-300", "Spawn 0 -300 -300"),
        ("SpeedZone 0 0 100 0 900 Rotat=2", "SpeedZone 0 0 100 0 900 Rotate=2"),
        ("minplayers\t2\nmaxplayers\t4", "MinPlayers 2\nMaxPlayers 4"),
    ] {
        assert_eq!(
            fix_source(format!("{header}{written}\n"), Format::Bitfighter, Applicability::Unsafe),
            format!("{header}{expected}\n")
        );
    }
}

#[test]
fn any_number_of_moves_to_one_offset_keeps_its_order() {
    let comments: String = (0..300).map(|index| format!("# comment {index}\n")).collect();
    let header = "mapWidth: 8\nmapHeight: 301\n";
    let row = "x _  _ x\n";
    let interleaved: String = comments.lines().map(|comment| format!("{comment}\n{row}")).collect();
    let source = format!("{header}mapData: \\multiline: END\n{row}{interleaved}END\n");
    let expected = format!("{header}{comments}mapData: \\multiline: END\n{}END\n", row.repeat(301));
    assert_eq!(fix_source(&source, Format::Xpilot, Applicability::Unsafe), expected);
}

#[test]
fn combined_fixes_exclude_duplicates_and_manual_fixes() {
    let document = parse_document(b"Spawn 0 0 0\n", Format::Bitfighter);
    let mut finding = lint_document(&document).into_iter().find(|finding| !finding.fixes.is_empty()).unwrap();
    let batch = FixBatch::from_findings(&[finding.clone(), finding.clone()], Applicability::Unsafe);
    assert_eq!(batch.edits, finding.fixes[0].edits);
    assert_eq!(batch.fix_count, 1);
    finding.fixes[0].applicability = Applicability::Manual;
    assert_eq!(FixBatch::from_findings(&[finding], Applicability::Manual).edits, []);
}
