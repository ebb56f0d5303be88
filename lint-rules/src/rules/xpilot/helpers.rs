//! Queries that several rules for block maps share.

use maplint_formats::options::{OptionId, ParseStatus};
use maplint_formats::xpilot::BlockMap;
use maplint_formats::{LoadMode, Map, Span, Target};

use crate::context::Context;

/// Returns the value of the size option `id`, unless it is out of range or tainted, which other rules report.
pub(super) fn get_stated_size(context: &Context, map: &BlockMap, id: OptionId) -> Option<usize> {
    let size = map.options.get_number(id) as i64;
    let is_in_range = BlockMap::get_size_range(Target::XpilotClassic).contains(&size);
    (is_in_range && !context.taint().is_option_tainted(id)).then_some(size as usize)
}

/// Returns the span for a finding about the option `id`: its value, or the `mapData` key if it is not set.
pub(crate) fn get_option_span(map: &BlockMap, id: OptionId) -> Span {
    map.options.find_setting(id).map_or_else(|| get_grid_key_span(map), |setting| setting.value_span)
}

/// Returns the span for a finding about the whole grid.
pub(crate) fn get_grid_key_span(map: &BlockMap) -> Span {
    map.options.find_setting(OptionId::MapData).map(|grid| grid.key_span).unwrap_or_default()
}

/// Whether the option `id` defines the grid or its size.
pub(super) fn is_grid_option(id: OptionId) -> bool {
    matches!(id, OptionId::MapData | OptionId::MapWidth | OptionId::MapHeight)
}

/// Whether the game loads the same grid and statements as error recovery did for `map`.
/// If it does not, no fix that changes their extent is safe.
pub(crate) fn is_loaded_as_written(context: &Context, map: &BlockMap) -> bool {
    let Map::Xpilot(exact_map) = context.document.map(LoadMode::Exact) else { return false };
    is_size_unambiguous(map, OptionId::MapWidth)
        && is_size_unambiguous(map, OptionId::MapHeight)
        && !exact_map.grid.has_buffer_overrun
        && exact_map.grid.width == map.grid.width
        && exact_map.grid.height == map.grid.height
        && exact_map.statements().len() == map.statements().len()
        && iter_row_starts(exact_map).eq(iter_row_starts(map))
}

/// Whether both targets parse the size option `id` to the same number. They differ on a leading zero, for example.
fn is_size_unambiguous(map: &BlockMap, id: OptionId) -> bool {
    let Some(setting) = map.options.find_setting(id) else { return true };
    let (_, status) = map.options.parse_setting(setting);
    status <= ParseStatus::TrailingText && !setting.text.starts_with(b"0")
}

fn iter_row_starts(map: &BlockMap) -> impl Iterator<Item = usize> {
    map.grid.rows.iter().take(map.grid.height).map(|row| row.span.start)
}
