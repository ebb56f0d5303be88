//! Builds the edits that add a suppression comment for a finding.

use maplint_formats::xp2::{self, PolygonMap};
use maplint_formats::xpilot::grid::Position;
use maplint_formats::{Document, Edit, Format, LoadMode, Map, Span};

use super::comment::MARKER;
use crate::engine::finding::Finding;

/// The two ways to suppress a finding.
#[derive(Clone, Debug)]
pub struct SuppressionEdits {
    /// Adds an `ignore` comment for the finding's statement or block. `None` if no such comment can cover it.
    pub local: Option<Edit>,
    /// Adds an `ignore-file` comment for the finding's rule.
    pub file: Edit,
}

impl SuppressionEdits {
    /// Builds the edits that suppress `finding`, which must have been reported for `document`.
    pub fn new(document: &Document, finding: &Finding) -> Self {
        match document.map(LoadMode::Recovered) {
            Map::Xp2(map) if map.tree().node_count() > 0 => build_xml_edits(map, finding),
            map => build_line_edits(document, map, finding),
        }
    }
}

fn format_comment(format: Format, command: &str, arguments: &str) -> String {
    let (opening, closing) = format.comment_delimiters();
    format!("{opening}{MARKER} {command} {arguments}{closing}")
}

/// Nothing may precede the root element, so it has no local comment, and the file comment goes inside it.
fn build_xml_edits(map: &PolygonMap, finding: &Finding) -> SuppressionEdits {
    let text = map.text();
    let node = map.tree().find_node_at(finding.span.start).map(|id| map.node(id)).filter(|node| node.parent.is_some());
    let local_comment = format_comment(Format::Xp2, "ignore", finding.rule.name);
    let file_comment = format_comment(Format::Xp2, "ignore-file", finding.rule.name);
    SuppressionEdits {
        local: node.map(|node| xp2::edit::insert_before(text, node, local_comment)),
        file: Edit::insert(map.node(0).start_tag.end, [text.detect_line_ending(), &file_comment].concat()),
    }
}

fn build_line_edits(document: &Document, map: &Map, finding: &Finding) -> SuppressionEdits {
    let text = document.text();
    let mut local = None;
    if let Some(statement) = map.find_statement_from(finding.span.start)
        && statement.start <= finding.span.start
    {
        let position =
            find_block_position(map, finding.span).map_or_default(|Position { x, y }| format!(" at {x},{y}"));
        let comment = format_comment(document.format(), "ignore", &format!("{}{position}", finding.rule.name));
        local = Some(text.insert_indented_line(text.find_line_index(statement.start), comment));
    }
    let file_comment = format_comment(document.format(), "ignore-file", finding.rule.name);
    SuppressionEdits { local, file: text.insert_indented_line(0, file_comment) }
}

/// Returns the position of the grid block at which `span` starts, if there is one.
fn find_block_position(map: &Map, span: Span) -> Option<Position> {
    let Map::Xpilot(map) = map else { return None };
    let index = map.grid.find_index(span.start)?;
    let position = map.grid.get_position(index.row, index.column);
    span.contains(map.grid.get_offset(position)?).then_some(position)
}
