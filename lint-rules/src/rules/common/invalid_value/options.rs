//! Invalid values of XPilot options, in either format.

use maplint_formats::options::table::Variant;
use maplint_formats::options::{OptionId, Options, ParseStatus, Setting, Value, ValueType};
use maplint_formats::text::format_excerpt;

use crate::rules::prelude::*;

pub(super) fn check_options(context: &Context, options: &Options, sink: &mut FindingSink) {
    check_repeated_separators(context, options, sink);
    for (setting, option, variant) in options.iter_effective_settings() {
        if variant.value_type == ValueType::Text {
            continue;
        }
        let (value, status) = options.parse_setting(setting);
        // `value-out-of-range` reports a fatal frame rate.
        if status == ParseStatus::Exact || (option.id == OptionId::FramesPerSecond && options.has_fatal_frame_rate()) {
            continue;
        }
        let severity = if !options.is_misparsed(setting) {
            Severity::Info
        } else if matches!(option.id, OptionId::MapWidth | OptionId::MapHeight) {
            Severity::Error
        } else {
            Severity::Warning
        };
        let loaded_value = value.or_else(|| options.get_default_value(option)).unwrap_or(Value::Int(0));
        let finding =
            sink.add_finding(severity, setting.value_span, format_message(setting, variant, status, &loaded_value));
        if !context.text[setting.value_span].contains(&b'\n') {
            finding.with_suggestion(setting.value_span, options.suggest_value(setting));
        }
    }
}

/// Reports a map name or author that starts with a second `:` or `=`.
fn check_repeated_separators(context: &Context, options: &Options, sink: &mut FindingSink) {
    for id in [OptionId::MapName, OptionId::MapAuthor] {
        if let Some(setting) = options.find_setting(id)
            && let [b':' | b'=', b' ', ..] = context.text[setting.value_span]
        {
            let separator = Span::with_length(setting.value_span.start, 2);
            let message = format_args!("this mark becomes part of {id}, which is `{}`", format_excerpt(&setting.text));
            sink.add_warning(separator, message)
                .with_fix(Applicability::Unsafe, "Remove it", || [Edit::delete(separator)]);
        }
    }
}

fn format_message(setting: &Setting, variant: &Variant, status: ParseStatus, loaded_value: &Value) -> String {
    let name = variant.name();
    let excerpt = format_excerpt(&setting.text);
    match status {
        ParseStatus::Invalid => {
            let expected = variant.value_type.describe();
            format!("{name} takes {expected}, not `{excerpt}`, so the game uses its default, {loaded_value}")
        }
        ParseStatus::Octal => format!("a leading zero makes `{excerpt}` octal, so {name} is {loaded_value}"),
        ParseStatus::TrailingText => {
            format!("the game ignores what follows the number in `{excerpt}`, so {name} is {loaded_value}")
        }
        ParseStatus::Partial(parsed_length) => {
            let remainder = format_excerpt(setting.text[parsed_length..].trim_ascii_start());
            format!("the game stops reading `{excerpt}` at `{remainder}`, so {name} is {loaded_value}")
        }
        _ => format!("`{excerpt}` is not a number that the game can hold, so {name} is {loaded_value}"),
    }
}
