//! Semantic tokens. In the grid, each category of block has its own token kind.

use std::ops::Range;

use maplint_formats::Span;
use maplint_formats::options::OptionKey;
use maplint_formats::xpilot::BlockMap;
use maplint_formats::xpilot::blocks::Block;
use maplint_formats::xpilot::reader::MULTILINE;

use crate::features::{SemanticTokens, TokenKind, options};

/// Returns the token kind of `block`, or `None` for empty space.
const fn get_token_kind(block: Block) -> Option<TokenKind> {
    Some(match block {
        Block::Empty | Block::Unknown => return None,
        Block::Wall | Block::Slope(_) => TokenKind::Keyword,
        Block::Decoration(_) | Block::Friction => TokenKind::Comment,
        Block::Base | Block::Attractor => TokenKind::Property,
        Block::Cannon(_) => TokenKind::String,
        Block::Treasure | Block::EmptyTreasure | Block::Target | Block::Checkpoint => TokenKind::Function,
        Block::Gravity(_) | Block::Wormhole(_) => TokenKind::Type,
        Block::Fuel | Block::ItemConcentrator | Block::AsteroidConcentrator => TokenKind::Number,
    })
}

/// The role of a line, which depends on the lines above it.
#[derive(Clone, Copy)]
enum LineKind {
    Statement,
    Row(Span),
    Text,
    Delimiter,
}

/// Adds the tokens of the lines that `range` touches to `tokens`.
pub(super) fn collect_tokens(map: &BlockMap, range: Span, tokens: &mut SemanticTokens) {
    let text = map.text();
    let lines = text.find_line_range(range);
    let kinds_by_byte = std::array::from_fn(|byte| get_token_kind(Block::from_byte(byte as u8)));
    for (line, line_kind) in lines.clone().zip(classify_lines(map, range, lines)) {
        if tokens.is_full() {
            break;
        }
        match line_kind {
            LineKind::Statement => collect_statement_tokens(map, line, tokens),
            LineKind::Row(span) => collect_row_tokens(&text[span], span.start, &kinds_by_byte, tokens),
            LineKind::Text => tokens.push(text.line_content_span(line), TokenKind::String),
            LineKind::Delimiter => tokens.push(text.line_content_span(line), TokenKind::Macro),
        }
    }
}

/// Returns the kind of each of `lines`, which are the lines that `range` touches.
fn classify_lines(map: &BlockMap, range: Span, lines: Range<usize>) -> Vec<LineKind> {
    let text = map.text();
    let mut kinds = vec![LineKind::Statement; lines.len()];
    let mut set_kind = |line: usize, kind| {
        if lines.contains(&line) {
            kinds[line - lines.start] = kind;
        }
    };
    for statement in map.statements().iter().filter(|statement| statement.span.touches(range)) {
        let Some(multiline) = &statement.multiline else { continue };
        let content_lines = text.find_line_index(multiline.content.start)..text.find_line_index(multiline.content.end);
        if statement.span.end > multiline.content.end {
            set_kind(content_lines.end, LineKind::Delimiter);
        }
        // The lines of a macro body are statements.
        if !statement.is_define {
            for line in content_lines {
                set_kind(line, LineKind::Text);
            }
        }
    }
    for row in &map.grid.rows {
        set_kind(row.line, LineKind::Row(row.span));
    }
    kinds
}

/// Adds the tokens of the `row` at `offset`. A token continues across spaces, so most rows need only one.
fn collect_row_tokens(
    row: &[u8],
    offset: usize,
    kinds_by_byte: &[Option<TokenKind>; 256],
    tokens: &mut SemanticTokens,
) {
    let mut column = 0;
    while let Some(&first_byte) = row.get(column) {
        let kind = kinds_by_byte[usize::from(first_byte)];
        let continues_token = |&byte: &u8| (byte == b' ') | (kinds_by_byte[usize::from(byte)] == kind);
        let run = row[column..].split(|byte| !continues_token(byte)).next().unwrap_or_default();
        if let Some(kind) = kind {
            tokens.push(Span::with_length(offset + column, run.trim_ascii_end().len()), kind);
        }
        column += run.len();
    }
}

fn collect_statement_tokens(map: &BlockMap, line: usize, tokens: &mut SemanticTokens) {
    let text = map.text();
    let line_span = text.line_span(line);
    if map.is_comment_line(line) {
        tokens.push(text.trim(line_span), TokenKind::Comment);
    }
    let Some(pair) = map.find_pair(line) else { return };
    let is_macro_keyword = matches!(&text[pair.key], b"define" | b"expand");
    if is_macro_keyword {
        tokens.push(pair.key, TokenKind::Keyword);
    } else if matches!(pair.name, OptionKey::Known { .. }) {
        tokens.push(pair.key, TokenKind::Property);
    }
    let value_kind = if is_macro_keyword || text[pair.value].starts_with(MULTILINE) {
        TokenKind::Macro
    } else {
        options::get_value_token_kind(&map.options, pair.name)
    };
    tokens.push(pair.value, value_kind);
    tokens.push(text.trim(Span::new(pair.value.end, line_span.end)), TokenKind::Comment);
}
