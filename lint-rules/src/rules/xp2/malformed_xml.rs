//! The `malformed-xml` rule.

use maplint_formats::text::format_excerpt;
use maplint_formats::xp2::PolygonMap;
use maplint_formats::xp2::edit;
use maplint_formats::xp2::tree::{Node, NodeId, SyntaxError, SyntaxErrorKind};

use crate::rules::prelude::*;

pub(crate) static RULE: Rule = Rule {
    name: "malformed-xml",
    summary: "XML that is not well formed",
    explanation: "At the first XML error the server turns to its default map, without forgetting what it has read so \
        far. It then plays that map, or a blend of the two under your map's name, or exits over a polygon that you \
        never wrote. Other rules say nothing about what follows an error that leaves the structure uncertain.",
    examples: &[Example::xp2("<Fuel x=\"6400\" y=\"6400\">\n", "<Fuel x=\"6400\" y=\"6400\"/>\n")],
    phase: Phase::Quick,
    checks: &[Check::Xp2(check)],
};

fn check(context: &Context, map: &PolygonMap, sink: &mut FindingSink) {
    if !map.has_root() {
        return;
    }
    // `misplaced-root` reports the text before the root of an uncompressed file.
    let min_offset = if map.is_recognized() { 0 } else { map.node(0).span.start };
    for &error in map.tree().errors.iter().filter(|error| error.span.start >= min_offset) {
        let cause = describe_error(context, map, error);
        let repair = find_repair(context, map, error);
        let start_tag_name =
            if let SyntaxErrorKind::WrongEndTag(id) = error.kind { Some(map.node(id).name) } else { None };
        sink.add_error(
            error.span,
            format_args!("{cause}: the server gives up on this file, and reads its default map"),
        )
        .with_labels(start_tag_name, "opened here")
        .apply_if_some(repair, |finding, Repair { title, edit }| {
            finding.with_fix(Applicability::Unsafe, title, || [edit])
        });
    }
}

struct Repair {
    title: String,
    edit: Edit,
}

impl Repair {
    fn new(title: impl Into<String>, edit: Edit) -> Self {
        Self { title: title.into(), edit }
    }

    fn from_insertion(offset: usize, new_text: &str) -> Self {
        Self::new(format!("Add `{new_text}`"), Edit::insert(offset, new_text))
    }

    fn from_replacement(span: Span, new_text: &str) -> Self {
        Self::new(format!("Change to `{new_text}`"), Edit::replace(span, new_text))
    }
}

fn describe_error(context: &Context, map: &PolygonMap, SyntaxError { span, kind }: SyntaxError) -> String {
    let text = context.text;
    let excerpt = text.format_excerpt(span);
    match kind {
        SyntaxErrorKind::UnfinishedTag { is_empty, .. } => {
            format!("this tag lacks its closing `{}`", get_tag_terminator(is_empty))
        }
        SyntaxErrorKind::MissingValue => format!("`{excerpt}` has to be followed by `=` and a value in quotes"),
        SyntaxErrorKind::UnquotedValue if edit::strip_typographic_quotes(text, span).len() < span.len() => {
            format!("`{excerpt}` has to be in straight quotes")
        }
        SyntaxErrorKind::UnquotedValue => format!("`{excerpt}` has to be in quotes"),
        SyntaxErrorKind::UnclosedQuote => "this value lacks its closing quote".into(),
        SyntaxErrorKind::LessThanInValue => "`<` in a value has to be written `&lt;`".into(),
        SyntaxErrorKind::MissingSpace => format!("there is no space before `{excerpt}`"),
        SyntaxErrorKind::Unexpected => format!("XML does not allow `{excerpt}` here"),
        SyntaxErrorKind::BareAmpersand => match parse_html_entity(&text.bytes()[span.start..]) {
            Some(entity) => format!("XML has no `{}`, so write the character itself", format_excerpt(entity)),
            None => "`&` has to be written `&amp;`".into(),
        },
        SyntaxErrorKind::RepeatedAttribute => format!("`{excerpt}` repeats an attribute"),
        SyntaxErrorKind::BadComment => "a comment cannot hold `--`".into(),
        SyntaxErrorKind::UnclosedComment => "this comment is never closed with `-->`".into(),
        SyntaxErrorKind::UnclosedElement(_) => format!("this `{excerpt}` is never closed"),
        SyntaxErrorKind::WrongEndTag(id) => {
            format!("`</{excerpt}>` does not match `<{}>` letter for letter", text.format_excerpt(map.node(id).name))
        }
        SyntaxErrorKind::StrayEndTag => format!("`{excerpt}` closes an element that is not open"),
        SyntaxErrorKind::OutsideRoot => format!("`{excerpt}` is outside the `XPilotMap` element"),
    }
}

fn find_repair(context: &Context, map: &PolygonMap, SyntaxError { span, kind }: SyntaxError) -> Option<Repair> {
    let text = context.text;
    Some(match kind {
        SyntaxErrorKind::UnfinishedTag { offset, is_empty } => {
            Repair::from_insertion(offset, get_tag_terminator(is_empty))
        }
        SyntaxErrorKind::UnquotedValue => Repair::new("Put it in quotes", edit::quote_value(text, span)),
        SyntaxErrorKind::UnclosedQuote => {
            Repair::from_insertion(span.end, &text.decode_lossy(Span::with_length(span.start, 1)))
        }
        // The parser reports one error per tag, so one fix escapes the whole rest of the value.
        SyntaxErrorKind::LessThanInValue => {
            Repair::new("Change to `&lt;`", edit::escape_less_than_signs(text, span.start))
        }
        SyntaxErrorKind::MissingSpace => Repair::new("Add a space", Edit::insert(span.start, " ")),
        SyntaxErrorKind::BareAmpersand if parse_html_entity(&text.bytes()[span.start..]).is_none() => {
            Repair::from_replacement(span, "&amp;")
        }
        SyntaxErrorKind::RepeatedAttribute => Repair::new("Remove the repeat", edit::remove_attribute_span(text, span)),
        SyntaxErrorKind::UnclosedElement(id) => find_closing_repair(map, id)?,
        SyntaxErrorKind::WrongEndTag(id) => {
            let node = map.node(id);
            match node.element {
                Some(element) if node.is_misspelled => Repair::from_replacement(node.name, element.name),
                _ => Repair::from_replacement(span, &text.decode_lossy(node.name)),
            }
        }
        _ => return None,
    })
}

fn get_tag_terminator(is_empty: bool) -> &'static str {
    if is_empty { "/>" } else { ">" }
}

/// Returns the named entity, such as `&ouml;`, at the start of `text`.
fn parse_html_entity(text: &[u8]) -> Option<&[u8]> {
    let letter_count = text[1..].iter().take_while(|byte| byte.is_ascii_alphabetic()).count();
    text.get(..letter_count + 2).filter(|entity| letter_count >= 2 && entity.ends_with(b";"))
}

/// Closes element `id` after its leading run of valid children.
fn find_closing_repair(map: &PolygonMap, id: NodeId) -> Option<Repair> {
    let node = map.node(id);
    let text = map.text();
    let element = node.element?;
    if !text[node.start_tag].ends_with(b">") {
        return None;
    }
    let descendants = map.tree().iter_nodes_from(id + 1).take_while(|descendant| descendant.span.start < node.span.end);
    let children = descendants.filter(|descendant| descendant.parent == Some(id));
    let is_valid_child = |child: &Node| child.element.is_none_or(|child| element.children.contains(&child.tag));
    if !element.children.is_empty()
        && let Some(last_child) = children.take_while(is_valid_child).last()
    {
        let title = format!("Add `{}`", edit::format_end_tag(&text.decode_lossy(node.name)));
        return Some(Repair::new(title, edit::insert_end_tag(text, node, last_child)));
    }
    Some(Repair::new("End the tag with `/>`", edit::close_start_tag(node)))
}
