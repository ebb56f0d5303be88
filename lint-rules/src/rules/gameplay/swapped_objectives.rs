//! The `swapped-objectives` rule.

use maplint_analysis::{ObjectRef, SwappedObjectives};
use maplint_formats::bitfighter::{Level, edit};
use maplint_formats::scene::{ObjectKind, Owner, Scene};

use super::wording::describe_object;
use crate::rules::prelude::*;

pub(crate) static RULE: Rule = Rule {
    name: "swapped-objectives",
    summary: "A team starts at an opponent's flag, goal or core, far from its own",
    explanation: "In Capture the Flag, Soccer and Core, the team number of a flag, goal zone or core names the team \
        that defends it. It is easily mistaken for the team that attacks it, above all for a Soccer goal.\n\n\
        A team is reported if every one of its spawns is at least twice as far from its own objective as from an \
        opponent's, both in a straight line and by flying.",
    examples: &[Example::bitfighter(
        "LevelFormat 2\nCTFGameType 10 3\nTeam Blue 0 0 1\nTeam Red 1 0 0\n\
        BarrierMaker 50  -900 -500  900 -500  900 500  -900 500  -900 -500\n\
        Spawn 0 -500 0\nSpawn 1 500 0\nFlagItem 1 -800 0\nFlagItem 0 800 0\n",
        "LevelFormat 2\nCTFGameType 10 3\nTeam Blue 0 0 1\nTeam Red 1 0 0\n\
        BarrierMaker 50  -900 -500  900 -500  900 500  -900 500  -900 -500\n\
        Spawn 0 -500 0\nSpawn 1 500 0\nFlagItem 0 -800 0\nFlagItem 1 800 0\n",
    )],
    phase: Phase::Geometry,
    checks: &[Check::Bitfighter(check_level)],
};

fn check_level(context: &Context, level: &Level, sink: &mut FindingSink) {
    if context.taint().is_terrain_tainted {
        return;
    }
    let scene = context.analysis().scene();
    let Ok(defects) = context.analysis().find_swapped_objectives() else { return context.mark_over_budget(&RULE) };
    for defect in &defects {
        let SwappedObjectives { team, own, opposing } = *defect;
        let counterpart = defects.iter().find(|other| are_mutual(scene, defect, other));
        // Two teams that start at each other's objective share one finding, on the earlier line.
        if counterpart.is_some_and(|other| other.opposing.object < opposing.object) {
            continue;
        }
        let Some(team_name) = scene.find_team(team).map(|team| &team.name) else { continue };
        let message = format_args!(
            "{team_name} spawns {} units from {} and {} from its own: the team numbers may be swapped",
            opposing.distance.round(),
            describe_object(scene, ObjectRef::Object(opposing.object)),
            own.distance.round()
        );
        let finding = sink
            .add_warning(scene[opposing.object].span, message)
            .with_label(scene[own.object].span, format_args!("{team_name} defends this one"));
        if let Some(other) = counterpart {
            finding.with_fix(Applicability::Manual, "Swap the team numbers", || {
                swap_owners(level, scene, scene[opposing.object].kind, [team, other.team])
            });
        }
    }
}

/// Whether each of two teams starts at an objective of the other.
fn are_mutual(scene: &Scene, first: &SwappedObjectives, second: &SwappedObjectives) -> bool {
    scene[first.opposing.object].owner == Owner::Team(second.team)
        && scene[second.opposing.object].owner == Owner::Team(first.team)
}

/// Returns the edits that exchange the objects of `kind` between two teams.
fn swap_owners(level: &Level, scene: &Scene, kind: ObjectKind, [first, second]: [i32; 2]) -> Vec<Edit> {
    let mut edits = Vec::new();
    for object in scene.objects_of(kind) {
        let new_team = match object.owner {
            Owner::Team(team) if team == first => second,
            Owner::Team(team) if team == second => first,
            _ => continue,
        };
        let statement = level.statement(level.text().find_line_index(object.span.start));
        edits.extend(edit::set_team(&statement, new_team));
    }
    edits
}
