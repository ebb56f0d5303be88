//! ASCII characters that are not blocks: walls typed in capitals, single typos, and lettering.

use maplint_formats::xpilot::blocks::{Block, Heading, get_block_info};
use maplint_formats::xpilot::grid::Cell;
use maplint_formats::xpilot::{BlockMap, edit};

use super::adjacency::touches_solid;
use crate::rules::prelude::*;

/// Up to this many unknown characters are typos, each with its own finding. More are lettering.
const MAX_TYPO_COUNT: usize = 3;

/// Reports `cells`, which are in the order of the text.
pub(super) fn check(map: &BlockMap, cells: &[Cell], sink: &mut FindingSink) {
    let (capitals, unlisted): (Vec<Cell>, Vec<Cell>) = cells.iter().partition(|cell| cell.byte.is_ascii_uppercase());
    let (caps_lock_rows, other_rows): (Vec<&[Cell]>, Vec<&[Cell]>) =
        capitals.chunk_by(|a, b| a.position.y == b.position.y).partition(|row| is_caps_lock_row(map, row));
    if let Some(group) = sink.group_occurrences(caps_lock_rows.concat(), |cell| cell.span()) {
        report_miscased_walls(&group, sink);
    }
    for cells in [other_rows.concat(), unlisted] {
        let Some(group) = sink.group_occurrences(cells, |cell| cell.span()) else { continue };
        for group in group.split_if_at_most(MAX_TYPO_COUNT) {
            let is_one_capital =
                group.iter().all(|cell| cell.byte == group[0].byte) && to_lowercase_block(group[0]).is_some();
            if group.len() == 1 || is_one_capital {
                report_typo(map, &group, sink);
            } else {
                sink.add_info(group[0].span(), format_message(&group));
            }
        }
    }
}

/// Returns the block character that `cell` is the capital of.
fn to_lowercase_block(cell: Cell) -> Option<u8> {
    let lowercase = cell.byte.to_ascii_lowercase();
    (lowercase != cell.byte && Block::from_byte(lowercase) != Block::Unknown).then_some(lowercase)
}

fn touches_capital(map: &BlockMap, cell: Cell) -> bool {
    let mut neighbors = Heading::ALL.into_iter().filter_map(|side| map.find_neighbor(cell.position, side));
    neighbors.any(|neighbor| map.get_written_byte(neighbor).is_ascii_uppercase())
}

/// Whether the `capitals` of one row are walls typed with Caps Lock on, rather than a word.
fn is_caps_lock_row(map: &BlockMap, capitals: &[Cell]) -> bool {
    let count_letters = |letters: &[u8]| capitals.iter().filter(|cell| letters.contains(&cell.byte)).count();
    if capitals.iter().any(|&cell| to_lowercase_block(cell).is_none()) {
        return false;
    }
    let wall_count = count_letters(b"X");
    if wall_count > 0 {
        return 2 * wall_count >= capitals.len() || count_letters(b"XSAWQRCDF") == capitals.len();
    }
    count_letters(b"SAWQ") == capitals.len() && capitals.iter().all(|&cell| touches_solid(map, cell.position, 1))
}

fn format_message(group: &Group<Cell>) -> String {
    let first = group[0];
    let reason = if first.block() == Block::Checkpoint { "is a block only in a race" } else { "is not a block" };
    format!(
        "`{}` {reason}, so {} is empty space{}",
        char::from(first.byte),
        first.position,
        group.format_remaining_count()
    )
}

fn format_hint(block: u8) -> String {
    format!("; did you mean `{}` ({})?", char::from(block), get_block_info(block).name.to_lowercase())
}

fn report_miscased_walls(group: &Group<Cell>, sink: &mut FindingSink) {
    let lowercase = group[0].byte.to_ascii_lowercase();
    let title = if group.iter().all(|cell| cell.byte == group[0].byte) {
        format!("Change to `{}`", char::from(lowercase))
    } else {
        "Change the capitals to lower case".into()
    };
    sink.add_warning(group[0].span(), format_message(group) + &format_hint(lowercase))
        .with_fix(Applicability::Unsafe, title, || {
            group.iter().map(|&cell| edit::set_cell(cell, cell.byte.to_ascii_lowercase()))
        })
        .with_fix(Applicability::Manual, "Change to a space", || group.iter().map(|&cell| edit::set_cell(cell, b' ')));
}

/// Reports one unknown character, or several of the same capital.
fn report_typo(map: &BlockMap, group: &Group<Cell>, sink: &mut FindingSink) {
    let first = group[0];
    let replace_with = |byte: u8| move || group.iter().map(move |&cell| edit::set_cell(cell, byte));
    let is_next_to_wall = touches_solid(map, first.position, 1);
    let Some(lowercase) = to_lowercase_block(first) else {
        let mut finding = sink.add_warning(first.span(), format_message(group));
        if is_next_to_wall {
            finding = finding.with_fix(Applicability::Manual, "Change to `x`", replace_with(b'x'));
        }
        // In a row that is too long, the character is more likely to be the surplus.
        let is_surplus = map.grid.find_row(first.offset).is_some_and(|row| row.span.len() > map.grid.width);
        let applicability = if is_next_to_wall || is_surplus { Applicability::Manual } else { Applicability::Unsafe };
        finding.with_fix(applicability, "Change to a space", replace_with(b' '));
        return;
    };
    let block = Block::from_byte(lowercase);
    // A decoration is open space too, so only the picture differs.
    let severity =
        if matches!(block, Block::Decoration(_)) && !is_next_to_wall { Severity::Info } else { Severity::Warning };
    let is_mounted = |&cell: &Cell| touches_solid(map, cell.position, 1) && !touches_capital(map, cell);
    let is_cannon = matches!(block, Block::Cannon(_)) && group.iter().all(is_mounted);
    sink.add_finding(severity, first.span(), format_message(group) + &format_hint(lowercase))
        .with_fix(
            if is_cannon { Applicability::Unsafe } else { Applicability::Manual },
            format_args!("Change to `{}`", char::from(lowercase)),
            replace_with(lowercase),
        )
        .with_fix(Applicability::Manual, "Change to a space", replace_with(b' '));
}
