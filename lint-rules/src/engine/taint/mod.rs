//! Tracks what cannot be checked because of a defect that is reported elsewhere, which prevents cascading findings.
//!
//! A cause taints its subject only while it is displayed. If it is suppressed or its rule is off, the checks run on
//! what the game loads. If the game loads nothing, they are skipped, and `unchecked-playability` reports that.

pub(crate) mod cause;
mod defects;
mod detection;
mod unreadable_input;
mod visibility;

use cause::{Cause, Subject};
pub(crate) use defects::{find_option_on_line, find_repeated_teams, is_in_pixels};
use foldhash::HashSet;
use maplint_formats::Map;
use maplint_formats::bitfighter::{Class, Statement};
use maplint_formats::options::OptionId;
pub(crate) use unreadable_input::UnreadableInput;
use visibility::Visibility;

use super::context::Context;
use super::rule::Rule;

/// A fatal cause that is not displayed.
#[derive(Clone, Copy, Debug)]
pub(crate) struct HiddenCause {
    pub cause: Cause,
    /// The rule that would report it, but is suppressed or off.
    pub rule: Option<&'static Rule>,
}

/// The facts about a map that its defects have made unreliable.
#[derive(Debug)]
pub(crate) struct Taint {
    subjects: HashSet<Subject>,
    /// Whether the loaded walls or teleporters differ from the intended ones, which invalidates reachability.
    pub is_terrain_tainted: bool,
    /// Set if the terrain is tainted although no cause of that is displayed.
    pub hidden_cause: Option<HiddenCause>,
    has_mostly_widthless_walls: bool,
    /// Whether the game reads other settings than the rules do. Adding or removing any line is then unsafe.
    pub are_settings_tainted: bool,
}

impl Taint {
    /// Finds the causes in the map, and taints the subjects of those that are displayed or fatal.
    pub(crate) fn compute(context: &Context) -> Self {
        let causes = detection::find_causes(context.map, context.unreadable_input);
        let maximal_taint = Self::from_subjects(context.map, causes.iter().map(|cause| cause.subject).collect());
        if causes.is_empty() {
            return maximal_taint;
        }

        // With every subject tainted, the rules report causes and none of their consequences.
        let mut visibility = Visibility::new(context.with_taint(maximal_taint));
        let mut subjects = HashSet::default();
        for cause in &causes {
            if !subjects.contains(&cause.subject) && visibility.is_displayed(cause) {
                subjects.insert(cause.subject);
            }
        }

        let mut hidden_cause = None;
        for &cause in causes.iter().filter(|cause| cause.fatal_reason.is_some()) {
            let is_hidden = subjects.insert(cause.subject);
            if is_hidden && hidden_cause.is_none() && matches!(cause.subject, Subject::Syntax | Subject::Terrain) {
                hidden_cause = Some(HiddenCause { cause, rule: visibility.find_hidden_rule(&cause) });
            }
        }
        Self { hidden_cause, ..Self::from_subjects(context.map, subjects) }
    }

    fn from_subjects(map: &Map, subjects: HashSet<Subject>) -> Self {
        Self {
            is_terrain_tainted: subjects.contains(&Subject::Terrain) || subjects.contains(&Subject::Syntax),
            subjects,
            hidden_cause: None,
            has_mostly_widthless_walls: match map {
                Map::Bitfighter(level) => defects::has_mostly_widthless_walls(level),
                Map::Xpilot(_) | Map::Xp2(_) => false,
            },
            are_settings_tainted: match map {
                Map::Xpilot(map) => defects::has_misparsed_settings(map),
                Map::Xp2(map) => defects::has_misparsed_options(map),
                Map::Bitfighter(_) => false,
            },
        }
    }

    /// Whether a misspelled, dropped or unreadable line was intended to set the option `id`.
    pub(crate) fn is_option_tainted(&self, id: OptionId) -> bool {
        self.subjects.contains(&Subject::AllOptions) || self.subjects.contains(&Subject::Option(id))
    }

    /// Whether a statement of `class` is dropped or misparsed.
    pub(crate) fn is_class_tainted(&self, class: Class) -> bool {
        self.subjects.contains(&Subject::Class(class))
    }

    /// Whether the syntax, an option or a class is tainted.
    pub(crate) fn has_taint_besides_terrain(&self) -> bool {
        self.subjects.iter().any(|&subject| subject != Subject::Terrain)
    }

    /// Whether the number or the order of a level's teams is unreliable.
    pub(crate) fn are_teams_tainted(&self) -> bool {
        self.is_class_tainted(Class::Team)
    }

    /// Whether `statement` is a wall without a width, in a level where most walls have none.
    pub(crate) fn lacks_width(&self, statement: &Statement) -> bool {
        self.has_mostly_widthless_walls && defects::is_widthless_wall(statement)
    }
}
