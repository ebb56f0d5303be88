//! Queries on a polygon map for rules. They exclude the part of the tree that an XML error makes unreliable.

use std::borrow::Cow;

use maplint_formats::options::OptionKey;
use maplint_formats::xp2::elements::{AttributeInfo, Element, Tag};
use maplint_formats::xp2::tree::{Attribute, Node, NodeId};
use maplint_formats::xp2::{LoadErrorKind, Object, Polygon, PolygonMap};

/// Returns the full nodes that precede the first structural XML error.
fn get_reliable_nodes(map: &PolygonMap) -> &[Node] {
    let nodes = &map.tree().full_nodes;
    &nodes[..nodes.partition_point(|node| node.start_tag.end <= map.valid_prefix_end)]
}

/// Iterates over the full nodes that precede the first structural XML error.
pub(crate) fn iter_nodes(map: &PolygonMap) -> impl Iterator<Item = (NodeId, Node)> {
    get_reliable_nodes(map).iter().map(|&node| (node.id, node))
}

/// Like [`iter_nodes`], but only for known elements and corrected misspellings.
pub(crate) fn iter_elements(map: &PolygonMap) -> impl Iterator<Item = (NodeId, Node, &'static Element)> {
    iter_nodes(map).filter_map(|(id, node)| Some((id, node, node.element?)))
}

/// Iterates over the attributes that the server reads, except integer coordinates, which are the majority.
pub(crate) fn iter_attributes(map: &PolygonMap) -> impl Iterator<Item = (NodeId, Attribute, &'static AttributeInfo)> {
    let tree = map.tree();
    let bytes = map.text().bytes();
    // An unquoted value is ambiguous, and `malformed-xml` reports it.
    let is_read = move |attribute: &&Attribute| {
        (attribute.integer.is_none() || attribute.name.len() > 1)
            && !attribute.is_misspelled
            && matches!(bytes[attribute.value.start - 1], b'"' | b'\'')
    };
    get_reliable_nodes(map).iter().flat_map(move |node| {
        let attributes = tree.stored_attributes(node).iter().filter(is_read);
        attributes.filter_map(|&attribute| Some((node.id, attribute, attribute.info?)))
    })
}

/// Iterates over the `Option` elements inside a `Base` or `Cannon`, with the owner's tag and the option name.
pub(crate) fn iter_local_options(map: &PolygonMap) -> impl Iterator<Item = (NodeId, Tag, Cow<'_, [u8]>)> {
    let options =
        iter_elements(map).filter(|(_, node, element)| element.tag == Tag::Option && node.parent != map.world);
    options.filter_map(|(id, ..)| {
        Some((
            id,
            map.find_option_owner(id).filter(|&owner| owner != Tag::GeneralOptions)?,
            map.get_attribute_value(id, "name")?,
        ))
    })
}

/// Returns the attribute of an `Option` that is written like `<Option teamPlay="yes"/>`.
pub(super) fn find_option_shorthand(map: &PolygonMap, node: Node) -> Option<Attribute> {
    if node.tag(map.load_mode) != Some(Tag::Option) {
        return None;
    }
    let mut attributes = map.tree().attributes(node);
    let attribute = attributes.next()?;
    if attributes.next().is_some() {
        return None;
    }
    (attribute.info.is_none() && OptionKey::from_bytes(&map.text()[attribute.name]) != OptionKey::Unknown)
        .then_some(attribute)
}

/// Whether element `id` ends before the first structural XML error.
pub(super) fn is_reliable(map: &PolygonMap, id: NodeId) -> bool {
    map.node(id).span.end <= map.valid_prefix_end
}

/// Iterates over the load errors that are not caused by another error.
pub(crate) fn iter_primary_errors(map: &PolygonMap) -> impl Iterator<Item = (NodeId, LoadErrorKind)> {
    let primary_errors = map.errors.iter().filter(|error| error.cause.is_none() && is_reliable(map, error.node));
    primary_errors.map(|error| (error.node, error.kind))
}

/// Iterates over the objects with `tag` that precede the first structural XML error.
pub(crate) fn iter_objects(map: &PolygonMap, tag: Tag) -> impl Iterator<Item = &Object> {
    map.objects_of(tag).filter(|object| is_reliable(map, object.node))
}

/// Whether the first child of `group` is another group, which then receives the polygons.
pub(crate) fn has_nested_group(map: &PolygonMap, group: &Object) -> bool {
    let first_child = map.tree().iter_nodes_from(group.node + 1).next().filter(|next| next.parent == Some(group.node));
    first_child.and_then(|child| child.element).is_some_and(|element| element.tag.is_group())
}

/// Iterates over the colliding polygons without load errors, with their indexes.
pub(crate) fn iter_valid_polygons(map: &PolygonMap) -> impl Iterator<Item = (usize, &Polygon)> {
    let polygons = map.polygons.iter().enumerate();
    polygons.filter(|(_, polygon)| !polygon.is_decor && !polygon.is_invalid && is_reliable(map, polygon.node))
}

/// Describes the load error that a missing or invalid coordinate of element `id` causes.
pub(crate) fn describe_secondary_error(map: &PolygonMap, id: NodeId) -> Option<&'static str> {
    Some(match map.get_secondary_error(id)? {
        LoadErrorKind::Unclosed(_) => "the polygon does not close, so the server exits",
        LoadErrorKind::TooFewEdges(_) | LoadErrorKind::RestylingZeroEdge => {
            "the polygon is broken, so the server exits"
        }
        LoadErrorKind::Outside => "that is outside the map, so the server does not start",
        LoadErrorKind::CheckpointOutside => "that is outside the map, so the checkpoint is dropped",
        _ => return None,
    })
}
