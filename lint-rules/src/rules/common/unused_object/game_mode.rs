//! Reports XPilot objects whose game mode is disabled, in either format.

use std::fmt::Display;

use maplint_formats::options::{OptionId, Options};

use crate::engine::sink::FindingBuilder;
use crate::rules::prelude::*;

/// Whether the Boolean option `id` is off, and no misparsed line was intended to set it.
pub(super) fn is_mode_disabled(context: &Context, options: &Options, id: OptionId) -> bool {
    !options.get_bool(id) && !context.taint().is_option_tainted(id)
}

/// Reports the object at `span`, which needs the option `id`. If the map disables that explicitly, this is an info.
pub(super) fn report_disabled_mode<'a>(
    options: &Options,
    id: OptionId,
    span: Span,
    consequence: impl Display,
    sink: &'a mut FindingSink,
) -> FindingBuilder<'a> {
    let setting = options.find_setting(id);
    let severity = if setting.is_some() { Severity::Info } else { Severity::Warning };
    sink.add_finding(severity, span, format_args!("{id} is off, so {consequence}"))
        .with_labels(setting.map(|setting| setting.value_span), "turned off here")
}
