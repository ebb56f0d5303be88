//! The `sealed-spawn` rule.

use maplint_analysis::{IsolatedSpawns, ObjectRef};
use maplint_formats::scene::{ObjectId, Scene};

use super::wording::{describe_bottleneck, describe_object, label_bottleneck};
use crate::playability::Playability;
use crate::rules::prelude::*;

pub(crate) static RULE: Rule = Rule {
    name: "sealed-spawn",
    summary: "A base or spawn that is walled off from the others",
    explanation: "A player who starts here can never meet the rest, by flying, wormhole or teleporter. Cannons, \
        targets, force fields and destructible walls count as open. XPilot blocks that touch only at a corner do not \
        let a ship through. If a gap is only just too narrow, the finding gives its width and points at the two walls. \
        It is an error if a whole team cannot move, or can score only by kills and meets nobody. \
        A team with no goal of its own is taken for spectators, and gets only an info.\n\n\
        Nothing is said about a level whose script may exist, or a map whose ships start with phasing devices or \
        hyperjumps.",
    examples: &[
        Example::xpilot(
            "mapWidth: 9\nmapHeight: 4\nmapData: \\multiline: END\nxxxxxxxxx\nx    x  x\nx_ _ x _x\nxxxxxxxxx\nEND\n",
            "mapWidth: 9\nmapHeight: 4\nmapData: \\multiline: END\nxxxxxxxxx\nx       x\nx_ _ x _x\nxxxxxxxxx\nEND\n",
        ),
        Example::bitfighter(
            "LevelFormat 2\nGameType 10 8\nTeam Blue 0 0 1\n\
            BarrierMaker 50  -500 -500  500 -500  500 500  -500 500  -500 -500\n\
            BarrierMaker 50  200 -500  200 430\nSpawn 0 0 0\nSpawn 0 350 0\n",
            "LevelFormat 2\nGameType 10 8\nTeam Blue 0 0 1\n\
            BarrierMaker 50  -500 -500  500 -500  500 500  -500 500  -500 -500\n\
            BarrierMaker 50  200 -500  200 350\nSpawn 0 0 0\nSpawn 0 350 0\n",
        ),
        Example::xp2(
            "<Polygon x=\"32000\" y=\"32000\" style=\"rock\">\n  <Offset x=\"19200\" y=\"0\"/>\n  \
            <Offset x=\"0\" y=\"19200\"/>\n  \
            <Offset x=\"-19200\" y=\"-19200\"/>\n\
            </Polygon>\n\
            <Polygon x=\"38400\" y=\"33280\" style=\"rock\">\n  <Offset x=\"11520\" y=\"11520\"/>\n  \
            <Offset x=\"0\" y=\"-11520\"/>\n  \
            <Offset x=\"-11520\" y=\"0\"/>\n\
            </Polygon>\n\
            <Base x=\"46080\" y=\"37120\" team=\"1\"/>\n",
            "<Polygon x=\"32000\" y=\"32000\" style=\"rock\">\n  <Offset x=\"19200\" y=\"0\"/>\n  \
            <Offset x=\"0\" y=\"19200\"/>\n  \
            <Offset x=\"-19200\" y=\"-19200\"/>\n\
            </Polygon>\n\
            <Polygon x=\"38400\" y=\"33280\" style=\"rock\">\n  <Offset x=\"11520\" y=\"11520\"/>\n  \
            <Offset x=\"0\" y=\"-11520\"/>\n  \
            <Offset x=\"-11520\" y=\"0\"/>\n\
            </Polygon>\n\
            <Base x=\"37120\" y=\"46080\" team=\"1\"/>\n",
        ),
    ],
    phase: Phase::Geometry,
    checks: &[Check::Reachability(check)],
};

/// More fully closed regions than this are one design or one mistake, and are reported as one finding.
const MAX_SEPARATE_REGION_COUNT: usize = 3;

/// One spawn of an isolated region.
#[derive(Clone, Copy)]
struct Occurrence<'a> {
    spawn: ObjectId,
    region_index: usize,
    region: &'a IsolatedSpawns,
}

impl Occurrence<'_> {
    /// Whether the region has room for a ship, and not even a narrow gap to the other players.
    fn is_fully_closed(&self) -> bool {
        self.region.bottleneck.is_none() && self.region.main_spawn.is_some()
    }
}

fn check(_: &Context, playability: &Playability, sink: &mut FindingSink) {
    let scene = playability.scene();
    let Some(result) = playability.result() else { return };
    let mut occurrences = Vec::new();
    for (region_index, region) in result.isolated_spawns.iter().enumerate() {
        occurrences.extend(region.spawns.iter().map(|&spawn| Occurrence { spawn, region_index, region }));
    }
    let get_span = |occurrence: &Occurrence| scene[occurrence.spawn].span;
    let Some(occurrences) = sink.group_occurrences(occurrences, get_span) else { return };

    let regions = occurrences.chunk_by(|a, b| a.region_index == b.region_index);
    let merges_regions = regions.filter(|region| region[0].is_fully_closed()).count() > MAX_SEPARATE_REGION_COUNT;
    let get_key = |occurrence: &Occurrence| {
        if merges_regions && occurrence.is_fully_closed() { None } else { Some(occurrence.region_index) }
    };
    for group in occurrences.split_by(get_key) {
        let region = group[0].region;
        let message = format_message(scene, group[0], &group.format_remaining_count());
        let finding = sink.add_finding(select_severity(&group), get_span(&group[0]), message);
        label_bottleneck(finding, scene, region.bottleneck)
            .with_labels(group[1..].iter().map(get_span), "also walled off")
            .with_labels(region.main_spawn.map(|spawn| scene[spawn].span), "others start here");
    }
}

fn format_message(scene: &Scene, occurrence: Occurrence, remaining_count: &str) -> String {
    let subject = describe_object(scene, ObjectRef::Object(occurrence.spawn));
    if occurrence.region.main_spawn.is_none() {
        format!("{subject} is between walls that leave a ship no room to move{remaining_count}")
    } else if let Some(gap) = occurrence.region.bottleneck {
        format!("{subject} is walled off from the other players{remaining_count}: {}", describe_bottleneck(scene, gap))
    } else {
        format!("{subject} is walled off, so a ship that starts there can never meet the others{remaining_count}")
    }
}

fn select_severity(occurrences: &[Occurrence]) -> Severity {
    if occurrences.iter().any(|occurrence| occurrence.region.excludes_team) {
        Severity::Error
    } else if occurrences.iter().all(|occurrence| occurrence.region.is_for_spectators) {
        Severity::Info
    } else {
        Severity::Warning
    }
}
