//! The `invalid-robot` rule: a `Robot` that is dropped, or joins another team.

use maplint_formats::bitfighter::{Class, Level, ParameterId, Statement, edit};

use crate::rules::prelude::*;

pub(crate) static RULE: Rule = Rule {
    name: "invalid-robot",
    summary: "A `Robot` that is dropped, or joins another team",
    explanation: "A robot's team must be defined on an earlier line, or be -3 to let the game choose; -1 and -2 are \
        refused. Without a script after it, the team is ignored.",
    examples: &[Example::bitfighter("Robot -1 s_bot.bot\nRobot 1\n", "Robot -3 s_bot.bot\nRobot 1 s_bot.bot\n")],
    phase: Phase::Quick,
    checks: &[Check::Bitfighter(check_level)],
};

/// The team number with which the game assigns the robot's team.
const AUTOMATIC_TEAM: i32 = -3;

fn check_level(context: &Context, level: &Level, sink: &mut FindingSink) {
    for robot in level.iter_statements_of(Class::Robot) {
        if !robot.is_misparsed() && !context.taint().are_teams_tainted() {
            check_robot(level, &robot, sink);
        }
    }
}

fn check_robot(level: &Level, robot: &Statement, sink: &mut FindingSink) {
    let earlier_team_count = level.teams.iter().filter(|team| team.line.is_some_and(|line| line < robot.line)).count();
    let team = robot.team();
    let team_span = robot.find_argument(ParameterId::Team).map(|token| robot.get_token_span(token));
    let has_script = robot.find_argument(ParameterId::Script).is_some();
    let finding = match team_span {
        Some(span) if !has_script && team != AUTOMATIC_TEAM => {
            let finding = sink.add_warning(span, "the game ignores a robot's team unless a script follows it");
            finding.with_fix(Applicability::Unsafe, "Name the standard script", || {
                [edit::append_arguments(robot, &["s_bot.bot"])]
            });
            return;
        }
        Some(span) if team < 0 && team != AUTOMATIC_TEAM => {
            let message =
                format_args!("a robot cannot be on team {team}, so the game drops it; -3 lets the game choose");
            sink.add_error(span, message).with_suggestion(span, Some("-3"));
            return;
        }
        Some(span) if team >= earlier_team_count as i32 => sink
            .add_error(span, format_args!("team {team} is not defined above this line, so the game drops the robot")),
        _ if earlier_team_count == 0 => sink
            .add_warning(robot.span(), "no team is defined above this robot, which stops a debug build of the server"),
        _ => return,
    };
    if let Some(last_team_line) = level.teams.last().and_then(|team| team.line)
        && last_team_line > robot.line
    {
        finding.with_fix(Applicability::Unsafe, "Move it below the teams", || {
            edit::move_statement(robot, last_team_line + 1)
        });
    }
}
