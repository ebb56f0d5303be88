//! The `stacked-objects` rule: identical objects on one spot.

use foldhash::HashMap;
use maplint_formats::bitfighter::{Class, Level, Statement, edit};
use maplint_formats::geometry::Point;
use maplint_formats::xp2::PolygonMap;
use maplint_formats::xp2::elements::Tag;

use crate::rules::prelude::*;
use crate::rules::{bitfighter, xp2};

pub(crate) static RULE: Rule = Rule {
    name: "stacked-objects",
    summary: "Identical objects on one spot",
    explanation: "A doubled line gives two flags or turrets where players see one. Where stacking is harmless or a \
        known trick, as with walls, zones, spawns and pickups, this is an info. So is a pickup on a spawn. An outline \
        is the same whatever its direction and first point.\n\n\
        A spawn within 51 units of a teleporter entrance or 74 of a mine triggers it at once. That is an info too: the \
        game provides for the first, and the spawn shield absorbs the second.\n\n\
        In a polygon map, two ships start inside each other on bases less than 16 pixels apart.",
    examples: &[
        Example::bitfighter("Turret 0 0 470\nTurret 0 0 470\n", "Turret 0 0 470\n"),
        Example::xp2(
            "<Base x=\"6400\" y=\"6400\" team=\"1\"/>\n<Base x=\"6400\" y=\"6400\" team=\"1\"/>\n",
            "<Base x=\"6400\" y=\"6400\" team=\"1\"/>\n",
        ),
    ],
    phase: Phase::Quick,
    checks: &[
        Check::Bitfighter(check_level),
        Check::Bitfighter(check_pickups),
        Check::Bitfighter(bitfighter::spawn_triggers::check),
        Check::Xp2(check_polygons),
        Check::Xp2(xp2::crowded_bases::check),
    ],
};

/// The classes for which a duplicate affects gameplay.
const GAMEPLAY_CLASSES: [Class; 7] = [
    Class::FlagItem,
    Class::SoccerBallItem,
    Class::CoreItem,
    Class::Turret,
    Class::ForceFieldProjector,
    Class::GoalZone,
    Class::AsteroidSpawn,
];

/// A statement that loads the same object as the one on `original_line`.
#[derive(Clone, Copy)]
struct Duplicate<'a> {
    statement: Statement<'a>,
    original_line: usize,
}

fn iter_duplicates(level: &Level) -> impl Iterator<Item = Duplicate<'_>> {
    let capacity = level.walls().len() + level.objects().len();
    let mut first_lines: HashMap<u64, u32> = HashMap::with_capacity_and_hasher(capacity, Default::default());
    let statements = level.walls().chain(level.objects());
    statements.filter(|statement| !statement.is_misparsed() && !statement.is(Class::Robot)).filter_map(
        move |statement| {
            let key = statement.fingerprint() ^ u64::from(statement.scale.to_bits());
            let original_line = *first_lines.entry(key).or_insert(statement.line as u32) as usize;
            (original_line != statement.line).then_some(Duplicate { statement, original_line })
        },
    )
}

fn check_level(_: &Context, level: &Level, sink: &mut FindingSink) {
    let get_span = |duplicate: &Duplicate| duplicate.statement.span();
    for group in sink.group_occurrences_by(iter_duplicates(level), get_span, |duplicate| duplicate.statement.name()) {
        let Duplicate { statement, original_line } = group[0];
        let affects_gameplay = GAMEPLAY_CLASSES.into_iter().any(|class| statement.is(class));
        let consequence = if statement.is(Class::Teleporter) {
            "the game lists its exit twice"
        } else {
            "the game has two on one spot"
        };
        let message = format_args!(
            "this {} is the same as the one on line {}, so {consequence}{}",
            statement.name(),
            original_line + 1,
            group.format_remaining_count()
        );
        let build_edits = || group.iter().map(|duplicate| edit::remove_statement(&duplicate.statement));
        sink.add_finding(if affects_gameplay { Severity::Warning } else { Severity::Info }, statement.span(), message)
            .with_label(level.statement(original_line).span(), "the first")
            .with_fix(Applicability::Unsafe, "Remove the repeat", build_edits);
    }
}

/// Reports each pickup whose position, rounded to whole units, is that of a spawn.
fn check_pickups(_: &Context, level: &Level, sink: &mut FindingSink) {
    let round_position = |position: Point| (position.x.round() as i64, position.y.round() as i64);
    let spawns: HashMap<_, Statement> = level
        .iter_statements_of(Class::Spawn)
        .filter(|spawn| !spawn.is_misparsed() && spawn.scale != 0.0)
        .map(|spawn| (round_position(spawn.position()), spawn))
        .collect();
    let pickups = level
        .iter_statements_of(Class::RepairItem)
        .chain(level.iter_statements_of(Class::EnergyItem))
        .filter(|statement| !statement.is_misparsed());
    let stacked = pickups.filter_map(|pickup| Some((pickup, *spawns.get(&round_position(pickup.position()))?)));
    for group in sink.group_occurrences_by(stacked, |(pickup, _)| pickup.span(), |(pickup, _)| pickup.name()) {
        let (pickup, spawn) = group[0];
        let message = format_args!(
            "this {} is on the Spawn of line {}, so ships appear on top of it{}",
            pickup.name(),
            spawn.line + 1,
            group.format_remaining_count()
        );
        sink.add_info(pickup.span(), message).with_label(spawn.span(), "the spawn");
    }
}

fn check_polygons(context: &Context, map: &PolygonMap, sink: &mut FindingSink) {
    for tag in [Tag::Base, Tag::Ball, Tag::Fuel, Tag::Cannon] {
        let mut first_nodes = HashMap::default();
        let objects = xp2::iter_objects(map, tag)
            .filter(|object| map.contains(object.position) && map.get_scale(object.node) != 0.0);
        let duplicates = objects.filter_map(|object| {
            let node = map.node(object.node);
            let content = context.text
                [Span::new(node.start_tag.end, node.end_name.map_or(node.span.end, |name| name.start - 2))]
            .trim_ascii();
            let first =
                *first_nodes.entry((object.position, object.team, object.direction, content)).or_insert(object.node);
            (first != object.node).then(|| (node, map.node(first)))
        });
        if let Some(group) = sink.group_occurrences(duplicates, |(duplicate, _)| duplicate.start_tag) {
            let (duplicate, first) = group[0];
            let line_number = context.text.find_line_index(first.span.start) + 1;
            let suffix = group.format_remaining_count();
            let message = format_args!(
                "this `{}` is the same as the one on line {line_number}, so the game has two on one spot{suffix}",
                tag.name()
            );
            sink.add_finding(
                if tag == Tag::Base { Severity::Warning } else { Severity::Info },
                duplicate.start_tag,
                message,
            )
            .with_label(first.start_tag, "the first")
            .with_fix(Applicability::Unsafe, "Remove the repeat", || {
                group
                    .iter()
                    .map(|(duplicate, _)| maplint_formats::xp2::edit::remove_markup(context.text, duplicate.span))
            });
        }
    }
}
