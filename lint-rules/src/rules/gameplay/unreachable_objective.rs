//! The `unreachable-objective` rule.

use maplint_analysis::ObjectRef;
use maplint_formats::scene::ObjectId;

use super::unreachable_targets;
use super::wording::{describe_bottleneck, describe_object, describe_teams, label_bottleneck};
use crate::playability::Playability;
use crate::rules::bitfighter::ball_route;
use crate::rules::prelude::*;

pub(crate) static RULE: Rule = Rule {
    name: "unreachable-objective",
    summary: "A team cannot fly to something that it needs in order to score",
    explanation: "No way leads from the team's spawns to a flag, goal, ball, core, nexus, treasure or checkpoint that \
        the game type needs. Slopes, edge wrap, wormholes and one-way teleporters are allowed for, and cannons, \
        targets, force fields and destructible walls count as open. A Bitfighter ship needs a gap of 48 units, and an \
        XPilot ship 16 pixels. If a gap is only just too narrow, the finding gives its width and points at the two \
        walls.\n\n\
        In Soccer the ball must get to the goal too, from where it starts or from a `FlagSpawn`. It needs a gap of 60 \
        units, and cannot use teleporters.\n\n\
        It is an error, unless every team that needs the objective can reach another of its kind. In XPilot team play, \
        it is a warning if a team has targets and no ship can reach any of them.\n\n\
        Nothing is said about a level whose script may exist, or a map whose ships start with phasing devices or \
        hyperjumps.",
    examples: &[
        Example::xpilot(
            "timing: yes\ncheckpointRadius: 1\nmapWidth: 12\nmapHeight: 4\nmapData: \\multiline: END\n\
            xxxxxxxxxxxx\nx  A  x    x\nx_     x  Bx\nxxxxxxxxxxxx\nEND\n",
            "timing: yes\ncheckpointRadius: 1\nmapWidth: 12\nmapHeight: 4\nmapData: \\multiline: END\n\
            xxxxxxxxxxxx\nx  A       x\nx_     x  Bx\nxxxxxxxxxxxx\nEND\n",
        ),
        Example::bitfighter(
            "LevelFormat 2\nRabbitGameType 10 100 30 12\nTeam Blue 0 0 1\n\
            BarrierMaker 50  -500 -500  500 -500  500 500  -500 500  -500 -500\n\
            BarrierMaker 50  200 -500  200 430\nSpawn 0 0 0\nFlagItem -1 350 0\n",
            "LevelFormat 2\nRabbitGameType 10 100 30 12\nTeam Blue 0 0 1\n\
            BarrierMaker 50  -500 -500  500 -500  500 500  -500 500  -500 -500\n\
            BarrierMaker 50  200 -500  200 350\nSpawn 0 0 0\nFlagItem -1 350 0\n",
        ),
        Example::xp2(
            "<XPilotMap version=\"1.2\">\n\
            <GeneralOptions>\n\
            <Option name=\"timing\" value=\"yes\"/>\n\
            <Option name=\"checkpointRadius\" value=\"1\"/>\n\
            </GeneralOptions>\n\
            <Edgestyle id=\"line\" width=\"1\" color=\"4E7CFF\"/>\n\
            <Polystyle id=\"rock\" color=\"203040\" defedge=\"line\"/>\n\
            <Polygon x=\"32000\" y=\"32000\" style=\"rock\">\n  <Offset x=\"19200\" y=\"0\"/>\n  \
            <Offset x=\"0\" y=\"19200\"/>\n  \
            <Offset x=\"-19200\" y=\"-19200\"/>\n\
            </Polygon>\n\
            <Base x=\"12800\" y=\"12800\" team=\"1\"/>\n\
            <Check x=\"46080\" y=\"37120\"/>\n\
            </XPilotMap>\n",
            "<XPilotMap version=\"1.2\">\n\
            <GeneralOptions>\n\
            <Option name=\"timing\" value=\"yes\"/>\n\
            <Option name=\"checkpointRadius\" value=\"1\"/>\n\
            </GeneralOptions>\n\
            <Edgestyle id=\"line\" width=\"1\" color=\"4E7CFF\"/>\n\
            <Polystyle id=\"rock\" color=\"203040\" defedge=\"line\"/>\n\
            <Polygon x=\"32000\" y=\"32000\" style=\"rock\">\n  <Offset x=\"19200\" y=\"0\"/>\n  \
            <Offset x=\"0\" y=\"19200\"/>\n  \
            <Offset x=\"-19200\" y=\"-19200\"/>\n\
            </Polygon>\n\
            <Base x=\"12800\" y=\"12800\" team=\"1\"/>\n\
            <Check x=\"37120\" y=\"46080\"/>\n\
            </XPilotMap>\n",
        ),
    ],
    phase: Phase::Geometry,
    checks: &[
        Check::Reachability(check),
        Check::Reachability(unreachable_targets::check),
        Check::Bitfighter(|context, _, sink| ball_route::check(context, &RULE, sink)),
    ],
};

fn check(_: &Context, playability: &Playability, sink: &mut FindingSink) {
    let scene = playability.scene();
    let Some(result) = playability.result() else { return };
    let get_span = |&objective: &ObjectId| scene[objective].span;
    for defect in &result.unreachable_objectives {
        let Some(group) = sink.group_occurrences(defect.objectives.iter().copied(), get_span) else { continue };
        let cause = match defect.bottleneck {
            Some(gap) => describe_bottleneck(scene, gap),
            None => "walls close every way there".into(),
        };
        let message = format_args!(
            "{} fly to {}{}: {cause}",
            describe_teams(scene, &defect.teams),
            describe_object(scene, ObjectRef::Object(group[0])),
            group.format_remaining_count()
        );
        let severity = if defect.prevents_scoring { Severity::Error } else { Severity::Warning };
        let finding = sink.add_finding(severity, get_span(&group[0]), message);
        label_bottleneck(finding, scene, defect.bottleneck)
            .with_labels(group[1..].iter().map(get_span), "also out of reach");
    }
}
