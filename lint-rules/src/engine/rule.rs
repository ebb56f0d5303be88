//! The definition of a rule: its name, documentation, examples and checks.

use std::fmt;

use maplint_formats::Format;
use maplint_formats::bitfighter::Level;
use maplint_formats::options::Options;
use maplint_formats::xp2::PolygonMap;
use maplint_formats::xpilot::BlockMap;

use super::context::Context;
use super::sink::FindingSink;
use super::suppression::Comment;
use crate::playability::Playability;

/// A class of rules by cost, so that a host can schedule them separately.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    /// Fast enough to run on every keystroke.
    Quick,
    /// Needs the geometry of the whole map, so an editor runs it in the background.
    Geometry,
}

/// A check function, by the input that it takes. A rule has one for each kind of map in which its defect can occur.
#[derive(Clone, Copy)]
pub(crate) enum Check {
    /// Runs on any format, even if the file is not readable text.
    Bytes(fn(&Context, &mut FindingSink)),
    /// Runs on the options of either XPilot format.
    Options(fn(&Context, &Options, &mut FindingSink)),
    /// Runs on a block map.
    Xpilot(fn(&Context, &BlockMap, &mut FindingSink)),
    /// Runs on a level.
    Bitfighter(fn(&Context, &Level, &mut FindingSink)),
    /// Runs on a polygon map.
    Xp2(fn(&Context, &PolygonMap, &mut FindingSink)),
    /// Runs on any format, unless the terrain is tainted.
    Reachability(fn(&Context, &Playability, &mut FindingSink)),
    /// Runs after all other checks, whichever phases were selected. It must be the only check of its rule.
    Suppressions(SuppressionCheck),
}

/// Receives the suppression comments, in which the used entries are marked, and the phases that have run.
pub(crate) type SuppressionCheck = fn(&Context, &[Comment], &[Phase], &mut FindingSink);

/// A map fragment with and without the defect of a rule. Tests lint both versions.
pub struct Example {
    /// The format of both fragments.
    pub format: Format,
    /// The fragment that the rule reports.
    pub bad: &'static str,
    /// The corrected fragment.
    pub good: &'static str,
}

impl Example {
    pub(crate) const fn xpilot(bad: &'static str, good: &'static str) -> Self {
        Self { format: Format::Xpilot, bad, good }
    }

    pub(crate) const fn bitfighter(bad: &'static str, good: &'static str) -> Self {
        Self { format: Format::Bitfighter, bad, good }
    }

    pub(crate) const fn xp2(bad: &'static str, good: &'static str) -> Self {
        Self { format: Format::Xp2, bad, good }
    }
}

/// A lint rule. [`RULES`](crate::RULES) lists them all.
pub struct Rule {
    /// The unique kebab-case name, which describes the defect.
    pub name: &'static str,
    /// A one-line description of the defect.
    pub summary: &'static str,
    /// What the game does and what the fixes do, in Markdown.
    pub explanation: &'static str,
    /// At least one for each format that the rule applies to.
    pub examples: &'static [Example],
    /// The phase in which the rule runs.
    pub phase: Phase,
    pub(crate) checks: &'static [Check],
}

impl Rule {
    /// Iterates over the formats that the rule applies to.
    pub fn formats(&self) -> impl Iterator<Item = Format> {
        Format::ALL.iter().copied().filter(|&format| self.examples.iter().any(|example| example.format == format))
    }

    /// Returns the check of a rule that inspects suppression comments instead of the map.
    pub(crate) fn find_suppression_check(&self) -> Option<SuppressionCheck> {
        match self.checks {
            [Check::Suppressions(check)] => Some(*check),
            _ => None,
        }
    }
}

impl PartialEq for Rule {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl fmt::Debug for Rule {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.name)
    }
}
