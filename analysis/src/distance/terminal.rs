//! Finds the free points at which flights to or from an object start and end.

use std::f64::consts::TAU;

use maplint_formats::geometry::{Point, Rect, iter_edges, polygon_contains};
use maplint_formats::scene::{Geometry, ObjectKind, SceneObject};

use super::cell_grid::EdgeGrid;
use crate::budget::{Budget, Budgeted};

const RAY_COUNT: u32 = 16;
const STEPS_PER_RAY: u32 = 16;
const BISECTION_COUNT: u32 = 12;
const RANKS_PER_SHIP_RADIUS: f64 = 16.0;
const TRIGGER_SAMPLE_COUNT: u32 = 24;
/// Limits the number of samples on a long outline, in addition to its vertices.
const MAX_OUTLINE_SAMPLE_COUNT: f64 = 64.0;

/// A point at which a ship is clear of all wall edges.
#[derive(Clone, Copy)]
pub(super) struct Contact {
    pub(super) position: Point,
    /// Increases with the distance from the object. A flight uses the reachable contacts of the lowest rank.
    pub(super) rank: u32,
}

/// Finds contacts among the walls of `grid`.
#[derive(Clone, Copy)]
pub(super) struct ContactFinder<'a> {
    pub(super) grid: &'a EdgeGrid,
    pub(super) budget: &'a Budget,
}

impl ContactFinder<'_> {
    /// Returns the contacts on the outline of a zone, or at the center of any other objective.
    pub(super) fn find_objective_contacts(self, object: &SceneObject) -> Budgeted<Vec<Contact>> {
        let body_radius = object.geometry.body_radius();
        let contact_radius = match (&object.geometry, object.kind) {
            (Geometry::Polygon { outline }, _) => return self.find_outline_contacts(outline),
            (&Geometry::Checkpoint { trigger_radius, .. }, _) => trigger_radius,
            // Includes the centers of the adjacent blocks, but no point of a diagonal one.
            (_, ObjectKind::Treasure | ObjectKind::EmptyTreasure) => 2.0 * body_radius,
            _ => body_radius + self.grid.ship_radius,
        };
        self.find_contacts_within(object.position, contact_radius)
    }

    /// Returns the points at which a ship triggers a teleporter or wormhole.
    pub(super) fn find_entrance_contacts(self, object: &SceneObject) -> Budgeted<Vec<Contact>> {
        if let Some(outline) = object.geometry.outline() {
            return self.find_outline_contacts(outline);
        }
        let radius = object.geometry.body_radius();
        let mut points = vec![object.position];
        if object.kind == ObjectKind::Teleporter {
            points.extend(iter_directions(TRIGGER_SAMPLE_COUNT).map(|direction| object.position + direction * radius));
        } else {
            let block = Rect::from_points([object.position]).inflate(radius).corners();
            points.extend(iter_edges(&block).flat_map(|(start, end)| [start, (start + end) * 0.5]));
        }
        let mut contacts = Vec::new();
        for position in points {
            self.push_if_clear(Contact { position, rank: 0 }, &mut contacts)?;
        }
        Ok(contacts)
    }

    /// Returns where a ship that appears at `position` starts to fly. If it overlaps a wall, it moves away from it.
    pub(super) fn find_start_contacts(self, position: Point) -> Budgeted<Vec<Contact>> {
        if self.grid.is_point_clear(position, self.budget)? {
            return Ok(vec![Contact { position, rank: 0 }]);
        }
        let mut contacts = Vec::new();
        for contact in self.find_contacts_within(position, 2.0 * self.grid.ship_radius)? {
            if !self.grid.crosses_edge((position, contact.position), self.budget)? {
                contacts.push(contact);
            }
        }
        let min_rank = contacts.iter().map(|contact| contact.rank).min();
        contacts.retain(|contact| Some(contact.rank) == min_rank);
        Ok(contacts)
    }

    /// Returns `center` if it is clear, and the points within `radius` at which rays from it become clear of a wall.
    pub(super) fn find_contacts_within(self, center: Point, radius: f64) -> Budgeted<Vec<Contact>> {
        let mut contacts = Vec::new();
        let is_center_clear = self.push_if_clear(Contact { position: center, rank: 0 }, &mut contacts)?;
        let step = radius / f64::from(STEPS_PER_RAY);
        for direction in iter_directions(RAY_COUNT) {
            let mut was_clear = is_center_clear;
            for step_index in 1..=STEPS_PER_RAY {
                let distance = step * f64::from(step_index);
                let is_clear = self.grid.is_point_clear(center + direction * distance, self.budget)?;
                if is_clear && !was_clear {
                    let position =
                        self.bisect(center + direction * (distance - step), center + direction * distance)?;
                    let rank = position.distance(center) / self.grid.ship_radius * RANKS_PER_SHIP_RADIUS;
                    contacts.push(Contact { position, rank: 1 + rank.round() as u32 });
                }
                was_clear = is_clear;
            }
        }
        Ok(contacts)
    }

    /// Returns a clear point near the boundary of the free space between `blocked` and `clear`.
    fn bisect(self, mut blocked: Point, mut clear: Point) -> Budgeted<Point> {
        for _ in 0..BISECTION_COUNT {
            let middle = (blocked + clear) * 0.5;
            if self.grid.is_point_clear(middle, self.budget)? {
                clear = middle;
            } else {
                blocked = middle;
            }
        }
        Ok(clear)
    }

    /// Samples `outline`. Where a wall prevents a ship's center from reaching it, the ship's hull touches it instead.
    fn find_outline_contacts(self, outline: &[Point]) -> Budgeted<Vec<Contact>> {
        let ship_radius = self.grid.ship_radius;
        let perimeter: f64 = iter_edges(outline).map(|(start, end)| start.distance(end)).sum();
        let spacing = ship_radius.max(perimeter / MAX_OUTLINE_SAMPLE_COUNT);
        let mut contacts = Vec::new();
        for (start, end) in iter_edges(outline).filter(|(start, end)| start != end) {
            let hull_offset = (end - start).normalize().outward_normal() * (1.001 * ship_radius);
            let sample_count = (start.distance(end) / spacing).round().max(1.0);
            for sample_index in 0..=sample_count as u32 {
                let position = start + (end - start) * (f64::from(sample_index) / sample_count);
                let is_duplicate = contacts.last().is_some_and(|last: &Contact| last.position == position);
                if !is_duplicate && !self.push_if_clear(Contact { position, rank: 0 }, &mut contacts)? {
                    self.push_if_clear(Contact { position: position + hull_offset, rank: 1 }, &mut contacts)?;
                    self.push_if_clear(Contact { position: position - hull_offset, rank: 1 }, &mut contacts)?;
                }
            }
        }
        let center = Rect::from_points(outline.iter().copied()).center();
        if polygon_contains(outline, center) {
            self.push_if_clear(Contact { position: center, rank: 1 }, &mut contacts)?;
        }
        Ok(contacts)
    }

    /// Appends `contact` to `contacts` and returns true if a ship fits there.
    fn push_if_clear(self, contact: Contact, contacts: &mut Vec<Contact>) -> Budgeted<bool> {
        let is_clear = self.grid.is_point_clear(contact.position, self.budget)?;
        if is_clear {
            contacts.push(contact);
        }
        Ok(is_clear)
    }
}

/// Iterates over `count` evenly spaced unit vectors.
fn iter_directions(count: u32) -> impl Iterator<Item = Point> {
    (0..count).map(move |index| Point::from_angle(TAU * f64::from(index) / f64::from(count)))
}
