//! maplint's lint rules. Each finding states what the game will do with a map, on the line that causes it.
//!
//! [`lint`] returns the findings for a [`Document`], [`apply_fixes`] applies their fixes, and [`RULES`] lists the
//! rules. This crate does no I/O.
//!
//! ```
//! use maplint_formats::{Compression, Document, Format};
//! use maplint_rules::{Applicability, Settings, apply_fixes, lint};
//!
//! let source = "gravity: -0,5\nmapWidth: 8\nmapHeight: 3\n\
//!     mapData: \\multiline: END\nxxxxxxxx\nx _  _ x\nxxxxxxxx\nEND\n";
//! let document = Document::parse(source.into(), Format::Xpilot, None, Compression::Plain)?;
//! let settings = Settings::default();
//!
//! let findings = lint(&document, &settings)?;
//! assert_eq!(findings[0].rule.name, "invalid-value");
//! assert_eq!(&document.text()[findings[0].span], b"-0,5");
//!
//! let result = apply_fixes(&document, &settings, Applicability::Unsafe)?;
//! assert!(result.document.unwrap().text().bytes().starts_with(b"gravity: -0.5\n"));
//! # Ok::<(), maplint_formats::LimitError>(())
//! ```

#![warn(missing_docs, unreachable_pub)]

mod engine;
mod message;
mod playability;
mod registry;
mod rules;

use std::sync::Arc;

use engine::context::Context;
pub use engine::finding::{Applicability, Finding, Fix, Label, Severity};
pub use engine::fixing::{FixBatch, FixResult};
pub use engine::rule::{Example, Phase, Rule};
use engine::runner::run_phases;
pub use engine::settings::{FixScope, RuleLevel, Settings};
pub use engine::suppression::{SuppressionEdits, find_rule_names_start};
// The paths by which rules import the engine's modules.
use engine::taint::cause;
use engine::{context, script, sink, taint, trial};
use maplint_analysis::Analysis;
use maplint_formats::scene::SceneDetail;
use maplint_formats::{Document, LimitError, LoadMode};
use registry::REGISTRY;
pub use registry::SKIPPED_CHECKS_RULE;
pub use rules::RULES;

/// Runs every enabled rule. The findings are sorted by start offset.
pub fn lint(document: &Document, settings: &Settings) -> Result<Vec<Finding>, LimitError> {
    lint_phases(document, settings, &[Phase::Quick, Phase::Geometry])
}

/// Runs the enabled rules of `phases`. The union of the findings of all phases equals the result of [`lint`].
pub fn lint_phases(document: &Document, settings: &Settings, phases: &[Phase]) -> Result<Vec<Finding>, LimitError> {
    Ok(run_phases(&create_context(document, settings)?, phases))
}

/// Creates the gameplay analysis of `document`, for a host that shares it between [`lint_with_analysis`] and a preview.
///
/// The result is valid for this revision of `document` and these `settings`. To draw its scene, pass
/// [`SceneDetail::Rendering`]. The findings are the same at either `detail`.
pub fn analyze(document: &Document, settings: &Settings, detail: SceneDetail) -> Result<Arc<Analysis>, LimitError> {
    Ok(Arc::new(playability::build_analysis(&create_context(document, settings)?, detail)))
}

/// Like [`lint_phases`], but reads and fills the caches of `analysis`, which [`analyze`] created for `document`.
pub fn lint_with_analysis(
    document: &Document,
    settings: &Settings,
    phases: &[Phase],
    analysis: &Arc<Analysis>,
) -> Result<Vec<Finding>, LimitError> {
    Ok(run_phases(&create_context(document, settings)?.with_analysis(Arc::clone(analysis)), phases))
}

/// Lints `document` and applies the default fixes up to `max_applicability`, repeatedly, until none is left.
///
/// An [`Applicability::Manual`] fix is never applied.
pub fn apply_fixes(
    document: &Document,
    settings: &Settings,
    max_applicability: Applicability,
) -> Result<FixResult, LimitError> {
    engine::fixing::apply_fixes(document, settings, &REGISTRY, max_applicability)
}

/// Fails if loading `document` exceeds a limit, because its map is then incomplete.
fn create_context<'a>(document: &'a Document, settings: &'a Settings) -> Result<Context<'a>, LimitError> {
    document.check_limits(LoadMode::Recovered)?;
    Ok(Context::new(document, settings, &REGISTRY))
}
