//! The `unwalled-border` rule.

use maplint_formats::geometry::{Point, Rect};
use maplint_formats::options::OptionId;
use maplint_formats::scene::Scene;
use maplint_formats::xp2::{PolygonMap, edit};

use crate::rules::prelude::*;

pub(crate) static RULE: Rule = Rule {
    name: "unwalled-border",
    summary: "Ships can reach the edge of a polygon map that is not meant to wrap",
    explanation: "A polygon map always wraps. With `edgeWrap` off, ships and shots still come back in on the other \
        side unless a wall stops them, while distances, aiming and gravity do not reach across. Either wall the edge \
        off or turn `edgeWrap` on. If the map does not mention the option and has no wall at the edge, this is an \
        info.",
    examples: &[Example::xp2(
        "<XPilotMap version=\"1.2\">\n  <GeneralOptions>\n    <Option name=\"edgeWrap\" value=\"no\"/>\n  \
            </GeneralOptions>\n  <Base x=\"6400\" y=\"6400\" team=\"1\"/>\n</XPilotMap>\n",
        "<XPilotMap version=\"1.2\">\n  <GeneralOptions>\n    <Option name=\"edgeWrap\" value=\"yes\"/>\n  \
            </GeneralOptions>\n  <Base x=\"6400\" y=\"6400\" team=\"1\"/>\n</XPilotMap>\n",
    )],
    phase: Phase::Geometry,
    checks: &[Check::Xp2(check)],
};

fn check(context: &Context, map: &PolygonMap, sink: &mut FindingSink) {
    let taint = context.taint();
    let Some(world) = map.world else { return };
    if map.edge_wrap || taint.is_terrain_tainted || taint.is_option_tainted(OptionId::EdgeWrap) {
        return;
    }
    let analysis = context.analysis();
    let Ok(crossing) = analysis.border_crossing() else {
        context.mark_over_budget(&RULE);
        return;
    };
    let Some(crossing) = crossing else { return };
    let crossing = Point::new(crossing.x.round(), crossing.y.round());

    let value_span = map.options.find_setting(OptionId::EdgeWrap).map(|setting| setting.value_span);
    let is_closed_by_intent = value_span.is_some() || has_wall_at_border(analysis.scene());
    let severity = if is_closed_by_intent { Severity::Warning } else { Severity::Info };
    let edit = match value_span {
        Some(span) if span.is_empty() => None,
        Some(span) => Some(Edit::replace(span, "yes")),
        None => edit::add_option(map, "edgeWrap", "yes"),
    };
    let message = format_args!("edgeWrap is off, but no wall stops ships at {crossing}: they wrap round all the same");
    let finding =
        sink.add_finding(severity, value_span.unwrap_or(map.node(world).name), message).with_scene_path([crossing]);
    if let Some(edit) = edit {
        finding.with_fix(Applicability::Unsafe, "Turn edgeWrap on", || [edit]);
    }
}

/// Whether any wall vertex is beyond the edge of the world, or less than half a ship radius from it.
fn has_wall_at_border(scene: &Scene) -> bool {
    let Rect { min, max } = scene.bounds.inflate(-scene.ship_radius / 2.0);
    let mut vertices = scene.solids.iter().flat_map(|solid| &solid.outline);
    vertices.any(|vertex| !(min.x..=max.x).contains(&vertex.x) || !(min.y..=max.y).contains(&vertex.y))
}
