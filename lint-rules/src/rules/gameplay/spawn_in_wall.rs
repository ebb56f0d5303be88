//! The `spawn-in-wall` rule.

use maplint_analysis::{InsideWall, ObjectRef};
use maplint_formats::Game;
use maplint_formats::scene::{ObjectKind, Scene, WallId};

use super::wording::describe_object;
use crate::playability::Playability;
use crate::rules::prelude::*;

pub(crate) static RULE: Rule = Rule {
    name: "spawn-in-wall",
    summary: "A spawn, pickup, objective or teleporter exit inside a wall",
    explanation: "Neither game checks where objects are put. A ship that appears with its centre in a wall ignores that \
        wall, so it can leave on either side, even out of the arena. A pickup, flag, ball or core in a wall is lost to \
        the game, unless it sticks out far enough to be touched, which gets only an info. \
        It is an error if a team cannot score without it.\n\n\
        In a polygon map a base is the centre of the ship, which needs more than 8 pixels behind it and 14 ahead.\n\n\
        A pickup or objective may be hidden in a destructible wall.",
    examples: &[
        Example::bitfighter(
            "LevelFormat 2\nGameType 10 8\nTeam Blue 0 0 1\n\
            BarrierMaker 50  -500 -500  500 -500  500 500  -500 500  -500 -500\nSpawn 0 490 0\n",
            "LevelFormat 2\nGameType 10 8\nTeam Blue 0 0 1\n\
            BarrierMaker 50  -500 -500  500 -500  500 500  -500 500  -500 -500\nSpawn 0 400 0\n",
        ),
        Example::xp2(
            "<Polygon x=\"32000\" y=\"32000\" style=\"rock\">\n  <Offset x=\"19200\" y=\"0\"/>\n  \
            <Offset x=\"0\" y=\"19200\"/>\n  \
            <Offset x=\"-19200\" y=\"-19200\"/>\n\
            </Polygon>\n\
            <Base x=\"46080\" y=\"37120\" team=\"1\"/>\n",
            "<Polygon x=\"32000\" y=\"32000\" style=\"rock\">\n  <Offset x=\"19200\" y=\"0\"/>\n  \
            <Offset x=\"0\" y=\"19200\"/>\n  \
            <Offset x=\"-19200\" y=\"-19200\"/>\n\
            </Polygon>\n\
            <Base x=\"37120\" y=\"46080\" team=\"1\"/>\n",
        ),
    ],
    phase: Phase::Geometry,
    checks: &[Check::Reachability(check)],
};

/// Defects with equal keys are one finding.
#[derive(PartialEq, Eq, Hash)]
struct GroupKey {
    wall: WallId,
    kind: ObjectKind,
    is_touchable: bool,
}

/// The severity and message parts of a finding.
struct Diagnosis {
    severity: Severity,
    preposition: &'static str,
    consequence: &'static str,
}

fn check(_: &Context, playability: &Playability, sink: &mut FindingSink) {
    let scene = playability.scene();
    let Some(result) = playability.result() else { return };
    let get_span = |defect: &&InsideWall| defect.object.get_span(scene);
    let get_key = |defect: &&InsideWall| GroupKey {
        wall: defect.wall,
        kind: get_kind(scene, defect.object),
        is_touchable: defect.is_touchable,
    };
    for group in sink.group_occurrences_by(&result.inside_walls, get_span, get_key) {
        let first = group[0];
        let Diagnosis { severity, preposition, consequence } = diagnose_group(scene, &group);
        let subject = describe_object(scene, first.object);
        let message =
            format_args!("{subject} is {preposition} a wall, {consequence}{}", group.format_remaining_count());
        let finding = sink
            .add_finding(severity, get_span(&first), message)
            .with_label(scene[first.wall].span, "the wall")
            .with_labels(group[1..].iter().map(get_span), "in the same wall");
        if let ObjectRef::Exit(link) = first.object {
            finding.with_scene_path([scene[link].destination]);
        }
    }
}

fn get_kind(scene: &Scene, object: ObjectRef) -> ObjectKind {
    match object {
        ObjectRef::Object(id) => scene[id].kind,
        ObjectRef::Exit(_) => ObjectKind::Teleporter,
    }
}

fn diagnose_group(scene: &Scene, defects: &[&InsideWall]) -> Diagnosis {
    let is_touchable = defects[0].is_touchable;
    let diagnose_inside = |severity, consequence| Diagnosis { severity, preposition: "inside", consequence };
    match get_kind(scene, defects[0].object) {
        ObjectKind::Spawn if is_touchable => Diagnosis {
            severity: Severity::Warning,
            preposition: "too close to",
            consequence: "so the default ship starts partly in it",
        },
        ObjectKind::Spawn | ObjectKind::Teleporter | ObjectKind::Wormhole(_) => {
            let consequence = match scene.game {
                Game::Bitfighter => "so ships appear in it and can leave on either side",
                Game::Xpilot => "so ships appear in it",
            };
            diagnose_inside(Severity::Warning, consequence)
        }
        _ if is_touchable => diagnose_inside(Severity::Info, "though ships can still touch it"),
        _ => {
            let prevents_scoring = defects.iter().any(|defect| defect.prevents_scoring);
            let severity = if prevents_scoring { Severity::Error } else { Severity::Warning };
            diagnose_inside(severity, "where no ship can touch it")
        }
    }
}
