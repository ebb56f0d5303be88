//! Describes and fixes a difference of a block map.

use std::collections::BTreeMap;

use maplint_analysis::symmetry::{CellChange, GridDifference};
use maplint_formats::Map;
use maplint_formats::geometry::Point;
use maplint_formats::options::OptionId;
use maplint_formats::scene::{Owner, Scene};
use maplint_formats::text::format_count;
use maplint_formats::xpilot::blocks::{Block, get_block_info};
use maplint_formats::xpilot::grid::Cell;
use maplint_formats::xpilot::{BlockMap, edit};

use super::report::{Proposal, Report};
use super::sides::{Side, add_article, contrast_sides, format_position, get_severity};
use crate::rules::prelude::*;

/// Returns `None` if no cell of the difference is in the text, or if a mistyped block in its rows may be the cause.
pub(super) fn build_report(context: &Context, difference: &GridDifference) -> Option<Report> {
    let Map::Xpilot(map) = context.map else { return None };
    let scene = context.analysis().scene();
    let GridDifference { outliers, counterparts, has_majority } = difference;
    let moved = outliers.iter().find(|outlier| find_destination(outliers, outlier).is_some());
    let outlier = moved.or(outliers.first())?;
    let mut message = describe_difference(scene, difference, outlier);
    let mut severity = get_severity(scene);
    if let Some(base_counts) = describe_base_counts(scene, difference) {
        message += &base_counts;
        let is_base_absent = |change: &CellChange| change.actual.is_ascii_digit() != change.expected.is_ascii_digit();
        if outliers.iter().all(is_base_absent) {
            severity = Severity::Info;
        }
    }

    let involved_spans = list_spans(map, outliers.iter().chain(counterparts));
    let is_race = context.map.options()?.get_bool(OptionId::Timing);
    let is_unknown = |&byte: &u8| match Block::from_byte(byte) {
        Block::Checkpoint => !is_race,
        block => block == Block::Unknown,
    };
    let has_unknown_block = |span: &Span| {
        let row = map.grid.find_row(span.start);
        row.is_some_and(|row| context.text[row.span].iter().any(is_unknown))
    };
    if involved_spans.iter().any(has_unknown_block) {
        return None;
    }
    let span = find_cell(map, outlier).map(Cell::span).or(involved_spans.first().copied())?;
    let mut counterpart_spans = list_spans(map, counterparts);
    counterpart_spans.retain(|&other| other != span);
    let proposals = [
        build_proposal(map, outliers, "this side to match its counterpart", *has_majority),
        build_proposal(map, counterparts, "the counterpart to match this side", false),
    ];
    Some(Report {
        severity,
        span,
        position: get_center(outlier),
        message,
        counterpart_spans,
        label: "the counterpart",
        involved_spans,
        proposals: proposals.into_iter().flatten().collect(),
    })
}

fn find_cell(map: &BlockMap, change: &CellChange) -> Option<Cell> {
    Some(Cell { position: change.position, byte: change.actual, offset: map.grid.get_offset(change.position)? })
}

/// Lists the spans of the cells of `changes` in text order. Adjacent cells share a span.
fn list_spans<'a>(map: &BlockMap, changes: impl IntoIterator<Item = &'a CellChange>) -> Vec<Span> {
    let mut spans: Vec<Span> =
        changes.into_iter().filter_map(|change| find_cell(map, change)).map(Cell::span).collect();
    spans.sort_unstable();
    spans.dedup();
    spans.chunk_by(|a, b| a.end == b.start).map(|run| run[0].cover(run[run.len() - 1])).collect()
}

fn get_center(change: &CellChange) -> Point {
    Point::new(f64::from(change.position.x) + 0.5, f64::from(change.position.y) + 0.5)
}

fn is_object(byte: u8) -> bool {
    !matches!(Block::from_byte(byte), Block::Empty | Block::Wall | Block::Slope(_))
}

/// Finds the cell of `outliers` in which the object of `outlier` belongs.
fn find_destination<'a>(outliers: &'a [CellChange], outlier: &CellChange) -> Option<&'a CellChange> {
    outliers.iter().find(|other| is_object(outlier.actual) && other.expected == outlier.actual)
}

/// Finds a counterpart that has the kind of block that `outlier` should have, and conversely.
fn find_counterpart<'a>(difference: &'a GridDifference, outlier: &CellChange) -> &'a CellChange {
    let is_same_kind = |first: u8, second: u8| get_block_info(first).name == get_block_info(second).name;
    let is_converse = |other: &&CellChange| {
        is_same_kind(other.actual, outlier.expected) && is_same_kind(other.expected, outlier.actual)
    };
    difference.counterparts.iter().find(is_converse).unwrap_or(&difference.counterparts[0])
}

fn describe_block(byte: u8) -> String {
    if byte == b' ' {
        return "empty space".into();
    }
    format!("{} (`{}`)", add_article(&get_block_info(byte).name.to_lowercase()), char::from(byte))
}

fn describe_difference(scene: &Scene, difference: &GridDifference, outlier: &CellChange) -> String {
    let create_side = |change: &CellChange| Side {
        content: describe_block(change.actual),
        position: get_center(change),
        owner: Owner::Neutral,
    };
    let locate = |change: &CellChange| format_position(scene, get_center(change));
    let mut described_count = 1;
    let mut message;
    if let Some(destination) = find_destination(&difference.outliers, outlier) {
        described_count = 2;
        message = contrast_sides(scene, &create_side(find_counterpart(difference, destination)), &create_side(outlier));
        message += &format!(" instead of {}", locate(destination));
    } else {
        message = contrast_sides(scene, &create_side(find_counterpart(difference, outlier)), &create_side(outlier));
        if get_block_info(outlier.actual).name == get_block_info(outlier.expected).name {
            message += &format!(" instead of `{}`", char::from(outlier.expected));
        }
    }
    if difference.outliers.len() > described_count {
        message += &format!(" (and {})", format_count(difference.outliers.len() - described_count, "more block"));
    }
    message
}

/// Formats the numbers of bases of two teams that `difference` makes unequal. A team's bases are its player limit.
fn describe_base_counts(scene: &Scene, difference: &GridDifference) -> Option<String> {
    let mut base_counts = BTreeMap::new();
    for change in difference.outliers.iter().chain(&difference.counterparts) {
        for byte in [change.actual, change.expected].into_iter().filter(u8::is_ascii_digit) {
            let team = scene.find_team(i32::from(byte - b'0'))?;
            base_counts.insert(scene.spawns().filter(|base| base.owner == Owner::Team(team.number)).count(), team);
        }
    }
    let (min_count, smallest) = base_counts.pop_first()?;
    let (max_count, largest) = base_counts.pop_last()?;
    Some(format!(", so {} has room for {max_count} players and {} for {min_count}", largest.name, smallest.name))
}

/// Returns `None` if a cell is not in the text.
fn build_proposal(map: &BlockMap, changes: &[CellChange], goal: &str, follows_majority: bool) -> Option<Proposal> {
    let edits = changes.iter().map(|change| Some(edit::set_cell(find_cell(map, change)?, change.expected)));
    Some(Proposal { title: format!("Change {goal}"), edits: edits.collect::<Option<_>>()?, follows_majority })
}
