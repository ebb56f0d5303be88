//! Refactorings of the grid: duplicating and deleting rows and columns, and mirroring.

use maplint_formats::xpilot::BlockMap;
use maplint_formats::xpilot::blocks::Mirror;
use maplint_formats::xpilot::edit::{self, GridHalf, TeamMapping};
use maplint_formats::xpilot::grid::{GridIndex, MAX_SIZE};

use crate::features::Action;

/// Lists the refactorings for the cell at `offset`.
pub(super) fn list_refactorings(map: &BlockMap, offset: usize) -> Vec<Action<'_>> {
    let grid = &map.grid;
    let Some(GridIndex { row, column }) = grid.find_index(offset) else { return Vec::new() };
    if row >= grid.height || !is_grid_ascii(map) {
        return Vec::new();
    }
    let column = column.min(grid.width - 1);
    let mut actions = Vec::new();
    if grid.width < MAX_SIZE {
        actions.push(Action::new("Repeat this column", move || edit::duplicate_column(map, column)));
    }
    if grid.width > 1 {
        actions.push(Action::new("Delete this column", move || edit::delete_column(map, column)));
    }
    if grid.height < MAX_SIZE {
        actions.push(Action::new("Repeat this row", move || edit::duplicate_row(map, row)));
    }
    if grid.height > 1 {
        actions.push(Action::new("Delete this row", move || edit::delete_row(map, row)));
    }
    for mirror in [Mirror::LeftRight, Mirror::TopBottom] {
        if let Some(half) = GridHalf::find(grid, mirror, GridIndex { row, column }) {
            actions.extend(list_mirror_actions(map, half));
        }
    }
    actions
}

/// Whether the grid is a multiline value in ASCII. Otherwise the editor's columns differ from the game's.
fn is_grid_ascii(map: &BlockMap) -> bool {
    let multiline = map.find_grid_statement().and_then(|statement| statement.multiline.as_ref());
    multiline.is_some_and(|multiline| map.text()[multiline.content].is_ascii())
}

/// Lists the actions that mirror `half`: with opposing teams if it has team bases, and with the same teams.
fn list_mirror_actions(map: &BlockMap, half: GridHalf) -> Vec<Action<'_>> {
    let title = format!("Mirror the {} half onto the {}", half.get_name(), half.to_opposite().get_name());
    let mirror_with_same_teams = move || edit::mirror_grid(map, half, &[]);
    let teams = half.map_opposing_teams(map);
    if teams.is_empty() {
        return vec![Action::new(title, mirror_with_same_teams)];
    }
    let team_list = format_team_mappings(&teams);
    vec![
        Action::new(format!("{title}, with team {team_list}"), move || edit::mirror_grid(map, half, &teams)),
        Action::new(format!("{title}, keeping the teams"), mirror_with_same_teams),
    ]
}

fn format_team_mappings(teams: &[TeamMapping]) -> String {
    let format_mapping = |team: &TeamMapping| format!("{} as {}", char::from(team.source), char::from(team.image));
    teams.iter().map(format_mapping).collect::<Vec<_>>().join(", ")
}
