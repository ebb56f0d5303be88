//! Rules for Bitfighter levels.

pub(crate) mod argument_count;
pub(crate) mod bad_quoting;
pub(crate) mod ball_route;
pub(crate) mod confining_beam;
pub(crate) mod duplicate_directive;
pub(crate) mod harmless_defense;
mod helpers;
pub(crate) mod ineffective_id;
pub(crate) mod invalid_robot;
pub(crate) mod legacy_syntax;
pub(crate) mod level_scale;
pub(crate) mod malformed_comment;
pub(crate) mod misplaced_format;
pub(crate) mod misplaced_game_type;
pub(crate) mod missing_loadout_zone;
pub(crate) mod missing_resource_item;
pub(crate) mod missing_script;
pub(crate) mod runaway_beam;
pub(crate) mod same_team_color;
pub(crate) mod spawn_at_enemy_flag;
pub(crate) mod spawn_triggers;
pub(crate) mod spawn_under_fire;
pub(crate) mod team_count;
pub(crate) mod teleporter_overlap;
pub(crate) mod trailing_comment;
pub(crate) mod undefined_team;
pub(crate) mod unknown_directive;
pub(crate) mod unlisted_header;
pub(crate) mod unmounted_defense;
pub(crate) mod unquoted_string;
pub(crate) mod unreachable_object;
pub(crate) mod vertex_limit;
pub(crate) mod zero_value;

pub(crate) use helpers::{describe_rejection, get_level_span, get_team_span};

pub(crate) static RULES: &[&crate::Rule] = &[
    &argument_count::RULE,
    &bad_quoting::RULE,
    &confining_beam::RULE,
    &duplicate_directive::RULE,
    &harmless_defense::RULE,
    &ineffective_id::RULE,
    &invalid_robot::RULE,
    &legacy_syntax::RULE,
    &level_scale::RULE,
    &malformed_comment::RULE,
    &misplaced_format::RULE,
    &misplaced_game_type::RULE,
    &missing_loadout_zone::RULE,
    &missing_resource_item::RULE,
    &missing_script::RULE,
    &runaway_beam::RULE,
    &same_team_color::RULE,
    &spawn_at_enemy_flag::RULE,
    &spawn_under_fire::RULE,
    &team_count::RULE,
    &teleporter_overlap::RULE,
    &trailing_comment::RULE,
    &undefined_team::RULE,
    &unknown_directive::RULE,
    &unlisted_header::RULE,
    &unmounted_defense::RULE,
    &unquoted_string::RULE,
    &unreachable_object::RULE,
    &vertex_limit::RULE,
    &zero_value::RULE,
];
