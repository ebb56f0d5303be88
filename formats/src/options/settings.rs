//! The settings of one map, and the precedence among those that set the same option.

use foldhash::HashMap;

use super::table::{self, OptionId, OptionInfo, OptionKey, ValueType, Variant};
use super::value::{self, ParseStatus, Value};
use crate::{Span, Target};

/// One assignment to an option in a map.
#[derive(Clone, Debug)]
pub struct Setting {
    /// The whole setting, excluding indentation, a trailing comment and the line terminator.
    pub span: Span,
    /// The key in the source text.
    pub key_span: Span,
    /// The value in the source text.
    pub value_span: Span,
    /// The result of looking up `key`.
    pub name: OptionKey,
    /// The source text of the key, without white space.
    pub key: String,
    /// The unparsed value. Empty for the grid, which is too large to copy on each keystroke.
    pub text: Vec<u8>,
    /// Whether the setting is marked `\override:`, which gives it precedence over later settings.
    pub is_override: bool,
}

/// The properties of a loaded map on which some bounds and defaults depend.
#[derive(Clone, Copy, Debug, Default)]
pub struct World {
    /// The width in pixels.
    pub width_px: f64,
    /// The height in pixels.
    pub height_px: f64,
    /// The number of bases.
    pub base_count: usize,
}

/// The settings of one map, as one version of the game applies them.
#[derive(Clone, Debug)]
pub struct Options {
    /// The version whose option table and precedence rules apply.
    pub target: Target,
    /// All settings, in the order in which the game first reads them.
    pub settings: Vec<Setting>,
    /// The dimensions and base count of the map.
    pub world: World,
    /// False for a polygon map: NG converts its options again after clamping the item options, which undoes that.
    pub(super) clamps_items: bool,
    /// The index in `settings` of each option's effective setting, indexed by [`OptionId`].
    effective_indices: Vec<Option<usize>>,
    /// The same for unknown keys, in lower case. Version 4.5.5 stores those too, and uses them as macros.
    unknown_key_indices: HashMap<String, usize>,
}

impl Options {
    /// Creates the empty options of a block map.
    pub fn new(target: Target) -> Self {
        Self {
            target,
            settings: Vec::new(),
            world: World::default(),
            clamps_items: true,
            effective_indices: vec![None; table::list_options().len()],
            unknown_key_indices: HashMap::default(),
        }
    }

    /// Creates the empty options of a polygon map.
    pub(crate) fn for_polygon_map() -> Self {
        Self { clamps_items: false, ..Self::new(Target::XpilotNg) }
    }

    /// Appends and applies `setting`, and returns its index in `settings`.
    pub fn add_setting(&mut self, setting: Setting) -> usize {
        let index = self.settings.len();
        self.settings.push(setting);
        self.apply_setting(index);
        index
    }

    /// Applies the setting at `index`. A macro's second expansion applies its settings again.
    ///
    /// In NG, the first setting of an option has precedence. In 4.5.5, the last or the first `\override:` has.
    pub fn apply_setting(&mut self, index: usize) {
        let setting = &self.settings[index];
        let is_classic = self.target != Target::XpilotNg;
        let effective_index = match setting.name.resolve_in_target(self.target) {
            Some((option, variant)) if variant.is_settable_by_map => {
                self.effective_indices[option.id as usize].get_or_insert(index)
            }
            None if is_classic => self.unknown_key_indices.entry(setting.key.to_ascii_lowercase()).or_insert(index),
            _ => return,
        };
        if is_classic && !self.settings[*effective_index].is_override {
            *effective_index = index;
        }
    }

    /// Returns the setting of `option` that has precedence, or `None` if the map does not set it.
    pub fn find_effective_setting(&self, option: &OptionInfo) -> Option<&Setting> {
        self.effective_indices[option.id as usize].map(|index| &self.settings[index])
    }

    /// Returns the effective setting of the option `id`.
    pub fn find_setting(&self, id: OptionId) -> Option<&Setting> {
        self.find_effective_setting(id.info())
    }

    /// Returns the setting that the game stores under `key`, which need not name an option.
    pub fn find_setting_by_key(&self, key: &str) -> Option<&Setting> {
        match OptionKey::from_bytes(key.as_bytes()).resolve_in_target(self.target) {
            Some((option, _)) => self.find_effective_setting(option),
            None => self.unknown_key_indices.get(&key.to_ascii_lowercase()).map(|&index| &self.settings[index]),
        }
    }

    /// Iterates over the effective settings in source order, each with its option and that option's definition.
    pub fn iter_effective_settings(&self) -> impl Iterator<Item = (&Setting, &'static OptionInfo, &'static Variant)> {
        self.settings.iter().enumerate().filter_map(|(index, setting)| {
            let (option, variant) = setting.name.resolve_in_target(self.target)?;
            (self.effective_indices[option.id as usize] == Some(index)).then_some((setting, option, variant))
        })
    }

    /// Parses the text of `setting`, without clamping. The value is `None` if the game cannot parse it.
    pub fn parse_setting(&self, setting: &Setting) -> (Option<Value>, ParseStatus) {
        let value_type =
            setting.name.resolve_in_target(self.target).map_or(ValueType::Text, |(_, variant)| variant.value_type);
        value::parse_value(&setting.text, value_type, self.target)
    }

    /// Returns only the value of [`Self::parse_setting`].
    pub fn parse_setting_value(&self, setting: &Setting) -> Option<Value> {
        self.parse_setting(setting).0
    }

    /// Returns only the status of [`Self::parse_setting`].
    pub fn get_parse_status(&self, setting: &Setting) -> ParseStatus {
        self.parse_setting(setting).1
    }
}
