//! Reads statements as the game does: multiline values, macros, and empty values that consume the next line.

use std::ops::Range;

use foldhash::{HashMap, HashSet};

use super::recovery;
use super::statement::ValueEnd;
pub use super::statement::{MULTILINE, MultilineValue, Statement, StatementKind, StatementList, Terminator};
use super::syntax::{Entry, Syntax, find_comment_start};
use crate::options::{OptionId, OptionKey, Options, Setting};
use crate::text::{BOM, decode_lossy, is_space};
use crate::{Compression, LimitError, LoadMode, MAX_BYTES, Span, Target, Text};

/// The number of bytes that XPilot NG skips at the start of a gzipped block map.
pub const NG_SKIPPED_BYTE_COUNT: usize = 16;
const OVERRIDE: &[u8] = b"\\override:";

/// Reads the statements of one file and stores its settings.
pub(super) struct Reader<'a> {
    pub(super) options: Options,
    pub(super) statement_list: StatementList,
    syntax: &'a Syntax,
    is_recovering: bool,
    /// The statements in macro bodies, by start offset. No other statement is read twice.
    macro_statements: HashMap<usize, ReadResult>,
    has_grid: bool,
}

/// The file or a macro body on the expansion stack.
#[derive(Clone, Copy)]
struct Frame {
    unread: Span,
    /// The start offset of the macro body, or `None` for the file.
    macro_start: Option<usize>,
}

#[derive(Clone, Copy)]
struct ReadResult {
    /// `None` for a comment or a blank line.
    statement_index: Option<usize>,
    /// The offset at which reading resumes.
    next_offset: usize,
}

impl<'a> Reader<'a> {
    /// Reads all of `syntax`, and returns the reader with the results.
    pub(super) fn read(syntax: &'a Syntax, target: Target, compression: Compression, load_mode: LoadMode) -> Self {
        let span = find_input_span(&syntax.text, target, compression, load_mode);
        let is_rejected = syntax.text[span].first().is_some_and(u8::is_ascii_digit);
        let mut reader = Self {
            options: Options::new(target),
            statement_list: StatementList { statements: Vec::new(), is_rejected, limit: None },
            syntax,
            is_recovering: load_mode == LoadMode::Recovered,
            macro_statements: HashMap::default(),
            has_grid: false,
        };
        if reader.is_recovering || !is_rejected {
            reader.read_file(span);
        }
        reader
    }

    fn read_file(&mut self, file: Span) {
        let mut stack = vec![Frame { unread: file, macro_start: None }];
        let mut active_macros = HashSet::default();
        let mut expanded_length = file.len();
        while let Some(frame) = stack.last_mut() {
            if frame.unread.is_empty() {
                if let Some(macro_start) = frame.macro_start {
                    active_macros.remove(&macro_start);
                }
                stack.pop();
                continue;
            }
            let result = self.read_statement(frame.unread, frame.macro_start.is_some());
            frame.unread.start = result.next_offset.min(frame.unread.end);

            let Some(index) = result.statement_index else { continue };
            let statement = &mut self.statement_list.statements[index];
            let StatementKind::Expand { definition, is_recursive } = &mut statement.kind else { continue };
            let macro_name = self.syntax.text.decode_lossy(statement.value);
            let Some(setting) = self.options.find_setting_by_key(&macro_name) else { continue };
            let body = setting.value_span;
            *definition = Some(setting.key_span);
            expanded_length += body.len();
            if expanded_length > MAX_BYTES {
                self.statement_list.limit = Some(LimitError::MacroExpansion);
                return;
            }
            if active_macros.insert(body.start) {
                stack.push(Frame { unread: body, macro_start: Some(body.start) });
            } else {
                *is_recursive = true;
            }
        }
    }

    /// Returns the intersection of `line` and `unread`.
    fn clip_line(&self, line: usize, unread: Span) -> Span {
        let line_span = self.syntax.text.line_span(line);
        Span::new(line_span.start.max(unread.start), line_span.end.min(unread.end))
    }

    /// Reads the statement, comment or blank line at the start of `unread`.
    fn read_statement(&mut self, unread: Span, is_in_macro: bool) -> ReadResult {
        if is_in_macro && let Some(&result) = self.macro_statements.get(&unread.start) {
            if let Some(index) = result.statement_index
                && let StatementKind::Setting(setting_index) = self.statement_list.statements[index].kind
            {
                self.options.apply_setting(setting_index);
            }
            return result;
        }
        let text = &self.syntax.text;
        let line = text.find_line_index(unread.start);
        let span = self.clip_line(line, unread);
        let entry =
            if span == text.line_span(line) { self.syntax.records[line].entry } else { Entry::parse(&text[span]) };
        let mut statement = Statement::new(text.trim(span), span.start);
        let next_offset = match entry {
            Entry::Blank | Entry::Comment => return ReadResult { statement_index: None, next_offset: span.end + 1 },
            Entry::BadStart | Entry::NoColon => {
                self.read_malformed_grid(&mut statement, line, unread).unwrap_or(span.end + 1)
            }
            Entry::Pair { key, colon, value, name } => {
                statement.key = key.offset_by(span.start);
                statement.value = value.offset_by(span.start);
                statement.span.end = span.start + value.end.max(colon + 1);
                let value_line = self.resolve_empty_value(&mut statement, line, unread);
                self.read_pair(&mut statement, name, value_line, unread)
            }
        };
        let result = ReadResult { statement_index: Some(self.statement_list.statements.len()), next_offset };
        self.statement_list.statements.push(statement);
        if is_in_macro {
            self.macro_statements.insert(unread.start, result);
        }
        result
    }

    /// If the value of `statement` is empty, replaces it with the line after `line`. Returns the line of the value.
    fn resolve_empty_value(&self, statement: &mut Statement, line: usize, unread: Span) -> usize {
        let text = &self.syntax.text;
        statement.has_empty_value = statement.value.is_empty();
        if !statement.has_empty_value
            || text.line_span(line).end >= unread.end
            || (self.is_recovering && recovery::is_well_formed_line(self.syntax, line + 1))
        {
            return line;
        }
        let next_line = self.clip_line(line + 1, unread);
        statement.value = text.trim(Span::with_length(next_line.start, find_comment_start(&text[next_line], 0)));
        statement.span.end = statement.value.end;
        line + 1
    }

    /// Completes a `key: value` statement whose value is on `line`. Returns the offset at which reading resumes.
    fn read_pair(&mut self, statement: &mut Statement, mut name: OptionKey, line: usize, unread: Span) -> usize {
        let text = &self.syntax.text;
        let mut key = normalize_key(&text[statement.key]);
        if key == "define" && !statement.value.is_empty() {
            let name_length = text[statement.value].iter().take_while(|&&byte| !is_space(byte)).count();
            statement.key = Span::with_length(statement.value.start, name_length);
            statement.value = skip_prefix(text, statement.value, name_length);
            statement.is_define = true;
            key = normalize_key(&text[statement.key]);
            name = OptionKey::from_bytes(&text[statement.key]);
        }
        let is_override = text[statement.value].starts_with(OVERRIDE);
        if is_override {
            statement.value = skip_prefix(text, statement.value, OVERRIDE.len());
        }
        let is_multiline = text[statement.value].starts_with(MULTILINE);
        let argument = if is_multiline { skip_prefix(text, statement.value, MULTILINE.len()) } else { statement.value };
        let is_grid = is_grid_key(name);
        let is_well_formed = if is_grid || statement.is_define {
            is_multiline && !argument.is_empty()
        } else {
            name != OptionKey::Unknown
        };
        if !is_well_formed && let Some(next_offset) = self.read_malformed_grid(statement, line, unread) {
            return next_offset;
        }

        let mut next_offset = text.line_span(line).end + 1;
        if argument.is_empty() {
            statement.kind = StatementKind::NoValue;
            return next_offset;
        }
        if is_multiline {
            next_offset = self.read_multiline_value(statement, argument, line, unread, is_grid);
        }
        statement.kind = if key == "expand" {
            StatementKind::Expand { definition: None, is_recursive: false }
        } else {
            self.store_setting(statement, name, key, is_override)
        };
        next_offset
    }

    /// Recovers the grid if `statement` is a malformed `mapData` header. Returns the offset at which reading resumes.
    fn read_malformed_grid(&mut self, statement: &mut Statement, line: usize, unread: Span) -> Option<usize> {
        // The body of a one-line macro starts inside its line, and has no rows below it.
        let starts_inside_line = unread.start > self.syntax.text.line_span(line).start + BOM.len();
        if !self.is_recovering || self.has_grid || statement.is_define || starts_inside_line {
            return None;
        }
        let header = recovery::parse_malformed_header(&self.syntax.text, line, statement.span)?;
        statement.has_malformed_grid_header = true;
        statement.value = header.marker;
        let next_offset = self.read_multiline_value(statement, header.delimiter, line, unread, true);
        let key = OptionId::MapData.name();
        statement.kind = self.store_setting(statement, OptionKey::from_bytes(key.as_bytes()), key.into(), false);
        Some(next_offset)
    }

    fn store_setting(
        &mut self,
        statement: &Statement,
        name: OptionKey,
        key: String,
        is_override: bool,
    ) -> StatementKind {
        let is_grid = is_grid_key(name);
        self.has_grid |= is_grid;
        let value_span = statement.multiline.as_ref().map_or(statement.value, |multiline| multiline.content);
        let text = if is_grid { Vec::new() } else { self.syntax.text[value_span].to_vec() };
        let setting =
            Setting { span: statement.span, key_span: statement.key, value_span, name, key, text, is_override };
        StatementKind::Setting(self.options.add_setting(setting))
    }

    /// Reads the multiline value that starts after `line`. Returns the offset at which reading resumes.
    fn read_multiline_value(
        &self,
        statement: &mut Statement,
        delimiter: Span,
        line: usize,
        unread: Span,
        is_grid: bool,
    ) -> usize {
        let text = &self.syntax.text;
        let start = (text.line_span(line).end + 1).min(unread.end);
        // A macro body ends at the start of the macro's own delimiter line, which must not be searched.
        let last_offset = if unread.end < text.bytes().len() { unread.end - 1 } else { unread.end };
        let lines = line + 1..text.find_line_index(last_offset) + 1;
        let end = match self.find_delimiter_line(lines.clone(), &text[delimiter], unread) {
            Some(line) => ValueEnd::from_line(text.line_span(line), Terminator::Exact(text.line_content_span(line))),
            None if self.is_recovering => recovery::infer_value_end(self.syntax, lines, &text[delimiter], is_grid),
            None => ValueEnd::unterminated(unread.end),
        };
        let content = Span::new(start, end.content_end.clamp(start, unread.end));
        statement.span.end = match end.terminator {
            Terminator::Exact(span) | Terminator::Approximate(span) => span.end.min(unread.end),
            Terminator::Missing => content.end,
        };
        statement.multiline =
            Some(MultilineValue { marker: statement.value, delimiter, content, terminator: end.terminator });
        end.next_offset.max(start)
    }

    /// Returns the first of `lines` that equals `delimiter`. The game also requires an LF, with no CR before it.
    fn find_delimiter_line(&self, mut lines: Range<usize>, delimiter: &[u8], unread: Span) -> Option<usize> {
        let text = &self.syntax.text;
        if delimiter.is_empty() {
            None
        } else if self.is_recovering {
            lines.find(|&line| text[text.line_content_span(line)] == *delimiter)
        } else {
            lines.find(|&line| text[text.line_span(line)] == *delimiter && text.line_span(line).end < unread.end)
        }
    }
}

/// Returns the part of `text` that is read. The game stops at the first NUL, and error recovery skips a BOM.
fn find_input_span(text: &Text, target: Target, compression: Compression, load_mode: LoadMode) -> Span {
    let mut span = text.span();
    if load_mode == LoadMode::Recovered {
        if text.bytes().starts_with(BOM) {
            span.start = BOM.len();
        }
        return span;
    }
    if target == Target::XpilotNg && compression == Compression::Gzip {
        span.start = span.end.min(NG_SKIPPED_BYTE_COUNT);
    }
    if let Some(length) = memchr::memchr(0, &text[span]) {
        span.end = span.start + length;
    }
    span
}

fn is_grid_key(name: OptionKey) -> bool {
    name.get_option().is_some_and(|option| option.id == OptionId::MapData)
}

/// Returns `span` without its first `length` bytes and without surrounding white space.
fn skip_prefix(text: &Text, span: Span, length: usize) -> Span {
    text.trim(Span::new(span.start + length, span.end))
}

/// Decodes `key` and removes its white space, which the game ignores.
fn normalize_key(key: &[u8]) -> String {
    let decoded = decode_lossy(key);
    if key.iter().any(|&byte| is_space(byte)) {
        decoded.replace(|character: char| character.is_ascii() && is_space(character as u8), "")
    } else {
        decoded.into_owned()
    }
}
