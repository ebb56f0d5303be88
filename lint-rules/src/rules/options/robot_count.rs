//! The part of `value-out-of-range` that compares the number of robots with the number of bases.

use maplint_formats::options::{OptionId, Options};
use maplint_formats::text::format_count;

use crate::rules::prelude::*;

/// Reports more robots than bases if `baselessPausing` is on, since XPilot NG then no longer compares the two.
pub(crate) fn check(context: &Context, options: &Options, sink: &mut FindingSink) {
    let Some(pausing_setting) = options.find_setting(OptionId::BaselessPausing) else { return };
    let has_teams = options.get_bool(OptionId::TeamPlay) && !options.get_bool(OptionId::Timing);
    let is_limited_by_team = has_teams && options.get_bool(OptionId::RestrictRobots);
    let base_count = options.world.base_count;
    let inputs = [OptionId::MaxRobots, OptionId::MinRobots, OptionId::TeamPlay];
    if !options.get_bool(OptionId::BaselessPausing)
        || is_limited_by_team
        || base_count == 0
        || inputs.iter().any(|&id| context.taint().is_option_tainted(id))
    {
        return;
    }
    let excessive_ids: Vec<OptionId> = [OptionId::MaxRobots, OptionId::MinRobots]
        .into_iter()
        .filter(|&id| options.get_number(id) > base_count as f64)
        .collect();
    let Some(&id) = excessive_ids.first() else { return };
    let robot_count = options.get_number(id);
    let outcome = if has_teams { "aborts" } else { "ends the game" };
    let message = format!(
        "{id} is {robot_count} but the map has {}: with baselessPausing, the server {outcome} \
         when a robot finds no free base",
        format_count(base_count, "base")
    );
    let Some(setting) = options.find_setting(id) else {
        sink.add_error(pausing_setting.key_span, message);
        return;
    };
    // A `minRobots` of -1 copies `maxRobots`, and needs no edit.
    let settings = excessive_ids.iter().filter_map(|&id| options.find_setting(id));
    let explicit_settings = settings
        .filter(|setting| options.parse_setting_value(setting).and_then(|value| value.as_number()) != Some(-1.0));
    sink.add_error(setting.value_span, message)
        .with_label(pausing_setting.value_span, "this disables the limit")
        .with_fix(Applicability::Unsafe, format_args!("Limit the robots to {base_count}"), || {
            explicit_settings.map(|setting| Edit::replace(setting.value_span, base_count.to_string()))
        });
}
