//! Loads `Option` elements and creates the world from them.

use std::borrow::Cow;

use super::loader::Loader;
use crate::options::{OptionId, OptionKey, Setting, World};
use crate::text::{decode_lossy, is_space};
use crate::xp2::LoadErrorKind;
use crate::xp2::elements::{LocalOption, Tag};
use crate::xp2::tree::NodeId;
use crate::{Span, Target};

/// The options that the server copies into the world when it creates it.
const WORLD_OPTIONS: [OptionId; 7] = [
    OptionId::MapWidth,
    OptionId::MapHeight,
    OptionId::MapName,
    OptionId::MapAuthor,
    OptionId::TeamPlay,
    OptionId::Timing,
    OptionId::EdgeWrap,
];

impl Loader<'_> {
    /// Loads the first `GeneralOptions` before all other elements, so that misplacing it causes only one error.
    pub(super) fn create_world(&mut self) {
        if let Some(world) = self.map.world {
            let end = self.tree.node(world).span.end;
            let descendants = (world..self.tree.node_count()).take_while(|&id| self.tree.node(id).span.start < end);
            for id in descendants {
                if self.map.tag(id) == Some(Tag::Option) {
                    self.load_general_option(id, false);
                }
            }
        }
        let map = &mut self.map;
        map.width = map.options.get_number(OptionId::MapWidth) as i64;
        map.height = map.options.get_number(OptionId::MapHeight) as i64;
        map.timing = map.options.get_bool(OptionId::Timing);
        map.edge_wrap = map.options.get_bool(OptionId::EdgeWrap);
        map.team_play = map.options.get_bool(OptionId::TeamPlay) && !map.timing;
        map.options.world = World { width_px: map.width as f64, height_px: map.height as f64, base_count: 0 };
    }

    /// Loads an `Option` of a `GeneralOptions`. `is_late` is true if the world already exists.
    fn load_general_option(&mut self, id: NodeId, is_late: bool) {
        let Some(key) = self.get_value(id, "name") else {
            return self.add_error(id, LoadErrorKind::MissingAttribute("name"));
        };
        let name =
            if key.iter().any(|&byte| is_space(byte)) { OptionKey::Unknown } else { OptionKey::from_bytes(&key) };
        let definition = name.resolve_in_target(Target::XpilotNg);
        let is_unset = |option| self.map.options.find_effective_setting(option).is_none();
        if is_late && definition.is_some_and(|(option, _)| WORLD_OPTIONS.contains(&option.id) && is_unset(option)) {
            return self.add_error(id, LoadErrorKind::LateOption);
        }
        let node = self.tree.node(id);
        if node.is_malformed {
            return;
        }
        let default = definition.map_or("", |(_, variant)| variant.default);
        let key_span = self.map.get_value_span(id, "name");
        self.map.options.add_setting(Setting {
            span: node.span,
            key_span,
            value_span: self.map.find_attribute(id, "value").map_or(Span::empty(key_span.end), |value| value.value),
            name,
            key: decode_lossy(&key).into_owned(),
            text: self.get_value(id, "value").map_or_else(|| default.into(), Cow::into_owned),
            is_override: false,
        });
    }

    /// Loads or validates an `Option`, depending on the element that encloses it.
    pub(super) fn load_option(&mut self, id: NodeId) {
        match self.map.find_option_owner(id) {
            None => self.add_error(id, LoadErrorKind::Orphan),
            Some(Tag::GeneralOptions) if self.tree.ancestors(id).any(|ancestor| Some(ancestor) == self.map.world) => {}
            Some(Tag::GeneralOptions) => self.load_general_option(id, true),
            Some(owner) => match self.get_value(id, "name") {
                None => self.add_error(id, LoadErrorKind::MissingAttribute("name")),
                Some(name)
                    if LocalOption::from_name(owner, &name).is_some() && self.get_value(id, "value").is_none() =>
                {
                    self.add_error(id, LoadErrorKind::MissingAttribute("value"));
                }
                Some(_) => {}
            },
        }
    }
}
