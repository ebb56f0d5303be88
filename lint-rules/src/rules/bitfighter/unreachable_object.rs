//! The `unreachable-object` rule: a pickup, speed zone or teleporter entrance that no ship can touch.

use maplint_analysis::{Analysis, ObjectRef};
use maplint_formats::bitfighter::Level;
use maplint_formats::scene::ObjectId;

use super::helpers::query_analysis;
use crate::rules::gameplay::buried_fuel;
use crate::rules::gameplay::wording::{describe_object, describe_obstruction, label_obstruction};
use crate::rules::prelude::*;

pub(crate) static RULE: Rule = Rule {
    name: "unreachable-object",
    summary: "A pickup, fuel station, speed zone or teleporter entrance that no ship can use",
    explanation: "A ship's center must come within 42 units of a repair or energy item, 44 of a resource item, 51 of a \
        teleporter entrance, or 24 of a speed zone's outline. A thin wall in between does not matter. Teleporters are \
        allowed for, and force fields and destructible walls count as open. An entrance within 102 units of an exit is \
        not reported, because ships can arrive on it.\n\n\
        The objects of one closed room are one finding, and there is none if another finding already reports that \
        room. `spawn-in-wall` reports a pickup inside a wall. Nothing is said about a level whose script may exist.\n\n\
        An XPilot ship refuels within 90 pixels of a station, through walls. Up to three stations out of that range \
        are an info; more are building material. In a polygon map, a station must be out of range by over 35 pixels.",
    examples: &[
        Example::bitfighter("RepairItem 700 0\n", "RepairItem 400 0\n"),
        buried_fuel::BLOCK_EXAMPLE,
        buried_fuel::POLYGON_EXAMPLE,
    ],
    phase: Phase::Geometry,
    checks: &[Check::Bitfighter(check_level), Check::Reachability(buried_fuel::check)],
};

fn check_level(context: &Context, _: &Level, sink: &mut FindingSink) {
    let Some(access) = query_analysis(context, &RULE, Analysis::access) else { return };
    let scene = context.analysis().scene();
    let get_span = |&object: &ObjectId| scene[object].span;
    for defect in &access.unreachable_objects {
        let Some(group) = sink.group_occurrences(defect.objects.iter().copied(), get_span) else { continue };
        let message = format_args!(
            "no ship can touch {}{}: {}",
            describe_object(scene, ObjectRef::Object(group[0])),
            group.format_remaining_count(),
            describe_obstruction(scene, defect.obstruction)
        );
        label_obstruction(sink.add_warning(get_span(&group[0]), message), scene, defect.obstruction)
            .with_labels(group[1..].iter().map(get_span), "also out of reach");
    }
}
