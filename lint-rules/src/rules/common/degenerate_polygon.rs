//! The `degenerate-polygon` rule: a wall or zone that has no area, or crosses itself.

use maplint_formats::bitfighter::directives::DIRECTIVES;
use maplint_formats::bitfighter::{Class, Directive, Level, Statement};
use maplint_formats::geometry::{Point, find_self_intersection};
use maplint_formats::xp2::{LoadErrorKind, PolygonMap};

use crate::rules::prelude::*;
use crate::rules::xp2;

pub(crate) static RULE: Rule = Rule {
    name: "degenerate-polygon",
    summary: "A wall or zone that has no area, or crosses itself",
    explanation: "The game silently drops a `PolyWall` that it cannot cut into triangles, which is nearly any that is \
        flat or crosses or touches itself. Such a zone loads with part of its fill or none. A wall whose points are \
        all the same is dropped too; only release 022 makes a small block of one with two points.\n\n\
        In a polygon map the server exits on a polygon of fewer than 3 edges, and on an edge of no length that changes \
        the edge style. It drops other such edges. A flat polygon loads silently, and so does one that crosses itself, \
        of which a part is then inside out.",
    examples: &[
        Example::bitfighter("PolyWall 100 100 300 300 300 100 100 300\n", "PolyWall 100 100 300 100 300 300 100 300\n"),
        Example::xp2(
            "<Polygon x=\"32000\" y=\"32000\" style=\"rock\">\n  <Offset x=\"6400\" y=\"0\"/>\n  <Offset x=\"-6400\" \
            y=\"0\"/>\n</Polygon>\n",
            "<Polygon x=\"32000\" y=\"32000\" style=\"rock\">\n  <Offset x=\"6400\" y=\"0\"/>\n  <Offset x=\"0\" \
            y=\"6400\"/>\n  <Offset x=\"-6400\" y=\"-6400\"/>\n</Polygon>\n",
        ),
    ],
    phase: Phase::Quick,
    checks: &[Check::Bitfighter(check_level), Check::Xp2(check_polygons)],
};

fn check_level(_: &Context, level: &Level, sink: &mut FindingSink) {
    for directive in DIRECTIVES.iter().filter(|directive| directive.is_polygon()) {
        for statement in level.iter_statements_of(directive.class) {
            if !statement.is_misparsed() && !statement.is_short_nexus() && !statement.is_simple_polygon() {
                report_polygon(&statement, directive, sink);
            }
        }
    }
    for zone in level.iter_statements_of(Class::SpeedZone).filter(is_single_point) {
        sink.add_warning(zone.span(), "both points of this SpeedZone are the same, so the game aims it to the right");
    }
    for wall in level.iter_statements_of(Class::BarrierMaker).filter(is_single_point) {
        if !wall.build_solids().is_empty() {
            let message =
                "both points of this wall are the same, so the game makes a small block with one corner missing";
            sink.add_warning(wall.span(), message);
        } else if wall.points().len() == 2 {
            let message = "both points of this wall are the same, so bitfighter-dev drops it; only bitfighter-022 \
                makes a small block";
            sink.add_error(wall.span(), message);
        } else {
            sink.add_error(wall.span(), "all points of this wall are the same, so the game drops it");
        }
    }
}

/// Whether all points of `statement` are equal, for a reason other than a parse error or a scale of 0.
fn is_single_point(statement: &Statement) -> bool {
    statement.bounds().size() == Point::default() && !statement.is_misparsed() && statement.scale != 0.0
}

fn report_polygon(statement: &Statement, directive: &Directive, sink: &mut FindingSink) {
    let intersection = if sink.is_full() { None } else { find_self_intersection(&statement.points()) };
    let cause = intersection.map_or("has no area".into(), |point| format!("crosses or touches itself at {point}"));
    let (severity, consequence) = if directive.is_zone() && intersection.is_none() {
        (Severity::Error, "nothing is ever inside it")
    } else if directive.is_zone() {
        (Severity::Warning, "the game fills only part of it")
    } else if statement.is_triangulable() {
        (Severity::Warning, "the game builds it, but not as drawn")
    } else {
        (Severity::Error, "the game drops the wall")
    };
    sink.add_finding(severity, statement.span(), format_args!("this {} {cause}: {consequence}", directive.name))
        .with_scene_path(intersection);
}

fn check_polygons(context: &Context, map: &PolygonMap, sink: &mut FindingSink) {
    // A scale of 0 collapses every later polygon, and another rule reports it.
    for (id, error_kind) in xp2::iter_primary_errors(map).filter(|&(id, _)| map.get_scale(id) != 0.0) {
        let node = map.node(id);
        match error_kind {
            LoadErrorKind::TooFewEdges(index) => {
                let edges = crate::message::format_count(map.polygons[index].edges.len(), "edge");
                sink.add_error(
                    node.start_tag,
                    format_args!("this polygon has {edges} but needs 3, so the server exits"),
                );
            }
            LoadErrorKind::RestylingZeroEdge => {
                sink.add_error(node.span, "this edge has no length but changes the edge style, so the server exits");
            }
            LoadErrorKind::ZeroEdge => {
                let build_edits = || [maplint_formats::xp2::edit::remove_markup(context.text, node.span)];
                sink.add_info(node.span, "this edge has no length, so the server warns and drops it").with_fix(
                    Applicability::Unsafe,
                    "Remove the edge",
                    build_edits,
                );
            }
            _ => {}
        }
    }
    for (_, polygon) in xp2::iter_valid_polygons(map).filter(|(_, polygon)| !polygon.is_star_shaped()) {
        let span = map.node(polygon.node).start_tag;
        if let Some(intersection) = polygon.find_self_crossing() {
            sink.add_warning(
                span,
                format_args!(
                    "this polygon crosses itself at {intersection}, so a part of it is inside out and traps ships"
                ),
            )
            .with_scene_path([intersection]);
        } else if polygon.compute_area() == 0.0 {
            sink.add_info(span, "this polygon has no area, so it is only a line");
        }
    }
}
