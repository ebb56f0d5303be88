//! The indices of a scene's walls and objects, and the result of comparing them with their images.

use maplint_formats::geometry::Point;
use maplint_formats::scene::Scene;

use super::objects::ObjectIndex;
use super::walls::WallIndex;
use super::world::{World, compute_mean};
use crate::budget::Budget;
use crate::symmetry::group::Symmetry;
use crate::symmetry::isometry::Isometry;

pub(super) struct Matcher<'a> {
    pub(super) world: World,
    pub(super) objects: ObjectIndex<'a>,
    pub(super) walls: WallIndex<'a>,
    /// The mean position of the edges and objects, which every symmetry of a bounded world nearly preserves.
    pub(super) centroid: Point,
}

impl<'a> Matcher<'a> {
    pub(super) fn new(scene: &'a Scene, budget: &'a Budget) -> Self {
        let world = World::new(scene);
        let objects = ObjectIndex::new(scene, world, budget);
        let walls = WallIndex::new(scene, world, budget);
        let positions = objects.items.iter().map(|item| item.position);
        let centroid = compute_mean(positions.chain(walls.edges.iter().map(|edge| edge.start)));
        Self { world, objects, walls, centroid }
    }

    /// Whether two isometries are equal within the tolerance for objects.
    pub(super) fn is_same_isometry(&self, first: Isometry, second: Isometry) -> bool {
        let [first_image, second_image] = [first, second].map(|isometry| isometry.map_point(self.centroid));
        first.has_same_orientation(second)
            && self.world.is_within(first_image, second_image, self.world.object_tolerance)
    }
}

/// A symmetry of a scene, with the parts that break it.
pub(super) struct ShapeSymmetry {
    pub(super) symmetry: Symmetry,
    /// Whether some object has no image.
    pub(super) has_unmatched_objects: bool,
    /// The indices of the edges that have a point without an image.
    pub(super) unmatched_edges: Vec<usize>,
}
