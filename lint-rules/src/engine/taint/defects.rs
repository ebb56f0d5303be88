//! Predicates that recognize defects. They are shared, so that a defect causes taint exactly when its rule reports it.

use maplint_formats::Span;
use maplint_formats::bitfighter::{Class, Level, MAX_TEAMS, Statement, StatementError};
use maplint_formats::options::{OptionInfo, OptionKey};
use maplint_formats::xp2::PolygonMap;
use maplint_formats::xp2::elements::Tag;
use maplint_formats::xpilot::BlockMap;
use maplint_formats::xpilot::reader::{self, StatementKind, Terminator};

/// Whether all positions in `map` would be in bounds if multiplied by 64, the number of clicks in a pixel.
pub(crate) fn is_in_pixels(map: &PolygonMap) -> bool {
    /// With fewer positions off the axes than this, the evidence is too weak.
    const MIN_POSITION_COUNT: usize = 3;
    let vertices = map.polygons.iter().flat_map(|polygon| &polygon.edges).map(|edge| edge.to);
    let positions = map.objects.iter().map(|object| object.position).chain(vertices);
    map.is_structure_valid()
        && map.has_size()
        && map.scales.is_empty()
        && positions.clone().all(|position| position.x <= map.width && position.y <= map.height)
        && positions.filter(|position| position.x > 0 && position.y > 0).nth(MIN_POSITION_COUNT - 1).is_some()
}

/// Returns the option whose name starts the malformed `statement`, and the span of that name.
pub(crate) fn find_option_on_line(
    map: &BlockMap,
    statement: &reader::Statement,
) -> Option<(&'static OptionInfo, Span)> {
    const MIN_KEY_LENGTH: usize = 3;
    const MAX_KEY_LENGTH: usize = 48;
    if statement.kind != StatementKind::Malformed {
        return None;
    }
    let line = &map.text()[statement.span];
    let word_length = line.iter().take(MAX_KEY_LENGTH).take_while(|byte| byte.is_ascii_alphanumeric()).count();
    // If the colon is missing, the first word can be the key and the value concatenated.
    for key_length in (MIN_KEY_LENGTH..=word_length).rev() {
        if let Some(option) = OptionKey::from_bytes(&line[..key_length]).get_option()
            && is_empty_or_value(&line[key_length..word_length])
        {
            return Some((option, Span::with_length(statement.span.start, key_length)));
        }
    }
    None
}

fn is_empty_or_value(suffix: &[u8]) -> bool {
    suffix.first().is_none_or(u8::is_ascii_digit)
        || suffix.eq_ignore_ascii_case(b"yes")
        || suffix.eq_ignore_ascii_case(b"no")
}

/// Iterates over the `Team` statements that duplicate an earlier one, as pairs of the original and the duplicate.
pub(crate) fn find_repeated_teams(level: &Level) -> impl Iterator<Item = (Statement<'_>, Statement<'_>)> {
    level.iter_statements_of(Class::Team).filter_map(|duplicate| {
        let mut teams = level.iter_statements_of(Class::Team).take(MAX_TEAMS);
        let original =
            teams.find(|team| team.line < duplicate.line && team.fingerprint() == duplicate.fingerprint())?;
        Some((original, duplicate))
    })
}

/// Whether `statement` is a `BarrierMaker` that has coordinates but no width.
pub(super) fn is_widthless_wall(statement: &Statement) -> bool {
    let has_shifted_arguments = matches!(
        statement.error(),
        Some(StatementError::TooFewArguments | StatementError::UnpairedCoordinate(_) | StatementError::NotANumber(1))
    );
    statement.is(Class::BarrierMaker)
        && has_shifted_arguments
        && statement.argument_count() >= 4
        && statement.argument_count().is_multiple_of(2)
}

/// Whether most walls of `level` have no width, as in levels that predate that parameter.
pub(super) fn has_mostly_widthless_walls(level: &Level) -> bool {
    const MIN_WALL_COUNT: usize = 4;
    let widthless_count = level.lint_candidates().filter(is_widthless_wall).count();
    widthless_count >= MIN_WALL_COUNT && 2 * widthless_count > level.iter_statements_of(Class::BarrierMaker).len()
}

/// Whether the game may read other options than the rules do.
///
/// It skips a misspelled option, and so may use a later one. After an XML error, the end of an option is unknown.
pub(super) fn has_misparsed_options(map: &PolygonMap) -> bool {
    let tree = map.tree();
    !tree.errors.is_empty()
        || tree.full_nodes.iter().any(|&node| {
            matches!(node.tag(map.load_mode), Some(Tag::Option | Tag::GeneralOptions))
                && (node.is_misspelled || tree.attributes(node).any(|attribute| attribute.is_misspelled))
        })
}

/// Whether the game reads some setting differently from the rules, or would do so after another one is removed.
pub(super) fn has_misparsed_settings(map: &BlockMap) -> bool {
    let bytes = map.text().bytes();
    let statements = &map.statement_list.statements;
    let last_start = statements.iter().map(|statement| statement.span.start).max().unwrap_or(0);
    // The game does not match a delimiter that a CR follows, which is harmless only after the last statement.
    let is_terminated = |terminator: Terminator| match terminator {
        Terminator::Exact(line) => line.start > last_start || bytes.get(line.end) != Some(&b'\r'),
        _ => false,
    };
    // The game rejects a file that starts with a digit.
    let could_start_file_with_digit = |statement: &reader::Statement| {
        statements[0].span.start == 0 && bytes.get(statement.span.start).is_some_and(u8::is_ascii_digit)
    };
    let is_misparsed = |statement: &reader::Statement| {
        statement.has_empty_value
            || statement.has_malformed_grid_header
            || could_start_file_with_digit(statement)
            || statement.multiline.as_ref().is_some_and(|body| !is_terminated(body.terminator))
    };
    map.statement_list.is_rejected || memchr::memchr(0, bytes).is_some() || statements.iter().any(is_misparsed)
}
