//! `format` and `check --fix` as an editor's filter, whose output replaces the buffer.

use maplint_test_support::LEVEL;

use crate::process::Project;

const FILTERS: [&str; 3] = ["format", "check --fix", "check --fix --output-format json"];

fn build_untidy_level() -> String {
    format!("{LEVEL}LevelName   Small Yard\r\n# no final newline")
}

#[test]
fn skipped_input_is_printed_unchanged() {
    let project = Project::new(&[("maplint.toml", "exclude = [\"attic\"]\n")]);
    let level = build_untidy_level();
    for filter in FILTERS {
        for (name, input) in [("attic/a.level", &*level), ("notes.txt", "some  notes"), ("app.js.map", "{}")] {
            let output = project.run_with_input(&format!("{filter} - --stdin-filename {name} --force-exclude"), input);
            assert_eq!((output.status, &*output.stdout), (0, input), "{filter} {name}");
        }
    }
    assert_eq!(project.run_with_input("format - --stdin-filename attic/a.level --force-exclude", &level).stderr, "");
    for command in ["check", "check --fix --diff", "format --check"] {
        let output =
            project.run_with_input(&format!("{command} - --stdin-filename attic/a.level --force-exclude"), &level);
        assert_eq!((output.status, &*output.stdout), (0, ""), "{command}");
    }
}

#[test]
fn input_that_causes_an_error_is_printed_unchanged() {
    let project = Project::new(&[("broken/maplint.toml", "exclude = 1\n")]);
    let level = build_untidy_level();
    let oversized = "#".repeat(maplint_formats::MAX_BYTES + 100);
    for filter in FILTERS {
        for (name, input) in [("broken/a.level", &level), ("a.txt", &level), ("a.xp.gz", &level)] {
            let output = project.run_with_input(&format!("{filter} - --stdin-filename {name}"), input);
            assert_eq!((output.status, &output.stdout), (2, input), "{filter} {name}");
        }
    }
    let output = project.run_with_input("format - --stdin-filename a.level", &oversized);
    assert!(output.status == 2 && output.stdout == oversized);
}

#[test]
fn stdin_filename_implies_standard_input() {
    let level = build_untidy_level();
    let project = Project::new(&[("other.level", &level)]);
    for filter in FILTERS {
        assert_eq!(project.run_with_input(&format!("{filter} --stdin-filename a.level"), LEVEL).stdout, LEVEL);
        assert_eq!(project.run_with_input(&format!("{filter} other.level --stdin-filename a.level"), LEVEL).status, 2);
        assert_eq!(project.read_file("other.level"), level.as_bytes());
    }
}
