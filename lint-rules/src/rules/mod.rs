//! The rules: one module for each, grouped by the input that it checks.

pub(crate) mod bitfighter;
pub(crate) mod common;
pub(crate) mod gameplay;
pub(crate) mod options;
pub(crate) mod xp2;
pub(crate) mod xpilot;

use std::sync::LazyLock;

use crate::engine::rule::Rule;

/// Every rule, sorted by name.
pub static RULES: LazyLock<Vec<&'static Rule>> = LazyLock::new(|| {
    let mut rules =
        [common::RULES, xpilot::RULES, bitfighter::RULES, options::RULES, gameplay::RULES, xp2::RULES].concat();
    rules.sort_by_key(|rule| rule.name);
    rules
});

/// The imports that nearly every rule needs.
mod prelude {
    pub(crate) use maplint_formats::{Edit, Span};

    pub(crate) use crate::engine::context::Context;
    pub(crate) use crate::engine::finding::{Applicability, Severity};
    pub(crate) use crate::engine::group::Group;
    pub(crate) use crate::engine::rule::{Check, Example, Phase, Rule};
    pub(crate) use crate::engine::sink::FindingSink;
}
