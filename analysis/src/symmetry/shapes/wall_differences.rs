//! Clusters the unmatched parts of wall boundaries into differences, and finds the responsible wall of each.

use std::collections::{BTreeMap, BTreeSet};

use foldhash::HashMap;
use maplint_formats::geometry::Point;
use maplint_formats::scene::WallId;

use super::matcher::Matcher;
use super::result::{Counterpart, Element, Mismatch, ShapeDifference, Site, Vacancy};
use super::world::compute_mean;
use crate::budget::Budgeted;
use crate::symmetry::group::{MAX_DIFFERENCE_COUNT, Transform};

/// A shifted wall differs at each of its ends, so a difference may consist of several clusters.
const MAX_CLUSTER_COUNT: usize = 2 * MAX_DIFFERENCE_COUNT;
/// The side of the cells by which samples are clustered, in ship radii.
const CELL_SIZE_IN_RADII: f64 = 3.0;

/// A point of a wall's boundary that lacks an image under some elements of the group.
pub(super) struct Sample {
    pub(super) position: Point,
    edge_index: usize,
    /// The indices of those elements. Never empty.
    failures: Vec<usize>,
}

/// Compares the edges near each image of `seed_edges` under all of `group`. The result is sorted by edge.
pub(super) fn list_unmatched_samples(
    matcher: &Matcher,
    group: &[Transform],
    seed_edges: &[usize],
) -> Budgeted<Vec<Sample>> {
    let walls = &matcher.walls;
    let mut edge_indices = BTreeSet::new();
    for &seed_index in &seed_edges.iter().copied().collect::<BTreeSet<_>>() {
        let seed = &walls.edges[seed_index];
        for transform in group {
            let radius = seed.length() / 2.0 + matcher.world.wall_tolerance;
            walls.visit_edges(transform.isometry.map_point(seed.midpoint()), radius, |index, _| {
                edge_indices.insert(index);
            })?;
        }
    }
    let mut samples: Vec<Sample> = Vec::new();
    for edge_index in edge_indices {
        let first_index = samples.len();
        for (element_index, transform) in group.iter().enumerate().skip(1) {
            for position in walls.list_unmatched_points(&walls.edges[edge_index], transform.isometry)? {
                match samples[first_index..].iter_mut().find(|sample| sample.position == position) {
                    Some(sample) => sample.failures.push(element_index),
                    None => samples.push(Sample { position, edge_index, failures: vec![element_index] }),
                }
            }
        }
    }
    Ok(samples)
}

/// Partitions `samples`. Two are connected if they share an edge, or one is adjacent to an image of the other.
fn cluster_samples<'a>(matcher: &Matcher, group: &[Transform], samples: &'a [Sample]) -> Vec<Vec<&'a Sample>> {
    let cell_size = CELL_SIZE_IN_RADII * matcher.world.object_tolerance;
    let get_cell = |point: Point| {
        let point = matcher.world.wrap_point(point);
        [point.x, point.y].map(|value| i64::from((value / cell_size).floor() as i32))
    };
    let runs: Vec<&[Sample]> = samples.chunk_by(|a, b| a.edge_index == b.edge_index).collect();
    let mut runs_by_cell: HashMap<[i64; 2], Vec<usize>> = HashMap::default();
    for (run_index, run) in runs.iter().enumerate() {
        for sample in *run {
            runs_by_cell.entry(get_cell(sample.position)).or_default().push(run_index);
        }
    }
    let mut is_visited = vec![false; runs.len()];
    let mut clusters = Vec::new();
    for first_index in 0..runs.len() {
        let mut cluster = Vec::new();
        let mut pending = vec![first_index];
        while let Some(run_index) = pending.pop() {
            if std::mem::replace(&mut is_visited[run_index], true) {
                continue;
            }
            cluster.extend(runs[run_index]);
            for sample in runs[run_index] {
                for [x, y] in group.iter().map(|transform| get_cell(transform.isometry.map_point(sample.position))) {
                    let neighbors = (0..9).map(|index| [x + index % 3 - 1, y + index / 3 - 1]);
                    pending.extend(neighbors.filter_map(|cell| runs_by_cell.remove(&cell)).flatten());
                }
            }
        }
        if !cluster.is_empty() {
            clusters.push(cluster);
        }
    }
    clusters
}

/// Returns the differences that `samples` belong to, or `None` if they are too many to list.
pub(super) fn find_wall_differences(
    matcher: &Matcher,
    group: &[Transform],
    samples: &[Sample],
) -> Budgeted<Option<Vec<ShapeDifference>>> {
    let mut clusters = cluster_samples(matcher, group, samples);
    if clusters.len() > MAX_CLUSTER_COUNT {
        return Ok(None);
    }
    clusters.sort_by_key(|cluster| std::cmp::Reverse(cluster.len()));
    let unmatched_walls = samples.iter().map(|sample| matcher.walls.edges[sample.edge_index].wall).collect();
    let describer = Describer { matcher, group, unmatched_walls };
    let mut differences: Vec<ShapeDifference> = Vec::new();
    for cluster in clusters {
        let Some(sample) = describer.select_sample(&cluster)? else { continue };
        let difference = describer.describe_sample(sample)?;
        let sites = difference.list_sites();
        let mut known_sites = differences.iter().flat_map(ShapeDifference::list_sites);
        if !known_sites.any(|known| sites.iter().any(|site| site.element == known.element)) {
            differences.push(difference);
        }
    }
    Ok(Some(differences))
}

/// Explains unmatched samples in terms of whole walls.
struct Describer<'a> {
    matcher: &'a Matcher<'a>,
    group: &'a [Transform],
    unmatched_walls: BTreeSet<WallId>,
}

impl Describer<'_> {
    fn get_wall(&self, sample: &Sample) -> WallId {
        self.matcher.walls.edges[sample.edge_index].wall
    }

    /// Selects a sample with the most failures, on the wall that is most likely to cause those of `cluster`.
    fn select_sample<'a>(&self, cluster: &[&'a Sample]) -> Budgeted<Option<&'a Sample>> {
        let mut samples_by_wall: BTreeMap<WallId, Vec<&Sample>> = BTreeMap::new();
        for &sample in cluster {
            samples_by_wall.entry(self.get_wall(sample)).or_default().push(sample);
        }
        let mut selected = None;
        let mut max_rank = [0; 2];
        for (wall, mut samples) in samples_by_wall {
            let failure_count = samples.iter().map(|sample| sample.failures.len()).max().unwrap_or(0);
            samples.retain(|sample| sample.failures.len() == failure_count);
            let sample = samples[samples.len() / 2];
            // A wall that has an exact image is unmatched only because another wall covers a part of that image.
            let is_cause = self.matcher.walls.find_image(wall, self.group[sample.failures[0]].isometry)?.is_none();
            let rank = [usize::from(is_cause), failure_count * samples.len()];
            if rank >= max_rank {
                max_rank = rank;
                selected = Some(sample);
            }
        }
        Ok(selected)
    }

    /// Finds the wall that is most likely a faulty image of `wall` under `transform`.
    fn find_inexact_image(&self, wall: WallId, transform: &Transform) -> Budgeted<Option<WallId>> {
        let walls = &self.matcher.walls;
        let vertex_count = walls.get_edges(wall).len();
        let mut counts = walls.count_shared_vertices(wall, transform.isometry)?;
        counts.retain(|&other, &mut count| 4 * count >= vertex_count.max(walls.get_edges(other).len()));
        for &other in &self.unmatched_walls {
            if other != wall && walls.get_edges(other).len() == vertex_count {
                counts.entry(other).or_default();
            }
        }
        let mut candidates: Vec<WallId> = counts.keys().copied().collect();
        candidates.sort_by_key(|other| std::cmp::Reverse(counts[other]));
        for other in candidates {
            if walls.find_image(other, transform.isometry.invert())?.is_none() {
                return Ok(Some(other));
            }
        }
        Ok(None)
    }

    fn map_position(&self, position: Point, transform: &Transform) -> Point {
        self.matcher.world.wrap_point(transform.isometry.map_point(position))
    }

    /// Lists `wall` and its distinct exact images, each with the transform that maps it to `wall`.
    fn list_copies(&self, wall: WallId, position: Point) -> Budgeted<Vec<Counterpart>> {
        let mut copies: Vec<Counterpart> = Vec::new();
        for transform in self.group {
            let image =
                if copies.is_empty() { Some(wall) } else { self.matcher.walls.find_image(wall, transform.isometry)? };
            if let Some(element) = image.map(Element::Wall)
                && copies.iter().all(|copy| copy.site.element != element)
            {
                let site = Site { element, position: self.map_position(position, transform) };
                copies.push(Counterpart { site, transform: transform.invert() });
            }
        }
        Ok(copies)
    }

    fn describe_sample(&self, sample: &Sample) -> Budgeted<ShapeDifference> {
        let wall = self.get_wall(sample);
        let has_majority = 2 * sample.failures.len() != self.group.len();
        for transform in sample.failures.iter().map(|&index| &self.group[index]) {
            let Some(other) = self.find_inexact_image(wall, transform)? else { continue };
            let mut position = self.matcher.world.wrap_point(sample.position);
            let mut model_position = self.map_position(sample.position, transform);
            let mut subject = wall;
            let mut model = other;
            let mut model_to_subject = transform.invert();
            if 2 * sample.failures.len() < self.group.len() {
                std::mem::swap(&mut position, &mut model_position);
                std::mem::swap(&mut subject, &mut model);
                model_to_subject = transform.clone();
            }
            let mut counterparts = self.list_copies(model, model_position)?;
            for counterpart in &mut counterparts {
                counterpart.transform = counterpart.transform.then(&model_to_subject);
            }
            let has_majority = has_majority && (subject == model || counterparts.len() > 1);
            let subject = Site { element: Element::Wall(subject), position };
            return Ok(ShapeDifference { subject, mismatch: Mismatch::Changed { counterparts }, has_majority });
        }
        self.describe_absence(sample)
    }

    fn describe_absence(&self, sample: &Sample) -> Budgeted<ShapeDifference> {
        let world = &self.matcher.world;
        let wall = self.get_wall(sample);
        let edges = self.matcher.walls.get_edges(wall);
        let center = compute_mean(edges.iter().map(|edge| edge.start));
        // If only a part of the wall lacks an image, the wall's center would be a false position for the difference.
        let mut is_whole = true;
        for edge in edges {
            let isometry = self.group[sample.failures[0]].isometry;
            is_whole = is_whole && self.matcher.walls.find_residual(edge, isometry, world.wall_tolerance)?.is_none();
        }
        let position = if is_whole && edges.len() == 4 { center } else { sample.position };

        let mut vacancies: Vec<Vacancy> = Vec::new();
        for transform in sample.failures.iter().map(|&index| &self.group[index]) {
            let is_known = vacancies.iter().any(|other| {
                let [first, second] =
                    [&other.transform, transform].map(|transform| transform.isometry.map_point(center));
                world.is_within(first, second, world.wall_tolerance)
            });
            if !is_known {
                vacancies
                    .push(Vacancy { position: self.map_position(position, transform), transform: transform.clone() });
            }
        }
        let mut peers: Vec<Site> = self.list_copies(wall, position)?.iter().map(|copy| copy.site).collect();
        let has_majority = peers.len() != vacancies.len();
        let subject = peers.remove(0);
        Ok(ShapeDifference { subject, mismatch: Mismatch::Missing { peers, vacancies }, has_majority })
    }
}
