//! The `unbalanced-teams` rule.

use maplint_analysis::{Imbalance, Trip};
use maplint_formats::scene::{Scene, Team};

use crate::playability::Playability;
use crate::rules::prelude::*;

pub(crate) static RULE: Rule = Rule {
    name: "unbalanced-teams",
    summary: "One team has a far shorter flight to score than another",
    explanation: "A team's scoring trip is its shortest flight from a spawn through the objectives of the game type, \
        such as to an enemy flag and on to its own. `maplint analyze` lists the trips.\n\n\
        A level is reported if one team's trip is more than 1.3 times as long as another's, and an XPilot map if it \
        is more than 1.5 times as long, both from the best spawn and on average over the spawns. Among real maps, \
        the largest ratio in 27 team levels is 1.19. XPilot maps are less even: the popular Blood's Music has 1.2, \
        and 8 of 77 team maps exceed the limit. A difference of less than ten ship widths is never reported.\n\n\
        Nothing is reported if a broken symmetry, swapped objectives, or a spawn or objective that is walled in may \
        be the cause. A map with more than 2,500 blocks or 400 wall vertices must also exceed the ratio in a straight \
        line. If it does, and has more than 100,000 blocks or 10,000 wall vertices, `unchecked-playability` says \
        that the rule was skipped; `maplint analyze` has a larger budget.",
    examples: &[
        Example::xpilot(
            "teamPlay: yes\nmapWidth: 20\nmapHeight: 5\nmapData: \\multiline: END\nxxxxxxxxxxxxxxxxxxxx\n\
            x!   xxx       xx  x\nx        1  2      x\nxxxx         !  xxxx\nxxxxxxxxxxxxxxxxxxxx\nEND\n",
            "teamPlay: yes\nmapWidth: 20\nmapHeight: 5\nmapData: \\multiline: END\nxxxxxxxxxxxxxxxxxxxx\n\
            x!   xxx       xx  x\nx 1         2      x\nxxxx         !  xxxx\nxxxxxxxxxxxxxxxxxxxx\nEND\n",
        ),
        Example::bitfighter(
            "LevelFormat 2\nRetrieveGameType 10 8\nTeam Blue 0 0 1\nTeam Red 1 0 0\n\
            BarrierMaker 50  -900 -500  900 -300  900 500  -700 500  -900 -500\nSpawn 0 -500 0\nSpawn 1 600 100\n\
            GoalZone 0  -700 0  -600 0  -600 100\nGoalZone 1  700 0  800 0  700 200\nFlagItem -1 -250 0\n",
            "LevelFormat 2\nRetrieveGameType 10 8\nTeam Blue 0 0 1\nTeam Red 1 0 0\n\
            BarrierMaker 50  -900 -500  900 -300  900 500  -700 500  -900 -500\nSpawn 0 -500 0\nSpawn 1 600 100\n\
            GoalZone 0  -700 0  -600 0  -600 100\nGoalZone 1  700 0  800 0  700 200\nFlagItem -1 50 0\n",
        ),
        Example::xp2(
            "<XPilotMap version=\"1.2\">\n\
            <GeneralOptions>\n\
            <Option name=\"teamPlay\" value=\"yes\"/>\n\
            </GeneralOptions>\n\
            <Edgestyle id=\"line\" width=\"1\" color=\"4E7CFF\"/>\n\
            <Polystyle id=\"rock\" color=\"203040\" defedge=\"line\"/>\n\
            <Target team=\"1\"><Polygon x=\"32000\" y=\"64000\" style=\"rock\">\n\
            <Offset x=\"2560\" y=\"0\"/><Offset x=\"0\" y=\"2560\"/><Offset x=\"-2560\" y=\"-2560\"/>\n\
            </Polygon></Target>\n\
            <Target team=\"2\"><Polygon x=\"76800\" y=\"64000\" style=\"rock\">\n\
            <Offset x=\"3840\" y=\"0\"/><Offset x=\"0\" y=\"3840\"/><Offset x=\"-3840\" y=\"-3840\"/>\n\
            </Polygon></Target>\n\
            <Base x=\"64000\" y=\"64000\" team=\"1\"/>\n\
            <Base x=\"128000\" y=\"70400\" team=\"2\"/>\n\
            </XPilotMap>\n",
            "<XPilotMap version=\"1.2\">\n\
            <GeneralOptions>\n\
            <Option name=\"teamPlay\" value=\"yes\"/>\n\
            </GeneralOptions>\n\
            <Edgestyle id=\"line\" width=\"1\" color=\"4E7CFF\"/>\n\
            <Polystyle id=\"rock\" color=\"203040\" defedge=\"line\"/>\n\
            <Target team=\"1\"><Polygon x=\"32000\" y=\"64000\" style=\"rock\">\n\
            <Offset x=\"2560\" y=\"0\"/><Offset x=\"0\" y=\"2560\"/><Offset x=\"-2560\" y=\"-2560\"/>\n\
            </Polygon></Target>\n\
            <Target team=\"2\"><Polygon x=\"76800\" y=\"64000\" style=\"rock\">\n\
            <Offset x=\"3840\" y=\"0\"/><Offset x=\"0\" y=\"3840\"/><Offset x=\"-3840\" y=\"-3840\"/>\n\
            </Polygon></Target>\n\
            <Base x=\"64000\" y=\"64000\" team=\"1\"/>\n\
            <Base x=\"44800\" y=\"70400\" team=\"2\"/>\n\
            </XPilotMap>\n",
        ),
    ],
    phase: Phase::Geometry,
    checks: &[Check::Reachability(check)],
};

fn check(context: &Context, playability: &Playability, sink: &mut FindingSink) {
    let scene = playability.scene();
    let Ok(imbalance) = context.analysis().find_imbalance() else { return context.mark_over_budget(&RULE) };
    let Some(Imbalance { shorter, longer }) = imbalance else { return };
    let Some(favored) = describe_trip(scene, shorter) else { return };
    let Some(other) = describe_trip(scene, longer) else { return };
    let message = format_args!(
        "{} scores after flying {} {}, but {} needs {}",
        favored.team.name, favored.length, scene.unit, other.team.name, other.length
    );
    sink.add_info(favored.spawn_span, message)
        .with_label(other.spawn_span, format_args!("the trip of {} starts here", other.team.name));
}

/// The parts of a trip that a finding shows.
struct TripDescription<'a> {
    team: &'a Team,
    length: f64,
    spawn_span: Span,
}

fn describe_trip<'a>(scene: &'a Scene, trip: &Trip) -> Option<TripDescription<'a>> {
    let team = scene.find_team(trip.team?)?;
    Some(TripDescription { team, length: trip.length?.round(), spawn_span: scene[trip.spawn?].span })
}
