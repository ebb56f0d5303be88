//! The colors of terrain, objects, findings and text.

use maplint_formats::scene::{Color, GravityKind, ObjectKind, Owner, Scene, SceneObject};
use maplint_formats::{Game, xpilot};
use maplint_rules::Severity;

use crate::color::Rgba;

pub(crate) const BACKGROUND: Rgba = Rgba::from_hex(0x04050A);
pub(crate) const PANEL: Rgba = Rgba::from_hex(0x10131C);
pub(crate) const TEXT: Rgba = Rgba::from_hex(0xE8ECF4);
pub(crate) const MUTED_TEXT: Rgba = Rgba::from_hex(0x96A0B4);
pub(crate) const WRAPPING_BOUNDARY: Rgba = Rgba::from_hex(0x3A4560);
pub(crate) const DECORATION: Rgba = Rgba::from_hex(0xC8503C);
pub(crate) const FRICTION: Rgba = Rgba::from_hex(0x3C9C84);
/// The color of routes in a game without teams.
pub(crate) const ROUTE: Rgba = Rgba::from_hex(0x5FE07A);
const DESTRUCTIBLE_WALL: Rgba = Rgba::from_hex(0x2FD06A);
const HOSTILE: Rgba = Rgba::from_hex(0x8C8C8C);

/// The lowest luma, from 0 to 255, that is legible on [`BACKGROUND`].
const MIN_LUMA: u32 = 135;

pub(crate) struct WallColors {
    pub(crate) stroke: Rgba,
    pub(crate) fill: Rgba,
}

pub(crate) fn get_wall_colors(game: Game) -> WallColors {
    match game {
        Game::Xpilot => WallColors { stroke: Rgba::from_hex(0x4E7CFF), fill: Rgba::from_hex(0x111D45) },
        Game::Bitfighter => WallColors { stroke: Rgba::from_hex(0x2F4BFF), fill: Rgba::from_hex(0x080A36) },
    }
}

pub(crate) fn get_destructible_wall_colors() -> WallColors {
    WallColors { stroke: DESTRUCTIBLE_WALL, fill: DESTRUCTIBLE_WALL.scale_brightness(0.2) }
}

pub(crate) fn get_severity_color(severity: Severity) -> Rgba {
    Rgba::from_hex(match severity {
        Severity::Info => 0x6CB8FF,
        Severity::Warning => 0xFFB62E,
        Severity::Error => 0xFF4D6A,
    })
}

/// Lightens `rgb` by the amount that its luma is below [`MIN_LUMA`].
pub(crate) fn ensure_contrast(rgb: Color) -> Rgba {
    let [red, green, blue] = rgb.map(u32::from);
    let luma = (3 * red + 6 * green + blue) / 10;
    let increment = MIN_LUMA.saturating_sub(luma) as u8;
    Rgba::from_rgb(rgb.map(|channel| channel.saturating_add(increment)))
}

pub(crate) fn get_object_color(scene: &Scene, object: &SceneObject) -> Rgba {
    // Fuel and mines are identified by color, and their team matters only under some options.
    if matches!(object.kind, ObjectKind::Fuel | ObjectKind::Mine) {
        return get_kind_color(object.kind);
    }
    match object.owner {
        Owner::Team(number) => find_team_color(scene, number).map_or(get_kind_color(object.kind), ensure_contrast),
        Owner::Hostile => HOSTILE,
        Owner::Neutral => get_kind_color(object.kind),
    }
}

fn find_team_color(scene: &Scene, team_number: i32) -> Option<Color> {
    match scene.game {
        // A Bitfighter team's number is its index, which avoids a linear search.
        Game::Bitfighter => Some(scene.teams.get(usize::try_from(team_number).ok()?)?.color),
        Game::Xpilot => u8::try_from(team_number).ok().map(xpilot::get_team_color),
    }
}

/// Returns the color of an object of `kind` that has no owner.
pub(crate) fn get_kind_color(kind: ObjectKind) -> Rgba {
    Rgba::from_hex(match kind {
        ObjectKind::Fuel | ObjectKind::Mine => 0xFF3A27,
        ObjectKind::SpeedZone => 0xFF3030,
        ObjectKind::Treasure | ObjectKind::EmptyTreasure | ObjectKind::Target => 0xFF8A5C,
        ObjectKind::Checkpoint | ObjectKind::Energy | ObjectKind::TestItem => 0xFFE14D,
        ObjectKind::NexusZone | ObjectKind::Teleporter => 0x35E08A,
        ObjectKind::Wormhole(_) => 0xE070FF,
        ObjectKind::ItemConcentrator => 0x5FE07A,
        ObjectKind::Asteroid | ObjectKind::AsteroidSpawn => 0xB0A898,
        ObjectKind::Gravity(GravityKind::Current(_)) => 0x4FB8C8,
        ObjectKind::Gravity(_) => 0xE8705A,
        ObjectKind::ScriptZone => 0x707890,
        ObjectKind::SlipZone => return FRICTION,
        ObjectKind::Decoration => return DECORATION,
        _ => 0xF0F0F0,
    })
}
