//! `maplint render`: SVG and PNG output.

use tiny_skia::Pixmap;

use super::maps::{MARKUP_INJECTION, NAMED_LEVEL, build_team_map};
use crate::process::Project;

const ERROR: [u8; 3] = [0xFF, 0x4D, 0x6A];
const WARNING: [u8; 3] = [0xFF, 0xB6, 0x2E];
const BACKGROUND: [u8; 3] = [0x04, 0x05, 0x0A];
const XPILOT_WALL: [u8; 3] = [0x11, 0x1D, 0x45];
const BITFIGHTER_WALL: [u8; 3] = [0x08, 0x0A, 0x36];

fn render_svg(name: &str, map: &str) -> String {
    let project = Project::new(&[(name, map)]);
    project.run_command(&format!("render {name} -o out.svg")).expect_status(0);
    project.read_text("out.svg")
}

fn extract_texts(svg: &str) -> Vec<String> {
    let document = roxmltree::Document::parse(svg).unwrap();
    document
        .descendants()
        .filter(|node| node.has_tag_name("text"))
        .filter_map(|node| node.text())
        .map(Into::into)
        .collect()
}

/// A square map without a caption: 400 pixels wide, plus a 10-pixel margin on each side.
struct Png(Pixmap);

impl Png {
    fn render(name: &str, map: &str, options: &str) -> Self {
        let project = Project::new(&[(name, map)]);
        project
            .run_command(format!("render {name} -o out.png --size 420 --no-legend {options}").trim_end())
            .expect_status(0);
        Self(Pixmap::decode_png(&project.read_file("out.png")).unwrap())
    }

    /// `x` and `y` are relative to the top left corner of the map.
    fn get_pixel(&self, x: u32, y: u32) -> [u8; 3] {
        let pixel = self.0.pixel(x + 10, y + 10).unwrap();
        [pixel.red(), pixel.green(), pixel.blue()]
    }

    /// Returns the mean position of the pixels that have `color`.
    fn find_centroid(&self, color: [u8; 3]) -> Option<(u32, u32)> {
        let mut sum_x: u32 = 0;
        let mut sum_y: u32 = 0;
        let mut pixel_count = 0;
        for x in 0..400 {
            for y in 0..400 {
                if self.get_pixel(x, y) == color {
                    sum_x += x;
                    sum_y += y;
                    pixel_count += 1;
                }
            }
        }
        Some((sum_x.checked_div(pixel_count)?, sum_y.checked_div(pixel_count)?))
    }
}

#[test]
fn blocks_have_their_grid_positions_and_team_colors() {
    let png = Png::render("a.xp", &build_team_map(&["x  s", "    ", "1  2", "x  x"]), "--no-findings");
    assert_eq!(
        [png.get_pixel(50, 50), png.get_pixel(320, 20), png.get_pixel(380, 80)],
        [XPILOT_WALL, XPILOT_WALL, BACKGROUND]
    );
    // Gravity pulls down, so each base faces up from a line along the bottom of its block.
    let find_block = |color| png.find_centroid(color).map(|(x, y)| (x / 100, y / 50));
    assert_eq!([find_block([0xFF, 0x5A, 0x52]), find_block([0x4D, 0xD2, 0xFF])], [Some((0, 5)), Some((3, 5))]);
}

#[test]
fn wall_segments_merge_and_the_level_y_axis_points_down() {
    let level = format!("{NAMED_LEVEL}BarrierMaker 200 0 -500 0 -200\n");
    let png = Png::render("a.level", &level, "--no-findings");
    assert!((5..110).all(|y| png.get_pixel(200, y) == BITFIGHTER_WALL));
    assert_eq!(png.get_pixel(200, 300), BACKGROUND);
}

#[test]
fn a_polygon_that_crosses_the_boundary_wraps() {
    let map = r#"<XPilotMap version="1.2"><GeneralOptions><Option name="mapwidth" value="2000"/>
        <Option name="mapheight" value="2000"/><Option name="edgewrap" value="yes"/></GeneralOptions>
        <Edgestyle id="e" width="1" color="FFFFFF" style="0"/><Polystyle id="p" color="0" defedge="e" flags="0"/>
        <Polygon x="102400" y="51200" style="p"><Offset x="51200" y="0"/><Offset x="0" y="25600"/>
        <Offset x="-51200" y="0"/><Offset x="0" y="-25600"/></Polygon>
        <Base team="1" x="32000" y="6400" dir="32"/></XPilotMap>"#;
    let png = Png::render("a.xp2", map, "--no-findings");
    assert_eq!([360, 40, 200, 406].map(|x| png.get_pixel(x, 200)), [XPILOT_WALL, XPILOT_WALL, BACKGROUND, BACKGROUND]);
}

#[test]
fn a_png_has_the_glyphs_of_a_text_item() {
    let render_text_item = |words: &str| {
        Png::render("a.level", &format!("{NAMED_LEVEL}TextItem -1 -400 200 400 200 90 {words}\n"), "--no-findings")
    };
    let (x, y) = render_text_item("MM    ").find_centroid([0xF0; 3]).unwrap();
    assert!((40..200).contains(&x) && (200..280).contains(&y), "{x}, {y}");
    assert!(render_text_item("MM").0 != render_text_item("ÅЖ").0);
}

#[test]
fn a_finding_is_marked_at_its_position_and_listed() {
    let level = format!("{NAMED_LEVEL}Turret -2 0 0\n");
    let find_marker = |png: Png| png.find_centroid(WARNING).or(png.find_centroid(ERROR));
    let (x, y) = find_marker(Png::render("a.level", &level, "")).unwrap();
    assert!(x.abs_diff(200) <= 2 && y.abs_diff(200) <= 2, "{x}, {y}");
    assert_eq!(find_marker(Png::render("a.level", &level, "--no-findings")), None);
    assert!(extract_texts(&render_svg("a.level", &level)).contains(&"line 7".into()));
}

#[test]
fn a_short_row_is_marked_at_its_end() {
    let png = Png::render("a.xp", &build_team_map(&["xxxx", "x1", "x2 x", "xxxx"]).replace("teamPlay: yes\n", ""), "");
    let (x, y) = png.find_centroid(ERROR).or(png.find_centroid(WARNING)).unwrap();
    assert_eq!((x / 100, y / 100), (2, 1));
}

#[test]
fn the_legend_names_and_counts_the_objects() {
    let texts = extract_texts(&render_svg("a.xp", &build_team_map(&["1 2 rr", "@@ + z"]))).join("|");
    for entry in ["|base|2|", "|cannon|2|", "|wormhole|2", "|positive gravity|1|", "|friction area|"] {
        assert!(texts.contains(entry), "{entry} in {texts}");
    }
    assert!(!texts.contains("|wall|"));
}

#[test]
fn map_text_is_escaped() {
    let injection = format!("\u{1}\u{FFFF}{MARKUP_INJECTION}");
    let level = NAMED_LEVEL.replace("Arena", &injection).replace("Blue", &injection);
    let svg = render_svg(
        "a.level",
        &format!("{level}LevelCredits {injection}\n{injection} 1\nTextItem -1 0 0 99 0 9 {injection}\n"),
    );
    assert!(!svg.contains("<script"));
    assert!(extract_texts(&svg).contains(&format!("␁�{MARKUP_INJECTION}")));
}

#[test]
fn the_largest_grid_makes_a_small_file() {
    let wall = "x".repeat(900);
    let base_row = format!("{}_{}", "x".repeat(400), " ".repeat(499));
    let rows: Vec<&str> = (0..900).map(|row| if row == 450 { base_row.as_str() } else { wall.as_str() }).collect();
    assert!(render_svg("a.xp", &build_team_map(&rows)).len() < 20_000);
}

#[test]
fn degenerate_maps_are_rendered() {
    let far =
        format!("{NAMED_LEVEL}Teleporter 3e38 -3e38 0 0\nBarrierMaker 9 -3e38 0 3e38 1\nTextItem 0 5 5 5 5 0 a\n");
    let thin = "LevelFormat 2\nGameType 1 1\nLineItem -1 2 0 0 1e9 0\nAsteroid 0 0 99\n";
    for (name, map) in [("a.level", ""), ("a.level", &far), ("a.level", thin), ("a.xp", ""), ("a.xp2", "<")] {
        assert!(Png::render(name, map, "").0.width() > 0);
        let svg = render_svg(name, map);
        assert!(!svg.contains("NaN") && !svg.contains("inf\"") && !extract_texts(&svg).is_empty(), "{svg}");
    }
}

#[test]
fn a_failure_does_not_modify_the_output() {
    let project = Project::new(&[("a.level", NAMED_LEVEL), ("old.svg", "old")]);
    assert!(project.run_command("render missing.level -o old.svg").expect_status(2).contains("missing.level"));
    assert!(project.run_command("render a.level -o a.level").expect_status(2).contains("must end in .svg or .png"));
    assert!(project.run_command("render a.level -o nowhere/a.svg").expect_status(2).contains("cannot write"));
    assert_eq!([project.read_text("old.svg"), project.read_text("a.level")], ["old", NAMED_LEVEL]);
}
