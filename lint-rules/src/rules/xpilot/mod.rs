//! Rules for XPilot block maps.

pub(crate) mod ambiguous_owner;
pub(crate) mod broken_macro;
pub(crate) mod broken_multiline;
pub(crate) mod checkpoint_order;
pub(crate) mod empty_value;
pub(crate) mod grid_height_mismatch;
pub(crate) mod grid_width_mismatch;
mod helpers;
pub(crate) mod malformed_line;
pub(crate) mod missing_final_newline;
pub(crate) mod missing_grid;
pub(crate) mod no_open_space;
pub(crate) mod option_in_grid;
mod row_fixes;
pub(crate) mod teamless_base;
pub(crate) mod unknown_block;
pub(crate) mod unmatched_wormholes;

pub(crate) use helpers::{get_grid_key_span, get_option_span, is_loaded_as_written};

pub(crate) static RULES: &[&crate::Rule] = &[
    &ambiguous_owner::RULE,
    &broken_macro::RULE,
    &broken_multiline::RULE,
    &checkpoint_order::RULE,
    &empty_value::RULE,
    &grid_height_mismatch::RULE,
    &grid_width_mismatch::RULE,
    &malformed_line::RULE,
    &missing_final_newline::RULE,
    &missing_grid::RULE,
    &no_open_space::RULE,
    &option_in_grid::RULE,
    &teamless_base::RULE,
    &unknown_block::RULE,
    &unmatched_wormholes::RULE,
];
