//! Finds the symmetries of a grid.
//!
//! A few rare cells are paired with each cell of their kind, which gives candidates wherever the center lies. A sample
//! of features rejects nearly all of those, and the rest are compared cell by cell.

use std::f64::consts::TAU;

use foldhash::HashSet;
use maplint_formats::geometry::Point;
use maplint_formats::xpilot::blocks::Block;
use maplint_formats::xpilot::grid::Position;

use super::differences::{GridSymmetry, find_differences};
use super::pattern::{ByteMap, CellMap, Pattern, get_cell_center, remove_team, to_canonical_byte};
use crate::symmetry::group::{MAX_DIFFERENCE_COUNT, Symmetry, Transform};
use crate::symmetry::isometry::{Isometry, SymmetryKind};
use crate::symmetry::teams::{TeamPermutation, TeamVotes};

/// A mistake can involve several anchors, so there must be more than that.
const ANCHOR_COUNT: usize = 8;
const MAX_PARTNER_COUNT: usize = 300;
const SAMPLE_SIZE: usize = 48;
/// Only a periodic pattern has more candidates that match the sample.
const MAX_COMPARISON_COUNT: usize = 24;
/// With more differing cells than this, a grid lacks the symmetry.
const MAX_DIFFERING_CELL_COUNT: usize = 80;
/// A symmetry with differences needs this many matching features for each difference.
const FEATURES_PER_DIFFERENCE: usize = 6;
/// With more features than this that have no counterpart, the differences are a part of the design.
const MAX_UNMATCHED_FEATURE_COUNT: usize = 14;
/// Teams whose numbers of bases differ by more than this were not meant to be equal.
const MAX_BASE_COUNT_DIFFERENCE: usize = 2;

/// A cell that gives a grid its shape: an object, a slope, or the corner of a wall.
#[derive(Clone, Copy)]
struct Feature {
    position: Position,
    byte: u8,
}

pub(super) fn find_symmetries(pattern: &Pattern) -> Vec<GridSymmetry> {
    let features = list_features(pattern);
    let mut candidates = list_candidates(pattern, &features);
    candidates.sort_by_key(|candidate| candidate.mismatch_count);
    candidates.truncate(MAX_COMPARISON_COUNT);
    let mut found: Vec<GridSymmetry> =
        candidates.iter().filter_map(|candidate| compare_cells(pattern, &features, candidate.isometry)).collect();

    // In a grid of long stripes, a symmetry that is shifted along them still matches nearly everywhere.
    let symmetries: Vec<Symmetry> = found.iter().map(|found| found.symmetry.clone()).collect();
    found.retain(|GridSymmetry { symmetry, .. }| {
        !symmetries.iter().any(|other| {
            other.transform.isometry.has_same_orientation(symmetry.transform.isometry)
                && 2 * other.difference_size < symmetry.difference_size
        })
    });
    found
}

fn list_features(pattern: &Pattern) -> Vec<Feature> {
    let is_open = |x: i32, y: i32| pattern.contains(Position { x, y }) && pattern.get_byte(Position { x, y }) == b' ';
    let mut features = Vec::new();
    for y in 0..pattern.height() {
        let mut start = 0;
        for run in pattern.get_row(y).chunk_by(|a, b| a == b) {
            let end = start + run.len() as i32;
            let byte = to_canonical_byte(run[0]);
            if byte == b'x' {
                let ends = if run.len() == 1 { &[start][..] } else { &[start, end - 1] };
                for &x in ends {
                    if (is_open(x - 1, y) || is_open(x + 1, y)) && (is_open(x, y - 1) || is_open(x, y + 1)) {
                        features.push(Feature { position: Position { x, y }, byte });
                    }
                }
            } else if byte != b' ' {
                features.extend((start..end).map(|x| Feature { position: Position { x, y }, byte }));
            }
            start = end;
        }
    }
    features
}

struct Candidate {
    isometry: Isometry,
    /// The number of sampled features that do not match.
    mismatch_count: usize,
}

fn list_candidates(pattern: &Pattern, features: &[Feature]) -> Vec<Candidate> {
    let mut by_byte: Vec<Vec<Position>> = vec![Vec::new(); 256];
    for feature in features {
        by_byte[usize::from(remove_team(feature.byte))].push(feature.position);
    }
    let anchors = select_anchors(&by_byte);
    let sample: Vec<Feature> = features.iter().copied().step_by(features.len().div_ceil(SAMPLE_SIZE).max(1)).collect();

    let reflections = (0..4).map(|index| Isometry::from_reflection(f64::from(index) * TAU / 8.0));
    let rotations = [TAU / 2.0, TAU / 4.0].map(Isometry::from_rotation);
    let mut candidates = Vec::new();
    let mut visited = HashSet::default();
    for orientation in reflections.chain(rotations).chain(pattern.wraps.then_some(Isometry::IDENTITY)) {
        let byte_map = ByteMap::new(&Transform { isometry: orientation, teams: TeamPermutation::default() });
        for anchor in &anchors {
            for &partner in by_byte[usize::from(byte_map.map_byte(anchor.byte))].iter().take(MAX_PARTNER_COUNT) {
                let isometry = orientation.with_image(get_cell_center(anchor.position), get_cell_center(partner));
                let cell_map = CellMap::new(pattern, isometry);
                if let Some(mismatch_count) = count_mismatches(pattern, &sample, &cell_map, &byte_map)
                    && visited.insert(cell_map)
                    && let Some(isometry) = normalize_isometry(pattern, isometry)
                {
                    candidates.push(Candidate { isometry, mismatch_count });
                }
            }
        }
    }
    candidates
}

/// A few features of each of the rarest kinds.
fn select_anchors(by_byte: &[Vec<Position>]) -> Vec<Feature> {
    let mut bytes: Vec<u8> = (0..=u8::MAX).filter(|&byte| !by_byte[usize::from(byte)].is_empty()).collect();
    bytes.sort_by_key(|&byte| by_byte[usize::from(byte)].len());
    let anchors_per_byte = ANCHOR_COUNT.div_ceil(bytes.len().max(1)).max(2);
    let mut anchors = Vec::new();
    for byte in bytes {
        let positions = &by_byte[usize::from(byte)];
        let selected = positions.iter().step_by(positions.len().div_ceil(anchors_per_byte));
        anchors.extend(selected.map(|&position| Feature { position, byte }));
    }
    anchors.truncate(ANCHOR_COUNT);
    anchors
}

/// The number of features in `sample` without a counterpart, or `None` if that is over a quarter of them.
fn count_mismatches(pattern: &Pattern, sample: &[Feature], cell_map: &CellMap, byte_map: &ByteMap) -> Option<usize> {
    let mut mismatch_count = 0;
    for &feature in sample {
        if !has_counterpart(pattern, feature, cell_map, byte_map) {
            mismatch_count += 1;
            if 4 * mismatch_count > sample.len() {
                return None;
            }
        }
    }
    Some(mismatch_count)
}

fn has_counterpart(pattern: &Pattern, feature: Feature, cell_map: &CellMap, byte_map: &ByteMap) -> bool {
    let image = cell_map.map_position(pattern, feature.position);
    image.is_some_and(|image| remove_team(pattern.get_byte(image)) == remove_team(byte_map.map_byte(feature.byte)))
}

/// The equivalent of `isometry` whose center is nearest to that of the world.
/// `None` for a glide reflection, for the identity, and for one of each two opposite translations.
fn normalize_isometry(pattern: &Pattern, isometry: Isometry) -> Option<Isometry> {
    let center = pattern.center();
    let mut shift = isometry.map_point(center) - center;
    if pattern.wraps_under(isometry) {
        let wrap = |value: f64, half_size: f64| half_size - (half_size - value).rem_euclid(2.0 * half_size);
        shift = Point::new(wrap(shift.x, center.x), wrap(shift.y, center.y));
    }
    let normalized = isometry.with_image(center, center + shift);
    let is_valid = match isometry.classify() {
        SymmetryKind::Reflection { .. } => {
            CellMap::new(pattern, normalized.then(normalized)) == CellMap::new(pattern, Isometry::IDENTITY)
                && (isometry.map_vector(shift) + shift).length() < 0.5
        }
        SymmetryKind::Rotation { .. } => true,
        SymmetryKind::Translation => shift.x > 0.0 || shift.x == 0.0 && shift.y > 0.0,
    };
    is_valid.then_some(normalized)
}

/// Compares every cell with its image. `None` if the grid is not symmetric enough.
fn compare_cells(pattern: &Pattern, features: &[Feature], isometry: Isometry) -> Option<GridSymmetry> {
    let cell_map = CellMap::new(pattern, isometry);
    let teams = find_team_permutation(pattern, features, &cell_map);
    let ignores_teams = teams.is_none();
    let transform = Transform { isometry, teams: teams.unwrap_or_default() };
    let byte_map = ByteMap::new(&transform);

    let mut differing_cells = Vec::new();
    for y in 0..pattern.height() {
        for (x, &byte) in (0..).zip(pattern.get_row(y)) {
            let position = Position { x, y };
            let expected = byte_map.map_byte(to_canonical_byte(byte));
            let Some(image) = cell_map.map_position(pattern, position) else {
                // An arena may be off the center of its world, with more wall or space on one side.
                if matches!(expected, b' ' | b'x') {
                    continue;
                }
                return None;
            };
            let actual = pattern.get_byte(image);
            // A cell on the axis has no counterpart that it could differ from.
            if actual == expected || image == position || ignores_teams && remove_team(actual) == remove_team(expected)
            {
                continue;
            }
            differing_cells.push(position);
            if differing_cells.len() > MAX_DIFFERING_CELL_COUNT {
                return None;
            }
        }
    }

    let symmetry = Symmetry {
        transform,
        center: isometry.find_center(pattern.center()),
        difference_count: 0,
        difference_size: differing_cells.len(),
    };
    let mut result = GridSymmetry { symmetry, ignores_teams, differing_cells };
    let difference_count = find_differences(pattern, &[&result]).len();
    result.symmetry.difference_count = difference_count;
    let is_intended = result.differing_cells.is_empty()
        || (1..=MAX_DIFFERENCE_COUNT).contains(&difference_count)
            && has_enough_evidence(pattern, features, &cell_map, &byte_map, difference_count);
    is_intended.then_some(result)
}

/// Whether so much matches that the differences are exceptions. A symmetric border around scattered objects is not enough.
fn has_enough_evidence(
    pattern: &Pattern,
    features: &[Feature],
    cell_map: &CellMap,
    byte_map: &ByteMap,
    difference_count: usize,
) -> bool {
    let mut match_count = 0;
    let mut object_balance = 0;
    for &feature in features {
        let is_matched = has_counterpart(pattern, feature, cell_map, byte_map);
        match_count += usize::from(is_matched);
        if !matches!(Block::from_byte(feature.byte), Block::Wall | Block::Slope(_)) {
            object_balance += if is_matched { 1 } else { -1 };
        }
    }
    let unmatched_count = features.len() - match_count;
    match_count >= FEATURES_PER_DIFFERENCE * difference_count
        && unmatched_count <= MAX_UNMATCHED_FEATURE_COUNT.min(match_count / 4)
        && object_balance > 0
}

/// How `cell_map` permutes the teams of the bases. `None` if the teams were not meant to correspond.
fn find_team_permutation(pattern: &Pattern, features: &[Feature], cell_map: &CellMap) -> Option<TeamPermutation> {
    let get_team = |byte: u8| byte.is_ascii_digit().then(|| i32::from(byte - b'0'));
    let mut base_counts = [0_usize; 10];
    let mut pairs = Vec::new();
    let mut votes = TeamVotes::default();
    for feature in features {
        let Some(team) = get_team(feature.byte) else { continue };
        base_counts[team as usize] += 1;
        if let Some(image) = cell_map.map_position(pattern, feature.position)
            && image != feature.position
            && let Some(image_team) = get_team(pattern.get_byte(image))
        {
            votes.add(team, image_team);
            pairs.push([team, image_team]);
        }
    }
    let permutation = votes.elect_permutation();
    let are_comparable = |first: i32, second: i32| {
        base_counts[first as usize].abs_diff(base_counts[second as usize]) <= MAX_BASE_COUNT_DIFFERENCE
    };
    pairs.retain(|&[team, image_team]| permutation.map_team(team) != image_team);
    let is_meant = if permutation.is_identity() {
        pairs.iter().all(|&[team, image_team]| are_comparable(team, image_team))
    } else {
        (0..10).all(|team| are_comparable(team, permutation.map_team(team)))
    };
    (is_meant && pairs.len() <= 2 * MAX_BASE_COUNT_DIFFERENCE).then_some(permutation)
}
