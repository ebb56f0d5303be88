//! Formats objects and gaps for the messages of the gameplay rules.

use maplint_analysis::{Gap, ObjectRef, Obstruction};
use maplint_formats::Game;
use maplint_formats::geometry::Point;
use maplint_formats::number::format_rounded;
use maplint_formats::scene::{Geometry, ObjectKind, Owner, Scene, SceneObject};

use crate::message::format_list;
use crate::sink::FindingBuilder;

/// Formats a phrase such as "Red's flag at (300, 0)" or "checkpoint C at (12, 40)".
pub(crate) fn describe_object(scene: &Scene, reference: ObjectRef) -> String {
    let object = match reference {
        ObjectRef::Object(id) => &scene[id],
        ObjectRef::Exit(id) => {
            return format!("the teleporter exit at {}", format_position(scene, scene[id].destination));
        }
    };
    let position = format_position(scene, object.position);
    if let Geometry::Checkpoint { label, .. } = &object.geometry {
        return format!("checkpoint {label} at {position}");
    }
    let noun = get_noun(object);
    if let Owner::Team(number) = object.owner
        && let Some(team) = scene.find_team(number)
    {
        return format!("{}'s {noun} at {position}", team.name);
    }
    format!("the {noun} at {position}")
}

fn get_noun(object: &SceneObject) -> &'static str {
    match (object.kind, object.name) {
        (ObjectKind::Wormhole(_), _) => "wormhole exit",
        (ObjectKind::Flag, _) => "flag",
        (ObjectKind::Ball, _) => "ball",
        (ObjectKind::Core, _) => "core",
        (ObjectKind::NexusZone, _) => "nexus",
        (ObjectKind::Turret, _) => "turret",
        (ObjectKind::LoadoutZone, _) => "loadout zone",
        (ObjectKind::SpeedZone, _) => "speed zone",
        (_, "Teleporter") => "teleporter entrance",
        (_, "Spawn") => "spawn",
        (_, "GoalZone") => "goal zone",
        (_, name) => name,
    }
}

/// Formats `position` in the units that the map's author uses.
pub(super) fn format_position(scene: &Scene, position: Point) -> String {
    if scene.grid.is_some() {
        // A block's coordinates are those of its corner.
        return Point::new(position.x.floor(), position.y.floor()).to_string();
    }
    match scene.game {
        // The file's coordinates are in clicks, so the message names its unit.
        Game::Xpilot => format!("pixel {position}"),
        Game::Bitfighter => position.to_string(),
    }
}

/// Formats a phrase such as "gap at (0, 250) is 46.5 units wide".
pub(crate) fn describe_gap(scene: &Scene, gap: Gap) -> String {
    let center = Point::new(gap.center().x.round(), gap.center().y.round());
    format!("gap at {center} is {} {} wide", format_rounded(gap.width()), scene.unit)
}

/// Formats a clause that compares the width of `gap` with the width of a ship.
pub(crate) fn describe_bottleneck(scene: &Scene, gap: Gap) -> String {
    format!("the {} and a ship needs {}", describe_gap(scene, gap), format_rounded(2.0 * scene.ship_radius))
}

/// Labels the walls on both sides of `bottleneck`, and places the finding's marker between them.
pub(crate) fn label_bottleneck<'a>(
    finding: FindingBuilder<'a>,
    scene: &Scene,
    bottleneck: Option<Gap>,
) -> FindingBuilder<'a> {
    let Some(gap) = bottleneck else { return finding };
    let first_wall = gap.walls[0].min(gap.walls[1]);
    let second_wall = gap.walls[0].max(gap.walls[1]);
    let finding = finding.with_scene_path([gap.center()]);
    if first_wall == second_wall {
        return finding.with_label(scene[first_wall].span, "the gap is between two parts of this wall");
    }
    finding
        .with_label(scene[first_wall].span, "the gap is between this wall")
        .with_label(scene[second_wall].span, "and this one")
}

/// Formats the subject and negation of a message, such as "no team can" or "Red cannot".
pub(crate) fn describe_teams(scene: &Scene, team_numbers: &[i32]) -> String {
    if team_numbers.is_empty() {
        return "no ship can".into();
    }
    if team_numbers.len() > 1 && team_numbers.len() == scene.teams.len() {
        return "no team can".into();
    }
    let teams = team_numbers.iter().filter_map(|&number| scene.find_team(number));
    format_list(teams.map(|team| team.name.as_str())) + " cannot"
}

/// Formats a clause that states why ships cannot reach an object.
pub(crate) fn describe_obstruction(scene: &Scene, obstruction: Obstruction) -> String {
    match obstruction {
        Obstruction::InsideWall(_) => "it is inside a wall".into(),
        Obstruction::OutsideArena => "it is outside the arena".into(),
        Obstruction::Bottleneck(gap) => describe_bottleneck(scene, gap),
        Obstruction::Enclosed => "walls close every way there".into(),
    }
}

/// Labels the walls that cause `obstruction`.
pub(crate) fn label_obstruction<'a>(
    finding: FindingBuilder<'a>,
    scene: &Scene,
    obstruction: Obstruction,
) -> FindingBuilder<'a> {
    match obstruction {
        Obstruction::InsideWall(wall) => finding.with_label(scene[wall].span, "the wall"),
        Obstruction::Bottleneck(gap) => label_bottleneck(finding, scene, Some(gap)),
        Obstruction::OutsideArena | Obstruction::Enclosed => finding,
    }
}
