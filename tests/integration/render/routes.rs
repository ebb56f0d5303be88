//! `maplint render --routes`, and the report's fairness column.

use maplint_test_support::{CTF_LEVEL, assert_contains, build_grid_map};

use crate::process::Project;

/// Builds a team map with `row` between two empty rows.
fn build_row_map(row: &str) -> String {
    let empty_row = " ".repeat(row.len());
    build_grid_map("teamPlay: yes\n", &[&empty_row, row, &empty_row])
}

#[test]
fn routes_are_only_added_to_the_image() {
    let project = Project::new(&[("a.xp", &build_row_map("1 *     * 2"))]);
    project.run_command("render a.xp --no-legend -o plain.svg").expect_status(0);
    project.run_command("render a.xp --no-legend --routes -o routes.svg").expect_status(0);
    let plain = project.read_text("plain.svg");
    let routes = project.read_text("routes.svg");
    let (kept_lines, added_lines): (Vec<&str>, Vec<&str>) = routes.lines().partition(|line| plain.contains(line));
    assert_eq!(kept_lines, Vec::from_iter(plain.lines()));
    // Each team has its territory, its routes and its trip.
    assert_eq!(added_lines.len(), 6);

    project.run_command("render a.xp --routes -o legend.svg").expect_status(0);
    let legend = ["reached first", "route to an objective", "shortest scoring trip"];
    assert_contains(&project.read_text("legend.svg"), &legend);
}

#[test]
fn report_shows_the_spread_and_the_symmetry() {
    let get_report = |level: &str| {
        let project = Project::new(&[("a.level", level)]);
        project.run_command("report -o out.html").expect_status(0);
        project.read_text("out.html")
    };
    assert_contains(&get_report(CTF_LEVEL), &[r#"data-fairness="0""#, "equal trips", ">symmetric<"]);
    // The trips are 300 + 1400 and 1044 + 1400.
    let unfair_level = CTF_LEVEL.replace("Spawn 0 -300 -300", "Spawn 0 400 0");
    assert_contains(&get_report(&unfair_level), &[r#"data-fairness="438""#, "trips differ by 44%"]);
}
