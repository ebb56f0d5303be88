//! Invalid attribute values in a polygon map.

use maplint_formats::number::{Prefix, Radix, format_f32, strtod, strtol};
use maplint_formats::options::recovery::suggest_number;
use maplint_formats::spelling::{find_closest_match, format_suggestion};
use maplint_formats::text::format_excerpt;
use maplint_formats::xp2::elements::{AttributeInfo, Tag, ValueKind};
use maplint_formats::xp2::tree::{Attribute, NodeId};
use maplint_formats::xp2::{LoadErrorKind, PolygonMap};
use maplint_formats::xpilot::are_wormholes_consistent;

use crate::rules::prelude::*;
use crate::rules::xp2::{describe_secondary_error, iter_attributes, iter_primary_errors};

const MAX_COLOR: i64 = 0xFF_FFFF;

pub(super) fn check_polygon_map(_: &Context, map: &PolygonMap, sink: &mut FindingSink) {
    for (id, kind) in iter_primary_errors(map) {
        if kind == LoadErrorKind::InternalDefault {
            let message = "a `Polystyle` cannot start with `internal` edges, so the server exits";
            sink.add_error(map.get_value_span(id, "defedge"), message);
        }
    }
    for (id, attribute, info) in iter_attributes(map) {
        match info.kind {
            ValueKind::Clicks | ValueKind::Integer | ValueKind::Team | ValueKind::Direction | ValueKind::Real
                if attribute.integer.is_none() =>
            {
                check_number(map, id, attribute, info, sink);
            }
            ValueKind::Color => check_color(map, attribute, sink),
            ValueKind::Word(_) => check_word(map, id, attribute, info, sink),
            _ => {}
        }
    }
}

fn check_word(map: &PolygonMap, id: NodeId, attribute: Attribute, info: &AttributeInfo, sink: &mut FindingSink) {
    let ValueKind::Word(entries) = info.kind else { return };
    let known_words = entries.iter().map(|&(word, _)| word);
    let excerpt = format_excerpt(&map.syntax.decode_value(attribute));
    let tag = map.tag(id);
    let ignores_case = tag != Some(Tag::Style);
    if known_words.clone().any(|word| word == excerpt || (ignores_case && word.eq_ignore_ascii_case(&excerpt))) {
        return;
    }
    // The server exits if the types of the wormholes are inconsistent.
    let is_fatal = info.default.is_none()
        || (tag == Some(Tag::Wormhole) && !sink.is_full() && !are_wormholes_consistent(map.count_wormholes()));
    let consequence = match info.default {
        None => "the server exits".into(),
        Some(default) if is_fatal => format!("it counts as `{default}` and the server exits"),
        Some(default) => format!("it counts as `{default}`"),
    };
    let suggestion = find_closest_match(&excerpt, known_words);
    let hint = match suggestion {
        Some(_) => format_suggestion(suggestion),
        None => format!("; it takes {}", info.kind.describe()),
    };
    let severity = if is_fatal { Severity::Error } else { Severity::Warning };
    let message = format_args!("the server knows no {} `{excerpt}`, so {consequence}{hint}", info.name);
    sink.add_finding(severity, attribute.value, message).with_suggestion(attribute.value, suggestion);
}

/// Whether `prefix` is a number, and only white space follows it in `text`.
fn is_complete<T>(prefix: Prefix<T>, text: &[u8]) -> bool {
    prefix.length > 0 && text[prefix.length..].trim_ascii().is_empty()
}

fn check_number(map: &PolygonMap, id: NodeId, attribute: Attribute, info: &AttributeInfo, sink: &mut FindingSink) {
    let text = map.syntax.decode_value(attribute);
    let float = strtod(&text);
    let integer = strtol(&text, Radix::Ten);
    let takes_float = info.kind == ValueKind::Real;
    let loaded =
        if takes_float { float } else { Prefix { value: f64::from(integer.value as i32), length: integer.length } };
    let is_in_range = if takes_float { float.value.is_finite() } else { i32::try_from(integer.value).is_ok() };
    if is_in_range && is_complete(loaded, &text) {
        return;
    }

    let excerpt = format_excerpt(&text);
    let is_float = is_complete(float, &text);
    let suggestion = if is_float {
        (is_in_range && float.value.abs() < 1e9).then(|| format_f32(float.value.round()))
    } else {
        suggest_number(&excerpt).filter(|number| takes_float || !number.contains('.'))
    };
    let cause = if text.is_empty() {
        "this value is empty".into()
    } else if !is_in_range {
        format!("`{excerpt}` is too large")
    } else if takes_float {
        format!("`{excerpt}` is not a number")
    } else {
        format!("`{excerpt}` is not a whole number")
    };
    let fatal_consequence = describe_fatal_consequence(map, id, info, loaded.value);
    let severity = if fatal_consequence.is_some() {
        Severity::Error
    } else if is_float && float.value == loaded.value {
        Severity::Info
    } else {
        Severity::Warning
    };
    let suffix = fatal_consequence.unwrap_or_default();
    let message = format_args!("{cause}, so {} is {}{suffix}", info.name, format_f32(loaded.value));
    sink.add_finding(severity, attribute.value, message).with_suggestion(attribute.value, suggestion);
}

/// Returns the end of the message if `loaded_value` invalidates more than its own attribute.
fn describe_fatal_consequence(map: &PolygonMap, id: NodeId, info: &AttributeInfo, loaded_value: f64) -> Option<String> {
    if info.kind == ValueKind::Clicks
        && let Some(secondary_error) = describe_secondary_error(map, id)
    {
        return Some(format!(": {secondary_error}"));
    }
    (map.tag(id) == Some(Tag::Scale) && loaded_value == 0.0).then(|| ", and so is every later position".into())
}

fn check_color(map: &PolygonMap, attribute: Attribute, sink: &mut FindingSink) {
    let text = map.syntax.decode_value(attribute);
    let color = strtol(&text, Radix::Sixteen);
    if is_complete(color, &text) && (0..=MAX_COLOR).contains(&color.value) {
        return;
    }
    let excerpt = format_excerpt(&text);
    let is_rrggbb = |digits: &&str| digits.len() == 6 && digits.bytes().all(|byte| byte.is_ascii_hexdigit());
    let loaded_color = color.value & MAX_COLOR;
    let message = format_args!("`{excerpt}` is not a colour of the form RRGGBB, so the server uses {loaded_color:06X}");
    sink.add_warning(attribute.value, message)
        .with_suggestion(attribute.value, excerpt.strip_prefix('#').filter(is_rrggbb));
}
