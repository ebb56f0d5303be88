//! The configuration of one run of the linter.

use std::sync::Arc;

use foldhash::HashMap;
use maplint_formats::{EditHistory, Span};

use super::finding::{Applicability, Severity};
use super::rule::Rule;

/// The configured level of a rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RuleLevel {
    /// The rule does not run.
    Off,
    /// The rule chooses the severity of each finding by its consequence.
    Default,
    /// Every finding has this severity.
    Fixed(Severity),
}

/// Selects the fixes whose edits are computed. Some fixes rewrite a whole file, which is too slow for a keystroke.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum FixScope {
    /// No fix is used, so a rule may omit those that are expensive to find.
    None,
    /// Every fix is listed, without its edits.
    #[default]
    Titles,
    /// The fixes of findings that touch this span have edits.
    Touching(Span),
    /// Safe fixes have edits.
    Safe,
    /// Every fix has edits.
    All,
}

impl FixScope {
    /// Whether the caller lists the unsafe fixes of a finding at `span`.
    pub(crate) fn needs_titles(self, span: Span) -> bool {
        match self {
            Self::None | Self::Safe => false,
            Self::Touching(selection) => selection.touches(span),
            Self::Titles | Self::All => true,
        }
    }

    /// Whether the caller needs the edits of a fix with `applicability`, for a finding at `span`.
    pub(crate) fn needs_edits(self, span: Span, applicability: Applicability) -> bool {
        match self {
            Self::None | Self::Titles => false,
            Self::Touching(selection) => selection.touches(span),
            Self::Safe => applicability == Applicability::Safe,
            Self::All => true,
        }
    }
}

/// Returns whether the map's directory has a file with the given name.
type SiblingPredicate = Arc<dyn Fn(&str) -> bool + Send + Sync>;

/// The configuration of the linter. The default enables every rule, and lists fixes without their edits.
#[derive(Clone, Default)]
pub struct Settings {
    /// The levels by rule name. A rule without an entry has [`RuleLevel::Default`].
    pub levels: HashMap<&'static str, RuleLevel>,
    /// Whether the user chose the target. If so, portability to the game's other version is not checked.
    pub has_named_target: bool,
    /// The fixes whose edits are computed.
    pub fix_scope: FixScope,
    /// Whether to ignore [`Settings::MAX_FINDINGS_PER_RULE`].
    pub is_uncapped: bool,
    /// Tests for a file in the map's directory. `None` if the map has no directory.
    pub has_sibling: Option<SiblingPredicate>,
    /// The edits that the author has made in an editor. They affect fixes, and never findings.
    pub edit_history: Arc<EditHistory>,
}

impl Settings {
    /// The number of findings that one rule reports in one file, unless `is_uncapped` is set.
    pub const MAX_FINDINGS_PER_RULE: usize = 50;

    /// Returns the configured level of `rule`.
    pub fn get_level(&self, rule: &Rule) -> RuleLevel {
        self.levels.get(rule.name).copied().unwrap_or(RuleLevel::Default)
    }

    /// Whether the level of `rule` is not [`RuleLevel::Off`].
    pub fn is_enabled(&self, rule: &Rule) -> bool {
        self.get_level(rule) != RuleLevel::Off
    }
}
