//! Describes blocks in Markdown, for hovers and completions.

use maplint_formats::options::OptionId;
use maplint_formats::xpilot::blocks::{Block, BlockInfo, Corner, Heading, WormholeKind, get_block_info};
use maplint_formats::xpilot::grid::Cell;
use maplint_formats::xpilot::{BlockMap, are_wormholes_consistent};

use crate::features::markdown::Markdown;
use crate::features::measurements::describe_cannon_range;

/// Describes a kind of block, independently of any map.
pub(super) fn describe_block(info: &BlockInfo) -> Markdown {
    Markdown::new(format!("**{}**: {}.", info.name, info.effect))
}

/// Describes the block of `cell`, its position, and its effect in `map`.
pub(super) fn describe_cell(map: &BlockMap, cell: Cell) -> Markdown {
    let mut markdown = describe_block(get_block_info(cell.byte));
    markdown.add_paragraph(format!("Block {}, counted from the bottom left.", cell.position));
    if let Block::Slope(corner) | Block::Decoration(Some(corner)) = cell.block() {
        markdown.add_paragraph(draw_triangle(corner));
    }
    markdown.extend(describe_effect(map, cell));
    match cell.block() {
        Block::Wall => markdown.add_paragraph(describe_wall_length(map, cell)),
        Block::Cannon(_) => markdown.add_paragraph(describe_cannon_range()),
        _ => {}
    }
    markdown
}

fn describe_wall_length(map: &BlockMap, cell: Cell) -> String {
    let width = measure_wall_run(map, cell, Heading::Left);
    let height = measure_wall_run(map, cell, Heading::Up);
    format!("Wall length in blocks: **{width}** along this row, **{height}** along this column.")
}

/// Counts the consecutive wall blocks that include `cell`, along the axis of `heading`.
fn measure_wall_run(map: &BlockMap, cell: Cell, heading: Heading) -> usize {
    let mut length = 1;
    for direction in [heading, heading.to_opposite()] {
        let mut position = cell.position;
        while let Some(neighbor) = map.find_neighbor(position, direction)
            && Block::from_byte(map.get_written_byte(neighbor)) == Block::Wall
        {
            // In a world that wraps, the run can be a loop.
            if neighbor == cell.position {
                return length;
            }
            length += 1;
            position = neighbor;
        }
    }
    length
}

/// Draws a half block as a code block.
fn draw_triangle(Corner(vertical, horizontal): Corner) -> String {
    const SIZE: usize = 3;
    let mut drawing = String::new();
    for row_index in 0..SIZE {
        let filled_count = if vertical == Heading::Up { SIZE - row_index } else { row_index + 1 };
        let filled = "██".repeat(filled_count);
        let empty = "··".repeat(SIZE - filled_count);
        drawing += &if horizontal == Heading::Left { filled + &empty } else { empty + &filled };
        drawing.push('\n');
    }
    format!("```text\n{drawing}```")
}

/// Describes the properties of `cell` that depend on the rest of `map`.
fn describe_effect(map: &BlockMap, cell: Cell) -> Option<String> {
    match cell.block() {
        Block::Base => Some(describe_base(map, cell)),
        Block::Attractor => Some(describe_attractor(map, cell)),
        Block::Treasure | Block::EmptyTreasure | Block::Target if !map.team_play => {
            Some("There is no team play, so no player owns it.".into())
        }
        Block::Checkpoint => Some(describe_checkpoint(map, cell)),
        Block::Wormhole(kind) => describe_wormhole(map, kind),
        Block::Friction => {
            Some(format!("`blockFriction` is {}.", map.options.get_value(OptionId::BlockFriction.info())?))
        }
        _ => describe_owner(map, cell),
    }
}

fn describe_base(map: &BlockMap, cell: Cell) -> String {
    let heading = map.compute_base_heading(cell.position).name();
    match map.get_base_team(cell.byte) {
        Some(team) => format!("Belongs to team {team}, and faces {heading}."),
        None => format!("Open to any player, as there is no team play. Faces {heading}."),
    }
}

fn describe_attractor(map: &BlockMap, cell: Cell) -> String {
    let has_facing_base = |side: &Heading| {
        let Some(neighbor) = map.find_neighbor(cell.position, *side) else { return false };
        Block::from_byte(map.get_written_byte(neighbor)) == Block::Base
            && map.compute_base_heading(neighbor) == side.to_opposite()
    };
    match Heading::ALL.into_iter().filter(has_facing_base).count() {
        0 => "No base faces it.".into(),
        1 => "One base faces it.".into(),
        base_count => format!("{base_count} bases face it."),
    }
}

fn describe_checkpoint(map: &BlockMap, cell: Cell) -> String {
    if !map.timing {
        return "`timing` is off, so this is empty space.".into();
    }
    let course = map.list_checkpoints();
    let index = usize::from(cell.byte - b'A');
    match course.get(index).copied().flatten() {
        Some(effective) if effective == cell => format!("Checkpoint {} of {} on the course.", index + 1, course.len()),
        Some(effective) => format!("Not on the course: the same letter at {} counts instead.", effective.position),
        None => "Not on the course, as an earlier letter is missing.".into(),
    }
}

fn describe_wormhole(map: &BlockMap, kind: WormholeKind) -> Option<String> {
    if !are_wormholes_consistent(map.wormhole_counts) {
        let outcome = if map.is_ng() { "the server exits" } else { "the game removes them all" };
        return Some(format!("The map's wormholes do not match up, so {outcome}."));
    }
    if kind == WormholeKind::Out {
        return None;
    }
    let [normal_count, _, out_count] = map.wormhole_counts;
    Some(match normal_count + out_count - usize::from(kind == WormholeKind::Normal) {
        1 => "Leads to the only exit.".into(),
        exit_count => format!("Leads to one of {exit_count} exits, at random."),
    })
}

fn describe_owner(map: &BlockMap, cell: Cell) -> Option<String> {
    let nearest = map.create_owner_finder().find_nearest_base(cell)?;
    let team = map.get_base_team(nearest.base.byte)?;
    let mut description = format!("Belongs to team {team}, whose base at {} is nearest.", nearest.base.position);
    if let Some(tied_base) = nearest.tied_base {
        description += &format!(" Another team's base at {} is just as near.", tied_base.position);
    }
    Some(description)
}
