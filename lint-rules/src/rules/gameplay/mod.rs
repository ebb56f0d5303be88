//! Rules about where ships can fly. They convert the results of [`maplint_analysis`] to findings.

mod unreachable_targets;
pub(super) mod wording;

pub(crate) mod aimed_cannon;
pub(crate) mod arena_leak;
pub(crate) mod base_facing_treasure;
pub(crate) mod broken_symmetry;
pub(crate) mod buried_fuel;
pub(crate) mod sealed_spawn;
pub(crate) mod spawn_in_wall;
pub(crate) mod swapped_objectives;
pub(crate) mod unbalanced_teams;
pub(crate) mod unchecked_playability;
pub(crate) mod unreachable_objective;
pub(crate) mod wormhole_trap;

pub(crate) static RULES: &[&crate::Rule] = &[
    &arena_leak::RULE,
    &base_facing_treasure::RULE,
    &broken_symmetry::RULE,
    &sealed_spawn::RULE,
    &spawn_in_wall::RULE,
    &swapped_objectives::RULE,
    &unbalanced_teams::RULE,
    &unchecked_playability::RULE,
    &unreachable_objective::RULE,
    &wormhole_trap::RULE,
];
