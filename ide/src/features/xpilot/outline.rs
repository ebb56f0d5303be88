//! Document symbols and folding ranges.

use maplint_formats::xpilot::BlockMap;
use maplint_formats::xpilot::blocks::{Block, get_block_info};
use maplint_formats::xpilot::grid::Cell;
use maplint_formats::xpilot::reader::{Statement, StatementKind};

use crate::features::{FoldingRange, MAX_SYMBOL_COUNT, Symbol, SymbolKind, find_line_runs};

/// Returns a symbol for each top-level statement. The grid's symbol has its objects as children.
pub(super) fn get_symbols(map: &BlockMap) -> Vec<Symbol> {
    let grid_span = map.find_grid_statement().map(|statement| statement.span);
    let mut symbols = Vec::new();
    let mut previous_end = 0;
    for statement in map.statements() {
        // The statements of a macro body are listed at its expansion, but their spans are inside its definition.
        let is_top_level = statement.span.start >= previous_end;
        previous_end = previous_end.max(statement.span.end);
        if is_top_level && statement.kind != StatementKind::Malformed {
            symbols.push(create_statement_symbol(map, statement, grid_span == Some(statement.span)));
        }
        if symbols.len() == MAX_SYMBOL_COUNT {
            break;
        }
    }
    symbols
}

fn create_statement_symbol(map: &BlockMap, statement: &Statement, is_grid: bool) -> Symbol {
    let text = map.text();
    let mut symbol = Symbol::new(SymbolKind::Setting, text.format_excerpt(statement.key), "", statement.span);
    symbol.selection_span = statement.key;
    if is_grid {
        symbol.kind = SymbolKind::Group;
        symbol.detail = format!("{} × {}", map.grid.width, map.grid.height);
        let cells = map.iter_special_cells().filter(|cell| !matches!(cell.block(), Block::Unknown | Block::Attractor));
        symbol.children = cells.take(MAX_SYMBOL_COUNT).map(create_cell_symbol).collect();
    } else if statement.is_define {
        symbol.kind = SymbolKind::Macro;
    } else {
        symbol.detail = text.format_excerpt(statement.value);
    }
    symbol
}

fn create_cell_symbol(cell: Cell) -> Symbol {
    let info = get_block_info(cell.byte);
    let name = match info.characters.len() {
        1 => info.name.into(),
        _ => format!("{} {}", info.name, char::from(cell.byte)),
    };
    Symbol::new(SymbolKind::Object, name, cell.position.to_string(), cell.span())
}

/// Returns a range for each multiline value and each run of comment lines.
pub(super) fn get_folding_ranges(map: &BlockMap) -> Vec<FoldingRange> {
    let text = map.text();
    let values = map.statements().iter().filter(|statement| statement.multiline.is_some());
    let mut ranges: Vec<FoldingRange> =
        values.map(|statement| FoldingRange { span: statement.span, is_comment: false }).collect();
    // A row that starts with a fuel station has the syntax of a comment.
    let is_comment =
        |line: usize| map.is_comment_line(line) && map.grid.find_index(text.line_span(line).start).is_none();
    for ((), lines) in find_line_runs(text.line_count(), |line| is_comment(line).then_some(())) {
        ranges.push(FoldingRange::from_lines(text, lines, true));
    }
    ranges
}
