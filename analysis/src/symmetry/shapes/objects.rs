//! The objects that affect play, and the search for their images.

use maplint_formats::geometry::{Point, Rect, iter_edges};
use maplint_formats::scene::{GravityKind, ObjectKind, Owner, Scene, SceneObject};

use super::result::{Element, Site};
use super::world::{World, WrappingIndex, measure_to_segment};
use crate::budget::{Budget, Budgeted};
use crate::symmetry::group::Transform;
use crate::symmetry::isometry::Isometry;

const STEPS_PER_QUERY: usize = 16;
/// The cosine of the largest angle between directions that match.
const MIN_FACING_COSINE: f64 = 0.9;

/// An object, reduced to the properties that a symmetry must preserve.
pub(super) struct Item<'a> {
    pub(super) element: Element,
    /// Only items with the same name correspond.
    pub(super) name: &'static str,
    pub(super) kind: ObjectKind,
    pub(super) owner: Owner,
    /// For an area, the centroid of its outline, which unlike the center of its bounds commutes with rotation.
    pub(super) position: Point,
    facing: Option<Point>,
    exit: Option<Point>,
    outline: &'a [Point],
}

impl<'a> Item<'a> {
    fn new(scene: &Scene, object: &'a SceneObject) -> Self {
        let outline = object.geometry.outline().unwrap_or_default();
        let facing = match object.kind {
            // A ship turns before it leaves its base.
            ObjectKind::Spawn => None,
            ObjectKind::Gravity(GravityKind::Current(direction)) => Some(direction.to_vector()),
            _ => object.facing,
        };
        let is_team_ignored = scene.teams.is_empty() && matches!(object.owner, Owner::Team(_));
        Self {
            element: Element::Object(object.id),
            name: object.name,
            kind: object.kind,
            owner: if is_team_ignored { Owner::Neutral } else { object.owner },
            position: compute_centroid(outline).unwrap_or(object.position),
            facing,
            exit: None,
            outline,
        }
    }

    pub(super) fn to_site(&self) -> Site {
        Site { element: self.element, position: self.position }
    }
}

/// Returns the centroid of the edges of `outline`, or `None` if they have no length.
fn compute_centroid(outline: &[Point]) -> Option<Point> {
    let mut moment = Point::default();
    let mut perimeter = 0.0;
    for (start, end) in iter_edges(outline) {
        moment = moment + (start + end) * (start.distance(end) / 2.0);
        perimeter += start.distance(end);
    }
    (perimeter > 0.0).then(|| moment * perimeter.recip())
}

/// Whether objects of `kind` are compared. The order of checkpoints gives a course a direction, so they are not.
fn is_compared(kind: ObjectKind) -> bool {
    use ObjectKind::{Checkpoint, Decoration, Line, ScriptZone, Text};
    !matches!(kind, Checkpoint | Decoration | Line | ScriptZone | Text)
}

/// Whether `isometry` maps an object of `kind` to one of `image_kind`, apart from its direction.
fn is_kind_image(kind: ObjectKind, image_kind: ObjectKind, isometry: Isometry) -> bool {
    use GravityKind::{Clockwise, Counterclockwise, Current};
    match [kind, image_kind] {
        [ObjectKind::Gravity(Current(_)), ObjectKind::Gravity(Current(_))] => true,
        [ObjectKind::Gravity(Clockwise | Counterclockwise), ObjectKind::Gravity(Clockwise | Counterclockwise)] => {
            (kind != image_kind) == isometry.is_reflection()
        }
        _ => kind == image_kind,
    }
}

pub(super) struct ObjectIndex<'a> {
    pub(super) items: Vec<Item<'a>>,
    world: World,
    index: WrappingIndex,
    budget: &'a Budget,
}

impl<'a> ObjectIndex<'a> {
    pub(super) fn new(scene: &'a Scene, world: World, budget: &'a Budget) -> Self {
        let mut items = Vec::new();
        for object in &scene.objects {
            if is_compared(object.kind) && object.kind != ObjectKind::Teleporter {
                items.push(Item::new(scene, object));
            }
        }
        for link in &scene.links {
            let entrance = Item::new(scene, &scene[link.source]);
            items.push(Item { element: Element::Link(link.id), exit: Some(link.destination), ..entrance });
        }
        let boxes: Vec<Rect> = items.iter().map(|item| Rect::from_points([item.position])).collect();
        Self { items, world, index: WrappingIndex::new(world, &boxes), budget }
    }

    /// Returns the index of the nearest item to the image of `item` that has its name and satisfies `predicate`.
    fn find_nearest(
        &self,
        item: &Item,
        isometry: Isometry,
        predicate: impl Fn(&Item) -> bool,
    ) -> Budgeted<Option<usize>> {
        let mut nearest = None;
        let mut min_distance = self.world.object_tolerance;
        let mut step_count = STEPS_PER_QUERY;
        let max_step_count = self.budget.remaining_steps();
        self.index.visit_near(isometry.map_point(item.position), min_distance, |index, image| {
            let other = &self.items[index];
            step_count += 1 + item.outline.len() * other.outline.len();
            let distance = other.position.distance(image);
            if distance <= min_distance && other.name == item.name && step_count <= max_step_count && predicate(other) {
                nearest = Some(index);
                min_distance = distance;
            }
        });
        self.budget.spend(step_count)?;
        Ok(nearest)
    }

    /// Returns the index of an item with the name of `item` at its image, whatever its owner and shape.
    pub(super) fn find_by_position(&self, item: &Item, isometry: Isometry) -> Budgeted<Option<usize>> {
        self.find_nearest(item, isometry, |_| true)
    }

    /// Returns the index of an item that equals the image of the item at `index`.
    pub(super) fn find_image(&self, index: usize, transform: &Transform) -> Budgeted<Option<usize>> {
        let item = &self.items[index];
        let isometry = transform.isometry;
        let owner = transform.teams.map_owner(item.owner);
        let is_equal = |other: &Item| other.owner == owner && self.has_same_shape(item, other, isometry);
        let image_index = self.find_nearest(item, isometry, is_equal)?;
        // An item that is off the axis by the tolerance is twice as far from its image.
        let is_on_axis =
            self.world.is_within(isometry.map_point(item.position), item.position, 2.0 * self.world.object_tolerance);
        if image_index.is_none() && is_on_axis && item.outline.is_empty() && is_equal(item) {
            return Ok(Some(index));
        }
        Ok(image_index)
    }

    fn has_same_shape(&self, item: &Item, other: &Item, isometry: Isometry) -> bool {
        let tolerance = self.world.object_tolerance;
        if let Some((facing, other_facing)) = item.facing.zip(other.facing)
            && isometry.map_vector(facing).dot(other_facing) < MIN_FACING_COSINE
        {
            return false;
        }
        if let Some((exit, other_exit)) = item.exit.zip(other.exit)
            && !self.world.is_within(isometry.map_point(exit), other_exit, tolerance)
        {
            return false;
        }
        let residual = self.world.reduce_vector(isometry.map_point(item.position) - other.position);
        let isometry = isometry.with_image(item.position, other.position + residual);
        is_kind_image(item.kind, other.kind, isometry)
            && is_on_outline(item.outline, isometry, other.outline, tolerance)
            && is_on_outline(other.outline, isometry.invert(), item.outline, tolerance)
    }
}

/// Whether the image of each of `vertices` is within `tolerance` of an edge of `outline`.
fn is_on_outline(vertices: &[Point], isometry: Isometry, outline: &[Point], tolerance: f64) -> bool {
    vertices.iter().all(|&vertex| {
        let image = isometry.map_point(vertex);
        iter_edges(outline).any(|(start, end)| measure_to_segment(image, start, end) <= tolerance)
    })
}
