//! Attribute values of a polygon map that are outside their range.

use std::ops::RangeInclusive;

use maplint_formats::number::{format_f32, strtod};
use maplint_formats::xp2::elements::{LocalOption, Tag, ValueKind};
use maplint_formats::xp2::tree::NodeId;
use maplint_formats::xp2::{DIRECTION_COUNT, PolygonMap};

use crate::rules::prelude::*;
use crate::rules::xp2::iter_attributes;

const VERSION_RANGE: RangeInclusive<f64> = 1.0..=1.2;
const FRICTION_RANGE: RangeInclusive<f64> = -1.0..=1.0;
const SMARTNESS_RANGE: RangeInclusive<f64> = 0.0..=3.0;

pub(super) fn check_polygon_map(_: &Context, map: &PolygonMap, sink: &mut FindingSink) {
    if map.has_root() && map.node(0).start_tag.end <= map.valid_prefix_end && map.find_attribute(0, "version").is_none()
    {
        sink.add_info(map.node(0).name, "the map has no `version`, so the server warns");
    }
    for (id, attribute, info) in iter_attributes(map) {
        let is_bounded = match info.kind {
            ValueKind::Direction | ValueKind::Real => true,
            // The checks in `rules::options` cover the global options.
            ValueKind::OptionValue => map.node(id).parent != map.world,
            _ => false,
        };
        if !is_bounded {
            continue;
        }
        let text = map.syntax.decode_value(attribute);
        let number = strtod(&text);
        // `invalid-value` reports text that is not a number.
        if number.length > 0 && number.length == text.len() {
            check_value(map, id, info.name, number.value, attribute.value, sink);
        }
    }
}

fn check_value(map: &PolygonMap, id: NodeId, name: &str, value: f64, span: Span, sink: &mut FindingSink) {
    match map.tag(id) {
        Some(tag @ (Tag::Base | Tag::Cannon)) if !(0.0..f64::from(DIRECTION_COUNT)).contains(&value) => {
            report_direction(tag, value, span, sink);
        }
        Some(Tag::XPilotMap) if !VERSION_RANGE.contains(&value) => {
            let message = format_args!("the server knows versions 1 to 1.2, and warns about {}", format_f32(value));
            sink.add_info(span, message).with_suggestion(span, Some("1.2"));
        }
        Some(Tag::Scale) if value == 0.0 => {
            sink.add_error(span, "a scale of 0 makes every later position and offset 0");
        }
        Some(Tag::FrictionArea) if !FRICTION_RANGE.contains(&value) => {
            report_clamped_value(name, value, FRICTION_RANGE, span, sink);
        }
        Some(Tag::Option) if !SMARTNESS_RANGE.contains(&value) && is_cannon_smartness(map, id) => {
            report_clamped_value("smartness", value, SMARTNESS_RANGE, span, sink);
        }
        _ => {}
    }
}

fn is_cannon_smartness(map: &PolygonMap, option_node: NodeId) -> bool {
    map.find_option_owner(option_node) == Some(Tag::Cannon)
        && map
            .get_attribute_value(option_node, "name")
            .is_some_and(|name| LocalOption::from_name(Tag::Cannon, &name) == Some(LocalOption::Smartness))
}

fn report_direction(tag: Tag, value: f64, span: Span, sink: &mut FindingSink) {
    let wrapped = (value as i32).rem_euclid(DIRECTION_COUNT);
    let consequence = if tag == Tag::Base {
        format!("it wraps round to {wrapped}")
    } else {
        "the server reads past the end of its tables".into()
    };
    // A multiple of 45 is probably an angle in degrees.
    let suggestion = if value % 45.0 == 0.0 {
        ((value / 360.0 * f64::from(DIRECTION_COUNT)) as i32).rem_euclid(DIRECTION_COUNT)
    } else {
        wrapped
    };
    sink.add_warning(
        span,
        format_args!("dir is {}, but directions run from 0 to 127: {consequence}", format_f32(value)),
    )
    .with_suggestion(span, Some(suggestion.to_string()));
}

fn report_clamped_value(name: &str, value: f64, range: RangeInclusive<f64>, span: Span, sink: &mut FindingSink) {
    let (min, max) = range.into_inner();
    let clamped = format_f32(value.clamp(min, max));
    let message = format_args!("{name} ends up as {clamped}, not {}: it runs from {min} to {max}", format_f32(value));
    sink.add_warning(span, message).with_suggestion(span, Some(&clamped));
}
