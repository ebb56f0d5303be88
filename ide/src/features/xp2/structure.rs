//! Document symbols, folding ranges, inlay hints and semantic tokens.

use foldhash::HashMap;
use maplint_formats::Span;
use maplint_formats::options::OptionKey;
use maplint_formats::text::format_excerpt;
use maplint_formats::xp2::PolygonMap;
use maplint_formats::xp2::elements::{Tag, ValueKind};
use maplint_formats::xp2::tree::{Node, NodeId};

use crate::features::{FoldingRange, InlayHint, SemanticTokens, Symbol, SymbolKind, TokenKind, options};

/// Iterates over the elements whose start tags overlap the lines of `range`.
fn iter_nodes_in_range(map: &PolygonMap, range: Span) -> impl Iterator<Item = Node> {
    let text = map.text();
    let tree = map.tree();
    let lines =
        text.line_span(text.find_line_index(range.start)).cover(text.line_span(text.find_line_index(range.end)));
    let first = tree.partition_point(|node| node.start_tag.end < lines.start);
    tree.iter_nodes_from(first).take_while(move |node| node.start_tag.start <= lines.end)
}

/// Returns hints for positions in pixels, the end vertex of each offset, and options whose effective value differs.
pub(super) fn get_inlay_hints(map: &PolygonMap, range: Span) -> Vec<InlayHint> {
    let mut hints = options::list_inlay_hints(&map.options, range, |setting| setting.span.end);
    for node in iter_nodes_in_range(map, range).filter(|node| !node.is_malformed) {
        if let Some(label) = format_position_hint(map, node.id) {
            hints.push(InlayHint { offset: node.start_tag.end, label, is_parameter_name: false });
        }
    }
    hints
}

fn format_position_hint(map: &PolygonMap, id: NodeId) -> Option<String> {
    if let Some((.., edge)) = map.find_edge(id) {
        return Some(format!("→ {}", edge.to.to_pixels()));
    }
    let has_position =
        map.tag(id) != Some(Tag::Offset) && ["x", "y"].iter().all(|name| map.find_attribute(id, name).is_some());
    has_position.then(|| format!("pixel {}", map.get_position(id).to_pixels()))
}

/// Classifies attribute values, which an XML grammar cannot do.
pub(super) fn collect_semantic_tokens(map: &PolygonMap, range: Span, tokens: &mut SemanticTokens) {
    for node in iter_nodes_in_range(map, range) {
        let id = node.id;
        for attribute in map.tree().attributes(node).filter(|attribute| !map.text()[attribute.value].contains(&b'\n')) {
            let kind = match attribute.info.map(|info| info.kind) {
                None | Some(ValueKind::Text) => continue,
                Some(ValueKind::Declares(_) | ValueKind::Refers(_)) => TokenKind::Type,
                Some(ValueKind::Word(_)) => TokenKind::Constant,
                Some(ValueKind::OptionName) => TokenKind::Property,
                Some(ValueKind::OptionValue) => options::get_value_token_kind(
                    &map.options,
                    map.get_attribute_value(id, "name").map_or(OptionKey::Unknown, |name| OptionKey::from_bytes(&name)),
                ),
                Some(_) => TokenKind::Number,
            };
            tokens.push(attribute.value, kind);
        }
    }
}

/// Returns a symbol for every element except the root and the children of polygons.
pub(super) fn get_symbols(map: &PolygonMap) -> Vec<Symbol> {
    let mut children: HashMap<NodeId, Vec<Symbol>> = HashMap::default();
    let mut root_symbols = Vec::new();
    // In reverse document order, all children of an element precede it.
    for &node in map.tree().full_nodes.iter().rev() {
        let id = node.id;
        let mut child_symbols = children.remove(&id).unwrap_or_default();
        let siblings = node.parent.map_or(&mut root_symbols, |parent| children.entry(parent).or_default());
        match map.tag(id) {
            Some(Tag::XPilotMap | Tag::Offset | Tag::Style) => siblings.append(&mut child_symbols),
            _ => {
                child_symbols.reverse();
                siblings.push(Symbol {
                    selection_span: node.name,
                    children: child_symbols,
                    ..build_symbol(map, id, node)
                });
            }
        }
    }
    root_symbols.reverse();
    root_symbols
}

fn build_symbol(map: &PolygonMap, id: NodeId, node: Node) -> Symbol {
    let get_value = |name| {
        map.get_attribute_value(id, name).map(|value| format_excerpt(&value)).filter(|value| !value.trim().is_empty())
    };
    let element = map.tag(id).map_or_else(|| map.text().format_excerpt(node.name), |tag| tag.name().into());
    match map.tag(id) {
        Some(Tag::Option) => Symbol::new(
            SymbolKind::Setting,
            get_value("name").unwrap_or(element),
            get_value("value").unwrap_or_default(),
            node.span,
        ),
        Some(Tag::Edgestyle | Tag::Polystyle | Tag::Bmpstyle) => {
            Symbol::new(SymbolKind::Macro, get_value("id").unwrap_or_else(|| element.clone()), element, node.span)
        }
        tag => {
            let position = get_value("x").map(|_| format!("at {}", map.get_position(id).to_pixels()));
            let details = [
                get_value("style"),
                get_value("type"),
                get_value("value"),
                get_value("team").map(|team| format!("team {team}")),
                position,
            ];
            let is_wrapper = matches!(tag, None | Some(Tag::GeneralOptions | Tag::Decor));
            let kind = if is_wrapper { SymbolKind::Group } else { SymbolKind::Object };
            Symbol::new(kind, element, details.into_iter().flatten().collect::<Vec<_>>().join(", "), node.span)
        }
    }
}

pub(super) fn get_folding_ranges(map: &PolygonMap) -> Vec<FoldingRange> {
    let text = map.text();
    let tree = map.tree();
    // Each range excludes the line of the end tag, so that it stays visible.
    let elements = tree.full_nodes.iter().filter_map(|node| {
        let last_line = text.find_line_index(node.end_name?.start).checked_sub(1)?;
        (last_line > text.find_line_index(node.span.start)).then(|| FoldingRange {
            span: Span::new(node.span.start, text.line_content_span(last_line).end),
            is_comment: false,
        })
    });
    let comments = tree.comments.iter().filter(|&&span| text.find_line_range(span).len() > 1);
    elements.chain(comments.map(|&span| FoldingRange { span, is_comment: true })).collect()
}
