//! The part of `unreachable-objective` that finds an XPilot team whose targets cannot be attacked.

use maplint_analysis::ObjectRef;
use maplint_formats::scene::ObjectId;

use super::wording::describe_object;
use crate::playability::Playability;
use crate::rules::prelude::*;

/// Reports each team none of whose targets a ship can reach.
pub(super) fn check(_: &Context, playability: &Playability, sink: &mut FindingSink) {
    let scene = playability.scene();
    let Some(result) = playability.result() else { return };
    let get_span = |&target: &ObjectId| scene[target].span;
    for targets in &result.facilities.unreachable_targets {
        let elements = targets.iter().copied().filter(|&target| scene[target].part_index == 0);
        let Some(group) = sink.group_occurrences(elements, get_span) else { continue };
        let message = format_args!(
            "no ship can fly to {}{}: walls close every way there, so the team has no target that can be hit",
            describe_object(scene, ObjectRef::Object(group[0])),
            group.format_remaining_count()
        );
        sink.add_warning(get_span(&group[0]), message)
            .with_labels(group[1..].iter().map(get_span), "also out of reach");
    }
}
