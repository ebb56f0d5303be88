//! The input of every rule, and the derived facts that rules share.

use std::cell::{OnceCell, RefCell};
use std::sync::Arc;

use maplint_analysis::Analysis;
use maplint_formats::bitfighter::Class;
use maplint_formats::scene::SceneDetail;
use maplint_formats::{Document, LoadMode, Map, Text};

use super::registry::Registry;
use super::rule::Rule;
use super::script::{Script, ScriptStatus};
use super::settings::Settings;
use super::taint::{Taint, UnreadableInput};
use crate::playability::{Playability, build_analysis};

/// The document that one run of the linter checks. Derived facts are computed on first use.
pub(crate) struct Context<'a> {
    pub document: &'a Document,
    pub text: &'a Text,
    /// Loaded with error recovery, so that one defect does not cause findings in the rest of the file.
    pub map: &'a Map,
    pub settings: &'a Settings,
    pub registry: &'static Registry,
    /// Set if the file is not text that the game can read. Checks of the map are then skipped.
    pub unreadable_input: Option<UnreadableInput>,
    cache: Cache<'a>,
    /// The rules that stopped early because they exceeded a work budget of their own.
    over_budget_rules: RefCell<Vec<&'static Rule>>,
}

#[derive(Default)]
struct Cache<'a> {
    taint: OnceCell<Taint>,
    script: OnceCell<Option<Script<'a>>>,
    analysis: OnceCell<Arc<Analysis>>,
    playability: OnceCell<Option<Playability>>,
}

impl<'a> Context<'a> {
    pub(crate) fn new(document: &'a Document, settings: &'a Settings, registry: &'static Registry) -> Self {
        Self {
            document,
            text: document.text(),
            map: document.map(LoadMode::Recovered),
            settings,
            registry,
            unreadable_input: UnreadableInput::detect(document.text(), document.format()),
            cache: Cache::default(),
            over_budget_rules: RefCell::default(),
        }
    }

    /// Returns a new context for the same document that uses `taint` instead of computing its own.
    pub(crate) fn with_taint(&self, taint: Taint) -> Self {
        let cache = Cache { taint: taint.into(), ..Cache::default() };
        Self { cache, over_budget_rules: RefCell::default(), ..*self }
    }

    /// Returns this context with the host's `analysis`, so that it does not build its own.
    pub(crate) fn with_analysis(mut self, analysis: Arc<Analysis>) -> Self {
        self.cache.analysis = analysis.into();
        self
    }

    /// Returns what other defects have made unreliable.
    pub(crate) fn taint(&self) -> &Taint {
        self.cache.taint.get_or_init(|| Taint::compute(self))
    }

    /// Returns the level's script. Its file is looked up once.
    pub(crate) fn script(&self) -> Option<Script<'a>> {
        let Map::Bitfighter(level) = self.map else { return None };
        *self.cache.script.get_or_init(|| Script::find(level, self.settings))
    }

    /// Returns the gameplay analysis that all rules of this run share.
    pub(crate) fn analysis(&self) -> &Arc<Analysis> {
        self.cache.analysis.get_or_init(|| Arc::new(build_analysis(self, SceneDetail::Analysis)))
    }

    /// Returns the reachability result, or `None` if the terrain is tainted.
    pub(crate) fn playability(&self) -> Option<&Playability> {
        self.cache.playability.get_or_init(|| Playability::from_context(self)).as_ref()
    }

    /// Whether a script may add walls and objects to the level. A misparsed `Script` line counts as a script.
    pub(crate) fn may_run_script(&self) -> bool {
        self.script().is_some_and(|script| script.status != ScriptStatus::Missing)
            || self.taint().is_class_tainted(Class::Script)
    }

    /// Records that `rule` has not checked the whole map, so that `unchecked-playability` reports that.
    pub(crate) fn mark_over_budget(&self, rule: &'static Rule) {
        let mut rules = self.over_budget_rules.borrow_mut();
        if !rules.contains(&rule) {
            rules.push(rule);
        }
    }

    /// Returns the rules that have been passed to [`Context::mark_over_budget`].
    pub(crate) fn list_over_budget_rules(&self) -> Vec<&'static Rule> {
        self.over_budget_rules.borrow().clone()
    }
}
