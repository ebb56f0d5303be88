//! Describes a symmetry in numbers and in words.

use std::collections::BTreeSet;

use maplint_analysis::symmetry::{Symmetry, SymmetryKind, TeamPermutation};
use maplint_formats::geometry::Point;
use maplint_formats::scene::Scene;
use maplint_formats::text::format_count;

use super::labels::format_team_name;
use super::model::{SymmetrySummary, TransformSummary};
use super::rounding::{round_number, round_point};

pub(super) fn summarize_symmetry(scene: &Scene, symmetry: &Symmetry) -> SymmetrySummary {
    let isometry = symmetry.transform.isometry;
    let transform = match isometry.classify() {
        SymmetryKind::Reflection { axis_angle } => {
            TransformSummary::Reflection { axis_degrees: round_number(axis_angle.to_degrees()) % 180.0 }
        }
        SymmetryKind::Rotation { angle } => TransformSummary::Rotation { degrees: round_number(angle.to_degrees()) },
        SymmetryKind::Translation => {
            TransformSummary::Translation { offset: round_point(isometry.map_point(Point::default())) }
        }
    };
    let center = round_point(symmetry.center);
    let team_cycles = list_team_cycles(scene, &symmetry.transform.teams);

    let mut clauses = vec![describe_transform(transform, center)];
    clauses.extend(team_cycles.iter().map(|cycle| describe_cycle(scene, cycle)));
    if team_cycles.is_empty() && scene.teams.len() >= 2 {
        clauses.push("exchanges no teams".into());
    }
    clauses.push(match symmetry.difference_count {
        0 => "exact".into(),
        count => format_count(count, "difference"),
    });
    let description = clauses.join("; ");
    SymmetrySummary { transform, center, difference_count: symmetry.difference_count, team_cycles, description }
}

/// Returns the cycles of `permutation` that have at least two teams.
fn list_team_cycles(scene: &Scene, permutation: &TeamPermutation) -> Vec<Vec<i32>> {
    let mut visited = BTreeSet::new();
    let mut cycles = Vec::new();
    for team in &scene.teams {
        let mut cycle = Vec::new();
        let mut number = team.number;
        while visited.insert(number) {
            cycle.push(number);
            number = permutation.map_team(number);
        }
        if cycle.len() >= 2 {
            cycles.push(cycle);
        }
    }
    cycles
}

fn describe_transform(transform: TransformSummary, [x, y]: [f64; 2]) -> String {
    match transform {
        TransformSummary::Reflection { axis_degrees: 0.0 } => format!("Top-bottom reflection through ({x}, {y})"),
        TransformSummary::Reflection { axis_degrees: 90.0 } => format!("Left-right reflection through ({x}, {y})"),
        TransformSummary::Reflection { axis_degrees } => {
            format!("Reflection in the {axis_degrees}° line through ({x}, {y})")
        }
        TransformSummary::Rotation { degrees } => format!("Rotation by {degrees}° about ({x}, {y})"),
        TransformSummary::Translation { offset: [dx, dy] } => format!("Translation by ({dx}, {dy})"),
    }
}

fn describe_cycle(scene: &Scene, cycle: &[i32]) -> String {
    let names: Vec<String> = cycle.iter().map(|&team| format_team_name(scene, Some(team))).collect();
    match &names[..] {
        [first, second] => format!("swaps {first} and {second}"),
        _ => format!("maps {} → {}", names.join(" → "), names[0]),
    }
}
