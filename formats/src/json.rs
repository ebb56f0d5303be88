//! JSON output with one record per line and with every control character escaped.

use std::io::{self, Write};

use serde::Serialize;
use serde_json::ser::Formatter;

const INDENT_WIDTH: usize = 2;

/// Writes `value` and a newline. Only the outermost `expanded_depth` levels of nesting have one item per line.
pub fn write_value(mut writer: impl Write, value: &impl Serialize, expanded_depth: usize) -> io::Result<()> {
    let formatter = RecordFormatter { expanded_depth, depth: 0, is_container_empty: true };
    value.serialize(&mut serde_json::Serializer::with_formatter(&mut writer, formatter))?;
    writer.write_all(b"\n")
}

struct RecordFormatter {
    expanded_depth: usize,
    /// The number of open arrays and objects.
    depth: usize,
    /// Whether the innermost open array or object has no item yet.
    is_container_empty: bool,
}

impl RecordFormatter {
    fn open_container(&mut self, writer: &mut (impl Write + ?Sized), bracket: &[u8]) -> io::Result<()> {
        self.depth += 1;
        self.is_container_empty = true;
        writer.write_all(bracket)
    }

    fn begin_item(&mut self, writer: &mut (impl Write + ?Sized), is_first: bool) -> io::Result<()> {
        self.is_container_empty = false;
        if self.depth > self.expanded_depth {
            return writer.write_all(if is_first { b"" } else { b", " });
        }
        if !is_first {
            writer.write_all(b",")?;
        }
        self.write_line_break(writer)
    }

    fn close_container(&mut self, writer: &mut (impl Write + ?Sized), bracket: &[u8]) -> io::Result<()> {
        self.depth -= 1;
        if !self.is_container_empty && self.depth < self.expanded_depth {
            self.write_line_break(writer)?;
        }
        // The enclosing container has this one as an item.
        self.is_container_empty = false;
        writer.write_all(bracket)
    }

    fn write_line_break(&self, writer: &mut (impl Write + ?Sized)) -> io::Result<()> {
        write!(writer, "\n{:width$}", "", width = INDENT_WIDTH * self.depth)
    }
}

impl Formatter for RecordFormatter {
    fn begin_array<W: Write + ?Sized>(&mut self, writer: &mut W) -> io::Result<()> {
        self.open_container(writer, b"[")
    }

    fn begin_array_value<W: Write + ?Sized>(&mut self, writer: &mut W, is_first: bool) -> io::Result<()> {
        self.begin_item(writer, is_first)
    }

    fn end_array<W: Write + ?Sized>(&mut self, writer: &mut W) -> io::Result<()> {
        self.close_container(writer, b"]")
    }

    fn begin_object<W: Write + ?Sized>(&mut self, writer: &mut W) -> io::Result<()> {
        self.open_container(writer, b"{")
    }

    fn begin_object_key<W: Write + ?Sized>(&mut self, writer: &mut W, is_first: bool) -> io::Result<()> {
        self.begin_item(writer, is_first)
    }

    fn begin_object_value<W: Write + ?Sized>(&mut self, writer: &mut W) -> io::Result<()> {
        writer.write_all(b": ")
    }

    fn end_object<W: Write + ?Sized>(&mut self, writer: &mut W) -> io::Result<()> {
        self.close_container(writer, b"}")
    }

    // serde_json does not escape DEL or the C1 control characters, but terminals interpret them.
    fn write_string_fragment<W: Write + ?Sized>(&mut self, writer: &mut W, mut fragment: &str) -> io::Result<()> {
        while let Some((offset, control)) = fragment.char_indices().find(|(_, character)| character.is_control()) {
            write!(writer, "{}\\u{:04x}", &fragment[..offset], u32::from(control))?;
            fragment = &fragment[offset + control.len_utf8()..];
        }
        writer.write_all(fragment.as_bytes())
    }
}
