//! Hovers and status text for cells and statements.

use maplint_formats::Span;
use maplint_formats::options::OptionId;
use maplint_formats::xpilot::BlockMap;
use maplint_formats::xpilot::blocks::get_block_info;
use maplint_formats::xpilot::grid::Grid;
use maplint_formats::xpilot::reader::{Statement, StatementKind};

use super::block_description::describe_cell;
use crate::features::markdown::{Markdown, format_code_span};
use crate::features::{Hover, measurements, options};

/// Returns the name and position of the block at `offset`.
pub(super) fn get_status_text(map: &BlockMap, offset: usize) -> Option<String> {
    let cell = map.find_cell(offset)?;
    Some(format!("{} {}", get_block_info(cell.byte).name, cell.position))
}

/// Returns the hover for the cell or statement at `offset`.
pub(super) fn get_hover(map: &BlockMap, offset: usize) -> Option<Hover> {
    if let Some(cell) = map.find_cell(offset) {
        return Some(Hover { span: cell.span(), text: describe_cell(map, cell) });
    }
    if let Some(row) = map.grid.find_row(offset) {
        let is_written = row.span.contains(offset);
        return is_written.then(|| Hover { span: Span::with_length(offset, 1), text: describe_excess_cell(&map.grid) });
    }
    // The statements of a macro are nested in its definition, so the shortest match is the innermost.
    let statements = map.statements().iter().filter(|statement| statement.span.touches(Span::empty(offset)));
    let statement = statements.min_by_key(|statement| statement.span.len())?;
    let span = Span::new(statement.span.start, statement.value.end.max(statement.key.end));
    if offset > span.end {
        return None;
    }
    Some(Hover { span, text: describe_statement(map, statement)? })
}

pub(super) fn is_route_endpoint(map: &BlockMap, offset: usize) -> bool {
    map.find_cell(offset).and_then(|cell| cell.block().to_object_kind()).is_some_and(measurements::is_route_endpoint)
}

/// Describes a written cell that is not part of the world.
fn describe_excess_cell(grid: &Grid) -> Markdown {
    Markdown::new(if grid.width == 0 {
        "**Not loaded**: `mapWidth` or `mapHeight` is out of range.".into()
    } else {
        format!("**Outside the world**, which is {} × {} blocks: the game drops it.", grid.width, grid.height)
    })
}

fn describe_statement(map: &BlockMap, statement: &Statement) -> Option<Markdown> {
    let key = format_code_span(&map.text().format_excerpt(statement.key));
    Some(match statement.kind {
        StatementKind::Setting(index)
            if statement.is_define && map.options.settings[index].name.get_option().is_none() =>
        {
            Markdown::new(format!("**Macro** {key}: its settings take effect where `expand` names it."))
        }
        StatementKind::Setting(index) => options::describe_setting(&map.options, &map.options.settings[index]),
        StatementKind::Expand { definition, .. } => {
            let name = format_code_span(&map.text().format_excerpt(statement.value));
            let mut markdown = Markdown::new(format!("**expand**: {}", OptionId::Expand.info().description));
            markdown.add_paragraph(match definition.map(|span| map.text().find_line_index(span.start) + 1) {
                Some(line_number) => format!("The game reads {name} from line {line_number} here."),
                None => format!("The game knows no macro {name} here, and skips the line."),
            });
            markdown
        }
        StatementKind::NoValue => Markdown::new(format!("{key} has no value, so the game drops the line.")),
        StatementKind::Malformed => return None,
    })
}
