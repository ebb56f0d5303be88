//! Snaps turrets and projectors to walls. The game does so while it loads their line, so only earlier walls count.

use std::cell::{Cell, OnceCell};
use std::f64::consts::TAU;

use super::{Class, Level, NEUTRAL, ParameterId, Statement};
use crate::LimitError;
use crate::geometry::{BoxIndex, Point, Rect, intersect_segments, iter_edges};

/// The length of the rays that search for a wall, in world units.
pub const MAX_SNAP_DISTANCE: f64 = 99.9;
/// The length of a beam that hits no wall, in world units.
pub const BEAM_RANGE: f64 = 2500.0;
const RAY_COUNT: u32 = 16;
/// The number of searches that scan all walls before the index is built.
const LINEAR_SEARCH_COUNT: usize = 4;
/// The maximum number of edges visited. Thousands of defenses among ordinary walls need under a tenth of it.
const WORK_BUDGET: usize = 8_000_000;

/// The pose of a turret or projector after snapping.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mount {
    /// The position in world units.
    pub position: Point,
    /// The unit vector away from the wall.
    pub facing: Point,
    /// The line of the wall that it snapped to.
    pub wall: Option<usize>,
    /// The two ends of a projector's beam, also if it is not switched on.
    pub beam: Option<[Point; 2]>,
    /// The line of the wall that stops the beam.
    pub beam_wall: Option<usize>,
}

impl Mount {
    /// The beam that is there when the level starts. A neutral projector is dead, and has none.
    pub fn get_active_beam(&self, projector: &Statement) -> Option<[Point; 2]> {
        if projector.team() == NEUTRAL { None } else { self.beam }
    }
}

type Edge = (Point, Point);

/// An edge of a solid, with the line index of its wall.
#[derive(Clone, Copy)]
struct WallEdge {
    edge: Edge,
    wall: usize,
}

struct Hit {
    /// The position of the intersection along the ray, from 0 to 1.
    fraction: f64,
    point: Point,
    edge: Edge,
    wall: usize,
}

/// Computes the mounts of one level, with cached wall edges and a shared work budget.
pub struct MountFinder<'a> {
    level: &'a Level,
    /// Built lazily, because it costs more than a single linear search.
    index: OnceCell<BoxIndex>,
    search_count: Cell<usize>,
    /// The edges of each wall, built on first use.
    edges: Vec<OnceCell<Vec<Edge>>>,
    step_count: Cell<usize>,
}

impl<'a> MountFinder<'a> {
    /// Creates a finder with empty caches.
    pub fn new(level: &'a Level) -> Self {
        let edges = vec![OnceCell::new(); level.walls().len()];
        Self { level, index: OnceCell::new(), search_count: Cell::new(0), edges, step_count: Cell::new(0) }
    }

    /// Computes the mount of the turret or projector `defense`. Fails if the work budget is exceeded.
    pub fn find_mount(&self, defense: &Statement) -> Result<Mount, LimitError> {
        self.find_mount_before(defense, defense.line)
    }

    /// Computes the mount of `defense` against the walls on all lines before `end_line`.
    pub fn find_mount_before(&self, defense: &Statement, end_line: usize) -> Result<Mount, LimitError> {
        let origin = defense.position();
        let mut mount =
            Mount { position: origin, facing: Point::new(1.0, 0.0), wall: None, beam: None, beam_wall: None };
        let edges = self.collect_edges(Rect::from_points([origin]).inflate(100.0), end_line)?;
        if let Some(hit) = find_snap_hit(&edges, origin) {
            let facing = (hit.edge.1 - hit.edge.0).normalize().outward_normal();
            let projection = origin + facing * (hit.point - origin).dot(facing);
            let anchor = if projection.distance(hit.point) < 5.0 { projection } else { hit.point };
            mount = Mount { position: anchor + facing, facing, wall: Some(hit.wall), ..mount };
        }
        if defense.is(Class::ForceFieldProjector) {
            let start = mount.position + mount.facing * 15.0;
            let end = start + mount.facing * BEAM_RANGE;
            let hit = cast_ray(&self.collect_edges(Rect::from_points([start, end]), end_line)?, (start, end));
            mount.beam = Some([start, start + (end - start) * hit.as_ref().map_or(1.0, |hit| hit.fraction)]);
            mount.beam_wall = hit.map(|hit| hit.wall);
        }
        Ok(mount)
    }

    /// Collects the edges that overlap `area`, of the walls before `end_line`.
    fn collect_edges(&self, area: Rect, end_line: usize) -> Result<Vec<WallEdge>, LimitError> {
        let mut edges = Vec::new();
        if self.search_count.replace(self.search_count.get() + 1) < LINEAR_SEARCH_COUNT {
            for (wall_index, wall) in self.level.walls().enumerate() {
                if wall.bounds().inflate(3000.0).overlaps(area) && estimate_solid_bounds(wall).overlaps(area) {
                    self.append_wall_edges(&mut edges, wall_index, area, end_line);
                }
            }
        } else if self.step_count.get() <= WORK_BUDGET {
            let index = self.index.get_or_init(|| BoxIndex::new(self.level.walls().map(estimate_solid_bounds)));
            index.visit(area, |wall_index| self.append_wall_edges(&mut edges, wall_index, area, end_line));
        }
        if self.step_count.get() > WORK_BUDGET { Err(LimitError::Geometry) } else { Ok(edges) }
    }

    fn append_wall_edges(&self, output: &mut Vec<WallEdge>, wall_index: usize, area: Rect, end_line: usize) {
        let wall = self.level.get_wall(wall_index);
        self.step_count.update(|count| count + 1);
        if wall.line >= end_line {
            return;
        }
        let edges = self.edges[wall_index]
            .get_or_init(|| wall.build_solids().iter().flat_map(|solid| iter_edges(solid)).collect());
        self.step_count.update(|count| count + edges.len());
        let overlapping = edges.iter().filter(|&&(start, end)| Rect::from_points([start, end]).overlaps(area));
        output.extend(overlapping.map(|&edge| WallEdge { edge, wall: wall.line }));
    }
}

/// Returns a box that contains the solids of `wall`. No miter extends more than 1.12 widths from the center line.
fn estimate_solid_bounds(wall: Statement) -> Rect {
    wall.bounds().inflate(1.2 * wall.get_number(ParameterId::Width).unwrap_or(0.0))
}

/// Casts [`RAY_COUNT`] rays from `origin`, and returns the nearest hit.
fn find_snap_hit(edges: &[WallEdge], origin: Point) -> Option<Hit> {
    if edges.is_empty() {
        return None;
    }
    let hits = (1..=RAY_COUNT).filter_map(|ray_index| {
        let heading = Point::from_angle(TAU * f64::from(ray_index) / f64::from(RAY_COUNT));
        cast_ray(edges, (origin - heading * 0.1, origin + heading * MAX_SNAP_DISTANCE))
    });
    // In the game, rounding breaks a tie, usually in favor of the earlier ray.
    hits.reduce(|nearest, hit| if hit.fraction < nearest.fraction - 1e-9 { hit } else { nearest })
}

/// Returns the first intersection of `ray` with `edges`. The earlier wall wins a tie.
fn cast_ray(edges: &[WallEdge], ray: Edge) -> Option<Hit> {
    let hits = edges.iter().filter_map(|&WallEdge { edge, wall }| {
        let fraction = intersect_segments(ray, edge)?;
        Some(Hit { fraction, point: ray.0 + (ray.1 - ray.0) * fraction, edge, wall })
    });
    hits.min_by(|left, right| left.fraction.total_cmp(&right.fraction).then(left.wall.cmp(&right.wall)))
}
