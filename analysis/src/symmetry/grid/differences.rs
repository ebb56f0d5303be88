//! Groups the cells that break a grid's symmetry into differences, and finds the odd one out in each.

use foldhash::HashSet;
use maplint_formats::xpilot::blocks::Block;
use maplint_formats::xpilot::grid::Position;

use super::pattern::{ByteMap, CellMap, Pattern, remove_team};
use crate::symmetry::group::{Symmetry, Transform, generate_group};

/// Differing cells that are at most this far apart belong to one difference.
const MAX_GAP: i32 = 2;

/// One place where a grid breaks its symmetry.
#[derive(Clone, Debug, PartialEq)]
pub struct GridDifference {
    /// The cells that differ from their counterparts, each with the block that would make it match. Never empty.
    pub outliers: Vec<CellChange>,
    /// Those counterparts, each with the block that would make it match the outliers instead. Never empty.
    pub counterparts: Vec<CellChange>,
    /// Whether more counterparts agree with each other than with the outliers. Otherwise either side may be wrong.
    pub has_majority: bool,
}

/// A cell, and the block character that a symmetry requires there.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CellChange {
    /// The cell.
    pub position: Position,
    /// The block that the game loads. A decoration or checkpoint counts as a space.
    pub actual: u8,
    /// The block that would restore the symmetry.
    pub expected: u8,
}

/// A symmetry of a grid, with the cells that break it.
pub(super) struct GridSymmetry {
    pub(super) symmetry: Symmetry,
    /// Whether the teams of the bases are too unequal to be compared.
    pub(super) ignores_teams: bool,
    /// The cells whose image has another block than the symmetry requires.
    pub(super) differing_cells: Vec<Position>,
}

/// An element of the symmetry group.
struct GroupElement {
    cell_map: CellMap,
    forward: ByteMap,
    backward: ByteMap,
}

/// The image of a cell under one element of the group.
#[derive(Clone, Copy)]
struct Member<'a> {
    position: Position,
    element: &'a GroupElement,
    /// The block at `position`, mapped back to the orientation and team of the first member.
    value: u8,
}

/// The differences from the group that `symmetries` generate.
pub(super) fn find_differences(pattern: &Pattern, symmetries: &[&GridSymmetry]) -> Vec<GridDifference> {
    let cells: Vec<Position> = symmetries.iter().flat_map(|symmetry| &symmetry.differing_cells).copied().collect();
    if cells.is_empty() {
        return Vec::new();
    }
    let generators: Vec<&Symmetry> = symmetries.iter().map(|symmetry| &symmetry.symmetry).collect();
    let group = generate_group(&generators, |a, b| CellMap::new(pattern, a) == CellMap::new(pattern, b));
    let create_element = |transform: &Transform| GroupElement {
        cell_map: CellMap::new(pattern, transform.isometry),
        forward: ByteMap::new(transform),
        backward: ByteMap::new(&transform.invert()),
    };
    let elements: Vec<GroupElement> = group.iter().map(create_element).collect();
    let ignores_teams = symmetries.iter().any(|symmetry| symmetry.ignores_teams);

    let mut visited = HashSet::default();
    let mut differences: Vec<GridDifference> = Vec::new();
    for position in cells {
        if visited.contains(&position) {
            continue;
        }
        let orbit = list_orbit(pattern, &elements, position);
        visited.extend(orbit.iter().map(|member| member.position));
        let get_key = |member: &Member| if ignores_teams { remove_team(member.value) } else { member.value };
        if orbit.iter().any(|member| get_key(member) != get_key(&orbit[0])) {
            add_orbit(pattern, &orbit, get_key, &mut differences);
        }
    }
    merge_adjacent_differences(pattern, &mut differences);
    differences
}

fn list_orbit<'a>(pattern: &Pattern, elements: &'a [GroupElement], position: Position) -> Vec<Member<'a>> {
    let mut orbit: Vec<Member> = Vec::new();
    for element in elements {
        if let Some(image) = element.cell_map.map_position(pattern, position)
            && orbit.iter().all(|member| member.position != image)
        {
            orbit.push(Member { position: image, element, value: element.backward.map_byte(pattern.get_byte(image)) });
        }
    }
    orbit
}

/// Adds the difference among the members of `orbit`, which are not all equal by `get_key`.
fn add_orbit(
    pattern: &Pattern,
    orbit: &[Member],
    get_key: impl Fn(&Member) -> u8,
    differences: &mut Vec<GridDifference>,
) {
    let count_agreeing = |member: &Member| orbit.iter().filter(|other| get_key(other) == get_key(member)).count();
    let earlier_outliers = || differences.iter().flat_map(|difference| &difference.outliers);
    // On a tie, the outliers are kept on one side. A block is more often lost than added.
    let measure_to_earlier = |member: &Member| {
        earlier_outliers().map(|change| pattern.measure_distance(change.position, member.position)).min()
    };
    let rank = |member: &&Member| (count_agreeing(member), measure_to_earlier(member), rank_block(member.value));
    let Some(outlier) = orbit.iter().min_by_key(rank) else { return };
    let others = || orbit.iter().filter(|member| get_key(member) != get_key(outlier));
    let Some(majority) = others().max_by_key(|member| count_agreeing(member)) else { return };

    let create_change = |member: &Member, value: u8| CellChange {
        position: member.position,
        actual: pattern.get_byte(member.position),
        expected: member.element.forward.map_byte(value),
    };
    let minority = orbit.iter().filter(|member| get_key(member) != get_key(majority));
    differences.push(GridDifference {
        outliers: minority.map(|member| create_change(member, majority.value)).collect(),
        counterparts: others().map(|member| create_change(member, outlier.value)).collect(),
        has_majority: 2 * count_agreeing(majority) > orbit.len(),
    });
}

/// Orders blocks from the plainest to the most specific.
fn rank_block(byte: u8) -> u8 {
    match Block::from_byte(byte) {
        Block::Empty => 0,
        Block::Wall => 1,
        Block::Slope(_) => 2,
        _ => 3,
    }
}

/// Merges the differences that touch, and the two halves of each moved object.
fn merge_adjacent_differences(pattern: &Pattern, differences: &mut Vec<GridDifference>) {
    let is_object = |byte: u8| rank_block(byte) == 3;
    let is_move = |from: &CellChange, to: &CellChange| {
        is_object(from.expected) && from.expected == to.actual && !is_object(to.expected)
    };
    let are_related = |first: &CellChange, second: &CellChange| {
        pattern.measure_distance(first.position, second.position) <= MAX_GAP
            || is_move(first, second)
            || is_move(second, first)
    };
    let mut merged: Vec<GridDifference> = Vec::new();
    for mut difference in differences.drain(..) {
        let cells = difference.outliers.clone();
        let is_related =
            |other: &mut GridDifference| other.outliers.iter().any(|a| cells.iter().any(|b| are_related(a, b)));
        for other in merged.extract_if(.., is_related) {
            difference.outliers.splice(..0, other.outliers);
            difference.counterparts.splice(..0, other.counterparts);
            difference.has_majority &= other.has_majority;
        }
        merged.push(difference);
    }
    *differences = merged;
}
