//! The `retired-option` rule.

use maplint_formats::Format;
use maplint_formats::options::edit::remove_setting;
use maplint_formats::options::{OptionKey, Options, Setting, table, value};

use super::{find_macro_keys, is_safely_removable};
use crate::rules::prelude::*;

pub(crate) static RULE: Rule = Rule {
    name: "retired-option",
    summary: "An option of an old or forked server, which does nothing now",
    explanation: "Old maps carry many of these. Removing one is safe, unless it asks for something that its successor \
        could still give: then the first fix renames it.",
    examples: &[
        Example::xpilot("onePlayerOnly: no\nplayerShielding: no\n", "allowShields: no\n"),
        Example::xp2(
            "<Option name=\"playerShielding\" value=\"no\"/>\n",
            "<Option name=\"allowShields\" value=\"no\"/>\n",
        ),
    ],
    phase: Phase::Quick,
    checks: &[Check::Options(check)],
};

fn check(context: &Context, options: &Options, sink: &mut FindingSink) {
    let macro_offsets = find_macro_keys(context);
    for setting in options.settings.iter().filter(|setting| !macro_offsets.contains(&setting.key_span.start)) {
        let successor = match setting.name {
            OptionKey::RetiredOption(retired) if !retired.is_typo => retired.replacement,
            // Only NG reads a polygon map, so there the options that NG removed count as retired.
            OptionKey::Known { option, .. }
                if context.document.format() != Format::Xpilot
                    && setting.name.resolve_in_target(options.target).is_none() =>
            {
                option.get_variant(options.target).map(|variant| variant.name())
            }
            _ => continue,
        };
        let successor = successor.filter(|name| table::get_option(name).get_variant(options.target).is_some());
        let hint = successor.map(|name| format!("; its successor is `{name}`")).unwrap_or_default();
        let key = context.text.format_excerpt(setting.key_span);
        sink.add_info(setting.key_span, format_args!("`{key}` is retired, and does nothing{hint}"))
            .with_suggestion(setting.key_span, successor.filter(|name| would_change_successor(options, setting, name)))
            .with_fix(Applicability::safe_if(is_safely_removable(context, setting)), "Remove the setting", || {
                [remove_setting(context.text, setting)]
            });
    }
}

/// Whether renaming the key of `setting` to `successor` would change the value of that option.
fn would_change_successor(options: &Options, setting: &Setting, successor: &str) -> bool {
    let option = table::get_option(successor);
    let Some(variant) = option.get_variant(options.target) else { return false };
    if !variant.is_settable_by_map || options.find_effective_setting(option).is_some() {
        return false;
    }
    let (value, _) = value::parse_value(&setting.text, variant.value_type, options.target);
    value.is_some() && value != options.get_default_value(option)
}
