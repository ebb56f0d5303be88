//! Small block maps and levels.

use maplint_formats::Format;

/// A Bitmatch level without findings: a closed arena from -500 to 500.
pub const LEVEL: &str = "LevelFormat 2\nGameType 10 8\nTeam Blue 0 0 1\n\
    BarrierMaker 50 -500 -500 500 -500 500 500 -500 500 -500 -500\nLoadoutZone -1 0 0 200 0 200 200\n\
    Spawn 0 -300 -300\n";

/// A Capture the Flag level without findings.
pub const CTF_LEVEL: &str = "LevelFormat 2\nCTFGameType 10 3\nTeam Blue 0 0 1\nTeam Red 1 0 0\n\
    BarrierMaker 50 -900 -600 900 -600 900 600 -900 600 -900 -600\nLoadoutZone -1 -100 300 100 300 0 500\n\
    Spawn 0 -300 -300\nSpawn 1 300 -300\nFlagItem 0 -700 0\nFlagItem 1 700 0\n";

/// Builds a block map from the lines in `options` and from `rows`. The first row, without markers, sets the width.
pub fn build_grid_map(options: &str, rows: &[impl AsRef<str>]) -> String {
    let rows: Vec<&str> = rows.iter().map(AsRef::as_ref).collect();
    let width = rows[0].replace(['‸', '«', '»'], "").len();
    let height = rows.len();
    format!("{options}mapWidth: {width}\nmapHeight: {height}\nmapData: \\multiline: END\n{}\nEND\n", rows.join("\n"))
}

/// Builds a walled 32 x 32 block map. Its interior starts with `inner_rows`, and is empty below them.
pub fn build_walled_map(options: &str, inner_rows: &[&str]) -> String {
    let wall = "x".repeat(32);
    let empty_row = format!("x{:30}x", "");
    let mut rows = vec![wall.as_str()];
    rows.extend(inner_rows);
    rows.resize(31, &empty_row);
    rows.push(&wall);
    build_grid_map(options, &rows)
}

/// Builds a block map with two bases, which has no findings other than those of `options`.
pub fn build_block_map(options: &str) -> String {
    build_walled_map(options, &[&format!("x{:30}x", " _ _")])
}

/// Embeds a rule's example `fragment` in a complete map, unless it already is one.
pub fn complete_fragment(fragment: &str, format: Format) -> String {
    match format {
        Format::Xpilot if !fragment.contains("mapData") => {
            build_walled_map(fragment, &[format!("x{:^30}x", "_").as_str(); 30])
        }
        Format::Bitfighter if !fragment.contains("GameType") => format!(
            "LevelFormat 2\nGameType 10 8\nTeam Blue 0 0 1\nTeam Red 1 0 0\n\
             BarrierMaker 50 -500 -500 500 -500 500 500 -500 500 -500 -500\n\
             Spawn 0 -300 -300\nSpawn 1 300 -300\n{fragment}"
        ),
        Format::Xp2 if !fragment.replace('\0', "").to_lowercase().contains("<xpilotmap") => {
            let is_option = fragment.starts_with("<Option");
            let options = if is_option { fragment } else { "" };
            let body = if is_option { "" } else { fragment };
            format!(
                "<XPilotMap version=\"1.2\">\n<GeneralOptions>\n<Option name=\"edgeWrap\" value=\"yes\"/>\n\
                 {options}</GeneralOptions>\n<Edgestyle id=\"line\" width=\"1\" color=\"4E7CFF\"/>\n\
                 <Polystyle id=\"rock\" color=\"203040\" defedge=\"line\"/>\n\
                 <Base x=\"12800\" y=\"12800\" team=\"1\"/>\n{body}</XPilotMap>\n"
            )
        }
        _ => fragment.into(),
    }
}
