//! The `unknown-option` rule.

use maplint_formats::options::edit::{comment_out_setting, remove_setting};
use maplint_formats::options::{OptionId, OptionInfo, OptionKey, Options, Setting, table, value};
use maplint_formats::spelling::{find_closest_match, format_suggestion};
use maplint_formats::text::format_excerpt;
use maplint_formats::xp2::PolygonMap;
use maplint_formats::xp2::elements::LocalOption;
use maplint_formats::{Format, Target};

use super::find_macro_keys;
use crate::rules::prelude::*;
use crate::rules::xp2;

pub(crate) static RULE: Rule = Rule {
    name: "unknown-option",
    summary: "A key that the game does not know",
    explanation: "XPilot accepts any key, so a misspelt option silently does nothing. Letter case and spaces in a key \
        do not matter, but `_` and `-` do. With a target named, options that only the other version has are unknown \
        too. It is an info if the intended option has that value anyway, or if the keys are the header of the email \
        that the map came in.\n\n\
        A `Cannon` takes only `smartness`, `shotSpeed` and the `initial…` items.",
    examples: &[
        Example::xpilot("edgeWarp: yes\nmaxShots: 8\n", "edgeWrap: yes\nmaxPlayerShots: 8\n"),
        Example::xp2("<Option name=\"alowShields\" value=\"no\"/>\n", "<Option name=\"allowShields\" value=\"no\"/>\n"),
    ],
    phase: Phase::Quick,
    checks: &[Check::Options(check), Check::Xp2(check_polygons)],
};

/// Bounds the fuzzy matching in `find_email_header`.
const MAX_HEADER_FIELD_COUNT: usize = 50;

fn check(context: &Context, options: &Options, sink: &mut FindingSink) {
    let macro_offsets = find_macro_keys(context);
    let header = find_email_header(context, options);
    if let Some(first) = header.first() {
        sink.add_info(first.key_span, "this is an email header, whose lines the game ignores as unknown options")
            .with_fix(Applicability::Unsafe, "Make the header a comment", || header.iter().map(comment_out_setting));
    }
    for setting in &options.settings[header.len()..] {
        if setting.name.resolve_in_target(options.target).is_some()
            || macro_offsets.contains(&setting.key_span.start)
            || setting.key.eq_ignore_ascii_case("define")
        {
            continue;
        }
        match setting.name {
            OptionKey::Unknown if sink.is_full() => report_unknown_key(context, options, setting, None, sink),
            OptionKey::Unknown => {
                let suggestion = table::suggest_option(&setting.key, options.target).map(|(name, _)| name);
                report_unknown_key(context, options, setting, suggestion, sink);
            }
            OptionKey::RetiredOption(retired) if retired.is_typo => {
                report_unknown_key(context, options, setting, retired.replacement, sink);
            }
            OptionKey::Known { option, .. }
                if context.settings.has_named_target && context.document.format() == Format::Xpilot =>
            {
                report_other_target_key(context, options, setting, option, sink);
            }
            _ => {}
        }
    }
}

/// Returns the leading settings if they are the fields of an email header, and otherwise an empty slice.
fn find_email_header<'a>(context: &Context, options: &'a Options) -> &'a [Setting] {
    let text = context.text;
    let Some(first) = options.settings.first() else { return &[] };
    let is_field = |setting: &&Setting| {
        setting.name == OptionKey::Unknown && table::suggest_option(&setting.key, options.target).is_none()
    };
    let mut lines = text.find_line_index(first.span.start)..text.line_count();
    let Some(blank_line) = lines.find(|&line| text.trim(text.line_span(line)).is_empty()) else { return &[] };
    let candidates = options.settings.iter().take(MAX_HEADER_FIELD_COUNT);
    let field_count = candidates
        .take_while(|setting| setting.span.end < text.line_span(blank_line).start)
        .take_while(is_field)
        .count();
    let fields = &options.settings[..field_count];
    let has_field = |name: &str| fields.iter().any(|setting| setting.key.eq_ignore_ascii_case(name));
    if has_field("From") && has_field("Date") { fields } else { &[] }
}

fn report_unknown_key(
    context: &Context,
    options: &Options,
    setting: &Setting,
    suggestion: Option<&'static str>,
    sink: &mut FindingSink,
) {
    let key = context.text.format_excerpt(setting.key_span);
    let message = format!("the game does not know `{key}`, and ignores it{}", format_suggestion(suggestion));
    let Some(name) = suggestion else {
        let is_placeholder = setting.key.is_empty() && setting.text.is_empty();
        sink.add_finding(if is_placeholder { Severity::Info } else { Severity::Warning }, setting.key_span, message);
        return;
    };
    let option = table::get_option(name);
    let is_unset = options.find_effective_setting(option).is_none();
    // A fuzzy match is too uncertain to lower the severity because the suggested option is server-only.
    let is_server_only = setting.name != OptionKey::Unknown
        && option.get_variant(options.target).is_some_and(|variant| !variant.is_settable_by_map);
    let severity = if is_unset && matches!(option.id, OptionId::MapWidth | OptionId::MapHeight) {
        Severity::Error
    } else if is_server_only || options.has_value(option, &setting.text) {
        Severity::Info
    } else {
        Severity::Warning
    };
    let mut finding = sink.add_finding(severity, setting.key_span, message);
    if is_unset {
        finding = finding.with_suggestion(setting.key_span, Some(name));
    }
    finding.with_fix(Applicability::Unsafe, "Remove the setting", || [remove_setting(context.text, setting)]);
}

/// Reports a key that only the other version of XPilot accepts.
fn report_other_target_key(
    context: &Context,
    options: &Options,
    setting: &Setting,
    option: &OptionInfo,
    sink: &mut FindingSink,
) {
    let target = options.target;
    let other = if target == Target::XpilotNg { Target::XpilotClassic } else { Target::XpilotNg };
    let suggestion = option.get_variant(target).map(|variant| variant.name());
    let is_harmless = match suggestion {
        Some(_) => options.has_value(option, &setting.text),
        None => option.get_variant(other).is_some_and(|variant| {
            let parse = |text: &[u8]| value::parse_value(text, variant.value_type, other).0;
            parse(&setting.text) == parse(variant.default.as_bytes())
        }),
    };
    let key = context.text.format_excerpt(setting.key_span);
    let message = format_args!("only {other} has `{key}`, so {target} ignores it{}", format_suggestion(suggestion));
    let severity = if is_harmless { Severity::Info } else { Severity::Warning };
    sink.add_finding(severity, setting.key_span, message).with_suggestion(setting.key_span, suggestion);
}

/// Reports each `Option` element whose name its parent element does not accept.
fn check_polygons(_: &Context, map: &PolygonMap, sink: &mut FindingSink) {
    for (node, owner, name) in xp2::iter_local_options(map) {
        if LocalOption::from_name(owner, &name).is_some() {
            continue;
        }
        let span = map.get_value_span(node, "name");
        let key = format_excerpt(&name);
        let suggestion = if sink.is_full() {
            None
        } else {
            find_closest_match(&key, LocalOption::list_for_owner(owner).map(LocalOption::name))
        };
        let hint = format_suggestion(suggestion);
        let message = format_args!("a `{}` has no option `{key}`, so the server ignores it{hint}", owner.name());
        sink.add_warning(span, message).with_suggestion(span, suggestion);
    }
}
