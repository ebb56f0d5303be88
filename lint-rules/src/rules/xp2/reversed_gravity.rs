//! The `reversed-gravity` rule.

use maplint_formats::number::format_f32;
use maplint_formats::xp2::elements::Tag;
use maplint_formats::xp2::{Object, PolygonMap};

use super::iter_objects;
use crate::rules::prelude::*;

pub(crate) static RULE: Rule = Rule {
    name: "reversed-gravity",
    summary: "A `Grav` whose force has the wrong sign for its type",
    explanation: "`type` chooses only the shape of the field, and the sign of `force` its sense. `pos`, `acwise`, \
        `down` and `left` need a negative force to do what they say, and the others a positive one. One fix turns the \
        force round, and the other changes the type to what the source does now.",
    examples: &[Example::xp2(
        "<Grav x=\"6400\" y=\"6400\" type=\"down\" force=\"2\"/>\n",
        "<Grav x=\"6400\" y=\"6400\" type=\"down\" force=\"-2\"/>\n",
    )],
    phase: Phase::Quick,
    checks: &[Check::Xp2(check)],
};

/// Pairs of opposite types, each with its effect. The first of a pair requires a positive force.
const OPPOSITES: [[(&str, &str); 2]; 4] = [
    [("neg", "attracts"), ("pos", "repels")],
    [("cwise", "swirls clockwise"), ("acwise", "swirls anticlockwise")],
    [("up", "pushes up"), ("down", "pushes down")],
    [("right", "pushes right"), ("left", "pushes left")],
];

/// Returns the type and effect that `source` has with the sign of its force, if that is not its declared type.
fn find_actual_type(source: &Object) -> Option<(&'static str, &'static str)> {
    let pair = OPPOSITES.into_iter().find(|pair| pair.iter().any(|&(name, _)| name == source.subtype))?;
    Some(pair[usize::from(source.force < 0.0)]).filter(|&(name, _)| name != source.subtype && source.force.is_normal())
}

fn check(_: &Context, map: &PolygonMap, sink: &mut FindingSink) {
    let reversed = iter_objects(map, Tag::Grav).filter_map(|source| Some((source, find_actual_type(source)?)));
    for group in sink.group_occurrences_by(
        reversed,
        |(source, _)| map.get_value_span(source.node, "force"),
        |(source, _)| source.subtype,
    ) {
        let (first, (opposite, effect)) = group[0];
        let force = format_f32(first.force);
        let subtype = first.subtype;
        let remaining_count = group.format_remaining_count();
        let sources = || group.iter().map(|(source, _)| source);
        let negate_force =
            |source: &&Object| Edit::replace(map.get_value_span(source.node, "force"), (-source.force).to_string());
        let replace_type = |source: &&Object| Edit::replace(map.get_value_span(source.node, "type"), opposite);
        sink.add_warning(
            map.get_value_span(first.node, "force"),
            format_args!("with a force of {force}, this `{subtype}` gravity {effect}{remaining_count}"),
        )
        .with_fix(Applicability::Unsafe, "Turn the force round", || sources().map(negate_force))
        .with_fix(Applicability::Unsafe, format_args!("Change the type to `{opposite}`"), || {
            sources().map(replace_type)
        });
    }
}
