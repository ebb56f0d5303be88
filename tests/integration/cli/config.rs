//! Discovery, validation and glob patterns of `maplint.toml`.

use maplint_test_support::{LEVEL, build_block_map, read_fixture};

use crate::process::Project;

fn build_unquoted_level() -> String {
    format!("{LEVEL}LevelName Small Yard\n")
}

/// `format-1.toml` uses every key of the first release. Later releases must keep loading it.
#[test]
fn the_first_configuration_format_remains_supported() {
    let level = build_unquoted_level();
    let project = Project::new(&[
        ("a.level", &level),
        ("old/b.level", &level),
        ("attic/c.level", &level),
        ("d.xp", &build_block_map("cloakedShield: no\n")),
    ]);
    project.write_file("maplint.toml", read_fixture("config/format-1.toml"));
    assert_eq!(project.list_findings(""), ["a.level:7 warning unquoted-string", "d.xp:1 info unknown-option"]);
    assert_eq!(project.run_command("check").status, 1);
    assert_eq!(project.run_command("check --fail-on error").status, 0);
    assert_eq!(project.list_findings("attic/c.level"), ["attic/c.level:7 warning unquoted-string"]);
    assert_eq!(project.list_findings("attic/c.level --force-exclude"), [""; 0]);
}

#[test]
fn the_nearest_configuration_applies_without_config_or_isolated() {
    let level = build_unquoted_level();
    let project = Project::new(&[
        ("maplint.toml", "[rules]\nunquoted-string = \"error\"\n"),
        ("a.level", &level),
        ("sub/maplint.toml", "rules.unquoted-string = \"info\"\n"),
        ("sub/deep/b.level", &level),
    ]);
    assert_eq!(
        project.list_findings(""),
        ["a.level:7 error unquoted-string", "sub/deep/b.level:7 info unquoted-string"]
    );
    assert_eq!(project.list_findings("a.level --config sub/maplint.toml"), ["a.level:7 info unquoted-string"]);
    assert_eq!(project.list_findings("a.level --isolated"), ["a.level:7 warning unquoted-string"]);
}

#[test]
fn an_invalid_configuration_is_an_error_with_a_suggestion() {
    for (config, expected) in [
        ("exclud = []\n", "maplint.toml:1: unknown key `exclud`; did you mean `exclude`?"),
        ("[rules]\nvertex-limt = \"off\"\n", "unknown rule `vertex-limt`; did you mean `vertex-limit`?"),
        ("[rules]\nvertex-limit = \"of\"\n", "maplint.toml:2: unknown value `of`; did you mean `off`?"),
        ("targets = [\"ng\"]\n", "unknown target `ng`"),
        ("exclude = [\"[\"]\n", "glob"),
        ("\nfail-on = \n", "maplint.toml:2: "),
    ] {
        let output =
            Project::new(&[("maplint.toml", config), ("a.level", LEVEL), ("b.level", LEVEL)]).run_command("check");
        assert!(
            output.status == 2 && output.stderr.contains(expected) && output.stderr.lines().count() == 1,
            "{}",
            output.stderr
        );
    }
}

#[test]
fn a_value_of_the_wrong_type_is_an_error_that_gives_the_accepted_values() {
    let levels = r#""off", "info", "warning" or "error""#;
    for (config, expected) in [
        ("[rules]\narena-leak = false", &*format!("maplint.toml:2: `arena-leak` must be {levels}, not `false`")),
        ("rules.arena-leak = 0", &format!("must be {levels}, not a number")),
        ("rules.arena-leak = { level = 'off' }", &format!("must be {levels}, not a table")),
        ("rules.arena-leak = 'disabled'", &format!("unknown value `disabled`; `arena-leak` must be {levels}")),
        ("arena-leak = false", "unknown key `arena-leak`; the level of a rule belongs in a `rules` table"),
        ("rules = ['arena-leak']", r#"`rules` must be a table, such as { arena-leak = "off" }, not an array"#),
        ("fail-on = true", r#"`fail-on` must be "info", "warning" or "error", not `true`"#),
        ("targets = 'xpilot-ng'", r#"`targets` must be an array of "xpilot-classic", "xpilot-ng", "#),
        ("targets = [\n22]", r#"maplint.toml:2: each element of `targets` must be "xpilot-classic", "#),
        ("exclude = 'old'", r#"`exclude` must be an array of patterns, such as ["attic/**"], not the string "old""#),
        ("[overrides]\nfiles = []", "`overrides` must be an array of tables, each headed `[[overrides]]`"),
        ("\n[[overrides]]\nfiles = []", "maplint.toml:2: this element of `overrides` lacks the key `rules`"),
        ("[[overrides]]\nfiles = []\nrules.arena-leak = false", "maplint.toml:3: `arena-leak` must be"),
        ("zzz = 1", "unknown key `zzz`; the keys are targets, exclude, fail-on, rules, overrides"),
    ] {
        let output = Project::new(&[("maplint.toml", config), ("a.level", LEVEL)]).run_command("check");
        assert!(output.status == 2 && output.stderr.contains(expected), "{config}: {}", output.stderr);
    }
}

#[test]
fn patterns_match_as_in_git() {
    let level = build_unquoted_level();
    let paths = ["a.level", "attic/b.level", "attic/keep.level", "attic/sub/keep.level", "x/attic/c.level"];
    let project = Project::new(&paths.map(|path| (path, &*level)));
    for (patterns, unmatched_indices) in [
        ("'attic/*', '!attic/keep.level'", &[0, 2, 4][..]),
        ("'attic/**', '!keep.level'", &[0, 2, 4]),
        ("'!attic/keep.level', 'attic/*'", &[0, 4]),
        ("'attic', '!attic/keep.level'", &[0]),
        ("'attic/*', '!attic/sub'", &[0, 3, 4]),
        ("'*', '!*/', '!keep.level'", &[2, 3]),
        ("'a*/'", &[0]),
        ("'./attic/'", &[0, 4]),
        ("'/attic'", &[0, 4]),
        ("'{a,b}.level'", &[2, 3, 4]),
    ] {
        let expected: Vec<_> =
            unmatched_indices.iter().map(|&index| format!("{}:7 warning unquoted-string", paths[index])).collect();
        project.write_file("maplint.toml", format!("exclude = [{patterns}]"));
        assert_eq!(project.list_findings(""), expected, "exclude = [{patterns}]");
        project
            .write_file("maplint.toml", format!("[[overrides]]\nfiles = [{patterns}]\nrules.unquoted-string = 'off'"));
        assert_eq!(project.list_findings(""), expected, "files = [{patterns}]");
    }
}
