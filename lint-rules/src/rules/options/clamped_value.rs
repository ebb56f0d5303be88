//! The part of `value-out-of-range` that finds option values which XPilot clamps.

use std::ops::Range;

use maplint_formats::Map;
use maplint_formats::number::format_f32;
use maplint_formats::options::{OptionId, OptionInfo, Options, ParseStatus, Setting, Variant};
use maplint_formats::xpilot::edit::set_option;

use crate::rules::prelude::*;

/// Probabilities that are more likely to be percentages than to mean "always".
const LIKELY_PERCENTAGES: Range<f64> = 5.0..100.0;

/// A setting whose value the game replaces with a bound.
struct Clamp<'a> {
    setting: &'a Setting,
    option: &'static OptionInfo,
    variant: &'static Variant,
    unclamped: f64,
    effective: f64,
}

impl Clamp<'_> {
    /// Returns the option whose value is the exceeded maximum, if there is one.
    fn find_cap(&self) -> Option<OptionId> {
        if self.unclamped > self.effective { self.variant.get_cap() } else { None }
    }

    /// Whether the value means "maximum" or "minimum", so that clamping preserves its intent.
    fn is_harmless(&self) -> bool {
        let name = self.option.name;
        if self.unclamped < self.effective {
            return self.unclamped == 0.0;
        }
        let is_certainty = name.ends_with("Prob") && !LIKELY_PERCENTAGES.contains(&self.unclamped);
        name.starts_with("max") || self.variant.is_bounded_by_diagonal() || is_certainty
    }

    fn format_message(&self) -> String {
        let reason = match self.find_cap() {
            Some(cap) => format!("{cap} caps it"),
            None => {
                let range = self.variant.range.replace("diagonal_px", "diagonal_blocks");
                format!("its range is {}", range.replace("diagonal_blocks", "the world's diagonal"))
            }
        };
        format!(
            "{} ends up as {}, not {}: {reason}",
            self.variant.name(),
            format_f32(self.effective),
            format_f32(self.unclamped)
        )
    }
}

/// Reports a fatal frame rate, and each setting that the game clamps.
pub(crate) fn check(context: &Context, options: &Options, sink: &mut FindingSink) {
    if options.has_fatal_frame_rate()
        && let Some(frame_rate_setting) = options.find_setting(OptionId::FramesPerSecond)
    {
        sink.add_error(
            frame_rate_setting.value_span,
            "framesPerSecond must be a number from 1 up, or the server exits",
        );
    }
    let mut harmless = Vec::new();
    for (setting, option, variant) in options.iter_effective_settings() {
        if variant.range.is_empty() {
            continue;
        }
        let (Some(value), ParseStatus::Exact | ParseStatus::TrailingText) = options.parse_setting(setting) else {
            continue;
        };
        let Some(unclamped) = value.as_number() else { continue };
        let clamp = Clamp { setting, option, variant, unclamped, effective: options.clamp_value(option, unclamped) };
        let has_unknown_bound = (variant.is_bounded_by_diagonal() && options.world.width_px == 0.0)
            || clamp.find_cap().is_some_and(|cap| context.taint().is_option_tainted(cap));
        let is_fatal = option.id == OptionId::FramesPerSecond && options.has_fatal_frame_rate();
        if unclamped == clamp.effective || has_unknown_bound || is_fatal {
            continue;
        }
        if clamp.is_harmless() {
            harmless.push(clamp);
        } else {
            report_harmful_clamp(context, options, &clamp, sink);
        }
    }
    if let Some(group) = sink.group_occurrences(harmless, |clamp| clamp.setting.value_span) {
        let message = group[0].format_message() + &group.format_remaining_count();
        sink.add_info(group[0].setting.value_span, message)
            .with_labels(group[1..].iter().map(|clamp| clamp.setting.value_span), "also clamped");
    }
}

fn report_harmful_clamp(context: &Context, options: &Options, clamp: &Clamp, sink: &mut FindingSink) {
    let span = clamp.setting.value_span;
    let cap_setting = clamp.find_cap().and_then(|cap| options.find_setting(cap));
    let mut finding =
        sink.add_warning(span, clamp.format_message()).with_labels(cap_setting.map(|cap| cap.value_span), "the cap");
    if let Some(cap) = clamp.find_cap()
        && let Map::Xpilot(map) = context.map
    {
        let new_cap = options.clamp_value(cap.info(), clamp.unclamped);
        // If the map sets the cap explicitly, either of the two values may be the error.
        let applicability = if cap_setting.is_some() { Applicability::Manual } else { Applicability::Unsafe };
        if new_cap > clamp.effective {
            let new_cap = format_f32(new_cap);
            finding = finding
                .with_fix(applicability, format_args!("Set {cap} to {new_cap}"), || set_option(map, cap, &new_cap));
        }
    }
    finding.with_suggestion(span, Some(format_f32(clamp.effective)));
}
