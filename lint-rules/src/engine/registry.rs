//! The data through which the engine refers to particular rules.

use std::sync::LazyLock;

use maplint_formats::{Format, spelling};

use super::rule::Rule;
use super::taint::cause::DefectKind;

/// A constant list of rules.
pub(crate) type RuleList = &'static [&'static Rule];

/// Every rule, and the roles that some of them have in the engine.
pub(crate) struct Registry {
    /// Every rule, sorted by name.
    pub rules: &'static LazyLock<Vec<&'static Rule>>,
    /// The rule that reports which of the others were skipped, and therefore runs after them.
    pub skipped_checks_rule: &'static Rule,
    /// The rules that need the reachability analysis, and so share its work budget.
    pub playability_rules: RuleList,
    /// The rule that compares a map with its images, which tainted terrain disables in every format.
    pub symmetry_rule: &'static Rule,
    /// The rules that a script's walls and objects could contradict.
    pub script_rules: RuleList,
    /// The rules whose errors depend on `teamPlay` and `timing`.
    pub game_mode_rules: RuleList,
    /// The quick rules that report where an object is, and so explain an asymmetry as the geometry rules do.
    pub placement_rules: RuleList,
    /// Returns the rules, other than `playability_rules`, that tainted terrain disables in a format.
    pub get_terrain_rules: fn(Format) -> RuleList,
    /// Returns the rules that can report a kind of defect.
    pub get_reporting_rules: fn(DefectKind) -> RuleList,
}

impl Registry {
    /// Returns the rule whose name is exactly `name`.
    pub(crate) fn find_rule(&self, name: &str) -> Option<&'static Rule> {
        self.rules.iter().copied().find(|rule| rule.name == name)
    }

    /// Returns the rule name that is closest to `name`, if any is close.
    pub(crate) fn suggest_rule_name(&self, name: &str) -> Option<&'static str> {
        spelling::find_closest_match(name, self.rules.iter().map(|rule| rule.name))
    }

    /// Returns every rule that tainted terrain disables in a map of `format`.
    pub(crate) fn list_terrain_rules(&self, format: Format) -> Vec<&'static Rule> {
        [self.playability_rules, &[self.symmetry_rule], (self.get_terrain_rules)(format)].concat()
    }
}
