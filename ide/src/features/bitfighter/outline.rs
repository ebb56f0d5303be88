//! Document symbols and folding ranges. Consecutive statements of one directive form a group.

use std::ops::Range;

use maplint_formats::bitfighter::{Directive, Level, Section, Statement};

use super::teams::format_team_name;
use super::tokens;
use crate::features::{FoldingRange, MAX_SYMBOL_COUNT, Symbol, SymbolKind, find_line_runs};

fn find_groups(level: &Level) -> impl Iterator<Item = (&'static Directive, Range<usize>)> {
    find_line_runs(level.text().line_count(), |line| level.statement(line).directive())
}

pub(super) fn get_symbols(level: &Level) -> Vec<Symbol> {
    let mut symbols = Vec::new();
    let mut remaining_child_count = MAX_SYMBOL_COUNT;
    for (directive, lines) in find_groups(level) {
        let members = lines.clone().map(|line| build_symbol(level, level.statement(line), directive));
        if symbols.len() >= MAX_SYMBOL_COUNT {
            break;
        } else if directive.section < Section::Wall || lines.len() == 1 {
            symbols.extend(members.take(MAX_SYMBOL_COUNT - symbols.len()));
            continue;
        }
        let first = level.statement(lines.start);
        let last = level.statement(lines.end - 1);
        let group = Symbol::new(
            SymbolKind::Group,
            directive.name,
            format!("{} lines", lines.len()),
            first.span().cover(last.span()),
        );
        let children: Vec<Symbol> = if lines.len() <= remaining_child_count { members.collect() } else { Vec::new() };
        remaining_child_count -= children.len();
        symbols.push(Symbol { selection_span: first.keyword_span(), children, ..group });
    }
    symbols
}

fn build_symbol(level: &Level, statement: Statement, directive: &Directive) -> Symbol {
    let span = statement.span();
    let arguments = level.text().format_excerpt(statement.get_span_from(1));
    let symbol = if let Some(number) = level.find_team_defined_on(statement.line) {
        Symbol::new(SymbolKind::Team, format_team_name(level, number), format!("team {number}"), span)
    } else if directive.section < Section::Wall {
        Symbol::new(SymbolKind::Setting, directive.name, arguments, span)
    } else if let Some(team) = statement.written_team() {
        Symbol::new(SymbolKind::Object, directive.name, format!("{}: {arguments}", format_team_name(level, team)), span)
    } else {
        Symbol::new(SymbolKind::Object, directive.name, arguments, span)
    };
    Symbol { selection_span: statement.keyword_span(), ..symbol }
}

pub(super) fn get_folding_ranges(level: &Level) -> Vec<FoldingRange> {
    let text = level.text();
    let mut ranges = Vec::new();
    for (_, lines) in find_groups(level).filter(|(_, lines)| lines.len() > 1) {
        ranges.push(FoldingRange::from_lines(text, lines, false));
    }
    let comment_runs = find_line_runs(text.line_count(), |line| tokens::is_comment(level, line).then_some(()));
    for (_, lines) in comment_runs.filter(|(_, lines)| lines.len() > 1) {
        ranges.push(FoldingRange::from_lines(text, lines, true));
    }
    ranges
}
