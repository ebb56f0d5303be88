//! The polygon map template: a wrapping world with platforms and rocks.

use maplint_formats::GameMode;
use maplint_formats::geometry::Point;
use maplint_formats::xp2::edit::{DocumentWriter, TagBuilder, VERSION};
use maplint_formats::xp2::elements::Tag;
use maplint_formats::xp2::{CLICKS_PER_PIXEL, Clicks};

use super::lattice::Lattice;
use super::{CHECKPOINT_COUNT, TemplateOptions, build_octagon};

/// The height of a base above the center of its platform, at which the ship does not touch the platform.
const BASE_HEIGHT_PX: f64 = 32.0;
/// The radius of the platform ring, relative to the world.
const RING_RADIUS: f64 = 0.68;

/// Returns the text of a new polygon map.
pub(super) fn render_template(options: &TemplateOptions) -> String {
    let mut writer = DocumentWriter::default();
    writer.write_container(TagBuilder::new(Tag::XPilotMap).with_attribute("version", VERSION), |writer| {
        set_options(writer, options);
        writer.write_blank_line();
        write_styles(writer, options.mode);
        writer.write_blank_line();
        writer.write_comment("From here on, positions are in pixels. Walls run anticlockwise, with y up.");
        writer.write_element(TagBuilder::new(Tag::Scale).with_attribute("value", CLICKS_PER_PIXEL));
        writer.write_blank_line();
        write_world(writer, options);
    });
    writer.into_text()
}

fn set_options(writer: &mut DocumentWriter, options: &TemplateOptions) {
    writer.write_container(TagBuilder::new(Tag::GeneralOptions), |writer| {
        for (name, value) in options.list_xpilot_options() {
            writer.write_element(TagBuilder::from_option(name, value));
        }
        writer.write_element(TagBuilder::from_option("edgeWrap", "yes"));
        writer.write_element(TagBuilder::from_option("mapWidth", &options.size.width.to_string()));
        writer.write_element(TagBuilder::from_option("mapHeight", &options.size.height.to_string()));
    });
}

fn write_styles(writer: &mut DocumentWriter, mode: GameMode) {
    let rim = TagBuilder::new(Tag::Edgestyle).with_attribute("id", "rim");
    writer.write_element(rim.with_attribute("width", 2).with_attribute("color", "4E7CFF"));
    let rock = TagBuilder::new(Tag::Polystyle).with_attribute("id", "rock").with_attribute("color", "1C2A52");
    writer.write_element(rock.with_attribute("defedge", "rim").with_attribute("flags", 1));
    if mode == GameMode::Team {
        let goal = TagBuilder::new(Tag::Polystyle).with_attribute("id", "goal");
        writer.write_element(goal.with_attribute("defedge", "rim"));
    }
}

fn write_world(writer: &mut DocumentWriter, options: &TemplateOptions) {
    let world_size = options.size.to_point();
    if options.team_count > 2 {
        write_lattice(writer, world_size, Lattice::find_widest(options.size, options.team_count));
        return;
    }
    let center = world_size * 0.5;
    write_polygon(writer, world_size, "rock", center, build_octagon(center * 0.2, center.x.min(center.y) / 12.0));
    if options.mode == GameMode::Race {
        write_platform(writer, world_size, center + options.compute_course_point(-0.5), 1, &[-60.0, 0.0, 60.0]);
        for index in 0..CHECKPOINT_COUNT {
            writer.write_element(build_object(Tag::Check, center + options.compute_course_point(index as f64)));
        }
        return;
    }
    let platform_count = options.count_spawn_areas();
    for index in 0..platform_count {
        let position = center + options.compute_ring_point(index as f64, platform_count, RING_RADIUS);
        if options.mode == GameMode::Team {
            write_team_platform(writer, world_size, position, index + 1);
        } else {
            write_platform(writer, world_size, position, 1, &[0.0]);
        }
    }
}

/// Writes a team at each point of `lattice`, and a rock halfway to its nearest neighbor.
fn write_lattice(writer: &mut DocumentWriter, world_size: Point, lattice: Lattice) {
    let rock_radius = lattice.compute_spacing().min(world_size.x).min(world_size.y) / 8.0;
    let rock = build_octagon(Point::new(rock_radius, rock_radius), rock_radius / 2.0);
    for (team, position) in (1..).zip(lattice.list_points()) {
        write_team_platform(writer, world_size, position, team);
        write_polygon(writer, world_size, "rock", position + lattice.find_neighbor_offset() * 0.5, rock);
    }
}

/// Writes a platform with a fuel station, and a base at each horizontal offset in `base_offsets`.
fn write_platform(writer: &mut DocumentWriter, world_size: Point, center: Point, team: usize, base_offsets: &[f64]) {
    writer.write_blank_line();
    write_polygon(writer, world_size, "rock", center, build_octagon(Point::new(85.0, 15.0), 10.0));
    writer.write_element(build_object(Tag::Fuel, center));
    for &x in base_offsets {
        writer.write_element(
            build_object(Tag::Base, center + Point::new(x, BASE_HEIGHT_PX)).with_attribute("team", team),
        );
    }
}

/// Writes a platform at `center`, with the bases, ball and goal of `team`.
fn write_team_platform(writer: &mut DocumentWriter, world_size: Point, center: Point, team: usize) {
    write_platform(writer, world_size, center, team, &[-60.0, 60.0]);
    let goal_center = center + Point::new(0.0, BASE_HEIGHT_PX + 8.0);
    writer.write_element(build_object(Tag::Ball, goal_center).with_attribute("team", team));
    writer.write_container(TagBuilder::new(Tag::BallTarget).with_attribute("team", team), |writer| {
        write_polygon(writer, world_size, "goal", goal_center, build_octagon(Point::new(20.0, 20.0), 10.0));
    });
}

/// Writes `outline` around `center`. It may cross the edge of the world, but the game requires its start to be inside.
fn write_polygon(writer: &mut DocumentWriter, world_size: Point, style_id: &str, center: Point, outline: [Point; 8]) {
    let vertices = outline.map(|vertex| round_position(center + vertex));
    let shift_x = vertices[0].x.rem_euclid(world_size.x as i64) - vertices[0].x;
    let shift_y = vertices[0].y.rem_euclid(world_size.y as i64) - vertices[0].y;
    writer.write_polygon(&vertices.map(|vertex| Clicks { x: vertex.x + shift_x, y: vertex.y + shift_y }), style_id);
}

fn build_object(tag: Tag, position: Point) -> TagBuilder {
    TagBuilder::from_position(tag, round_position(position))
}

/// Rounds `position` to the unscaled coordinates to write, which are pixels under the template's `Scale`.
fn round_position(position: Point) -> Clicks {
    Clicks { x: position.x.round() as i64, y: position.y.round() as i64 }
}
