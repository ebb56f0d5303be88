//! The `crashing-goal` rule.

use maplint_formats::options::OptionId;
use maplint_formats::xp2::PolygonMap;
use maplint_formats::xp2::edit;
use maplint_formats::xp2::elements::Tag;

use super::iter_objects;
use crate::rules::prelude::*;

pub(crate) static RULE: Rule = Rule {
    name: "crashing-goal",
    summary: "`captureTheFlag` on a map with a `BallTarget`",
    explanation: "With `captureTheFlag` the server checks that the scoring team's own ball is at home. It looks for \
        that ball in the goal's treasure, and a `BallTarget` has none, so the server crashes when an enemy ball is \
        scored. The map starts, and plays until then.",
    examples: &[Example::xp2(
        "<Option name=\"teamPlay\" value=\"yes\"/>\n<Option name=\"captureTheFlag\" value=\"yes\"/>\n\
        <Ball x=\"6400\" y=\"6400\" team=\"2\"/>\n\
        <BallTarget team=\"1\">\n  <Polygon x=\"32000\" y=\"32000\" style=\"rock\">\n    \
        <Offset x=\"6400\" y=\"0\"/>\n    <Offset x=\"0\" y=\"6400\"/>\n    <Offset x=\"-6400\" y=\"-6400\"/>\n  \
        </Polygon>\n</BallTarget>\n",
        "<Option name=\"teamPlay\" value=\"yes\"/>\n<Ball x=\"6400\" y=\"6400\" team=\"2\"/>\n\
        <BallTarget team=\"1\">\n  <Polygon x=\"32000\" y=\"32000\" style=\"rock\">\n    \
        <Offset x=\"6400\" y=\"0\"/>\n    <Offset x=\"0\" y=\"6400\"/>\n    <Offset x=\"-6400\" y=\"-6400\"/>\n  \
        </Polygon>\n</BallTarget>\n",
    )],
    phase: Phase::Quick,
    checks: &[Check::Xp2(check)],
};

fn check(context: &Context, map: &PolygonMap, sink: &mut FindingSink) {
    let is_enabled =
        map.team_play && map.options.get_bool(OptionId::CaptureTheFlag) && map.objects_of(Tag::Ball).next().is_some();
    let goal = iter_objects(map, Tag::BallTarget).find(|goal| goal.polygon_count > 0);
    if is_enabled
        && let Some(goal) = goal
        && let Some(setting) = map.options.find_setting(OptionId::CaptureTheFlag)
    {
        sink.add_error(
            setting.key_span,
            "with captureTheFlag, the server crashes when an enemy ball reaches a `BallTarget`",
        )
        .with_label(map.node(goal.node).name, "such as this one")
        .with_fix(Applicability::Unsafe, "Remove captureTheFlag", || [edit::remove_markup(context.text, setting.span)]);
    }
}
