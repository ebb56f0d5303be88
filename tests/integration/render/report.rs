//! `maplint report`: the HTML report.

use super::maps::{MARKUP_INJECTION, NAMED_LEVEL, build_team_map};
use crate::process::Project;

#[test]
fn each_map_has_a_row_and_the_output_is_deterministic() {
    let project =
        Project::new(&[("a.level", NAMED_LEVEL), ("b.xp", &build_team_map(&["1 2 2", "xxxxx"])), ("notes.txt", "")]);
    assert_eq!(project.run_command("report -o one.html").expect_status(0), "Wrote 2 maps to one.html\n");
    project.run_command("report -o two.html").expect_status(0);
    let page = project.read_text("one.html");
    assert!(page == project.read_text("two.html"));
    assert!(page.contains("<td>1050 × 1050 units</td><td>0</td><td>any</td>"));
    assert!(page.contains("<td>5 × 2 blocks</td><td>2</td><td>3</td>"));
    assert_eq!(page.matches(" src=").count(), 2);
    assert_eq!(page.matches(r#" src="data:image/png"#).count(), 2);
}

#[test]
fn an_unreadable_map_is_listed_and_fails_the_command() {
    let project = Project::new(&[("a.level", NAMED_LEVEL), ("b.xp.gz", "this is not gzip data")]);
    assert!(project.run_command("report -o out.html").expect_status(2).contains("b.xp.gz"));
    let page = project.read_text("out.html");
    assert!(page.contains("<b>Arena</b>") && page.contains("Could not be read"));
}

#[test]
fn map_text_is_escaped() {
    let level = format!(
        "{}LevelCredits {MARKUP_INJECTION}\n{MARKUP_INJECTION} 1\n",
        NAMED_LEVEL.replace("Arena", MARKUP_INJECTION)
    );
    let project = Project::new(&[("a&lt;.level", &level)]);
    project.run_command("report -o out.html").expect_status(0);
    let page = project.read_text("out.html");
    assert_eq!((page.matches("<script").count(), page.matches("</script").count()), (1, 1));
    assert!(page.contains("a&#38;lt;.level"));
}

#[test]
fn a_map_is_never_overwritten() {
    let project = Project::new(&[("a.level", NAMED_LEVEL), ("b.level", NAMED_LEVEL)]);
    assert!(project.run_command("report -o a.level b.level").expect_status(2).contains("must end in .html"));
    assert_eq!(project.read_text("a.level"), NAMED_LEVEL);
}

#[test]
fn an_existing_output_is_untouched_if_a_path_is_missing_or_no_map_is_readable() {
    let project = Project::new(&[
        ("a.level", NAMED_LEVEL),
        ("b.xp.gz", "this is not gzip data"),
        ("notes.txt", ""),
        ("old.html", "old"),
        ("old.svg", "old"),
    ]);
    for paths in ["absent", "a.level absent", "absent --force-exclude", "b.xp.gz", "notes.txt --force-exclude"] {
        assert!(
            project.run_command(&format!("report {paths} -o old.html")).expect_status(2).contains("old.html: not "),
            "{paths}"
        );
        assert_eq!(project.read_text("old.html"), "old");
    }
    for path in ["absent.xp", "b.xp.gz", "notes.txt"] {
        project.run_command(&format!("render {path} -o old.svg")).expect_status(2);
        assert_eq!(project.read_text("old.svg"), "old");
    }
    project.run_command("report a.level -o old.html").expect_status(0);
    assert!(project.read_text("old.html").contains("<b>Arena</b>"));
}
