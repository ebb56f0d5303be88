//! Generates the TypeScript declarations that a display list's consumer needs.

use ts_rs::{Config, TS};

use crate::display_list::{self, DisplayList, InstancedSymbol, Label, Shape, StrokeStyle};
use crate::legend::LegendEntry;
use crate::routes::RouteOverlay;
use crate::statistics::TeamCounts;
use crate::{layout, projection};

/// Returns the exported TypeScript declaration of `T`, preceded by its documentation.
pub fn declare_typescript_type<T: TS>() -> String {
    format!("\n{}export {}\n", T::docs().unwrap_or_default(), T::decl(&Config::new()))
}

/// Returns TypeScript source that exports the projection constants and the serialized types of this crate.
pub fn generate_typescript() -> String {
    let constants = [
        ("BASELINE_OFFSET", display_list::BASELINE_OFFSET),
        ("DASH_LENGTH_PX", display_list::DASH_LENGTH_PX),
        ("SYMBOL_UNIT", display_list::SYMBOL_UNIT),
        ("MARKER_RADIUS_PX", layout::MARKER_RADIUS_PX),
        ("DOT_THRESHOLD_PX", projection::DOT_THRESHOLD_PX),
        ("MIN_DOT_RADIUS_PX", projection::MIN_DOT_RADIUS_PX),
        ("FULL_WEIGHT_SHIP_RADIUS_PX", projection::FULL_WEIGHT_SHIP_RADIUS_PX),
        ("MIN_SCENE_WEIGHT", projection::MIN_SCENE_WEIGHT),
        ("FULL_WEIGHT_SYMBOL_RADIUS_PX", projection::FULL_WEIGHT_SYMBOL_RADIUS_PX),
        ("MIN_SYMBOL_WEIGHT", projection::MIN_SYMBOL_WEIGHT),
    ];
    let mut source = String::new();
    for (name, value) in constants {
        source += &format!("export const {name} = {value};\n");
    }
    source.extend([
        declare_typescript_type::<StrokeStyle>(),
        declare_typescript_type::<Shape>(),
        declare_typescript_type::<InstancedSymbol>(),
        declare_typescript_type::<Label>(),
        declare_typescript_type::<DisplayList>(),
        declare_typescript_type::<LegendEntry>(),
        declare_typescript_type::<RouteOverlay>(),
        declare_typescript_type::<TeamCounts>(),
    ]);
    source
}
