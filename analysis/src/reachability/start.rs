//! Spawns that are located in free space.

use maplint_formats::scene::{ObjectId, Scene};

use crate::gameplay::{TeamId, is_spawn_for};
use crate::terrain::FreePoint;

/// A spawn, and the point from which its ships are free to move.
#[derive(Clone, Copy, Debug)]
pub(super) struct Start {
    pub(super) spawn: ObjectId,
    pub(super) point: FreePoint,
}

/// Iterates over the points of those `starts` that `team` uses.
pub(super) fn iter_team_points(scene: &Scene, starts: &[Start], team: TeamId) -> impl Iterator<Item = FreePoint> {
    starts.iter().filter(move |start| is_spawn_for(&scene[start.spawn], team)).map(|start| start.point)
}
