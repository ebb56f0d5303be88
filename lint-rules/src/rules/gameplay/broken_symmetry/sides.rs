//! Names the teams whose parts of a map differ.

use maplint_formats::geometry::Point;
use maplint_formats::scene::{Owner, Scene, Team};

use crate::rules::gameplay::wording;
use crate::rules::prelude::*;

/// What the map has at one of two corresponding positions.
pub(super) struct Side {
    /// A phrase such as "a Turret" or "none".
    pub(super) content: String,
    pub(super) position: Point,
    /// The team that owns the content. If it is not a team, the nearest spawn determines whose side this is.
    pub(super) owner: Owner,
}

impl Side {
    fn find_team<'a>(&self, scene: &'a Scene) -> Option<&'a Team> {
        let measure = |position: Point| position.distance(self.position);
        let nearest_spawn = scene.spawns().min_by(|a, b| measure(a.position).total_cmp(&measure(b.position)))?;
        [self.owner, nearest_spawn.owner].into_iter().find_map(|owner| find_owning_team(scene, owner))
    }
}

pub(super) fn find_owning_team(scene: &Scene, owner: Owner) -> Option<&Team> {
    if let Owner::Team(number) = owner { scene.find_team(number) } else { None }
}

pub(super) fn get_severity(scene: &Scene) -> Severity {
    if scene.teams.len() > 1 { Severity::Warning } else { Severity::Info }
}

/// Formats `position` in whole units: blocks, Bitfighter units, or pixels.
pub(super) fn format_position(scene: &Scene, position: Point) -> String {
    let rounded = Point::new(position.x.round() + 0.0, position.y.round() + 0.0);
    wording::format_position(scene, if scene.grid.is_some() { position } else { rounded })
}

pub(super) fn add_article(noun: &str) -> String {
    let article = if noun.starts_with(['a', 'e', 'i', 'o', 'u', 'A', 'E', 'I', 'O', 'U']) { "an" } else { "a" };
    format!("{article} {noun}")
}

/// Formats a sentence such as "Blue has a Turret at (0, 50); Red has none at (0, -50)".
pub(super) fn contrast_sides(scene: &Scene, first: &Side, second: &Side) -> String {
    let describe = |side: &Side| format!("{} at {}", side.content, format_position(scene, side.position));
    let name_side = |side: &Side, team: &Team| {
        if side.owner == Owner::Team(team.number) { team.name.clone() } else { format!("{}'s side", team.name) }
    };
    match first.find_team(scene).zip(second.find_team(scene)) {
        Some((first_team, second_team)) if first_team.number != second_team.number => format!(
            "{} has {}; {} has {}",
            name_side(first, first_team),
            describe(first),
            name_side(second, second_team),
            describe(second)
        ),
        _ => format!("there is {}, but {}", describe(first), describe(second)),
    }
}
