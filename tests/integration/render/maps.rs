//! Maps for the rendering tests.

use maplint_test_support::build_grid_map;

/// Markup that must be escaped. It is within the length limit of a level name.
pub const MARKUP_INJECTION: &str = "</text></script><script>&amp;]]>";

/// A closed arena from -500 to 500, so that the center of the image is (0, 0).
pub const NAMED_LEVEL: &str = "LevelFormat 2\nGameType 10 8\nLevelName Arena\nTeam Blue 0 0 1\n\
    BarrierMaker 50 -500 -500 500 -500 500 500 -500 500 -500 -500\nSpawn 0 -300 -300\n";

pub fn build_team_map(rows: &[&str]) -> String {
    build_grid_map("", rows).replace("mapData", "teamPlay: yes\nmapData")
}
