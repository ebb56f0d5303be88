//! Hovers that describe how the server interprets an element or an attribute.

use maplint_formats::Span;
use maplint_formats::number::{atoi, format_f32, format_rounded};
use maplint_formats::text::format_excerpt;
use maplint_formats::xp2::elements::{AttributeInfo, Element, LocalOption, StyleKind, Tag, ValueKind};
use maplint_formats::xp2::styles;
use maplint_formats::xp2::tree::{Attribute, NodeId};
use maplint_formats::xp2::{DIRECTION_COUNT, PolygonMap, edit};

use super::cursor::{find_attribute_at, find_start_tag};
use super::styles::summarize_style;
use crate::features::markdown::{Markdown, format_code_span};
use crate::features::{Hover, measurements, options};
use crate::reference::summaries;

pub(super) fn describe_element(element: &Element) -> Markdown {
    let mut text = Markdown::new(format!("**{}**: {}", element.name, element.summary));
    let format_item = |info: &AttributeInfo| format!("- `{}`: {}", info.name, summaries::summarize_attribute(info));
    if !element.attributes.is_empty() {
        text.add_paragraph(element.attributes.iter().map(format_item).collect::<Vec<_>>().join("\n"));
    }
    text
}

pub(super) fn describe_attribute(info: &AttributeInfo) -> Markdown {
    let mut text = Markdown::new(format!("**{}**: {}", info.name, info.summary));
    text.add_paragraph(format!("Takes {}.", summaries::summarize_attribute(info)));
    text
}

pub(super) fn get_status_text(map: &PolygonMap, offset: usize) -> Option<String> {
    let id = find_start_tag(map, offset)?.id;
    let tag = map.tag(id)?;
    let position = match tag {
        Tag::Offset => map.find_edge(id)?.2.to,
        _ => map.find_attribute(id, "x").map(|_| map.get_position(id))?,
    };
    Some(format!("{} {}", tag.name(), position.to_pixels()))
}

pub(super) fn get_hover(map: &PolygonMap, offset: usize) -> Option<Hover> {
    let Some(node) = find_start_tag(map, offset) else {
        let id = map.tree().find_node_at(offset)?;
        let span = map.node(id).end_name.filter(|name| name.touches(Span::empty(offset)))?;
        return Some(Hover { span, text: describe_node(map, id) });
    };
    if map.tag(node.id).is_some()
        && let Some(attribute) = find_attribute_at(map, node, offset)
    {
        return Some(Hover { span: attribute.span(), text: describe_node_attribute(map, node.id, attribute) });
    }
    let span = if offset <= node.name.end { node.name } else { node.start_tag };
    Some(Hover { span, text: describe_node(map, node.id) })
}

pub(super) fn is_route_endpoint(map: &PolygonMap, offset: usize) -> bool {
    let tag = find_start_tag(map, offset).and_then(|node| map.tag(node.id));
    matches!(tag, Some(Tag::Base | Tag::Ball | Tag::BallTarget | Tag::Target | Tag::Check))
}

fn describe_node(map: &PolygonMap, id: NodeId) -> Markdown {
    let node = map.node(id);
    let Some(element) = map.tag(id).map(Tag::element) else {
        let name = format_code_span(&map.text().format_excerpt(node.name));
        let mut text =
            Markdown::new(format!("{name}: not an element. The server skips it, and reads what is inside as usual."));
        text.extend(node.element.map(|suggestion| format!("See `{}`.", suggestion.name)));
        return text;
    };
    let mut text = describe_element(element);
    text.extend(describe_position(map, id));
    if map.tag(id) == Some(Tag::Cannon) {
        text.add_paragraph(measurements::describe_cannon_range());
    }
    text
}

/// Describes the position of element `id` in the world.
fn describe_position(map: &PolygonMap, id: NodeId) -> Option<String> {
    match map.tag(id)? {
        Tag::Offset => describe_edge(map, id),
        Tag::Polygon => describe_polygon(map, id),
        _ => map.find_attribute(id, "x").map(|_| format!("At **{}** pixels.", map.get_position(id).to_pixels())),
    }
}

fn describe_edge(map: &PolygonMap, id: NodeId) -> Option<String> {
    let (polygon, index, edge) = map.find_edge(id)?;
    let closing_note = if edge.to == polygon.start { ", which closes the polygon" } else { "" };
    let collision_note = if edge.is_internal { " It is `internal`, so nothing collides with it." } else { "" };
    Some(format!(
        "Reaches **{}** pixels{closing_note}. Edge {} of {}, {} pixels long, from {}.{collision_note}",
        edge.to.to_pixels(),
        index + 1,
        polygon.edges.len(),
        format_rounded(edge.offset().to_pixels().length()),
        edge.from.to_pixels()
    ))
}

fn describe_polygon(map: &PolygonMap, id: NodeId) -> Option<String> {
    let index = map.polygons.binary_search_by_key(&id, |polygon| polygon.node).ok()?;
    let polygon = &map.polygons[index];
    let area = polygon.compute_area();
    let shape = if polygon.is_decor {
        "It is only drawn"
    } else if polygon.end() != polygon.start {
        &format!("It is open, and ends at {}", polygon.end().to_pixels())
    } else if area < 0.0 {
        "It runs clockwise, so it is solid from inside"
    } else if area > 0.0 {
        "It runs anticlockwise, so it is solid from outside"
    } else {
        "It has no area"
    };
    let start = polygon.start.to_pixels();
    let length = format_rounded(polygon.edges.iter().map(|edge| edge.offset().to_pixels().length()).sum());
    Some(format!(
        "Starts at **{start}** pixels. {shape}. Its outline is **{length}** pixels long. \
         The server's messages call it polygon {}.",
        index + 1
    ))
}

fn describe_node_attribute(map: &PolygonMap, id: NodeId, attribute: Attribute) -> Markdown {
    let Attribute { info: Some(info), is_misspelled: false, .. } = attribute else {
        let name = format_code_span(&map.text().format_excerpt(attribute.name));
        let mut text = Markdown::new(format!("{name}: not an attribute of this element, so the server ignores it."));
        text.extend(attribute.info.map(|suggestion| format!("See `{}`.", suggestion.name)));
        return text;
    };
    if let Some(text) = describe_option(map, id) {
        return text;
    }
    let value = map.syntax.decode_value(attribute);
    let mut text = describe_attribute(info);
    text.extend(match info.kind {
        _ if !attribute.has_value() => None,
        ValueKind::Clicks => {
            let scale = Some(map.get_scale(id)).filter(|&scale| scale != 1.0);
            let scale = scale.map(|scale| format!(" The scale here is {}.", format_f32(scale))).unwrap_or_default();
            describe_position(map, id).map(|position| position + &scale)
        }
        ValueKind::Direction => {
            let degrees = f64::from(atoi(&value).rem_euclid(DIRECTION_COUNT)) * 360.0 / f64::from(DIRECTION_COUNT);
            Some(format!("This is {}° anticlockwise from the right.", format_rounded(degrees)))
        }
        ValueKind::Color => Some(format!("The server reads `{}`.", edit::format_color(styles::parse_color(&value)))),
        ValueKind::Word(words) => (words.iter().find(|(word, _)| value.eq_ignore_ascii_case(word.as_bytes())))
            .map(|(word, summary)| format!("`{word}`: {summary}")),
        ValueKind::Refers(kind) => Some(describe_style(map, id, kind, &value)),
        _ => None,
    });
    text
}

fn describe_style(map: &PolygonMap, referrer_id: NodeId, kind: StyleKind, id: &[u8]) -> String {
    match map.styles(kind).find(id) {
        _ if kind.is_built_in(id) => "`internal` is built in: such edges do not collide.".into(),
        Some(style) => {
            let tag = map.node(style.node).start_tag;
            let order_note = if style.node > referrer_id { ", which is too late" } else { "" };
            format!(
                "Declared on line {}{order_note}: {}",
                map.text().find_line_index(tag.start) + 1,
                format_code_span(&summarize_style(map, style))
            )
        }
        None => format!("No `{}` has the id {}.", kind.tag().name(), format_code_span(&format_excerpt(id))),
    }
}

fn describe_option(map: &PolygonMap, id: NodeId) -> Option<Markdown> {
    if map.tag(id) != Some(Tag::Option) {
        return None;
    }
    let name = map.get_attribute_value(id, "name")?;
    match map.find_option_owner(id) {
        Some(owner @ (Tag::Base | Tag::Cannon)) => LocalOption::from_name(owner, &name)
            .map(|option| Markdown::new(format!("**{}**: {}", option.name(), option.summary()))),
        _ => match map.options.settings.iter().find(|setting| setting.span == map.node(id).span) {
            Some(setting) => Some(options::describe_setting(&map.options, setting)),
            None => Some(options::describe_option(
                &map.options,
                maplint_formats::options::OptionKey::from_bytes(&name).get_option()?,
            )),
        },
    }
}
