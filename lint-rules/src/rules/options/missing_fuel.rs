//! Reports maps whose ships start without fuel and have no station.

use maplint_formats::Target;
use maplint_formats::options::{OptionId, Options};
use maplint_formats::xp2::PolygonMap;
use maplint_formats::xp2::elements::Tag;
use maplint_formats::xpilot::BlockMap;
use maplint_formats::xpilot::blocks::Block;

use crate::rules::prelude::*;

pub(crate) static RULE: Rule = Rule {
    name: "missing-fuel",
    summary: "Ships start without fuel, and there is no fuel station",
    explanation: "In version 4.5.5 a ship without fuel cannot thrust, shield or shoot, so this is an error. NG leaves \
        it a power of 3 out of 55, so there it is a warning. In a block map, `maxFuel` caps `initialFuel`.",
    examples: &[
        Example::xpilot("initialFuel: 0\n", "initialFuel: 1000\n"),
        Example::xp2("<Option name=\"initialFuel\" value=\"0\"/>\n", "<Option name=\"initialFuel\" value=\"1000\"/>\n"),
    ],
    phase: Phase::Quick,
    checks: &[Check::Xpilot(check_blocks), Check::Xp2(check_polygons)],
};

fn check_blocks(context: &Context, map: &BlockMap, sink: &mut FindingSink) {
    if starts_without_fuel(context, &map.options) && map.iter_cells().all(|cell| cell.block() != Block::Fuel) {
        report_missing_fuel(&map.options, sink);
    }
}

fn check_polygons(context: &Context, map: &PolygonMap, sink: &mut FindingSink) {
    if starts_without_fuel(context, &map.options) && map.objects_of(Tag::Fuel).next().is_none() {
        report_missing_fuel(&map.options, sink);
    }
}

/// Whether ships start with no fuel. Returns false if taint makes that or the list of stations unreliable.
fn starts_without_fuel(context: &Context, options: &Options) -> bool {
    let taint = context.taint();
    options.get_number(OptionId::InitialFuel) <= 0.0
        && !taint.is_terrain_tainted
        && !taint.is_option_tainted(OptionId::InitialFuel)
        && !taint.is_option_tainted(OptionId::MaxFuel)
}

fn report_missing_fuel(options: &Options, sink: &mut FindingSink) {
    let unclamped = options.get_unclamped_value(OptionId::InitialFuel.info()).and_then(|value| value.as_number());
    let cause = if unclamped.is_some_and(|fuel| fuel > 0.0) { OptionId::MaxFuel } else { OptionId::InitialFuel };
    let Some(setting) = options.find_setting(cause) else { return };
    let defect = "ships start with 0 fuel and the map has no fuel station";
    if options.target == Target::XpilotNg {
        sink.add_warning(setting.value_span, format_args!("{defect}, so they fly at power 3 instead of up to 55"));
    } else {
        sink.add_error(setting.value_span, format_args!("{defect}, so they cannot thrust, shield or shoot"));
    }
}
