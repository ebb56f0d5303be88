//! Rules for XPilot NG's polygon maps.

pub(crate) mod clockwise_polygon;
pub(crate) mod count_limit;
pub(crate) mod crashing_goal;
pub(crate) mod dense_geometry;
pub(crate) mod duplicate_style;
pub(crate) mod exposed_internal_edge;
pub(crate) mod malformed_xml;
pub(crate) mod misplaced_element;
pub(crate) mod misplaced_options;
pub(crate) mod misplaced_root;
pub(crate) mod missing_attribute;
pub(crate) mod outside_map;
pub(crate) mod overlapping_walls;
pub(crate) mod reversed_gravity;
pub(crate) mod stray_text;
pub(crate) mod unclosed_polygon;
pub(crate) mod undeclared_style;
pub(crate) mod unknown_attribute;
pub(crate) mod unknown_element;
pub(crate) mod unscaled_pixels;
pub(crate) mod unwalled_border;

pub(crate) mod crowded_bases;

mod queries;

pub(crate) use queries::*;

pub(crate) static RULES: &[&crate::Rule] = &[
    &clockwise_polygon::RULE,
    &count_limit::RULE,
    &crashing_goal::RULE,
    &dense_geometry::RULE,
    &duplicate_style::RULE,
    &exposed_internal_edge::RULE,
    &malformed_xml::RULE,
    &misplaced_element::RULE,
    &misplaced_options::RULE,
    &misplaced_root::RULE,
    &missing_attribute::RULE,
    &outside_map::RULE,
    &overlapping_walls::RULE,
    &reversed_gravity::RULE,
    &stray_text::RULE,
    &unclosed_polygon::RULE,
    &undeclared_style::RULE,
    &unknown_attribute::RULE,
    &unknown_element::RULE,
    &unscaled_pixels::RULE,
    &unwalled_border::RULE,
];
