//! Differences between Bitfighter 022 and the development version.

use maplint_formats::Target;
use maplint_formats::bitfighter::tokens::split_words;
use maplint_formats::bitfighter::{Class, Level, ParameterId, Statement, StatementError};

use crate::rules::prelude::*;

/// A kind of statement that only the development version supports.
struct DevFeature {
    is_used_by: fn(&Statement) -> bool,
    /// The severity if the target is the development version.
    dev_severity: Severity,
    /// The severity if the target is 022.
    release_severity: Severity,
    dev_behavior: &'static str,
    release_behavior: &'static str,
}

const DEV_FEATURES: [DevFeature; 3] = [
    DevFeature {
        is_used_by: is_destructible_wall,
        dev_severity: Severity::Warning,
        release_severity: Severity::Error,
        dev_behavior: "makes the wall destructible",
        release_behavior: "reads it as a number, which shifts every coordinate",
    },
    DevFeature {
        is_used_by: |statement| is_dev_directive(statement) && is_zone(statement),
        dev_severity: Severity::Info,
        release_severity: Severity::Error,
        dev_behavior: "works",
        release_behavior: "skips the line",
    },
    DevFeature {
        is_used_by: |statement| is_dev_directive(statement) && !is_zone(statement),
        dev_severity: Severity::Info,
        release_severity: Severity::Warning,
        dev_behavior: "works",
        release_behavior: "skips the line",
    },
];

fn is_destructible_wall(statement: &Statement) -> bool {
    matches!(statement.error(), Some(StatementError::NeedsDevVersion(1..)))
        || (statement.find_argument(ParameterId::Destructible).is_some() && !statement.is_misparsed())
}

fn is_dev_directive(statement: &Statement) -> bool {
    statement.intended_directive().is_some_and(|directive| directive.is_dev_only)
        && matches!(statement.error(), None | Some(StatementError::NeedsDevVersion(0)))
}

fn is_zone(statement: &Statement) -> bool {
    statement.intended_directive().is_some_and(|directive| directive.is_zone())
}

pub(super) fn check_level(context: &Context, level: &Level, sink: &mut FindingSink) {
    let is_release = level.target() == Target::Bitfighter022;
    if context.settings.has_named_target && !is_release {
        return;
    }
    check_dev_features(level, sink);
    check_triangulation(level, sink);
    if !is_release {
        check_quotes(level, sink);
    }
}

fn check_dev_features(level: &Level, sink: &mut FindingSink) {
    let uses_dev_feature = |statement: &Statement| is_destructible_wall(statement) || is_dev_directive(statement);
    let statements: Vec<Statement> = level.lint_candidates().filter(uses_dev_feature).collect();
    for feature in &DEV_FEATURES {
        let occurrences = statements.iter().copied().filter(feature.is_used_by);
        if let Some(group) = sink.group_occurrences(occurrences, get_feature_span) {
            report_dev_feature(level, feature, &group, sink);
        }
    }
}

/// Returns the span of the token that 022 does not support.
fn get_feature_span(statement: &Statement) -> Span {
    let token = match statement.error() {
        Some(StatementError::NeedsDevVersion(token_index)) => &statement.tokens()[token_index],
        _ => statement.find_argument(ParameterId::Destructible).unwrap_or(&statement.tokens()[0]),
    };
    statement.get_token_span(token)
}

fn report_dev_feature(level: &Level, feature: &DevFeature, group: &Group<Statement>, sink: &mut FindingSink) {
    let DevFeature { dev_behavior, release_behavior, .. } = feature;
    let span = get_feature_span(&group[0]);
    let excerpt = level.text().format_excerpt(span);
    let remaining = group.format_remaining_count();
    if level.target() == Target::Bitfighter022 {
        let message = format_args!("bitfighter-022 does not know `{excerpt}`, and {release_behavior}{remaining}");
        sink.add_finding(feature.release_severity, span, message);
    } else {
        let message = format_args!(
            "`{excerpt}` {dev_behavior} in bitfighter-dev, but bitfighter-022 {release_behavior}{remaining}"
        );
        sink.add_finding(feature.dev_severity, span, message);
    }
}

fn check_triangulation(level: &Level, sink: &mut FindingSink) {
    for wall in level.iter_statements_of(Class::PolyWall).chain(level.iter_statements_of(Class::BarrierMakerS)) {
        if !wall.is_misparsed() && wall.is_triangulable_in_dev_only() {
            let message =
                "bitfighter-022 drops this wall, as it is too small for 32-bit arithmetic this far from (0, 0)";
            sink.add_info(wall.span(), message);
        }
    }
}

fn check_quotes(level: &Level, sink: &mut FindingSink) {
    for statement in level.lint_candidates().filter(|statement| statement.error().is_none()) {
        let line = &level.text()[statement.span()];
        if line.contains(&b'"') && split_words(line, Target::Bitfighter022) != split_words(line, Target::BitfighterDev)
        {
            let message =
                "bitfighter-dev and bitfighter-022 read these quotes differently, so the text is not the same in both";
            sink.add_warning(statement.get_span_from(1), message);
        }
    }
}
