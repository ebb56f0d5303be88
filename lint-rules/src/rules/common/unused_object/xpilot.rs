//! Team bases, checkpoints and base attractors that have no effect in a block map.

use maplint_formats::options::OptionId;
use maplint_formats::xpilot::BlockMap;
use maplint_formats::xpilot::blocks::{Block, Heading};
use maplint_formats::xpilot::edit::set_option;
use maplint_formats::xpilot::grid::{Cell, Position};

use super::game_mode::{is_mode_disabled, report_disabled_mode};
use crate::engine::trial::adds_game_mode_error;
use crate::rules::prelude::*;

pub(super) fn check_block_map(context: &Context, map: &BlockMap, sink: &mut FindingSink) {
    let cells = &map.grid.special_cells;
    let mut team_bases = cells.iter().filter(|cell| cell.byte.is_ascii_digit());
    if let Some(first_base) = team_bases.next()
        && team_bases.any(|base| base.byte != first_base.byte)
        && !map.options.get_bool(OptionId::Timing)
    {
        let consequence = "the digits are plain bases and there are no teams";
        check_mode(context, map, OptionId::TeamPlay, first_base.span(), consequence, sink);
    }
    if let Some(first_checkpoint) = cells.iter().find(|cell| cell.byte == b'A')
        && map.has_course_letters()
    {
        let consequence = "the checkpoints are empty space and there is no race";
        check_mode(context, map, OptionId::Timing, first_checkpoint.span(), consequence, sink);
    }
    if !context.taint().is_terrain_tainted {
        check_attractors(map, sink);
    }
}

/// Reports the block at `span` if the option `id` is off.
fn check_mode(context: &Context, map: &BlockMap, id: OptionId, span: Span, consequence: &str, sink: &mut FindingSink) {
    if !is_mode_disabled(context, &map.options, id) {
        return;
    }
    let finding = report_disabled_mode(&map.options, id, span, consequence, sink);
    if map.options.find_setting(id).is_none()
        && let edits = set_option(map, id, "yes")
        && !adds_game_mode_error(context, &edits)
    {
        finding.with_fix(Applicability::Unsafe, format_args!("Add `{id}: yes`"), || edits);
    }
}

/// Reports each `$` that is adjacent to no base. That is a warning only if a nearby base has no `$` of its own.
fn check_attractors(map: &BlockMap, sink: &mut FindingSink) {
    let is_unused = |cell: &&Cell| cell.byte == b'$' && !is_adjacent_to(map, cell.position, Block::Base);
    let is_misplaced = |cell: &&Cell| is_near_base_without_attractor(map, cell.position);
    for group in
        sink.group_occurrences_by(map.grid.special_cells.iter().filter(is_unused), |cell| cell.span(), is_misplaced)
    {
        let severity = if is_misplaced(&group[0]) { Severity::Warning } else { Severity::Info };
        let remaining = group.format_remaining_count();
        let message =
            format_args!("this `$` has no base above, below or beside it to turn, so it does nothing{remaining}");
        sink.add_finding(severity, group[0].span(), message);
    }
}

fn iter_neighbors(map: &BlockMap, position: Position) -> impl Iterator<Item = Position> {
    Heading::ALL.into_iter().filter_map(move |side| map.find_neighbor(position, side))
}

fn get_block(map: &BlockMap, position: Position) -> Block {
    Block::from_byte(map.get_written_byte(position))
}

fn is_adjacent_to(map: &BlockMap, position: Position, block: Block) -> bool {
    iter_neighbors(map, position).any(|neighbor| get_block(map, neighbor) == block)
}

/// Whether a base with no adjacent `$` is two orthogonal steps from `position`.
fn is_near_base_without_attractor(map: &BlockMap, position: Position) -> bool {
    iter_neighbors(map, position)
        .flat_map(|neighbor| iter_neighbors(map, neighbor))
        .any(|nearby| get_block(map, nearby) == Block::Base && !is_adjacent_to(map, nearby, Block::Attractor))
}
