//! What the caller knows about a map beyond its scene.

use std::collections::BTreeSet;

use maplint_formats::GameMode;
use maplint_formats::scene::{ObjectId, Scene};

/// Which parts of a scene the analysis may rely on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Assumptions {
    /// The mode whose objectives teams must reach. `None` if the mode or the teams are uncertain.
    pub mode: Option<GameMode>,
    /// Whether ships start only at the scene's spawns, and move only through its free space, links and wormholes.
    ///
    /// If false, the analysis reports only objects inside walls.
    pub is_complete: bool,
    /// The objects to treat as absent, for example because their statements are misparsed.
    pub ignored_objects: BTreeSet<ObjectId>,
}

impl Assumptions {
    /// Assumes that `scene` is what its author intended, and that it is complete unless it has a script.
    pub fn from_scene(scene: &Scene) -> Self {
        Self { mode: Some(scene.mode), is_complete: !scene.has_script, ignored_objects: BTreeSet::new() }
    }
}
