//! Findings and fixes, tested on the examples of the rules, on the fixtures and on seeded mutations.

mod added_errors;
mod examples;
mod fairness;
mod file_variants;

pub mod fix_properties;
mod fixing;
mod grid_repair;
mod level_findings;
mod level_gameplay;
mod mutations;
mod severities;
mod skipping;
mod snapshots;
mod suppression;
mod xp2_findings;
mod xp2_fixes;
mod xp2_mutations;
mod xpilot_findings;
mod xpilot_gameplay;
