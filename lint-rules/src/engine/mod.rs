//! The lint engine: runs rules, applies suppression comments, tracks taint and combines fixes.
//!
//! It does not import any rule. All that it knows about particular rules is in the [`registry::Registry`] that the
//! crate root passes in.

pub(crate) mod context;
pub(crate) mod finding;
pub(crate) mod fixing;
pub(crate) mod group;
pub(crate) mod other_rules;
pub(crate) mod registry;
pub(crate) mod rule;
pub(crate) mod runner;
pub(crate) mod script;
pub(crate) mod settings;
pub(crate) mod sink;
pub(crate) mod skipping;
pub(crate) mod suppression;
pub(crate) mod taint;
pub(crate) mod trial;
