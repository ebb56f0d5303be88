//! The `duplicate-option` rule.

use maplint_formats::options::edit::remove_setting;
use maplint_formats::options::{OptionId, Options, Setting};
use maplint_formats::xpilot::reader::StatementKind;
use maplint_formats::{Map, Target};

use super::is_safely_removable;
use crate::rules::prelude::*;

pub(crate) static RULE: Rule = Rule {
    name: "duplicate-option",
    summary: "An option that is set more than once",
    explanation: "Version 4.5.5 takes the last value, or the first one marked `\\override:`. NG takes the first. The \
        finding is on the setting that loses. An exact repeat is an info, and removing it is safe.",
    examples: &[
        Example::xpilot("teamPlay: yes\nteams: no\n", "teamPlay: no\n"),
        Example::xp2(
            "<Option name=\"gravity\" value=\"0\"/>\n<Option name=\"gravity\" value=\"-1\"/>\n",
            "<Option name=\"gravity\" value=\"0\"/>\n",
        ),
    ],
    phase: Phase::Quick,
    checks: &[Check::Options(check)],
};

/// Bounds the work of testing each duplicate against the macro bodies.
const MAX_MACRO_COUNT: usize = 100;

/// A setting over which another setting of the same option has precedence.
struct Duplicate<'a> {
    overridden: &'a Setting,
    effective: &'a Setting,
    id: OptionId,
    /// The option's name in the target.
    name: &'static str,
    has_same_value: bool,
}

fn check(context: &Context, options: &Options, sink: &mut FindingSink) {
    let duplicates: Vec<_> =
        options.settings.iter().filter_map(|setting| find_duplicate(context, options, setting)).collect();
    let conflicting_ids: foldhash::HashSet<OptionId> =
        duplicates.iter().filter(|duplicate| !duplicate.has_same_value).map(|duplicate| duplicate.id).collect();
    let macro_bodies = find_macro_bodies(context);

    for duplicate in &duplicates {
        // Overriding a setting of a macro is the intended use of macros.
        if macro_bodies.iter().any(|body| body.contains(duplicate.overridden.span.start)) {
            continue;
        }
        if duplicate.has_same_value {
            // With a third value, a macro or an alias, removal could change the effective value in the other version.
            let is_safe = is_safely_removable(context, duplicate.overridden)
                && !conflicting_ids.contains(&duplicate.id)
                && macro_bodies.is_empty()
                && duplicate.overridden.name == duplicate.effective.name
                && duplicate.overridden.text == duplicate.effective.text;
            report_repeat(context, duplicate, Applicability::safe_if(is_safe), sink);
        } else {
            report_conflict(context, options, duplicate, sink);
        }
    }
}

/// Returns `None` if `setting` is effective, or if no setting of its option is.
fn find_duplicate<'a>(context: &Context, options: &'a Options, setting: &'a Setting) -> Option<Duplicate<'a>> {
    let (option, variant) = setting.name.resolve_in_target(options.target)?;
    let effective = options.find_effective_setting(option)?;
    if effective.span == setting.span {
        return None;
    }
    let has_same_value = if option.id == OptionId::MapData {
        context.text[setting.value_span] == context.text[effective.value_span]
    } else {
        setting.text == effective.text
            || (options.parse_setting_value(setting).is_some()
                && options.parse_setting(setting) == options.parse_setting(effective))
    };
    Some(Duplicate { overridden: setting, effective, id: option.id, name: variant.name(), has_same_value })
}

fn report_repeat(context: &Context, duplicate: &Duplicate, applicability: Applicability, sink: &mut FindingSink) {
    let &Duplicate { overridden, effective, name, .. } = duplicate;
    let line_number = context.text.find_line_index(effective.span.start) + 1;
    sink.add_info(overridden.key_span, format_args!("{name} is set to the same value on line {line_number}"))
        .with_label(effective.key_span, "this one counts")
        .with_fix(applicability, "Remove the repeat", || [remove_setting(context.text, overridden)]);
}

fn report_conflict(context: &Context, options: &Options, duplicate: &Duplicate, sink: &mut FindingSink) {
    let &Duplicate { overridden, effective, name, .. } = duplicate;
    let line_number = context.text.find_line_index(effective.span.start) + 1;
    if duplicate.id == OptionId::MapData {
        let message = format_args!("this grid is lost: the game uses the one on line {line_number}");
        sink.add_error(overridden.key_span, message).with_label(effective.key_span, "this one counts");
        return;
    }
    let differs_in_ng = options.target == Target::XpilotClassic
        && !context.settings.has_named_target
        && overridden.span < effective.span;
    let version_note = if differs_in_ng { " in xpilot-classic, while xpilot-ng takes the first value" } else { "" };
    let value = context.text.format_excerpt(effective.value_span);
    let message = format_args!("this {name} has no effect: `{value}` on line {line_number} wins{version_note}");
    let finding = sink.add_warning(overridden.key_span, message).with_label(effective.value_span, "this one counts");
    finding.with_fix(Applicability::Unsafe, "Remove the setting that loses", || {
        [remove_setting(context.text, overridden)]
    });
}

/// Returns the spans of the first [`MAX_MACRO_COUNT`] macro bodies.
fn find_macro_bodies(context: &Context) -> Vec<Span> {
    let Map::Xpilot(map) = context.map else { return Vec::new() };
    let statements = map.statement_list.statements.iter();
    statements
        .filter(|statement| statement.is_define && matches!(statement.kind, StatementKind::Setting(_)))
        .map(|statement| statement.multiline.as_ref().map_or(statement.value, |body| body.content))
        .take(MAX_MACRO_COUNT)
        .collect()
}
