//! File selection in a directory search, and the report of skipped paths.

use maplint_test_support::{LEVEL, build_block_map};

use crate::process::Project;

const IGNORED: &str = "(in .gitignore or .ignore; include with --no-respect-gitignore)";

fn build_broken_level() -> String {
    format!("{LEVEL}Spwan 0 0 0\n")
}

#[test]
fn a_gitignore_above_the_repository_root_does_not_apply() {
    for git_file in ["repo/.git/HEAD", "repo/.git"] {
        let project =
            Project::new(&[(".gitignore", "*.level\n"), (git_file, ""), ("repo/maps/a.level", &build_broken_level())]);
        for root in ["repo", "repo/maps", "."] {
            assert_eq!(
                project.list_findings(root),
                ["repo/maps/a.level:7 error unknown-directive"],
                "{git_file} {root}"
            );
        }
    }
}

#[test]
fn a_gitignore_above_the_search_applies_only_within_a_repository() {
    let project = Project::new(&[(".gitignore", "/maps/a.level\n"), ("maps/a.level", &build_broken_level())]);
    assert_eq!(project.run_command("check maps").status, 1);
    project.write_file(".git/HEAD", "");
    let output = project.run_command("check maps");
    assert_eq!(output.status, 0);
    assert_eq!(output.stderr, format!("warning: no maps found in `maps`\nSkipped 1 file {IGNORED}: maps/a.level\n"));
}

#[test]
fn every_command_that_searches_names_ignored_paths_and_can_include_them() {
    for ignore_file in [".gitignore", ".ignore", ".git/info/exclude"] {
        let project = Project::new(&[
            (".git/HEAD", ""),
            (ignore_file, "*.map\nbuild/\nlogs/\n"),
            ("a.level", LEVEL),
            ("arena.map", &build_block_map("")),
            ("build/deep/b.level", &build_broken_level()),
            ("logs/today.txt", ""),
        ]);
        let skipped = format!("Skipped 1 file and 1 directory {IGNORED}: arena.map, build/\n");
        let summary = "No findings in 1 map, but not everything was checked.";
        assert_eq!(project.run_command("check").stdout, format!("{summary}\n{skipped}"));
        for command in
            ["check --output-format json", "check --statistics", "check --diff", "format", "report -o a.html"]
        {
            assert!(project.run_command(command).stderr.contains(&skipped), "{command}");
            assert!(
                !project.run_command(&format!("{command} --no-respect-gitignore")).stderr.contains("Skipped"),
                "{command}"
            );
        }
        for command in ["check --no-respect-gitignore", "check . arena.map build"] {
            let output = project.run_command(command).stdout;
            assert!(output.contains("Found 1 error in 3 maps.") && !output.contains("Skipped"), "{output}");
        }
    }
}

#[test]
fn a_large_ignored_directory_is_named_without_being_searched() {
    let project = Project::new(&[(".gitignore", "target\n"), ("a.level", LEVEL)]);
    for index in 0..600 {
        project.write_file(&format!("target/{index}.o"), "");
    }
    assert!(project.run_command("check").stdout.ends_with(&format!("Skipped 1 directory {IGNORED}: target/\n")));
    project.write_file("maplint.toml", "exclude = [\"target\"]\n");
    assert_eq!(
        project.run_command("check").stdout,
        "No problems in 1 map.\nSkipped 1 directory (excluded in maplint.toml): target/\n"
    );
}

#[test]
fn hidden_and_unrelated_files_are_counted_but_tool_metadata_is_not() {
    let project = Project::new(&[("a.level", LEVEL), ("._a.level", ""), (".github/ci.yml", ""), (".git/x.level", "")]);
    assert_eq!(project.run_command("check").stdout, "No problems in 1 map.\n");
    project.write_file(".drafts/b.level", LEVEL);
    for name in ["a", "b", "c", "d"] {
        project.write_file(&format!("{name}.js.map"), "{\"version\":3}");
    }
    assert_eq!(
        project.run_command("check").stdout,
        "No findings in 1 map, but not everything was checked.\n\
        Skipped 1 directory (hidden; include by name): .drafts/\n\
        Skipped 4 files (not an XPilot or Bitfighter map): a.js.map, b.js.map, c.js.map and 1 more\n"
    );
}

#[test]
fn a_missing_path_is_an_error_with_force_exclude_too() {
    let output = Project::new(&[]).run_command("check --force-exclude absent");
    assert!(output.status == 2 && output.stderr.starts_with("error: absent: "), "{}", output.stderr);
}

#[cfg(unix)]
#[test]
fn symbolic_links_are_checked_or_named() {
    let project = Project::new(&[("maps/sub/a.level", LEVEL), ("other/b.level", &build_broken_level())]);
    let create_link = |target: &str, name: &str| std::os::unix::fs::symlink(target, project.get_path(name)).unwrap();
    create_link("..", "maps/sub/cycle");
    create_link("sub", "maps/alias");
    assert_eq!(project.run_command("check maps").stdout, "No problems in 1 map.\n");

    create_link("../other", "maps/linked");
    create_link("absent", "maps/dangling");
    create_link("self", "maps/self");
    assert_eq!(
        project.run_command("check maps").stdout,
        "No findings in 1 map, but not everything was checked.\n\
        Skipped 1 directory (symbolic link; include by name): maps/linked/\n\
        Skipped 2 files (broken link or special file): maps/dangling, maps/self\n"
    );
    assert_eq!(project.list_findings("maps/linked"), ["maps/linked/b.level:7 error unknown-directive"]);

    create_link("absent", "maps/dangling.level");
    let output = project.run_command("check maps");
    assert!(output.status == 2 && output.stderr.starts_with("error: maps/dangling.level: "), "{}", output.stderr);
}

#[cfg(unix)]
#[test]
fn an_unreadable_directory_is_an_error_unless_it_is_excluded() {
    let project = Project::new(&[("a.level", LEVEL), ("private/b.level", LEVEL)]);
    project.set_mode("private", 0o000);
    let output = project.run_unprivileged("check");
    project.write_file("maplint.toml", "exclude = [\"private\"]\n");
    let excluded_run = project.run_unprivileged("check");
    project.set_mode("private", 0o755);

    assert!(
        output.status == 2 && output.stderr.starts_with("error: private: cannot search the directory"),
        "{}",
        output.stderr
    );
    assert_eq!(output.stdout, "No findings in 1 map, but not everything was checked.\n");
    assert_eq!(excluded_run.status, 0);
}
