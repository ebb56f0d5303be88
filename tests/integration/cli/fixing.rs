//! `check --fix`, `check --diff` and `format` on files.

use std::io::{Read, Write};

use maplint_test_support::{LEVEL, build_block_map};

use crate::process::Project;

fn build_crlf_bytes(text: &str, tail: &[u8]) -> Vec<u8> {
    [text.replace('\n', "\r\n").as_bytes(), tail].concat()
}

#[test]
fn fix_applies_safe_fixes_and_keeps_every_other_byte() {
    let project = Project::new(&[]);
    project.write_file(
        "a.level",
        build_crlf_bytes(LEVEL, b"LevelCredits S\xF8ren K\r\nMystery 1 2\r\nSpwan 0 0 0 \r\nSpawn 0 9 9 # h\xE9\r\n"),
    );
    let output = project.run_command("check --fix --output-format concise");
    assert_eq!(
        project.read_file("a.level"),
        build_crlf_bytes(
            LEVEL,
            b"LevelCredits \"S\xF8ren K\"\r\nMystery 1 2\r\nSpwan 0 0 0 \r\n# h\xE9\r\nSpawn 0 9 9\r\n"
        )
    );
    assert!(
        output.stdout.contains("Applied 2 fixes.") && output.stdout.contains("1 fixable with --fix --unsafe-fixes"),
        "{}",
        output.stdout
    );

    project.run_command("check --fix --unsafe-fixes");
    assert_eq!(
        project.read_file("a.level"),
        build_crlf_bytes(
            LEVEL,
            b"LevelCredits \"S\xF8ren K\"\r\nMystery 1 2\r\nSpawn 0 0 0 \r\n# h\xE9\r\nSpawn 0 9 9\r\n"
        )
    );
}

#[test]
fn diff_does_not_write_and_fails_if_a_fix_applies() {
    let level = format!("{LEVEL}LevelName Small Yard\n");
    let project = Project::new(&[("a.level", &level), ("b.level", LEVEL)]);
    let output = project.run_command("check --diff");
    assert!(output.stdout.starts_with("--- a.level\n+++ a.level\n@@ -5,3 +5,3 @@\n"), "{}", output.stdout);
    assert!(output.stdout.ends_with("-LevelName Small Yard\n+LevelName \"Small Yard\"\n"));
    assert_eq!(
        (output.status, project.read_file("a.level"), project.run_command("check --diff b.level").status),
        (1, level.into_bytes(), 0)
    );
}

#[test]
fn a_map_from_standard_input_is_fixed_to_standard_output() {
    let output = Project::new(&[])
        .run_with_input("check --fix - --stdin-filename a.xp", &build_block_map("onePlayerOnly: no\n"));
    assert_eq!(output.stdout, build_block_map(""));
    assert!(output.stderr.starts_with("Applied 1 fix."));
}

#[test]
fn a_gzipped_map_stays_gzipped() {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder
        .write_all(build_block_map("# A comment that is longer than 16 bytes\nonePlayerOnly: no\n").as_bytes())
        .unwrap();
    let project = Project::new(&[]);
    project.write_file("a.xp.gz", encoder.finish().unwrap());
    project.run_command("check --fix");
    let mut text = String::new();
    flate2::read::GzDecoder::new(&project.read_file("a.xp.gz")[..]).read_to_string(&mut text).unwrap();
    assert_eq!(text, build_block_map("# A comment that is longer than 16 bytes\n"));
}

#[test]
fn format_normalizes_spacing_and_preserves_comments_and_the_grid() {
    let project = Project::new(&[
        ("a.xp", &build_block_map("  gravity :\t0 # none \n#  kept  \n")),
        ("b.level", &format!("{LEVEL}  LevelName   \"A  B\" \nMystery   1\n")),
    ]);
    assert_eq!(project.run_command("format --check").stdout, "Would reformat a.xp\nWould reformat b.level\n");
    assert_eq!(
        (
            project.run_command("format --diff").status,
            project.run_command("format").status,
            project.run_command("format --check").status
        ),
        (1, 0, 0)
    );
    assert_eq!(project.read_file("a.xp"), build_block_map("gravity: 0  # none\n#  kept  \n").as_bytes());
    assert_eq!(project.read_file("b.level"), format!("{LEVEL}LevelName \"A  B\"\nMystery   1\n").as_bytes());
}
