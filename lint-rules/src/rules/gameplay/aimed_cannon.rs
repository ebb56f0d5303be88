//! The part of `spawn-under-fire` that finds XPilot cannons which point at a nearby base.

use maplint_analysis::{AimedCannon, ObjectRef};
use maplint_formats::Map;
use maplint_formats::options::OptionId;
use maplint_formats::scene::Owner;
use maplint_formats::text::format_count;

use super::wording::describe_object;
use crate::rules::prelude::*;

/// A cannon above a base in a block map.
pub(crate) const BLOCK_EXAMPLE: Example = Example::xpilot(
    "mapWidth: 7\nmapHeight: 5\nmapData: \\multiline: END\nxxxxxxx\nx c   x\nx     x\nx _ _ x\nxxxxxxx\nEND\n",
    "mapWidth: 7\nmapHeight: 5\nmapData: \\multiline: END\nxxxxxxx\nx  c  x\nx     x\nx _ _ x\nxxxxxxx\nEND\n",
);
/// A cannon below a base in a polygon map.
pub(crate) const POLYGON_EXAMPLE: Example = Example::xp2(
    "<Base x=\"32000\" y=\"32000\" team=\"1\"/>\n<Cannon x=\"32000\" y=\"27520\" dir=\"32\"/>\n",
    "<Base x=\"32000\" y=\"32000\" team=\"1\"/>\n<Cannon x=\"32000\" y=\"27520\" dir=\"96\"/>\n",
);
/// The options that determine the team of a cannon.
const TEAM_OPTIONS: [OptionId; 3] = [OptionId::TeamPlay, OptionId::TeamCannons, OptionId::Timing];

/// Reports the cannons that point at a base of another team, as one finding.
pub(crate) fn check(context: &Context, rule: &'static Rule, sink: &mut FindingSink) {
    let taint = context.taint();
    if taint.is_terrain_tainted || TEAM_OPTIONS.into_iter().any(|id| taint.is_option_tainted(id)) {
        return;
    }
    let analysis = context.analysis();
    let scene = analysis.scene();
    let Ok(hazards) = analysis.base_hazards() else { return context.mark_over_budget(rule) };
    let mut owner_finder = if let Map::Xpilot(map) = context.map { Some(map.create_owner_finder()) } else { None };
    let mut hostile_cannons = Vec::new();
    for aim in &hazards.aimed_cannons {
        let mut owner = aim.owner.unwrap_or(Owner::Neutral);
        if let Map::Xpilot(map) = context.map
            && let Some(owner_finder) = &mut owner_finder
            && let Some(cell) = map.find_cell(aim.cannon.span.start)
            && let Some(team) = owner_finder.find_team(cell)
        {
            owner = Owner::Team(team.into());
        }
        if owner == Owner::Neutral || owner != scene[aim.base].owner {
            hostile_cannons.push(aim);
        }
    }
    hostile_cannons.sort_by_key(|aim| aim.cannon.span);

    let get_span = |aim: &&AimedCannon| aim.cannon.span;
    let Some(group) = sink.group_occurrences(hostile_cannons, get_span) else { return };
    let aim = group[0];
    let unit = if scene.grid.is_some() { "block" } else { "pixel" };
    let message = format_args!(
        "this cannon points at {} from {} away, so ships start in its line of fire{}",
        describe_object(scene, ObjectRef::Object(aim.base)),
        format_count(aim.distance.round() as usize, unit),
        group.format_remaining_count()
    );
    sink.add_info(aim.cannon.span, message)
        .with_scene_path([aim.cannon.position])
        .with_label(scene[aim.base].span, "the base")
        .with_labels(group[1..].iter().map(get_span), "also points at a base");
}
