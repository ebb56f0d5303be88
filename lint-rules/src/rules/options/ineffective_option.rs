//! The `ineffective-option` rule.

use maplint_formats::options::edit::{insert_setting_above, remove_setting};
use maplint_formats::options::{OptionId, Options, Precondition, Setting, Value};
use maplint_formats::xp2::PolygonMap;
use maplint_formats::xp2::elements::{LocalOption, Tag};
use maplint_formats::xpilot::BlockMap;
use maplint_formats::{Format, Map};

use crate::message::format_list;
use crate::rules::prelude::*;
use crate::rules::xp2;

pub(crate) static RULE: Rule = Rule {
    name: "ineffective-option",
    summary: "An option that does nothing without another",
    explanation: "`worldLives` needs `limitedLives`, `raceLaps` needs `timing`, and so on; the option reference lists \
        them all. Options left at their defaults are not reported. If the map sets the other option the other way on \
        purpose, or the option belongs to a game mode that the map is not built for, this is an info. So are robots \
        whose team has no bases.\n\n\
        In a polygon map, the server stores the options inside a `Base` and never uses them. It has no use for \
        `mapData`, `extraBorder` or `edgeBounce` either.",
    examples: &[
        Example::xpilot("worldLives: 3\n", "limitedLives: yes\nworldLives: 3\n"),
        Example::xp2(
            "<Base x=\"6400\" y=\"6400\" team=\"1\">\n  <Option name=\"initialMines\" value=\"2\"/>\n</Base>\n",
            "<Option name=\"initialMines\" value=\"2\"/>\n",
        ),
    ],
    phase: Phase::Quick,
    checks: &[Check::Options(check), Check::Xpilot(check_blocks), Check::Xp2(check_polygons)],
};

/// A setting with a non-default value, whose option's precondition is not met.
struct IneffectiveSetting<'a> {
    setting: &'a Setting,
    /// The option's name in the target.
    name: &'static str,
    precondition: Precondition,
}

fn check(context: &Context, options: &Options, sink: &mut FindingSink) {
    let mut ineffective = Vec::new();
    for (setting, option, variant) in options.iter_effective_settings() {
        if let Some(precondition) = option.precondition
            && options.get_bool(precondition.option) != precondition.value
            && let Some(value) = options.parse_setting_value(setting)
            && Some(value) != options.get_default_value(option)
            && !context.taint().is_option_tainted(precondition.option)
        {
            ineffective.push(IneffectiveSetting { setting, name: variant.name(), precondition });
        }
    }
    for group in sink.group_occurrences_by(ineffective, |item| item.setting.key_span, |item| item.precondition.option) {
        report_unmet_precondition(context, options, &group, sink);
    }
}

/// Reports a non-empty `group` of settings whose preconditions are on the same option.
fn report_unmet_precondition(
    context: &Context,
    options: &Options,
    group: &[IneffectiveSetting],
    sink: &mut FindingSink,
) {
    let first_setting = group[0].setting;
    let Precondition { option: flag, value: must_be_enabled } = group[0].precondition;
    let flag_setting = options.find_setting(flag);
    // Disabling a feature that is already inactive has the intended result.
    let are_all_off =
        group.iter().all(|item| options.parse_setting_value(item.setting).is_some_and(|value| value.is_off()));
    let requires_mode = matches!(flag, OptionId::TeamPlay | OptionId::Timing) && must_be_enabled;
    // `unused-object` warns if the map has the mode's objects, except for the team bases of a polygon map.
    let is_unused_mode = requires_mode && !(flag == OptionId::TeamPlay && has_only_bases_for_teams(context.map));
    let is_harmless = flag_setting.is_some() || are_all_off || is_unused_mode;
    let severity = if is_harmless { Severity::Info } else { Severity::Warning };

    let names = format_list(group.iter().map(|item| item.name));
    let required_value = Value::Bool(must_be_enabled);
    let verb = if group.len() == 1 { "does" } else { "do" };
    let finding = sink
        .add_finding(
            severity,
            first_setting.key_span,
            format_args!("{names} {verb} nothing unless {flag} is {required_value}"),
        )
        .with_labels(flag_setting.map(|setting| setting.value_span), format_args!("{flag} is set here"));
    // One ineffective option does not justify a fix that changes the game mode.
    if !is_harmless && !requires_mode && context.document.format() == Format::Xpilot {
        finding.with_fix(Applicability::Unsafe, format_args!("Add `{flag}: {required_value}`"), || {
            [insert_setting_above(context.text, first_setting, flag, &required_value)]
        });
    }
}

/// Whether `map` is a polygon map with bases of several teams, and no goal.
fn has_only_bases_for_teams(map: &Map) -> bool {
    let Map::Xp2(map) = map else { return false };
    // Without team play the server discards a base's team.
    let mut teams = map.objects_of(Tag::Base).filter_map(|base| map.get_attribute_value(base.node, "team"));
    teams.next().is_some_and(|first| teams.any(|team| team != first))
        && map.objects_of(Tag::BallTarget).next().is_none()
}

fn check_blocks(context: &Context, map: &BlockMap, sink: &mut FindingSink) {
    let teams: Vec<i32> = map.list_teams().into_iter().map(|(team, _)| team.into()).collect();
    check_robot_team(context, &map.options, &teams, sink);
}

/// Reports robots that cannot join. `base_teams` has the teams that have bases, and is empty without team play.
fn check_robot_team(context: &Context, options: &Options, base_teams: &[i32], sink: &mut FindingSink) {
    let team = options.get_number(OptionId::RobotTeam) as i32;
    if !options.get_bool(OptionId::RestrictRobots)
        || base_teams.is_empty()
        || base_teams.contains(&team)
        || context.taint().is_option_tainted(OptionId::RobotTeam)
    {
        return;
    }
    let mut positive_counts =
        [OptionId::MaxRobots, OptionId::MinRobots].into_iter().filter(|&id| options.get_number(id) > 0.0);
    if let Some(setting) = positive_counts.find_map(|id| options.find_setting(id)) {
        let message = format_args!("no robots will join: restrictRobots keeps them to team {team}, which has no bases");
        sink.add_info(setting.key_span, message);
    }
}

fn check_polygons(context: &Context, map: &PolygonMap, sink: &mut FindingSink) {
    if map.team_play && map.is_structure_valid() {
        let teams: Vec<i32> = map.objects_of(Tag::Base).filter_map(|base| base.team).collect();
        check_robot_team(context, &map.options, &teams, sink);
    }
    check_base_options(map, sink);
    check_block_map_options(context, map, sink);
}

/// Reports the `Option` children of `Base` elements.
fn check_base_options(map: &PolygonMap, sink: &mut FindingSink) {
    let mut name_spans = Vec::new();
    for (node, owner, name) in xp2::iter_local_options(map) {
        if owner == Tag::Base
            && LocalOption::from_name(owner, &name).is_some()
            && map.find_attribute(node, "value").is_some()
        {
            name_spans.push(map.get_value_span(node, "name"));
        }
    }
    if let Some(group) = sink.group_occurrences(name_spans, |&span| span) {
        let suffix = group.format_remaining_count();
        sink.add_warning(group[0], format_args!("the server stores a base's items but never hands them out{suffix}"));
    }
}

/// Reports the settings of a polygon map that only a block map uses.
fn check_block_map_options(context: &Context, map: &PolygonMap, sink: &mut FindingSink) {
    let options = &map.options;
    for (setting, option, _) in options.iter_effective_settings() {
        let is_default = || options.get_unclamped_value(option) == options.get_default_value(option);
        let loses_walls = match option.id {
            // A map that was converted from blocks can contain its grid in addition to the polygons.
            OptionId::MapData => map.polygons.is_empty(),
            OptionId::ExtraBorder if !is_default() => true,
            OptionId::EdgeBounce if !is_default() => false,
            _ => continue,
        };
        let severity = if loses_walls { Severity::Warning } else { Severity::Info };
        let applicability = if loses_walls { Applicability::Manual } else { Applicability::Unsafe };
        let message = format_args!("{} does nothing in a polygon map", option.name);
        let finding = sink.add_finding(severity, setting.key_span, message);
        finding.with_fix(applicability, "Remove the setting", || [remove_setting(context.text, setting)]);
    }
}
