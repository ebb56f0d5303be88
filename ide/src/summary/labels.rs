//! Formats teams, objects and distances for people. The results contain unescaped text from the map.

use maplint_formats::Text;
use maplint_formats::scene::{Owner, Scene, SceneObject};

/// Formats `distance` with one decimal place if `unit` is blocks, and with none for the smaller units.
pub fn format_distance(distance: f64, unit: &str) -> String {
    if unit == "blocks" { format!("{distance:.1}") } else { format!("{distance:.0}") }
}

/// Returns the display name of `team`, which is `None` in a game without teams.
pub(crate) fn format_team_name(scene: &Scene, team: Option<i32>) -> String {
    let Some(number) = team else { return "everyone".into() };
    match scene.find_team(number) {
        Some(team) if !team.name.is_empty() => team.name.clone(),
        _ => format!("team {number}"),
    }
}

/// Formats the owner, name and location of `object`, such as "Red FlagItem, line 12".
pub(crate) fn format_object_label(scene: &Scene, text: &Text, object: &SceneObject) -> String {
    let name = match object.owner {
        Owner::Team(number) if !scene.teams.is_empty() => {
            format!("{} {}", format_team_name(scene, Some(number)), object.name)
        }
        _ => object.name.into(),
    };
    if scene.grid.is_some() {
        format!("{name} at ({}, {})", object.position.x.floor(), object.position.y.floor())
    } else {
        format!("{name}, line {}", text.find_line_index(object.span.start) + 1)
    }
}
