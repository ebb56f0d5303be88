//! Differences between XPilot classic and XPilot NG that affect a block map.

use maplint_formats::options::{OptionId, Options, Setting};
use maplint_formats::xpilot::BlockMap;
use maplint_formats::xpilot::blocks::{Block, Heading};
use maplint_formats::xpilot::grid::Position;
use maplint_formats::xpilot::reader::{NG_SKIPPED_BYTE_COUNT, StatementKind};
use maplint_formats::{Compression, Target};

use crate::message::format_list;
use crate::rules::prelude::*;
use crate::rules::xpilot::{get_grid_key_span, get_option_span};

/// The options of a weapon whose lifetime of 0 means the default in classic, but immediate detonation in NG.
struct TimedWeapon {
    lifetime: OptionId,
    initial_count: OptionId,
    item_probability: OptionId,
}

const TIMED_WEAPONS: [TimedWeapon; 2] = [
    TimedWeapon {
        lifetime: OptionId::MineLife,
        initial_count: OptionId::InitialMines,
        item_probability: OptionId::ItemMineProb,
    },
    TimedWeapon {
        lifetime: OptionId::MissileLife,
        initial_count: OptionId::InitialMissiles,
        item_probability: OptionId::ItemMissileProb,
    },
];

impl TimedWeapon {
    /// Returns the setting of the lifetime if its value is 0 and players can obtain the weapon.
    fn find_zero_lifetime<'a>(&self, options: &'a Options) -> Option<&'a Setting> {
        let setting = options.find_setting(self.lifetime)?;
        let is_positive = |id: OptionId| options.get_number(id) > 0.0;
        let is_obtainable = || {
            is_positive(self.initial_count)
                || (is_positive(self.item_probability) && is_positive(OptionId::ItemProbMult))
        };
        (options.get_number(self.lifetime) == 0.0 && is_obtainable()).then_some(setting)
    }
}

/// A feature of a classic map that NG does not support.
struct Incompatibility {
    span: Span,
    /// Completes "xpilot-ng".
    description: String,
}

pub(super) fn check_block_map(context: &Context, map: &BlockMap, sink: &mut FindingSink) {
    if context.settings.has_named_target && !map.is_ng() {
        return;
    }
    check_weapon_lifetimes(map, sink);
    if context.document.compression() == Compression::Gzip {
        let severity = if map.is_ng() { Severity::Error } else { Severity::Info };
        let message = format_args!("xpilot-ng loses the first {NG_SKIPPED_BYTE_COUNT} bytes of a gzipped block map");
        sink.add_finding(severity, context.text.line_content_span(0), message);
    }
    if !map.is_ng() {
        check_ng_only_options(&map.options, sink);
        check_classic_only_features(context, map, sink);
    } else if let Some(span) = find_open_edge(map) {
        sink.add_warning(span, "the edge is open here, and xpilot-ng lets ships wrap round although edgeWrap is off");
    }
}

fn format_option_names(settings: &[&Setting]) -> String {
    format_list(settings.iter().filter_map(|setting| Some(setting.name.get_option()?.name)))
}

fn check_weapon_lifetimes(map: &BlockMap, sink: &mut FindingSink) {
    let settings = TIMED_WEAPONS.iter().filter_map(|weapon| weapon.find_zero_lifetime(&map.options));
    let Some(group) = sink.group_occurrences(settings, |setting| setting.span) else { return };
    let names = format_option_names(&group);
    let classic_behavior = if map.is_ng() { "" } else { " means the standard life in xpilot-classic, but" };
    let severity = if map.is_ng() { Severity::Warning } else { Severity::Info };
    let message = format_args!("0 for {names}{classic_behavior} sets the weapon off at once in xpilot-ng");
    sink.add_finding(severity, group[0].span, message);
}

fn check_ng_only_options(options: &Options, sink: &mut FindingSink) {
    let is_ng_only = |setting: &&Setting| {
        setting.name.get_option().is_some() && setting.name.resolve_in_target(options.target).is_none()
    };
    if let Some(group) = sink.group_occurrences(options.settings.iter().filter(is_ng_only), |setting| setting.key_span)
    {
        let names = format_option_names(&group);
        sink.add_info(group[0].key_span, format_args!("xpilot-classic ignores {names}, which only xpilot-ng has"));
    }
}

fn check_classic_only_features(context: &Context, map: &BlockMap, sink: &mut FindingSink) {
    if let Some(group) =
        sink.group_occurrences(list_incompatibilities(context, map), |incompatibility| incompatibility.span)
    {
        let descriptions = format_list(group.iter().map(|incompatibility| &incompatibility.description));
        sink.add_info(group[0].span, format_args!("this suits xpilot-classic only: xpilot-ng {descriptions}"));
    }
}

/// Returns the first instance of each kind of incompatibility.
fn list_incompatibilities(context: &Context, map: &BlockMap) -> Vec<Incompatibility> {
    let options = &map.options;
    let mut incompatibilities = Vec::new();
    let mut add = |span: Span, description: String| incompatibilities.push(Incompatibility { span, description });
    if let Some(id) = find_undersized_dimension(map) {
        add(get_option_span(map, id), "refuses a side under 32 blocks".into());
    }
    if omits_size(context, map) {
        add(get_grid_key_span(map), "refuses a map that does not give its size".into());
    }
    let mut statements = map.statement_list.statements.iter();
    if let Some(expansion) =
        statements.find(|statement| matches!(statement.kind, StatementKind::Expand { definition: Some(_), .. }))
    {
        add(expansion.span, "has no macros".into());
    }
    for (setting, option, _) in options.iter_effective_settings() {
        if setting.name.resolve_in_target(Target::XpilotNg).is_none()
            && let (value, _) = options.parse_setting(setting)
            && value != options.get_default_value(option)
        {
            add(setting.key_span, format!("ignores {}", option.name));
            break;
        }
    }
    if let Some(span) = find_open_edge(map) {
        add(span, "lets ships through the open edges".into());
    }
    incompatibilities
}

/// Returns the first of `mapWidth` and `mapHeight` that matches the grid but is below NG's minimum.
fn find_undersized_dimension(map: &BlockMap) -> Option<OptionId> {
    let min_size = *BlockMap::get_size_range(Target::XpilotNg).start() as f64;
    for (id, grid_size) in [(OptionId::MapWidth, map.grid.width), (OptionId::MapHeight, map.grid.height)] {
        let size = map.options.get_number(id);
        if (1.0..min_size).contains(&size) && size as usize == grid_size {
            return Some(id);
        }
    }
    None
}

/// Whether the map has a valid grid, and no line that is intended to set `mapWidth`, or none for `mapHeight`.
fn omits_size(context: &Context, map: &BlockMap) -> bool {
    let is_omitted = |id: OptionId| map.options.find_setting(id).is_none() && !context.taint().is_option_tainted(id);
    map.grid.width > 0
        && !context.taint().is_terrain_tainted
        && (is_omitted(OptionId::MapWidth) || is_omitted(OptionId::MapHeight))
}

/// If a ship could cross the edge of a non-wrapping world, returns the span at which to report that.
fn find_open_edge(map: &BlockMap) -> Option<Span> {
    if map.edge_wrap || map.grid.border > 0 || map.grid.width == 0 {
        return None;
    }
    let position = find_edge_crossing(map)?;
    if let Some(setting) = map.options.find_setting(OptionId::EdgeWrap) {
        return Some(setting.span);
    }
    Some(map.grid.get_offset(position).map_or_else(|| get_grid_key_span(map), |offset| Span::with_length(offset, 1)))
}

/// Returns a block on the top or left edge that is open to the outside, as is the block on the opposite edge.
fn find_edge_crossing(map: &BlockMap) -> Option<Position> {
    let right = map.grid.width as i32 - 1;
    let top = map.grid.height as i32 - 1;
    let is_open =
        |x: i32, y: i32, side: Heading| Block::from_byte(map.get_written_byte(Position { x, y })).is_open(side);
    if let Some(x) = (0..=right).find(|&x| is_open(x, top, Heading::Up) && is_open(x, 0, Heading::Down)) {
        return Some(Position { x, y: top });
    }
    let y = (0..=top).rfind(|&y| is_open(0, y, Heading::Left) && is_open(right, y, Heading::Right))?;
    Some(Position { x: 0, y })
}
