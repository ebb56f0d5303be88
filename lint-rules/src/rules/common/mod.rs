//! Rules for defects that more than one format can have.

pub(crate) mod degenerate_polygon;
pub(crate) mod file_encoding;
pub(crate) mod invalid_suppression;
pub(crate) mod invalid_value;
pub(crate) mod line_ending;
pub(crate) mod map_size;
pub(crate) mod missing_objective;
pub(crate) mod missing_team_spawn;
pub(crate) mod stacked_objects;
pub(crate) mod truncated_text;
pub(crate) mod unportable_feature;
pub(crate) mod unused_object;
pub(crate) mod unused_suppression;
pub(crate) mod value_out_of_range;

pub(crate) static RULES: &[&crate::Rule] = &[
    &degenerate_polygon::RULE,
    &file_encoding::RULE,
    &invalid_suppression::RULE,
    &invalid_value::RULE,
    &line_ending::RULE,
    &map_size::RULE,
    &missing_objective::RULE,
    &missing_team_spawn::RULE,
    &stacked_objects::RULE,
    &truncated_text::RULE,
    &unportable_feature::RULE,
    &unused_object::RULE,
    &unused_suppression::RULE,
    &value_out_of_range::RULE,
];
