//! The `broken-symmetry` rule.

mod cells;
mod report;
mod shape_fixes;
mod shapes;
mod sides;

use std::collections::BTreeMap;

use maplint_analysis::symmetry::SymmetryResult;
use report::{Proposal, Report};

use crate::engine::finding::Finding;
use crate::engine::other_rules::{inspect_edited_document, run_other_rules};
use crate::rules::prelude::*;

pub(crate) static RULE: Rule = Rule {
    name: "broken-symmetry",
    summary: "An otherwise symmetric map differs in a few locations",
    explanation: "A lost turret, a wrong team digit or a mistyped coordinate leaves a valid map that favors one team. \
        maplint detects reflections, rotations and, in a world that wraps, translations, together with the way in \
        which each exchanges the teams. It reports a map that has such a symmetry except for at most three \
        differences. That is a warning in a team game, and otherwise an info. A base that only one team has is an \
        info too.\n\n\
        A map with more differences is taken to be unfinished or asymmetric by design. A difference is not reported \
        if another finding explains it, or if it lies on the axis of an exact symmetry that makes the map fair.\n\n\
        There is a fix for each direction. `--unsafe-fixes` applies one only if a majority of three or more \
        counterparts decides which side is wrong.",
    examples: &[
        Example::bitfighter(
            "LevelFormat 2\nCTFGameType 10 3\nTeam Blue 0 0 1\nTeam Red 1 0 0\n\
            BarrierMaker 50  -900 -500  900 -500  900 500  -900 500  -900 -500\n\
            BarrierMaker 50  -400 -500  -400 100  -550 100\nBarrierMaker 50  400 500  400 -100  550 -100\n\
            Spawn 0 -700 -300\nSpawn 1 700 300\nFlagItem 0 -550 -300\nFlagItem 1 550 300\n\
            RepairItem -200 300 20\nRepairItem 200 -300 20\nTurret 0 -370 -200 0\n",
            "LevelFormat 2\nCTFGameType 10 3\nTeam Blue 0 0 1\nTeam Red 1 0 0\n\
            BarrierMaker 50  -900 -500  900 -500  900 500  -900 500  -900 -500\n\
            BarrierMaker 50  -400 -500  -400 100  -550 100\nBarrierMaker 50  400 500  400 -100  550 -100\n\
            Spawn 0 -700 -300\nSpawn 1 700 300\nFlagItem 0 -550 -300\nFlagItem 1 550 300\n\
            RepairItem -200 300 20\nRepairItem 200 -300 20\nTurret 0 -370 -200 0\nTurret 1 370 200 0\n",
        ),
        Example::xpilot(
            "mapWidth: 16\nmapHeight: 6\nmapData: \\multiline: END\nxxxxxxxxxxxxxxxx\nxs     xx     ax\n\
            x#            #x\nx   _      _   x\nxw  x  qw  x  wx\nxxxxxxxxxxxxxxxx\nEND\n",
            "mapWidth: 16\nmapHeight: 6\nmapData: \\multiline: END\nxxxxxxxxxxxxxxxx\nxs     xx     ax\n\
            x#            #x\nx   _      _   x\nxw  x  qw  x  qx\nxxxxxxxxxxxxxxxx\nEND\n",
        ),
        Example::xp2(include_str!("broken_symmetry/example_bad.xp2"), include_str!("broken_symmetry/example_good.xp2")),
    ],
    phase: Phase::Geometry,
    checks: &[Check::Bytes(check)],
};

fn check(context: &Context, sink: &mut FindingSink) {
    if context.unreadable_input.is_some() || context.taint().is_terrain_tainted {
        return;
    }
    let Ok(result) = context.analysis().symmetry() else { return context.mark_over_budget(&RULE) };
    let mut reports: Vec<Report> =
        result.grid_differences.iter().filter_map(|difference| cells::build_report(context, difference)).collect();
    reports.extend(result.shape_differences.iter().filter_map(|difference| shapes::build_report(context, difference)));
    if reports.is_empty() {
        return;
    }
    remove_explained_reports(context, &mut reports);
    for report in reports {
        let proposals = select_proposals(context, result, report.proposals);
        let message = format_args!("the symmetry is broken: {}", report.message);
        let mut finding = sink.add_finding(report.severity, report.span, message).with_scene_path([report.position]);
        finding = finding.with_labels(report.counterpart_spans, report.label);
        for (index, proposal) in proposals.into_iter().enumerate() {
            let is_decided = index == 0 && proposal.follows_majority;
            let applicability = if is_decided { Applicability::Unsafe } else { Applicability::Manual };
            finding = finding.with_fix(applicability, proposal.title, || proposal.edits);
        }
    }
}

/// Removes the differences that are the subject of another displayed finding.
fn remove_explained_reports(context: &Context, reports: &mut Vec<Report>) {
    let is_about_play = |finding: &Finding| {
        finding.rule.phase == Phase::Geometry || context.registry.placement_rules.contains(&finding.rule)
    };
    for finding in run_other_rules(context, &RULE) {
        if is_about_play(&finding) {
            // One misplaced object can differ both where it is and where it belongs, so no other difference is certain.
            let mut spans = finding.labels.iter().map(|label| label.span).chain([finding.span]);
            if spans.any(|span| reports.iter().any(|report| report.involves(span))) {
                reports.clear();
            }
        } else if finding.severity >= Severity::Warning {
            reports.retain(|report| !report.involves(finding.span));
        }
    }
}

/// Keeps the `proposals` that make the map more symmetric and add no error, the most effective first.
fn select_proposals(context: &Context, result: &SymmetryResult, proposals: Vec<Proposal>) -> Vec<Proposal> {
    let count_differences =
        |result: &SymmetryResult| result.symmetries.iter().map(|symmetry| symmetry.difference_count).sum::<usize>();
    // A fix can reveal further inexact symmetries, so only those that the map already has are counted.
    let count_remaining = |edited: &Context| {
        let symmetries = &edited.analysis().symmetry().ok()?.symmetries;
        let mut remaining_count = 0;
        for symmetry in &result.symmetries {
            let isometry = symmetry.transform.isometry;
            let similar = symmetries.iter().filter(|other| other.transform.isometry.has_same_orientation(isometry));
            remaining_count += similar.map(|other| other.difference_count).min().unwrap_or(symmetry.difference_count);
        }
        (remaining_count < count_differences(result) && !edited.taint().is_terrain_tainted).then_some(remaining_count)
    };
    let mut selected = BTreeMap::<usize, Vec<Proposal>>::new();
    for proposal in proposals {
        if let Some(remaining_count) = inspect_edited_document(context, &RULE, &proposal.edits, count_remaining) {
            selected.entry(remaining_count).or_default().push(proposal);
        }
    }
    selected.into_values().flatten().collect()
}
