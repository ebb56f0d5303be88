//! `maplint check`: exit status, file selection, rule selection and summaries.

use maplint_test_support::{LEVEL, build_block_map};

use crate::process::Project;

fn build_level_with_error() -> String {
    format!("{LEVEL}Spwan 0 0 0\n")
}

fn build_level_with_warning() -> String {
    format!("{LEVEL}LevelName Small Yard\n")
}

#[test]
fn exit_status_depends_on_the_highest_severity_and_fail_on() {
    let project = Project::new(&[
        ("good.level", LEVEL),
        ("warn.level", &build_level_with_warning()),
        ("bad.level", &build_level_with_error()),
    ]);
    let get_status = |arguments| project.run_command(arguments).status;
    assert_eq!(
        [
            get_status("check good.level"),
            get_status("check warn.level"),
            get_status("check bad.level"),
            get_status("check")
        ],
        [0, 0, 1, 1]
    );
    assert_eq!(get_status("check warn.level --fail-on warning"), 1);
    assert_eq!(get_status("check warn.level --fail-on warning --min-severity error"), 0);
    assert_eq!(project.run_command("check good.level").stdout, "No problems in 1 map.\n");
}

#[test]
fn an_unreadable_file_is_reported_and_the_others_are_checked() {
    let project = Project::new(&[
        ("bad.level", &build_level_with_error()),
        ("notes.txt", "hello"),
        ("torn.xp.gz", "plain"),
        ("app.js.map", "{}"),
    ]);
    let output =
        project.run_command("check absent.xp notes.txt torn.xp.gz app.js.map bad.level --output-format concise");
    assert_eq!(output.status, 2);
    assert!(output.stdout.starts_with("bad.level:7:1: error[unknown-directive]"), "{}", output.stdout);
    for cause in [
        "error: absent.xp: ",
        "notes.txt: unknown format",
        "torn.xp.gz: cannot unpack",
        "app.js.map: not an XPilot map",
    ] {
        assert!(output.stderr.contains(cause), "{cause} in {}", output.stderr);
    }
}

#[test]
fn a_search_matches_extensions_case_insensitively_and_skips_unrelated_files() {
    let (error, map) = (build_level_with_error(), build_block_map("gravty: 0\n"));
    let project = Project::new(&[
        ("b/SHOUT.LEVEL", &error),
        ("a/old.map", &map),
        ("a/app.js.map", "{\"version\":3}"),
        ("a/._old.map", &map),
        ("build/copy.level", &error),
        (".gitignore", "build/\n"),
    ]);
    assert_eq!(
        project.list_findings(""),
        ["a/old.map:1 warning unknown-option", "b/SHOUT.LEVEL:7 error unknown-directive"]
    );
}

#[test]
fn an_empty_search_result_is_a_warning() {
    let output = Project::new(&[("notes.txt", "")]).run_command("check");
    assert_eq!(
        (output.status, output.stdout.as_str(), output.stderr.as_str()),
        (0, "", "warning: no maps found in `.`\n")
    );
}

#[test]
fn stdin_filename_determines_the_format() {
    let project = Project::new(&[]);
    let output =
        project.run_with_input("check - --stdin-filename new.level --output-format concise", &build_level_with_error());
    assert!(output.status == 1 && output.stdout.starts_with("new.level:7:1: "), "{}", output.stdout);
    let unnamed = project.run_with_input("check -", LEVEL);
    assert!(unnamed.status == 2 && unnamed.stderr.contains("--stdin-filename"));
}

#[test]
fn rules_can_be_selected_and_ignored() {
    let project = Project::new(&[("a.level", &format!("{}LevelName Small Yard\n", build_level_with_error()))]);
    assert_eq!(project.list_findings("--select unquoted-string"), ["a.level:8 warning unquoted-string"]);
    assert_eq!(project.list_findings("--ignore unquoted-string,arena-leak"), ["a.level:7 error unknown-directive"]);
    let output = project.run_command("check --select unquoted-strng");
    assert!(output.status == 2 && output.stderr.contains("did you mean `unquoted-string`?"), "{}", output.stderr);
}

#[test]
fn a_rule_reports_fifty_findings_and_counts_the_rest() {
    let keys: String = (0..70).map(|number| format!("nonsense{number}: 1\n")).collect();
    let project = Project::new(&[("a.xp", &build_block_map(&keys))]);
    let findings = project.run_command("check --output-format json").parse_json();
    assert_eq!(findings.as_array().unwrap().len(), 50);
    assert!(findings[49]["message"].as_str().unwrap().ends_with("(and 20 more from this rule in this file)"));
    assert_eq!(project.run_command("check --statistics").stdout, "    70  warning  unknown-option\n");
}

#[test]
fn portability_warnings_apply_only_without_an_explicit_target() {
    let project = Project::new(&[("a.level", &format!("{LEVEL}PolyWall D 100 300 200 300 200 400\nFogOfWar Yes\n"))]);
    assert_eq!(
        project.list_findings(""),
        ["a.level:7 warning unportable-feature", "a.level:8 info unportable-feature"]
    );
    assert_eq!(project.list_findings("--target bitfighter-dev --target xpilot-ng"), [""; 0]);
    assert_eq!(
        project.list_findings("--target bitfighter-022"),
        ["a.level:7 error unportable-feature", "a.level:8 warning unportable-feature"]
    );
    assert_eq!(project.run_command("check --target bitfighter-022 --target bitfighter-dev").status, 2);
}

#[test]
fn explain_accepts_rules_blocks_options_directives_and_elements() {
    let project = Project::new(&[]);
    for (word, expected) in [
        ("vertex-limit", "too few or too many points"),
        ("+", "repels"),
        ("-", "attracts"),
        ("lives", "Needs `limitedLives: yes`"),
        ("turret", "`Turret team x y [heal] [weapon]`"),
        ("Polystyle", "defedge"),
    ] {
        assert!(project.run_command(&format!("explain {word}")).stdout.contains(expected), "{word}");
    }
    assert!(project.run_command("explain").stdout.lines().any(|line| line.starts_with("grid-width-mismatch ")));
    let output = project.run_command("explain maxShots");
    assert!(output.status == 2 && output.stderr.contains("did you mean `maxPlayerShots`?"));
    assert!(project.run_command("completions bash").stdout.contains("--unsafe-fixes"));
}

#[test]
fn statistics_count_safe_and_unsafe_fixes_separately() {
    let project = Project::new(&[("a.level", &format!("{}LevelName Small Yard\n", build_level_with_error()))]);
    assert_eq!(
        project.run_command("check --statistics").stdout,
        "     1  error    unknown-directive (1 unsafe fix)\n     1  warning  unquoted-string (1 safe fix)\n"
    );
    assert_eq!(
        project.run_command("check --statistics --output-format json").parse_json()[0],
        serde_json::json!({
            "rule": "unknown-directive", "severity": "error", "count": 1,
            "fixable": 1, "safeFixable": 0, "unsafeFixable": 1,
        })
    );
}

#[test]
fn the_summary_counts_the_fixes_of_findings_that_are_not_listed() {
    let spawns: String = (0..70).map(|y| format!("Spawn 0 0,5 {y}\n")).collect();
    let project = Project::new(&[("a.level", &format!("{LEVEL}{spawns}"))]);
    let output = project.run_command("check --select invalid-value").stdout;
    assert!(output.contains("\n70 fixable with --fix --unsafe-fixes"), "{output}");
    assert!(output.ends_with("That includes 20 findings not listed.\n"), "{output}");
    assert!(
        project.run_command("check --select invalid-value --fix --unsafe-fixes").stdout.contains("Applied 70 fixes.")
    );

    project.write_file("a.level", format!("{}LevelName Small Yard\n", build_level_with_error()));
    assert!(project.run_command("check --min-severity error").stdout.contains("\n1 fixable with --fix, and 1 more"));
    assert!(project.run_command("check --min-severity error --fix").stdout.contains("Applied 1 fix."));
}

#[test]
fn a_selected_rule_that_is_skipped_is_reported() {
    let project = Project::new(&[("a.level", "LevelFormat 2\nGameType 10 8\nScript a.lua\n"), ("a.lua", "")]);
    let output = project.run_command("check --select arena-leak").stdout;
    assert!(output.contains("arena-leak was skipped because the script"), "{output}");
}

#[test]
fn a_level_of_another_game_is_rejected_when_named() {
    let output = Project::new(&[("a.level", "name cave\ngravity 5\nvertex 1 2\nvertex 3 4\nvertex 5 6\nfuel 20\n")])
        .run_command("check a.level");
    assert!(output.stderr.contains("not a Bitfighter level"), "{}", output.stderr);
}
