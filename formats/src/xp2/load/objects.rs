//! Loads bases, checkpoints, groups and the other objects.

use super::loader::{Loader, ParsedPosition};
use crate::number::strtod;
use crate::xp2::elements::{StyleKind, Tag, ValueKind};
use crate::xp2::tree::NodeId;
use crate::xp2::{DIRECTION_COUNT, LoadErrorKind, NO_TEAM, Object, TEAMS};

impl Loader<'_> {
    pub(super) fn load_object(&mut self, id: NodeId, tag: Tag) {
        let ParsedPosition { clicks: position, cause } = self.parse_position(id);
        let team = self.parse_integer(id, "team");
        let subtype = self.parse_subtype(id, tag);
        let mut object = Object {
            node: id,
            tag,
            position,
            team: team.filter(|&team| team != NO_TEAM),
            direction: self.parse_integer(id, "dir").unwrap_or(DIRECTION_COUNT / 4),
            subtype: subtype.unwrap_or(if tag == Tag::Wormhole { "normal" } else { "" }),
            force: self.get_value(id, "force").map_or(0.0, |text| strtod(&text).value),
            polygon_count: 0,
        };
        if matches!(tag, Tag::Base | Tag::Check | Tag::Cannon) || (tag == Tag::Ball && object.team.is_some()) {
            self.require_world(id);
        }
        match tag {
            Tag::Base => {
                self.require_attribute(id, "team");
                self.check_team(id, team);
                object.direction = object.direction.rem_euclid(DIRECTION_COUNT);
                if !self.map.team_play {
                    object.team = None;
                }
            }
            Tag::Ball => {
                self.check_team(id, object.team);
                self.resolve_style(id, "style", StyleKind::Polygon);
            }
            Tag::Grav if self.require_attribute(id, "type").is_some() && subtype.is_none() => {
                self.add_error(id, LoadErrorKind::InvalidKeyword("type"));
            }
            Tag::Check if !self.map.timing => return self.add_error(id, LoadErrorKind::CheckpointWithoutTiming),
            Tag::Check if self.map.has_size() && !self.map.contains(position) => {
                return self.add_error_with_cause(id, LoadErrorKind::CheckpointOutside, cause);
            }
            _ => {}
        }
        let occupies_block =
            matches!(tag, Tag::Base | Tag::Fuel | Tag::Wormhole | Tag::ItemConcentrator | Tag::AsteroidConcentrator);
        if occupies_block && self.map.has_size() && !self.map.is_on_grid(position) {
            self.add_error_with_cause(id, LoadErrorKind::Outside, cause);
        }
        if tag.is_group()
            && let Some(outer_index) = self.open_group.replace(self.map.objects.len())
        {
            self.add_error(id, LoadErrorKind::Nested(self.map.objects[outer_index].node));
        }
        self.map.objects.push(object);
    }

    fn check_team(&mut self, id: NodeId, team: Option<i32>) {
        if let Some(team) = team
            && !TEAMS.contains(&team)
        {
            self.add_error(id, LoadErrorKind::Team(team));
        }
    }

    /// Returns the canonical keyword that the `type` attribute matches case-insensitively.
    fn parse_subtype(&self, id: NodeId, tag: Tag) -> Option<&'static str> {
        let ValueKind::Word(keywords) = tag.element().find_attribute(b"type")?.kind else { return None };
        let value = self.get_value(id, "type")?;
        keywords.iter().map(|&(keyword, _)| keyword).find(|keyword| value.eq_ignore_ascii_case(keyword.as_bytes()))
    }
}
