//! Reports encodings, byte-order marks and NUL bytes that the game cannot read.

use encoding_rs::WINDOWS_1252;
use maplint_formats::Text;
use maplint_formats::bitfighter::{Level, StatementError, measure_bom_run};
use maplint_formats::text::BOM;
use maplint_formats::xp2::PolygonMap;
use maplint_formats::xpilot::BlockMap;

use crate::engine::taint::UnreadableInput;
use crate::rules::prelude::*;

pub(crate) static RULE: Rule = Rule {
    name: "file-encoding",
    summary: "Bytes that stop the game from reading the file as text",
    explanation: "Both games read plain bytes, so UTF-16, or gzip data without a `.gz` name, is garbage to them. A \
        NUL ends an XPilot map, and a line of a level. Bitfighter skips a UTF-8 byte-order mark, but in XPilot it \
        spoils the first line. So does a repeated or incomplete one in Bitfighter's development version.\n\n\
        A polygon map has to be UTF-8: one Latin-1 letter is an XML error, after which the server reads its default \
        map.",
    examples: &[
        Example::xpilot("\u{FEFF}edgeWrap: yes\n", "edgeWrap: yes\n"),
        Example::bitfighter("RepairItem 0 100\0 45\n", "RepairItem 0 100 45\n"),
        Example::xp2(
            "\0<\0X\0P\0i\0l\0o\0t\0M\0a\0p\0>",
            "<XPilotMap version=\"1.2\">\n  <GeneralOptions/>\n  <Base x=\"6400\" y=\"6400\" team=\"1\"/>\n\
            </XPilotMap>\n",
        ),
    ],
    phase: Phase::Quick,
    checks: &[
        Check::Bytes(check_readability),
        Check::Xpilot(check_block_map),
        Check::Bitfighter(check_level),
        Check::Xp2(check_polygon_map),
    ],
};

/// What a NUL byte terminates for the game.
#[derive(Clone, Copy)]
enum NulScope {
    File,
    Line,
}

fn check_readability(context: &Context, sink: &mut FindingSink) {
    let message = match context.unreadable_input {
        Some(UnreadableInput::Empty) => "the file is empty: start from a template, with a quick fix or `maplint new`",
        Some(UnreadableInput::Utf16) => {
            "the file is UTF-16, which the game cannot read: save it as UTF-8 without a byte-order mark"
        }
        Some(UnreadableInput::Gzip) => {
            "the file is gzip data, but the game unpacks only an XPilot map whose name ends in `.gz`"
        }
        Some(UnreadableInput::Binary) => "the file is binary data, not a map",
        // `line-ending` reports CR line endings.
        Some(UnreadableInput::CrOnly) | None => return,
    };
    sink.add_error(Span::empty(0), message);
}

fn check_block_map(context: &Context, map: &BlockMap, sink: &mut FindingSink) {
    let text = context.text;
    if text.bytes().starts_with(BOM) {
        let first_statement = map.statement_list.statements.first();
        let drops_statement = first_statement.is_some_and(|statement| text.find_line_index(statement.span.start) == 0);
        let severity = if drops_statement { Severity::Error } else { Severity::Info };
        let consequence = if drops_statement { "so what it sets is lost" } else { "which here is harmless" };
        let message = format_args!(
            "the file starts with a byte-order mark, which makes the game drop the first line, {consequence}"
        );
        let finding = sink.add_finding(severity, text.line_content_span(0), message);
        let build_edits = || [Edit::delete(Span::new(0, BOM.len()))];
        finding.with_fix(Applicability::safe_if(!drops_statement), "Remove the byte-order mark", build_edits);
    }
    check_nul_bytes(text, NulScope::File, sink);
}

fn check_level(context: &Context, level: &Level, sink: &mut FindingSink) {
    if level.statement(0).error() == Some(StatementError::MalformedBom) {
        let span = Span::new(0, measure_bom_run(context.text.bytes()));
        let message = "the byte-order mark is repeated or incomplete, so bitfighter-dev takes it for part of a \
            keyword: the first line is lost, and default Bitmatch is played";
        sink.add_error(span, message)
            .with_fix(Applicability::Unsafe, "Remove the byte-order mark", || [Edit::delete(span)]);
    }
    check_nul_bytes(context.text, NulScope::Line, sink);
}

/// Reports the first NUL byte, with a fix that deletes them all.
fn check_nul_bytes(text: &Text, scope: NulScope, sink: &mut FindingSink) {
    let bytes = text.bytes();
    let Some(first_offset) = memchr::memchr(0, bytes) else { return };
    let ignored_end = match scope {
        NulScope::File => bytes.len(),
        NulScope::Line => text.line_span(text.find_line_index(first_offset)).end,
    };
    let scope_name = match scope {
        NulScope::File => "file",
        NulScope::Line => "line",
    };
    let drops_text = bytes[first_offset..ignored_end].iter().any(|&byte| byte != 0 && !byte.is_ascii_whitespace());
    let severity = if drops_text { Severity::Error } else { Severity::Info };
    let consequence = if drops_text { ", and what follows is lost" } else { "" };
    let message = format_args!("this NUL byte ends the {scope_name} for the game{consequence}");
    let finding = sink.add_finding(severity, Span::with_length(first_offset, 1), message);
    let build_edits = || memchr::memchr_iter(0, bytes).map(|offset| Edit::delete(Span::with_length(offset, 1)));
    finding.with_fix(Applicability::Unsafe, "Remove the NUL bytes", build_edits);
}

fn check_polygon_map(context: &Context, map: &PolygonMap, sink: &mut FindingSink) {
    let Some(span) = map.tree().invalid_utf8 else { return };
    let finding =
        sink.add_error(span, "this is not UTF-8: the server gives up on this file, and reads its default map");
    let title = "Convert from Latin-1 or Windows-1252 to UTF-8";
    finding.with_fix(Applicability::Unsafe, title, || transcode_invalid_utf8(context.text.bytes()));
}

/// Returns edits that decode each invalid UTF-8 sequence in `bytes` as Windows-1252.
fn transcode_invalid_utf8(bytes: &[u8]) -> Vec<Edit> {
    let mut edits = Vec::new();
    let mut offset = 0;
    for chunk in bytes.utf8_chunks() {
        let invalid = Span::with_length(offset + chunk.valid().len(), chunk.invalid().len());
        if !invalid.is_empty() {
            let (decoded, _) = WINDOWS_1252.decode_without_bom_handling(chunk.invalid());
            edits.push(Edit::replace(invalid, decoded.as_bytes()));
        }
        offset = invalid.end;
    }
    edits
}
