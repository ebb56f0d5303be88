//! A polygon map as JSON. Sizes are in pixels and everything else in clicks, as the server holds them.

use serde::Serialize;

use super::elements::Tag;
use super::{Object, Polygon, PolygonMap};
use crate::options::OptionsExport;
use crate::text::decode_lossy;
use crate::{Format, LimitError};

/// Bounds the output size, since the server can split one offset into 70,000 edges.
const MAX_EDGE_COUNT: u64 = 2_000_000;

/// The JSON representation of a polygon map.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Export {
    format: &'static str,
    target: &'static str,
    loaded: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<&'static str>,
    width: i64,
    height: i64,
    team_play: bool,
    edge_wrap: bool,
    timing: bool,
    #[serde(flatten)]
    options: OptionsExport,
    polygons: Vec<PolygonExport>,
    bases: Vec<ObjectExport>,
    checkpoints: Vec<ObjectExport>,
    balls: Vec<ObjectExport>,
    targets: Vec<ObjectExport>,
    cannons: Vec<ObjectExport>,
    fuels: Vec<ObjectExport>,
    wormholes: Vec<ObjectExport>,
    gravs: Vec<ObjectExport>,
    item_concentrators: Vec<ObjectExport>,
    asteroid_concentrators: Vec<ObjectExport>,
}

#[derive(Serialize)]
struct PolygonExport {
    x: i64,
    y: i64,
    kind: String,
    decor: bool,
    team: Option<i32>,
    style: Option<String>,
    edges: Vec<[i64; 2]>,
}

#[derive(Serialize)]
struct ObjectExport {
    x: i64,
    y: i64,
    #[serde(flatten)]
    details: Details,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Details {
    Plain {},
    Owned { team: Option<i32> },
    Directed { team: Option<i32>, dir: i32 },
    Wormhole { r#type: &'static str },
    Gravity { r#type: &'static str, force: f64 },
}

/// Converts `map` for serialization. Fails if it has more than [`MAX_EDGE_COUNT`] edges after splitting.
pub(crate) fn export_map(map: &PolygonMap) -> Result<Export, LimitError> {
    let edges = map.polygons.iter().flat_map(|polygon| &polygon.edges);
    if edges.map(|edge| edge.offset().count_edges()).sum::<u64>() > MAX_EDGE_COUNT {
        return Err(LimitError::Geometry);
    }
    let options = &map.options;
    let failure = map.find_failure();
    let objects = |tag| map.objects_of(tag).map(export_object).collect();
    Ok(Export {
        format: Format::Xp2.language_id(),
        target: options.target.name(),
        loaded: failure.is_none(),
        reason: failure,
        width: map.width,
        height: map.height,
        team_play: map.team_play,
        edge_wrap: map.edge_wrap,
        timing: map.timing,
        options: OptionsExport::from_options(options),
        polygons: map.polygons.iter().map(|polygon| export_polygon(map, polygon)).collect(),
        bases: objects(Tag::Base),
        checkpoints: objects(Tag::Check),
        balls: objects(Tag::Ball),
        targets: objects(Tag::Target),
        cannons: map.objects_of(Tag::Cannon).take(PolygonMap::MAX_CANNON_COUNT).map(export_object).collect(),
        fuels: objects(Tag::Fuel),
        wormholes: objects(Tag::Wormhole),
        gravs: objects(Tag::Grav),
        item_concentrators: objects(Tag::ItemConcentrator),
        asteroid_concentrators: objects(Tag::AsteroidConcentrator),
    })
}

fn export_polygon(map: &PolygonMap, polygon: &Polygon) -> PolygonExport {
    let group = polygon.group.map_or("wall", |(_, tag)| tag.name());
    PolygonExport {
        x: polygon.start.x,
        y: polygon.start.y,
        kind: group[..1].to_lowercase() + &group[1..],
        decor: polygon.is_decor,
        team: polygon.group.and_then(|(group, _)| map.objects[group].team),
        style: map.get_attribute_value(polygon.node, "style").map(|id| decode_lossy(&id).into_owned()),
        edges: polygon.edges.iter().flat_map(|edge| edge.offset().split_edges()).map(|part| [part.x, part.y]).collect(),
    }
}

fn export_object(object: &Object) -> ObjectExport {
    let &Object { tag, position, team, direction, subtype, force, .. } = object;
    let details = match tag {
        Tag::Base | Tag::Cannon => Details::Directed { team, dir: direction },
        Tag::Ball | Tag::Target | Tag::Fuel => Details::Owned { team },
        Tag::Wormhole => Details::Wormhole { r#type: subtype },
        Tag::Grav => Details::Gravity { r#type: subtype, force },
        _ => Details::Plain {},
    };
    ObjectExport { x: position.x, y: position.y, details }
}
