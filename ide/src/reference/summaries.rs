//! One-line descriptions of options, parameters and attributes, shared by the manual, `explain` and hover.

use maplint_formats::Target;
use maplint_formats::bitfighter::parameters::{Limits, Parameter};
use maplint_formats::number::format_f32;
use maplint_formats::options::{OptionInfo, Value, Variant, value};
use maplint_formats::xp2::elements::AttributeInfo;

/// The length above which the default of a text option is omitted.
const MAX_DEFAULT_TEXT_LENGTH: usize = 40;

/// Describes the meaning, unit and precondition of `option`.
pub fn summarize_option(option: &OptionInfo) -> String {
    let mut summary = option.description.to_owned();
    if !option.unit.is_empty() {
        summary += &format!(" Unit: {}.", option.unit);
    }
    if let Some(precondition) = option.precondition {
        summary += &format!(" Needs `{}: {}`.", precondition.option, Value::Bool(precondition.value));
    }
    summary
}

/// Returns [`summarize_variant`] for `target`, or "unknown" if that version lacks `option`.
pub(super) fn summarize_option_in_target(option: &OptionInfo, target: Target) -> String {
    option.get_variant(target).map_or_else(|| "unknown".into(), |variant| summarize_variant(variant, option))
}

/// Describes `option` in one version of the game, as in "a number, default 0.5, range 0..1".
pub fn summarize_variant(variant: &Variant, option: &OptionInfo) -> String {
    let mut parts = vec![variant.value_type.describe().to_owned()];
    let (default, _) = value::parse_value(variant.default.as_bytes(), variant.value_type, Target::XpilotNg);
    match default {
        Some(Value::Text(text)) if text.is_empty() || text.len() > MAX_DEFAULT_TEXT_LENGTH || text.contains('<') => {}
        Some(default) => parts.push(format!("default `{default}`")),
        None => {}
    }
    if !variant.range.is_empty() {
        parts.push(format!("range `{}`", variant.range));
    }
    parts.extend(variant.iter_names().filter(|&name| name != option.name).map(|name| format!("also written `{name}`")));
    if !variant.is_settable_by_map {
        parts.push("closed to maps".into());
    }
    parts.join(", ")
}

/// Describes the meaning, keywords, default and limits of a directive's parameter.
pub fn summarize_parameter(parameter: &Parameter) -> String {
    let mut parts = vec![parameter.description.to_owned()];
    if parameter.words().len() > 1 {
        parts.push(format!("one of {}", parameter.words().join(", ")));
    }
    parts.extend(parameter.default.map(|default| format!("default {}", format_f32(default))));
    if let Some(Limits { min, max, is_clamped: true }) = parameter.limits {
        parts.push(if max.is_finite() { format!("held to {min}..{max}") } else { format!("at least {min}") });
    }
    parts.extend(parameter.zero_meaning.map(|meaning| format!("with 0, {meaning}")));
    if parameter.is_dev_only {
        parts.push("not in release 022".into());
    }
    parts.join("; ")
}

/// Describes the type and default of an attribute, as in "a team, 0 to 9; required".
pub fn summarize_attribute(info: &AttributeInfo) -> String {
    let default = info.default.map_or("required".into(), |default| format!("by default {default}"));
    format!("{}; {default}", info.kind.describe())
}
