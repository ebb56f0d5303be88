//! The results of linting: findings, with their labels and fixes.

use std::fmt;

use maplint_formats::geometry::Point;
use maplint_formats::{Edit, Span};

use super::rule::Rule;

/// How serious the consequence of a finding is, in ascending order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Severity {
    /// The game does what the author intended: retired options, legacy spellings, portability.
    Info,
    /// A setting has no effect or another value, a documented limit is exceeded, or the map plays incorrectly.
    Warning,
    /// The game rejects the file, drops or misparses part of the map, or a team cannot start or score.
    Error,
}

impl Severity {
    /// Returns the lowercase name that output and configuration use.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Info => "info",
            Self::Warning => "warning",
            Self::Error => "error",
        }
    }
}

impl fmt::Display for Severity {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.name())
    }
}

/// Whether a fix can be applied automatically, in ascending order of risk.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Applicability {
    /// Leaves the loaded map unchanged under every target, deletes only retired options and duplicates, and hides no
    /// defect.
    Safe,
    /// May change what the game loads. `--fix` applies it only with `--unsafe-fixes`.
    Unsafe,
    /// A choice that only the author can make. Editors list it, and `--fix` never applies it.
    Manual,
}

impl Applicability {
    /// Returns `Safe` if `condition` is true, and otherwise `Unsafe`.
    pub const fn safe_if(condition: bool) -> Self {
        if condition { Self::Safe } else { Self::Unsafe }
    }
}

/// A change to the text that resolves a finding.
#[derive(Clone, Debug, PartialEq)]
pub struct Fix {
    /// The description of the change, in the imperative.
    pub title: String,
    /// Whether the fix can be applied automatically.
    pub applicability: Applicability,
    /// Non-overlapping edits. Empty if the fix is outside the [`FixScope`](crate::FixScope) of the run.
    pub edits: Vec<Edit>,
}

/// A secondary location that is related to a finding.
#[derive(Clone, Debug, PartialEq)]
pub struct Label {
    /// The related text.
    pub span: Span,
    /// How that text relates to the finding.
    pub message: String,
}

/// A defect that a rule has reported.
#[derive(Clone, Debug, PartialEq)]
pub struct Finding {
    /// The rule that reported it.
    pub rule: &'static Rule,
    /// The severity, after any override in the settings.
    pub severity: Severity,
    /// The consequence in the game. It is one line, with no unprintable characters.
    pub message: String,
    /// The text that causes the defect.
    pub span: Span,
    /// Related locations.
    pub labels: Vec<Label>,
    /// Alternative fixes. The first is the default.
    pub fixes: Vec<Fix>,
    /// The point or route of the defect in the scene. Empty if it is the position of the object at `span`.
    pub scene_path: Vec<Point>,
}
