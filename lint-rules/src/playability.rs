//! Adapts the lint context to [`maplint_analysis`], by converting taint and scripts to assumptions.

use std::collections::BTreeSet;
use std::sync::Arc;

use maplint_analysis::{Analysis, Assumptions, ReachabilityResult};
use maplint_formats::bitfighter::Level;
use maplint_formats::options::{OptionId, Options};
use maplint_formats::scene::{ObjectId, Scene, SceneDetail};
use maplint_formats::xpilot::select_game_mode;
use maplint_formats::{GameMode, Map};

use crate::Context;
use crate::taint::Taint;

/// The options that determine the objectives of an XPilot map.
const MODE_OPTIONS: [OptionId; 3] = [OptionId::Timing, OptionId::TeamPlay, OptionId::CheckpointRadius];
/// The options that give ships items with which they pass through any wall.
const WALL_BYPASS_OPTIONS: [OptionId; 2] = [OptionId::InitialPhasings, OptionId::InitialHyperJumps];

/// The input of the reachability rules.
pub(crate) struct Playability {
    analysis: Arc<Analysis>,
    /// If set, there is no [`Playability::result`].
    pub(crate) is_over_budget: bool,
}

impl Playability {
    /// Runs the reachability analysis. Returns `None` if the terrain is tainted.
    pub(crate) fn from_context(context: &Context) -> Option<Self> {
        if context.taint().is_terrain_tainted {
            return None;
        }
        let analysis = Arc::clone(context.analysis());
        Some(Self { is_over_budget: analysis.reachability().is_err(), analysis })
    }

    pub(crate) fn scene(&self) -> &Scene {
        self.analysis.scene()
    }

    pub(crate) fn result(&self) -> Option<&ReachabilityResult> {
        self.analysis.reachability().ok()
    }
}

/// Builds the scene of the context's map at `detail`, and the assumptions under which rules check it.
pub(crate) fn build_analysis(context: &Context, detail: SceneDetail) -> Analysis {
    let scene = context.map.build_scene(detail);
    let taint = context.taint();
    let mut assumptions = Assumptions::from_scene(&scene);
    if let Some(options) = context.map.options() {
        assumptions.mode = find_configured_mode(options, taint);
        assumptions.is_complete = !may_bypass_walls(options, taint);
    }
    if let Map::Bitfighter(level) = context.map {
        if taint.are_teams_tainted() {
            assumptions.mode = None;
        }
        assumptions.is_complete = !context.may_run_script();
        assumptions.ignored_objects = find_misparsed_objects(&scene, level, taint);
    }
    Analysis::new(scene, assumptions)
}

/// Returns the mode that `options` request, even if the game disables it. Returns `None` if they are tainted.
fn find_configured_mode(options: &Options, taint: &Taint) -> Option<GameMode> {
    if MODE_OPTIONS.into_iter().any(|id| taint.is_option_tainted(id)) {
        return None;
    }
    Some(select_game_mode(options.get_bool(OptionId::Timing), options.get_bool(OptionId::TeamPlay)))
}

fn may_bypass_walls(options: &Options, taint: &Taint) -> bool {
    WALL_BYPASS_OPTIONS.into_iter().any(|id| taint.is_option_tainted(id) || options.get_number(id) >= 1.0)
}

/// Returns the objects whose statements are misparsed, and which are therefore not where the author intended.
fn find_misparsed_objects(scene: &Scene, level: &Level, taint: &Taint) -> BTreeSet<ObjectId> {
    let mut ids = BTreeSet::new();
    for object in &scene.objects {
        let statement = level.statement(level.text().find_line_index(object.span.start));
        if statement.is_misparsed()
            && statement.intended_directive().is_none_or(|directive| taint.is_class_tainted(directive.class))
        {
            ids.insert(object.id);
        }
    }
    ids
}
