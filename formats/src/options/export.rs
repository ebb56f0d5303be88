//! The part of `export` that both XPilot formats derive from their options.

use std::collections::BTreeMap;

use serde::Serialize;

use super::{OptionId, Options, Value};
use crate::text::decode_lossy;

/// The serialized options of a map.
#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct OptionsExport {
    name: String,
    author: String,
    options: BTreeMap<&'static str, Value>,
    unknown_options: BTreeMap<String, String>,
}

impl OptionsExport {
    pub(crate) fn from_options(options: &Options) -> Self {
        let mut unknown_options = BTreeMap::new();
        for setting in
            options.settings.iter().filter(|setting| setting.name.resolve_in_target(options.target).is_none())
        {
            // NG stores none of them, so the first setting of each key is exported.
            let effective = options.find_setting_by_key(&setting.key).unwrap_or(setting);
            unknown_options.entry(effective.key.clone()).or_insert_with(|| decode_lossy(&effective.text).into_owned());
        }
        let mut values = BTreeMap::new();
        for (_, option, variant) in options.iter_effective_settings() {
            if option.id != OptionId::MapData
                && let Some(value) = options.get_value(option)
            {
                values.insert(variant.name(), value);
            }
        }
        Self {
            name: options.get_truncated_string(OptionId::MapName),
            author: options.get_truncated_string(OptionId::MapAuthor),
            options: values,
            unknown_options,
        }
    }
}
