//! Reports options that have no value, and the lines that the game parses as their value.

use maplint_formats::options::{OptionId, OptionInfo, OptionKey, Options, Value};
use maplint_formats::xpilot::reader::{Statement, StatementKind};
use maplint_formats::xpilot::syntax::Pair;
use maplint_formats::xpilot::{BlockMap, edit};

use super::helpers::is_grid_option;
use crate::rules::prelude::*;

pub(crate) static RULE: Rule = Rule {
    name: "empty-value",
    summary: "An option with nothing after its colon",
    explanation: "The game takes the whole next line for the value, so whatever that line sets is silently lost. If \
        the next line is blank or a comment, only the empty option is dropped. That is an info, unless its default \
        harms the map, as a `mapHeight` of 100 does for a grid of another height.",
    examples: &[Example::xpilot("mapAuthor:\nedgeWrap: yes\n", "edgeWrap: yes\n")],
    phase: Phase::Quick,
    checks: &[Check::Xpilot(check)],
};

/// The adverse effect of the default that the game uses for an option without a value.
struct DefaultEffect {
    severity: Severity,
    description: String,
    /// The value that the rest of the map implies, if there is just one.
    implied_value: Option<usize>,
}

impl DefaultEffect {
    fn new(severity: Severity, description: impl Into<String>) -> Self {
        Self { severity, description: description.into(), implied_value: None }
    }
}

fn check(context: &Context, map: &BlockMap, sink: &mut FindingSink) {
    let text = context.text;
    let mut last_consumed_line = None;
    for statement in map.statements().iter().filter(|statement| statement.kind == StatementKind::NoValue) {
        let line = text.find_line_index(statement.span.start);
        // A line that is itself consumed as a value consumes nothing.
        let is_consumed = last_consumed_line == Some(line);
        let consumed = if statement.has_empty_value && !is_consumed { map.find_pair(line + 1) } else { None };
        last_consumed_line = consumed.is_some().then_some(line + 1);

        let option = OptionKey::from_bytes(&text[statement.key]).resolve_in_target(map.options.target);
        let effect = option.and_then(|(option, _)| find_default_effect(map, option));
        if let Some(consumed) = consumed {
            report_consumed_line(map, statement, &consumed, effect, sink);
        } else if let Some(effect) = effect {
            let key = text.format_excerpt(statement.key);
            let message = format_args!("`{key}` has no value, so {}", effect.description);
            let finding = sink.add_finding(effect.severity, statement.span, message);
            if let Some(value) = effect.implied_value
                && !is_consumed
            {
                finding.with_fix(Applicability::Unsafe, format_args!("Set {key} to {value}"), || {
                    [edit::append_value(statement, value)]
                });
            }
        } else if !is_consumed && !statement.is_define {
            let key = text.format_excerpt(statement.key);
            let severity = if statement.has_empty_value { Severity::Info } else { Severity::Warning };
            sink.add_finding(
                severity,
                statement.span,
                format_args!("`{key}` has no value, so the game drops this line"),
            )
            .with_fix(Applicability::Unsafe, "Make the line a comment", || [edit::comment_out(statement.span.start)]);
        }
    }
}

/// Reports `consumed`, the line that the game parses as the value of `statement`.
fn report_consumed_line(
    map: &BlockMap,
    statement: &Statement,
    consumed: &Pair,
    effect: Option<DefaultEffect>,
    sink: &mut FindingSink,
) {
    let key = map.text().format_excerpt(statement.key);
    let breaks_grid = consumed.name.get_option().is_some_and(|option| is_grid_option(option.id));
    let mut message = format!("`{key}` has no value, so the game takes the next line for it");
    let mut severity = Severity::Error;
    if breaks_grid {
        message += ", which breaks the grid";
    } else if is_effective_setting(map, consumed) {
        message += ", so that setting is lost";
    } else if let Some(effect) = &effect {
        message += &format!(", and {}", effect.description);
        severity = effect.severity;
    } else {
        severity = Severity::Warning;
    }
    let finding = sink.add_finding(severity, statement.span, message).with_label(consumed.key, "taken for the value");
    if let Some(effect) = effect {
        if let Some(value) = effect.implied_value {
            let title = format_args!("Set {key} to {value}");
            finding.with_fix(Applicability::Unsafe, title, || [edit::append_value(statement, value)]);
        }
    } else if consumed.value.is_empty() {
        // If only the first line became a comment, the second would consume the line after it.
        let offsets = [statement.span.start, consumed.key.start];
        finding.with_fix(Applicability::Unsafe, "Make both lines comments", || offsets.map(edit::comment_out));
    } else {
        finding
            .with_fix(Applicability::Unsafe, "Make the line a comment", || [edit::comment_out(statement.span.start)]);
    }
}

/// Whether the game would use the value on `consumed` if it read that line as a setting.
fn is_effective_setting(map: &BlockMap, consumed: &Pair) -> bool {
    let is_server_only = consumed
        .name
        .resolve_in_target(map.options.target)
        .is_some_and(|(option, variant)| !variant.is_settable_by_map && option.id != OptionId::Expand);
    !consumed.value.is_empty() && !is_server_only
}

/// Returns the effect of the default of `option`. Other rules skip an option that has no value.
fn find_default_effect(map: &BlockMap, option: &'static OptionInfo) -> Option<DefaultEffect> {
    let options = &map.options;
    if options.find_effective_setting(option).is_some() {
        return None;
    }
    let has_only_team_0 = || matches!(map.list_teams()[..], [(0, _)]);
    let mut team_digits = map.bases.iter().map(|base| base.byte).filter(u8::is_ascii_digit);
    match option.id {
        OptionId::MapData => Some(DefaultEffect::new(Severity::Error, "the map has no grid")),
        OptionId::MapWidth => find_size_effect(map, option, measure_width(map)),
        OptionId::MapHeight => find_size_effect(map, option, map.grid.rows.len()),
        OptionId::TeamPlay if team_digits.next().is_some_and(|first| team_digits.any(|digit| digit != first)) => {
            Some(DefaultEffect::new(Severity::Warning, "it is off: the digits are plain bases and there are no teams"))
        }
        OptionId::Timing if map.iter_checkpoint_cells().next().is_some() => Some(DefaultEffect::new(
            Severity::Warning,
            "it is off: the checkpoints are empty space and there is no race",
        )),
        OptionId::RobotTeam | OptionId::ReserveRobotTeam
            if has_only_team_0()
                && options.get_bool(OptionId::ReserveRobotTeam)
                && options.get_number(OptionId::RobotTeam) == 0.0 =>
        {
            Some(DefaultEffect::new(Severity::Error, "all bases are reserved for robots, and no human can join"))
        }
        OptionId::EdgeWrap | OptionId::ExtraBorder => {
            Some(DefaultEffect::new(Severity::Warning, "it is off, which decides what ships meet at the world's edge"))
        }
        _ => find_dependent_effect(options, option),
    }
}

fn find_size_effect(map: &BlockMap, option: &OptionInfo, size: usize) -> Option<DefaultEffect> {
    let default_size = map.options.get_number(option.id) as usize;
    if default_size == size || map.grid.rows.is_empty() {
        return None;
    }
    let description = format!("the game uses its default, {default_size}, where the grid needs {size}");
    let is_valid = BlockMap::get_size_range(map.options.target).contains(&(size as i64));
    Some(DefaultEffect { severity: Severity::Error, description, implied_value: is_valid.then_some(size) })
}

/// Returns the most common row length. `Grid::width` is unsuitable: it is the default if the lengths vary.
fn measure_width(map: &BlockMap) -> usize {
    let mut widths: Vec<usize> = map.grid.rows.iter().map(|row| row.span.len()).collect();
    widths.sort_unstable();
    let most_common = widths.chunk_by(|a, b| a == b).max_by_key(|run| run.len()).unwrap_or_default();
    // Without a clear majority the rows have lost their trailing spaces.
    let run = if 4 * most_common.len() >= 3 * widths.len() { most_common } else { &widths };
    run.last().copied().unwrap_or_default()
}

/// Finds a setting that the default of `option` disables or caps.
fn find_dependent_effect(options: &Options, option: &OptionInfo) -> Option<DefaultEffect> {
    let default = options.get_default_value(option)?;
    for (setting, dependent, variant) in options.iter_effective_settings() {
        let (Some(value), _) = options.parse_setting(setting) else { continue };
        let is_disabled = dependent
            .precondition
            .is_some_and(|required| required.option == option.id && default != Value::Bool(required.value))
            && Some(&value) != options.get_default_value(dependent).as_ref()
            && !value.is_off();
        let is_capped = variant.get_cap() == Some(option.id) && value.as_number() > default.as_number();
        if is_disabled || is_capped {
            let verb = if is_disabled { "disables" } else { "caps" };
            let description = format!("the game uses its default, {default}, which {verb} {}", variant.name());
            return Some(DefaultEffect::new(Severity::Warning, description));
        }
    }
    None
}
