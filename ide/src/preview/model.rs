//! The JSON messages that the preview page receives. `web/src/preview/model.ts` is generated from these types.

use std::sync::Arc;

use maplint_analysis::Analysis;
use maplint_formats::geometry::Rect;
use maplint_formats::scene::SceneDetail;
use maplint_formats::{Document, LimitError};
use maplint_render::{
    DisplayList, LegendEntry, LocatedFinding, Path, RenderedScene, Rgba, TeamCounts, count_team_objects,
    flatten_points, format_summary, format_title, locate_findings,
};
use maplint_rules::{Finding, Phase, Settings, analyze, lint_with_analysis};
use serde::Serialize;
use serde_json::value::{RawValue, to_raw_value};

use super::hit_targets::{BlockGrid, HitTarget, build_hit_targets};
use super::position::Position;

/// What a host serves for one revision of a map.
pub struct Payload {
    /// The page's model, as JSON.
    pub model: Box<RawValue>,
    /// The input for a [`RouteUpdate`](super::RouteUpdate), if the page requests one.
    pub analysis: Arc<Analysis>,
}

/// Lints and renders `document`.
///
/// `file` is the path that identifies the map. `convert_offset` converts a byte offset to the host's position encoding.
pub fn build_payload(
    file: &str,
    document: &Document,
    settings: &Settings,
    convert_offset: impl FnMut(usize) -> Position,
) -> Result<Payload, LimitError> {
    let analysis = analyze(document, settings, SceneDetail::Rendering)?;
    build_payload_with_analysis(file, document, settings, &analysis, convert_offset)
}

/// Like [`build_payload`], but reuses `analysis`, which [`analyze`] created for `document` at
/// [`SceneDetail::Rendering`].
pub fn build_payload_with_analysis(
    file: &str,
    document: &Document,
    settings: &Settings,
    analysis: &Arc<Analysis>,
    mut convert_offset: impl FnMut(usize) -> Position,
) -> Result<Payload, LimitError> {
    let findings = lint_with_analysis(document, settings, &[Phase::Quick, Phase::Geometry], analysis)?;
    let model = PreviewModel::new(file, analysis, &findings, &mut convert_offset);
    let model = to_raw_value(&model).expect("the model contains no maps and no fallible serializers");
    Ok(Payload { model, analysis: Arc::clone(analysis) })
}

/// The response to a poll.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct PreviewUpdate<'a> {
    /// The relative URL of the next poll.
    pub next: String,
    /// The editor's cursor, if the host has reported one.
    pub cursor: Option<Position>,
    /// The reason why the latest revision has no model. The page keeps the previous model.
    pub error: Option<&'a str>,
    /// Absent if the page already has the latest model.
    #[cfg_attr(test, ts(as = "Option<PreviewModel>"))]
    pub model: Option<&'a RawValue>,
}

/// Everything that the page displays for one revision of a map. Coordinates are in scene units.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(super) struct PreviewModel {
    /// Identifies the map. The page resets its camera when this changes.
    file: String,
    title: String,
    summary: String,
    is_y_up: bool,
    ship_radius: f64,
    bounds: Bounds,
    display_list: DisplayList,
    legend: Vec<LegendEntry>,
    team_counts: Vec<TeamCounts>,
    /// Ordered from back to front.
    hit_targets: Vec<HitTarget>,
    grid: Option<BlockGrid>,
    /// Ordered by descending severity.
    findings: Vec<FindingMarker>,
    reachable_areas: Vec<ReachableArea>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(super) struct Bounds {
    min_x: f64,
    min_y: f64,
    max_x: f64,
    max_y: f64,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct FindingMarker {
    rule: &'static str,
    message: String,
    #[cfg_attr(test, ts(as = "String"))]
    color: Rgba,
    start: Position,
    /// `[x0, y0, x1, y1, ...]` of a point or a polyline. Empty if the finding has no position in the scene.
    coordinates: Vec<f32>,
}

/// The area that the ships of one team can reach.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct ReachableArea {
    team: Option<i32>,
    /// Filled with the even-odd rule.
    #[cfg_attr(test, ts(as = "String"))]
    path: Path,
}

impl PreviewModel {
    fn new(
        file: &str,
        analysis: &Analysis,
        findings: &[Finding],
        convert_offset: &mut impl FnMut(usize) -> Position,
    ) -> Self {
        let scene = analysis.scene();
        let RenderedScene { display_list, bounds: Rect { min, max }, legend } = RenderedScene::new(scene);
        let mut markers = Vec::new();
        for LocatedFinding { finding, points, color } in locate_findings(scene, findings) {
            markers.push(FindingMarker {
                rule: finding.rule.name,
                message: finding.message.clone(),
                color,
                start: convert_offset(finding.span.start),
                coordinates: flatten_points(&points),
            });
        }
        let mut areas = Vec::new();
        for area in analysis.reachable_areas().unwrap_or_default() {
            areas.push(ReachableArea { team: area.team, path: Path::from_polygons(area.outlines.iter().cloned()) });
        }
        let file_name = file.rsplit(['/', '\\']).next().unwrap_or(file);
        Self {
            file: file.into(),
            title: format_title(scene, file_name),
            summary: format_summary(scene),
            is_y_up: scene.y_up,
            ship_radius: scene.ship_radius,
            bounds: Bounds { min_x: min.x, min_y: min.y, max_x: max.x, max_y: max.y },
            display_list,
            legend,
            team_counts: count_team_objects(scene),
            hit_targets: build_hit_targets(scene, convert_offset),
            grid: scene.grid.as_ref().map(|grid| BlockGrid::new(grid, convert_offset)),
            findings: markers,
            reachable_areas: areas,
        }
    }
}
