//! The part of `stacked-objects` that reports a spawn on a teleporter entrance or a mine.

use maplint_formats::bitfighter::{Class, Level, Statement, TELEPORTER_TRIGGER_RADIUS};
use maplint_formats::geometry::{BoxIndex, Rect};

use crate::rules::prelude::*;

/// The distance from a mine within which a ship's center detonates it.
const MINE_TRIGGER_RADIUS: f64 = 74.0;

/// A spawn whose ships activate `trigger` as they appear.
struct Overlap<'a> {
    spawn: Statement<'a>,
    trigger: Statement<'a>,
}

pub(crate) fn check(_: &Context, level: &Level, sink: &mut FindingSink) {
    let on_teleporters = find_overlaps(level, Class::Teleporter, TELEPORTER_TRIGGER_RADIUS);
    report_overlaps(on_teleporters, "teleporter entrance", "ships that start here are teleported at once", sink);
    let on_mines = find_overlaps(level, Class::Mine, MINE_TRIGGER_RADIUS);
    report_overlaps(on_mines, "mine", "the first ship that starts here detonates it, under its spawn shield", sink);
}

/// Returns each usable spawn that is less than `radius` from an object of `class`, with the first such object.
fn find_overlaps(level: &Level, class: Class, radius: f64) -> Vec<Overlap<'_>> {
    let is_positioned = |statement: &Statement| !statement.is_misparsed() && statement.scale != 0.0;
    let triggers: Vec<Statement> = level.iter_statements_of(class).filter(is_positioned).collect();
    let mut overlaps = Vec::new();
    if triggers.is_empty() {
        return overlaps;
    }
    let positions: Vec<_> = triggers.iter().map(Statement::position).collect();
    let trigger_index = BoxIndex::new(positions.iter().map(|&position| Rect::from_points([position])));
    for spawn in level.iter_statements_of(Class::Spawn).filter(is_positioned) {
        if !(0..level.teams.len() as i32).any(|team| level.can_start_at(team, spawn.team())) {
            continue;
        }
        let center = spawn.position();
        let mut first_index = None;
        trigger_index.visit(Rect::from_points([center]).inflate(radius), |index| {
            if first_index.is_none_or(|first| index < first) && positions[index].distance(center) < radius {
                first_index = Some(index);
            }
        });
        overlaps.extend(first_index.map(|index| Overlap { spawn, trigger: triggers[index] }));
    }
    overlaps
}

fn report_overlaps(overlaps: Vec<Overlap>, noun: &str, consequence: &str, sink: &mut FindingSink) {
    let get_span = |overlap: &Overlap| overlap.spawn.span();
    let Some(group) = sink.group_occurrences(overlaps, get_span) else { return };
    let Overlap { spawn, trigger } = group[0];
    let message = format_args!(
        "this Spawn is {} units from the {noun} on line {}, so {consequence}{}",
        spawn.position().distance(trigger.position()).round(),
        trigger.line + 1,
        group.format_remaining_count()
    );
    sink.add_info(spawn.span(), message)
        .with_label(trigger.span(), format_args!("the {noun}"))
        .with_labels(group[1..].iter().map(get_span), format_args!("also on a {noun}"));
}
