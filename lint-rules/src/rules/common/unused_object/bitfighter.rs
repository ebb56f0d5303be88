//! Objects that have no effect in a level's game mode, or for their team.

use std::fmt::Display;

use maplint_formats::bitfighter::{Class, HOSTILE, Level, NEUTRAL, ParameterId, Statement, StatementError};

use crate::rules::prelude::*;

/// A class of objects that only some game modes use.
struct ModeSpecificClass {
    class: Class,
    modes: &'static [Class],
}

const MODE_SPECIFIC_CLASSES: [ModeSpecificClass; 6] = {
    use Class::*;
    [
        ModeSpecificClass { class: SoccerBallItem, modes: &[Soccer] },
        ModeSpecificClass { class: NexusZone, modes: &[Nexus] },
        ModeSpecificClass { class: CoreItem, modes: &[Core] },
        ModeSpecificClass { class: GoalZone, modes: &[Soccer, Htf, Retrieve, ZoneControl] },
        ModeSpecificClass { class: FlagItem, modes: &[Ctf, Htf, Retrieve, ZoneControl, Rabbit, Nexus] },
        ModeSpecificClass { class: FlagSpawn, modes: &[Ctf, Htf, Retrieve, ZoneControl, Rabbit, Nexus, Soccer] },
    ]
};

pub(super) fn check_level(context: &Context, level: &Level, sink: &mut FindingSink) {
    if !has_explicit_mode(level) {
        return;
    }
    let mode = level.rules.mode;
    for ModeSpecificClass { class, modes } in MODE_SPECIFIC_CLASSES {
        if !modes.contains(&mode.class) && level.iter_statements_of(class).len() > 0 {
            let reason = format_args!("plays no part in {}", mode.title());
            report_unused(level.iter_statements_of(class), Severity::Warning, reason, sink);
        }
    }

    let iter_team_objects =
        |class: Class, team: i32| level.iter_statements_of(class).filter(move |statement| statement.team() == team);
    if level.is_team_game() {
        let reason = "is hostile, so no team ever starts at it; -1 serves every team";
        report_unused(iter_team_objects(Class::Spawn, HOSTILE), Severity::Warning, reason, sink);
    }
    if matches!(mode.class, Class::Htf | Class::Retrieve)
        && level.iter_statements_of(Class::GoalZone).any(|zone| zone.team() >= 0)
    {
        let reason = "is neutral, and only a team's own goal zones take flags";
        report_unused(iter_team_objects(Class::GoalZone, NEUTRAL), Severity::Info, reason, sink);
    }
    check_flag_spawns(context, level, sink);
    let reason = "is hostile, so it serves nobody";
    report_unused(iter_team_objects(Class::LoadoutZone, HOSTILE), Severity::Info, reason, sink);
    for class in [Class::Burst, Class::Seeker] {
        let reason = "is a projectile, which is not meant for levels";
        report_unused(level.iter_statements_of(class), Severity::Info, reason, sink);
    }
}

/// Whether the level's game mode is set by a correctly spelled statement, instead of being the default.
fn has_explicit_mode(level: &Level) -> bool {
    level.find_game_statement().is_some_and(|statement| {
        statement.directive() == Some(level.rules.mode) && statement.error() != Some(StatementError::UnknownKeyword)
    })
}

fn check_flag_spawns(context: &Context, level: &Level, sink: &mut FindingSink) {
    let mode = level.rules.mode.class;
    let spawns = level.iter_statements_of(Class::FlagSpawn);
    let mut flags = level.iter_statements_of(Class::FlagItem);
    if mode == Class::Nexus {
        let inactive_spawns = spawns.filter(|spawn| spawn.get_number(ParameterId::Seconds) == Some(0.0));
        report_unused(inactive_spawns, Severity::Warning, "has a period of 0, so it never makes a flag", sink);
    } else if mode != Class::Ctf
        && flags.len() > 0
        && flags.all(|flag| flag.team() < 0)
        && !context.taint().is_class_tainted(Class::FlagItem)
    {
        let team_spawns = spawns.filter(|spawn| spawn.team() >= 0);
        report_unused(team_spawns, Severity::Warning, "is a team's, but no team has a flag to return to it", sink);
    }
}

/// Reports those of `statements` that are not misparsed, as one finding.
fn report_unused<'a>(
    statements: impl Iterator<Item = Statement<'a>>,
    severity: Severity,
    reason: impl Display,
    sink: &mut FindingSink,
) {
    if let Some(group) =
        sink.group_occurrences(statements.filter(|statement| !statement.is_misparsed()), Statement::span)
    {
        let message = format_args!("this {} {reason}{}", group[0].name(), group.format_remaining_count());
        sink.add_finding(severity, group[0].span(), message);
    }
}
