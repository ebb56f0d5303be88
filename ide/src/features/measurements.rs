//! The measurements in hovers that several formats share.

use maplint_formats::scene::ObjectKind;
use maplint_formats::xpilot::BLOCK_PIXELS;

/// The distance within which a ship makes an XPilot cannon fire.
const CANNON_RANGE_PIXELS: f64 = 500.0;

/// Whether an object of `kind` is a spawn, or an objective in some game mode.
pub(super) fn is_route_endpoint(kind: ObjectKind) -> bool {
    use ObjectKind::*;
    let is_item = matches!(kind, Flag | FlagSpawn | Ball | Treasure | EmptyTreasure | Target | Core);
    is_item || matches!(kind, Spawn | Checkpoint | GoalZone | NexusZone)
}

pub(super) fn describe_cannon_range() -> String {
    format!(
        "Range: fires when a ship is within **{CANNON_RANGE_PIXELS}** pixels ({:.1} blocks), up to 60° to each side.",
        CANNON_RANGE_PIXELS / BLOCK_PIXELS
    )
}
