//! Rules for XPilot's options, which block maps and polygon maps share.

pub(crate) mod checkpoint_radius;
pub(crate) mod clamped_value;
pub(crate) mod conflicting_options;
pub(crate) mod duplicate_option;
pub(crate) mod excessive_gravity;
pub(crate) mod ineffective_option;
pub(crate) mod missing_fuel;
pub(crate) mod retired_option;
pub(crate) mod robot_count;
pub(crate) mod server_only_option;
pub(crate) mod unknown_option;

use maplint_formats::options::Setting;
use maplint_formats::xpilot::reader::{NG_SKIPPED_BYTE_COUNT, StatementKind};
use maplint_formats::{Compression, Map};

use crate::context::Context;

pub(crate) static RULES: &[&crate::Rule] = &[
    &conflicting_options::RULE,
    &duplicate_option::RULE,
    &excessive_gravity::RULE,
    &ineffective_option::RULE,
    &missing_fuel::RULE,
    &retired_option::RULE,
    &server_only_option::RULE,
    &unknown_option::RULE,
];

/// Whether removing `setting` neither changes how the game parses the other lines nor deletes an XML comment.
pub(crate) fn is_safely_removable(context: &Context, setting: &Setting) -> bool {
    let is_skipped = context.document.compression() == Compression::Gzip && setting.span.start < NG_SKIPPED_BYTE_COUNT;
    !context.taint().are_settings_tainted
        && !is_skipped
        && memchr::memmem::find(&context.text[setting.span], b"<!--").is_none()
}

/// Returns the start offsets of the keys that define macros.
pub(crate) fn find_macro_keys(context: &Context) -> foldhash::HashSet<usize> {
    let Map::Xpilot(map) = context.map else { return Default::default() };
    let keys = map.statement_list.statements.iter().filter_map(|statement| match statement.kind {
        StatementKind::Expand { definition, .. } => definition,
        _ => statement.is_define.then_some(statement.key),
    });
    keys.map(|key| key.start).collect()
}
