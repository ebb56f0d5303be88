//! The `misplaced-root` rule.

use maplint_formats::text::BOM;
use maplint_formats::xp2::PolygonMap;
use maplint_formats::xp2::edit;

use crate::rules::prelude::*;

pub(crate) static RULE: Rule = Rule {
    name: "misplaced-root",
    summary: "A polygon map that does not start with `<XPilotMap`",
    explanation: "The server goes by the first ten bytes, in exactly that letter case. After an XML declaration, a \
        comment, a byte-order mark or a blank line it reads the file as a block map, and exits with a message about \
        the map's width. Only a gzipped file is spared this test. The fix removes a declaration, and moves comments \
        inside the root.",
    examples: &[Example::xp2(
        "<?xml version=\"1.0\"?>\n<XPilotMap version=\"1.2\">\n  <GeneralOptions/>\n  \
        <Base x=\"6400\" y=\"6400\" team=\"1\"/>\n</XPilotMap>\n",
        "<XPilotMap version=\"1.2\">\n  <GeneralOptions/>\n  <Base x=\"6400\" y=\"6400\" team=\"1\"/>\n</XPilotMap>\n",
    )],
    phase: Phase::Quick,
    checks: &[Check::Xp2(check)],
};

const BLOCK_MAP_CONSEQUENCE: &str = "the server reads the file as a block map, and exits";

fn check(context: &Context, map: &PolygonMap, sink: &mut FindingSink) {
    let text = context.text;
    let Some(root) = map.tree().iter_nodes_from(0).next() else {
        sink.add_error(text.line_content_span(0), "there is no `<XPilotMap>` element, so the server exits");
        return;
    };
    let name = text.format_excerpt(root.name);
    if !map.has_root() {
        sink.add_error(
            root.name,
            format_args!("the first element is `{name}` and not `XPilotMap`, so the server exits"),
        );
        return;
    }
    if name != "XPilotMap" && (root.is_misspelled || !map.is_recognized()) && map.valid_prefix_end > root.span.start {
        let consequence = if map.is_recognized() { "the server exits" } else { BLOCK_MAP_CONSEQUENCE };
        sink.add_error(root.name, format_args!("`{name}` has to be spelt `XPilotMap`: {consequence}")).with_fix(
            Applicability::Unsafe,
            "Change to `XPilotMap`",
            || edit::rename_element(root, "XPilotMap"),
        );
    }
    let prolog = Span::new(0, root.span.start);
    if prolog.is_empty() || map.is_recognized() {
        return;
    }
    let prolog_description = match text[prolog].strip_prefix(BOM).unwrap_or(&text[prolog]) {
        [] => "a byte-order mark",
        prefix => match prefix.trim_ascii_start() {
            [] => "white space",
            [b'<', b'?', ..] => "an XML declaration",
            [b'<', b'!', b'-', ..] => "a comment",
            [b'<', b'!', ..] => "a DOCTYPE",
            _ => "text",
        },
    };
    let comments: Vec<Span> = map.tree().comments.iter().copied().take_while(|span| span.end <= prolog.end).collect();
    let title =
        if comments.is_empty() { "Remove what comes before `<XPilotMap`" } else { "Start the file with `<XPilotMap`" };
    let span = Some(text.trim(prolog)).filter(|span| !span.is_empty()).unwrap_or(prolog);
    sink.add_error(span, format_args!("{prolog_description} comes before `<XPilotMap`: {BLOCK_MAP_CONSEQUENCE}"))
        .with_fix(Applicability::Unsafe, title, || edit::remove_prolog(text, root, &comments));
}
