//! The `harmless-defense` rule: a turret or force field that threatens nobody.

use maplint_analysis::{Analysis, ObjectRef};
use maplint_formats::bitfighter::{Class, HOSTILE, Level, MountFinder, NEUTRAL, Statement, edit};
use maplint_formats::scene::ObjectId;

use super::helpers::{get_team_argument_span, is_mounted, query_analysis};
use crate::rules::gameplay::wording::describe_object;
use crate::rules::prelude::*;

pub(crate) static RULE: Rule = Rule {
    name: "harmless-defense",
    summary: "A turret or force field that threatens nobody",
    explanation: "Neutral ones (team -1) start dead, and go to whoever repairs them; good levels do that on purpose, \
        so it is an info. In a game without teams everyone is on team 0, so that team's defences ignore all players: a \
        warning for a turret, and an info for a force field, as the game's own Nexus level has those. For one that \
        attacks everyone, use team -2.\n\n\
        A turret that can see no place that a ship can reach is a warning. It has usually snapped to the outer face of \
        the border, because it was written beyond the wall's center line. Destructible walls count as open, and a \
        level whose script may exist is not checked for this.",
    examples: &[
        Example::bitfighter("Turret -1 0 470\n", "Turret -2 0 470\n"),
        Example::bitfighter("Turret 0 -530 300\n", "Turret 0 -470 300\n"),
    ],
    phase: Phase::Geometry,
    checks: &[Check::Bitfighter(check_level), Check::Bitfighter(check_views)],
};

fn check_level(context: &Context, level: &Level, sink: &mut FindingSink) {
    if let Some(group) = sink.group_occurrences(iter_defenses(level, NEUTRAL), get_team_argument_span) {
        let message = format_args!(
            "a neutral {} starts dead until someone repairs it; team -2 would be against everyone{}",
            group[0].name(),
            group.format_remaining_count()
        );
        sink.add_info(get_team_argument_span(&group[0]), message);
    }
    // Objects of a second team suggest that its `Team` line is missing.
    if level.is_team_game() || context.taint().are_teams_tainted() || level.objects().any(|object| object.team() > 0) {
        return;
    }
    for group in sink.group_occurrences_by(iter_defenses(level, 0), get_team_argument_span, Statement::name) {
        let span = get_team_argument_span(&group[0]);
        let suffix = group.format_remaining_count();
        if group[0].is(Class::ForceFieldProjector) {
            let message =
                format_args!("without teams every player is on team 0, so this force field stops no ship{suffix}");
            sink.add_info(span, message);
        } else {
            let name = group[0].name();
            let message =
                format_args!("without teams every player is on team 0, so this {name} ignores them all{suffix}");
            let build_edits = || group.iter().filter_map(|turret| edit::set_team(turret, HOSTILE));
            sink.add_warning(span, message).with_fix(Applicability::Unsafe, "Make it hostile", build_edits);
        }
    }
}

/// Reports the turrets that have no line of sight to any ship.
fn check_views(context: &Context, level: &Level, sink: &mut FindingSink) {
    let Some(access) = query_analysis(context, &RULE, Analysis::access) else { return };
    if access.turrets_without_view.is_empty() {
        return;
    }
    let scene = context.analysis().scene();
    let mount_finder = MountFinder::new(level);
    let turrets =
        access.turrets_without_view.iter().filter(|&&turret| is_mounted(level, &mount_finder, &scene[turret]));
    let get_span = |&turret: &ObjectId| scene[turret].span;
    let Some(group) = sink.group_occurrences(turrets.copied(), get_span) else { return };
    let message = format_args!(
        "{} snaps to a side of its wall from which it sees no place that a ship can reach, so it never fires{}",
        describe_object(scene, ObjectRef::Object(group[0])),
        group.format_remaining_count()
    );
    sink.add_warning(get_span(&group[0]), message).with_labels(group[1..].iter().map(get_span), "also has no view");
}

/// Iterates over the turrets and projectors of `team` that are not misparsed.
fn iter_defenses(level: &Level, team: i32) -> impl Iterator<Item = Statement<'_>> {
    let defenses = level.iter_statements_of(Class::Turret).chain(level.iter_statements_of(Class::ForceFieldProjector));
    defenses.filter(move |defense| defense.team() == team && !defense.is_misparsed())
}
