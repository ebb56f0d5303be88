//! The `teleporter-overlap` rule: a teleporter that bounces ships back, or nearly merges with another.

use maplint_formats::bitfighter::{Class, Level, ParameterId, Statement, TELEPORTER_TRIGGER_RADIUS, edit};
use maplint_formats::geometry::{BoxIndex, Point, Rect};
use maplint_formats::number::format_rounded;

use crate::rules::prelude::*;

pub(crate) static RULE: Rule = Rule {
    name: "teleporter-overlap",
    summary: "A teleporter that bounces ships back, or nearly merges with another",
    explanation: "An exit on an entrance fires that teleporter at once, so a two-way pair made by swapping the points \
        leaves the ship where it was. Entrances less than 1 apart become one teleporter with several exits, and the \
        first one's delay and id. Any further apart, they are two that overlap.",
    examples: &[Example::bitfighter(
        "Teleporter -300 200 300 200\nTeleporter 300 200 -300 200\n",
        "Teleporter -300 200 300 0\nTeleporter 300 200 -300 0\n",
    )],
    phase: Phase::Geometry,
    checks: &[Check::Bitfighter(check_level)],
};

/// The distance below which two entrances are assumed to be intended as one.
const NEAR_MERGE_DISTANCE: f64 = 20.0;
/// The number of exits of a teleporter that are tested for a return trip.
const MAX_TESTED_EXIT_COUNT: usize = 8;

/// The entrance of each teleporter, with a spatial index.
struct Entrances {
    positions: Vec<Point>,
    index: BoxIndex,
}

impl Entrances {
    fn new(teleporters: &[Vec<Statement>]) -> Self {
        let positions: Vec<Point> = teleporters.iter().map(|statements| statements[0].position()).collect();
        let index = BoxIndex::new(positions.iter().map(|&position| Rect::from_points([position])));
        Self { positions, index }
    }

    /// Returns the lowest index of a teleporter whose entrance is less than `radius` from `center`.
    fn find_first_within(&self, center: Point, radius: f64) -> Option<usize> {
        let mut first_index = None;
        self.index.visit(Rect::from_points([center]).inflate(radius), |index| {
            if self.positions[index].distance(center) < radius && first_index.is_none_or(|first| index < first) {
                first_index = Some(index);
            }
        });
        first_index
    }
}

fn check_level(context: &Context, level: &Level, sink: &mut FindingSink) {
    if level.iter_statements_of(Class::Teleporter).len() == 0 || context.taint().is_class_tainted(Class::Teleporter) {
        return;
    }
    let teleporters = level.group_teleporters();
    let entrances = Entrances::new(&teleporters);
    let mut is_cycle_reported = vec![false; teleporters.len()];
    for (index, statements) in teleporters.iter().enumerate() {
        if sink.is_full() {
            break;
        }
        let entrance = entrances.positions[index];
        if let Some(other_index) = entrances.find_first_within(entrance, NEAR_MERGE_DISTANCE)
            && other_index < index
        {
            report_near_merge(&statements[0], &teleporters[other_index][0], sink);
        }
        for statement in statements {
            check_merged_statement(statement, &statements[0], sink);
            let exit = get_exit(statement);
            let Some(next_index) = entrances.find_first_within(exit, TELEPORTER_TRIGGER_RADIUS) else { continue };
            if is_cycle_reported[next_index] {
                continue;
            }
            let is_cycle = next_index == index || has_exit_near(&teleporters[next_index], entrance);
            is_cycle_reported[index] |= is_cycle;
            let (severity, outcome) =
                if is_cycle { (Severity::Warning, "straight back") } else { (Severity::Info, "on at once") };
            let message =
                format_args!("the exit at {exit} is on a teleporter's entrance, which sends the ship {outcome}");
            let finding = sink.add_finding(severity, statement.span(), message);
            if next_index != index {
                finding.with_label(teleporters[next_index][0].span(), "that entrance");
            }
        }
    }
}

fn get_exit(statement: &Statement) -> Point {
    statement.points()[1]
}

fn has_exit_near(statements: &[Statement], entrance: Point) -> bool {
    let mut exits = statements.iter().take(MAX_TESTED_EXIT_COUNT).map(get_exit);
    exits.any(|exit| exit.distance(entrance) < TELEPORTER_TRIGGER_RADIUS)
}

fn report_near_merge(statement: &Statement, other: &Statement, sink: &mut FindingSink) {
    let distance = format_rounded(other.position().distance(statement.position()));
    let message = format_args!(
        "this entrance is {distance} from another: only those less than 1 apart merge, so the two overlap"
    );
    let build_edits = || {
        let pairs = statement.coordinates().zip(other.coordinates()).take(2);
        pairs.map(|((token, _), (source, _))| edit::set_argument(statement, token, other.get_token_text(source)))
    };
    sink.add_warning(statement.span(), message).with_label(other.span(), "the other entrance").with_fix(
        Applicability::Unsafe,
        "Use the same entrance",
        build_edits,
    );
}

/// Reports an id or a delay that the game discards when it merges `statement` into the teleporter of `first`.
fn check_merged_statement(statement: &Statement, first: &Statement, sink: &mut FindingSink) {
    if statement.line == first.line {
        return;
    }
    let delay = statement.find_argument(ParameterId::Delay);
    if statement.id().is_some() || delay.is_some_and(|delay| Some(delay.value) != first.get_number(ParameterId::Delay))
    {
        let message = format_args!(
            "this line only adds an exit to the teleporter on line {}, so its own delay and id are lost",
            first.line + 1
        );
        sink.add_warning(statement.span(), message).with_label(first.span(), "these count");
    }
}
