//! Finds related blocks and the occurrences of macros and options, and renames macros.

use maplint_formats::options::OptionKey;
use maplint_formats::xpilot::BlockMap;
use maplint_formats::xpilot::blocks::{Block, WormholeKind};
use maplint_formats::xpilot::grid::Cell;
use maplint_formats::xpilot::reader::StatementKind;
use maplint_formats::{Edit, Span};

use crate::features::{MAX_OCCURRENCE_COUNT, Occurrence};

/// Finds the occurrences of the block, macro or option at `offset`.
pub(super) fn find_occurrences(map: &BlockMap, offset: usize) -> Vec<Occurrence> {
    if let Some(cell) = map.find_cell(offset) {
        match cell.block() {
            Block::Checkpoint => find_checkpoint_occurrences(map, cell),
            Block::Wormhole(kind) => find_wormhole_occurrences(map, cell, kind),
            _ => find_team_occurrences(map, cell).unwrap_or_default(),
        }
    } else if let Some(name) = find_macro_name(map, offset) {
        find_macro_occurrences(map, &map.text()[name])
    } else {
        find_option_occurrences(map, offset).unwrap_or_default()
    }
}

fn collect_occurrences(cells: impl Iterator<Item = Cell>, is_definition: impl Fn(Cell) -> bool) -> Vec<Occurrence> {
    let create_occurrence = |cell: Cell| Occurrence { span: cell.span(), is_definition: is_definition(cell) };
    cells.take(MAX_OCCURRENCE_COUNT).map(create_occurrence).collect()
}

/// Finds all checkpoints. The one after `cell` is the definition, so that "go to definition" follows the course.
fn find_checkpoint_occurrences(map: &BlockMap, cell: Cell) -> Vec<Occurrence> {
    let course: Vec<Cell> = map.list_checkpoints().into_iter().flatten().collect();
    let next = course.iter().find(|other| other.byte > cell.byte).or(course.first());
    collect_occurrences(map.iter_checkpoint_cells(), |other| Some(&other) == next)
}

/// Finds `cell` and the wormholes that it connects to, which are the definitions.
fn find_wormhole_occurrences(map: &BlockMap, cell: Cell, kind: WormholeKind) -> Vec<Occurrence> {
    let unconnected_kind = if kind == WormholeKind::Out { WormholeKind::Out } else { WormholeKind::In };
    let is_connected =
        |other: Cell| other != cell && matches!(other.block(), Block::Wormhole(kind) if kind != unconnected_kind);
    collect_occurrences(map.iter_special_cells().filter(|&other| other == cell || is_connected(other)), is_connected)
}

/// Finds the bases and goals of the team of `cell`. The definition is its nearest base, or the team's first base.
fn find_team_occurrences(map: &BlockMap, cell: Cell) -> Option<Vec<Occurrence>> {
    if !map.team_play {
        return None;
    }
    let mut owner_finder = map.create_owner_finder();
    let team = owner_finder.find_team(cell)?;
    let base = match owner_finder.find_nearest_base(cell) {
        Some(nearest) => nearest.base,
        None => map.list_teams().into_iter().find_map(|(number, base)| (number == team).then_some(base))?,
    };
    let cells = map.iter_special_cells().filter(|&other| owner_finder.find_team(other) == Some(team));
    Some(collect_occurrences(cells, |other| other == base))
}

/// Finds the settings of the option whose key is at `offset`. The effective one is the definition.
fn find_option_occurrences(map: &BlockMap, offset: usize) -> Option<Vec<Occurrence>> {
    let settings = &map.options.settings;
    let option = settings.iter().find(|setting| setting.key_span.touches(Span::empty(offset)))?.name.get_option()?;
    let effective_key = map.options.find_effective_setting(option).map(|setting| setting.key_span);
    let keys =
        settings.iter().filter(|setting| setting.name.get_option() == Some(option)).map(|setting| setting.key_span);
    Some(keys.map(|span| Occurrence { span, is_definition: Some(span) == effective_key }).collect())
}

/// Iterates over the possible macro names, with duplicates. In the game, any key that is not an option defines a macro.
fn iter_macro_names(map: &BlockMap) -> impl Iterator<Item = Occurrence> {
    let statement_names = map.statements().iter().filter_map(|statement| match statement.kind {
        StatementKind::Setting(index) if map.options.settings[index].name.get_option().is_none() => {
            Some(Occurrence { span: statement.key, is_definition: true })
        }
        StatementKind::Expand { .. } => Some(Occurrence { span: statement.value, is_definition: false }),
        _ => None,
    });
    // The body of a macro that is never expanded has no statements, so the lines are searched too.
    let line_names = (0..map.text().line_count()).filter_map(|line| {
        let pair = map.find_pair(line)?;
        let is_expansion = &map.text()[pair.key] == b"expand" && !pair.value.is_empty();
        is_expansion.then_some(Occurrence { span: pair.value, is_definition: false })
    });
    statement_names.chain(line_names)
}

fn find_macro_occurrences(map: &BlockMap, name: &[u8]) -> Vec<Occurrence> {
    let mut occurrences: Vec<Occurrence> =
        iter_macro_names(map).filter(|occurrence| map.text()[occurrence.span].eq_ignore_ascii_case(name)).collect();
    occurrences.sort_by_key(|occurrence| occurrence.span);
    occurrences.dedup_by_key(|occurrence| occurrence.span);
    occurrences
}

/// Returns the span of the macro name at `offset`.
pub(super) fn find_macro_name(map: &BlockMap, offset: usize) -> Option<Span> {
    let span = iter_macro_names(map).find(|occurrence| occurrence.span.touches(Span::empty(offset)))?.span;
    let name = &map.text()[span];
    let is_defined = map.statements().iter().any(|statement| statement.is_define && statement.key == span);
    let is_expanded = || find_macro_occurrences(map, name).iter().any(|occurrence| !occurrence.is_definition);
    (OptionKey::from_bytes(name).get_option().is_none() && (is_defined || is_expanded())).then_some(span)
}

/// Renames the macro at `offset` to `new_name`, or returns an error message if that name is invalid or in use.
pub(super) fn rename_macro(map: &BlockMap, offset: usize, new_name: &str) -> Result<Vec<Edit>, String> {
    let old_name = &map.text()[find_macro_name(map, offset).unwrap_or_default()];
    let new_bytes = new_name.as_bytes();
    let is_name_byte = |byte: &u8| byte.is_ascii_graphic() && !b":#\\".contains(byte);
    if !new_bytes.first().is_some_and(u8::is_ascii_alphabetic) || !new_bytes.iter().all(is_name_byte) {
        return Err("a macro's name starts with a letter, and has no spaces, `:`, `#` or `\\`".into());
    }
    if new_name == "define" || OptionKey::from_bytes(new_bytes).get_option().is_some() {
        return Err(format!("`{new_name}` is reserved as a keyword or an option name"));
    }
    if !old_name.eq_ignore_ascii_case(new_bytes) && !find_macro_occurrences(map, new_bytes).is_empty() {
        return Err(format!("the map already uses the name `{new_name}`"));
    }
    let occurrences = find_macro_occurrences(map, old_name);
    Ok(occurrences.into_iter().map(|occurrence| Edit::replace(occurrence.span, new_name)).collect())
}
