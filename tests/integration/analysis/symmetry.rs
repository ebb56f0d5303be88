//! Symmetry detection, and the findings and fixes of `broken-symmetry`.

use std::f64::consts::TAU;

use maplint_analysis::symmetry::{SymmetryKind, SymmetryResult};
use maplint_analysis::{Analysis, Assumptions};
use maplint_formats::geometry::Point;
use maplint_formats::scene::SceneDetail;
use maplint_formats::{Document, Format, LoadMode};
use maplint_rules::{Applicability, Finding, Severity, lint};
use maplint_test_support::{
    apply_text_edits, assert_contains, lint_document, parse_document, read_fixture, select_rules,
};

pub(super) const RULE_NAME: &str = "broken-symmetry";

pub(super) fn analyze_symmetry(document: &Document) -> SymmetryResult {
    let scene = document.map(LoadMode::Recovered).build_scene(SceneDetail::Analysis);
    let assumptions = Assumptions::from_scene(&scene);
    Analysis::new(scene, assumptions).symmetry().cloned().unwrap_or_default()
}

fn list_findings(source: &str, format: Format) -> Vec<Finding> {
    let mut findings = lint_document(&parse_document(source, format));
    findings.retain(|finding| finding.rule.name == RULE_NAME);
    findings
}

/// Returns the one-based lines of `finding` and its labels.
pub(super) fn list_lines(document: &Document, finding: &Finding) -> Vec<usize> {
    let spans = [finding.span].into_iter().chain(finding.labels.iter().map(|label| label.span));
    spans.map(|span| document.text().find_line_index(span.start) + 1).collect()
}

fn read_map(path: &str) -> String {
    String::from_utf8(read_fixture(path)).unwrap()
}

#[track_caller]
fn edit_map(path: &str, old_text: &str, new_text: &str) -> String {
    let source = read_map(path);
    assert_contains(&source, &[old_text]);
    source.replacen(old_text, new_text, 1)
}

/// Asserts that `source` has one finding, and that each of its fixes, at least two, leaves none. Returns the finding.
#[track_caller]
fn check_single_finding(source: &str, format: Format) -> Finding {
    let mut findings = list_findings(source, format);
    assert_eq!(findings.len(), 1, "{findings:#?} in\n{source}");
    let finding = findings.remove(0);
    assert!(finding.fixes.len() >= 2, "{finding:#?}");
    for fix in &finding.fixes {
        let fixed = apply_text_edits(source, &fix.edits);
        assert_eq!(list_findings(&fixed, format), [], "after `{}`", fix.title);
    }
    finding
}

#[test]
fn each_fixture_has_one_finding_on_the_expected_line() {
    let cases = [
        ("asymmetric-flag.level", 29, "Red's FlagItem at (0, -800) would be at (0, -1650)"),
        ("asymmetric-missing-turret.level", 20, "Red has none at (350, -1174)"),
        ("asymmetric-missing-wall.level", 14, "Red's side has none at (-250, -1200)"),
        ("asymmetric-narrow-door.level", 14, "does not match the wall"),
        ("asymmetric-treasure.xp", 39, "treasure"),
        ("asymmetric-missing-fuel.xp", 40, "team 1's side has a fuel station"),
        ("asymmetric-missing-cannon.xp", 34, "cannon"),
        ("asymmetric-missing-wall.xp", 33, "wall"),
        ("asymmetric-slope.xp", 20, "slope"),
        ("asymmetric-border-hole.xp", 30, "wall"),
        ("unequal-base-count.xp", 55, "team 1 has room for 4 players and team 2 for 3"),
        ("base-with-wrong-team-digit.xp", 39, "room for 5 players"),
        ("target-for-one-team.xp", 55, "target"),
        ("ball-for-one-team.xp", 39, "`^`"),
    ];
    for (name, line, substring) in cases {
        let source = read_map(&format!("symmetry/{name}"));
        let format = Format::from_file_name(name).unwrap();
        let finding = check_single_finding(&source, format);
        assert!(list_lines(&parse_document(&source, format), &finding).contains(&line), "{name}: {finding:#?}");
        assert_contains(&finding.message, &[substring]);
        let severity = if name == "unequal-base-count.xp" { Severity::Info } else { Severity::Warning };
        assert_eq!(finding.severity, severity, "{name}");
    }
}

#[test]
fn a_majority_decides_the_default_fix_and_a_tie_does_not() {
    for name in ["asymmetric-flag.level", "asymmetric-narrow-door.level"] {
        let source = read_map(&format!("symmetry/{name}"));
        let fixes = check_single_finding(&source, Format::Bitfighter).fixes;
        assert_eq!([fixes[0].applicability, fixes[1].applicability], [Applicability::Unsafe, Applicability::Manual]);
        assert_eq!(apply_text_edits(&source, &fixes[0].edits), read_map("symmetry/pinwheel.level"));
    }
    let fixes = check_single_finding(&read_map("symmetry/asymmetric-slope.xp"), Format::Xpilot).fixes;
    assert!(fixes.iter().all(|fix| fix.applicability == Applicability::Manual));
}

#[test]
fn each_property_of_an_object_is_compared() {
    let cases = [
        ("LoadoutZone 1 550", "LoadoutZone 2 550", "is Yellow's, but would be Red's"),
        ("SpeedZone 0 -350 0 -250", "SpeedZone 0 -350 0 -450", "another direction"),
        ("400 -1600 400 -1750", "400 -1600 340 -1750", "another shape"),
    ];
    for (old_text, new_text, substring) in cases {
        let source = edit_map("symmetry/pinwheel.level", old_text, new_text);
        let finding = check_single_finding(&source, Format::Bitfighter);
        assert_contains(&finding.message, &[substring]);
        assert_eq!(apply_text_edits(&source, &finding.fixes[0].edits), read_map("symmetry/pinwheel.level"));
    }
}

#[test]
fn a_mistyped_vertex_of_the_border_is_moved_back() {
    let source = edit_map("symmetry/pinwheel.level", "1800 600 1200 600 600", "1900 600 1200 600 600");
    let findings = list_findings(&source, Format::Bitfighter);
    assert_eq!(findings.len(), 1);
    assert_eq!(apply_text_edits(&source, &findings[0].fixes[0].edits), read_map("symmetry/pinwheel.level"));
}

#[test]
fn rounding_and_the_division_of_a_wall_into_statements_do_not_matter() {
    let edits = [
        [
            "BarrierMaker 50 -1200 100 -1200 400",
            "BarrierMaker 50 -1200 100 -1200 220\nBarrierMaker 50 -1200 220 -1200 400",
        ],
        ["BarrierMaker 50 -1200 100 -1200 400", "PolyWall -1225 100 -1175 100 -1175 400 -1225 400"],
        ["RepairItem -900 400", "RepairItem -910 412"],
        ["Turret 0 -1165 -350", "Turret 0 -1130 -350"],
    ];
    for [old_text, new_text] in edits {
        let source = edit_map("symmetry/pinwheel.level", old_text, new_text);
        let result = analyze_symmetry(&parse_document(source, Format::Bitfighter));
        let counts: Vec<usize> = result.symmetries.iter().map(|symmetry| symmetry.difference_count).collect();
        assert_eq!(counts, [0, 0], "{new_text}");
    }
}

/// Builds a level of `order` chiral sectors around `center`, each with a team of its own.
fn build_rotated_level(order: i32, center: Point) -> String {
    let mut source = "LevelFormat 2\nGameType 10 8\n".to_owned();
    for team in 0..order {
        let axis = Point::from_angle(TAU * f64::from(team) / f64::from(order));
        let format_point = |x: f64, y: f64| {
            let point = center + axis * x - axis.outward_normal() * y;
            format!("{:.0} {:.0}", point.x, point.y)
        };
        source += &format!("Team T{team} 1 0 0.{team}\nSpawn {team} {}\n", format_point(1500.0, 0.0));
        source += &format!("RepairItem {}\nEnergyItem {}\n", format_point(900.0, 100.0), format_point(700.0, -90.0));
        let vertices = [[1100.0, -150.0], [1250.0, 0.0], [1250.0, 200.0], [1700.0, 250.0], [1750.0, -100.0]];
        source += &format!("BarrierMaker 40 {}\n", vertices.map(|[x, y]| format_point(x, y)).join(" "));
    }
    source
}

#[test]
fn rotations_of_each_order_are_detected_and_a_mistake_does_not_move_the_center() {
    let center = Point::new(310.0, -4200.0);
    for order in 2..=9 {
        let source = build_rotated_level(order, center) + "ResourceItem 9000 9000\n";
        let result = analyze_symmetry(&parse_document(source, Format::Bitfighter));
        let symmetry = result.symmetries.iter().find(|symmetry| {
            let kind = symmetry.transform.isometry.classify();
            matches!(kind, SymmetryKind::Rotation { angle } if (angle - TAU / f64::from(order)).abs() < 1e-6)
        });
        let symmetry = symmetry.unwrap_or_else(|| panic!("order {order}: {result:#?}"));
        assert!(symmetry.center.distance(center) < 2.0, "order {order}: {}", symmetry.center);
        assert_eq!(symmetry.difference_count, 1);
        assert_eq!(symmetry.transform.teams.map_team(0), 1);
    }
}

#[test]
fn a_wrapping_polygon_map_can_have_a_translation() {
    let mut source = "<XPilotMap version=\"1.2\"><GeneralOptions><Option name=\"mapWidth\" value=\"2000\"/>\
        <Option name=\"mapHeight\" value=\"1000\"/></GeneralOptions><Scale value=\"64\"/>"
        .to_owned();
    for [x, y] in [[100, 100], [900, 250], [400, 700], [1100, 100], [1900, 250], [1400, 700]] {
        source += &format!("<Fuel x=\"{x}\" y=\"{y}\"/>");
    }
    let result = analyze_symmetry(&parse_document(source + "</XPilotMap>", Format::Xp2));
    let kinds: Vec<_> = result.symmetries.iter().map(|symmetry| symmetry.transform.isometry.classify()).collect();
    assert_eq!(kinds, [SymmetryKind::Translation]);
}

#[test]
fn a_polygon_map_is_fixed_in_both_directions() {
    let source = read_map("examples/geode.xp2");
    let fuel_line = source.lines().find(|line| line.contains("<Fuel")).unwrap();
    let finding = check_single_finding(&source.replacen(fuel_line, "", 1), Format::Xp2);
    assert_contains(
        &apply_text_edits(&source.replacen(fuel_line, "", 1), &finding.fixes[0].edits),
        &[fuel_line.trim()],
    );

    let moved = edit_map(
        "examples/geode.xp2",
        "<Offset x=\"200\" y=\"140\"/>\n    <Offset x=\"260\" y=\"-30\"/>",
        "<Offset x=\"200\" y=\"180\"/>\n    <Offset x=\"260\" y=\"-70\"/>",
    );
    let fixes = check_single_finding(&moved, Format::Xp2).fixes;
    assert!(fixes.iter().any(|fix| apply_text_edits(&moved, &fix.edits) == source));
}

#[test]
fn a_half_drawn_level_is_not_reported() {
    let source = read_map("symmetry/pinwheel.level");
    for line_count in [23, 34, 45] {
        let prefix: String = source.split_inclusive('\n').take(line_count).collect();
        let findings = lint(&parse_document(prefix, Format::Bitfighter), &select_rules(&[RULE_NAME])).unwrap();
        assert_eq!(findings, [], "{line_count} lines");
    }
}

#[test]
fn a_difference_that_a_displayed_finding_explains_is_not_reported() {
    for [old_text, new_text] in [["Spawn 1 400 -1500", "Spawn 1 50 -600"], ["RepairItem -400", "RepairItme -400"]] {
        let source = edit_map("symmetry/pinwheel.level", old_text, new_text);
        assert_eq!(list_findings(&source, Format::Bitfighter), [], "{new_text}");
        let findings = lint(&parse_document(source, Format::Bitfighter), &select_rules(&[RULE_NAME])).unwrap();
        assert_eq!(findings.len(), 1, "{new_text}");
    }
}
