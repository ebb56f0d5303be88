//! The export of a polygon map matches the known behavior of the XPilot NG server.

use std::io::Write;

use maplint_formats::geometry::compute_signed_area;
use maplint_formats::scene::{ObjectKind, SceneDetail};
use maplint_formats::{Edit, LoadMode};
use maplint_rules::Severity;
use maplint_test_support::xp2::{
    GEODE, build_circle, build_map, build_map_with_options, build_polygon, build_square, export_map, lint_map,
    list_findings, parse_map,
};
use serde_json::json;

use crate::process::{Project, run_on_polygon_map};

/// Returns whether the server loads `source`, and asserts that a rejected map has exactly one error.
#[track_caller]
fn is_loaded(source: &str) -> bool {
    let is_accepted = export_map(source)["loaded"] == true;
    let errors: Vec<_> = lint_map(source).into_iter().filter(|finding| finding.severity == Severity::Error).collect();
    assert!(is_accepted || errors.len() == 1, "{errors:#?}");
    is_accepted
}

#[test]
fn numbers_are_parsed_like_atoi() {
    let fuels = export_map(build_map(
        r#"<Fuel x="6400.9" y="1e4"/><FUEL X="0x100" y=" +640px" team="65535"/><Fuel y="1" Y="4294967396" team="12"/>"#,
    ));
    let expected =
        json!([{"x": 6400, "y": 1, "team": null}, {"x": 0, "y": 640, "team": null}, {"x": -1, "y": 100, "team": 12}]);
    assert_eq!(fuels["fuels"], expected);
}

#[test]
fn references_in_values_are_resolved() {
    assert_eq!(export_map(build_map_with_options(&[("mapName", "A &amp; B&#x21;\tC")], ""))["name"], "A & B! C");
}

#[test]
fn a_scale_replaces_the_previous_one_and_truncates_toward_zero() {
    let body =
        r#"<Scale value="64"/><Scale value="1.5"/><Fuel x="101" y="-3"/><Scale by="1" value="9"/><Fuel x="2" y="2"/>"#;
    assert_eq!(
        export_map(build_map(body))["fuels"],
        json!([{"x": 151, "y": -4, "team": null}, {"x": 3, "y": 3, "team": null}])
    );
}

#[test]
fn long_edges_are_split_and_count_as_several() {
    let source = build_map(&build_polygon([100, 32000], &[[70001, 10], [0, 0], [-70001, -10]]));
    let edges = json!([[23333, 3], [23334, 3], [23334, 4], [-23333, -3], [-23334, -3], [-23334, -4]]);
    assert_eq!(export_map(&source)["polygons"][0]["edges"], edges);
    assert!(is_loaded(&source));
}

#[test]
fn the_first_option_takes_effect_even_without_a_value() {
    let source = build_map_with_options(&[("mapName", "Second")], "")
        .replace("<GeneralOptions>", "<GeneralOptions><Option name=\"MAPNAME\"/>");
    assert_eq!(export_map(source)["name"], "unknown");
}

#[test]
fn a_second_general_options_does_not_change_the_mode() {
    let export = export_map(build_map(r#"<GeneralOptions><Option name="teamPlay" value="yes"/></GeneralOptions>"#));
    assert_eq!((&export["teamPlay"], &export["bases"][0]["team"]), (&json!(false), &json!(null)));
}

#[test]
fn timing_cancels_team_play_even_without_a_course() {
    let export = export_map(build_map_with_options(&[("teams", "yes"), ("race", "yes")], r#"<Check x="-5" y="5"/>"#));
    assert_eq!((&export["teamPlay"], &export["timing"]), (&json!(false), &json!(false)));
}

#[test]
fn the_end_of_an_inner_decor_ends_the_outer_one() {
    let source = build_map(&format!("<Decor><Decor/>{}</Decor>", build_square([32000, 32000], 6400)));
    assert_eq!(export_map(&source)["polygons"][0]["decor"], false);
    assert_eq!(list_findings(&source), ["warning misplaced-element"]);
}

#[test]
fn objects_may_be_outside_the_map_within_its_last_block() {
    let is_loaded_with_fuel =
        |x: i64| is_loaded(&build_map_with_options(&[("mapWidth", "1410")], &format!(r#"<Fuel x="{x}" y="100"/>"#)));
    assert_eq!([-2240, -2239, 41 * 2240 - 1, 41 * 2240].map(is_loaded_with_fuel), [false, true, true, false]);
}

#[test]
fn sizes_range_from_1100_to_31500_pixels() {
    assert_eq!(
        ["1099", "1100", "31500", "31501"].map(|size| is_loaded(&build_map_with_options(&[("mapWidth", size)], ""))),
        [false, true, true, false]
    );
    assert_eq!(list_findings(build_map_with_options(&[("mapWidth", "1111"), ("mapHeight", "1234")], "")), [""; 0]);
}

#[test]
fn wormhole_entrances_and_exits_must_match() {
    let is_loaded_with = |types: &[&str]| {
        is_loaded(&build_map(
            &types.iter().map(|kind| format!(r#"<Wormhole x="99" y="99" type="{kind}"/>"#)).collect::<String>(),
        ))
    };
    assert!(
        is_loaded_with(&["fixed"])
            && is_loaded_with(&["normal", "OUT"])
            && is_loaded_with(&["in", "out"])
            && is_loaded_with(&["normal", "sideways"])
    );
    assert!(
        !is_loaded_with(&["normal", "in"])
            && !is_loaded_with(&["in", "fixed"])
            && !is_loaded_with(&["out"])
            && !is_loaded_with(&["in", "otu"])
    );
}

#[test]
fn dense_geometry_is_rejected_at_the_known_limits() {
    assert!(is_loaded(&build_map(&build_circle(250.0, 99))) && !is_loaded(&build_map(&build_circle(250.0, 100))));
    assert!(is_loaded(&build_map(&build_circle(4000.0, 349))) && !is_loaded(&build_map(&build_circle(4000.0, 350))));
    assert!(is_loaded(&build_map(&build_circle(20000.0, 1000))));
    assert!(is_loaded(&build_map(&format!("<Decor>{}</Decor>", build_circle(250.0, 100)))));
}

#[test]
fn styles_are_rejected_at_the_known_limits() {
    let is_loaded_with = |count: usize, style: &str| {
        is_loaded(&build_map(&(1..count).map(|id| format!("<{style} id=\"{id}\"/>")).collect::<String>()))
    };
    assert!(is_loaded_with(255, "Edgestyle") && !is_loaded_with(256, "Edgestyle"));
    assert!(is_loaded_with(256, "Polystyle defedge='rim'") && !is_loaded_with(257, "Polystyle defedge='rim'"));
    assert!(
        !is_loaded(&build_map("").replace("rim", &"r".repeat(100)))
            && is_loaded(&build_map("").replace("rim", &"r".repeat(99)))
    );
}

#[test]
fn each_rejection_has_one_error() {
    let wall = build_square([32000, 32000], 6400);
    let add_to_wall = |child: &str| wall.replace("</Polygon>", &format!("{child}</Polygon>"));
    for body in [
        r#"<Base x="99" y="99" team="65535"/>"#,
        r#"<Base x="99" y="99" team="1"><Option name="initialFuel"/></Base>"#,
        r#"<Cannon x="99" y="99"><Option value="1"/></Cannon>"#,
        r#"<Ball x="99" y="99" team="-1"/>"#,
        r#"<Ball x="99" y="99" style="rim"/>"#,
        r#"<Grav x="99" y="99"/>"#,
        r#"<Grav x="99" y="99" type="sideways"/>"#,
        r#"<Polystyle id="ice" defedge="internal"/>"#,
        r#"<Polystyle id="ice" defedge="rim" texture="frost"/>"#,
        r#"<Style state="destroyed" id="rock"/>"#,
        r#"<Target><Cannon x="99" y="99"/></Target>"#,
        r#"<ItemConcentrator x="99" y="990000"/>"#,
        r#"<Polygon x="99" y="99" style="rock"/>"#,
        r#"<Fuel x="1" y="1" x="2"/>"#,
        "<!-- one -- two -->",
        "&nbsp;",
        "&#xD800;",
        "<?XML loud?>",
        "<Fuel x=\"9\" <Ball y=\"9\"/>",
        "]]>",
        "\u{1}",
        "<?xml version='1.0'?>",
        &add_to_wall(r#"<Style state="Destroyed" id="rock"/>"#),
        &add_to_wall(r#"<Style state="destroyed"/>"#),
        &add_to_wall(r#"<Offset x="0" y="0" style="internal"/>"#),
        &add_to_wall(&wall),
        &wall.replace("x=\"32000\" ", ""),
        &wall.replace("\"rock\"", "\"Rock\""),
        &format!("<Scale value='0.5'/>{}", build_polygon([64000, 64000], &[[1001, 0], [1001, 1000], [-2002, -1000]])),
        &format!("<Scale value='0'/>{wall}"),
        &format!("<Scale value='big'/>{wall}"),
    ] {
        assert!(!is_loaded(&build_map(body)), "{body}");
    }
    for source in [
        build_map("") + "junk",
        build_map("") + "<Fuel/>",
        build_map("").replace("</XPilotMap>", ""),
        "<html></html>".into(),
        "hello".into(),
    ] {
        assert!(!is_loaded(&source), "{source}");
    }
}

#[test]
fn well_formed_xml_constructs_are_accepted() {
    let source = build_map("<![CDATA[<&]]><?editor grid?>words &lt;&#xFFFD;<Fuel\n x = '99' y='99' ></Fuel >")
        + "<!-- end -->\n";
    assert_eq!(list_findings(&source), [""; 0]);
    assert_eq!(list_findings(source.replace('\n', "\r")), [""; 0]);
}

#[test]
fn a_colon_is_a_valid_name_character() {
    assert!(is_loaded(&build_map("<a:b:c d:=\"1\"></a:b:c>")));
}

#[test]
fn gzip_is_detected_by_content_and_allows_an_xml_declaration() {
    let source = build_map_with_options(&[("mapAuthor", "Andr?")], "").replace("XPilotMap", "xpilotmap");
    let latin1 = source.bytes().map(|byte| if byte == b'?' { 0xE9 } else { byte });
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), Default::default());
    encoder.write_all(b"<?xml version=\"1.0\" encoding=\"ISO-8859-1\"?>\n").unwrap();
    encoder.write_all(&latin1.collect::<Vec<u8>>()).unwrap();
    let project = Project::new(&[]);
    project.write_file("a.xp2", encoder.finish().unwrap());
    let export = project.run_command("export a.xp2").parse_json();
    assert_eq!((&export["loaded"], &export["author"]), (&json!(true), &json!("André")));
}

#[test]
fn nesting_is_limited_to_64() {
    let check_nested = |depth: usize| {
        run_on_polygon_map("check", &build_map(&("<Group>".repeat(depth - 1) + &"</Group>".repeat(depth - 1))))
    };
    assert_eq!(check_nested(64).status, 0);
    let rejected = check_nested(65);
    assert_eq!(rejected.status, 2);
    assert!(rejected.stderr.contains("nest deeper than maplint's limit of 64"));
}

#[test]
fn formatting_normalizes_only_the_spacing_in_tags() {
    let source = build_map("<Fuel   x = '9'\ty=\"9\" />  <!-- a  b -->\n<Ball x=\"9\"\n      y=\"9\" ></Ball >");
    let formatted = Edit::apply_all(source.as_bytes(), &parse_map(&source).compute_format_edits());
    assert_eq!(
        String::from_utf8_lossy(&formatted),
        build_map("<Fuel x='9' y=\"9\"/>  <!-- a  b -->\n<Ball x=\"9\"\n      y=\"9\"></Ball>")
    );
    assert_eq!(export_map(&formatted), export_map(&source));
}

#[test]
fn the_scene_has_holes_and_object_outlines() {
    let scene = parse_map(GEODE).map(LoadMode::Exact).build_scene(SceneDetail::Analysis);
    let holes: Vec<bool> = scene.solids.iter().map(|solid| compute_signed_area(&solid.outline) < 0.0).collect();
    assert_eq!(holes, [false, true, false, false, false, false, false, false, false]);
    let goal = scene.objects.iter().find(|object| object.kind == ObjectKind::GoalZone).unwrap();
    assert_eq!((goal.position.x, goal.position.y, goal.geometry.outline().unwrap().len()), (170.0, 700.0, 6));
}

#[test]
fn item_options_are_not_clamped_but_other_options_are() {
    let options = [
        ("maxMines", "300"),
        ("initialMines", "400"),
        ("cannonInitialMissiles", "-1"),
        ("dropItemOnKillProb", "100"),
        ("asteroidMaxItems", "-1"),
        ("ballRadius", "50"),
    ];
    let exported = export_map(build_map_with_options(&options, ""));
    let actual = options.map(|(name, _)| exported["options"][name].as_f64().unwrap());
    assert_eq!(actual, [300.0, 400.0, -1.0, 100.0, -1.0, 10.0]);
}
