//! The Soccer part of `unreachable-objective`: a goal that the ball cannot reach.

use maplint_analysis::{Analysis, ObjectRef, UnreachableGoals};
use maplint_formats::bitfighter::Class;
use maplint_formats::number::format_rounded;
use maplint_formats::scene::{ObjectId, Scene};

use super::helpers::query_analysis;
use crate::rules::gameplay::wording::{describe_gap, describe_object, describe_teams, label_bottleneck};
use crate::rules::prelude::*;

/// The classes that determine where the ball starts and where it must go.
const REQUIRED_CLASSES: [Class; 3] = [Class::SoccerBallItem, Class::FlagSpawn, Class::GoalZone];

/// Reports the goals that ships can reach and the ball cannot. `rule` is the rule that runs this check.
pub(crate) fn check(context: &Context, rule: &'static Rule, sink: &mut FindingSink) {
    if REQUIRED_CLASSES.into_iter().any(|class| context.taint().is_class_tainted(class)) {
        return;
    }
    let Some(defects) = query_analysis(context, rule, Analysis::unreachable_goals) else { return };
    let scene = context.analysis().scene();
    let get_span = |&goal: &ObjectId| scene[goal].span;
    for defect in defects {
        let Some(group) = sink.group_occurrences(defect.goals.iter().copied(), get_span) else { continue };
        let mut consequence = String::new();
        let mut severity = Severity::Warning;
        if defect.prevents_scoring {
            consequence = format!(", so {} score", describe_teams(scene, &defect.blocked_teams));
            severity = Severity::Error;
        }
        let message = format_args!(
            "the ball cannot get to {}{}{consequence}: {}",
            describe_object(scene, ObjectRef::Object(group[0])),
            group.format_remaining_count(),
            describe_cause(scene, defect)
        );
        label_bottleneck(sink.add_finding(severity, get_span(&group[0]), message), scene, defect.bottleneck)
            .with_label(scene[defect.ball].span, "the ball")
            .with_labels(group[1..].iter().map(get_span), "also out of reach");
    }
}

fn describe_cause(scene: &Scene, defect: &UnreachableGoals) -> String {
    let diameter = format_rounded(2.0 * scene[defect.ball].geometry.body_radius());
    match defect.bottleneck {
        Some(gap) => format!("the {} and the ball needs {diameter}", describe_gap(scene, gap)),
        None if scene.links.is_empty() => format!("no way there is {diameter} units wide"),
        None => format!("no way there is {diameter} units wide, and the ball cannot use teleporters"),
    }
}
