//! Selects the scene to render, and derives the display properties of its objects.

use maplint_formats::scene::{ObjectKind, Scene, SceneDetail, SceneObject};
use maplint_formats::xpilot::blocks::BLOCKS;
use maplint_formats::{Document, LoadMode};

/// Builds the scene to render. It has the same error recovery as the scene that rules check, so findings match it.
pub fn build_scene(document: &Document) -> Scene {
    document.map(LoadMode::Recovered).build_scene(SceneDetail::Rendering)
}

/// Whether `object` is a polygon.
pub fn is_area(object: &SceneObject) -> bool {
    object.geometry.outline().is_some()
}

/// Whether an area of this kind is drawn in front of walls, and has a symbol as its legend icon.
pub(crate) fn is_foreground(kind: ObjectKind) -> bool {
    matches!(kind, ObjectKind::Target | ObjectKind::Cannon | ObjectKind::Wormhole(_) | ObjectKind::Teleporter)
}

/// Returns the radius of the symbol of `object`, in scene units.
pub fn get_symbol_radius(scene: &Scene, object: &SceneObject) -> f64 {
    // A checkpoint has no body. The game draws it one block wide.
    if object.kind == ObjectKind::Checkpoint { scene.ship_radius * 35.0 / 16.0 } else { object.geometry.body_radius() }
}

/// Returns the name for legends and tooltips. Unlike `object.name`, it distinguishes gravity and wormhole types.
pub fn get_display_name(object: &SceneObject) -> &'static str {
    if !matches!(object.kind, ObjectKind::Gravity(_) | ObjectKind::Wormhole(_)) {
        return object.name;
    }
    BLOCKS.iter().find(|info| info.block.to_object_kind() == Some(object.kind)).map_or(object.name, |info| info.name)
}
