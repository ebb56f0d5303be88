//! The `base-facing-treasure` rule.

use std::cell::LazyCell;

use maplint_analysis::ObjectRef;
use maplint_formats::Target;
use maplint_formats::options::{OptionId, Options};
use maplint_formats::xp2::PolygonMap;
use maplint_formats::xpilot::BlockMap;
use maplint_formats::xpilot::blocks::{Block, Heading};
use maplint_formats::xpilot::grid::Cell;

use super::wording::describe_object;
use crate::rules::prelude::*;

pub(crate) static RULE: Rule = Rule {
    name: "base-facing-treasure",
    summary: "A base that points at a treasure in the next block",
    explanation: "A treasure destroys every ship that touches it, through any shield, so a player who thrusts without \
        turning dies at once. A base faces against gravity, or toward an adjacent `$`.\n\n\
        In a polygon map the treasure is a `BallArea` within 35 pixels of the base, in the direction of `dir`. \
        In NG, `treasureCollisionKills: no` makes treasures ordinary walls.",
    examples: &[
        Example::xpilot(
            "mapWidth: 7\nmapHeight: 4\nmapData: \\multiline: END\nxxxxxxx\nx *   x\nx _ _ x\nxxxxxxx\nEND\n",
            "mapWidth: 7\nmapHeight: 4\nmapData: \\multiline: END\nxxxxxxx\nx  *  x\nx _ _ x\nxxxxxxx\nEND\n",
        ),
        Example::xp2(
            "<BallArea>\n  <Polygon x=\"30880\" y=\"33280\" style=\"rock\">\n    <Offset x=\"2240\" y=\"0\"/>\n    \
            <Offset x=\"-1120\" y=\"2240\"/>\n    <Offset x=\"-1120\" y=\"-2240\"/>\n  </Polygon>\n</BallArea>\n\
            <Base x=\"32000\" y=\"32000\" team=\"1\" dir=\"32\"/>\n",
            "<BallArea>\n  <Polygon x=\"30880\" y=\"33280\" style=\"rock\">\n    <Offset x=\"2240\" y=\"0\"/>\n    \
            <Offset x=\"-1120\" y=\"2240\"/>\n    <Offset x=\"-1120\" y=\"-2240\"/>\n  </Polygon>\n</BallArea>\n\
            <Base x=\"32000\" y=\"32000\" team=\"1\" dir=\"96\"/>\n",
        ),
    ],
    phase: Phase::Geometry,
    checks: &[Check::Xpilot(check_blocks), Check::Xp2(check_polygons)],
};

const CONSEQUENCE: &str = "so a ship that thrusts without turning is destroyed, even if shielded";
/// The options that determine the heading of a base in a block map.
const HEADING_OPTIONS: [OptionId; 6] = [
    OptionId::Gravity,
    OptionId::GravityAngle,
    OptionId::GravityPoint,
    OptionId::GravityPointSource,
    OptionId::GravityClockwise,
    OptionId::GravityAnticlockwise,
];

/// A base, and the treasure that it faces.
struct Occurrence {
    base: Cell,
    heading: Heading,
    treasure: Cell,
}

fn check_blocks(context: &Context, map: &BlockMap, sink: &mut FindingSink) {
    let is_heading_tainted = HEADING_OPTIONS.into_iter().any(|id| context.taint().is_option_tainted(id));
    if is_heading_tainted || context.taint().is_terrain_tainted || !are_treasures_lethal(context, &map.options) {
        return;
    }
    // The index reads the whole grid, and few bases are adjacent to a treasure.
    let headings = LazyCell::new(|| map.compute_base_headings());
    let mut occurrences = Vec::new();
    for base in map.iter_special_cells().filter(|cell| cell.block() == Block::Base) {
        for heading in Heading::ALL {
            if let Some(treasure) = find_adjacent_treasure(map, base, heading)
                && headings.get_heading(base.position) == heading
            {
                occurrences.push(Occurrence { base, heading, treasure });
            }
        }
    }
    let get_span = |occurrence: &Occurrence| occurrence.base.span();
    let Some(group) = sink.group_occurrences(occurrences, get_span) else { return };
    let Occurrence { base, heading, treasure } = group[0];
    let message = format_args!(
        "the base at {} faces {} into the treasure in the next block, {CONSEQUENCE}{}",
        base.position,
        heading.name(),
        group.format_remaining_count()
    );
    sink.add_warning(base.span(), message)
        .with_label(treasure.span(), "the treasure")
        .with_labels(group[1..].iter().map(get_span), "also faces a treasure");
}

fn find_adjacent_treasure(map: &BlockMap, base: Cell, heading: Heading) -> Option<Cell> {
    let position = map.find_neighbor(base.position, heading)?;
    let cell = Cell { position, byte: map.get_written_byte(position), offset: map.grid.get_offset(position)? };
    matches!(cell.block(), Block::Treasure | Block::EmptyTreasure).then_some(cell)
}

fn check_polygons(context: &Context, map: &PolygonMap, sink: &mut FindingSink) {
    if context.taint().is_terrain_tainted || !are_treasures_lethal(context, &map.options) {
        return;
    }
    let analysis = context.analysis();
    let Ok(hazards) = analysis.base_hazards() else { return context.mark_over_budget(&RULE) };
    let mut bases = hazards.bases_facing_ball_areas.clone();
    // `spawn-in-wall` reports a ship that starts in contact with the area.
    if let Ok(result) = analysis.reachability() {
        bases.retain(|&base| result.inside_walls.iter().all(|defect| defect.object != ObjectRef::Object(base)));
    }
    let scene = analysis.scene();
    let Some(group) = sink.group_occurrences(bases, |&base| scene[base].span) else { return };
    let message = format_args!(
        "{} faces a ball area within 35 pixels, {CONSEQUENCE}{}",
        describe_object(scene, ObjectRef::Object(group[0])),
        group.format_remaining_count()
    );
    sink.add_warning(scene[group[0]].span, message)
        .with_labels(group[1..].iter().map(|&base| scene[base].span), "also faces a ball area");
}

fn are_treasures_lethal(context: &Context, options: &Options) -> bool {
    let id = OptionId::TreasureCollisionKills;
    options.target != Target::XpilotNg || (options.get_bool(id) && !context.taint().is_option_tainted(id))
}
