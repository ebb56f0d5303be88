//! A map's title, summary line and per-team object counts.

use foldhash::HashMap;
use maplint_formats::scene::{ObjectKind, Owner, Scene};
use maplint_formats::text::escape_control_chars;
use serde::Serialize;

use crate::color::Rgba;
use crate::palette;

/// Returns the map's name, or `fallback` if the name is blank, with control characters replaced.
pub fn format_title(scene: &Scene, fallback: &str) -> String {
    let name = scene.name.trim();
    escape_control_chars(if name.is_empty() { fallback } else { name }).into()
}

pub(crate) fn format_size(scene: &Scene) -> String {
    let size = scene.bounds.size();
    format!("{:.0} × {:.0} {}", size.x, size.y, scene.unit)
}

/// Formats `count` with the singular or plural of `noun`.
pub(crate) fn format_count(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Formats the game mode, size and player capacity as one line.
pub fn format_summary(scene: &Scene) -> String {
    let mut parts = vec![scene.mode.title().to_owned(), format_size(scene)];
    if let Some(capacity) = scene.max_player_count {
        parts.push(format_count(capacity, "player"));
    }
    if scene.has_script {
        parts.push("script not run".into());
    }
    parts.join(" · ")
}

/// The numbers of objects that one team owns.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct TeamCounts {
    /// Absent in the entry for objects that belong to no team.
    pub(crate) team: Option<i32>,
    pub(crate) name: String,
    #[cfg_attr(feature = "typescript", ts(as = "String"))]
    pub(crate) color: Rgba,
    pub(crate) spawn_count: usize,
    pub(crate) defense_count: usize,
    pub(crate) objective_count: usize,
}

impl TeamCounts {
    fn new(team: Option<i32>, name: &str, color: Rgba) -> Self {
        Self {
            team,
            name: escape_control_chars(name).into(),
            color,
            spawn_count: 0,
            defense_count: 0,
            objective_count: 0,
        }
    }

    fn add_object(&mut self, kind: ObjectKind) {
        match kind {
            ObjectKind::Spawn => self.spawn_count += 1,
            ObjectKind::Cannon | ObjectKind::Turret | ObjectKind::Projector => self.defense_count += 1,
            ObjectKind::Flag
            | ObjectKind::Ball
            | ObjectKind::Treasure
            | ObjectKind::EmptyTreasure
            | ObjectKind::Target
            | ObjectKind::Core
            | ObjectKind::Checkpoint
            | ObjectKind::GoalZone
            | ObjectKind::NexusZone => self.objective_count += 1,
            _ => {}
        }
    }
}

/// Returns one entry for each team, followed by one for the objects without a team, if there are any.
pub fn count_team_objects(scene: &Scene) -> Vec<TeamCounts> {
    let mut entries = Vec::new();
    let mut index_by_owner = HashMap::default();
    for team in &scene.teams {
        index_by_owner.insert(Owner::Team(team.number), entries.len());
        entries.push(TeamCounts::new(Some(team.number), &team.name, palette::ensure_contrast(team.color)));
    }
    let unowned_name = if scene.teams.is_empty() { "everyone" } else { "no team" };
    let mut unowned = TeamCounts::new(None, unowned_name, palette::TEXT);
    for object in scene.objects.iter().filter(|object| object.part_index == 0) {
        match index_by_owner.get(&object.owner) {
            Some(&index) => entries[index].add_object(object.kind),
            None => unowned.add_object(object.kind),
        }
    }
    if unowned.spawn_count + unowned.defense_count + unowned.objective_count > 0 {
        entries.push(unowned);
    }
    entries
}
