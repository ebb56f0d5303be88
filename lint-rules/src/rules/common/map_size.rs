//! Reports a world whose size is outside the game's limits.

use std::ops::Range;

use maplint_formats::bitfighter::Level;
use maplint_formats::number::format_rounded;
use maplint_formats::options::{OptionId, ParseStatus};
use maplint_formats::xp2::{CLICKS_PER_PIXEL, PolygonMap, SIZE_RANGE};
use maplint_formats::xpilot::edit::set_option;
use maplint_formats::xpilot::{BLOCK_PIXELS, BlockMap};

use crate::message::format_list;
use crate::rules::prelude::*;
use crate::rules::xpilot::get_option_span;

pub(crate) static RULE: Rule = Rule {
    name: "map-size",
    summary: "A world that is too small or too large for the game",
    explanation: "A block map's sides are 1 to 900 blocks, or version 4.5.5 plays a random map; NG wants 32 to 900, \
        and exits otherwise. A Bitfighter level that is 65535 units across gets no bot navigation, which usually \
        means one stray coordinate.\n\n\
        A polygon map's sides are 1100 to 31500 pixels, not blocks or clicks. Otherwise the server crashes or exits.",
    examples: &[
        Example::xpilot(
            "mapWidth: 8\nmapHeight: 0\nmapData: \\multiline: END\nxxxxxxxx\nx _  _ x\nxxxxxxxx\nEND\n",
            "mapWidth: 8\nmapHeight: 3\nmapData: \\multiline: END\nxxxxxxxx\nx _  _ x\nxxxxxxxx\nEND\n",
        ),
        Example::bitfighter("BarrierMaker 50 0 100 70000 100\n", "BarrierMaker 50 0 100 700 100\n"),
        Example::xp2(
            "<XPilotMap version=\"1.2\">\n  <GeneralOptions>\n    <Option name=\"mapWidth\" value=\"40\"/>\n  \
            </GeneralOptions>\n  <Base x=\"6400\" y=\"6400\" team=\"1\"/>\n</XPilotMap>\n",
            "<XPilotMap version=\"1.2\">\n  <GeneralOptions>\n    <Option name=\"mapWidth\" value=\"1400\"/>\n  \
            </GeneralOptions>\n  <Base x=\"6400\" y=\"6400\" team=\"1\"/>\n</XPilotMap>\n",
        ),
    ],
    phase: Phase::Quick,
    checks: &[Check::Xpilot(check_block_map), Check::Bitfighter(check_level), Check::Xp2(check_polygon_map)],
};

fn check_block_map(context: &Context, map: &BlockMap, sink: &mut FindingSink) {
    if map.options.find_setting(OptionId::MapData).is_none() {
        return;
    }
    let range = BlockMap::get_size_range(map.options.target);
    let mut has_reported_grid_size = false;
    for (id, grid_size) in [(OptionId::MapWidth, map.grid.width), (OptionId::MapHeight, map.grid.rows.len())] {
        let size = map.options.get_number(id) as i64;
        let matches_grid = size == grid_size as i64;
        // A grid that is too small in both dimensions gets one finding.
        if range.contains(&size) || context.taint().is_option_tainted(id) || (matches_grid && has_reported_grid_size) {
            continue;
        }
        has_reported_grid_size = matches_grid;

        let verb = if map.options.find_setting(id).is_some() { "is" } else { "is not set, so it is" };
        let consequence =
            if map.is_ng() { "the server exits" } else { "the game discards the grid and plays a random map" };
        let message =
            format_args!("{id} {verb} {size} but must be from {} to {}: {consequence}", range.start(), range.end());
        let finding = sink.add_error(get_option_span(map, id), message);
        if range.contains(&(grid_size as i64)) {
            let title = format_args!("Set {id} to {grid_size}");
            finding.with_fix(Applicability::Unsafe, title, || set_option(map, id, grid_size));
        }
    }
}

fn check_level(_: &Context, level: &Level, sink: &mut FindingSink) {
    /// The game's limit of 65535 units for bot navigation, less a margin of 50 on each side.
    const NAVIGATION_EXTENT_LIMIT: f64 = 65535.0 - 2.0 * 50.0;
    let extent = level.bounds.max_side_length();
    if extent < NAVIGATION_EXTENT_LIMIT || level.scale_error.is_some() {
        return;
    }
    if let Some(span) = find_largest_coordinate(level) {
        let message = format_args!(
            "this point makes the level {} units across: from 65535 on, the game builds no bot navigation and bots \
            cannot be added",
            format_rounded(extent)
        );
        sink.add_warning(span, message);
    }
}

/// Returns the span of the last coordinate of maximal magnitude, ignoring misparsed statements.
fn find_largest_coordinate(level: &Level) -> Option<Span> {
    let mut largest = None;
    let mut max_magnitude = 0.0;
    for statement in level.walls().chain(level.objects()).filter(|statement| !statement.is_misparsed()) {
        for (token, _) in statement.coordinates() {
            let magnitude = statement.scale_coordinate(token).abs();
            if magnitude.total_cmp(&max_magnitude).is_ge() {
                max_magnitude = magnitude;
                largest = Some(statement.get_token_span(token));
            }
        }
    }
    largest
}

/// A `mapWidth` or `mapHeight` setting of a polygon map that is outside [`SIZE_RANGE`].
struct InvalidSize {
    id: OptionId,
    size: i64,
    span: Span,
    /// Set if the size would be valid in another unit.
    conversion: Option<Conversion>,
}

#[derive(Clone, Copy)]
struct Conversion {
    source_unit: &'static str,
    pixels: i64,
}

fn check_polygon_map(_: &Context, map: &PolygonMap, sink: &mut FindingSink) {
    let width = find_invalid_size(map, OptionId::MapWidth, map.width);
    let height = find_invalid_size(map, OptionId::MapHeight, map.height);
    let get_source_unit = |invalid: &InvalidSize| invalid.conversion.map(|conversion| conversion.source_unit);
    // Two sizes in the same wrong unit get one finding.
    for group in sink.group_occurrences_by(width.into_iter().chain(height), |invalid| invalid.span, get_source_unit) {
        let sizes = format_list(group.iter().map(|invalid| format!("{} is {}", invalid.id, invalid.size)));
        let message = format_args!(
            "{sizes}, but a side must be from {} to {} pixels: the server makes no world, and does not start",
            SIZE_RANGE.start(),
            SIZE_RANGE.end()
        );
        let finding = sink.add_error(group[0].span, message);
        if let Some(unit) = get_source_unit(&group[0]) {
            let convert =
                |invalid: &InvalidSize| Some(Edit::replace(invalid.span, invalid.conversion?.pixels.to_string()));
            let title = format_args!("Convert from {unit} to pixels");
            finding.with_fix(Applicability::Unsafe, title, || group.iter().filter_map(convert));
        }
    }
}

fn find_invalid_size(map: &PolygonMap, id: OptionId, size: i64) -> Option<InvalidSize> {
    if SIZE_RANGE.contains(&size) {
        return None;
    }
    let setting = map.options.find_setting(id)?;
    let (_, status) = map.options.parse_setting(setting);
    // `invalid-value` reports a size that is not parsed exactly.
    if status != ParseStatus::Exact {
        return None;
    }
    Some(InvalidSize { id, size, span: setting.value_span, conversion: find_conversion(size) })
}

fn find_conversion(size: i64) -> Option<Conversion> {
    /// A size this close to the valid range is probably in pixels already.
    const PLAUSIBLE_PIXEL_RANGE: Range<i64> = 500..70_000;
    if PLAUSIBLE_PIXEL_RANGE.contains(&size) {
        return None;
    }
    let conversions = [
        Conversion { source_unit: "blocks", pixels: size * BLOCK_PIXELS as i64 },
        Conversion { source_unit: "clicks", pixels: size / CLICKS_PER_PIXEL },
    ];
    conversions.into_iter().find(|conversion| SIZE_RANGE.contains(&conversion.pixels))
}
