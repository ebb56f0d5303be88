//! Tells the engine which rules exist and which roles they have. The compiler checks each reference to a rule.

use maplint_formats::Format;
use maplint_formats::spelling::format_suggestion;

use crate::engine::registry::{Registry, RuleList};
use crate::engine::rule::Rule;
use crate::engine::taint::cause::DefectKind;
use crate::rules::{RULES, bitfighter, common, gameplay, options, xp2, xpilot};

/// The rule that reports skipped checks. A host that selects some rules should leave it enabled.
pub static SKIPPED_CHECKS_RULE: &Rule = &gameplay::unchecked_playability::RULE;

pub(crate) static REGISTRY: Registry = Registry {
    rules: &RULES,
    skipped_checks_rule: SKIPPED_CHECKS_RULE,
    playability_rules: PLAYABILITY_RULES,
    script_rules: SCRIPT_RULES,
    game_mode_rules: GAME_MODE_RULES,
    symmetry_rule: &gameplay::broken_symmetry::RULE,
    placement_rules: &[&common::stacked_objects::RULE],
    get_terrain_rules,
    get_reporting_rules,
};

static PLAYABILITY_RULES: RuleList = &[
    &gameplay::arena_leak::RULE,
    &bitfighter::confining_beam::RULE,
    &bitfighter::harmless_defense::RULE,
    &bitfighter::missing_loadout_zone::RULE,
    &gameplay::sealed_spawn::RULE,
    &bitfighter::spawn_at_enemy_flag::RULE,
    &gameplay::spawn_in_wall::RULE,
    &bitfighter::spawn_under_fire::RULE,
    &bitfighter::unreachable_object::RULE,
    &gameplay::unreachable_objective::RULE,
    &gameplay::wormhole_trap::RULE,
];
static SCRIPT_RULES: RuleList = &[
    &gameplay::arena_leak::RULE,
    &bitfighter::confining_beam::RULE,
    &bitfighter::harmless_defense::RULE,
    &bitfighter::missing_loadout_zone::RULE,
    &common::missing_objective::RULE,
    &bitfighter::missing_resource_item::RULE,
    &common::missing_team_spawn::RULE,
    &gameplay::sealed_spawn::RULE,
    &bitfighter::spawn_at_enemy_flag::RULE,
    &bitfighter::spawn_under_fire::RULE,
    &gameplay::swapped_objectives::RULE,
    &gameplay::unbalanced_teams::RULE,
    &bitfighter::unreachable_object::RULE,
    &gameplay::unreachable_objective::RULE,
];
static GAME_MODE_RULES: RuleList =
    &[&xpilot::checkpoint_order::RULE, &common::missing_objective::RULE, &common::missing_team_spawn::RULE];

static XPILOT_TERRAIN_RULES: RuleList = &[
    &xpilot::ambiguous_owner::RULE,
    &gameplay::base_facing_treasure::RULE,
    &options::missing_fuel::RULE,
    &common::missing_objective::RULE,
    &xpilot::no_open_space::RULE,
    &common::unused_object::RULE,
];
static BITFIGHTER_TERRAIN_RULES: RuleList = &[&bitfighter::runaway_beam::RULE, &bitfighter::unmounted_defense::RULE];
static XP2_TERRAIN_RULES: RuleList = &[
    &gameplay::base_facing_treasure::RULE,
    &xp2::dense_geometry::RULE,
    &xp2::exposed_internal_edge::RULE,
    &options::missing_fuel::RULE,
    &xp2::overlapping_walls::RULE,
    &xp2::unwalled_border::RULE,
];

fn get_terrain_rules(format: Format) -> RuleList {
    match format {
        Format::Xpilot => XPILOT_TERRAIN_RULES,
        Format::Bitfighter => BITFIGHTER_TERRAIN_RULES,
        Format::Xp2 => XP2_TERRAIN_RULES,
    }
}

static ENCODING_RULES: RuleList = &[&common::file_encoding::RULE, &common::line_ending::RULE];
static OPTION_RULES: RuleList = &[
    &options::unknown_option::RULE,
    &common::invalid_value::RULE,
    &common::value_out_of_range::RULE,
    &xpilot::malformed_line::RULE,
    &xpilot::empty_value::RULE,
    &xpilot::option_in_grid::RULE,
    &xpilot::broken_multiline::RULE,
    &xpilot::broken_macro::RULE,
    &common::file_encoding::RULE,
];
static GRID_RULES: RuleList = &[
    &xpilot::missing_grid::RULE,
    &xpilot::broken_multiline::RULE,
    &common::map_size::RULE,
    &xpilot::grid_width_mismatch::RULE,
    &xpilot::grid_height_mismatch::RULE,
];
static ROW_RULES: RuleList = &[&xpilot::unknown_block::RULE, &common::file_encoding::RULE];
static WORMHOLE_RULES: RuleList = &[&xpilot::unmatched_wormholes::RULE];
static STATEMENT_RULES: RuleList = &[
    &bitfighter::unknown_directive::RULE,
    &bitfighter::argument_count::RULE,
    &common::invalid_value::RULE,
    &bitfighter::bad_quoting::RULE,
    &bitfighter::unquoted_string::RULE,
    &bitfighter::trailing_comment::RULE,
    &bitfighter::malformed_comment::RULE,
    &bitfighter::vertex_limit::RULE,
    &bitfighter::ineffective_id::RULE,
    &common::unportable_feature::RULE,
    &common::file_encoding::RULE,
];
static REPEATED_TEAM_RULES: RuleList = &[&bitfighter::duplicate_directive::RULE];
static WALL_RULES: RuleList = &[&common::degenerate_polygon::RULE];
static XML_RULES: RuleList = &[&xp2::malformed_xml::RULE, &xp2::misplaced_root::RULE, &common::file_encoding::RULE];
static WORLD_RULES: RuleList = &[&common::map_size::RULE, &xp2::misplaced_options::RULE];
static LATE_OPTION_RULES: RuleList = &[&xp2::misplaced_options::RULE];
static PIXEL_RULES: RuleList = &[&xp2::unscaled_pixels::RULE];
static ELEMENT_RULES: RuleList = &[
    &xp2::unclosed_polygon::RULE,
    &common::degenerate_polygon::RULE,
    &xp2::outside_map::RULE,
    &xp2::misplaced_element::RULE,
    &xp2::missing_attribute::RULE,
    &xp2::unknown_attribute::RULE,
    &xp2::unknown_element::RULE,
    &xp2::stray_text::RULE,
    &common::invalid_value::RULE,
    &common::value_out_of_range::RULE,
];

fn get_reporting_rules(kind: DefectKind) -> RuleList {
    match kind {
        DefectKind::Encoding => ENCODING_RULES,
        DefectKind::Option => OPTION_RULES,
        DefectKind::Grid => GRID_RULES,
        DefectKind::Row => ROW_RULES,
        DefectKind::Wormhole => WORMHOLE_RULES,
        DefectKind::Statement => STATEMENT_RULES,
        DefectKind::RepeatedTeam => REPEATED_TEAM_RULES,
        DefectKind::Wall => WALL_RULES,
        DefectKind::Xml => XML_RULES,
        DefectKind::WorldSize => WORLD_RULES,
        DefectKind::LateOption => LATE_OPTION_RULES,
        DefectKind::PixelCoordinates => PIXEL_RULES,
        DefectKind::Element => ELEMENT_RULES,
    }
}

impl Rule {
    /// Returns the rule whose name is exactly `name`.
    pub fn from_name(name: &str) -> Option<&'static Self> {
        REGISTRY.find_rule(name)
    }

    /// Like [`Rule::from_name`], but fails with a message that suggests a similar name.
    pub fn parse(name: &str) -> Result<&'static Self, String> {
        Self::from_name(name)
            .ok_or_else(|| format!("unknown rule `{name}`{}", format_suggestion(REGISTRY.suggest_rule_name(name))))
    }
}
