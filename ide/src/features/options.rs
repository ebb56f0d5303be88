//! Hover, completion and inlay hints for XPilot's options, which block maps and polygon maps share.

use maplint_formats::options::{
    OptionId, OptionInfo, OptionKey, Options, ParseStatus, Setting, Value, ValueType, Variant, table,
};
use maplint_formats::text::format_excerpt;
use maplint_formats::{Span, number};

use super::markdown::{Markdown, format_code_span};
use super::types::{Completion, CompletionKind, InlayHint, TokenKind};
use crate::reference::summaries;

/// Describes the meaning, type, unit, default and range of `option`.
pub(super) fn describe_option(options: &Options, option: &OptionInfo) -> Markdown {
    let mut text = Markdown::new(format!("**{}**: {}", option.name, summaries::summarize_option(option)));
    if let Some(variant) = option.get_variant(options.target) {
        text.add_paragraph(format!("Takes {}.", summaries::summarize_variant(variant, option)));
    }
    text
}

/// Describes the key of `setting`, and the setting's effect in the game.
pub(super) fn describe_setting(options: &Options, setting: &Setting) -> Markdown {
    match setting.name {
        OptionKey::Known { option, .. } => {
            let mut text = describe_option(options, option);
            text.add_paragraph(describe_effect(options, setting));
            text
        }
        OptionKey::RetiredOption(retired) => {
            let kind = if retired.is_typo { "a common misspelling" } else { "an option of an old or forked server" };
            describe_ignored_key(setting, &format!("{kind}, which {} ignores", options.target), retired.replacement)
        }
        OptionKey::Unknown => {
            let suggestion = table::suggest_option(&setting.key, options.target).map(|(name, _)| name);
            describe_ignored_key(setting, &format!("not an option, so {} ignores it", options.target), suggestion)
        }
    }
}

fn describe_ignored_key(setting: &Setting, reason: &str, suggestion: Option<&str>) -> Markdown {
    let key = format_code_span(&format_excerpt(setting.key.as_bytes()));
    let mut text = Markdown::new(format!("{key}: {reason}."));
    if let Some(suggestion) = suggestion {
        text.add_paragraph(format!("See `{suggestion}`."));
    }
    text
}

fn describe_effect(options: &Options, setting: &Setting) -> String {
    let target = options.target;
    let Some((option, variant)) = setting.name.resolve_in_target(target) else {
        return format!("{target} does not know this name, and ignores it.");
    };
    if !variant.is_settable_by_map {
        return format!("{target} does not let a map set this.");
    }
    let mut description = String::new();
    let (_, status) = options.parse_setting(setting);
    if options.find_effective_setting(option).is_some_and(|effective| effective.span != setting.span) {
        description += "Another setting of this option counts instead. ";
    } else if status == ParseStatus::Invalid {
        description += "This value cannot be read. ";
    }
    if let Some(value) = format_effective_value(options, option, variant) {
        description += &format!("The game uses {}.", format_code_span(&value));
    }
    if let Some(required) = option.precondition
        && options.get_bool(required.option) != required.value
    {
        description += &format!(" It has no effect unless `{}` is `{}`.", required.option, Value::Bool(required.value));
    }
    description
}

fn format_effective_value(options: &Options, option: &OptionInfo, variant: &Variant) -> Option<String> {
    if option.id == OptionId::MapData {
        return None;
    }
    let value = options.get_value(option)?;
    let unit = if variant.value_type == ValueType::Seconds { " frames" } else { "" };
    Some(format!("{}{unit}", format_excerpt(value.to_string().as_bytes())))
}

/// Lists a hint for each setting in `range` whose effective value differs from its text.
/// `get_offset` returns the offset of a setting's hint.
pub(super) fn list_inlay_hints(
    options: &Options,
    range: Span,
    get_offset: impl Fn(&Setting) -> usize,
) -> Vec<InlayHint> {
    let mut hints = Vec::new();
    for (setting, option, variant) in options.iter_effective_settings() {
        if setting.span.touches(range)
            && let Some(value) = format_changed_value(options, setting, option, variant)
        {
            let label = format!("= {value}");
            hints.push(InlayHint { offset: get_offset(setting), label, is_parameter_name: false });
        }
    }
    hints
}

/// Formats the effective value of `setting`, or returns `None` if the game uses the value as it is written.
fn format_changed_value(
    options: &Options,
    setting: &Setting,
    option: &OptionInfo,
    variant: &Variant,
) -> Option<String> {
    let (value, status) = options.parse_setting(setting);
    let parsed_number = value.and_then(|value| value.as_number());
    let is_clamped = parsed_number.is_some_and(|number| options.clamp_value(option, number) != number);
    if status == ParseStatus::Exact && !is_clamped {
        return None;
    }
    if variant.value_type == ValueType::Seconds
        && let Some(seconds) = parsed_number
    {
        return Some(number::format_f32(options.clamp_value(option, seconds)));
    }
    format_effective_value(options, option, variant)
}

/// Lists the options that a map may set, each with a completion that inserts only its name.
pub(super) fn list_name_completions(options: &Options) -> impl Iterator<Item = (&'static Variant, Completion)> {
    table::list_options().iter().filter_map(|option| {
        let variant = option.get_variant(options.target).filter(|variant| variant.is_settable_by_map)?;
        let item = Completion::new(CompletionKind::Property, variant.name()).with_detail(variant.value_type.describe());
        Some((variant, item.with_documentation(describe_option(options, option))))
    })
}

/// Lists `yes` and `no` for a boolean option, and the default value for any other option.
pub(super) fn list_value_completions(options: &Options, key: OptionKey) -> Vec<Completion> {
    let Some((option, variant)) = key.resolve_in_target(options.target) else { return Vec::new() };
    if let Some(Value::Bool(default)) = options.get_default_value(option) {
        let create_item = |value| create_value_completion(Value::Bool(value).to_string(), value == default);
        return vec![create_item(true), create_item(false)];
    }
    if variant.default.is_empty() {
        return Vec::new();
    }
    vec![create_value_completion(variant.default.into(), true)]
}

fn create_value_completion(text: String, is_default: bool) -> Completion {
    let item = Completion::new(CompletionKind::Value, text);
    if is_default { item.with_detail("the default") } else { item }
}

/// Returns the token kind for the value of the option `key`.
pub(super) fn get_value_token_kind(options: &Options, key: OptionKey) -> TokenKind {
    match key.resolve_in_target(options.target).map(|(_, variant)| variant.value_type) {
        Some(ValueType::Bool) => TokenKind::Constant,
        Some(ValueType::Text) | None => TokenKind::String,
        Some(_) => TokenKind::Number,
    }
}
