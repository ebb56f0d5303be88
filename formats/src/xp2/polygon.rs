//! Polygons and their edges.

use super::clicks::Clicks;
use super::elements::Tag;
use super::node::NodeId;
use crate::geometry::Point;

/// The edge that one `Offset` defines, before the server splits it.
#[derive(Clone, Copy, Debug)]
pub struct Edge {
    pub(super) node: u32,
    /// The start vertex.
    pub from: Clicks,
    /// The end vertex.
    pub to: Clicks,
    pub(super) style: Option<u16>,
    /// Whether the edge has the `internal` style, which disables collisions.
    pub is_internal: bool,
}

impl Edge {
    /// The `Offset` element.
    pub fn node(&self) -> NodeId {
        self.node as NodeId
    }

    /// An index into the edge styles. `None` for `internal`, and for a style that is not declared.
    pub fn style(&self) -> Option<usize> {
        self.style.map(usize::from)
    }

    /// The vector from the start vertex to the end vertex.
    pub fn offset(&self) -> Clicks {
        self.to - self.from
    }

    /// Returns the intersection of `other` with the line through this edge, if `other` extends more than
    /// `TOLERANCE_PX` to both sides of the line.
    fn find_line_intersection(&self, other: &Self) -> Option<Point> {
        /// Smaller distances are rounding errors.
        const TOLERANCE_PX: f64 = 0.5;
        let direction = self.offset().to_pixels();
        let [from, to] = [other.from, other.to].map(|end| direction.cross((end - self.from).to_pixels()));
        let is_crossing = from * to < 0.0 && from.abs().min(to.abs()) > TOLERANCE_PX * direction.length();
        is_crossing.then(|| other.from.to_pixels() + other.offset().to_pixels() * (from / (from - to)))
    }
}

/// A loaded `Polygon` element.
#[derive(Clone, Debug)]
pub struct Polygon {
    /// The defining element.
    pub node: NodeId,
    /// The first vertex.
    pub start: Clicks,
    /// The edges, excluding zero-length ones.
    pub edges: Vec<Edge>,
    /// An index into the polygon styles.
    pub style: Option<usize>,
    /// The index in the map's objects and the tag of the enclosing group.
    pub group: Option<(usize, Tag)>,
    /// Whether the polygon is inside `Decor`, and so has no collisions.
    pub is_decor: bool,
    /// Whether the polygon has a load error, in which case geometry checks skip it.
    pub is_invalid: bool,
}

impl Polygon {
    /// The last vertex, which equals `start` if the polygon is closed.
    pub fn end(&self) -> Clicks {
        self.edges.last().map_or(self.start, |edge| edge.to)
    }

    /// Returns the vertices in pixels, without wrapping.
    pub fn compute_outline(&self) -> Vec<Point> {
        let unclosed_end = Some(self.end()).filter(|&end| end != self.start);
        self.edges.iter().map(|edge| edge.from).chain(unclosed_end).map(Clicks::to_pixels).collect()
    }

    /// Returns the signed area in square pixels, positive for counterclockwise winding.
    pub fn compute_area(&self) -> f64 {
        let to_relative = |vertex: Clicks| (vertex - self.start).to_pixels();
        self.edges.iter().map(|edge| to_relative(edge.from).cross(to_relative(edge.to))).sum::<f64>() / 2.0
    }

    /// Finds a point at which two edges cross. Edges that only touch are valid, since they form rings.
    /// Also returns `None` after `MAX_TESTS_PER_EDGE` pair tests per edge.
    pub fn find_self_crossing(&self) -> Option<Point> {
        const MAX_TESTS_PER_EDGE: usize = 200;

        let mut edges: Vec<(i64, &Edge)> = self.edges.iter().map(|edge| (edge.from.x.min(edge.to.x), edge)).collect();
        edges.sort_unstable_by_key(|&(left, _)| left);
        let mut budget = MAX_TESTS_PER_EDGE * edges.len();
        for (index, &(_, edge)) in edges.iter().enumerate() {
            let right = edge.from.x.max(edge.to.x);
            let bottom = edge.from.y.min(edge.to.y);
            let top = edge.from.y.max(edge.to.y);
            for &(_, other) in edges[index + 1..].iter().take_while(|&&(left, _)| left < right) {
                budget = budget.checked_sub(1)?;
                if other.from.y.min(other.to.y) < top
                    && other.from.y.max(other.to.y) > bottom
                    && let Some(point) =
                        edge.find_line_intersection(other).and_then(|_| other.find_line_intersection(edge))
                {
                    return Some(point);
                }
            }
        }
        None
    }

    /// Whether the outline winds monotonically once around the mean of its vertices, as most outlines do.
    /// This is a fast sufficient condition for a nonzero area and no self-crossing.
    pub fn is_star_shaped(&self) -> bool {
        let sum = self.edges.iter().fold(Clicks::ZERO, |sum, edge| sum + edge.from);
        let center = sum.to_pixels() * (1.0 / self.edges.len() as f64);
        let mut is_monotonic = self.end() == self.start;
        let mut turn_count = 0;
        for edge in &self.edges {
            let from = edge.from.to_pixels() - center;
            let to = edge.to.to_pixels() - center;
            is_monotonic &= from.cross(to) > 0.0;
            turn_count += usize::from((from.y <= 0.0) & (to.y > 0.0));
        }
        is_monotonic && turn_count == 1
    }

    /// Whether the polygon permanently blocks ships.
    pub fn is_wall(&self) -> bool {
        !self.is_decor && matches!(self.group, None | Some((_, Tag::BallArea)))
    }
}
