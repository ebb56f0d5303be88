//! The output formats of `maplint check`.

use maplint_test_support::{LEVEL, build_block_map};
use serde_json::json;

use crate::process::Project;

#[test]
fn json_has_the_documented_shape_and_counts_characters() {
    let project = Project::new(&[(
        "a.level",
        &format!("\u{FEFF}{LEVEL}Team \"Grün\" 0 0,5 0\n").replace("LevelFormat 2", "LevelFormat 3"),
    )]);
    let findings =
        project.run_command("check --output-format json --select invalid-value,value-out-of-range").parse_json();
    assert_eq!((&findings[0]["line"], &findings[0]["column"]), (&json!(1), &json!(13)));
    let edit = json!({ "line": 7, "column": 15, "endLine": 7, "endColumn": 18, "text": "0.5" });
    let expected = json!({
        "path": "a.level", "rule": "invalid-value", "severity": "error", "message": findings[1]["message"],
        "line": 7, "column": 15, "endLine": 7, "endColumn": 18,
        "fixes": [{ "title": "Change to `0.5`", "safe": false, "edits": [edit] }],
    });
    assert_eq!(findings[1], expected);
}

#[test]
fn ci_formats_include_the_location() {
    let project = Project::new(&[("my maps/a,b.level", &format!("{LEVEL}Spwan 0 0 0\n"))]);
    let github = project.run_command("check --output-format github").stdout;
    assert!(
        github.starts_with(
            "::error title=maplint (unknown-directive),file=my maps/a%2Cb.level,line=7,endLine=7,col=1,endColumn=6::"
        ),
        "{github}"
    );

    let sarif = project.run_command("check --output-format sarif").parse_json();
    let location = &sarif["runs"][0]["results"][0]["locations"][0]["physicalLocation"];
    assert_eq!(location["artifactLocation"]["uri"], "my%20maps/a%2Cb.level");
    assert_eq!(location["region"], json!({ "startLine": 7, "startColumn": 1, "endLine": 7, "endColumn": 6 }));

    let before = project.run_command("check --output-format gitlab").parse_json();
    project.write_file("my maps/a,b.level", format!("{LEVEL}\nSpwan 0 0 0\n"));
    let after = project.run_command("check --output-format gitlab").parse_json();
    assert_eq!(
        (&before[0]["location"]["lines"]["begin"], &after[0]["location"]["lines"]["begin"]),
        (&json!(7), &json!(8))
    );
    assert_eq!(before[0]["fingerprint"], after[0]["fingerprint"]);
}

#[test]
fn control_characters_are_escaped_in_every_output() {
    let control_text = "\u{1B}[2J\u{7}\u{9B}\u{202E}\r::error::%0A";
    let level = format!("{LEVEL}LevelName a {control_text}\nOdd{} 1\n", control_text.replace('\r', ""));
    let project = Project::new(&[
        ("a.level", &level),
        ("b.xp", &build_block_map(&format!("gravity: x{control_text}\nmapName: {control_text}\n"))),
    ]);
    let formats = ["full", "concise", "json", "github", "sarif", "gitlab"]
        .map(|format| format!("check --output-format {format}"));
    for command in formats.iter().map(String::as_str).chain(["check --diff", "export a.level", "export b.xp"]) {
        let output = project.run_command(command);
        assert!(!output.stdout.is_empty(), "{command}");
        assert!(!(output.stdout + &output.stderr).contains(|c: char| c.is_control() && c != '\n'), "{command}");
    }
    let github = project.run_command("check --output-format github").stdout;
    assert!(github.lines().all(|line| line.contains(" title=maplint")) && !github.contains("%0A"), "{github}");
}

#[test]
fn a_long_row_is_truncated_around_the_finding() {
    let build_row = |fill: &str| format!("x{}_{fill}{}x\n", " ".repeat(400), " ".repeat(396));
    let wall = format!("{}\n", "x".repeat(800));
    let project = Project::new(&[(
        "a.xp",
        &format!("mapWidth: 800\nmapHeight: 3\nmapData: \\multiline: END\n{wall}{}{wall}END\n", build_row("o")),
    )]);
    let output = project.run_command("check --select unknown-block").stdout;
    assert!(output.contains("a.xp:5:403") && output.lines().all(|line| line.chars().count() < 120), "{output}");
    assert!(
        output.contains(&format!("5 │ …{}_o{}…\n  │ {}^\n", " ".repeat(59), " ".repeat(39), " ".repeat(61))),
        "{output}"
    );
}

#[test]
fn piped_output_has_color_only_with_color_always() {
    let project = Project::new(&[("a.level", &format!("{LEVEL}Spwan 0 0 0\n"))]);
    assert!(!project.run_command("check").stdout.contains('\u{1B}'));
    assert!(project.run_command("check --color always").stdout.contains("\u{1B}["));
}

#[test]
fn a_manual_fix_is_a_suggestion_in_every_output() {
    // The `~` is ambiguous: it may replace a wall or a space.
    let map = "mapWidth: 9\nmapHeight: 3\nmapData: \\multiline: END\nxxxx~xxxx\nx_      x\nxxxxxxxxx\nEND\n";
    let project = Project::new(&[("a.xp", map)]);
    let run_check = |options: &str| project.run_command(&format!("check --select unknown-block {options}"));

    let full = run_check("--fix --unsafe-fixes").stdout;
    assert!(full.contains("= suggestion: Change to `x`") && !full.contains("fixable"), "{full}");
    assert_eq!(project.read_file("a.xp"), map.as_bytes());
    assert!(!run_check("--output-format concise").stdout.contains("fixable"));
    assert!(!run_check("--statistics").stdout.contains("fix"));
    assert_eq!(run_check("--statistics --output-format json").parse_json()[0]["fixable"], 0);
    assert_eq!(run_check("--diff").stderr, "Would apply 0 fixes.\n");

    let fix = &run_check("--output-format json").parse_json()[0]["fixes"][0];
    assert_eq!((&fix["safe"], &fix["manual"]), (&json!(false), &json!(true)));
    let sarif = run_check("--output-format sarif").parse_json();
    assert_eq!(sarif["runs"][0]["results"][0]["fixes"][0]["properties"], json!({ "safe": false, "manual": true }));
}
