//! Tests whether walls or beams cross a segment at the start of the game.

use maplint_formats::geometry::{BoxIndex, Point, Rect, intersect_segments};
use maplint_formats::scene::{Geometry, SceneObject};

use crate::budget::{Budget, Budgeted};
use crate::gameplay::Gameplay;
use crate::space::wall_index::WallIndex;
use crate::terrain::Terrain;

/// Returns the ends of the beam of `object`, if it is a projector that is active at the start of the game.
pub(super) fn find_beam(object: &SceneObject) -> Option<[Point; 2]> {
    if let Geometry::Projector { beam, .. } = object.geometry { beam } else { None }
}

/// The obstacles to a shot: all walls, destructible or not, and the active beams.
pub(super) struct LineOfSight<'a> {
    terrain: &'a Terrain,
    /// The walls that `terrain` omits.
    passable_walls: WallIndex,
    beams: Vec<[Point; 2]>,
    beam_index: BoxIndex,
    budget: &'a Budget,
}

impl<'a> LineOfSight<'a> {
    pub(super) fn new(gameplay: Gameplay, terrain: &'a Terrain, budget: &'a Budget) -> Budgeted<Self> {
        let passable_walls = WallIndex::new(terrain.space.grid, terrain.iter_passable_solids(), budget)?;
        let beams: Vec<[Point; 2]> = gameplay.iter_objects().filter_map(find_beam).collect();
        let beam_index = BoxIndex::new(beams.iter().map(|&beam| Rect::from_points(beam)));
        Ok(Self { terrain, passable_walls, beams, beam_index, budget })
    }

    /// Whether a wall crosses the segment from `start` to `end`.
    pub(super) fn is_blocked_by_wall(&self, start: Point, end: Point) -> Budgeted<bool> {
        Ok(self.terrain.get_wall_index()?.find_first_crossing(start, end, self.budget)?.is_some()
            || self.passable_walls.find_first_crossing(start, end, self.budget)?.is_some())
    }

    /// Whether a wall or a beam crosses the segment from `start` to `end`.
    pub(super) fn is_shot_blocked(&self, start: Point, end: Point) -> Budgeted<bool> {
        let mut crosses_beam = false;
        let mut step_count = 0;
        self.beam_index.visit(Rect::from_points([start, end]), |index| {
            step_count += 1;
            crosses_beam |= intersect_segments((start, end), self.beams[index].into()).is_some();
        });
        self.budget.spend(step_count)?;
        Ok(crosses_beam || self.is_blocked_by_wall(start, end)?)
    }
}
