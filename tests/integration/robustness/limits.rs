//! Input that exceeds a size, depth or cost limit.

use std::io::Write;

use flate2::Compression;
use flate2::write::GzEncoder;
use maplint_formats::MAX_BYTES;
use maplint_test_support::{LEVEL, build_block_map};

use crate::process::Project;

const READING_COMMANDS: [&str; 3] = ["check", "export", "render -o out.svg"];

fn assert_rejected(name: &str, content: impl AsRef<[u8]>, reason: &str) {
    let project = Project::new(&[]);
    project.write_file(name, &content);
    for command in READING_COMMANDS {
        let output = project.run_command(&format!("{command} {name}"));
        assert_eq!(output.status, 2, "{command} {name}");
        assert!(output.stderr.contains(name) && output.stderr.contains(reason), "{command}: {}", output.stderr);
    }
    project.run_command(&format!("format {name}"));
    assert!(project.read_file(name) == content.as_ref());
}

#[test]
fn a_file_over_the_size_limit_is_rejected() {
    for name in ["a.xp", "a.level", "a.xp2"] {
        assert_rejected(name, vec![b'x'; MAX_BYTES + 1], "16 MiB");
    }
}

#[test]
fn the_size_limit_applies_after_decompression() {
    let mut member = GzEncoder::new(Vec::new(), Compression::fast());
    member.write_all(&vec![b'x'; 1 << 20]).unwrap();
    assert_rejected("a.xp.gz", member.finish().unwrap().repeat(4096), "16 MiB");
}

#[test]
fn too_many_lines_are_rejected() {
    assert_rejected("a.level", "\n".repeat(1_000_001), "1000000 lines");
}

#[test]
fn exponential_macro_expansion_is_rejected() {
    let define_doubling_macro = |depth| {
        format!("define: m{} \\multiline: END{depth}\nexpand: m{depth}\nexpand: m{depth}\nEND{depth}\n", depth + 1)
    };
    let macros: String = (0..40).map(define_doubling_macro).collect();
    let name = "x".repeat(10_000);
    assert_rejected("a.xp", build_block_map(&format!("define: m0 mapName: {name}\n{macros}expand: m40\n")), "macros");
}

#[test]
fn deeply_nested_xml_is_rejected() {
    assert_rejected("a.xp2", format!("<XPilotMap>{}", "<Decor>".repeat(100_000)), "nest");
}

#[test]
fn an_unterminated_tag_with_too_many_attributes_is_rejected() {
    assert_rejected("a.xp2", format!("<XPilotMap>\n<Option na{}", "x\n".repeat(5000)), "attributes");
}

#[test]
fn a_map_over_the_png_cost_limit_still_has_an_svg_and_a_report_row() {
    // The walls intersect at the origin, and their extent exceeds the playability budget immediately.
    let format_wall = |index: i32| format!("BarrierMaker 50 {index}e5 -9e8 -{index}e5 9e8\n");
    let level = format!("{LEVEL}{}", (0..12_000).map(format_wall).collect::<String>());
    let project = Project::new(&[("a.level", &level)]);
    let rejected = project.run_command("render --no-findings a.level -o a.png");
    assert_eq!(rejected.status, 2);
    assert!(rejected.stderr.contains("draw it as SVG") && !project.get_path("a.png").exists(), "{}", rejected.stderr);
    assert_eq!(project.run_command("render --no-findings a.level -o a.svg").status, 0);
    assert_eq!(project.run_command("report a.level -o a.html").status, 0);
    assert!(String::from_utf8(project.read_file("a.html")).unwrap().contains("too much to draw"));
}
