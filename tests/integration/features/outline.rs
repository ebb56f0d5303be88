//! Document symbols and folding ranges.

use maplint_ide::features::Symbol;
use maplint_test_support::xp2::build_square;

use super::fixture::Input;

fn list_names(symbols: &[Symbol]) -> Vec<&str> {
    symbols.iter().map(|symbol| symbol.name.as_str()).collect()
}

fn format_symbols(symbols: &[Symbol], indent: usize) -> String {
    let format_symbol = |symbol: &Symbol| {
        let children = format_symbols(&symbol.children, indent + 2);
        format!("{:indent$}{} [{}]\n{children}", "", symbol.name, symbol.detail)
    };
    symbols.iter().map(format_symbol).collect()
}

/// Compares the first and last line index of each folding range that has several lines.
#[track_caller]
fn check_folding_ranges(input: &Input, expected: &[[usize; 2]]) {
    let text = input.document.text();
    let ranges = input.get_features().get_folding_ranges();
    let lines =
        ranges.iter().map(|range| [text.find_line_index(range.span.start), text.find_line_index(range.span.end)]);
    assert_eq!(lines.filter(|[first, last]| first < last).collect::<Vec<_>>(), expected);
}

#[test]
fn consecutive_directives_are_grouped_and_folded() {
    let input = Input::from_level_lines("Spawn 0 1 2\nSpawn 1 3 4\nMine 0 0\n");
    let symbols = input.get_features().get_symbols();
    assert_eq!(list_names(&symbols), ["LevelFormat", "GameType", "Blue", "Red", "Spawn", "Mine"]);
    let details: Vec<&str> = symbols[4].children.iter().map(|symbol| symbol.detail.as_str()).collect();
    assert_eq!(details, ["Blue: 0 1 2", "Red: 1 3 4"]);
    check_folding_ranges(&input, &[[2, 3], [4, 5]]);
}

#[test]
fn block_map_lists_options_bases_and_treasures() {
    let input = Input::from_grid("# a\n# b\n", &["#1", "#*"]);
    let symbols = input.get_features().get_symbols();
    assert_eq!(list_names(&symbols), ["mapWidth", "mapHeight", "mapData"]);
    assert_eq!(list_names(&symbols[2].children), ["Team base 1", "Treasure"]);
    check_folding_ranges(&input, &[[4, 7], [0, 1]]);
}

#[test]
fn polygon_map_lists_nested_elements() {
    let input = Input::from_xp2_body(&format!("<Target team=\"2\">\n{}</Target>", build_square([6400, 640], 64)));
    insta::assert_snapshot!("polygon-map", format_symbols(&input.get_features().get_symbols(), 0));
    check_folding_ranges(&input, &[[0, 16], [1, 4], [9, 15], [10, 14]]);
}
