//! Findings on XPilot maps have the severity of their consequence, and their fixes restore the intended map.

use maplint_formats::{Edit, Format, Target};
use maplint_rules::{Applicability, Settings, lint};
use maplint_test_support::{build_settings, build_walled_map, fix_source, parse_document, parse_for_target};

const NONE: [&str; 0] = [];
const BASE_ROW: &str = "x   _                      _   x";
const TEAM_ROW: &str = "x   1                      2   x";

/// Returns a wrapping polygon map with `options`, written as `name=value` words, and the elements of `body`.
fn build_polygon_map(options: &str, body: &str) -> String {
    let format_option = |(name, value)| format!("<Option name=\"{name}\" value=\"{value}\"/>\n");
    let options: String = options.split(' ').filter_map(|word| word.split_once('=')).map(format_option).collect();
    format!(
        "<XPilotMap version=\"1.2\">\n<GeneralOptions>\n<Option name=\"edgeWrap\" value=\"yes\"/>\n\
         {options}</GeneralOptions>\n\
         <Edgestyle id=\"line\"/>\n<Polystyle id=\"rock\" defedge=\"line\"/>\n\
         <Base x=\"6400\" y=\"6400\" team=\"1\"/>\n<Base x=\"12800\" y=\"6400\" team=\"2\"/>\n{body}</XPilotMap>\n"
    )
}

fn detect_format(map: &str) -> Format {
    if map.starts_with('<') { Format::Xp2 } else { Format::Xpilot }
}

/// Returns each finding as `severity rule`, except those on portability.
fn list_findings_for(map: &str, target: Option<Target>) -> Vec<String> {
    let settings = Settings { has_named_target: target.is_some(), ..build_settings() };
    let findings = lint(&parse_for_target(map.as_bytes(), detect_format(map), target), &settings).unwrap();
    let relevant = findings.iter().filter(|finding| finding.rule.name != "unportable-feature");
    relevant.map(|finding| format!("{} {}", finding.severity, finding.rule.name)).collect()
}

fn list_findings(map: &str) -> Vec<String> {
    list_findings_for(map, None)
}

fn fix_map(map: &str) -> String {
    fix_source(map, detect_format(map), Applicability::Unsafe)
}

#[test]
fn option_findings_are_graded_by_consequence() {
    let cases: &[(&str, &[&str])] = &[
        ("maxArmor: 100\nmaxTanks: 99\ndropItemOnKillProb: 100\n", &["info value-out-of-range"]),
        ("maxMines: 100\ninitialMines: 100\n", &["info value-out-of-range", "warning value-out-of-range"]),
        ("maxMines: -1\n", &["warning value-out-of-range"]),
        ("movingItemProb: 50\n", &["warning value-out-of-range"]),
        ("movingItemProb: 2\n", &["info value-out-of-range"]),
        ("resetOnHuman: no\n", &["info invalid-value"]),
        ("maxRobots: no\n", &["warning invalid-value"]),
        ("allowShields: 1\n", &["info invalid-value"]),
        ("allowShields: 0\n", &["warning invalid-value"]),
        ("noQuit: yes\ndenyHosts: no\n", &["info server-only-option", "info server-only-option"]),
        ("shotHitFuelDrainUsesKineticEnergy: no\n", &["warning server-only-option"]),
        ("initailECMs: 0\n", &["info unknown-option"]),
        ("initailECMs: 2\n", &["warning unknown-option"]),
        ("From: a@example.org\nDate: Monday\nX-Mailer: elm\n\n", &["info unknown-option"]),
        ("raceLaps: 5\nteamFuel: yes\n", &["info ineffective-option", "info ineffective-option"]),
        ("worldLives: 3\n", &["warning ineffective-option"]),
        (
            "gravityPointSource: yes\ngravityClockwise: yes\ngravityAnticlockwise: yes\n",
            &["warning conflicting-options"],
        ),
        ("gravity: 0\ngravityPointSource: yes\ngravityClockwise: yes\ngravityAnticlockwise: yes\n", &[]),
        ("~\n", &["info malformed-line"]),
    ];
    for (options, expected) in cases {
        assert_eq!(list_findings(&build_walled_map(options, &[BASE_ROW])), *expected, "{options}");
    }
}

#[test]
fn suppressing_one_harmless_clamp_leaves_the_others() {
    let options = "# maplint: ignore value-out-of-range\nmaxArmor: 100\nmaxTanks: 99\n";
    assert_eq!(list_findings(&build_walled_map(options, &[BASE_ROW])), ["info value-out-of-range"]);
}

#[test]
fn a_capped_initial_value_is_fixed_by_raising_the_default_cap() {
    let fixed = fix_map(&build_walled_map("initialLasers: 10\n", &[BASE_ROW]));
    assert!(fixed.contains("initialLasers: 10\n") && fixed.contains("maxLasers: 10\n"), "{fixed}");
}

#[test]
fn an_empty_size_is_an_error_and_is_restored_from_the_grid() {
    let map = build_walled_map("", &[BASE_ROW]).replace("32\n", "32\n\n");
    for name in ["mapWidth", "mapHeight"] {
        let broken = map.replace(&format!("{name}: 32"), &format!("{name}:"));
        assert_eq!(list_findings(&broken), ["error empty-value"]);
        assert_eq!(list_findings_for(&broken, Some(Target::XpilotNg)), ["error empty-value"]);
        assert_eq!(fix_map(&broken), map);
    }
}

#[test]
fn an_empty_value_is_graded_by_what_its_default_does() {
    for (options, row, expected) in [
        ("teamPlay:\n\n", BASE_ROW, "info empty-value"),
        ("teamPlay:\n\n", TEAM_ROW, "warning empty-value"),
        ("timing:\n\n", "x   _   A   B   C              x", "warning empty-value"),
        ("teamPlay: yes\nreserveRobotTeam:\n\n", BASE_ROW, "error empty-value"),
        ("worldLives: 3\nlimitedLives:\n\n", BASE_ROW, "warning empty-value"),
        ("initialMines: 50\nmaxMines:\n\n", BASE_ROW, "warning empty-value"),
        ("initialMines: 5\nmaxMines:\n\n", BASE_ROW, "info empty-value"),
    ] {
        assert_eq!(list_findings(&build_walled_map(options, &[row])), [expected], "{options}");
    }
}

#[test]
fn an_empty_option_that_is_consumed_as_a_value_consumes_nothing() {
    let map = build_walled_map("mapName:\nmapAuthor:\nframesPerSecond: 12\n", &[BASE_ROW]);
    assert_eq!(list_findings(&map), ["warning empty-value"]);
    assert_eq!(fix_map(&map), map.replace("mapName", "# mapName").replace("mapAuthor", "# mapAuthor"));
    let odd_count = build_walled_map("mapName:\nmapAuthor:\ngravity:\nframesPerSecond: 12\n", &[BASE_ROW]);
    assert_eq!(list_findings(&odd_count), ["warning empty-value", "error empty-value"]);
}

#[test]
fn more_robots_than_bases_are_an_error_only_if_nothing_limits_them() {
    for (options, expected) in [
        ("baselessPausing=yes maxRobots=3", &["error value-out-of-range"][..]),
        ("baselessPausing=yes", &["error value-out-of-range"]),
        ("baselessPausing=yes maxRobots=0 minRobots=3", &["error value-out-of-range"]),
        ("baselessPausing=yes maxRobots=3 teamPlay=yes restrictRobots=no", &["error value-out-of-range"]),
        ("baselessPausing=yes maxRobots=3 teamPlay=yes robotTeam=1", &[]),
        ("baselessPausing=yes maxRobots=2", &[]),
        ("baselessPausing=yes maxRobots=-1", &[]),
        ("maxRobots=3", &[]),
    ] {
        assert_eq!(list_findings(&build_polygon_map(options, "")), expected, "{options}");
    }
    let block_map = build_walled_map("baselessPausing: yes\nmaxRobots: 3\n", &[BASE_ROW]);
    assert_eq!(list_findings_for(&block_map, Some(Target::XpilotNg)), ["error value-out-of-range"]);
    assert_eq!(list_findings(&block_map), NONE);
}

#[test]
fn robots_whose_team_has_no_bases_are_reported_in_both_formats() {
    assert_eq!(list_findings(&build_polygon_map("teamPlay=yes maxRobots=2", "")), ["info ineffective-option"]);
    assert_eq!(list_findings(&build_polygon_map("teamPlay=yes maxRobots=2 robotTeam=2", "")), NONE);
    let block_map = build_walled_map("teamPlay: yes\nminRobots: 2\n", &[TEAM_ROW]);
    assert_eq!(list_findings(&block_map), ["info ineffective-option"]);
}

#[test]
fn a_checkpoint_radius_that_covers_the_course_is_a_warning() {
    let checkpoints = "<Check x=\"64000\" y=\"6400\"/>\n<Check x=\"64000\" y=\"64000\"/>\n";
    for (radius, expected) in [(150, &["warning value-out-of-range"][..]), (10, &[])] {
        let options = format!("timing: yes\ncheckpointRadius: {radius}\n");
        assert_eq!(list_findings(&build_walled_map(&options, &["x _     A        B           C x"])), expected);
        let options = format!("timing=yes checkpointRadius={radius}");
        assert_eq!(list_findings(&build_polygon_map(&options, checkpoints)), expected);
    }
}

#[test]
fn an_internal_edge_is_exposed_only_by_an_opening_that_admits_a_ship() {
    let format_box = |x: i64, y: i64, width: i64, bottom_style: &str| {
        format!(
            "<Polygon x=\"{x}\" y=\"{y}\" style=\"rock\">\n<Offset x=\"{width}\" y=\"0\" style=\"{bottom_style}\"/>\n\
             <Offset x=\"0\" y=\"2239\" style=\"line\"/>\n<Offset x=\"-{width}\" y=\"0\"/>\n\
             <Offset x=\"0\" y=\"-2239\"/>\n</Polygon>\n"
        )
    };
    let list_gap_findings = |gap_start: i64, gap_width: i64| {
        let gap_end = gap_start + gap_width;
        let walls = format_box(20000, 22240, 40000, "internal")
            + &format_box(20000, 20000, gap_start, "line")
            + &format_box(20000 + gap_end, 20000, 40000 - gap_end, "line");
        list_findings(&build_polygon_map("", &walls))
    };
    for gap_start in [2000, 10000, 19999, 20500, 37000] {
        assert_eq!(list_gap_findings(gap_start, 2), NONE);
        assert_eq!(list_gap_findings(gap_start, 1000), NONE);
        assert_eq!(list_gap_findings(gap_start, 1100), ["warning exposed-internal-edge"]);
    }
}

#[test]
fn an_idle_attractor_is_a_warning_only_near_a_base_without_one() {
    assert_eq!(list_findings(&build_walled_map("", &["x   _ $                        x"])), ["warning unused-object"]);
    assert_eq!(list_findings(&build_walled_map("", &["x   _$$                        x"])), ["info unused-object"]);
}

#[test]
fn walls_in_capitals_are_a_warning_and_lettering_is_an_info() {
    let row = "x    qxxw   r   ax#xs          x";
    let broken = build_walled_map("", &[BASE_ROW, &row.to_uppercase()]);
    assert_eq!(list_findings(&broken), ["warning unknown-block"]);
    assert_eq!(fix_map(&broken), build_walled_map("", &[BASE_ROW, row]));

    let lettering = build_walled_map("", &[BASE_ROW, "x      MAX WAS HERE            x"]);
    assert_eq!(list_findings(&lettering), ["info unknown-block"]);
    assert_eq!(fix_map(&lettering), lettering);
}

#[test]
fn fixes_of_unknown_characters_restore_the_row() {
    let expected = build_walled_map("", &[BASE_ROW, "x       xxxxx      #           x"]);
    for row in [
        "x\txxxxx      #           x",
        "x       xxx\txx      #           x",
        "x       xx\u{D7}xx      #           x",
        "x       xxx\u{E9}xx      #           x",
        "x  \u{A0}    xxxxx      #           x",
        "x  \u{E9}   xxxxx      #           x",
        "x  o    xxxxx      #           x",
    ] {
        assert_eq!(fix_map(&build_walled_map("", &[BASE_ROW, row])), expected, "{row}");
    }
}

#[test]
fn ambiguous_characters_are_not_fixed_automatically() {
    for row in [
        "x       xxoxx                  x",
        "x       xx\u{E9}xx                  x",
        "x       xxxxo                  x",
        "x       xx\txx                  x",
        "x       JM                     x",
    ] {
        let map = build_walled_map("", &[BASE_ROW, row]);
        assert_eq!(fix_map(&map), map);
    }
}

#[test]
fn a_last_row_that_looks_like_a_word_is_not_replaced_by_the_delimiter() {
    let map = "timing: yes\nmapWidth: 8\nmapHeight: 3\nmapData: \\multiline: END\nx _    x\nx      x\n  A B\n";
    assert!(fix_map(map).contains("\n  A B"), "{}", fix_map(map));
}

#[test]
fn tabs_in_trimmed_rows_expand_to_one_common_width() {
    // The first row alone would also fit a tab width of 8.
    let header = "edgeWrap: yes\nmapWidth: 9\nmapHeight: 2\nmapData: \\multiline: END\n";
    let map = format!("{header}\t_\n\t\t_\nEND\n");
    let findings = lint(&parse_document(&map, Format::Xpilot), &build_settings()).unwrap();
    let tab_finding = findings.iter().find(|finding| finding.rule.name == "unknown-block").unwrap();
    let fixed = Edit::apply_all(map.as_bytes(), &tab_finding.fixes[0].edits);
    assert_eq!(String::from_utf8(fixed).unwrap(), format!("{header}    _\n        _\nEND\n"));
}

#[test]
fn a_polygon_is_closed_automatically_only_if_it_does_not_cross_itself() {
    let build_outline_map = |offsets: &[(i32, i32)]| {
        let offsets: String = offsets.iter().map(|(x, y)| format!("<Offset x=\"{x}\" y=\"{y}\"/>\n")).collect();
        build_polygon_map("", &format!("<Polygon x=\"32000\" y=\"32000\" style=\"rock\">\n{offsets}</Polygon>\n"))
    };
    let square = [(6400, 0), (0, 6400), (-6400, 0), (0, -6400)];
    assert_eq!(fix_map(&build_outline_map(&square[..3])), build_outline_map(&square));
    let zigzag = build_outline_map(&[(6400, 0), (-6400, 6400), (6400, 0)]);
    assert_eq!(fix_map(&zigzag), zigzag);
}

#[test]
fn bases_closer_than_a_ship_is_wide_are_one_warning() {
    let list_base_findings = |bases: &[(i32, i32)]| {
        let format_base = |(x, team): &(i32, i32)| format!("<Base x=\"{x}\" y=\"32000\" team=\"{team}\"/>\n");
        list_findings(&build_polygon_map("teamPlay=yes", &bases.iter().map(format_base).collect::<String>()))
    };
    let world_width = 3500 * 64;
    for bases in [
        [(20200, 1), (20400, 2)],
        [(20200, 1), (20200, 2)],
        [(20200, 1), (20200, 1)],
        [(100, 1), (world_width - 100, 2)],
    ] {
        assert_eq!(list_base_findings(&bases), ["warning stacked-objects"], "{bases:?}");
    }
    assert_eq!(list_base_findings(&[(20200, 1), (20200 + 16 * 64, 2)]), NONE);
}

#[test]
fn a_harmless_typo_does_not_hide_other_findings() {
    let rows = ["x _ x   _                  _   x", "xxxxx                          x"];
    for (options, info) in [("edgeWrap: 0\n", "info invalid-value"), ("edgeWarp: no\n", "info unknown-option")] {
        assert_eq!(list_findings(&build_walled_map(options, &rows)), [info, "warning sealed-spawn"]);
    }
}
