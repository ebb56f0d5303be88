//! Finds the symmetries of walls and objects.
//!
//! A few anchors are paired with each feature of their class, which gives candidates wherever the center lies. A
//! sample rejects nearly all of those, and the rest are refined and compared in full.

use std::collections::BTreeMap;
use std::f64::consts::TAU;

use maplint_formats::geometry::Point;
use maplint_formats::scene::Owner;

use super::differences::find_differences;
use super::matcher::{Matcher, ShapeSymmetry};
use super::walls::Edge;
use super::world::World;
use crate::budget::Budgeted;
use crate::symmetry::group::{MAX_DIFFERENCE_COUNT, Symmetry, Transform};
use crate::symmetry::isometry::Isometry;
use crate::symmetry::teams::{TeamPermutation, TeamVotes};

const MAX_ORDER: u32 = 9;
/// A mistake can involve several anchors, so there must be more than that.
const OBJECT_ANCHOR_COUNT: usize = 5;
const EDGE_ANCHOR_COUNT: usize = 4;
const MAX_PARTNER_COUNT: usize = 40;
/// In a wrapping world, the distance from the centroid does not predict which partners are likely.
const MAX_WRAPPING_PARTNER_COUNT: usize = 160;
const SAMPLE_SIZE: usize = 24;
/// The number of sampled features that may fail before any has matched.
const INITIAL_MISMATCH_ALLOWANCE: usize = 3;
/// Only a periodic pattern has more candidates that match the sample.
const MAX_COMPARISON_COUNT: usize = 32;
/// With more unmatched edges than this, a map lacks the symmetry.
const MAX_UNMATCHED_EDGE_COUNT: usize = 160;
/// This many matching edges, the sides of one wall segment, are as much evidence as one matching object.
const EDGES_PER_FEATURE: usize = 4;
/// A symmetry with differences needs this many matching features for each. A rectangular border has four.
const FEATURES_PER_DIFFERENCE: usize = 12;

/// A feature, and the features that a symmetry could map it to.
struct Anchor {
    position: Point,
    partners: Vec<Point>,
}

struct Candidate {
    isometry: Isometry,
    /// The number of sampled features that do not match.
    mismatch_count: usize,
}

pub(super) fn find_symmetries(matcher: &Matcher) -> Budgeted<Vec<ShapeSymmetry>> {
    let mut candidates = list_candidates(matcher)?;
    candidates.sort_by_key(|candidate| candidate.mismatch_count);
    let mut found: Vec<ShapeSymmetry> = Vec::new();
    let mut comparison_count = 0;
    for Candidate { isometry, .. } in candidates {
        if found.iter().any(|other| matcher.is_same_isometry(other.symmetry.transform.isometry, isometry)) {
            continue;
        }
        found.extend(compare_scene(matcher, isometry)?);
        comparison_count += 1;
        if comparison_count == MAX_COMPARISON_COUNT {
            break;
        }
    }
    Ok(found)
}

/// Iterates over at most `count` evenly spaced elements of `values`.
fn iter_sample<T>(values: &[T], count: usize) -> impl Iterator<Item = &T> {
    // With an odd step, the sample does not consist of the same side of each quadrilateral.
    values.iter().step_by(values.len().div_ceil(count) | 1)
}

fn list_candidates(matcher: &Matcher) -> Budgeted<Vec<Candidate>> {
    let rotations: Vec<Isometry> =
        (2..=MAX_ORDER).map(|order| Isometry::from_rotation(TAU / f64::from(order))).collect();
    let reflections = [0.0, 1.0, 2.0, 3.0].map(|index| Isometry::from_reflection(index * TAU / 8.0));
    let world = &matcher.world;
    let mut candidates: Vec<Candidate> = Vec::new();
    for anchor in select_anchors(matcher) {
        for &partner in &anchor.partners {
            let chord = partner - anchor.position;
            let mut orientations = rotations.clone();
            orientations.extend(reflections);
            orientations.extend(world.period.map(|_| Isometry::IDENTITY));
            if !reflections.iter().any(|&reflection| is_perpendicular_to_axis(world, reflection, chord)) {
                orientations.push(Isometry::from_reflection(chord.y.atan2(chord.x) + TAU / 4.0));
            }
            for orientation in orientations {
                let Some(isometry) = normalize_isometry(world, orientation.with_image(anchor.position, partner)) else {
                    continue;
                };
                let is_known =
                    |isometry: Isometry| candidates.iter().any(|other| is_duplicate(matcher, other, isometry));
                if candidates.len() < 4 * MAX_COMPARISON_COUNT
                    && !is_known(isometry)
                    && let Some(mismatch_count) = count_mismatches(matcher, isometry)?
                    && let Some(isometry) = normalize_isometry(world, refine_offset(matcher, isometry)?)
                    && !is_known(isometry)
                {
                    candidates.push(Candidate { isometry, mismatch_count });
                }
            }
        }
    }
    Ok(candidates)
}

/// Whether `isometry` adds nothing to `candidate`. An oblique axis is inexact, so each estimate of it is kept.
fn is_duplicate(matcher: &Matcher, candidate: &Candidate, isometry: Isometry) -> bool {
    let axis = Point::new(1.0, 0.0);
    let difference = candidate.isometry.map_vector(axis) - isometry.map_vector(axis);
    difference.dot(difference) < 1e-6 && matcher.is_same_isometry(candidate.isometry, isometry)
}

fn is_perpendicular_to_axis(world: &World, reflection: Isometry, vector: Point) -> bool {
    let glide = (reflection.map_vector(vector) + vector) * 0.5;
    glide.dot(glide) <= world.object_tolerance * world.object_tolerance
}

/// Selects some long edges, and objects of the rarest classes.
fn select_anchors(matcher: &Matcher) -> Vec<Anchor> {
    let mut anchors = Vec::new();
    let edges = &matcher.walls.edges;
    for part in edges.chunks(edges.len().div_ceil(EDGE_ANCHOR_COUNT).max(1)) {
        let Some(longest) = part.iter().max_by(|a, b| a.length().total_cmp(&b.length())) else { continue };
        let length = longest.length();
        let partners = edges.iter().filter(|edge| (edge.length() - length).abs() <= matcher.world.wall_tolerance);
        anchors.push(create_anchor(matcher, longest.midpoint(), partners.map(Edge::midpoint).collect()));
    }

    let mut positions_by_name: BTreeMap<&str, Vec<Point>> = BTreeMap::new();
    for item in &matcher.objects.items {
        positions_by_name.entry(item.name).or_default().push(item.position);
    }
    let mut classes: Vec<Vec<Point>> = positions_by_name.into_values().collect();
    classes.sort_by_key(Vec::len);
    let anchors_per_class = OBJECT_ANCHOR_COUNT.div_ceil(classes.len().max(1));
    for positions in classes.iter().take(OBJECT_ANCHOR_COUNT) {
        for &position in iter_sample(positions, anchors_per_class) {
            anchors.push(create_anchor(matcher, position, positions.clone()));
        }
    }
    anchors
}

/// Keeps the `partners` whose distance from the centroid is most similar to that of `position`.
fn create_anchor(matcher: &Matcher, position: Point, mut partners: Vec<Point>) -> Anchor {
    let max_count = if matcher.world.period.is_some() { MAX_WRAPPING_PARTNER_COUNT } else { MAX_PARTNER_COUNT };
    if partners.len() > max_count {
        let measure_radius = |point: Point| (point - matcher.centroid).dot(point - matcher.centroid);
        let measure_error = |point: &Point| (measure_radius(*point) - measure_radius(position)).abs();
        partners.select_nth_unstable_by(max_count, |a, b| measure_error(a).total_cmp(&measure_error(b)));
        partners.truncate(max_count);
    }
    Anchor { position, partners }
}

/// Returns the equivalent of `isometry` whose center is nearest to that of the world, without a small glide.
/// Returns `None` for a glide reflection, and for a translation that is redundant or does not divide the world.
fn normalize_isometry(world: &World, isometry: Isometry) -> Option<Isometry> {
    let mut shift = isometry.map_point(world.center) - world.center;
    if world.period.is_some() && world.wraps_under(isometry) {
        shift = world.reduce_vector(shift);
    }
    if isometry.is_reflection() {
        if !is_perpendicular_to_axis(world, isometry, shift) {
            return None;
        }
        shift = (shift - isometry.map_vector(shift)) * 0.5;
    } else if isometry.has_same_orientation(Isometry::IDENTITY) {
        let is_period =
            |order: u32| world.is_within(shift * f64::from(order), Point::default(), world.object_tolerance);
        let order = (1..=MAX_ORDER).find(|&order| is_period(order))?;
        // A shift by 0 or by half the width equals its opposite, so then the y component decides.
        let is_x_ambiguous =
            world.is_within(Point::new(2.0 * shift.x, 0.0), Point::default(), 2.0 * world.object_tolerance);
        let is_forward = if is_x_ambiguous { shift.y > 0.0 } else { shift.x > 0.0 };
        if order == 1 || order > 2 && !is_forward {
            return None;
        }
    }
    Some(isometry.with_image(world.center, world.center + shift))
}

/// Returns the number of sampled features without a counterpart, or `None` as soon as they are too many.
fn count_mismatches(matcher: &Matcher, isometry: Isometry) -> Budgeted<Option<usize>> {
    let mut match_count = 0;
    let mut mismatch_count = 0;
    for item in iter_sample(&matcher.objects.items, SAMPLE_SIZE) {
        if matcher.objects.find_by_position(item, isometry)?.is_some() {
            match_count += 1;
        } else {
            mismatch_count += 1;
            if mismatch_count > INITIAL_MISMATCH_ALLOWANCE + match_count / 2 {
                return Ok(None);
            }
        }
    }
    if mismatch_count > match_count {
        return Ok(None);
    }
    let walls = &matcher.walls;
    for edge in iter_sample(&walls.edges, SAMPLE_SIZE) {
        if walls.is_near_boundary(isometry.map_point(edge.midpoint()), edge, matcher.world.object_tolerance)? {
            match_count += 1;
        } else if !walls.is_covered(edge, edge.midpoint())? {
            mismatch_count += 1;
            if mismatch_count > INITIAL_MISMATCH_ALLOWANCE + match_count / 3 {
                return Ok(None);
            }
        }
    }
    Ok(Some(mismatch_count))
}

/// Shifts `isometry` by the median residual of a sample, so that a misplaced anchor does not move the center.
fn refine_offset(matcher: &Matcher, isometry: Isometry) -> Budgeted<Isometry> {
    let mut residuals = Vec::new();
    for edge in iter_sample(&matcher.walls.edges, 2 * SAMPLE_SIZE) {
        residuals.extend(matcher.walls.find_residual(edge, isometry, 2.0 * matcher.world.object_tolerance)?);
    }
    for item in iter_sample(&matcher.objects.items, SAMPLE_SIZE) {
        if let Some(index) = matcher.objects.find_by_position(item, isometry)? {
            let residual = matcher.objects.items[index].position - isometry.map_point(item.position);
            residuals.push(matcher.world.reduce_vector(residual));
        }
    }
    let compute_median = |get_coordinate: fn(&Point) -> f64| {
        let mut values: Vec<f64> = residuals.iter().map(get_coordinate).collect();
        values.sort_by(f64::total_cmp);
        values.get(values.len() / 2).copied().unwrap_or(0.0)
    };
    let median = Point::new(compute_median(|point| point.x), compute_median(|point| point.y));
    Ok(isometry.with_image(Point::default(), isometry.map_point(Point::default()) + median))
}

fn find_team_permutation(matcher: &Matcher, isometry: Isometry) -> Budgeted<TeamPermutation> {
    let mut votes = TeamVotes::default();
    for item in &matcher.objects.items {
        if let Owner::Team(team) = item.owner
            && let Some(index) = matcher.objects.find_by_position(item, isometry)?
            && let Owner::Team(image_team) = matcher.objects.items[index].owner
        {
            votes.add(team, image_team);
        }
    }
    Ok(votes.elect_permutation())
}

/// Compares every object and edge with its image. Returns `None` if the scene is not symmetric enough.
fn compare_scene(matcher: &Matcher, isometry: Isometry) -> Budgeted<Option<ShapeSymmetry>> {
    let transform = Transform { isometry, teams: find_team_permutation(matcher, isometry)? };
    let mut unmatched_object_count = 0;
    // An object that is its own image is no evidence.
    let mut paired_object_count = 0;
    for index in 0..matcher.objects.items.len() {
        match matcher.objects.find_image(index, &transform)? {
            Some(image_index) => paired_object_count += usize::from(image_index != index),
            None => unmatched_object_count += 1,
        }
        if unmatched_object_count > 2 * MAX_DIFFERENCE_COUNT {
            return Ok(None);
        }
    }
    let edges = &matcher.walls.edges;
    let mut unmatched_edges = Vec::new();
    for (index, edge) in edges.iter().enumerate() {
        if !matcher.walls.list_unmatched_points(edge, isometry)?.is_empty() {
            unmatched_edges.push(index);
            if unmatched_edges.len() > MAX_UNMATCHED_EDGE_COUNT.min(edges.len() / 3) {
                return Ok(None);
            }
        }
    }

    let feature_count = paired_object_count + (edges.len() - unmatched_edges.len()) / EDGES_PER_FEATURE;
    // A symmetric border around scattered objects is not a symmetric map.
    if feature_count == 0 || unmatched_object_count > paired_object_count {
        return Ok(None);
    }
    let symmetry = Symmetry {
        transform,
        center: isometry.find_center(matcher.world.center),
        difference_count: 0,
        difference_size: 0,
    };
    let mut result = ShapeSymmetry { symmetry, has_unmatched_objects: unmatched_object_count > 0, unmatched_edges };
    let Some(differences) = find_differences(matcher, &[&result])? else { return Ok(None) };
    result.symmetry.difference_count = differences.len();
    result.symmetry.difference_size = differences.len();
    let is_intended = differences.len() <= MAX_DIFFERENCE_COUNT.min(feature_count / FEATURES_PER_DIFFERENCE);
    Ok(is_intended.then_some(result))
}
