//! Edits to the settings of either XPilot format.

use super::{OptionId, Setting, Value};
use crate::{Edit, Span, Text};

/// Returns the edit that deletes `setting`, including its lines if they contain nothing else.
pub fn remove_setting(text: &Text, setting: &Setting) -> Edit {
    let first_line = text.find_line_index(setting.span.start);
    let last_line = text.find_line_index(setting.span.end);
    let lines_span = text.line_content_span(first_line).cover(text.line_content_span(last_line));
    if text.trim(lines_span) == text.trim(setting.span) {
        Edit::delete(Span::new(lines_span.start, text.full_line_span(last_line).end))
    } else {
        Edit::delete(setting.span)
    }
}

/// Returns the edit that turns the block map line of `setting` into a comment.
pub fn comment_out_setting(setting: &Setting) -> Edit {
    Edit::insert(setting.span.start, "# ")
}

/// Returns the edit that inserts a line that sets the option `id` to `value` above `setting`, in a block map.
pub fn insert_setting_above(text: &Text, setting: &Setting, id: OptionId, value: &Value) -> Edit {
    text.insert_line(text.find_line_index(setting.span.start), format!("{id}: {value}"))
}
