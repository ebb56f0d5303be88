//! The writer for levels. Fixes, code actions and templates build their text and edits here.

mod rename;
mod transform;

pub use rename::Rename;
pub use transform::{copy_transformed_statement, replace_statement, set_world_points};

use std::fmt::Display;

use super::tokens::{Digits, Token};
use super::{CURLY_QUOTES, Class, Level, Statement, StatementError};
use crate::geometry::Point;
use crate::number::format_f32;
use crate::scene::Color;
use crate::{Edit, Span};

/// The statement that selects world units.
pub const CURRENT_FORMAT_STATEMENT: &str = "LevelFormat 2";

/// Formats a statement from `leading_arguments` and `points`, which are rounded to integers. No line ending is added.
pub fn format_statement(class: Class, leading_arguments: &[&dyn Display], points: &[Point]) -> String {
    let mut tokens = vec![class.directive().name.to_owned()];
    tokens.extend(leading_arguments.iter().map(ToString::to_string));
    for point in points {
        tokens.extend([point.x, point.y].map(|value| (value.round() as i64).to_string()));
    }
    tokens.join(" ")
}

/// Formats `value`, which is in world units, in the scale of `statement`.
pub fn format_coordinate(statement: &Statement, value: f64) -> String {
    format_f32(value / f64::from(statement.scale))
}

/// Formats `color` as three arguments from 0 to 1. Three decimal digits distinguish all 256 values of a channel.
pub fn format_color(color: Color) -> String {
    color.map(|channel| format_f32((f64::from(channel) / 0.255).round() / 1000.0)).join(" ")
}

/// Encloses `text` in quotes. It must contain none, because release 022 has no escape sequences.
pub fn quote_text(text: &str) -> String {
    format!("\"{text}\"")
}

/// Formats `text` as one argument, with quotes only if it contains a space.
pub fn format_text_argument(text: &str) -> String {
    if text.contains(' ') { quote_text(text) } else { text.to_owned() }
}

/// Inserts `content` as a new line with index `line`.
pub fn insert_statement(level: &Level, line: usize, content: impl AsRef<[u8]>) -> Edit {
    level.text().insert_line(line, content)
}

/// Inserts each of `contents` as a new line, starting at index `line`.
pub fn insert_statements(level: &Level, line: usize, contents: &[Vec<u8>]) -> Edit {
    insert_statement(level, line, contents.join(level.text().detect_line_ending().as_bytes()))
}

/// Removes the line of `statement`, with its line ending.
pub fn remove_statement(statement: &Statement) -> Edit {
    statement.text().delete_line(statement.line)
}

/// Moves the line of `statement` to just before the line with index `destination`.
pub fn move_statement(statement: &Statement, destination: usize) -> [Edit; 2] {
    let text = statement.text();
    [text.insert_line(destination, &text[text.line_content_span(statement.line)]), remove_statement(statement)]
}

/// Returns the content of the line of `statement` with `edits`, which must lie within that line, applied.
pub fn copy_statement(statement: &Statement, mut edits: Vec<Edit>) -> Vec<u8> {
    let line_span = statement.text().line_span(statement.line);
    for edit in &mut edits {
        edit.span = Span::with_length(edit.span.start - line_span.start, edit.span.len());
    }
    Edit::apply_all(&statement.text()[line_span], &edits).trim_ascii_end().into()
}

/// Replaces the keyword of `statement`, and keeps any `!id`.
pub fn set_keyword(statement: &Statement, keyword: &str) -> Edit {
    Edit::replace(statement.keyword_span(), keyword)
}

/// Replaces the first token with the directive's canonical name. Returns `None` if there is no `!id` or directive.
pub fn remove_id(statement: &Statement) -> Option<Edit> {
    statement.id()?;
    Some(Edit::replace(statement.get_token_span_at(0), statement.directive()?.name))
}

/// Replaces the text of `token` with `value`.
pub fn set_argument(statement: &Statement, token: &Token, value: impl AsRef<[u8]>) -> Edit {
    Edit::replace(statement.get_token_span(token), value.as_ref())
}

/// Inserts `value` as an argument before `token`.
pub fn insert_argument(statement: &Statement, token: &Token, value: impl Display) -> Edit {
    Edit::insert(statement.get_token_span(token).start, format!("{value} "))
}

/// Adds `values` after the last argument.
pub fn append_arguments(statement: &Statement, values: &[impl Display]) -> Edit {
    Edit::insert(statement.span().end, values.iter().map(|value| format!(" {value}")).collect::<String>())
}

/// Removes the argument at `token_index`, with the whitespace after it.
pub fn remove_argument(statement: &Statement, token_index: usize) -> Edit {
    let start = statement.get_token_span_at(token_index).start;
    Edit::delete(Span::new(start, statement.get_span_from(token_index + 1).start))
}

/// Removes the arguments from `token_index` on, with the whitespace before them.
pub fn truncate_arguments(statement: &Statement, token_index: usize) -> Edit {
    Edit::delete(Span::new(statement.get_token_span_at(token_index - 1).end, statement.span().end))
}

/// Joins the consecutive `tokens` into one quoted argument, with single spaces as the game joins them.
pub fn quote_tokens(statement: &Statement, tokens: &[&Token]) -> Vec<Edit> {
    let spans: Vec<Span> = tokens.iter().map(|token| statement.get_token_span(token)).collect();
    let mut edits = Vec::new();
    edits.extend(spans.first().map(|first| Edit::insert(first.start, "\"")));
    edits.extend(spans.windows(2).map(|pair| Edit::replace(Span::new(pair[0].end, pair[1].start), " ")));
    edits.extend(spans.last().map(|last| Edit::insert(last.end, "\"")));
    edits
}

/// Adds the closing quote of the string at `span`.
pub fn close_quote(span: Span) -> Edit {
    Edit::insert(span.end, "\"")
}

/// Replaces each curly quote from `token_index` on with a straight quote.
pub fn replace_curly_quotes(statement: &Statement, token_index: usize) -> Vec<Edit> {
    let span = statement.get_span_from(token_index);
    CURLY_QUOTES.iter().flat_map(|quote| replace_all(statement, span, quote, "\"")).collect()
}

/// Replaces each tab in `statement` with a space.
pub fn replace_tabs(statement: &Statement) -> Vec<Edit> {
    replace_all(statement, statement.span(), "\t", " ")
}

fn replace_all(statement: &Statement, span: Span, pattern: &str, replacement: &str) -> Vec<Edit> {
    let offsets = memchr::memmem::find_iter(&statement.text()[span], pattern);
    offsets.map(|offset| Edit::replace(Span::with_length(span.start + offset, pattern.len()), replacement)).collect()
}

/// Replaces the team number. Returns `None` if `statement` has no team argument.
pub fn set_team(statement: &Statement, team: i32) -> Option<Edit> {
    Some(Edit::replace(statement.find_team_span()?, team.to_string()))
}

/// Replaces each coordinate with that of `points`, which are in the scale of `statement`, to four decimal digits.
pub fn set_points(statement: &Statement, points: &[Point]) -> Vec<Edit> {
    let values = points.iter().flat_map(|point| [point.x, point.y]);
    let mut edits = Vec::new();
    for ((token, _), value) in statement.coordinates().zip(values) {
        edits.push(set_argument(statement, token, format_f32((value * 1e4).round() / 1e4)));
    }
    edits
}

/// Replaces all arguments with the coordinates of `points`, which are in world units.
pub fn replace_arguments_with_points(statement: &Statement, points: &[Point]) -> Edit {
    let values = points.iter().flat_map(|point| [point.x, point.y]);
    let arguments: Vec<String> = values.map(|value| format_coordinate(statement, value)).collect();
    Edit::replace(statement.get_span_from(1), arguments.join(" "))
}

/// Removes the `Team` line of `team` and every statement of that team, and decrements the higher team numbers.
pub fn remove_team(level: &Level, team: i32) -> Vec<Edit> {
    let definition_line = level.get_team(team).and_then(|definition| definition.line);
    let mut edits = Vec::new();
    for statement in level.statements() {
        if Some(statement.line) == definition_line || statement.written_team() == Some(team) {
            edits.push(remove_statement(&statement));
        } else if let Some(number) = statement.written_team()
            && number > team
        {
            edits.extend(set_team(&statement, number - 1));
        }
    }
    edits
}

/// Multiplies each written coordinate by `get_factor(statement)`. Malformed numbers and trailing comments are skipped.
pub fn rescale_level(level: &Level, get_factor: impl Fn(&Statement) -> f64) -> Vec<Edit> {
    let mut edits = Vec::new();
    for statement in level.statements() {
        let factor = get_factor(&statement);
        let comment_start = match statement.error() {
            Some(StatementError::TrailingComment(token_index)) => statement.get_span_from(token_index).start,
            _ => usize::MAX,
        };
        for (token, _) in statement.coordinates() {
            if token.digits == Digits::All && statement.get_token_span(token).start < comment_start {
                edits.push(set_argument(&statement, token, format_f32(token.value * factor)));
            }
        }
    }
    edits
}

/// Converts `level` to format 2, with every coordinate in world units.
pub fn upgrade_format(level: &Level) -> Vec<Edit> {
    let mut edits = vec![insert_statement(level, 0, CURRENT_FORMAT_STATEMENT)];
    for statement in level.iter_statements_of(Class::LevelFormat).chain(level.iter_statements_of(Class::GridSize)) {
        edits.push(remove_statement(&statement));
    }
    edits.extend(rescale_level(level, |statement| statement.scale.into()));
    edits
}

/// Replaces the marker of a statement that is a malformed comment with `# `.
pub fn normalize_comment(statement: &Statement) -> Edit {
    let body = find_comment_body(statement, 0);
    Edit::replace(Span::new(statement.span().start, body.start), if body.is_empty() { "#" } else { "# " })
}

/// Moves the trailing comment that starts at `token_index` to its own line before `statement`.
pub fn move_trailing_comment(statement: &Statement, token_index: usize) -> [Edit; 2] {
    let text = statement.text();
    let comment = [b"# ", &text[find_comment_body(statement, token_index)]].concat();
    let start = statement.get_token_span_at(token_index - 1).end;
    let removal = Edit::delete(Span::new(start, text.line_content_span(statement.line).end));
    [text.insert_line(statement.line, comment.trim_ascii_end()), removal]
}

/// Returns the span of the comment that starts at `token_index`, without its marker and surrounding whitespace.
fn find_comment_body(statement: &Statement, token_index: usize) -> Span {
    let comment = statement.get_span_from(token_index);
    let marker_length = match &statement.text()[comment] {
        [b'/', b'/', ..] | [b'-', b'-', ..] => 2,
        [b'#' | b';', ..] => 1,
        _ => 0,
    };
    statement.text().trim(Span::new(comment.start + marker_length, comment.end))
}
