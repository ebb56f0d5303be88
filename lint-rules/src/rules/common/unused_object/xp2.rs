//! Checkpoints, goals and empty groups that have no effect in a polygon map.

use maplint_formats::options::OptionId;
use maplint_formats::xp2::edit::add_option;
use maplint_formats::xp2::elements::Tag;
use maplint_formats::xp2::tree::NodeId;
use maplint_formats::xp2::{LoadErrorKind, Object, PolygonMap};

use super::game_mode::{is_mode_disabled, report_disabled_mode};
use crate::engine::trial::adds_game_mode_error;
use crate::rules::prelude::*;
use crate::rules::xp2::{has_nested_group, iter_objects, iter_primary_errors};

pub(super) fn check_polygon_map(context: &Context, map: &PolygonMap, sink: &mut FindingSink) {
    let errors = iter_primary_errors(map).filter(|&(_, kind)| kind == LoadErrorKind::CheckpointWithoutTiming);
    let checkpoints = errors.map(|(node_id, _)| node_id);
    check_mode(context, map, OptionId::Timing, checkpoints, "the server drops this checkpoint", sink);
    if !map.options.get_bool(OptionId::Timing) {
        let goals = iter_objects(map, Tag::BallTarget).map(|goal| goal.node);
        check_mode(context, map, OptionId::TeamPlay, goals, "nobody scores in this goal", sink);
    }

    check_empty_groups(map, Tag::Wormhole, "nothing can enter it", sink);
    check_empty_groups(map, Tag::Target, "it cannot be hit", sink);
    check_empty_groups(map, Tag::Cannon, "it fires but cannot be hit", sink);
    check_empty_groups(map, Tag::BallTarget, "no ball can reach it", sink);
    check_empty_groups(map, Tag::BallArea, "it does nothing", sink);
    check_empty_groups(map, Tag::FrictionArea, "it does nothing", sink);
}

/// Reports the elements `node_ids` as one finding if the option `id` is off.
fn check_mode(
    context: &Context,
    map: &PolygonMap,
    id: OptionId,
    node_ids: impl Iterator<Item = NodeId>,
    consequence: &str,
    sink: &mut FindingSink,
) {
    if !is_mode_disabled(context, &map.options, id) {
        return;
    }
    let Some(group) = sink.group_occurrences(node_ids, |&node_id| map.node(node_id).start_tag) else { return };
    let consequence = format_args!("{consequence}{}", group.format_remaining_count());
    let finding = report_disabled_mode(&map.options, id, map.node(group[0]).start_tag, consequence, sink);
    if map.options.find_setting(id).is_none()
        && let Some(edit) = add_option(map, id.name(), "yes")
        && !adds_game_mode_error(context, std::slice::from_ref(&edit))
    {
        finding.with_fix(Applicability::Unsafe, format_args!("Turn {id} on"), || [edit]);
    }
}

/// Reports the `tag` elements that contain no polygon. An `out` wormhole needs none.
fn check_empty_groups(map: &PolygonMap, tag: Tag, consequence: &str, sink: &mut FindingSink) {
    let is_empty =
        |object: &&Object| object.polygon_count == 0 && object.subtype != "out" && !has_nested_group(map, object);
    let get_span = |object: &&Object| map.node(object.node).start_tag;
    if let Some(group) = sink.group_occurrences(iter_objects(map, tag).filter(is_empty), get_span) {
        let severity = if tag == Tag::Cannon { Severity::Info } else { Severity::Warning };
        let message =
            format_args!("this `{}` has no polygon, so {consequence}{}", tag.name(), group.format_remaining_count());
        sink.add_finding(severity, get_span(&group[0]), message);
    }
}
