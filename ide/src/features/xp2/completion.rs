//! Completion of elements, attributes, option names, style ids and other values.

use maplint_formats::Span;
use maplint_formats::options::OptionKey;
use maplint_formats::xp2::edit;
use maplint_formats::xp2::elements::{AttributeInfo, LocalOption, StyleKind, Tag, ValueKind};
use maplint_formats::xp2::tree::{Attribute, Node, NodeId};
use maplint_formats::xp2::{PolygonMap, TEAMS};

use super::cursor::{find_attribute_at, find_start_tag};
use super::hover::{describe_attribute, describe_element};
use super::styles;
use crate::features::markdown::Markdown;
use crate::features::{Completion, CompletionKind, Completions, Cursor, options};

pub(super) fn get_completions(map: &PolygonMap, cursor: Cursor) -> Option<Completions> {
    let offset = cursor.offset;
    let text = map.text();
    if map.tree().comments.iter().any(|comment| comment.start < offset && offset < comment.end) {
        return None;
    }
    let completions = match find_start_tag(map, offset) {
        Some(node) if offset > node.start_tag.start => complete_in_tag(map, node, cursor)?,
        _ => complete_between_tags(map, cursor)?,
    };
    let is_one_line = text.find_line_index(completions.span.start) == text.find_line_index(completions.span.end);
    (is_one_line && !completions.items.is_empty()).then_some(completions)
}

fn complete_between_tags(map: &PolygonMap, Cursor { offset, is_requested, .. }: Cursor) -> Option<Completions> {
    let bytes = map.text().bytes();
    let count_letters =
        |bytes: &mut dyn Iterator<Item = &u8>| bytes.take_while(|byte| byte.is_ascii_alphabetic()).count();
    let word = Span::new(
        offset - count_letters(&mut bytes[..offset].iter().rev()),
        offset + count_letters(&mut bytes[offset..].iter()),
    );
    // The editor may have auto-inserted a `>` after the `<`.
    let with_bracket = Span::new(word.start, word.end + usize::from(bytes[word.end..].starts_with(b">")));
    match bytes[..word.start] {
        [.., b'<', b'/'] => {
            let name = map.text().decode_lossy(map.node(map.tree().find_node_at(word.start - 2)?).name);
            let item = Completion::new(CompletionKind::Keyword, &*name).with_insert_text(format!("{name}>"));
            Some(Completions { span: with_bracket, items: vec![item] })
        }
        [.., b'<'] => Some(Completions {
            span: with_bracket,
            items: list_element_items(map, find_parent_at(map, word.start - 1), Some("")),
        }),
        _ if is_requested || !word.is_empty() => {
            Some(Completions { span: word, items: list_element_items(map, find_parent_at(map, word.start), Some("<")) })
        }
        _ => None,
    }
}

/// Finds the element whose content contains `offset`, excluding one that starts at `offset`.
fn find_parent_at(map: &PolygonMap, offset: usize) -> Option<NodeId> {
    let tree = map.tree();
    let contains_offset = |&id: &NodeId| {
        let node = tree.node(id);
        offset < node.span.end
            || (node.end_name.is_none() && node.span.end == offset && !map.text()[node.start_tag].ends_with(b"/>"))
    };
    tree.ancestors(tree.partition_point(|node| node.span.start < offset).checked_sub(1)?).find(contains_offset)
}

/// Lists the valid children of `parent`. With a `prefix`, an item inserts it and a whole element; otherwise a name.
fn list_element_items(map: &PolygonMap, parent: Option<NodeId>, prefix: Option<&str>) -> Vec<Completion> {
    // An unknown element such as `Group` accepts the children of its nearest known ancestor.
    let container = parent.and_then(|parent| map.tree().ancestors(parent).find_map(|id| map.tag(id)));
    let tags = match container {
        Some(container) => container.element().children,
        None if map.tree().node_count() <= 1 => &[Tag::XPilotMap],
        None => &[],
    };
    let build_item = |tag: &Tag| {
        let element = tag.element();
        let item = Completion::new(CompletionKind::Keyword, element.name).with_documentation(describe_element(element));
        match prefix {
            Some(prefix) => item
                .with_insert_text(format!("{prefix}{}", element.name))
                .with_snippet(format!("{prefix}{}", edit::format_snippet(element))),
            None => item,
        }
    };
    tags.iter().map(build_item).collect()
}

fn complete_in_tag(map: &PolygonMap, node: Node, cursor: Cursor) -> Option<Completions> {
    let offset = cursor.offset;
    if offset <= node.name.end {
        return Some(complete_element_name(map, node));
    }
    match find_attribute_at(map, node, offset) {
        Some(attribute) if attribute.has_value() && attribute.value.touches(Span::empty(offset)) => {
            complete_attribute_value(map, node.id, attribute)
        }
        Some(attribute) if offset > attribute.name.end => None,
        None if !map.text().bytes()[offset - 1].is_ascii_whitespace() => None,
        attribute => complete_attribute_name(map, node, attribute, cursor),
    }
}

fn complete_element_name(map: &PolygonMap, node: Node) -> Completions {
    let rest = map.text()[Span::new(node.name.end, node.start_tag.end)].trim_ascii();
    let is_bare = node.end_name.is_none() && matches!(rest, b"" | b">");
    let span = if is_bare && !rest.is_empty() { Span::new(node.name.start, node.start_tag.end) } else { node.name };
    Completions { span, items: list_element_items(map, node.parent, is_bare.then_some("")) }
}

fn complete_attribute_value(map: &PolygonMap, id: NodeId, attribute: Attribute) -> Option<Completions> {
    let mut items = list_value_items(map, id, attribute)?;
    let quote = map.text().decode_lossy(Span::with_length(attribute.value.start - 1, 1));
    let lacks_closing_quote = attribute.end == attribute.value.end && quote != "=";
    if lacks_closing_quote {
        for item in &mut items {
            item.insert_text = Some(format!("{}{quote}", item.insert_text.as_ref().unwrap_or(&item.label)));
        }
    }
    Some(Completions { span: attribute.value, items })
}

/// Completes the name of `current`, or a new attribute if that is `None`.
fn complete_attribute_name(
    map: &PolygonMap,
    node: Node,
    current: Option<Attribute>,
    cursor: Cursor,
) -> Option<Completions> {
    let span = current.map_or(Span::empty(cursor.offset), |attribute| attribute.name);
    let has_assignment = current.is_some_and(|attribute| attribute.end > attribute.name.end);
    // Enter accepts the selected item, so optional attributes require a typed prefix or an explicit request.
    let includes_optional = cursor.is_requested || !span.is_empty();
    let is_present = |info: &AttributeInfo| {
        map.tree()
            .attributes(node)
            .any(|other| other.name != span && other.info.is_some_and(|other| other.name == info.name))
    };
    let mut items = Vec::new();
    for info in node.element?.attributes {
        if is_present(info) || (info.default.is_some() && !includes_optional) {
            continue;
        }
        let mut item =
            Completion::new(CompletionKind::Property, info.name).with_documentation(describe_attribute(info));
        if !has_assignment {
            item = item
                .with_insert_text(edit::format_attribute(info.name, ""))
                .with_snippet(edit::format_attribute(info.name, "$1"));
        }
        items.push(item);
    }
    Some(Completions { span, items })
}

fn list_value_items(map: &PolygonMap, id: NodeId, attribute: Attribute) -> Option<Vec<Completion>> {
    let value = |&(text, summary): &(&str, &str)| Completion::new(CompletionKind::Value, text).with_detail(summary);
    let find_local_owner = || map.find_option_owner(id).filter(|&owner| owner != Tag::GeneralOptions);
    Some(match attribute.info?.kind {
        ValueKind::Word(words) => words.iter().map(value).collect(),
        ValueKind::Direction => {
            [("0", "right"), ("32", "up"), ("64", "left"), ("96", "down")].iter().map(value).collect()
        }
        ValueKind::Team => TEAMS.map(|team| Completion::new(CompletionKind::Value, team.to_string())).collect(),
        ValueKind::Refers(kind) => list_style_items(map, id, kind),
        ValueKind::OptionName => match find_local_owner() {
            Some(owner) => (LocalOption::list_for_owner(owner))
                .map(|option| {
                    Completion::new(CompletionKind::Property, option.name())
                        .with_documentation(Markdown::new(option.summary()))
                })
                .collect(),
            None => options::list_name_completions(&map.options).map(|(_, item)| item).collect(),
        },
        ValueKind::OptionValue if find_local_owner().is_none() => {
            options::list_value_completions(&map.options, OptionKey::from_bytes(&map.get_attribute_value(id, "name")?))
        }
        _ => return None,
    })
}

/// Lists the styles of `kind` that are declared before `referrer_id`, since the server rejects later ones.
fn list_style_items(map: &PolygonMap, referrer_id: NodeId, kind: StyleKind) -> Vec<Completion> {
    let styles = map.styles(kind);
    let declared = styles.all.iter().take_while(|style| style.node < referrer_id).take(kind.capacity());
    let items = declared.filter_map(|style| {
        styles.find(style.id.as_deref()?).filter(|first| first.node == style.node)?;
        let source_id = map.text().decode_lossy(map.get_value_span(style.node, "id"));
        Some(Completion::new(CompletionKind::Value, source_id).with_detail(styles::summarize_style(map, style)))
    });
    let internal = (kind == StyleKind::Edge && map.tag(referrer_id) == Some(Tag::Offset))
        .then(|| Completion::new(CompletionKind::Value, "internal").with_detail("does not collide"));
    items.chain(internal).collect()
}
