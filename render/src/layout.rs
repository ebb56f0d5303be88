//! Lays out a rendered scene on a canvas, as a thumbnail or with finding markers and a caption.

use maplint_formats::Text;
use maplint_formats::geometry::{Point, Rect};
use maplint_formats::scene::Scene;
use maplint_rules::Finding;

use crate::caption::{Caption, MAX_LIST_LENGTH, draw_badge};
use crate::display_list::{Canvas, DisplayList, Shape, StrokeStyle};
use crate::findings::{LocatedFinding, locate_findings};
use crate::path::Path;
use crate::projection::Viewport;
use crate::routes::RouteOverlay;
use crate::scene_renderer::RenderedScene;
use crate::statistics::format_title;
use crate::{palette, symbols};

pub(crate) const MARKER_RADIUS_PX: f64 = 14.0;
const MIN_CAPTION_WIDTH_PX: f64 = 640.0;
const THUMBNAIL_WEIGHT: f64 = 0.4;

/// Centers `scene` on a canvas of `width` by `height` pixels, at the largest scale that fits.
pub(crate) fn lay_out_thumbnail(scene: &Scene, width: u32, height: u32) -> Canvas {
    let RenderedScene { display_list, bounds, .. } = RenderedScene::new(scene);
    let size_px = Point::new(width.into(), height.into());
    let scale = (size_px.x / bounds.size().x).min(size_px.y / bounds.size().y);
    let viewport = Viewport { weight: THUMBNAIL_WEIGHT, ..Viewport::new(scene, bounds, scale, size_px) };
    let layers = vec![viewport.project_list(display_list)];
    Canvas { title: String::new(), width, height, background: palette::BACKGROUND, layers }
}

/// An image of a map with finding markers and an optional caption.
pub struct AnnotatedImage<'a> {
    /// The map to draw.
    pub scene: &'a Scene,
    /// The map's source text, which gives the line numbers of `findings`.
    pub text: &'a Text,
    /// The findings to mark and list.
    pub findings: &'a [Finding],
    /// The routes and territory to draw, if any.
    pub routes: Option<&'a RouteOverlay>,
    /// The title of a map that has no name.
    pub file_name: &'a str,
    /// The length of the map's longer side, excluding the caption.
    pub size_px: u32,
    /// Whether the title, team counts, legend and findings are listed below the map.
    pub has_caption: bool,
}

impl AnnotatedImage<'_> {
    /// Computes the image size and the pixel positions of all content.
    pub fn lay_out(&self) -> Canvas {
        let RenderedScene { mut display_list, bounds, mut legend } = RenderedScene::new(self.scene);
        if let Some(routes) = self.routes {
            display_list.shapes.extend_from_slice(&routes.shapes);
            legend.extend_from_slice(&routes.legend);
        }
        let findings = locate_findings(self.scene, self.findings);
        let bounds =
            bounds.union(Rect::from_points(findings.iter().flat_map(|located| located.points.iter().copied())));
        let scale = f64::from(self.size_px) / bounds.max_side_length();
        let min_width = if self.has_caption { MIN_CAPTION_WIDTH_PX } else { 1.0 };
        let width = (bounds.size().x * scale).round().max(min_width);
        let mut height = (bounds.size().y * scale).round().max(1.0);
        let viewport = Viewport::new(self.scene, bounds, scale, Point::new(width, height));

        let title = format_title(self.scene, self.file_name);
        let mut layers = vec![viewport.project_list(display_list), self.draw_markers(&findings, viewport)];
        if self.has_caption {
            let mut caption = Caption::new(width, height);
            caption.add_heading(&title, self.scene);
            caption.add_team_counts(self.scene);
            caption.add_legend(legend);
            caption.add_findings(&findings, self.text);
            height = caption.get_bottom();
            layers.push(caption.into_display_list());
        }
        Canvas { title, width: width as u32, height: height as u32, background: palette::BACKGROUND, layers }
    }

    /// Draws a circle at each finding's first point, and an arrow along any others. The first finding is on top.
    fn draw_markers(&self, findings: &[LocatedFinding], viewport: Viewport) -> DisplayList {
        let mut list = DisplayList::default();
        for (index, located) in findings.iter().enumerate().rev() {
            let points: Vec<Point> = located.points.iter().map(|&point| viewport.project_point(point)).collect();
            let Some(&start) = points.first() else { continue };
            let stroke_path = |path| Shape::from_stroke(path, located.color).with_width(2.0);
            if let [.., previous, end] = points[..] {
                list.shapes.push(stroke_path(Path::from_polylines([points])).with_style(StrokeStyle::Dashed));
                if previous != end {
                    let arrowhead = symbols::build_arrowhead(end, (end - previous).normalize(), 10.0);
                    list.shapes.push(stroke_path(Path::from_polylines([arrowhead])));
                }
            }
            list.shapes.push(stroke_path(Path::from_circle(start, MARKER_RADIUS_PX)));
            if self.has_caption && index < MAX_LIST_LENGTH {
                draw_badge(&mut list, start + Point::new(15.0, -15.0), index + 1, located.color);
            }
        }
        list
    }
}
